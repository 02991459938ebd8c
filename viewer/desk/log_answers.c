#include "viewer/desk/log_answers.h"

#include "formats/convert/load.h"
#include "formats/json/json.h"
#include "formats/platform/platform.h"

#define MOST_ANSWERS 50

static Path answers_file(void) {
    const Path folder = platform_settings_folder();
    return folder.text[0] ? path_join(folder.text, "logs.json") : folder;
}

static ImportFlags read_flags(const cJSON *entry) {
    const char *separator = json_member_text(entry, "separator"),
               *decimal = json_member_text(entry, "decimal"), *axes = json_member_text(entry, "axes");
    ImportOptions options = {.rate_hz = clamp(json_member_number(entry, "rate", 0), 0, 1e15),
                             .columns = json_member_text(entry, "columns"),
                             .time_unit = json_member_text(entry, "time_unit"),
                             .encoding = json_member_text(entry, "encoding"),
                             .counts_down = json_member_boolean(entry, "countdown", false),
                             .holds = json_member_boolean(entry, "hold", false),
                             .axes = axes ? axes_parse(axes) : AXES_UNSTATED};
    if (separator) options.separator = separator_parse(separator);
    if (text_equal(decimal, ",") || text_equal(decimal, ".")) options.decimal_mark = decimal[0];
    size_t count = 0;
    const cJSON *conditions = json_member_array(entry, "where"), *condition = NULL;
    cJSON_ArrayForEach (condition, conditions) {
        if (cJSON_IsString(condition) && count < IMPORT_MOST_CONDITIONS)
            options.where[count++] = condition->valuestring;
    }
    return import_flags_of(&options);
}

void log_answers_load(LogAnswers *answers) {
    Problems unheard = {0};
    Source *source = source_open_regular(answers_file().text, &unheard);
    cJSON *root = source ? json_read_document(source, &unheard) : NULL;
    source_close(source);
    const cJSON *entries = json_member_array(root, "logs"), *entry = NULL;
    cJSON_ArrayForEach (entry, entries) {
        LogAnswer answer = {.flags = read_flags(entry)};
        text_copy(answer.signature.text, sizeof answer.signature.text, json_member_text(entry, "header"));
        if (answer.signature.text[0] && (answers->count == MOST_ANSWERS || !ARRAY_PUSH(*answers, answer)))
            break;
    }
    cJSON_Delete(root);
}

static void spell(TextBuffer *json, LogAnswer *answer) {
    const ImportOptions options = import_flags_apply(&answer->flags, &(ImportOptions){0});
    char room[2];
    json_write_comma(json);
    buffer_add(json, "{");
    json_write_text_member(json, "header", answer->signature.text);
    if (options.columns) json_write_text_member(json, "columns", options.columns);
    if (options.rate_hz > 0) json_write_number_member(json, "rate", options.rate_hz, DECIMALS_EXACT);
    if (options.time_unit) json_write_text_member(json, "time_unit", options.time_unit);
    if (options.encoding) json_write_text_member(json, "encoding", options.encoding);
    if (options.separator) json_write_text_member(json, "separator", separator_name(options.separator, room));
    if (options.decimal_mark)
        json_write_text_member(json, "decimal", options.decimal_mark == ',' ? "," : ".");
    if (options.axes != AXES_UNSTATED) json_write_text_member(json, "axes", axes_name(options.axes));
    if (options.counts_down) buffer_add(json, ",\"countdown\":true");
    if (options.holds) buffer_add(json, ",\"hold\":true");
    buffer_add(json, ",\"where\":[");
    for (size_t i = 0; i < IMPORT_MOST_CONDITIONS && options.where[i]; i++) {
        json_write_comma(json);
        json_write_string(json, options.where[i]);
    }
    buffer_add(json, "]}");
}

void log_answers_add(LogAnswers *answers, const LogQuestion *question, Problems *problems) {
    size_t kept = 0;
    for (size_t i = answers->count == MOST_ANSWERS; i < answers->count; i++) {
        if (!text_equal(answers->items[i].signature.text, question->signature.text))
            answers->items[kept++] = answers->items[i];
    }
    answers->count = kept;
    if (!ARRAY_PUSH(*answers, (LogAnswer){question->signature, question->flags, true}))
        problems_out_of_memory(problems, NULL);
    TextBuffer json = {0};
    buffer_add(&json, "{\"logs\":[");
    for (size_t i = 0; i < answers->count; i++) spell(&json, &answers->items[i]);
    buffer_add(&json, "]}\n");
    Softening softening = {problems, "; the answer lasts until the window closes"};
    Problems softened = problems_softened(&softening);
    if (answers_file().text[0]) json_save(&json, answers_file().text, &softened);
    buffer_free(&json);
}

const LogAnswer *log_answers_find(const LogAnswers *answers, const char *path, const ImportOptions *options) {
    Problems told_when_read = {0};
    Source *source = answers->count > 0 ? source_open_regular(path, &told_when_read) : NULL;
    LogSignature signature;
    const bool is_log =
        source && load_identify(source) == CONTENT_OTHER && log_signature_read(&signature, source);
    source_close(source);
    const ImportFlags given = import_flags_of(options);
    TextBuffer spelled = {0};
    import_flags_spell(&spelled, &given);
    const bool has_flags = spelled.text != NULL;
    buffer_free(&spelled);
    for (size_t i = 0; is_log && i < answers->count; i++) {
        const LogAnswer *answer = &answers->items[i];
        if (text_equal(answer->signature.text, signature.text) && (answer->is_fresh || !has_flags))
            return answer;
    }
    return NULL;
}
