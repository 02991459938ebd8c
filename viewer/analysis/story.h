/* What a match meant: who died, who did it, the score and the winner. docs/formats.md has the definitions. */
#pragma once

#include "formats/replay/replay.h"

typedef struct {
    Millis t;
    EntityId victim, killer;                   /* for a projectile, its owner; the killer may be NOBODY */
    uint32_t victim_occupant, killer_occupant; /* the killer's may be NO_INDEX */
    bool is_kill; /* there is a killer, who is neither the victim nor a team-mate */
    bool has_pos, has_killer_pos;
    WorldPoint pos, killer_pos;
    const char *cause;                 /* may be NULL */
    uint32_t event;                    /* one that told of it, or NO_INDEX */
    uint32_t victim_life, killer_life; /* in each one's lives; the killer's may be NO_INDEX */
} Death;

/* A zeroed one is empty, but for its winner. It borrows texts from the replay. */
typedef struct {
    ARRAY(Death) deaths;            /* in order of time */
    ARRAY(Score) scores;            /* the recorded ones, else the count of rounds won, in order of time */
    uint32_t winner;                /* index in the replay's teams, or NO_INDEX */
    const char *winner_name;        /* that team's, or whoever else the `end` record names; NULL for nobody */
    bool has_killers;               /* so that a column of kills means something */
    double full_health[KIND_COUNT]; /* the highest at a spawn; 0 if that kind has no health */
    ARRAY(struct StoryFigure) figures;
    Arena texts;
} Story;

/* Replaces what `story` held. False when memory ran out. */
bool story_build(Story *story, const Replay *replay);
void story_free(Story *story);
/* Its `winner_name`, without the work of the rest. NULL too when memory ran out. */
const char *story_find_winner_name(const Replay *replay);

/* All as they stand at `t`. */
size_t story_kills(const Story *story, uint32_t occupant, Millis t);
size_t story_deaths(const Story *story, uint32_t occupant, Millis t);
double story_score(const Story *story, uint32_t team, Millis t);
/* `name` is an index in the replay's `stat_names`. NAN if the occupant has no such figure yet. */
double story_stat(const Story *story, uint32_t occupant, uint32_t name, Millis t);
/* The first name from `name` on of which the occupant ever has a figure, or NO_INDEX. */
uint32_t story_next_stat(const Story *story, uint32_t occupant, uint32_t name);
/* From 0 to 1. NAN if the entity is absent or has no health. */
double story_health(const Story *story, const Entity *entity, Millis t);
/* Whether it is absent, or stands with no health left. */
bool story_is_down(const Story *story, const Entity *entity, Millis t);
/* Whether the score bar has a place for this team: it has a score, or there are scores and it has players. */
bool story_has_score(const Story *story, uint32_t team);

/* Whether an event is one of those that tell of a death. */
bool event_tells_of_death(const Replay *replay, const Event *event);
/* The cause as people would say it: `plasma` for `MOD_PLASMA`. Empty if there is none. */
EntityLabel death_cause_text(const Death *death);
