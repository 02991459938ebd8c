/* One query at work on one match: what the parts of find_in_match share. */
#pragma once

#include "viewer/analysis/find/condition.h"
#include "viewer/analysis/find/find.h"
#include "viewer/analysis/moment.h"

/* In the order that they take within one instant of one life. */
typedef enum {
    HIT_SPAWN,
    HIT_TELEPORT,
    HIT_EVENT,
    HIT_CLOSE_CALL,
    HIT_FINDING,
    HIT_KILL,
    HIT_DEATH,
    HIT_STRETCH
} HitKind;

/* What one step of a query found: an occurrence or a stretch. */
typedef struct {
    Millis start, end;
    Millis length; /* for `for`: a sighting or a stall is found at its start, but lasts */
    EntityId entity;
    uint32_t life; /* index in the entity's lives, or NO_INDEX */
    uint32_t birth;
    HitKind kind;
    uint32_t index; /* of the event, death, close call, finding or point */
} Hit;

typedef ARRAY(Hit) Hits;
typedef ARRAY(Condition) Conditions;

/* What the caller did not bring is worked out when a term first needs it. */
typedef struct {
    const Query *query;
    const Match *match;
    const Story *story;
    const CloseCalls *calls;
    Scope scope;
    Progress progress;
    Story own_story;
    CloseCalls own_calls;
    Moments findings;
    bool has_findings;
    Areas areas;
    ARRAY(Conditions) conditions; /* of each step, the cheapest first */
} Finder;

/* All are false when memory ran out or the progress cancelled. */

/* Either way, end it. It must not move meanwhile. */
bool finder_begin(Finder *finder, const Query *query, const FindSource *source, Progress progress);
void finder_end(Finder *finder);
bool finder_need_story(Finder *finder);
bool finder_need_calls(Finder *finder);
bool finder_need_findings(Finder *finder);
/* As things stood at the hit's start. */
Probe finder_probe(const Finder *finder, const Hit *hit);

/* Each adds the hits at which the step's terms hold, `for` and `first` aside, in no order. */
bool finder_occurrences(Finder *finder, size_t step, Hits *hits);
bool finder_stretches(Finder *finder, size_t step, Hits *hits);

/* Adds the moment that runs from a hit of the first step to one of the last, in words, unless they lack one
 * of the query's. */
bool finder_tell(const Finder *finder, const Hit *first, const Hit *last, Found moment, FoundList *found);
