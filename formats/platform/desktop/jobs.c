#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "formats/platform/platform.h"

struct Job {
    JobTask *task;
    void *context;
    Thread *thread;
    _Atomic double share_done;
    atomic_bool is_cancelled;
    pthread_mutex_t lock;
    pthread_cond_t ended;
    bool has_ended;
};

static bool report(void *context, double share_done) {
    Job *job = context;
    atomic_store_explicit(&job->share_done, share_done, memory_order_relaxed);
    return !job->is_cancelled && !platform_interrupted();
}

static void run(void *context) {
    Job *job = context;
    job->task(job->context, (Progress){report, job});
    pthread_mutex_lock(&job->lock);
    job->has_ended = true;
    pthread_cond_signal(&job->ended);
    pthread_mutex_unlock(&job->lock);
}

Job *job_start(JobTask *task, void *context) {
    Job *job = malloc(sizeof *job);
    if (!job) return NULL;
    *job = (Job){task, context, .lock = PTHREAD_MUTEX_INITIALIZER, .ended = PTHREAD_COND_INITIALIZER};
    job->thread = thread_start(run, job);
    if (!job->thread) run(job);
    return job;
}

double job_share_done(const Job *job) {
    return job->share_done;
}

void job_cancel(Job *job) {
    job->is_cancelled = true;
}

bool job_wait(Job *job, double seconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const int64_t nanoseconds = until.tv_nsec + (int64_t)(seconds * 1e9);
    until = (struct timespec){.tv_sec = until.tv_sec + nanoseconds / 1000000000,
                              .tv_nsec = (long)(nanoseconds % 1000000000)};
    pthread_mutex_lock(&job->lock);
    while (!job->has_ended && pthread_cond_timedwait(&job->ended, &job->lock, &until) == 0) continue;
    const bool has_ended = job->has_ended;
    pthread_mutex_unlock(&job->lock);
    return has_ended;
}

void job_end(Job *job) {
    if (!job) return;
    job_cancel(job);
    thread_join(job->thread);
    pthread_cond_destroy(&job->ended);
    pthread_mutex_destroy(&job->lock);
    free(job);
}
