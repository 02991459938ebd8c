#include "viewer/scene/floor_plan.h"

#include <string.h>

#define SIDE 200 /* cells */
#define BORDER 8
#define MOST_STEPS 3000000

typedef struct {
    PlanePoint origin;
    double cell;
    float level[SIDE][SIDE], spare[SIDE][SIDE];
} Ground;

static PlanePoint to_cells(const Ground *ground, PlanePoint point) {
    return (PlanePoint){clamp((point.a - ground->origin.a) / ground->cell + 0.5, BORDER, SIDE - BORDER),
                        clamp((point.b - ground->origin.b) / ground->cell + 0.5, BORDER, SIDE - BORDER)};
}

static void tread_life(Ground *ground, const Match *match, const Entity *entity, const Life *life) {
    /* In a huge replay the cells are trodden many times over, so some of the steps are enough. */
    const uint32_t stride = (uint32_t)(match->replay.point_count / MOST_STEPS) + 1;
    for (uint32_t i = life->first_point; i < life->end_point; i += stride) {
        const uint32_t before = track_head(&entity->track, i).starts_run ? i : i - 1;
        const PlanePoint from = to_cells(ground, match_plane(match, track_position(&entity->track, before)));
        const PlanePoint to = to_cells(ground, match_plane(match, track_position(&entity->track, i)));
        const int32_t steps = (int32_t)plane_distance(from, to) + 1;
        for (int32_t step = 1; step <= steps; step++) {
            const PlanePoint at = plane_lerp(from, to, (double)step / steps);
            ground->level[(int32_t)at.b][(int32_t)at.a] = 1;
        }
    }
}

/* Blurs along rows while transposing, so two calls blur both ways. */
static void blur_and_turn(Ground *ground) {
    static const float WEIGHTS[] = {0.06F, 0.13F, 0.2F, 0.22F, 0.2F, 0.13F, 0.06F};
    memset(ground->spare, 0, sizeof ground->spare);
    for (int32_t row = 0; row < SIDE; row++) {
        for (int32_t column = 3; column < SIDE - 3; column++) {
            for (int32_t i = 0; i < 7; i++)
                ground->spare[column][row] += ground->level[row][column + i - 3] * WEIGHTS[i];
        }
    }
    memcpy(ground->level, ground->spare, sizeof ground->level);
}

/* Marching squares: going round the cell, each place where the floor begins is joined to where it next ends.
 */
static bool trace_cell(FloorPlan *plan, const Ground *ground, int32_t column, int32_t row) {
    static const int32_t ACROSS[] = {0, 1, 1, 0, 0}, DOWN[] = {0, 0, 1, 1, 0};
    const double threshold = 0.075;
    PlanePoint crossings[4];
    size_t count = 0;
    for (int32_t side = 0; side < 4; side++) {
        const double from = ground->level[row + DOWN[side]][column + ACROSS[side]];
        const double to = ground->level[row + DOWN[side + 1]][column + ACROSS[side + 1]];
        if ((from > threshold) == (to > threshold)) continue;
        const double share = (threshold - from) / (to - from);
        crossings[count++] = (PlanePoint){
            ground->origin.a + (column + lerp(ACROSS[side], ACROSS[side + 1], share)) * ground->cell,
            ground->origin.b + (row + lerp(DOWN[side], DOWN[side + 1], share)) * ground->cell};
    }
    const size_t first = ground->level[row][column] > threshold ? 1 : 0;
    for (size_t i = 0; i < count; i++) {
        if (!ARRAY_PUSH(plan->ends, crossings[(first + i) % count])) return false;
    }
    return true;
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
            if (life->description.kind <= KIND_NPC) tread_life(ground, match, entity, life);
        }
    }
    for (int32_t pass = 0; pass < 4; pass++) blur_and_turn(ground);
    bool traced = true;
    for (int32_t cell = 0; traced && cell < (SIDE - 1) * (SIDE - 1); cell++) {
        traced = trace_cell(plan, ground, cell % (SIDE - 1), cell / (SIDE - 1));
    }
    if (!traced) plan->ends.count = 0;
    free(ground);
}

void floor_plan_free(FloorPlan *plan) {
    ARRAY_FREE(plan->ends);
    plan->point_count = 0;
}
