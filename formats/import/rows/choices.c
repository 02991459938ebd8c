#include "formats/import/rows/choices.h"

#include "formats/base/array.h"

static const struct {
    const char *spellings;
    Role role;
} OTHER_SPELLINGS[] = {{"t", ROLE_TIME},       {"tick", ROLE_FRAME},        {"position", ROLE_POS},
                       {"colour", ROLE_COLOR}, {"lon lng", ROLE_LONGITUDE}, {"lat", ROLE_LATITUDE},
                       {"hp", ROLE_HEALTH}};

static Role role_named(Cell name) {
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (cell_is_in(name, role_name(role))) return role;
    }
    for (size_t i = 0; i < COUNT_OF(OTHER_SPELLINGS); i++) {
        if (cell_is_in(name, OTHER_SPELLINGS[i].spellings)) return OTHER_SPELLINGS[i].role;
    }
    return ROLE_COUNT;
}

bool choices_next(Cell *list, char separator, Cell *item) {
    if (list->length == 0) return false;
    const char *found = memchr(list->text, separator, list->length);
    const uint32_t length = found ? (uint32_t)(found - list->text) : list->length,
                   taken = length + (found != NULL);
    *item = cell_trimmed((Cell){list->text, length, QUOTING_NONE});
    *list = (Cell){list->text + taken, list->length - taken, QUOTING_NONE};
    return true;
}

bool choices_parse(const char *option, ColumnChoices *choices, const char *file, Problems *problems) {
    *choices = (ColumnChoices){0};
    Cell list = cell_of(option ? option : ""), pair, name = {0};
    while (choices_next(&list, ',', &pair)) {
        const Cell whole = pair;
        const bool is_pair = memchr(pair.text, '=', pair.length) && choices_next(&pair, '=', &name);
        const Role role = is_pair ? role_named(name) : ROLE_COUNT;
        if (role == ROLE_COUNT) {
            return problems_fail(
                problems, file, 0,
                "--columns cannot use \"%s\"; write ROLE=COLUMN, where ROLE is time, frame, id, name, "
                "team, kind, color, x, y, z, pos, longitude, latitude, heading, yaw, alive, dead, health, "
                "play, round, winner, event, subject, object or event_time",
                cell_excerpt(whole).text);
        }
        choices->of[role] = cell_trimmed(pair);
    }
    return true;
}

bool choice_matches(Cell choice, const char *name) {
    size_t at = 0;
    for (size_t matched = 0;; at++, name++, matched++) {
        while (at < choice.length && !byte_is_in_word(choice.text[at])) at++;
        while (*name && !byte_is_in_word(*name)) name++;
        if (at == choice.length || !*name) return at == choice.length && !*name && matched > 0;
        if (ascii_lower(choice.text[at]) != ascii_lower(*name)) return false;
    }
}

Role choices_role_of(const ColumnChoices *choices, const char *name) {
    for (Role role = 0; role < ROLE_COUNT; role++) {
        for (Cell list = choices->of[role], item; choices_next(&list, '+', &item);) {
            if (choice_matches(item, name)) return role;
        }
    }
    return ROLE_COUNT;
}

size_t choice_number(Cell choice) {
    size_t number = 0;
    for (size_t i = 0; i < choice.length; i++) {
        if (!ascii_is_digit(choice.text[i]) || i > 6) return 0;
        number = number * 10 + (size_t)(choice.text[i] - '0');
    }
    return number;
}
