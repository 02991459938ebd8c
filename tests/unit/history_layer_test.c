#include "viewer/scene/history_layer.h"

#include "tests/support/random.h"
#include "tests/support/scene_bench.h"
#include "viewer/scene/trails.h"

/* What rounding adds up to where many translucent lines cross. */
#define MOST_LEVELS_APART 4

static int32_t levels_apart(const Bench *bench) {
    int32_t most = 0;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        for (int32_t shift = 0; shift < 32; shift += 8) {
            const int32_t apart = abs((int32_t)(bench->played.pixels[i] >> shift & 0xff) -
                                      (int32_t)(bench->sought.pixels[i] >> shift & 0xff));
            most = apart > most ? apart : most;
        }
    }
    return most;
}

/* Every slab as it is, straight onto the ground. */
static void draw_plainly(Bench *bench, const Scene *scene, Lens lens, int32_t slab_count) {
    const Millis slab = history_slab_ms(scene->match);
    lens.viewport = history_viewport(scene, &lens);
    canvas_clear(&bench->sought, THEME_FLOOR);
    for (int32_t i = 0; i < slab_count; i++) {
        strokes_reset(&bench->renderer.strokes, lens.viewport.area);
        trails_add_history(&bench->renderer.strokes, scene, &lens, i * slab, (i + 1) * slab);
        renderer_draw_strokes(&bench->renderer, &bench->sought);
    }
}

static void draw_tiles(Bench *bench, HistoryLayer **layer, const Canvas *canvas, const Scene *scene,
                       const Lens *lens, int32_t slab_count) {
    canvas_clear(canvas, THEME_FLOOR);
    history_layer_draw(layer, &bench->renderer, canvas, scene, lens, slab_count);
}

/* Close enough that no step is under a pixel, since where those are merged depends on where a line begins. */
static Lens random_lens(Random *random) {
    const PlanePoint center = {random_between(random, 15, 45), random_between(random, 10, 26)};
    return (Lens){{{0, 0, WIDTH, HEIGHT}, center, random_between(random, 10, 40), random_below(random, 2)},
                  .scale = random_between(random, 1, 3)};
}

TEST(tiles_show_what_plain_strokes_do) {
    Bench *bench = *state;
    Random random = {3};
    for (uint64_t seed = 0; seed < 12; seed++) {
        Viewing viewing;
        HistoryLayer *layer = NULL;
        wanderers_open(&viewing,
                       (Wanderers){seed, 24, 40000, .eventful = true, .shots = 10 * (int32_t)(seed % 2)});
        viewing.view.is_free = seed % 3 == 0;
        const Scene scene = viewing_scene(&viewing);
        const Lens lens = random_lens(&random);
        draw_tiles(bench, &layer, &bench->played, &scene, &lens, 5);
        draw_plainly(bench, &scene, lens, 5);
        assert_in_range(count_color(&bench->played, canvas_rect(&bench->played), THEME_FLOOR), 0,
                        WIDTH * HEIGHT - 2000);
        assert_in_range(levels_apart(bench), 0, MOST_LEVELS_APART);
        history_layer_free(layer);
        viewing_close(&viewing);
    }
}

TEST(only_a_gliding_view_is_moved_and_by_half_a_pixel_at_most) {
    Random random = {4};
    Viewing viewing;
    wanderers_open(&viewing, (Wanderers){1, 2, .duration = 1000});
    for (int32_t trial = 0; trial < 100; trial++) {
        viewing.view.is_free = trial % 2;
        const Scene scene = viewing_scene(&viewing);
        const Lens lens = random_lens(&random);
        const Viewport on_grid = history_viewport(&scene, &lens);
        const PlanePoint corner = viewport_to_plane(&lens.viewport, (ScreenPoint){WIDTH, HEIGHT});
        assert_near(viewport_to_screen(&on_grid, corner).x, WIDTH, viewing.view.is_free ? 0.501 : 0.001);
        assert_near(viewport_to_screen(&on_grid, corner).y, HEIGHT, viewing.view.is_free ? 0.501 : 0.001);
    }
    viewing_close(&viewing);
}

TEST(kept_tiles_are_what_fresh_ones_would_be) {
    Bench *bench = *state;
    Random random = {5};
    Viewing viewing;
    HistoryLayer *kept = NULL;
    wanderers_open(&viewing, (Wanderers){7, 12, 60000, .eventful = true});
    viewing.view.is_free = true;
    Lens lens = random_lens(&random);
    int32_t slab_count = 4;
    for (int32_t step = 0; step < 150; step++) {
        const double stride = step % 5 ? 1 : 25;
        lens.viewport.center.a =
            clamp(lens.viewport.center.a + random_between(&random, -stride, stride), -5, 60);
        lens.viewport.center.b =
            clamp(lens.viewport.center.b + random_between(&random, -stride, stride), -5, 36);
        if (step % 7 == 0) slab_count = 1 + random_below(&random, 8);
        if (step % 23 == 0) lens.viewport.pixels_per_unit = random_between(&random, 2, 40);
        if (step % 31 == 0) hidden_toggle(&viewing.view.hidden, hidden_entity_key(0));
        const Scene scene = viewing_scene(&viewing);
        HistoryLayer *fresh = NULL;
        draw_tiles(bench, &kept, &bench->played, &scene, &lens, slab_count);
        draw_tiles(bench, &fresh, &bench->sought, &scene, &lens, slab_count);
        assert_memory_equal(bench->played.pixels, bench->sought.pixels, sizeof(uint32_t) * WIDTH * HEIGHT);
        history_layer_free(fresh);
    }
    history_layer_free(kept);
    viewing_close(&viewing);
}

TEST(a_picture_too_large_to_keep_its_tiles_is_drawn_whole_each_time) {
    Bench *bench = *state;
    Viewing viewing;
    HistoryLayer *layer = NULL;
    Canvas large;
    wanderers_open(&viewing, (Wanderers){1, 20, .duration = 30000});
    const Scene scene = viewing_scene(&viewing);
    const Lens lens = {{{0, 0, 4100, 4000}, {220, 218}, 10, true}, .scale = 1};
    assert_true(canvas_create(&large, 4100, 4000));
    large = canvas_clipped(&large, canvas_rect(&bench->played));
    draw_plainly(bench, &scene, lens, 4);
    for (int32_t time = 0; time < 2; time++) {
        draw_tiles(bench, &layer, &large, &scene, &lens, 4);
        canvas_copy(&bench->played, &large, 0, 0);
        assert_in_range(count_color(&bench->played, lens.viewport.area, THEME_FLOOR), 0,
                        WIDTH * HEIGHT - 2000);
        assert_in_range(levels_apart(bench), 0, MOST_LEVELS_APART);
    }
    canvas_free(&large);
    history_layer_free(layer);
    viewing_close(&viewing);
}

TEST(few_points_far_from_the_origin_keep_their_lines_and_their_gaps) {
    Bench *bench = *state;
    Viewing viewing;
    HistoryLayer *layer = NULL;
    open_written(&viewing, "",
                 "{'t':0,'type':'spawn','id':1},{'t':9,'type':'sample','at':[[1,900000001,-900000001]]},"
                 "{'t':12,'type':'describe','id':1,'color':'#00ff00'},"
                 "{'t':30,'type':'sample','at':[[1,900000050,-900000030]]},"
                 "{'t':30,'type':'sample','at':[[1,900000050,-900000010]]},"
                 "{'t':31,'type':'teleport','id':1,'pos':[900000005,-900000030]},"
                 "{'t':32,'type':'describe','id':1,'carried_by':2},"
                 "{'t':33,'type':'describe','id':1,'carried_by':null},"
                 "{'t':34,'type':'sample','at':[[1,900000020,-900000030]]},"
                 "{'t':39,'type':'despawn','id':1,'pos':[900000030,-900000002]}");
    const Scene scene = viewing_scene(&viewing);
    const Lens lens = {{{0, 0, WIDTH, HEIGHT}, {900000030, -900000018}, 9.7, true}, .scale = 1};
    draw_tiles(bench, &layer, &bench->played, &scene, &lens, 5);
    draw_plainly(bench, &scene, lens, 5);
    assert_in_range(count_color(&bench->played, canvas_rect(&bench->played), THEME_FLOOR), 0,
                    WIDTH * HEIGHT - 2000);
    assert_in_range(levels_apart(bench), 0, MOST_LEVELS_APART);
    history_layer_free(layer);
    viewing_close(&viewing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_show_what_plain_strokes_do),
        cmocka_unit_test(only_a_gliding_view_is_moved_and_by_half_a_pixel_at_most),
        cmocka_unit_test(kept_tiles_are_what_fresh_ones_would_be),
        cmocka_unit_test(a_picture_too_large_to_keep_its_tiles_is_drawn_whole_each_time),
        cmocka_unit_test(few_points_far_from_the_origin_keep_their_lines_and_their_gaps),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
