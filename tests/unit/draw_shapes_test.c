#include "tests/support/random.h"
#include "tests/support/testing.h"

#include "formats/base/geometry.h"
#include "viewer/raster/bitmap.h"
#include "viewer/raster/blend.h"
#include "viewer/raster/desktop/text_runs.h"
#include "viewer/raster/shapes.h"
#include "viewer/raster/strokes.h"
#include "viewer/raster/text.h"

#define SIDE 150
#define WHITE COLOR_OPAQUE(0xffffff)

static Canvas black_canvas(void) {
    Canvas canvas;
    assert_true(canvas_create(&canvas, SIDE, SIDE));
    canvas_clear(&canvas, 0);
    return canvas;
}

static int level(const Canvas *canvas, int x, int y) {
    return (int)(canvas_row(canvas, y)[x] & 0xff);
}

/* The area that has been painted white, in pixels. Clears the canvas. */
static double take_ink(const Canvas *canvas) {
    double ink = 0;
    for (int i = 0; i < SIDE * SIDE; i++) ink += level(canvas, i % SIDE, i / SIDE) / 255.0;
    canvas_clear(canvas, 0);
    return ink;
}

TEST(shapes_cover_their_true_area) {
    Canvas canvas = black_canvas();
    shape_disc(&canvas, (ScreenPoint){70.3, 71.8}, 40, WHITE);
    assert_near(take_ink(&canvas), PI * 1600, 3);
    shape_ring(&canvas, (ScreenPoint){70.3, 71.8}, 40, 2, WHITE);
    assert_near(take_ink(&canvas), PI * (1600 - 38 * 38), 3);
    shape_rect(&canvas, (Rect){10.5, 20.25, 30, 40}, WHITE);
    assert_near(take_ink(&canvas), 1200, 1.5);
    shape_outline(&canvas, (Rect){10, 20, 30, 40}, 0, 1, WHITE);
    assert_near(take_ink(&canvas), 1200 - 28 * 38, 0);
    shape_polygon(&canvas, (ScreenPoint[]){{10.2, 10.7}, {110.2, 30.7}, {40.2, 140.7}}, 3, WHITE);
    assert_near(take_ink(&canvas), (100 * 130 - 20 * 30) / 2.0, 1.5);
    shape_polygon(&canvas, (ScreenPoint[]){{-1e9, -1e9}, {1e9, 1e9}, {-1e9, 1e9}}, 3, WHITE);
    assert_near(take_ink(&canvas), SIDE * SIDE / 2.0, 1.5);
    canvas_free(&canvas);
}

static void draw_checked(const Strokes *strokes, const Canvas *canvas, bool portable) {
    StrokeMask mask = {.portable = portable};
    strokes_draw(strokes, canvas, &mask);
    for (size_t i = 0; i < mask.weights.count; i++) {
        if (mask.weights.items[i]) fail_msg("the mask was left dirty at %zu", i);
    }
    stroke_mask_free(&mask);
}

TEST(a_translucent_stroke_is_even_through_its_joints_and_crossings) {
    Canvas canvas = black_canvas();
    Strokes strokes = {0};
    strokes_reset(&strokes, canvas_rect(&canvas));
    strokes_begin(&strokes, color_fade(WHITE, 0.5));
    strokes_move(&strokes, stroke_point((ScreenPoint){5, 63.5}, 3, 1));
    for (int x = 8; x <= 140; x += 3) strokes_line(&strokes, stroke_point((ScreenPoint){x, 63.5}, 3, 1));
    strokes_line(&strokes, stroke_point((ScreenPoint){70, 10}, 3, 1));
    strokes_line(&strokes, stroke_point((ScreenPoint){70, 140}, 3, 1));
    draw_checked(&strokes, &canvas, false);
    for (int x = 5; x < 140; x++) {
        assert_int_equal(level(&canvas, x, 63), 128);
        assert_int_equal(level(&canvas, x, 64), 128);
    }
    assert_int_equal(level(&canvas, 30, 66), 64);
    assert_int_equal(level(&canvas, 30, 67), 0);
    strokes_free(&strokes);
    canvas_free(&canvas);
}

TEST(a_line_from_far_outside_lands_where_it_should) {
    Canvas canvas = black_canvas();
    Strokes strokes = {0};
    strokes_reset(&strokes, canvas_rect(&canvas));
    strokes_begin(&strokes, WHITE);
    strokes_move(&strokes, stroke_point((ScreenPoint){-1e11, -1e11}, 1, 1));
    strokes_line(&strokes, stroke_point((ScreenPoint){1e11, 1e11}, 1, 1));
    draw_checked(&strokes, &canvas, false);
    for (int i = 2; i < SIDE; i++) assert_true(level(&canvas, i, i) == 255 && level(&canvas, i - 2, i) < 30);
    strokes_free(&strokes);
    canvas_free(&canvas);
}

TEST(vector_and_portable_strokes_agree_within_two_levels) {
    if (!blend_has_vectors()) skip();
    Random random = {7};
    Canvas canvases[2] = {black_canvas(), black_canvas()};
    Strokes strokes = {0};
    for (int trial = 0; trial < 60; trial++) {
        const Rect clip = {random_below(&random, 20), random_below(&random, 20),
                           100 + random_below(&random, 60), 130};
        strokes_reset(&strokes, clip);
        for (int point = 0; point < 120; point++) {
            const double reach = point % 7 ? 6 : 150;
            if (point % 30 == 0) strokes_begin(&strokes, random_next(&random) | 0x40000000U);
            const ScreenPoint at = {clamp(strokes.pen.x + random_between(&random, -reach, reach), -20, 170),
                                    clamp(strokes.pen.y + random_between(&random, -reach, reach), -20, 170)};
            strokes_line(&strokes,
                         stroke_point(at, random_between(&random, 0.1, 5), random_between(&random, 0, 1)));
        }
        for (int i = 0; i < 2; i++) {
            const Canvas clipped = canvas_clipped(&canvases[i], clip);
            canvas_clear(&canvases[i], 0x203040);
            draw_checked(&strokes, &clipped, i);
        }
        const uint8_t *p = (const uint8_t *)canvases[0].pixels, *q = (const uint8_t *)canvases[1].pixels;
        for (int i = 0; i < SIDE * SIDE * 4; i++) {
            if (abs(p[i] - q[i]) > 2) fail_msg("trial %d, byte %d: %d and %d", trial, i, p[i], q[i]);
        }
        assert_true(take_ink(&canvases[0]) > SIDE * SIDE * 0x40 / 255.0 * 0.8);
    }
    strokes_free(&strokes);
    canvas_free(&canvases[0]);
    canvas_free(&canvases[1]);
}

TEST(vector_and_portable_blends_are_the_same) {
    Random random = {8};
    uint32_t pixels[2][261];
    uint8_t weights[261];
    for (int i = 0; i < 261; i++) {
        pixels[0][i] = pixels[1][i] = COLOR_OPAQUE(random_next(&random));
        weights[i] = (uint8_t)i;
    }
    blend_weighted(pixels[0], weights, 261, 0x12f0a5);
    blend_weighted_portable(pixels[1], weights, 261, 0x12f0a5);
    assert_memory_equal(pixels[0], pixels[1], sizeof pixels[0]);
    assert_int_equal(pixels[0][255], 0xff12f0a5);
}

TEST(a_row_of_premultiplied_pixels_is_laid_as_each_alone_is) {
    Random random = {8};
    for (int trial = 0; trial < 500; trial++) {
        uint32_t pixels[29], over[29], expected[29];
        for (size_t i = 0; i < COUNT_OF(pixels); i++) {
            pixels[i] = COLOR_OPAQUE(random_next(&random));
            over[i] = pixel_blend(0, random_next(&random), (uint32_t)random_below(&random, 256));
            expected[i] = pixel_over(pixels[i], over[i]);
            assert_int_equal(expected[i] >> 24, 255);
        }
        blend_premultiplied(pixels, over, COUNT_OF(pixels));
        assert_memory_equal(pixels, expected, sizeof pixels);
    }
}

TEST(a_segment_covers_each_pixel_by_its_distance) {
    Random random = {9};
    Canvas canvas = black_canvas();
    Strokes strokes = {0};
    for (int trial = 0; trial < 100; trial++) {
        const PlanePoint from = {random_between(&random, -9, 159), random_between(&random, -9, 159)};
        const PlanePoint to = plane_step(from, trial % 4 ? random_between(&random, 0, 360) : 22.5 * trial,
                                         random_between(&random, 0.1, 80));
        const double radius = random_between(&random, 0.5, 12);
        strokes_reset(&strokes, canvas_rect(&canvas));
        strokes_begin(&strokes, WHITE);
        strokes_move(&strokes, stroke_point((ScreenPoint){from.a, from.b}, radius, 1));
        strokes_line(&strokes, stroke_point((ScreenPoint){to.a, to.b}, radius, 1));
        canvas_clear(&canvas, 0);
        draw_checked(&strokes, &canvas, trial % 3 == 0);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int x = i % SIDE, y = i / SIDE;
            const PlanePoint center = {x + 0.5, y + 0.5};
            const double distance = plane_distance(center, plane_nearest_on_segment(center, from, to));
            assert_near(level(&canvas, x, y), 255 * clamp(radius + 0.5 - distance, 0, 1), 1.5);
        }
    }
    strokes_free(&strokes);
    canvas_free(&canvas);
}

TEST(each_script_gets_a_font_that_has_it_and_runs_its_own_way) {
    Faces faces;
    assert_true(faces_open(&faces));
    static const char *const NAMES[] = {"玩家",   "プレイヤー", "플레이어", "ผู้เล่น",
                                        "खिलाड़ी", "لاعب",       "שחקן",     "Игрок"};
    TextRun runs[MOST_TEXT_RUNS];
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        uint32_t first = 0;
        utf8_decode(NAMES[i], strlen(NAMES[i]), &first);
        assert_true(text_runs_split(&faces, WEIGHT_BOLD, NAMES[i], runs) > 0);
        assert_true(faces_cover(&faces, WEIGHT_BOLD, runs[0].font, first));
        assert_int_equal(runs[0].right_to_left, i == 5 || i == 6);
    }
    const size_t count = text_runs_split(&faces, WEIGHT_REGULAR, "Hit לאן 7", runs);
    assert_true(count >= 3 && runs[0].start == 0 && runs[1].right_to_left && !runs[count - 1].right_to_left);
    faces_close(&faces);
}

TEST(text_stays_inside_its_box) {
    Problems problems = {0};
    Fonts *fonts = fonts_open(&problems);
    Canvas canvas = black_canvas();
    const TextStyle style = {14, WHITE, .weight = WEIGHT_REGULAR};
    assert_in_range(
        text_draw(&canvas, fonts, (Rect){10, 10, 60, 20}, "A name that is \xff far\ttoo long", style), 40,
        60);
    shape_rect(&canvas, (Rect){10, 10, 60, 20}, COLOR_OPAQUE(0));
    assert_near(take_ink(&canvas), 0, 0);
    assert_near(text_draw_wrapped(&canvas, fonts, (Rect){0, 0, 70, 150}, "three short lines", style),
                2.5 * 14 * 1.45, 0.51 * 14 * 1.45);
    assert_true(take_ink(&canvas) > 100);
    canvas_free(&canvas);
    fonts_close(fonts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_cover_their_true_area),
        cmocka_unit_test(a_translucent_stroke_is_even_through_its_joints_and_crossings),
        cmocka_unit_test(a_line_from_far_outside_lands_where_it_should),
        cmocka_unit_test(vector_and_portable_strokes_agree_within_two_levels),
        cmocka_unit_test(vector_and_portable_blends_are_the_same),
        cmocka_unit_test(a_row_of_premultiplied_pixels_is_laid_as_each_alone_is),
        cmocka_unit_test(a_segment_covers_each_pixel_by_its_distance),
        cmocka_unit_test(each_script_gets_a_font_that_has_it_and_runs_its_own_way),
        cmocka_unit_test(text_stays_inside_its_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
