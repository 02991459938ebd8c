/* What the embeddable player tells a game and its players: a replay from memory, warnings, and translations.
 */
#include <sys/stat.h>
#include <trailback.h>
#include <trailback_player.h>

#include "tests/support/scratch_folder.h"
#include "tests/support/testing.h"
#include "viewer/raster/painter.h"

#define WIDTH 1000
#define HEIGHT 600
#define HEADER "{\"format\":\"trailback\",\"version\":1,\"map\":\"yard.json\",\"log\":[\n"
#define SPAWN "{\"t\":0,\"type\":\"spawn\",\"id\":0,\"pos\":[1,1]},\n"
#define FINISH "{\"t\":20,\"type\":\"end\"}\n]}\n"

static uint32_t pixels[2][HEIGHT][WIDTH];
static char drawn[1 << 16]; /* each different text, between line ends */

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names. */
double __real_paint_text(const Painter *painter, Rect rect, const char *text, TextStyle style);
double __wrap_paint_text(const Painter *painter, Rect rect, const char *text, TextStyle style);

double __wrap_paint_text(const Painter *painter, Rect rect, const char *text, TextStyle style) {
    char line[2048];
    text_format(line, sizeof line, "\n%s\n", text ? text : "");
    if (!strstr(drawn, line)) text_append(drawn, sizeof drawn, "%s", line);
    return __real_paint_text(painter, rect, text, style);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* A duel in which nothing that the game says has a Latin letter. Team 1 comes from behind. */
static trailback_recorder *play_duel(bool has_scores, bool has_killers) {
    trailback_recorder *rec = trailback_open(NULL, &(trailback_options){.keep_seconds = 40});
    trailback_camera(rec, "я", &(trailback_camera_info){.fov = 60, .range = 9, .team = "2"});
    trailback_camera_place(rec, "я", 10, -5, 0, 90);
    for (uint32_t t = 0; t <= 50; t++) {
        if (t % 10 == 0) trailback_round(rec, NULL);
        for (uint32_t id = 0; id < 4; id++) {
            if (t % 10 == 0) trailback_spawn(rec, id, &(trailback_entity){.team = id % 2 ? "2" : "1"});
            if (t % 10 < 6 || id != t / 10 % 4) trailback_move(rec, id, t % 20, id * 2, 0);
        }
        if (t % 10 == 5 && has_killers) trailback_kill(rec, (t / 10 + 1) % 4, t / 10 % 4, NULL);
        if (t % 10 == 5) trailback_die(rec, t / 10 % 4);
        if (t % 10 == 8 && has_scores) trailback_round_end(rec, t < 20 ? "2" : "1");
        trailback_tick(rec, t);
    }
    return rec;
}

static trailback_player *watch_tail(trailback_recorder *rec, double recap_seconds) {
    size_t size = 0;
    const char *bytes = trailback_save_bytes(rec, &size);
    trailback_player *player = trailback_player_open_memory(
        bytes, size, &(trailback_player_options){.recap_seconds = recap_seconds});
    assert_null(trailback_player_error(player));
    assert_null(trailback_player_warning(player, 0));
    return player;
}

static void watch_to_the_card(trailback_player *player) {
    drawn[0] = '\0';
    trailback_player_set_time(player, 0);
    trailback_player_set_speed(player, 1);
    for (int32_t step = 0; step < 24; step++) {
        trailback_player_advance(player, 1);
        trailback_player_draw(player, pixels[0], WIDTH, HEIGHT, 0);
    }
}

TEST(a_tail_in_memory_draws_as_its_file_does_and_outlives_the_recorder) {
    trailback_recorder *rec = play_duel(true, true);
    assert_int_equal(trailback_save(rec, "Replay"), TRAILBACK_OK);
    trailback_player *players[] = {watch_tail(rec, 0), trailback_player_open("Replay", NULL)};
    trailback_close(rec, NULL);
    for (size_t i = 0; i < 2; i++) {
        assert_near(trailback_player_duration(players[i]), 40.1, 1e-9);
        trailback_player_set_time(players[i], 16);
        assert_int_equal(trailback_player_draw(players[i], pixels[i], WIDTH, HEIGHT, 0), 1);
        trailback_player_close(players[i]);
    }
    assert_memory_equal(pixels[0], pixels[1], sizeof pixels[0]);
}

TEST(bytes_that_are_no_replay_fail_with_a_reason) {
    const char *const given[] = {NULL, "", "\x01\x02\x03"};
    for (size_t i = 0; i < 3; i++) {
        trailback_player *player =
            trailback_player_open_memory(given[i], given[i] ? strlen(given[i]) : 9, NULL);
        assert_non_null(trailback_player_error(player));
        assert_int_equal(trailback_player_set_word(player, "skip", "x"), 0);
        trailback_player_close(player);
    }
}

TEST(a_missing_map_is_one_warning_and_the_folder_says_where_to_look) {
    static const char TEXT[] = HEADER SPAWN FINISH;
    scratch_write("match.json", TEXT);
    assert_int_equal(mkdir("maps", 0777), 0);
    scratch_write("maps/yard.json", "{\"format\":\"trailback-map\",\"version\":1,\"bounds\":[0,0,9,9]}");
    trailback_player *players[] = {
        trailback_player_open("match.json", NULL), trailback_player_open_memory(TEXT, strlen(TEXT), NULL),
        trailback_player_open_memory(TEXT, strlen(TEXT), &(trailback_player_options){.folder = "maps"})};
    for (size_t i = 0; i < 3; i++) {
        assert_null(trailback_player_error(players[i]));
        if (i < 2) assert_contains(trailback_player_warning(players[i], 0), "yard.json");
        assert_null(trailback_player_warning(players[i], i < 2));
        trailback_player_close(players[i]);
    }
    assert_null(trailback_player_warning(NULL, 0));
}

TEST(following_a_recording_adds_warnings) {
    scratch_write("live.json", "{\"format\":\"trailback\",\"version\":1,\"log\":[\n" SPAWN);
    trailback_player *player = trailback_player_open("live.json", NULL);
    assert_null(trailback_player_warning(player, 0));
    scratch_append("live.json", "{\"t\":1,\"type\":\"spawn\",\"id\":\"x\"},\n" FINISH);
    trailback_player_advance(player, 0);
    assert_non_null(trailback_player_warning(player, 0));
    assert_contains(trailback_player_warning(player, 0), "live.json:3");
    trailback_player_close(player);
}

TEST(with_every_word_replaced_no_english_is_drawn) {
    for (int32_t way = 0; way < 3; way++) {
        trailback_recorder *rec = play_duel(way == 0, way < 2);
        trailback_player *player = watch_tail(rec, 20);
        trailback_close(rec, NULL);
        for (uint32_t i = 0; trailback_player_word_key(i); i++) {
            const char *key = trailback_player_word_key(i);
            const bool has_place = strstr(trailback_player_word_english(key), "{1}");
            assert_int_equal(trailback_player_set_word(player, key, has_place ? "ж{1}" : "ж"), 1);
        }
        watch_to_the_card(player);
        assert_true(trailback_player_status(player) & TRAILBACK_PLAYER_AT_END);
        assert_contains(drawn, "\nж1\n");
        if (strpbrk(drawn, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")) fail_msg("%s", drawn);
        trailback_player_close(player);
    }
}

TEST(a_translation_is_plain_text_and_belongs_to_one_player) {
    trailback_recorder *rec = play_duel(true, true);
    trailback_player *german = watch_tail(rec, 20), *english = watch_tail(rec, 20);
    trailback_close(rec, NULL);
    watch_to_the_card(german);
    assert_int_equal(trailback_player_set_word(german, "wins", "%s%n {Sieg} für {1}, {1}!"), 1);
    assert_int_equal(trailback_player_set_word(german, "distance", "Strecke"), 1);
    assert_int_equal(trailback_player_set_word(german, "close", "Zu"), 1);
    assert_int_equal(trailback_player_set_word(german, "close", NULL), 1);
    assert_int_equal(trailback_player_set_word(german, "wins", "{2}"), 0);
    assert_int_equal(trailback_player_set_word(german, "wins", "\xff"), 0);
    assert_int_equal(trailback_player_set_word(german, "no such key", "x"), 0);
    assert_int_equal(trailback_player_set_word(german, NULL, "x"), 0);
    drawn[0] = '\0';
    trailback_player_draw(german, pixels[0], WIDTH, HEIGHT, 0);
    assert_contains(drawn, "\n%s%n {Sieg} für Team 1, Team 1!\n");
    assert_contains(drawn, "\nStrecke\n");
    assert_contains(drawn, "\nClose\n");
    watch_to_the_card(english);
    assert_contains(drawn, "\nTeam 1 wins\n");
    trailback_player_close(german);
    trailback_player_close(english);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tail_in_memory_draws_as_its_file_does_and_outlives_the_recorder),
        cmocka_unit_test(bytes_that_are_no_replay_fail_with_a_reason),
        cmocka_unit_test(a_missing_map_is_one_warning_and_the_folder_says_where_to_look),
        cmocka_unit_test(following_a_recording_adds_warnings),
        cmocka_unit_test(with_every_word_replaced_no_english_is_drawn),
        cmocka_unit_test(a_translation_is_plain_text_and_belongs_to_one_player),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
