#include "formats/json/json_writer.h"

#include <stdio.h>
#include <string.h>

#include "formats/base/text.h"

static bool is_json_space(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

void json_write_compact(TextBuffer *json, const char *bytes, size_t length) {
    char *out = buffer_reserve(json, length);
    if (!out) return;
    bool quoted = false, escaped = false;
    for (size_t i = 0; i < length; i++) {
        if (quoted || !is_json_space(bytes[i])) *out++ = bytes[i];
        if (bytes[i] == '"' && !escaped) quoted = !quoted;
        escaped = bytes[i] == '\\' && !escaped;
    }
    buffer_commit(json, out);
}

void json_write_comma(TextBuffer *json) {
    size_t end = json->length;
    while (end > 0 && is_json_space(json->text[end - 1])) end--;
    if (end == 0) return;
    const char last = json->text[end - 1];
    if (last != '[' && last != '{' && last != ',') buffer_add(json, ",");
}

void json_write_key(TextBuffer *json, const char *name) {
    json_write_comma(json);
    json_write_string(json, name);
    buffer_add(json, ":");
}

static void write_escape(TextBuffer *json, uint32_t code_point) {
    static const char PLAIN[] = "\"\\\n\r\t", LETTERS[] = "\"\\nrt";
    const char *known = code_point < 0x80 ? strchr(PLAIN, (int)code_point) : NULL;
    char escape[16];
    if (known) {
        snprintf(escape, sizeof escape, "\\%c", LETTERS[known - PLAIN]);
    } else {
        snprintf(escape, sizeof escape, "\\u%04x", (unsigned)code_point);
    }
    buffer_add(json, escape);
}

void json_write_string(TextBuffer *json, const char *text) {
    buffer_add(json, text ? "\"" : "null");
    if (!text) return;
    const char *end = text + strlen(text), *unwritten = text;
    while (text < end) {
        uint32_t code_point = 0;
        const size_t step = utf8_decode(text, (size_t)(end - text), &code_point);
        if (step > 0 && code_point != '"' && code_point != '\\' && !utf8_is_control(code_point)) {
            text += step;
            continue;
        }
        buffer_add_bytes(json, unwritten, (size_t)(text - unwritten));
        write_escape(json, step > 0 ? code_point : UTF8_REPLACEMENT);
        text += step > 0 ? step : 1;
        unwritten = text;
    }
    buffer_add_bytes(json, unwritten, (size_t)(end - unwritten));
    buffer_add(json, "\"");
}

void json_write_text_member(TextBuffer *json, const char *name, const char *text) {
    if (!text) return;
    json_write_key(json, name);
    json_write_string(json, text);
}

void json_write_bool(TextBuffer *json, bool value) {
    buffer_add(json, value ? "true" : "false");
}

void json_write_integer(TextBuffer *json, int64_t value) {
    char *out = buffer_reserve(json, NUMBER_TEXT_BYTES);
    if (!out) return;
    if (value < 0) *out++ = '-';
    buffer_commit(json, number_spell_whole(out, value < 0 ? 0 - (uint64_t)value : (uint64_t)value));
}

void json_write_rounded(TextBuffer *json, double value, int32_t decimals) {
    char *out = buffer_reserve(json, NUMBER_TEXT_BYTES);
    if (out) buffer_commit(json, number_spell(out, value, decimals));
}

void json_write_number(TextBuffer *json, double value) {
    json_write_rounded(json, value, DECIMALS_EXACT);
}

void json_write_number_member(TextBuffer *json, const char *name, double value, int32_t decimals) {
    json_write_key(json, name);
    json_write_rounded(json, value, decimals);
}
