/* The small things that every reader stands on: numbers, times, text, paths, lookups and sources. */
#include "formats/base/hash.h"
#include "formats/base/number.h"
#include "formats/base/statistics.h"
#include "formats/json/shell_words.h"
#include "formats/platform/path.h"
#include "tests/support/replay_samples.h"
#include "tests/support/testing.h"

TEST(numbers_read_to_the_same_bits_as_strtod) {
    Random random = {1};
    for (int32_t round = 0; round < 50000; round++) {
        char text[64];
        const double scale = pow(10, random_below(&random, round % 2 ? 20 : 600) - (round % 2 ? 10 : 300));
        text_format(text, sizeof text, "%.*g", 1 + random_below(&random, 22),
                    random_between(&random, -9, 9) * scale);
        double value = 0;
        assert_true(number_parse(text, &value));
        assert_near(value, strtod(text, NULL), 0);
    }
}

TEST(exact_numbers_read_back_and_are_short) {
    Random random = {2};
    for (int32_t round = 0; round < 20000; round++) {
        const double value = random_between(&random, -1, 1) * pow(10, random_below(&random, 60) - 30);
        assert_near(strtod(number_exact(value).text, NULL), value, 0);
    }
    assert_string_equal(number_exact(0.1).text, "0.1");
    assert_string_equal(number_exact(-0.0).text, "0");
    assert_string_equal(number_exact(10000000.001).text, "10000000.001");
    assert_string_equal(number_exact(NAN).text, "null");
    assert_string_equal(number_rounded(-0.0004, 3).text, "0");
    assert_string_equal(number_rounded(2.4996, 3).text, "2.5");
    assert_string_equal(number_fixed(-2.5, 2).text, "-2.50");
}

TEST(only_a_whole_finite_number_parses) {
    static const char *const WRONG[] = {"", "-", ".", "1e", "1,5", "1 ", "0x10", "nan", "1e999"};
    double values[2];
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) assert_false(number_parse(WRONG[i], values));
    assert_true(number_parse_list("+.5, 5.", ',', values, 2) && values[0] == 0.5 && values[1] == 5);
    assert_false(number_parse_list("1", ',', values, 2));
}

TEST(times_parse_as_seconds_or_as_a_clock) {
    static const char *const WRONG[] = {"", ":", "1:", "1:60", "1.5:00", "1:-5", "--1", "1:2:3:4", "1s"};
    Millis t = 0;
    assert_true(millis_parse("84.2", &t) && t == 84200);
    assert_true(millis_parse("1:24.2", &t) && t == 84200);
    assert_true(millis_parse("-1:01:24.25", &t) && t == -3684250);
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) assert_false(millis_parse(WRONG[i], &t));
    assert_string_equal(millis_format(59999, 1).text, "0:59.9");
    assert_string_equal(millis_format(-3684250, 0).text, "-1:01:24");
    assert_string_equal(millis_format(5, 3).text, "0:00.005");
}

TEST(every_written_half_millisecond_rounds_up) {
    Random random = {3};
    for (int32_t round = 0; round < 20000; round++) {
        const int32_t whole = random_below(&random, LIMIT_DURATION_MS);
        char text[32];
        text_format(text, sizeof text, "%d.%03d5", whole / 1000, whole % 1000);
        assert_int_equal(millis_from_seconds(strtod(text, NULL)), whole + 1);
    }
    assert_int_equal(millis_from_seconds(INFINITY), MILLIS_FOREVER);
}

TEST(every_character_encodes_and_decodes_and_nothing_else_does) {
    static const char *const WRONG[] = {"\x80",     "\xc0\xaf", "\xe0\x80\xaf", "\xf4\x90\x80\x80",
                                        "\xe2\x82", "\xff"};
    for (uint32_t point = 0; point <= 0x10ffff; point++) {
        char bytes[4];
        uint32_t back = 0;
        const size_t length = utf8_encode(point, bytes), read = utf8_decode(bytes, length, &back);
        assert_true(point >= 0xd800 && point <= 0xdfff ? read == 0 : read == length && back == point);
    }
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) assert_false(utf8_is_valid(WRONG[i], strlen(WRONG[i])));
}

TEST(copies_end_on_whole_characters_and_printable_ones_cannot_steer_a_terminal) {
    char small[6], large[64];
    text_copy(small, sizeof small, "守卫");
    assert_string_equal(small, "守");
    text_format(small, sizeof small, "%s", "ab😀");
    assert_string_equal(small, "ab");
    text_copy_printable(large, sizeof large, "\x1b[2J\r\xc2\x9b\xff é");
    assert_string_equal(large, "\\x1b[2J\\x0d\\u009b\\xff é");
    assert_true(text_equal_folded("MuSeum", "museum") && !text_equal_folded("muse", "museum"));
    assert_true(text_ends_with_folded("a.JSON", ".json") && !text_ends_with_folded("on", ".json"));
    assert_true(text_contains_folded("TargetLock", "tlo") && !text_equal(NULL, ""));
}

TEST(paths_are_joined_and_related_as_text) {
    assert_string_equal(path_beside("a/b.json", "../m.json").text, "a/../m.json");
    assert_string_equal(path_beside("b.json", "m.json").text, "m.json");
    assert_string_equal(path_beside("a/b.json", "/m.json").text, "/m.json");
    assert_string_equal(path_folder("/a").text, "/");
    assert_string_equal(path_relative("/a/b", "/a/bc/m.json").text, "../bc/m.json");
    assert_string_equal(path_relative("/", "/a/m.json").text, "a/m.json");
    assert_string_equal(path_relative("/a/b", "/m.json").text, "../../m.json");
    char name[LIMIT_PATH_BYTES] = "";
    memset(name, 'a', sizeof name - 1);
    assert_string_equal(path_join("b", name).text, "");
}

TEST(lookups_and_names_keep_what_they_are_given_as_they_grow) {
    Lookup lookup = {0};
    Names names = {0};
    assert_int_equal(names_add(&names, ""), 0);
    const char *first = names.list.items[0];
    for (int32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 1; i <= 20000; i++) {
            assert_int_equal(lookup_get(&lookup, (uint64_t)i << 32), pass == 0 ? NO_INDEX : i);
            assert_true(lookup_set(&lookup, (uint64_t)i << 32, i));
            assert_int_equal(names_add(&names, number_exact(i).text), i);
        }
    }
    assert_true(lookup.count == 20000 && names.list.items[0] == first);
    assert_true(names_add_span(&names, "123", 2) == 12 && names_find(&names, "0") == NO_INDEX);
    names_free(&names);
    lookup_free(&lookup);
}

static void assert_source_gives(const void *bytes, size_t size, const char *expected) {
    Problems problems = {0};
    Source *source = source_open_memory("file", bytes, size, &problems);
    for (size_t piece = 1; piece < 40; piece += 19) {
        char text[128] = "";
        for (size_t used = 0, count = piece; count == piece; used += count)
            count = source_read(source, text + used, piece);
        assert_string_equal(text, expected);
        assert_true(!source_is_cut_short(source) && source_rewind(source));
    }
    source_close(source);
}

TEST(a_source_gives_utf8_however_the_file_was_saved) {
    static const struct {
        const char *bytes;
        size_t size;
    } FORMS[] = {{"{}😀", 6},
                 {"\xef\xbb\xbf{}😀", 9},
                 {"\xff\xfe{\0}\0\x3d\xd8\x00\xde", 10},
                 {"\xfe\xff\0{\0}\xd8\x3d\xde\x00", 10},
                 {"{\0}\0\x3d\xd8\x00\xde", 8},
                 {"\0{\0}\xd8\x3d\xde\x00", 8}};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        size_t size = FORMS[i].size;
        assert_source_gives(FORMS[i].bytes, size, "{}😀");
        void *packed = sample_gzip(FORMS[i].bytes, &size);
        assert_source_gives(packed, size, "{}😀");
        free(packed);
    }
    assert_source_gives("\xff\xfe\x3d\xd8z\0", 6, "\uFFFDz");
}

TEST(gzip_members_join_and_damage_is_told_from_a_cut) {
    size_t size = 3;
    char *member = sample_gzip("abc", &size), twice[128] = "";
    memcpy(twice, member, size);
    memcpy(twice + size, member, size);
    assert_source_gives(twice, 2 * size + 5, "abcabc");
    member[size - 6] ^= 1;
    for (size_t cut = 0; cut <= 8; cut += 8) {
        Problems problems = {0};
        Source *source = source_open_memory("file", member, size - cut, &problems);
        assert_int_equal(source_read(source, twice, sizeof twice), 3);
        assert_true(source_is_cut_short(source) && source_is_corrupt(source) == (cut == 0));
        source_close(source);
    }
    free(member);
}

TEST(reading_a_source_whole_stops_at_the_limit) {
    static const char TEXT[(1 << 20) + 1] = "abcd";
    for (size_t size = sizeof TEXT - 1; size <= sizeof TEXT; size++) {
        Problems problems = {0};
        size_t length = 0;
        Source *source = source_open_memory("file", TEXT, size, &problems);
        char *text = source_read_all(source, 1 << 20, &length);
        assert_int_equal(text != NULL, size < sizeof TEXT);
        if (!text) assert_contains(problems.first[SEVERITY_ERROR], "limit of 1 MiB");
        free(text);
        source_close(source);
    }
}

static int compare_first(const void *left, const void *right) {
    return COMPARE(*(const int32_t *)left, *(const int32_t *)right);
}

TEST(sorting_keeps_equals_in_their_order) {
    Random random = {3};
    for (size_t count = 0; count < 200; count++) {
        int32_t rows[200][3], sum = 0;
        for (size_t i = 0; i < count; i++) {
            rows[i][0] = random_below(&random, 9);
            sum += rows[i][1] = rows[i][2] = (int32_t)i;
        }
        array_sort(rows, count, sizeof *rows, compare_first);
        for (size_t i = 0; i < count; i++) {
            sum -= rows[i][2];
            if (i > 0) assert_true(rows[i - 1][0] * 200 + rows[i - 1][1] < rows[i][0] * 200 + rows[i][1]);
        }
        assert_int_equal(sum, 0);
    }
}

TEST(a_word_for_windows_holds_nothing_that_its_shells_act_on_and_comes_back_whole) {
    static const char *const PIECES[] = {"a", " ",  "\"", "%", "!",  "$", "`",  "\\",  "~",
                                         ":", "22", "&",  ",", "日", "”", "\n", "\xff"};
    uint64_t seed = 1;
    for (size_t round = 0; round < 5000; round++) {
        char word[64] = "", back[256];
        for (size_t i = 0; i < round % 7; i++)
            text_append(word, sizeof word, "%s", PIECES[(seed = hash_word(seed, i)) % COUNT_OF(PIECES)]);
        TextBuffer line = {0};
        shell_write_word_for(&line, word, true);
        const bool is_quoted = line.text[1] == '"';
        text_format(back, sizeof back, "%.*s", (int)line.length - 1 - 2 * is_quoted,
                    line.text + 1 + is_quoted);
        assert_null(strpbrk(back, is_quoted ? "\"%!$`\n\xff" : "\"%!$`\n\xff &,"));
        assert_true(back[0] && !strstr(back, "”") && back[strlen(back) - 1] != '\\');
        shell_unescape_for_windows(back);
        assert_string_equal(back, word);
        buffer_free(&line);
    }
}

TEST(the_nth_smallest_is_what_sorting_gives) {
    Random random = {9};
    for (int32_t round = 0; round < 3000; round++) {
        double values[60], sorted[60];
        const int32_t count = 1 + random_below(&random, 60), place = random_below(&random, count);
        for (int32_t i = 0; i < count; i++) sorted[i] = values[i] = random_below(&random, 1 + round % 40);
        array_sort(sorted, count, sizeof *sorted, compare_doubles);
        assert_true(nth_smallest(values, count, place) == sorted[place]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_read_to_the_same_bits_as_strtod),
        cmocka_unit_test(exact_numbers_read_back_and_are_short),
        cmocka_unit_test(only_a_whole_finite_number_parses),
        cmocka_unit_test(times_parse_as_seconds_or_as_a_clock),
        cmocka_unit_test(every_written_half_millisecond_rounds_up),
        cmocka_unit_test(every_character_encodes_and_decodes_and_nothing_else_does),
        cmocka_unit_test(copies_end_on_whole_characters_and_printable_ones_cannot_steer_a_terminal),
        cmocka_unit_test(sorting_keeps_equals_in_their_order),
        cmocka_unit_test(paths_are_joined_and_related_as_text),
        cmocka_unit_test(lookups_and_names_keep_what_they_are_given_as_they_grow),
        cmocka_unit_test(a_source_gives_utf8_however_the_file_was_saved),
        cmocka_unit_test(gzip_members_join_and_damage_is_told_from_a_cut),
        cmocka_unit_test(reading_a_source_whole_stops_at_the_limit),
        cmocka_unit_test(a_word_for_windows_holds_nothing_that_its_shells_act_on_and_comes_back_whole),
        cmocka_unit_test(the_nth_smallest_is_what_sorting_gives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
