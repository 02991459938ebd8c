/* The one door to cJSON's parser. It is safe on several threads and in any locale, takes only real JSON,
 * rounds numbers correctly, and remembers the line of every value. Trees are plain cJSON: walk them with
 * cJSON_ArrayForEach and free them with cJSON_Delete. Never use `valueint`, which holds the line. */
#pragma once

#include <cJSON.h>

#include "formats/json/json_writer.h"
#include "formats/json/source.h"

typedef struct {
    int64_t first_line; /* the line that the text starts on; 0 means 1 */
    int32_t depth;      /* levels already open around the text, which count toward the nesting limit */
    bool allow_nan;     /* bare `nan`, `inf` and `infinity`, in any case, read as those numbers */
    bool prefix;        /* stop after the first value and leave what follows */
} JsonOptions;

typedef enum {
    JSON_WHOLE,
    JSON_UNFINISHED, /* the text ran out, and was good until then */
    JSON_MALFORMED,
    JSON_TOO_DEEP,
    JSON_OUT_OF_MEMORY
} JsonStatus;

typedef struct {
    JsonStatus status;
    size_t length; /* the bytes before the fault, or up to the end of the value */
    int64_t line;  /* at that place */
    /* The first line, or 0, where a text had to be mended: invalid UTF-8, half a surrogate pair and `\u0000`
     * become U+FFFD, and an unescaped control character is kept. */
    int64_t mended_line;
    char cause[128]; /* in plain words, unless the status is JSON_WHOLE */
} JsonOutcome;

/* `text` need not be terminated. NULL unless the status is JSON_WHOLE. */
cJSON *json_parse(const char *text, size_t length, JsonOptions options, JsonOutcome *outcome);
/* The same for a whole document of `file`, with the error or the mending reported. */
cJSON *json_parse_document(const char *text, size_t length, const char *file, Problems *problems);
/* The rest of `source` as a document, within the limit on a document's size. */
cJSON *json_read_document(Source *source, Problems *problems);
/* Tells `check` about `outcome->mended_line`, if there is one. */
void json_report_mending(const JsonOutcome *outcome, const char *file, Problems *problems);

/* Everything below takes NULL as a value that is absent. */

/* Where the value starts; 0 if it is absent or was not parsed. */
int64_t json_line(const cJSON *value);
/* `text`, `a number`, `a list` and so on, for messages. */
const char *json_type_name(const cJSON *value);
/* Neither absent nor `null`. */
bool json_is_given(const cJSON *value);

/* Case-sensitive. Of a repeated key, the last counts. The typed ones give NULL for another type. */
const cJSON *json_member(const cJSON *object, const char *key);
const cJSON *json_member_array(const cJSON *object, const char *key);
const cJSON *json_member_object(const cJSON *object, const char *key);
const char *json_member_text(const cJSON *object, const char *key);
/* `fallback` unless the member is a finite number, or a boolean. */
double json_member_number(const cJSON *object, const char *key, double fallback);
bool json_member_boolean(const cJSON *object, const char *key, bool fallback);

/* These leave their result alone when they return false. Numbers must be finite. */
bool json_to_number(const cJSON *value, double *number);
bool json_to_integer(const cJSON *value, int64_t least, int64_t most, int64_t *integer);

/* A number as it was spelled, if a double may not hold it (a 64-bit id, say); otherwise NULL. */
const char *json_long_number(const cJSON *value);

/* Compact JSON with exact numbers. */
void json_write_tree(TextBuffer *json, const cJSON *value);
/* The same as a text for the caller to free. NULL when memory ran out. */
char *json_print(const cJSON *value);
/* Replaces the file at `path` with the writer's text, in one step. */
bool json_save(const TextBuffer *json, const char *path, Problems *problems);
/* The same for the members of `object` whose keys are not in `known`, which ends in NULL: `"a":1,"b":[2]`. */
char *json_print_other_members(const cJSON *object, const char *const *known);
