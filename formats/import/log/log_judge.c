/* The check on a reading: real movement is mostly smooth, positions vary, and most rows get used. It looks at
 * the first sightings only, so its cost does not grow with the log. */
#include "formats/import/log/log.h"

#define MOST_JUDGED 20000
#define LEAST_STEPS 12
#define LEAST_MOVING_STEPS 5
/* With fewer points, a straight walk has steps as long as its spread. */
#define LEAST_POINTS 6
#define MOST_ROUGH_SHARE 0.45
#define LEAST_ZIGZAGS 6
#define MOST_INTERLEAVED 64
#define LEAP_IN_LONG_STEPS 6

typedef struct {
    const Sighting *from, *to;
    double length;
    const Sighting *before; /* the one ahead of `from`; may be NULL */
} Step;

typedef ARRAY(Step) Steps;

typedef struct {
    Sample axes[3];
} Spread;

static size_t judged_count(const Log *log) {
    return log->sightings.count < MOST_JUDGED ? log->sightings.count : MOST_JUDGED;
}

static bool list_steps(const Log *log, Steps *steps) {
    Step *lasts = calloc(log->entities.entries.count, sizeof *lasts);
    const bool good = lasts && ARRAY_RESERVE(*steps, judged_count(log));
    for (size_t place = 0; good && place < judged_count(log); place++) {
        const size_t index = log_index(log, place);
        const Sighting *to = &log->sightings.items[index];
        Step *last = &lasts[log_entity(log, to)];
        if (log->flags.items[index] & SIGHTING_DEAD) *last = (Step){0};
        if (log->flags.items[index] & (SIGHTING_DEAD | SIGHTING_DROPPED)) continue;
        *last = (Step){last->to, to, last->to ? sighting_distance(last->to, to) : 0, last->from};
        if (last->from) steps->items[steps->count++] = *last;
    }
    free(lasts);
    return good;
}

/* NAN when memory ran out. */
static double long_step_of(const Steps *steps) {
    double *lengths = malloc((steps->count + 1) * sizeof *lengths);
    if (!lengths) return NAN;
    size_t count = 0;
    /* Few are enough, and quicker to sort. */
    for (size_t i = 0; i < steps->count; i += (steps->count / 2000) | 1) {
        const Step *step = &steps->items[i];
        if (step->length > 0 && !sighting_may_be_placeholder(step->from) &&
            !sighting_may_be_placeholder(step->to))
            lengths[count++] = step->length;
    }
    qsort(lengths, count, sizeof *lengths, compare_doubles);
    const double long_step = count < LEAST_MOVING_STEPS ? 0 : lengths[(count - 1) * 9 / 10];
    free(lengths);
    return long_step;
}

double log_long_step(const Log *log) {
    Steps steps = {0};
    const double long_step = list_steps(log, &steps) ? long_step_of(&steps) : NAN;
    ARRAY_FREE(steps);
    return long_step;
}

static void spread_add(Spread *spread, const Sighting *sighting) {
    for (size_t axis = 0; axis < 3; axis++) {
        if (!isnan(sighting->at[axis])) sample_add(&spread->axes[axis], sighting->at[axis]);
    }
}

static double spread_radius(const Spread *spread) {
    return sqrt((spread->axes[0].squares + spread->axes[1].squares + spread->axes[2].squares) /
                greater(spread->axes[0].count, 1));
}

static void measure_motion(Log *log, const Steps *steps) {
    LogMotion *motion = &log->motion;
    Spread all = {0};
    double length = 0, moving = 0, low[3] = {INFINITY, INFINITY, INFINITY},
           high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (const Step *step = steps->items; step < steps->items + steps->count; step++) {
        spread_add(&all, step->from);
        spread_add(&all, step->to);
        length += step->length;
        moving += step->length > 0;
        for (size_t axis = 0; axis < 3; axis++) {
            motion->rests[axis] += step->length > 0 && step->from->at[axis] == step->to->at[axis];
            low[axis] = lesser(step->to->at[axis], low[axis]);
            high[axis] = greater(step->to->at[axis], high[axis]);
        }
    }
    for (size_t axis = 0; axis < 3; axis++) {
        motion->rests[axis] /= greater(moving, 1);
        motion->extents[axis] = greater(high[axis] - low[axis], 0);
    }
    motion->sighting_count = judged_count(log);
    motion->step_count = steps->count;
    motion->stride = length > 0 ? length / (double)steps->count / spread_radius(&all) : 0;
}

/* The first step of those that are longer than their entity's whole spread, if they are many. */
static const Step *find_noise(const Log *log, const Steps *steps, Spread *spreads) {
    for (size_t i = 0; i < steps->count; i++)
        spread_add(&spreads[log_entity(log, steps->items[i].to)], steps->items[i].to);
    const Step *first = NULL;
    size_t judged = 0, rough = 0;
    for (const Step *step = steps->items; step < steps->items + steps->count; step++) {
        const Spread *spread = &spreads[log_entity(log, step->to)];
        if (spread->axes[0].count + 1 < LEAST_POINTS) continue;
        judged++;
        if (step->length > spread_radius(spread) && rough++ == 0) first = step;
    }
    return judged >= LEAST_STEPS && (double)rough > MOST_ROUGH_SHARE * (double)judged ? first : NULL;
}

/* Two paths taken for one run back and forth, even where no two of their times are the same. */
static const Step *find_zigzag(const Steps *steps) {
    const Step *first = NULL;
    size_t count = 0;
    double length = 0, in_zigzags = 0;
    for (const Step *step = steps->items; step < steps->items + steps->count; step++) {
        if (step->from->time == step->to->time) continue;
        const double onward = step->before ? sighting_distance(step->before, step->to) : 0;
        length += step->length;
        if (onward == 0 || onward * 5 > step->length) continue;
        in_zigzags += step->length;
        if (count++ == 0) first = step;
    }
    return count >= LEAST_ZIGZAGS && 2 * in_zigzags > length ? first : NULL;
}

/* Several entities taken for one come round in turn: each row is far nearer to that of so many rows before.
 */
static const Step *find_turns(const Steps *steps) {
    const size_t count = steps->count < 1000 ? steps->count : 1000;
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += steps->items[i].length;
    for (size_t lag = 2; count >= LEAST_STEPS && lag <= MOST_INTERLEAVED && 2 * lag <= count; lag++) {
        double lagged = 0;
        for (size_t i = lag; i < count; i++)
            lagged += sighting_distance(steps->items[i - lag].to, steps->items[i].to);
        if (lagged > 0 && 4 * lagged / (double)(count - lag) < sum / (double)count) return &steps->items[0];
    }
    return NULL;
}

/* One that neither a death nor a long gap accounts for. */
static const Step *find_leap(const Log *log, const Steps *steps) {
    const double ms = 1000 * log->clock.unit_s;
    for (const Step *step = steps->items; log->motion.long_step > 0 && step < steps->items + steps->count;
         step++) {
        if (step->length > LEAP_IN_LONG_STEPS * log->motion.long_step &&
            !gap_is_long((step->to->time - step->from->time) * ms, log->clock.usual_step * ms))
            return step;
    }
    return NULL;
}

/* Another id, or with no time a counter that may start again for each entity. */
static bool may_explain_leaps(const Log *log) {
    for (uint32_t i = 0; i < log->rows->columns.count; i++) {
        const Column *column = row_source_column(log->rows, i);
        const bool is_id = column->profile.changes > 0 && title_rank(&column->title, ROLE_ID) != NO_RANK;
        if ((is_id || (log->plan.time == NO_COLUMN && time_column_counts_frames(log->rows, i))) &&
            !plan_uses(&log->plan, i))
            return true;
    }
    return false;
}

static void judge_use_of_rows(Log *log) {
    RowSource *rows = log->rows;
    const PositionColumns *position = &log->plan.positions.items[0];
    const Column *own =
        row_source_column(rows, position->axes[0] != NO_COLUMN ? position->axes[0] : position->vector);
    const size_t placed =
        (position->axes[0] != NO_COLUMN ? own->profile.numbers : 0) +
        (position->vector != NO_COLUMN ? row_source_column(rows, position->vector)->profile.vectors : 0);
    if (log->counts.unusable > log->sightings.count) {
        row_source_doubt(rows, (Flaw){FLAW_FEW_ROWS, .line = rows->skipped.first_line},
                         "most rows cannot be used; in this, the first, %s", rows->skipped.first_cause);
    }
    for (uint32_t i = 0; !log->plan.is_wide && i < rows->columns.count; i++) {
        const Column *other = row_source_column(rows, i);
        if (plan_may_be_position(other) && other->title.stem <= STEM_PART &&
            other->profile.filled > 2 * placed && !plan_uses(&log->plan, i))
            row_source_doubt(rows, (Flaw){FLAW_FEW_ROWS, .line = rows->header_line},
                             "few rows have %s, and more have %s", own->name, other->name);
    }
}

static void judge_steps(Log *log, const Steps *steps, Spread *spreads) {
    if (steps->count >= LEAST_STEPS && log->motion.stride == 0)
        row_source_doubt(log->rows, (Flaw){.kind = FLAW_STILL}, "nothing ever moves");
    const bool may_be_mixed =
        !log->is_sorted || (log->plan.id_count == 0 && log->entities.entries.count == 1);
    const Step *zigzag = may_be_mixed ? find_zigzag(steps) : NULL;
    if (zigzag) log_doubt_mixture(log, zigzag->from, zigzag->to, !log->is_sorted);
    const Step *rough = find_noise(log, steps, spreads);
    if (!rough && log->entities.entries.count == 1) rough = find_turns(steps);
    if (rough)
        log_doubt_pair(log, (Flaw){.kind = FLAW_ROUGH}, rough->from, rough->to,
                       "far apart, as most rows do, so its path jumps to and fro");
    const Step *leap = may_explain_leaps(log) ? find_leap(log, steps) : NULL;
    if (leap)
        log_doubt_pair(log, (Flaw){.kind = FLAW_LEAPS}, leap->from, leap->to,
                       "far apart, as if they were of two entities");
}

bool log_judge(Log *log) {
    if (log->rows->options->no_inference || log->plan.point != NO_COLUMN) return true;
    Steps steps = {0};
    Spread *spreads = calloc(log->entities.entries.count, sizeof *spreads);
    log->motion.long_step = list_steps(log, &steps) ? long_step_of(&steps) : NAN;
    const bool good = spreads && !isnan(log->motion.long_step);
    if (good) {
        measure_motion(log, &steps);
        judge_use_of_rows(log);
        judge_steps(log, &steps, spreads);
    }
    ARRAY_FREE(steps);
    free(spreads);
    return good ? !log->rows->failed : row_source_out_of_memory(log->rows);
}
