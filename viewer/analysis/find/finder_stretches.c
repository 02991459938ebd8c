/* The longest stretches in which one entity meets every term. A life is walked from one time at which an
 * answer can change to the next, so the ends are exact to the millisecond. */
#include "viewer/analysis/find/finder.h"

#define STEPS_BETWEEN_REPORTS 4096

typedef struct {
    bool holds;
    Millis until;
} Answer;

typedef struct {
    Finder *finder;
    const Conditions *conditions;
    Answer *answers; /* one for each */
    Hits *hits;
    double share_done;
    size_t step_count;
} Walk;

/* `*next` is when that may change. */
static bool all_hold(Walk *walk, const Entity *entity, const Life *life, Millis t, Millis *next) {
    Probe probe = {.t = t};
    *next = MILLIS_FOREVER;
    for (size_t i = 0; i < walk->conditions->count; i++) {
        Answer *answer = &walk->answers[i];
        if (answer->until <= t) {
            if (!probe.who.entity) probe.who = party_at(entity, life, t);
            answer->holds = condition_holds_until(&walk->conditions->items[i], &probe, &answer->until);
        }
        *next = answer->holds ? millis_min(*next, answer->until) : answer->until;
        if (!answer->holds) return false;
    }
    return true;
}

static bool extend(Walk *walk, Hit hit) {
    Hit *last = walk->hits->count > 0 ? &ARRAY_LAST(*walk->hits) : NULL;
    if (!last || last->entity != hit.entity || last->birth != hit.birth || last->end != hit.start)
        return ARRAY_PUSH(*walk->hits, hit);
    last->end = hit.end;
    return true;
}

static bool walk_life(Walk *walk, const Entity *entity, uint32_t number) {
    const Life *life = &entity->lives.items[number];
    const TimeRange range = scope_range(&walk->finder->scope, life);
    /* The match's last instant counts: it is often when health runs out. */
    const Millis last = millis_min(walk->finder->match->replay.duration, range.to);
    const Millis end = millis_min(life->end, last + 1);
    for (size_t i = 0; i < walk->conditions->count; i++) walk->answers[i].until = 0;
    for (Millis t = millis_max(life->start, range.from), next = 0; t < end; t = next) {
        if (++walk->step_count % STEPS_BETWEEN_REPORTS == 0 &&
            !progress_report(walk->finder->progress, walk->share_done))
            return false;
        if (!all_hold(walk, entity, life, t, &next)) continue;
        if (!extend(walk, (Hit){t, millis_min(next, end), .entity = entity->id, .life = number,
                                .birth = life->birth, .kind = HIT_STRETCH}))
            return false;
    }
    return true;
}

static bool gives_kind(const QueryStep *step) {
    for (const Term *term = step->terms; term < step->terms + step->term_count; term++) {
        if (term->kind == TERM_COMPARISON && term->field == FIELD_KIND) return true;
    }
    return false;
}

/* So far an end is the first millisecond at which a term failed, which may be past the match or the range. */
static void settle_end(const Finder *finder, Hit *hit) {
    const Replay *replay = &finder->match->replay;
    const Life *life = &replay_entity(replay, hit->entity)->lives.items[hit->life];
    if (hit->end == hit->start + 1) hit->end = hit->start;
    hit->end = millis_min(hit->end, millis_min(replay->duration, scope_range(&finder->scope, life).to));
    hit->length = hit->end - hit->start;
}

bool finder_stretches(Finder *finder, size_t step, Hits *hits) {
    const Replay *replay = &finder->match->replay;
    Filter filter = *finder->scope.filter;
    filter.every_kind |= filter.kind == KIND_UNSTATED && gives_kind(&finder->query->steps.items[step]);
    Scope scope = finder->scope;
    scope.filter = &filter;

    Walk walk = {finder, &finder->conditions.items[step], .hits = hits};
    walk.answers = calloc(walk.conditions->count + 1, sizeof *walk.answers);
    bool going = walk.answers != NULL;
    for (size_t e = 0; going && e < replay->entities.count; e++) {
        const Entity *entity = &replay->entities.items[e];
        walk.share_done = (double)e / (double)replay->entities.count;
        for (uint32_t l = 0; going && l < entity->lives.count; l++)
            going = !scope_counts_life(&scope, &entity->lives.items[l]) || walk_life(&walk, entity, l);
    }
    free(walk.answers);
    for (size_t i = 0; going && i < hits->count; i++) settle_end(finder, &hits->items[i]);
    return going;
}
