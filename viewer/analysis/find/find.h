/* The moments of a match that answer a query. */
#pragma once

#include "viewer/analysis/close_calls.h"
#include "viewer/analysis/filter.h"
#include "viewer/analysis/find/query.h"

/* It borrows nothing from its match, so it outlasts it. */
typedef struct {
    Millis start, end; /* equal for an instant */
    Millis match_end;
    uint32_t match;         /* which of several */
    EntityId entity, other; /* either may be NOBODY */
    uint32_t life;          /* index in the entity's lives, or NO_INDEX */
    bool is_player, has_pos;
    WorldPoint pos;      /* at the start */
    const char *name;    /* the entity's; empty for NOBODY */
    const char *what;    /* `Caught`, `Death` or `In Vault` */
    const char *details; /* `by Guard, suspicion 100`; may be empty */
} Found;

/* An ARRAY with room for its moments' texts. A zeroed one is empty. */
typedef struct {
    Found *items;
    size_t count, capacity;
    Arena texts;
} FoundList;

typedef struct {
    char text[512];
} FoundText;

/* A stretch of one entity's time, or with NOBODY of everyone's. */
typedef struct {
    const Match *match;
    EntityId entity;
    Millis from, to;
} Pick;

/* What no query could say, such as the members of a route. `among:` keeps a query to it. */
struct Selection {
    char name[LIMIT_NAME_BYTES + 1];
    ARRAY(Pick) picks;
};

/* Everything is borrowed. What is left NULL is worked out if the query needs it. */
typedef struct {
    const Match *match;
    uint32_t number; /* for the moments' `match` */
    const Story *story;
    const CloseCalls *calls;
    const Filter *filter; /* its range cuts a stretch short; its floor goes by a moment's start */
} FindSource;

/* Adds the match's moments, in order of start. A name that the match lacks is no failure: see
 * vocabulary_check. False when memory ran out or `progress` cancelled. */
bool find_in_match(FoundList *found, const Query *query, const FindSource *source, Progress progress);

/* The same of each in turn, numbered from 0. */
bool find_in_matches(FoundList *found, const Query *query, const Match *matches, size_t count,
                     const Filter *filter, Progress progress);

/* Keeps copies of the texts. False when memory ran out. */
bool found_list_add(FoundList *found, Found moment);
void found_list_free(FoundList *found);
/* How many matches have a moment. The list is in order of match. */
size_t found_list_match_count(const FoundList *found);
/* The life that the moment begins in, or NULL. */
const Life *found_life(const Found *moment, const Match *match);
/* Its entity's name, or `Player 7` for one that has only a number. */
FoundText found_title(const Found *moment);
/* `Caught · by Guard, suspicion 100`. */
FoundText found_text(const Found *moment);
/* `23 moments in 23 of 200 matches`, or `23 moments` of a single match. */
FoundText found_count_text(size_t count, size_t matches_with_any, size_t match_count);
