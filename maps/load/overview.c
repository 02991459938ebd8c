#include "maps/load/overview.h"

#include <string.h>

#include "formats/base/number.h"
#include "formats/platform/platform.h"

/* `scale` is in units for each pixel of an image this large, whatever the size of the real one. */
#define NOMINAL_SIDE_PX 1024
#define WORD_BYTES 256
#define SPACES " \t\r\n"

typedef enum { TOKEN_END, TOKEN_WORD, TOKEN_OPEN, TOKEN_CLOSE } TokenType;

typedef struct {
    TokenType type;
    char word[WORD_BYTES];
} Token;

typedef struct {
    const char *at;
    int64_t line;
} Lexer;

typedef struct {
    Loader *loader;
    const char *file;
    Lexer lexer;
    double left, top, scale; /* NaN until read */
} Overview;

/* Comments, and conditions such as `[$WIN32]`, count as space. */
static void skip_space(Lexer *lexer) {
    for (;;) {
        if (text_after(lexer->at, "//")) lexer->at += strcspn(lexer->at, "\r\n");
        if (*lexer->at == '[') lexer->at += strcspn(lexer->at, SPACES);
        if (!*lexer->at || !strchr(SPACES, *lexer->at)) return;
        lexer->line += *lexer->at++ == '\n';
    }
}

static Token next_token(Lexer *lexer) {
    skip_space(lexer);
    const char first = *lexer->at;
    if (!first) return (Token){.type = TOKEN_END};
    if (first == '{' || first == '}') {
        lexer->at++;
        return (Token){.type = first == '{' ? TOKEN_OPEN : TOKEN_CLOSE};
    }
    Token token = {.type = TOKEN_WORD};
    const char *start = lexer->at + (first == '"');
    const size_t length = strcspn(start, first == '"' ? "\"\r\n" : SPACES "{}\"");
    memcpy(token.word, start, utf8_prefix(start, length, WORD_BYTES - 1));
    lexer->at = start + length + (first == '"' && start[length] == '"');
    return token;
}

/* Some of the games' own files pad their numbers, or end them in `f`. */
static bool parse_number(const char *word, double *number) {
    const char *start = word + strspn(word, SPACES), *end = number_scan(start, word + strlen(word), number);
    return end && !end[strspn(end, SPACES "f")] && fabs(*number) <= LIMIT_COORDINATE;
}

bool overview_recognize(const char *text) {
    Lexer lexer = {text, 1};
    const Token name = next_token(&lexer), brace = next_token(&lexer);
    if (name.type != TOKEN_WORD || brace.type != TOKEN_OPEN) return false;
    for (Token token; (token = next_token(&lexer)).type != TOKEN_END;) {
        double number = 0;
        const bool is_corner =
            text_equal_folded(token.word, "pos_x") || text_equal_folded(token.word, "pos_y");
        if (is_corner && parse_number(next_token(&lexer).word, &number)) return true;
    }
    return false;
}

static bool fail(const Overview *overview, const char *cause, const char *key) {
    return problems_fail(overview->loader->problems, overview->file, overview->lexer.line, "`%s` %s", key,
                         cause);
}

typedef enum { BLOCK_TOP, BLOCK_SECTIONS, BLOCK_FLOOR, BLOCK_OTHER } Block;

/* Where the value of `key` belongs, or NULL if it is of no use. */
static double *number_named(Overview *overview, Block block, const char *key) {
    if (block == BLOCK_TOP && text_equal_folded(key, "pos_x")) return &overview->left;
    if (block == BLOCK_TOP && text_equal_folded(key, "pos_y")) return &overview->top;
    if (block == BLOCK_TOP && text_equal_folded(key, "scale")) return &overview->scale;
    if (block != BLOCK_FLOOR) return NULL;
    MapFloor *floor = &ARRAY_LAST(overview->loader->map->floors);
    if (text_equal_folded(key, "AltitudeMin")) return &floor->min_height;
    return text_equal_folded(key, "AltitudeMax") ? &floor->max_height : NULL;
}

static bool add_floor(Overview *overview, const char *name) {
    Loader *loader = overview->loader;
    MapFloor floor = {.name = name, .min_height = -LIMIT_COORDINATE, .max_height = LIMIT_COORDINATE};
    if (!utf8_is_valid(name, strlen(name))) return fail(overview, "is not UTF-8 text", name);
    return loader_add_floor(loader, floor, (Place){overview->file, overview->lexer.line});
}

static Block block_within(Block outer, const char *key) {
    if (outer == BLOCK_TOP && text_equal_folded(key, "verticalsections")) return BLOCK_SECTIONS;
    return outer == BLOCK_SECTIONS ? BLOCK_FLOOR : BLOCK_OTHER;
}

static bool read_block(Overview *overview, Block block, int32_t depth) {
    for (;;) {
        const Token key = next_token(&overview->lexer);
        if (key.type == TOKEN_CLOSE) return true;
        if (key.type == TOKEN_END) return fail(overview, "is missing: the file ends inside a block", "}");
        if (key.type == TOKEN_OPEN) return fail(overview, "must follow a name", "{");
        const Token value = next_token(&overview->lexer);
        double *number = number_named(overview, block, key.word);
        if (value.type == TOKEN_OPEN) {
            const Block inner = block_within(block, key.word);
            if (depth == LIMIT_NESTING)
                return fail(overview, "is past the limit of 64 levels of nesting", key.word);
            if (inner == BLOCK_FLOOR && !add_floor(overview, key.word)) return false;
            if (!read_block(overview, inner, depth + 1)) return false;
        } else if (value.type != TOKEN_WORD) {
            return fail(overview, "has no value", key.word);
        } else if (number && !parse_number(value.word, number)) {
            return fail(overview, "must be a number within the limit of 1e9 either side of 0", key.word);
        }
    }
}

typedef struct {
    char stem[2 * WORD_BYTES];
    Path best;
    size_t best_rank;
} ImageSearch;

/* Lower is better; 0 is no match. Of `_radar_psd` and `_radar_spectate_psd`, the shorter is the plain one. */
static size_t rank_image(const char *name, const char *stem) {
    char start[2 * WORD_BYTES + sizeof "_radar"], wanted[sizeof start];
    text_format(wanted, sizeof wanted, "%s_radar", stem);
    text_copy(start, strlen(wanted) + 1, name);
    if (text_equal_folded(start, wanted) && text_ends_with_folded(name, ".png")) return strlen(name);
    text_format(wanted, sizeof wanted, "%s.png", stem);
    return text_equal_folded(name, wanted) ? LIMIT_PATH_BYTES : 0;
}

static bool consider_image(void *context, const char *name) {
    ImageSearch *search = context;
    const size_t rank = rank_image(name, search->stem);
    const bool wins_tie = rank == search->best_rank && strcmp(name, search->best.text) < 0;
    if (rank > 0 && (search->best_rank == 0 || rank < search->best_rank || wins_tie)) {
        search->best = path_from(name);
        search->best_rank = rank;
    }
    return true;
}

static bool read_art(const Overview *overview, const char *floor_name, MapLayer *layer) {
    Loader *loader = overview->loader;
    const Place place = {overview->file, 0};
    const bool is_main = !floor_name || text_equal_folded(floor_name, "default");
    ImageSearch search = {0};
    text_format(search.stem, sizeof search.stem, "%s%s%s", loader->map->name, is_main ? "" : "_",
                is_main ? "" : floor_name);
    platform_list_folder(path_folder(overview->file).text, consider_image, &search);
    if (search.best_rank == 0) {
        char why[PROBLEM_BYTES];
        text_format(why, sizeof why, "there is no %s_radar*.png or %s.png beside it", search.stem,
                    search.stem);
        return loader_go_without(loader, place, why) != PART_FAILED;
    }
    ArtImage image;
    const PartOutcome outcome =
        loader_read_image(loader, path_beside(overview->file, search.best.text).text, place, &image);
    if (outcome != PART_READ) return outcome == PART_ABSENT;
    layer->art = map_art_of_image(&image, &loader->map->storage);
    if (!layer->art) return problems_out_of_memory(loader->problems, overview->file);
    layer->art->bounds = loader->map->bounds;
    return true;
}

static bool place_in_world(Overview *overview) {
    const double side = overview->scale * NOMINAL_SIDE_PX;
    const PlaneBox bounds = {{overview->left, overview->top - side}, {overview->left + side, overview->top}};
    overview->lexer.line = 0;
    if (isnan(overview->left)) return fail(overview, "is missing", "pos_x");
    if (isnan(overview->top)) return fail(overview, "is missing", "pos_y");
    if (isnan(overview->scale)) return fail(overview, "is missing", "scale");
    if (!map_bounds_are_usable(bounds)) {
        return fail(overview, "must be above 0, and keep the map within the limit of 1e9", "scale");
    }
    overview->loader->map->bounds = bounds;
    overview->loader->map->axes = AXES_XY;
    return true;
}

/* Sections that leave out `default` still leave the main image to be shown, above them all. */
static bool add_missing_default(Overview *overview) {
    Map *map = overview->loader->map;
    double highest = -LIMIT_COORDINATE;
    for (size_t i = 0; i < map->floors.count; i++)
        highest = greater(highest, map->floors.items[i].max_height);
    if (map_floor_named(map, "default") != NO_FLOOR || highest == LIMIT_COORDINATE) return true;
    if (!add_floor(overview, "default")) return false;
    ARRAY_LAST(map->floors).min_height = highest;
    return true;
}

bool overview_read(Loader *loader, const MapFile *file) {
    Map *map = loader->map;
    Overview overview = {loader, file->name.text, {file->bytes, 1}, NAN, NAN, NAN};
    /* The level's name and its brace, which overview_recognize has seen. */
    next_token(&overview.lexer);
    next_token(&overview.lexer);
    if (!read_block(&overview, BLOCK_TOP, 1) || !place_in_world(&overview)) return false;
    if (!loader_name_after(loader, file->name.text)) return false;
    if (map->floors.count == 0) return read_art(&overview, NULL, &map->common);
    if (!add_missing_default(&overview)) return false;
    for (size_t i = 0; i < map->floors.count; i++) {
        if (!read_art(&overview, map->floors.items[i].name, &map->floors.items[i].layer)) return false;
    }
    return true;
}
