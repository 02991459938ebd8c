/* Following a file while it is recorded, overwritten and replaced. */
#include <stdio.h>
#include <sys/stat.h>

#include "formats/convert/live.h"
#include "tests/support/replay_samples.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/testing.h"

#define HEAD(title) "{\"format\":\"trailback\",\"version\":1,\"title\":\"" title "\",\"log\":[\n"
#define SAMPLE(t) "{\"t\":" #t ",\"type\":\"sample\",\"at\":[[1," #t ",0]]}"
#define PATH "match.json"

typedef struct {
    LiveFile *live;
    Replay replay;
    Problems problems;
} Viewer;

static LiveChange poll_file(Viewer *viewer) {
    if (!viewer->live) viewer->live = live_open(PATH, &(LoadOptions){0});
    return live_poll(viewer->live, &viewer->replay, &viewer->problems);
}

static LiveChange append(Viewer *viewer, const char *text) {
    scratch_append(PATH, text);
    return poll_file(viewer);
}

static LiveChange overwrite(Viewer *viewer, const char *text) {
    scratch_write(PATH, text);
    return poll_file(viewer);
}

static void leave(Viewer *viewer, size_t warnings, size_t errors) {
    assert_int_equal(viewer->problems.counts[SEVERITY_WARNING], warnings);
    assert_int_equal(viewer->problems.counts[SEVERITY_ERROR], errors);
    live_close(viewer->live);
    replay_free(&viewer->replay);
}

TEST(it_waits_for_the_file_the_header_and_each_unfinished_line) {
    Viewer viewer = {0};
    assert_int_equal(poll_file(&viewer), LIVE_UNCHANGED);
    assert_int_equal(append(&viewer, "\xef\xbb"), LIVE_UNCHANGED);
    assert_int_equal(append(&viewer, "\xbf{\"format\":\"trailback\",\"version\":1"), LIVE_UNCHANGED);
    assert_int_equal(append(&viewer, ",\"log\":[\n"), LIVE_RESTARTED);
    assert_int_equal(append(&viewer, SAMPLE(1)), LIVE_GREW);
    assert_int_equal(append(&viewer, ",\n{\"t\":2,\"type\":\"sam"), LIVE_UNCHANGED);
    assert_int_equal(viewer.replay.duration, 1000);
    assert_int_equal(append(&viewer, "ple\",\"at\":[]}"), LIVE_GREW);
    assert_true(viewer.replay.duration == 2000 && !viewer.replay.complete);
    assert_int_equal(append(&viewer, "\n]}\n"), LIVE_GREW);
    assert_true(viewer.replay.complete);
    assert_int_equal(poll_file(&viewer), LIVE_UNCHANGED);
    leave(&viewer, 0, 0);
}

TEST(a_file_that_arrives_in_any_pieces_reads_as_it_does_whole) {
    Random random = {1};
    for (int32_t round = 0; round < 30; round++) {
        char *tidy = sample_make_up(&random, 12),
             *text = round % 3 ? sample_respell(&random, tidy) : strdup(tidy);
        Viewer viewer = {0};
        remove(PATH);
        for (size_t done = 0, size = strlen(text), piece = 0; done < size; done += piece) {
            piece =
                round < 3 ? 1 : 1 + (size_t)random_below(&random, (int32_t)lesser(90, (double)(size - done)));
            scratch_put(PATH, "ab", text + done, piece);
            assert_int_not_equal(poll_file(&viewer), LIVE_FAILED);
        }
        Replay whole;
        Problems problems;
        assert_true(sample_load(&whole, tidy, strlen(tidy), &problems));
        assert_true(viewer.replay.complete && sample_replays_equal(&viewer.replay, &whole));
        replay_free(&whole);
        leave(&viewer, 0, 0);
        free(text);
        free(tidy);
    }
}

TEST(it_reads_only_what_is_new) {
    Viewer viewer = {0};
    scratch_write(PATH, HEAD("a"));
    for (int32_t i = 0; i < 100; i++) scratch_append(PATH, SAMPLE(1) ",\n");
    poll_file(&viewer);
    FILE *file = fopen(PATH, "r+b");
    assert_true(file && fseek(file, 2000, SEEK_SET) == 0 && fputs("rubbish", file) >= 0 && fclose(file) == 0);
    assert_int_equal(append(&viewer, SAMPLE(2)), LIVE_GREW);
    assert_int_equal(viewer.replay.sample_count, 101);
    leave(&viewer, 0, 0);
}

TEST(it_notices_the_next_match_however_it_takes_the_name) {
    Viewer viewer = {0};
    overwrite(&viewer, HEAD("first") SAMPLE(1) ",\n" SAMPLE(2));
    assert_int_equal(overwrite(&viewer, ""), LIVE_UNCHANGED);
    assert_string_equal(viewer.replay.header.title, "first");
    assert_int_equal(append(&viewer, HEAD("emptied") SAMPLE(1)), LIVE_RESTARTED);
    assert_int_equal(overwrite(&viewer, HEAD("longer at once") SAMPLE(3) ",\n" SAMPLE(4)), LIVE_RESTARTED);
    assert_int_equal(viewer.replay.sample_count, 2);
    scratch_write("next", HEAD("longer at once") SAMPLE(3) ",\n" SAMPLE(4));
    assert_int_equal(rename("next", PATH), 0);
    assert_int_equal(poll_file(&viewer), LIVE_RESTARTED);
    assert_int_equal(remove(PATH), 0);
    assert_int_equal(poll_file(&viewer), LIVE_UNCHANGED);
    assert_int_equal(append(&viewer, HEAD("last")), LIVE_RESTARTED);
    assert_string_equal(viewer.replay.header.title, "last");
    leave(&viewer, 0, 0);
}

TEST(late_records_are_sorted_in_and_damage_is_told_once) {
    Viewer viewer = {0};
    overwrite(&viewer, HEAD("a") SAMPLE(1) ",\n{\"t\":2,\"type\":\"sample\",\"at\":[\n" SAMPLE(5) ",\n");
    assert_int_equal(append(&viewer, SAMPLE(3) ",\n" SAMPLE(6) ",\n"), LIVE_GREW);
    assert_int_equal(viewer.replay.sample_count, 4);
    assert_int_equal(append(&viewer, SAMPLE(7) ",\n"), LIVE_GREW);
    assert_int_equal(append(&viewer, SAMPLE(4) ",\n" SAMPLE(2) "\n]}"), LIVE_GREW);
    const Track *track = &replay_entity(&viewer.replay, 1)->track;
    assert_int_equal(track->count, 7);
    for (size_t i = 0; i < track->count; i++) assert_int_equal(track_time(track, i), 1000 * (i + 1));
    assert_false(viewer.replay.complete);
    leave(&viewer, 1, 0);
}

TEST(a_failure_is_told_once_keeps_the_replay_and_ends_with_the_next_file) {
    Viewer viewer = {0};
    overwrite(&viewer, HEAD("a") SAMPLE(1) ",\n");
    assert_int_equal(append(&viewer, SAMPLE(9e9) ",\n"), LIVE_FAILED);
    assert_int_equal(append(&viewer, SAMPLE(2) ",\n"), LIVE_UNCHANGED);
    assert_int_equal(overwrite(&viewer, "\x1f\x8b\x08 and so on"), LIVE_FAILED);
    assert_int_equal(append(&viewer, "more"), LIVE_UNCHANGED);
    assert_int_equal(overwrite(&viewer, "t,id,x,y\n"), LIVE_FAILED);
    assert_true(remove(PATH) == 0 && mkfifo(PATH, 0600) == 0);
    assert_int_equal(poll_file(&viewer), LIVE_FAILED);
    assert_int_equal(poll_file(&viewer), LIVE_UNCHANGED);
    assert_int_equal(viewer.replay.sample_count, 1);
    assert_int_equal(remove(PATH), 0);
    assert_int_equal(overwrite(&viewer, HEAD("b")), LIVE_RESTARTED);
    leave(&viewer, 0, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(it_waits_for_the_file_the_header_and_each_unfinished_line),
        IN_SCRATCH_FOLDER(a_file_that_arrives_in_any_pieces_reads_as_it_does_whole),
        IN_SCRATCH_FOLDER(it_reads_only_what_is_new),
        IN_SCRATCH_FOLDER(it_notices_the_next_match_however_it_takes_the_name),
        IN_SCRATCH_FOLDER(late_records_are_sorted_in_and_damage_is_told_once),
        IN_SCRATCH_FOLDER(a_failure_is_told_once_keeps_the_replay_and_ends_with_the_next_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
