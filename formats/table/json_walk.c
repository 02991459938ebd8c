#include "formats/table/json_walk.h"

#define TOP_PATH NO_INDEX
#define SIDE_WORDS "home away t ct red blue radiant dire allies axis attackers defenders"
/* Lists whose items may have a position without being something that moves. */
#define NOT_ENTITY_LISTS                                                                                     \
    "events kills deaths damages shots hits grenades flashes smokes fires weaponfires "                      \
    "bombevents inventory spawns spawnpoints walls obstacles waypoints checkpoints zones areas corners "     \
    "imagecornersprojection meta metadata header settings config map bounds"

enum {
    KEY_MARKS_ROW = 1 << 0, /* x or a position; in a table of events, a time */
    KEY_IS_TIME = 1 << 1,
    KEY_IS_IDENTITY = 1 << 2,
    KEY_IS_DETAIL = 1 << 3, /* of its object, as `pos` and `velocity` are, and never an entity of its own */
    KEY_IS_EXCLUDED = 1 << 4,
    KEY_IS_AXIS = 1 << 5,
    KEY_IS_TEAMS = 1 << 6
};

/* What an object is told by the objects around it. */
typedef struct {
    size_t identity_from, identity_to; /* the changes among which the nearest id or name was set */
    bool identity_is_timeless;         /* that was outside any frame, so it names a whole path */
    bool has_time, is_team, is_listed;
    Cell place;
} Surroundings;

static bool walk_children(JsonWalk *walk, JsonNode *node, Surroundings around);

static uint8_t find_traits(const Sheet *sheet, const char *key) {
    ColumnTitle title;
    title_parse(key, &title);
    Role chosen = choices_role_of(&sheet->choices, key);
    for (Role role = ROLE_X; role <= ROLE_POS; role++) {
        const Cell choice = sheet->choices.of[role];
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
    const bool is_position = is_axis || chosen == ROLE_POS ||
                             (title.names_place && title.stem <= STEM_OTHER) || word_is_in(key, "p");
    const bool of_events = sheet->purpose == SHEET_OF_EVENTS;
    const bool is_detail = title.stem == STEM_PLACE || title.stem >= STEM_ROTATION;
    return (uint8_t)(((of_events ? is_time : is_position) ? KEY_MARKS_ROW : 0) | (is_time ? KEY_IS_TIME : 0) |
                     (is_identity ? KEY_IS_IDENTITY : 0) | (is_detail ? KEY_IS_DETAIL : 0) |
                     (is_axis ? KEY_IS_AXIS : 0) |
                     (!of_events && word_is_in(title.key, NOT_ENTITY_LISTS) ? KEY_IS_EXCLUDED : 0) |
                     (word_is_in(title.key, "teams sides squads") ? KEY_IS_TEAMS : 0));
}

/* NO_INDEX when memory ran out. */
static uint32_t key_index(JsonWalk *walk, Cell key) {
    if (key.length > LIMIT_NAME_BYTES) key.length = LIMIT_NAME_BYTES;
    if (key.length > 0 && memchr(key.text, '\0', key.length)) key.length = 0;
    const uint32_t index = names_add_span(&walk->keys, key.length ? key.text : "", key.length);
    if (index < walk->traits.count) return index;
    CellText text;
    cell_text(key, &text);
    if (index != NO_INDEX && ARRAY_PUSH(walk->traits, find_traits(walk->sheet, text.text))) return index;
    if (!walk->sheet->failed) sheet_out_of_memory(walk->sheet);
    return NO_INDEX;
}

static uint8_t traits_of(JsonWalk *walk, const JsonNode *node) {
    const uint32_t index = key_index(walk, json_node_key(walk->tree, node));
    return index == NO_INDEX ? 0 : walk->traits.items[index];
}

/* The column for `key` under the column `parent`. An object's own column stays empty. */
static uint32_t column_for(JsonWalk *walk, uint32_t parent, Cell key) {
    Sheet *sheet = walk->sheet;
    const uint32_t index = key_index(walk, key);
    const uint64_t path = (uint64_t)parent << 32 | index;
    uint32_t column = lookup_get(&walk->column_by_path, path);
    if (column != NO_INDEX || sheet->failed) return column;
    CellText text;
    char name[LIMIT_NAME_BYTES];
    cell_text(key, &text);
    text_format(name, sizeof name, "%s%s%s", parent == TOP_PATH ? "" : sheet_column(sheet, parent)->name,
                parent == TOP_PATH ? "" : ".", text.text);
    column = names_add(&sheet->column_names, name);
    if (column == sheet->columns.count && !sheet_add_column(sheet, name)) return NO_INDEX;
    bool good = column != NO_INDEX && lookup_set(&walk->column_by_path, path, column);
    while (good && walk->cells.count <= column) good = ARRAY_PUSH(walk->cells, (Cell){0});
    return good || sheet_out_of_memory(sheet) ? column : NO_INDEX;
}

static bool set_cell(JsonWalk *walk, uint32_t column, Cell cell) {
    if (column == NO_INDEX) return false;
    if (!ARRAY_PUSH(walk->changes, (CellChange){column, walk->cells.items[column]}))
        return sheet_out_of_memory(walk->sheet);
    walk->cells.items[column] = cell;
    return true;
}

static void undo_changes(JsonWalk *walk, size_t count) {
    while (walk->changes.count > count) {
        const CellChange change = walk->changes.items[--walk->changes.count];
        walk->cells.items[change.column] = change.before;
    }
}

static bool is_flat_array(const JsonNode *node) {
    return node->type == NODE_ARRAY && (node->size == 1 || node[1].type < NODE_ARRAY);
}

static bool is_vector(const JsonNode *node) {
    return is_flat_array(node) && node->size >= 3 && node->size <= 5 && node[1].type == NODE_WORD;
}

/* Sets `holds_rows` throughout: on what is or contains an object with a position. */
static bool mark_rows(JsonWalk *walk, JsonNode *node) {
    bool holds = false;
    FOR_EACH_CHILD(child, node) {
        const uint8_t traits = node->type == NODE_OBJECT ? traits_of(walk, child) : 0;
        if (child->type >= NODE_ARRAY && !(traits & KEY_IS_EXCLUDED)) holds |= mark_rows(walk, child);
        holds |= (traits & KEY_MARKS_ROW) != 0;
    }
    node->holds_rows = holds;
    return holds;
}

/* As in "players": {"Ann": {"x": 1, "y": 2}} or {"Ann": [1, 2]}. */
static bool is_keyed_list(JsonWalk *walk, JsonNode *node) {
    bool has_items = false;
    FOR_EACH_CHILD(child, node) {
        if (child->type < NODE_ARRAY && cell_is_missing(json_node_cell(walk->tree, child))) continue;
        if (child->type < NODE_ARRAY || (traits_of(walk, child) & (KEY_MARKS_ROW | KEY_IS_DETAIL)))
            return false;
        has_items |= child->holds_rows || is_vector(child);
    }
    return has_items;
}

/* Whether a member has rows of its own, rather than details of its object. */
static bool is_list(JsonWalk *walk, JsonNode *node) {
    if (node->type < NODE_ARRAY || is_flat_array(node)) return false;
    const uint8_t traits = traits_of(walk, node);
    if (traits & KEY_IS_EXCLUDED) return false;
    if (node->type == NODE_ARRAY) {
        return node->holds_rows || (node[1].type == NODE_ARRAY &&
                                    ((traits & (KEY_MARKS_ROW | KEY_IS_DETAIL)) ||
                                     cell_is_in(json_node_key(walk->tree, node),
                                                "rows values path points trajectory track samples")));
    }
    const Cell key = json_node_key(walk->tree, node);
    const bool is_plural = key.length > 0 && key.text[key.length - 1] == 's';
    if ((node->holds_rows || (is_plural && (traits & KEY_MARKS_ROW)) ||
         cell_is_in(key, "players entities agents units")) &&
        is_keyed_list(walk, node))
        return true;
    FOR_EACH_CHILD(child, node) {
        if (node->holds_rows && is_list(walk, child)) return true;
    }
    return false;
}

/* Beside a list of players, "ball": {"x": 1, "y": 2} is one more entity. */
static bool is_lone_entity(JsonWalk *walk, const JsonNode *node) {
    if (node->type == NODE_OBJECT && node->holds_rows) return !(traits_of(walk, node) & KEY_IS_DETAIL);
    return is_vector(node) && cell_is_in(json_node_key(walk->tree, node), "ball puck");
}

typedef struct {
    bool has_lists, has_position, has_time, has_identity;
    JsonNode *column_of_x; /* as in "x": [1, 2, 3] */
} Members;

static bool set_members(JsonWalk *walk, JsonNode *node, uint32_t parent, bool is_team, Members *members) {
    FOR_EACH_CHILD(child, node) {
        const uint8_t traits = traits_of(walk, child);
        const Cell key = json_node_key(walk->tree, child);
        if (members->has_lists && (is_list(walk, child) || is_lone_entity(walk, child))) continue;
        if (child->type == NODE_ARRAY && !is_flat_array(child)) continue;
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
        members->has_identity |= (traits & KEY_IS_IDENTITY) && !names_team;
        if (!set_cell(walk, column, json_node_cell(walk->tree, child))) return false;
    }
    return true;
}

static bool visit_row(JsonWalk *walk, const JsonNode *node) {
    return walk->visit(walk->context,
                       &(Row){walk->cells.items, walk->cells.count, walk->first_line + node->line});
}

/* Keeps a match's or a frame's own id or name from passing for that of the entities in it. */
static bool hide_identity(JsonWalk *walk, Surroundings around) {
    for (size_t i = around.identity_from; i < around.identity_to; i++) {
        const uint32_t column = walk->changes.items[i].column;
        const uint32_t index = key_index(walk, cell_of(sheet_column(walk->sheet, column)->name));
        const bool is_identity = index != NO_INDEX && (walk->traits.items[index] & KEY_IS_IDENTITY);
        if (is_identity && column >= JSON_MADE_UP_COLUMNS && !set_cell(walk, column, (Cell){0})) return false;
    }
    return true;
}

/* An object of parallel arrays has a row for each index. */
static bool walk_parallel_arrays(JsonWalk *walk, JsonNode *node, const JsonNode *xs) {
    ARRAY(JsonNode *) arrays = {0};
    bool going = true;
    FOR_EACH_CHILD(child, node) {
        if (is_flat_array(child) && child->size == xs->size)
            going &= ARRAY_PUSH(arrays, child) || sheet_out_of_memory(walk->sheet);
    }
    const size_t changes = walk->changes.count;
    for (uint32_t item = 1; going && item < xs->size; item++) {
        for (size_t i = 0; going && i < arrays.count; i++) {
            const uint32_t column = column_for(walk, TOP_PATH, json_node_key(walk->tree, arrays.items[i]));
            going = set_cell(walk, column, json_node_cell(walk->tree, arrays.items[i] + item));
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
        const uint32_t column = column_for(walk, TOP_PATH, json_node_cell(walk->tree, name));
        if (column == NO_INDEX) return false;
        if (!ARRAY_PUSH(walk->item_columns, column)) return sheet_out_of_memory(walk->sheet);
    }
    return true;
}

/* A row that is an array. Unless something named its items, they go by number. */
static bool walk_items(JsonWalk *walk, JsonNode *node, bool is_position) {
    if (is_position && walk->item_columns.count == 0) {
        return set_cell(walk, column_for(walk, TOP_PATH, cell_of("pos")), json_node_cell(walk->tree, node)) &&
               visit_row(walk, node);
    }
    bool all_texts = node->size > 1;
    FOR_EACH_CHILD(item, node) all_texts &= item->type == NODE_STRING;
    if (all_texts && walk->item_columns.count == 0) return name_items(walk, node);
    size_t index = 0;
    FOR_EACH_CHILD(item, node) {
        char number[24];
        const bool is_named = index < walk->item_columns.count;
        if (!is_named) text_format(number, sizeof number, "%zu", index + 1);
        const uint32_t column =
            is_named ? walk->item_columns.items[index] : column_for(walk, TOP_PATH, cell_of(number));
        if (!set_cell(walk, column, json_node_cell(walk->tree, item))) return false;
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

static bool walk_object(JsonWalk *walk, JsonNode *node, Surroundings around) {
    Members members = {0};
    FOR_EACH_CHILD(child, node) {
        members.has_lists = members.has_lists || is_list(walk, child) ||
                            (child->type == NODE_ARRAY && child->size == 1 &&
                             cell_is_in(json_node_key(walk->tree, child), "players player_data entities"));
        const bool names_items =
            is_flat_array(child) && cell_is_in(json_node_key(walk->tree, child), "columns fields");
        if (names_items && !name_items(walk, child)) return false;
    }
    const size_t start = walk->changes.count;
    if (!set_members(walk, node, TOP_PATH, around.is_team, &members)) return false;
    const bool is_on_path = around.identity_is_timeless && (members.has_time || !around.has_time);
    const bool keeps_identity = !members.has_identity && around.identity_to > 0 && is_on_path;
    size_t own = start;
    if (!keeps_identity && around.identity_to > 0) {
        undo_changes(walk, start);
        if (!hide_identity(walk, around)) return false;
        own = walk->changes.count;
        if (!set_members(walk, node, TOP_PATH, around.is_team, &members)) return false;
        around.identity_from = around.identity_to = 0;
    }
    if (members.has_identity) {
        around.identity_from = own;
        around.identity_to = walk->changes.count;
        around.identity_is_timeless = !members.has_time && !around.has_time;
    }
    const bool is_placed = !members.has_identity && !keeps_identity && !members.has_time &&
                           (around.has_time || !around.is_listed || members.has_lists);
    if (members.has_identity && !set_cell(walk, JSON_PLACE_COLUMN, (Cell){0})) return false;
    if (is_placed && around.place.length > 0 && !set_cell(walk, JSON_PLACE_COLUMN, around.place))
        return false;
    if (members.column_of_x) return walk_parallel_arrays(walk, node, members.column_of_x);
    const bool is_unnested = node == walk->tree->nodes.items && !members.has_lists && !node->holds_rows;
    const bool is_row =
        members.has_position && (!members.has_lists || walk->sheet->purpose == SHEET_OF_POSITIONS);
    if ((is_row || is_unnested) && !visit_row(walk, node)) return false;
    around.has_time |= members.has_time;
    FOR_EACH_CHILD(child, node) {
        const bool has_rows = members.has_lists && (is_list(walk, child) || is_lone_entity(walk, child));
        if (has_rows && !walk_member(walk, child, around)) return false;
    }
    return true;
}

static bool walk_item(JsonWalk *walk, JsonNode *node, Surroundings around, bool is_position) {
    const size_t changes = walk->changes.count;
    bool going = true;
    if (node->type == NODE_OBJECT) {
        going = walk_object(walk, node, around);
    } else if (is_flat_array(node) && node->size > 1) {
        going = (!is_position || (around.is_listed && !around.has_time) ||
                 set_cell(walk, JSON_PLACE_COLUMN, around.place)) &&
                walk_items(walk, node, is_position);
    } else if (node->type == NODE_ARRAY) {
        going = walk_children(walk, node, around);
    }
    undo_changes(walk, changes);
    return going && !walk->sheet->failed;
}

/* The items of an array, or of an object that keys them by name or by time. */
static bool walk_children(JsonWalk *walk, JsonNode *node, Surroundings around) {
    const bool holds_positions = node->type == NODE_OBJECT || (traits_of(walk, node) & KEY_MARKS_ROW);
    const size_t changes = walk->changes.count;
    size_t index = 0;
    around.is_listed = node->type == NODE_ARRAY;
    FOR_EACH_CHILD(child, node) {
        char number[24 + CELL_PADDING] = "";
        text_format(number, sizeof number, "%zu", ++index);
        around.place = around.is_listed ? cell_of(number) : json_node_key(walk->tree, child);
        const bool is_path = child->type == NODE_ARRAY && !is_flat_array(child);
        if (is_path && !around.is_listed && !set_cell(walk, JSON_PLACE_COLUMN, around.place)) return false;
        const bool is_frame = !around.has_time && child->holds_rows && is_list(walk, child);
        if (is_frame && !set_cell(walk, JSON_FRAME_COLUMN, around.place)) return false;
        if (!walk_item(walk, child, around, holds_positions && is_vector(child))) return false;
        undo_changes(walk, changes);
    }
    return true;
}

static bool walk_member(JsonWalk *walk, JsonNode *node, Surroundings around) {
    const size_t changes = walk->changes.count;
    const Cell key = json_node_key(walk->tree, node), side = side_named(key);
    around.is_team = (traits_of(walk, node) & KEY_IS_TEAMS) != 0;
    around.is_listed = false;
    around.place = is_lone_entity(walk, node) && !is_list(walk, node) ? key : (Cell){0};
    bool going =
        set_cell(walk, JSON_LIST_COLUMN, key) && (side.length == 0 || set_cell(walk, JSON_SIDE_COLUMN, side));
    const bool has_items = !is_vector(node) && (node->type == NODE_ARRAY || is_keyed_list(walk, node));
    going = going && (has_items ? walk_children(walk, node, around) : walk_item(walk, node, around, true));
    undo_changes(walk, changes);
    return going;
}

bool json_walk_value(JsonWalk *walk, const JsonTree *tree, int64_t first_line) {
    walk->tree = tree;
    walk->first_line = first_line;
    mark_rows(walk, tree->nodes.items);
    return walk_item(walk, tree->nodes.items, (Surroundings){0}, false);
}

bool json_walk_open(JsonWalk *walk, Sheet *sheet, RowVisitor *visit, void *context) {
    static const char *const NAMES[JSON_MADE_UP_COLUMNS] = {"@list", "@key", "@side", "@frame"};
    *walk = (JsonWalk){.sheet = sheet, .visit = visit, .context = context};
    for (uint32_t i = 0; i < JSON_MADE_UP_COLUMNS; i++) {
        if (column_for(walk, TOP_PATH, cell_of(NAMES[i])) == NO_INDEX) return false;
        sheet->columns.items[i].is_made_up = true;
    }
    return true;
}

void json_walk_close(JsonWalk *walk) {
    ARRAY_FREE(walk->cells);
    ARRAY_FREE(walk->changes);
    ARRAY_FREE(walk->traits);
    ARRAY_FREE(walk->item_columns);
    names_free(&walk->keys);
    lookup_free(&walk->column_by_path);
}
