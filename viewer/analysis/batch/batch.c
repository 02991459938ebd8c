#include "viewer/analysis/batch/batch.h"

#include <stdatomic.h>
#include <string.h>

#include "formats/platform/platform.h"
#include "viewer/analysis/batch/file_list.h"
#include "viewer/analysis/batch/repeats.h"
#include "viewer/analysis/census.h"
#include "viewer/cli/analysis_options.h"
#include "viewer/cli/terminal.h"
#include "viewer/playback/output_guard.h"

/* Enough that few cores idle at the end of a round, and few enough that waiting results stay small. */
#define ROUND_FILES_PER_WORKER 16
#define MOST_MESSAGES_PER_FILE 24

typedef struct {
    Severity severity;
    const char *text;
} Message;

typedef enum { FATE_UNREADABLE, FATE_LEFT_OUT, FATE_UNTAGGED, FATE_FAILED, FATE_MEASURED } Fate;

/* One file's outcome, waiting for its turn. */
typedef struct {
    BatchItem item;
    Fate fate;
    MatchFit fit;
    bool complete;
    uint64_t fingerprint;
    Census census;
    ARRAY(Message) messages;
    size_t untold_warnings;
    const char *error;
    Arena storage;
} Slot;

typedef struct {
    const BatchWork *work;
    BatchTally *tally;
    FileList files;
    MatchOptions options;
    Filter filter;
    const char *compared_tag, *output;
    Census census;
    Mutex *measured_lock;
    Lookup measured;  /* fingerprints, as the threads come to them */
    Lookup collected; /* the number of the first file with each */
    Slot *slots;
    size_t round_start;
    size_t misfits[MATCH_FIT_COUNT], untagged;
    Progress bar;
    atomic_size_t finished;
} Batch;

static bool is_not_interrupted(void *context, double share_done) {
    (void)context;
    (void)share_done;
    return !platform_interrupted();
}

Progress batch_progress(void) {
    return (Progress){is_not_interrupted, NULL};
}

static bool show_progress(void *context, double share_of_file) {
    Batch *batch = context;
    return progress_report(batch->bar,
                           ((double)batch->finished + share_of_file) / (double)batch->files.paths.count);
}

static void hold_message(void *context, Severity severity, const char *text) {
    Slot *slot = context;
    if (severity == SEVERITY_ERROR) {
        if (!slot->error) slot->error = arena_copy_text(&slot->storage, text);
    } else if (severity != SEVERITY_DEPARTURE) {
        const bool has_room = slot->messages.count < MOST_MESSAGES_PER_FILE;
        const Message message = {severity, has_room ? arena_copy_text(&slot->storage, text) : NULL};
        const bool held = message.text && ARRAY_PUSH(slot->messages, message);
        slot->untold_warnings += !held && severity == SEVERITY_WARNING;
    }
}

static bool claim(Batch *batch, Slot *slot) {
    mutex_lock(batch->measured_lock);
    slot->item.is_measured_already = lookup_get(&batch->measured, slot->fingerprint) != NO_INDEX;
    const bool claimed = lookup_set(&batch->measured, slot->fingerprint, 0);
    mutex_unlock(batch->measured_lock);
    return claimed;
}

static Fate measure(Batch *batch, Slot *slot, Match *match, size_t worker, Problems *problems) {
    const char *group = batch->compared_tag ? replay_tag(&match->replay, batch->compared_tag) : "";
    if (!output_spares_companions(batch->output, match, problems)) return FATE_FAILED;
    const Scope scope = scope_of(&batch->filter, match);
    slot->fit = scope.fit;
    if (slot->fit != MATCH_COUNTS) return FATE_LEFT_OUT;
    if (!group) return FATE_UNTAGGED;
    text_copy(slot->item.group, sizeof slot->item.group, group);
    slot->item.map = map_identity_of(match);
    slot->complete = match->replay.complete;
    slot->census = census_of(&scope);
    slot->item.has_anyone = slot->census.has_anyone;
    slot->fingerprint = match_fingerprint(match);
    match_warn_of_strays(match, problems);
    if (!claim(batch, slot)) return FATE_FAILED;
    slot->item.result = arena_allocate(&slot->storage, batch->work->result_size);
    if (!slot->item.result) return FATE_FAILED;
    memset(slot->item.result, 0, batch->work->result_size);
    return batch->work->measure(batch->work->context, &slot->item, match, worker, problems) ? FATE_MEASURED
                                                                                            : FATE_FAILED;
}

static void take_file(void *context, size_t task, size_t worker) {
    Batch *batch = context;
    Slot *slot = &batch->slots[task];
    const size_t number = batch->round_start + task;
    *slot = (Slot){.item = {.number = number, .path = batch->files.paths.items[number]}};
    Problems problems = {.listener = hold_message, .context = slot};
    MatchOptions options = batch->options;
    /* Worker 0 is the caller's own thread, and the only one that draws the bar. */
    options.load.progress = worker == 0 ? (Progress){show_progress, batch} : batch_progress();
    Match match;
    if (!platform_interrupted() && match_open(&match, slot->item.path, &options, &problems)) {
        slot->fate = measure(batch, slot, &match, worker, &problems);
        match_close(&match);
    }
    batch->finished++;
}

static bool hand_over(Batch *batch, const Slot *slot, Problems *problems) {
    const BatchWork *work = batch->work;
    const char *error = slot->error ? slot->error : "out of memory";
    for (size_t i = 0; i < slot->messages.count; i++) {
        problems_add(problems, slot->messages.items[i].severity, NULL, 0, "%s", slot->messages.items[i].text);
    }
    problems->counts[SEVERITY_WARNING] += slot->untold_warnings;
    if (slot->fate == FATE_FAILED || (slot->fate == FATE_UNREADABLE && batch->files.paths.count == 1)) {
        return problems_fail(problems, NULL, 0, "%s", error);
    }
    if (slot->fate == FATE_MEASURED) {
        const uint32_t first = lookup_get(&batch->collected, slot->fingerprint);
        if (first != NO_INDEX) {
            batch->tally->repeats++;
            repeat_explain(slot->item.path, batch->files.paths.items[first], problems);
            return true;
        }
        if (!lookup_set(&batch->collected, slot->fingerprint, (uint32_t)slot->item.number))
            return problems_out_of_memory(problems, NULL);
        census_merge(&batch->census, &slot->census);
        batch->tally->counted++;
        batch->tally->incomplete += !slot->complete;
        return work->collect(work->context, &slot->item, problems);
    }
    if (slot->fate == FATE_UNREADABLE) {
        batch->tally->skipped++;
        problems_warn(problems, NULL, 0, "%s; skipped", error);
        if (work->skip) work->skip(work->context, slot->item.path, error);
        return true;
    }
    batch->tally->left_out++;
    *(slot->fate == FATE_UNTAGGED ? &batch->untagged : &batch->misfits[slot->fit]) += 1;
    return true;
}

static void empty_slot(const Batch *batch, Slot *slot) {
    if (slot->item.result && batch->work->free_result) batch->work->free_result(slot->item.result);
    ARRAY_FREE(slot->messages);
    arena_free(&slot->storage);
}

static bool run_rounds(Batch *batch, Problems *problems) {
    const size_t total = batch->files.paths.count, cores = platform_core_count();
    Workers *workers = workers_create(total < cores ? total : cores);
    const size_t round_size = workers_count(workers) * ROUND_FILES_PER_WORKER;
    batch->slots = calloc(round_size, sizeof *batch->slots);
    batch->measured_lock = mutex_create();
    bool going = (batch->slots && batch->measured_lock) || problems_out_of_memory(problems, NULL);
    for (; going && batch->round_start < total; batch->round_start += round_size) {
        const size_t left = total - batch->round_start, count = left < round_size ? left : round_size;
        workers_run(workers, count, take_file, batch);
        if (platform_interrupted()) going = problems_fail(problems, NULL, 0, "interrupted");
        for (size_t i = 0; i < count; i++) {
            going = going && hand_over(batch, &batch->slots[i], problems);
            empty_slot(batch, &batch->slots[i]);
        }
    }
    lookup_free(&batch->collected);
    lookup_free(&batch->measured);
    mutex_destroy(batch->measured_lock);
    free(batch->slots);
    workers_destroy(workers);
    return going;
}

/* Past the terminal's limit on warnings, because these say what the result rests on. */
static void tell(size_t count, const char *what, const char *name) {
    char printable[256];
    text_copy_printable(printable, sizeof printable, name);
    if (count > 0)
        fprintf(stderr, "trailback: left out %zu match%s %s%s\n", count, count == 1 ? "" : "es", what,
                printable);
}

static bool sum_up(const Batch *batch, Problems *problems) {
    const BatchTally *tally = batch->tally;
    tell(batch->misfits[MATCH_LACKS_EVENT], "with no event ", batch->filter.align_event);
    tell(batch->misfits[MATCH_LACKS_FLOOR], "whose map has no floor ", batch->filter.floor);
    tell(batch->untagged, "with no tag ", batch->compared_tag);
    if (tally->counted == 0) {
        tell(batch->misfits[MATCH_LACKS_TAG], "that --tag does not let in", NULL);
        return problems_fail(problems, NULL, 0,
                             tally->left_out > 0 ? "no match is left to count"
                                                 : "none of the files could be read");
    }
    census_explain(&batch->census, &batch->filter, problems);
    if (tally->skipped > 0) {
        fprintf(stderr, "trailback: skipped %zu of %zu files; the result is from %zu\n", tally->skipped,
                batch->files.paths.count, tally->counted);
    }
    return true;
}

bool batch_run(const Arguments *arguments, const BatchWork *work, BatchTally *tally, Problems *problems) {
    *tally = (BatchTally){0};
    ProgressBar bar;
    Batch batch = {.work = work,
                   .tally = tally,
                   .options = arguments_match_options(arguments),
                   .filter = analysis_options_filter(arguments),
                   .compared_tag = arguments_text(arguments, OPTION_COMPARE),
                   .output = arguments_text(arguments, OPTION_OUTPUT),
                   .bar = progress_bar_start(&bar, "Reading matches")};
    const bool done = file_list_expand(&batch.files, arguments->files.items, arguments->files.count,
                                       arguments_text(arguments, OPTION_EVENTS), problems) &&
                      file_list_is_spared(&batch.files, batch.output, problems) &&
                      run_rounds(&batch, problems);
    progress_bar_finish(&bar);
    const bool has_result = done && sum_up(&batch, problems);
    file_list_free(&batch.files);
    return has_result;
}

static void append_count(char *out, size_t size, size_t count, const char *one, const char *many) {
    const size_t used = strlen(out);
    if (count > 0)
        text_format(out + used, size - used, "%s%zu %s", used > 0 ? ", " : "", count,
                    count == 1 ? one : many);
}

void batch_describe(char *out, size_t size, const BatchTally *tally) {
    out[0] = '\0';
    append_count(out, size, tally->counted, "match", "matches");
    append_count(out, size, tally->incomplete, "incomplete", "incomplete");
    append_count(out, size, tally->left_out, "other left out", "others left out");
    append_count(out, size, tally->repeats, "repeat left out", "repeats left out");
    append_count(out, size, tally->skipped, "unreadable file skipped", "unreadable files skipped");
}
