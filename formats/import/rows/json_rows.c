/* Finds a file's values one at a time: its lines, the items of its one array, or its one object. */
#include "formats/import/rows/json_rows.h"

#include "formats/import/rows/json_walk.h"
#include "formats/import/rows/row_text.h"

typedef struct {
    RowSource *rows;
    TextWindow window;
    JsonTree tree;
    JsonWalk walk;
    int64_t line;
    size_t indent;      /* of the value at hand */
    size_t values_read; /* whole or not */
    size_t empty_run;   /* how many of the latest were empty */
    bool in_array;
} Reading;

static const char *after_preamble(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n\x1e");
        if (!dialect_comment_mark(at)) return at;
        at += strcspn(at, "\r\n");
    }
}

bool json_rows_may_start(const char *text) {
    const char *at = after_preamble(text);
    if (*at != '[') return *at == '{';
    at = after_preamble(at + 1);
    if (*at == '\0' || ascii_is_among(*at, "{[]\"")) return true;
    /* A row of numbers, but not a time in brackets at the start of a line of text. */
    at += strspn(at, "0123456789.eE+- ");
    return *at == ',';
}

bool json_rows_cover(const char *text, const char *end, const char *place) {
    JsonTree tree = {0};
    const char *at = text;
    for (uint32_t line = 0; at < place;) {
        at = json_tree_skip_space(at + (*at == ','), end, &line);
        const TreeResult result = ascii_is_among(*at, "{[") ? json_tree_parse(&tree, at, end) : TREE_DAMAGED;
        if (result > TREE_CUT_OFF) break;
        at = result == TREE_CUT_OFF ? end : tree.at;
    }
    ARRAY_FREE(tree.nodes);
    return at >= place;
}

static void move_to(Reading *reading, const char *at) {
    reading->line += text_count_lines(reading->window.at, at);
    reading->window.at = at;
}

/* Has the window hold the rest of the line and a little more, unless the line is very long. */
static bool look_ahead(Reading *reading) {
    TextWindow *window = &reading->window;
    return window->is_last || text_window_size(window) > 4096 || row_text_extend(window);
}

static bool skip_line(Reading *reading) {
    TextWindow *window = &reading->window;
    for (;;) {
        while (*window->at != '\n' && *window->at != '\r') window->at++;
        if (window->at < window->end || window->is_last) return true;
        if (!row_text_extend(window)) return false;
    }
}

/* Moves to the start of the next value. False at the end of the file, or on failure. */
static bool find_value(Reading *reading) {
    TextWindow *window = &reading->window;
    while (look_ahead(reading) && window->at < window->end) {
        const char letter = *window->at;
        if (letter == '{') return true;
        if (letter == '[') {
            const bool is_list = !reading->in_array && ascii_is_among(*after_preamble(window->at + 1), "{[]");
            if (!is_list) return true;
            reading->in_array = true;
        } else if (letter == ']' && reading->in_array) {
            reading->in_array = false;
        } else if (letter != '\0' && !ascii_is_among(letter, " \t\r\n,\x1e")) {
            if (!dialect_comment_mark(window->at))
                row_source_skip(reading->rows, reading->line, "the line is not a JSON record");
            if (!skip_line(reading)) return false;
            continue;
        }
        reading->indent = letter == '\n' || letter == '\r' ? 0 : reading->indent + 1;
        move_to(reading, window->at + 1);
    }
    return false;
}

/* After damage, moves to the next line that starts a value no further in than the damaged one. */
static bool find_next_record(Reading *reading) {
    TextWindow *window = &reading->window;
    while (skip_line(reading) && look_ahead(reading) && window->at < window->end) {
        move_to(reading, window->at + 1);
        const size_t indent = strspn(window->at, " \t");
        if (indent <= reading->indent && ascii_is_among(window->at[indent], "{[")) return true;
    }
    return false;
}

static bool pass_damage(Reading *reading) {
    const JsonTree *tree = &reading->tree;
    const int64_t first_line = reading->line, line = first_line + tree->line;
    /* A line that stops short is found out only on the next one. */
    const bool is_one_line =
        tree->line == 0 || (tree->line == 1 && *tree->at == '{' && !ascii_is_among(tree->at[-1], ", "));
    const char *fault = tree->fault;
    if (reading->in_array || is_one_line || reading->values_read > 1) {
        const bool goes_on = find_next_record(reading);
        if (reading->rows->failed) return false;
        if (goes_on || (reading->values_read > 1 && (!reading->in_array || reading->line - first_line > 0))) {
            return row_source_skip(reading->rows, is_one_line ? first_line : line, "the JSON is broken: %s",
                                   fault);
        }
    }
    return row_source_fail(reading->rows, line, "the JSON is broken: %s", fault);
}

static bool read_value(Reading *reading) {
    TextWindow *window = &reading->window;
    JsonTree *tree = &reading->tree;
    const bool may_be_document = reading->values_read++ == 0;
    const size_t limit = may_be_document ? (size_t)LIMIT_DOCUMENT_BYTES : (size_t)LIMIT_RECORD_BYTES;
    TreeResult result;
    while ((result = json_tree_parse(tree, window->at, window->end)) == TREE_CUT_OFF && !window->is_last) {
        if (text_window_size(window) >= limit) {
            return row_source_fail(reading->rows, reading->line,
                                   "one JSON value is longer than the limit of %zu MiB; "
                                   "write a line for each frame or row",
                                   limit >> 20);
        }
        /* Each try starts over, so a long document is worth larger steps. */
        const size_t wanted = text_window_size(window) * 4;
        do {
            if (!row_text_extend(window)) return false;
        } while (!window->is_last && text_window_size(window) < wanted && text_window_size(window) < limit);
    }
    if (result == TREE_REFUSED)
        return row_source_fail(reading->rows, reading->line + tree->line, "%s", tree->fault);
    if (result == TREE_DAMAGED) return pass_damage(reading);
    if (result == TREE_CUT_OFF)
        reading->rows->cut_line = reading->line + tree->line - (window->end[-1] == '\n');
    const bool is_empty = result == TREE_WHOLE && json_node_is_empty(tree->nodes.items);
    reading->empty_run = is_empty ? reading->empty_run + 1 : 0;
    if (reading->empty_run > JSON_MOST_EMPTY_RECORDS)
        return row_source_fail(reading->rows, reading->line, JSON_TOO_EMPTY);
    if (tree->nodes.count > 0 && !json_walk_value(&reading->walk, tree, reading->line)) return false;
    reading->line += tree->line;
    window->at = result == TREE_CUT_OFF ? window->end : tree->at;
    return true;
}

void json_rows_scan(RowSource *rows, RowVisitor *visit, void *context) {
    Reading reading = {rows, .line = 1};
    bool going =
        json_walk_open(&reading.walk, rows, visit, context) && row_text_open(&reading.window, rows, 0);
    while (going && find_value(&reading)) going = read_value(&reading);
    if (going && !rows->cut_line && (reading.in_array || source_is_cut_short(rows->source)))
        rows->cut_line = reading.line;
    text_window_close(&reading.window);
    json_walk_close(&reading.walk);
    ARRAY_FREE(reading.tree.nodes);
}
