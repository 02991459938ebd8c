/* A page has one thread. A job takes turns with it: once its time is up, its next report of progress pauses
 * it. */
#include <stdalign.h>
#include <stdlib.h>

#include "formats/platform/platform.h"
#include "formats/platform/web/browser.h"

#define STACK_BYTES (2 * 1024 * 1024)

struct Job {
    JobTask *task;
    void *context;
    double share_done, turn_ends_s;
    bool is_cancelled, has_ended;
    Job *next;
    alignas(16) uint8_t stack[STACK_BYTES];
};

/* Global, as threads are. */
static Job *all_jobs;

static bool report(void *context, double share_done) {
    Job *job = context;
    job->share_done = share_done;
    if (platform_seconds() >= job->turn_ends_s) browser_job_pause();
    return !job->is_cancelled;
}

void TO_BROWSER(job_enter)(Job *job) {
    job->task(job->context, (Progress){report, job});
    job->has_ended = true;
}

Job *job_start(JobTask *task, void *context) {
    Job *job = malloc(sizeof *job);
    if (!job) return NULL;
    job->task = task;
    job->context = context;
    job->share_done = 0;
    job->is_cancelled = job->has_ended = false;
    job->next = all_jobs;
    all_jobs = job;
    return job;
}

double job_share_done(const Job *job) {
    return job->share_done;
}

void job_cancel(Job *job) {
    job->is_cancelled = true;
}

bool job_wait(Job *job, double seconds) {
    job->turn_ends_s = platform_seconds() + seconds;
    if (!job->has_ended && seconds > 0) browser_job_resume(job, job->stack, sizeof job->stack);
    return job->has_ended;
}

void job_end(Job *job) {
    if (!job) return;
    job_cancel(job);
    while (!job_wait(job, 1)) continue;
    Job **link = &all_jobs;
    while (*link != job) link = &(*link)->next;
    *link = job->next;
    free(job);
}

bool jobs_run_for(double seconds) {
    bool any_is_left = false;
    for (Job *job = all_jobs; job; job = job->next) any_is_left |= !job_wait(job, seconds);
    return any_is_left;
}
