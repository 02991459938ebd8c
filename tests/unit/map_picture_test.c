#include "viewer/scene/map_picture.h"

#include "maps/map_art.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"
#include "viewer/raster/bitmap.h"
#include "viewer/raster/bitmap_rows.h"

#define BMP_HEADER_BYTES 54
#define BLACK 0xff000000U

typedef struct {
    Arena storage;
    MapArt *art;
    MapPicture *picture;
    Canvas canvas;
} Scene;

typedef uint32_t Pattern(int32_t x, int32_t y);

static uint32_t speckled(int32_t x, int32_t y) {
    return BLACK | random_next(&(Random){(uint64_t)y << 32 | (uint32_t)x});
}

static uint32_t chequered(int32_t x, int32_t y) {
    return (x + y) % 2 ? 0xffffffffU : BLACK;
}

static void put_number(uint8_t *bytes, uint32_t number) {
    for (int32_t i = 0; i < 4; i++) bytes[i] = (uint8_t)(number >> 8 * i);
}

/* A BMP, being the simplest image to spell. */
static Scene scene_open(Pattern *pattern, int32_t width, int32_t height, int32_t canvas_width,
                        int32_t canvas_height) {
    Scene scene = {0};
    ArtImage image = {.name = "test", .size = BMP_HEADER_BYTES + (size_t)width * height * 4};
    uint8_t *bytes = arena_allocate(&scene.storage, image.size);
    assert_non_null(bytes);
    const uint8_t header[BMP_HEADER_BYTES] = {
        'B', 'M', [10] = BMP_HEADER_BYTES, [14] = 40, [26] = 1, [28] = 32};
    memcpy(bytes, header, sizeof header);
    put_number(bytes + 18, (uint32_t)width);
    put_number(bytes + 22, (uint32_t)-height);
    for (int32_t i = 0; i < width * height; i++)
        put_number(bytes + BMP_HEADER_BYTES + 4 * i, pattern(i % width, i / width));
    image.bytes = bytes;
    assert_true(image_header_read(bytes, image.size, &image.header));
    scene.art = map_art_of_image(&image, &scene.storage);
    scene.picture = map_picture_open(scene.art, &(Problems){0});
    assert_non_null(scene.picture);
    assert_true(canvas_create(&scene.canvas, canvas_width, canvas_height));
    canvas_clear(&scene.canvas, BLACK);
    return scene;
}

static void scene_close(Scene *scene) {
    canvas_free(&scene->canvas);
    map_picture_close(scene->picture);
    arena_free(&scene->storage);
}

static void draw_fitted(const Scene *scene, Axes axes, double opacity) {
    const Viewport viewport = viewport_fit(canvas_rect(&scene->canvas), scene->art->bounds, axes, 0);
    map_picture_draw(scene->picture, &scene->canvas, &viewport, opacity);
}

static void assert_close(uint32_t pixel, uint32_t expected, int32_t levels) {
    for (int32_t shift = 0; shift < 32; shift += 8)
        assert_near(pixel >> shift & 255, expected >> shift & 255, levels);
}

TEST(at_native_size_every_pixel_is_exact_and_upright_in_any_axes) {
    Scene scene = scene_open(speckled, 2101, 7, 2101, 7);
    scene.art->bounds = (PlaneBox){{1e6, -3}, {1e6 + 210.1, -2.3}};
    for (Axes axes = AXES_XY; axes <= AXES_X_MINUS_Y; axes++) {
        draw_fitted(&scene, axes, 1);
        for (int32_t i = 0; i < 2101 * 7; i++) {
            assert_int_equal(canvas_row(&scene.canvas, i / 2101)[i % 2101], speckled(i % 2101, i / 2101));
        }
    }
    scene_close(&scene);
}

TEST(art_that_is_tied_to_its_axes_mirrors_with_its_walls) {
    Scene scene = scene_open(speckled, 9, 5, 9, 5);
    scene.art->tied_to = AXES_X_MINUS_Y;
    draw_fitted(&scene, AXES_XY, 1);
    for (int32_t y = 0; y < 5; y++) assert_int_equal(canvas_row(&scene.canvas, y)[2], speckled(2, 4 - y));
    scene_close(&scene);
}

TEST(fine_detail_turns_grey_when_zoomed_out) {
    for (int32_t side = 1; side < 170; side += 21) {
        Scene scene = scene_open(chequered, 256, 256, side, side);
        draw_fitted(&scene, AXES_XY, 1);
        for (int32_t i = 0; i < side * side; i++)
            assert_close(canvas_row(&scene.canvas, i / side)[i % side], 0xff808080U, 1);
        scene_close(&scene);
    }
}

TEST(opacity_lets_the_canvas_through) {
    Scene scene = scene_open(chequered, 10, 1, 10, 1);
    canvas_clear(&scene.canvas, 0xff0080c0U);
    draw_fitted(&scene, AXES_XY, 0.25);
    assert_close(scene.canvas.pixels[0], 0xff006090U, 1);
    assert_close(scene.canvas.pixels[9], 0xff40a0d0U, 1);
    scene_close(&scene);
}

TEST(bands_make_the_same_picture_at_any_zoom_and_stay_inside_the_bounds) {
    Random random = {2};
    Scene scene = scene_open(speckled, 131, 77, 97, 60);
    Canvas banded;
    assert_true(canvas_create(&banded, 97, 60));
    for (int32_t round = 0; round < 300; round++) {
        const Viewport viewport = {canvas_rect(&banded),
                                   {random_between(&random, -9, 140), random_between(&random, -9, 86)},
                                   exp(random_between(&random, -3, 3) * (round % 4 ? 1 : 12)),
                                   round % 2};
        const int32_t split = random_below(&random, 60);
        const Canvas upper = canvas_clipped(&banded, (Rect){0, 0, 97, split}),
                     lower = canvas_clipped(&banded, (Rect){0, split, 97, 60});
        canvas_clear(&banded, BLACK);
        canvas_clear(&scene.canvas, BLACK);
        map_picture_draw(scene.picture, &scene.canvas, &viewport, 0.7);
        map_picture_draw(scene.picture, &upper, &viewport, 0.7);
        map_picture_draw(scene.picture, &lower, &viewport, 0.7);
        const Rect area = rect_inset(viewport_rect(&viewport, scene.art->bounds), -0.01, -0.01);
        for (int32_t y = 0; y < 60; y++) {
            assert_memory_equal(canvas_row(&banded, y), canvas_row(&scene.canvas, y), 97 * sizeof(uint32_t));
            for (int32_t x = 0; x < 97; x++) {
                assert_true(canvas_row(&banded, y)[x] == BLACK ||
                            rect_contains(area, (ScreenPoint){x + 0.5, y + 0.5}));
            }
        }
    }
    canvas_free(&banded);
    scene_close(&scene);
}

TEST(the_fastest_rows_agree_with_the_portable_ones) {
    enum { WIDTH = 61, SOURCES = 2 * WIDTH };
    const RowPainter painters[] = {row_painter_portable(), row_painter_best()};
    Random random = {3};
    for (int32_t round = 0; round < 2000; round++) {
        uint32_t rows[2][SOURCES], canvases[2][WIDTH], mixed[SOURCES];
        for (int32_t i = 0; i < 2 * SOURCES; i++) {
            rows[i % 2][i / 2] =
                pixel_scale(BLACK | random_next(&random), round % 2 ? 255 : random_next(&random) % 256);
        }
        Columns columns;
        columns.count = 0;
        const double step = round % 7 ? random_between(&random, 0, ROW_MOST_STEP) : ROW_MOST_STEP;
        for (int32_t x = 0; x < WIDTH; x++) {
            columns_add(&columns, (int32_t)(x * step), random_next(&random) % (ROW_FULL_WEIGHT + 1));
            canvases[0][x] = canvases[1][x] = BLACK | random_next(&random);
        }
        const uint32_t weight = random_next(&random) % (ROW_FULL_WEIGHT + 1);
        const uint32_t opacity = round % 3 ? random_next(&random) % ROW_FULL_OPACITY : ROW_FULL_OPACITY;
        for (size_t i = 0; i < 2; i++) {
            painters[i].mix(mixed, rows[0], rows[1], SOURCES, weight);
            painters[i].lay(canvases[i], mixed, &columns, opacity);
        }
        for (int32_t x = 0; x < WIDTH; x++) assert_close(canvases[1][x], canvases[0][x], 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_native_size_every_pixel_is_exact_and_upright_in_any_axes),
        cmocka_unit_test(art_that_is_tied_to_its_axes_mirrors_with_its_walls),
        cmocka_unit_test(fine_detail_turns_grey_when_zoomed_out),
        cmocka_unit_test(opacity_lets_the_canvas_through),
        cmocka_unit_test(bands_make_the_same_picture_at_any_zoom_and_stay_inside_the_bounds),
        cmocka_unit_test(the_fastest_rows_agree_with_the_portable_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
