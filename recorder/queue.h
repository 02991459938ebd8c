/* Carries bytes from the game's thread to the storage, on a writer thread, so that a slow disk does not slow
 * the game. Without that thread each call does its own writing.
 *
 * Functions return the storage's first error, or 0. Nothing is written after an error, so the file is always
 * a beginning of the recording, with no holes. */
#pragma once

#include "recorder/storage.h"

/* A zeroed one with its `storage` set works without a thread. */
typedef struct {
    Storage *storage;
    struct Worker *worker; /* whose lock guards everything below */
    char *ring;
    size_t capacity, start, length;
    bool sync_wanted, closing;
    int error;
} Queue;

/* False when memory ran out. If only the thread cannot be had, the queue goes on without. */
bool queue_start_thread(Queue *queue, size_t capacity, Allocator allocator);
/* Waits only while the queue is full. */
int queue_push(Queue *queue, const char *bytes, size_t size);
/* Waits until everything pushed is on the disk. */
int queue_sync(Queue *queue);
int queue_error(Queue *queue);
/* Sync first. */
void queue_stop_thread(Queue *queue, Allocator allocator);
