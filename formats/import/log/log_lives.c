/* Cuts each entity's sightings into lives, and finds the teleports within them. */
#include "formats/import/log/log.h"

#define JUMP_FACTOR 10

/* Places in `sightings` are kept plus one: 0 is none. */
typedef struct {
    uint32_t waiting; /* a later row at the same millisecond would replace it */
    uint32_t last;    /* of the present life */
    Millis waiting_t, last_t, interval;
    double last_step, step_before; /* squared; 0 before there is one */
    const char *team;
    bool has_lived, may_jump;
    uint32_t row_count, long_gap_count;
    ARRAY(double) steps; /* only where it may jump */
} Motion;

typedef struct {
    Log *log;
    Motion *courses;
    size_t second_axis;
    bool finds_jumps, holds, any_jumps;
} Tracing;

/* Squared, and for one usual interval, so that walking on through a short gap is no jump. */
static inline double step_between(const Tracing *tracing, const Motion *course, const Sighting *to,
                                  Millis t) {
    const Sighting *from = &tracing->log->sightings.items[course->last - 1];
    const double a = to->at[0] - from->at[0],
                 b = to->at[tracing->second_axis] - from->at[tracing->second_axis];
    if (t - course->last_t < 2 * course->interval || tracing->holds) return a * a + b * b;
    const double intervals = (double)(t - course->last_t) / (double)course->interval;
    return (a * a + b * b) / (intervals * intervals);
}

/* The last step is a candidate if it dwarfs the one before it and this next one. */
static void take_step(Tracing *tracing, Motion *course, double step) {
    if (course->last_step > JUMP_FACTOR * JUMP_FACTOR * greater(step, course->step_before) &&
        tracing->finds_jumps) {
        tracing->log->flags.items[course->last - 1] |= SIGHTING_JUMPED;
        course->may_jump = tracing->any_jumps = true;
    }
    course->step_before = course->last_step;
    course->last_step = step;
}

static void end_life(Tracing *tracing, Motion *course) {
    take_step(tracing, course, 0);
    course->last = 0;
    course->step_before = 0;
}

static bool depart(Tracing *tracing, Motion *course) {
    end_life(tracing, course);
    const Departure departure = {course->last_t + course->interval, (uint32_t)(course - tracing->courses), 0};
    return ARRAY_PUSH(tracing->log->departures, departure);
}

/* With --hold it stands still until an interval before its next row. Else a long gap ends its life. */
static bool pass_gap(Tracing *tracing, Motion *course, const Sighting *next, Millis t) {
    Log *log = tracing->log;
    if (tracing->holds)
        return ARRAY_PUSH(log->departures, (Departure){t - course->interval,
                                                       (uint32_t)(course - tracing->courses), course->last});
    if (!gap_is_long((double)(t - course->last_t), (double)course->interval)) return true;
    log->counts.rests +=
        sighting_distance(&log->sightings.items[course->last - 1], next) <= 2 * sqrt(course->last_step);
    return depart(tracing, course);
}

static inline bool commit(Tracing *tracing, Motion *course) {
    Log *log = tracing->log;
    const Sighting *sighting = &log->sightings.items[course->waiting - 1];
    uint8_t *flags = &log->flags.items[course->waiting - 1];
    const char *team = log->entities.guises.items[sighting->guise].description.team;
    const Millis t = course->waiting_t;
    const bool is_dead = *flags & SIGHTING_DEAD;
    if (course->last && t - course->last_t >= 2 * course->interval && !pass_gap(tracing, course, sighting, t))
        return false;
    /* Only a spawn can change a team. */
    if (course->last && !is_dead && team != course->team && team && course->team &&
        !text_equal_folded(team, course->team))
        end_life(tracing, course);
    if (course->last) {
        take_step(tracing, course, greater(step_between(tracing, course, sighting, t), 0));
    } else if (is_dead) {
        *flags |= SIGHTING_DROPPED;
        return true;
    } else {
        *flags |= SIGHTING_STARTS_LIFE;
        log->counts.respawns += course->has_lived;
        course->has_lived = true;
    }
    if (team) course->team = team;
    course->last = course->waiting;
    course->last_t = t;
    if (is_dead) *flags |= SIGHTING_ENDS_LIFE;
    if (is_dead) end_life(tracing, course);
    return true;
}

static bool trace(Tracing *tracing, uint32_t index) {
    Log *log = tracing->log;
    const Sighting *sighting = &log->sightings.items[index];
    if (log->flags.items[index] & SIGHTING_DROPPED) return true;
    if (isnan(sighting->at[tracing->second_axis]) && !(log->flags.items[index] & SIGHTING_DEAD)) {
        log->flags.items[index] |= SIGHTING_DROPPED;
        log->counts.gaps++;
        return true;
    }
    Motion *course = &tracing->courses[log_entity(log, sighting)];
    const Millis t = log_millis(log, sighting->time);
    if (course->waiting && t == course->waiting_t) {
        log->flags.items[course->waiting - 1] |= SIGHTING_DROPPED;
        log->counts.replaced++;
    } else if (course->waiting && !commit(tracing, course)) {
        return false;
    }
    course->waiting = index + 1;
    course->waiting_t = t;
    return true;
}

/* An entity that is logged far less often than the rest has an interval of its own, and does not flicker. */
static void find_slow_entities(Tracing *tracing) {
    const Log *log = tracing->log;
    for (size_t place = 0; place < log->sightings.count; place++) {
        const Sighting *sighting = &log->sightings.items[log_index(log, place)];
        Motion *course = &tracing->courses[log_entity(log, sighting)];
        const Millis t = log_millis(log, sighting->time), gap = course->row_count++ ? t - course->last_t : 0;
        course->last_t = t;
        if (gap < 2 * log->interval) continue;
        course->interval = course->long_gap_count++ ? millis_min(course->interval, gap) : gap;
    }
    for (size_t i = 0; i < log->entities.entries.count; i++) {
        const Motion *course = &tracing->courses[i];
        const bool is_slow = course->long_gap_count >= 3 && course->long_gap_count * 2 >= course->row_count;
        tracing->courses[i] = (Motion){.interval = is_slow ? course->interval : log->interval};
    }
}

/* Walks the steps of those who may have jumped: first to collect them, then to hold each candidate against
 * the entity's 90th percentile. */
static bool review_steps(Tracing *tracing, bool is_judging) {
    Log *log = tracing->log;
    for (size_t place = 0; place < log->sightings.count; place++) {
        const size_t index = log_index(log, place);
        const Sighting *sighting = &log->sightings.items[index];
        uint8_t *flags = &log->flags.items[index];
        Motion *course = &tracing->courses[log_entity(log, sighting)];
        if (!course->may_jump || (*flags & SIGHTING_DROPPED)) continue;
        const Millis t = log_millis(log, sighting->time);
        const double step = *flags & SIGHTING_STARTS_LIFE ? 0 : step_between(tracing, course, sighting, t);
        course->last = (uint32_t)index + 1;
        course->last_t = t;
        if (!is_judging && step > 0 && !ARRAY_PUSH(course->steps, step)) return false;
        if (!is_judging || !(*flags & SIGHTING_JUMPED)) continue;
        const double usual =
            course->steps.count ? course->steps.items[course->steps.count * 9 / 10] : INFINITY;
        if (step <= JUMP_FACTOR * JUMP_FACTOR * usual)
            *flags &= (uint8_t)~SIGHTING_JUMPED;
        else
            log->counts.teleports += !(*flags & SIGHTING_DEAD);
    }
    return true;
}

static bool confirm_jumps(Tracing *tracing) {
    if (!review_steps(tracing, false)) return false;
    for (size_t i = 0; i < tracing->log->entities.entries.count; i++)
        ARRAY_SORT(tracing->courses[i].steps, compare_doubles);
    return review_steps(tracing, true);
}

static int compare_departures(const void *a, const void *b) {
    const Departure *first = a, *second = b;
    return first->t != second->t ? COMPARE(first->t, second->t) : COMPARE(first->entity, second->entity);
}

static bool trace_all(Tracing *tracing) {
    Log *log = tracing->log;
    const Millis end = log_millis(log, log->clock.latest);
    for (size_t i = 0; i < log->entities.entries.count; i++) tracing->courses[i].interval = log->interval;
    if (log->longest_step > 2 * log->clock.usual_step && !tracing->holds) find_slow_entities(tracing);
    for (size_t place = 0; place < log->sightings.count; place++) {
        if (!trace(tracing, (uint32_t)log_index(log, place))) return false;
    }
    for (Motion *course = tracing->courses; course < tracing->courses + log->entities.entries.count;
         course++) {
        if (course->waiting && !commit(tracing, course)) return false;
        if (course->last && !tracing->holds && course->last_t + course->interval <= end &&
            !depart(tracing, course))
            return false;
        if (course->last) end_life(tracing, course);
    }
    ARRAY_SORT(log->departures, compare_departures);
    return !tracing->any_jumps || confirm_jumps(tracing);
}

bool log_find_lives(Log *log) {
    if (log->plan.point != NO_COLUMN) return true;
    Tracing tracing = {log,
                       calloc(log->entities.entries.count, sizeof(Motion)),
                       log_second_axis(log),
                       !log->rows->options->no_inference,
                       log->rows->options->holds,
                       false};
    if (!tracing.courses) return row_source_out_of_memory(log->rows);
    bool anyone_lived = false;
    const bool good = trace_all(&tracing) || row_source_out_of_memory(log->rows);
    for (size_t i = 0; i < log->entities.entries.count; i++) {
        anyone_lived |= tracing.courses[i].has_lived;
        if (!tracing.courses[i].has_lived)
            ++*(tracing.courses[i].waiting ? &log->counts.never_alive : &log->counts.never_placed);
        ARRAY_FREE(tracing.courses[i].steps);
    }
    free(tracing.courses);
    return good && (anyone_lived || row_source_stop(log->rows, FLAW_ALL_DEAD, log->clock.earliest_line, NULL,
                                                    "in every row the entity is dead or lacks a coordinate"));
}
