/* At the start of a round the dead come back, and the survivors are put back too. Between sparse rows that is
 * too short a step to be a teleport by itself, but it is one when most of those present make it at once. */
#include "formats/import/log/log.h"

#define LEAP_IN_LONG_STEPS 2.5
#define STRAIGHT_ON 0.7 /* the cosine of a turn that is none */

/* Places in `sightings`, plus one: 0 is none. */
typedef struct {
    uint32_t last, before_last;
    bool has_lived;
} Course;

/* The sightings of one millisecond. */
typedef struct {
    Millis t;
    size_t count, returns, turning_leaps;
    ARRAY(uint32_t) leaps;
} Instant;

/* After a dropped frame everyone leaps, but onward. */
static bool goes_straight_on(const Sighting *first, const Sighting *second, const Sighting *third) {
    double product = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        const double part = (second->at[axis] - first->at[axis]) * (third->at[axis] - second->at[axis]);
        product += isnan(part) ? 0 : part;
    }
    return product > STRAIGHT_ON * sighting_distance(first, second) * sighting_distance(second, third);
}

static bool note(const Log *log, Instant *instant, Course *course, uint32_t index) {
    const Sighting *all = log->sightings.items, *sighting = &all[index];
    const uint8_t flags = log->flags.items[index];
    const Course before = *course;
    *course = (Course){index + 1, flags & SIGHTING_STARTS_LIFE ? 0 : before.last, true};
    instant->count++;
    instant->returns += (flags & SIGHTING_JUMPED) || ((flags & SIGHTING_STARTS_LIFE) && before.has_lived);
    if (flags & (SIGHTING_STARTS_LIFE | SIGHTING_ENDS_LIFE | SIGHTING_JUMPED)) return true;
    const Sighting *last = &all[before.last - 1];
    const double length = sighting_distance(last, sighting),
                 least = LEAP_IN_LONG_STEPS * log->motion.long_step;
    if (length <= least) return true;
    const bool is_quick = length * log->clock.usual_step > least * (sighting->time - last->time) / 1.5;
    instant->turning_leaps +=
        is_quick && (!before.before_last || !goes_straight_on(&all[before.before_last - 1], last, sighting));
    return ARRAY_PUSH(instant->leaps, index);
}

static bool starts_round(const Log *log, Millis t) {
    const size_t passed = COUNT_UNTIL(log->rounds, t);
    return passed > 0 && log->rounds.items[passed - 1].type == RECORD_ROUND &&
           log->rounds.items[passed - 1].t == t;
}

static void close_instant(Log *log, Instant *instant, Millis next) {
    const size_t moved = instant->returns + instant->turning_leaps;
    if (instant->leaps.count > 0 &&
        ((moved >= 2 && 2 * moved > instant->count) || starts_round(log, instant->t))) {
        for (size_t i = 0; i < instant->leaps.count; i++)
            log->flags.items[instant->leaps.items[i]] |= SIGHTING_JUMPED;
        log->counts.resets += instant->leaps.count;
    }
    instant->t = next;
    instant->count = instant->returns = instant->turning_leaps = instant->leaps.count = 0;
}

bool log_find_resets(Log *log) {
    if (!(log->motion.long_step > 0) || log->longest_stride <= LEAP_IN_LONG_STEPS * log->motion.long_step)
        return true;
    Course *courses = calloc(log->entities.entries.count, sizeof *courses);
    Instant instant = {0};
    bool good = courses != NULL;
    for (size_t place = 0; good && place < log->sightings.count; place++) {
        const uint32_t index = (uint32_t)log_index(log, place);
        const Sighting *sighting = &log->sightings.items[index];
        if (log->flags.items[index] & SIGHTING_DROPPED) continue;
        const Millis t = log_millis(log, sighting->time);
        if (t != instant.t) close_instant(log, &instant, t);
        good = note(log, &instant, &courses[log_entity(log, sighting)], index);
    }
    close_instant(log, &instant, 0);
    ARRAY_FREE(instant.leaps);
    free(courses);
    return good || row_source_out_of_memory(log->rows);
}
