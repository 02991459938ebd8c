/* Close calls by a brute force that shares no code with the search: it has its own motion and geometry, looks
 * every few milliseconds, and tries thousands of points for each margin. */
#pragma once

#include "tests/support/watched_scene.h"
#include "viewer/analysis/close_calls.h"

#define POINTS_PER_RANGE 1000

static inline bool is_gone(const Walker *walker, int32_t ms) {
    return ms >= walker->dies_at * 1000 && ms < (walker->dies_at + 2) * 1000;
}

static inline Eye walker_at(const Walker *walker, int32_t ms) {
    const int32_t s = is_gone(walker, ms) ? walker->dies_at : ms / 1000;
    const double f = is_gone(walker, ms) || s + 1 == walker->jumps_at ? 0 : ms % 1000 / 1000.0;
    const Spot p = walker->at[s], q = walker->at[s + 1];
    return (Eye){.at = {p.x + (q.x - p.x) * f, p.y + (q.y - p.y) * f},
                 .heading = walker->heading[s] * (1 - f) + walker->heading[s + 1] * f};
}

static inline Eye eye_at(const Scene *scene, int32_t camera, int32_t ms) {
    Eye eye = camera == 0 && ms >= SECONDS * 500 ? scene->changed : scene->eyes[camera];
    const Eye carrier = walker_at(&scene->walkers[WALKERS - 1], ms);
    if (camera == CAMERAS - 1) eye = (Eye){carrier.at, carrier.heading, eye.fov, eye.range};
    return eye;
}

static inline double side(Spot p, Spot q, Spot r) {
    return (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
}

static inline double apart(Spot p, Spot q) {
    return sqrt((p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y));
}

static inline Spot part_way(Spot p, Spot q, double f) {
    return (Spot){p.x + (q.x - p.x) * f, p.y + (q.y - p.y) * f};
}

static inline void place_blockers(Scene *scene, int32_t ms) {
    for (size_t i = 0; i < scene->shape_count; i++) {
        const BlockerLife *life = &scene->shapes[i];
        const double f = fmin(fmax((ms / 1000.0 - life->moves_at) / MOVE_SECONDS, 0), 1);
        Blocker *now = &scene->blockers[i];
        now->stands = ms >= life->comes_at * 1000 && ms < life->goes_at * 1000;
        now->radius = life->first.radius * (1 - f) + life->last.radius * f;
        for (size_t k = 0; k <= i; k++)
            now->points[k] = part_way(life->first.points[k], life->last.points[k], f);
    }
}

static inline bool crosses(Spot p, Spot q, Spot u, Spot v) {
    return side(p, q, u) * side(p, q, v) <= 0 && side(u, v, p) * side(u, v, q) < 0;
}

static inline bool meets_circle(Spot p, Spot q, Spot center, double radius) {
    const double along =
        ((center.x - p.x) * (q.x - p.x) + (center.y - p.y) * (q.y - p.y)) / pow(apart(p, q), 2);
    return apart(part_way(p, q, fmin(fmax(along, 0), 1)), center) < radius;
}

static inline bool meets_triangle(Spot p, Spot q, const Spot *corners) {
    int32_t to_the_left = 0;
    for (size_t i = 0; i < 3; i++) {
        if (crosses(p, q, corners[i], corners[(i + 1) % 3])) return true;
        to_the_left += side(corners[i], corners[(i + 1) % 3], p) > 0;
    }
    return to_the_left % 3 == 0;
}

static inline bool is_blocked(const Scene *scene, Spot p, Spot q) {
    for (size_t i = 0; i < WALLS; i++) {
        if (crosses(p, q, scene->walls[i][0], scene->walls[i][1])) return true;
    }
    const Blocker *circle = &scene->blockers[0], *line = circle + 1, *triangle = circle + 2;
    return (circle->stands && meets_circle(p, q, circle->points[0], circle->radius)) ||
           (line->stands && crosses(p, q, line->points[0], line->points[1])) ||
           (triangle->stands && meets_triangle(p, q, triangle->points));
}

static inline bool faces(Eye eye, double angle) {
    return cos(angle - eye.heading * PI / 180) >= cos(eye.fov * PI / 360);
}

static inline bool sees(const Scene *scene, Eye eye, Spot p) {
    return apart(p, eye.at) <= eye.range && faces(eye, atan2(p.y - eye.at.y, p.x - eye.at.x)) &&
           !is_blocked(scene, eye.at, p);
}

/* Tries the points of one ray from the eye, from step `first` outward. */
static inline double best_on_ray(const Scene *scene, Eye eye, Spot p, double angle, int32_t first,
                                 double best) {
    const Spot way = {cos(angle) * eye.range / POINTS_PER_RANGE, sin(angle) * eye.range / POINTS_PER_RANGE};
    const int32_t level = (int32_t)(apart(p, eye.at) / eye.range * POINTS_PER_RANGE),
                  reach = POINTS_PER_RANGE / 10 + 1;
    if (fabs(side(eye.at, (Spot){eye.at.x + cos(angle), eye.at.y + sin(angle)}, p)) > best ||
        !faces(eye, angle))
        return best;
    for (int32_t i = level - reach > first ? level - reach : first;
         i <= level + reach && i <= POINTS_PER_RANGE; i++) {
        const Spot q = {eye.at.x + way.x * i, eye.at.y + way.y * i};
        if (apart(p, q) < best && !is_blocked(scene, p, q) && !is_blocked(scene, eye.at, q))
            best = apart(p, q);
    }
    return best;
}

/* A straight way into the view enters by the cone's sides, a shadow's edge or the arc. */
static inline double margin_by_edges(const Scene *scene, Eye eye, Spot p) {
    double best = eye.range * 0.1001;
    if (apart(p, eye.at) > eye.range + best) return best;
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        best = best_on_ray(scene, eye, p, (eye.heading + sign * (eye.fov / 2 - 1e-5)) * PI / 180, 0, best);
        for (size_t i = 0; i < 2 * WALLS; i++) {
            const Spot end = scene->walls[i / 2][i % 2];
            best =
                best_on_ray(scene, eye, p, atan2(end.y - eye.at.y, end.x - eye.at.x) + sign * 1e-7, 0, best);
        }
        for (size_t i = 0; i < SHAPES; i++) {
            const Blocker *blocker = &scene->blockers[i];
            for (size_t k = 0; blocker->stands && k <= i; k++) {
                const Spot end = blocker->points[k];
                const double aside = i == 0 ? asin(fmin(blocker->radius / apart(end, eye.at), 1)) : 0;
                best =
                    best_on_ray(scene, eye, p,
                                atan2(end.y - eye.at.y, end.x - eye.at.x) + sign * (aside + 1e-7), 0, best);
            }
        }
    }
    const double bearing = atan2(p.y - eye.at.y, p.x - eye.at.x);
    for (int32_t i = -110; apart(p, eye.at) > eye.range - best && i <= 110; i++) {
        best = best_on_ray(scene, eye, p, bearing + i / 1000.0, POINTS_PER_RANGE, best);
    }
    return best;
}

static inline int32_t ms_from_active(const Scene *scene, int32_t camera, int32_t ms) {
    int32_t least = INT32_MAX;
    for (size_t i = 0; i < CUTS; i++) {
        const int32_t start = scene->cut_ms[i], end = i + 1 < CUTS ? scene->cut_ms[i + 1] : INT32_MAX;
        const int32_t off = ms < start ? start - ms : ms >= end ? ms - end + 1 : 0;
        if (scene->cut_to[i] == camera && off < least) least = off;
    }
    return least;
}

enum { SAFE, NEAR, SEEN };

typedef struct {
    int32_t state;
    double closeness;
} Verdict;

static inline Verdict judge(const Scene *scene, int32_t camera, const Walker *walker, int32_t ms) {
    const int32_t off = ms_from_active(scene, camera, ms);
    if (off > 2000 || is_gone(walker, ms)) return (Verdict){SAFE, 0};
    const Eye eye = eye_at(scene, camera, ms);
    const Spot p = walker_at(walker, ms).at;
    if (sees(scene, eye, p)) return (Verdict){off == 0 ? SEEN : NEAR, off / 2000.0};
    const double closeness = off == 0 ? margin_by_edges(scene, eye, p) / (eye.range / 10) : 2;
    return closeness <= 1 ? (Verdict){NEAR, closeness} : (Verdict){SAFE, 0};
}

static inline void find_by_brute_force(CloseCalls *calls, Scene *scene, uint32_t camera, uint32_t walker) {
    Verdict open = {SAFE, 0};
    int32_t start = 0, before = SAFE;
    for (int32_t ms = 0, step = 0; ms <= SECONDS * 1000; ms += step) {
        place_blockers(scene, ms);
        const Verdict now = ms < SECONDS * 1000 ? judge(scene, (int32_t)camera, &scene->walkers[walker], ms)
                                                : (Verdict){SAFE, 0};
        /* At the edge of a view that shapes cut up, a sighting can fall between two ticks. */
        step =
            scene->shape_count > 0 && now.state == NEAR && now.closeness < 0.01 ? 1 : TICK_MS - ms % TICK_MS;
        if (now.state == open.state) {
            open.closeness = fmin(open.closeness, now.closeness);
            continue;
        }
        if (open.state == SEEN || (open.state == NEAR && before != SEEN && now.state != SEEN)) {
            const CloseCall call = {start,
                                    ms,
                                    .kind = open.state == SEEN ? CLOSE_CALL_SEEN : CLOSE_CALL_NEAR_MISS,
                                    .entity = walker,
                                    .camera = camera,
                                    .closeness = open.closeness};
            assert_true(ARRAY_PUSH(calls->list, call));
        }
        before = open.state;
        open = now;
        start = ms;
    }
}
