#include "viewer/analysis/find/query.h"

#include <math.h>

#include "viewer/analysis/find/spelling.h"

const char *const OCCASION_KEYWORDS[] = {"death",     "kill",  "spawn",     "teleport", "seen",
                                         "near_miss", "stall", "backtrack", NULL};
const char *const FIRST_OF_KEYWORDS[] = {"life", "round", "match", NULL};
const char *const QUERY_FIELD_KEYWORDS[] = {"name",  "team",  "kind",  "id",     "t",      "x",     "y", "z",
                                            "speed", "enemy", "round", "result", "winner", "cause", NULL};

void query_free(Query *query) {
    ARRAY_FREE(query->steps);
    ARRAY_FREE(query->words);
    arena_free(&query->storage);
    *query = (Query){0};
}

static bool relation_holds(Relation relation, double left, double right) {
    switch (relation) {
    case IS_LESS: return left < right;
    case IS_AT_MOST: return left <= right;
    case IS_MORE: return left > right;
    case IS_AT_LEAST: return left >= right;
    default: return left == right;
    }
}

bool term_accepts_number(const Term *term, double number) {
    if (isnan(number)) return false;
    bool has_hit = false;
    for (size_t i = 0; i < term->value_count; i++)
        has_hit |= relation_holds(term->relation, number, term->values[i].number);
    return has_hit != (term->relation == IS_UNEQUAL);
}

bool term_names(const Term *term, const char *text) {
    for (size_t i = 0; i < term->value_count; i++) {
        if (spelling_equal(term->values[i].text, text)) return true;
    }
    return false;
}

bool query_step_has_occurrences(const QueryStep *step) {
    for (size_t i = 0; i < step->term_count; i++) {
        if (term_is_occurrence(&step->terms[i])) return true;
    }
    return false;
}
