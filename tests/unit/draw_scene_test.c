#include "tests/support/random.h"
#include "tests/support/testing.h"
#include "tests/support/wanderers.h"
#include "viewer/scene/map_view.h"

#define WIDTH 600
#define HEIGHT 360
/* Ten pixels to the unit, edge to edge. */
#define HEAD                                                                                                 \
    "{\"format\":\"trailback\",\"version\":1,\"axes\":\"x-y\",\"map\":{\"format\":\"trailback-map\","        \
    "\"version\":1,\"bounds\":[0,0,60,36],"                                                                  \
    "\"floors\":[{\"name\":\"Ground\",\"min\":-1,\"max\":5},{\"name\":\"Upper\",\"min\":5,\"max\":9}]},"     \
    "\"log\":["                                                                                              \
    "{\"t\":0,\"type\":\"spawn\",\"id\":1,\"color\":\"#ff0000\"},"

typedef struct {
    Renderer renderer;
    Canvas played, sought;
} Bench;

static int set_up(void **state) {
    static Bench bench;
    Problems problems = {0};
    *state = &bench;
    return !(renderer_open(&bench.renderer, &problems) && canvas_create(&bench.played, WIDTH, HEIGHT) &&
             canvas_create(&bench.sought, WIDTH, HEIGHT));
}

static int tear_down(void **state) {
    Bench *bench = *state;
    canvas_free(&bench->played);
    canvas_free(&bench->sought);
    renderer_close(&bench->renderer);
    return 0;
}

static void draw(Bench *bench, Stage *stage, const Canvas *canvas, const Screening *screening, bool bare) {
    const Scene scene = screening_scene(screening);
    stage_draw(stage, &(Painter){&bench->renderer, *canvas, 1}, &scene,
               &(StageLayout){.area = canvas_rect(canvas), .bare = bare});
}

static void draw_afresh(Bench *bench, Screening *screening, Millis t, bool bare) {
    Stage stage = {0};
    playback_seek(&screening->playback, t);
    draw(bench, &stage, &bench->sought, screening, bare);
    stage_free(&stage);
}

TEST(seeking_gives_the_same_pixels_as_playing) {
    Bench *bench = *state;
    Random random = {11};
    for (int trial = 0; trial < 24; trial++) {
        Screening screening;
        Stage stage = {0};
        wanderers_open(&screening, (Wanderers){(uint64_t)trial, 9, 60000, true, trial % 5 ? NULL : ""});
        screening.view.mode = (CameraMode)(trial % CAMERA_MODE_COUNT);
        screening.view.trail_mode = (TrailMode)(trial % TRAIL_MODE_COUNT);
        screening.view.followed = 1;
        playback_set_speed(&screening.playback, pow(2, random_between(&random, -1, 6)));
        playback_seek(&screening.playback, 30000);
        playback_play(&screening.playback, trial >= 12);
        for (int frame = 0; frame < 12; frame++) {
            screening_advance(&screening, random_between(&random, 0.01, 0.12));
            draw(bench, &stage, &bench->played, &screening, false);
        }
        draw_afresh(bench, &screening, screening.playback.t, false);
        assert_int_equal(memcmp(bench->played.pixels, bench->sought.pixels, WIDTH * HEIGHT * 4), 0);
        draw_afresh(bench, &screening, labs(screening.playback.t - 500), false);
        assert_int_not_equal(memcmp(bench->played.pixels, bench->sought.pixels, WIDTH * HEIGHT * 4), 0);
        stage_free(&stage);
        screening_close(&screening);
    }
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
    Screening screening;
    screening_open_text(
        &screening, HEAD
        "{\"t\":0,\"type\":\"sample\",\"at\":[[1,0,10]]},{\"t\":10,\"type\":\"sample\",\"at\":[[1,30,10]]},"
        "{\"t\":20,\"type\":\"sample\",\"at\":[[1,60,10]]}]}");
    draw_afresh(bench, &screening, 15000, true);
    assert_int_equal(redness(bench, 45, 10), 255);
    for (int a = 18; a < 43; a++) assert_true(redness(bench, a, 10) < redness(bench, a + 1, 10));
    assert_true(thickness(bench, 19, 10) < thickness(bench, 42, 10));
    assert_true(redness(bench, 14.5, 10) == 0 && redness(bench, 47, 10) == 0);

    screening.view.trail_mode = TRAIL_SO_FAR;
    draw_afresh(bench, &screening, 15000, true);
    assert_true(redness(bench, 2, 10) > 50 && redness(bench, 50, 10) == 0);
    screening.view.trail_mode = TRAIL_WHOLE_MATCH;
    draw_afresh(bench, &screening, 15000, true);
    assert_true(redness(bench, 2, 10) > 50 && redness(bench, 58, 10) > 50);
    screening_close(&screening);
}

TEST(no_line_crosses_a_teleport_or_a_respawn_in_any_trail_mode) {
    Bench *bench = *state;
    Screening screening;
    screening_open_text(
        &screening, HEAD
        "{\"t\":0,\"type\":\"sample\",\"at\":[[1,5,10]]},{\"t\":1,\"type\":\"sample\",\"at\":[[1,10,10]]},"
        "{\"t\":2,\"type\":\"teleport\",\"id\":1,\"pos\":[25,10]},{\"t\":3,\"type\":\"despawn\",\"id\":1,"
        "\"pos\":[30,10]},"
        "{\"t\":3,\"type\":\"spawn\",\"id\":1,\"pos\":[45,10]},{\"t\":4,\"type\":\"sample\",\"at\":[[1,50,10]"
        "]}]}");
    for (TrailMode mode = 0; mode < TRAIL_MODE_COUNT; mode++) {
        screening.view.trail_mode = mode;
        draw_afresh(bench, &screening, 4000, true);
        assert_true(redness(bench, 7, 10) > 50 && redness(bench, 27, 10) > 50 && redness(bench, 47, 10) > 50);
        for (int a = 11; a < 25; a++)
            assert_true(redness(bench, a, 10) == 0 && redness(bench, a + 20, 10) == 0);
    }
    draw_afresh(bench, &screening, 1900, true);
    assert_int_equal(redness(bench, 10, 10), 255);
    screening_close(&screening);
}

TEST(an_entity_on_another_floor_is_dimmed_until_it_is_followed) {
    Bench *bench = *state;
    Screening screening;
    screening_open_text(&screening, HEAD "{\"t\":0,\"type\":\"sample\",\"at\":[[1,30,18,0]]},{\"t\":1,"
                                         "\"type\":\"sample\",\"at\":[[1,30,18,7]]}]}");
    screening.view.trail_ms = 0;
    draw_afresh(bench, &screening, 1000, true);
    assert_in_range(redness(bench, 30, 18), 30, 100);
    screening.view.mode = CAMERA_MODE_FOLLOW;
    screening.view.followed = 1;
    draw_afresh(bench, &screening, 1000, true);
    assert_int_equal(redness(bench, 30, 18), 255);
    screening_close(&screening);
}

static bool is_lit(const Bench *bench, double a, double b) {
    const uint32_t pixel = canvas_row(&bench->sought, (int32_t)((36 - b) * 10))[(int32_t)(a * 10)];
    return (pixel >> 8 & 0xff) > (pixel & 0xff);
}

TEST(the_active_cone_is_lit_and_walls_cast_shadows_in_it) {
    Bench *bench = *state;
    Screening screening;
    screening_open_text(
        &screening,
        "{\"format\":\"trailback\",\"version\":1,\"map\":{\"format\":\"trailback-map\",\"version\":1,"
        "\"bounds\":[0,0,60,36],\"walls\":[{\"points\":[[15,18],[15,30]]}]},\"log\":["
        "{\"t\":0,\"type\":\"camera\",\"id\":\"c\",\"pos\":[5,18],\"heading\":0,\"fov\":60,\"range\":30},{"
        "\"t\":1,\"type\":\"cut\",\"camera\":\"c\"}]}");
    screening.view.mode = CAMERA_MODE_OVERVIEW;
    draw_afresh(bench, &screening, 999, true);
    assert_false(is_lit(bench, 12, 19));
    draw_afresh(bench, &screening, 1000, true);
    assert_true(is_lit(bench, 12, 19) && is_lit(bench, 20, 16));
    assert_true(!is_lit(bench, 20, 20) && !is_lit(bench, 37, 16) && !is_lit(bench, 10, 10));
    screening_close(&screening);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_gives_the_same_pixels_as_playing),
        cmocka_unit_test(a_trail_tapers_and_fades_with_age_and_ends_at_its_length),
        cmocka_unit_test(no_line_crosses_a_teleport_or_a_respawn_in_any_trail_mode),
        cmocka_unit_test(an_entity_on_another_floor_is_dimmed_until_it_is_followed),
        cmocka_unit_test(the_active_cone_is_lit_and_walls_cast_shadows_in_it),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
