#include "viewer/playback/strays.h"

#define PROBES 255
#define LEAST_POINTS 10
#define MOST_STRAY_SHARE 0.02
/* Points are sorted into rings about their middle, each twice as wide as the last. */
#define RINGS 64
#define INNERMOST_EXPONENT (-30)
/* Strays lie beyond this many empty rings. As many filled ones in a row are someone walking out there. */
#define GAP_RINGS 3

typedef struct {
    size_t count;
    PlaneBox box;
    Millis first_t;
    PlanePoint first_at;
} Ring;

typedef struct {
    PlanePoint middle;
    PlaneBox map_bounds;
    Ring rings[RINGS];
} Rings;

static double distance_by_axis(PlanePoint p, PlanePoint q) {
    return greater(fabs(p.a - q.a), fabs(p.b - q.b));
}

/* The middle of some evenly chosen points, and the distance from it within which nine in ten of them lie. */
static double probe(const Replay *replay, Axes axes, PlanePoint *middle) {
    double along_a[PROBES], along_b[PROBES], distances[PROBES];
    PlanePoint points[PROBES];
    size_t entity = 0, passed = 0;
    for (size_t i = 0; i < PROBES; i++) {
        const size_t wanted = (size_t)((uint64_t)replay->point_count * i / PROBES);
        while (wanted >= passed + replay->entities.items[entity].track.count)
            passed += replay->entities.items[entity++].track.count;
        points[i] =
            axes_to_plane(axes, track_position(&replay->entities.items[entity].track, wanted - passed));
        along_a[i] = points[i].a;
        along_b[i] = points[i].b;
    }
    array_sort(along_a, PROBES, sizeof *along_a, compare_doubles);
    array_sort(along_b, PROBES, sizeof *along_b, compare_doubles);
    *middle = (PlanePoint){along_a[PROBES / 2], along_b[PROBES / 2]};
    for (size_t i = 0; i < PROBES; i++) distances[i] = distance_by_axis(points[i], *middle);
    array_sort(distances, PROBES, sizeof *distances, compare_doubles);
    return distances[PROBES * 9 / 10];
}

static void add_point(Rings *survey, Millis t, PlanePoint at) {
    const double distance = distance_by_axis(at, survey->middle);
    const int32_t exponent = distance > 0 ? ilogb(distance) : INNERMOST_EXPONENT;
    Ring *ring = &survey->rings[(size_t)clamp(exponent - INNERMOST_EXPONENT, 0, RINGS - 1)];
    if (ring->count++ == 0 || t < ring->first_t) {
        ring->first_t = t;
        ring->first_at = at;
    }
    ring->box = box_include(ring->box, at);
}

static void sort_into_rings(Rings *survey, const Replay *replay, Axes axes) {
    for (size_t i = 0; i < RINGS; i++) survey->rings[i].box = PLANE_BOX_EMPTY;
    for (size_t e = 0; e < replay->entities.count; e++) {
        const Track *track = &replay->entities.items[e].track;
        for (size_t i = 0; i < track->count; i++)
            add_point(survey, track_time(track, i), axes_to_plane(axes, track_position(track, i)));
    }
    for (size_t i = 0; i < replay->events.count; i++) {
        const Event *event = &replay->events.items[i];
        if (event->has_pos) add_point(survey, event->t, axes_to_plane(axes, event->pos));
    }
}

static size_t filled_among(const Ring *rings, size_t first, size_t end) {
    size_t filled = 0;
    for (size_t i = first; i < end && i < RINGS; i++) filled += rings[i].count > 0;
    return filled;
}

/* The innermost ring of strays, or RINGS. */
static size_t first_stray_ring(const Rings *survey, size_t most_strays) {
    const Ring *rings = survey->rings;
    size_t first = RINGS, beyond = 0;
    for (size_t i = RINGS - 1; i > GAP_RINGS; i--) {
        if (rings[i].count == 0) continue;
        beyond += rings[i].count;
        const bool is_on_map = box_contains(survey->map_bounds, rings[i].first_at);
        const bool is_walk = filled_among(rings, i, i + GAP_RINGS) == GAP_RINGS;
        if (beyond > most_strays || is_on_map || is_walk) break;
        /* Ring 0 is the middle itself: where nobody else has moved, one who has is not astray. */
        if (filled_among(rings, i - GAP_RINGS, i) == 0 && filled_among(rings, 1, i) > 0) first = i;
    }
    return first;
}

Strays strays_find(const Replay *replay, Axes axes, PlaneBox map_bounds) {
    if (replay->point_count < LEAST_POINTS) return (Strays){0};
    PlaneBox all = replay_bounds(replay, axes);
    for (size_t i = 0; i < replay->events.count; i++) {
        if (replay->events.items[i].has_pos)
            all = box_include(all, axes_to_plane(axes, replay->events.items[i].pos));
    }
    /* Nearly every match is cleared by one of these two, without a look at each point. */
    if (box_contains(map_bounds, all.min) && box_contains(map_bounds, all.max)) return (Strays){0};
    Rings survey = {.map_bounds = map_bounds};
    const double reach = probe(replay, axes, &survey.middle) * (1 << GAP_RINGS);
    if (greater(distance_by_axis(all.min, survey.middle), distance_by_axis(all.max, survey.middle)) <= reach)
        return (Strays){0};

    sort_into_rings(&survey, replay, axes);
    const size_t first =
        first_stray_ring(&survey, (size_t)greater((double)replay->point_count * MOST_STRAY_SHARE, 1));
    Strays strays = {.around_the_rest = PLANE_BOX_EMPTY, .first_t = MILLIS_FOREVER};
    for (size_t i = 0; i < RINGS; i++) {
        const Ring *ring = &survey.rings[i];
        if (i < first) {
            strays.around_the_rest = box_union(strays.around_the_rest, ring->box);
            continue;
        }
        strays.count += ring->count;
        if (ring->count == 0 || ring->first_t >= strays.first_t) continue;
        strays.first_t = ring->first_t;
        strays.first_at = ring->first_at;
    }
    return strays;
}
