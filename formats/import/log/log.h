/* A log in memory, on its way from rows to records. Each step has its own file, and runs in this order. */
#pragma once

#include "formats/import/log/log_entities.h"
#include "formats/import/rows/time_cell.h"
#include "formats/replay/record.h"

enum {
    SIGHTING_DEAD = 1 << 0,
    SIGHTING_REPEATS_TIME = 1 << 1, /* of its entity's row before it in the file */
    SIGHTING_DROPPED = 1 << 2,
    SIGHTING_STARTS_LIFE = 1 << 3,
    SIGHTING_ENDS_LIFE = 1 << 4,
    SIGHTING_JUMPED = 1 << 5
};

/* What one row says of one entity. */
typedef struct {
    double time;  /* in the log's own unit */
    double at[3]; /* NAN where missing */
    uint32_t guise;
    uint32_t row;
} Sighting;

typedef struct {
    Millis t;
    uint32_t entity;
} Departure;

/* From a log's own times to the replay's. */
typedef struct {
    double earliest, latest; /* in its own unit */
    int64_t earliest_line, latest_line;
    TimeForm form;
    bool has_fractions;
    double usual_step; /* between two rows of an entity; 0 if none has two */
    size_t step_count;
    double unit_s, origin;
    const char *unit_name; /* for the summary */
    bool counts_frames, may_be_ms;
} LogClock;

typedef struct {
    double time;
    size_t order;
    EventRecord record;
} LogEvent;

typedef struct {
    size_t gaps, replaced, teleports, respawns;
    size_t never_alive, never_placed; /* entities */
} LogCounts;

typedef struct {
    RowSource *rows;
    Plan plan;
    LogEntities entities;
    size_t max_samples;

    /* In the file's order; the arrays after the first have one item, or one group of them, for each sighting.
     */
    ARRAY(Sighting) sightings;
    ARRAY(uint8_t) flags;
    ARRAY(double) angles; /* about y and about z if there are two; NAN where missing */
    size_t angle_count;
    ARRAY(double) healths; /* only if `has_health`; NAN where missing */
    bool has_health;
    ARRAY(Value) states;
    Names texts;
    bool is_sorted, is_unreal, has_axis[3];
    bool needs_day_first; /* its dates were read the wrong way round */
    uint32_t *order;      /* by time; NULL if that is the file's order */

    LogClock clock;
    double longest_step;
    double moved[3]; /* summed along each axis */
    Axes axes;
    double angle_unit_deg;
    Millis interval, duration;
    ARRAY(Departure) departures; /* of those who left without a row to say so, in order of time */
    ARRAY(LogEvent) events;
    ARRAY(Record) rounds; /* their starts and ends, in order of time */
    const char *winner;   /* a team, or NULL */
    Arena storage;
    LogCounts counts;
} Log;

/* Reads every row. */
bool log_gather(Log *log);
/* Puts the sightings in order of time, measures their steps, and refuses a mixture of plays or entities. */
bool log_survey(Log *log);
/* Settles the unit of time. */
void log_choose_unit(Log *log);
/* Adds the table of --events, if there is one. */
bool log_read_events(Log *log);
/* Settles where time starts and ends. */
bool log_set_range(Log *log);
void log_choose_axes(Log *log);
/* Of positions such as (-9999, -9999), which some programs write for "unknown". */
void log_warn_of_placeholders(const Log *log);
/* Drops what is replaced or has no position, and marks the starts and ends of lives and the teleports. */
bool log_find_lives(Log *log);
/* Settles the rounds, and who won them and the match. */
bool log_find_rounds(Log *log);
bool log_emit(const Log *log, RecordSink sink);
/* Tells the user how the file was read. */
void log_summarize(const Log *log);

/* Fails with the cause, and the flag that settles it, for two sightings that cannot both be their entity's.
 */
bool log_refuse_mixture(Log *log, const Sighting *first, const Sighting *second, bool is_of_plays);
/* Fails if a column such as `round` shows plays whose times overlap. */
bool log_check_plays(Log *log);
/* The seconds in a unit of the epoch time `value`, or 0 if it is too small to be one. */
double epoch_unit_s(double value);
/* Keeps a cell as a number, a truth or a text of the log's. */
bool log_keep_value(Log *log, Cell cell, char mark, Value *value);

static inline int compare_steps(const void *a, const void *b) {
    return COMPARE(*(const double *)a, *(const double *)b);
}

static inline size_t log_index(const Log *log, size_t place) {
    return log->order ? log->order[place] : place;
}

static inline uint32_t log_entity(const Log *log, const Sighting *sighting) {
    return log->entities.guises.items[sighting->guise].entity;
}

/* For a time within the log's range. It rounds as millis_from_seconds does, without the call. */
static inline Millis log_millis(const Log *log, double time) {
    return (Millis)((time - log->clock.origin) * log->clock.unit_s * 1000.0 + 0.500001);
}

/* Which of a sighting's coordinates is the plane's second. */
static inline size_t log_second_axis(const Log *log) {
    if (log->has_axis[1] != log->has_axis[2]) return log->has_axis[1] ? 1 : 2;
    return axes_plane_has_z(log->axes) ? 2 : 1;
}
