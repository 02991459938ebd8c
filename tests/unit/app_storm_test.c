/* 100,000 seeded random inputs to the whole viewer. The sanitizers are the main judge; between inputs the
 * test also checks that the state stays possible. */
#include <sys/stat.h>

#include "tests/support/random.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/testing.h"
#include "viewer/desk/app.h"

#define INPUTS 100000
#define MOST_CONTROLS 200
#define HEAD "{\"format\":\"trailback\",\"version\":1,"

static const char *const FILES[] = {"empty.json",   "single.json", "rich.json", "far.json", "broken.json",
                                    "missing.json", "floors.json", "art.png",   "log.csv",  ".huge.json"};

typedef struct {
    App *app;
    Random random;
    Path folder;
    Rect controls[MOST_CONTROLS];
    size_t control_count;
    int reviews, libraries, dialogs, recaps, heats, ghosts, reels, zones, drawings;
} Storm;

/* Six teams, with players who die, carry and change sides. */
static void write_story(FILE *file, int t) {
    fprintf(file, "{\"t\":%d,\"type\":\"describe\",\"id\":%d,\"team\":\"T%d\",\"carried_by\":%d},\n", t,
            t % 4, t % 6, t % 7);
    fprintf(file, "{\"t\":%d,\"type\":\"event\",\"name\":\"Kill\",\"subject\":%d,\"object\":%d},\n", t, t % 8,
            t % 3);
    fprintf(file, "{\"t\":%d,\"type\":\"score\",\"team\":\"T%d\",\"value\":%d},\n", t, t % 6, t * t * t - 9);
    fprintf(file, "{\"t\":%d,\"type\":\"%s\"},\n", t, t % 3 ? "round" : "round_end");
}

static void write_match(const char *path, const char *header, int entities, int samples, int events_each) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file, HEAD "%s\"log\":[\n", header);
    for (int t = 0; t < samples; t++) {
        fprintf(file, "{\"t\":%d,\"type\":\"sample\",\"at\":[", t);
        for (int i = 0; i < entities; i++)
            fprintf(file, "%s[%d,%d,%d,%d,%d]", i ? "," : "", i, (i * 7 + t) % 60, (i + t / 3) % 36, i % 9,
                    t * 31);
        fprintf(file, "]},\n{\"t\":%d,\"type\":\"state\",\"id\":0,\"name\":\"s%d\",\"value\":%s},\n", t,
                t % 5, t % 5 > 2 ? "1e300" : "\"on\"");
        for (int e = 0; e < events_each; e++) {
            fprintf(file, "{\"t\":%d,\"type\":\"event\",\"name\":\"E%d\",\"subject\":%d,\"object\":%d},\n", t,
                    (t + e) % 300, e % entities, t % (entities + 2));
        }
        if (t % 5 == 1) write_story(file, t);
        if (t % 9 == 0)
            fprintf(
                file,
                "{\"t\":%d,\"type\":\"cut\",\"camera\":\"%s\"},\n{\"t\":%d,\"type\":\"despawn\",\"id\":1},\n",
                t, t % 2 ? "lobby" : "hall", t);
    }
    fprintf(file, "{\"t\":%d,\"type\":\"end\"}]}\n", samples);
    fclose(file);
}

static void write_files(void) {
    static const char ONE_PIXEL_PNG[] =
        "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\2\0\0\0\x90wS\xde\0\0\0\x0cIDATx\x9c"
        "c\xf8\xcf\xc0\0\0\3\1\1\0\xc9\xfe\x92\xef\0\0\0\0IEND\xae"
        "B`\x82";
    scratch_write("empty.json", HEAD "\"log\":[]}");
    scratch_write("single.json", HEAD "\"log\":[{\"t\":0,\"type\":\"sample\",\"at\":[[7,1,1]]}]}");
    scratch_write(
        "far.json", HEAD
        "\"axes\":\"x-z\",\"interval\":1e-9,\"title\":\"\\u001b[2J "
        "\\u202e\",\"log\":[{\"t\":0,\"type\":\"spawn\",\"id\":4294967294,\"radius\":1e9,\"pos\":[-1e9,1e9]},"
        "{\"t\":0,\"type\":\"camera\",\"id\":\"\",\"follow\":4294967294,\"heading\":0,\"fov\":360,\"range\":"
        "1e9},{\"t\":1,\"type\":\"cut\",\"camera\":\"\"},"
        "{\"t\":900000,\"type\":\"camera\",\"id\":\"\",\"width\":1e-300},{\"t\":1728000,\"type\":\"sample\","
        "\"at\":[[4294967294,1e9,0]]}]}");
    scratch_write("broken.json", HEAD "\"lo");
    scratch_write("floors.json", "{\"format\":\"trailback-map\",\"version\":1,\"floors\":[{\"name\":\"A\","
                                 "\"min\":0,\"max\":4},{\"name\":\"B\",\"min\":4,\"max\":8}]}");
    scratch_write("log.csv", "t,id,x,y\n0,a,0,0\n1,a,0.0001,0\n");
    scratch_put("art.png", "wb", ONE_PIXEL_PNG, sizeof ONE_PIXEL_PNG - 1);
    write_match("rich.json", "\"map\":\"museum\",", 6, 60, 1);
    /* Hidden, or the library would keep reading it for its thumbnail. */
    write_match(".huge.json", "", 1000, 200, 500);
}

static void note_control(void *context, const Control *control) {
    Storm *storm = context;
    if (storm->control_count < MOST_CONTROLS) storm->controls[storm->control_count++] = control->rect;
}

static void move_pointer(Storm *storm) {
    Random *random = &storm->random;
    const bool aims = storm->control_count > 0 && random_below(random, 8) > 0;
    const Rect target = aims ? storm->controls[random_below(random, (int32_t)storm->control_count)]
                             : (Rect){-500, -500, 2500, 2000};
    const double scale = app_scale(storm->app);
    app_pointer_move(storm->app,
                     (ScreenPoint){random_between(random, target.x, rect_right(target)) * scale,
                                   random_between(random, target.y, rect_bottom(target)) * scale});
}

static void press_key(Storm *storm) {
    static const char LETTERS[] = " kjl,.0159rioxpcfv+-z[]thn/aeq?bbbwdmgsy";
    Random *random = &storm->random;
    const int32_t special =
        random_below(random, 4) ? KEY_LEFT + random_below(random, KEY_F1 - KEY_LEFT) : KEY_ESCAPE;
    const int32_t code =
        random_below(random, 5) < 3 ? LETTERS[random_below(random, sizeof LETTERS - 1)] : special;
    app_modifiers(storm->app, random_below(random, 6) == 0, random_below(random, 8) == 0);
    app_key_down(storm->app, random_below(random, 2000) ? code : KEY_F12, random_below(random, 10) == 0);
    if (random_below(random, 4)) app_key_up(storm->app, code);
    if (!random_below(random, 200)) app_key_down(storm->app, KEY_F2, false);
}

static void drop(Storm *storm) {
    /* The huge replay is slow to open under the sanitizers, so it comes less often. */
    const int32_t choices = (int32_t)COUNT_OF(FILES) - (random_below(&storm->random, 5) > 0);
    const char *paths[] = {FILES[random_below(&storm->random, choices)],
                           FILES[random_below(&storm->random, 3)], "."};
    const int32_t way = random_below(&storm->random, 8);
    app_drop(storm->app, way == 0 ? &paths[2] : paths, way == 1 || way == 2 ? 2 : 1);
}

static void resize(Storm *storm) {
    static const int32_t SIDES[] = {1, 2, 17, 140, 480, 660, 660, 800, 800, 1300};
    assert_true(app_resize(storm->app, SIDES[random_below(&storm->random, 10)],
                           SIDES[random_below(&storm->random, 8)], random_below(&storm->random, 6) ? 1 : 2));
}

static void draw(Storm *storm) {
    storm->control_count = 0;
    app_draw(storm->app);
}

static void one_input(Storm *storm) {
    static const char *const TEXTS[] = {"e1",    " ",          "玩",       "\x01\n",   "0",
                                        " x>9 ", " on:death ", " event:E", " in:zone", " then speed<2 "};
    App *app = storm->app;
    Random *random = &storm->random;
    const int32_t roll = random_below(random, 1000);
    if (roll < 330) {
        press_key(storm);
    } else if (roll < 600) {
        move_pointer(storm);
    } else if (roll < 880) {
        app_pointer_button(app, !app->ui.gui.pointer.down, roll % 7 == 0);
    } else if (roll < 950) {
        app_wheel(app, random_between(random, -1, 1) * (roll % 3 ? 3 : 1000));
    } else if (roll < 992) {
        app_type(app, TEXTS[roll % COUNT_OF(TEXTS)]);
    } else if (roll < 996) {
        resize(storm);
    } else {
        drop(storm);
    }
}

/* Chance alone seldom types a whole query. */
static void ask(Storm *storm) {
    static const char *const QUERIES[] = {"x>9", "on:death,spawn", "t<3 first:life", "speed>0 then speed=0",
                                          ""};
    if (storm->app->desk)
        text_field_set(&storm->app->desk->search.text,
                       QUERIES[random_below(&storm->random, COUNT_OF(QUERIES))]);
}

/* Random input must not browse or write outside the test's own folder. */
static void keep_inside(Storm *storm) {
    App *app = storm->app;
    if (!text_equal(app->library.folder.text, storm->folder.text))
        library_show_folder(&app->library, ".", &app->ui.problems);
    text_field_set(&app->export_dialog.path,
                   random_below(&storm->random, 2) ? ".out/still.png" : ".out/film.mp4");
    text_field_set(&app->export_dialog.size, "33x20");
}

static void check_and_count(Storm *storm) {
    const App *app = storm->app;
    storm->libraries += app->shows_library;
    storm->dialogs += app->dialog != DIALOG_NONE;
    if (!app->desk) return;
    const Viewing *viewing = &app->desk->viewing;
    assert_true(viewing->playback.t >= 0 && viewing->playback.t <= viewing->playback.duration);
    assert_true(viewing->playback.speed >= SPEED_SLOWEST && viewing->playback.speed <= SPEED_FASTEST);
    assert_true(isfinite(app->desk->map_panel.viewport.center.a + app->desk->map_panel.viewport.center.b +
                         app->desk->map_panel.viewport.pixels_per_unit));
    storm->reviews += !app->shows_library;
    storm->reels += search_has_reel(&app->desk->search);
    storm->zones += app->desk->toolbox.has_chosen_zone;
    storm->drawings += app->desk->toolbox.chosen_notes != NULL;
    storm->recaps += viewing->in_recap;
    storm->heats += viewing->shows_heat;
    storm->ghosts += viewing->sources.count > 0;
}

TEST(a_storm_of_random_input_breaks_nothing) {
    static Storm storm;
    const char *seed = getenv("STORM_SEED");
    Problems terminal = {0};
    write_files();
    mkdir(".out", 0700);
    storm.random = (Random){seed ? strtoull(seed, NULL, 10) : 1};
    storm.folder = platform_absolute_path(".");
    /* With no ffmpeg to find, a video export fails at once. */
    setenv("PATH", storm.folder.text, 1);
    setenv("HOME", storm.folder.text, 1);
    unsetenv("XDG_CONFIG_HOME");
    storm.app = app_create(&(AppOptions){.flags = ""}, (Host){0}, &terminal);
    assert_true(storm.app && app_resize(storm.app, 800, 600, 1) && app_open_first(storm.app, NULL, 0));
    storm.app->ui.gui.listener = note_control;
    storm.app->ui.gui.listener_context = &storm;
    for (int input = 0; input < INPUTS; input++) {
        one_input(&storm);
        while (app_is_busy(storm.app)) app_poll_work(storm.app, 1);
        if (input % 300 == 150) ask(&storm);
        app_settle(storm.app, 60);
        keep_inside(&storm);
        storm.app->wants_to_quit = false;
        if (input % 4 == 0) app_tick(storm.app, random_between(&storm.random, 0, 0.3));
        while (app_is_busy(storm.app)) app_poll_work(storm.app, 1);
        if (input % 80 == 0) draw(&storm);
        check_and_count(&storm);
    }
    app_destroy(storm.app);
    /* It did get everywhere. */
    assert_true(storm.reviews > INPUTS / 3 && storm.libraries > 1000 && storm.dialogs > 1000);
    assert_true(storm.reels > 300 && storm.zones > 20 && storm.drawings > 20);
    assert_true(storm.recaps > 1000 && storm.heats > 1000 && storm.ghosts > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_storm_of_random_input_breaks_nothing),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
