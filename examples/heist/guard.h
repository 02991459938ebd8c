/* The guard at the monitors, who watches one camera at a time and grows suspicious of what it shows. */
#ifndef HEIST_GUARD_H
#define HEIST_GUARD_H

#include "world.h"

#define SUSPICION_ALERT 30.0 /* from here on a sighting brings the sentry */
#define SUSPICION_CERTAIN 100.0

typedef struct {
    int camera; /* index in CAMERAS */
    bool sees_thief;
    double suspicion, reported_suspicion;
    double cuts_at, may_alert_at;
} Guard;

void guard_init(Guard *guard, World *world);
void guard_update(Guard *guard, World *world);

#endif
