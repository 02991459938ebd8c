/* An entity as it stood at one moment, and what a query's fields read there. Everything is borrowed. */
#pragma once

#include "viewer/analysis/find/query.h"
#include "viewer/analysis/story.h"
#include "viewer/playback/match.h"

/* A zeroed one is nobody. */
typedef struct {
    const Entity *entity;
    const Life *life;       /* its present one, else its last; may be NULL */
    Millis t;               /* as of when it is read: for a death, just before it */
    uint32_t events_before; /* of the changes of state at `t`, those ahead of this event count */
    size_t points_before;   /* 0 until it has a place */
    bool has_pos;
    WorldPoint pos;
} Party;

typedef struct {
    Millis t;
    Party who, other;
    const Event *event; /* whose data it has; may be NULL */
    const Death *death; /* may be NULL */
} Probe;

/* A field's value. With neither a number nor a text it has none. */
typedef struct {
    double number;            /* or NAN */
    const char *text, *alias; /* what else it goes by, such as a team's label; either may be NULL */
    Millis until;             /* it is the same up to then, unless it is a position, a distance or the time */
} Reading;

/* During a life, after all that happened at `t`. */
Party party_at(const Entity *entity, const Life *life, Millis t);
Probe probe_of_event(const Replay *replay, uint32_t index);
/* Of the victim, or else of the killer. */
Probe probe_of_death(const Replay *replay, const Death *death, bool is_of_victim);

/* The point that the party is moving toward, in a straight line. False if it stands still. Either way,
 * `*until` is when that may change. */
bool party_heads_for(const Party *party, WorldPoint *goal, Millis *until);
/* Whether the life of `entity` makes it an enemy of the party. Those with no team are each on their own. */
bool party_has_enemy(const Party *party, const Entity *entity, const Life *life);

/* `story` may be NULL unless the term is of `winner` or `cause`. */
Reading probe_read(const Probe *probe, const Term *term, const Match *match, const Story *story);

static inline const Party *probe_party(const Probe *probe, const Term *term) {
    return term->is_of_other ? &probe->other : &probe->who;
}

static inline bool reading_has_value(const Reading *reading) {
    return reading->text || !isnan(reading->number);
}
