/* Builds small levels out of boxes, as OBJ files with a replay of people who walk in them. Everything is
 * given in metres with z up, and written as the `Spelling` says. */
#pragma once

#include "formats/json/json_writer.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/testing.h"
#include "viewer/playback/match.h"

typedef enum { WOUND_OUTWARD, WOUND_INWARD, WOUND_BOTH_WAYS } Winding;

typedef struct {
    Winding winding;
    bool is_y_up;
    double scale; /* units to a metre */
    double lift;  /* of a recorded position above the feet, in metres */
} Spelling;

typedef struct {
    Spelling spelling;
    TextBuffer obj, log;
    size_t face_count, step_count, walker_count;
} Building;

static inline void build_point(const Building *building, TextBuffer *text, WorldPoint point,
                               const char *between) {
    const Spelling *spelling = &building->spelling;
    const double values[] = {point.x, spelling->is_y_up ? point.z : point.y,
                             spelling->is_y_up ? point.y : point.z};
    for (size_t i = 0; i < 3; i++) {
        buffer_add(text, between);
        json_write_rounded(text, values[i] * spelling->scale, 4);
    }
}

static inline void build_quad(Building *building, WorldPoint p, WorldPoint q, WorldPoint r, WorldPoint s) {
    const WorldPoint corners[] = {p, q, r, s};
    for (size_t i = 0; i < 4; i++) {
        buffer_add(&building->obj, "\nv");
        build_point(building, &building->obj, corners[i], " ");
    }
    const Winding winding = building->spelling.winding;
    const bool is_reversed =
        winding == WOUND_INWARD || (winding == WOUND_BOTH_WAYS && building->face_count % 5 < 2);
    buffer_add(&building->obj, is_reversed ? "\nf -1 -2 -3 -4" : "\nf -4 -3 -2 -1");
    building->face_count++;
}

/* It rises along x. */
static inline void build_slope(Building *building, WorldPoint low, WorldPoint high) {
    build_quad(building, low, (WorldPoint){high.x, low.y, high.z}, high, (WorldPoint){low.x, high.y, low.z});
}

static inline void build_box(Building *building, WorldPoint low, WorldPoint high) {
    const PlanePoint around[] = {{low.x, low.y}, {high.x, low.y}, {high.x, high.y}, {low.x, high.y}};
    for (size_t i = 0; i < 4; i++) {
        const PlanePoint p = around[i], q = around[(i + 1) % 4];
        build_quad(building, (WorldPoint){p.a, p.b, low.z}, (WorldPoint){q.a, q.b, low.z},
                   (WorldPoint){q.a, q.b, high.z}, (WorldPoint){p.a, p.b, high.z});
    }
    build_slope(building, (WorldPoint){low.x, low.y, high.z}, high);
    build_slope(building, (WorldPoint){high.x, low.y, low.z}, (WorldPoint){low.x, high.y, low.z});
}

/* Someone new walks this line, at 3 m a second. */
static inline void build_walk(Building *building, WorldPoint from, WorldPoint to) {
    const int32_t steps = (int32_t)(hypot(to.x - from.x, to.y - from.y) / 0.3) + 1;
    building->walker_count++;
    for (int32_t i = 0; i <= steps; i++) {
        const double share = (double)i / steps;
        char start[96];
        text_format(start, sizeof start, "%s{\"t\":%zue-1,\"type\":\"sample\",\"at\":[[%zu",
                    building->step_count > 0 ? ",\n" : "", building->step_count, building->walker_count);
        building->step_count++;
        buffer_add(&building->log, start);
        build_point(building, &building->log,
                    (WorldPoint){lerp(from.x, to.x, share), lerp(from.y, to.y, share),
                                 lerp(from.z, to.z, share) + building->spelling.lift},
                    ",");
        buffer_add(&building->log, "]]}");
    }
}

/* Writes level.obj and match.json, opens them, and empties the building. */
static inline Match building_open(Building *building, Problems *problems) {
    scratch_write("level.obj", building->obj.text);
    scratch_write("match.json", "{\"format\":\"trailback\",\"version\":1,\"map\":\"level.obj\",\"axes\":");
    scratch_append("match.json", building->spelling.is_y_up ? "\"xz\",\"log\":[\n" : "\"xy\",\"log\":[\n");
    if (building->step_count > 0) scratch_append("match.json", building->log.text);
    scratch_append("match.json", "\n]}");
    buffer_free(&building->obj);
    buffer_free(&building->log);
    Match match;
    assert_true(match_open(&match, "match.json", &(MatchOptions){0}, problems));
    return match;
}

/* The last shade that is painted over a point, or -1 where there is no floor. */
static inline int32_t shade_at(const MapLayer *layer, PlanePoint point) {
    const Relief *relief = &layer->relief;
    int32_t found = -1;
    for (int32_t shade = 0; shade < RELIEF_SHADES; shade++) {
        bool is_inside = false;
        for (size_t i = relief->firsts[shade]; i < relief->firsts[shade + 1]; i += 2) {
            const PlanePoint p = relief->ends[i], q = relief->ends[i + 1];
            is_inside ^=
                (p.b > point.b) != (q.b > point.b) && point.a < lerp(p.a, q.a, (point.b - p.b) / (q.b - p.b));
        }
        if (is_inside) found = shade;
    }
    return found;
}
