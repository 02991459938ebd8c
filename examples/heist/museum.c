#include "museum.h"

/* clang-format off */
#define PILLAR(x, y) {{x, y}, {(x) + 1.5, y}}, {{(x) + 1.5, y}, {(x) + 1.5, (y) + 1.5}}, \
                     {{(x) + 1.5, (y) + 1.5}, {x, (y) + 1.5}}, {{x, (y) + 1.5}, {x, y}}

const Wall WALLS[] = {
    {{8, 0}, {0, 0}}, {{0, 0}, {0, 36}}, {{0, 36}, {60, 36}}, {{60, 36}, {60, 0}}, {{60, 0}, {12, 0}},
    {{20, 0}, {20, 2.5}}, {{20, 5.5}, {20, 9}}, {{20, 12}, {20, 19}}, {{20, 23}, {20, 30}}, {{20, 33}, {20, 36}},
    {{42, 0}, {42, 10}}, {{42, 13}, {42, 20}}, {{42, 24}, {42, 30}}, {{42, 33}, {42, 36}},
    {{0, 14}, {7, 14}}, {{11, 14}, {20, 14}},
    {{20, 8}, {29, 8}}, {{33, 8}, {42, 8}},
    {{20, 28}, {29, 28}}, {{33, 28}, {42, 28}},
    {{42, 16}, {50, 16}}, {{53, 16}, {60, 16}},
    PILLAR(6, 27.5), PILLAR(12, 21.5), PILLAR(26, 13.5), PILLAR(34.5, 13.5), PILLAR(26, 21), PILLAR(34.5, 21),
};
/* clang-format on */

const Room ROOMS[] = {
    {"Lobby", {0, 0}, {20, 14}},       {"Sculpture", {0, 14}, {20, 36}}, {"Modern", {20, 28}, {42, 36}},
    {"Great hall", {20, 8}, {42, 28}}, {"Cafe", {20, 0}, {42, 8}},       {"Portraits", {42, 16}, {60, 36}},
    {"Vault", {42, 0}, {60, 16}},
};

const Camera CAMERAS[] = {
    {"lobby", "CAM 1 Lobby", {{0.5, 0.5}, 40, 60, 14}},
    {"sculpture", "CAM 2 Sculpture", {{0.5, 35.5}, 315, 60, 16}},
    {"hall", "CAM 3 Great hall", {{20.5, 27.5}, 322, 52, 22}},
    {"portraits", "CAM 4 Portraits", {{59.5, 35.5}, 225, 60, 16}},
    {"vault", "CAM 5 Vault", {{59.5, 0.5}, 140, 50, 15}},
};

/* Whether `a` and `b` lie on either side of the line through `from` and `to`. */
static bool straddles(Vec from, Vec to, Vec a, Vec b) {
    const Vec along = vec_sub(to, from);
    return (vec_cross(along, vec_sub(a, from)) > 0) != (vec_cross(along, vec_sub(b, from)) > 0);
}

bool museum_is_clear(Vec from, Vec to) {
    for (const Wall *wall = WALLS; wall < WALLS + WALL_COUNT; wall++)
        if (straddles(wall->from, wall->to, from, to) && straddles(from, to, wall->from, wall->to))
            return false;
    return true;
}

bool museum_in_view(const Cone *cone, Vec point) {
    const Vec offset = vec_sub(point, cone->place);
    return vec_length(offset) <= cone->range &&
           fabs(turn_deg(cone->heading_deg, vec_heading_deg(offset))) <= cone->fov_deg / 2 &&
           museum_is_clear(cone->place, point);
}

static bool is_outside(double value, double a, double b, double margin) {
    return fabs(2 * value - a - b) > fabs(a - b) + 2 * margin;
}

Vec museum_keep_off_walls(Vec point, double radius) {
    for (const Wall *wall = WALLS; wall < WALLS + WALL_COUNT; wall++) {
        if (is_outside(point.x, wall->from.x, wall->to.x, radius)) continue;
        if (is_outside(point.y, wall->from.y, wall->to.y, radius)) continue;
        const Vec nearest = vec_nearest(wall->from, wall->to, point);
        if (vec_distance(nearest, point) < radius)
            point = vec_add(nearest, vec_scale(vec_toward(nearest, point), radius));
    }
    return (Vec){clamped(point.x, radius, MUSEUM_WIDTH - radius),
                 clamped(point.y, radius, MUSEUM_DEPTH - radius)};
}
