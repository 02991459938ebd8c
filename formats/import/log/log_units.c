/* Settles what a log's numbers mean: the unit and start of time, the height axis, the unit of angles. */
#include "formats/import/log/log.h"

#include <inttypes.h>

#define STEPS_TO_GUESS_FROM 20
#define ANGLES_TO_GUESS_FROM 50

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

/* No game logs a position every 16 or 100 seconds, but one might every 10, 15, 30 or 60. */
static bool is_slow_rhythm(double step_s) {
    return step_s == 10 || step_s == 15 || step_s == 30 || step_s == 60;
}

static void guess_unit(Log *log) {
    LogClock *clock = &log->clock;
    const double step = clock->usual_step;
    set_unit(clock, 1, "s");
    if (step < 8 || log->plan.point != NO_COLUMN) return;
    if (!is_slow_rhythm(step) && clock->step_count >= STEPS_TO_GUESS_FROM &&
        !log->rows->options->no_inference) {
        set_unit(clock, 1e-3, "ms, guessed");
        if (step >= 8e3 && !is_slow_rhythm(round(step / 1e3))) set_unit(clock, 1e-6, "us, guessed");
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
        return row_source_fail(
            log->rows, clock->latest_line,
            "the time here is %.3g days after that of line %" PRId64 ", past the limit of %d days; if its "
            "unit is not %s, give --time-unit",
            duration_s / DAY_S, clock->earliest_line, LIMIT_DURATION_DAYS, clock->unit_name);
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

static bool is_placeholder(double value) {
    const double size = fabs(value);
    return size == 999 || size == 9999 || size == 99999 || size == 999999 || size == 9999999;
}

void log_warn_of_placeholders(const Log *log) {
    const Sighting *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < log->sightings.count; i++) {
        const Sighting *sighting = &log->sightings.items[i];
        if (sighting->at[0] != sighting->at[log_second_axis(log)] || !is_placeholder(sighting->at[0]))
            continue;
        if (count++ == 0) first = sighting;
    }
    /* Someone who merely walks through that place leaves other rows near it. */
    for (size_t i = 0; first && i < log->sightings.count; i++) {
        const double off = fabs(log->sightings.items[i].at[0] / first->at[0] - 1);
        if (off > 0 && off < 0.05) first = NULL;
    }
    if (!first) return;
    problems_warn(log->rows->problems, source_name(log->rows->source), 0,
                  "%zu row%s both coordinates at %.0f, which was read as a position; if it means "
                  "\"unknown\", leave those cells empty",
                  count, count == 1 ? " has" : "s have", first->at[0]);
}

void log_choose_axes(Log *log) {
    const ImportOptions *options = log->rows->options;
    const bool may_infer = !options->no_inference && log->plan.point == NO_COLUMN;
    log->angle_unit_deg = angle_unit_deg(log);
    log->axes = options->axes;
    if (log->axes != AXES_UNSTATED) return;
    /* Where only a ball has a z, that is no axis of the plane, however far the ball flies. */
    const bool may_be_y_up = may_infer && !log->is_unreal && log->moved[1] * 2 < log->moved[2];
    size_t with_z = 0;
    for (size_t i = 0; may_be_y_up && i < log->sightings.count; i++)
        with_z += !isnan(log->sightings.items[i].at[2]);
    if (!log->has_axis[1] || with_z * 10 > log->sightings.count * 9) log->axes = AXES_XZ;
    if (log->is_unreal && may_infer) log->axes = AXES_X_MINUS_Y;
}
