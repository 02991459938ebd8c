/* Which matches, lives and moments an analysis counts, and where its clock starts. */
#pragma once

#include "viewer/analysis/story.h"
#include "viewer/playback/match.h"

#define FILTER_MOST_TAGS 32

/* Time zero is the start of the match, of each life, of each round, or the first event of a name. For rounds,
 * the match must have been opened with `cuts_rounds`. */
typedef enum { ALIGN_START, ALIGN_LIFE, ALIGN_ROUND, ALIGN_EVENT } Alignment;
extern const char *const ALIGNMENT_KEYWORDS[];

/* A zeroed one counts every player, everywhere, all the time. Its texts are borrowed. */
typedef struct {
    const char *team;  /* NULL for all */
    EntityKind kind;   /* unstated counts players */
    bool every_kind;   /* overrides `kind` */
    const char *floor; /* a name in any case, or NULL for all */
    /* Each `KEY=VALUE`. A match needs every key that is named, with one of the values given for it. See
     * tags.h. */
    const char *tags[FILTER_MOST_TAGS];
    size_t tag_count;
    Alignment align;
    const char *align_event;
    bool has_from, has_to;
    Millis from, to; /* on the aligned clock, so they may be negative */
} Filter;

/* Why a match is left out. */
typedef enum {
    MATCH_COUNTS,
    MATCH_LACKS_TAG,
    MATCH_LACKS_EVENT,
    MATCH_LACKS_FLOOR,
    MATCH_FIT_COUNT
} MatchFit;

/* A filter applied to one match. Borrows both. */
typedef struct {
    const Filter *filter;
    const Match *match;
    MatchFit fit;
    int32_t floor;
    Millis zero; /* when the aligning event happened, else 0 */
} Scope;

typedef struct {
    Millis from, to;
} TimeRange;

Scope scope_of(const Filter *filter, const Match *match);
/* By team and kind. */
bool scope_counts_life(const Scope *scope, const Life *life);
/* The match's time at which the aligned clock reads zero. `life` may be NULL. */
Millis scope_zero(const Scope *scope, const Life *life);
/* The filter's range on the match's own clock. `life` may be NULL. */
TimeRange scope_range(const Scope *scope, const Life *life);
bool scope_counts_place(const Scope *scope, WorldPoint pos);
/* Whether something that an entity did or suffered at `t` counts. Unless a team or a kind was asked for,
 * anyone's does, and NOBODY's. */
bool scope_counts_moment(const Scope *scope, EntityId id, Millis t);
/* The same in a known life, which may be NULL. */
bool scope_counts_moment_of(const Scope *scope, const Life *life, Millis t);
/* The same for a death, as something that its victim suffered, on a floor that counts. */
bool scope_counts_death(const Scope *scope, const Death *death);
/* And as something that its killer did. */
bool scope_counts_kill(const Scope *scope, const Death *death);

static inline bool filter_states_kind(const Filter *filter) {
    return filter->kind != KIND_UNSTATED && !filter->every_kind;
}
