/* What the map tells of a match: health, deaths, icons, what is carried, and whose names come first. */
#include "tests/support/scene_bench.h"
#include "viewer/scene/looks.h"

#define RED COLOR_OPAQUE(0xff0000)
#define GREEN COLOR_OPAQUE(0x00ff00)
#define EVERYWHERE ((Rect){0, 0, WIDTH, HEIGHT})
#define TEAMS                                                                                                \
    "{'t':0,'type':'team','name':'a','color':'#ff0000'},{'t':0,'type':'team','name':'b','color':'#00ff00'},"
#define DUEL                                                                                                 \
    TEAMS "{'t':0,'type':'spawn','id':1,'name':'Ann','team':'a','pos':[10,18]},"                             \
          "{'t':0,'type':'spawn','id':2,'name':'Bob','team':'b','pos':[40,18]},"
#define END "{'t':60,'type':'end'}"

static void draw_log(Bench *bench, const Canvas *canvas, const char *log, Millis t, bool bare) {
    Viewing viewing;
    open_written(&viewing, PLAIN_MAP, log);
    draw_scene(bench, canvas, scene_at(&viewing, t), (MapViewLayout){.bare = bare});
    viewing_close(&viewing);
}

static const Canvas *picture(Bench *bench, const char *log, Millis t) {
    draw_log(bench, &bench->sought, log, t, true);
    return &bench->sought;
}

/* Leaves the two pictures on the bench. */
static int32_t changes_between(Bench *bench, const char *first, const char *second, Millis t, bool bare) {
    draw_log(bench, &bench->played, first, t, bare);
    draw_log(bench, &bench->sought, second, t, bare);
    return count_changes(bench, EVERYWHERE);
}

static int32_t greenness(const Canvas *canvas, int32_t x, int32_t y) {
    const uint32_t pixel = pixel_at(canvas, x, y);
    return (int32_t)greater((int32_t)(pixel >> 8 & 0xff) - (int32_t)(pixel & 0xff), 0);
}

TEST(the_health_ring_runs_clockwise_from_the_top_and_turns_red_when_low) {
    const char *log = DUEL "{'t':0,'type':'state','id':2,'name':'health','value':200},"
                           "{'t':1,'type':'state','id':2,'name':'health','value':100},"
                           "{'t':2,'type':'state','id':2,'name':'health','value':40}," END;
    const Rect left = {380, 164, 18, 32}, right = {402, 164, 18, 32};
    const Canvas *canvas = picture(*state, log, 500);
    assert_true(count_color(canvas, left, THEME_TEXT) > 15 && count_color(canvas, right, THEME_TEXT) > 15);
    assert_int_equal(count_color(canvas, square_at(100, 180, 32), THEME_TEXT), 0);
    picture(*state, log, 1500);
    assert_true(count_color(canvas, left, THEME_TEXT) == 0 && count_color(canvas, right, THEME_TEXT) > 15);
    assert_int_equal(count_color(canvas, EVERYWHERE, THEME_ALERT), 0);
    picture(*state, log, 2500);
    assert_true(count_color(canvas, right, THEME_TEXT) == 0 && count_color(canvas, right, THEME_ALERT) > 5);
}

#define BOB_DIES "{'t':5,'type':'despawn','id':2,'died':true},"
#define ANN_KILLS "{'t':5,'type':'event','name':'Kill','subject':1,'object':2},"

TEST(a_death_leaves_a_cross_in_the_teams_colour_that_fades_slowly) {
    const Canvas *canvas = picture(*state, DUEL BOB_DIES END, 5000);
    assert_int_equal(pixel_at(canvas, 403, 183), GREEN);
    assert_int_equal(greenness(canvas, 405, 180), 0);
    int32_t before = 255;
    for (Millis t = 8000; t < 25000; t += 4000) {
        const int32_t now = greenness(picture(*state, DUEL BOB_DIES END, t), 403, 183);
        assert_in_range(now, 1, before - 1);
        before = now;
    }
    assert_int_equal(pixel_at(picture(*state, DUEL BOB_DIES END, 25000), 403, 183), THEME_FLOOR);
    picture(*state, DUEL "{'t':5,'type':'despawn','id':2}," END, 5000);
    assert_int_equal(pixel_at(canvas, 403, 183), THEME_FLOOR);
    picture(*state, DUEL BOB_DIES "{'t':8,'type':'round'}," END, 8000);
    assert_int_equal(pixel_at(canvas, 403, 183), THEME_FLOOR);
}

TEST(a_line_joins_killer_and_victim_for_a_moment) {
    const Canvas *canvas = picture(*state, DUEL ANN_KILLS BOB_DIES END, 5200);
    for (int32_t x = 120; x < 380; x++) assert_true((pixel_at(canvas, x, 180) >> 16 & 0xff) > 200);
    assert_int_equal(pixel_at(picture(*state, DUEL ANN_KILLS BOB_DIES END, 7000), 250, 180), THEME_FLOOR);
    assert_int_equal(pixel_at(picture(*state, DUEL BOB_DIES END, 5200), 250, 180), THEME_FLOOR);
}

TEST(an_event_that_tells_of_a_death_is_not_drawn_as_well) {
    const char *told = DUEL "{'t':5,'type':'event','name':'Died','subject':2}," BOB_DIES END;
    assert_int_equal(changes_between(*state, told, DUEL BOB_DIES END, 5200, false), 0);
#define TURRET DUEL "{'t':0,'type':'spawn','id':3,'kind':'object','pos':[30,5]},"
    const char *no_death = TURRET "{'t':5,'type':'event','name':'Kill','object':3}," END;
    assert_true(changes_between(*state, no_death, TURRET END, 5200, false) > 100);
}

TEST(hiding_the_victim_or_the_kind_of_event_hides_the_death) {
    Bench *bench = *state;
    const uint64_t keys[] = {hidden_entity_key(2), hidden_event_key(0)};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Viewing viewing;
        open_written(&viewing, PLAIN_MAP, DUEL ANN_KILLS BOB_DIES END);
        hidden_toggle(&viewing.view.hidden, keys[i]);
        draw_scene(bench, &bench->sought, scene_at(&viewing, 5200), (MapViewLayout){.bare = true});
        assert_int_equal(count_color(&bench->sought, (Rect){200, 130, 300, 100}, THEME_FLOOR), 300 * 100);
        viewing_close(&viewing);
    }
}

TEST(a_player_with_no_health_left_is_not_drawn_as_alive) {
    const char *log = DUEL "{'t':0,'type':'state','id':2,'name':'health','value':100},"
                           "{'t':5,'type':'state','id':2,'name':'health','value':-20},"
                           "{'t':50,'type':'state','id':2,'name':'health','value':100}," END;
    assert_true(count_color(picture(*state, log, 4000), EVERYWHERE, GREEN) > 200);
    assert_int_equal(count_color(picture(*state, log, 40000), EVERYWHERE, GREEN), 0);
    assert_true(count_color(picture(*state, log, 50000), EVERYWHERE, GREEN) > 200);
}

#define OBJECT(members) TEAMS "{'t':0,'type':'spawn','id':3,'kind':'object','pos':[30,18]" members "}," END

TEST(an_object_is_its_icon_in_its_teams_colour_and_an_unknown_icon_is_the_dot) {
    Bench *bench = *state;
    assert_int_equal(pixel_at(picture(bench, OBJECT(",'team':'b'"), 0), 300, 180), GREEN);
    assert_true(changes_between(bench, OBJECT(",'team':'b'"), OBJECT(",'team':'b','icon':'flag'"), 0, true) >
                50);
    assert_true(count_color(&bench->sought, square_at(300, 180, 24), GREEN) > 20);
    assert_int_equal(
        changes_between(bench, OBJECT(",'team':'b'"), OBJECT(",'team':'b','icon':'no_such_icon'"), 0, true),
        0);
}

TEST(a_player_wears_an_icon_and_an_event_shows_its_own_with_its_caption) {
    Bench *bench = *state;
    assert_true(changes_between(bench, DUEL END, DUEL "{'t':1,'type':'describe','id':1,'icon':'star'}," END,
                                1000, true) > 30);
    assert_int_equal(count_changes(bench, square_at(100, 180, 20)), count_changes(bench, EVERYWHERE));
#define ALARM(members) DUEL "{'t':1,'type':'event','name':'Alarm','pos':[25,8]" members "}," END
    assert_true(changes_between(bench, ALARM(""), ALARM(",'icon':'star'"), 1100, true) > 30);
    assert_true(changes_between(bench, ALARM(""), ALARM(",'caption':'The gate is open'"), 1100, false) > 300);
}

TEST(a_player_lies_above_an_object_and_is_picked_first) {
    Bench *bench = *state;
    Viewing viewing;
    MapView map_view = {0};
    open_written(&viewing, PLAIN_MAP,
                 DUEL
                 "{'t':0,'type':'spawn','id':3,'kind':'object','team':'b','icon':'flag','pos':[10,18]}," END);
    const Scene scene = scene_at(&viewing, 0);
    map_view_draw(&map_view, &(Painter){&bench->renderer, bench->sought, 1}, &scene,
                  &(MapViewLayout){.area = EVERYWHERE, .bare = true});
    assert_int_equal(count_color(&bench->sought, square_at(100, 180, 10), RED), 100);
    assert_int_equal(scene_pick(&map_view.main, (ScreenPoint){100, 180}, 7), 0);
    map_view_free(&map_view);
    viewing_close(&viewing);
}

#define CARRY                                                                                                \
    TEAMS "{'t':0,'type':'spawn','id':1,'team':'a','pos':[10,18]},"                                          \
          "{'t':0,'type':'spawn','id':3,'kind':'object','team':'b','pos':[10,5]},"                           \
          "{'t':1,'type':'describe','id':3,'carried_by':1},{'t':2,'type':'sample','at':[[3,20,5]]},"         \
          "{'t':4,'type':'sample','at':[[1,50,18],[3,50,5]]},{'t':4,'type':'describe','id':3,'carried_by':"  \
          "null},"

TEST(what_is_carried_is_drawn_on_its_carrier_and_leaves_no_trail) {
    /* Its next point is far off, but it lies still until it is picked up. */
    const Canvas *canvas = picture(*state, CARRY END, 900);
    assert_int_equal(pixel_at(canvas, 100, 50), GREEN);
    picture(*state, CARRY END, 3000);
    assert_true(count_color(canvas, (Rect){402, 155, 25, 22}, GREEN) > 20);
    assert_int_equal(count_color(canvas, (Rect){120, 40, 400, 20}, THEME_FLOOR), 400 * 20);
    picture(*state, CARRY END, 4500);
    assert_int_equal(pixel_at(canvas, 500, 50), GREEN);
    for (int32_t x = 120; x < 480; x++) assert_int_equal(pixel_at(canvas, x, 50), THEME_FLOOR);
    assert_int_equal(count_color(canvas, square_at(500, 180, 60), GREEN), 0);
}

TEST(things_that_carry_each_other_or_lose_their_carrier_stay_where_they_are) {
    const char *circle = DUEL "{'t':1,'type':'describe','id':1,'carried_by':2},"
                              "{'t':1,'type':'describe','id':2,'carried_by':1}," END;
    assert_int_equal(pixel_at(picture(*state, circle, 2000), 100, 180), RED);
    const char *orphan =
        DUEL "{'t':1,'type':'describe','id':1,'carried_by':2},{'t':2,'type':'despawn','id':2}," END;
    assert_int_equal(pixel_at(picture(*state, orphan, 1500), 100, 180), THEME_FLOOR);
    assert_int_equal(pixel_at(picture(*state, orphan, 2500), 100, 180), RED);
}

#define WALK(change)                                                                                         \
    TEAMS "{'t':0,'type':'spawn','id':1,'team':'a','pos':[5,18]}," change                                    \
          "{'t':8,'type':'sample','at':[[1,45,18]]}," END

TEST(a_trail_runs_on_through_a_description_and_changes_colour_just_there) {
    Bench *bench = *state;
    const char *described = WALK("{'t':2,'type':'describe','id':1,'max_health':5},"
                                 "{'t':4,'type':'describe','id':1,'max_health':6},");
    for (Millis t = 1000; t <= 9000; t += 2000) {
        changes_between(bench, WALK(""), described, t, true);
        /* Opacity is linear along a segment, so a split one differs a little. */
        for (int32_t x = 55; x < 450; x++) {
            const bool is_trail = pixel_at(&bench->played, x, 180) != THEME_FLOOR;
            assert_int_equal(pixel_at(&bench->sought, x, 180) != THEME_FLOOR, is_trail);
            assert_true(abs((int32_t)(pixel_at(&bench->played, x, 180) >> 16 & 0xff) -
                            (int32_t)(pixel_at(&bench->sought, x, 180) >> 16 & 0xff)) < 25);
        }
    }
    const Canvas *canvas = picture(bench, WALK("{'t':4,'type':'describe','id':1,'team':'b'},"), 8000);
    for (int32_t x = 60; x < 430; x++) {
        if (abs(x - 250) > 4) assert_int_equal(greenness(canvas, x, 180) > 0, x > 250);
    }
}

static void open_with_crates(Viewing *viewing, int32_t count, const char *name) {
    static char log[1 << 15];
    text_copy(log, sizeof log, DUEL);
    for (int32_t i = 0; i < count; i++) {
        text_append(log, sizeof log,
                    "{'t':0,'type':'spawn','id':%d,'kind':'object','name':'%s','pos':[%d,%d]},", 10 + i, name,
                    10 + i % 10 * 5, 20 + i / 10 * 3);
    }
    text_append(log, sizeof log, END);
    open_written(viewing, PLAIN_MAP, log);
}

/* How many pixels depend on what the crates are called. */
static int32_t crate_lettering(Bench *bench, int32_t count, const ScreenPoint *pointer) {
    for (int32_t i = 0; i < 2; i++) {
        Viewing viewing;
        open_with_crates(&viewing, count, i == 0 ? "Crate" : "Barrel of oil");
        draw_scene(bench, i == 0 ? &bench->played : &bench->sought, scene_at(&viewing, 0),
                   (MapViewLayout){.bare = true, .pointer = pointer});
        viewing_close(&viewing);
    }
    return count_changes(bench, EVERYWHERE);
}

TEST(objects_are_named_only_when_there_is_room_or_they_are_pointed_at) {
    Bench *bench = *state;
    assert_true(crate_lettering(bench, 1, NULL) > 100);
    assert_int_equal(crate_lettering(bench, 40, NULL), 0);
    assert_true(count_color(&bench->sought, square_at(100, 180, 70), THEME_TEXT) > 5);
    assert_true(crate_lettering(bench, 40, &(ScreenPoint){301, 290}) > 100);
    assert_int_equal(count_changes(bench, square_at(300, 290, 180)), count_changes(bench, EVERYWHERE));
}

TEST(a_caption_covers_no_player_and_no_name) {
    Bench *bench = *state;
#define HUDDLE                                                                                               \
    TEAMS "{'t':0,'type':'spawn','id':1,'name':'Ann','team':'a','pos':[30,18]},"                             \
          "{'t':0,'type':'spawn','id':2,'name':'Bob','team':'a','pos':[30,14]},"                             \
          "{'t':0,'type':'spawn','id':3,'name':'Cy','team':'a','pos':[24,18]},"                              \
          "{'t':0,'type':'spawn','id':4,'name':'Di','team':'a','pos':[36,18]},"
#define SHOUT(words) HUDDLE "{'t':1,'type':'event','name':'Shout','subject':1,'caption':'" words "'}," END
    assert_true(changes_between(bench, SHOUT("-"), SHOUT("Everyone to the middle, now"), 1100, false) > 500);
    const Color kept[] = {RED, THEME_TEXT};
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        assert_int_equal(count_color(&bench->sought, EVERYWHERE, kept[i]),
                         count_color(&bench->played, EVERYWHERE, kept[i]));
    }
}

TEST(players_shrink_in_a_crowd_and_grow_again_as_the_view_closes_in) {
    Bench *bench = *state;
    Viewing viewing;
    wanderers_open(&viewing, (Wanderers){1, 1000, .duration = 1000});
    double radii[2];
    for (int32_t i = 0; i < 2; i++) {
        MapView map_view = {0};
        viewing.view.zoom = i == 0 ? 1 : 8;
        const Scene scene = scene_at(&viewing, 500);
        map_view_draw(&map_view, &(Painter){&bench->renderer, bench->sought, 1}, &scene,
                      &(MapViewLayout){.area = EVERYWHERE, .bare = true});
        radii[i] = ARRAY_LAST(map_view.main.sprites).radius_px;
        map_view_free(&map_view);
    }
    assert_true(radii[0] <= 3 && radii[1] >= 2 * radii[0]);
    viewing_close(&viewing);
}

static void colors_of(const char *first, const char *second, const char *records, Color colors[2]) {
    char log[512];
    Viewing viewing;
    text_format(log, sizeof log,
                "{'t':0,'type':'spawn','id':1,'team':'%s'},{'t':0,'type':'spawn','id':2,'team':'%s'},%s" END,
                first, second, records);
    open_written(&viewing, PLAIN_MAP, log);
    for (uint32_t team = 0; team < 2; team++) colors[team] = team_color(&viewing.match.replay, team);
    viewing_close(&viewing);
}

TEST(teams_wear_the_colours_that_their_players_expect) {
    const Color blue = COLOR_OPAQUE(0x56b4e9), orange = COLOR_OPAQUE(0xff9f43);
    static const char *const SPELLINGS[][2] = {{"CT", "T"},
                                               {"ct", "TERRORIST"},
                                               {"Counter-Terrorists", "Terrorists"},
                                               {"counter_terrorist", "TEAM_T"},
                                               {"CT", "Spectators"},
                                               {"Blue team", "Tigers"}};
    Color colors[2];
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        colors_of(SPELLINGS[i][0], SPELLINGS[i][1], "", colors);
        assert_true(colors[0] == blue && colors[1] == orange);
    }
    colors_of("Tigers", "Cats", "", colors);
    assert_true(colors[0] == orange && colors[1] == blue);
    colors_of("CT", "T", "{'t':0,'type':'team','name':'CT','color':'#00ff00'},", colors);
    assert_true(colors[0] == GREEN && colors[1] == orange);
    colors_of("a", "b", "{'t':0,'type':'team','name':'b','color':'#ff9f40'},", colors);
    assert_int_equal(colors[0], blue);
}

TEST(seeking_gives_the_same_pixels_as_playing_through_deaths_and_carrying) {
    Bench *bench = *state;
    Viewing viewing;
    open_written(
        &viewing, PLAIN_MAP,
        CARRY
        "{'t':5,'type':'spawn','id':2,'team':'b','icon':'star','pos':[20,30]},"
        "{'t':9,'type':'event','name':'Kill','subject':2,'object':1},{'t':9,'type':'despawn','id':1}," END);
    for (TrailMode mode = 0; mode < TRAIL_MODE_COUNT; mode++) {
        MapView map_view = {0};
        viewing.view.trail_mode = mode;
        for (Millis t = 0; t < 20000; t += 950) {
            const Scene scene = scene_at(&viewing, t);
            map_view_draw(&map_view, &(Painter){&bench->renderer, bench->played, 1}, &scene,
                          &(MapViewLayout){.area = EVERYWHERE});
            draw_scene(bench, &bench->sought, scene, (MapViewLayout){0});
            assert_int_equal(count_changes(bench, EVERYWHERE), 0);
        }
        map_view_free(&map_view);
    }
    viewing_close(&viewing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_health_ring_runs_clockwise_from_the_top_and_turns_red_when_low),
        cmocka_unit_test(a_death_leaves_a_cross_in_the_teams_colour_that_fades_slowly),
        cmocka_unit_test(a_line_joins_killer_and_victim_for_a_moment),
        cmocka_unit_test(an_event_that_tells_of_a_death_is_not_drawn_as_well),
        cmocka_unit_test(hiding_the_victim_or_the_kind_of_event_hides_the_death),
        cmocka_unit_test(a_player_with_no_health_left_is_not_drawn_as_alive),
        cmocka_unit_test(an_object_is_its_icon_in_its_teams_colour_and_an_unknown_icon_is_the_dot),
        cmocka_unit_test(a_player_wears_an_icon_and_an_event_shows_its_own_with_its_caption),
        cmocka_unit_test(a_player_lies_above_an_object_and_is_picked_first),
        cmocka_unit_test(what_is_carried_is_drawn_on_its_carrier_and_leaves_no_trail),
        cmocka_unit_test(things_that_carry_each_other_or_lose_their_carrier_stay_where_they_are),
        cmocka_unit_test(a_trail_runs_on_through_a_description_and_changes_colour_just_there),
        cmocka_unit_test(objects_are_named_only_when_there_is_room_or_they_are_pointed_at),
        cmocka_unit_test(a_caption_covers_no_player_and_no_name),
        cmocka_unit_test(players_shrink_in_a_crowd_and_grow_again_as_the_view_closes_in),
        cmocka_unit_test(teams_wear_the_colours_that_their_players_expect),
        cmocka_unit_test(seeking_gives_the_same_pixels_as_playing_through_deaths_and_carrying),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
