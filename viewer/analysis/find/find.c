/* Joins the hits of a query's steps into moments, and picks among them by `for` and `first`. */
#include "viewer/analysis/find/find.h"

#include <assert.h>

#include "viewer/analysis/find/finder.h"

/* From a hit of the first step to one of the latest so far. With one step, the two are the same. */
typedef struct {
    Hit first, last;
} Chain;

typedef ARRAY(Chain) Chains;

/* Which of one entity's hits comes first. */
static int compare_in_entity(const Hit *p, const Hit *q) {
    if (p->start != q->start) return COMPARE(p->start, q->start);
    if (p->birth != q->birth) return COMPARE(p->birth, q->birth);
    return p->kind != q->kind ? COMPARE(p->kind, q->kind) : COMPARE(p->index, q->index);
}

static int compare_by_entity(const void *left, const void *right) {
    const Hit *p = &((const Chain *)left)->first, *q = &((const Chain *)right)->first;
    return p->entity != q->entity ? COMPARE(p->entity, q->entity) : compare_in_entity(p, q);
}

/* Events of one instant keep the order of the file. */
static int compare_by_start(const void *left, const void *right) {
    const Hit *p = &((const Chain *)left)->first, *q = &((const Chain *)right)->first;
    if (p->start != q->start) return COMPARE(p->start, q->start);
    if (p->kind != q->kind) return COMPARE(p->kind, q->kind);
    const bool is_numbered = p->kind >= HIT_EVENT && p->kind <= HIT_DEATH;
    return is_numbered ? COMPARE(p->index, q->index) : compare_by_entity(left, right);
}

static uint64_t group_of(const Replay *replay, const Hit *hit, FirstOf of) {
    if (of == FIRST_OF_LIFE) return (uint64_t)hit->entity << 32 | hit->birth;
    /* A death that ends a round belongs to it, even if the next begins in the same instant. */
    const bool is_death = hit->kind == HIT_DEATH || hit->kind == HIT_KILL;
    return of == FIRST_OF_ROUND ? COUNT_UNTIL(replay->rounds, hit->start - is_death) : 0;
}

/* `groups` holds those that have had a moment, for each FirstOf. False when memory ran out. */
static bool note_firsts(Lookup *groups, const Replay *replay, const Hit *hit, bool *is_first) {
    for (FirstOf of = FIRST_OF_LIFE; of <= FIRST_OF_MATCH; of++) {
        const uint64_t group = group_of(replay, hit, of);
        is_first[of] = lookup_get(&groups[of], group) == NO_INDEX;
        if (is_first[of] && !lookup_set(&groups[of], group, 0)) return false;
    }
    return true;
}

static bool passes_lengths(const QueryStep *step, bool is_of_sequence, const Chain *chain) {
    const Millis length = is_of_sequence ? chain->last.end - chain->first.start : chain->first.length;
    for (const Term *term = step->terms; term < step->terms + step->term_count; term++) {
        if (term->kind != TERM_FOR || term->is_of_sequence != is_of_sequence) continue;
        if (term_accepts_number(term, millis_to_seconds(length)) == term->is_denied) return false;
    }
    return true;
}

static bool passes_firsts(const QueryStep *step, bool is_of_sequence, const bool *is_first) {
    for (const Term *term = step->terms; term < step->terms + step->term_count; term++) {
        if (term->kind != TERM_FIRST || term->is_of_sequence != is_of_sequence) continue;
        bool holds = false;
        for (size_t i = 0; i < term->value_count; i++) holds |= is_first[term->values[i].keyword];
        if (holds == term->is_denied) return false;
    }
    return true;
}

/* Keeps those that the step's `for` and `first` terms let through. They are in order of start. */
static bool pick(const Finder *finder, const QueryStep *step, bool is_of_sequence, Chains *chains) {
    Lookup groups[FIRST_OF_MATCH + 1] = {0};
    bool going = true;
    size_t kept = 0;
    for (size_t i = 0; going && i < chains->count; i++) {
        const Chain *chain = &chains->items[i];
        bool is_first[FIRST_OF_MATCH + 1] = {0};
        if (!passes_lengths(step, is_of_sequence, chain)) continue;
        going = note_firsts(groups, &finder->match->replay, &chain->first, is_first);
        if (passes_firsts(step, is_of_sequence, is_first)) chains->items[kept++] = *chain;
    }
    chains->count = kept;
    for (size_t i = 0; i < COUNT_OF(groups); i++) lookup_free(&groups[i]);
    return going;
}

static bool is_on_floor(const Finder *finder, const Hit *hit) {
    if (finder->scope.floor == NO_FLOOR) return true;
    const Party who = finder_probe(finder, hit).who;
    return who.has_pos && scope_counts_place(&finder->scope, who.pos);
}

/* Keeps the hits that the selection has, and of a stretch just that part. */
static bool keep_among(const Selection *among, const Match *match, Hits *hits) {
    Hits kept = {0};
    bool going = true;
    for (size_t p = 0; p < among->picks.count; p++) {
        const Pick *pick = &among->picks.items[p];
        for (size_t i = 0; going && pick->match == match && i < hits->count; i++) {
            Hit hit = hits->items[i];
            hit.start = millis_max(hit.start, pick->from);
            hit.end = millis_min(hit.end, pick->to);
            if ((pick->entity != NOBODY && pick->entity != hit.entity) || hit.start > hit.end) continue;
            /* A life that ends just as the pick begins only touches it. */
            if (hit.kind == HIT_STRETCH && hit.start == hit.end && pick->from < pick->to && hit.length > 0)
                continue;
            if (hit.kind == HIT_STRETCH) hit.length = hit.end - hit.start;
            going = ARRAY_PUSH(kept, hit);
            if (hit.kind == HIT_STRETCH && pick->from == pick->to) break;
        }
    }
    ARRAY_FREE(*hits);
    *hits = kept;
    return going;
}

/* The step's own moments, in order of start. */
static bool run_step(Finder *finder, size_t step, Chains *chains) {
    const QueryStep *asked = &finder->query->steps.items[step];
    Hits hits = {0};
    bool going = query_step_has_occurrences(asked) ? finder_occurrences(finder, step, &hits)
                                                   : finder_stretches(finder, step, &hits);
    if (step == 0 && finder->query->among)
        going = going && keep_among(finder->query->among, finder->match, &hits);
    for (size_t i = 0; going && i < hits.count; i++)
        going = !is_on_floor(finder, &hits.items[i]) ||
                ARRAY_PUSH(*chains, (Chain){hits.items[i], hits.items[i]});
    ARRAY_FREE(hits);
    ARRAY_SORT(*chains, compare_by_start);
    return going && pick(finder, asked, false, chains);
}

/* `candidates` are sorted by entity. NULL if the hit's has none after it. */
static const Hit *next_after(const Chains *candidates, const Hit *hit) {
    const Chain sought = {.first = *hit};
    size_t low = 0, high = candidates->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_by_entity(&candidates->items[middle], &sought) <= 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const Hit *next = low < candidates->count ? &candidates->items[low].first : NULL;
    return next && next->entity == hit->entity ? next : NULL;
}

static bool join_step(Finder *finder, size_t step, Chains *chains) {
    const QueryStep *asked = &finder->query->steps.items[step];
    Chains candidates = {0};
    const bool going = run_step(finder, step, &candidates);
    ARRAY_SORT(candidates, compare_by_entity);
    size_t kept = 0;
    for (size_t i = 0; going && i < chains->count; i++) {
        const Chain chain = chains->items[i];
        const Hit *next = next_after(&candidates, &chain.last);
        if (next && next->start - chain.last.end <= asked->within)
            chains->items[kept++] = (Chain){chain.first, *next};
    }
    chains->count = kept;
    ARRAY_FREE(candidates);
    return going && pick(finder, asked, true, chains);
}

bool find_in_match(FoundList *found, const Query *query, const FindSource *source, Progress progress) {
    assert(query->steps.count > 0);
    Finder finder;
    Chains chains = {0};
    bool going = finder_begin(&finder, query, source, progress) &&
                 (finder.scope.fit != MATCH_COUNTS || run_step(&finder, 0, &chains));
    for (size_t step = 1; going && chains.count > 0 && step < query->steps.count; step++)
        going = join_step(&finder, step, &chains);
    for (size_t i = 0; going && i < chains.count; i++) {
        const Chain *chain = &chains.items[i];
        const Found moment = {chain->first.start,
                              chain->last.end,
                              source->match->replay.duration,
                              source->number,
                              .entity = chain->first.entity,
                              .life = chain->first.life};
        going = finder_tell(&finder, &chain->first, &chain->last, moment, found);
    }
    ARRAY_FREE(chains);
    finder_end(&finder);
    return going;
}
