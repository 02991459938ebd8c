/* For Windows and the self-contained player, which have no fontconfig. Fonts are ranked by the names of their
 * files, and each is read only when those before it lack a character. */
#include "viewer/raster/desktop/font_finder.h"

#include <ft2build.h>
#include <string.h>
#include FT_FREETYPE_H

#include "formats/platform/platform.h"

#define DEEPEST_FOLDER 4
#define MOST_FONTS 4096

static const struct {
    const char *variable, *folder;
} PLACES[] = {{"WINDIR", "Fonts"},
              {"LOCALAPPDATA", "Microsoft/Windows/Fonts"},
              {NULL, "/usr/share/fonts"},
              {NULL, "/usr/local/share/fonts"},
              {"HOME", ".local/share/fonts"},
              {"HOME", ".fonts"}};

/* How the files of each system's own interface fonts start, best first. All others follow. */
static const char *const PREFERRED[] = {
    "segoeui",  "msyh",      "yugoth",      "malgun",           "nirmala",     "leelaw",
    "seguisym", "notosans-", "dejavusans.", "dejavusans-bold.", "notosanscjk", "notosans"};

typedef struct {
    uint32_t first, last;
} CodeRange;

typedef struct {
    const char *path;
    size_t rank;
    bool is_read, is_bold;
    ARRAY(CodeRange) ranges; /* in order; none for a font that is of no use */
} Font;

struct FontFinder {
    FT_Library library;
    ARRAY(Font) fonts;
    Arena paths;
};

typedef struct {
    FontFinder *finder;
    const char *folder;
    int32_t depth;
} Walk;

static size_t rank_of(const char *name) {
    size_t rank = 0;
    for (char start[32]; rank < COUNT_OF(PREFERRED); rank++) {
        text_copy(start, strlen(PREFERRED[rank]) + 1, name);
        if (text_equal_folded(start, PREFERRED[rank])) break;
    }
    return rank;
}

static bool visit(void *context, const char *name) {
    const Walk *walk = context;
    FontFinder *finder = walk->finder;
    const Path path = path_join(walk->folder, name);
    if (text_ends_with_folded(name, ".ttf") || text_ends_with_folded(name, ".otf") ||
        text_ends_with_folded(name, ".ttc")) {
        Font font = {.path = path.text, .rank = rank_of(name)};
        return finder->fonts.count < MOST_FONTS && arena_keep_text(&finder->paths, &font.path) &&
               ARRAY_PUSH(finder->fonts, font);
    }
    if (walk->depth < DEEPEST_FOLDER && platform_file_facts(path.text).kind == FILE_FOLDER)
        platform_list_folder(path.text, visit, &(Walk){finder, path.text, walk->depth + 1});
    return true;
}

/* Within a family, `segoeui.ttf` and `segoeuib.ttf` come before the light and black weights. */
static int compare_fonts(const void *first, const void *second) {
    const Font *a = first, *b = second;
    return a->rank != b->rank ? (a->rank < b->rank ? -1 : 1) : strcmp(a->path, b->path);
}

FontFinder *font_finder_open(void) {
    FontFinder *finder = calloc(1, sizeof *finder);
    if (!finder) return NULL;
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        const Path base = PLACES[i].variable ? platform_variable(PLACES[i].variable) : (Path){""};
        const Path folder = path_join(base.text, PLACES[i].folder);
        if (PLACES[i].variable ? base.text[0] != '\0' : !PLATFORM_IS_WINDOWS)
            platform_list_folder(folder.text, visit, &(Walk){finder, folder.text, 0});
    }
    array_sort(finder->fonts.items, finder->fonts.count, sizeof(Font), compare_fonts);
    if (finder->fonts.count > 0 && FT_Init_FreeType(&finder->library) == 0) return finder;
    font_finder_close(finder);
    return NULL;
}

void font_finder_close(FontFinder *finder) {
    if (!finder) return;
    if (finder->library) FT_Done_FreeType(finder->library);
    for (size_t i = 0; i < finder->fonts.count; i++) ARRAY_FREE(finder->fonts.items[i].ranges);
    ARRAY_FREE(finder->fonts);
    arena_free(&finder->paths);
    free(finder);
}

/* A count of 0 asks only to seek, for which 0 is success. */
static unsigned long read_stream(FT_Stream stream, unsigned long offset, unsigned char *bytes,
                                 unsigned long count) {
    FILE *file = stream->descriptor.pointer;
    if (!platform_seek(file, (int64_t)offset)) return count == 0;
    return count == 0 ? 0 : (unsigned long)fread(bytes, 1, count, file);
}

static void list_characters(Font *font, FT_Face face) {
    FT_UInt glyph = 0;
    for (FT_ULong code = FT_Get_First_Char(face, &glyph); glyph != 0;
         code = FT_Get_Next_Char(face, code, &glyph)) {
        CodeRange *last = font->ranges.count > 0 ? &font->ranges.items[font->ranges.count - 1] : NULL;
        if (last && last->last + 1 == code) {
            last->last++;
        } else if (!ARRAY_PUSH(font->ranges, (CodeRange){(uint32_t)code, (uint32_t)code})) {
            return;
        }
    }
}

/* Through a stream, since FreeType's own fopen cannot take every name on Windows. */
static void read_font(FT_Library library, Font *font) {
    font->is_read = true;
    FILE *file = platform_open_regular(font->path, &(Problems){0});
    if (!file) return;
    FT_StreamRec stream = {.size = (unsigned long)platform_open_file_facts(file).size,
                           .descriptor.pointer = file,
                           .read = read_stream};
    FT_Face face = NULL;
    if (FT_Open_Face(library, &(FT_Open_Args){.flags = FT_OPEN_STREAM, .stream = &stream}, 0, &face) == 0) {
        font->is_bold = face->style_flags & FT_STYLE_FLAG_BOLD;
        if (FT_IS_SCALABLE(face) && !(face->style_flags & FT_STYLE_FLAG_ITALIC)) list_characters(font, face);
        FT_Done_Face(face);
    }
    fclose(file);
}

static int compare_with_range(const void *key, const void *item) {
    const uint32_t code_point = *(const uint32_t *)key;
    const CodeRange *range = item;
    return (code_point > range->last) - (code_point < range->first);
}

bool font_finder_covers(const FontFinder *finder, FontWeight weight, int32_t font, uint32_t code_point) {
    (void)weight;
    const Font *asked = &finder->fonts.items[font];
    return asked->ranges.count > 0 && bsearch(&code_point, asked->ranges.items, asked->ranges.count,
                                              sizeof(CodeRange), compare_with_range);
}

/* The right weight in the best family that has the character, or else that family's first. */
int32_t font_finder_choose(FontFinder *finder, FontWeight weight, uint32_t code_point) {
    int32_t first = NO_FONT;
    for (int32_t number = 0; number < (int32_t)finder->fonts.count; number++) {
        Font *font = &finder->fonts.items[number];
        if (first != NO_FONT && font->rank != finder->fonts.items[first].rank) break;
        if (!font->is_read) read_font(finder->library, font);
        if (!font_finder_covers(finder, weight, number, code_point)) continue;
        if (font->is_bold == (weight == WEIGHT_BOLD)) return number;
        if (first == NO_FONT) first = number;
    }
    return first;
}

Path font_finder_file(const FontFinder *finder, FontWeight weight, int32_t font, int32_t *face_index) {
    (void)weight;
    *face_index = 0;
    return path_from(finder->fonts.items[font].path);
}
