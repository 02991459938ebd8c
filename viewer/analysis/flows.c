#include "viewer/analysis/flows.h"

#include "viewer/analysis/route.h"

#define CELLS 40 /* along the map's longer side; a step is as long as a cell */
#define DIRECTIONS 8
#define MOST_STEPS 60000
#define FEWEST_POINTS 7
#define STRAIGHT_STEPS 4 /* over which a flow has to make headway */
#define LEAST_SHARE 0.15 /* of the first flow's worth */
#define OUTWARD_STEPS 50 /* the start of a life counts double, so that flows lead out from the bases */

typedef struct {
    PlanePoint at;
    int32_t column, row, direction;
    size_t number; /* within its unbroken run */
} Step;

typedef struct {
    PlaneBox map;
    double step_length;
    ARRAY(Step) steps;
    float traffic[CELLS][CELLS][DIRECTIONS];
    bool is_taken[CELLS][CELLS];
} Survey;

static int32_t cell_of(double offset, double step_length) {
    return (int32_t)clamp(offset / step_length, 0, CELLS - 1);
}

static bool add_step(Survey *survey, PlanePoint at, bool continues) {
    Step step = {at, cell_of(at.a - survey->map.min.a, survey->step_length),
                 cell_of(at.b - survey->map.min.b, survey->step_length), 0, 0};
    if (continues) {
        const Step *last = &ARRAY_LAST(survey->steps);
        step.direction =
            (int32_t)lround((atan2(at.b - last->at.b, at.a - last->at.a) / (2 * PI) + 1) * DIRECTIONS) %
            DIRECTIONS;
        step.number = last->number + 1;
    }
    return ARRAY_PUSH(survey->steps, step);
}

static bool pace_out(Survey *survey, Route route, size_t most) {
    const size_t end = survey->steps.count + most;
    bool has_begun = false;
    for (Leg leg; survey->steps.count < end && route_next(&route, &leg); has_begun = true) {
        if ((!has_begun || !leg.continues) && !add_step(survey, leg.from.at, false)) return false;
        while (survey->steps.count < end) {
            const PlanePoint last = ARRAY_LAST(survey->steps).at;
            const double left = plane_distance(last, leg.to.at);
            if (left < survey->step_length) break;
            if (!add_step(survey, plane_lerp(last, leg.to.at, survey->step_length / left), true))
                return false;
        }
    }
    return true;
}

static bool is_on_grid(int32_t column, int32_t row) {
    return column >= 0 && column < CELLS && row >= 0 && row < CELLS;
}

/* Each step counts for the cells and directions next to it too, since no two players take quite the same
 * line. */
static void count_traffic(Survey *survey) {
    for (size_t i = 0; i < survey->steps.count; i++) {
        const Step *step = &survey->steps.items[i];
        const float weight = step->number == 0 ? 0 : step->number < OUTWARD_STEPS ? 2 : 1;
        for (int32_t near = 0; near < 27; near++) {
            const int32_t across = near % 3 - 1, down = near / 3 % 3 - 1, turn = near / 9 - 1;
            if (!is_on_grid(step->column + across, step->row + down)) continue;
            survey->traffic[step->column + across][step->row + down]
                           [(step->direction + turn + DIRECTIONS) % DIRECTIONS] +=
                weight / (float)(1 << (abs(across) + abs(down) + abs(turn)));
        }
    }
}

/* How many steps from `first` lead on and away, over ground that no flow has yet. Sums their traffic. */
static size_t follow(const Survey *survey, size_t first, double *worth) {
    const Step *steps = &survey->steps.items[first];
    double farthest = 0;
    size_t count = 0;
    for (*worth = 0; count < FLOW_MOST_POINTS && first + count < survey->steps.count; count++) {
        const Step *step = &steps[count];
        const double reach = plane_distance(step->at, steps->at);
        const bool dawdles = count >= STRAIGHT_STEPS && plane_distance(step->at, step[-STRAIGHT_STEPS].at) <
                                                            0.72 * STRAIGHT_STEPS * survey->step_length;
        if ((count > 0 && step->number == 0) || dawdles || reach < farthest ||
            survey->is_taken[step->column][step->row])
            break;
        farthest = reach;
        *worth += survey->traffic[step->column][step->row][step->direction];
    }
    return count;
}

static Flow take(Survey *survey, size_t first, size_t count) {
    const Step *steps = &survey->steps.items[first];
    Flow flow = {.point_count = count};
    for (size_t i = 0; i < count; i++) {
        const bool is_end = i == 0 || i + 1 == count;
        flow.points[i] =
            is_end ? steps[i].at
                   : plane_lerp(steps[i].at, plane_lerp(steps[i - 1].at, steps[i + 1].at, 0.5), 0.6);
        for (int32_t near = 0; near < 25; near++) {
            const int32_t column = steps[i].column + near % 5 - 2, row = steps[i].row + near / 5 - 2;
            if (is_on_grid(column, row)) survey->is_taken[column][row] = true;
        }
    }
    return flow;
}

static bool pick_flows(Flows *flows, Survey *survey, size_t side) {
    double first_worth = 0, first_traffic = 0;
    for (size_t picked = 0; picked < FLOWS_PER_SIDE; picked++) {
        size_t best = 0, best_count = 0;
        double best_worth = first_worth * LEAST_SHARE;
        for (size_t first = 0; first < survey->steps.count; first++) {
            double worth = 0;
            const size_t count = follow(survey, first, &worth);
            if (count < FEWEST_POINTS || worth <= best_worth) continue;
            best = first;
            best_count = count;
            best_worth = worth;
        }
        if (best_count == 0) break;
        if (picked == 0) {
            first_worth = best_worth;
            first_traffic = best_worth / (double)best_count;
        }
        Flow flow = take(survey, best, best_count);
        flow.side = side;
        flow.traffic = lesser(best_worth / (double)best_count / first_traffic, 1);
        if (!ARRAY_PUSH(*flows, flow)) return false;
    }
    return true;
}

bool flows_find(Flows *flows, const Match *match, const Standings *standings, size_t side) {
    Survey *survey = calloc(1, sizeof *survey);
    if (!survey) return false;
    survey->map = match->bounds;
    survey->step_length = greater(box_width(match->bounds), box_height(match->bounds)) / CELLS;
    const Filter everyone = {0};
    const Scope scope = scope_of(&everyone, match);
    size_t player_count = 0;
    for (size_t i = 0; i < standings->players.count; i++)
        player_count += standings->players.items[i].side == side;
    bool found = true;
    for (size_t i = 0; found && i < standings->players.count && survey->steps.count < MOST_STEPS; i++) {
        const Contender *player = &standings->players.items[i];
        if (player->side != side) continue;
        found = pace_out(survey, route_of_occupant(&scope, &match->replay.occupants.items[player->occupant]),
                         MOST_STEPS / player_count + FLOW_MOST_POINTS);
    }
    count_traffic(survey);
    found = found && pick_flows(flows, survey, side);
    ARRAY_FREE(survey->steps);
    free(survey);
    return found;
}
