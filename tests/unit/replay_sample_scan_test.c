/* The fast scan of sample records against cJSON itself, and against the general path. */
#include "formats/replay/sample_scan.h"
#include "tests/support/replay_samples.h"
#include "tests/support/testing.h"

static void put_digits(TextBuffer *json, Random *random, int32_t count) {
    for (int32_t i = 0; i < count; i++) json_write_integer(json, random_below(random, 10));
}

static void put_gap(TextBuffer *json, Random *random) {
    if (random_below(random, 8) == 0) buffer_add_bytes(json, &" \n\r\t"[random_below(random, 4)], 1);
}

static void put_number(TextBuffer *json, Random *random) {
    static const char *const EXPONENTS[] = {"e0", "E+2", "e-3", "e-25", "E1"};
    if (random_below(random, 2)) buffer_add(json, "-");
    json_write_integer(json, random_below(random, 1 << random_below(random, 23)));
    if (random_below(random, 5)) {
        buffer_add(json, ".");
        put_digits(json, random, 1 + random_below(random, random_below(random, 3) ? 3 : 22));
    }
    if (random_below(random, 10) == 0) buffer_add(json, EXPONENTS[random_below(random, 5)]);
}

static TextBuffer make_up_sample(Random *random) {
    TextBuffer json = {0};
    buffer_add(&json, "{\"t\":");
    json_write_rounded(&json, random_between(random, 0, 9000), random_below(random, 5));
    buffer_add(&json, ",\"type\":\"sample\",\"at\":[");
    for (int32_t rows = random_below(random, 5); rows > 0; rows--) {
        buffer_add(&json, "[");
        json_write_integer(&json, (random_next(random) >> random_below(random, 32)) % NOBODY);
        for (int32_t numbers = 2 + random_below(random, 3); numbers > 0; numbers--) {
            put_gap(&json, random);
            buffer_add(&json, ",");
            put_gap(&json, random);
            put_number(&json, random);
        }
        buffer_add(&json, rows > 1 ? "]," : "]");
        put_gap(&json, random);
    }
    buffer_add(&json, "]}");
    return json;
}

static void assert_rows_match(const SampleRecord *sample, const cJSON *tree) {
    const cJSON *at = cJSON_GetObjectItemCaseSensitive(tree, "at");
    assert_int_equal(sample->count, cJSON_GetArraySize(at));
    for (size_t i = 0; i < sample->count; i++) {
        const SampleRow *row = &sample->rows[i];
        const double numbers[] = {row->id, row->pos.values[0], row->pos.values[1], row->pos.values[2],
                                  row->heading_deg};
        const cJSON *list = cJSON_GetArrayItem(at, (int)i);
        assert_int_equal(1 + row->pos.count + row->has_heading, cJSON_GetArraySize(list));
        for (int k = 0; k < cJSON_GetArraySize(list); k++) {
            assert_memory_equal(&numbers[k], &cJSON_GetArrayItem(list, k)->valuedouble, sizeof(double));
        }
    }
}

TEST(it_reads_every_number_to_the_same_bits_as_cjson) {
    Random random = {1};
    RecordRoom room = {0};
    for (int32_t round = 0; round < 20000; round++) {
        TextBuffer json = make_up_sample(&random);
        Record record;
        int64_t line = 0;
        if (sample_scan(json.text, &room, &record, &line) != json.length) fail_msg("%s", json.text);
        cJSON *tree = cJSON_Parse(json.text);
        assert_rows_match(&record.sample, tree);
        cJSON_Delete(tree);
        buffer_free(&json);
    }
    record_room_free(&room);
}

TEST(whatever_it_accepts_of_a_mangled_record_the_general_path_reads_alike) {
    static const char LETTERS[] = "0123456789.-+eE,[]{}\" \n:/t\x80";
    Random random = {2};
    RecordRoom room = {0}, other_room = {0};
    int32_t accepted = 0;
    for (int32_t round = 0; round < 100000; round++) {
        TextBuffer json = make_up_sample(&random);
        json.text[random_below(&random, (int32_t)json.length)] =
            LETTERS[random_below(&random, sizeof LETTERS)];
        Record fast, general;
        int64_t line = 1;
        const size_t length = sample_scan(json.text, &room, &fast, &line);
        if (length > 0) {
            JsonOutcome outcome;
            cJSON *tree = json_parse(json.text, json.length, (JsonOptions){.prefix = true}, &outcome);
            Fields fields = {.object = tree};
            record_parse(&fields, &other_room, &general);
            if (fields.verdict != VERDICT_GOOD) fail_msg("%s", json.text);
            assert_true(outcome.length == length && outcome.line == line && fast.t == general.t);
            assert_rows_match(&fast.sample, tree);
            cJSON_Delete(tree);
            accepted++;
        }
        buffer_free(&json);
    }
    assert_in_range(accepted, 5000, 50000);
    record_room_free(&other_room);
    record_room_free(&room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_reads_every_number_to_the_same_bits_as_cjson),
        cmocka_unit_test(whatever_it_accepts_of_a_mangled_record_the_general_path_reads_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
