/* Recolouring and realigning ghosts in the app, which works on the matches in memory. */
#include "tests/support/driven_app.h"
#include "tests/support/replay_samples.h"

/* Both players live through two rounds. */
#define MATCH(id, y)                                                                                         \
    "{'format':'trailback','version':1,'id':'" id "','map':'museum','log':[{'t':0,'type':'round'},"          \
    "{'t':0,'type':'spawn','id':1,'name':'Ann','team':'a','pos':[1," y "]},"                                 \
    "{'t':0,'type':'spawn','id':2,'name':'Bo','team':'b','pos':[9," y "]},"                                  \
    "{'t':2,'type':'state','id':1,'name':'health','value':9},{'t':4,'type':'round_end','winner':'a'},"       \
    "{'t':5,'type':'round'},{'t':6,'type':'event','name':'Hit','subject':1,'object':2},"                     \
    "{'t':9,'type':'sample','at':[[1,30,3],[2,40,4]]}]}"

static const char *const PATHS[] = {"one.json", "two.json"};

static App *app_on_two_matches(Problems *terminal) {
    write_quoted(PATHS[0], "w", MATCH("one", "2"));
    write_quoted(PATHS[1], "w", MATCH("two", "7"));
    return driven_app(PATHS, 2, (MatchOptions){0}, terminal);
}

static void assert_same_matches(const Viewing *ours, const Viewing *fresh) {
    assert_true(sample_replays_equal(&ours->match.replay, &fresh->match.replay));
    assert_int_equal(ours->sources.count, fresh->sources.count);
    for (size_t i = 0; i < fresh->sources.count; i++)
        assert_true(sample_replays_equal(&ours->sources.items[i].replay, &fresh->sources.items[i].replay));
}

TEST(ghosts_regroup_as_if_opened_afresh_though_their_files_are_gone) {
    static const struct {
        const char *button;
        ViewingOptions options;
    } STEPS[] = {
        {"color by match", {.ghosts.color_by = COLOR_BY_MATCH}},
        {"align round", {.ghosts = {{.align = ALIGN_ROUND}, .color_by = COLOR_BY_MATCH}}},
        {"color by outcome", {.ghosts = {{.align = ALIGN_ROUND}, .color_by = COLOR_BY_OUTCOME}}},
        {"align life", {.ghosts = {{.align = ALIGN_LIFE}, .color_by = COLOR_BY_OUTCOME}}},
    };
    Problems terminal = {0};
    App *app = app_on_two_matches(&terminal);
    Viewing fresh[COUNT_OF(STEPS)];
    for (size_t i = 0; i < COUNT_OF(STEPS); i++)
        assert_true(viewing_open(&fresh[i], PATHS, 2, &STEPS[i].options, &terminal));
    assert_int_equal(remove(PATHS[0]) | remove(PATHS[1]), 0);
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        click(app, STEPS[i].button);
        assert_same_matches(&app->desk->viewing, &fresh[i]);
        viewing_close(&fresh[i]);
    }
    assert_int_equal(terminal.counts[SEVERITY_WARNING] + terminal.counts[SEVERITY_ERROR], 0);
    app_destroy(app);
}

TEST(a_regrouping_that_fails_leaves_the_ghosts_and_their_search_as_they_were) {
    Problems terminal = {0};
    App *app = app_on_two_matches(&terminal);
    click(app, "align round");
    text_field_set(&app->desk->search.text, "event:Hit");
    settle(app);
    const Desk *before = app->desk;
    app->ui.errand =
        (Errand){ERRAND_REGROUP_GHOSTS, .ghosts.filter = {.align = ALIGN_EVENT, .align_event = "Nothing"}};
    app_run_errand(app);
    settle(app);
    assert_ptr_equal(app->desk, before);
    assert_contains(terminal.first[SEVERITY_ERROR], "no match is left");
    assert_int_equal(app->desk->search.found.count, 2);
    Viewing fresh;
    assert_true(
        viewing_open(&fresh, PATHS, 2, &(ViewingOptions){.ghosts.filter.align = ALIGN_ROUND}, &terminal));
    assert_same_matches(&app->desk->viewing, &fresh);
    viewing_close(&fresh);
    app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(ghosts_regroup_as_if_opened_afresh_though_their_files_are_gone),
        IN_SCRATCH_FOLDER(a_regrouping_that_fails_leaves_the_ghosts_and_their_search_as_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
