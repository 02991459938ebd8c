/* The thief's three-hit combo: Idle, Attack1, Attack2, Attack3. A zeroed combo is idle. */
#ifndef HEIST_COMBO_H
#define HEIST_COMBO_H

#include <stdbool.h>

typedef enum { COMBO_IDLE, COMBO_ATTACK1, COMBO_ATTACK2, COMBO_ATTACK3 } ComboState;

typedef struct {
    ComboState state;
    int frames; /* spent in this state */
    bool queued;
} Combo;

/* Runs one frame. A press starts the first attack or queues the next, which takes over once the first is 60%
 * done, or the second 80%. True in the one frame of each attack in which its blow falls. */
bool combo_update(Combo *combo, bool pressed);
/* How much of the current attack is done, from 0 to 1. */
double combo_progress(const Combo *combo);
const char *combo_name(ComboState state);

#endif
