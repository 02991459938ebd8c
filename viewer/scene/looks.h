/* How entities and events are told apart: their colours and sizes. */
#pragma once

#include "viewer/analysis/team_color.h"

/* In points. */
typedef struct {
    double dot_radius, trail_radius, trail_opacity;
    double trail_share; /* of the view's trail length */
    int32_t layer;      /* higher lies on top */
} KindLook;

#define LOOK_LAYERS 4
/* Of full health. At this and below it is shown in red. */
#define LOW_HEALTH 0.3

const KindLook *kind_look(EntityKind kind);
/* Its own colour, else its team's, else its kind's. */
Color entity_color(const Replay *replay, const Entity *entity, const Life *life);
/* Which mark a player's dot carries, for those who cannot tell team colours apart: from 0, which is none,
 * to 3. */
int32_t entity_team_mark(const Replay *replay, const Life *life);
/* The same for a name in every match. */
Color event_color(const char *name);
