#include "maps/load/native.h"

#include "formats/base/lookup.h"
#include "formats/replay/record_parse.h"
#include "maps/load/map_kind.h"
#include "maps/load/obj.h"
#include "maps/load/tiled/tiled.h"

typedef struct {
    Loader *loader;
    const char *file;
    ARRAY(PlanePoint) points; /* of the shape being read */
    PlaneBox stated_bounds;
} Native;

typedef struct {
    const char *key;
    size_t fewest_points;
    bool always_closed;
} ShapeRule;

static const ShapeRule AREAS = {"areas", 3, true}, WALLS = {"walls", 2, false}, LINES = {"lines", 2, false};

static Place place_of(const Native *native, const cJSON *value) {
    return (Place){native->file, json_line(value)};
}

static Fields fields_of(const Native *native, const cJSON *object, const char *what) {
    Fields fields = {.object = object, .file = native->file, .problems = native->loader->problems};
    if (!cJSON_IsObject(object)) {
        fields_judge(&fields, VERDICT_DAMAGED, NULL, "%s must be an object, but is %s", what,
                     json_type_name(object));
    }
    return fields;
}

/* The first item, or NULL. */
static const cJSON *list_named(Fields *fields, const char *key) {
    const cJSON *list = json_member(fields->object, key);
    if (cJSON_IsArray(list)) return list->child;
    if (json_is_given(list)) {
        fields_judge(fields, VERDICT_DAMAGED, list, "`%s` must be a list, but is %s", key,
                     json_type_name(list));
    }
    return NULL;
}

static bool read_numbers(Fields *fields, const cJSON *list, double *numbers, int count, const char *rule) {
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != count) {
        return fields_judge(fields, VERDICT_DAMAGED, list, "%s", rule);
    }
    for (const cJSON *item = list->child; item; item = item->next) {
        if (!fields_check_coordinate(fields, item, numbers++)) return false;
    }
    return true;
}

/* Empty if none are given. */
static PlaneBox read_bounds(Fields *fields) {
    static const char rule[] = "`bounds` must be [min a, min b, max a, max b], each max above its min";
    const cJSON *list = json_member(fields->object, "bounds");
    double numbers[4] = {0};
    if (!json_is_given(list) || !read_numbers(fields, list, numbers, 4, rule)) return PLANE_BOX_EMPTY;
    const PlaneBox bounds = {{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    if (!map_bounds_are_usable(bounds)) fields_judge(fields, VERDICT_DAMAGED, list, "%s", rule);
    return bounds;
}

static void read_points(Native *native, Fields *fields) {
    native->points.count = 0;
    for (const cJSON *point = list_named(fields, "points"); point; point = point->next) {
        double numbers[2] = {0};
        if (!read_numbers(fields, point, numbers, 2, "a point must be a list of two numbers")) return;
        if (!ARRAY_PUSH(native->points, (PlanePoint){numbers[0], numbers[1]})) {
            fields_judge(fields, VERDICT_REFUSED, point, "out of memory");
        }
    }
}

static bool read_shape(Native *native, const cJSON *object, const ShapeRule *rule, MapShapes *shapes) {
    Fields fields = fields_of(native, object, "a shape");
    const cJSON *closed = json_member(object, "closed");
    const char *color = fields_text(&fields, "color");
    MapShape shape = {.name = fields_name(&fields, "name"),
                      .closed = rule->always_closed || cJSON_IsTrue(closed)};
    if (json_is_given(closed) && !cJSON_IsBool(closed)) fields_ignore(&fields, closed, "true or false");
    if (color && !color_parse(color, &shape.color))
        fields_ignore(&fields, json_member(object, "color"), "#rrggbb");
    read_points(native, &fields);
    if (!fields_accept(&fields)) return false;
    if (native->points.count < rule->fewest_points) {
        problems_warn(fields.problems, native->file, json_line(object),
                      "each of `%s` needs at least %zu `points`; skipped this one", rule->key,
                      rule->fewest_points);
        return true;
    }
    shape.points = native->points.items;
    shape.count = native->points.count;
    return loader_add_shape(native->loader, shapes, shape, place_of(native, object));
}

static bool read_shapes(Native *native, Fields *layer, const ShapeRule *rule, MapShapes *shapes) {
    for (const cJSON *object = list_named(layer, rule->key); object; object = object->next) {
        if (!read_shape(native, object, rule, shapes)) return false;
    }
    return true;
}

static bool art_from_file(Loader *loader, MapFile *file, MapArt **art) {
    if (image_format((const uint8_t *)file->bytes, file->size) == IMAGE_NONE) {
        if (!map_file_to_text(loader, file)) return false;
        if (tiled_recognize(file)) return tiled_read(loader, file, NULL, art);
    }
    ArtImage image;
    const PartOutcome outcome = map_file_to_image(loader, file, &image);
    if (outcome != PART_READ) return outcome == PART_ABSENT;
    *art = map_art_of_image(&image, &loader->map->storage);
    return *art || problems_out_of_memory(loader->problems, file->name.text);
}

static bool read_image(Native *native, const cJSON *object, MapArt **art) {
    if (!json_is_given(object)) return true;
    Fields fields = fields_of(native, object, "`image`");
    const char *reference = json_member_text(object, "file");
    if (!reference)
        fields_judge(&fields, VERDICT_DAMAGED, NULL, "`image` needs a `file`: a path or a data: URI");
    PlaneBox bounds = read_bounds(&fields);
    if (!fields_accept(&fields)) return false;

    MapFile file;
    const PartOutcome outcome = map_file_read(native->loader, reference, place_of(native, object), &file);
    const bool read =
        outcome == PART_READ ? art_from_file(native->loader, &file, art) : outcome == PART_ABSENT;
    map_file_free(&file);
    if (!*art) return read;
    if (box_is_empty(bounds)) bounds = native->stated_bounds;
    if (!box_is_empty(bounds)) (*art)->bounds = bounds;
    if ((*art)->is_tiled) (*art)->tied_to = native->loader->map->axes;
    return read;
}

static bool read_layer(Native *native, Fields *fields, MapLayer *layer) {
    return read_image(native, json_member(fields->object, "image"), &layer->art) &&
           read_shapes(native, fields, &AREAS, &layer->areas) &&
           read_shapes(native, fields, &WALLS, &layer->walls) &&
           read_shapes(native, fields, &LINES, &layer->lines) && fields_accept(fields);
}

/* Any other `mesh` is some tool's own use of the name. */
static bool read_mesh(Native *native, const cJSON *object) {
    const char *reference = json_member_text(object, "file");
    if (!reference || !(reference_is_inline(reference) || obj_is_named(reference))) return true;
    MapFile file;
    const PartOutcome outcome = map_file_read(native->loader, reference, place_of(native, object), &file);
    const bool read = outcome == PART_READ ? obj_read_file(native->loader, &file) : outcome == PART_ABSENT;
    map_file_free(&file);
    return read;
}

static double read_height(Fields *fields, const char *key, double fallback) {
    const cJSON *member = json_member(fields->object, key);
    if (json_is_given(member)) fields_check_coordinate(fields, member, &fallback);
    return fallback;
}

static bool read_floor(Native *native, const cJSON *object) {
    Map *map = native->loader->map;
    Fields fields = fields_of(native, object, "a floor");
    char numbered[32];
    text_format(numbered, sizeof numbered, "Floor %zu", map->floors.count + 1);
    const char *name = fields_name(&fields, "name");
    const MapFloor floor = {.name = name ? name : numbered,
                            .min_height = read_height(&fields, "min", -LIMIT_COORDINATE),
                            .max_height = read_height(&fields, "max", LIMIT_COORDINATE)};
    if (floor.min_height >= floor.max_height) {
        fields_judge(&fields, VERDICT_DAMAGED, NULL, "a floor's `max` must be above its `min`");
    }
    return fields_accept(&fields) && loader_add_floor(native->loader, floor, place_of(native, object)) &&
           read_layer(native, &fields, &ARRAY_LAST(map->floors).layer);
}

/* A repeated id changes the earlier camera, as in a replay. */
static bool read_camera(Native *native, const cJSON *object, Names *ids) {
    Loader *loader = native->loader;
    CameraFields camera = {0};
    if (!camera_fields_parse(object, &camera, native->file, loader->problems) ||
        !loader_keep_text(loader, &camera.id) || !loader_keep_text(loader, &camera.name) ||
        !loader_keep_text(loader, &camera.team)) {
        return false;
    }
    const uint32_t index = names_add(ids, camera.id);
    if (index < loader->map->cameras.count) {
        camera_fields_apply(&loader->map->cameras.items[index], &camera);
        return true;
    }
    return (index != NO_INDEX && ARRAY_PUSH(loader->map->cameras, camera)) ||
           problems_out_of_memory(loader->problems, native->file);
}

static bool read_heading(Native *native, Fields *fields) {
    Map *map = native->loader->map;
    const char *axes = fields_text(fields, "axes");
    map->axes = axes ? axes_parse(axes) : AXES_UNSTATED;
    if (axes && map->axes == AXES_UNSTATED) {
        fields_ignore(fields, json_member(fields->object, "axes"), "xy, x-y, xz or x-z");
    }
    map->name = fields_name(fields, "name");
    map->unit = fields_name(fields, "unit");
    map->bounds = native->stated_bounds = read_bounds(fields);
    return fields_accept(fields) && loader_keep_text(native->loader, &map->name) &&
           loader_keep_text(native->loader, &map->unit);
}

bool native_read(Loader *loader, const cJSON *document, const char *file) {
    if (!fields_check_format(document, MAP_FORMAT_NAME, file, loader->problems)) return false;
    Native native = {.loader = loader, .file = file};
    Fields fields = fields_of(&native, document, "a map");
    Names camera_ids = {0};
    const cJSON *floor = list_named(&fields, "floors"), *camera = list_named(&fields, "cameras");
    bool read = read_heading(&native, &fields) && read_layer(&native, &fields, &loader->map->common) &&
                read_mesh(&native, json_member(document, "mesh"));
    for (; read && floor; floor = floor->next) read = read_floor(&native, floor);
    for (; read && camera; camera = camera->next) read = read_camera(&native, camera, &camera_ids);
    names_free(&camera_ids);
    ARRAY_FREE(native.points);
    return read;
}
