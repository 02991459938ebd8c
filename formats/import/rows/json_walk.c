#include "formats/import/rows/json_walk.h"

#define TOP_PATH NO_INDEX
#define COUNT_BYTES 20
#define SIDE_WORDS "home away t ct red blue radiant dire allies axis attackers defenders"

/* The columns in which an object gave an id or a name. */
typedef struct {
    uint32_t columns[4];
    size_t count;
} Identity;

/* What an object is told by the objects around it. */
typedef struct {
    Identity identity;         /* the nearest */
    bool identity_is_timeless; /* it was given outside any frame, so it names a whole path */
    bool has_time, is_team, is_listed;
    Cell place;
} Surroundings;

static bool walk_children(JsonWalk *walk, JsonNode *node, Surroundings around);

/* The column for `key` under the column `parent`. An object's own column stays empty. */
static uint32_t column_for(JsonWalk *walk, uint32_t parent, Cell key) {
    RowSource *rows = walk->rows;
    const uint32_t index = json_shapes_key(&walk->shapes, key);
    const uint64_t path = (uint64_t)parent << 32 | index;
    uint32_t column = lookup_get(&walk->column_by_path, path);
    if (column != NO_INDEX || rows->failed) return column;
    CellText text;
    char name[LIMIT_NAME_BYTES];
    cell_text(key, &text);
    rows->has_windows_1252 |= text.is_windows_1252;
    text_format(name, sizeof name, "%s%s%s", parent == TOP_PATH ? "" : row_source_column(rows, parent)->name,
                parent == TOP_PATH ? "" : ".", text.text);
    column = names_add(&rows->column_names, name);
    if (column == rows->columns.count && !row_source_add_column(rows, name)) return NO_INDEX;
    bool good = column != NO_INDEX && lookup_set(&walk->column_by_path, path, column);
    while (good && walk->cells.count <= column) good = ARRAY_PUSH(walk->cells, (Cell){0});
    return good || row_source_out_of_memory(rows) ? column : NO_INDEX;
}

static bool set_cell(JsonWalk *walk, uint32_t column, Cell cell) {
    if (column == NO_INDEX) return false;
    if (!ARRAY_PUSH(walk->changes, (CellChange){column, walk->cells.items[column]}))
        return row_source_out_of_memory(walk->rows);
    walk->cells.items[column] = cell;
    return true;
}

static void undo_changes(JsonWalk *walk, size_t count) {
    while (walk->changes.count > count) {
        const CellChange change = walk->changes.items[--walk->changes.count];
        walk->cells.items[change.column] = change.before;
    }
}

typedef struct {
    bool has_lists, has_position, has_time;
    Identity identity;
    JsonNode *column_of_x; /* as in "x": [1, 2, 3] */
} Members;

static bool set_members(JsonWalk *walk, JsonNode *node, uint32_t parent, bool is_team, Members *members) {
    FOR_EACH_CHILD(child, node) {
        const uint8_t traits = json_shapes_traits(&walk->shapes, child);
        const Cell key = json_node_key(walk->shapes.tree, child);
        if (members->has_lists &&
            (json_shapes_is_list(&walk->shapes, child) || json_shapes_is_lone_entity(&walk->shapes, child)))
            continue;
        if (child->is_passed_over || (child->type == NODE_ARRAY && !json_node_is_flat_array(child))) continue;
        if (child->type == NODE_OBJECT && (traits & KEY_IS_EXCLUDED) && child->size > 64) continue;
        const bool names_team = is_team && parent == TOP_PATH && (traits & KEY_IS_IDENTITY);
        const uint32_t column = names_team ? JSON_SIDE_COLUMN : column_for(walk, parent, key);
        if (column == NO_INDEX) return false;
        Members excluded = {0};
        if (child->type == NODE_OBJECT) {
            if (!set_members(walk, child, column, false, traits & KEY_IS_EXCLUDED ? &excluded : members))
                return false;
            continue;
        }
        if ((traits & KEY_IS_AXIS) && child->type == NODE_ARRAY && parent == TOP_PATH)
            members->column_of_x = child;
        members->has_position |= (traits & KEY_MARKS_ROW) != 0;
        members->has_time |= (traits & KEY_IS_TIME) != 0;
        Identity *identity = &members->identity;
        if ((traits & KEY_IS_IDENTITY) && !names_team && identity->count < COUNT_OF(identity->columns))
            identity->columns[identity->count++] = column;
        if (!set_cell(walk, column, json_node_cell(walk->shapes.tree, child))) return false;
    }
    return true;
}

static Cell spell_count(size_t count, char room[COUNT_BYTES]) {
    uint32_t length = 0;
    for (; count > 0; count /= 10) room[COUNT_BYTES - ++length] = (char)('0' + count % 10);
    return (Cell){room + COUNT_BYTES - length, length, QUOTING_NONE};
}

static bool visit_row(JsonWalk *walk, const JsonNode *node) {
    return walk->visit(walk->context,
                       &(Row){walk->cells.items, walk->cells.count, walk->first_line + node->line});
}

/* Keeps a match's or a frame's own id or name from passing for that of the entities in it. */
static bool hide_identity(JsonWalk *walk, const Identity *outer, const Identity *own) {
    for (size_t i = 0; i < outer->count; i++) {
        bool is_own = false;
        for (size_t k = 0; k < own->count; k++) is_own |= own->columns[k] == outer->columns[i];
        if (!is_own && !set_cell(walk, outer->columns[i], (Cell){0})) return false;
    }
    return true;
}

/* An object of parallel arrays has a row for each index. */
static bool walk_parallel_arrays(JsonWalk *walk, JsonNode *node, const JsonNode *xs) {
    ARRAY(JsonNode *) arrays = {0};
    bool going = true;
    FOR_EACH_CHILD(child, node) {
        if (json_node_is_flat_array(child) && child->size == xs->size)
            going &= ARRAY_PUSH(arrays, child) || row_source_out_of_memory(walk->rows);
    }
    const size_t changes = walk->changes.count;
    for (uint32_t item = 1; going && item < xs->size; item++) {
        for (size_t i = 0; going && i < arrays.count; i++) {
            const uint32_t column =
                column_for(walk, TOP_PATH, json_node_key(walk->shapes.tree, arrays.items[i]));
            going = set_cell(walk, column, json_node_cell(walk->shapes.tree, arrays.items[i] + item));
        }
        going = going && visit_row(walk, xs + item);
        undo_changes(walk, changes);
    }
    ARRAY_FREE(arrays);
    return going;
}

/* An array of texts names the items of the arrays that follow it. */
static bool name_items(JsonWalk *walk, JsonNode *names) {
    walk->item_columns.count = 0;
    FOR_EACH_CHILD(name, names) {
        const uint32_t column = column_for(walk, TOP_PATH, json_node_cell(walk->shapes.tree, name));
        if (column == NO_INDEX) return false;
        if (!ARRAY_PUSH(walk->item_columns, column)) return row_source_out_of_memory(walk->rows);
    }
    return true;
}

/* A row that is an array. Unless something named its items, they go by number. */
static bool walk_items(JsonWalk *walk, JsonNode *node, bool is_position) {
    if (is_position && walk->item_columns.count == 0) {
        return set_cell(walk, column_for(walk, TOP_PATH, cell_of("pos")),
                        json_node_cell(walk->shapes.tree, node)) &&
               visit_row(walk, node);
    }
    bool all_texts = node->size > 1;
    FOR_EACH_CHILD(item, node) all_texts &= item->type == NODE_STRING;
    if (all_texts && walk->item_columns.count == 0) return name_items(walk, node);
    size_t index = 0;
    FOR_EACH_CHILD(item, node) {
        char number[COUNT_BYTES];
        const bool is_named = index < walk->item_columns.count;

        const uint32_t column = is_named ? walk->item_columns.items[index]
                                         : column_for(walk, TOP_PATH, spell_count(index + 1, number));
        if (!set_cell(walk, column, json_node_cell(walk->shapes.tree, item))) return false;
        index++;
    }
    return visit_row(walk, node);
}

static Cell side_named(Cell key) {
    for (uint32_t length = key.length < 12 ? key.length : 12; length > 0; length--) {
        const bool ends_word = length == key.length || key.text[length] < 'a' || key.text[length] > 'z';
        if (ends_word && word_place(key.text, length, SIDE_WORDS) >= 0)
            return (Cell){key.text, length, key.quoting};
    }
    return (Cell){0};
}

static bool walk_member(JsonWalk *walk, JsonNode *node, Surroundings around);

/* Settles whose rows an object's are: by its own id, by that of the path it is on, or by its place. */
static bool identify(JsonWalk *walk, const Members *members, Surroundings *around) {
    const bool has_own = members->identity.count > 0;
    const bool is_on_path = around->identity.count > 0 && around->identity_is_timeless &&
                            (members->has_time || !around->has_time);
    if (!has_own && is_on_path) return true;
    if (!hide_identity(walk, &around->identity, &members->identity)) return false;
    around->identity = members->identity;
    around->identity_is_timeless = !members->has_time && !around->has_time;
    if (has_own) return set_cell(walk, JSON_PLACE_COLUMN, (Cell){0});
    const bool is_placed =
        !members->has_time && (around->has_time || !around->is_listed || members->has_lists);
    return !is_placed || around->place.length == 0 || set_cell(walk, JSON_PLACE_COLUMN, around->place);
}

static bool walk_object(JsonWalk *walk, JsonNode *node, Surroundings around) {
    JsonShapes *shapes = &walk->shapes;
    Members members = {0};
    FOR_EACH_CHILD(child, node) {
        if (child->type < NODE_ARRAY) continue;
        const Cell key = json_node_key(shapes->tree, child);
        const bool is_empty_list = child->size == 1 && cell_is_in(key, "players player_data entities");
        members.has_lists = members.has_lists || is_empty_list || json_shapes_is_list(shapes, child);
        if (json_node_is_flat_array(child) && cell_is_in(key, "columns fields") && !name_items(walk, child))
            return false;
    }
    if (!set_members(walk, node, TOP_PATH, around.is_team, &members) || !identify(walk, &members, &around))
        return false;
    if (members.column_of_x) return walk_parallel_arrays(walk, node, members.column_of_x);
    const bool is_unnested = node == shapes->tree->nodes.items && !members.has_lists && !node->holds_rows;
    const bool is_row =
        members.has_position && (!members.has_lists || walk->rows->purpose == ROWS_OF_POSITIONS);
    if ((is_row || is_unnested) && !visit_row(walk, node)) return false;
    around.has_time |= members.has_time;
    FOR_EACH_CHILD(child, node) {
        const bool has_rows = members.has_lists && (json_shapes_is_list(shapes, child) ||
                                                    json_shapes_is_lone_entity(shapes, child));
        if (has_rows && !walk_member(walk, child, around)) return false;
    }
    return true;
}

static bool walk_item(JsonWalk *walk, JsonNode *node, Surroundings around, bool is_position) {
    const size_t changes = walk->changes.count;
    bool going = true;
    if (node->type == NODE_OBJECT) {
        going = walk_object(walk, node, around);
    } else if (json_node_is_flat_array(node) && node->size > 1) {
        going = (!is_position || (around.is_listed && !around.has_time) ||
                 set_cell(walk, JSON_PLACE_COLUMN, around.place)) &&
                walk_items(walk, node, is_position);
    } else if (node->type == NODE_ARRAY) {
        going = walk_children(walk, node, around);
    }
    undo_changes(walk, changes);
    return going && !walk->rows->failed;
}

/* The items of an array, or of an object that keys them by name or by time. */
static bool walk_children(JsonWalk *walk, JsonNode *node, Surroundings around) {
    const bool holds_positions =
        node->type == NODE_OBJECT || (json_shapes_traits(&walk->shapes, node) & KEY_MARKS_ROW);
    const size_t changes = walk->changes.count;
    size_t index = 0;
    around.is_listed = node->type == NODE_ARRAY;
    FOR_EACH_CHILD(child, node) {
        char number[COUNT_BYTES];
        around.place =
            around.is_listed ? spell_count(++index, number) : json_node_key(walk->shapes.tree, child);
        const bool is_path = child->type == NODE_ARRAY && !json_node_is_flat_array(child);
        if (is_path && !around.is_listed && !set_cell(walk, JSON_PLACE_COLUMN, around.place)) return false;
        const bool is_frame =
            !around.has_time && child->holds_rows && json_shapes_is_list(&walk->shapes, child);
        if (is_frame && !set_cell(walk, JSON_FRAME_COLUMN, around.place)) return false;
        if (!walk_item(walk, child, around, holds_positions && json_node_is_vector(child))) return false;
        undo_changes(walk, changes);
    }
    return true;
}

static bool walk_member(JsonWalk *walk, JsonNode *node, Surroundings around) {
    const size_t changes = walk->changes.count;
    const Cell key = json_node_key(walk->shapes.tree, node), side = side_named(key);
    around.is_team = (json_shapes_traits(&walk->shapes, node) & KEY_IS_TEAMS) != 0;
    around.is_listed = false;
    around.place =
        json_shapes_is_lone_entity(&walk->shapes, node) && !json_shapes_is_list(&walk->shapes, node)
            ? key
            : (Cell){0};
    bool going =
        set_cell(walk, JSON_LIST_COLUMN, key) && (side.length == 0 || set_cell(walk, JSON_SIDE_COLUMN, side));
    const bool has_items = !json_node_is_vector(node) &&
                           (node->type == NODE_ARRAY || json_shapes_is_keyed_list(&walk->shapes, node));
    going = going && (has_items ? walk_children(walk, node, around) : walk_item(walk, node, around, true));
    undo_changes(walk, changes);
    return going;
}

/* As in {"0": [...], "10": [...]}: frames or entities, as they would be under a name. */
static bool is_keyed_by_number(JsonWalk *walk, JsonNode *root) {
    if (root->type != NODE_OBJECT) return false;
    FOR_EACH_CHILD(child, root) {
        const Cell key = json_node_key(walk->shapes.tree, child);
        if (key.length == 0 || !ascii_is_digit(*key.text) || !json_shapes_is_list(&walk->shapes, child))
            return false;
    }
    return json_shapes_is_keyed_list(&walk->shapes, root);
}

static void note_winner(RowSource *rows, const JsonTree *tree, JsonNode *root) {
    if (root->type != NODE_OBJECT) return;
    FOR_EACH_CHILD(child, root) {
        const Cell key = json_node_key(tree, child);
        if (child->type >= NODE_ARRAY || key.length != strlen("winner") || !cell_is_in(key, "winner"))
            continue;
        const Cell cell = json_node_cell(tree, child);
        if (cell_is_missing(cell)) continue;
        CellText winner;
        cell_text(cell, &winner);
        rows->states_several_winners |=
            *rows->stated_winner.text && !text_equal_folded(winner.text, rows->stated_winner.text);
        rows->stated_winner = winner;
    }
}

/* In the document itself, or in a section of it such as `header`. */
static bool note_rosters(JsonWalk *walk, JsonNode *node, size_t depth) {
    if (node->type != NODE_OBJECT) return true;
    FOR_EACH_CHILD(child, node) {
        if (child->type < NODE_ARRAY || child->holds_rows) continue;
        if (!roster_read(&walk->rows->roster, walk->shapes.tree, child) ||
            (depth == 0 && !note_rosters(walk, child, 1)))
            return false;
    }
    return true;
}

bool json_walk_value(JsonWalk *walk, const JsonTree *tree, int64_t first_line) {
    walk->shapes.tree = tree;
    walk->first_line = first_line;
    note_winner(walk->rows, tree, tree->nodes.items);
    json_shapes_unkey_columns(&walk->shapes, tree->nodes.items);
    json_shapes_mark_rows(&walk->shapes, tree->nodes.items);
    if (walk->rows->is_profiling && !note_rosters(walk, tree->nodes.items, 0))
        return row_source_out_of_memory(walk->rows);
    if (is_keyed_by_number(walk, tree->nodes.items))
        return walk_children(walk, tree->nodes.items, (Surroundings){0});
    return walk_item(walk, tree->nodes.items, (Surroundings){0}, false);
}

bool json_walk_open(JsonWalk *walk, RowSource *rows, RowVisitor *visit, void *context) {
    static const char *const NAMES[JSON_MADE_UP_COLUMNS] = {"@list", "@key", "@side", "@frame"};
    *walk = (JsonWalk){.rows = rows, .shapes = {.rows = rows}, .visit = visit, .context = context};
    for (uint32_t i = 0; i < JSON_MADE_UP_COLUMNS; i++) {
        if (column_for(walk, TOP_PATH, cell_of(NAMES[i])) == NO_INDEX) return false;
        rows->columns.items[i].is_made_up = true;
    }
    return true;
}

void json_walk_close(JsonWalk *walk) {
    ARRAY_FREE(walk->cells);
    ARRAY_FREE(walk->changes);
    ARRAY_FREE(walk->item_columns);
    json_shapes_free(&walk->shapes);
    lookup_free(&walk->column_by_path);
}
