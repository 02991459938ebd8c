/* Notes are saved at once, and no note, ours or another's, is ever lost. */
#include <stdio.h>
#include <sys/stat.h>

#include "formats/platform/platform.h"
#include "formats/replay/notes.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/testing.h"

#define PATH "match.json.notes.json"
#define HEAD "{\"format\":\"trailback-notes\",\"version\":1,"
#define NOWHERE ((Coordinates){{0}, 0})

static void assert_texts(const Notes *notes, const char *expected) {
    char joined[256] = "";
    for (size_t i = 0; i < notes->list.count; i++) {
        text_format(joined + strlen(joined), sizeof joined - strlen(joined), "%s;",
                    notes->list.items[i].text);
    }
    assert_string_equal(joined, expected);
}

static void assert_saved(const char *replay, const char *id, const char *expected) {
    Notes notes;
    assert_true(notes_open(&notes, replay, id, &(Problems){0}));
    assert_texts(&notes, expected);
    notes_free(&notes);
}

static void assert_file_is(const char *path, const char *expected) {
    char *text = scratch_read(path);
    assert_string_equal(text, expected);
    free(text);
}

static bool add(Notes *notes, Millis t, const char *text, Coordinates pos, Problems *problems) {
    return notes_change(notes, NULL, &(Note){t, text, .pos = pos}, problems);
}

static bool remove_nth(Notes *notes, size_t index, Problems *problems) {
    return notes_change(notes, &notes->list.items[index], NULL, problems);
}

TEST(a_note_is_saved_at_once_in_order_of_time) {
    Notes notes;
    Problems problems = {0};
    assert_true(notes_open(&notes, "match.json", "5f0c", &problems));
    assert_null(fopen(PATH, "rb"));
    assert_true(add(&notes, 84200, "Pillar \"hides\"\n守卫", (Coordinates){{35, 14.25}, 2}, &problems));
    assert_true(add(&notes, 1, "first", NOWHERE, &problems));
    assert_file_is(PATH,
                   HEAD "\"replay\":\"5f0c\",\"notes\":[\n{\"t\":0.001,\"text\":\"first\"},\n"
                        "{\"t\":84.2,\"text\":\"Pillar \\\"hides\\\"\\n守卫\",\"pos\":[35,14.25]}\n]}\n");
    assert_true(remove_nth(&notes, 1, &problems) && !notes.unsaved);
    assert_saved("match.json", "5f0c", "first;");
    notes_free(&notes);
}

TEST(unknown_keys_survive_a_save) {
    scratch_write(PATH,
                  HEAD "\"by\":[76561198000000001],\"notes\":[{\"done\":true,\"t\":2,\"text\":\"b\"}]}");
    Notes notes;
    Problems problems = {0};
    assert_true(notes_open(&notes, "match.json", NULL, &problems) &&
                add(&notes, 2000, "c", NOWHERE, &problems));
    assert_file_is(PATH,
                   HEAD "\"by\":[76561198000000001],\"notes\":[\n{\"t\":2,\"text\":\"b\",\"done\":true},\n"
                        "{\"t\":2,\"text\":\"c\"}\n]}\n");
    notes_free(&notes);
}

TEST(two_viewers_keep_each_others_changes) {
    Notes one, two;
    Problems problems = {0};
    assert_true(notes_open(&one, "match.json", "id", &problems) && add(&one, 1, "a", NOWHERE, &problems));
    assert_true(notes_open(&two, "match.json", "id", &problems) && add(&two, 2, "b", NOWHERE, &problems));
    assert_true(remove_nth(&one, 0, &problems));
    assert_true(add(&two, 3, "c", NOWHERE, &problems));
    assert_texts(&two, "b;c;");
    assert_saved("match.json", "id", "b;c;");
    notes_free(&two);
    notes_free(&one);
}

TEST(notes_on_another_recording_are_set_aside_not_shown_or_lost) {
    static const char *const IDS[] = {"first", "second", "third"};
    for (size_t i = 0; i < COUNT_OF(IDS); i++) {
        Notes notes;
        Problems problems = {0};
        assert_true(notes_open(&notes, "match.json", IDS[i], &problems));
        assert_texts(&notes, "");
        assert_true(add(&notes, 0, IDS[i], NOWHERE, &problems));
        notes_free(&notes);
    }
    assert_saved("match.json.old-1", "first", "first;");
    assert_saved("match.json.old-2", "second", "second;");
    assert_saved("match.json", "third", "third;");
    assert_saved("match.json", NULL, "");
}

TEST(a_file_that_cannot_be_read_is_reported_and_never_overwritten) {
    static const char *const CASES[][2] = {
        {HEAD "\"notes\":[\n{\"t\":1,\"text\":\"cut", PATH ":2: the JSON is cut off"},
        {HEAD "\"notes\":[\n{\"t\":1,\"text\":\"a\"},\n{\"text\":\"b\"}]}", PATH ":3: `t` must be"},
        {HEAD "\"notes\":[{\"t\":1,\"text\":5}]}", "needs a `text`"},
        {HEAD "\"notes\":[{\"t\":1,\"text\":\"a\",\"pos\":[2e9,0]}]}", "limit of 1e9"},
        {HEAD "\"notes\":{}}", "`notes` must be a list"},
        {"{\"format\":\"trailback-notes\",\"version\":2,\"notes\":[]}", "version 2"},
        {"[]", "`format` must be"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Notes notes;
        Problems problems = {0};
        scratch_write(PATH, CASES[i][0]);
        assert_false(notes_open(&notes, "match.json", "id", &problems));
        assert_contains(problems.first[SEVERITY_ERROR], CASES[i][1]);
        assert_false(add(&notes, 0, "typed", NOWHERE, &problems));
        assert_true(notes.unsaved && notes_save_copy(&notes, "copy.notes.json", &problems));
        assert_file_is(PATH, CASES[i][0]);
        assert_saved("copy", "id", "typed;");
        notes_free(&notes);
    }
}

TEST(a_failed_save_is_made_good_by_the_next) {
    Notes notes;
    Problems problems = {0};
    assert_true(notes_open(&notes, "match.json", "id", &problems) && mkfifo(PATH, 0600) == 0);
    assert_false(add(&notes, 1, "a", NOWHERE, &problems));
    assert_false(add(&notes, 2, "withdrawn", NOWHERE, &problems));
    assert_false(remove_nth(&notes, 1, &problems));
    assert_int_equal(remove(PATH), 0);
    scratch_write(PATH, HEAD "\"notes\":[{\"t\":0,\"text\":\"mended\"}]}");
    assert_true(add(&notes, 3, "b", NOWHERE, &problems) && !notes.unsaved);
    assert_saved("match.json", "id", "mended;a;b;");
    notes_free(&notes);
}

TEST(whatever_is_added_can_be_read_back_and_removed) {
    Notes notes;
    Problems problems = {0};
    assert_true(notes_open(&notes, "match.json", NULL, &problems));
    assert_true(add(&notes, -5, "caf\xe9", (Coordinates){{NAN, 1e12}, 2}, &problems));
    assert_saved("match.json", NULL, "caf\xef\xbf\xbd;");
    assert_true(remove_nth(&notes, 0, &problems));
    assert_saved("match.json", NULL, "");
    notes_free(&notes);
    assert_false(add(&notes, 0, "no file", NOWHERE, &problems));
    assert_texts(&notes, "no file;");
    notes_free(&notes);
}

#define RIVALS 4
#define NOTES_EACH 25

static void add_many(void *saved_count) {
    Notes notes;
    Problems problems = {0};
    notes_open(&notes, "match.json", "5f0c", &problems);
    for (int i = 0; i < NOTES_EACH; i++) *(int *)saved_count += add(&notes, i, "note", NOWHERE, &problems);
    notes_free(&notes);
}

TEST(viewers_that_save_in_the_same_instant_lose_nothing) {
    Thread *rivals[RIVALS];
    int saved[RIVALS] = {0};
    for (size_t i = 0; i < RIVALS; i++) rivals[i] = thread_start(add_many, &saved[i]);
    for (size_t i = 0; i < RIVALS; i++) thread_join(rivals[i]);
    for (size_t i = 0; i < RIVALS; i++) assert_int_equal(saved[i], NOTES_EACH);
    Notes notes;
    assert_true(notes_open(&notes, "match.json", "5f0c", &(Problems){0}));
    assert_int_equal(notes.list.count, RIVALS * NOTES_EACH);
    notes_free(&notes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(a_note_is_saved_at_once_in_order_of_time),
        IN_SCRATCH_FOLDER(unknown_keys_survive_a_save),
        IN_SCRATCH_FOLDER(two_viewers_keep_each_others_changes),
        IN_SCRATCH_FOLDER(viewers_that_save_in_the_same_instant_lose_nothing),
        IN_SCRATCH_FOLDER(notes_on_another_recording_are_set_aside_not_shown_or_lost),
        IN_SCRATCH_FOLDER(a_file_that_cannot_be_read_is_reported_and_never_overwritten),
        IN_SCRATCH_FOLDER(a_failed_save_is_made_good_by_the_next),
        IN_SCRATCH_FOLDER(whatever_is_added_can_be_read_back_and_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
