#include "viewer/raster/desktop/text_runs.h"

#include <string.h>

#include "formats/base/array.h"
#include "formats/base/text.h"

typedef struct {
    uint32_t first, last;
    const char *name;
    bool right_to_left;
} Script;

/* The scripts that need shaping or run backward. All others are set glyph by glyph, as Latin is. */
static const Script SCRIPTS[] = {
    {0x0590, 0x05ff, "Hebr", true},  {0x0600, 0x06ff, "Arab", true},  {0x0700, 0x074f, "Syrc", true},
    {0x0750, 0x077f, "Arab", true},  {0x0780, 0x07bf, "Thaa", true},  {0x07c0, 0x07ff, "Nkoo", true},
    {0x08a0, 0x08ff, "Arab", true},  {0x0900, 0x097f, "Deva", false}, {0x0980, 0x09ff, "Beng", false},
    {0x0a00, 0x0a7f, "Guru", false}, {0x0a80, 0x0aff, "Gujr", false}, {0x0b00, 0x0b7f, "Orya", false},
    {0x0b80, 0x0bff, "Taml", false}, {0x0c00, 0x0c7f, "Telu", false}, {0x0c80, 0x0cff, "Knda", false},
    {0x0d00, 0x0d7f, "Mlym", false}, {0x0d80, 0x0dff, "Sinh", false}, {0x0e00, 0x0e7f, "Thai", false},
    {0x0e80, 0x0eff, "Laoo", false}, {0x0f00, 0x0fff, "Tibt", false}, {0x1000, 0x109f, "Mymr", false},
    {0x1100, 0x11ff, "Hang", false}, {0x1780, 0x17ff, "Khmr", false}, {0xfb1d, 0xfb4f, "Hebr", true},
    {0xfb50, 0xfdff, "Arab", true},  {0xfe70, 0xfefc, "Arab", true},
};
static const Script PLAIN = {0, 0, "Latn", false};

static const Script *script_of(uint32_t code_point) {
    const bool is_arabic_digit =
        (code_point >= 0x660 && code_point <= 0x669) || (code_point >= 0x6f0 && code_point <= 0x6f9);
    for (size_t i = 0; !is_arabic_digit && i < COUNT_OF(SCRIPTS) && code_point >= SCRIPTS[i].first; i++) {
        if (code_point <= SCRIPTS[i].last) return &SCRIPTS[i];
    }
    return &PLAIN;
}

/* Accents, joiners and variation selectors belong to the character before them. */
static bool clings(uint32_t code_point) {
    return (code_point >= 0x300 && code_point <= 0x36f) || code_point == 0x200c || code_point == 0x200d ||
           (code_point >= 0xfe00 && code_point <= 0xfe0f);
}

static bool is_only_spaces(const char *text, const TextRun *run) {
    return strspn(text + run->start, " -_.'") >= run->length;
}

/* Words of a right-to-left phrase, and the spaces between them, are laid out last first. */
static void reverse_phrases(const char *text, TextRun *runs, size_t count) {
    for (size_t first = 0; first < count; first++) {
        if (!runs[first].right_to_left) continue;
        size_t last = first;
        for (size_t i = first; i < count && (runs[i].right_to_left || is_only_spaces(text, &runs[i])); i++) {
            if (runs[i].right_to_left) last = i;
        }
        for (size_t low = first, high = last; low < high; low++, high--) {
            const TextRun swapped = runs[low];
            runs[low] = runs[high];
            runs[high] = swapped;
        }
        first = last;
    }
}

size_t text_runs_split(Faces *faces, FontWeight weight, const char *text, TextRun runs[MOST_TEXT_RUNS]) {
    const size_t length = strlen(text);
    size_t count = 0;
    for (size_t at = 0, step = 0; at < length; at += step) {
        uint32_t code_point = 0;
        step = utf8_decode(text + at, length - at, &code_point);
        if (step == 0) break;
        const Script *script = script_of(code_point);
        TextRun *last = count > 0 ? &runs[count - 1] : NULL;
        const bool same_script = last && text_equal(last->script, script->name);
        const bool stays =
            same_script && script != &PLAIN && faces_cover(faces, weight, last->font, code_point);
        const int32_t font = stays ? last->font : faces_choose(faces, weight, code_point);
        if (last && (clings(code_point) || count == MOST_TEXT_RUNS || (same_script && last->font == font))) {
            last->length += step;
        } else {
            runs[count++] = (TextRun){at, step, font, script->name, script->right_to_left};
        }
    }
    reverse_phrases(text, runs, count);
    return count;
}
