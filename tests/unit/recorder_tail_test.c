/* The tail's memory: it stays flat, and any allocation may fail. */
#include "tests/support/recorded_match.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/testing.h"

#include <stdio.h>

typedef struct {
    size_t held, peak;
    int64_t count, fail_at; /* from 1; 0 never fails */
} Heap;

static void *reallocate(void *context, void *block, size_t size) {
    Heap *heap = context;
    if (size > 0 && ++heap->count == heap->fail_at) return NULL;
    max_align_t *head = block ? (max_align_t *)block - 1 : NULL;
    size_t old_size = 0;
    if (head) memcpy(&old_size, head, sizeof old_size);
    heap->held += size - old_size;
    if (heap->held > heap->peak) heap->peak = heap->held;
    if (size == 0) {
        free(head);
        return NULL;
    }
    head = realloc(head, sizeof *head + size);
    assert_non_null(head);
    memcpy(head, &size, sizeof size);
    return head + 1;
}

static trailback_recorder *open_on(Heap *heap, double keep_seconds) {
    return trailback_open(NULL, &(trailback_options){FIXED_HEADER, .keep_seconds = keep_seconds,
                                                     .reallocate = reallocate, .context = heap});
}

/* Everything that has a name or an id gets a new one on every frame. */
static void churn(trailback_recorder *rec, uint32_t frame) {
    char name[16], last[16];
    snprintf(name, sizeof name, "n%08u", frame);
    snprintf(last, sizeof last, "n%08u", frame - 1);
    const uint32_t id = frame * 2654435761U, last_id = id - 2654435761U;
    const trailback_point at = {.x = frame % 50};
    trailback_spawn(rec, id, &(trailback_entity){.name = name, .team = name, .kind = (int32_t)(frame % 5)});
    trailback_move(rec, id, at.x, 0, 0);
    trailback_state(rec, id, name, name);
    trailback_stat(rec, id, name, frame);
    trailback_kill(rec, id, last_id, name);
    trailback_die(rec, last_id);
    trailback_camera_follow(rec, name, id);
    trailback_cut(rec, name);
    trailback_round(rec, name);
    trailback_round_end(rec, name);
    trailback_shape(rec, name, &at, 1, &(trailback_shape_info){.radius = 1});
    trailback_shape(rec, last, NULL, 0, NULL);
    trailback_shape(rec, NULL, &at, 1, &(trailback_shape_info){.radius = 1, .seconds = 3});
    trailback_shape(rec, "ring", &at, 1, &(trailback_shape_info){.radius = 1, .over = 5});
    trailback_wall(rec, (const trailback_point[]){{.x = 0}, {.x = 1}}, 2);
    trailback_tick(rec, frame / 20.0);
}

TEST(memory_stays_flat_whatever_comes_and_goes) {
    Heap heap = {0};
    trailback_recorder *rec = open_on(&heap, 5);
    for (uint32_t frame = 1; frame < 20000; frame++) churn(rec, frame);
    const size_t early_peak = heap.peak;
    for (uint32_t frame = 20000; frame < 100000; frame++) churn(rec, frame);
    print_message("%zu bytes, then %zu\n", early_peak, heap.peak);
    assert_in_range(heap.peak, early_peak, early_peak + early_peak / 50);
    assert_int_equal(trailback_close(rec, NULL), TRAILBACK_OK);
    assert_int_equal(heap.held, 0);
}

TEST(a_steady_cast_allocates_nothing) {
    Heap heap = {0};
    trailback_recorder *rec = open_on(&heap, 5);
    int64_t settled = 0;
    for (uint32_t frame = 0; frame < 6000; frame++) {
        if (frame == 2000) settled = heap.count;
        for (uint32_t id = 0; id < 100; id++) trailback_move(rec, id, frame, id, 0);
        trailback_state_number(rec, frame % 100, "health", frame);
        trailback_tick(rec, frame / 60.0);
    }
    assert_int_equal(heap.count, settled);
    assert_int_equal(trailback_close(rec, NULL), TRAILBACK_OK);
}

static trailback_recorder *play_briefly(Heap *heap) {
    trailback_recorder *rec = open_on(heap, 0.2);
    for (uint32_t frame = 0; frame < 14; frame++) play_frame(rec, frame, 10);
    return rec;
}

TEST(any_allocation_may_fail_while_recording) {
    for (int64_t nth = 1;; nth++) {
        Heap heap = {.fail_at = nth};
        trailback_recorder *rec = play_briefly(&heap);
        const bool was_struck = heap.count >= nth;
        heap.fail_at = 0;
        assert_int_equal(trailback_save_bytes(rec, NULL) == NULL, was_struck);
        assert_int_equal(trailback_close(rec, NULL), was_struck ? TRAILBACK_ERROR_MEMORY : TRAILBACK_OK);
        assert_int_equal(heap.held, 0);
        if (was_struck) continue;
        assert_true(nth > 30);
        break;
    }
}

static void assert_file_holds(const char *path, const char *expected) {
    char *text = scratch_read(path);
    assert_string_equal(text, expected);
    free(text);
}

TEST(any_allocation_may_fail_while_saving_and_nothing_is_lost) {
    Heap heap = {0};
    trailback_recorder *rec = play_briefly(&heap);
    scratch_write("tail.json", "earlier");
    int64_t nth = 1;
    for (; heap.fail_at = heap.count + nth, trailback_save(rec, "tail.json") != TRAILBACK_OK; nth++) {
        assert_int_equal(trailback_error(rec), TRAILBACK_OK);
        assert_file_holds("tail.json", "earlier");
    }
    assert_true(nth > 3);
    size_t size = 1;
    const char *bytes = NULL;
    for (nth = 1; heap.fail_at = heap.count + nth, !(bytes = trailback_save_bytes(rec, &size)); nth++)
        assert_int_equal(size, 0);
    assert_true(nth > 3);
    assert_int_equal(strlen(bytes), size);
    assert_file_holds("tail.json", bytes);
    heap.fail_at = 0;
    assert_int_equal(trailback_close(rec, NULL), TRAILBACK_OK);
    assert_int_equal(heap.held, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_stays_flat_whatever_comes_and_goes),
        cmocka_unit_test(a_steady_cast_allocates_nothing),
        cmocka_unit_test(any_allocation_may_fail_while_recording),
        IN_SCRATCH_FOLDER(any_allocation_may_fail_while_saving_and_nothing_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
