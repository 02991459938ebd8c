#include "viewer/analysis/figures.h"

#include <string.h>

#include "viewer/analysis/areas.h"

static int compare_entities(const void *left, const void *right) {
    const EntityFigures *p = left, *q = right;
    return p->id != q->id ? COMPARE(p->id, q->id) : COMPARE(p->occupant, q->occupant);
}

static int compare_events(const void *left, const void *right) {
    return strcmp(((const EventFigures *)left)->name, ((const EventFigures *)right)->name);
}

static bool measure_occupant(Figures *figures, const Scope *scope, uint32_t index) {
    const Replay *replay = &scope->match->replay;
    const Occupant *occupant = &replay->occupants.items[index];
    const Entity *entity = &replay->entities.items[occupant->entity];
    uint32_t last_birth = NO_INDEX;
    EntityFigures own = {.id = entity->id, .entity = occupant->entity, .occupant = index};
    for (const Life *life = occupant_first_life(replay, occupant); life;
         life = life_next_of_occupant(entity, life)) {
        const TimeRange presence = route_presence(scope, life);
        if (!scope_counts_life(scope, life) || presence.from > presence.to) continue;
        if (life->goes_on && life->start == life->end) continue;
        if (!own.life) own.life = life;
        own.life_count += life->birth != last_birth;
        last_birth = life->birth;
        own.until = scope_range(scope, life).to;
        own.alive += presence.to - presence.from;
    }
    Route route = route_of_occupant(scope, occupant);
    double placed_s = 0;
    for (Leg leg; route_next(&route, &leg);) {
        own.distance += leg_length(&leg);
        placed_s += leg_seconds(&leg);
    }
    if (scope->floor != NO_FLOOR) own.alive = millis_from_seconds(placed_s);
    const bool counts = scope->floor == NO_FLOOR ? own.life_count > 0 : placed_s > 0;
    return !counts || ARRAY_PUSH(figures->entities, own);
}

/* `last_arrivals` holds, for each area, the life that arrived there last. */
static bool measure_visits(Figures *figures, Areas *areas, const Scope *scope, const Occupant *occupant,
                           const Life **last_arrivals) {
    Route route = route_of_occupant(scope, occupant);
    for (Leg leg; route_next(&route, &leg);) {
        const PlaneBox around = box_include((PlaneBox){leg.from.at, leg.from.at}, leg.to.at);
        for (uint32_t node = 0, i; (i = box_index_next(&areas->index, around, &node)) != NO_INDEX;) {
            AreaStay stay;
            if (!areas_measure_stay(areas, i, leg, &stay)) return false;
            AreaFigures *area = &figures->areas.items[i];
            area->seconds += stay.seconds;
            if (stay.seconds == 0 || last_arrivals[i] == leg.life) continue;
            const bool has_been_here = last_arrivals[i] && last_arrivals[i]->occupant == leg.life->occupant;
            const bool is_same_life = has_been_here && last_arrivals[i]->birth == leg.life->birth;
            const bool is_same_round =
                has_been_here && scope_zero(scope, last_arrivals[i]) == scope_zero(scope, leg.life);
            last_arrivals[i] = leg.life;
            area->visitor_count += !has_been_here;
            if (has_been_here && (scope->filter->align == ALIGN_LIFE ? is_same_life : is_same_round))
                continue;
            const Millis arrival =
                waypoint_time((Waypoint){.ms = stay.first_ms}) - scope_zero(scope, leg.life);
            if (!ARRAY_PUSH(area->arrivals, arrival)) return false;
        }
    }
    return true;
}

static bool measure_areas(Figures *figures, Areas *areas, const Scope *scope, Progress progress) {
    if (!areas_gather(areas, &scope->match->map, scope->floor) || !areas_index(areas)) return false;
    if (areas->list.count == 0) return true;
    for (size_t i = 0; i < areas->list.count; i++) {
        const Area *area = &areas->list.items[i];
        const AreaFigures empty = {.name = area->name, .floor = area->floor, .inside = area_inside(area)};
        if (!ARRAY_PUSH(figures->areas, empty)) return false;
    }
    const Replay *replay = &scope->match->replay;
    const Life **last_arrivals = calloc(areas->list.count, sizeof *last_arrivals);
    bool going = last_arrivals != NULL;
    for (size_t i = 0; going && i < replay->occupants.count; i++) {
        going = progress_report(progress, (double)i / (double)replay->occupants.count) &&
                measure_visits(figures, areas, scope, &replay->occupants.items[i], last_arrivals);
    }
    free(last_arrivals);
    for (size_t i = 0; i < figures->areas.count; i++)
        ARRAY_SORT(figures->areas.items[i].arrivals, millis_compare);
    return going;
}

static void count_event(EventFigures *figures, const Scope *scope, const Event *event) {
    WorldPoint pos;
    if (scope->floor != NO_FLOOR &&
        !(event_position(&scope->match->replay, event, &pos) && scope_counts_place(scope, pos))) {
        return;
    }
    const EntityId subject = event->subject.id, object = event->object.id;
    const bool is_by = subject != NOBODY && scope_counts_moment(scope, subject, event->t);
    const bool is_against = object != NOBODY && scope_counts_moment(scope, object, event->t);
    const bool is_nobodys =
        subject == NOBODY && object == NOBODY && scope_counts_moment(scope, NOBODY, event->t);
    figures->count += is_by || is_against || is_nobodys;
    figures->by += is_by;
    figures->against += is_against;
}

static bool count_events(Figures *figures, const Scope *scope) {
    const Replay *replay = &scope->match->replay;
    for (size_t i = 0; i < replay->event_kinds.list.count; i++) {
        if (!ARRAY_PUSH(figures->events, (EventFigures){.name = replay->event_kinds.list.items[i]}))
            return false;
    }
    if (figures->events.count == 0) return true;
    for (size_t i = 0; i < replay->events.count; i++) {
        count_event(&figures->events.items[replay->events.items[i].kind], scope, &replay->events.items[i]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < figures->events.count; i++) {
        if (figures->events.items[i].count > 0) figures->events.items[kept++] = figures->events.items[i];
    }
    figures->events.count = kept;
    ARRAY_SORT(figures->events, compare_events);
    return true;
}

bool figures_measure(Figures *figures, const Match *match, const Filter *filter, Progress progress) {
    figures_free(figures);
    const Scope scope = scope_of(filter, match);
    if (scope.fit != MATCH_COUNTS) return true;
    Filter any_kind = *filter;
    any_kind.every_kind = !filter_states_kind(filter);
    const Scope everyone = scope_of(&any_kind, match);
    Areas areas = {0};
    bool going = measure_areas(figures, &areas, &scope, progress) && count_events(figures, &scope);
    areas_free(&areas);
    for (uint32_t i = 0; going && i < match->replay.occupants.count; i++)
        going = measure_occupant(figures, &everyone, i);
    ARRAY_SORT(figures->entities, compare_entities);
    return going;
}

void figures_free(Figures *figures) {
    for (size_t i = 0; i < figures->areas.count; i++) ARRAY_FREE(figures->areas.items[i].arrivals);
    ARRAY_FREE(figures->entities);
    ARRAY_FREE(figures->areas);
    ARRAY_FREE(figures->events);
}
