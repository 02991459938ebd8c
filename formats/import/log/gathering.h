/* What is kept up while rows become sightings, by the general reader and by that of plain rows alike. */
#pragma once

#include <assert.h>

#include "formats/import/log/log.h"

typedef struct {
    Log *log;
    ARRAY(double) last_times; /* by entity */
    uint32_t row_count;
    size_t chosen_count;                         /* rows that pass --where */
    double last_time, day_shift_s, hour_shift_s; /* of a clock that may start again from zero */
    TimeCell last_date;
    double latest_sighted;
} Gathering;

/* For every row of an entity, with a position or not. Returns SIGHTING_REPEATS_TIME or 0. */
static inline uint8_t gathering_note_time(Gathering *gathering, const Sighting *sighting, int64_t line) {
    LogClock *clock = &gathering->log->clock;
    const double time = sighting->time;
    if (time < clock->earliest) {
        clock->earliest = time;
        clock->earliest_line = line;
    }
    if (time > clock->latest) {
        clock->latest = time;
        clock->latest_line = line;
        clock->has_fractions = clock->has_fractions || time != floor(time);
    }
    double *last_time = &gathering->last_times.items[log_entity(gathering->log, sighting)];
    const bool repeats = time == *last_time;
    *last_time = time;
    return repeats ? SIGHTING_REPEATS_TIME : 0;
}

/* For every sighting that is kept. */
static inline void gathering_note_place(Gathering *gathering, const Sighting *sighting) {
    Log *log = gathering->log;
    Guise *guise = &log->entities.guises.items[sighting->guise];
    guise->earliest = lesser(guise->earliest, sighting->time);
    guise->latest = greater(guise->latest, sighting->time);
    if (!isnan(sighting->at[1])) log->has_axis[1] = true;
    if (!isnan(sighting->at[2])) log->has_axis[2] = true;
    if (sighting->time < gathering->latest_sighted) log->is_sorted = false;
    gathering->latest_sighted = sighting->time;
}

/* How many more sightings may be kept. Each row with a position counts against the limit on samples. */
static inline size_t gathering_room(const Gathering *gathering) {
    const Log *log = gathering->log;
    /* The tidy table has a row for each spawn and despawn besides. */
    const uint64_t most = (uint64_t)log->max_samples * (log->plan.point == NO_COLUMN ? 1 : 3);
    assert(log->sightings.count <= most);
    return (size_t)(most < UINT32_MAX - 1 ? most : UINT32_MAX - 1) - log->sightings.count;
}
