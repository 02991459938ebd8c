/* The door to cJSON: strict, exact, and plain about what is wrong. */
#include <locale.h>

#include "formats/base/array.h"
#include "formats/json/json.h"
#include "formats/platform/platform.h"
#include "tests/support/testing.h"

static cJSON *parse(const char *text, JsonOutcome *outcome) {
    return json_parse(text, strlen(text), (JsonOptions){0}, outcome);
}

static void assert_reprints(const char *text, const char *expected, int64_t mended_line) {
    JsonOutcome outcome;
    cJSON *tree = parse(text, &outcome);
    assert_non_null(tree);
    char *printed = json_print(tree);
    assert_string_equal(printed, expected);
    assert_int_equal(outcome.mended_line, mended_line);
    free(printed);
    cJSON_Delete(tree);
}

static size_t json_to_numbers(const cJSON *list, double *numbers, size_t most) {
    size_t count = 0;
    for (const cJSON *item = list && cJSON_IsArray(list) ? list->child : NULL; item; item = item->next) {
        if (count == most || !json_to_number(item, &numbers[count++])) return 0;
    }
    return count;
}

TEST(what_is_not_json_is_refused_with_its_line_and_cause) {
    static const char *const CASES[][2] = {
        {"[\n1,]", "no comma after the last"},
        {"{}\nx", "nothing after the end"},
        {"[\n01]", "found `1`"},
        {"[\n1.]", "a digit"},
        {"[\n+1]", "a value"},
        {"[\nNaN]", "no NaN"},
        {"{\n'a':1}", "double quotes"},
        {"{\n\"a\" 1}", "`:`"},
        {"[\n\"a\n\"]", "no closing quote"},
        {"[\n\"C:\\maps\"]", "bad escape"},
        {"[\n\"\\u12g4\"]", "bad escape"},
        {"[\nTrue]", "a value"},
        {"[\n\x01]", "byte 0x01"},
        {"[1\n2]", "`,` or `]`"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        JsonOutcome outcome;
        assert_null(parse(CASES[i][0], &outcome));
        assert_true(outcome.status == JSON_MALFORMED && outcome.line == 2);
        assert_contains(outcome.cause, CASES[i][1]);
    }
}

TEST(every_start_of_a_good_text_is_unfinished_rather_than_wrong) {
    const char *text = " {\"a\" : [true,false,null,-1.5e+3,\"é\\n\\ud83d\\ude00\",{}]}";
    for (size_t length = 0; length < strlen(text); length++) {
        JsonOutcome outcome;
        assert_null(json_parse(text, length, (JsonOptions){0}, &outcome));
        assert_int_equal(outcome.status, JSON_UNFINISHED);
    }
}

TEST(sixty_four_levels_are_read_and_one_more_is_not) {
    char text[129] = "";
    memset(text, '[', 64);
    memset(text + 64, ']', 64);
    JsonOutcome outcome;
    assert_reprints(text, text, 0);
    assert_null(json_parse(text, 128, (JsonOptions){.depth = 1}, &outcome));
    assert_contains(outcome.cause, "limit of 64 levels");
}

TEST(numbers_print_as_they_were_read) {
    assert_reprints("[0.1, 1E2, 0.30000000000000004, 76561198000000001, 1e999, -2.5e-7]",
                    "[0.1,100,0.30000000000000004,76561198000000001,1e999,-0.00000025]", 0);
}

TEST(bad_text_is_mended_and_its_line_told) {
    assert_reprints("\"\\ud83d\\ude00\\/\"", "\"😀/\"", 0);
    assert_reprints("\n\"a\\u0000b\"", "\"a\uFFFDb\"", 2);
    assert_reprints("\"\\ud83d\\u0041\\ude00\"", "\"\uFFFDA\uFFFD\"", 1);
    assert_reprints("{\"\xc0\xaf\":\"\t\"}", "{\"\uFFFD\uFFFD\":\"\\t\"}", 1);
}

TEST(getters_mind_case_and_type_and_values_know_their_line) {
    JsonOutcome outcome;
    cJSON *tree =
        parse("{\"X\":1,\"x\":2,\n\"x\":3,\"big\":1e999,\"list\":[\n1,\n2.5],\"no\":null}", &outcome);
    double numbers[2];
    int64_t integer = 0;
    assert_near(json_member_number(tree, "x", 0), 3, 0);
    assert_near(json_member_number(tree, "big", -1), -1, 0);
    assert_null(json_member_text(tree, "x"));
    assert_null(json_member(json_member(tree, "List"), "x"));
    assert_false(json_is_given(json_member(tree, "no")));
    const cJSON *list = json_member_array(tree, "list");
    assert_true(json_to_numbers(list, numbers, 2) == 2 && json_to_numbers(list, numbers, 1) == 0);
    assert_true(json_to_integer(list->child, 1, 1, &integer) &&
                !json_to_integer(list->child->next, 0, 9, &integer));
    assert_true(json_line(list) == 2 && json_line(list->child->next) == 4);
    cJSON_Delete(tree);
}

TEST(options_allow_nan_and_a_following_value) {
    const char *text = "[nan,-Infinity] [2]";
    JsonOutcome outcome;
    cJSON *tree =
        json_parse(text, strlen(text), (JsonOptions){7, .allow_nan = true, .prefix = true}, &outcome);
    assert_non_null(tree);
    assert_true(isnan(tree->child->valuedouble) && tree->child->next->valuedouble == -INFINITY);
    assert_true(outcome.length == 15 && json_line(tree) == 7);
    cJSON_Delete(tree);
}

TEST(a_host_with_a_decimal_comma_changes_nothing) {
    const char *build = getenv("TRAILBACK_BUILD");
    setenv("LOCPATH", path_join(build ? build : "build", "tests/locales").text, 1);
    assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
    JsonOutcome outcome;
    cJSON *tree = parse("[1.5,0.12345678901234567890123,1.5e-30]", &outcome);
    char *printed = json_print(tree);
    setlocale(LC_NUMERIC, "C");
    double numbers[3] = {0};
    assert_true(json_to_numbers(tree, numbers, 3) == 3 && numbers[0] == 1.5 &&
                numbers[1] == 0.12345678901234567890123);
    assert_string_equal(printed, "[1.5,0.12345678901234567890123,1.5e-30]");
    free(printed);
    cJSON_Delete(tree);
}

static void parse_many(void *context) {
    double *sum = context;
    for (int32_t i = 0; i < 5000; i++) {
        JsonOutcome outcome;
        cJSON *tree = parse(i % 2 ? "{\"x\":1.5}" : "{\"x\":", &outcome);
        *sum += json_member_number(tree, "x", 0);
        cJSON_Delete(tree);
    }
}

TEST(threads_parse_side_by_side) {
    double sums[3] = {0};
    Thread *threads[3];
    for (size_t i = 0; i < 3; i++) threads[i] = thread_start(parse_many, &sums[i]);
    for (size_t i = 0; i < 3; i++) thread_join(threads[i]);
    for (size_t i = 0; i < 3; i++) assert_near(sums[i], 3750, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_not_json_is_refused_with_its_line_and_cause),
        cmocka_unit_test(every_start_of_a_good_text_is_unfinished_rather_than_wrong),
        cmocka_unit_test(sixty_four_levels_are_read_and_one_more_is_not),
        cmocka_unit_test(numbers_print_as_they_were_read),
        cmocka_unit_test(bad_text_is_mended_and_its_line_told),
        cmocka_unit_test(getters_mind_case_and_type_and_values_know_their_line),
        cmocka_unit_test(options_allow_nan_and_a_following_value),
        cmocka_unit_test(a_host_with_a_decimal_comma_changes_nothing),
        cmocka_unit_test(threads_parse_side_by_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
