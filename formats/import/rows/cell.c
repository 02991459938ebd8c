/* The half of cell.h that reads text. */
#include "formats/import/rows/cell.h"

#include "formats/base/array.h"

#define LONGEST_LISTED_WORD 32
#define MISSING_WORDS "nan -nan na n/a null none nil - -- ? #n/a <na> \\n undefined -nan(ind)"

/* Windows-1252 from 0x80 to 0x9f; elsewhere a byte is its own code point. */
static const uint16_t WINDOWS_1252[32] = {0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021,
                                          0x02c6, 0x2030, 0x0160, 0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd,
                                          0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                          0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};

/* Each composed letter takes two bytes. */
static const struct {
    uint32_t accent;
    const char *bases, *composed;
} ACCENTS[] = {
    {0x300, "AEIOUaeiou", "ÀÈÌÒÙàèìòù"},     {0x301, "AEIOUYaeiouyCcNnSsZz", "ÁÉÍÓÚÝáéíóúýĆćŃńŚśŹź"},
    {0x302, "AEIOUaeiou", "ÂÊÎÔÛâêîôû"},     {0x303, "ANOano", "ÃÑÕãñõ"},
    {0x308, "AEIOUaeiouy", "ÄËÏÖÜäëïöüÿ"},   {0x30a, "AaUu", "ÅåŮů"},
    {0x30c, "CcEeNnRrSsZz", "ČčĚěŇňŘřŠšŽž"}, {0x327, "CcSs", "ÇçŞş"},
};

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
    *code_point = byte >= 0x80 && byte < 0xa0 ? WINDOWS_1252[byte - 0x80] : byte;
    return cell.quoting == QUOTING_CSV && byte == '"' && available > 1 && text[1] == '"' ? 2 : 1;
}

/* The two bytes of `base` with `accent` on it, or NULL. */
static const char *composed_letter(char base, uint32_t accent) {
    for (size_t i = 0; accent >= 0x300 && i < COUNT_OF(ACCENTS); i++) {
        if (ACCENTS[i].accent != accent || !ascii_is_among(base, ACCENTS[i].bases)) continue;
        return ACCENTS[i].composed + 2 * (strchr(ACCENTS[i].bases, base) - ACCENTS[i].bases);
    }
    return NULL;
}

static void decode(Cell cell, bool compose, CellText *out) {
    const bool is_utf8 = cell.length == 0 || utf8_is_valid(cell.text, cell.length);
    size_t length = 0;
    out->too_long = false;
    for (size_t at = 0; at < cell.length && !out->too_long;) {
        uint32_t code_point = 0;
        at += read_character(cell, at, is_utf8, &code_point);
        if (code_point == 0) continue;
        char bytes[4];
        const size_t size = utf8_encode(code_point, bytes);
        const char *letter =
            compose && length > 0 ? composed_letter(out->text[length - 1], code_point) : NULL;
        length -= letter != NULL;
        out->too_long = length + size > LIMIT_NAME_BYTES;
        if (out->too_long) break;
        memcpy(out->text + length, letter ? letter : bytes, size);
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
