#include "formats/platform/windows/wide.h"

#include <stdlib.h>
#include <string.h>

#include "formats/platform/encoding.h"

#define MOST_CHARACTER_BYTES 4
#define UTF16_LITTLE 1200
#define UTF16_BIG 1201
#define UTF32_LITTLE 12000
#define UTF32_BIG 12001

/* Windows knows encodings by number alone. Names are without their hyphens and underscores. */
static const struct {
    const char *name;
    UINT page;
} NAMED[] = {
    {"utf8", CP_UTF8},
    {"utf16", UTF16_LITTLE},
    {"utf16le", UTF16_LITTLE},
    {"utf16be", UTF16_BIG},
    {"utf32", UTF32_LITTLE},
    {"utf32le", UTF32_LITTLE},
    {"utf32be", UTF32_BIG},
    {"ascii", 20127},
    {"latin1", 28591},
    {"latin2", 28592},
    {"latin9", 28605},
    {"shiftjis", 932},
    {"sjis", 932},
    {"eucjp", 20932},
    {"gbk", 936},
    {"gb2312", 936},
    {"gb18030", 54936},
    {"big5", 950},
    {"euckr", 949},
    {"uhc", 949},
    {"koi8r", 20866},
    {"koi8u", 21866},
    {"tis620", 874},
    {"macintosh", 10000},
};

/* A number after one of these gives the page. */
static const struct {
    const char *start;
    UINT first;
} NUMBERED[] = {{"windows", 0}, {"cp", 0}, {"ibm", 0}, {"iso8859", 28590}};

/* 0 if there is none. */
static UINT page_named(const char *name) {
    char bare[32] = "";
    for (size_t length = 0; *name && length + 1 < sizeof bare; name++) {
        if (*name != '-' && *name != '_') bare[length++] = ascii_lower(*name);
    }
    for (size_t i = 0; i < COUNT_OF(NAMED); i++) {
        if (text_equal(bare, NAMED[i].name)) return NAMED[i].page;
    }
    for (size_t i = 0; i < COUNT_OF(NUMBERED); i++) {
        const char *number = text_after(bare, NUMBERED[i].start);
        char *end = NULL;
        const UINT page = number ? NUMBERED[i].first + strtoul(number, &end, 10) : 0;
        if (page > CP_SYMBOL && !*end) return page;
    }
    return 0;
}

bool decoder_open(Decoder *decoder, const char *name) {
    const UINT page = page_named(name);
    const size_t unit_bytes = page == UTF16_LITTLE || page == UTF16_BIG   ? 2
                              : page == UTF32_LITTLE || page == UTF32_BIG ? 4
                                                                          : 1;
    *decoder = (Decoder){UIntToPtr(page), unit_bytes};
    return unit_bytes > 1 || (page != 0 && IsValidCodePage(page));
}

void decoder_close(Decoder *decoder) {
    (void)decoder;
}

static uint32_t read_unit(const Decoder *decoder, const char *bytes) {
    const UINT page = PtrToUint(decoder->converter);
    const bool is_big = page == UTF16_BIG || page == UTF32_BIG;
    uint32_t unit = 0;
    for (size_t i = 0; i < decoder->unit_bytes; i++)
        unit = unit << 8 | (uint8_t)bytes[is_big ? i : decoder->unit_bytes - 1 - i];
    return unit;
}

/* Whether exactly these bytes make one character. */
static bool read_character(const Decoder *decoder, const char *bytes, size_t count, uint32_t *code_point) {
    wchar_t wide[2] = {0};
    if (decoder->unit_bytes == 4) {
        *code_point = read_unit(decoder, bytes);
        return *code_point <= 0x10ffff && (*code_point < 0xd800 || *code_point > 0xdfff);
    }
    if (decoder->unit_bytes == 2) {
        for (size_t i = 0; i < count / 2; i++) wide[i] = (wchar_t)read_unit(decoder, bytes + 2 * i);
    } else if (!MultiByteToWideChar(PtrToUint(decoder->converter), MB_ERR_INVALID_CHARS, bytes, (int)count,
                                    wide, 2)) {
        return false;
    }
    const bool is_pair = IS_SURROGATE_PAIR(wide[0], wide[1]);
    *code_point = is_pair ? 0x10000U + ((wide[0] & 0x3ffU) << 10 | (wide[1] & 0x3ffU)) : wide[0];
    return is_pair || (!wide[1] && (wide[0] < 0xd800 || wide[0] > 0xdfff));
}

/* A character at a time, since Windows does not say where a longer text went wrong or was cut. */
size_t decoder_run(Decoder *decoder, const char **bytes, size_t *left, bool is_last, char *text,
                   size_t size) {
    const size_t unit = decoder->unit_bytes;
    size_t length = 0;
    while (*left >= unit) {
        uint32_t code_point = (uint8_t) * *bytes;
        size_t count = unit;
        const bool is_ascii = unit == 1 && code_point < 0x80;
        while (!is_ascii && count <= *left && count <= MOST_CHARACTER_BYTES &&
               !read_character(decoder, *bytes, count, &code_point))
            count += unit;
        if (count > *left && count <= MOST_CHARACTER_BYTES && !is_last) break;
        if (count > *left || count > MOST_CHARACTER_BYTES) {
            code_point = UTF8_REPLACEMENT;
            count = unit;
        }
        char spelled[4];
        const size_t spelled_length = utf8_encode(code_point, spelled);
        if (spelled_length > size - length) break;
        memcpy(text + length, spelled, spelled_length);
        length += spelled_length;
        *bytes += count;
        *left -= count;
    }
    return length;
}
