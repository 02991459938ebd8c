/* Prints trees of JSON. cJSON's own printer rounds to 15 digits and follows the locale. */
#include "formats/json/json.h"
#include "formats/platform/platform.h"

static bool is_listed(const char *key, const char *const *keys) {
    while (keys && *keys && !text_equal(key, *keys)) keys++;
    return keys && *keys;
}

static void write_children(TextBuffer *json, const cJSON *parent, const char *const *left_out) {
    for (const cJSON *child = parent ? parent->child : NULL; child; child = child->next) {
        if (is_listed(child->string, left_out)) continue;
        if (cJSON_IsObject(parent)) {
            json_write_key(json, child->string);
        } else {
            json_write_comma(json);
        }
        json_write_tree(json, child);
    }
}

void json_write_tree(TextBuffer *json, const cJSON *value) {
    if (!value || cJSON_IsNull(value)) {
        buffer_add(json, "null");
    } else if (cJSON_IsBool(value)) {
        json_write_bool(json, cJSON_IsTrue(value));
    } else if (cJSON_IsString(value)) {
        json_write_string(json, value->valuestring);
    } else if (cJSON_IsRaw(value) || json_long_number(value)) {
        buffer_add(json, value->valuestring);
    } else if (cJSON_IsNumber(value)) {
        json_write_number(json, value->valuedouble);
    } else {
        buffer_add(json, cJSON_IsObject(value) ? "{" : "[");
        write_children(json, value, NULL);
        buffer_add(json, cJSON_IsObject(value) ? "}" : "]");
    }
}

char *json_print(const cJSON *value) {
    TextBuffer json = {0};
    json_write_tree(&json, value);
    return buffer_take(&json);
}

char *json_print_other_members(const cJSON *object, const char *const *known) {
    TextBuffer json = {0};
    write_children(&json, object, known);
    return buffer_take(&json);
}

bool json_save(const TextBuffer *json, const char *path, Problems *problems) {
    if (json->failed) return problems_out_of_memory(problems, path);
    Output output;
    if (!output_open(&output, path, problems)) return false;
    fwrite(json->text, 1, json->length, output.file);
    return output_commit(&output, problems);
}
