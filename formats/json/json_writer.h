/* JSON text in a buffer that grows. Needs libc alone (not even libm) and ignores the locale.
 *
 *     JsonWriter json = {0};
 *     json_write_raw(&json, "{");
 *     json_write_key(&json, "name");
 *     json_write_string(&json, name);
 *     json_write_raw(&json, "}");
 *     if (!json.failed) fwrite(json.text, 1, json.length, file);
 *     json_writer_free(&json);
 */
#ifndef FORMATS_JSON_JSON_WRITER_H
#define FORMATS_JSON_JSON_WRITER_H

#include <stdbool.h>
#include <stdint.h>

#include "formats/base/allocator.h"

/* As `decimals`: the shortest spelling that reads back as the same number. */
#define JSON_EXACT (-1)
/* The most that json_spell_number touches. */
#define JSON_NUMBER_BYTES 40

typedef struct {
    char *text; /* terminated; NULL until something is written */
    size_t length, capacity;
    bool failed; /* memory ran out, and all writing since has been skipped: check once, at the end */
    Allocator allocator;
} JsonWriter;

void json_writer_free(JsonWriter *json);
/* Empties the text and keeps the memory. A failure stays. */
void json_writer_clear(JsonWriter *json);

/* As they are: punctuation, line ends, or text that is JSON already. */
void json_write_raw(JsonWriter *json, const char *text);
void json_write_bytes(JsonWriter *json, const char *bytes, size_t length);
/* Text that is JSON already, less the white space between its tokens, so that it fits on one line. */
void json_write_compact(JsonWriter *json, const char *bytes, size_t length);

/* A comma, unless the text so far is empty or ends in `[`, `{` or a comma (white space aside). */
void json_write_comma(JsonWriter *json);
/* That comma, then `"name":`. */
void json_write_key(JsonWriter *json, const char *name);

/* Quoted, or `null` for NULL. Invalid UTF-8 becomes U+FFFD; what could steer a terminal is escaped. */
void json_write_string(JsonWriter *json, const char *text);
/* The key and the string, or nothing if `text` is NULL. */
void json_write_text_member(JsonWriter *json, const char *name, const char *text);
void json_write_bool(JsonWriter *json, bool value);
void json_write_integer(JsonWriter *json, int64_t value);
/* Both write `null` for a number that is not finite. `decimals` is 0 to 9, or JSON_EXACT. */
void json_write_number(JsonWriter *json, double value);
void json_write_rounded(JsonWriter *json, double value, int32_t decimals);

/* For hot loops: reserve room (NULL on failure), spell into it, and commit up to where the spelling ended. */
char *json_writer_reserve(JsonWriter *json, size_t bytes);
char *json_spell_integer(char *out, uint64_t value);
char *json_spell_number(char *out, double value, int32_t decimals);
void json_writer_commit(JsonWriter *json, char *end);

#endif
