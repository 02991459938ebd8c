/* Spells JSON into a TextBuffer. Needs libc alone (not even libm) and ignores the locale.
 *
 *     TextBuffer json = {0};
 *     buffer_add(&json, "{");
 *     json_write_key(&json, "name");
 *     json_write_string(&json, name);
 *     buffer_add(&json, "}");
 *     if (!json.failed) fwrite(json.text, 1, json.length, file);
 *     buffer_free(&json);
 */
#pragma once

#include "formats/base/buffer.h"
#include "formats/base/number.h"

/* Text that is JSON already, less the white space between its tokens, so that it fits on one line. */
void json_write_compact(TextBuffer *json, const char *bytes, size_t length);

/* A comma, unless the text so far is empty or ends in `[`, `{` or a comma (white space aside). */
void json_write_comma(TextBuffer *json);
/* That comma, then `"name":`. */
void json_write_key(TextBuffer *json, const char *name);

/* Quoted, or `null` for NULL. Invalid UTF-8 becomes U+FFFD; what could steer a terminal is escaped. */
void json_write_string(TextBuffer *json, const char *text);
/* The key and the string, or nothing if `text` is NULL. */
void json_write_text_member(TextBuffer *json, const char *name, const char *text);
void json_write_bool(TextBuffer *json, bool value);
void json_write_integer(TextBuffer *json, int64_t value);
/* Both write `null` for a number that is not finite. `decimals` is 0 to 9, or DECIMALS_EXACT. */
void json_write_number(TextBuffer *json, double value);
void json_write_rounded(TextBuffer *json, double value, int32_t decimals);
void json_write_number_member(TextBuffer *json, const char *name, double value, int32_t decimals);
