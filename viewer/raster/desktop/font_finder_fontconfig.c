#include "viewer/raster/desktop/font_finder.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

#define TEXT_WEIGHTS WEIGHT_ICONS /* those before it */

static const char *const WISHES[TEXT_WEIGHTS] = {
    [WEIGHT_REGULAR] = "Inter,Noto Sans,DejaVu Sans,sans-serif:weight=80:slant=0:scalable=true",
    [WEIGHT_BOLD] = "Inter,Noto Sans,DejaVu Sans,sans-serif:weight=180:slant=0:scalable=true",
};

struct FontFinder {
    FcConfig *config; /* our own, so that a host game's is left alone */
    FcFontSet *ranked[TEXT_WEIGHTS];
};

static FcFontSet *rank_fonts(FcConfig *config, const char *wish) {
    FcPattern *pattern = FcNameParse((const FcChar8 *)wish);
    if (!pattern) return NULL;
    FcConfigSubstitute(config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultMatch;
    FcFontSet *ranked = FcFontSort(config, pattern, FcFalse, NULL, &result);
    FcPatternDestroy(pattern);
    return ranked;
}

FontFinder *font_finder_open(void) {
    FontFinder *finder = calloc(1, sizeof *finder);
    if (!finder) return NULL;
    finder->config = FcInitLoadConfigAndFonts();
    for (FontWeight weight = 0; weight < TEXT_WEIGHTS; weight++) {
        finder->ranked[weight] = finder->config ? rank_fonts(finder->config, WISHES[weight]) : NULL;
        if (!finder->ranked[weight] || finder->ranked[weight]->nfont == 0) {
            font_finder_close(finder);
            return NULL;
        }
    }
    return finder;
}

void font_finder_close(FontFinder *finder) {
    if (!finder) return;
    for (FontWeight weight = 0; weight < TEXT_WEIGHTS; weight++) {
        if (finder->ranked[weight]) FcFontSetDestroy(finder->ranked[weight]);
    }
    if (finder->config) FcConfigDestroy(finder->config);
    free(finder);
}

bool font_finder_covers(const FontFinder *finder, FontWeight weight, int32_t font, uint32_t code_point) {
    const FcPattern *pattern = finder->ranked[weight]->fonts[font];
    FcCharSet *characters = NULL;
    FcBool has_outlines = FcFalse;
    return FcPatternGetCharSet(pattern, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, code_point) &&
           FcPatternGetBool(pattern, FC_OUTLINE, 0, &has_outlines) == FcResultMatch && has_outlines;
}

int32_t font_finder_choose(FontFinder *finder, FontWeight weight, uint32_t code_point) {
    for (int32_t font = 0; font < finder->ranked[weight]->nfont; font++) {
        if (font_finder_covers(finder, weight, font, code_point)) return font;
    }
    return NO_FONT;
}

Path font_finder_file(const FontFinder *finder, FontWeight weight, int32_t font, int32_t *face_index) {
    const FcPattern *pattern = finder->ranked[weight]->fonts[font];
    FcChar8 *file = NULL;
    int index = 0;
    FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
    *face_index = index;
    return path_from(FcPatternGetString(pattern, FC_FILE, 0, &file) == FcResultMatch ? (const char *)file
                                                                                     : "");
}
