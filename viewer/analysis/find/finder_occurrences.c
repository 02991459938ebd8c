/* The events, deaths and other occurrences that a step names, at which its other terms hold. */
#include "viewer/analysis/find/finder.h"

#include <assert.h>

#define HITS_BETWEEN_REPORTS 1024

/* `life` may be NULL. */
static bool add_hit(Hits *hits, const Entity *entity, const Life *life, Hit hit) {
    hit.end = hit.start;
    hit.life = life ? (uint32_t)(life - entity->lives.items) : NO_INDEX;
    hit.birth = life ? life->birth : 0;
    return ARRAY_PUSH(*hits, hit);
}

/* Those that the term names; for a denied one with `is_source`, all the others. */
static bool list_events(const Finder *finder, const Term *term, bool is_source, Hits *hits) {
    const Replay *replay = &finder->match->replay;
    bool *is_wanted = calloc(replay->event_kinds.list.count + 1, sizeof *is_wanted);
    bool going = is_wanted != NULL;
    for (size_t i = 0; going && i < replay->event_kinds.list.count; i++)
        is_wanted[i] = term_names(term, replay->event_kinds.list.items[i]) != (is_source && term->is_denied);
    for (uint32_t i = 0; going && i < replay->events.count; i++) {
        if (!is_wanted[replay->events.items[i].kind]) continue;
        const Moment moment = moment_of_event(replay, i);
        const Party who = probe_of_event(replay, i).who;
        going = add_hit(hits, who.entity, who.life,
                        (Hit){moment.t, .entity = moment.entity, .kind = HIT_EVENT, .index = i});
    }
    free(is_wanted);
    return going;
}

static bool list_deaths(Finder *finder, HitKind kind, Hits *hits) {
    if (!finder_need_story(finder)) return false;
    for (uint32_t i = 0; i < finder->story->deaths.count; i++) {
        const Death *death = &finder->story->deaths.items[i];
        if (kind == HIT_KILL && !death->is_kill) continue;
        const Party who = probe_of_death(&finder->match->replay, death, kind == HIT_DEATH).who;
        if (!add_hit(hits, who.entity, who.life,
                     (Hit){death->t, .entity = who.entity->id, .kind = kind, .index = i}))
            return false;
    }
    return true;
}

static bool add_spawn(const Entity *entity, const Life *life, Hits *hits) {
    if (!life_is_birth(entity, life)) return true;
    const Life *last_part = life;
    while (last_part->goes_on) last_part++;
    const uint32_t point = life->first_point < last_part->end_point ? life->first_point : NO_INDEX;
    return add_hit(hits, entity, life,
                   (Hit){life->start, .entity = entity->id, .kind = HIT_SPAWN, .index = point});
}

static bool add_teleports(const Entity *entity, const Life *life, Hits *hits) {
    for (uint32_t i = life->first_point; i < life->end_point; i++) {
        const PointHead head = track_head(&entity->track, i);
        if (head.starts_run && i != life_first_point(entity, life) &&
            !add_hit(hits, entity, life,
                     (Hit){head.t, .entity = entity->id, .kind = HIT_TELEPORT, .index = i}))
            return false;
    }
    return true;
}

static bool list_in_lives(const Finder *finder, bool (*add)(const Entity *, const Life *, Hits *),
                          Hits *hits) {
    const Replay *replay = &finder->match->replay;
    for (size_t e = 0; e < replay->entities.count; e++) {
        const Entity *entity = &replay->entities.items[e];
        for (size_t l = 0; l < entity->lives.count; l++) {
            if (!add(entity, &entity->lives.items[l], hits)) return false;
        }
    }
    return true;
}

static bool add_start_of(const Finder *finder, const Moment *moment, HitKind kind, uint32_t index,
                         Hits *hits) {
    const Entity *entity = replay_entity(&finder->match->replay, moment->entity);
    assert(entity && entity->lives.count > 0);
    return add_hit(hits, entity, entity_nearest_life(entity, moment->start),
                   (Hit){moment->start, .length = moment->end - moment->start, .entity = moment->entity,
                         .kind = kind, .index = index});
}

static bool list_close_calls(Finder *finder, CloseCallKind kind, Hits *hits) {
    if (!finder_need_calls(finder)) return false;
    for (uint32_t i = 0; i < finder->calls->list.count; i++) {
        if (finder->calls->list.items[i].kind != kind) continue;
        const Moment moment = moment_of_close_call(&finder->match->replay, finder->calls, i);
        if (!add_start_of(finder, &moment, HIT_CLOSE_CALL, i, hits)) return false;
    }
    return true;
}

static bool list_findings(Finder *finder, MomentKind kind, Hits *hits) {
    if (!finder_need_findings(finder)) return false;
    for (uint32_t i = 0; i < finder->findings.count; i++) {
        const Moment *moment = &finder->findings.items[i];
        if (moment->kind == kind && !add_start_of(finder, moment, HIT_FINDING, i, hits)) return false;
    }
    return true;
}

static bool list_occasion(Finder *finder, Occasion occasion, Hits *hits) {
    switch (occasion) {
    case ON_DEATH: return list_deaths(finder, HIT_DEATH, hits);
    case ON_KILL: return list_deaths(finder, HIT_KILL, hits);
    case ON_SPAWN: return list_in_lives(finder, add_spawn, hits);
    case ON_TELEPORT: return list_in_lives(finder, add_teleports, hits);
    case ON_SEEN: return list_close_calls(finder, CLOSE_CALL_SEEN, hits);
    case ON_NEAR_MISS: return list_close_calls(finder, CLOSE_CALL_NEAR_MISS, hits);
    case ON_STALL: return list_findings(finder, MOMENT_STALL, hits);
    default: return list_findings(finder, MOMENT_BACKTRACK, hits);
    }
}

static bool list_named(Finder *finder, const Term *term, bool is_source, Hits *hits) {
    if (term->kind == TERM_EVENT) return list_events(finder, term, is_source, hits);
    bool going = true;
    for (Occasion occasion = 0; going && occasion < ON_COUNT; occasion++)
        going = !term_names(term, OCCASION_KEYWORDS[occasion]) || list_occasion(finder, occasion, hits);
    return going;
}

/* The term whose occurrences are the moments: the first that is not denied, else the first `!event:`. */
static const Term *source_of(const QueryStep *step) {
    const Term *source = NULL;
    for (const Term *term = step->terms; term < step->terms + step->term_count; term++) {
        if (term_is_occurrence(term) && !term->is_denied) return term;
        if (term->kind == TERM_EVENT && !source) source = term;
    }
    assert(source);
    return source;
}

/* A time fits 31 bits, by the limit on a match's length. */
static uint64_t key_of(const Hit *hit) {
    return (uint64_t)hit->start << 32 | hit->entity;
}

/* A further `event:` or `on:` holds if the same entity has such an occurrence at the same instant. */
static bool keep_coinciding(Finder *finder, const Term *term, Hits *hits) {
    Hits others = {0};
    Lookup instants = {0};
    bool going = list_named(finder, term, false, &others);
    for (size_t i = 0; going && i < others.count; i++)
        going = lookup_set(&instants, key_of(&others.items[i]), 0);
    size_t kept = 0;
    for (size_t i = 0; going && i < hits->count; i++) {
        const bool coincides = lookup_get(&instants, key_of(&hits->items[i])) != NO_INDEX;
        if (coincides != term->is_denied) hits->items[kept++] = hits->items[i];
    }
    hits->count = kept;
    lookup_free(&instants);
    ARRAY_FREE(others);
    return going;
}

/* `!event:A !event:B` is every event but those two. */
static void drop_named_events(const Finder *finder, const Term *term, Hits *hits) {
    const Replay *replay = &finder->match->replay;
    size_t kept = 0;
    for (size_t i = 0; i < hits->count; i++) {
        if (!term_names(term, event_name(replay, &replay->events.items[hits->items[i].index])))
            hits->items[kept++] = hits->items[i];
    }
    hits->count = kept;
}

static bool keep_where_conditions_hold(const Finder *finder, const Conditions *conditions, Hits *hits) {
    size_t kept = 0;
    for (size_t i = 0; i < hits->count; i++) {
        if (i % HITS_BETWEEN_REPORTS == 0 &&
            !progress_report(finder->progress, (double)i / (double)hits->count))
            return false;
        const Probe probe = finder_probe(finder, &hits->items[i]);
        bool holds = scope_counts_moment_of(&finder->scope, probe.who.life, probe.t);
        for (size_t c = 0; holds && c < conditions->count; c++)
            holds = condition_holds(&conditions->items[c], &probe);
        if (holds) hits->items[kept++] = hits->items[i];
    }
    hits->count = kept;
    return true;
}

bool finder_occurrences(Finder *finder, size_t step, Hits *hits) {
    const QueryStep *asked = &finder->query->steps.items[step];
    const Term *source = source_of(asked);
    bool going = list_named(finder, source, true, hits);
    for (const Term *term = asked->terms; going && term < asked->terms + asked->term_count; term++) {
        if (term == source || !term_is_occurrence(term)) continue;
        if (source->is_denied && term->kind == TERM_EVENT) {
            drop_named_events(finder, term, hits);
        } else {
            going = keep_coinciding(finder, term, hits);
        }
    }
    return going && keep_where_conditions_hold(finder, &finder->conditions.items[step], hits);
}
