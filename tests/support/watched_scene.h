/* A seeded scene of walls, shapes, cameras and walkers, and the match that records it. */
#pragma once

#include <stdio.h>

#include "tests/support/random.h"
#include "tests/support/written_match.h"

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

static inline double pick(Random *random, double low, double high) {
    return round(random_between(random, low, high) * 100) / 100;
}

static inline Spot pick_near(Random *random, Spot center, double reach) {
    const double x = pick(random, fmax(center.x - reach, 0), fmin(center.x + reach, 20));
    return (Spot){x, pick(random, fmax(center.y - reach, 0), fmin(center.y + reach, 20))};
}

static inline Eye pick_eye(Random *random) {
    Eye eye = {.at = pick_near(random, (Spot){10, 10}, 8)};
    eye.heading = pick(random, 0, 359);
    eye.fov = random_below(random, 8) == 0 ? 360 : pick(random, 20, 220);
    eye.range = pick(random, 5, 14);
    return eye;
}

static inline BlockerLife pick_shape(Random *random, Spot near) {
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

static inline Scene make_scene(uint64_t seed) {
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

PRINTF_LIKE(2, 3) static inline void append(Text *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    text->used += (size_t)vsnprintf(text->text + text->used, sizeof text->text - text->used, format, values);
    va_end(values);
    assert_true(text->used < sizeof text->text);
}

static inline void append_eye(Text *log, int32_t second, size_t camera, Eye eye) {
    append(log,
           "{'t':%d,'type':'camera','id':'%zu','pos':[%g,%g],'heading':%g,'fov':%g,'range':%g,'team':'g'%s},",
           second, camera, eye.at.x, eye.at.y, eye.heading, eye.fov, eye.range,
           camera == CAMERAS - 1 ? ",'follow':2" : "");
}

static inline void append_walker(Text *log, const Walker *walker, size_t id, int32_t s) {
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

static inline void append_shape(Text *log, const BlockerLife *life, size_t id, int32_t s) {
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
static inline Match open_scene(const Scene *scene, int32_t seconds) {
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
