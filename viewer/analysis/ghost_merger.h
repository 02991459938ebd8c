/* What the files that merge matches into ghosts share. */
#pragma once

#include "formats/convert/map_reference.h"
#include "viewer/analysis/ghosts.h"

/* An event of a match, as the ghosts have it. */
typedef struct {
    const Event *event;
    const char *icon;
    uint32_t source;
    EntityId subject, object;
    uint32_t subject_points, object_points;
} HeldEvent;

/* An event, a stat or a shape on the merged clock, waiting to be added in order. Far smaller than its record,
 * since those of every match wait at once. */
typedef struct {
    int32_t t;
    RecordType type;
    const void *held; /* a HeldEvent, a ScoreRecord or a ShapeRecord */
} Waiting;

typedef struct {
    Ghosts *ghosts;
    const GhostOptions *options;
    const Match *const *sources;
    Filter filter;
    ReplayBuilder builder;
    Axes axes;
    Millis duration;
    bool labels_by_path;
    ARRAY(Waiting) waiting;
    Names texts;
    Arena held;

    /* Of the match in hand. */
    Scope scope;
    const char *tag;      /* its value of the tag that gives the colours, or its winner; may be NULL */
    FolderChange folders; /* from its own to the merged match's */
    Lookup ghost_of_life;
    Lookup first_point_of_life; /* in its ghost's track */
} Merger;

static inline uint64_t life_key(const Life *life) {
    return (uint64_t)(uintptr_t)life;
}

Millis merger_offset(const Merger *merger, const Scope *scope, const Life *life);
Coordinates merger_place(const Merger *merger, WorldPoint pos);
/* Entities are independent of each other, so each is copied whole and the clock is wound back for the next.
 * That spares sorting every point of every match. */
bool merger_add(Merger *merger, Record record);
bool merger_out_of_memory(const Merger *merger);
/* NULL when memory ran out. */
const char *merger_keep_text(Merger *merger, const char *text);
/* So that an image is found from the merged match's folder. False when memory ran out. */
bool merger_move_icon(Merger *merger, const char **icon);
/* The life that an entity was living at `t`, if that became a ghost. */
const Life *merger_haunting_life(const Merger *merger, EntityId id, Millis t);
EntityId merger_ghost_id(const Merger *merger, const Life *life);

/* ghost_lives.c */

/* Numbers the match's ghosts before any is copied, because an owner may come after what it owns. */
bool ghost_lives_enlist(Merger *merger, const Entity *entity, uint32_t source);
bool ghost_lives_copy(Merger *merger, const Entity *entity, const Life *life);
/* A team's colour depends on the other teams, so it can be settled only once all are known. */
bool ghost_lives_dress_teams(Ghosts *ghosts, Replay *merged);

/* ghost_events.c: they are held until every match has been copied, then added in order of time. */

bool ghost_events_hold(Merger *merger, const Event *event, uint32_t source);
bool ghost_events_hold_stat(Merger *merger, const Stat *stat);
bool ghost_events_hold_shape(Merger *merger, const Shape *shape, uint32_t source);
bool ghost_events_add(Merger *merger);
