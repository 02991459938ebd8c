#include "formats/base/geometry.h"

#include "formats/base/array.h"
#include "formats/base/text.h"

static const char *const AXES_NAMES[] = {"xy", "xy", "x-y", "xz", "x-z"};

static const struct {
    const char *name;
    Axes axes;
} ENGINES[] = {
    {"source", AXES_XY},         {"quake", AXES_XY},          {"unity2d", AXES_XY},
    {"unreal", AXES_X_MINUS_Y},  {"godot2d", AXES_X_MINUS_Y}, {"love", AXES_X_MINUS_Y},
    {"löve", AXES_X_MINUS_Y},    {"sdl", AXES_X_MINUS_Y},     {"tiled", AXES_X_MINUS_Y},
    {"unity", AXES_XZ},          {"unity3d", AXES_XZ},        {"godot", AXES_X_MINUS_Z},
    {"godot3d", AXES_X_MINUS_Z}, {"love2d", AXES_X_MINUS_Y},
};

Axes axes_parse(const char *name) {
    for (Axes axes = AXES_XY; axes <= AXES_X_MINUS_Z; axes++) {
        if (text_equal(name, AXES_NAMES[axes])) return axes;
    }
    return AXES_UNSTATED;
}

Axes axes_parse_or_engine(const char *name) {
    if (axes_parse(name) != AXES_UNSTATED) return axes_parse(name);
    char joined[16] = "";
    for (size_t length = 0; *name && length + 1 < sizeof joined; name++) {
        if (*name != ' ' && *name != '-' && *name != '_') joined[length++] = *name;
    }
    for (size_t i = 0; i < COUNT_OF(ENGINES); i++) {
        if (text_equal_folded(joined, ENGINES[i].name)) return ENGINES[i].axes;
    }
    return AXES_UNSTATED;
}

const char *axes_name(Axes axes) {
    return AXES_NAMES[axes];
}

double heading_normalize(double heading_deg) {
    if (heading_deg >= 0 && heading_deg < 360) return heading_deg;
    const double rest = fmod(heading_deg, 360);
    const double turned = rest < 0 ? rest + 360 : rest + 0.0;
    return turned >= 360 ? 0 : turned;
}

double heading_turn(double from_deg, double to_deg) {
    const double turn = heading_normalize(to_deg - from_deg);
    /* A half turn between decimal headings can come out a rounding error above 180. */
    return turn > 180 + 1e-9 ? turn - 360 : lesser(turn, 180);
}

PlanePoint plane_nearest_on_segment(PlanePoint point, PlanePoint from, PlanePoint to) {
    const double da = to.a - from.a, db = to.b - from.b, length_squared = da * da + db * db;
    if (length_squared == 0) return from;
    return plane_lerp(from, to,
                      clamp(((point.a - from.a) * da + (point.b - from.b) * db) / length_squared, 0, 1));
}

bool plane_polygon_contains(const PlanePoint *corners, size_t count, PlanePoint point) {
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        const PlanePoint p = corners[i], q = corners[i ? i - 1 : count - 1];
        if ((p.b > point.b) == (q.b > point.b)) continue;
        if (point.a < lerp(p.a, q.a, (point.b - p.b) / (q.b - p.b))) inside = !inside;
    }
    return inside;
}
