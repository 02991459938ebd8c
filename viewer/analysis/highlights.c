#include "viewer/analysis/highlights.h"

#include "viewer/analysis/standings.h"

#define MULTI_KILL_GAP_MS 4000
#define SAME_MOMENT_MS 500     /* between a score and the event that made it */
#define CLOSING_MS 15000       /* a score this near the end is what ended the match */
#define CHATTER_GAP_MS 10000   /* an unmarked event that repeats sooner is chatter */
#define CHATTER_EVERY_MS 40000 /* and so is one that comes more often on average */

/* What the only one of its sort in a match is worth. */
static const double WORTH[MEANING_COUNT] = {
    [MEANING_EVENT] = 8,        [MEANING_CLOSE_CALL] = 6,   [MEANING_DEATH] = 4.9, [MEANING_FIRST_DEATH] = 5,
    [MEANING_LAST_DEATH] = 5.2, [MEANING_MULTI_KILL] = 7.2, [MEANING_SCORE] = 8.2, [MEANING_LEVELS] = 8.6,
    [MEANING_GO_AHEAD] = 9.5,   [MEANING_COMEBACK] = 10.5,  [MEANING_DECIDES] = 12};
#define UNMARKED_SHARE 0.6
#define WORTH_OF_FURTHER_KILL 1.6

/* The more there are of a sort, the less each is worth. */
static double rarity(size_t count) {
    return pow((double)count, -0.22);
}

static bool add(Highlights *highlights, Moment moment, Meaning meaning, double weight) {
    moment.weight = weight;
    const uint32_t event = moment.kind == MOMENT_EVENT ? moment.index : NO_INDEX;
    return ARRAY_PUSH(*highlights, (Highlight){moment, meaning, event, 0});
}

/* Weighs those from `first` on by how many of them share each meaning. */
static void weigh_by_meaning(Highlights *highlights, size_t first) {
    size_t counts[MEANING_COUNT] = {0};
    for (size_t i = first; i < highlights->count; i++) counts[highlights->items[i].meaning]++;
    for (size_t i = first; i < highlights->count; i++) {
        Highlight *highlight = &highlights->items[i];
        highlight->moment.weight += WORTH[highlight->meaning] * rarity(counts[highlight->meaning]);
    }
}

static Meaning meaning_of_score(double lead_before, double lead, double worst_lead, double step) {
    if (lead_before <= 0 && lead > 0) return worst_lead <= -2 * step ? MEANING_COMEBACK : MEANING_GO_AHEAD;
    return lead_before < 0 && lead == 0 ? MEANING_LEVELS : MEANING_SCORE;
}

/* The winner's score that ended the match, else the one that put it ahead for good. */
static void mark_deciding_score(Highlights *highlights, const Telling *telling) {
    for (size_t i = highlights->count; i-- > 0;) {
        Highlight *highlight = &highlights->items[i];
        if (telling->story->scores.items[highlight->moment.index].team != telling->story->winner) continue;
        if (highlight->meaning >= MEANING_GO_AHEAD ||
            telling->match->replay.duration - highlight->moment.t <= CLOSING_MS) {
            highlight->meaning = MEANING_DECIDES;
            return;
        }
    }
}

/* They come first, and in order of time, so that events can find them. */
static bool add_scores(Highlights *highlights, const Telling *telling) {
    const Story *story = telling->story;
    const Replay *replay = &telling->match->replay;
    const Sides sides = sides_of(replay, story);
    double worst_leads[MOST_SIDES] = {0}; /* since each side last led */
    for (uint32_t i = 0; i < story->scores.count; i++) {
        const Score *score = &story->scores.items[i];
        const double step = score->value - story_score(story, score->team, score->t - 1);
        /* What a clip opens with was scored before it. */
        if (score->t == 0 || step <= 0) continue;
        const size_t side = sides_find(&sides, score->team);
        const double before = sides_lead(&sides, story, score->team, score->t - 1),
                     lead = sides_lead(&sides, story, score->team, score->t);
        Meaning meaning = MEANING_SCORE;
        if (side < sides.count && sides.count > 1) {
            meaning = meaning_of_score(before, lead, lesser(worst_leads[side], before), step);
            worst_leads[side] = lead > 0 ? 0 : lesser(worst_leads[side], before);
        }
        const Moment moment = {score->t, score->t, score->t, MOMENT_SCORE, .index = i, .entity = NOBODY};
        if (!add(highlights, moment, meaning, 0)) return false;
    }
    if (!match_is_being_recorded(telling->match)) mark_deciding_score(highlights, telling);
    weigh_by_meaning(highlights, 0);
    return true;
}

typedef struct {
    size_t count, key_count;
    Millis last;
    bool is_chatter;
} EventSort;

/* In a match that marks nothing, what is rare and is not one entity's dealings with another may still matter.
 */
static void survey_events(EventSort *sorts, const Replay *replay) {
    const size_t most = (size_t)millis_max(replay->duration / CHATTER_EVERY_MS, 3);
    for (size_t i = 0; i < replay->events.count; i++) {
        const Event *event = &replay->events.items[i];
        EventSort *sort = &sorts[event->kind];
        sort->is_chatter |= replay->key_event_count > 0 || event->object.id != NOBODY || event->t == 0 ||
                            sort->count >= most ||
                            (sort->count > 0 && event->t - sort->last < CHATTER_GAP_MS);
        sort->count++;
        sort->key_count += event->key;
        sort->last = event->t;
    }
}

/* A score and the event that made it are one highlight. False if there is no such score. */
static bool join_score(Highlights *highlights, size_t score_count, Moment moment, double weight) {
    const size_t end = millis_count_until(highlights->items, score_count, sizeof *highlights->items,
                                          moment.t + SAME_MOMENT_MS);
    Highlight *score = end > 0 ? &highlights->items[end - 1] : NULL;
    if (!score || score->moment.t < moment.t - SAME_MOMENT_MS || score->event != NO_INDEX) return false;
    score->event = moment.index;
    score->moment.weight = greater(score->moment.weight, weight);
    return true;
}

static bool add_events(Highlights *highlights, const Replay *replay) {
    const size_t score_count = highlights->count;
    EventSort *sorts = calloc(replay->event_kinds.list.count + 1, sizeof *sorts);
    bool added = sorts != NULL;
    if (added) survey_events(sorts, replay);
    for (uint32_t i = 0; added && i < replay->events.count; i++) {
        const Event *event = &replay->events.items[i];
        const EventSort *sort = &sorts[event->kind];
        if ((!event->key && sort->is_chatter) || event_tells_of_death(replay, event)) continue;
        const double weight = WORTH[MEANING_EVENT] *
                              (event->key ? rarity(sort->key_count) : rarity(sort->count) * UNMARKED_SHARE);
        const Moment moment = moment_of_event(replay, i);
        added = join_score(highlights, score_count, moment, weight) ||
                add(highlights, moment, MEANING_EVENT, weight);
    }
    free(sorts);
    return added;
}

static void extend_spree(Highlight *spree, Moment moment) {
    moment.start = spree->moment.start;
    spree->kills = spree->meaning == MEANING_MULTI_KILL ? spree->kills + 1 : 2;
    moment.weight = WORTH_OF_FURTHER_KILL * lesser(spree->kills - 2, 3);
    spree->meaning = MEANING_MULTI_KILL;
    spree->moment = moment;
}

/* A death that the game marked is worth what any of its highlights is. */
static void honour_marked_deaths(Highlights *highlights, size_t first, const Telling *telling) {
    size_t marked_count = 0;
    for (size_t i = first; i < highlights->count; i++) {
        const uint32_t event = telling->story->deaths.items[highlights->items[i].moment.index].event;
        if (event == NO_INDEX || !telling->match->replay.events.items[event].key) continue;
        highlights->items[i].event = event;
        marked_count++;
    }
    for (size_t i = first; i < highlights->count; i++) {
        Moment *moment = &highlights->items[i].moment;
        if (highlights->items[i].event != NO_INDEX)
            moment->weight = greater(moment->weight, WORTH[MEANING_EVENT] * rarity(marked_count));
    }
}

static bool add_deaths(Highlights *highlights, const Telling *telling) {
    const Story *story = telling->story;
    const size_t first = highlights->count;
    /* For each killer, the number from 1 of the highlight that holds its last kill. */
    size_t *sprees = calloc(telling->match->replay.occupants.count + 1, sizeof *sprees);
    bool added = sprees != NULL;
    for (uint32_t i = 0; added && i < story->deaths.count; i++) {
        const Death *death = &story->deaths.items[i];
        Highlight *spree = death->is_kill && sprees[death->killer_occupant] > 0
                               ? &highlights->items[sprees[death->killer_occupant] - 1]
                               : NULL;
        if (spree && death->t - spree->moment.t <= MULTI_KILL_GAP_MS) {
            extend_spree(spree, moment_of_death(story, i));
            continue;
        }
        const Meaning meaning = story->deaths.count == 1       ? MEANING_DEATH
                                : i == 0                       ? MEANING_FIRST_DEATH
                                : i + 1 == story->deaths.count ? MEANING_LAST_DEATH
                                                               : MEANING_DEATH;
        added = add(highlights, moment_of_death(story, i), meaning, 0);
        if (death->is_kill) sprees[death->killer_occupant] = highlights->count;
    }
    free(sprees);
    weigh_by_meaning(highlights, first);
    /* A multi-kill that opened or closed the killing is never worth less than a single death that did. */
    for (size_t i = first; i < highlights->count; i++) {
        Moment *moment = &highlights->items[i].moment;
        if (i == first || moment->index + 1 == story->deaths.count)
            moment->weight = greater(moment->weight, WORTH[MEANING_FIRST_DEATH]);
    }
    honour_marked_deaths(highlights, first, telling);
    return added;
}

static bool add_close_calls(Highlights *highlights, const Telling *telling) {
    const CloseCalls *calls = telling->calls;
    for (uint32_t i = 0; i < calls->list.count; i++) {
        const CloseCall *call = &calls->list.items[i];
        const double drama = call->kind == CLOSE_CALL_SEEN
                                 ? lesser(millis_to_seconds(call->end - call->start) / 2, 1)
                                 : 1 - call->closeness;
        Moment moment = moment_of_close_call(&telling->match->replay, calls, i);
        moment.start = moment.t;
        if (!add(highlights, moment, MEANING_CLOSE_CALL,
                 WORTH[MEANING_CLOSE_CALL] * lerp(0.5, 1, drama) * rarity(calls->list.count)))
            return false;
    }
    return true;
}

/* Among equals, an order that spreads the first few over the whole match. */
static double scatter(const Moment *moment) {
    return fmod(moment->index * 0.6180339887, 1);
}

static int best_first(const void *left, const void *right) {
    const Moment *p = &((const Highlight *)left)->moment, *q = &((const Highlight *)right)->moment;
    if (p->weight != q->weight) return COMPARE(q->weight, p->weight);
    return p->index != q->index ? COMPARE(scatter(p), scatter(q)) : COMPARE(p->kind, q->kind);
}

bool highlights_rank(Highlights *highlights, const Telling *telling) {
    highlights->count = 0;
    const bool ranked = add_scores(highlights, telling) && add_events(highlights, &telling->match->replay) &&
                        add_deaths(highlights, telling) && add_close_calls(highlights, telling);
    ARRAY_SORT(*highlights, best_first);
    return ranked;
}
