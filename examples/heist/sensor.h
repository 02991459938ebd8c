/* The sentry's eyes. They publish TargetLock, TargetLost, TargetInRange and TargetOutOfRange, always in
 * pairs, and know nothing of what the sentry does about it. Zeroed, they have no target. */
#ifndef HEIST_SENSOR_H
#define HEIST_SENSOR_H

#include "world.h"

#define SENSOR_RANGE 15.0
#define SENSOR_MEMORY_SECONDS 1.5
#define FIRING_RANGE 12.0

typedef struct {
    EntityId target;
    bool in_range;
    double seen_at;
} Sensor;

void sensor_update(Sensor *sensor, World *world);

#endif
