#include "viewer/analysis/find/crossing.h"

/* Rounding may put a crossing a hair to either side of a whole millisecond, so one is looked at both from the
 * millisecond before it and from the one after. */
#define SLACK_MS 0.01

static void cross_after(Crossing *crossing, double ms) {
    if (!(ms >= -SLACK_MS && ms < (double)(crossing->until - crossing->now))) return;
    crossing_limit(crossing, crossing->now + millis_max((Millis)ms, 1));
}

void crossing_of_level(Crossing *crossing, double value, double rate, double level) {
    if (rate != 0) cross_after(crossing, (level - value) / rate);
}

void crossing_of_polygon(Crossing *crossing, PlanePoint at, PlanePoint rate, const PlanePoint *corners,
                         size_t count) {
    for (size_t i = 0, last = count - 1; i < count; last = i++) {
        const PlanePoint p = {corners[last].a - at.a, corners[last].b - at.b};
        const PlanePoint q = {corners[i].a - at.a, corners[i].b - at.b};
        const double side_of_p = rate.a * p.b - rate.b * p.a, side_of_q = rate.a * q.b - rate.b * q.a;
        if (side_of_p * side_of_q > 0 || side_of_p == side_of_q) continue;
        cross_after(crossing, (p.a * q.b - p.b * q.a) / (side_of_q - side_of_p));
    }
}

void crossing_of_circle(Crossing *crossing, PlanePoint at, PlanePoint rate, double radius, double growth) {
    /* The roots of |at + rate s|² = (radius + growth s)², in the form that is stable when `square` is 0. */
    const double square = rate.a * rate.a + rate.b * rate.b - growth * growth;
    const double half_linear = at.a * rate.a + at.b * rate.b - radius * growth;
    const double constant = at.a * at.a + at.b * at.b - radius * radius;
    const double discriminant = half_linear * half_linear - square * constant;
    if (discriminant < 0) return;
    const double sum = -(half_linear + copysign(sqrt(discriminant), half_linear));
    if (square != 0) cross_after(crossing, sum / square);
    if (sum != 0) cross_after(crossing, constant / sum);
}
