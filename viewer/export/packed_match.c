#include "viewer/export/packed_match.h"

#include <inttypes.h>
#include <string.h>

#include "formats/base/hash.h"
#include "formats/convert/convert.h"
#include "maps/load/loader.h"
#include "maps/load/map_read.h"
#include "maps/save/map_embed.h"
#include "viewer/playback/match_zones.h"
#include "viewer/scene/icon_images.h"

#define CHUNK_BYTES 65536
#define GOES_WITHOUT_MAP "; the page goes without this map"

typedef struct {
    PackedMatch *packed;
    const Match *match;
    IconImages images;
    bool is_out_of_memory;
} IconRenaming;

/* The hash keeps apart two files of one name, without telling where they were. */
static Path packed_name(const char *path, const char *ending) {
    char stem[64];
    text_copy(stem, sizeof stem, match_file_stem(path).text);
    Path name;
    text_format(name.text, sizeof name.text, "%s-%08" PRIx32 "%s", stem,
                (uint32_t)hash_text(HASH_START, path), ending);
    return name;
}

Path packed_icon_name(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return packed_name(path, dot ? dot : ".png");
}

Path packed_map_name(const char *path) {
    return packed_name(path, ".map.json");
}

static FILE *take_and_close(ConvertOutput *output, bool is_whole) {
    FILE *file = is_whole ? convert_output_take(output) : NULL;
    convert_output_close(output);
    return file;
}

static FILE *pack_text(const char *text, Problems *problems) {
    ConvertOutput output = {.gzip = true, .problems = problems};
    const bool started = convert_output_start(&output);
    buffer_add(&output.text, text);
    return take_and_close(&output, started);
}

static FILE *pack_source(Source *source, Progress progress, Problems *problems) {
    ConvertOutput output = {.gzip = true, .problems = problems};
    bool going = convert_output_start(&output);
    char bytes[CHUNK_BYTES];
    for (size_t count = CHUNK_BYTES; going && count == CHUNK_BYTES;) {
        count = source_read(source, bytes, CHUNK_BYTES);
        buffer_add_bytes(&output.text, bytes, count);
        going = !source_failed(source) && convert_output_drain(&output) &&
                (progress_report(progress, source_share_read(source)) ||
                 problems_fail(problems, NULL, 0, "interrupted"));
    }
    return take_and_close(&output, going);
}

FILE *pack_file(const char *path, Problems *problems) {
    Source *source = source_open_regular(path, problems);
    FILE *file = source ? pack_source(source, (Progress){0}, problems) : NULL;
    source_close(source);
    return file;
}

FILE *pack_map(const PackedMatch *packed, Problems *problems) {
    Softening softening = {problems, GOES_WITHOUT_MAP};
    Problems softened = problems_softened(&softening);
    char *map =
        map_embed(packed->map.text, NULL, packed->has_map_bounds ? &packed->map_bounds : NULL, &softened);
    FILE *file = map ? pack_text(map, problems) : NULL;
    free(map);
    return file;
}

/* Only what the viewer draws is taken along. Of any other path, the last part is kept. */
static Path rename_icon(void *context, const char *icon) {
    IconRenaming *renaming = context;
    if (!icon_images_find(&renaming->images, icon)) {
        const char *name = icon + strlen(icon);
        while (name > icon && name[-1] != '/' && name[-1] != '\\') name--;
        return path_from(name);
    }
    const Path path = platform_absolute_path(reference_path(icon, renaming->match->path.text).text);
    renaming->is_out_of_memory |= names_add(&renaming->packed->icons, path.text) == NO_INDEX;
    return packed_icon_name(path.text);
}

/* Sets the header's map to what the page will have. Returns a map object for the caller to free, or NULL. */
static char *carry_map(PackedMatch *packed, const Match *match, bool is_alone, ReplayHeader *header,
                       Path *name, Problems *problems) {
    Softening softening = {problems, GOES_WITHOUT_MAP};
    Problems softened = problems_softened(&softening);
    const MatchOptions *options = &match->options;
    const char *object = options->map ? NULL : header->map_object;
    const char *named = options->map ? options->map : header->map;
    header->map = header->map_object = NULL;
    if (object) return map_embed_text(object, match->path.text, &softened);
    if (!named || !named[0]) return NULL;

    const Path path = reference_path(named, options->map ? NULL : match->path.text);
    if (!platform_file_exists(path.text) || map_is_built_in(named)) {
        if (!strpbrk(named, "/\\")) header->map = named;
        return NULL;
    }
    if (is_alone)
        return map_embed(path.text, NULL, options->has_map_bounds ? &options->map_bounds : NULL, &softened);
    packed->map = platform_absolute_path(path.text);
    packed->has_map_bounds = options->has_map_bounds;
    packed->map_bounds = options->map_bounds;
    *name = packed_map_name(packed->map.text);
    header->map = name->text;
    return NULL;
}

static FILE *pack_replay(PackedMatch *packed, Source *source, const Match *match, bool is_alone,
                         Progress progress, Problems *problems) {
    const Replay *replay = &match->replay;
    Problems told_by_the_page = {0};
    IconRenaming renaming = {packed, match, .is_out_of_memory = false};
    icon_images_update(&renaming.images, match, &told_by_the_page);
    Repacking repacking = {replay->header, rename_icon, &renaming, match->options.load};
    ReplayHeader *header = &repacking.header;
    repacking.load.progress = progress;
    Path map_name;
    char *map_object = carry_map(packed, match, is_alone, header, &map_name, problems);
    header->map_object = map_object;
    if (match->options.axes != AXES_UNSTATED) header->axes = match->options.axes;

    const bool is_unchanged = !replay->was_imported && renaming.images.names.list.count == 0 &&
                              header->axes == replay->header.axes &&
                              text_equal(header->map, replay->header.map) &&
                              text_equal(header->map_object, replay->header.map_object);
    ConvertOutput output = {.gzip = true, .problems = problems};
    FILE *file = is_unchanged ? pack_source(source, progress, problems)
                              : take_and_close(&output, convert_repack(source, replay, &repacking, &output) &&
                                                            (!renaming.is_out_of_memory ||
                                                             problems_out_of_memory(problems, NULL)));
    free(map_object);
    icon_images_free(&renaming.images);
    return file;
}

static bool pack_notes(PackedMatch *packed, const Match *match, Problems *problems) {
    Softening softening = {problems, "; the page goes without these notes"};
    Problems softened = problems_softened(&softening);
    Notes notes;
    TextBuffer json = {0};
    notes_open(&notes, match->path.text, match->replay.header.id, &softened);
    const bool has_any = notes.list.count + notes.mends.count > 0;
    if (has_any) notes_spell(&notes, &json);
    if (json.failed) problems_out_of_memory(problems, NULL);
    if (has_any && !json.failed) packed->notes = pack_text(json.text, problems);
    buffer_free(&json);
    notes_free(&notes);
    return !has_any || packed->notes;
}

bool packed_match_make(PackedMatch *packed, const Match *match, bool is_alone, Progress progress,
                       Problems *problems) {
    if (match->map.zones.list.count > 0) packed->zones = match_zones_path(match);
    Source *source = source_open_regular(match->path.text, problems);
    packed->replay = source ? pack_replay(packed, source, match, is_alone, progress, problems) : NULL;
    source_close(source);
    return packed->replay && pack_notes(packed, match, problems);
}

void packed_match_free(PackedMatch *packed) {
    if (packed->replay) fclose(packed->replay);
    if (packed->notes) fclose(packed->notes);
    names_free(&packed->icons);
}
