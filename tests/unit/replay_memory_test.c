/* Fails the Nth allocation, for every N, once and from then on. The work either fails and says why, or gives
 * the right result; under the sanitizers, it also leaks nothing. */
#include <stdio.h>

#include "formats/convert/convert.h"
#include "formats/convert/live.h"
#include "formats/json/json.h"
#include "formats/replay/notes.h"
#include "tests/support/replay_samples.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/testing.h"

/* The linker sends the program's own allocations here; see replay.mk. */
static struct {
    bool armed, persists;
    size_t count, fails_at;
} allocations;

static bool is_refused(void) {
    if (!allocations.armed) return false;
    return ++allocations.count == allocations.fails_at ||
           (allocations.persists && allocations.count > allocations.fails_at);
}

void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *failing_malloc(size_t size) __asm__("__wrap_malloc");
void *failing_realloc(void *block, size_t size) __asm__("__wrap_realloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");

void *failing_malloc(size_t size) {
    return is_refused() ? NULL : real_realloc(NULL, size);
}

void *failing_realloc(void *block, size_t size) {
    return is_refused() ? NULL : real_realloc(block, size);
}

void *failing_calloc(size_t count, size_t size) {
    return is_refused() ? NULL : real_calloc(count, size);
}

/* Disarms, and returns its result as text to be freed, or NULL if it failed. */
typedef char *Work(Problems *problems);

static void fail_each_allocation(Work *work) {
    char *expected = work(&(Problems){0});
    assert_non_null(expected);
    size_t failures = 0;
    for (size_t round = 2;; round++) {
        Problems problems = {0};
        allocations.persists = round % 2;
        allocations.fails_at = round / 2;
        allocations.count = 0;
        allocations.armed = true;
        char *result = work(&problems);
        if (result) assert_string_equal(result, expected);
        if (!result) assert_contains(problems.first[SEVERITY_ERROR], "out of memory");
        failures += !result;
        free(result);
        if (allocations.count < allocations.fails_at) break;
    }
    print_message("%zu allocations\n", allocations.count);
    assert_true(failures > allocations.count);
    free(expected);
}

static char *describe(Replay *replay, bool succeeded) {
    allocations.armed = false;
    char *text = succeeded ? sample_describe(replay) : NULL;
    replay_free(replay);
    return text;
}

static char *load(Problems *problems) {
    Replay replay = {0};
    Source *source = source_open("match.json", problems);
    const bool loaded = source && load_replay(&replay, source, &(LoadOptions){0}, problems);
    source_close(source);
    return describe(&replay, loaded);
}

static char *follow(Problems *problems) {
    Replay replay = {0};
    LiveFile *live = live_open("match.json", &(LoadOptions){0});
    const bool followed =
        live ? live_poll(live, &replay, problems) != LIVE_FAILED : problems_out_of_memory(problems, NULL);
    live_close(live);
    return describe(&replay, followed);
}

static char *convert_to(const char *output, Problems *problems) {
    const bool was_armed = allocations.armed;
    allocations.armed = false;
    ConvertOptions options = {output, .trims = true, .from = 1500, .to = 2500};
    Replay replay = {0};
    Source *source = source_open("match.json", problems);
    assert_true(convert_choose_format(&options) && load_replay(&replay, source, &options.load, problems));
    allocations.armed = was_armed;
    const bool converted = convert_source(source, &replay, &options, problems);
    allocations.armed = false;
    source_close(source);
    replay_free(&replay);
    return converted ? scratch_read(output) : NULL;
}

static char *convert_to_replay(Problems *problems) {
    return convert_to("out.json.gz", problems);
}

static char *convert_to_table(Problems *problems) {
    return convert_to("out.csv", problems);
}

static char *add_note(Problems *problems) {
    scratch_write("match.json.notes.json", "{\"format\":\"trailback-notes\",\"version\":1,\"a\":1,\"notes\":["
                                           "{\"t\":2,\"text\":\"b\",\"c\":1}]}");
    Notes notes;
    const bool added = notes_open(&notes, "match.json", "id", problems) &&
                       notes_change(&notes, NULL, &(Note){1, "new", .pos = {{1, 2}, 2}}, problems);
    allocations.armed = false;
    notes_free(&notes);
    return added ? scratch_read("match.json.notes.json") : NULL;
}

static void write_unsorted_match(void) {
    char *text = sample_requote(
        "{'format':'trailback','version':1,'tags':{'a':1},'x':1,'map':{'image':{'file':'a.png'}},'log':[\n"
        "{'t':3,'type':'sample','at':[[1,0.12345,0]]},\n{'t':0,'type':'spawn','id':1,'name':'A','team':'B','"
        "pos':[1,1]},\n"
        "{'t':1,'type':'state','id':1,'name':'s','value':'v'},\n{'t':1,'type':'camera','id':'c','follow':1},"
        "\n"
        "{'t':2,'type':'event','name':'é','object':1,'data':{'n':76561198000000001}},\n{'t':2,'type':'cut','"
        "camera':'c'}\n"
        "],'title':'T'}\n");
    scratch_write("match.json", text);
    free(text);
}

TEST(loading_and_following_survive_any_failed_allocation) {
    write_unsorted_match();
    fail_each_allocation(load);
    fail_each_allocation(follow);
}

TEST(converting_survives_any_failed_allocation) {
    write_unsorted_match();
    fail_each_allocation(convert_to_replay);
    fail_each_allocation(convert_to_table);
}

TEST(saving_notes_survives_any_failed_allocation) {
    fail_each_allocation(add_note);
}

int main(void) {
    cJSON_InitHooks(&(cJSON_Hooks){failing_malloc, free});
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(loading_and_following_survive_any_failed_allocation),
        IN_SCRATCH_FOLDER(converting_survives_any_failed_allocation),
        IN_SCRATCH_FOLDER(saving_notes_survives_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
