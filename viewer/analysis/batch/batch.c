#include "viewer/analysis/batch/batch.h"

#include <stdatomic.h>
#include <string.h>

#include "formats/base/hash.h"
#include "formats/platform/platform.h"
#include "viewer/analysis/batch/digest.h"
#include "viewer/analysis/find/vocabulary.h"
#include "viewer/analysis/tags.h"
#include "viewer/playback/match_fit.h"
#include "viewer/playback/output_guard.h"

/* Enough that few cores idle at the end of a round, and few enough that waiting results stay small. */
#define ROUND_FILES_PER_WORKER 16

typedef enum {
    FATE_UNREADABLE,
    FATE_LEFT_OUT,
    FATE_UNTAGGED,
    FATE_UNANSWERED,
    FATE_FAILED,
    FATE_MEASURED
} Fate;

/* One file's outcome, waiting for its turn. */
typedef struct {
    BatchItem item;
    Fate fate;
    MatchFit fit;
    bool complete;
    uint64_t fingerprint;
    Story story;
    Census census;
    MendHits mend_hits;
    Vocabulary vocabulary;
    ProblemLog problems;
} Slot;

typedef struct {
    const BatchWork *work;
    BatchTally *tally;
    const BatchOptions *options;
    Mutex *measured_lock;
    Lookup measured;  /* fingerprints, as the threads come to them */
    Lookup collected; /* the number of the first file with each */
    Slot *slots;
    MapShelf *shelf; /* may be NULL */
    MendHits mend_hits;
    Vocabulary vocabulary;
    Digest digest;
    size_t round_start;
    atomic_bool is_cancelled;
    atomic_size_t finished;
} Batch;

static bool goes_on(void *context, double share_of_file) {
    (void)share_of_file;
    return !((Batch *)context)->is_cancelled && !platform_interrupted();
}

static bool show_progress(void *context, double share_of_file) {
    Batch *batch = context;
    const double share = ((double)batch->finished + share_of_file) / (double)batch->options->path_count;
    if (!progress_report(batch->options->match.load.progress, share)) batch->is_cancelled = true;
    return goes_on(batch, share);
}

/* Equal for two files of one match, such as a replay and its gzip. With no id, the path stands in. */
static uint64_t match_fingerprint(const Match *match) {
    const Replay *replay = &match->replay;
    const char *id = replay->header.id;
    Path stem = match->path;
    if (text_ends_with_folded(stem.text, ".gz")) *strrchr(stem.text, '.') = '\0';
    uint64_t hash = hash_text(HASH_START, id && id[0] ? id : stem.text);

    const size_t counts[] = {replay->entities.count, replay->point_count, replay->events.count,
                             replay->cuts.count};
    for (size_t i = 0; i < COUNT_OF(counts); i++) hash = hash_word(hash, counts[i]);
    /* A game may give every recording one id, so whatever else sets two matches apart counts. */
    const double numbers[] = {(double)replay->duration, replay->lowest.x,  replay->lowest.y, replay->lowest.z,
                              replay->highest.x,        replay->highest.y, replay->highest.z};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) hash = hash_number(hash, numbers[i]);
    for (size_t i = 0; i < replay->header.tag_count; i++) {
        hash = hash_text(hash_text(hash, replay->header.tags[i].name), replay->header.tags[i].value);
    }
    return hash;
}

static bool claim(Batch *batch, Slot *slot) {
    mutex_lock(batch->measured_lock);
    slot->item.is_measured_already = lookup_get(&batch->measured, slot->fingerprint) != NO_INDEX;
    const bool claimed = lookup_set(&batch->measured, slot->fingerprint, 0);
    mutex_unlock(batch->measured_lock);
    return claimed;
}

static bool ask(const Batch *batch, Slot *slot, const Match *match) {
    const Story *story = slot->item.story = &slot->story;
    const FindSource source = {match, (uint32_t)slot->item.number, story, .filter = &batch->options->filter};
    return story_build(&slot->story, &match->replay) && vocabulary_add(&slot->vocabulary, match, story) &&
           (batch->work->moments == MOMENTS_UNUSED ||
            find_in_match(&slot->item.found, batch->options->query, &source, slot->item.progress));
}

static Fate measure(Batch *batch, Slot *slot, Match *match, size_t worker, Problems *problems) {
    const char *group =
        batch->options->compared_tag ? tag_value(&match->replay, batch->options->compared_tag) : "";
    if (!output_spares_companions(batch->options->output, match, problems)) return FATE_FAILED;
    const Scope scope = scope_of(&batch->options->filter, match);
    if (batch->options->query && !ask(batch, slot, match)) return FATE_FAILED;
    slot->fit = scope.fit;
    if (slot->fit != MATCH_COUNTS) return FATE_LEFT_OUT;
    if (!group) return FATE_UNTAGGED;
    if (batch->options->query && batch->work->moments == MOMENTS_REQUIRED && slot->item.found.count == 0)
        return FATE_UNANSWERED;
    text_copy(slot->item.group, sizeof slot->item.group, group);
    slot->item.map = map_identity_of(match);
    slot->complete = match->replay.complete;
    slot->census = census_of(&scope);
    slot->item.has_anyone = slot->census.has_anyone;
    slot->fingerprint = match_fingerprint(match);
    match_warn_of_strays(match, problems);
    match_warn_if_off_the_map(match, problems);
    if (!claim(batch, slot)) return FATE_FAILED;
    if (!batch->work->measure) return FATE_MEASURED;
    slot->item.result = calloc(1, batch->work->result_size + 1);
    if (!slot->item.result) return FATE_FAILED;
    return batch->work->measure(batch->work->context, &slot->item, match, worker, problems) ? FATE_MEASURED
                                                                                            : FATE_FAILED;
}

static void take_file(void *context, size_t task, size_t worker) {
    Batch *batch = context;
    Slot *slot = &batch->slots[task];
    const size_t number = batch->round_start + task;
    *slot = (Slot){
        .item = {.number = number, .path = batch->options->paths[number], .progress = {goes_on, batch}}};
    Problems problems = problem_log_inlet(&slot->problems);
    MatchOptions options = batch->options->match;
    /* Worker 0 is the caller's own thread, and the only one that draws the bar. */
    options.load.progress = worker == 0 ? (Progress){show_progress, batch} : slot->item.progress;
    options.mends_may_miss |= batch->options->path_count > 1;
    options.shelf = options.live ? NULL : batch->shelf;
    Match match;
    if (progress_report(options.load.progress, 0) &&
        match_open(&match, slot->item.path, &options, &problems)) {
        slot->mend_hits = match.mending.hits;
        slot->fate = measure(batch, slot, &match, worker, &problems);
        story_free(&slot->story);
        slot->item.story = NULL;
        match_close(&match);
    }
    batch->finished++;
}

static bool hand_over(Batch *batch, Slot *slot, Problems *problems) {
    const BatchWork *work = batch->work;
    const char *error = slot->problems.error ? slot->problems.error : "out of memory";
    /* If the digest takes the log, `error` lives on there. */
    digest_add(&batch->digest, &slot->problems);
    if (!vocabulary_merge(&batch->vocabulary, &slot->vocabulary))
        return problems_out_of_memory(problems, NULL);
    mend_hits_merge(&batch->mend_hits, &slot->mend_hits);
    if (slot->fate == FATE_FAILED || (slot->fate == FATE_UNREADABLE && batch->options->path_count == 1)) {
        return problems_fail(problems, NULL, 0, "%s", error);
    }
    if (slot->fate == FATE_MEASURED) {
        const uint32_t first = lookup_get(&batch->collected, slot->fingerprint);
        if (first != NO_INDEX) {
            batch->tally->repeats++;
            problems_warn(problems, slot->item.path, 0, "it is the same match as %s, which counts once",
                          batch->options->paths[first]);
            return true;
        }
        if (!lookup_set(&batch->collected, slot->fingerprint, (uint32_t)slot->item.number))
            return problems_out_of_memory(problems, NULL);
        census_merge(&batch->tally->census, &slot->census);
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
    batch->tally->untagged += slot->fate == FATE_UNTAGGED;
    batch->tally->unanswered += slot->fate == FATE_UNANSWERED;
    batch->tally->misfits[slot->fit] += slot->fate == FATE_LEFT_OUT;
    return true;
}

static void empty_slot(const Batch *batch, Slot *slot) {
    if (slot->item.result && batch->work->free_result) batch->work->free_result(slot->item.result);
    free(slot->item.result);
    found_list_free(&slot->item.found);
    vocabulary_free(&slot->vocabulary);
    problem_log_free(&slot->problems);
}

static bool run_rounds(Batch *batch, Problems *problems) {
    const size_t total = batch->options->path_count, cores = platform_core_count();
    Workers *workers = workers_create(total < cores ? total : cores);
    const size_t round_size = workers_count(workers) * ROUND_FILES_PER_WORKER;
    batch->slots = calloc(round_size, sizeof *batch->slots);
    batch->measured_lock = mutex_create();
    bool going = (batch->slots && batch->measured_lock) || problems_out_of_memory(problems, NULL);
    for (; going && batch->round_start < total; batch->round_start += round_size) {
        const size_t left = total - batch->round_start, count = left < round_size ? left : round_size;
        workers_run(workers, count, take_file, batch);
        if (!goes_on(batch, 0)) going = problems_fail(problems, NULL, 0, "interrupted");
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

bool batch_run(const BatchOptions *options, const BatchWork *work, BatchTally *tally, Problems *problems) {
    *tally = (BatchTally){0};
    Batch batch = {.work = work,
                   .tally = tally,
                   .options = options,
                   .shelf = options->path_count > 1 ? map_shelf_create() : NULL};
    const bool ran = run_rounds(&batch, problems);
    map_shelf_destroy(batch.shelf);
    digest_finish(&batch.digest, problems);
    QueryError error;
    const bool knows_names = !options->query || vocabulary_check(&batch.vocabulary, options->query, &error);
    vocabulary_free(&batch.vocabulary);
    if (!ran) return false;
    if (tally->skipped >= options->path_count)
        return problems_fail(problems, NULL, 0, "none of the files could be read");
    if (!knows_names) return problems_fail(problems, NULL, 0, "%s", error.message);
    return options->match.mends_may_miss ||
           mends_check(options->match.mends, &batch.mend_hits, NULL, NULL, problems);
}

static void append_count(char *out, size_t size, size_t count, const char *one, const char *many) {
    if (count > 0) text_append(out, size, "%s%zu %s", out[0] ? ", " : "", count, count == 1 ? one : many);
}

void batch_describe(char *out, size_t size, const BatchTally *tally) {
    out[0] = '\0';
    if (tally->counted == 0) text_copy(out, size, "No matches");
    append_count(out, size, tally->counted, "match", "matches");
    append_count(out, size, tally->incomplete, "incomplete", "incomplete");
    append_count(out, size, tally->left_out, "other left out", "others left out");
    append_count(out, size, tally->repeats, "repeat left out", "repeats left out");
    append_count(out, size, tally->skipped, "unreadable file skipped", "unreadable files skipped");
}
