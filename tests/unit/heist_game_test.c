#include "examples/heist/bot.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"

static void begin(Game *game, uint64_t seed) {
    game_init(game, &(Rules){.seed = seed, .stop_tracking = 5, .time_limit = 180});
    game_start(game);
}

static const char *result_after_a_frame(Game *game) {
    game_update(game, &(Input){0});
    return game->result ? game->result : "none";
}

TEST(the_exit_wins_only_with_all_the_art) {
    Game game;
    begin(&game, 1);
    game.art.stolen = 2;
    assert_string_equal(result_after_a_frame(&game), "none");
    game.art.stolen = 3;
    assert_string_equal(result_after_a_frame(&game), "Thief escaped");
}

TEST(the_thief_loses_to_the_sentry_the_guard_or_the_clock) {
    Game game;
    begin(&game, 1);
    game.thief.health = 0;
    assert_string_equal(result_after_a_frame(&game), "Thief caught by the sentry");
    begin(&game, 1);
    game.world.bodies[THIEF].place = (Vec){6, 5};
    game.guard = (Guard){.camera = 0, .cuts_at = 9, .suspicion = 99.99};
    assert_string_equal(result_after_a_frame(&game), "Thief caught on camera");
    begin(&game, 1);
    game.world.frame = 180 * 60 - 2;
    assert_string_equal(result_after_a_frame(&game), "none");
    assert_string_equal(result_after_a_frame(&game), "Thief locked in");
}

static Vec open_floor(Random *random, const Terrain *terrain) {
    for (;;) {
        const int x = random_below(random, 61), y = random_below(random, 37);
        if (terrain->cost[y * GRID_COLUMNS + x]) return (Vec){x, y};
    }
}

TEST(a_route_leads_from_anywhere_to_anywhere) {
    Random random = {1};
    Terrain terrain;
    terrain_survey(&terrain, NULL);
    for (int trip = 0; trip < 100; trip++) {
        Body body = {.place = open_floor(&random, &terrain)};
        const Vec goal = open_floor(&random, &terrain);
        Route route;
        route_plan(&route, &terrain, body.place, goal);
        for (int frame = 0; frame < 2400 && !route_is_done(&route); frame++)
            body_walk(&body, vec_scale(route_follow(&route, body.place), RUN_SPEED), 4);
        assert_near(vec_distance(body.place, goal), 0, 0.5);
    }
}

static int points_in_the_hall_view(const Cone *avoided) {
    Terrain terrain;
    Route route;
    terrain_survey(&terrain, avoided);
    route_plan(&route, &terrain, (Vec){17, 21}, (Vec){45, 22});
    int count = 0;
    for (int i = 0; i < route.count; i++) count += museum_in_view(&CAMERAS[2].cone, route.points[i]);
    return count;
}

TEST(a_route_goes_round_a_view_that_it_is_told_to_avoid) {
    assert_true(points_in_the_hall_view(NULL) > 5);
    assert_int_equal(points_in_the_hall_view(&CAMERAS[2].cone), 0);
}

TEST(nobody_passes_through_a_wall_and_every_visitor_strolls) {
    for (uint64_t seed = 1; seed <= 2; seed++) {
        Game game;
        Bot bot;
        double walked[ENTITY_LIMIT] = {0};
        begin(&game, seed);
        bot_init(&bot, seed);
        while (!game.result) {
            Body before[ENTITY_LIMIT];
            memcpy(before, game.world.bodies, sizeof before);
            const Input input = bot_decide(&bot, &game);
            game_update(&game, &input);
            for (EntityId id = THIEF; id < ENTITY_LIMIT; id++) {
                if (!before[id].present || !game.world.bodies[id].present) continue;
                assert_true(museum_is_clear(before[id].place, game.world.bodies[id].place));
                walked[id] += vec_distance(before[id].place, game.world.bodies[id].place);
            }
        }
        for (EntityId id = FIRST_VISITOR; id < FIRST_PROJECTILE; id++) assert_true(walked[id] > 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_exit_wins_only_with_all_the_art),
        cmocka_unit_test(the_thief_loses_to_the_sentry_the_guard_or_the_clock),
        cmocka_unit_test(a_route_leads_from_anywhere_to_anywhere),
        cmocka_unit_test(a_route_goes_round_a_view_that_it_is_told_to_avoid),
        cmocka_unit_test(nobody_passes_through_a_wall_and_every_visitor_strolls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
