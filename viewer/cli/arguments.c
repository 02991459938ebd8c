#include "viewer/cli/arguments.h"

#include <string.h>

#include "formats/base/number.h"
#include "formats/platform/platform.h"
#include "viewer/cli/terminal.h"
#include "viewer/export/video_export.h"

static OptionId find_option(const char *word, size_t length) {
    if (length == 2 && word[1] == 'o') return OPTION_OUTPUT;
    for (OptionId id = 0; word[1] == '-' && id < OPTION_COUNT; id++) {
        const char *name = option_get(id)->name;
        if (strlen(name) == length - 2 && strncmp(word + 2, name, length - 2) == 0) return id;
    }
    return OPTION_COUNT;
}

/* Reads the option at `words[*at]`, moving `*at` on if its value is the next word. */
static bool parse_option(Arguments *arguments, CommandBit command, int32_t count, char *const *words,
                         int32_t *at, Problems *problems) {
    const char *word = words[*at];
    const size_t length = strcspn(word, "=");
    const OptionId id = find_option(word, length);
    if (id == OPTION_COUNT) return problems_fail(problems, NULL, 0, "unknown option %.*s", (int)length, word);
    const Option *option = option_get(id);
    if (!(option->commands & command)) {
        return problems_fail(problems, NULL, 0, "--%s does not apply to this command", option->name);
    }
    const char *value = word[length] ? word + length + 1 : NULL;
    if (!option->placeholder && value)
        return problems_fail(problems, NULL, 0, "--%s takes no value", option->name);
    if (option->placeholder && !value && *at + 1 < count) value = words[++*at];
    if (option->placeholder && (!value || !*value)) {
        return problems_fail(problems, NULL, 0, "--%s needs a value: %s", option->name, option->placeholder);
    }
    if (!option_accepts(option, value)) {
        return problems_fail(problems, NULL, 0, "--%s takes %s, not \"%s\"", option->name,
                             option_expected(option).text, value);
    }
    const bool is_mend = id == OPTION_RENAME || id == OPTION_TEAM_COLOR;
    if (is_mend && !ARRAY_PUSH(arguments->mends, (Mend){id == OPTION_RENAME ? MEND_NAME : MEND_COLOR, value}))
        return problems_out_of_memory(problems, NULL);
    return ARRAY_PUSH(arguments->options, (GivenOption){id, value ? value : ""}) ||
           problems_out_of_memory(problems, NULL);
}

static bool parse_query(Arguments *arguments, CommandBit command, Problems *problems) {
    const char *text = arguments_text(arguments, OPTION_FIND);
    if (!text && command == FOR_FIND)
        return problems_fail(problems, NULL, 0, "find needs a query, such as 'on:death' or 'health<30'");
    const bool is_for_desk = command == FOR_VIEW || command == FOR_SHARE;
    if (!text || (is_for_desk && !query_has_terms(text) && strlen(text) <= QUERY_MOST_BYTES)) return true;
    QueryError error;
    if ((is_for_desk ? query_parse_with_words : query_parse)(&arguments->query, text, &error)) return true;
    problems_fail(problems, NULL, 0, "%s", error.message);
    terminal_point_at(text, error.place.at, error.place.length);
    return false;
}

static bool check_together(const Arguments *arguments, Problems *problems) {
    static const OptionId OF_FIND[] = {OPTION_BEFORE, OPTION_AFTER, OPTION_TOGETHER};
    for (size_t i = 0; i < COUNT_OF(OF_FIND); i++) {
        if (arguments_has(arguments, OF_FIND[i]) && !arguments_has(arguments, OPTION_FIND))
            return problems_fail(problems, NULL, 0, "--%s goes with --find", option_get(OF_FIND[i])->name);
    }
    if (arguments_has(arguments, OPTION_PAIR) && !arguments_has(arguments, OPTION_COMPARE))
        return problems_fail(problems, NULL, 0, "--pair goes with --compare");
    static const OptionId RIVALS[][2] = {
        {OPTION_JSON, OPTION_CSV}, {OPTION_TOGETHER, OPTION_HEAT}, {OPTION_TOGETHER, OPTION_OF}};
    for (size_t i = 0; i < COUNT_OF(RIVALS); i++) {
        if (arguments_has(arguments, RIVALS[i][0]) && arguments_has(arguments, RIVALS[i][1]))
            return problems_fail(problems, NULL, 0, "give --%s or --%s, not both",
                                 option_get(RIVALS[i][0])->name, option_get(RIVALS[i][1])->name);
    }
    if (arguments_time(arguments, OPTION_FROM, -MILLIS_FOREVER) >
        arguments_time(arguments, OPTION_TO, MILLIS_FOREVER)) {
        return problems_fail(problems, NULL, 0, "--from is later than --to");
    }
    if (arguments_nth(arguments, OPTION_WHERE, IMPORT_MOST_CONDITIONS)) {
        return problems_fail(problems, NULL, 0, "--where can be given at most %d times",
                             IMPORT_MOST_CONDITIONS);
    }
    return arguments->mends.count <= MOST_MENDS ||
           problems_fail(problems, NULL, 0, "--rename and --team-color can be given at most %d times",
                         MOST_MENDS);
}

/* Elsewhere the shell has expanded the wildcards. A pattern that matches nothing is left to be reported. */
static bool add_files(Arguments *arguments, const char *word) {
    Names paths = {0};
    bool added = true;
#ifdef _WIN32
    added = platform_expand_wildcards(word, &paths);
#endif
    if (paths.list.count == 0) added = added && ARRAY_PUSH(arguments->files, word);
    for (size_t i = 0; added && i < paths.list.count; i++) {
        const char *path = paths.list.items[i];
        added = names_keep(&arguments->matched, &path) && ARRAY_PUSH(arguments->files, path);
    }
    names_free(&paths);
    return added;
}

bool arguments_parse(Arguments *arguments, CommandBit command, int32_t count, char *const *words,
                     Problems *problems) {
    *arguments = (Arguments){0};
    bool only_files = false;
    for (int32_t at = 0; at < count; at++) {
        const char *word = words[at];
        if (only_files || word[0] != '-' || !word[1]) {
            const bool is_query = command == FOR_FIND && !arguments_has(arguments, OPTION_FIND);
            if (is_query ? !ARRAY_PUSH(arguments->options, (GivenOption){OPTION_FIND, word})
                         : !add_files(arguments, word))
                return problems_out_of_memory(problems, NULL);
        } else if (text_equal(word, "--")) {
            only_files = true;
        } else if (text_equal(word, "--help") || text_equal(word, "-h")) {
            arguments->wants_help = true;
            return true;
        } else if (!parse_option(arguments, command, count, words, &at, problems)) {
            return false;
        }
    }
    return check_together(arguments, problems) && parse_query(arguments, command, problems);
}

void arguments_free(Arguments *arguments) {
    ARRAY_FREE(arguments->files);
    names_free(&arguments->matched);
    ARRAY_FREE(arguments->options);
    ARRAY_FREE(arguments->mends);
    query_free(&arguments->query);
}

const Query *arguments_query(const Arguments *arguments) {
    return query_is_asked(&arguments->query) ? &arguments->query : NULL;
}

bool arguments_has(const Arguments *arguments, OptionId id) {
    return arguments_text(arguments, id) != NULL;
}

const char *arguments_text(const Arguments *arguments, OptionId id) {
    for (size_t i = arguments->options.count; i > 0; i--) {
        if (arguments->options.items[i - 1].id == id) return arguments->options.items[i - 1].value;
    }
    return NULL;
}

const char *arguments_nth(const Arguments *arguments, OptionId id, size_t n) {
    for (size_t i = 0; i < arguments->options.count; i++) {
        if (arguments->options.items[i].id == id && n-- == 0) return arguments->options.items[i].value;
    }
    return NULL;
}

int32_t arguments_keyword(const Arguments *arguments, OptionId id) {
    const char *text = arguments_text(arguments, id);
    return text ? keyword_find(option_get(id)->keywords, text) : 0;
}

double arguments_number(const Arguments *arguments, OptionId id, double otherwise) {
    const char *text = arguments_text(arguments, id);
    double number = 0;
    return text && number_parse(text, &number) ? number : otherwise;
}

Millis arguments_time(const Arguments *arguments, OptionId id, Millis otherwise) {
    const char *text = arguments_text(arguments, id);
    Millis t = 0;
    return text && millis_parse(text, &t) ? t : otherwise;
}

static bool read_list(const Arguments *arguments, OptionId id, char separator, double *values, size_t count) {
    const char *text = arguments_text(arguments, id);
    return text && number_parse_list(text, separator, values, count);
}

void arguments_size(const Arguments *arguments, int32_t *width, int32_t *height) {
    const char *text = arguments_text(arguments, OPTION_SIZE);
    if (text) export_parse_size(text, width, height);
}

static ImportOptions import_options(const Arguments *arguments) {
    const char *axes = arguments_text(arguments, OPTION_AXES),
               *decimal = arguments_text(arguments, OPTION_DECIMAL);
    const char *separator = arguments_text(arguments, OPTION_SEPARATOR);
    double scale[2] = {0, 0}, offset[2] = {0, 0};
    read_list(arguments, OPTION_OFFSET, ',', offset, 2);
    read_list(arguments, OPTION_SCALE, ',', scale, 2);
    ImportOptions import = {
        .rate_hz = arguments_number(arguments, OPTION_RATE, 0),
        .scale_a = scale[0],
        .scale_b = scale[1],
        .offset_a = offset[0],
        .offset_b = offset[1],
        .counts_down = arguments_has(arguments, OPTION_COUNTDOWN),
        .holds = arguments_has(arguments, OPTION_HOLD),
        .columns = arguments_text(arguments, OPTION_COLUMNS),
        .events_path = arguments_text(arguments, OPTION_EVENTS),
        .states = arguments_text(arguments, OPTION_STATES),
        .time_unit = arguments_text(arguments, OPTION_TIME_UNIT),
        .encoding = arguments_text(arguments, OPTION_ENCODING),
        .no_inference = arguments_has(arguments, OPTION_NO_INFER),
        .axes = axes ? axes_parse_or_engine(axes) : AXES_UNSTATED,
    };
    if (separator) import.separator = separator_parse(separator);
    if (decimal) import.decimal_mark = decimal[0] == 'c' || decimal[0] == ',' ? ',' : '.';
    for (size_t i = 0; i < IMPORT_MOST_CONDITIONS; i++)
        import.where[i] = arguments_nth(arguments, OPTION_WHERE, i);
    return import;
}

MatchOptions arguments_match_options(const Arguments *arguments) {
    const ImportOptions import = import_options(arguments);
    double bounds[4] = {0};
    const bool has_bounds = read_list(arguments, OPTION_MAP_BOUNDS, ',', bounds, 4);
    return (MatchOptions){
        .load = {.import = import,
                 .max_samples = (size_t)arguments_number(arguments, OPTION_MAX_SAMPLES, 0),
                 .fallback_axes = import.axes},
        .map = arguments_text(arguments, OPTION_MAP),
        .has_map_bounds = has_bounds,
        .map_bounds = {{bounds[0], bounds[1]}, {bounds[2], bounds[3]}},
        .zones = arguments_text(arguments, OPTION_ZONES),
        .has_saved_zones = true,
        .cuts_rounds = text_equal(arguments_text(arguments, OPTION_ALIGN), "round"),
        .axes = import.axes,
        .live = arguments_has(arguments, OPTION_LIVE),
        .mends = mend_list_view(&arguments->mends),
    };
}
