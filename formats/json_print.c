/* The half of json.h that prints. cJSON's own printer rounds to 15 digits and follows the locale. */
#include <string.h>

#include "formats/array.h"
#include "formats/json.h"
#include "formats/number.h"

typedef struct {
    ARRAY(char) text;
    bool failed;
} Printer;

static void put(Printer *printer, const char *text) {
    const size_t length = strlen(text);
    printer->failed = printer->failed || !ARRAY_RESERVE(printer->text, printer->text.count + length + 1);
    if (printer->failed) return;
    memcpy(printer->text.items + printer->text.count, text, length + 1);
    printer->text.count += length;
}

static void put_text(Printer *printer, const char *text) {
    put(printer, "\"");
    for (; *text; text++) {
        char piece[8] = {*text};
        if (*text == '"' || *text == '\\') text_format(piece, sizeof piece, "\\%c", *text);
        if ((uint8_t)*text < ' ') text_format(piece, sizeof piece, "\\u%04x", (unsigned)*text);
        put(printer, piece);
    }
    put(printer, "\"");
}

static void put_value(Printer *printer, const cJSON *value);

static bool is_listed(const char *key, const char *const *keys) {
    while (keys && *keys && !text_equal(key, *keys)) keys++;
    return keys && *keys;
}

static void put_children(Printer *printer, const cJSON *parent, const char *const *left_out) {
    const char *separator = "";
    for (const cJSON *child = parent ? parent->child : NULL; child; child = child->next) {
        if (is_listed(child->string, left_out)) continue;
        put(printer, separator);
        if (cJSON_IsObject(parent)) {
            put_text(printer, child->string);
            put(printer, ":");
        }
        put_value(printer, child);
        separator = ",";
    }
}

static void put_value(Printer *printer, const cJSON *value) {
    if (!json_is_given(value)) {
        put(printer, "null");
    } else if (cJSON_IsBool(value)) {
        put(printer, cJSON_IsTrue(value) ? "true" : "false");
    } else if (cJSON_IsString(value)) {
        put_text(printer, value->valuestring);
    } else if (cJSON_IsNumber(value) || cJSON_IsRaw(value)) {
        put(printer, value->valuestring ? value->valuestring : number_exact(value->valuedouble).text);
    } else {
        put(printer, cJSON_IsObject(value) ? "{" : "[");
        put_children(printer, value, NULL);
        put(printer, cJSON_IsObject(value) ? "}" : "]");
    }
}

static char *finish(Printer *printer) {
    put(printer, "");
    if (printer->failed) ARRAY_FREE(printer->text);
    return printer->text.items;
}

char *json_print(const cJSON *value) {
    Printer printer = {0};
    put_value(&printer, value);
    return finish(&printer);
}

char *json_print_other_members(const cJSON *object, const char *const *known) {
    Printer printer = {0};
    put_children(&printer, object, known);
    return finish(&printer);
}
