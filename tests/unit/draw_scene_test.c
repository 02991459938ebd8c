#include "tests/support/random.h"
#include "tests/support/scene_bench.h"
#include "viewer/scene/sprite_shapes.h"

/* Ten pixels to the unit, edge to edge. */
#define HEAD                                                                                                 \
    "{\"format\":\"trailback\",\"version\":1,\"axes\":\"x-y\",\"map\":{\"format\":\"trailback-map\","        \
    "\"version\":1,\"bounds\":[0,0,60,36],"                                                                  \
    "\"floors\":[{\"name\":\"Ground\",\"min\":-1,\"max\":5},{\"name\":\"Upper\",\"min\":5,\"max\":9}]},"     \
    "\"log\":["                                                                                              \
    "{\"t\":0,\"type\":\"spawn\",\"id\":1,\"color\":\"#ff0000\"},"

static void draw(Bench *bench, MapView *map_view, const Canvas *canvas, const Viewing *viewing, bool bare) {
    const Scene scene = viewing_scene(viewing);
    map_view_draw(map_view, &(Painter){&bench->renderer, *canvas, 1}, &scene,
                  &(MapViewLayout){.area = canvas_rect(canvas), .bare = bare});
}

static void draw_afresh(Bench *bench, Viewing *viewing, Millis t, bool bare) {
    MapView map_view = {0};
    playback_seek(&viewing->playback, t);
    draw(bench, &map_view, &bench->sought, viewing, bare);
    map_view_free(&map_view);
}

TEST(seeking_gives_the_same_pixels_as_playing) {
    Bench *bench = *state;
    Random random = {11};
    for (int trial = 0; trial < 24; trial++) {
        Viewing viewing;
        MapView map_view = {0};
        wanderers_open(&viewing, (Wanderers){(uint64_t)trial, 9, 60000, true, .map = trial % 5 ? NULL : ""});
        viewing.view.mode = (CameraMode)(trial % CAMERA_MODE_COUNT);
        viewing.view.trail_mode = (TrailMode)(trial % TRAIL_MODE_COUNT);
        viewing.view.followed = 1;
        playback_set_speed(&viewing.playback, pow(2, random_between(&random, -1, 6)));
        playback_seek(&viewing.playback, 30000);
        playback_play(&viewing.playback, trial >= 12);
        for (int frame = 0; frame < 12; frame++) {
            viewing_advance(&viewing, random_between(&random, 0.01, 0.12));
            draw(bench, &map_view, &bench->played, &viewing, false);
        }
        draw_afresh(bench, &viewing, viewing.playback.t, false);
        assert_int_equal(memcmp(bench->played.pixels, bench->sought.pixels, WIDTH * HEIGHT * 4), 0);
        draw_afresh(bench, &viewing, labs(viewing.playback.t - 500), false);
        assert_int_not_equal(memcmp(bench->played.pixels, bench->sought.pixels, WIDTH * HEIGHT * 4), 0);
        map_view_free(&map_view);
        viewing_close(&viewing);
    }
}

TEST(a_crowd_with_icons_looks_as_if_each_were_drawn_in_turn) {
    Bench *bench = *state;
    Viewing viewing;
    Sprites sprites = {0};
    Random random = {12};
    wanderers_open(&viewing, (Wanderers){1, 1, .duration = 1000});
    const Scene scene = viewing_scene(&viewing);
    const Lens lens = {{.area = {0, 0, WIDTH, HEIGHT}}, .scale = 1};
    canvas_clear(&bench->played, THEME_FLOOR);
    canvas_clear(&bench->sought, THEME_FLOOR);
    for (int32_t i = 0; i < 500; i++) {
        Sprite sprite = {.kind = i % 5 ? KIND_PLAYER : KIND_OBJECT,
                         .carrier = NOBODY,
                         .at = {random_between(&random, 0, WIDTH), random_between(&random, 0, HEIGHT)},
                         .radius_px = 9,
                         .outer_px = 13,
                         .heading_deg = i,
                         .health = i % 4 / 3.0,
                         .opacity = 0.8,
                         .icon = i % 3 ? "shield" : NULL,
                         .icon_px = 20,
                         .color = COLOR_OPAQUE(random_next(&random))};
        assert_true(ARRAY_PUSH(sprites, sprite));
        sprites_draw(&(Sprites){&sprite, 1, 1}, &(Painter){&bench->renderer, bench->sought, 1}, &scene,
                     &lens);
    }
    sprites_draw(&sprites, &(Painter){&bench->renderer, bench->played, 1}, &scene, &lens);
    assert_in_range(count_color(&bench->played, lens.viewport.area, THEME_FLOOR), 0, WIDTH * HEIGHT / 2);
    assert_int_equal(count_changes(bench, lens.viewport.area), 0);
    ARRAY_FREE(sprites);
    viewing_close(&viewing);
}

/* How red a place is: 0 on bare floor, and 255 under the opaque entity. */
static int redness(const Bench *bench, double a, double b) {
    const uint32_t pixel = canvas_row(&bench->sought, (int32_t)(b * 10))[(int32_t)(a * 10)];
    return (int)greater((int)(pixel >> 16 & 0xff) - (int)(pixel >> 8 & 0xff), 0);
}

static int thickness(const Bench *bench, double a, double b) {
    int rows = 0;
    for (int row = -6; row <= 6; row++) rows += redness(bench, a, b + row / 10.0) > 0;
    return rows;
}

TEST(a_trail_tapers_and_fades_with_age_and_ends_at_its_length) {
    Bench *bench = *state;
    Viewing viewing;
    viewing_open_text(
        &viewing, HEAD
        "{\"t\":0,\"type\":\"sample\",\"at\":[[1,0,10]]},{\"t\":10,\"type\":\"sample\",\"at\":[[1,30,10]]},"
        "{\"t\":20,\"type\":\"sample\",\"at\":[[1,60,10]]}]}");
    draw_afresh(bench, &viewing, 15000, true);
    assert_int_equal(redness(bench, 45, 10), 255);
    for (int a = 18; a < 43; a++) assert_true(redness(bench, a, 10) < redness(bench, a + 1, 10));
    assert_true(thickness(bench, 19, 10) < thickness(bench, 42, 10));
    assert_true(redness(bench, 14.5, 10) == 0 && redness(bench, 47, 10) == 0);

    viewing.view.trail_mode = TRAIL_SO_FAR;
    draw_afresh(bench, &viewing, 15000, true);
    assert_true(redness(bench, 2, 10) > 50 && redness(bench, 50, 10) == 0);
    viewing.view.trail_mode = TRAIL_WHOLE_MATCH;
    draw_afresh(bench, &viewing, 15000, true);
    assert_true(redness(bench, 2, 10) > 50 && redness(bench, 58, 10) > 50);
    viewing_close(&viewing);
}

TEST(no_line_crosses_a_teleport_or_a_respawn_in_any_trail_mode) {
    Bench *bench = *state;
    Viewing viewing;
    viewing_open_text(
        &viewing, HEAD
        "{\"t\":0,\"type\":\"sample\",\"at\":[[1,5,10]]},{\"t\":1,\"type\":\"sample\",\"at\":[[1,10,10]]},"
        "{\"t\":2,\"type\":\"teleport\",\"id\":1,\"pos\":[25,10]},{\"t\":3,\"type\":\"despawn\",\"id\":1,"
        "\"pos\":[30,10]},"
        "{\"t\":3,\"type\":\"spawn\",\"id\":1,\"pos\":[45,10]},{\"t\":4,\"type\":\"sample\",\"at\":[[1,50,10]"
        "]}]}");
    for (TrailMode mode = 0; mode < TRAIL_MODE_COUNT; mode++) {
        viewing.view.trail_mode = mode;
        draw_afresh(bench, &viewing, 4000, true);
        assert_true(redness(bench, 7, 10) > 50 && redness(bench, 27, 10) > 50 && redness(bench, 47, 10) > 50);
        for (int a = 11; a < 25; a++)
            assert_true(redness(bench, a, 10) == 0 && redness(bench, a + 20, 10) == 0);
    }
    draw_afresh(bench, &viewing, 1900, true);
    assert_int_equal(redness(bench, 10, 10), 255);
    viewing_close(&viewing);
}

TEST(an_entity_on_another_floor_is_dimmed_until_it_is_followed) {
    Bench *bench = *state;
    Viewing viewing;
    viewing_open_text(&viewing, HEAD "{\"t\":0,\"type\":\"sample\",\"at\":[[1,30,18,0]]},{\"t\":1,"
                                     "\"type\":\"sample\",\"at\":[[1,30,18,7]]}]}");
    viewing.view.trail_ms = 0;
    draw_afresh(bench, &viewing, 1000, true);
    assert_in_range(redness(bench, 30, 18), 30, 100);
    viewing.view.mode = CAMERA_MODE_FOLLOW;
    viewing.view.followed = 1;
    draw_afresh(bench, &viewing, 1000, true);
    assert_int_equal(redness(bench, 30, 18), 255);
    viewing_close(&viewing);
}

static bool is_lit(const Bench *bench, double a, double b) {
    const uint32_t pixel = canvas_row(&bench->sought, (int32_t)((36 - b) * 10))[(int32_t)(a * 10)];
    return (pixel >> 8 & 0xff) > (pixel & 0xff);
}

TEST(the_active_cone_is_lit_and_walls_cast_shadows_in_it) {
    Bench *bench = *state;
    Viewing viewing;
    viewing_open_text(
        &viewing,
        "{\"format\":\"trailback\",\"version\":1,\"map\":{\"format\":\"trailback-map\",\"version\":1,"
        "\"bounds\":[0,0,60,36],\"walls\":[{\"points\":[[15,18],[15,30]]}]},\"log\":["
        "{\"t\":0,\"type\":\"camera\",\"id\":\"c\",\"pos\":[5,18],\"heading\":0,\"fov\":60,\"range\":30},{"
        "\"t\":1,\"type\":\"cut\",\"camera\":\"c\"}]}");
    viewing.view.mode = CAMERA_MODE_OVERVIEW;
    draw_afresh(bench, &viewing, 999, true);
    assert_false(is_lit(bench, 12, 19));
    draw_afresh(bench, &viewing, 1000, true);
    assert_true(is_lit(bench, 12, 19) && is_lit(bench, 20, 16));
    assert_true(!is_lit(bench, 20, 20) && !is_lit(bench, 37, 16) && !is_lit(bench, 10, 10));
    viewing_close(&viewing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_gives_the_same_pixels_as_playing),
        cmocka_unit_test(a_crowd_with_icons_looks_as_if_each_were_drawn_in_turn),
        cmocka_unit_test(a_trail_tapers_and_fades_with_age_and_ends_at_its_length),
        cmocka_unit_test(no_line_crosses_a_teleport_or_a_respawn_in_any_trail_mode),
        cmocka_unit_test(an_entity_on_another_floor_is_dimmed_until_it_is_followed),
        cmocka_unit_test(the_active_cone_is_lit_and_walls_cast_shadows_in_it),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
