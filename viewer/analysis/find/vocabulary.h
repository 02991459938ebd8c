/* The names that a query can use on some matches: to complete one, and to catch a misspelling. */
#pragma once

#include "viewer/analysis/find/query.h"
#include "viewer/analysis/story.h"
#include "viewer/playback/match.h"

#define VOCABLE_MOST_VALUES 2000

typedef enum {
    VOCABLE_EVENT,
    VOCABLE_AREA, /* or a zone, or a named shape */
    VOCABLE_DATA,
    VOCABLE_STATE,
    VOCABLE_TAG,
    VOCABLE_FIELD, /* a built-in one that has texts for values, such as `team` */
    VOCABLE_KIND_COUNT
} VocableKind;

typedef struct {
    VocableKind kind;
    const char *name;
    size_t count;           /* of an event: how many there are in all */
    double lowest, highest; /* of its numbers; the lowest is the greater if it has none */
    Names values;           /* its texts, as far as VOCABLE_MOST_VALUES */
} Vocable;

/* A zeroed one is empty. It borrows nothing. */
typedef struct {
    ARRAY(Vocable) list; /* in order of first mention */
    size_t death_count, kill_count;
    bool has_cameras;
    Names names;
    Lookup by_name;
} Vocabulary;

/* `story` may be NULL. Both are false when memory ran out. */
bool vocabulary_add(Vocabulary *vocabulary, const Match *match, const Story *story);
bool vocabulary_merge(Vocabulary *vocabulary, const Vocabulary *other);
void vocabulary_free(Vocabulary *vocabulary);

/* In any case. NULL if there is none. */
const Vocable *vocabulary_find(const Vocabulary *vocabulary, VocableKind kind, const char *name);
/* Whether a term of `field` may read what is of this kind. */
bool vocable_kind_serves(VocableKind kind, QueryField field);

/* False if the query has a name that no match has. The message offers the nearest. */
bool vocabulary_check(const Vocabulary *vocabulary, const Query *query, QueryError *error);
