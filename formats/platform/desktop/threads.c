#include "formats/platform/platform.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#define MOST_WORKERS 256
#define STACK_BYTES ((size_t)8 << 20) /* as on Linux; macOS would give half a megabyte */

struct Thread {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
};

struct Workers {
    pthread_mutex_t lock;
    pthread_cond_t work_posted, all_idle;
    Thread *threads[MOST_WORKERS];
    size_t thread_count, numbered, busy;
    uint64_t round;
    bool accepting, closing;
    WorkerTask *run;
    void *context;
    size_t task_count;
    atomic_size_t next_task;
};

static void *enter_thread(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

Thread *thread_start(void (*run)(void *context), void *context) {
    Thread *thread = malloc(sizeof *thread);
    if (!thread) return NULL;
    thread->run = run;
    thread->context = context;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const bool started = pthread_create(&thread->handle, &attributes, enter_thread, thread) == 0;
    pthread_attr_destroy(&attributes);
    if (started) return thread;
    free(thread);
    return NULL;
}

void thread_join(Thread *thread) {
    if (thread) pthread_join(thread->handle, NULL);
    free(thread);
}

struct Mutex {
    pthread_mutex_t handle;
};

Mutex *mutex_create(void) {
    Mutex *mutex = malloc(sizeof *mutex);
    if (mutex) pthread_mutex_init(&mutex->handle, NULL);
    return mutex;
}

void mutex_lock(Mutex *mutex) {
    pthread_mutex_lock(&mutex->handle);
}

void mutex_unlock(Mutex *mutex) {
    pthread_mutex_unlock(&mutex->handle);
}

void mutex_destroy(Mutex *mutex) {
    if (mutex) pthread_mutex_destroy(&mutex->handle);
    free(mutex);
}

static void take_tasks(Workers *workers, size_t worker) {
    for (size_t task = workers->next_task++; task < workers->task_count; task = workers->next_task++) {
        workers->run(workers->context, task, worker);
    }
}

static void serve(void *context) {
    Workers *workers = context;
    pthread_mutex_lock(&workers->lock);
    const size_t worker = ++workers->numbered;
    for (uint64_t served = 0; !workers->closing;) {
        if (!workers->accepting || workers->round == served) {
            pthread_cond_wait(&workers->work_posted, &workers->lock);
            continue;
        }
        served = workers->round;
        workers->busy++;
        pthread_mutex_unlock(&workers->lock);
        take_tasks(workers, worker);
        pthread_mutex_lock(&workers->lock);
        if (--workers->busy == 0) pthread_cond_signal(&workers->all_idle);
    }
    pthread_mutex_unlock(&workers->lock);
}

Workers *workers_create(size_t count) {
    Workers *workers = count > 1 ? calloc(1, sizeof *workers) : NULL;
    if (!workers) return NULL;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->work_posted, NULL);
    pthread_cond_init(&workers->all_idle, NULL);
    while (workers->thread_count + 1 < count && workers->thread_count < MOST_WORKERS) {
        Thread *thread = thread_start(serve, workers);
        if (!thread) break;
        workers->threads[workers->thread_count++] = thread;
    }
    return workers;
}

size_t workers_count(const Workers *workers) {
    return workers ? workers->thread_count + 1 : 1;
}

void workers_run(Workers *workers, size_t task_count, WorkerTask *run, void *context) {
    if (!workers || task_count < 2) {
        for (size_t task = 0; task < task_count; task++) run(context, task, 0);
        return;
    }
    workers_post(workers, task_count, run, context);
    workers_finish(workers);
}

void workers_post(Workers *workers, size_t task_count, WorkerTask *run, void *context) {
    pthread_mutex_lock(&workers->lock);
    workers->run = run;
    workers->context = context;
    workers->task_count = task_count;
    workers->next_task = 0;
    workers->round++;
    workers->accepting = true;
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_broadcast(&workers->work_posted);
}

void workers_finish(Workers *workers) {
    take_tasks(workers, 0);

    /* A thread that has not woken by now is not waited for. */
    pthread_mutex_lock(&workers->lock);
    workers->accepting = false;
    while (workers->busy > 0) pthread_cond_wait(&workers->all_idle, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
}

void workers_destroy(Workers *workers) {
    if (!workers) return;
    pthread_mutex_lock(&workers->lock);
    workers->closing = true;
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_broadcast(&workers->work_posted);
    for (size_t i = 0; i < workers->thread_count; i++) thread_join(workers->threads[i]);
    pthread_cond_destroy(&workers->all_idle);
    pthread_cond_destroy(&workers->work_posted);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

double platform_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

TimeText platform_local_time(int64_t unix_ms) {
    const time_t seconds = (time_t)(unix_ms / 1000);
    struct tm parts;
    TimeText out = {""};
    if (localtime_r(&seconds, &parts)) strftime(out.text, sizeof out.text, "%Y-%m-%d %H:%M", &parts);
    return out;
}
