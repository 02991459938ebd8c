/* When something that moves in a straight line next crosses a threshold, an edge or a circle. This lets a
 * search look only at the times when an answer can change, however far apart a game's points are. */
#pragma once

#include "formats/base/geometry.h"
#include "formats/base/millis.h"

/* Each call brings `until` forward to the first time after `now` at which the side may differ from that at
 * `now`. Rates are for each millisecond. */
typedef struct {
    Millis now, until;
} Crossing;

void crossing_of_level(Crossing *crossing, double value, double rate, double level);
void crossing_of_polygon(Crossing *crossing, PlanePoint at, PlanePoint rate, const PlanePoint *corners,
                         size_t count);
/* `at` and `rate` are from the circle's centre. */
void crossing_of_circle(Crossing *crossing, PlanePoint at, PlanePoint rate, double radius, double growth);

static inline void crossing_limit(Crossing *crossing, Millis t) {
    if (t > crossing->now && t < crossing->until) crossing->until = t;
}
