#include "viewer/analysis/comparison.h"

#include "tests/support/written_match.h"
#include "viewer/scene/heat_layer.h"
#include "viewer/scene/heat_ramp.h"

#define THERE_AND_BACK                                                                                       \
    "{'t':0,'type':'sample','at':[[1,-2,0.5]]},{'t':4,'type':'sample','at':[[1,2,0.5]]},"                    \
    "{'t':12,'type':'sample','at':[[1,-2,0.5]]}"
#define FAR_AWAY                                                                                             \
    "{'t':0,'type':'sample','at':[[1,-1,0.5],[2,1,1]]},{'t':9,'type':'sample','at':[[1,900,700]]}"
#define BACKGROUND 0xff101010U

static void add(Heat *heat, const char *header, const char *log) {
    Match match = written_match("a.json", header, log);
    Problems problems = {0};
    assert_true(heat_add(heat, &match, (Progress){0}, &problems));
    match_close(&match);
}

static double heat_value_at(const Heat *heat, PlanePoint point) {
    return heat_cell_value(heat, (int32_t)clamp(floor(point.a / heat->cell), -1e9, 1e9),
                           (int32_t)floor(point.b / heat->cell));
}

TEST(a_leg_gives_each_cell_the_seconds_that_it_spent_there) {
    Heat heat = {.options = {.cell = 1}};
    add(&heat, "", THERE_AND_BACK);
    assert_int_equal(heat_table(&heat)->cells.count, 4);
    for (int32_t column = -2; column < 2; column++) assert_near(heat_cell_value(&heat, column, 0), 3, 0);
    assert_near(heat_value_at(&heat, (PlanePoint){-0.1, 0.9}), 3, 0);
    assert_near(heat_value_at(&heat, (PlanePoint){1e300, 0}), 0, 0);
    heat_free(&heat);
}

TEST(a_diagonal_through_corners_touches_no_cell_beside_it) {
    Heat heat = {.options = {.of = HEAT_OF_VISITORS, .cell = 1}};
    add(&heat, "", "{'t':0,'type':'sample','at':[[1,0,0]]},{'t':3,'type':'sample','at':[[1,3,3]]}");
    assert_near(heat_total(&heat), 3, 0);
    heat_free(&heat);
}

static void assert_same_cells(const Heat *heat, const Heat *expected) {
    const CellTable *table = heat_table(expected);
    assert_int_equal(heat_table(heat)->cells.count, table->cells.count);
    for (size_t i = 0; i < table->cells.count; i++) {
        const HeatCell *cell = &table->cells.items[i];
        assert_int_equal(cell_table_amount(heat_table(heat), cell->column, cell->row), cell->amount);
    }
}

TEST(a_grid_that_grew_or_was_merged_equals_one_made_at_its_final_size) {
    for (HeatMeasure of = HEAT_OF_TIME; of <= HEAT_OF_VISITORS; of++) {
        Heat grown = {.options = {.of = of}}, small = grown, large = grown,
             fixed = {.options = {.of = of, .cell = of == HEAT_OF_TIME ? 8 : 16}};
        Problems problems = {0};
        Heat *const heats[] = {&grown, &fixed, &small, &large};
        for (size_t i = 0; i < 3; i++) add(heats[i], "", THERE_AND_BACK);
        for (size_t i = 0; i < 4; i++) {
            if (heats[i] != &small) add(heats[i], "", FAR_AWAY);
        }
        assert_true(small.cell < 0.2 && grown.cell == fixed.cell);
        assert_true(heat_merge(&large, &small, &problems));
        assert_same_cells(&grown, &fixed);
        assert_same_cells(&large, &fixed);
        assert_int_equal(large.match_count, 2);
        for (size_t i = 0; i < 4; i++) heat_free(heats[i]);
    }
}

TEST(a_stray_point_far_off_the_map_is_counted_and_leaves_the_cell_alone) {
    Heat heat = {0};
    add(&heat, "'map':'museum',",
        "{'t':0,'type':'sample','at':[[1,5,5]]},{'t':2,'type':'sample','at':[[1,9000,5]]}");
    assert_near(heat.cell, 0.5, 0);
    assert_near(heat_total(&heat), 2, 0);
    heat_free(&heat);
}

TEST(the_moments_behind_a_cell_are_its_stays_with_the_longest_first) {
    Heat heat = {.options = {.cell = 1}};
    add(&heat, "", THERE_AND_BACK);
    Match match = written_match("a.json", "", THERE_AND_BACK);
    Moments moments = {0};
    const PlaneBox spot = heat_spot(&heat, (PlanePoint){0.3, 0.3}, 0);
    assert_true(heat_moments_add(&moments, &heat.options, spot, &match, 5, (Progress){0}));
    assert_true(moments.count == 2);
    assert_int_equal(moments.items[0].match, 5);
    assert_int_equal(moments.items[0].t, 6000);
    assert_near(moments.items[0].weight, 2, 1e-9);
    assert_int_equal(moments.items[1].t, 2000);
    moments.count = 0;
    assert_true(
        heat_moments_add(&moments, &(HeatOptions){.of = HEAT_OF_VISITORS}, spot, &match, 0, (Progress){0}));
    assert_int_equal(moments.count, 1);
    assert_int_equal(moments.items[0].t, 2000);
    ARRAY_FREE(moments);
    match_close(&match);
    heat_free(&heat);
}

TEST(groups_are_ordered_as_people_would) {
    const Filter listed = {.tags = {"k=z", "k=a"}, .tag_count = 2}, none = {0};
    const char *const pairs[][2] = {
        {"before", "after"}, {"old", "new"}, {"2.25", "2.5"}, {"-3", "1"}, {"v9", "v10"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_true(comparison_order(&none, "k", pairs[i][0], pairs[i][1]) < 0);
        assert_true(comparison_order(&none, "k", pairs[i][1], pairs[i][0]) > 0);
    }
    assert_true(comparison_order(&listed, "k", "z", "a") < 0);
}

static Canvas blank_canvas(void) {
    Canvas canvas;
    assert_true(canvas_create(&canvas, 100, 100));
    canvas_clear(&canvas, BACKGROUND);
    return canvas;
}

TEST(heat_lies_on_its_cell_whichever_way_is_up_and_however_it_is_clipped) {
    Heat heat = {.options = {.cell = 1}};
    add(&heat, "", "{'t':0,'type':'sample','at':[[1,2.5,7.5]]},{'t':4,'type':'end'}");
    HeatLayer layer;
    assert_true(heat_layer_create(&layer, &heat, "m"));
    assert_string_equal(layer.caption, "Seconds per 1 m cell");
    assert_near(layer.top, 4, 0);
    for (Axes axes = AXES_XY; axes <= AXES_X_MINUS_Y; axes++) {
        Canvas whole = blank_canvas(), tiled = blank_canvas();
        const Viewport viewport = viewport_fit(canvas_rect(&whole), (PlaneBox){{0, 0}, {10, 10}}, axes, 0);
        heat_layer_draw(&layer, &whole, &viewport);
        for (int32_t i = 0; i < 25 * 25; i++) {
            const int32_t left = i % 25 * 4, top = i / 25 * 4;
            const Canvas tile = canvas_clipped(&tiled, (Rect){left, top, 4, 4});
            heat_layer_draw(&layer, &tile, &viewport);
        }
        const int32_t y = axes == AXES_XY ? 25 : 75;
        assert_true((canvas_row(&whole, y)[25] >> 8 & 255) > 200);
        assert_int_equal(canvas_row(&whole, y)[37], BACKGROUND);
        assert_int_equal(canvas_row(&whole, 100 - y)[25], BACKGROUND);
        for (int32_t row = 0; row < 100; row++)
            assert_memory_equal(canvas_row(&whole, row), canvas_row(&tiled, row), 400);
        canvas_free(&whole);
        canvas_free(&tiled);
    }
    heat_layer_free(&layer);
    heat_free(&heat);
}

/* CIE L*, which is another measure than the one that the ramp is made in. */
static double lightness_of(Color color) {
    const double weights[] = {0.0722, 0.7152, 0.2126};
    double luminance = 0;
    for (size_t i = 0; i < 3; i++)
        luminance += weights[i] * pow(((color >> 8 * i & 255) / 255.0 + 0.055) / 1.055, 2.4);
    return 116 * cbrt(luminance) - 16;
}

TEST(the_ramps_lighten_in_even_steps) {
    for (int32_t i = 0; i < 10; i++) {
        assert_near(lightness_of(heat_ramp_rising((i + 1) / 10.0)) - lightness_of(heat_ramp_rising(i / 10.0)),
                    7.6, 1.6);
        assert_near(lightness_of(heat_ramp_diverging(i / 10.0)), lightness_of(heat_ramp_diverging(-i / 10.0)),
                    4);
    }
    assert_int_equal(heat_ramp_rising(0) >> 24, 0);
    assert_int_equal(heat_ramp_diverging(0) >> 24, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_leg_gives_each_cell_the_seconds_that_it_spent_there),
        cmocka_unit_test(a_diagonal_through_corners_touches_no_cell_beside_it),
        cmocka_unit_test(a_grid_that_grew_or_was_merged_equals_one_made_at_its_final_size),
        cmocka_unit_test(a_stray_point_far_off_the_map_is_counted_and_leaves_the_cell_alone),
        cmocka_unit_test(the_moments_behind_a_cell_are_its_stays_with_the_longest_first),
        cmocka_unit_test(groups_are_ordered_as_people_would),
        cmocka_unit_test(heat_lies_on_its_cell_whichever_way_is_up_and_however_it_is_clipped),
        cmocka_unit_test(the_ramps_lighten_in_even_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
