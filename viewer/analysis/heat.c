#include "viewer/analysis/heat.h"

#include <assert.h>

#include "formats/base/number.h"
#include "viewer/analysis/route.h"

#define LEVEL_OF_ONE_UNIT 12
#define FURTHEST_CELL 1e9
/* An automatic grid has at most this many cells along the map. Counts are sparser than time. */
#define TIME_CELLS_ACROSS 160
#define COUNT_CELLS_ACROSS 80
/* And this many along everything recorded, so that a stray point far off the map costs little. */
#define STRAY_CELLS_ACROSS 100000

const char *const HEAT_MEASURE_KEYWORDS[] = {"time", "visitors", "event:NAME", "deaths", NULL};

const char *const HEAT_PLACE_KEYWORDS[] = {"subject", "object", NULL};

static size_t end_level(const Heat *heat) {
    return heat->options.of == HEAT_OF_VISITORS && heat->options.cell == 0 ? HEAT_LEVELS : heat->level + 1;
}

static double longest_side(PlaneBox box) {
    return box_is_empty(box) ? 0 : greater(box_width(box), box_height(box));
}

static double furthest_from_origin(PlaneBox box) {
    return box_is_empty(box) ? 0 : greater(greater(-box.min.a, box.max.a), greater(-box.min.b, box.max.b));
}

static double side_at(size_t level) {
    return ldexp(1, (int32_t)level - LEVEL_OF_ONE_UNIT);
}

/* Takes in `bounds`, and grows an automatic cell to suit them and to at least `least_cell`. */
static bool cover(Heat *heat, PlaneBox bounds, double least_cell) {
    heat->bounds = heat->cell > 0 ? box_union(heat->bounds, bounds) : bounds;
    heat->cell = heat->options.cell;
    if (heat->cell > 0) return true;
    const double across = heat->options.of == HEAT_OF_TIME ? TIME_CELLS_ACROSS : COUNT_CELLS_ACROSS;
    least_cell = greater(least_cell, longest_side(heat->bounds) / across);
    bool kept = true;
    while (kept && heat->level + 1 < HEAT_LEVELS && side_at(heat->level) < least_cell) {
        CellTable *finer = &heat->tables[heat->level++];
        kept = heat->options.of == HEAT_OF_VISITORS || cell_table_add(&heat->tables[heat->level], finer, 1);
        cell_table_free(finer);
    }
    heat->cell = side_at(heat->level);
    return kept;
}

static bool is_full(const Heat *heat) {
    return heat_table(heat)->cells.count > HEAT_MOST_CELLS;
}

static bool fail_for_room(const Heat *heat, const char *file, Problems *problems) {
    if (!is_full(heat)) return problems_out_of_memory(problems, file);
    return problems_fail(problems, file, 0,
                         "the heat needs more than the limit of %d cells; give a --cell above %s",
                         HEAT_MOST_CELLS, number_exact(heat->cell).text);
}

/* Gathers one entity's time in the cell that it is in, and hands it over as it leaves. */
typedef struct {
    Heat *heat;
    int32_t column, row;
    int64_t microseconds;
} Stay;

static bool count_visitor(Heat *heat, int32_t column, int32_t row) {
    for (size_t level = heat->level; level < end_level(heat); level++) {
        HeatCell *cell = cell_table_touch(&heat->tables[level], column, row);
        if (!cell) return false;
        if (cell->last_visitor == heat->visitor_count) break;
        cell->last_visitor = heat->visitor_count;
        cell->amount++;
        column = cell_index_doubled(column, 1);
        row = cell_index_doubled(row, 1);
    }
    return !is_full(heat);
}

static bool add_amount(Heat *heat, int32_t column, int32_t row, int64_t amount) {
    HeatCell *cell = cell_table_touch(&heat->tables[heat->level], column, row);
    if (cell) cell->amount += amount;
    return cell && !is_full(heat);
}

static void keep_mark(Heat *heat, PlanePoint at) {
    if (heat->counted < HEAT_MOST_MARKS) heat->marks[heat->counted] = at;
    heat->counted++;
}

static bool end_stay(Stay *stay) {
    const int64_t microseconds = stay->microseconds;
    stay->microseconds = 0;
    if (microseconds == 0) return true;
    if (stay->heat->options.of == HEAT_OF_VISITORS) return count_visitor(stay->heat, stay->column, stay->row);
    return add_amount(stay->heat, stay->column, stay->row, microseconds);
}

static inline bool spend(Stay *stay, int32_t column, int32_t row, int64_t microseconds) {
    if ((column != stay->column || row != stay->row) && !end_stay(stay)) return false;
    stay->column = column;
    stay->row = row;
    stay->microseconds += microseconds;
    return true;
}

/* As floor(), which is a call on processors without SSE4. `cells` is within ±FURTHEST_CELL. */
static inline int32_t cell_index(double cells) {
    const int32_t truncated = (int32_t)cells;
    return truncated - (cells < truncated);
}

static bool count_at(Heat *heat, PlanePoint at) {
    keep_mark(heat, at);
    return add_amount(heat, cell_index(at.a / heat->cell), cell_index(at.b / heat->cell), 1);
}

/* A leg's course along one axis, in cells. */
typedef struct {
    double from, to;
    int32_t index, last;
} Course;

static inline Course course_of(double from, double to, double cell) {
    return (Course){from / cell, to / cell, cell_index(from / cell), cell_index(to / cell)};
}

static inline double share_at_next_line(const Course *course) {
    if (course->index == course->last) return INFINITY;
    return (course->index + (course->last > course->index) - course->from) / (course->to - course->from);
}

static inline int64_t to_microseconds(double ms) {
    return (int64_t)(ms * 1000 + 0.5);
}

static bool add_leg(Stay *stay, const Leg *leg) {
    Course along_a = course_of(leg->from.at.a, leg->to.at.a, stay->heat->cell);
    Course along_b = course_of(leg->from.at.b, leg->to.at.b, stay->heat->cell);
    int64_t entered = to_microseconds(leg->from.ms);
    while (along_a.index != along_a.last || along_b.index != along_b.last) {
        const double share_a = share_at_next_line(&along_a), share_b = share_at_next_line(&along_b);
        const int64_t left = to_microseconds(lerp(leg->from.ms, leg->to.ms, lesser(share_a, share_b)));
        if (!spend(stay, along_a.index, along_b.index, left - entered)) return false;
        Course *crossed = share_a < share_b ? &along_a : &along_b;
        crossed->index += crossed->last > crossed->index ? 1 : -1;
        entered = left;
    }
    return spend(stay, along_a.index, along_b.index, to_microseconds(leg->to.ms) - entered);
}

static bool add_route(Heat *heat, const Scope *scope, const Occupant *occupant) {
    Route route = route_of_occupant(scope, occupant);
    Stay stay = {.heat = heat};
    heat->visitor_count++;
    for (Leg leg; route_next(&route, &leg);) {
        if (!add_leg(&stay, &leg)) return false;
    }
    return end_stay(&stay);
}

bool heat_places_event(const HeatOptions *options, const Scope *scope, const Event *event, EntityId *who,
                       PlanePoint *where) {
    const Replay *replay = &scope->match->replay;
    if (!text_equal(event_name(replay, event), options->event)) return false;
    const bool at_subject =
        options->place == PLACE_SUBJECT || (options->place == PLACE_EVENT && event->object.id == NOBODY);
    const Participant participant = at_subject ? event->subject : event->object;
    WorldPoint pos;
    const bool placed = options->place == PLACE_EVENT
                            ? event_position(replay, event, &pos)
                            : event_participant_position(replay, event, participant, &pos);
    if (!placed || match_is_stray(scope->match, match_plane(scope->match, pos))) return false;
    *who = participant.id;
    *where = match_plane(scope->match, pos);
    return scope_counts_place(scope, pos) && scope_counts_moment(scope, participant.id, event->t);
}

static bool add_event(Heat *heat, const Scope *scope, const Event *event) {
    EntityId who;
    PlanePoint at;
    return !heat_places_event(&heat->options, scope, event, &who, &at) || count_at(heat, at);
}

bool heat_places_death(const Scope *scope, const Death *death, PlanePoint *where) {
    *where = match_plane(scope->match, death->pos);
    return death->has_pos && !match_is_stray(scope->match, *where) && scope_counts_death(scope, death);
}

static bool add_deaths(Heat *heat, const Scope *scope) {
    Story story = {0};
    bool added = story_build(&story, &scope->match->replay);
    for (size_t i = 0; added && i < story.deaths.count; i++) {
        PlanePoint at;
        added = !heat_places_death(scope, &story.deaths.items[i], &at) || count_at(heat, at);
    }
    story_free(&story);
    return added;
}

static int compare_entities(const void *left, const void *right) {
    return COMPARE(((const Found *)left)->entity, ((const Found *)right)->entity);
}

static bool add_stretch(Heat *heat, const Match *match, const Found *moment) {
    const Entity *entity = replay_entity(&match->replay, moment->entity);
    const Filter during = {.every_kind = true,
                           .floor = heat->options.filter.floor,
                           .has_from = true,
                           .has_to = true,
                           .from = moment->start,
                           .to = moment->end};
    const Scope scope = scope_of(&during, match);
    if (!entity || moment->end == moment->start) return true;
    Route route = route_of(&scope, entity);
    Stay stay = {.heat = heat};
    for (Leg leg; route_next(&route, &leg);) {
        if (!add_leg(&stay, &leg)) return false;
    }
    return end_stay(&stay);
}

static bool add_moments(Heat *heat, const Match *match, Progress progress) {
    FoundList found = {0};
    bool going = find_in_match(&found, heat->options.query,
                               &(FindSource){match, .filter = &heat->options.filter}, progress);
    /* So that each entity is one visitor. */
    ARRAY_SORT(found, compare_entities);
    for (size_t i = 0; going && i < found.count; i++) {
        const Found *moment = &found.items[i];
        const PlanePoint at = match_plane(match, moment->pos);
        heat->visitor_count += i == 0 || moment[-1].entity != moment->entity;
        if (heat_is_of_routes(&heat->options)) {
            going = add_stretch(heat, match, moment);
        } else if (moment->has_pos && !match_is_stray(match, at)) {
            going = count_at(heat, at);
        }
    }
    found_list_free(&found);
    return going;
}

static PlaneBox everything_recorded(const Heat *heat, const Match *match) {
    if (match->strays.count > 0) return match->strays.around_the_rest;
    PlaneBox box = replay_bounds(&match->replay, match->axes);
    for (size_t i = 0; !heat_is_of_routes(&heat->options) && i < match->replay.events.count; i++) {
        const Event *event = &match->replay.events.items[i];
        if (event->has_pos) box = box_include(box, match_plane(match, event->pos));
    }
    return box;
}

static bool make_room_for(Heat *heat, const Match *match, Problems *problems) {
    const PlaneBox recorded = everything_recorded(heat, match);
    const PlaneBox bounds = match->has_map ? match->bounds : box_union(match->bounds, recorded);
    const double least_cell = furthest_from_origin(box_union(recorded, bounds)) / FURTHEST_CELL;
    if (!cover(heat, bounds, greater(least_cell, longest_side(recorded) / STRAY_CELLS_ACROSS))) {
        return problems_out_of_memory(problems, match->path.text);
    }
    return heat->cell >= least_cell ||
           problems_fail(problems, match->path.text, 0, "its coordinates need a --cell of at least %s",
                         number_exact(least_cell).text);
}

bool heat_add(Heat *heat, const Match *match, Progress progress, Problems *problems) {
    const Scope scope = scope_of(&heat->options.filter, match);
    if (scope.fit != MATCH_COUNTS) return true;
    if (!make_room_for(heat, match, problems)) return false;
    heat->match_count++;
    if (heat->options.query) {
        if (add_moments(heat, match, progress)) return true;
        return progress_report(progress, 0) ? fail_for_room(heat, match->path.text, problems)
                                            : problems_fail(problems, NULL, 0, "cancelled");
    }
    assert(heat->options.of != HEAT_OF_MOMENTS);
    if (heat->options.of == HEAT_OF_DEATHS)
        return add_deaths(heat, &scope) || fail_for_room(heat, match->path.text, problems);
    const Replay *replay = &match->replay;
    const bool of_events = heat->options.of == HEAT_OF_EVENT;
    const size_t count = of_events ? replay->events.count : replay->occupants.count;
    for (size_t i = 0; i < count; i++) {
        if (!progress_report(progress, (double)i / (double)count)) {
            return problems_fail(problems, NULL, 0, "cancelled");
        }
        const bool added = of_events ? add_event(heat, &scope, &replay->events.items[i])
                                     : add_route(heat, &scope, &replay->occupants.items[i]);
        if (!added) return fail_for_room(heat, match->path.text, problems);
    }
    return true;
}

bool heat_merge(Heat *heat, const Heat *other, Problems *problems) {
    if (other->match_count == 0) return true;
    bool merged = cover(heat, other->bounds, other->cell);
    heat->match_count += other->match_count;
    for (size_t i = 0; i < other->counted && i < HEAT_MOST_MARKS; i++) keep_mark(heat, other->marks[i]);
    if (other->counted > HEAT_MOST_MARKS) heat->counted += other->counted - HEAT_MOST_MARKS;
    for (size_t level = heat->level; merged && level < end_level(heat); level++) {
        const size_t theirs = level < end_level(other) ? level : other->level;
        merged = cell_table_add(&heat->tables[level], &other->tables[theirs], (int32_t)(level - theirs));
    }
    return (merged && !is_full(heat)) || fail_for_room(heat, NULL, problems);
}

bool heat_share_grid(Heat *p, Heat *q, Problems *problems) {
    return (cover(p, q->bounds, q->cell) && cover(q, p->bounds, p->cell)) ||
           problems_out_of_memory(problems, NULL);
}

void heat_free(Heat *heat) {
    for (size_t level = 0; level < HEAT_LEVELS; level++) cell_table_free(&heat->tables[level]);
    *heat = (Heat){.options = heat->options};
}

double heat_cell_value(const Heat *heat, int32_t column, int32_t row) {
    return heat_value_of_amount(heat, cell_table_amount(heat_table(heat), column, row));
}

double heat_total(const Heat *heat) {
    const CellTable *table = heat_table(heat);
    int64_t total = 0;
    for (size_t i = 0; i < table->cells.count; i++) total += table->cells.items[i].amount;
    return heat_value_of_amount(heat, total);
}

PlaneBox heat_spot(const Heat *heat, PlanePoint point, int32_t reach) {
    const double cell = heat->cell;
    if (cell == 0) return (PlaneBox){point, point};
    const double column = floor(point.a / cell), row = floor(point.b / cell);
    return (PlaneBox){{(column - reach) * cell, (row - reach) * cell},
                      {(column + reach + 1) * cell, (row + reach + 1) * cell}};
}
