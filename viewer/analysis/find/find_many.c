/* Searches matches that are in memory, on every core. */
#include <stdatomic.h>

#include "formats/platform/platform.h"
#include "viewer/analysis/find/find.h"

typedef struct {
    const Query *query;
    const Match *matches;
    size_t count;
    const Filter *filter;
    Progress progress;
    FoundList *lists; /* one for each match */
    atomic_size_t finished;
    atomic_bool has_stopped;
} Sweep;

static bool goes_on(void *context, double share_of_match) {
    (void)share_of_match;
    return !((Sweep *)context)->has_stopped;
}

static bool show_progress(void *context, double share_of_match) {
    Sweep *sweep = context;
    const double share = ((double)sweep->finished + share_of_match) / (double)sweep->count;
    return progress_report(sweep->progress, share) && !sweep->has_stopped;
}

static void search_one(void *context, size_t task, size_t worker) {
    Sweep *sweep = context;
    /* Worker 0 is the caller's own thread, and the only one that may tell of progress. */
    const Progress progress = {worker == 0 ? show_progress : goes_on, sweep};
    const FindSource source = {&sweep->matches[task], (uint32_t)task, .filter = sweep->filter};
    if (!progress_report(progress, 0) || !find_in_match(&sweep->lists[task], sweep->query, &source, progress))
        sweep->has_stopped = true;
    sweep->finished++;
}

bool find_in_matches(FoundList *found, const Query *query, const Match *matches, size_t count,
                     const Filter *filter, Progress progress) {
    Sweep sweep = {query, matches, count, filter, progress, .lists = calloc(count + 1, sizeof(FoundList))};
    if (!sweep.lists) return false;
    const size_t cores = platform_core_count();
    Workers *workers = workers_create(count < cores ? count : cores);
    workers_run(workers, count, search_one, &sweep);
    workers_destroy(workers);
    bool going = !sweep.has_stopped;
    for (FoundList *own = sweep.lists; own < sweep.lists + count; own++) {
        for (size_t i = 0; going && i < own->count; i++) going = found_list_add(found, own->items[i]);
        found_list_free(own);
    }
    free(sweep.lists);
    return going;
}
