/* A replay in memory. It grows a record at a time, in order, and can be read between any two, which is all
 * that live view needs. A zeroed one is empty. It owns its texts, which never move, and equal names, teams
 * and text values share one pointer. Any number of threads may read it while none adds to it. */
#pragma once

#include "formats/base/limits.h"
#include "formats/base/lookup.h"
#include "formats/base/problems.h"
#include "formats/replay/level_store.h"
#include "formats/replay/record.h"
#include "formats/replay/shape_log.h"
#include "formats/replay/track.h"

/* A life, or a part of one: a `describe` record ends a part and begins the next, with no gap in the track or
 * the states. So whatever looks up the Life at a time has the description of that time. */
typedef struct {
    Millis start, end; /* present from `start` up to `end`, which is MILLIS_FOREVER if it never left */
    uint32_t first_point, end_point; /* its part of the entity's track */
    double first_heading_deg;        /* from the spawn, or NAN */
    Description description;         /* with what carried over; `kind` is never unstated */
    uint32_t occupant;               /* index in the replay's occupants */
    uint32_t next_of_occupant;       /* index in the entity's lives, or NO_INDEX */
    uint32_t birth;                  /* index of the life's first part */
    Millis born;                     /* and when that began */
    EntityId carried_by;             /* or NOBODY */
    bool goes_on;                    /* in the next part */
    bool died;                       /* its despawn said so */
} Life;

typedef struct {
    Millis t;
    uint32_t life;          /* the value holds only during the life with this `birth` */
    uint32_t events_before; /* its place in the order */
    Value value;
} StateChange;

typedef struct {
    const char *name;
    ARRAY(StateChange) changes;
} StateSeries;

/* One that only a `state` record has named has no lives. */
typedef struct {
    EntityId id;
    Track track;
    ARRAY(Life) lives;
    ARRAY(StateSeries) states;
} Entity;

/* An id's lives under one name and kind, on one team. Figures are for each of these, since games reuse ids
 * and players change sides. */
typedef struct {
    uint32_t entity;                /* index in the replay's entities */
    uint32_t first_life, last_life; /* in that entity's lives */
} Occupant;

/* An event's subject or object, as it stood at the event's place in the order. */
typedef struct {
    EntityId id; /* NOBODY when absent */
    uint32_t points_before, lives_before;
} Participant;

typedef struct {
    Millis t;
    uint32_t kind; /* index in `event_kinds` */
    bool key, has_pos;
    Participant subject, object;
    WorldPoint pos;
    const Field *data;
    size_t data_count;
    const char *icon, *caption; /* may be NULL */
} Event;

typedef struct {
    Millis t;
    CameraFields fields; /* everything given or cleared up to `t` */
} CameraChange;

typedef struct {
    ARRAY(CameraChange) changes; /* none if only cuts have named it */
} ReplayCamera;

typedef struct {
    Millis t;
    uint32_t camera; /* index in `cameras`, or NO_INDEX for the whole map */
} Cut;

typedef struct {
    Millis t;
    uint32_t team; /* index in `teams` */
    double value;
} Score;

/* A figure of an entity. It outlasts a life. */
typedef struct {
    Millis t;
    EntityId id;
    uint32_t name; /* index in `stat_names` */
    double value;
} Stat;

typedef struct {
    Millis start, end;         /* MILLIS_FOREVER while it goes on */
    const char *name, *winner; /* may be NULL */
    bool was_ended;            /* by a `round_end`, and not just by the next round */
} Round;

/* How a team is shown, for the whole match. */
typedef struct {
    const char *label; /* or NULL */
    Color color;       /* or COLOR_NONE */
    bool is_renamed;   /* the label is the user's, and so goes into figures and tables too */
} TeamStyle;

typedef struct {
    ReplayHeader header;
    Axes flat_axes;       /* the plane that two-number positions lie in */
    bool has_flat_points; /* whether there were any */
    Millis duration;
    bool ended;
    const char *result, *winner; /* as the `end` record gave them */
    bool was_imported;           /* from a log; the reader sets this too */
    bool complete;               /* the document was closed and no record was damaged; the reader sets this */

    ARRAY(Entity) entities;    /* in order of first mention */
    size_t lived_count;        /* how many of them have a life */
    ARRAY(Occupant) occupants; /* in order of first life */
    size_t life_count;
    size_t sample_count;
    size_t teleport_count;      /* jumps within a life */
    WorldPoint lowest, highest; /* corners of the box around every point, if there is one */
    size_t point_count;

    ARRAY(Event) events;
    Names event_kinds;
    size_t key_event_count;
    ARRAY(Cut) cuts;
    ARRAY(ReplayCamera) cameras;
    Names camera_ids; /* numbered as `cameras` is */
    Names teams;
    ARRAY(TeamStyle) team_styles; /* numbered as `teams` is, but perhaps fewer */
    ARRAY(Score) scores;
    ARRAY(Stat) stats;
    Names stat_names;
    ARRAY(Round) rounds;
    LevelRecords level;
    ShapeLog shapes;

    Lookup entity_by_id, state_by_key, occupant_by_hash;
    ARRAY(uint32_t)
    entity_of_row;     /* who stood in each row of the last sample: nearly always the next one's too */
    double share_read; /* of its file, while that is being loaded; 0 if it is not known */
    Names texts;
    Arena storage;
} Replay;

/* Building */

typedef struct {
    Replay *replay;
    const char *file; /* for messages */
    Problems *problems;
    size_t max_samples; /* 0 for the default limit */
    Axes fallback_axes; /* for two-number positions when the header states no axes */
} ReplayBuilder;

/* Empties the replay and copies the header. */
bool replay_begin(ReplayBuilder *builder, const ReplayHeader *header);
/* `record` is valid and no earlier than the last. False at a limit or when memory ran out. */
bool replay_add(ReplayBuilder *builder, const Record *record);
/* The two above as a sink. Borrows `builder`. */
RecordSink replay_sink(ReplayBuilder *builder);
void replay_free(Replay *replay);
/* Lays what `change` gives over the team's style, adding the team if it is new. False when memory ran out. */
bool replay_style_team(Replay *replay, const char *name, TeamStyle change);
/* Whether `count` samples are within `max_samples`, or within the default if that is 0. Reports it if not. */
bool replay_allows_samples(size_t count, size_t max_samples, const char *file, int64_t line,
                           Problems *problems);

/* Reading */

typedef struct {
    const Life *life; /* NULL when the entity is absent */
    bool placed;      /* false before the life's first point */
    WorldPoint pos;
    double heading_deg; /* NAN if none has been given */
} Pose;

/* An entity's name, or its id written out if it has none. */
typedef struct {
    char text[LIMIT_NAME_BYTES + 1];
} EntityLabel;

/* The header's interval, or 0.1 s. */
double replay_interval_s(const Replay *replay);
const char *replay_tag(const Replay *replay, const char *name);
/* NULL if no record named it. */
const Entity *replay_entity(const Replay *replay, EntityId id);
/* The cut in force at `t`, or NULL before the first. */
const Cut *replay_cut_at(const Replay *replay, Millis t);
/* The round that began last by `t`, even if it has ended since; NULL before the first. */
const Round *replay_round_at(const Replay *replay, Millis t);
/* Its name, else `Round 3`. */
EntityLabel round_label(const Replay *replay, const Round *round);
/* NO_INDEX for NULL, or for a name that is no team's. */
uint32_t replay_team(const Replay *replay, const char *name);
/* The label is never NULL: a team without one goes by its name. */
TeamStyle replay_team_style(const Replay *replay, uint32_t team);
/* What output calls a team: `name`, which may be NULL, unless the user has renamed it. */
const char *replay_team_name(const Replay *replay, const char *name);
/* The box around every point, in the plane of `axes`. */
PlaneBox replay_bounds(const Replay *replay, Axes axes);

/* What all of an occupant's lives share is its name, kind and team. */
static inline const Life *occupant_first_life(const Replay *replay, const Occupant *occupant) {
    return &replay->entities.items[occupant->entity].lives.items[occupant->first_life];
}

/* The first and the last of the track's points that shape this part's way, which may lie in its other parts.
 */
static inline uint32_t life_first_point(const Entity *entity, const Life *life) {
    return entity->lives.items[life->birth].first_point;
}

static inline uint32_t life_end_point(const Entity *entity, const Life *life) {
    const bool leads_on = life->goes_on && life->end_point < entity->track.count &&
                          !track_head(&entity->track, life->end_point).starts_run;
    return life->end_point + leads_on;
}

static inline bool life_is_birth(const Entity *entity, const Life *life) {
    return life == &entity->lives.items[life->birth];
}

/* The same occupant's next life, or NULL. */
static inline const Life *life_next_of_occupant(const Entity *entity, const Life *life) {
    return life->next_of_occupant == NO_INDEX ? NULL : &entity->lives.items[life->next_of_occupant];
}

static inline bool entity_ever_plays(const Entity *entity) {
    for (size_t i = 0; i < entity->lives.count; i++) {
        if (entity->lives.items[i].description.kind == KIND_PLAYER) return true;
    }
    return false;
}

Pose entity_pose(const Entity *entity, Millis t);
/* Its present or last position, even after it has left. False if it has not had one yet. */
bool entity_last_seen(const Entity *entity, Millis t, TrackPoint *point);
/* The present life, else the last before `t`, else the first. NULL only if it has none. */
const Life *entity_nearest_life(const Entity *entity, Millis t);
EntityLabel entity_label(const Entity *entity, Millis t);
/* NULL if the state has no value at `t`. */
const Value *entity_state(const Entity *entity, const StateSeries *series, Millis t);

const char *event_name(const Replay *replay, const Event *event);
bool event_is_highlight(const Replay *replay, const Event *event);
/* Its `pos`, else its object's, else its subject's. False if it has no place. */
bool event_position(const Replay *replay, const Event *event, WorldPoint *pos);
bool event_participant_position(const Replay *replay, const Event *event, Participant who, WorldPoint *pos);
