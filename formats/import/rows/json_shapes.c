#include "formats/import/rows/json_shapes.h"

/* Lists whose items may have a position without being something that moves. */
#define NOT_ENTITY_LISTS                                                                                     \
    "events kills deaths damages shots hits grenades flashes smokes fires weaponfires "                      \
    "bombevents inventory spawns spawnpoints walls obstacles waypoints checkpoints zones areas corners "     \
    "imagecornersprojection meta metadata header settings config map bounds"

#define MOST_PASSED_LISTS 8
#define COPY_WORDS "smoothed smooth raw filtered interpolated predicted"

/* By `--where @list=KEY`. */
static bool is_asked_for(const RowSource *rows, const char *key) {
    for (size_t i = 0; i < IMPORT_MOST_CONDITIONS && rows->options->where[i]; i++) {
        if (text_equal_folded(text_after(rows->options->where[i], "@list="), key)) return true;
    }
    return false;
}

static uint8_t find_traits(const RowSource *rows, const char *key) {
    ColumnTitle title;
    title_parse(key, &title);
    Role chosen = choices_role_of(&rows->choices, key);
    for (Role role = ROLE_X; role <= ROLE_POS; role++) {
        const Cell choice = rows->choices.of[role];
        const size_t length = strlen(key);
        if (choice.length > length && choice.text[choice.length - length - 1] == '.' &&
            memcmp(choice.text + choice.length - length, key, length) == 0)
            chosen = role;
    }
    const bool is_time = chosen <= ROLE_FRAME || chosen == ROLE_EVENT_TIME ||
                         title_has_role(&title, ROLE_TIME) || title_has_role(&title, ROLE_FRAME);
    const bool is_identity = chosen == ROLE_ID || title_rank(&title, ROLE_ID) != NO_RANK ||
                             title_has_role(&title, ROLE_NAME) || title_has_role(&title, ROLE_SHIRT);
    const bool is_axis = chosen == ROLE_X || (title.axis == 0 && title.stem <= STEM_OTHER);
    const bool is_position = is_axis || chosen == ROLE_POS || chosen == ROLE_LONGITUDE ||
                             title_has_role(&title, ROLE_LONGITUDE) ||
                             (title.names_place && title.stem <= STEM_OTHER) || word_is_in(key, "p");
    const bool of_events = rows->purpose == ROWS_OF_EVENTS;
    const bool may_pass_over = !of_events && !is_asked_for(rows, key);
    const bool is_detail = title.stem == STEM_PLACE || title.stem >= STEM_ROTATION;
    return (
        uint8_t)(((of_events ? is_time : is_position) ? KEY_MARKS_ROW : 0) | (is_time ? KEY_IS_TIME : 0) |
                 (is_identity ? KEY_IS_IDENTITY : 0) | (is_detail ? KEY_IS_DETAIL : 0) |
                 (is_axis ? KEY_IS_AXIS : 0) |
                 (may_pass_over && word_is_in(title.key, NOT_ENTITY_LISTS) ? KEY_IS_EXCLUDED : 0) |
                 (may_pass_over && title.last_word > 0 && word_is_in(title.key + title.last_word, COPY_WORDS)
                      ? KEY_IS_COPY
                      : 0) |
                 (word_is_in(title.key, "teams sides squads") ? KEY_IS_TEAMS : 0));
}

uint32_t json_shapes_key(JsonShapes *shapes, Cell key) {
    if (key.length > LIMIT_NAME_BYTES) key.length = LIMIT_NAME_BYTES;
    if (key.length > 0 && memchr(key.text, '\0', key.length)) key.length = 0;
    const uint32_t index = names_add_span(&shapes->keys, key.length ? key.text : "", key.length);
    if (index < shapes->traits.count) return index;
    CellText text;
    cell_text(key, &text);
    if (index != NO_INDEX && ARRAY_PUSH(shapes->traits, find_traits(shapes->rows, text.text))) return index;
    if (!shapes->rows->failed) row_source_out_of_memory(shapes->rows);
    return NO_INDEX;
}

uint8_t json_shapes_traits(JsonShapes *shapes, const JsonNode *node) {
    const uint32_t index = json_shapes_key(shapes, json_node_key(shapes->tree, node));
    return index == NO_INDEX ? 0 : shapes->traits.items[index];
}

static bool has_original(const JsonTree *tree, JsonNode *parent, const JsonNode *copy) {
    const Cell key = json_node_key(tree, copy);
    FOR_EACH_CHILD(sibling, parent) {
        const Cell other = json_node_key(tree, sibling);
        if (sibling->type >= NODE_ARRAY && other.length > 0 && other.length < key.length &&
            memcmp(other.text, key.text, other.length) == 0)
            return true;
    }
    return false;
}

/* If it holds positions, the user is to be told that they went unused. */
static void pass_over(JsonShapes *shapes, JsonNode *list) {
    RowSource *rows = shapes->rows;
    if (!rows->is_profiling || !json_shapes_mark_rows(shapes, list)) return;
    list->holds_rows = false;
    CellText key;
    cell_text(json_node_key(shapes->tree, list), &key);
    if (rows->passed_lists.list.count < MOST_PASSED_LISTS &&
        names_add(&rows->passed_lists, key.text) == NO_INDEX && !rows->failed)
        row_source_out_of_memory(rows);
}

bool json_shapes_mark_rows(JsonShapes *shapes, JsonNode *node) {
    bool holds = false;
    FOR_EACH_CHILD(child, node) {
        const uint8_t traits = node->type == NODE_OBJECT ? json_shapes_traits(shapes, child) : 0;
        const bool is_copy = (traits & KEY_IS_COPY) && child->type >= NODE_ARRAY &&
                             !json_node_is_flat_array(child) && has_original(shapes->tree, node, child);
        child->is_passed_over = is_copy;
        if (is_copy || ((traits & KEY_IS_EXCLUDED) && child->type == NODE_ARRAY)) pass_over(shapes, child);
        if (is_copy) continue;
        if (child->type >= NODE_ARRAY && !(traits & KEY_IS_EXCLUDED))
            holds |= json_shapes_mark_rows(shapes, child);
        holds |= (traits & KEY_MARKS_ROW) || (json_node_is_flat_array(child) && node->type == NODE_ARRAY &&
                                              choice_number(shapes->rows->choices.of[ROLE_X]) > 0);
    }
    node->holds_rows = holds;
    return holds;
}

bool json_shapes_is_keyed_list(JsonShapes *shapes, JsonNode *node) {
    bool has_items = false;
    FOR_EACH_CHILD(child, node) {
        if (child->type < NODE_ARRAY && cell_is_missing(json_node_cell(shapes->tree, child))) continue;
        if (child->type < NODE_ARRAY || (json_shapes_traits(shapes, child) & (KEY_MARKS_ROW | KEY_IS_DETAIL)))
            return false;
        has_items |= child->holds_rows || json_node_is_vector(child);
    }
    return has_items;
}

static bool is_keyed_like(const JsonTree *tree, const JsonNode *column, const JsonNode *first) {
    if (column->type != NODE_OBJECT || column->size != first->size) return false;
    for (uint32_t i = 1; i < column->size; i++) {
        const Cell key = json_node_key(tree, column + i), wanted = json_node_key(tree, first + i);
        if (column[i].type >= NODE_ARRAY || key.length == 0 || !ascii_is_digit(*key.text)) return false;
        if (key.length != wanted.length || memcmp(key.text, wanted.text, key.length) != 0) return false;
    }
    return true;
}

void json_shapes_unkey_columns(JsonShapes *shapes, JsonNode *root) {
    if (root->type != NODE_OBJECT) return;
    bool has_axis = false;
    FOR_EACH_CHILD(column, root) {
        if (!is_keyed_like(shapes->tree, column, root + 1)) return;
        has_axis |= (json_shapes_traits(shapes, column) & KEY_IS_AXIS) != 0;
    }
    if (!has_axis) return;
    FOR_EACH_CHILD(column, root) column->type = NODE_ARRAY;
}

bool json_shapes_is_list(JsonShapes *shapes, JsonNode *node) {
    if (node->type < NODE_ARRAY || json_node_is_flat_array(node)) return false;
    const uint8_t traits = json_shapes_traits(shapes, node);
    if ((traits & KEY_IS_EXCLUDED) || node->is_passed_over) return false;
    if (node->type == NODE_ARRAY) {

        return node->holds_rows || (node[1].type == NODE_ARRAY &&
                                    ((traits & (KEY_MARKS_ROW | KEY_IS_DETAIL)) ||
                                     cell_is_in(json_node_key(shapes->tree, node),
                                                "rows values path points trajectory track samples")));
    }
    const Cell key = json_node_key(shapes->tree, node);
    const bool is_plural = key.length > 0 && key.text[key.length - 1] == 's';
    if ((node->holds_rows || (is_plural && (traits & KEY_MARKS_ROW)) ||
         cell_is_in(key, "players entities agents units")) &&
        json_shapes_is_keyed_list(shapes, node))
        return true;
    FOR_EACH_CHILD(child, node) {
        if (node->holds_rows && json_shapes_is_list(shapes, child)) return true;
    }
    return false;
}

bool json_shapes_is_lone_entity(JsonShapes *shapes, const JsonNode *node) {
    if (node->type == NODE_OBJECT && node->holds_rows)
        return !(json_shapes_traits(shapes, node) & KEY_IS_DETAIL);
    return json_node_is_vector(node) && cell_is_in(json_node_key(shapes->tree, node), "ball puck");
}

void json_shapes_free(JsonShapes *shapes) {
    ARRAY_FREE(shapes->traits);
    names_free(&shapes->keys);
}
