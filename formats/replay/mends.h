/* Names and team colours that a user lays over a replay in memory. The file is never changed. */
#pragma once

#include "formats/replay/replay.h"

#define MOST_MENDS 256

typedef enum { MEND_NAME, MEND_COLOR, MEND_KIND_COUNT } MendKind;

/* The option that gives each kind, without its dashes. */
extern const char *const MEND_OPTIONS[MEND_KIND_COUNT];

typedef struct {
    MendKind kind;
    /* `OLD=NEW` or `TEAM=COLOR`. OLD is as recorded: a name, else an id, else a team. `id:` or `team:` before
     * it settles which. */
    const char *pair;
} Mend;

/* Borrowed. Of two for the same thing, the later holds. */
typedef struct {
    const Mend *items;
    size_t count; /* at most MOST_MENDS */
} Mends;

typedef ARRAY(Mend) MendList;

/* Which of them found something to change. */
typedef struct {
    bool has_hit[MOST_MENDS];
} MendHits;

typedef struct {
    uint32_t entity, life;
    const char *name; /* as recorded */
    Color color;
} MendedLife;

/* What was changed in a replay, so that it can be put back. A zeroed one has changed nothing. */
typedef struct {
    ARRAY(MendedLife) lives;
    ARRAY(TeamStyle) team_styles; /* as recorded, for every team; empty if nothing was applied */
    MendHits hits;
} Mending;

/* Whether the pair is well formed. */
bool mend_is_valid(Mend mend);
/* The index of the one with the same kind and the same OLD or TEAM, or NO_INDEX. */
uint32_t mend_list_find(const MendList *list, Mend mend);
/* Puts it last, in place of that one. With nothing after its `=`, it only takes that one out. It stays
 * borrowed. False when memory or room ran out. */
bool mend_list_set(MendList *list, Mend mend);

static inline Mends mend_list_view(const MendList *list) {
    return (Mends){list->items, list->count};
}

/* Undoes what `mending` did before. A team's new name is its label, and its new colour replaces its members'
 * own. False when memory ran out. */
bool mending_apply(Mending *mending, Replay *replay, Mends mends);
/* The replay must be as recorded whenever records are added to it. */
void mending_undo(Mending *mending, Replay *replay);
void mending_free(Mending *mending);
/* May be NULL. */
const char *mending_recorded_name(const Mending *mending, const Replay *replay, const Entity *entity,
                                  const Life *life);

void mend_hits_merge(MendHits *into, const MendHits *from);
/* False, reported, if one hit nothing. `replay` is NULL if there were several. */
bool mends_check(Mends mends, const MendHits *hits, const Replay *replay, const char *file,
                 Problems *problems);
