/* Catches a name that no match has, which would otherwise look like an answer of nothing. */
#include "viewer/analysis/find/vocabulary.h"

#include <string.h>

#include "viewer/analysis/find/spelling.h"

#define MOST_LISTED 8

/* The names that could have been meant. */
typedef struct {
    Nearest nearest;
    bool has_it, is_partial;
    const char *listed[MOST_LISTED];
    size_t count;
} Choices;

static void offer(Choices *choices, const char *name) {
    choices->has_it |= spelling_equal(name, choices->nearest.typed);
    if (choices->has_it) return;
    nearest_offer(&choices->nearest, name);
    if (choices->count < MOST_LISTED) choices->listed[choices->count] = name;
    choices->count++;
}

static bool refuse(QueryError *error, QuerySpan place, const char *what, const Choices *choices) {
    char message[QUERY_MOST_BYTES + 256];
    text_format(message, sizeof message, "no match has %s \"%s\"", what, choices->nearest.typed);
    if (nearest_is_close(&choices->nearest)) {
        text_append(message, sizeof message, "; did you mean %s?",
                    query_spell("", choices->nearest.name).text);
    } else if (choices->count > MOST_LISTED) {
        text_append(message, sizeof message, "; the nearest is %s",
                    query_spell("", choices->nearest.name).text);
    } else {
        text_append(message, sizeof message, "%s",
                    choices->count > 0 ? "; there is only " : ", or any other");
        for (size_t i = 0; i < choices->count; i++) {
            const char *joint = i + 1 < choices->count ? ", " : " and ";
            text_append(message, sizeof message, "%s%s", i > 0 ? joint : "",
                        query_spell("", choices->listed[i]).text);
        }
    }
    error->place = place;
    text_copy_printable(error->message, sizeof error->message, message);
    return false;
}

static bool check_names(const Vocabulary *vocabulary, const Term *term, QueryError *error) {
    const VocableKind kind = term->kind == TERM_EVENT ? VOCABLE_EVENT : VOCABLE_AREA;
    for (const TermValue *value = term->values; value < term->values + term->value_count; value++) {
        Choices choices = {.nearest = {.typed = value->text}};
        if (vocabulary_find(vocabulary, kind, value->text)) continue;
        for (size_t i = 0; i < vocabulary->list.count; i++) {
            if (vocabulary->list.items[i].kind == kind) offer(&choices, vocabulary->list.items[i].name);
        }
        return refuse(error, value->place, kind == VOCABLE_EVENT ? "an event" : "an area", &choices);
    }
    return true;
}

static bool check_field(const Vocabulary *vocabulary, const Term *term, QueryError *error) {
    static const char *const WHAT[] = {"event data", "a state", "a tag", "a field"};
    if (term->field < FIELD_DATA) return true;
    Choices choices = {.nearest = {.typed = term->name}};
    for (size_t i = 0; i < vocabulary->list.count; i++) {
        const Vocable *vocable = &vocabulary->list.items[i];
        if (vocable_kind_serves(vocable->kind, term->field)) offer(&choices, vocable->name);
    }
    for (size_t i = 0; term->field == FIELD_ANY && QUERY_FIELD_KEYWORDS[i]; i++)
        offer(&choices, QUERY_FIELD_KEYWORDS[i]);
    if (choices.has_it) return true;
    const bool is_prefix = text_equal_folded(term->name, "event") || text_equal_folded(term->name, "on") ||
                           text_equal_folded(term->name, "in") || text_equal_folded(term->name, "first");
    if (!is_prefix) return refuse(error, term->name_place, WHAT[term->field - FIELD_DATA], &choices);
    error->place = term->place;
    text_format(error->message, sizeof error->message, "%s takes a colon, as in %s:NAME", term->name,
                term->name);
    return false;
}

static Choices choices_of_value(const Vocabulary *vocabulary, const Term *term, const char *typed) {
    Choices choices = {.nearest = {.typed = typed}};
    for (size_t i = 0; i < vocabulary->list.count; i++) {
        const Vocable *vocable = &vocabulary->list.items[i];
        /* A winner may be given by its team's label. */
        const bool is_team = vocable->kind == VOCABLE_FIELD && text_equal(vocable->name, "team");
        const bool is_own =
            vocable_kind_serves(vocable->kind, term->field) && spelling_equal(vocable->name, term->name);
        if (!is_own && !(is_team && term->field == FIELD_WINNER)) continue;
        choices.is_partial |= vocable->values.list.count >= VOCABLE_MOST_VALUES;
        for (size_t v = 0; v < vocable->values.list.count; v++)
            offer(&choices, vocable->values.list.items[v]);
    }
    return choices;
}

/* A team or a name must exist. Any other value may simply never have come up, as a cause of death may not, so
 * it is refused only if it looks like a slip. */
static bool check_values(const Vocabulary *vocabulary, const Term *term, QueryError *error) {
    const bool is_name = term->field == FIELD_NAME || term->field == FIELD_TEAM;
    if (term->field == FIELD_KIND || term->field == FIELD_ROUND) return true;
    for (const TermValue *value = term->values; value < term->values + term->value_count; value++) {
        if (!isnan(value->number)) continue;
        const Choices choices = choices_of_value(vocabulary, term, value->text);
        const bool is_slip = nearest_is_close(&choices.nearest) && !strpbrk(value->text, "0123456789");
        if (choices.has_it || choices.is_partial || (!is_name && !is_slip)) continue;
        char what[96];
        text_format(what, sizeof what, "the %s", term->name);
        return refuse(error, value->place, what, &choices);
    }
    return true;
}

bool vocabulary_check(const Vocabulary *vocabulary, const Query *query, QueryError *error) {
    for (const QueryStep *step = query->steps.items; step < query->steps.items + query->steps.count; step++) {
        for (const Term *term = step->terms; term < step->terms + step->term_count; term++) {
            if ((term->kind == TERM_EVENT || term->kind == TERM_IN) && !check_names(vocabulary, term, error))
                return false;
            if (term->kind == TERM_COMPARISON &&
                !(check_field(vocabulary, term, error) && check_values(vocabulary, term, error)))
                return false;
        }
    }
    return true;
}
