/* A match that is long enough for its close calls to be found after it has opened. */
#include "tests/support/driven_app.h"
#include "tests/support/random.h"

#define PLAYERS 21
#define SECONDS 180

static void write_match(void) {
    static char text[1 << 16];
    Random random = {9};
    text_copy(text, sizeof text,
              "{'format':'trailback','version':1,'map':'museum','log':["
              "{'t':0,'type':'camera','id':'eye','follow':0,'fov':70,'range':7},");
    for (int32_t t = 0; t <= SECONDS; t += 10) {
        text_append(text, sizeof text, "{'t':%d,'type':'cut','camera':'%s'},{'t':%d,'type':'sample','at':[",
                    t, t % 30 ? "lobby" : "eye", t);
        for (int32_t id = 0; id < PLAYERS; id++)
            text_append(text, sizeof text, "%s[%d,%d,%d,0,%d]", id > 0 ? "," : "", id,
                        random_below(&random, 60), random_below(&random, 36), random_below(&random, 360));
        text_append(text, sizeof text, "]},");
    }
    text_append(text, sizeof text, "{'t':%d,'type':'end'}]}", SECONDS);
    write_quoted("match.json", "w", text);
}

typedef struct {
    Problems terminal;
    App *app;
    Viewing *viewing;
    Viewing whole; /* the same with them all found as it opened */
} Opened;

static void open_both(Opened *opened) {
    const char *path = "match.json";
    write_match();
    *opened = (Opened){0};
    opened->app = driven_app(&path, 1, (MatchOptions){0}, &opened->terminal);
    opened->viewing = &opened->app->desk->viewing;
    assert_true(viewing_open(&opened->whole, &path, 1, &(ViewingOptions){0}, &opened->terminal));
    assert_true(opened->viewing->calls.is_partial && opened->viewing->calls.list.count == 0);
    assert_true(!opened->whole.calls.is_partial && opened->whole.calls.list.count > 50);
}

static void close_both(Opened *opened) {
    viewing_close(&opened->whole);
    app_destroy(opened->app);
}

static void wait_for_calls(App *app) {
    while (app->desk->viewing.calls.is_partial) {
        app_tick(app, 0);
        if (app->desk->call_finder.job) job_wait(app->desk->call_finder.job, 0.05);
    }
    settle(app);
}

static void assert_same_calls(const CloseCalls *these, const CloseCalls *those) {
    assert_int_equal(these->list.count, those->list.count);
    for (size_t i = 0; i < these->list.count; i++) {
        const CloseCall *p = &these->list.items[i], *q = &those->list.items[i];
        assert_true(p->start == q->start && p->end == q->end && p->closest == q->closest &&
                    p->kind == q->kind && p->entity == q->entity && p->camera == q->camera &&
                    p->margin == q->margin);
    }
}

TEST(they_all_arrive_and_are_listed) {
    Opened opened;
    open_both(&opened);
    const size_t listed = opened.app->desk->feed.items.count;
    wait_for_calls(opened.app);
    assert_same_calls(&opened.viewing->calls, &opened.whole.calls);
    assert_int_equal(opened.app->desk->feed.items.count, listed + opened.whole.calls.list.count);
    assert_null(opened.app->desk->call_finder.job);
    close_both(&opened);
}

static void draw_map(App *app, MapView *map_view, const Canvas *canvas, const Scene *scene) {
    map_view_draw(map_view, &(Painter){&app->renderer, *canvas, 1}, scene,
                  &(MapViewLayout){.area = canvas_rect(canvas)});
}

TEST(meanwhile_the_map_shows_them_and_the_keys_go_to_them) {
    Opened opened;
    open_both(&opened);
    Canvas canvases[3] = {0};
    MapView map_views[3] = {0};
    const size_t bytes = sizeof(uint32_t) * 480 * 300;
    size_t with_marks = 0;
    Random random = {2};
    for (size_t i = 0; i < COUNT_OF(canvases); i++) assert_true(canvas_create(&canvases[i], 480, 300));
    playback_pause(&opened.whole.playback);
    opened.viewing->view.mode = opened.whole.view.mode = CAMERA_MODE_OVERVIEW;
    for (Millis t = 0, step = 0; step < 60; step++) {
        t = step % 6 ? t + random_below(&random, 1400) - 600 : random_below(&random, SECONDS * 1000);
        playback_seek(&opened.viewing->playback, t);
        playback_seek(&opened.whole.playback, t);
        Scene scenes[] = {viewing_scene(opened.viewing), viewing_scene(&opened.whole),
                          viewing_scene(&opened.whole)};
        scenes[2].calls = &(CloseCalls){0};
        for (size_t i = 0; i < COUNT_OF(scenes); i++)
            draw_map(opened.app, &map_views[i], &canvases[i], &scenes[i]);
        assert_memory_equal(canvases[0].pixels, canvases[1].pixels, bytes);
        with_marks += memcmp(canvases[0].pixels, canvases[2].pixels, bytes) != 0;
        for (int32_t direction = -1; direction <= 1; direction += 2)
            assert_int_equal(viewing_next_highlight(opened.viewing, direction),
                             viewing_next_highlight(&opened.whole, direction));
    }
    assert_true(with_marks > 20);
    for (size_t i = 0; i < COUNT_OF(canvases); i++) {
        map_view_free(&map_views[i]);
        canvas_free(&canvases[i]);
    }
    close_both(&opened);
}

TEST(a_search_finds_them_all_and_its_reel_gets_them_when_they_arrive) {
    Opened opened;
    open_both(&opened);
    Desk *desk = opened.app->desk;
    size_t sightings = 0;
    for (size_t i = 0; i < opened.whole.calls.list.count; i++)
        sightings += opened.whole.calls.list.items[i].kind == CLOSE_CALL_SEEN;
    app_tick(opened.app, 0);
    text_field_set(&desk->search.text, "on:seen");
    settle(opened.app);
    assert_int_equal(desk->search.found.count, sightings);
    desk_show_moments(desk, REEL_IN_TURN, &opened.terminal);
    assert_true(search_has_reel(&desk->search) && desk_stage(desk)->calls.is_partial);
    wait_for_calls(opened.app);
    assert_same_calls(&desk_stage(desk)->calls, &opened.whole.calls);
    close_both(&opened);
}

TEST(a_recap_waits_for_them) {
    Opened opened;
    open_both(&opened);
    app_tick(opened.app, 0);
    app_act(opened.app, ACTION_RECAP);
    app_tick(opened.app, 0);
    settle(opened.app);
    viewing_act(&opened.whole, ACTION_RECAP);
    assert_true(opened.viewing->in_recap && opened.viewing->playback.playing &&
                opened.viewing->recap_at_s == 0);
    assert_true(opened.whole.recap.calls.list.count > 0);
    assert_same_calls(&opened.viewing->recap.calls, &opened.whole.recap.calls);
    assert_int_equal(opened.viewing->recap.stop_count, opened.whole.recap.stop_count);
    close_both(&opened);
}

TEST(closing_ends_the_search) {
    Opened opened;
    open_both(&opened);
    app_tick(opened.app, 0);
    assert_non_null(opened.app->desk->call_finder.job);
    close_both(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(they_all_arrive_and_are_listed),
        IN_SCRATCH_FOLDER(meanwhile_the_map_shows_them_and_the_keys_go_to_them),
        IN_SCRATCH_FOLDER(a_search_finds_them_all_and_its_reel_gets_them_when_they_arrive),
        IN_SCRATCH_FOLDER(a_recap_waits_for_them),
        IN_SCRATCH_FOLDER(closing_ends_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
