/* Close calls against a brute force that shares no code with them: it has its own scene, motion and geometry,
 * looks every few milliseconds, and tries thousands of points for each margin. */
#include "viewer/analysis/close_calls.h"

#include <stdio.h>

#include "tests/support/random.h"
#include "tests/support/written_match.h"
#include "viewer/analysis/close_calls_nearby.h"
#include "viewer/analysis/view_margin.h"

#define SCENES 40
#define WALLS 7
#define SHAPES 3 /* a circle, a line and a triangle, by their number of points */
#define MOVE_SECONDS 3
/* Scenes from this seed on have shapes that block sight. */
#define FIRST_WITH_SHAPES 1000
#define CAMERAS 3 /* the first changes halfway, and the last is carried by the last walker */
#define WALKERS 3
#define SECONDS 24
#define CUTS 6
#define TICK_MS 4
#define TICKS (SECONDS * 1000 / TICK_MS)
#define TOLERANCE_MS 50
#define POINTS_PER_RANGE 1000
/* A first look outlines only a slice of a cone, whose chords are not those of the whole. */
#define CHORD_SLACK 1e-3

typedef struct {
    double x, y;
} Spot;

typedef struct {
    Spot at;
    double heading, fov, range;
} Eye;

typedef struct {
    Spot at[SECONDS + 1];
    double heading[SECONDS + 1];
    int32_t jumps_at, dies_at; /* whole seconds; it is gone for two */
} Walker;

typedef struct {
    Spot points[SHAPES];
    double radius;
    bool stands;
} Blocker;

typedef struct {
    Blocker first, last;
    int32_t comes_at, moves_at, goes_at; /* whole seconds */
} BlockerLife;

typedef struct {
    Spot walls[WALLS][2];
    BlockerLife shapes[SHAPES];
    Blocker blockers[SHAPES]; /* as they stand at the moment that is being judged */
    size_t shape_count;
    Eye eyes[CAMERAS], changed;
    Walker walkers[WALKERS];
    int32_t cut_ms[CUTS], cut_to[CUTS];
} Scene;

typedef struct {
    char text[16384];
    size_t used;
} Text;

static double pick(Random *random, double low, double high) {
    return round(random_between(random, low, high) * 100) / 100;
}

static Spot pick_near(Random *random, Spot center, double reach) {
    const double x = pick(random, fmax(center.x - reach, 0), fmin(center.x + reach, 20));
    return (Spot){x, pick(random, fmax(center.y - reach, 0), fmin(center.y + reach, 20))};
}

static Eye pick_eye(Random *random) {
    Eye eye = {.at = pick_near(random, (Spot){10, 10}, 8)};
    eye.heading = pick(random, 0, 359);
    eye.fov = random_below(random, 8) == 0 ? 360 : pick(random, 20, 220);
    eye.range = pick(random, 5, 14);
    return eye;
}

static BlockerLife pick_shape(Random *random, Spot near) {
    BlockerLife life = {.comes_at = random_below(random, 8)};
    life.moves_at = life.comes_at + 1 + random_below(random, 8);
    life.goes_at = life.moves_at + 1 + random_below(random, 8);
    for (size_t i = 0; i < SHAPES; i++) {
        life.first.points[i] = pick_near(random, near, 4);
        life.last.points[i] = pick_near(random, life.first.points[i], 3);
    }
    life.first.radius = pick(random, 0.3, 2);
    life.last.radius = pick(random, 0.3, 2);
    return life;
}

static Scene make_scene(uint64_t seed) {
    Random random = {seed};
    Scene scene = {.shape_count = seed >= FIRST_WITH_SHAPES ? SHAPES : 0};
    for (size_t i = 0; i < WALLS; i++) {
        scene.walls[i][0] = i % 3 == 1 ? scene.walls[i - 1][1] : pick_near(&random, (Spot){10, 10}, 10);
        scene.walls[i][1] = pick_near(&random, scene.walls[i][0], 5);
    }
    for (size_t i = 0; i < CAMERAS; i++) scene.eyes[i] = pick_eye(&random);
    scene.changed = pick_eye(&random);
    for (size_t i = 0; i < WALKERS; i++) {
        Walker *walker = &scene.walkers[i];
        walker->jumps_at = 2 + random_below(&random, 8);
        walker->dies_at = 12 + random_below(&random, 8);
        for (int32_t s = 0; s <= SECONDS; s++) {
            const bool is_free = s == 0 || s == walker->jumps_at;
            walker->at[s] =
                is_free ? pick_near(&random, (Spot){10, 10}, 10) : pick_near(&random, walker->at[s - 1], 3);
            walker->heading[s] = s == 0 ? 0 : walker->heading[s - 1] + (is_free ? 0 : pick(&random, -50, 50));
        }
    }
    for (int32_t i = 0; i < CUTS; i++) {
        scene.cut_ms[i] = (i * TICKS / CUTS + random_below(&random, TICKS / CUTS)) * TICK_MS;
        scene.cut_to[i] = random_below(&random, CAMERAS);
    }
    for (size_t i = 0; i < scene.shape_count; i++)
        scene.shapes[i] = pick_shape(&random, scene.eyes[random_below(&random, CAMERAS)].at);
    return scene;
}

PRINTF_LIKE(2, 3) static void append(Text *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    text->used += (size_t)vsnprintf(text->text + text->used, sizeof text->text - text->used, format, values);
    va_end(values);
    assert_true(text->used < sizeof text->text);
}

static void append_eye(Text *log, int32_t second, size_t camera, Eye eye) {
    append(log,
           "{'t':%d,'type':'camera','id':'%zu','pos':[%g,%g],'heading':%g,'fov':%g,'range':%g,'team':'g'%s},",
           second, camera, eye.at.x, eye.at.y, eye.heading, eye.fov, eye.range,
           camera == CAMERAS - 1 ? ",'follow':2" : "");
}

static void append_walker(Text *log, const Walker *walker, size_t id, int32_t s) {
    const bool carries = id == WALKERS - 1;
    if (s == 0) append(log, "{'t':0,'type':'spawn','id':%zu,'team':'%s'},", id, carries ? "g" : "t");
    if (s == walker->jumps_at)
        append(log, "{'t':%d,'type':'teleport','id':%zu,'pos':[%g,%g]},", s, id, walker->at[s].x,
               walker->at[s].y);
    if (s == walker->dies_at + 1) return;
    append(log, "{'t':%d,'type':'sample','at':[[%zu,%g,%g,0,%g]]},", s, id, walker->at[s].x, walker->at[s].y,
           walker->heading[s]);
    if (s == walker->dies_at) append(log, "{'t':%d,'type':'despawn','id':%zu},", s, id);
}

static void append_shape(Text *log, const BlockerLife *life, size_t id, int32_t s) {
    if (s == life->goes_at) append(log, "{'t':%d,'type':'shape','id':'%zu','points':null},", s, id);
    if (s != life->comes_at && s != life->moves_at) return;
    const Blocker *goal = s == life->comes_at ? &life->first : &life->last;
    append(log,
           "{'t':%d,'type':'shape','id':'%zu','blocks_sight':true,'closed':true,'over':%d,'radius':%g,'"
           "points':[",
           s, id, MOVE_SECONDS, id == 0 ? goal->radius : 0);
    for (size_t i = 0; i <= id; i++)
        append(log, "%s[%g,%g]", i ? "," : "", goal->points[i].x, goal->points[i].y);
    append(log, "]},");
}

/* As it stood once `seconds` had been recorded. */
static Match open_scene(const Scene *scene, int32_t seconds) {
    Text header = {0}, log = {0};
    append(&header, "'map':{'format':'trailback-map','version':1,'walls':[");
    for (size_t i = 0; i < WALLS; i++) {
        const Spot *ends = scene->walls[i];
        append(&header, "%s{'points':[[%g,%g],[%g,%g]]}", i ? "," : "", ends[0].x, ends[0].y, ends[1].x,
               ends[1].y);
    }
    append(&header, "]},");
    for (size_t i = 0; i < CAMERAS; i++) append_eye(&log, 0, i, scene->eyes[i]);
    for (int32_t s = 0; s <= seconds; s++) {
        for (size_t i = 0; i < CUTS; i++) {
            if ((scene->cut_ms[i] + 999) / 1000 != s) continue;
            append(&log, "{'t':%g,'type':'cut','camera':'%d'},", scene->cut_ms[i] / 1000.0, scene->cut_to[i]);
        }
        if (s == SECONDS / 2) append_eye(&log, s, 0, scene->changed);
        for (size_t i = 0; i < scene->shape_count; i++) append_shape(&log, &scene->shapes[i], i, s);
        for (size_t i = 0; i < WALKERS; i++) append_walker(&log, &scene->walkers[i], i, s);
    }
    append(&log, "{'t':%d,'type':'event','name':'Tick'}", seconds);
    return written_match("scene.json", header.text, log.text);
}

/* The brute force */

static bool is_gone(const Walker *walker, int32_t ms) {
    return ms >= walker->dies_at * 1000 && ms < (walker->dies_at + 2) * 1000;
}

static Eye walker_at(const Walker *walker, int32_t ms) {
    const int32_t s = is_gone(walker, ms) ? walker->dies_at : ms / 1000;
    const double f = is_gone(walker, ms) || s + 1 == walker->jumps_at ? 0 : ms % 1000 / 1000.0;
    const Spot p = walker->at[s], q = walker->at[s + 1];
    return (Eye){.at = {p.x + (q.x - p.x) * f, p.y + (q.y - p.y) * f},
                 .heading = walker->heading[s] * (1 - f) + walker->heading[s + 1] * f};
}

static Eye eye_at(const Scene *scene, int32_t camera, int32_t ms) {
    Eye eye = camera == 0 && ms >= SECONDS * 500 ? scene->changed : scene->eyes[camera];
    const Eye carrier = walker_at(&scene->walkers[WALKERS - 1], ms);
    if (camera == CAMERAS - 1) eye = (Eye){carrier.at, carrier.heading, eye.fov, eye.range};
    return eye;
}

static double side(Spot p, Spot q, Spot r) {
    return (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
}

static double apart(Spot p, Spot q) {
    return sqrt((p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y));
}

static Spot part_way(Spot p, Spot q, double f) {
    return (Spot){p.x + (q.x - p.x) * f, p.y + (q.y - p.y) * f};
}

static void place_blockers(Scene *scene, int32_t ms) {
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

static bool crosses(Spot p, Spot q, Spot u, Spot v) {
    return side(p, q, u) * side(p, q, v) <= 0 && side(u, v, p) * side(u, v, q) < 0;
}

static bool meets_circle(Spot p, Spot q, Spot center, double radius) {
    const double along =
        ((center.x - p.x) * (q.x - p.x) + (center.y - p.y) * (q.y - p.y)) / pow(apart(p, q), 2);
    return apart(part_way(p, q, fmin(fmax(along, 0), 1)), center) < radius;
}

static bool meets_triangle(Spot p, Spot q, const Spot *corners) {
    int32_t to_the_left = 0;
    for (size_t i = 0; i < 3; i++) {
        if (crosses(p, q, corners[i], corners[(i + 1) % 3])) return true;
        to_the_left += side(corners[i], corners[(i + 1) % 3], p) > 0;
    }
    return to_the_left % 3 == 0;
}

static bool is_blocked(const Scene *scene, Spot p, Spot q) {
    for (size_t i = 0; i < WALLS; i++) {
        if (crosses(p, q, scene->walls[i][0], scene->walls[i][1])) return true;
    }
    const Blocker *circle = &scene->blockers[0], *line = circle + 1, *triangle = circle + 2;
    return (circle->stands && meets_circle(p, q, circle->points[0], circle->radius)) ||
           (line->stands && crosses(p, q, line->points[0], line->points[1])) ||
           (triangle->stands && meets_triangle(p, q, triangle->points));
}

static bool faces(Eye eye, double angle) {
    return cos(angle - eye.heading * PI / 180) >= cos(eye.fov * PI / 360);
}

static bool sees(const Scene *scene, Eye eye, Spot p) {
    return apart(p, eye.at) <= eye.range && faces(eye, atan2(p.y - eye.at.y, p.x - eye.at.x)) &&
           !is_blocked(scene, eye.at, p);
}

/* Tries the points of one ray from the eye, from step `first` outward. */
static double best_on_ray(const Scene *scene, Eye eye, Spot p, double angle, int32_t first, double best) {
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
static double margin_by_edges(const Scene *scene, Eye eye, Spot p) {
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

static int32_t ms_from_active(const Scene *scene, int32_t camera, int32_t ms) {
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

static Verdict judge(const Scene *scene, int32_t camera, const Walker *walker, int32_t ms) {
    const int32_t off = ms_from_active(scene, camera, ms);
    if (off > 2000 || is_gone(walker, ms)) return (Verdict){SAFE, 0};
    const Eye eye = eye_at(scene, camera, ms);
    const Spot p = walker_at(walker, ms).at;
    if (sees(scene, eye, p)) return (Verdict){off == 0 ? SEEN : NEAR, off / 2000.0};
    const double closeness = off == 0 ? margin_by_edges(scene, eye, p) / (eye.range / 10) : 2;
    return closeness <= 1 ? (Verdict){NEAR, closeness} : (Verdict){SAFE, 0};
}

static void find_by_brute_force(CloseCalls *calls, Scene *scene, uint32_t camera, uint32_t walker) {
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

static bool agree(const CloseCall *p, const CloseCall *q) {
    return p->kind == q->kind && p->entity == q->entity && p->camera == q->camera &&
           llabs(p->start - q->start) <= TOLERANCE_MS && llabs(p->end - q->end) <= TOLERANCE_MS &&
           fabs(p->closeness - q->closeness) < 0.05;
}

/* A call that is briefer than the tolerance need not be in both. */
static size_t count_missing(const CloseCalls *these, const CloseCalls *from, uint64_t seed,
                            const char *whose) {
    size_t missing = 0;
    for (size_t i = 0; i < these->list.count; i++) {
        const CloseCall *call = &these->list.items[i];
        bool found = call->end - call->start <= TOLERANCE_MS;
        for (size_t j = 0; j < from->list.count; j++) found |= agree(call, &from->list.items[j]);
        if (found) continue;
        print_message("scene %d: only %s has kind %d, camera %u, walker %u, %d to %d ms, closeness %g\n",
                      (int)seed, whose, call->kind, call->camera, call->entity, (int)call->start,
                      (int)call->end, call->closeness);
        missing++;
    }
    return missing;
}

/* Nor need a break that is briefer than the tolerance, as when a wall is passed edge on. */
static void close_up_blinks(CloseCalls *calls) {
    size_t kept = 0;
    for (size_t i = 0; i < calls->list.count; i++) {
        const CloseCall call = calls->list.items[i];
        CloseCall *joined = NULL;
        for (CloseCall *earlier = calls->list.items; earlier < calls->list.items + kept; earlier++) {
            const bool is_alike = earlier->kind == call.kind && earlier->entity == call.entity &&
                                  earlier->camera == call.camera;
            if (is_alike && call.start - earlier->end < TOLERANCE_MS) joined = earlier;
        }
        if (joined) {
            joined->end = call.end;
            joined->closeness = fmin(joined->closeness, call.closeness);
        } else {
            calls->list.items[kept++] = call;
        }
    }
    calls->list.count = kept;
}

static void check_against_brute_force(uint64_t first_seed) {
    size_t missing = 0, by_margin[3] = {0};
    for (uint64_t seed = first_seed; seed < first_seed + SCENES; seed++) {
        Scene scene = make_scene(seed);
        Match match = open_scene(&scene, SECONDS);
        CloseCalls calls = {0}, expected = {0};
        assert_true(close_calls_update(&calls, &match, (Progress){0}));
        for (uint32_t i = 0; i < CAMERAS * (WALKERS - 1); i++)
            find_by_brute_force(&expected, &scene, i % CAMERAS, i / CAMERAS);
        close_up_blinks(&calls);
        close_up_blinks(&expected);
        missing += count_missing(&calls, &expected, seed, "the search") +
                   count_missing(&expected, &calls, seed, "brute force");
        for (size_t i = 0; i < calls.list.count; i++) by_margin[calls.list.items[i].margin_kind]++;
        close_calls_free(&calls);
        close_calls_free(&expected);
        match_close(&match);
    }
    print_message("%zu sightings, %zu near misses by distance, %zu by time\n", by_margin[0], by_margin[1],
                  by_margin[2]);
    for (size_t i = 0; i < COUNT_OF(by_margin); i++) assert_true(by_margin[i] > SCENES / 2);
    assert_int_equal(missing, 0);
}

TEST(close_calls_agree_with_brute_force) {
    check_against_brute_force(1);
}

TEST(so_do_they_among_shapes_that_come_move_and_go) {
    check_against_brute_force(FIRST_WITH_SHAPES);
}

TEST(no_point_in_view_and_in_sight_is_nearer_than_the_margin) {
    size_t near_count = 0;
    for (uint64_t seed = 1; seed <= SCENES; seed++) {
        const Scene scene = make_scene(seed);
        const Eye eye = scene.eyes[0];
        Match match = open_scene(&scene, 0);
        ViewMargin view = {.map = &match.map};
        Random random = {seed};
        for (int32_t i = 0; i < 60; i++) {
            const Spot p = pick_near(&random, eye.at, eye.range);
            if (sees(&scene, eye, p)) continue;
            const Cone cone = {{eye.at.x, eye.at.y}, eye.heading, eye.fov, eye.range};
            const double margin = fmin(view_margin_of(&view, cone, NO_FLOOR, (PlanePoint){p.x, p.y}, 1), 1);
            near_count += margin < 1;
            for (int32_t j = 0; j < 1000; j++) {
                const Spot q = {p.x + random_between(&random, -margin, margin),
                                p.y + random_between(&random, -margin, margin)};
                assert_false(apart(p, q) < margin - 0.005 && sees(&scene, eye, q) &&
                             !is_blocked(&scene, p, q));
            }
        }
        view_margin_free(&view);
        match_close(&match);
    }
    assert_true(near_count > SCENES);
}

static void check_following(uint64_t seed) {
    const Scene scene = make_scene(seed);
    CloseCalls followed = {0}, whole = {0};
    for (int32_t seconds = 0; seconds <= SECONDS; seconds += 1 + (int32_t)seed % 3) {
        Match match = open_scene(&scene, seconds);
        assert_true(close_calls_update(&followed, &match, (Progress){0}));
        if (seconds == SECONDS) assert_true(close_calls_update(&whole, &match, (Progress){0}));
        match_close(&match);
    }
    assert_int_equal(followed.list.count, whole.list.count);
    for (size_t i = 0; i < whole.list.count; i++) {
        assert_true(agree(&followed.list.items[i], &whole.list.items[i]));
        assert_int_equal(followed.list.items[i].start, whole.list.items[i].start);
        assert_int_equal(followed.list.items[i].end, whole.list.items[i].end);
    }
    close_calls_free(&followed);
    close_calls_free(&whole);
}

TEST(following_a_growing_match_gives_what_one_search_gives) {
    for (uint64_t seed = 1; seed <= SCENES; seed++) check_following(seed);
    for (uint64_t seed = 0; seed < SCENES; seed++) check_following(FIRST_WITH_SHAPES + seed);
    check_following(42);  /* a near miss starts on the very edge of the reach */
    check_following(427); /* a sighting lasts 1 ms, just where a search could resume */
}

static bool are_the_same(const CloseCall *p, const CloseCall *q, double slack) {
    return agree(p, q) && p->start == q->start && p->end == q->end && p->closest == q->closest &&
           fabs(p->margin - q->margin) <= slack;
}

TEST(a_search_that_is_halted_again_and_again_gives_what_one_search_gives) {
    size_t halts = 0;
    for (uint64_t seed = FIRST_WITH_SHAPES - SCENES / 4; seed < FIRST_WITH_SHAPES + SCENES / 4; seed++) {
        const Scene scene = make_scene(seed);
        Match match = open_scene(&scene, SECONDS);
        CloseCalls whole = {0}, halted = {0};
        CallSearch *search = call_search_begin(&match);
        assert_true(search && close_calls_update(&whole, &match, (Progress){0}));
        for (bool is_done = false; !is_done; halts += !is_done) {
            is_done = call_search_run(search, (Progress){always_cancel, NULL});
            assert_true(call_search_hand_over(search, &halted) && halted.is_partial == !is_done);
        }
        assert_int_equal(halted.list.count, whole.list.count);
        for (size_t i = 0; i < whole.list.count; i++)
            assert_true(are_the_same(&halted.list.items[i], &whole.list.items[i], 0));
        call_search_free(search);
        close_calls_free(&whole);
        close_calls_free(&halted);
        match_close(&match);
    }
    assert_true(halts > SCENES / 2);
}

/* Returns how many it compared. */
static size_t check_nearby(uint64_t seed) {
    const Scene scene = make_scene(seed);
    Match match = open_scene(&scene, SECONDS);
    Random random = {seed};
    CloseCalls whole = {0}, nearby = {0};
    size_t compared = 0;
    assert_true(close_calls_update(&whole, &match, (Progress){0}));
    for (Millis from = -500; from < (Millis)SECONDS * 1000; from += random_below(&random, 1200)) {
        const Millis to = from + random_below(&random, 1000);
        size_t count = 0;
        assert_true(close_calls_find_nearby(&nearby, &match, from, to));
        for (size_t i = 0; i < whole.list.count; i++) {
            const CloseCall *call = &whole.list.items[i];
            if (call->start > to || call->end < from) continue;
            if (count == nearby.list.count || !are_the_same(&nearby.list.items[count++], call, CHORD_SLACK))
                fail_msg("seed %d, from %d to %d: the call from %d to %d differs", (int)seed, (int)from,
                         (int)to, (int)call->start, (int)call->end);
        }
        assert_int_equal(nearby.list.count, count);
        compared += count;
    }
    close_calls_free(&whole);
    close_calls_free(&nearby);
    match_close(&match);
    return compared;
}

TEST(those_near_a_time_are_what_one_search_gives_there) {
    size_t compared = 0;
    for (uint64_t seed = FIRST_WITH_SHAPES - SCENES; seed < FIRST_WITH_SHAPES + SCENES; seed++)
        compared += check_nearby(seed);
    assert_true(compared > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(close_calls_agree_with_brute_force),
        cmocka_unit_test(so_do_they_among_shapes_that_come_move_and_go),
        cmocka_unit_test(no_point_in_view_and_in_sight_is_nearer_than_the_margin),
        cmocka_unit_test(following_a_growing_match_gives_what_one_search_gives),
        cmocka_unit_test(a_search_that_is_halted_again_and_again_gives_what_one_search_gives),
        cmocka_unit_test(those_near_a_time_are_what_one_search_gives_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
