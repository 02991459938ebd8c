/* What goes round the scene: arrows, the inset, the camera's name; and the floor plan of a match with no map.
 */
#include "tests/support/scene_bench.h"
#include "viewer/scene/edge_arrows.h"
#include "viewer/scene/inset.h"

#define RED COLOR_OPAQUE(0xff0000)
#define EVERYWHERE ((Rect){0, 0, WIDTH, HEIGHT})
/* From 10 s the camera shows x from 20 to 40, with Ann far to its left. From 20 s one shows it all. */
#define WATCHED(more)                                                                                        \
    "{'t':0,'type':'spawn','id':1,'name':'Ann','color':'#ff0000','pos':[2,18]}," more                        \
    "{'t':0,'type':'camera','id':'near','pos':[30,18],'width':20},"                                          \
    "{'t':0,'type':'camera','id':'wide','pos':[30,18],'width':62},{'t':10,'type':'cut','camera':'near'},"    \
    "{'t':20,'type':'cut','camera':'wide'},{'t':30,'type':'end'}"

static const Shot RIGHT_OF_MIDDLE = {.box = {{35, 15}, {45, 21}}};

TEST(an_arrow_at_the_edge_says_where_a_player_is_when_a_cut_or_a_director_looks_away) {
    Bench *bench = *state;
    const Rect left_edge = {0, 165, 32, 30};
    Viewing viewing;
    open_written(&viewing, PLAIN_MAP, WATCHED(""));
    draw_scene(bench, &bench->sought, scene_at(&viewing, 15000), (MapViewLayout){0});
    assert_true(count_color(&bench->sought, left_edge, RED) > 20);

    Scene directed = scene_at(&viewing, 5000);
    directed.is_directed = true;
    directed.shot = RIGHT_OF_MIDDLE;
    draw_scene(bench, &bench->sought, directed, (MapViewLayout){0});
    assert_true(count_color(&bench->sought, left_edge, RED) > 20);

    const Rect card = {0, 100, 150, 160};
    draw_scene(bench, &bench->sought, directed, (MapViewLayout){.covered = &card, .covered_count = 1});
    assert_int_equal(count_color(&bench->sought, card, RED), 0);
    assert_true(count_color(&bench->sought, (Rect){150, 165, 32, 30}, RED) > 20);

    hidden_toggle(&viewing.view.hidden, hidden_entity_key(1));
    draw_scene(bench, &bench->sought, directed, (MapViewLayout){0});
    assert_int_equal(count_color(&bench->sought, EVERYWHERE, RED), 0);
    viewing_close(&viewing);
}

TEST(team_mates_share_an_arrow_and_the_dead_and_objects_have_none) {
    Viewing viewing;
    open_written(&viewing, PLAIN_MAP,
                 WATCHED("{'t':0,'type':'spawn','id':2,'color':'#ff0000','pos':[3,19]},"
                         "{'t':0,'type':'spawn','id':3,'color':'#00ff00','pos':[3,19]},"
                         "{'t':0,'type':'spawn','id':4,'kind':'object','pos':[58,18]},"
                         "{'t':0,'type':'spawn','id':5,'max_health':9,'pos':[30,1]},"
                         "{'t':0,'type':'state','id':5,'name':'health','value':0},"));
    const Scene scene = scene_at(&viewing, 15000);
    const Lens lens = {{EVERYWHERE, {30, 18}, 30, true}, 1, .has_arrows = true};
    EdgeArrows arrows;
    edge_arrows_gather(&arrows, &scene, &lens);
    assert_int_equal(arrows.count, 2);
    assert_true(arrows.items[0].players == 2 && arrows.items[1].players == 1);
    assert_true(arrows.items[0].way.x == -1 && arrows.items[1].at.x - arrows.items[0].at.x > 15);
    viewing_close(&viewing);
}

static Inset inset_for(Bench *bench, const Scene *scene, MapViewLayout layout) {
    layout.area = EVERYWHERE;
    const Viewport viewport =
        map_view_viewport(&(Painter){&bench->renderer, bench->sought, 1}, scene, &layout);
    return inset_choose(scene, &layout, &viewport, 1);
}

TEST(the_inset_never_repeats_the_main_view) {
    static const struct {
        CameraMode mode;
        Millis t;
        bool is_directed;
        InsetSubject floating, in_own_place;
    } CASES[] = {
        {CAMERA_MODE_CUTS, 5000, false, INSET_NOTHING, INSET_CLOSE_UP},
        {CAMERA_MODE_CUTS, 15000, false, INSET_WHOLE_MAP, INSET_WHOLE_MAP},
        {CAMERA_MODE_CUTS, 25000, false, INSET_NOTHING, INSET_CLOSE_UP},
        {CAMERA_MODE_OVERVIEW, 5000, false, INSET_NOTHING, INSET_CLOSE_UP},
        {CAMERA_MODE_OVERVIEW, 15000, false, INSET_CUT, INSET_CUT},
        {CAMERA_MODE_OVERVIEW, 25000, false, INSET_NOTHING, INSET_CLOSE_UP},
        {CAMERA_MODE_OVERVIEW, 5000, true, INSET_NOTHING, INSET_WHOLE_MAP},
        {CAMERA_MODE_OVERVIEW, 15000, true, INSET_CUT, INSET_CUT},
    };
    Viewing viewing;
    open_written(&viewing, PLAIN_MAP, WATCHED(""));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        viewing.view.mode = CASES[i].mode;
        Scene scene = scene_at(&viewing, CASES[i].t);
        scene.is_directed = CASES[i].is_directed;
        scene.shot = RIGHT_OF_MIDDLE;
        assert_int_equal(inset_for(*state, &scene, (MapViewLayout){0}).subject, CASES[i].floating);
        assert_int_equal(inset_for(*state, &scene, (MapViewLayout){.inset = {610, 0, 200, 120}}).subject,
                         CASES[i].in_own_place);
        const InsetSubject over_map =
            inset_for(*state, &scene, (MapViewLayout){.inset = {8, 8, 200, 120}}).subject;
        assert_int_equal(over_map,
                         CASES[i].in_own_place == INSET_CLOSE_UP ? INSET_NOTHING : CASES[i].in_own_place);
    }
    viewing_close(&viewing);
}

TEST(nothing_that_can_move_lies_where_the_caller_draws) {
    Bench *bench = *state;
    /* Both top corners, the scale bar's corner, and where Cy's name would go. */
    const Rect covered[] = {{0, 0, 180, 90}, {420, 0, 180, 90}, {0, 300, 150, 60}, {250, 196, 100, 40}};
    const MapViewLayout layout = {.covered = covered, .covered_count = COUNT_OF(covered)};
    Viewing viewing;
    open_written(&viewing, PLAIN_MAP, WATCHED("{'t':0,'type':'spawn','id':2,'name':'Cy','pos':[30,18]},"));
    const Scene scene = scene_at(&viewing, 15000);
    draw_scene(bench, &bench->played, scene, (MapViewLayout){0});
    draw_scene(bench, &bench->sought, scene, layout);
    for (size_t i = 0; i < COUNT_OF(covered); i++) {
        const int32_t area = (int32_t)(covered[i].width * covered[i].height);
        assert_true(count_color(&bench->played, covered[i], THEME_FLOOR) < area);
        assert_int_equal(count_color(&bench->sought, covered[i], THEME_FLOOR), area);
    }
    assert_int_equal(inset_for(bench, &scene, layout).subject, INSET_WHOLE_MAP);
    assert_true(count_color(&bench->sought, (Rect){180, 0, 240, 32}, THEME_ALERT) > 10);
    assert_true(count_color(&bench->sought, (Rect){270, 140, 60, 28}, THEME_TEXT) > 0);
    viewing_close(&viewing);
}

TEST(the_cameras_name_makes_way_for_a_player) {
    Bench *bench = *state;
    Viewing viewing;
    open_written(&viewing, PLAIN_MAP,
                 WATCHED("{'t':0,'type':'spawn','id':2,'color':'#00ff00','pos':[21,12.5]},"));
    draw_scene(bench, &bench->sought, scene_at(&viewing, 15000), (MapViewLayout){0});
    assert_int_equal(count_color(&bench->sought, square_at(30, 15, 10), COLOR_OPAQUE(0x00ff00)), 100);
    assert_true(count_color(&bench->sought, (Rect){44, 0, 300, 32}, THEME_ALERT) > 10);
    viewing_close(&viewing);
}

/* By the winding of its edges. */
static bool plan_holds(const FloorPlan *plan, double a, double b) {
    int32_t winding = 0;
    for (size_t i = 0; i < plan->ends.count; i += 2) {
        const PlanePoint from = plan->ends.items[i], to = plan->ends.items[i + 1];
        if ((from.b <= b) != (to.b <= b) && lerp(from.a, to.a, (b - from.b) / (to.b - from.b)) > a)
            winding += to.b > from.b ? 1 : -1;
    }
    return winding != 0;
}

TEST(the_walked_floor_keeps_its_pillars_and_the_walls_between_corridors) {
    /* A hall 100 long is walked in lanes half a unit apart, but for a pillar 4 wide and a wall 4 thick. */
    static char log[1 << 16];
    for (int32_t t = 0; t < 2; t++) {
        for (int32_t lane = 0; lane <= 60; lane++) {
            const double b = lane * 0.5;
            const bool meets_pillar = b > 8 && b < 12;
            if (b > 20 && b < 24) continue;
            text_append(log, sizeof log, "{'t':%d,'type':'sample','at':[[%d,%d,%g],[%d,%d,%g]]},", t, lane,
                        t == 0         ? 0
                        : meets_pillar ? 48
                                       : 50,
                        b, 100 + lane,
                        t == 0         ? 100
                        : meets_pillar ? 52
                                       : 50,
                        b);
        }
    }
    text_append(log, sizeof log, "{'t':2,'type':'end'}");
    Viewing viewing;
    open_written(&viewing, "", log);
    const FloorPlan *plan = &viewing.assets.floor_plan;
    for (int32_t step = 0; step <= 300; step++) {
        const double b = step * 0.1;
        if (b <= 20 || b >= 24) assert_true(plan_holds(plan, 20, b));
    }
    assert_true(plan_holds(plan, 48, 10) && plan_holds(plan, 52, 10));
    assert_true(!plan_holds(plan, 50, 10) && !plan_holds(plan, 20, 22) && !plan_holds(plan, 20, -2));
    /* Straight walls come out as a few long edges, which stay straight at any zoom. */
    assert_in_range(plan->ends.count / 2, 12, 40);
    viewing_close(&viewing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arrow_at_the_edge_says_where_a_player_is_when_a_cut_or_a_director_looks_away),
        cmocka_unit_test(team_mates_share_an_arrow_and_the_dead_and_objects_have_none),
        cmocka_unit_test(the_inset_never_repeats_the_main_view),
        cmocka_unit_test(nothing_that_can_move_lies_where_the_caller_draws),
        cmocka_unit_test(the_cameras_name_makes_way_for_a_player),
        cmocka_unit_test(the_walked_floor_keeps_its_pillars_and_the_walls_between_corridors),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
