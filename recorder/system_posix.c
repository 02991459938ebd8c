#include "recorder/system.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef TRAILBACK_NO_THREADS
#define SET_SIGNAL_MASK sigprocmask
#else
#include <pthread.h>
#define SET_SIGNAL_MASK pthread_sigmask
#endif

SystemMoment system_now(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    SystemMoment moment = {.millisecond = (int32_t)(now.tv_nsec / 1000000)};
    gmtime_r(&now.tv_sec, &moment.utc);
    localtime_r(&now.tv_sec, &moment.local);
    moment.unique = ((uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec) ^ (uint64_t)getpid() << 40;
    return moment;
}

int system_file_create(const char *path, bool replace, int *file) {
    const int flags = O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY | (replace ? O_TRUNC : O_EXCL);
    do {
        *file = open(path, flags, 0666);
    } while (*file < 0 && errno == EINTR);
    return *file < 0 ? errno : 0;
}

static int write_everything(int file, const char *bytes, size_t size) {
    while (size > 0) {
        const ssize_t written = write(file, bytes, size);
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) return written < 0 ? errno : EIO;
        bytes += written;
        size -= (size_t)written;
    }
    return 0;
}

/* Takes a blocked signal off this thread, so that unblocking does not deliver it. */
static void swallow_signal(int number) {
    sigset_t signals;
    if (sigpending(&signals) != 0 || sigismember(&signals, number) != 1) return;
    sigemptyset(&signals);
    sigaddset(&signals, number);
    sigwait(&signals, &number);
}

int system_file_write(int file, const char *bytes, size_t size) {
    sigset_t deadly, before;
    sigemptyset(&deadly);
    sigaddset(&deadly, SIGPIPE);
    sigaddset(&deadly, SIGXFSZ);
    SET_SIGNAL_MASK(SIG_BLOCK, &deadly, &before);
    const int error = write_everything(file, bytes, size);
    if (error == EPIPE) swallow_signal(SIGPIPE);
    if (error == EFBIG) swallow_signal(SIGXFSZ);
    SET_SIGNAL_MASK(SIG_SETMASK, &before, NULL);
    return error;
}

int system_file_sync(int file) {
#ifdef F_FULLFSYNC
    /* On macOS, fsync leaves the bytes in the drive's cache. Not every file system has this. */
    if (fcntl(file, F_FULLFSYNC) == 0) return 0;
#endif
    while (fsync(file) != 0) {
        /* Pipes and terminals have nothing to sync. */
        if (errno == EINVAL || errno == ENOTSUP) return 0;
        if (errno != EINTR) return errno;
    }
    return 0;
}

int system_file_close(int file) {
    return close(file) == 0 || errno == EINTR ? 0 : errno;
}

int system_file_rename(const char *from, const char *to) {
    return rename(from, to) == 0 ? 0 : errno;
}

void system_file_remove(const char *path) {
    unlink(path);
}

bool system_path_is_special(const char *path) {
    struct stat facts;
    return lstat(path, &facts) == 0 && !S_ISREG(facts.st_mode);
}

bool system_path_names_file(const char *path, int file) {
    struct stat named, held;
    return stat(path, &named) == 0 && fstat(file, &held) == 0 && named.st_dev == held.st_dev &&
           named.st_ino == held.st_ino;
}

bool system_is_separator(char letter) {
    return letter == '/';
}

void system_folder_create(const char *path) {
    mkdir(path, 0777);
}

void system_folder_sync(const char *path) {
    const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

#ifndef TRAILBACK_NO_THREADS

/* Setting the wall clock back must not hold the writer up, but macOS can time a wait by no other. */
#ifdef __APPLE__
#define WAIT_CLOCK CLOCK_REALTIME
#else
#define WAIT_CLOCK CLOCK_MONOTONIC
#endif

struct Worker {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t thread;
    bool started;
    void (*run)(void *argument);
    void *argument;
};

static bool create_condition(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    if (pthread_condattr_init(&attributes) != 0) return false;
#ifndef __APPLE__
    pthread_condattr_setclock(&attributes, WAIT_CLOCK);
#endif
    const bool created = pthread_cond_init(condition, &attributes) == 0;
    pthread_condattr_destroy(&attributes);
    return created;
}

Worker *worker_create(Allocator allocator) {
    Worker *worker = allocator_resize(allocator, NULL, sizeof *worker);
    if (!worker) return NULL;
    worker->started = false;
    if (pthread_mutex_init(&worker->lock, NULL) == 0) {
        if (create_condition(&worker->changed)) return worker;
        pthread_mutex_destroy(&worker->lock);
    }
    allocator_release(allocator, worker);
    return NULL;
}

static void *worker_main(void *self) {
    const Worker *worker = self;
    worker->run(worker->argument);
    return NULL;
}

bool worker_start(Worker *worker, void (*run)(void *argument), void *argument) {
    /* Left open, so that the game's crash reporter still sees a fault in its own write callback. */
    static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) sigdelset(&blocked, FAULTS[i]);
    worker->run = run;
    worker->argument = argument;
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    worker->started = pthread_create(&worker->thread, NULL, worker_main, worker) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return worker->started;
}

void worker_destroy(Worker *worker, Allocator allocator) {
    if (worker->started) pthread_join(worker->thread, NULL);
    pthread_cond_destroy(&worker->changed);
    pthread_mutex_destroy(&worker->lock);
    allocator_release(allocator, worker);
}

void worker_lock(Worker *worker) {
    pthread_mutex_lock(&worker->lock);
}

void worker_unlock(Worker *worker) {
    pthread_mutex_unlock(&worker->lock);
}

void worker_wait(Worker *worker, int32_t most_ms) {
    struct timespec until = {0};
    clock_gettime(WAIT_CLOCK, &until);
    const int64_t nanoseconds = until.tv_nsec + (int64_t)most_ms * 1000000;
    until.tv_sec += (time_t)(nanoseconds / 1000000000);
    until.tv_nsec = (long)(nanoseconds % 1000000000);
    pthread_cond_timedwait(&worker->changed, &worker->lock, &until);
}

void worker_wake(Worker *worker) {
    pthread_cond_broadcast(&worker->changed);
}

#endif
#endif
