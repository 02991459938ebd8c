/* Shapes in time: which stand and where, what they hide, and how they are drawn. */
#include "tests/support/random.h"
#include "tests/support/scene_bench.h"
#include "tests/support/written_match.h"
#include "viewer/analysis/ghosts.h"

#define SHAPE(t, members) "{'t':" #t ",'type':'shape'," members "},"
#define END "{'t':60,'type':'end'}"
#define RED COLOR_OPAQUE(0xff0000)
#define EVERYWHERE ((Rect){0, 0, WIDTH, HEIGHT})

static const Shape *first_standing(const Match *match, Millis t) {
    ShapeWalk walk = shapes_standing(&match->replay.shapes, SHAPES_ALL, t);
    return shape_walk_next(&walk);
}

TEST(a_move_starts_from_where_the_shape_stood_and_inherits_nothing) {
    Match match =
        written_match("m.json", "",
                      SHAPE(0, "'id':'z','points':[[0,0]],'radius':20,'name':'Ring','over':5")
                          SHAPE(10, "'id':'z','points':[[10,0]],'radius':10,'progress':1,'over':10")
                              SHAPE(15, "'id':'z','points':[[5,8]],'radius':5,'progress':0,'over':2")
                                  SHAPE(30, "'id':'z','points':null") END);
    static const struct {
        Millis t;
        double x, y, radius, progress;
    } EXPECTED[] = {{29999, 5, 8, 5, 0}, {16000, 5, 4, 10, 0.25}, {15000, 5, 0, 15, 0.5}, {0, 0, 0, 20, 0}};
    for (size_t i = 0; i < COUNT_OF(EXPECTED); i++) {
        const Millis t = EXPECTED[i].t;
        const Shape *shape = first_standing(&match, t);
        assert_near(shape_point(shape, 0, t).x, EXPECTED[i].x, 1e-12);
        assert_near(shape_point(shape, 0, t).y, EXPECTED[i].y, 1e-12);
        assert_near(shape_radius(shape, t), EXPECTED[i].radius, 1e-12);
        assert_near(shape_progress(shape, t), EXPECTED[i].progress, 1e-12);
        assert_int_equal(shape->name != NULL, t == 0);
    }
    assert_null(first_standing(&match, 30000));
    match_close(&match);
}

TEST(the_index_finds_what_a_scan_finds_while_it_grows) {
    static const char *const IDS[] = {NULL, NULL, "a", "b", "c"};
    static const Coordinates POINT = {{1, 2}, 2};
    Random random = {1};
    ShapeLog log = {0};
    size_t found = 0;
    for (Millis now = 0; now < 20000; now += random_below(&random, 20)) {
        ShapeRecord record = {IDS[random_below(&random, 5)], .points = &POINT, .point_count = 1};
        if (!record.id || random_below(&random, 3) == 0) record.seconds = exp(random_between(&random, -8, 2));
        if (record.id && random_below(&random, 5) == 0) record.point_count = 0;
        record.blocks_sight = random_below(&random, 4) == 0;
        assert_true(shape_log_add(&log, now, &record, AXES_XY));
        const Millis t = random_below(&random, (int32_t)now + 100);
        const ShapeSet set = (ShapeSet)random_below(&random, SHAPE_SETS);
        ShapeWalk walk = shapes_standing(&log, set, t);
        for (size_t i = 0; i < log.list.count; i++) {
            const Shape *shape = &log.list.items[i];
            if (shape->start > t || shape->end <= t || (set == SHAPES_BLOCKING && !shape->blocks_sight))
                continue;
            assert_ptr_equal(shape_walk_next(&walk), shape);
            found++;
        }
        assert_null(shape_walk_next(&walk));
    }
    assert_true(found > 10000);
    shape_log_free(&log);
}

TEST(ghosts_keep_each_matchs_shapes_apart_and_take_them_away_with_it) {
#define PLAYER "{'t':0,'type':'spawn','id':1,'pos':[0,0]},"
    Match brief =
        written_match("a.json", "", PLAYER SHAPE(0, "'id':'z','points':[[1,1]]") "{'t':5,'type':'end'}");
    Match whole = written_match("b.json", "", PLAYER SHAPE(1, "'id':'z','points':[[2,2]]") END), merged;
    Ghosts ghosts;
    assert_true(ghosts_merge(&ghosts, &merged, (const Match *[]){&brief, &whole}, 2, &(GhostOptions){0},
                             (Progress){0}, &(Problems){0}));
    assert_string_equal(first_standing(&merged, 5000)->id, "1/z");
    assert_string_equal(first_standing(&merged, 5001)->id, "2/z");
    assert_non_null(first_standing(&merged, 60000));
    ghosts_free(&ghosts);
    match_close(&merged);
    match_close(&whole);
    match_close(&brief);
}

TEST(smoke_hides_on_its_own_floor_alone) {
    Match match =
        written_match("m.json", WRITTEN_MAP("'floors':[{'min':0,'max':3},{'min':3,'max':6}]"),
                      "{'t':0,'type':'camera','id':'c','pos':[0,0,4],'heading':0,'fov':60,'range':20},"
                      "{'t':0,'type':'cut','camera':'c'},{'t':0,'type':'spawn','id':1,'pos':[10,0,4]}," SHAPE(
                          5, "'seconds':5,'points':[[10,0,1]],'radius':2,'blocks_sight':true")
                          SHAPE(20, "'seconds':5,'points':[[10,0,4]],'radius':2,'blocks_sight':true") END);
    CloseCalls calls = {0};
    assert_true(close_calls_update(&calls, &match, (Progress){0}));
    assert_int_equal(calls.list.count, 2);
    assert_int_equal(calls.list.items[0].end, 20000);
    assert_int_equal(calls.list.items[1].start, 25000);
    close_calls_free(&calls);
    match_close(&match);
}

static void draw_bare(Bench *bench, const Canvas *canvas, Scene scene) {
    draw_scene(bench, canvas, scene, (MapViewLayout){.bare = true});
}

TEST(progress_runs_round_the_rim_in_the_teams_colour_unless_shapes_are_hidden) {
    Bench *bench = *state;
    Viewing viewing;
    open_written(&viewing, PLAIN_MAP,
                 "{'t':0,'type':'team','name':'a','color':'#ff0000'}," SHAPE(
                     0, "'id':'z','points':[[30,18]],'radius':5,'team':'a','progress':0.5") END);
    draw_bare(bench, &bench->sought, scene_at(&viewing, 1000));
    assert_int_equal(pixel_at(&bench->sought, 350, 180), RED);
    assert_int_equal(count_color(&bench->sought, (Rect){0, 0, 295, HEIGHT}, RED), 0);
    hidden_toggle(&viewing.view.hidden, HIDDEN_SHAPES_KEY);
    draw_bare(bench, &bench->sought, scene_at(&viewing, 1000));
    assert_int_equal(count_color(&bench->sought, EVERYWHERE, RED), 0);
    viewing_close(&viewing);
}

TEST(a_brief_beam_lingers_only_in_fast_play) {
    Bench *bench = *state;
    Viewing viewing;
    open_written(&viewing, PLAIN_MAP, SHAPE(5, "'seconds':0.1,'points':[[10,18],[50,18]]") END);
    draw_bare(bench, &bench->played, scene_at(&viewing, 4999));
    Scene scene = scene_at(&viewing, 5500);
    draw_bare(bench, &bench->sought, scene);
    assert_int_equal(count_changes(bench, EVERYWHERE), 0);
    scene.speed = 16;
    draw_bare(bench, &bench->sought, scene);
    assert_true(count_changes(bench, EVERYWHERE) > 400);
    viewing_close(&viewing);
}

TEST(playing_either_way_gives_the_pixels_that_seeking_does) {
    Bench *bench = *state;
    Viewing viewing;
    open_written(
        &viewing, PLAIN_MAP,
        "{'t':0,'type':'camera','id':'idle','pos':[2,18],'heading':0,'fov':60,'range':40}," SHAPE(
            1, "'id':'s','points':[[10,18]],'radius':1,'blocks_sight':true,'name':'Smoke'")
            SHAPE(2, "'id':'s','points':[[12,18]],'radius':3,'blocks_sight':true,'over':2,'seconds':3") END);
    MapView map_view = {0};
    const MapViewLayout layout = {.area = EVERYWHERE, .bare = true};
    uint32_t behind_smoke[7];
    for (Millis step = 0; step < 26; step++) {
        const Scene scene = scene_at(&viewing, 500 * (step <= 12 ? step : 25 - step));
        canvas_clear(&bench->played, THEME_PANEL);
        map_view_draw(&map_view, &(Painter){&bench->renderer, bench->played, 1}, &scene, &layout);
        draw_bare(bench, &bench->sought, scene);
        assert_int_equal(count_changes(bench, EVERYWHERE), 0);
        if (scene.t % 1000 == 0) behind_smoke[scene.t / 1000] = pixel_at(&bench->played, 333, 183);
    }
    assert_int_not_equal(behind_smoke[0], behind_smoke[3]);
    assert_int_equal(behind_smoke[0], behind_smoke[5]);
    map_view_free(&map_view);
    viewing_close(&viewing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_starts_from_where_the_shape_stood_and_inherits_nothing),
        cmocka_unit_test(the_index_finds_what_a_scan_finds_while_it_grows),
        cmocka_unit_test(ghosts_keep_each_matchs_shapes_apart_and_take_them_away_with_it),
        cmocka_unit_test(smoke_hides_on_its_own_floor_alone),
        cmocka_unit_test(progress_runs_round_the_rim_in_the_teams_colour_unless_shapes_are_hidden),
        cmocka_unit_test(a_brief_beam_lingers_only_in_fast_play),
        cmocka_unit_test(playing_either_way_gives_the_pixels_that_seeking_does),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
