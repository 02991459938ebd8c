#include "recorder/schedule.h"

#define LONG_FRAME_MS 1000
/* A tick this near a sample's time is at it: 0.1 + 0.2 is not quite 0.3. */
#define SAME_MOMENT_MS 1e-3
/* A jump returns from a setback if it lands within this share of its own length from where the clock would be
 * by now. The frames of a restarted clock, even long ones, are far shorter than the step back was. */
#define RETURN_TOLERANCE 0.25

static bool is_continuous(const Schedule *schedule, double now) {
    return schedule->is_anchored && now >= schedule->tick_clock_s;
}

/* How far `now` is past what the clock would read had it never been set back. */
static double setback_gain_ms(const Schedule *schedule, const Setback *setback, double now) {
    return (now - setback->clock_s) * 1000 - (schedule->tick_ms - setback->tick_ms);
}

/* The setback that a tick at `now` returns from, or NULL. */
static const Setback *setback_ended_by(const Schedule *schedule, double now) {
    const double jump_ms = (now - schedule->tick_clock_s) * 1000;
    if (jump_ms <= LONG_FRAME_MS) return NULL;
    const Setback *nearest = NULL;
    double least_miss_ms = jump_ms * RETURN_TOLERANCE;
    for (int32_t i = 0; i < schedule->setback_count; i++) {
        const Setback *setback = &schedule->setbacks[i];
        const double gain_ms = setback_gain_ms(schedule, setback, now);
        const double miss_ms = gain_ms < 0 ? -gain_ms : gain_ms;
        const bool falls_short = (setback->clock_s - now) * 1000 > LONG_FRAME_MS;
        if (falls_short || miss_ms > least_miss_ms) continue;
        nearest = setback;
        least_miss_ms = miss_ms;
    }
    return nearest;
}

/* With no room left the lowest reading gives way, since a return to it would add the least time. */
static void remember_setback(Schedule *schedule) {
    int32_t index = schedule->setback_count;
    if (index < SCHEDULE_MOST_SETBACKS) {
        schedule->setback_count++;
    } else {
        index = 0;
        for (int32_t i = 1; i < SCHEDULE_MOST_SETBACKS; i++) {
            if (schedule->setbacks[i].clock_s < schedule->setbacks[index].clock_s) index = i;
        }
    }
    schedule->setbacks[index] = (Setback){schedule->tick_clock_s, schedule->tick_ms, !schedule->is_anchored};
}

static void forget_setbacks_up_to(Schedule *schedule, double now) {
    int32_t kept = 0;
    for (int32_t i = 0; i < schedule->setback_count; i++) {
        if (schedule->setbacks[i].clock_s > now) schedule->setbacks[kept++] = schedule->setbacks[i];
    }
    schedule->setback_count = kept;
}

FrameSpan schedule_peek(const Schedule *schedule, double now) {
    FrameSpan span = {schedule->tick_ms, schedule->tick_ms};
    if (!is_continuous(schedule, now)) return span;
    const Setback *setback = setback_ended_by(schedule, now);
    if (!setback) {
        span.to_ms = schedule->anchor_ms + (now - schedule->anchor_s) * 1000;
    } else if (!setback->spans_break) {
        const double gain_ms = setback_gain_ms(schedule, setback, now);
        if (gain_ms > 0) span.to_ms += gain_ms;
    }
    return span;
}

FrameSpan schedule_advance(Schedule *schedule, double now) {
    const FrameSpan span = schedule_peek(schedule, now);
    const bool needs_anchor = !is_continuous(schedule, now) || setback_ended_by(schedule, now);
    forget_setbacks_up_to(schedule, now);
    if (schedule->has_ticked && (schedule->tick_clock_s - now) * 1000 > LONG_FRAME_MS)
        remember_setback(schedule);
    if (needs_anchor) {
        schedule->anchor_ms = span.to_ms;
        schedule->anchor_s = now;
        schedule->is_anchored = true;
    }
    schedule->tick_ms = span.to_ms;
    schedule->tick_clock_s = now;
    schedule->has_ticked = true;
    return span;
}

void schedule_break(Schedule *schedule) {
    schedule->is_anchored = false;
    for (int32_t i = 0; i < schedule->setback_count; i++) schedule->setbacks[i].spans_break = true;
}

Millis nearest_millis(double ms) {
    return (Millis)(ms + 0.5 + 1e-6);
}

static Millis next_due(const Schedule *schedule) {
    return nearest_millis((double)schedule->next_sample * schedule->interval_ms);
}

bool schedule_take_before(Schedule *schedule, double ms, Millis *due) {
    *due = next_due(schedule);
    if ((double)*due >= ms - SAME_MOMENT_MS) return false;
    schedule->next_sample++;
    return true;
}

bool schedule_take_at(Schedule *schedule, double ms) {
    if ((double)next_due(schedule) > ms + SAME_MOMENT_MS) return false;
    schedule->next_sample++;
    return true;
}

void schedule_skip_before(Schedule *schedule, double ms) {
    const int64_t nearly = (int64_t)(ms / schedule->interval_ms) - 1;
    if (nearly > schedule->next_sample) schedule->next_sample = nearly;
    Millis due = 0;
    while (schedule_take_before(schedule, ms, &due)) continue;
}

bool frame_is_long(FrameSpan span) {
    return span.to_ms - span.from_ms > LONG_FRAME_MS + SAME_MOMENT_MS;
}
