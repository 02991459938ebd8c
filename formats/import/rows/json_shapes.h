/* Tells the parts of a JSON log apart by their keys and shapes: lists of entities, lone entities, details. */
#pragma once

#include "formats/import/rows/json_tree.h"
#include "formats/import/rows/row_source.h"

enum {
    KEY_MARKS_ROW = 1 << 0, /* x or a position; in a table of events, a time */
    KEY_IS_TIME = 1 << 1,
    KEY_IS_IDENTITY = 1 << 2,
    KEY_IS_DETAIL = 1 << 3, /* of its object, as `pos` and `velocity` are, and never an entity of its own */
    KEY_IS_EXCLUDED = 1 << 4,
    KEY_IS_AXIS = 1 << 5,
    KEY_IS_TEAMS = 1 << 6,
    KEY_IS_COPY = 1 << 7 /* of another list, if there is one: `ballsSmoothed` */
};

/* The user sets the first two members. Running out of memory fails the row source. */
typedef struct {
    RowSource *rows;
    const JsonTree *tree;
    Names keys;
    ARRAY(uint8_t) traits; /* numbered as `keys` is */
} JsonShapes;

void json_shapes_free(JsonShapes *shapes);
/* The key's number, or NO_INDEX. */
uint32_t json_shapes_key(JsonShapes *shapes, Cell key);
uint8_t json_shapes_traits(JsonShapes *shapes, const JsonNode *node);
/* Sets `holds_rows` on what is or contains an object with a position. The three after it rely on that. */
bool json_shapes_mark_rows(JsonShapes *shapes, JsonNode *node);
/* Whether a member has rows of its own, rather than details of its object. */
bool json_shapes_is_list(JsonShapes *shapes, JsonNode *node);
/* As in "players": {"Ann": {"x": 1, "y": 2}} or {"Ann": [1, 2]}. */
bool json_shapes_is_keyed_list(JsonShapes *shapes, JsonNode *node);
/* Turns columns keyed by row number, as pandas writes them, into parallel arrays: {"x":{"0":1,"1":2},...}. */
void json_shapes_unkey_columns(JsonShapes *shapes, JsonNode *root);
/* Beside a list of players, "ball": {"x": 1, "y": 2} is one more entity. */
bool json_shapes_is_lone_entity(JsonShapes *shapes, const JsonNode *node);

static inline bool json_node_is_flat_array(const JsonNode *node) {
    return node->type == NODE_ARRAY && (node->size == 1 || node[1].type < NODE_ARRAY);
}

static inline bool json_node_is_vector(const JsonNode *node) {
    return json_node_is_flat_array(node) && node->size >= 3 && node->size <= 5 && node[1].type == NODE_WORD;
}
