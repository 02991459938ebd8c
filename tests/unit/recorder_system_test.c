/* The recorder on a real file, with system calls that misbehave. The linker sends them here. */
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "formats/json/json_writer.h"
#include "tests/support/recorded_match.h"
#include "tests/support/testing.h"

/* A stand-in for a system call has no context to keep this in. */
static struct Mischief {
    int64_t writes, full_at_write;
    bool stutters, no_threads;
    int sync_error, close_error;
    size_t unsynced_bytes;
} mischief;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
ssize_t __real_write(int file, const void *bytes, size_t size);
ssize_t __wrap_write(int file, const void *bytes, size_t size);
int __wrap_fsync(int file);
int __real_close(int file);
int __wrap_close(int file);
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *argument);
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *argument);

static int fail_with(int error) {
    errno = error;
    return error != 0 ? -1 : 0;
}

ssize_t __wrap_write(int file, const void *bytes, size_t size) {
    mischief.writes++;
    if (mischief.writes == mischief.full_at_write) return fail_with(ENOSPC);
    if (mischief.stutters && mischief.writes % 3 == 0) return fail_with(EINTR);
    const size_t most = mischief.stutters ? 1 + (size_t)(mischief.writes * 7919 % 5000) : size;
    mischief.unsynced_bytes += size;
    return __real_write(file, bytes, size < most ? size : most);
}

int __wrap_fsync(int file) {
    (void)file;
    const int error = mischief.sync_error;
    if (error == EINTR) mischief.sync_error = 0;
    if (error == 0) mischief.unsynced_bytes = 0;
    return fail_with(error);
}

int __wrap_close(int file) {
    return __real_close(file) != 0 ? -1 : fail_with(mischief.close_error);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *),
                          void *argument) {
    return mischief.no_threads ? EAGAIN : __real_pthread_create(thread, how, run, argument);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static int32_t keep(void *context, const char *bytes, size_t size) {
    buffer_add_bytes(context, bytes, size);
    return 0;
}

static int lowest_free_descriptor(void) {
    const int file = dup(STDERR_FILENO);
    __real_close(file);
    return file;
}

/* Plays the match into a file, which must be a beginning of the true one. Returns whether it is all of it. */
static bool play_with(struct Mischief planned, int32_t *code) {
    TextBuffer whole = {0};
    assert_int_equal(play_match(NULL, &(trailback_options){FIXED_HEADER, .write = keep, .context = &whole}),
                     0);
    char path[] = "/tmp/trailback-test-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "rb");
    assert_non_null(file);
    const int free_descriptor = lowest_free_descriptor();
    mischief = planned;
    *code = play_match(path, &(trailback_options){FIXED_HEADER});
    assert_int_equal(lowest_free_descriptor(), free_descriptor);
    char *written = malloc(whole.length + 1);
    assert_non_null(written);
    const size_t length = fread(written, 1, whole.length + 1, file);
    const bool is_whole = length == whole.length;
    assert_memory_equal(written, whole.text, length);
    free(written);
    buffer_free(&whole);
    fclose(file);
    unlink(path);
    return is_whole;
}

static void assert_whole_file(struct Mischief planned, int32_t expected_code) {
    int32_t code = 0;
    assert_true(play_with(planned, &code));
    assert_int_equal(code, expected_code);
}

TEST(short_and_interrupted_writes_lose_nothing) {
    assert_whole_file((struct Mischief){.stutters = true, .sync_error = EINTR}, TRAILBACK_OK);
    assert_true(mischief.writes > 20);
}

TEST(the_disk_may_fill_at_any_write) {
    for (int64_t n = 1;; n++) {
        int32_t code = 0;
        const bool is_whole = play_with((struct Mischief){.stutters = true, .full_at_write = n}, &code);
        assert_int_equal(is_whole, mischief.writes < n);
        assert_int_equal(code, is_whole ? TRAILBACK_OK : TRAILBACK_ERROR_WRITE);
        if (!is_whole) continue;
        print_message("%d faults\n", (int)n - 1);
        break;
    }
}

TEST(a_failing_close_is_reported) {
    assert_whole_file((struct Mischief){.close_error = EIO}, TRAILBACK_ERROR_WRITE);
}

TEST(a_failing_sync_is_reported) {
    int32_t code = 0;
    play_with((struct Mischief){.sync_error = EIO}, &code);
    assert_int_equal(code, TRAILBACK_ERROR_WRITE);
}

TEST(a_system_with_no_thread_to_give_still_records) {
    assert_whole_file((struct Mischief){.no_threads = true}, TRAILBACK_OK);
}

TEST(flush_pause_and_close_reach_the_disk) {
    mischief = (struct Mischief){0};
    trailback_recorder *rec = trailback_open("/dev/null", NULL);
    assert_true(mischief.unsynced_bytes > 0);
    play_frame(rec, 0, 2);
    trailback_flush(rec);
    assert_int_equal(mischief.unsynced_bytes, 0);
    play_frame(rec, 1, 2);
    trailback_pause(rec);
    assert_int_equal(mischief.unsynced_bytes, 0);
    assert_int_equal(trailback_close(rec, NULL), TRAILBACK_OK);
    assert_int_equal(mischief.unsynced_bytes, 0);
    assert_true(mischief.writes >= 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_and_interrupted_writes_lose_nothing),
        cmocka_unit_test(the_disk_may_fill_at_any_write),
        cmocka_unit_test(a_failing_close_is_reported),
        cmocka_unit_test(a_failing_sync_is_reported),
        cmocka_unit_test(a_system_with_no_thread_to_give_still_records),
        cmocka_unit_test(flush_pause_and_close_reach_the_disk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
