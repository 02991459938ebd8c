/* The thief, who is steered alike by a player's keys and by the bot. */
#ifndef HEIST_THIEF_H
#define HEIST_THIEF_H

#include "combo.h"
#include "world.h"

#define FULL_HEALTH 100.0
#define STRIKE_REACH 2.2
#define BLEND_DISTANCE 2.2

/* What the thief is told to do in one frame. */
typedef struct {
    Vec move; /* full speed at a length of 1 or more */
    bool run;
    bool attack, smoke, decoy; /* pressed in this frame */
} Input;

typedef struct {
    World *world;
    Combo combo;
    double health;
    double action_holds_until;
} Thief;

void thief_init(Thief *thief, World *world);
void thief_update(Thief *thief, World *world, const Input *input);

#endif
