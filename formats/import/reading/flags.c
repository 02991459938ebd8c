#include "formats/import/reading/flags.h"

#include "formats/base/number.h"
#include "formats/json/shell_words.h"

FlagText flag_text(const char *text) {
    FlagText kept;
    text_copy(kept.text, sizeof kept.text, text);
    return kept;
}

static const char *or_null(const FlagText *text) {
    return text->text[0] ? text->text : NULL;
}

ImportFlags import_flags_of(const ImportOptions *options) {
    ImportFlags flags = {.time_unit = flag_text(options->time_unit),
                         .encoding = flag_text(options->encoding),
                         .rate_hz = options->rate_hz,
                         .separator = options->separator,
                         .decimal_mark = options->decimal_mark,
                         .axes = options->axes,
                         .counts_down = options->counts_down,
                         .holds = options->holds};
    Problems told_when_read = {0};
    ColumnChoices choices;
    choices_parse(options->columns, &choices, NULL, &told_when_read);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const Cell choice =
            choices.of[role].length > 0 ? choices.of[role] : cell_of(choices.of[role].text ? "none" : "");
        text_format(flags.roles[role].text, FLAG_TEXT_BYTES, "%.*s", (int)choice.length, choice.text);
    }
    for (size_t i = 0; i < IMPORT_MOST_CONDITIONS; i++) flags.where[i] = flag_text(options->where[i]);
    return flags;
}

static void join_roles(char *out, size_t size, const ImportFlags *flags) {
    out[0] = '\0';
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (flags->roles[role].text[0])
            text_append(out, size, "%s%s=%s", out[0] ? "," : "", role_name(role), flags->roles[role].text);
    }
}

ImportOptions import_flags_apply(ImportFlags *flags, const ImportOptions *base) {
    ImportOptions options = *base;
    char columns[sizeof flags->columns];
    join_roles(columns, sizeof columns, flags);
    text_copy(flags->columns, sizeof flags->columns, columns);
    options.columns = flags->columns[0] ? flags->columns : NULL;
    for (size_t i = 0; i < IMPORT_MOST_CONDITIONS; i++) options.where[i] = or_null(&flags->where[i]);
    options.time_unit = or_null(&flags->time_unit);
    options.encoding = or_null(&flags->encoding);
    options.rate_hz = flags->rate_hz;
    options.separator = flags->separator;
    options.decimal_mark = flags->decimal_mark;
    options.axes = flags->axes;
    options.counts_down = flags->counts_down;
    options.holds = flags->holds;
    return options;
}

void import_flags_spell(TextBuffer *line, const ImportFlags *flags) {
    char columns[sizeof flags->columns], room[2];
    join_roles(columns, sizeof columns, flags);
    if (flags->encoding.text[0]) shell_write_option(line, "--encoding", flags->encoding.text);
    if (flags->separator) shell_write_option(line, "--separator", separator_name(flags->separator, room));
    if (flags->decimal_mark)
        shell_write_option(line, "--decimal", flags->decimal_mark == ',' ? "comma" : "point");
    if (flags->rate_hz > 0) shell_write_option(line, "--rate", number_exact(flags->rate_hz).text);
    if (columns[0]) shell_write_option(line, "--columns", columns);
    for (size_t i = 0; i < IMPORT_MOST_CONDITIONS && flags->where[i].text[0]; i++)
        shell_write_option(line, "--where", flags->where[i].text);
    if (flags->time_unit.text[0]) shell_write_option(line, "--time-unit", flags->time_unit.text);
    if (flags->axes != AXES_UNSTATED) shell_write_option(line, "--axes", axes_name(flags->axes));
    if (flags->counts_down) shell_write_word(line, "--countdown");
    if (flags->holds) shell_write_word(line, "--hold");
}

static bool can_be_typed(const char *text) {
    char printable[FLAG_TEXT_BYTES / 2];
    text_copy_printable(printable, sizeof printable, text);
    return text_equal(printable, text);
}

FlagText flag_column(const RowSource *rows, uint32_t column) {
    const char *name = row_source_column(rows, column)->name;
    const bool is_garbled =
        rows->has_windows_1252 && !rows->is_json && strpbrk(name, "\xc2\xc3\xc5\xc6\xe2\xef");
    FlagText spelled = flag_text(name);
    /* Names match whatever their punctuation, so what would end a flag's part can be left out. */
    for (char *sign = spelled.text; (sign = strpbrk(sign, ",+=!"));) *sign = '_';
    const bool finds_it = can_be_typed(name) && !cell_is_in(cell_of(name), "none -") &&
                          row_source_find_column(rows, cell_of(spelled.text)) == column;
    return (name[0] && finds_it && !is_garbled) || rows->is_json ? spelled
                                                                 : flag_text(number_exact(column + 1).text);
}

bool import_flags_add_condition(ImportFlags *flags, const char *column, bool is_denied, const char *value) {
    for (size_t i = 0; i < IMPORT_MOST_CONDITIONS && can_be_typed(value); i++) {
        if (flags->where[i].text[0]) continue;
        text_format(flags->where[i].text, FLAG_TEXT_BYTES, "%s%s=%s", column, is_denied ? "!" : "", value);
        return true;
    }
    return false;
}
