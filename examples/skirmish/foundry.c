#include "foundry.h"

#include <string.h>

/* A bot sets out on a way that is tighter than any that was planned, so it need not touch a waypoint to go
 * on. */
#define ROUTE_MARGIN 0.9
#define LAST_LEG_MARGIN (0.9 * BODY_RADIUS)
#define FIRST_LEG_MARGIN 0.15
#define UPPER_HEIGHT 2

typedef struct {
    Vec low, high;
} Block;

/* The north-east quarter. The other three mirror it. */
static const Block BLOCKS[] = {
    {{38, 0}, {40, 25}},   {{0, 23}, {40, 25}},     {{33.5, 9}, {38, 23}},   {{5.5, 22}, {38, 23}},
    {{24, 9}, {28, 16.5}}, {{12, 3.5}, {24, 16.5}}, {{5.5, 12}, {12, 16.5}}, {{3, 12}, {5.5, 15.5}},
    {{5.5, 6}, {8, 8.5}},  {{28, 2.5}, {29.5, 5}},
};
static const Vec WAYPOINTS[WAYPOINT_COUNT / 4] = {{1, 17.5}, {1, 10.2}, {3.5, 4},  {10, 10.2}, {10, 1.3},
                                                  {26, 1},   {26, 7},   {31.2, 7}, {30.3, 19}};

/* Where the blocks' sides lie. These cut the quarter into cells, each all block or all floor. */
static const double CUTS_X[] = {0, 3, 5.5, 8, 12, 24, 28, 29.5, 33.5, 38};
static const double CUTS_Y[] = {0, 2.5, 3.5, 5, 6, 8.5, 9, 12, 15.5, 16.5, 22, 23};
enum { COLUMNS = sizeof CUTS_X / sizeof *CUTS_X, ROWS = sizeof CUTS_Y / sizeof *CUTS_Y };

static const struct {
    const char *name;
    Block box;
} AREAS[] = {
    {"Amber base", {{-38, -9}, {-24, 9}}},
    {"Azure base", {{24, -9}, {38, 9}}},
    {"West ramp", {{-24, -3.5}, {-12, 3.5}}},
    {"East ramp", {{12, -3.5}, {24, 3.5}}},
    {"Gantry", {{-5.5, 15.5}, {5.5, 23}}},
    {"Slag pit", {{-5.5, -23}, {5.5, -15.5}}},
    {"Northwest duct", {{-33.5, 16.5}, {-5.5, 22}}},
    {"Northeast duct", {{5.5, 16.5}, {33.5, 22}}},
    {"Southwest duct", {{-33.5, -22}, {-5.5, -16.5}}},
    {"Southeast duct", {{5.5, -22}, {33.5, -16.5}}},
    {"Furnace", {{-12, -12}, {12, 12}}},
};

static Vec mirrored(Vec point, int quarter) {
    return (Vec){quarter & 1 ? -point.x : point.x, quarter & 2 ? -point.y : point.y};
}

/* Narrows `part`, a range of the way from 0 to 1, to where the way is between `low` and `high`. */
static bool narrow(double part[2], double from, double to, double low, double high) {
    if ((from < low && to < low) || (from > high && to > high)) return false;
    if (from == to) return true;
    const double at_low = (low - from) / (to - from), at_high = (high - from) / (to - from);
    part[0] = fmax(part[0], fmin(at_low, at_high));
    part[1] = fmin(part[1], fmax(at_low, at_high));
    return part[0] <= part[1];
}

bool foundry_is_clear(Vec from, Vec to, double margin) {
    for (int quarter = 0; quarter < 4; quarter++) {
        const Vec a = mirrored(from, quarter), b = mirrored(to, quarter);
        for (const Block *block = BLOCKS; block < BLOCKS + sizeof BLOCKS / sizeof *BLOCKS; block++) {
            double part[2] = {0, 1};
            if (narrow(part, a.x, b.x, block->low.x - margin, block->high.x + margin) &&
                narrow(part, a.y, b.y, block->low.y - margin, block->high.y + margin)) {
                return false;
            }
        }
    }
    return true;
}

double foundry_height(Vec at) {
    return UPPER_HEIGHT * clamped(fmax((fabs(at.x) - 12) / 12, (fabs(at.y) - 12) / 3.5), 0, 1);
}

/* A navigation mesh: floor alone. The viewer takes its outline for the walls. */
static void record_floor(trailback_recorder *rec, int quarter) {
    float xyz[ROWS * COLUMNS * 3];
    uint32_t indices[ROWS * COLUMNS * 6], index_count = 0;
    for (uint32_t i = 0; i < ROWS * COLUMNS; i++) {
        const uint32_t row = i / COLUMNS, column = i % COLUMNS;
        const Vec corner = {CUTS_X[column], CUTS_Y[row]}, at = mirrored(corner, quarter);
        memcpy(&xyz[(size_t)3 * i], (float[]){(float)at.x, (float)at.y, (float)foundry_height(at)},
               sizeof(float[3]));
        if (row + 1 == ROWS || column + 1 == COLUMNS) continue;
        const Vec middle = vec_mix(corner, (Vec){CUTS_X[column + 1], CUTS_Y[row + 1]}, 0.5);
        if (!foundry_is_clear(middle, middle, 0)) continue;
        const uint32_t cell[] = {i, i + 1, i + COLUMNS + 1, i, i + COLUMNS + 1, i + COLUMNS};
        memcpy(&indices[index_count], cell, sizeof cell);
        index_count += 6;
    }
    trailback_mesh(rec, xyz, ROWS * COLUMNS, indices, index_count);
}

void foundry_record(trailback_recorder *rec) {
    for (int quarter = 0; quarter < 4; quarter++) record_floor(rec, quarter);
    for (size_t i = 0; i < sizeof AREAS / sizeof *AREAS; i++) {
        const Vec low = AREAS[i].box.low, high = AREAS[i].box.high;
        const trailback_point corners[] = {point_at(low), point_at((Vec){high.x, low.y}), point_at(high),
                                           point_at((Vec){low.x, high.y})};
        trailback_area(rec, AREAS[i].name, corners, 4);
    }
}

void routes_init(Routes *routes) {
    for (int i = 0; i < WAYPOINT_COUNT; i++) routes->waypoints[i] = mirrored(WAYPOINTS[i / 4], i % 4);
    for (int i = 0; i < WAYPOINT_COUNT; i++) {
        for (int j = 0; j < WAYPOINT_COUNT; j++) {
            const Vec a = routes->waypoints[i], b = routes->waypoints[j];
            routes->metres[i][j] = foundry_is_clear(a, b, ROUTE_MARGIN) ? vec_distance(a, b) : INFINITY;
        }
    }
    for (int via = 0; via < WAYPOINT_COUNT; via++) {
        for (int i = 0; i < WAYPOINT_COUNT; i++) {
            for (int j = 0; j < WAYPOINT_COUNT; j++)
                routes->metres[i][j] =
                    fmin(routes->metres[i][j], routes->metres[i][via] + routes->metres[via][j]);
        }
    }
}

Vec routes_next(const Routes *routes, Vec from, Vec goal) {
    if (foundry_is_clear(from, goal, FIRST_LEG_MARGIN)) return goal;
    double last_leg[WAYPOINT_COUNT], shortest = INFINITY;
    for (int j = 0; j < WAYPOINT_COUNT; j++) {
        const Vec last = routes->waypoints[j];
        last_leg[j] = foundry_is_clear(last, goal, LAST_LEG_MARGIN) ? vec_distance(last, goal) : INFINITY;
    }
    Vec next = goal;
    for (int i = 0; i < WAYPOINT_COUNT; i++) {
        const double first_leg = vec_distance(from, routes->waypoints[i]);
        if (!foundry_is_clear(from, routes->waypoints[i], FIRST_LEG_MARGIN)) continue;
        for (int j = 0; j < WAYPOINT_COUNT; j++) {
            const double metres = first_leg + routes->metres[i][j] + last_leg[j];
            if (metres >= shortest) continue;
            shortest = metres;
            next = routes->waypoints[i];
        }
    }
    return next;
}
