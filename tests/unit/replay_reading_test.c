/* However a replay is spelled, cut or damaged, everything whole in it is read. */
#include <zlib.h>

#include "formats/json/json.h"
#include "tests/support/replay_samples.h"
#include "tests/support/testing.h"

#define HEAD "{'format':'trailback','version':1,'log':[\n"
#define FIRST "{'t':0,'type':'sample','at':[[1,0,0]]},\n"
#define LAST "{'t':2,'type':'sample','at':[[1,2,0]]}\n]}\n"

static bool load_text(Replay *replay, const char *text, Problems *problems) {
    char *json = sample_requote(text);
    const bool loaded = sample_load(replay, json, strlen(json), problems);
    free(json);
    return loaded;
}

static void assert_reads_as(const void *bytes, size_t size, const char *clean, Problems *problems) {
    Replay replay, expected;
    assert_true(sample_load(&expected, clean, strlen(clean), problems));
    assert_int_equal(problems->counts[SEVERITY_WARNING] + problems->counts[SEVERITY_DEPARTURE], 0);
    if (!sample_load(&replay, bytes, size, problems)) fail_msg("%s", problems->first[SEVERITY_ERROR]);
    if (!sample_replays_equal(&replay, &expected)) fail_msg("%.*s", (int)size, (const char *)bytes);
    replay_free(&replay);
    replay_free(&expected);
}

static void assert_refused(const char *text, const char *message) {
    Replay replay;
    Problems problems;
    assert_false(load_text(&replay, text, &problems));
    assert_contains(problems.first[SEVERITY_ERROR], message);
    assert_int_equal(replay.entities.count, 0);
}

/* The records whose closing brace lies within `size` bytes, as a closed document. NULL inside the header. */
static char *whole_records_of(const char *text, size_t size) {
    const char *kept = strchr(text, '\n');
    if ((size_t)(kept - text) > size) return NULL;
    for (const char *line = kept + 1; *line == '{'; line = strchr(line, '\n') + 1) {
        const char *end = strchr(line, '\n');
        end -= end[-1] == ',';
        if ((size_t)(end - text) <= size) kept = end;
    }
    TextBuffer json = {0};
    buffer_add_bytes(&json, text, (size_t)(kept - text));
    buffer_add(&json, "]}");
    return buffer_take(&json);
}

/* `bytes` hold the first `size` bytes of `text`, in some form. */
static void assert_recovers(const void *bytes, size_t stored_size, const char *text, size_t size) {
    Problems problems;
    char *expected = whole_records_of(text, size);
    if (expected) {
        assert_reads_as(bytes, stored_size, expected, &problems);
        if (size < strlen(text) - 1) assert_contains(problems.first[SEVERITY_WARNING], "cut off");
        assert_true(problems.counts[SEVERITY_WARNING] <= 1);
    } else {
        Replay replay;
        assert_false(sample_load(&replay, bytes, stored_size, &problems));
        if (size > 0) assert_contains(problems.first[SEVERITY_ERROR], "header");
    }
    free(expected);
}

TEST(a_replay_cut_at_any_byte_keeps_every_whole_record) {
    char *text = sample_make_up(&(Random){1}, 24);
    for (size_t size = 0; size <= strlen(text); size++) assert_recovers(text, size, text, size);
    free(text);
}

TEST(so_does_one_whose_tail_is_nul_bytes) {
    char *text = sample_make_up(&(Random){2}, 16), *padded = calloc(strlen(text) + 100, 1);
    assert_non_null(padded);
    for (size_t size = 2; size <= strlen(text); size++) {
        memcpy(padded, text, size);
        assert_recovers(padded, size + 100, text, size);
    }
    free(padded);
    free(text);
}

static size_t inflatable_bytes(void *packed, size_t size) {
    Bytef plain[8192];
    z_stream stream = {
        .next_in = packed, .avail_in = (uInt)size, .next_out = plain, .avail_out = sizeof plain};
    assert_int_equal(inflateInit2(&stream, MAX_WBITS + 16), Z_OK);
    inflate(&stream, Z_SYNC_FLUSH);
    inflateEnd(&stream);
    return stream.total_out;
}

TEST(so_does_a_gzip_stream_cut_at_any_byte) {
    char *text = sample_make_up(&(Random){3}, 24);
    size_t full = strlen(text);
    void *packed = sample_gzip(text, &full);
    for (size_t size = 2; size <= full; size++)
        assert_recovers(packed, size, text, inflatable_bytes(packed, size));
    free(packed);
    free(text);
}

TEST(an_indented_replay_cut_at_any_byte_is_only_cut_off) {
    char *text = sample_make_up(&(Random){4}, 10);
    cJSON *tree = cJSON_Parse(text);
    char *indented = cJSON_Print(tree);
    size_t samples_before = 0;
    for (size_t size = (size_t)(strstr(indented, "[{") + 1 - indented); size < strlen(indented); size++) {
        Replay replay;
        Problems problems;
        assert_true(sample_load(&replay, indented, size, &problems));
        assert_contains(problems.first[SEVERITY_WARNING], "cut off");
        assert_int_equal(problems.counts[SEVERITY_WARNING], 1);
        assert_true(replay.sample_count >= samples_before && !replay.complete);
        samples_before = replay.sample_count;
        replay_free(&replay);
    }
    assert_true(samples_before > 0);
    free(indented);
    cJSON_Delete(tree);
    free(text);
}

/* `text` with the bytes from `from` up to `to` replaced. */
static TextBuffer splice(const char *text, const char *from, const char *to, const char *bytes, size_t size) {
    TextBuffer json = {0};
    buffer_add_bytes(&json, text, (size_t)(from - text));
    buffer_add_bytes(&json, bytes, size);
    buffer_add(&json, to);
    return json;
}

static void assert_costs_one_line(const char *text, const char *line, TextBuffer damaged, int32_t number) {
    TextBuffer without = splice(text, line, strchr(line, '\n') + 1, "", 0);
    Problems problems;
    char place[64];
    text_format(place, sizeof place, "match.json:%d: skipped a damaged record", number);
    assert_reads_as(damaged.text, damaged.length, without.text, &problems);
    if (problems.counts[SEVERITY_WARNING] != 1 || !strstr(problems.first[SEVERITY_WARNING], place)) {
        fail_msg("line %d: %s\n%s", number, problems.first[SEVERITY_WARNING], damaged.text);
    }
    buffer_free(&without);
    buffer_free(&damaged);
}

TEST(a_line_torn_at_any_byte_costs_that_line_alone) {
    char *text = sample_make_up(&(Random){5}, 20);
    int32_t number = 2;
    for (const char *line = strchr(text, '\n') + 1; strstr(line, ",\n");
         line = strchr(line, '\n') + 1, number++) {
        const char *end = strchr(line, '\n');
        for (const char *cut = line + 1; cut < end - 1; cut++) {
            assert_costs_one_line(text, line, splice(text, cut, end, "", 0), number);
        }
    }
    free(text);
}

TEST(a_line_that_lost_its_start_costs_that_line_alone) {
    char *text = sample_make_up(&(Random){6}, 20);
    int32_t number = 2;
    for (const char *line = strchr(text, '\n') + 1; strstr(line, ",\n");
         line = strchr(line, '\n') + 1, number++) {
        for (const char *cut = line + 1; cut < strchr(line, '\n') - 1; cut++) {
            /* What then starts the line would be a record, or the end of the replay, in its own right. */
            if (text_after(cut, "{\"t\":") || text_after(cut, ",{\"t\":")) continue;
            assert_costs_one_line(text, line, splice(text, line, cut, "", 0), number);
        }
    }
    free(text);
}

TEST(a_line_of_rubbish_or_a_wrong_record_costs_that_line_alone) {
    static const char *const LINES[] = {"rubbish",
                                        "\xff\xfe\x01",
                                        "null,",
                                        "[1,2],",
                                        "'",
                                        "{",
                                        "[",
                                        "]",
                                        "}",
                                        "{},",
                                        "{'t':1},",
                                        "{'type':'end'},",
                                        "{'t':'1','type':'end'},",
                                        "{'t':-1,'type':'end'},",
                                        "{'t':1,'type':7},",
                                        "{'t':1,'type':'sample'},",
                                        "{'t':1,'type':'sample','at':[[1,2]]},",
                                        "{'t':1,'type':'sample','at':[1,2,3]},",
                                        "{'t':1,'type':'sample','at':[[1,2,3,4,5,6]]},",
                                        "{'t':1,'type':'sample','at':[[1,NaN,3]]},",
                                        "{'t':1,'type':'sample','at':[[1,null,3]]},",
                                        "{'t':1,'type':'sample','at':[[1.5,2,3]]},",
                                        "{'t':1,'type':'sample','at':[[-1,2,3]]},",
                                        "{'t':1,'type':'sample','at':[[4294967295,2,3]]},",
                                        "{'t':1,'type':'sample','at':[[1,02,3]]},",
                                        "{'t':1,'type':'sample','at':[[1,2,3],]},",
                                        "{'t':1,'type':'spawn'},",
                                        "{'t':1,'type':'spawn','id':'a'},",
                                        "{'t':1,'type':'spawn','id':1,'pos':[1]},",
                                        "{'t':1,'type':'teleport','id':1},",
                                        "{'t':1,'type':'camera','id':3},",
                                        "{'t':1,'type':'cut'},",
                                        "{'t':1,'type':'event'},",
                                        "{'t':1,'type':'state','id':1,'name':'a','value':[]},",
                                        "{'T':1,'type':'end'},"};
    char *text = sample_requote(HEAD FIRST "x\n" LAST);
    const char *line = strchr(text, 'x');
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        char *wrong = sample_requote(LINES[i]);
        assert_costs_one_line(text, line, splice(text, line, line + 1, wrong, strlen(wrong)), 3);
        free(wrong);
    }
    assert_costs_one_line(text, line, splice(text, line, line + 2, (const char[64]){0}, 64), 3);
    free(text);
}

TEST(damage_is_survived_in_other_layouts_too) {
    static const char *const TEXTS[] = {
        "{'format':'trailback','version':1,'log':[{'t':0,'type':'sample','at':[[1,0,0]]},"
        "{'t':1,'type':'sample','at':[[1,#,0],[2,0,0]]},{'at':[[1,2,0]],'t':2,'type':'sample'}]}",
        "{\n 'format': 'trailback',\n 'log': [\n  {\n   't':0,'type':'sample','at':[[1,0,0]]\n  },\n  {\n   "
        "'t':2,\n"
        "   'type':'sample','at':[[1,2,0]]\n  },\n  {\n   't': #,\n   'x': [\n    {\n    }\n   ]\n  }\n ],\n "
        "'version': 1\n}",
        HEAD "{'t':0,'type':'sample','at':[[1,0,0]]}\n,{'t':1,'ty\n," LAST,
        HEAD FIRST "]}\n" LAST,
        HEAD FIRST LAST "and more",
        HEAD FIRST "{'t':2,'type':'sample','at':[[1,2,0]]},\n{'t':3,'type':'sample','at':[[1,\n]}\n",
    };
    char *clean = sample_requote(HEAD FIRST LAST);
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        char *text = sample_requote(TEXTS[i]);
        Problems problems;
        assert_reads_as(text, strlen(text), clean, &problems);
        if (problems.counts[SEVERITY_WARNING] != 1) fail_msg("%zu: %s", i, problems.first[SEVERITY_WARNING]);
        free(text);
    }
    free(clean);
}

TEST(a_second_match_appended_to_a_crashed_one_is_not_mixed_in) {
    Replay replay;
    Problems problems;
    assert_true(load_text(&replay, HEAD FIRST HEAD FIRST LAST, &problems));
    assert_int_equal(replay.sample_count, 1);
    assert_contains(problems.first[SEVERITY_WARNING], "match.json:3: ignored everything");
    replay_free(&replay);
}

TEST(any_spelling_of_a_document_reads_the_same) {
    Random random = {7};
    for (int32_t round = 0; round < 400; round++) {
        char *text = sample_make_up(&random, round % 100 == 0 ? 2000 : 15),
             *respelled = sample_respell(&random, text);
        Problems problems;
        assert_reads_as(respelled, strlen(respelled), text, &problems);
        assert_int_equal(problems.counts[SEVERITY_WARNING] + problems.counts[SEVERITY_DEPARTURE], 0);
        free(respelled);
        free(text);
    }
}

TEST(misplaced_commas_and_bad_text_are_read_and_left_for_check) {
    static const struct {
        const char *text, *departure;
    } CASES[] = {
        {HEAD FIRST "]}", "match.json:2: JSON allows no comma after the last record"},
        {HEAD FIRST "," LAST, "match.json:3: there is a comma too many"},
        {HEAD "{'t':0,'type':'end'}\n" LAST, "match.json:3: a comma is missing"},
        {HEAD "{'t':0,'type':'end','result':'caf\xe9'},\n" LAST, "match.json:2: a text holds invalid UTF-8"},
        {"{'format':'trailback','version':1,'tags':{'build':12},'log':[" LAST,
         "the tag `build` should be in quotes"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Replay replay;
        Problems problems;
        assert_true(load_text(&replay, CASES[i].text, &problems));
        assert_true(replay.complete && replay.sample_count > 0 && problems.counts[SEVERITY_WARNING] == 0);
        assert_contains(problems.first[SEVERITY_DEPARTURE], CASES[i].departure);
        replay_free(&replay);
    }
}

TEST(a_wrong_optional_field_is_ignored_and_the_record_kept) {
    Replay replay;
    Problems problems;
    assert_true(load_text(
        &replay, HEAD "{'t':0,'type':'spawn','id':1,'name':'Ada','color':'red','kind':'car'}]}", &problems));
    assert_string_equal(entity_label(replay_entity(&replay, 1), 0).text, "Ada");
    assert_int_equal(problems.counts[SEVERITY_WARNING], 2);
    assert_true(replay.complete);
    replay_free(&replay);
}

TEST(starting_over_repeats_no_warning) {
    static const char *const TEXTS[] = {
        "{'format':'trailback','unit':1,'log':[\nx\n{'t':5,'type':'end'},\n" FIRST "y\n],"
        "'version':1,'title':'Late','id':2}",
        "{'format':'trailback','unit':1,'log':[\nx\n" FIRST "y\n{'t':5,'type':'end'}],"
        "'version':1,'title':'Late','id':2}",
    };
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        Replay replay;
        Problems problems;
        assert_true(load_text(&replay, TEXTS[i], &problems));
        assert_int_equal(problems.counts[SEVERITY_WARNING], 4);
        assert_string_equal(replay.header.title, "Late");
        assert_true(replay.duration == 5000 && replay.sample_count == 1 && !replay.complete);
        replay_free(&replay);
    }
}

TEST(a_wrong_header_is_refused_by_name_and_never_read_as_a_table) {
    assert_refused("", "match.json: the file is empty");
    assert_refused("{'format':'trailback','version':2,'log':[]}", "match.json:1: it is version 2");
    assert_refused("{'format':'trailback','log':[\n" FIRST "],\n'version':3}",
                   "match.json:4: it is version 3");
    assert_refused("{'format':'trailback','log':[]}", "`version` must be the number 1");
    assert_refused("{'format':'trailback','version':1}", "has no `log`");
    assert_refused("{'format':'trailback','version':1,'log':{}}", "`log` must be a list");
    assert_refused("{'format':'trailback',\n'version' 1,'log':[\n" FIRST,
                   "match.json:2: the replay's header is damaged");
    assert_refused("{'format':'trailbXck','version':1,'log':[\n" FIRST, "`format` must be \"trailback\"");
    assert_refused("{'version':1,'log':[\n" FIRST LAST, "`format` must be \"trailback\"");
    assert_refused(FIRST LAST, "`format` must be \"trailback\"");
    assert_refused("{'version':1,'format':'trailback-map'}", "this is a map");
    assert_refused("{'format':'trailback-notes','version':1,'no", "this is a notes file");
}

TEST(other_programs_logs_are_not_claimed) {
    static const char *const TEXTS[] = {"t,id,x,y\n0,1,2,3\n", "[{'t':0,'x':1,'y':2}]",
                                        "{'t':0,'type':'pos','x':1}\n",
                                        "{'log':[{'t':0,'type':'spawn','x':1,'y':2}]}",
                                        "{'meta':{'format':'other'},'note':'format','trailback':1}"};
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        char *text = sample_requote(TEXTS[i]);
        Problems problems = {0};
        Source *source = source_open_memory("log", text, strlen(text), &problems);
        assert_int_equal(load_identify(source), CONTENT_OTHER);
        source_close(source);
        free(text);
    }
}

static bool cancel_halfway(void *context, double share_done) {
    double *latest = context;
    assert_true(share_done >= *latest && share_done <= 1);
    *latest = share_done;
    return share_done < 0.5;
}

TEST(a_cancelled_load_says_so_and_leaves_nothing) {
    char *text = sample_make_up(&(Random){8}, 5000);
    Problems problems = {0};
    Replay replay = {0};
    double latest = 0;
    Source *source = source_open_memory("match.json", text, strlen(text), &problems);
    assert_false(
        load_replay(&replay, source, &(LoadOptions){.progress = {cancel_halfway, &latest}}, &problems));
    assert_contains(problems.first[SEVERITY_ERROR], "cancelled");
    assert_true(latest < 0.8 && replay.entities.count == 0);
    source_close(source);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_cut_at_any_byte_keeps_every_whole_record),
        cmocka_unit_test(so_does_one_whose_tail_is_nul_bytes),
        cmocka_unit_test(so_does_a_gzip_stream_cut_at_any_byte),
        cmocka_unit_test(an_indented_replay_cut_at_any_byte_is_only_cut_off),
        cmocka_unit_test(a_line_torn_at_any_byte_costs_that_line_alone),
        cmocka_unit_test(a_line_that_lost_its_start_costs_that_line_alone),
        cmocka_unit_test(a_line_of_rubbish_or_a_wrong_record_costs_that_line_alone),
        cmocka_unit_test(damage_is_survived_in_other_layouts_too),
        cmocka_unit_test(a_second_match_appended_to_a_crashed_one_is_not_mixed_in),
        cmocka_unit_test(any_spelling_of_a_document_reads_the_same),
        cmocka_unit_test(misplaced_commas_and_bad_text_are_read_and_left_for_check),
        cmocka_unit_test(a_wrong_optional_field_is_ignored_and_the_record_kept),
        cmocka_unit_test(starting_over_repeats_no_warning),
        cmocka_unit_test(a_wrong_header_is_refused_by_name_and_never_read_as_a_table),
        cmocka_unit_test(other_programs_logs_are_not_claimed),
        cmocka_unit_test(a_cancelled_load_says_so_and_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
