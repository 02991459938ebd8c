/* Sorts the sightings and follows each entity through them once, before anything is decided. */
#include "formats/import/log/log.h"

#define RADIX_BITS 11
#define MOST_KEPT_STEPS 8192

/* Places in `sightings`, plus one: 0 is none. */
typedef struct {
    uint32_t last, before_last;
    uint32_t first_at_time, first_before,
        last_before; /* of the rows at its latest time, and at the one before */
} Trail;

/* What speaks for a mixture under one id, with the first pair of rows that does. */
typedef struct {
    size_t count;
    const Sighting *first, *second;
} Evidence;

typedef struct {
    Log *log;
    Trail *trails;
    double steps[MOST_KEPT_STEPS];
    size_t kept_steps, stride, until_kept;
    Evidence revisits, repeats, side_by_side, zigzags;
    size_t in_sequence;
    double distance, zigzag_distance;
    bool looks_for_zigzags;
} Survey;

typedef struct {
    uint64_t *keys;
    uint32_t *order;
} Keyed;

/* One stable pass of a radix sort. False if every key has the same digit, and nothing was moved. */
static bool sort_by_digit(Keyed from, Keyed to, size_t count, uint32_t shift) {
    size_t starts[1 << RADIX_BITS] = {0};
    const uint64_t mask = (1 << RADIX_BITS) - 1;
    for (size_t i = 0; i < count; i++) starts[from.keys[i] >> shift & mask]++;
    if (starts[from.keys[0] >> shift & mask] == count) return false;
    for (size_t digit = 0, total = 0; digit <= mask; digit++) {
        total += starts[digit];
        starts[digit] = total - starts[digit];
    }
    for (size_t i = 0; i < count; i++) {
        const size_t place = starts[from.keys[i] >> shift & mask]++;
        to.keys[place] = from.keys[i];
        to.order[place] = from.order[i];
    }
    return true;
}

static bool sort_by_time(Log *log) {
    const size_t count = log->sightings.count;
    Keyed sorted = {calloc(count, sizeof(uint64_t)), calloc(count, sizeof(uint32_t))};
    Keyed spare = {calloc(count, sizeof(uint64_t)), calloc(count, sizeof(uint32_t))};
    const bool good = sorted.keys && sorted.order && spare.keys && spare.order;
    for (uint32_t i = 0; good && i < count; i++) {
        /* The bits of doubles that are not negative sort as the numbers do. */
        const double since_start = fabs(log->sightings.items[i].time - log->clock.earliest);
        memcpy(&sorted.keys[i], &since_start, sizeof since_start);
        sorted.order[i] = i;
    }
    for (uint32_t shift = 0; good && shift < 64; shift += RADIX_BITS) {
        if (!sort_by_digit(sorted, spare, count, shift)) continue;
        const Keyed used = sorted;
        sorted = spare;
        spare = used;
    }
    log->order = sorted.order;
    free(sorted.keys);
    free(spare.keys);
    free(spare.order);
    return good || row_source_out_of_memory(log->rows);
}

static double distance(const Sighting *a, const Sighting *b) {
    double sum = 0;
    for (size_t axis = 0; axis < 3; axis++)
        sum += greater((a->at[axis] - b->at[axis]) * (a->at[axis] - b->at[axis]), 0);
    return sqrt(sum);
}

static void add_evidence(Evidence *evidence, const Sighting *first, const Sighting *second) {
    if (evidence->count++ == 0) *evidence = (Evidence){1, first, second};
}

/* Under a coarse clock, a time's first row carries on from the last row of the time before. Where several
 * entities share an id, it carries on from the first. */
static void weigh_repeat(Survey *survey, const Trail *trail, size_t index) {
    const Sighting *all = survey->log->sightings.items, *sighting = &all[index],
                   *last = &all[trail->last - 1];
    if (distance(last, sighting) > 0) add_evidence(&survey->repeats, last, sighting);
    if (!(survey->log->flags.items[index] & SIGHTING_REPEATS_TIME)) {
        if (distance(last, sighting) > 0) add_evidence(&survey->revisits, last, sighting);
    } else if (trail->last == trail->first_at_time && trail->first_before != trail->last_before) {
        const Sighting *first_before = &all[trail->first_before - 1],
                       *last_before = &all[trail->last_before - 1];
        const double from_first = distance(first_before, last), from_last = distance(last_before, last);
        if (from_first * 1.5 < from_last)
            add_evidence(&survey->side_by_side, first_before, last_before);
        else
            survey->in_sequence += distance(first_before, last_before) > 0;
    }
}

/* Two paths taken for one run back and forth, even where no two of their times are the same. */
static void weigh_zigzag(Survey *survey, const Trail *trail, const Sighting *sighting) {
    const Sighting *all = survey->log->sightings.items, *last = &all[trail->last - 1];
    const double step = distance(last, sighting);
    const double onward = trail->before_last ? distance(&all[trail->before_last - 1], sighting) : 0;
    survey->distance += step;
    if (onward == 0 || onward * 5 > step) return;
    survey->zigzag_distance += step;
    add_evidence(&survey->zigzags, last, sighting);
}

static void measure_step(Survey *survey, const Sighting *last, const Sighting *sighting, bool both_alive) {
    Log *log = survey->log;
    const double step = sighting->time - last->time;
    log->clock.step_count++;
    log->longest_step = greater(step, log->longest_step);
    if (survey->until_kept-- == 0) {
        survey->until_kept = survey->stride - 1;
        if (survey->kept_steps < MOST_KEPT_STEPS) survey->steps[survey->kept_steps++] = step;
    }
    for (size_t axis = 1; both_alive && axis < 3; axis++)
        log->moved[axis] += greater(fabs(sighting->at[axis] - last->at[axis]), 0);
}

static void follow(Survey *survey, uint32_t index) {
    const Log *log = survey->log;
    const Sighting *sighting = &log->sightings.items[index];
    Trail *trail = &survey->trails[log_entity(log, sighting)];
    const Sighting *last = trail->last ? &log->sightings.items[trail->last - 1] : NULL;
    if (last && last->time == sighting->time) {
        weigh_repeat(survey, trail, index);
    } else {
        if (last)
            measure_step(survey, last, sighting,
                         !((log->flags.items[index] | log->flags.items[trail->last - 1]) & SIGHTING_DEAD));
        if (last && survey->looks_for_zigzags) weigh_zigzag(survey, trail, sighting);
        trail->first_before = trail->first_at_time;
        trail->last_before = trail->last;
        trail->first_at_time = index + 1;
    }
    trail->before_last = trail->last;
    trail->last = index + 1;
}

/* The mean of the steps near the median, so that 33, 33, 34 gives 33.3. */
static double usual_step(Survey *survey) {
    if (survey->kept_steps == 0) return 0;
    qsort(survey->steps, survey->kept_steps, sizeof(double), compare_steps);
    const double median = survey->steps[(survey->kept_steps - 1) / 2];
    double excess = 0, count = 0;
    for (size_t i = 0; i < survey->kept_steps; i++) {
        if (fabs(survey->steps[i] - median) > median / 3) continue;
        excess += survey->steps[i] - median;
        count++;
    }
    return median + excess / greater(count, 1);
}

static bool judge(Survey *survey) {
    Log *log = survey->log;
    const Evidence *revisits = &survey->revisits, *side_by_side = &survey->side_by_side,
                   *zigzags = &survey->zigzags;
    /* One row given again later is a correction. */
    if (revisits->count > 1) return log_refuse_mixture(log, revisits->first, revisits->second, true);
    if (side_by_side->count > survey->in_sequence)
        return log_refuse_mixture(log, side_by_side->first, side_by_side->second, false);
    /* A clock that never moves is not merely coarse. */
    if (log->clock.step_count == 0 && survey->repeats.count > 1)
        return log_refuse_mixture(log, survey->repeats.first, survey->repeats.second, false);
    if (zigzags->count >= 6 && survey->zigzag_distance * 2 > survey->distance) {
        return log_refuse_mixture(log, zigzags->first, zigzags->second, !log->is_sorted);
    }
    return true;
}

bool log_survey(Log *log) {
    const bool is_tidy = log->plan.point != NO_COLUMN;
    if (!is_tidy && !log_check_plays(log)) return false;
    if (!log->is_sorted && !sort_by_time(log)) return false;
    Survey *survey = calloc(1, sizeof *survey);
    Trail *trails = calloc(log->entities.entries.count, sizeof *trails);
    bool good = survey && trails;
    if (!good) row_source_out_of_memory(log->rows);
    if (good) {
        survey->log = log;
        survey->trails = trails;
        survey->stride = (log->sightings.count / MOST_KEPT_STEPS + 1) | 1;
        survey->looks_for_zigzags =
            !log->rows->options->no_inference &&
            (!log->is_sorted || (log->plan.id_count == 0 && log->entities.entries.count == 1));
        for (size_t place = 0; place < log->sightings.count; place++)
            follow(survey, (uint32_t)log_index(log, place));
        log->clock.usual_step = usual_step(survey);
        good = is_tidy || judge(survey);
    }
    free(trails);
    free(survey);
    return good;
}
