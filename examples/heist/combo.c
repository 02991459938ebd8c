#include "combo.h"

enum { BLOW_PERCENT = 40 };

static const struct {
    const char *name;
    int frames;
    int chain_percent; /* how much must be done before a queued press takes over */
    ComboState next;
} STATES[] = {
    [COMBO_IDLE] = {"Idle", 0, 0, COMBO_ATTACK1},
    [COMBO_ATTACK1] = {"Attack1", 40, 60, COMBO_ATTACK2},
    [COMBO_ATTACK2] = {"Attack2", 40, 80, COMBO_ATTACK3},
    [COMBO_ATTACK3] = {"Attack3", 50, 100, COMBO_IDLE},
};

static int frame_at(const Combo *combo, int percent) {
    return STATES[combo->state].frames * percent / 100;
}

bool combo_update(Combo *combo, bool pressed) {
    combo->frames++;
    combo->queued = combo->queued || pressed;
    if (combo->queued && combo->frames >= frame_at(combo, STATES[combo->state].chain_percent)) {
        *combo = (Combo){.state = STATES[combo->state].next};
    } else if (combo->frames >= frame_at(combo, 100)) {
        *combo = (Combo){.state = COMBO_IDLE};
    }
    return combo->state != COMBO_IDLE && combo->frames == frame_at(combo, BLOW_PERCENT);
}

double combo_progress(const Combo *combo) {
    return combo->state == COMBO_IDLE ? 0 : (double)combo->frames / STATES[combo->state].frames;
}

const char *combo_name(ComboState state) {
    return STATES[state].name;
}
