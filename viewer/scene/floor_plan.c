#include "viewer/scene/floor_plan.h"

#include "maps/contours.h"

/* All in cells. The ways that were walked are widened by a reach, which joins those that pass close by each
 * other, and narrowed again to a body's width. So a gap that everyone went round stays, as a wall or a
 * pillar. The more walking there was, the more a small gap means, and the shorter the reach. */
#define SIDE 720
#define LEAST_REACH 5
#define MOST_REACH 11
#define WALK_FOR_LEAST_REACH 50000.0
#define BODY_SHARE 0.6 /* of the reach */
#define BORDER (MOST_REACH + 2)
#define MOST_STEPS 3000000

typedef struct {
    PlanePoint origin;
    double cell, walk; /* `walk` is the length of all the ways, in cells */
    uint8_t walked[SIDE][SIDE], spare[SIDE * SIDE];
} Ground;

static PlanePoint to_cells(const Ground *ground, PlanePoint point) {
    return (PlanePoint){clamp((point.a - ground->origin.a) / ground->cell, BORDER, SIDE - BORDER),
                        clamp((point.b - ground->origin.b) / ground->cell, BORDER, SIDE - BORDER)};
}

CALLED_IN_TURN static void tread_life(Ground *ground, const Match *match, const Entity *entity,
                                      const Life *life) {
    /* In a huge replay the cells are trodden many times over, so some of the steps are enough. */
    const uint32_t stride = (uint32_t)(match->replay.point_count / MOST_STEPS) + 1;
    for (uint32_t i = life->first_point; i < life->end_point; i += stride) {
        const uint32_t before = track_head(&entity->track, i).starts_run ? i : i - 1;
        const PlanePoint start = match_plane(match, track_position(&entity->track, before));
        const PlanePoint end = match_plane(match, track_position(&entity->track, i));
        if (match_is_stray(match, start) || match_is_stray(match, end)) continue;
        const PlanePoint from = to_cells(ground, start), to = to_cells(ground, end);
        ground->walk += plane_distance(from, to) * stride;
        /* Widening closes gaps this small. */
        const int32_t steps = (int32_t)(plane_distance(from, to) / 2) + 1;
        for (int32_t step = 1; step <= steps; step++) {
            const PlanePoint at = plane_lerp(from, to, (double)step / steps);
            ground->walked[(int32_t)at.b][(int32_t)at.a] = 1;
        }
    }
}

CALLED_IN_TURN static void pick_row(uint8_t *restrict picked, const uint8_t *restrict row, uint8_t value) {
    for (int32_t x = 0; x < SIDE; x++) picked[x] = row[x] == value;
}

/* `left` and `right` are `own`, moved by a cell. If clang can tell, it keeps each cell for the next turn, and
 * then does not vectorise. */
CALLED_IN_TURN static void spread_row(uint8_t *restrict row, const uint8_t *left, const uint8_t *own,
                                      const uint8_t *right, uint8_t other, uint8_t corners) {
    for (int32_t x = 1; x < SIDE - 1; x++) {
        const uint8_t sides = left[x] | own[x] | right[x] | own[x - SIDE] | own[x + SIDE];
        const uint8_t diagonals = left[x - SIDE] | right[x - SIDE] | left[x + SIDE] | right[x + SIDE];
        row[x] = (sides | (diagonals & corners)) ^ other;
    }
}

/* Spreads the cells that hold `value` by one to each side, and to the corners too if `squarely`. */
static void spread_once(Ground *ground, uint8_t value, bool squarely) {
    for (int32_t row = 0; row < SIDE; row++) pick_row(ground->spare + row * SIDE, ground->walked[row], value);
    for (int32_t row = 1; row < SIDE - 1; row++) {
        const uint8_t *own = ground->spare + row * SIDE;
        spread_row(ground->walked[row], own - 1, own, own + 1, !value, squarely);
    }
}

/* By a square with its corners cut, since most levels are built of right angles and a few diagonals. */
static void spread(Ground *ground, uint8_t value, int32_t cells) {
    for (int32_t i = 0; i < cells; i++) spread_once(ground, value, i % 6 != 1);
}

void floor_plan_trace(FloorPlan *plan, const Match *match) {
    plan->ends.count = 0;
    plan->point_count = match->replay.point_count;
    Ground *ground = calloc(1, sizeof *ground);
    if (!ground) return;
    ground->cell = greater(box_width(match->bounds), box_height(match->bounds)) / (SIDE - 2 * BORDER);
    ground->origin = box_grow(match->bounds, BORDER * ground->cell).min;
    for (size_t e = 0; e < match->replay.entities.count; e++) {
        const Entity *entity = &match->replay.entities.items[e];
        for (size_t l = 0; l < entity->lives.count; l++) {
            const Life *life = &entity->lives.items[l];
            if (life->description.kind <= KIND_NPC && life->carried_by == NOBODY)
                tread_life(ground, match, entity, life);
        }
    }
    const int32_t reach = (int32_t)clamp(
        round(LEAST_REACH * cbrt(WALK_FOR_LEAST_REACH / greater(ground->walk, 1))), LEAST_REACH, MOST_REACH);
    spread(ground, 1, reach);
    spread(ground, 0, reach - (int32_t)round(reach * BODY_SHARE));
    /* A hole that a body would fill is chance, and no pillar. */
    const double least_hole = 2.5 * reach * reach;
    if (!contours_trace(&plan->ends, &(CellGrid){(uint8_t *)ground->walked, SIDE}, least_hole))
        plan->ends.count = 0;
    for (size_t i = 0; i < plan->ends.count; i++) {
        PlanePoint *end = &plan->ends.items[i];
        *end =
            (PlanePoint){ground->origin.a + end->a * ground->cell, ground->origin.b + end->b * ground->cell};
    }
    free(ground);
}

void floor_plan_free(FloorPlan *plan) {
    ARRAY_FREE(plan->ends);
    plan->point_count = 0;
}
