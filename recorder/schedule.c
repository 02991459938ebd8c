#include "recorder/schedule.h"

#define LONG_FRAME_MS 1000
/* A tick this near a sample's time is at it: 0.1 + 0.2 is not quite 0.3. */
#define SAME_MOMENT_MS 1e-3

static bool is_continuous(const Schedule *schedule, double now) {
    return schedule->is_anchored && now >= schedule->tick_clock_s;
}

FrameSpan schedule_peek(const Schedule *schedule, double now) {
    if (!is_continuous(schedule, now)) return (FrameSpan){schedule->tick_ms, schedule->tick_ms};
    return (FrameSpan){schedule->tick_ms, schedule->anchor_ms + (now - schedule->anchor_s) * 1000};
}

FrameSpan schedule_advance(Schedule *schedule, double now) {
    const FrameSpan span = schedule_peek(schedule, now);
    if (!is_continuous(schedule, now)) {
        schedule->anchor_ms = span.to_ms;
        schedule->anchor_s = now;
        schedule->is_anchored = true;
    }
    schedule->tick_ms = span.to_ms;
    schedule->tick_clock_s = now;
    return span;
}

void schedule_break(Schedule *schedule) {
    schedule->is_anchored = false;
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
