/* Something worth going to. Lists, heat, findings and recaps are all made of these. */
#pragma once

#include "viewer/analysis/close_calls.h"
#include "viewer/analysis/story.h"

typedef enum {
    MOMENT_CUT,
    MOMENT_EVENT,
    MOMENT_CLOSE_CALL,
    MOMENT_NOTE,
    MOMENT_DEATH,
    MOMENT_SCORE,
    MOMENT_STAY, /* at a hot spot */
    MOMENT_STALL,
    MOMENT_BACKTRACK,
    MOMENT_UNVISITED
} MomentKind;

typedef struct {
    Millis t; /* the instant to go to; first, for COUNT_UNTIL */
    Millis start, end;
    MomentKind kind;
    uint32_t match;  /* which of several */
    uint32_t index;  /* of the cut, event, close call, note, death or score, in its own list */
    EntityId entity; /* or NOBODY */
    bool has_pos;    /* an event's is looked up when it is wanted: see moment_place */
    WorldPoint pos;
    double weight;    /* for ranking */
    const char *text; /* NULL where the words come from the cut, event or close call */
} Moment;

/* An ARRAY with room for its moments' texts. A zeroed one is empty. */
typedef struct {
    Moment *items;
    size_t count, capacity;
    Arena texts;
} Moments;

typedef struct {
    char name[256], details[256];
} MomentWords;

typedef struct {
    char text[256];
} Caption;

Moment moment_of_cut(const Replay *replay, uint32_t index);
Moment moment_of_event(const Replay *replay, uint32_t index);
/* At its closest. */
Moment moment_of_close_call(const Replay *replay, const CloseCalls *calls, uint32_t index);

/* Its entity is the victim. */
Moment moment_of_death(const Story *story, uint32_t index);

/* False if it has no place. */
bool moment_place(const Moment *moment, const Match *match, WorldPoint *pos);
/* `Steal` and `Thief`; `Seen 0.8 s` and `Thief, Door`. */
MomentWords moment_words(const Moment *moment, const Match *match, const CloseCalls *calls,
                         const Story *story);
/* Those on one line. */
Caption moment_caption(const Moment *moment, const Match *match, const CloseCalls *calls, const Story *story);

/* Keeps a copy of its text. False when memory ran out. */
bool moments_add(Moments *moments, Moment moment);
void moments_free(Moments *moments);
