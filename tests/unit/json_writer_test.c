#include <float.h>
#include <stdio.h>

#include "formats/replay/record_writer.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"

/* Also empties the writer. */
static void assert_wrote(TextBuffer *json, const char *expected) {
    assert_string_equal(json->text, expected);
    assert_int_equal(json->length, strlen(expected));
    buffer_free(json);
}

TEST(strings_are_escaped_and_repaired) {
    TextBuffer json = {0};
    json_write_string(&json,
                      "\"\\\n\r\t\x01\x7f\xc2\x9b\xe2\x80\xa8 \xc3\xa9\xf0\x9f\x98\x80 \xc0\xaf\xe2\x82");
    assert_wrote(&json, "\"\\\"\\\\\\n\\r\\t\\u0001\\u007f\\u009b\\u2028 \xc3\xa9\xf0\x9f\x98\x80 "
                        "\\ufffd\\ufffd\\ufffd\\ufffd\"");
}

TEST(commas_come_only_between_members) {
    TextBuffer json = {0};
    buffer_add(&json, "{\n ");
    json_write_text_member(&json, "absent", NULL);
    json_write_text_member(&json, "a", "[");
    json_write_key(&json, "b");
    json_write_integer(&json, INT64_MIN);
    buffer_add(&json, ",\n");
    json_write_key(&json, "c");
    json_write_string(&json, NULL);
    assert_wrote(&json, "{\n \"a\":\"[\",\"b\":-9223372036854775808,\n\"c\":null");
}

TEST(compacting_leaves_strings_alone) {
    const char *spaced = "{ \"a \\\" b\" :\r\n\t[ \"\\\\\" , 1 ] }";
    TextBuffer json = {0};
    json_write_compact(&json, spaced, strlen(spaced));
    assert_wrote(&json, "{\"a \\\" b\":[\"\\\\\",1]}");
}

TEST(numbers_are_as_short_as_they_can_be) {
    static const struct {
        double value;
        int32_t decimals;
        const char *text;
    } CASES[] = {
        {-0.0, 3, "0"},
        {-0.0004, 3, "0"},
        {999.9996, 3, "1000"},
        {1.05, 3, "1.05"},
        {-100.1, 3, "-100.1"},
        {0.007, 3, "0.007"},
        {2.5, 0, "3"},
        {1e9, 9, "1000000000"},
        {1e300, 3, "1e+300"},
        {NAN, 3, "null"},
        {0.1, DECIMALS_EXACT, "0.1"},
        {0.1 + 0.2, DECIMALS_EXACT, "0.30000000000000004"},
        {1e-20, DECIMALS_EXACT, "1e-20"},
        {-0.00012, DECIMALS_EXACT, "-0.00012"},
        {-INFINITY, DECIMALS_EXACT, "null"},
        {1002003004, DECIMALS_EXACT, "1002003004"},
        {-DBL_MAX, DECIMALS_EXACT, "-1.7976931348623157e+308"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        TextBuffer json = {0};
        json_write_rounded(&json, CASES[i].value, CASES[i].decimals);
        assert_wrote(&json, CASES[i].text);
    }
}

TEST(any_number_reads_back_exactly_or_within_its_rounding) {
    Random random = {7};
    TextBuffer json = {0};
    for (int32_t i = 0; i < 50000; i++) {
        const double value = random_between(&random, -1, 1) * pow(10, random_between(&random, -12, 17));
        const int32_t decimals = random_below(&random, 11) - 1;
        buffer_clear(&json);
        json_write_rounded(&json, value, decimals);
        const double slack = decimals == DECIMALS_EXACT ? 0 : 0.5 / pow(10, decimals) + fabs(value) * 4e-16;
        assert_near(strtod(json.text, NULL), value, slack);
    }
    buffer_free(&json);
}

TEST(a_header_keeps_its_map_object_and_unknown_members_on_one_line) {
    const ReplayHeader header = {.map_object = "{\n \"name\": \"A b\"\n}",
                                 .axes = AXES_X_MINUS_Z,
                                 .unknown_members = "\"x\": [1,\n2]"};
    TextBuffer json = {0};
    record_write_header(&json, &header);
    assert_wrote(&json, "{\"format\":\"trailback\",\"version\":1,\"map\":{\"name\":\"A b\"},\"axes\":\"x-z\","
                        "\"x\":[1,2],\"log\":[\n");
}

TEST(records_keep_their_precision_and_their_shape) {
    const SampleRow rows[] = {{.id = 4294967294U, .pos = {{0.12345, -2}, 2}},
                              {.pos = {{1, 2, 3}, 3}, .has_heading = true, .heading_deg = 0.00001}};
    const char *unknown = "{\"t\": 1,\n\"type\": \"weather\"}trailing";
    TextBuffer json = {0};
    record_write(&json, &(Record){.t = 1727999999, .sample = {.rows = rows, .count = 2}}, DECIMALS_EXACT);
    assert_wrote(
        &json, "{\"t\":1727999.999,\"type\":\"sample\",\"at\":[[4294967294,0.12345,-2],[0,1,2,3,0.00001]]}");
    record_write(&json,
                 &(Record){.type = RECORD_UNKNOWN, .json = unknown, .json_length = strlen(unknown) - 8}, 3);
    assert_wrote(&json, "{\"t\":1,\"type\":\"weather\"}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strings_are_escaped_and_repaired),
        cmocka_unit_test(commas_come_only_between_members),
        cmocka_unit_test(compacting_leaves_strings_alone),
        cmocka_unit_test(numbers_are_as_short_as_they_can_be),
        cmocka_unit_test(any_number_reads_back_exactly_or_within_its_rounding),
        cmocka_unit_test(a_header_keeps_its_map_object_and_unknown_members_on_one_line),
        cmocka_unit_test(records_keep_their_precision_and_their_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
