/* Settles what a log's numbers mean: the unit and start of time, the height axis, the unit of angles, degrees
 * on the globe. */
#include "formats/import/log/log.h"

#include <inttypes.h>

#include "formats/base/number.h"

#define STEPS_TO_GUESS_FROM 20
#define ANGLES_TO_GUESS_FROM 50
#define SHORTEST_LIKELY_S 10
#define LEAST_REST_SHARE 0.15
#define METRES_IN_DEGREE 111195

double epoch_unit_s(double value) {
    /* Each range is the years 2000 to 2100 or so. The odd one is .NET's ticks, which count from the year 1.
     */
    static const struct {
        double low, high, unit_s;
    } EPOCHS[] = {
        {9e8, 5e9, 1}, {9e11, 5e12, 1e-3}, {9e14, 5e15, 1e-6}, {6.3e17, 6.7e17, 1e-7}, {9e17, 5e18, 1e-9}};
    for (size_t i = 0; i < COUNT_OF(EPOCHS); i++) {
        if (value >= EPOCHS[i].low && value < EPOCHS[i].high) return EPOCHS[i].unit_s;
    }
    return 0;
}

static void set_unit(LogClock *clock, double unit_s, const char *name) {
    clock->unit_s = unit_s;
    clock->unit_name = name;
}

static bool is_near_one_of(double value, const double *values, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++) {
        if (fabs(value / values[i] - 1) <= tolerance) return true;
    }
    return false;
}

/* No game logs a position every 16 or 100 seconds, but one might at these. */
static bool is_slow_rhythm(double step_s, double tolerance) {
    static const double RHYTHMS[] = {10, 15, 30, 60};
    return is_near_one_of(step_s, RHYTHMS, COUNT_OF(RHYTHMS), tolerance);
}

static bool is_length_of_frame(double step_ms) {
    static const double RATES[] = {24, 30, 60, 64, 72, 90, 120};
    return is_near_one_of(1000 / step_ms, RATES, COUNT_OF(RATES), 0.02);
}

/* Steps that could be seconds or milliseconds, where the likelier would give an unlikely length. */
static bool is_unit_in_doubt(const LogClock *clock) {
    const double step = clock->usual_step, length = clock->latest - clock->earliest;
    if (is_slow_rhythm(step, 0)) return length > LOG_LONGEST_LIKELY_S;
    const bool may_be_slow =
        is_slow_rhythm(step, 0.01) || (clock->has_fractions && step < 1000 && !is_length_of_frame(step));
    return may_be_slow && length / 1000 < SHORTEST_LIKELY_S;
}

static void guess_unit(Log *log) {
    LogClock *clock = &log->clock;
    const double step = clock->usual_step;
    set_unit(clock, 1, "s");
    if (step < 8 || log->plan.point != NO_COLUMN) return;
    const bool may_guess = clock->step_count >= STEPS_TO_GUESS_FROM && !log->rows->options->no_inference;
    if (may_guess && is_unit_in_doubt(clock)) {
        row_source_doubt(log->rows, (Flaw){FLAW_TIME_UNIT, .line = clock->latest_line},
                         "%s has no unit, and its steps of %s may be seconds or milliseconds",
                         row_source_column(log->rows, log->plan.time)->name, number_rounded(step, 3).text);
    } else if (may_guess && !is_slow_rhythm(step, 0)) {
        set_unit(clock, 1e-3, "ms, guessed");
        if (step >= 8e3 && !is_slow_rhythm(round(step / 1e3), 0)) set_unit(clock, 1e-6, "us, guessed");
        if (step >= 8e6) set_unit(clock, 1e-9, "ns, guessed");
    } else {
        clock->may_be_ms = step > 10 || clock->step_count >= STEPS_TO_GUESS_FROM;
    }
}

/* A spreadsheet counts days from 1900. Taken for seconds, its rows would lie under a millisecond apart. */
static bool looks_like_serial_dates(const LogClock *clock) {
    return clock->earliest > 36000 && clock->latest < 74000 && clock->usual_step > 0 &&
           clock->usual_step < 0.0008;
}

void log_choose_unit(Log *log) {
    LogClock *clock = &log->clock;
    const ImportOptions *options = log->rows->options;
    const Column *column = log->plan.time == NO_COLUMN ? NULL : row_source_column(log->rows, log->plan.time);
    const ColumnUnit *unit = options->time_unit ? column_unit_parse(options->time_unit)
                             : column           ? column->title.unit
                                                : NULL;
    const bool has_unit = unit && unit->measure == MEASURES_TIME;
    const double epoch_s = epoch_unit_s(clock->earliest);
    const bool is_whole = !clock->has_fractions && clock->earliest == floor(clock->earliest);
    clock->counts_frames = clock->form == TIME_FORM_NUMBER &&
                           (log->plan.counts_frames || (options->rate_hz > 0 && !has_unit && is_whole &&
                                                        epoch_s == 0 && log->plan.point == NO_COLUMN));
    if (clock->form != TIME_FORM_NUMBER)
        set_unit(clock, 1, clock->form == TIME_FORM_CLOCK ? "a clock" : "dates");
    else if (clock->counts_frames)
        set_unit(clock, 1 / log->plan.rate_hz, "frames");
    else if (has_unit)
        set_unit(clock, unit->size, unit->name);
    else if (epoch_s > 0)
        set_unit(clock, epoch_s, epoch_s == 1 ? "epoch s" : epoch_s == 1e-3 ? "epoch ms" : "epoch time");
    else if (looks_like_serial_dates(clock))
        set_unit(clock, DAY_S, "spreadsheet days");
    else
        guess_unit(log);
}

bool log_set_range(Log *log) {
    LogClock *clock = &log->clock;
    double latest = clock->latest;
    clock->origin = log->plan.point != NO_COLUMN ? lesser(0, clock->earliest) : clock->earliest;
    if (log->events.count > 0) {
        clock->origin = lesser(clock->origin, log->events.items[0].time);
        latest = greater(latest, ARRAY_LAST(log->events).time);
    }
    const double duration_s = (latest - clock->origin) * clock->unit_s;
    if (!(duration_s <= LIMIT_DURATION_DAYS * DAY_S)) {
        return row_source_stop(log->rows, FLAW_TOO_LONG, clock->latest_line, NULL,
                               "with its time in %s, this row is %.3g days after that of line %" PRId64
                               ", past the limit of %d days",
                               clock->unit_name, duration_s / DAY_S, clock->earliest_line,
                               LIMIT_DURATION_DAYS);
    }
    log->duration = log_millis(log, latest);
    log->interval =
        millis_max(1, millis_from_seconds(clock->usual_step > 0 ? clock->usual_step * clock->unit_s : 0.1));
    return true;
}

/* Angles in degrees that never pass 2 pi are rare, but a heading that barely turns says nothing. */
static bool look_like_radians(const Log *log) {
    size_t fractions = 0;
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < log->angles.count; i++) {
        const double angle = log->angles.items[i];
        if (fabs(angle) > 2 * PI + 0.01) return false;
        fractions += !isnan(angle) && angle != floor(angle);
        low = lesser(angle, low);
        high = greater(angle, high);
    }
    return fractions >= ANGLES_TO_GUESS_FROM && high - low > 1;
}

static double angle_unit_deg(const Log *log) {
    const Facing *facing = &log->plan.positions.items[0].facing;
    const uint32_t column = facing->columns[facing->columns[0] == NO_COLUMN];
    if (column == NO_COLUMN || facing->form == FACING_QUATERNION || log->plan.point != NO_COLUMN) return 1;
    const ColumnUnit *unit = row_source_column(log->rows, column)->title.unit;
    if (unit && unit->measure == MEASURES_ANGLE) return unit->size;
    return !log->rows->options->no_inference && look_like_radians(log) ? degrees(1) : 1;
}

/* Where only a ball has a z, that is no axis of the plane, however far the ball flies. */
static bool do_most_have_z(const Log *log) {
    size_t with_z = 0;
    for (size_t i = 0; i < log->sightings.count; i++) with_z += !isnan(log->sightings.items[i].at[2]);
    return with_z * 10 > (log->sightings.count - log->counts.placeholders - log->counts.spikes) * 9;
}

/* Height is the axis that moves much less; or that spans much less, and often rests while the others move. */
static bool is_y_up(Log *log) {
    const LogMotion *motion = &log->motion;
    if (log->moved[1] * 2 < log->moved[2]) return do_most_have_z(log);
    if (motion->step_count < STEPS_TO_GUESS_FROM || motion->extents[1] * 2 >= motion->extents[2] ||
        motion->rests[2] > motion->rests[1] || !do_most_have_z(log))
        return false;
    if (motion->rests[1] > motion->rests[2] + LEAST_REST_SHARE) return true;
    if (motion->extents[1] * 3 < lesser(motion->extents[0], motion->extents[2]))
        row_source_doubt(log->rows, (Flaw){FLAW_HEIGHT_AXIS, .line = log->rows->header_line},
                         "y spans much less than z but moves about as far, so either may be up");
    return false;
}

void log_choose_axes(Log *log) {
    const ImportOptions *options = log->rows->options;
    const bool may_infer = !options->no_inference && log->plan.point == NO_COLUMN && !log->plan.is_geographic;
    log->angle_unit_deg = angle_unit_deg(log);
    log->axes = options->axes;
    if (log->axes != AXES_UNSTATED) return;
    if (!log->has_axis[1] || (may_infer && log->has_axis[2] && !log->is_unreal && is_y_up(log)))
        log->axes = AXES_XZ;
    if (log->is_unreal && may_infer) log->axes = AXES_X_MINUS_Y;
}

/* An equirectangular projection. Its origin is rounded so that the logs of one place share it. */
void log_project(Log *log) {
    PlanePoint *origin = &log->geographic_origin;
    bool has_origin = false;
    if (log->plan.is_geographic) log->longest_stride *= METRES_IN_DEGREE;
    for (size_t i = 0; log->plan.is_geographic && i < log->sightings.count; i++) {
        double *at = log->sightings.items[i].at;
        if (isnan(at[0]) || isnan(at[1]) || (log->flags.items[i] & SIGHTING_DROPPED)) continue;
        if (!has_origin)
            *origin = (PlanePoint){round(at[0] * 10) / 10, clamp(round(at[1] * 10) / 10, -90, 90)};
        has_origin = true;
        at[0] = remainder(at[0] - origin->a, 360) * METRES_IN_DEGREE * cos(radians(origin->b));
        at[1] = (clamp(at[1], -90, 90) - origin->b) * METRES_IN_DEGREE;
    }
}
