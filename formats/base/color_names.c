#include "formats/base/color_names.h"

#include <string.h>

#include "formats/base/array.h"
#include "formats/base/text.h"

static const struct {
    const char *name;
    uint32_t rgb;
} NAMED[] = {{"red", 0xf2603c},    {"blue", 0x56b4e9},   {"green", 0x4fd6b0}, {"yellow", 0xf5ee8c},
             {"orange", 0xff9f43}, {"purple", 0xb98cff}, {"pink", 0xd670b0},  {"white", 0xf2f4f8}};

ColorText color_spell(Color color) {
    ColorText spelled;
    text_format(spelled.text, sizeof spelled.text, "#%06x", (unsigned)(color & 0xffffffU));
    return spelled;
}

Color color_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(NAMED); i++) {
        if (text_equal_folded(name, NAMED[i].name)) return COLOR_OPAQUE(NAMED[i].rgb);
    }
    return COLOR_NONE;
}

bool color_parse_typed(const char *text, Color *color) {
    *color = color_named(text);
    if (*color != COLOR_NONE) return true;
    const char *digits = text + (text[0] == '#');
    const size_t length = strlen(digits);
    if (length != 3 && length != 6) return false;
    char whole[8] = "#";
    for (size_t i = 0; i < 6; i++) whole[i + 1] = digits[length == 3 ? i / 2 : i];
    return color_parse(whole, color);
}
