/* What the small second view shows, and where. It never repeats the main view. */
#pragma once

#include "viewer/scene/map_view.h"

typedef enum { INSET_NOTHING, INSET_WHOLE_MAP, INSET_CUT, INSET_CLOSE_UP } InsetSubject;

typedef struct {
    InsetSubject subject;
    Shot shot;
    const Entity *followed; /* in a close-up */
    Rect place;             /* in points */
    double faded;           /* from 0 for not at all, to 1 for gone */
} Inset;

/* `scale` is the main view's pixels to a point. */
Inset inset_choose(const Scene *scene, const MapViewLayout *layout, const Viewport *main_view, double scale);
/* Of one that goes over a corner of `area`. */
double inset_floating_width(Rect area);

static inline bool inset_has_own_place(const MapViewLayout *layout) {
    return layout->inset.width > 0 && layout->inset.height > 0;
}
