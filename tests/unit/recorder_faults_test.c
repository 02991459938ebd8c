/* Fails the Nth allocation and the Nth write, for every N, through the hooks that any game may set. */
#include "formats/json/json_writer.h"
#include "tests/support/recorded_match.h"
#include "tests/support/testing.h"

typedef struct {
    int64_t count, fail_at; /* from 1; 0 never fails */
    bool persistent;
} Fault;

typedef struct {
    Fault allocation, write, flush;
    int64_t live_blocks;
    TextBuffer stored;
} Host;

static bool strikes(Fault *fault) {
    fault->count++;
    return fault->fail_at > 0 &&
           (fault->persistent ? fault->count >= fault->fail_at : fault->count == fault->fail_at);
}

static void *reallocate(void *context, void *block, size_t size) {
    Host *host = context;
    if (size == 0) {
        host->live_blocks--;
        free(block);
        return NULL;
    }
    if (strikes(&host->allocation)) return NULL;
    host->live_blocks += block == NULL;
    return realloc(block, size);
}

static int32_t store(void *context, const char *bytes, size_t size) {
    Host *host = context;
    if (strikes(&host->write)) return 1;
    buffer_add_bytes(&host->stored, bytes, size);
    return 0;
}

static int32_t flush(void *context) {
    return strikes(&((Host *)context)->flush);
}

static trailback_options hosted_by(Host *host, bool threaded) {
    static const trailback_tag TAGS[] = {{.name = "build", .value = "12"}};
    return (trailback_options){FIXED_HEADER,    .tags = TAGS,        .tag_count = 1,
                               .write = store,  .flush = flush,      .reallocate = reallocate,
                               .context = host, .queue_bytes = 8000, .no_thread = !threaded};
}

static int32_t play_on(Host *host, bool threaded) {
    const trailback_options options = hosted_by(host, threaded);
    const int32_t code = play_match(NULL, &options);
    assert_int_equal(host->live_blocks, 0);
    return code;
}

/* Each N in turn, until the match ends before the Nth. Returns how many runs were struck. */
static int64_t fail_every_nth(size_t fault_offset, int32_t expected_code, bool threaded, bool persistent) {
    Host whole = {0};
    assert_int_equal(play_on(&whole, threaded), TRAILBACK_OK);
    int64_t struck = 0;
    for (bool was_struck = true; was_struck; struck += was_struck) {
        Host host = {0};
        Fault *fault = (Fault *)((char *)&host + fault_offset);
        *fault = (Fault){.fail_at = struck + 1, .persistent = persistent};
        const int32_t code = play_on(&host, threaded);
        was_struck = fault->count >= fault->fail_at;
        assert_int_equal(code, was_struck ? expected_code : TRAILBACK_OK);
        /* A beginning of the true file, which readers take at any length. */
        assert_in_range(host.stored.length, was_struck ? 0 : whole.stored.length, whole.stored.length);
        assert_memory_equal(host.stored.text, whole.stored.text, host.stored.length);
        buffer_free(&host.stored);
    }
    buffer_free(&whole.stored);
    return struck;
}

static void fail_in_every_way(size_t fault_offset, int32_t expected_code, int64_t least_faults) {
    for (int32_t way = 0; way < 4; way++) {
        const int64_t struck = fail_every_nth(fault_offset, expected_code, way & 1, way & 2);
        print_message("%d faults\n", (int)struck);
        assert_true(struck >= least_faults);
    }
}

TEST(any_allocation_may_fail) {
    fail_in_every_way(offsetof(Host, allocation), TRAILBACK_ERROR_MEMORY, 20);
}

TEST(any_write_may_fail) {
    fail_in_every_way(offsetof(Host, write), TRAILBACK_ERROR_WRITE, 5);
}

TEST(any_flush_may_fail) {
    fail_in_every_way(offsetof(Host, flush), TRAILBACK_ERROR_WRITE, 3);
}

TEST(the_first_error_is_kept_but_close_names_the_one_that_stopped_the_recording) {
    Host host = {.write.fail_at = 2};
    const trailback_options options = hosted_by(&host, true);
    trailback_recorder *rec = trailback_open(NULL, &options);
    trailback_move(rec, 1, NAN, 0, 0);
    trailback_tick(rec, 0);
    assert_int_equal(trailback_flush(rec), TRAILBACK_ERROR_VALUE);
    assert_int_equal(trailback_close(rec, NULL), TRAILBACK_ERROR_WRITE);
    buffer_free(&host.stored);
}

TEST(a_steady_game_allocates_nothing_though_ids_come_and_go) {
    Host host = {0};
    const trailback_options options = hosted_by(&host, false);
    trailback_recorder *rec = trailback_open(NULL, &options);
    for (uint32_t frame = 0; frame < 100; frame++) play_frame(rec, frame, 100);
    const int64_t allocations = host.allocation.count;
    for (uint32_t frame = 100; frame < 5000; frame++) play_frame(rec, frame, 100);
    assert_int_equal(host.allocation.count, allocations);
    assert_int_equal(trailback_close(rec, NULL), TRAILBACK_OK);
    buffer_free(&host.stored);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(any_write_may_fail),
        cmocka_unit_test(any_flush_may_fail),
        cmocka_unit_test(the_first_error_is_kept_but_close_names_the_one_that_stopped_the_recording),
        cmocka_unit_test(a_steady_game_allocates_nothing_though_ids_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
