#include "maps/mesh/body.h"

#include "formats/base/text.h"

#define HEIGHT_IN_METRES 1.8
/* Engines that do not count in metres make a person from 56 units tall to 180. */
#define LEAST_HEIGHT_IN_SMALL_UNITS 56
#define USUAL_HEIGHT_IN_SMALL_UNITS 72
#define MOST_HEIGHT_IN_SMALL_UNITS 180
#define MOST_SPEED_IN_METRES 30
#define MOST_EXTENT_IN_METRES 600
#define LIFT_SAMPLES 512

static const struct {
    const char *unit;
    double height;
} HEIGHTS[] = {{"m", 1.8},   {"metres", 1.8}, {"meters", 1.8}, {"cm", 180}, {"uu", 180},
               {"mm", 1800}, {"ft", 6},       {"in", 72},      {"studs", 5}};

static double usual_lift(const HeightField *field, const Footsteps *footsteps) {
    double lifts[LIFT_SAMPLES];
    size_t count = 0;
    for (size_t i = 0; i < footsteps->count; i += footsteps->count / LIFT_SAMPLES + 1) {
        const Spot spot = footsteps->spots[i];
        const uint32_t under =
            field_surface_under(field, field_cell_at(field, spot_in_plane(spot)), spot.height + field->cell);
        if (under) lifts[count++] = greater(spot.height - field->surfaces.items[under].height, 0);
    }
    array_sort(lifts, count, sizeof *lifts, compare_doubles);
    /* Below the middle, since jumps and falls only ever add to it. */
    return count > 0 ? lifts[count / 3] : 0;
}

static double likely_height(const Footsteps *footsteps, double lift, double extent) {
    for (size_t i = 0; footsteps->unit && i < COUNT_OF(HEIGHTS); i++) {
        if (text_equal_folded(footsteps->unit, HEIGHTS[i].unit)) return HEIGHTS[i].height;
    }
    const bool is_in_metres =
        footsteps->speed > 0 ? footsteps->speed < MOST_SPEED_IN_METRES : extent < MOST_EXTENT_IN_METRES;
    if (is_in_metres) return HEIGHT_IN_METRES;
    /* A position well off the floor is the body's middle. */
    return lift > LEAST_HEIGHT_IN_SMALL_UNITS / 4.0
               ? clamp(2.3 * lift, LEAST_HEIGHT_IN_SMALL_UNITS, MOST_HEIGHT_IN_SMALL_UNITS)
               : USUAL_HEIGHT_IN_SMALL_UNITS;
}

Body body_estimate(const HeightField *field, const Footsteps *footsteps, double extent) {
    const double lift = usual_lift(field, footsteps), likely = likely_height(footsteps, lift, extent);
    /* A level too small to walk in is a model, at some other scale. */
    const double height = likely < extent / 2 ? likely : extent / 20;
    return (Body){.height = height,
                  /* From one cell to the next, the steepest floor rises by more than a cell's width. */
                  .step = greater(0.33 * height, 1.3 * field->cell),
                  .chest = clamp(lift, 0.7 * height, 0.9 * height),
                  .lift = lesser(lift, height)};
}
