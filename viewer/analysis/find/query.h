/* A question about matches, parsed. docs/finding.md has the language. */
#pragma once

#include "formats/base/arena.h"
#include "formats/base/array.h"
#include "formats/base/limits.h"
#include "formats/base/millis.h"
#include "formats/base/problems.h"

#define QUERY_MOST_BYTES 1000

/* A part of a query's text, in bytes. */
typedef struct {
    size_t at, length;
} QuerySpan;

typedef struct {
    QuerySpan place;
    char message[320];
} QueryError;

typedef enum { TERM_EVENT, TERM_ON, TERM_IN, TERM_COMPARISON, TERM_FOR, TERM_FIRST, TERM_AMONG } TermKind;

typedef enum {
    ON_DEATH,
    ON_KILL,
    ON_SPAWN,
    ON_TELEPORT,
    ON_SEEN,
    ON_NEAR_MISS,
    ON_STALL,
    ON_BACKTRACK,
    ON_COUNT
} Occasion;
extern const char *const OCCASION_KEYWORDS[];

typedef enum { FIRST_OF_LIFE, FIRST_OF_ROUND, FIRST_OF_MATCH } FirstOf;
extern const char *const FIRST_OF_KEYWORDS[];

typedef enum {
    FIELD_NAME,
    FIELD_TEAM,
    FIELD_KIND,
    FIELD_ID,
    FIELD_T,
    FIELD_X,
    FIELD_Y,
    FIELD_Z,
    FIELD_SPEED,
    FIELD_ENEMY,
    FIELD_ROUND,
    FIELD_RESULT,
    FIELD_WINNER,
    FIELD_CAUSE,
    /* These go by the term's `name`. */
    FIELD_DATA,
    FIELD_STATE,
    FIELD_TAG,
    FIELD_ANY
} QueryField;
/* Of those before FIELD_DATA. */
extern const char *const QUERY_FIELD_KEYWORDS[];

typedef enum { IS_EQUAL, IS_UNEQUAL, IS_LESS, IS_AT_MOST, IS_MORE, IS_AT_LEAST } Relation;

/* One of a term's alternatives. */
typedef struct {
    QuerySpan place;
    const char *text; /* without its quotes */
    double number;    /* NAN if it is none; a time is in seconds */
    int32_t keyword;  /* the Occasion, FirstOf or EntityKind that it names */
} TermValue;

typedef struct {
    TermKind kind;
    QuerySpan place;
    bool is_denied;
    bool is_of_sequence; /* a `for` or `first` after `within`: it picks among the joined moments */
    const TermValue *values;
    size_t value_count;
    Relation relation; /* of a comparison, or of `for` */
    /* Of a comparison. */
    QueryField field;
    const char *name;
    QuerySpan name_place;
    bool is_of_other;
    bool is_of_place; /* `place.x`: where the event itself was */
} Term;

/* The terms between one `then` and the next. */
typedef struct {
    const Term *terms;
    size_t term_count;
    Millis within; /* of the last step's end; MILLIS_FOREVER if unstated */
} QueryStep;

typedef struct Selection Selection;

/* A zeroed one is empty. It may be moved in memory, and any number of threads may read it. */
typedef struct {
    const char *text;
    ARRAY(QueryStep) steps;
    ARRAY(const char *) words; /* each must appear in a moment's name or text */
    /* Its `among:` term, or NULL. Whoever parsed it looks up the selection of that name, and lends it. */
    const Term *among_term;
    const Selection *among;
    Arena storage;
} Query;

typedef struct {
    char text[QUERY_MOST_BYTES + 1];
} QueryText;

/* On failure the query is empty. */
bool query_parse(Query *query, const char *text, QueryError *error);
/* The same for the window: a word that is no term is one to look for, and there is `among:`. */
bool query_parse_with_words(Query *query, const char *text, QueryError *error);
void query_free(Query *query);

/* `query` may be NULL. */
static inline bool query_is_asked(const Query *query) {
    return query && query->steps.count > 0;
}

static inline bool term_is_occurrence(const Term *term) {
    return term->kind == TERM_EVENT || term->kind == TERM_ON;
}

/* Whether a term holds at a time, rather than naming occurrences or picking among moments. */
static inline bool term_is_condition(const Term *term) {
    return term->kind == TERM_IN || term->kind == TERM_COMPARISON;
}

/* Whether a number stands in the term's relation to one of its values; for `!=`, to all. NAN never does. */
bool term_accepts_number(const Term *term, double number);
/* Whether one of its values is this text, in any case. It may be NULL. */
bool term_names(const Term *term, const char *text);
/* Whether its moments are occurrences, rather than stretches. */
bool query_step_has_occurrences(const QueryStep *step);

/* The first word from `from` on: a term, `then`, `within` or its seconds. The text need not parse. Its length
 * is 0 if there is none. */
QuerySpan query_next_word(const char *text, size_t from);
/* Whether the text is meant as a query, rather than as bare words to look for. */
bool query_has_terms(const char *text);
/* `lead` and then `name`, quoted if it must be: `in:"Great hall"`. */
QueryText query_spell(const char *lead, const char *name);
