/* import_check aborts unless a log gives valid records in order of time, or exactly one error. */
#include "formats/base/array.h"
#include "formats/import/reading/import.h"
#include "formats/replay/replay.h"
#include "tests/support/import_check.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"

#define MOST_BYTES 512

/* Each has three rows, and each row ends in the digit 9. */
static const char *const LOGS[] = {
    "# rate: 20 Hz\nt,id,name,x,y\n0,1,\"A, b\",1.5,9\n0,2,C,-2e1,9\n0.5,1,\"A, b\",2.5,9\n",
    "Time [ms];Rotation;Position\r\n0;(0, 1, 0);(1,5, 9)\r\n5;(0, 1, 0);(2,5, 9)\r\n7;(0, 1, 0);(3,5, 9)\r\n",
    "{\"t\":0,\"id\":1,\"pos\":[1,9]}\n{\"t\":0,\"id\":2,\"pos\":[2,9]}\n{\"t\":1,\"id\":1,\"pos\":[3,9]}\n",
    "{\"frames\":[{\"t\":0,\"players\":[{\"name\":\"A\",\"x\":1,\"y\":9},{\"name\":\"B\",\"x\":2,\"y\":9}]},"
    "\n"
    "{\"t\":1,\"players\":[{\"name\":\"A\",\"x\":3,\"y\":9}]}]}\n",
};

static size_t count_samples(const char *text, size_t length, Progress progress) {
    Problems problems = {0};
    Replay replay = {0};
    ReplayBuilder builder = {.replay = &replay, .file = "log", .problems = &problems};
    Source *source = source_open_memory("log", text, length, &problems);
    const bool was_read = import_log(source, &(ImportOptions){0}, 0, replay_sink(&builder), progress,
                                     &problems, &(bool){false});
    assert_int_equal(problems.counts[SEVERITY_ERROR], !was_read);
    const size_t count = replay.sample_count;
    replay_free(&replay);
    source_close(source);
    return count;
}

TEST(a_log_cut_at_any_byte_keeps_its_whole_rows) {
    for (size_t i = 0; i < COUNT_OF(LOGS); i++) {
        size_t begun = 0, whole = 0;
        for (size_t length = 0; LOGS[i][length]; length++) {
            const char last = LOGS[i][length];
            begun += last == '9';
            if (last == '}' || last == '\n') whole = begun;
            assert_in_range(count_samples(LOGS[i], length + 1, (Progress){0}), whole, begun);
        }
        assert_int_equal(whole, 3);
    }
}

TEST(a_damaged_log_gives_valid_records_or_one_error) {
    static const char LETTERS[] = ",;\t \n\r\"{}[]():#.-e019xyt\\\xff";
    Random random = {1};
    for (size_t round = 0; round < 600; round++) {
        char text[MOST_BYTES];
        text_copy(text, sizeof text, LOGS[round % COUNT_OF(LOGS)]);
        const int32_t length = (int32_t)strlen(text);
        for (int32_t changes = random_below(&random, 4); changes >= 0; changes--) {
            text[random_below(&random, length)] = LETTERS[random_below(&random, sizeof LETTERS)];
        }
        import_check((const uint8_t *)text, (size_t)length);
    }
}

static bool refuse_to_go_on(void *context, double share_done) {
    (void)context;
    return share_done < 0;
}

TEST(an_import_can_be_cancelled) {
    assert_int_equal(count_samples(LOGS[0], strlen(LOGS[0]), (Progress){refuse_to_go_on, NULL}), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_log_cut_at_any_byte_keeps_its_whole_rows),
        cmocka_unit_test(a_damaged_log_gives_valid_records_or_one_error),
        cmocka_unit_test(an_import_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
