#include "recorder/tail.h"

#include "recorder/schedule.h"

bool tail_add(Tail *tail, const Record *record, int32_t decimals) {
    if (tail->is_broken) return false;
    tail->is_broken = record->type == RECORD_LEVEL
                          ? !past_add_level(&tail->past, record, decimals)
                          : !backlog_add(&tail->backlog, tail->past.allocator, record);
    return !tail->is_broken;
}

/* At a sample if one is near enough, because there everyone's place is known as the file would spell it. */
static Millis tail_start(const Tail *tail, Millis now, double interval_ms) {
    const Millis latest = now - tail->keep_ms - 1;
    if (latest <= 0) return 0;
    const Millis sampled = nearest_millis((double)(int64_t)((double)latest / interval_ms) * interval_ms);
    return now - sampled <= tail->keep_ms + tail->keep_ms / 2 ? sampled : latest;
}

bool tail_advance(Tail *tail, Millis now, double interval_ms) {
    const Millis from = tail_start(tail, now, interval_ms);
    if (from <= tail->from) return !tail->is_broken;
    tail->from = from;
    while (!tail->is_broken && tail->backlog.oldest && tail->backlog.oldest->record.t <= from) {
        tail->is_broken = !past_add(&tail->past, &tail->backlog.oldest->record);
        backlog_drop_oldest(&tail->backlog, tail->past.allocator);
    }
    if (!tail->is_broken) past_forget(&tail->past, from);
    return !tail->is_broken;
}

void tail_free(Tail *tail) {
    backlog_free(&tail->backlog, tail->past.allocator);
    allocator_release(tail->past.allocator, tail->past.points.items);
    facts_free(&tail->past.facts, tail->past.allocator);
}
