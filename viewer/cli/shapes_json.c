#include "viewer/cli/shapes_json.h"

#include <string.h>

#include "formats/replay/record_writer.h"

/* Enough to hide the noise of a move's arithmetic. */
#define MOVING_DECIMALS 6

static void write_flag(TextBuffer *json, const char *key, bool is_set) {
    if (!is_set) return;
    json_write_key(json, key);
    json_write_bool(json, true);
}

/* NULL when memory ran out. */
static char *spell_shape(const Replay *replay, const Shape *shape, Millis t) {
    const int32_t decimals = t < shape->arrives ? MOVING_DECIMALS : DECIMALS_EXACT;
    TextBuffer json = {0};
    buffer_add(&json, "{\"id\":");
    json_write_string(&json, shape->id);
    buffer_add(&json, ",\"points\":[");
    for (size_t i = 0; i < shape->point_count; i++) {
        json_write_comma(&json);
        record_write_coordinates(&json, coordinates_from_world(shape_point(shape, i, t)), decimals);
    }
    buffer_add(&json, "]");
    if (shape_radius(shape, t) > 0)
        json_write_number_member(&json, "radius", shape_radius(shape, t), decimals);
    write_flag(&json, "closed", shape->closed);
    json_write_text_member(&json, "name", shape->name);
    json_write_text_member(&json, "team", replay_team_name(replay, shape->team));
    if (shape->color != COLOR_NONE) {
        json_write_key(&json, "color");
        record_write_color(&json, shape->color);
    }
    json_write_text_member(&json, "icon", shape->icon);
    if (shape->has_progress) json_write_number_member(&json, "progress", shape_progress(shape, t), decimals);
    write_flag(&json, "blocks_sight", shape->blocks_sight);
    buffer_add(&json, "}");
    return buffer_take(&json);
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* Sorted by their text, which starts with the id, so that a clip lists them as the whole match does. */
void shapes_json_write(TextBuffer *json, const Replay *replay, Millis t) {
    ARRAY(char *) texts = {0};
    ShapeWalk walk = shapes_standing(&replay->shapes, SHAPES_ALL, t);
    for (const Shape *shape; !json->failed && (shape = shape_walk_next(&walk));) {
        char *text = spell_shape(replay, shape, t);
        if (text && ARRAY_PUSH(texts, text)) continue;
        free(text);
        json->failed = true;
    }
    ARRAY_SORT(texts, compare_texts);
    json_write_key(json, "shapes");
    buffer_add(json, "[");
    for (size_t i = 0; i < texts.count; i++) {
        json_write_comma(json);
        buffer_add(json, texts.items[i]);
        free(texts.items[i]);
    }
    buffer_add(json, "]");
    ARRAY_FREE(texts);
}
