#include "maps/load/loader.h"

#include <errno.h>
#include <string.h>

#include "formats/platform/platform.h"
#include "maps/load/base64.h"

#define DATA_SCHEME "data:"
#define BASE64_MARK ";base64,"

static const struct {
    uint64_t most;
    const char *unit;
} BUDGETS[BUDGET_COUNT] = {
    [BUDGET_BYTES] = {LIMIT_DOCUMENT_BYTES, "bytes in all its files"},
    [BUDGET_VALUES] = {LIMIT_MAP_VALUES, "values"},
    [BUDGET_POINTS] = {LIMIT_MAP_POINTS, "points in its shapes"},
    [BUDGET_CELLS] = {LIMIT_MAP_CELLS, "cells in its tile layers"},
    [BUDGET_PIXELS] = {LIMIT_MAP_PIXELS, "pixels in all its images"},
};

bool loader_spend(Loader *loader, Budget budget, uint64_t amount, Place place) {
    if (amount > BUDGETS[budget].most - loader->spent[budget]) {
        return problems_fail(loader->problems, place.file, place.line, "the map is past the limit of %llu %s",
                             (unsigned long long)BUDGETS[budget].most, BUDGETS[budget].unit);
    }
    loader->spent[budget] += amount;
    return true;
}

bool loader_keep_text(Loader *loader, const char **text) {
    if (!*text) return true;
    *text = arena_copy_text(&loader->map->storage, *text);
    return *text || problems_out_of_memory(loader->problems, NULL);
}

static bool is_in_range(PlanePoint point) {
    return fabs(point.a) <= LIMIT_COORDINATE && fabs(point.b) <= LIMIT_COORDINATE;
}

bool loader_add_shape(Loader *loader, MapShapes *shapes, MapShape shape, Place place) {
    if (!loader_spend(loader, BUDGET_POINTS, shape.count, place)) return false;
    shape.bounds = PLANE_BOX_EMPTY;
    for (size_t i = 0; i < shape.count; i++) {
        if (!is_in_range(shape.points[i])) {
            return problems_fail(loader->problems, place.file, place.line,
                                 "a coordinate is past the limit of 1e9 either side of the origin");
        }
        shape.bounds = box_include(shape.bounds, shape.points[i]);
    }
    if (!loader_keep_text(loader, &shape.name)) return false;
    shape.points = arena_copy(&loader->map->storage, shape.points, shape.count * sizeof *shape.points);
    return (shape.points && ARRAY_PUSH(*shapes, shape)) ||
           problems_out_of_memory(loader->problems, place.file);
}

bool loader_add_floor(Loader *loader, MapFloor floor, Place place) {
    if (loader->map->floors.count == LIMIT_MAP_FLOORS) {
        return problems_fail(loader->problems, place.file, place.line,
                             "the map is past the limit of %d floors", LIMIT_MAP_FLOORS);
    }
    return loader_keep_text(loader, &floor.name) &&
           (ARRAY_PUSH(loader->map->floors, floor) || problems_out_of_memory(loader->problems, place.file));
}

bool loader_name_after(Loader *loader, const char *path) {
    Path stem = path_from(path_name(path));
    if (text_ends_with_folded(stem.text, ".gz")) *strrchr(stem.text, '.') = '\0';
    char *dot = strrchr(stem.text, '.');
    if (dot && dot != stem.text) *dot = '\0';
    loader->map->name = stem.text;
    return loader_keep_text(loader, &loader->map->name);
}

PartOutcome loader_go_without(Loader *loader, Place place, const char *why) {
    if (loader->needs_every_file) {
        problems_fail(loader->problems, place.file, place.line, "%s", why);
        return PART_FAILED;
    }
    problems_warn(loader->problems, place.file, place.line, "%s; the map goes without it", why);
    return PART_ABSENT;
}

bool map_bounds_are_usable(PlaneBox bounds) {
    return box_width(bounds) > 0 && box_height(bounds) > 0 && is_in_range(bounds.min) &&
           is_in_range(bounds.max);
}

bool reference_is_inline(const char *reference) {
    return text_after(reference, DATA_SCHEME) != NULL;
}

Path reference_path(const char *reference, const char *named_in) {
    const Path as_written = named_in ? path_beside(named_in, reference) : path_from(reference);
    if (!strchr(reference, '\\') || platform_file_exists(as_written.text)) return as_written;
    const Path from_windows = path_with_slashes(reference);
    return named_in ? path_beside(named_in, from_windows.text) : from_windows;
}

static bool decode_uri(Loader *loader, const char *uri, Place named_at, MapFile *file) {
    const char *mark = strstr(uri, BASE64_MARK);
    const char *payload = mark ? mark + strlen(BASE64_MARK) : "";
    file->name = path_from(named_at.file ? named_at.file : "the map");
    file->uri = uri;
    file->bytes = malloc(BASE64_DECODED_BYTES(strlen(payload)));
    if (!file->bytes) return problems_out_of_memory(loader->problems, named_at.file);
    return (mark && base64_decode(payload, (uint8_t *)file->bytes, &file->size)) ||
           problems_fail(loader->problems, named_at.file, named_at.line,
                         "a `data:` URI must be `data:TYPE;base64,` and then base64 text");
}

static bool read_stream(Loader *loader, FILE *stream, MapFile *file) {
    const uint64_t size = (uint64_t)platform_open_file_facts(stream).size;
    if (!loader_spend(loader, BUDGET_BYTES, size, (Place){file->name.text, 0})) return false;
    file->bytes = malloc((size_t)size + 1);
    if (!file->bytes) return problems_out_of_memory(loader->problems, file->name.text);
    file->size = fread(file->bytes, 1, (size_t)size, stream);
    return !ferror(stream) ||
           problems_fail(loader->problems, file->name.text, 0, "cannot read it: %s", strerror(errno));
}

static PartOutcome read_path(Loader *loader, const char *path, Place named_at, MapFile *file) {
    Problems opening = {0};
    file->name = path_from(path);
    if (loader->opened && names_add(loader->opened, path) == NO_INDEX) {
        problems_out_of_memory(loader->problems, path);
        return PART_FAILED;
    }
    FILE *stream = platform_open_regular(file->name.text, named_at.file ? &opening : loader->problems);
    if (!stream) {
        return named_at.file ? loader_go_without(loader, named_at, opening.first[SEVERITY_ERROR])
                             : PART_FAILED;
    }
    const bool whole = read_stream(loader, stream, file);
    fclose(stream);
    return whole ? PART_READ : PART_FAILED;
}

PartOutcome map_file_open(Loader *loader, const char *location, Place named_at, MapFile *file) {
    *file = (MapFile){0};
    PartOutcome outcome = PART_FAILED;
    if (!reference_is_inline(location)) {
        outcome = read_path(loader, location, named_at, file);
    } else if (decode_uri(loader, location, named_at, file)) {
        outcome = PART_READ;
    }
    if (outcome != PART_READ) map_file_free(file);
    return outcome;
}

PartOutcome map_file_read(Loader *loader, const char *reference, Place named_at, MapFile *file) {
    if (reference_is_inline(reference)) return map_file_open(loader, reference, named_at, file);
    return map_file_open(loader, reference_path(reference, named_at.file).text, named_at, file);
}

bool map_file_to_text(Loader *loader, MapFile *file) {
    const Place place = {file->name.text, 0};
    Source *source = source_open_memory(place.file, file->bytes, file->size, loader->problems);
    size_t length = 0;
    char *text = source ? source_read_all(source, (size_t)LIMIT_DOCUMENT_BYTES, &length) : NULL;
    const bool cut_short = text && source_is_cut_short(source);
    const size_t growth = length > file->size ? length - file->size : 0;
    source_close(source);
    free(file->bytes);
    file->bytes = text;
    file->size = length;
    if (cut_short)
        return problems_fail(loader->problems, place.file, 0, "its gzip stream is cut off or damaged");
    return text && loader_spend(loader, BUDGET_BYTES, growth, place);
}

/* Within one of the true count, and known before any memory is spent on a tree. */
static uint64_t count_json_values(const char *text, size_t length) {
    uint64_t count = 0;
    bool quoted = false;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '"') quoted = !quoted;
        if (text[i] == '\\')
            i++;
        else if (!quoted && (text[i] == ',' || text[i] == '[' || text[i] == '{'))
            count++;
    }
    return count;
}

cJSON *map_file_parse_json(Loader *loader, const MapFile *file) {
    const Place place = {file->name.text, 0};
    if (!loader_spend(loader, BUDGET_VALUES, count_json_values(file->bytes, file->size), place)) return NULL;
    return json_parse_document(file->bytes, file->size, place.file, loader->problems);
}

PartOutcome map_file_to_image(Loader *loader, const MapFile *file, ArtImage *image) {
    const Place place = {file->name.text, 0};
    ImageHeader header;
    if (!image_header_read((const uint8_t *)file->bytes, file->size, &header)) {
        return loader_go_without(loader, place,
                                 header.format == IMAGE_NONE
                                     ? "the image is not a PNG, JPEG, GIF, BMP or WebP"
                                     : "the image's header is damaged");
    }
    if (header.width > LIMIT_IMAGE_SIDE || header.height > LIMIT_IMAGE_SIDE) {
        problems_fail(loader->problems, place.file, 0,
                      "the image is %lld by %lld pixels, past the limit of %d a side; scale it down",
                      (long long)header.width, (long long)header.height, LIMIT_IMAGE_SIDE);
        return PART_FAILED;
    }
    if (!loader_spend(loader, BUDGET_PIXELS, (uint64_t)(header.width * header.height), place))
        return PART_FAILED;
    Arena *storage = &loader->map->storage;
    *image = (ArtImage){.name = arena_copy_text(storage, place.file),
                        .bytes = arena_copy(storage, file->bytes, file->size),
                        .size = file->size,
                        .header = header};
    if (image->name && image->bytes) return PART_READ;
    problems_out_of_memory(loader->problems, place.file);
    return PART_FAILED;
}

void map_file_free(MapFile *file) {
    free(file->bytes);
    file->bytes = NULL;
    file->size = 0;
}

PartOutcome loader_read_image(Loader *loader, const char *location, Place named_at, ArtImage *image) {
    MapFile file;
    PartOutcome outcome = map_file_open(loader, location, named_at, &file);
    if (outcome == PART_READ) outcome = map_file_to_image(loader, &file, image);
    map_file_free(&file);
    return outcome;
}
