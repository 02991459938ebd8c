/* What a recap chooses and how it frames it, and what its card says. */
#include "tests/support/scene_bench.h"
#include "viewer/player/card/card_parts.h"
#include "viewer/player/player_view.h"

#define FOUR_PLAYERS                                                                                         \
    "{'t':0,'type':'spawn','id':1,'name':'Vex','team':'red','pos':[4,4]},"                                   \
    "{'t':0,'type':'spawn','id':2,'name':'Pike','team':'red','pos':[6,8]},"                                  \
    "{'t':0,'type':'spawn','id':3,'name':'Wren','team':'blue','pos':[55,30]},"                               \
    "{'t':0,'type':'spawn','id':4,'name':'Kilo','team':'blue','pos':[50,33]},"
#define SCORE(t, team, value) "{'t':" #t ",'type':'score','team':'" #team "','value':" #value "},"
#define KILL(t, killer, victim)                                                                              \
    "{'t':" #t ",'type':'event','name':'Kill','subject':" #killer ",'object':" #victim "},"
#define KEY(t, name, subject)                                                                                \
    "{'t':" #t ",'type':'event','name':'" #name "','subject':" #subject ",'key':true},"
#define END "{'t':600,'type':'end'}"
#define COMEBACK                                                                                             \
    FOUR_PLAYERS SCORE(50, blue, 1) SCORE(100, blue, 2) SCORE(150, red, 1) KILL(170, 1, 3) KILL(172, 1, 4)   \
        SCORE(200, red, 2) SCORE(250, red, 3) KILL(300, 3, 2) KEY(595, Capture, 2) SCORE(595, red, 4) END

typedef struct {
    char text[2048];
} Told;

static Told captions_of(const char *log, double length_s) {
    Viewing viewing;
    open_written(&viewing, PLAIN_MAP, log);
    viewing_start_recap(&viewing, length_s);
    const Telling telling = viewing_telling(&viewing);
    Told all = {""};
    for (size_t i = 0; i < viewing.recap.stretch_count; i++) {
        const Stretch *stretch = &viewing.recap.stretches[i];
        if (stretch->is_stop)
            text_append(all.text, sizeof all.text, "%s|",
                        highlight_words(&stretch->highlight, &telling).name);
    }
    viewing_close(&viewing);
    return all;
}

TEST(scores_and_deaths_are_named_by_what_they_meant_and_the_best_are_kept) {
    assert_string_equal(captions_of(COMEBACK, 30).text,
                        "Blue took the lead|Blue scored|Red scored|Double kill|Red drew level|Red came "
                        "back|Last kill|Capture|");
    assert_string_equal(captions_of(COMEBACK, 8).text, "Red came back|Capture|");
    assert_string_equal(captions_of(FOUR_PLAYERS SCORE(50, red, 1) SCORE(100, red, 2) END, 30).text,
                        "Red won it|Red scored|");
}

TEST(a_rare_highlight_is_never_dropped_for_a_common_one) {
    char log[8192] = FOUR_PLAYERS;
    for (int t = 10; t < 590; t += 10) {
        text_append(log, sizeof log, "{'t':%d,'type':'event','name':'%s','subject':1,'key':true},", t,
                    t % 190 == 0 ? "Steal" : "Pickup");
    }
    text_append(log, sizeof log, END);
    assert_string_equal(captions_of(log, 10).text, "Steal|Steal|Steal|");
}

TEST(unmarked_chatter_stays_out_even_when_there_is_room) {
    assert_string_equal(captions_of(FOUR_PLAYERS
                                    "{'t':90,'type':'event','name':'TargetLock','subject':1,'object':3},"
                                    "{'t':100,'type':'event','name':'Jump','subject':1},{'t':102,'type':'"
                                    "event','name':'Jump','subject':1},"
                                    "{'t':300,'type':'event','name':'Goal','subject':1}," END,
                                    30)
                            .text,
                        "Goal|");
    assert_string_equal(
        captions_of(
            FOUR_PLAYERS "{'t':300,'type':'event','name':'Reload','subject':1}," KEY(400, Steal, 1) END, 30)
            .text,
        "Steal|");
}

#define WATCHER(more)                                                                                        \
    "{'t':0,'type':'camera','id':'c','fov':360,'heading':0,'range':12,'follow':3" more                       \
    "},{'t':0,'type':'cut','camera':'c'},"                                                                   \
    "{'t':100,'type':'sample','at':[[1,4,4]]},{'t':200,'type':'sample','at':[[1,54,30]]},{'t':300,'type':'"  \
    "sample','at':[[1,4,4]]},"

TEST(a_camera_for_an_audience_yields_no_close_calls) {
    assert_contains(captions_of(FOUR_PLAYERS WATCHER("") END, 30).text, "Seen");
    assert_string_equal(captions_of(FOUR_PLAYERS WATCHER(",'spectator':true") END, 30).text, "");
    assert_string_equal(
        captions_of(FOUR_PLAYERS WATCHER("") "{'t':500,'type':'camera','id':'c','follow':2}," END, 30).text,
        "");
}

static bool holds(PlaneBox outer, PlaneBox inner) {
    return box_contains(box_grow(outer, 1e-6), inner.min) && box_contains(box_grow(outer, 1e-6), inner.max);
}

TEST(the_shot_eases_in_holds_the_action_and_never_swoops) {
    Viewing viewing;
    open_written(&viewing, PLAIN_MAP, COMEBACK);
    viewing_start_recap(&viewing, 30);
    double narrowest = 60;
    PlaneBox last = viewing_scene(&viewing).shot.box;
    while (!viewing_shows_card(&viewing)) {
        const PlaneBox box = viewing_scene(&viewing).shot.box;
        const Stretch *stretch = recap_stretch_at(&viewing.recap, viewing.recap_at_s);
        if (stretch->is_stop && !box_is_empty(stretch->action)) assert_true(holds(box, stretch->action));
        assert_true(plane_distance(box.min, last.min) + plane_distance(box.max, last.max) <
                    0.025 * box_width(box));
        narrowest = lesser(narrowest, box_width(box));
        last = box;
        viewing_advance(&viewing, 1 / 60.0);
    }
    assert_true(narrowest < 35);
    viewing.is_calm = true;
    assert_false(viewing_scene(&viewing).is_directed);
    viewing_close(&viewing);
}

static void draw_player_view(Bench *bench, PlayerView *player_view, const Canvas *canvas, Viewing *viewing) {
    Gui gui = {0};
    gui_begin(&gui, (Painter){&bench->renderer, *canvas, 0.5});
    player_view_pass(player_view, &gui, viewing);
}

static void seeking_a_recap_gives_the_same_pixels_as_playing_it(void **state) {
    Bench *bench = *state;
    Viewing viewing;
    PlayerView playing = {0};
    open_written(&viewing, PLAIN_MAP, COMEBACK);
    viewing_start_recap(&viewing, 12);
    for (int frame = 0; viewing.playback.playing; frame++) {
        viewing_advance(&viewing, 0.1);
        draw_player_view(bench, &playing, &bench->played, &viewing);
        if (frame % 4 != 0) continue;
        Viewing fresh;
        PlayerView seeking = {0};
        open_written(&fresh, PLAIN_MAP, COMEBACK);
        viewing_start_recap(&fresh, 12);
        viewing_seek_recap(&fresh, viewing.recap_at_s);
        canvas_clear(&bench->sought, THEME_ALERT);
        draw_player_view(bench, &seeking, &bench->sought, &fresh);
        assert_int_equal(count_changes(bench, canvas_rect(&bench->played)), 0);
        player_view_free(&seeking);
        viewing_close(&fresh);
    }
    player_view_free(&playing);
    viewing_close(&viewing);
}

TEST(a_stop_played_again_returns_to_the_card) {
    Viewing viewing;
    open_written(&viewing, PLAIN_MAP, COMEBACK);
    viewing_start_recap(&viewing, 30);
    viewing_seek_recap(&viewing, 30);
    const Stretch *stop = &viewing.recap.stretches[1];
    viewing_play_encore(&viewing, stop);
    assert_int_equal(viewing.playback.t, stop->from);
    int frames = 0;
    for (; !viewing_shows_card(&viewing); frames++) {
        assert_true(viewing.playback.t <= stop->to);
        viewing_advance(&viewing, 0.1);
    }
    assert_near(frames * 0.1, 2 * (stop->to_s - stop->from_s), 0.11);
    viewing_close(&viewing);
}

/* The headline, the line under it, the columns, and the players in order. */
static Told card_of(const char *log) {
    Viewing viewing;
    Standings standings = {0};
    Scoreboard board = {0};
    open_written(&viewing, PLAIN_MAP "'title':'Yard',", log);
    viewing_start_recap(&viewing, 30);
    const Replay *replay = &viewing.match.replay;
    assert_true(standings_build(&standings, replay, &viewing.story));
    assert_true(scoreboard_build(&board, &viewing.match, &viewing.story, &standings, &viewing.recap));
    const Headline headline =
        card_headline(&(Hud){NULL, &viewing, &standings, .scene = viewing_scene(&viewing)}, &board);
    Told words;
    text_format(words.text, sizeof words.text, "%s|%s|%s|", headline.result, headline.score.text,
                headline.about);
    for (size_t i = 0; i < board.column_count; i++)
        text_append(words.text, sizeof words.text, "%s,", board.columns[i].heading);
    for (size_t i = 0; i < board.rows.count; i++) {
        text_append(words.text, sizeof words.text, " %s%s",
                    occupant_first_life(replay, &replay->occupants.items[board.rows.items[i].player.occupant])
                        ->description.name,
                    i == board.best_row ? "*" : "");
    }
    scoreboard_free(&board);
    standings_free(&standings);
    viewing_close(&viewing);
    return words;
}

TEST(the_card_names_the_winner_and_ranks_by_the_columns_that_the_match_has) {
    assert_string_equal(card_of(COMEBACK).text, "Red wins|4 – 2|Yard  ·  10:00  ·  came back from 0 – "
                                                "2|Kills,Deaths,Capture,Distance, Vex* Pike Wren Kilo");
    assert_string_equal(card_of(FOUR_PLAYERS KILL(5, 4, 1) KILL(50, 4, 2) KILL(60, 2, 3) END).text,
                        "Most kills: Blue|2 – 1|Yard  ·  10:00|Kills,Deaths,Distance, Kilo* Wren Pike Vex");
    assert_string_equal(card_of(FOUR_PLAYERS SCORE(5, red, 1) SCORE(
                                    9, blue, 1) "{'t':9,'type':'score','id':2,'name':'Saves','value':3}," END)
                            .text,
                        "Draw|1 – 1|Yard  ·  10:00|Saves,Distance, Pike* Vex Wren Kilo");
    assert_string_equal(
        card_of(FOUR_PLAYERS WATCHER("") "{'t':600,'type':'end','result':'Caught','winner':'blue'}").text,
        "Caught||Yard  ·  10:00  ·  Blue wins|Seen,Closest call,Distance, Wren Kilo Pike Vex");
    assert_contains(card_of(FOUR_PLAYERS "{'t':600,'type':'end','winner':'Kilo'}").text, "Kilo wins||");
    assert_string_equal(card_of(FOUR_PLAYERS WATCHER(",'spectator':true") END).text,
                        "Yard||10:00|Distance, Vex Pike Wren Kilo");
}

TEST(flows_follow_the_lanes_that_a_side_used_the_busiest_first) {
    static char log[1 << 15];
    for (int life = 0; life < 12; life++) {
        const int lane = life % 4 == 0 ? 30 : 6;
        text_append(log, sizeof log,
                    "{'t':%d,'type':'spawn','id':1,'team':'red','pos':[5,%d]},{'t':%d,'type':'despawn','id':"
                    "1,'pos':[55,%d]},",
                    life * 20, lane, life * 20 + 15, lane);
    }
    text_append(log, sizeof log, END);
    Viewing viewing;
    Standings standings = {0};
    Flows flows = {0};
    open_written(&viewing, PLAIN_MAP, log);
    assert_true(standings_build(&standings, &viewing.match.replay, &viewing.story) &&
                flows_find(&flows, &viewing.match, &standings, 0));
    assert_int_equal(flows.count, 2);
    for (size_t i = 0; i < flows.count; i++) {
        const Flow *flow = &flows.items[i];
        assert_near(flow->points[flow->point_count / 2].b, i == 0 ? 6 : 30, 0.01);
        assert_true(flow->points[flow->point_count - 1].a - flow->points[0].a > 45);
        assert_near(flow->traffic, i == 0 ? 1 : 1 / 3.0, 0.01);
    }
    ARRAY_FREE(flows);
    standings_free(&standings);
    viewing_close(&viewing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_and_deaths_are_named_by_what_they_meant_and_the_best_are_kept),
        cmocka_unit_test(a_rare_highlight_is_never_dropped_for_a_common_one),
        cmocka_unit_test(unmarked_chatter_stays_out_even_when_there_is_room),
        cmocka_unit_test(a_camera_for_an_audience_yields_no_close_calls),
        cmocka_unit_test(the_shot_eases_in_holds_the_action_and_never_swoops),
        cmocka_unit_test(seeking_a_recap_gives_the_same_pixels_as_playing_it),
        cmocka_unit_test(a_stop_played_again_returns_to_the_card),
        cmocka_unit_test(the_card_names_the_winner_and_ranks_by_the_columns_that_the_match_has),
        cmocka_unit_test(flows_follow_the_lanes_that_a_side_used_the_busiest_first),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
