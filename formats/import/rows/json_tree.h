/* JSON as logs really spell it: with NaN, comments and commas left over, perhaps cut off. Unlike cJSON it
 * keeps each value's line and its own digits, so two 17-digit player ids never become one. */
#pragma once

#include "formats/base/array.h"
#include "formats/import/rows/cell.h"

/* One after another. So many are no log, and would only cost time and memory. */
#define JSON_MOST_EMPTY_RECORDS 1000000
#define JSON_TOO_EMPTY "the JSON has more empty records in a row than the limit of 1,000,000"

typedef enum { NODE_WORD, NODE_STRING, NODE_ARRAY, NODE_OBJECT } NodeType;

/* A container's children follow it, each `size` nodes after the one before. Offsets are from the tree's text.
 */
typedef struct {
    uint32_t key_at, key_length, text_at, text_length;
    uint32_t size;                   /* itself and all within */
    uint32_t line;                   /* from the tree's first */
    uint8_t type;                    /* NodeType */
    bool holds_rows, is_passed_over; /* for the tree's user */
} JsonNode;

typedef enum {
    TREE_WHOLE,
    TREE_CUT_OFF, /* the text ended first; the tree holds the whole records so far, if any */
    TREE_DAMAGED,
    TREE_REFUSED /* past a limit, or out of memory */
} TreeResult;

typedef struct {
    ARRAY(JsonNode) nodes;
    const char *text, *end;
    const char *at;    /* where reading stopped */
    uint32_t line;     /* of `at`, from 0 */
    const char *fault; /* why, if damaged or refused */
} JsonTree;

/* Reads the one value at `text`, reusing the tree's memory. A line feed must follow `end`. */
TreeResult json_tree_parse(JsonTree *tree, const char *text, const char *end);
/* Past spaces and comments, counting lines into `*line`. */
const char *json_tree_skip_space(const char *at, const char *end, uint32_t *line);

#define FOR_EACH_CHILD(child, node)                                                                          \
    for (JsonNode * (child) = (node) + 1; (child) < (node) + (node)->size; (child) += (child)->size)

static inline bool json_node_is_empty(const JsonNode *node) {
    return node->type >= NODE_ARRAY && node->size == 1;
}

static inline Cell json_node_key(const JsonTree *tree, const JsonNode *node) {
    return (Cell){tree->text + node->key_at, node->key_length, QUOTING_JSON};
}

static inline Cell json_node_cell(const JsonTree *tree, const JsonNode *node) {
    return (Cell){tree->text + node->text_at, node->text_length,
                  node->type == NODE_STRING ? QUOTING_JSON : QUOTING_NONE};
}
