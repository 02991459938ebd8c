/* The writer thread, against a disk that stalls until the test lets it go. */
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>

#include "formats/json/json_writer.h"
#include "tests/support/recorded_match.h"
#include "tests/support/testing.h"

/* Only so that a broken recorder fails the test and does not hang it. */
#define PATIENCE_MS 20000

typedef struct {
    atomic_bool stalled, is_waiting, gave_up, took_signals;
    atomic_uint frames_played;
    trailback_recorder *rec;
    TextBuffer stored;
} Disk;

static void sleep_ms(int32_t ms) {
    nanosleep(&(struct timespec){.tv_nsec = ms * 1000000L}, NULL);
}

static int32_t store(void *context, const char *bytes, size_t size) {
    Disk *disk = context;
    for (int32_t waited = 0; disk->stalled && !disk->gave_up; waited++) {
        sigset_t blocked;
        pthread_sigmask(SIG_BLOCK, NULL, &blocked);
        disk->took_signals = !sigismember(&blocked, SIGINT) || !sigismember(&blocked, SIGALRM);
        disk->is_waiting = true;
        disk->gave_up = waited > PATIENCE_MS;
        sleep_ms(1);
    }
    buffer_add_bytes(&disk->stored, bytes, size);
    return 0;
}

static void *play_a_minute(void *context) {
    Disk *disk = context;
    while (disk->frames_played < 20 * 60) {
        play_frame(disk->rec, disk->frames_played, 100);
        disk->frames_played++;
    }
    return NULL;
}

static void open_on(Disk *disk, uint32_t queue_bytes) {
    const trailback_options options = {FIXED_HEADER, .write = store, .context = disk,
                                       .queue_bytes = queue_bytes};
    disk->rec = trailback_open(NULL, &options);
}

static void wait_for_stall(Disk *disk) {
    for (int32_t waited = 0; !disk->is_waiting && waited < PATIENCE_MS; waited++) sleep_ms(1);
    assert_true(disk->is_waiting);
}

static void assert_nothing_was_lost(Disk *disk) {
    Disk healthy = {0};
    open_on(&healthy, 0);
    play_a_minute(&healthy);
    assert_int_equal(trailback_close(healthy.rec, NULL), TRAILBACK_OK);
    assert_int_equal(trailback_close(disk->rec, NULL), TRAILBACK_OK);
    assert_false(disk->gave_up);
    assert_true(healthy.stored.length > 1000000);
    assert_int_equal(disk->stored.length, healthy.stored.length);
    assert_memory_equal(disk->stored.text, healthy.stored.text, healthy.stored.length);
    buffer_free(&healthy.stored);
    buffer_free(&disk->stored);
}

TEST(a_whole_minute_of_play_goes_by_while_the_disk_is_stalled) {
    Disk disk = {0};
    open_on(&disk, 0);
    disk.stalled = true;
    play_frame(disk.rec, disk.frames_played++, 100);
    wait_for_stall(&disk);
    play_a_minute(&disk);
    assert_int_equal(trailback_error(disk.rec), TRAILBACK_OK);
    disk.stalled = false;
    assert_nothing_was_lost(&disk);
    assert_false(disk.took_signals);
}

TEST(when_the_queue_is_full_the_game_waits_and_drops_nothing) {
    Disk disk = {0};
    open_on(&disk, 100000);
    disk.stalled = true;
    pthread_t game;
    assert_int_equal(pthread_create(&game, NULL, play_a_minute, &disk), 0);
    wait_for_stall(&disk);
    sleep_ms(100);
    const uint32_t frames_while_stalled = disk.frames_played;
    disk.stalled = false;
    pthread_join(game, NULL);
    /* Each frame spells over 1,000 bytes. */
    assert_true(frames_while_stalled < 100);
    assert_nothing_was_lost(&disk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_minute_of_play_goes_by_while_the_disk_is_stalled),
        cmocka_unit_test(when_the_queue_is_full_the_game_waits_and_drops_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
