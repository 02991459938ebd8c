#include "viewer/analysis/find/finder.h"

#include "viewer/analysis/deaths.h"
#include "viewer/analysis/findings.h"

/* The signs of one death follow each other closely, and there are four sorts. */
#define LATEST_SIGN_MS ((Millis)3 * SAME_DEATH_MS)

bool finder_need_story(Finder *finder) {
    if (finder->story) return true;
    finder->story = &finder->own_story;
    return story_build(&finder->own_story, &finder->match->replay);
}

bool finder_need_calls(Finder *finder) {
    if (finder->calls) return true;
    finder->calls = &finder->own_calls;
    return close_calls_update(&finder->own_calls, finder->match, finder->progress);
}

static bool has_field(const Query *query, QueryField field) {
    for (const QueryStep *step = query->steps.items; step < query->steps.items + query->steps.count; step++) {
        for (const Term *term = step->terms; term < step->terms + step->term_count; term++) {
            if (term->kind == TERM_COMPARISON && term->field == field) return true;
        }
    }
    return false;
}

bool finder_need_findings(Finder *finder) {
    if (finder->has_findings) return true;
    finder->has_findings = true;
    const Filter *asked = finder->scope.filter;
    const Filter filter = {.kind = asked->kind,
                           .every_kind = asked->every_kind || has_field(finder->query, FIELD_KIND)};
    return findings_find_in_routes(&finder->findings, finder->match, &filter, finder->progress);
}

/* A term that fails spares those after it, so the ones that change least often and cost least go first. */
static int32_t cost_of(const Term *term) {
    if (term->kind == TERM_IN) return 1;
    if (term->field == FIELD_ENEMY) return 3;
    return term->field >= FIELD_X && term->field <= FIELD_SPEED ? 2 : 0;
}

static int compare_costs(const void *left, const void *right) {
    const Term *p = ((const Condition *)left)->term, *q = ((const Condition *)right)->term;
    return cost_of(p) != cost_of(q) ? COMPARE(cost_of(p), cost_of(q)) : COMPARE(p->place.at, q->place.at);
}

static bool prepare_step(Finder *finder, const QueryStep *step) {
    if (!ARRAY_PUSH(finder->conditions, (Conditions){0})) return false;
    Conditions *conditions = &ARRAY_LAST(finder->conditions);
    for (const Term *term = step->terms; term < step->terms + step->term_count; term++) {
        if (!term_is_condition(term)) continue;
        if (!ARRAY_PUSH(*conditions, (Condition){0}) ||
            !condition_prepare(&ARRAY_LAST(*conditions), term, finder->match, finder->story, &finder->areas))
            return false;
    }
    ARRAY_SORT(*conditions, compare_costs);
    return true;
}

bool finder_begin(Finder *finder, const Query *query, const FindSource *source, Progress progress) {
    static const Filter EVERYTHING = {0};
    *finder = (Finder){query,
                       source->match,
                       source->story,
                       source->calls,
                       scope_of(source->filter ? source->filter : &EVERYTHING, source->match),
                       .progress = progress};
    const bool reads_story = has_field(query, FIELD_WINNER) || has_field(query, FIELD_CAUSE);
    bool ready = (!reads_story || finder_need_story(finder)) &&
                 areas_gather(&finder->areas, &source->match->map, NO_FLOOR);
    for (size_t i = 0; ready && i < query->steps.count; i++)
        ready = prepare_step(finder, &query->steps.items[i]);
    return ready;
}

void finder_end(Finder *finder) {
    for (size_t step = 0; step < finder->conditions.count; step++) {
        Conditions *conditions = &finder->conditions.items[step];
        for (size_t i = 0; i < conditions->count; i++) condition_free(&conditions->items[i]);
        ARRAY_FREE(*conditions);
    }
    ARRAY_FREE(finder->conditions);
    areas_free(&finder->areas);
    moments_free(&finder->findings);
    close_calls_free(&finder->own_calls);
    story_free(&finder->own_story);
}

/* So that `event:Kill cause=railgun` works as `on:kill` does. NULL if the event told of none. */
static const Death *death_told_by(const Story *story, const Event *event, uint32_t index) {
    for (size_t i = COUNT_UNTIL(story->deaths, event->t); i > 0; i--) {
        const Death *death = &story->deaths.items[i - 1];
        if (event->t - death->t > LATEST_SIGN_MS) break;
        if (death->event == index) return death;
    }
    return NULL;
}

/* Just after one of its points, which is at `t` or is the first of a life that began unplaced. */
static Party party_at_point(const Entity *entity, const Life *life, Millis t, uint32_t point) {
    Party party = party_at(entity, life, t);
    if (point == NO_INDEX) return party;
    party.has_pos = true;
    party.pos = track_position(&entity->track, point);
    party.points_before = point + 1;
    return party;
}

Probe finder_probe(const Finder *finder, const Hit *hit) {
    const Replay *replay = &finder->match->replay;
    if (hit->kind == HIT_EVENT) {
        Probe probe = probe_of_event(replay, hit->index);
        if (finder->story && event_tells_of_death(replay, probe.event))
            probe.death = death_told_by(finder->story, probe.event, hit->index);
        return probe;
    }
    if (hit->kind == HIT_DEATH || hit->kind == HIT_KILL)
        return probe_of_death(replay, &finder->story->deaths.items[hit->index], hit->kind == HIT_DEATH);
    const Entity *entity = replay_entity(replay, hit->entity);
    const bool is_at_point = hit->kind == HIT_SPAWN || hit->kind == HIT_TELEPORT;
    return (Probe){hit->start, .who = party_at_point(entity, &entity->lives.items[hit->life], hit->start,
                                                     is_at_point ? hit->index : NO_INDEX)};
}
