/* Ending a frame: the samples due inside it, then its calls, then any sample due at its end. */
#include "recorder/recorder.h"

/* Seconds since 1970 fit, and no difference of two readings overflows. */
#define MOST_CLOCK_SECONDS 1e15
/* One millisecond is left for a life that lingers. */
#define LAST_TICK_MS (LIMIT_DURATION_MS - 1.0)

void recorder_send_text(trailback_recorder *rec) {
    if (rec->text.failed) recorder_stop_for_memory(rec);
    if (rec->text.length == 0) return;
    if (rec->stopped == 0 && !rec->is_tail_only)
        recorder_check_storage(rec, TRAILBACK_ERROR_WRITE,
                               queue_push(&rec->queue, rec->text.text, rec->text.length));
    buffer_clear(&rec->text);
}

/* Nothing is made up inside a long frame. After a single hitch the samples simply resume; but a game whose
 * frames are all long would never get one, so it is sampled at its ticks. */
static void write_samples_inside(trailback_recorder *rec, FrameSpan span) {
    if (frame_is_long(span)) {
        if (rec->hitch_unsampled) recorder_sample_between(rec, nearest_millis(span.from_ms), 0);
        schedule_skip_before(&rec->schedule, span.to_ms);
        rec->hitch_unsampled = true;
    }
    for (Millis due = 0; schedule_take_before(&rec->schedule, span.to_ms, &due);) {
        const double share = ((double)due - span.from_ms) / (span.to_ms - span.from_ms);
        if (due != rec->sampled_at) recorder_sample_between(rec, due, share);
    }
}

static void begin_next_frame(trailback_recorder *rec) {
    /* Lives end, and tentative ones begin, only with a call. */
    for (size_t i = rec->calls.count > 0 ? rec->roster.lives.count : 0; i-- > 0;) {
        if (life_changes(rec, &rec->roster.lives.items[i]) & (LIFE_ENDED | LIFE_TENTATIVE))
            roster_remove(&rec->roster, (uint32_t)i);
    }
    rec->calls.count = 0;
    scratch_clear(&rec->scratch);
    rec->frame++;
}

static void write_frame(trailback_recorder *rec, FrameSpan span) {
    const Millis t = nearest_millis(span.to_ms);
    const bool is_long = frame_is_long(span);
    if (span.to_ms == span.from_ms) rec->sampled_at = -1;
    write_samples_inside(rec, span);
    recorder_write_calls(rec, t);
    if (schedule_take_at(&rec->schedule, span.to_ms) || (is_long && rec->last_frame_was_long))
        recorder_sample_now(rec, t);
    rec->last_frame_was_long = is_long;
    begin_next_frame(rec);
    if (rec->tail.keep_ms > 0 && !tail_advance(&rec->tail, t, rec->schedule.interval_ms))
        recorder_stop_for_memory(rec);
}

void recorder_sample_last_tick(trailback_recorder *rec) {
    const Millis t = nearest_millis(rec->schedule.tick_ms);
    if (rec->frame > 0 && rec->sampled_at != t) recorder_sample_between(rec, t, 0);
}

void recorder_write_ending(trailback_recorder *rec, const char *result) {
    Millis t = nearest_millis(rec->schedule.tick_ms);
    recorder_sample_last_tick(rec);
    recorder_write_calls(rec, t);
    if (rec->frame == 0) recorder_sample_now(rec, t);
    if (rec->lingering.count > 0) t = rec->lingering_until;
    recorder_write_lingering(rec);
    const Record end = {.t = t,
                        .type = RECORD_END,
                        .end = {recorder_keep_text(rec, result), *rec->winner ? rec->winner : NULL}};
    record_write(&rec->text, &end, rec->decimals);
    buffer_add(&rec->text, RECORD_LOG_END);
    recorder_send_text(rec);
}

/* A clock that leaps past the limit was set or replaced, and is taken up afresh. One that creeps past it has
 * filled the replay. */
static void handle_overrun(trailback_recorder *rec, FrameSpan span) {
    if (rec->is_tail_only || (frame_is_long(span) && LAST_TICK_MS - span.from_ms > 86400000)) {
        recorder_report(rec, TRAILBACK_ERROR_CLOCK,
                        "trailback_tick: the clock leapt past the limit of %d days", LIMIT_DURATION_DAYS);
        schedule_break(&rec->schedule);
        return;
    }
    recorder_report(rec, TRAILBACK_ERROR_CLOCK, "the replay has ended at its limit of %d days",
                    LIMIT_DURATION_DAYS);
    recorder_write_ending(rec, NULL);
    if (rec->stopped == 0) rec->stopped = TRAILBACK_ERROR_CLOCK;
}

void trailback_tick(trailback_recorder *rec, double now) {
    if (!recorder_is_running(rec) || rec->paused) return;
    if (!is_within(now, MOST_CLOCK_SECONDS)) {
        recorder_report(rec, TRAILBACK_ERROR_CLOCK,
                        "trailback_tick: the time is not a number from -1e15 to 1e15");
        return;
    }
    const FrameSpan span = schedule_peek(&rec->schedule, now);
    /* A tail alone never fills up. */
    if (span.to_ms - (rec->is_tail_only ? span.from_ms : 0) > LAST_TICK_MS) handle_overrun(rec, span);
    if (rec->stopped != 0) return;
    write_frame(rec, schedule_advance(&rec->schedule, now));
    recorder_send_text(rec);
}
