/* Positions that nobody was at: placeholders, and wild samples that return at once. */
#include "formats/import/log/log.h"

/* In long steps. */
#define LEAP_TO_PLACEHOLDER 5
#define LEAP_TO_SPIKE 10
#define MOST_SPIKE_SHARE 0.1

/* Places in `sightings`, plus one: 0 is none. */
typedef struct {
    uint32_t last, before_last;
    double step, step_before; /* to `last`, and to the one before */
    /* To or from what may be a placeholder. One that has stepped there really was there. */
    bool is_walker, has_leapt;
} Tail;

static void drop(Log *log, size_t index) {
    for (size_t axis = 0; axis < 3; axis++) log->sightings.items[index].at[axis] = NAN;
    log->flags.items[index] |= SIGHTING_DROPPED;
}

/* A place is a placeholder for an entity that only ever leaps to it and from it. */
static void weigh_placeholders(const Log *log, Tail *tails, double long_step) {
    memset(tails, 0, log->entities.entries.count * sizeof *tails);
    for (size_t place = 0; place < log->sightings.count; place++) {
        const size_t index = log_index(log, place);
        const Sighting *sighting = &log->sightings.items[index];
        Tail *tail = &tails[log_entity(log, sighting)];
        if (log->flags.items[index] & SIGHTING_DEAD) continue;
        const Sighting *last = tail->last ? &log->sightings.items[tail->last - 1] : NULL;
        tail->last = (uint32_t)index + 1;
        if (!last || sighting_may_be_placeholder(last) == sighting_may_be_placeholder(sighting)) continue;
        const bool is_stark =
            coordinate_is_sentinel((sighting_may_be_placeholder(last) ? last : sighting)->at[0]);
        const double least = long_step > 0 ? LEAP_TO_PLACEHOLDER * long_step : is_stark ? 100 : INFINITY;
        *(sighting_distance(last, sighting) > least ? &tail->has_leapt : &tail->is_walker) = true;
    }
}

static void drop_placeholders(Log *log, Tail *tails, double long_step) {
    weigh_placeholders(log, tails, long_step);
    size_t leapers = 0, walkers = 0;
    for (size_t i = 0; i < log->entities.entries.count; i++) {
        leapers += tails[i].has_leapt && !tails[i].is_walker;
        walkers += tails[i].is_walker;
    }
    for (size_t i = 0; i < log->sightings.count; i++) {
        const Sighting *sighting = &log->sightings.items[i];
        const Tail *tail = &tails[log_entity(log, sighting)];
        if (!sighting_may_be_placeholder(sighting) || (log->flags.items[i] & SIGHTING_DEAD) ||
            tail->is_walker)
            continue;
        /* One that never leaves it may be a flag in the middle of the map, unless the others tell otherwise.
         */
        if (!tail->has_leapt && leapers <= walkers && !coordinate_is_sentinel(sighting->at[0])) continue;
        if (log->counts.placeholders++ == 0) log->counts.placeholder = sighting->at[0];
        drop(log, i);
    }
}

/* Sets `longest_stride`, and says whether any sighting may be a placeholder. Most logs need no more. */
static bool glance(Log *log, Tail *tails) {
    const Sighting *all = log->sightings.items;
    double longest = 0;
    bool may_have_placeholders = false;
    for (size_t place = 0; place < log->sightings.count; place++) {
        const size_t index = log_index(log, place);
        uint32_t *last = &tails[log_entity(log, &all[index])].last;
        if (log->flags.items[index] & SIGHTING_DEAD) {
            *last = 0;
            continue;
        }
        may_have_placeholders |= sighting_may_be_placeholder(&all[index]);
        if (*last) longest = greater(sighting_distance_squared(&all[*last - 1], &all[index]), longest);
        *last = (uint32_t)index + 1;
    }
    log->longest_stride = sqrt(longest);
    return may_have_placeholders;
}

/* Counts the spikes, and with `drops` drops them. */
static size_t find_spikes(Log *log, Tail *tails, double least, bool drops) {
    const Sighting *all = log->sightings.items;
    size_t count = 0;
    memset(tails, 0, log->entities.entries.count * sizeof *tails);
    for (size_t place = 0; place < log->sightings.count; place++) {
        const size_t index = log_index(log, place);
        const Sighting *sighting = &all[index];
        Tail *tail = &tails[log_entity(log, sighting)];
        if (log->flags.items[index] & SIGHTING_DEAD) *tail = (Tail){0};
        if (log->flags.items[index] & (SIGHTING_DEAD | SIGHTING_DROPPED)) continue;
        double step = tail->last ? sighting_distance(&all[tail->last - 1], sighting) : 0;
        const double leap = lesser(step, tail->step);
        if (leap > least && leap > LEAP_TO_SPIKE * tail->step_before &&
            all[tail->last - 1].time < sighting->time &&
            all[tail->before_last - 1].time < all[tail->last - 1].time &&
            5 * sighting_distance(&all[tail->before_last - 1], sighting) < leap) {
            if (count++ == 0) log->counts.first_spike = all[tail->last - 1].time;
            if (drops) drop(log, tail->last - 1);
            *tail = (Tail){.last = tail->before_last, .step = tail->step_before};
            step = sighting_distance(&all[tail->last - 1], sighting);
        }
        *tail = (Tail){(uint32_t)index + 1, tail->last, step, .step_before = tail->step};
    }
    return count;
}

bool log_drop_glitches(Log *log) {
    if (log->rows->options->no_inference || log->plan.point != NO_COLUMN) return true;
    const double long_step = log_long_step(log);
    Tail *tails = isnan(long_step) ? NULL : calloc(log->entities.entries.count, sizeof *tails);
    if (!tails) return row_source_out_of_memory(log->rows);
    if (glance(log, tails)) drop_placeholders(log, tails, long_step);
    const double least = LEAP_TO_SPIKE * long_step;
    const size_t spikes =
        least > 0 && log->longest_stride > least ? find_spikes(log, tails, least, false) : 0;
    /* More than a few are no glitch, but a second entity under the same id. */
    if (spikes > 0 && (double)spikes <= greater(MOST_SPIKE_SHARE * (double)log->sightings.count, 1))
        log->counts.spikes = find_spikes(log, tails, least, true);
    free(tails);
    return true;
}
