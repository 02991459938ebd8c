/* Tells Trailback's own documents from everything else, even when damaged. */
#include <string.h>

#include "formats/convert/load.h"
#include "formats/json/json_scan.h"

#define CHUNK_BYTES 16384

/* Follows brackets and quotes just far enough to find the outermost object's `format`, wherever it stands. */
typedef struct {
    int64_t depth;
    bool in_text, escaped, after_colon, key_is_format;
    bool done, closed;
    char text[128]; /* the start of the latest text of the outermost object, as spelled */
    size_t length;
    Content content;
} Skim;

static const char *const FORMATS[CONTENT_OTHER] = {"trailback", "trailback-map", "trailback-notes"};

static void end_text(Skim *skim) {
    JsonOutcome outcome;
    cJSON *text = json_parse(skim->text, skim->length, (JsonOptions){0}, &outcome);
    if (!skim->after_colon) skim->key_is_format = text_equal(cJSON_GetStringValue(text), "format");
    for (Content content = 0; skim->after_colon && skim->key_is_format && content < CONTENT_OTHER;
         content++) {
        if (text_equal(cJSON_GetStringValue(text), FORMATS[content])) skim->content = content;
    }
    skim->done = skim->content != CONTENT_OTHER;
    cJSON_Delete(text);
}

static void skim_text(Skim *skim, char letter) {
    if (skim->depth == 1 && skim->length < sizeof skim->text) skim->text[skim->length++] = letter;
    skim->in_text = letter != '\n' && (skim->escaped || letter != '"');
    skim->escaped = skim->in_text && !skim->escaped && letter == '\\';
    if (!skim->in_text && skim->depth == 1) end_text(skim);
}

static void skim_structure(Skim *skim, char letter) {
    if (skim->depth == 0 && letter != '{') {
        skim->done = !json_is_space(letter);
    } else if (letter == '{' || letter == '[') {
        skim->depth++;
    } else if (letter == '}' || letter == ']') {
        skim->done = skim->closed = --skim->depth == 0;
    } else if (letter == '"') {
        skim->in_text = true;
        skim->text[0] = letter;
        skim->length = 1;
    } else if (letter == ':' || letter == ',') {
        skim->after_colon = letter == ':';
    }
}

static void skim_chunk(Skim *skim, const char *chunk, size_t size) {
    for (size_t i = 0; i < size && !skim->done; i++) {
        if (skim->in_text) {
            skim_text(skim, chunk[i]);
        } else {
            skim_structure(skim, chunk[i]);
        }
    }
}

/* For a file whose `format` could not be found: `head` is its start, with white space and NULs taken out. */
static Content guess_from_remains(const char *head, bool is_closed) {
    for (Content content = 0; content < CONTENT_OTHER; content++) {
        char start[48];
        text_format(start, sizeof start, "{\"format\":\"%s\"", FORMATS[content]);
        if (strstr(head, start + 1) || (head[0] && text_after(start, head))) return content;
    }
    const bool has_samples = strstr(head, "\"type\":\"sample\"") && strstr(head, "\"at\":[[");
    const bool has_log = strstr(head, "\"log\":[{") && strstr(head, "\"t\":") && strstr(head, "\"type\":\"");
    return has_samples || (has_log && !is_closed) ? CONTENT_REPLAY : CONTENT_OTHER;
}

Content load_identify(Source *source) {
    Skim skim = {.content = CONTENT_OTHER};
    char chunk[CHUNK_BYTES], head[CHUNK_BYTES + 1];
    size_t head_length = 0;
    if (!source_rewind(source)) return CONTENT_OTHER;
    for (size_t size = CHUNK_BYTES; size == CHUNK_BYTES && !skim.done;) {
        size = source_read(source, chunk, CHUNK_BYTES);
        skim_chunk(&skim, chunk, size);
        for (size_t i = 0; skim.content == CONTENT_OTHER && i < size && head_length < CHUNK_BYTES; i++) {
            if (chunk[i] && !json_is_space(chunk[i])) head[head_length++] = chunk[i];
        }
    }
    head[head_length] = '\0';
    source_rewind(source);
    return skim.content != CONTENT_OTHER ? skim.content : guess_from_remains(head, skim.closed);
}
