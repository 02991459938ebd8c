#include "formats/import/rows/import_options.h"

#include "formats/base/array.h"
#include "formats/import/rows/cell.h"

static const struct {
    const char *name;
    char separator;
} SEPARATORS[] = {{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'},
                  {"space", ' '}, {"bar", '|'},       {"\\t", '\t'}};

const char *import_options_first_flag(const ImportOptions *options) {
    const struct {
        bool is_given;
        const char *name;
    } flags[] = {{options->rate_hz > 0, "--rate"},
                 {options->scale_a != 0, "--scale"},
                 {options->offset_a != 0 || options->offset_b != 0, "--offset"},
                 {options->columns, "--columns"},
                 {options->events_path, "--events"},
                 {options->where[0], "--where"},
                 {options->states, "--states"},
                 {options->time_unit, "--time-unit"},
                 {options->encoding, "--encoding"},
                 {options->decimal_mark, "--decimal"},
                 {options->separator, "--separator"},
                 {options->counts_down, "--countdown"},
                 {options->holds, "--hold"},
                 {options->no_inference, "--no-infer"}};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flags[i].is_given) return flags[i].name;
    }
    return NULL;
}

char separator_parse(const char *text) {
    for (size_t i = 0; i < COUNT_OF(SEPARATORS); i++) {
        if (text_equal_folded(text, SEPARATORS[i].name)) return SEPARATORS[i].separator;
    }
    return (char)(ascii_is_among(text[0], IMPORT_SEPARATORS " ") && !text[1] ? text[0] : '\0');
}

const char *separator_name(char separator, char room[2]) {
    for (size_t i = 0; i < COUNT_OF(SEPARATORS); i++) {
        if (separator == SEPARATORS[i].separator) return SEPARATORS[i].name;
    }
    room[0] = separator;
    room[1] = '\0';
    return room;
}
