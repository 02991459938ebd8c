/* The embeddable player, through its public header alone. */
#include <SDL.h>
#include <SDL_ttf.h>
#include <trailback_player.h>

#include "tests/support/scratch_folder.h"
#include "tests/support/testing.h"

#define WIDTH 600
#define HEIGHT 360
#define START                                                                                                \
    "{\"format\":\"trailback\",\"version\":1,\"axes\":\"x-y\",\"map\":{\"format\":\"trailback-map\","        \
    "\"version\":1,\"bounds\":[0,0,60,36]},\"log\":[\n"                                                      \
    "{\"t\":0,\"type\":\"spawn\",\"id\":0,\"color\":\"#ff8000\",\"pos\":[10,10]},\n{\"t\":10,\"type\":"      \
    "\"sample\",\"at\":[[0,50,10]]},\n"
#define FINISH "{\"t\":20,\"type\":\"end\",\"result\":\"Won\"}\n]}\n"

static uint32_t pixels[HEIGHT][WIDTH + 3];

static trailback_player *open_match(const char *text, const trailback_player_options *options) {
    scratch_write("match.json", text);
    trailback_player *player = trailback_player_open("match.json", options);
    assert_null(trailback_player_error(player));
    return player;
}

static void draw(trailback_player *player) {
    assert_int_equal(trailback_player_draw(player, pixels, WIDTH, HEIGHT, sizeof pixels[0]), 1);
}

static void click(trailback_player *player, double x, double y) {
    trailback_player_pointer(player, x, y, 1);
    trailback_player_pointer(player, x, y, 0);
}

TEST(it_draws_the_entity_where_it_is_in_either_byte_order_and_keeps_within_the_rows) {
    for (int order = 0; order < 2; order++) {
        trailback_player *player =
            open_match(START FINISH, &(trailback_player_options){.pixel_order = order});
        trailback_player_set_view(player, &(trailback_view){.controls = TRAILBACK_CONTROLS_BARE});
        trailback_player_set_time(player, 5);
        memset(pixels, 0x55, sizeof pixels);
        draw(player);
        assert_memory_equal(&pixels[100][300],
                            order == TRAILBACK_PIXELS_RGBA ? "\xff\x80\x00\xff" : "\x00\x80\xff\xff", 4);
        for (int y = 0; y < HEIGHT; y++)
            assert_true(pixels[y][WIDTH] == 0x55555555 && pixels[y][WIDTH - 1] != 0x55555555);
        trailback_player_close(player);
    }
}

TEST(time_follows_the_speed_and_holds_at_the_ends) {
    trailback_player *player = open_match(START FINISH, NULL);
    trailback_player_set_speed(player, 4);
    trailback_player_advance(player, 2);
    trailback_player_set_speed(player, -0.5);
    trailback_player_advance(player, 2);
    assert_near(trailback_player_time(player), 7, 0);
    trailback_player_set_speed(player, 0);
    trailback_player_advance(player, 2);
    assert_near(trailback_player_time(player), 7, 0);
    for (int frame = 0; frame < 3; frame++) {
        trailback_player_set_speed(player, 1000);
        trailback_player_advance(player, 0.06);
        assert_near(trailback_player_time(player), 20, 0);
    }
    assert_int_equal(trailback_player_status(player), TRAILBACK_PLAYER_AT_END);
    trailback_player_close(player);
}

TEST(it_follows_a_file_that_is_still_being_recorded) {
    trailback_player *player = open_match(START, NULL);
    assert_near(trailback_player_duration(player), 10, 0);
    assert_int_equal(trailback_player_status(player), TRAILBACK_PLAYER_RECORDING);
    scratch_append("match.json", FINISH);
    trailback_player_advance(player, 0);
    assert_near(trailback_player_duration(player), 20, 0);
    assert_int_equal(trailback_player_status(player), 0);
    trailback_player_close(player);
}

TEST(it_opens_any_spelling_of_a_finished_replay_and_a_table_too) {
    static const char *const TEXTS[] = {"{\"log\":[{\"t\":3,\"type\":\"sample\",\"at\":[[1,0,0]]},{\"t\":1,"
                                        "\"type\":\"end\"}],\"version\":1,\"format\":\"trailback\"}",
                                        "t,id,x,y\n0,1,0,0\n3,1,1,1\n"};
    for (int i = 0; i < 2; i++) {
        trailback_player *player = open_match(TEXTS[i], NULL);
        assert_near(trailback_player_duration(player), 3, 0);
        trailback_player_close(player);
    }
}

TEST(the_pointer_works_the_controls) {
    trailback_player *player = open_match(START FINISH, NULL);
    trailback_player_set_view(player, &(trailback_view){.scale = 1});
    draw(player);
    click(player, 46, HEIGHT - 38);
    assert_near(trailback_player_speed(player), 0, 0);
    click(player, 282, HEIGHT - 38);
    assert_near(trailback_player_time(player), 10, 0.2);

    trailback_player_set_view(player, &(trailback_view){.scale = 1, .controls = TRAILBACK_CONTROLS_SHUTTLE});
    trailback_player_set_time(player, 10);
    trailback_player_pointer(player, 46, HEIGHT - 38, 1);
    trailback_player_advance(player, 2);
    trailback_player_pointer(player, 46, HEIGHT - 38, 0);
    trailback_player_advance(player, 2);
    assert_near(trailback_player_time(player), 8, 0);
    trailback_player_close(player);
}

TEST(a_recap_ends_on_a_card_whose_close_button_tells_the_game) {
    trailback_player *player = open_match(START FINISH, &(trailback_player_options){.recap_seconds = 5});
    trailback_player_advance(player, 4.9);
    assert_int_equal(trailback_player_status(player), TRAILBACK_PLAYER_IN_RECAP);
    trailback_player_advance(player, 0.1);
    draw(player);
    assert_int_equal(trailback_player_status(player), TRAILBACK_PLAYER_IN_RECAP | TRAILBACK_PLAYER_AT_END);
    for (int y = HEIGHT; y > 0 && !(trailback_player_status(player) & TRAILBACK_PLAYER_WANTS_CLOSE); y -= 10)
        click(player, WIDTH - 60, y);
    assert_true(trailback_player_status(player) & TRAILBACK_PLAYER_WANTS_CLOSE);
    trailback_player_close(player);
}

TEST(a_failed_player_says_why_and_does_nothing_else) {
    scratch_write("match.json", "{\"format\":\"trailback\",\"version\":9,\"log\":[]}");
    trailback_player *players[] = {trailback_player_open("match.json", NULL),
                                   trailback_player_open("missing.json", NULL),
                                   trailback_player_open(NULL, NULL), NULL};
    assert_contains(trailback_player_error(players[0]), "match.json:1: ");
    assert_contains(trailback_player_error(players[1]), "missing.json: ");
    for (int i = 0; i < 4; i++) {
        assert_non_null(trailback_player_error(players[i]));
        trailback_player_set_view(players[i], NULL);
        trailback_player_set_speed(players[i], 2);
        trailback_player_advance(players[i], 1);
        click(players[i], 1, 1);
        assert_near(trailback_player_time(players[i]) + trailback_player_speed(players[i]), 0, 0);
        assert_int_equal(trailback_player_draw(players[i], pixels, WIDTH, HEIGHT, 0), players[i] != NULL);
        trailback_player_close(players[i]);
    }
}

TEST(nonsense_arguments_are_refused_or_tamed) {
    trailback_player *player = open_match(START FINISH, NULL);
    assert_int_equal(trailback_player_draw(player, NULL, WIDTH, HEIGHT, 0), 0);
    assert_int_equal(trailback_player_draw(player, pixels, -1, HEIGHT, 0), 0);
    assert_int_equal(trailback_player_draw(player, pixels, WIDTH, HEIGHT, WIDTH), 0);
    assert_int_equal(trailback_player_draw(player, pixels, 1, 1, 0), 1);
    trailback_player_set_view(
        player, &(trailback_view){.camera = -7, .controls = 99, .trail_seconds = NAN, .scale = INFINITY});
    trailback_player_set_time(player, INFINITY);
    trailback_player_set_speed(player, NAN);
    trailback_player_advance(player, NAN);
    trailback_player_wheel(player, 1e300);
    draw(player);
    assert_near(trailback_player_time(player), 20, 0);
    trailback_player_close(player);
}

TEST(it_leaves_the_hosts_sdl_state_alone) {
    assert_int_equal(TTF_Init(), 0);
    trailback_player *player = open_match(START FINISH, NULL);
    draw(player);
    assert_int_equal(SDL_WasInit(SDL_INIT_EVERYTHING), 0);
    trailback_player_close(player);
    assert_int_equal(TTF_WasInit(), 1);
    TTF_Quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_draws_the_entity_where_it_is_in_either_byte_order_and_keeps_within_the_rows),
        cmocka_unit_test(time_follows_the_speed_and_holds_at_the_ends),
        cmocka_unit_test(it_follows_a_file_that_is_still_being_recorded),
        cmocka_unit_test(it_opens_any_spelling_of_a_finished_replay_and_a_table_too),
        cmocka_unit_test(the_pointer_works_the_controls),
        cmocka_unit_test(a_recap_ends_on_a_card_whose_close_button_tells_the_game),
        cmocka_unit_test(a_failed_player_says_why_and_does_nothing_else),
        cmocka_unit_test(nonsense_arguments_are_refused_or_tamed),
        cmocka_unit_test(it_leaves_the_hosts_sdl_state_alone),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
