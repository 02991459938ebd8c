/* Numbers and vectors as locales and engines spell them. */
#include "formats/import/rows/cell.h"

#include <math.h>

#include "formats/base/array.h"
#include "formats/base/number.h"

#define SPELLING_BYTES 400
#define MOST_PARTS 8
/* Types that Python prints inside a vector's brackets: <Vector2(1, 2)>, (np.float64(1.0), np.float64(2.0)).
 */
#define WRAPPER_WORDS "vector2 vector3 np.float64 np.float32 np.int64 np.int32 tensor"

/* A number or vector in ASCII, with an apostrophe for each space or quote that may group thousands. */
typedef struct {
    char text[SPELLING_BYTES];
    size_t length;
} Spelling;

static char plain_form(uint32_t code_point) {
    if (code_point >= 0xff01 && code_point <= 0xff5e) return (char)(code_point - 0xfee0);
    if (code_point == 0x2212 || code_point == 0x2013) return '-';
    if (code_point == 0xa0 || code_point == 0x202f || code_point == 0x2009 || code_point == 0x2019)
        return '\'';
    if (code_point == 0xb0) return ' ';
    return code_point > 0 && code_point < 0x80 ? (char)code_point : '?';
}

static bool spell(Cell cell, Spelling *out) {
    cell = cell_trimmed(cell);
    out->length = 0;
    for (size_t at = 0; at < cell.length;) {
        if (out->length + 1 == SPELLING_BYTES) return false;
        /* A line end and the indent around it, as in a vector that a pretty-printer has spread out. */
        size_t blanks = 0;
        bool ends_line = false;
        for (; at + blanks < cell.length && ascii_is_among(cell.text[at + blanks], " \t\r\n"); blanks++)
            ends_line |= ascii_is_among(cell.text[at + blanks], "\r\n");
        if (ends_line || blanks > 1) {
            out->text[out->length++] = ' ';
            at += blanks;
            continue;
        }
        uint32_t code_point = (uint8_t)cell.text[at];
        const size_t size =
            code_point < 0x80 ? 1 : utf8_decode(cell.text + at, cell.length - at, &code_point);
        /* A byte that is not UTF-8 may still be the no-break space or degree sign of Windows-1252. */
        out->text[out->length++] = plain_form(size ? code_point : (uint8_t)cell.text[at]);
        at += size ? size : 1;
    }
    while (out->length > 0 && out->text[out->length - 1] == ' ') out->length--;
    out->text[out->length] = '\0';
    return true;
}

static size_t count_digits(const char *text) {
    return strspn(text, "0123456789");
}

/* Where a whole part such as 12,345,678 ends, or NULL if `text` does not start with one. */
static const char *after_groups(const char *text, char separator) {
    text += *text == '-' || *text == '+';
    const size_t first = count_digits(text);
    if (first < 1 || first > 3 || *text == '0' || text[first] != separator) return NULL;
    for (text += first; *text == separator; text += 4) {
        if (count_digits(text + 1) != 3) return NULL;
    }
    return text;
}

/* 1,234 and 1.234 are each a fraction in one country and a thousand in another. */
static bool reads_two_ways(const char *text, char separator) {
    const char *end = after_groups(text, separator);
    return end && *end == '\0' && strchr(text, separator) == strrchr(text, separator);
}

static char proven_mark(const char *text) {
    const char *point = strrchr(text, '.'), *comma = strrchr(text, ',');
    if (point && comma) return point > comma ? '.' : ',';
    if (!point && !comma) return 0;
    const char seen = point ? '.' : ',', other = point ? ',' : '.';
    if (strchr(text, seen) != strrchr(text, seen)) return other;
    return reads_two_ways(text, seen) ? 0 : seen;
}

static CellResult read_spelled(char *text, char mark, double *value) {
    const char proven = proven_mark(text);
    if (mark == MARK_IN_DOUBT && reads_two_ways(text, '.')) return CELL_UNDECIDED;
    if (mark == MARK_IN_DOUBT) mark = ',';
    if (!proven && !mark && strchr(text, ',')) return reads_two_ways(text, ',') ? CELL_UNDECIDED : CELL_BAD;
    const char decimal = proven ? proven : mark ? mark : '.';
    const char *separator = strpbrk(text, decimal == '.' ? ",' " : ".' ");
    const char between_groups = separator ? *separator : '\0';
    const char *groups_end = separator ? after_groups(text, between_groups) : text;
    if (!groups_end) return CELL_BAD;
    size_t length = 0;
    for (const char *at = text; *at; at++) {
        const bool groups = at < groups_end && *at == between_groups;
        if (!groups) text[length++] = *at == decimal ? '.' : *at == '.' ? '?' : *at;
    }
    return number_scan(text, text + length, value) == text + length ? CELL_READ : CELL_BAD;
}

/* Drops what is left around a number when a vector was written over several columns: `(1.5` or `X=1.5`. */
static char *without_dressing(Spelling *spelling) {
    char *text = spelling->text, *last = text + spelling->length - 1;
    const bool opens = ascii_is_among(*text, "([<"), closes = ascii_is_among(*last, ")]>");
    if (closes && !opens) *last = '\0';
    if (*last == 'f' && last > text && ascii_is_digit(last[-1])) *last = '\0';
    text += opens && !closes;
    return ascii_is_among(*text, "XYZxyz") && text[1] == '=' ? text + 2 : text;
}

CellResult cell_number(Cell cell, char mark, double *value) {
    if (cell.length == 0) return CELL_MISSING;
    const char *end = cell.text + cell.length;
    if ((!mark || mark == '.') && number_scan(cell.text, end, value) == end) return CELL_READ;
    if (cell_is_missing(cell)) return CELL_MISSING;
    Spelling spelling;
    if (!spell(cell, &spelling) || spelling.length == 0) return CELL_BAD;
    return read_spelled(without_dressing(&spelling), mark, value);
}

char cell_decimal_mark(Cell cell) {
    Spelling spelling;
    double value = 0;
    return cell_number(cell, 0, &value) == CELL_READ && spell(cell, &spelling) ? proven_mark(spelling.text)
                                                                               : 0;
}

typedef struct {
    const char *start, *end;
    char label;
} VectorPart;

typedef struct {
    VectorPart items[MOST_PARTS];
    size_t count;
} Parts;

static const char *after_number(const char *at, bool comma_is_decimal) {
    double value = 0;
    const char *end = at + strlen(at), *after = number_scan(at, end, &value);
    if (!after || !comma_is_decimal || *after != ',' || !ascii_is_digit(after[1])) return after;
    return number_scan(after + 1, end, &value);
}

static bool find_parts(const char *at, bool comma_is_decimal, Parts *parts) {
    parts->count = 0;
    for (char label = 0; *(at += strspn(at, " \t,;|()[]{}<>\"'\\"));) {
        const size_t word = strcspn(at, "(, ");
        if (at[word] == '(' && word_place(at, word, WRAPPER_WORDS) >= 0) {
            at += word;
            continue;
        }
        size_t letters = 0;
        while (ascii_is_letter(at[letters])) letters++;
        const size_t quotes = strspn(at + letters, "\"'\\ ");
        if (letters > 0 && ascii_is_among(at[letters + quotes], "=:")) {
            label = *at;
            at += letters + quotes + 1;
            continue;
        }
        const bool is_missing = letters > 0 && cell_is_missing((Cell){at, (uint32_t)letters, QUOTING_NONE});
        const char *end = is_missing ? at + letters : after_number(at, comma_is_decimal);
        if (!end || parts->count == MOST_PARTS) return false;
        parts->items[parts->count++] = (VectorPart){at, end, label};
        label = 0;
        at = end + (*end == 'f');
        if (ascii_is_among(*at, "+-.")) return false;
    }
    return true;
}

/* Labels give the order. A rotator's pitch, yaw and roll turn about y, z and x. */
static bool place_parts(const Parts *parts, CellVector *vector) {
    const bool is_rotator = ascii_lower(parts->items[0].label) == 'p';
    const char *labels = is_rotator ? "rpy" : "xyzw";
    *vector = (CellVector){{NAN, NAN, NAN, NAN}, (uint8_t)parts->count, false};
    for (size_t i = 0; i < parts->count; i++) {
        const VectorPart *part = &parts->items[i];
        const char label = ascii_lower(part->label);
        if (label && !ascii_is_among(label, labels)) return false;
        const size_t place = label ? (size_t)(strchr(labels, label) - labels) : i;
        const Cell cell = {part->start, (uint32_t)(part->end - part->start), QUOTING_NONE};
        const char mark = memchr(cell.text, ',', cell.length) ? ',' : '.';
        if (cell_number(cell, mark, &vector->values[place]) == CELL_BAD) return false;
        if (place >= vector->count) vector->count = (uint8_t)(place + 1);
    }
    return true;
}

/* Skips a type's name, as in Vector3(1, 2, 3) or POINT (1 2). */
static const char *after_type_name(const char *text) {
    const char *at = text;
    if (!ascii_is_letter(*at)) return text;
    while (ascii_is_letter(*at) || ascii_is_digit(*at) || *at == '.' || *at == ' ') at++;
    return ascii_is_among(*at, "({[") ? at : text;
}

CellResult cell_vector(Cell cell, char mark, CellVector *vector) {
    if (cell_is_missing(cell)) return CELL_MISSING;
    Spelling spelling;
    if (!spell(cell, &spelling)) return CELL_BAD;
    const char *text = after_type_name(spelling.text);
    const size_t opening = strspn(text, "([{< ");
    size_t inner = strlen(text + opening);
    while (inner > 0 && ascii_is_among(text[opening + inner - 1], ")]}> ")) inner--;
    /* A vector that was cut off may still hold two numbers. */
    if (opening > 0 && !text[opening + inner]) return CELL_BAD;
    /* A comma between digits is a decimal mark only if something else keeps the numbers apart. */
    const bool is_spaced = strcspn(text + opening, " \t;|=:") < inner;
    const bool may_be_decimal = !strchr(text, '.') && mark != '.' && *text != '[';
    Parts parts;
    if (!find_parts(text, may_be_decimal && is_spaced, &parts)) return CELL_BAD;
    if (may_be_decimal && !is_spaced && parts.count > 3) {
        const size_t halves = parts.count;
        if (mark != ',' || !find_parts(text, true, &parts) || parts.count * 2 != halves)
            return CELL_UNDECIDED;
    }
    if (parts.count == 0 && opening > 0) return CELL_MISSING;
    if (parts.count < 2 || parts.count > COUNT_OF(vector->values) || !place_parts(&parts, vector))
        return CELL_BAD;
    vector->is_unreal = strstr(text, "X=") && strstr(text, "Z=");
    return CELL_READ;
}
