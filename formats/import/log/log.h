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

/* What happens without a row to say so: an entity leaves, or is still where it was. */
typedef struct {
    Millis t;
    uint32_t entity;
    uint32_t held; /* the sighting at which it has stood until now, plus one; 0 if it leaves */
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
    size_t unusable;                  /* rows that have a position, but no time or no id */
    size_t rests;                     /* long gaps that end where they began */
    size_t placeholders, spikes, resets;
    double placeholder; /* the first, in every coordinate */
    double first_spike; /* its time */
} LogCounts;

/* How the first sightings move. Steps are between rows of one entity that is alive in both. */
typedef struct {
    size_t sighting_count, step_count;
    double long_step; /* nine in ten of those that move are shorter; 0 if too few do to tell */
    double stride;    /* the mean step, as a share of the spread of all positions */
    /* By axis: the extent, and the share of moving steps that leave it unchanged. */
    double extents[3], rests[3];
} LogMotion;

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
    double longest_step, longest_stride; /* of time, and of distance */
    LogMotion motion;
    PlanePoint geographic_origin; /* longitude and latitude */
    double moved[3];              /* summed along each axis */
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
bool log_sort(Log *log);
/* Takes the position from placeholders and from wild samples that return at once. */
bool log_drop_glitches(Log *log);
/* Turns degrees into metres east and north of a round place nearby. */
void log_project(Log *log);
/* Measures the steps of time, and notes a mixture of plays or entities as a flaw. */
bool log_survey(Log *log);
/* Settles the unit of time. */
void log_choose_unit(Log *log);
/* Where a log's unit is in doubt, a longer one is more likely in milliseconds. */
#define LOG_LONGEST_LIKELY_S (4 * HOUR_S)
/* Measures `motion`, and notes as a flaw whatever is unlike real movement. */
bool log_judge(Log *log);
void log_choose_axes(Log *log);
/* Adds the table of --events. It opens `rows`, and the caller closes them whatever the result. */
bool log_read_events(Log *log, RowSource *rows);
/* Settles where time starts and ends. */
bool log_set_range(Log *log);
/* Drops what is replaced or has no position, and marks the starts and ends of lives and the teleports. */
bool log_find_lives(Log *log);
/* Settles the rounds, and who won them and the match. */
bool log_find_rounds(Log *log);
/* Marks as teleports the steps by which survivors are put back at the start of a round. */
bool log_find_resets(Log *log);
bool log_emit(const Log *log, RecordSink sink);
/* Tells the user how the file was read, ending with `remark`; and warns of what was left out on purpose. */
void log_summarize(const Log *log, const char *remark);
void log_warn_of_omissions(const Log *log);
/* The columns and lists that look like positions and have no part. Empty if there are none. */
ColumnList log_list_unused(const Log *log);

/* Notes a flaw that two sightings of one entity show. `deed` follows "the rows of lines 5 and 9 put id 7".
 */
void log_doubt_pair(Log *log, Flaw flaw, const Sighting *first, const Sighting *second, const char *deed);
/* The same, for two that cannot both be their entity's. */
void log_doubt_mixture(Log *log, const Sighting *first, const Sighting *second, bool is_of_plays);
/* Notes a flaw if a column such as `round` shows plays whose times overlap. */
bool log_check_plays(Log *log);
/* The length that nine in ten of the first moving steps stay under; 0 if there are too few, NAN when memory
 * ran out. */
double log_long_step(const Log *log);
/* The seconds in a unit of the epoch time `value`, or 0 if it is too small to be one. */
double epoch_unit_s(double value);
/* Keeps a cell as a number, a truth or a text of the log's. */
bool log_keep_value(Log *log, Cell cell, char mark, Value *value);

/* A missing coordinate adds nothing. */
static inline double sighting_distance_squared(const Sighting *a, const Sighting *b) {
    double sum = 0;
    for (size_t axis = 0; axis < 3; axis++)
        sum += greater((a->at[axis] - b->at[axis]) * (a->at[axis] - b->at[axis]), 0);
    return sum;
}

static inline double sighting_distance(const Sighting *a, const Sighting *b) {
    return sqrt(sighting_distance_squared(a, b));
}

/* Such as -9999 or the end of a 16-bit range, which no game puts in two coordinates by chance. */
static inline bool coordinate_is_sentinel(double value) {
    const double size = fabs(value);
    return size == 999 || size == 9999 || size == 99999 || size == 999999 || size == 9999999 ||
           size == INT16_MAX || value == INT16_MIN || value == UINT16_MAX;
}

/* Whether it is at one of the places that programs write for "unknown". */
static inline bool sighting_may_be_placeholder(const Sighting *sighting) {
    const double *at = sighting->at;
    if (at[0] != at[1] && at[0] != at[2]) return false;
    return at[0] == 0 ? !(fabs(at[1]) > 0) && !(fabs(at[2]) > 0)
                      : at[0] == -1 || coordinate_is_sentinel(at[0]);
}

static inline bool gap_is_long(double gap_ms, double interval_ms) {
    return gap_ms > 2000 && gap_ms > 10 * interval_ms;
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
