#include "maps/load/map_kind.h"

#include <string.h>

#include "maps/load/obj.h"
#include "maps/load/overview.h"

#define BLOCK_BYTES 16384
/* How much of members that no map has is read through, in case a `format` follows them. */
#define MOST_FOREIGN_BLOCKS 64
#define WORD_BYTES 24
#define SPACES " \t\r\n"

/* Goes over the members of an outermost JSON object, in whatever order they come, without building it. */
typedef struct {
    Source *source; /* or NULL, when `bytes` is everything */
    char block[BLOCK_BYTES + 1];
    const char *bytes;
    size_t at, end, passed, foreign_blocks;
    char key[WORD_BYTES], word[WORD_BYTES];
    bool has_layers, has_tiled_key;
} Skimmer;

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0) words++;
    return *words != NULL;
}

static bool is_worth_reading_on(Skimmer *skimmer) {
    static const char *const bulky[] = {"image",  "areas",    "walls",      "lines", "cameras", "floors",
                                        "layers", "tilesets", "properties", "mesh",  NULL};
    if (!is_among(skimmer->key, bulky)) skimmer->foreign_blocks++;
    return skimmer->foreign_blocks <= MOST_FOREIGN_BLOCKS && skimmer->passed <= (size_t)LIMIT_DOCUMENT_BYTES;
}

/* -1 at the end. */
static int32_t next_byte(Skimmer *skimmer) {
    if (skimmer->at == skimmer->end) {
        skimmer->passed += skimmer->end;
        skimmer->at = skimmer->end = 0;
        if (!skimmer->source || !is_worth_reading_on(skimmer)) return -1;
        skimmer->end = source_read(skimmer->source, skimmer->block, BLOCK_BYTES);
        if (skimmer->end == 0) return -1;
    }
    return (uint8_t)skimmer->bytes[skimmer->at++];
}

static int32_t read_escape(Skimmer *skimmer) {
    char digits[5] = "";
    if (next_byte(skimmer) != 'u') return '?';
    for (size_t i = 0; i < 4; i++) digits[i] = (char)next_byte(skimmer);
    const long code = strtol(digits, NULL, 16);
    return code > 0 && code < 128 ? (int32_t)code : '?';
}

static void read_word(Skimmer *skimmer) {
    size_t length = 0;
    for (int32_t letter; (letter = next_byte(skimmer)) >= 0 && letter != '"';) {
        if (letter == '\\') letter = read_escape(skimmer);
        if (length + 1 < WORD_BYTES) skimmer->word[length++] = (char)letter;
    }
    skimmer->word[length] = '\0';
}

static void take_key(Skimmer *skimmer) {
    static const char *const tiled_keys[] = {"tilewidth", "tilesets", "infinite", "compressionlevel", NULL};
    memcpy(skimmer->key, skimmer->word, WORD_BYTES);
    skimmer->has_layers |= strcmp(skimmer->key, "layers") == 0 || strcmp(skimmer->key, "tilecount") == 0;
    skimmer->has_tiled_key |= is_among(skimmer->key, tiled_keys);
}

static MapKind skim_object(Skimmer *skimmer) {
    int64_t depth = 0;
    for (int32_t letter; (letter = next_byte(skimmer)) >= 0;) {
        if (letter == '{' || letter == '[') depth++;
        if ((letter == '}' || letter == ']') && --depth == 0) break;
        if (letter == '"') read_word(skimmer);
        if (depth != 1) continue;
        if (letter == ',') skimmer->key[0] = '\0';
        if (letter == ':') take_key(skimmer);
        if (letter == '"' && strcmp(skimmer->key, "format") == 0) {
            return strcmp(skimmer->word, MAP_FORMAT_NAME) == 0 ? MAP_KIND_NATIVE : MAP_KIND_OTHER_JSON;
        }
        if (skimmer->has_layers && skimmer->has_tiled_key) return MAP_KIND_TILED_JSON;
    }
    return MAP_KIND_OTHER_JSON;
}

/* JSON has no comments, but a map with one on top should be refused as a map, not puzzled over as a table. */
static const char *after_comments(const char *text) {
    for (;;) {
        text += strspn(text, SPACES);
        if (!text_after(text, "//") && !text_after(text, "```")) return text;
        text += strcspn(text, "\r\n");
    }
}

static MapKind skim(Skimmer *skimmer) {
    const char *head = skimmer->block, *first = after_comments(head);
    if (image_format((const uint8_t *)skimmer->bytes, skimmer->end) != IMAGE_NONE) return MAP_KIND_IMAGE;
    skimmer->at = (size_t)(first - head);
    if (*first == '{') return skim_object(skimmer);
    if (*first == '<' && (strstr(first, "<map") || strstr(first, "<tileset") || strstr(first, "<template"))) {
        return MAP_KIND_TILED_XML;
    }
    if (obj_recognize(head)) return MAP_KIND_OBJ;
    return overview_recognize(head) ? MAP_KIND_OVERVIEW : MAP_KIND_NONE;
}

MapKind map_kind_of_source(Source *source) {
    Skimmer skimmer = {.source = source};
    skimmer.bytes = skimmer.block;
    skimmer.end = source_read(source, skimmer.block, BLOCK_BYTES);
    return skim(&skimmer);
}

MapKind map_kind_of_text(const char *text, size_t length) {
    Skimmer skimmer = {.bytes = text, .end = length};
    memcpy(skimmer.block, text, length < BLOCK_BYTES ? length : BLOCK_BYTES);
    return skim(&skimmer);
}
