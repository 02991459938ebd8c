#include "formats/convert/load.h"

#include "formats/base/repeat_filter.h"
#include "formats/convert/cast.h"
#include "formats/replay/record_store.h"
#include "formats/replay/replay_reader.h"
#include "formats/replay/sample_scan.h"

#define PAGE_START "<!DOCTYPE html"

typedef struct {
    Source *source;
    const LoadOptions *options;
    RecordSink sink;
    Problems *problems;
    RepeatFilter filter;
    ReplayReader *reader;
    RecordRoom room;
    /* Progress: the present pass covers the shares from `start` to `end`, and `done` is the last reported. */
    double start, end, done;
} Loading;

typedef enum { PASS_DONE, PASS_FAILED, PASS_UNSORTED, PASS_HEADER_CAME_LATE } PassResult;

static bool report_progress(void *context, double share_of_pass) {
    Loading *loading = context;
    loading->done = lerp(loading->start, loading->end, share_of_pass);
    return progress_report(loading->options->progress, loading->done);
}

static bool read_source(void *context, char *buffer, size_t size, size_t *count) {
    Loading *loading = context;
    if (!report_progress(loading, source_share_read(loading->source))) {
        return problems_fail(loading->problems, source_name(loading->source), 0, "loading was cancelled");
    }
    *count = source_read(loading->source, buffer, size);
    return !source_failed(loading->source);
}

static void plan_progress(Loading *loading, double share_of_rest) {
    loading->start = loading->done;
    loading->end = lerp(loading->done, 1, share_of_rest);
}

/* The caller has dealt with the reader before. */
static bool start_pass(Loading *loading, double share_of_rest) {
    const char *file = source_name(loading->source);
    plan_progress(loading, share_of_rest);
    loading->reader = replay_reader_open((TextInput){read_source, loading}, false, file,
                                         repeat_filter_rewind(&loading->filter, loading->problems));
    return loading->reader ? source_rewind(loading->source) : problems_out_of_memory(loading->problems, file);
}

/* `final_header` is NULL the first time, when the keys after `log` are not known yet. */
static PassResult stream(Loading *loading, const ReplayHeader *final_header) {
    const RecordSink sink = loading->sink;
    PassResult result = PASS_DONE;
    for (Millis latest = 0;;) {
        Record record;
        const ReadStep step = replay_reader_next(loading->reader, &record);
        if (step == READ_RECORD) {
            if (record.t < latest) return PASS_UNSORTED;
            if (!sink.takes_compact_rows && !sample_spell_out(&record, &loading->room)) {
                problems_out_of_memory(loading->problems, source_name(loading->source));
                return PASS_FAILED;
            }
            if (!sink.record(sink.context, &record)) return PASS_FAILED;
            latest = record.t;
        } else if (step == READ_HEADER) {
            const ReplayHeader *header = final_header ? final_header : replay_reader_header(loading->reader);
            if (!sink.begin(sink.context, header)) return PASS_FAILED;
        } else if (step == READ_LATE_HEADER) {
            if (!final_header) result = PASS_HEADER_CAME_LATE;
        } else {
            return step == READ_END ? result : PASS_FAILED;
        }
    }
}

static PassResult stream_again(Loading *loading) {
    ReplayReader *first = loading->reader;
    const PassResult result =
        start_pass(loading, 1) ? stream(loading, replay_reader_header(first)) : PASS_FAILED;
    replay_reader_close(first);
    return result;
}

static bool collect(Loading *loading, RecordStore *store) {
    for (;;) {
        Record record;
        const ReadStep step = replay_reader_next(loading->reader, &record);
        if (step == READ_END || step == READ_FAILED) return step == READ_END;
        if (step == READ_RECORD && !record_store_add(store, &record, loading->problems)) return false;
    }
}

static bool sort(Loading *loading) {
    RecordStore store = {.file = source_name(loading->source), .max_samples = loading->options->max_samples};
    const RecordSink sink = loading->sink;
    replay_reader_close(loading->reader);
    bool sorted = start_pass(loading, 0.5) && collect(loading, &store);
    plan_progress(loading, 1);
    sorted = sorted && sink.begin(sink.context, replay_reader_header(loading->reader)) &&
             record_store_play(&store, sink, (Progress){report_progress, loading}, loading->problems);
    record_store_free(&store);
    return sorted;
}

static void judge(const Loading *loading, LoadOutcome *outcome) {
    const Source *source = loading->source;
    outcome->damage_count = replay_reader_damage_count(loading->reader) + source_is_corrupt(source);
    outcome->complete = replay_reader_is_closed(loading->reader) && outcome->damage_count == 0 &&
                        !source_is_cut_short(source);
    if (source_is_corrupt(source)) {
        problems_warn(loading->problems, source_name(source), 0,
                      "its gzip stream is damaged, so records may be wrong or missing");
    } else if (source_is_cut_short(source) && replay_reader_is_closed(loading->reader)) {
        problems_warn(loading->problems, source_name(source), 0,
                      "its gzip stream is cut off before the checksum");
    }
}

static bool read_replay(Loading *loading, LoadOutcome *outcome) {
    PassResult result = start_pass(loading, 1) ? stream(loading, NULL) : PASS_FAILED;
    if (result == PASS_HEADER_CAME_LATE) result = stream_again(loading);
    const bool was_read = result == PASS_UNSORTED ? sort(loading) : result == PASS_DONE;
    if (was_read) judge(loading, outcome);
    replay_reader_close(loading->reader);
    record_room_free(&loading->room);
    return was_read;
}

static bool import(Source *source, const LoadOptions *options, RecordSink sink, LoadOutcome *outcome,
                   Problems *problems) {
    char start[sizeof PAGE_START] = "";
    if (source_read(source, start, sizeof start - 1) == 0 && !source_failed(source)) {
        return problems_fail(problems, source_name(source), 0, "%s",
                             source_is_cut_short(source)
                                 ? "its gzip stream is cut off or damaged before any text"
                                 : "the file is empty");
    }
    if (text_equal_folded(start, PAGE_START)) {
        return problems_fail(
            problems, source_name(source), 0,
            "this is a web page; a shared one opens in a browser, where Files has its replay");
    }
    if (!source_rewind(source)) return false;
    return import_log(source, &options->import, options->max_samples, sink, options->progress, problems,
                      &outcome->complete);
}

bool load_records(Source *source, const LoadOptions *options, RecordSink sink, LoadOutcome *outcome,
                  Problems *problems) {
    const Content content = load_identify(source);
    *outcome = (LoadOutcome){.is_replay = content == CONTENT_REPLAY};
    if (source_failed(source)) return false;
    if (content == CONTENT_MAP) {
        return problems_fail(problems, source_name(source), 0,
                             "this is a map, not a replay; to play a replay on it, give it as --map");
    }
    if (content == CONTENT_NOTES) {
        return problems_fail(
            problems, source_name(source), 0,
            "this is a notes file, not a replay; open the replay beside it to see the notes");
    }
    if (content == CONTENT_OTHER) return import(source, options, sink, outcome, problems);
    const char *idle = import_options_first_flag(&options->import);
    if (idle)
        problems_note(problems, source_name(source), 0,
                      "this is a replay, so %s, which is for logs, has no effect", idle);
    Loading loading = {.source = source, .options = options, .sink = sink, .problems = problems};
    return read_replay(&loading, outcome);
}

typedef struct {
    Replay *replay;
    Progress progress;
} Watching;

static bool tell_replay_too(void *context, double share_done) {
    const Watching *watching = context;
    watching->replay->share_read = share_done;
    return progress_report(watching->progress, share_done);
}

bool load_replay(Replay *replay, Source *source, const LoadOptions *options, Problems *problems) {
    ReplayBuilder builder = {replay, source_name(source), problems, options->max_samples,
                             options->fallback_axes};
    CastFilter filter = {.cast = options->cast, .sink = replay_sink(&builder), .problems = problems};
    LoadOutcome outcome;
    LoadOptions watched = *options;
    watched.progress = (Progress){tell_replay_too, &(Watching){replay, options->progress}};
    const bool loaded = load_records(
        source, &watched, options->cast ? cast_filter_sink(&filter) : filter.sink, &outcome, problems);
    ARRAY_FREE(filter.rows);
    replay->share_read = 0;
    replay->complete = outcome.complete;
    replay->was_imported = !outcome.is_replay;
    if (!loaded) replay_free(replay);
    return loaded;
}
