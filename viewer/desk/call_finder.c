#include "viewer/desk/call_finder.h"

#include <assert.h>

/* The search is halted this often to hand over what it has, which spares it any lock. */
#define HANDOVER_EVERY_S 0.4

static void run(void *search, Progress progress) {
    call_search_run(search, progress);
}

void call_finder_halt(CallFinder *finder) {
    job_end(finder->job);
    finder->job = NULL;
}

static bool begin(CallFinder *finder, const Viewing *viewing) {
    assert(!viewing->match.live);
    if (!finder->search) finder->search = call_search_begin(&viewing->match);
    return finder->search != NULL;
}

bool call_finder_finish(CallFinder *finder, const Viewing *viewing, Progress progress) {
    assert(!finder->job);
    return begin(finder, viewing) && call_search_run(finder->search, progress);
}

bool call_finder_poll(CallFinder *finder, Viewing *viewing, Problems *problems) {
    if (!viewing->calls.is_partial) return false;
    if (finder->job && !job_wait(finder->job, 0) && platform_seconds() - finder->started_s < HANDOVER_EVERY_S)
        return false;
    call_finder_halt(finder);
    if (!begin(finder, viewing) || !call_search_hand_over(finder->search, &viewing->calls)) {
        close_calls_free(&viewing->calls);
        problems_fail(problems, viewing->match.path.text, 0, "out of memory while finding close calls");
    }
    if (viewing->calls.is_partial) {
        finder->job = job_start(run, finder->search);
        finder->started_s = platform_seconds();
    } else {
        call_finder_free(finder);
    }
    return true;
}

void call_finder_free(CallFinder *finder) {
    call_finder_halt(finder);
    call_search_free(finder->search);
    finder->search = NULL;
}
