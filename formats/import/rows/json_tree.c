#include "formats/import/rows/json_tree.h"

#include <assert.h>

#define TOO_LONG "a record is longer than the limit of 16 MiB"
#define TOO_LARGE                                                                                            \
    "out of memory: a JSON object is held whole, and this one has too many values; write a line for each "   \
    "frame or row"

static TreeResult parse_value(JsonTree *tree, uint32_t key_at, uint32_t key_length, size_t depth);

const char *json_tree_skip_space(const char *at, const char *end, uint32_t *line) {
    while (at < end) {
        if ((uint8_t)*at > '/' || *at == '"') break;
        if (*at == '#' || (at[0] == '/' && at[1] == '/')) {
            while (*at != '\n' && *at != '\r') at++;
        } else if (*at == ' ' || *at == '\t' || *at == '\n' || *at == '\r' || *at == '\0' || *at == '\x1e') {
            *line += *at == '\n' || (*at == '\r' && at[1] != '\n');
            at++;
        } else {
            break;
        }
    }
    return at;
}

static bool has_more(JsonTree *tree) {
    tree->at = json_tree_skip_space(tree->at, tree->end, &tree->line);
    return tree->at < tree->end;
}

static TreeResult stop(JsonTree *tree, TreeResult result, const char *fault) {
    tree->fault = fault;
    return result;
}

static bool is_in_word(char letter) {
    return ascii_is_digit(letter) || letter == '.' || ascii_is_letter(letter) || letter == '-' ||
           letter == '+' || letter == '_';
}

/* A string in either kind of quotes, or a bare word. */
static TreeResult parse_text(JsonTree *tree, uint32_t *text_at, uint32_t *length) {
    const char quote = *tree->at;
    const bool is_string = quote == '"' || quote == '\'';
    const char *start = tree->at + is_string, *at = start;
    if (is_string) {
        for (; *at != quote && *at != '\n' && *at != '\r'; at++)
            at += at[0] == '\\' && at[1] != '\n' && at[1] != '\r';
    } else {
        while (is_in_word(*at)) at++;
    }
    tree->at = at;
    if (at - start > LIMIT_RECORD_BYTES) return stop(tree, TREE_REFUSED, TOO_LONG);
    if (at >= tree->end || (!is_string && *at == '\0')) return TREE_CUT_OFF;
    if (is_string && *at != quote) return stop(tree, TREE_DAMAGED, "a string has no closing quote");
    if (!is_string && at == start) return stop(tree, TREE_DAMAGED, "a name or value is missing");
    tree->at += is_string;
    *text_at = (uint32_t)(start - tree->text);
    *length = (uint32_t)(at - start);
    return TREE_WHOLE;
}

static TreeResult parse_child(JsonTree *tree, bool is_member, size_t depth) {
    uint32_t key_at = 0, key_length = 0;
    if (is_member) {
        const TreeResult result = parse_text(tree, &key_at, &key_length);
        if (result != TREE_WHOLE) return result;
        if (!has_more(tree)) return TREE_CUT_OFF;
        if (*tree->at != ':') return stop(tree, TREE_DAMAGED, "a colon is missing after a name");
        tree->at++;
        if (!has_more(tree)) return TREE_CUT_OFF;
    }
    return parse_value(tree, key_at, key_length, depth);
}

static TreeResult parse_children(JsonTree *tree, bool is_object, size_t depth) {
    const char *opening = tree->at++;
    const char closing = is_object ? '}' : ']';
    for (size_t empty_run = 0; has_more(tree) && *tree->at != closing;) {
        const size_t child = tree->nodes.count;
        /* Only a list of records may be as long as it likes. */
        const char *start = is_object || *tree->at == '{' || *tree->at == '[' ? tree->at : opening;
        const TreeResult result = parse_child(tree, is_object, depth);
        if (!is_object && tree->at - start > LIMIT_RECORD_BYTES) return stop(tree, TREE_REFUSED, TOO_LONG);
        if (result != TREE_WHOLE) return result;
        empty_run = json_node_is_empty(&tree->nodes.items[child]) ? empty_run + 1 : 0;
        if (empty_run > JSON_MOST_EMPTY_RECORDS) return stop(tree, TREE_REFUSED, JSON_TOO_EMPTY);
        if (!has_more(tree) || *tree->at == closing) break;
        if (*tree->at != ',') {
            return stop(tree, TREE_DAMAGED,
                        is_object ? "a comma or } is missing" : "a comma or ] is missing");
        }
        tree->at++;
    }
    if (tree->at >= tree->end) return TREE_CUT_OFF;
    tree->at++;
    return TREE_WHOLE;
}

/* Of something cut off, only a list of whole records is worth keeping, with what leads to it. */
static bool is_worth_keeping(const JsonTree *tree, size_t index) {
    JsonNode *node = &tree->nodes.items[index];
    if (node->type == NODE_ARRAY) return node->size > 1 && node[1].type >= NODE_ARRAY;
    for (uint32_t i = 1; i + 1 < node->size; i++) {
        if (node[i].type == NODE_ARRAY && node[i].size > 1 && node[i + 1].type == NODE_OBJECT) return true;
    }
    return false;
}

static NodeType type_starting(char letter) {
    if (letter == '{' || letter == '[') return letter == '{' ? NODE_OBJECT : NODE_ARRAY;
    return letter == '"' || letter == '\'' ? NODE_STRING : NODE_WORD;
}

static TreeResult parse_value(JsonTree *tree, uint32_t key_at, uint32_t key_length, size_t depth) {
    const NodeType type = type_starting(*tree->at);
    const size_t index = tree->nodes.count;
    uint32_t text_at = (uint32_t)(tree->at - tree->text), text_length = 0;
    if (type < NODE_ARRAY) {
        const TreeResult result = parse_text(tree, &text_at, &text_length);
        if (result != TREE_WHOLE) return result;
    } else if (depth >= LIMIT_NESTING) {
        return stop(tree, TREE_REFUSED, "the JSON is nested deeper than the limit of 64 levels");
    }
    if (!ARRAY_PUSH(tree->nodes, (JsonNode){key_at, key_length, text_at, text_length, 1, tree->line,
                                            (uint8_t)type, false, false}))
        return stop(tree, TREE_REFUSED, TOO_LARGE);
    if (type < NODE_ARRAY) return TREE_WHOLE;

    const TreeResult result = parse_children(tree, type == NODE_OBJECT, depth + 1);
    tree->nodes.items[index].size = (uint32_t)(tree->nodes.count - index);
    tree->nodes.items[index].text_length = (uint32_t)(tree->at - tree->text) - text_at;
    if (result == TREE_CUT_OFF && !is_worth_keeping(tree, index)) tree->nodes.count = index;
    return result;
}

TreeResult json_tree_parse(JsonTree *tree, const char *text, const char *end) {
    assert(text <= end && *end == '\n');
    tree->nodes.count = 0;
    tree->text = tree->at = text;
    tree->end = end;
    tree->line = 0;
    return parse_value(tree, 0, 0, 0);
}
