#include "formats/import/rows/dialect.h"

#include <assert.h>

#include "formats/import/rows/row_text.h"

#define LONGEST_VECTOR 400

typedef struct {
    Dialect dialect;
    const char *end;
    bool is_last, ran_out;
} Cutter;

static bool is_line_end(char letter) {
    return letter == '\n' || letter == '\r';
}

static const char *after_spaces(const char *at, char separator) {
    while (*at == ' ' || (*at == '\t' && separator != '\t')) at++;
    return at;
}

static bool ends_cell(Dialect dialect, const char *at) {
    return *at == dialect.separator || is_line_end(*at) || (dialect.separator == ' ' && *at == '\t');
}

/* Where the cell ends, or NULL if the quote turns out to be only a character of it. */
static const char *cut_quoted(Cutter *cutter, const char *quote, Cell *cell) {
    for (const char *at = quote + 1; (at = memchr(at, '"', (size_t)(cutter->end - at))); at += 2) {
        if (at[1] == '"') continue;
        const char *after =
            cutter->dialect.separator == ' ' ? at + 1 : after_spaces(at + 1, cutter->dialect.separator);
        if (!ends_cell(cutter->dialect, after)) return NULL;
        *cell = (Cell){quote + 1, (uint32_t)(at - quote - 1), QUOTING_CSV};
        return after;
    }
    cutter->ran_out = !cutter->is_last && cutter->end - quote < LIMIT_RECORD_BYTES / 2;
    return NULL;
}

/* The last part of the vector, or of the date and time, that starts at `at`; else `at`. */
static const char *after_vector(const char *at) {
    size_t date = 0;
    while (ascii_is_digit(at[date]) || (date > 0 && at[date] >= '-' && at[date] <= '/')) date++;
    if (date >= 8 && at[date] == ' ' && ascii_is_digit(at[date + 1]) &&
        (at[date + 2] == ':' || at[date + 3] == ':') &&
        (strcspn(at, "-/.") == 4 || ascii_is_among(at[date - 5], "-/."))) {
        return at + date + 1;
    }
    if (date > 0 || *at == '-') return at;
    if (at[0] == 'X' && at[1] == '=') {
        const char *last = at;
        for (const char *axis = "YZ"; *axis; axis++) {
            const char *next = last + strcspn(last, " \r\n");
            if (next[0] == ' ' && next[1] == *axis && next[2] == '=') last = next + 1;
        }
        return last;
    }
    const char *opening = at;
    while (opening - at < 12 && (ascii_is_letter(*opening) || (opening > at && ascii_is_digit(*opening))))
        opening++;
    if (*opening != '(' && (opening > at || !ascii_is_among(*at, "[{<"))) return at;
    const char closing = *opening == '(' ? ')' : (char)(*opening + 2);
    for (const char *next = opening + 1;
         !is_line_end(*next) && *next != *opening && next - at < LONGEST_VECTOR; next++) {
        if (*next == closing) return next;
    }
    return at;
}

/* Past the `pos=` or `Position: ` before a value, but not the `X=` that starts a vector. */
static const char *after_key(const Cutter *cutter, const char *at) {
    const size_t key = dialect_key_length((Cell){at, (uint32_t)(cutter->end - at), QUOTING_NONE});
    if (key == 0 || text_after(at, "X=") || (cutter->dialect.separator == ' ' && memchr(at, ' ', key)))
        return at;
    return at + key + (at[key - 1] == ':' && at[key] == ' ');
}

static const char *cut_cell(Cutter *cutter, const char *start, Cell *cell) {
    const Dialect dialect = cutter->dialect;
    const char *at = after_spaces(start, dialect.separator);
    const char *after = *at == '"' ? cut_quoted(cutter, at, cell) : NULL;
    if (after) return after;
    if (dialect.keeps_vectors && (dialect.separator == ' ' || (!ascii_is_digit(*at) && *at != '-'))) {
        at = after_vector(after_key(cutter, at));
    }
    while (!ends_cell(dialect, at) || (dialect.decimal_commas && *at == ',' && at > start &&
                                       ascii_is_digit(at[-1]) && ascii_is_digit(at[1]))) {
        at++;
    }
    *cell = (Cell){start, (uint32_t)(at - start), QUOTING_NONE};
    return at;
}

const char *dialect_cut_row(Dialect dialect, const char *at, const char *end, bool is_last, RowCut *cut) {
    assert(at <= end && *end == '\n');
    Cutter cutter = {dialect, end, is_last, false};
    cut->count = cut->filled_count = 0;
    cut->lines = 1;
    for (;; at++) {
        if (dialect.separator == ' ') at = after_spaces(at, ' ');
        if (dialect.separator == ' ' && is_line_end(*at)) break;
        Cell cell;
        at = cut_cell(&cutter, at, &cell);
        if (cutter.ran_out) return NULL;
        if (cell.quoting == QUOTING_CSV) cut->lines += text_count_lines(cell.text, cell.text + cell.length);
        if (cut->count < cut->capacity) cut->cells[cut->count] = cell;
        cut->count++;
        if (cell.length > 0 && ((uint8_t)cell.text[0] > ' ' || cell_trimmed(cell).length > 0))
            cut->filled_count = cut->count;
        if (is_line_end(*at)) break;
    }
    if (at + (*at == '\r') >= end && !is_last) return NULL;
    cut->is_ended = at < end;
    if (at == end) return end;
    return at + (at[0] == '\r' && at[1] == '\n' && at + 1 < end ? 2 : 1);
}

size_t dialect_key_length(Cell cell) {
    for (size_t i = 0; i < cell.length && i < 32; i++) {
        const char letter = cell.text[i];
        if (i > 0 && (letter == '=' || letter == ':')) return i + 1;
        if (!ascii_is_letter(letter) && (i == 0 || !ascii_is_among(letter, "_. "))) break;
    }
    return 0;
}

size_t dialect_comment_mark(const char *line) {
    const size_t indent = strspn(line, " ");
    const char *at = line + indent;
    const bool is_comment =
        *at == '#' || *at == '%' || (at[0] == '/' && at[1] == '/') || text_after(at, "```");
    /* A spreadsheet's #N/A or #DIV/0! starts a row, not a comment. */
    if (!is_comment || text_after(at, "#N/A") || text_after(at, "#DIV/") || text_after(at, "#VALUE!") ||
        text_after(at, "#REF!") || text_after(at, "#NUM!") || text_after(at, "#NAME?")) {
        return 0;
    }
    return indent + strspn(at, "#%/`");
}

const char *dialect_name(Dialect dialect) {
    switch (dialect.separator) {
    case ',': return "commas";
    case ';': return "semicolons";
    case '\t': return "tabs";
    case '|': return "bars";
    case ' ': return "spaces";
    default: return "the separator";
    }
}
