/* Follows each entity through the sightings once, before anything is decided. */
#include "formats/import/log/log.h"

#define MOST_KEPT_STEPS 8192

/* Places in `sightings`, plus one: 0 is none. */
typedef struct {
    uint32_t last;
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
    Evidence revisits, repeats, side_by_side;
    size_t in_sequence;
} Survey;

static void add_evidence(Evidence *evidence, const Sighting *first, const Sighting *second) {
    if (evidence->count++ == 0) *evidence = (Evidence){1, first, second};
}

/* Under a coarse clock, a time's first row carries on from the last row of the time before. Where several
 * entities share an id, it carries on from the first. */
static void weigh_repeat(Survey *survey, const Trail *trail, size_t index) {
    const Sighting *all = survey->log->sightings.items, *sighting = &all[index],
                   *last = &all[trail->last - 1];
    if (sighting_distance(last, sighting) > 0) add_evidence(&survey->repeats, last, sighting);
    if (!(survey->log->flags.items[index] & SIGHTING_REPEATS_TIME)) {
        if (sighting_distance(last, sighting) > 0) add_evidence(&survey->revisits, last, sighting);
    } else if (trail->last == trail->first_at_time && trail->first_before != trail->last_before) {
        const Sighting *first_before = &all[trail->first_before - 1],
                       *last_before = &all[trail->last_before - 1];
        const double from_first = sighting_distance(first_before, last),
                     from_last = sighting_distance(last_before, last);
        if (from_first * 1.5 < from_last)
            add_evidence(&survey->side_by_side, first_before, last_before);
        else
            survey->in_sequence += sighting_distance(first_before, last_before) > 0;
    }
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
        trail->first_before = trail->first_at_time;
        trail->last_before = trail->last;
        trail->first_at_time = index + 1;
    }
    trail->last = index + 1;
}

/* The mean of the steps near the median, so that 33, 33, 34 gives 33.3. */
static double usual_step(Survey *survey) {
    if (survey->kept_steps == 0) return 0;
    qsort(survey->steps, survey->kept_steps, sizeof(double), compare_doubles);
    const double median = survey->steps[(survey->kept_steps - 1) / 2];
    double excess = 0, count = 0;
    for (size_t i = 0; i < survey->kept_steps; i++) {
        if (fabs(survey->steps[i] - median) > median / 3) continue;
        excess += survey->steps[i] - median;
        count++;
    }
    return median + excess / greater(count, 1);
}

static void look_for_mixture(const Survey *survey) {
    Log *log = survey->log;
    /* One row given again later is a correction. */
    if (survey->revisits.count > 1)
        log_doubt_mixture(log, survey->revisits.first, survey->revisits.second, true);
    if (survey->side_by_side.count > survey->in_sequence)
        log_doubt_mixture(log, survey->side_by_side.first, survey->side_by_side.second, false);
    /* A clock that never moves is not merely coarse. */
    if (log->clock.step_count == 0 && survey->repeats.count > 1)
        log_doubt_mixture(log, survey->repeats.first, survey->repeats.second, false);
}

bool log_survey(Log *log) {
    const bool is_tidy = log->plan.point != NO_COLUMN;
    if (!is_tidy && !log_check_plays(log)) return false;
    Survey *survey = calloc(1, sizeof *survey);
    Trail *trails = calloc(log->entities.entries.count, sizeof *trails);
    bool good = survey && trails;
    if (!good) row_source_out_of_memory(log->rows);
    if (good) {
        survey->log = log;
        survey->trails = trails;
        survey->stride = (log->sightings.count / MOST_KEPT_STEPS + 1) | 1;
        for (size_t place = 0; place < log->sightings.count; place++)
            follow(survey, (uint32_t)log_index(log, place));
        log->clock.usual_step = usual_step(survey);
        if (!is_tidy) look_for_mixture(survey);
    }
    free(trails);
    free(survey);
    return good && !log->rows->failed;
}
