#include "formats/import/rows/cell.h"

#include "formats/platform/encoding.h"
#include "formats/platform/platform.h"

#define LONGEST_LISTED_WORD 32
#define FIRST_ACCENT 0x300
#define MISSING_WORDS "nan -nan na n/a null none nil - -- ? #n/a <na> \\n undefined -nan(ind)"

int32_t word_place(const char *word, size_t length, const char *list) {
    char lower[LONGEST_LISTED_WORD + 1];
    if (length == 0 || length > LONGEST_LISTED_WORD) return -1;
    for (size_t i = 0; i < length; i++) lower[i] = ascii_lower(word[i]);
    lower[length] = '\0';
    if (strcspn(lower, " ") < length) return -1;
    for (const char *at = strstr(list, lower); at; at = strstr(at + 1, lower)) {
        if ((at > list && at[-1] != ' ') || (at[length] != ' ' && at[length] != '\0')) continue;
        int32_t place = 0;
        for (; list < at; list++) place += *list == ' ';
        return place;
    }
    return -1;
}

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n' || letter == '\0';
}

Cell cell_trimmed(Cell cell) {
    for (; cell.length > 0 && is_blank(cell.text[0]); cell.length--) cell.text++;
    while (cell.length > 0 && is_blank(cell.text[cell.length - 1])) cell.length--;
    return cell;
}

bool cell_is_in(Cell cell, const char *list) {
    cell = cell_trimmed(cell);
    return cell.length > 0 && word_place(cell.text, cell.length, list) >= 0;
}

bool cell_is_missing(Cell cell) {
    return cell_trimmed(cell).length == 0 || cell_is_in(cell, MISSING_WORDS);
}

static bool read_hex4(const char *text, size_t available, uint32_t *value) {
    if (available < 6 || text[0] != '\\' || text[1] != 'u') return false;
    *value = 0;
    for (size_t i = 2; i < 6; i++) {
        const char letter = ascii_lower(text[i]);
        if (!ascii_is_among(letter, "0123456789abcdef")) return false;
        *value = *value * 16 + (uint32_t)(letter <= '9' ? letter - '0' : letter - 'a' + 10);
    }
    return true;
}

/* These two return how many bytes they read. */
static size_t read_json_escape(const char *text, size_t available, uint32_t *code_point) {
    uint32_t high = 0, low = 0;
    if (read_hex4(text, available, &high)) {
        const bool is_pair =
            (high & 0xfc00) == 0xd800 && read_hex4(text + 6, available - 6, &low) && (low & 0xfc00) == 0xdc00;
        *code_point = (high & 0xf800) == 0xd800 ? UTF8_REPLACEMENT : high;
        if (is_pair) *code_point = 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
        return is_pair ? 12 : 6;
    }
    static const char LETTERS[] = "\"\\/bfnrt", MEANINGS[] = "\"\\/\b\f\n\r\t";
    const bool is_known = available > 1 && ascii_is_among(text[1], LETTERS);
    *code_point = is_known ? (uint32_t)MEANINGS[strchr(LETTERS, text[1]) - LETTERS] : '\\';
    return is_known ? 2 : 1;
}

static size_t read_character(Cell cell, size_t at, bool is_utf8, uint32_t *code_point) {
    const char *text = cell.text + at;
    const size_t available = cell.length - at;
    const uint8_t byte = (uint8_t)text[0];
    if (cell.quoting == QUOTING_JSON && byte == '\\') return read_json_escape(text, available, code_point);
    if (byte >= 0x80 && is_utf8) return utf8_decode(text, available, code_point);
    *code_point = byte < 0x80 ? byte : encoding_from_windows_1252(byte);
    return cell.quoting == QUOTING_CSV && byte == '"' && available > 1 && text[1] == '"' ? 2 : 1;
}

static void decode(Cell cell, bool compose, CellText *out) {
    out->is_windows_1252 = !utf8_is_valid(cell.text, cell.length);
    size_t length = 0, last_at = 0;
    uint32_t last = 0;
    out->too_long = false;
    for (size_t at = 0; at < cell.length;) {
        uint32_t code_point = 0;
        at += read_character(cell, at, !out->is_windows_1252, &code_point);
        if (code_point == 0) continue;
        const uint32_t composed =
            compose && code_point >= FIRST_ACCENT ? platform_compose(last, code_point) : 0;
        if (composed) length = last_at;
        last = composed ? composed : code_point;
        last_at = length;

        char bytes[4];
        const size_t size = utf8_encode(last, bytes);
        out->too_long = length + size > LIMIT_NAME_BYTES;
        if (out->too_long) break;
        memcpy(out->text + length, bytes, size);
        length += size;
    }
    out->text[length] = '\0';
}

void cell_text_verbatim(Cell cell, CellText *out) {
    decode(cell, false, out);
}

void cell_text(Cell cell, CellText *out) {
    decode(cell_trimmed(cell), true, out);
}

CellExcerpt cell_excerpt(Cell cell) {
    CellText whole;
    CellExcerpt out;
    cell_text(cell, &whole);
    text_copy(out.text, sizeof out.text - 3, whole.text);
    const size_t length = strlen(out.text);
    if (whole.text[length]) text_copy(out.text + length, 4, "...");
    return out;
}

CellResult cell_truth(Cell cell, bool *truth) {
    double number = 0;
    const CellResult result = cell_number(cell, '.', &number);
    *truth = result == CELL_READ ? number != 0 : cell_is_in(cell, "true t yes y on alive wahr vrai");
    if (result != CELL_BAD) return result;
    return *truth || cell_is_in(cell, "false f no n off dead falsch faux") ? CELL_READ : CELL_BAD;
}
