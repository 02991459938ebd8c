/* Events as an input method sends them, which no key of the real window's tests can. */
#include "tests/support/driven_app.h"
#include "viewer/window/window_events.h"

static void send_key(EventReader *reader, App *app, SDL_Keycode key, uint16_t modifiers) {
    const SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = modifiers}}};
    event_reader_take(reader, app, &event);
}

static void send_text(EventReader *reader, App *app, uint32_t type, const char *text) {
    SDL_Event event = {.type = type};
    text_copy(type == SDL_TEXTINPUT ? event.text.text : event.edit.text, sizeof event.text.text, text);
    event_reader_take(reader, app, &event);
    settle(app);
}

TEST(composed_text_is_shown_and_is_not_lost_after_a_command_key) {
    Problems terminal = {0};
    EventReader reader = {0};
    write_quoted("a.json", "w",
                 "{'format':'trailback','version':1,'log':[{'t':0,'type':'sample','at':[[1,0,0]]}]}");
    App *app = driven_app((const char *[]){"a.json"}, 1, (MatchOptions){0}, &terminal);
    send_key(&reader, app, 'n', KMOD_NONE);
    event_reader_rest(&reader);
    const Rect field = rect_inset(control(app, "note text"), 3, 3);
    send_text(&reader, app, SDL_TEXTEDITING, "かぎ");
    assert_true(count_pixels(app, field, THEME_ACCENT) > 15);
    assert_string_equal(app->note_dialog.text.text, "");
    send_text(&reader, app, SDL_TEXTINPUT, "鍵");
    assert_int_equal(count_pixels(app, field, THEME_ACCENT), 0);
    assert_string_equal(app->note_dialog.text.text, "鍵");

    send_key(&reader, app, 'a', KMOD_LCTRL);
    send_text(&reader, app, SDL_TEXTINPUT, "金庫");
    assert_string_equal(app->note_dialog.text.text, "金庫");
    app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(composed_text_is_shown_and_is_not_lost_after_a_command_key)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
