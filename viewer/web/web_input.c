/* Passes the browser's events on to the app. Places are in CSS pixels. */
#include <string.h>

#include "formats/platform/web/browser.h"
#include "viewer/web/web_host.h"

/* By a KeyboardEvent's `key`. */
static const struct {
    const char *name;
    int32_t code;
} SPECIAL_KEYS[] = {
    {"ArrowLeft", KEY_LEFT},
    {"ArrowRight", KEY_RIGHT},
    {"ArrowUp", KEY_UP},
    {"ArrowDown", KEY_DOWN},
    {"Home", KEY_HOME},
    {"End", KEY_END},
    {"PageUp", KEY_PAGE_UP},
    {"PageDown", KEY_PAGE_DOWN},
    {"Backspace", KEY_BACKSPACE},
    {"Delete", KEY_DELETE},
    {"Tab", KEY_TAB},
    {"Enter", KEY_ENTER},
    {"Escape", KEY_ESCAPE},
    {"F1", KEY_F1},
    {"F2", KEY_F2},
};

/* By its `code`: signs whose keys have letters on a Cyrillic or an Arabic keyboard. */
static const struct {
    const char *place;
    int32_t code;
} SIGN_KEYS[] = {
    {"BracketLeft", '['}, {"BracketRight", ']'}, {"Comma", ','}, {"Period", '.'}, {"Slash", '/'}};

/* 0 for a key that means nothing but its text. */
static int32_t key_code(const char *name, const char *place) {
    for (size_t i = 0; i < COUNT_OF(SPECIAL_KEYS); i++) {
        if (text_equal(SPECIAL_KEYS[i].name, name)) return SPECIAL_KEYS[i].code;
    }
    uint32_t letter = 0;
    if (utf8_decode(name, strlen(name), &letter) != strlen(name)) return 0;
    if (letter < 0x7f) return (int32_t)(letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter);
    if (letter <= KEY_LAST_LATIN_LETTER) return 0;
    for (size_t i = 0; i < COUNT_OF(SIGN_KEYS); i++) {
        if (text_equal(SIGN_KEYS[i].place, place)) return SIGN_KEYS[i].code;
    }
    return text_after(place, "Key") ? place[3] + ('a' - 'A') : 0;
}

/* The page hears of a field's focus a moment late, so it is decided here whether a key types. */
void TO_BROWSER(web_key)(const char *name, const char *place, bool is_down, bool is_repeat, bool shift,
                         bool control) {
    App *app = web_host()->app;
    const int32_t code = key_code(name, place);
    const bool is_text = name[0] && utf8_decode(name, strlen(name), &(uint32_t){0}) == strlen(name);
    app_modifiers(app, shift, control);
    if (!is_down) {
        app_key_up(app, code);
    } else if (is_text && !control && app->ui.focus != FOCUS_NONE) {
        app_type(app, name);
    } else if (code != 0) {
        app_key_down(app, code, is_repeat);
    }
}

void TO_BROWSER(web_type)(const char *text) {
    app_compose(web_host()->app, "");
    app_type(web_host()->app, text);
}

void TO_BROWSER(web_compose)(const char *text) {
    app_compose(web_host()->app, text);
}

void TO_BROWSER(web_point)(double x, double y, bool is_finger, bool shift, bool control) {
    App *app = web_host()->app;
    app->ui.gui.pointer.is_finger = is_finger;
    app_modifiers(app, shift, control);
    app_pointer_move(app, (ScreenPoint){x * app->display_scale, y * app->display_scale});
}

void TO_BROWSER(web_press)(bool is_down, bool twice) {
    app_pointer_button(web_host()->app, is_down, twice);
}

/* Ends a press so that it is no click: a second finger has come, or the browser has taken the first. */
void TO_BROWSER(web_let_go)(void) {
    App *app = web_host()->app;
    gui_seize(&app->ui.gui, "nothing");
    app->ui.gui.pointer.has_dragged = true;
    app_pointer_button(app, false, false);
}

void TO_BROWSER(web_leave)(void) {
    app_pointer_leave(web_host()->app);
}

void TO_BROWSER(web_wheel)(double notches, bool is_sideways) {
    (is_sideways ? app_wheel_sideways : app_wheel)(web_host()->app, notches);
}

/* The rest are for a <trailback-player>'s methods, and the menu. */

static Viewing *open_viewing(void) {
    App *app = web_host()->app;
    app->is_stale = true;
    return app->desk && !app_is_busy(app) ? desk_stage(app->desk) : NULL;
}

void TO_BROWSER(web_play)(bool plays) {
    const Viewing *viewing = open_viewing();
    if (viewing && viewing->playback.playing != plays) app_act(web_host()->app, ACTION_TOGGLE_PLAY);
}

void TO_BROWSER(web_seek)(double seconds) {
    Viewing *viewing = open_viewing();
    if (viewing) viewing_seek(viewing, millis_from_seconds(seconds));
}

void TO_BROWSER(web_show_recap)(void) {
    if (!open_viewing()) return;
    App *app = web_host()->app;
    app->shows_library = app->desk->study.is_shown = false;
    desk_show_moments(app->desk, REEL_OFF, &app->ui.problems);
    viewing_act(&app->desk->viewing, app->desk->viewing.in_recap ? ACTION_START : ACTION_RECAP);
}

void TO_BROWSER(web_leave_recap)(void) {
    Viewing *viewing = open_viewing();
    if (viewing && viewing->in_recap) viewing_leave_recap(viewing);
}

void TO_BROWSER(web_show_library)(void) {
    if (!app_is_busy(web_host()->app)) app_act(web_host()->app, ACTION_LIBRARY);
}
