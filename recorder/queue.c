#include "recorder/queue.h"

#include <string.h>

static int push_directly(Queue *queue, const char *bytes, size_t size) {
    if (queue->error == 0) queue->error = storage_write(queue->storage, bytes, size);
    return queue->error;
}

static int sync_directly(Queue *queue) {
    if (queue->error == 0) queue->error = storage_sync(queue->storage);
    return queue->error;
}

#ifdef TRAILBACK_NO_THREADS

bool queue_start_thread(Queue *queue, size_t capacity, Allocator allocator) {
    (void)queue, (void)capacity, (void)allocator;
    return true;
}

int queue_push(Queue *queue, const char *bytes, size_t size) {
    return push_directly(queue, bytes, size);
}

int queue_sync(Queue *queue) {
    return sync_directly(queue);
}

int queue_error(Queue *queue) {
    return queue->error;
}

void queue_stop_thread(Queue *queue, Allocator allocator) {
    (void)queue, (void)allocator;
}

#else

/* The writer looks for work by itself this often, because waking it would cost the game a system call for
 * each sample. Only a backlog is worth that call. */
#define QUEUE_NAP_MS 25
#define QUEUE_BACKLOG_BYTES ((size_t)256 * 1024)

static size_t smaller_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool has_backlog(const Queue *queue) {
    return queue->length >= smaller_size(QUEUE_BACKLOG_BYTES, queue->capacity / 2 + 1);
}

/* Writes what is queued now. The game goes on filling the rest of the ring meanwhile. */
static void drain_ring(Queue *queue) {
    for (size_t left = queue->length; left > 0 && queue->error == 0;) {
        const char *bytes = queue->ring + queue->start;
        const size_t size = smaller_size(left, queue->capacity - queue->start);
        worker_unlock(queue->worker);
        const int error = storage_write(queue->storage, bytes, size);
        worker_lock(queue->worker);
        left -= size;
        queue->error = error;
        queue->length -= size;
        /* Starting over when empty leaves most of the ring's pages untouched, so they cost no memory. */
        queue->start = queue->length == 0 ? 0 : (queue->start + size) % queue->capacity;
        worker_wake(queue->worker);
    }
}

static void answer_sync(Queue *queue) {
    worker_unlock(queue->worker);
    const int error = storage_sync(queue->storage);
    worker_lock(queue->worker);
    queue->error = error;
    queue->sync_wanted = false;
    worker_wake(queue->worker);
}

static void run_writer(void *self) {
    Queue *queue = self;
    worker_lock(queue->worker);
    while (!queue->closing && queue->error == 0) {
        if (!queue->sync_wanted && !has_backlog(queue)) worker_wait(queue->worker, QUEUE_NAP_MS);
        drain_ring(queue);
        if (queue->sync_wanted && queue->length == 0 && queue->error == 0) answer_sync(queue);
    }
    worker_unlock(queue->worker);
}

bool queue_start_thread(Queue *queue, size_t capacity, Allocator allocator) {
    queue->capacity = capacity;
    queue->ring = allocator_resize(allocator, NULL, capacity);
    queue->worker = queue->ring ? worker_create(allocator) : NULL;
    const bool had_memory = queue->worker != NULL;
    if (!had_memory || !worker_start(queue->worker, run_writer, queue)) queue_stop_thread(queue, allocator);
    return had_memory;
}

int queue_push(Queue *queue, const char *bytes, size_t size) {
    if (!queue->worker) return push_directly(queue, bytes, size);
    worker_lock(queue->worker);
    while (size > 0 && queue->error == 0) {
        const size_t end = (queue->start + queue->length) % queue->capacity;
        const size_t room = smaller_size(queue->capacity - queue->length, queue->capacity - end);
        const size_t taken = smaller_size(size, room);
        const bool had_backlog = has_backlog(queue);
        memcpy(queue->ring + end, bytes, taken);
        queue->length += taken;
        bytes += taken;
        size -= taken;
        if (!had_backlog && has_backlog(queue)) worker_wake(queue->worker);
        if (room == 0) worker_wait(queue->worker, QUEUE_NAP_MS);
    }
    const int error = queue->error;
    worker_unlock(queue->worker);
    return error;
}

int queue_sync(Queue *queue) {
    if (!queue->worker) return sync_directly(queue);
    worker_lock(queue->worker);
    queue->sync_wanted = true;
    worker_wake(queue->worker);
    while (queue->sync_wanted && queue->error == 0) worker_wait(queue->worker, QUEUE_NAP_MS);
    const int error = queue->error;
    worker_unlock(queue->worker);
    return error;
}

int queue_error(Queue *queue) {
    if (!queue->worker) return queue->error;
    worker_lock(queue->worker);
    const int error = queue->error;
    worker_unlock(queue->worker);
    return error;
}

void queue_stop_thread(Queue *queue, Allocator allocator) {
    if (queue->worker) {
        worker_lock(queue->worker);
        queue->closing = true;
        worker_wake(queue->worker);
        worker_unlock(queue->worker);
        worker_destroy(queue->worker, allocator);
    }
    allocator_release(allocator, queue->ring);
    queue->worker = NULL;
    queue->ring = NULL;
}

#endif
