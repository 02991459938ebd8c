#include "formats/json/json.h"

#include <math.h>
#include <string.h>

#include "formats/base/limits.h"
#include "formats/json/json_scan.h"
#include "formats/platform/parser_lock.h"

/* Gives `value` and all within it what the clean copy left out. Returns the next mark, or NULL when memory
 * ran out. */
static const JsonMark *restore(cJSON *value, const JsonMark *mark) {
    value->valueint = mark->line;
    value->valuedouble = mark->number;
    if (mark->spelling) {
        value->valuestring = cJSON_malloc((size_t)mark->spelling_length + 1);
        if (!value->valuestring) return NULL;
        memcpy(value->valuestring, mark->spelling, mark->spelling_length);
        value->valuestring[mark->spelling_length] = '\0';
    }
    mark++;
    for (cJSON *child = value->child; child && mark; child = child->next) mark = restore(child, mark);
    return mark;
}

static cJSON *build_tree(const JsonScan *scan, JsonOutcome *outcome) {
    parser_lock_take();
    cJSON *tree = cJSON_ParseWithLength(scan->clean.items, scan->clean.count + 1);
    parser_lock_release();
    if (tree && restore(tree, scan->marks.items)) return tree;
    cJSON_Delete(tree);
    outcome->status = JSON_OUT_OF_MEMORY;
    text_copy(outcome->cause, sizeof outcome->cause, "out of memory");
    return NULL;
}

cJSON *json_parse(const char *text, size_t length, JsonOptions options, JsonOutcome *outcome) {
    JsonScan scan = {0};
    cJSON *tree = json_scan(&scan, text, length, options, outcome) ? build_tree(&scan, outcome) : NULL;
    json_scan_free(&scan);
    return tree;
}

void json_report_mending(const JsonOutcome *outcome, const char *file, Problems *problems) {
    if (outcome->mended_line == 0) return;
    problems_depart(problems, file, outcome->mended_line,
                    "a text holds invalid UTF-8, a NUL or an unescaped control character");
}

cJSON *json_parse_document(const char *text, size_t length, const char *file, Problems *problems) {
    JsonOutcome outcome;
    cJSON *tree = json_parse(text, length, (JsonOptions){0}, &outcome);
    if (tree) json_report_mending(&outcome, file, problems);
    if (!tree) problems_fail(problems, file, outcome.line, "%s", length > 0 ? outcome.cause : "it is empty");
    return tree;
}

cJSON *json_read_document(Source *source, Problems *problems) {
    size_t length = 0;
    char *text = source_read_all(source, (size_t)LIMIT_DOCUMENT_BYTES, &length);
    cJSON *tree = NULL;
    if (text && source_is_cut_short(source)) {
        problems_fail(problems, source_name(source), 0, "its gzip stream is cut off or damaged");
    } else if (text) {
        tree = json_parse_document(text, length, source_name(source), problems);
    }
    free(text);
    return tree;
}

int64_t json_line(const cJSON *value) {
    return value ? value->valueint : 0;
}

const char *json_type_name(const cJSON *value) {
    if (cJSON_IsString(value)) return "text";
    if (cJSON_IsNumber(value)) return "a number";
    if (cJSON_IsBool(value)) return "a boolean";
    if (cJSON_IsArray(value)) return "a list";
    if (cJSON_IsObject(value)) return "an object";
    return value ? "null" : "missing";
}

bool json_is_given(const cJSON *value) {
    return value && !cJSON_IsNull(value);
}

const cJSON *json_member(const cJSON *object, const char *key) {
    const cJSON *found = NULL;
    for (const cJSON *member = object ? object->child : NULL; member; member = member->next) {
        if (member->string && member->string[0] == key[0] && strcmp(member->string, key) == 0) found = member;
    }
    return found;
}

const cJSON *json_member_array(const cJSON *object, const char *key) {
    const cJSON *member = json_member(object, key);
    return cJSON_IsArray(member) ? member : NULL;
}

const cJSON *json_member_object(const cJSON *object, const char *key) {
    const cJSON *member = json_member(object, key);
    return cJSON_IsObject(member) ? member : NULL;
}

const char *json_member_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(json_member(object, key));
}

double json_member_number(const cJSON *object, const char *key, double fallback) {
    json_to_number(json_member(object, key), &fallback);
    return fallback;
}

bool json_member_boolean(const cJSON *object, const char *key, bool fallback) {
    const cJSON *member = json_member(object, key);
    return cJSON_IsBool(member) ? cJSON_IsTrue(member) : fallback;
}

bool json_to_number(const cJSON *value, double *number) {
    if (!value || !cJSON_IsNumber(value) || !isfinite(value->valuedouble)) return false;
    *number = value->valuedouble;
    return true;
}

bool json_to_integer(const cJSON *value, int64_t least, int64_t most, int64_t *integer) {
    double number = 0;
    if (!json_to_number(value, &number) || number != floor(number) || fabs(number) >= 0x1p63) return false;
    if ((int64_t)number < least || (int64_t)number > most) return false;
    *integer = (int64_t)number;
    return true;
}

const char *json_long_number(const cJSON *value) {
    return value && cJSON_IsNumber(value) ? value->valuestring : NULL;
}
