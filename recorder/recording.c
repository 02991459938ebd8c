/* A recording from open to close. */
#include <stdio.h>

#include "recorder/recorder.h"

#define DEFAULT_INTERVAL_S 0.1
#define DEFAULT_DECIMALS 3
#define DEFAULT_QUEUE_BYTES (8U << 20)

static void report_option(trailback_recorder *rec, const char *fault) {
    recorder_report(rec, TRAILBACK_ERROR_VALUE, "trailback_open: %s", fault);
}

static double chosen_interval(trailback_recorder *rec, double interval_s) {
    if (is_within(interval_s, 86400) && interval_s >= 0.001) return interval_s;
    if (!is_within(interval_s, 0)) report_option(rec, "the interval is not from 0.001 to 86400 seconds");
    return DEFAULT_INTERVAL_S;
}

static Millis chosen_keep(trailback_recorder *rec, double keep_s) {
    if (is_within(keep_s, 0)) return 0;
    if (is_within(keep_s, 86400) && keep_s > 0) return keep_s < 0.002 ? 2 : nearest_millis(keep_s * 1000);
    report_option(rec, "keep_seconds is not from 0 to 86400");
    return 0;
}

static int32_t chosen_decimals(trailback_recorder *rec, int32_t decimals) {
    if (decimals == TRAILBACK_WHOLE_NUMBERS) return 0;
    if (decimals >= 1 && decimals <= 9) return decimals;
    if (decimals != 0) report_option(rec, "decimals is neither from 1 to 9 nor TRAILBACK_WHOLE_NUMBERS");
    return DEFAULT_DECIMALS;
}

static Axes chosen_axes(trailback_recorder *rec, const char *name) {
    if (!name || !*name) return AXES_UNSTATED;
    const Axes axes = axes_parse_or_engine(name);
    if (axes == AXES_UNSTATED) report_option(rec, "axes is not xy, x-y, xz, x-z or an engine's name");
    return axes;
}

static const char *chosen_map(trailback_recorder *rec, const char *map) {
    if (!map || !*map) return NULL;
    if (strlen(map) < LIMIT_PATH_BYTES) return map;
    report_option(rec, "the map's path is too long");
    return NULL;
}

static const char *chosen_text(trailback_recorder *rec, const char *given, const char *fallback) {
    if (!given) return fallback;
    return *given ? recorder_keep_text(rec, given) : NULL;
}

static void keep_tags(trailback_recorder *rec, ReplayHeader *header, const trailback_options *options) {
    if (options->tag_count == 0) return;
    if (!options->tags || options->tag_count > RECORDER_MOST_FIELDS) {
        report_option(rec, "the tags are NULL, or more than 1000");
        return;
    }
    Tag *tags = recorder_keep_bytes(rec, options->tag_count * sizeof *tags);
    header->tags = tags;
    for (uint32_t i = 0; tags && i < options->tag_count; i++) {
        if (!recorder_check_name(rec, "trailback_open: tags", options->tags[i].name)) continue;
        tags[header->tag_count].name = recorder_keep_text(rec, options->tags[i].name);
        tags[header->tag_count++].value = recorder_keep_text(rec, options->tags[i].value);
    }
}

static uint64_t scramble(uint64_t bits) {
    for (int32_t pass = 0; pass < 3; pass++) bits = (bits ^ bits >> 31) * 0xd6e8feb86659fd93U;
    return bits;
}

/* The header's texts are all that the scratch holds so far, so a tail takes it over. */
static void keep_header_for_tail(trailback_recorder *rec, const ReplayHeader *header) {
    rec->header = *header;
    rec->header.id = NULL;
    rec->header.started = recorder_keep_text(rec, header->started);
    const size_t map_size = header->map ? strlen(header->map) + 1 : 0;
    char *map = map_size > 0 ? recorder_keep_bytes(rec, map_size) : NULL;
    rec->header.map = map ? memcpy(map, header->map, map_size) : NULL;
    rec->header_scratch = rec->scratch;
    rec->scratch = (Scratch){0};
}

static void write_header(trailback_recorder *rec, const trailback_options *options, const SystemMoment *now) {
    char id[24], started[48];
    /* The address tells apart recorders that one process opens in the same instant. */
    const uint64_t bits = scramble(scramble(now->unique) + (uintptr_t)rec);
    snprintf(id, sizeof id, "%08lx%08lx", (unsigned long)(bits >> 32), (unsigned long)(bits & 0xffffffffU));
    const size_t length = strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%S", &now->utc);
    snprintf(started + length, sizeof started - length, ".%03dZ", (int)now->millisecond);

    ReplayHeader header = {.interval_s = chosen_interval(rec, options->interval)};
    header.id = chosen_text(rec, options->id, id);
    header.started = chosen_text(rec, options->started, started);
    header.title = chosen_text(rec, options->title, NULL);
    header.unit = chosen_text(rec, options->unit, NULL);
    header.map = chosen_map(rec, options->map);
    header.axes = rec->axes = chosen_axes(rec, options->axes);
    keep_tags(rec, &header, options);
    rec->schedule.interval_ms = header.interval_s * 1000;
    rec->decimals = chosen_decimals(rec, options->decimals);
    if (rec->tail.keep_ms > 0) keep_header_for_tail(rec, &header);
    if (rec->stopped == 0) record_write_header(&rec->text, &header);
    recorder_send_text(rec);
}

trailback_recorder *trailback_open(const char *path, const trailback_options *options) {
    const trailback_options defaults = {0};
    if (!options) options = &defaults;
    const Allocator allocator = {options->reallocate, options->context};
    trailback_recorder *rec = allocator_resize(allocator, NULL, sizeof *rec);
    if (!rec) return NULL;
    memset(rec, 0, sizeof *rec);
    rec->allocator = rec->text.allocator = rec->saved_bytes.allocator = rec->tail.past.allocator = allocator;
    rec->queue.storage = &rec->storage;
    rec->sampled_at = -1;

    const SystemMoment now = system_now();
    rec->tail.keep_ms = chosen_keep(rec, options->keep_seconds);
    rec->is_tail_only = rec->tail.keep_ms > 0 && !options->write && (!path || !*path);
    if (!rec->is_tail_only)
        recorder_check_storage(rec, TRAILBACK_ERROR_OPEN, storage_open(&rec->storage, path, options, &now));
    /* Written before the thread starts, so that a game that dies at once still leaves a replay. */
    if (rec->stopped == 0) write_header(rec, options, &now);
    if (rec->stopped != 0 || options->no_thread || rec->is_tail_only) return rec;
    const size_t queue_bytes = options->queue_bytes > 0 ? options->queue_bytes : DEFAULT_QUEUE_BYTES;
    if (!queue_start_thread(&rec->queue, queue_bytes, allocator)) recorder_stop_for_memory(rec);
    return rec;
}

int32_t trailback_flush(trailback_recorder *rec) {
    /* Even a stopped recording has queued text that is worth keeping. */
    if (rec && rec->stopped != TRAILBACK_ERROR_OPEN && !rec->is_tail_only)
        recorder_check_storage(rec, TRAILBACK_ERROR_WRITE, queue_sync(&rec->queue));
    return trailback_error(rec);
}

void trailback_pause(trailback_recorder *rec) {
    if (!recorder_is_running(rec) || rec->paused) return;
    rec->paused = true;
    schedule_break(&rec->schedule);
    recorder_sample_last_tick(rec);
    recorder_send_text(rec);
    trailback_flush(rec);
}

void trailback_resume(trailback_recorder *rec) {
    if (rec) rec->paused = false;
}

const char *trailback_path(const trailback_recorder *rec) {
    if (!rec) return "";
    return rec->storage.has_file ? rec->storage.path : rec->saved_path;
}

static void free_recorder(trailback_recorder *rec) {
    const Allocator allocator = rec->allocator;
    buffer_free(&rec->text);
    buffer_free(&rec->saved_bytes);
    scratch_free(&rec->header_scratch, allocator);
    tail_free(&rec->tail);
    allocator_release(allocator, rec->lingering.items);
    allocator_release(allocator, rec->rows.items);
    allocator_release(allocator, rec->memos);
    scratch_free(&rec->scratch, allocator);
    allocator_release(allocator, rec->calls.items);
    id_set_free(&rec->ids, allocator);
    roster_free(&rec->roster, allocator);
    allocator_release(allocator, rec);
}

int32_t trailback_close(trailback_recorder *rec, const char *result) {
    if (!rec) return TRAILBACK_ERROR_MEMORY;
    if (rec->stopped == 0) recorder_write_ending(rec, result);
    trailback_flush(rec);
    queue_stop_thread(&rec->queue, rec->allocator);
    recorder_check_storage(rec, TRAILBACK_ERROR_WRITE, storage_close(&rec->storage));
    const int32_t code = rec->stopped != 0 ? rec->stopped : rec->first_error;
    free_recorder(rec);
    return code;
}
