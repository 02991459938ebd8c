#include "viewer/window/window_events.h"

static const struct {
    SDL_Keycode sdl;
    int32_t code;
} SPECIAL_KEYS[] = {
    {SDLK_LEFT, KEY_LEFT},
    {SDLK_RIGHT, KEY_RIGHT},
    {SDLK_UP, KEY_UP},
    {SDLK_DOWN, KEY_DOWN},
    {SDLK_HOME, KEY_HOME},
    {SDLK_END, KEY_END},
    {SDLK_PAGEUP, KEY_PAGE_UP},
    {SDLK_PAGEDOWN, KEY_PAGE_DOWN},
    {SDLK_BACKSPACE, KEY_BACKSPACE},
    {SDLK_DELETE, KEY_DELETE},
    {SDLK_TAB, KEY_TAB},
    {SDLK_RETURN, KEY_ENTER},
    {SDLK_KP_ENTER, KEY_ENTER},
    {SDLK_ESCAPE, KEY_ESCAPE},
    {SDLK_F1, KEY_F1},
    {SDLK_F2, KEY_F2},
    {SDLK_F11, KEY_F11},
    {SDLK_F12, KEY_F12},
};

/* Signs whose keys have letters on a Cyrillic or an Arabic keyboard. */
static const struct {
    SDL_Scancode place;
    int32_t code;
} SIGN_KEYS[] = {{SDL_SCANCODE_LEFTBRACKET, '['},
                 {SDL_SCANCODE_RIGHTBRACKET, ']'},
                 {SDL_SCANCODE_COMMA, ','},
                 {SDL_SCANCODE_PERIOD, '.'},
                 {SDL_SCANCODE_SLASH, '/'}};

/* 0 for a sign or digit, which is taken from the text that it types instead. */
static int32_t key_code(SDL_Keysym key, bool control) {
    for (size_t i = 0; i < COUNT_OF(SPECIAL_KEYS); i++) {
        if (SPECIAL_KEYS[i].sdl == key.sym) return SPECIAL_KEYS[i].code;
    }
    /* SDL calls the keys of AZERTY's top row digits, though they type signs such as the minus. */
    const bool is_sign = key.sym > ' ' && key.sym < 0x7f && !ascii_is_digit((char)key.sym);
    if ((key.sym >= 'a' && key.sym <= 'z') || key.sym == ' ' || (control && is_sign)) return key.sym;
    if (key.sym <= KEY_LAST_LATIN_LETTER || (key.sym & SDLK_SCANCODE_MASK)) return 0;
    /* On a keyboard without Latin letters, what the key would have. */
    for (size_t i = 0; i < COUNT_OF(SIGN_KEYS); i++) {
        if (SIGN_KEYS[i].place == key.scancode) return SIGN_KEYS[i].code;
    }
    const bool is_letter_key = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
    return is_letter_key ? 'a' + (int32_t)(key.scancode - SDL_SCANCODE_A) : 0;
}

static void paste(App *app) {
    char *text = SDL_GetClipboardText();
    if (text) app_type(app, text);
    SDL_free(text);
}

static void take_key(EventReader *reader, App *app, const SDL_KeyboardEvent *event) {
    /* AltGr arrives as Ctrl with Alt on some systems, and only types a character. */
    const bool control = (event->keysym.mod & (KMOD_CTRL | KMOD_GUI)) && !(event->keysym.mod & KMOD_RALT);
    const int32_t code = key_code(event->keysym, control);
    app_modifiers(app, event->keysym.mod & KMOD_SHIFT, control);
    if (event->type == SDL_KEYUP) {
        reader->key_was_command = false;
        app_key_up(app, code);
        return;
    }
    reader->key_was_command = code != 0 && code < KEY_LEFT && (app->ui.focus == FOCUS_NONE || control);
    if (code == 'v' && control) paste(app);
    if (code != 0) app_key_down(app, code, event->repeat);
}

static void take_text(EventReader *reader, App *app, const char *text) {
    uint32_t letter = 0;
    const bool is_one_letter = utf8_decode(text, strlen(text), &letter) == strlen(text);
    const bool is_sign = is_one_letter && letter > ' ' && letter < 0x7f;
    const bool was_command = reader->key_was_command && is_one_letter;
    reader->key_was_command = false;
    if (was_command) return;
    if (app->ui.focus != FOCUS_NONE && !(is_sign && app->ui.gui.pointer.control)) {
        app_type(app, text);
    } else if (is_sign) {
        app_key_down(app, (int32_t)letter, false);
    }
}

static void take_drop(EventReader *reader, App *app, const SDL_DropEvent *event) {
    if (event->type == SDL_DROPFILE && !app_is_busy(app)) names_add(&reader->dropped, event->file);
    SDL_free(event->file);
    if (event->type != SDL_DROPCOMPLETE) return;
    Names dropped = reader->dropped;
    reader->dropped = (Names){0};
    app_drop(app, dropped.list.items, dropped.list.count);
    names_free(&dropped);
}

static void take_window_event(App *app, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_LEAVE) app_pointer_leave(app);
    if (event->event == SDL_WINDOWEVENT_EXPOSED || event->event == SDL_WINDOWEVENT_SIZE_CHANGED)
        app->is_stale = true;
}

static void point_at(const EventReader *reader, App *app, int32_t x, int32_t y) {
    app_pointer_move(app,
                     (ScreenPoint){(x + 0.5) * reader->pixels_per_unit, (y + 0.5) * reader->pixels_per_unit});
}

/* Two fingers never move quite straight, so only the way that they mostly go counts. */
static void take_wheel(App *app, const SDL_MouseWheelEvent *event) {
    if (fabsf(event->preciseX) > fabsf(event->preciseY)) {
        app_wheel_sideways(app, -event->preciseX);
    } else {
        app_wheel(app, event->preciseY);
    }
}

void event_reader_take(EventReader *reader, App *app, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: app->wants_to_quit = true; break;
    case SDL_WINDOWEVENT: take_window_event(app, &event->window); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: take_key(reader, app, &event->key); break;
    case SDL_TEXTINPUT: take_text(reader, app, event->text.text); break;
    case SDL_TEXTEDITING: app_compose(app, event->edit.text); break;
#if SDL_VERSION_ATLEAST(2, 0, 22)
    case SDL_TEXTEDITING_EXT:
        app_compose(app, event->editExt.text);
        SDL_free(event->editExt.text);
        break;
#endif
    case SDL_MOUSEMOTION: point_at(reader, app, event->motion.x, event->motion.y); break;
    case SDL_MOUSEWHEEL: take_wheel(app, &event->wheel); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button != SDL_BUTTON_LEFT) break;
        point_at(reader, app, event->button.x, event->button.y);
        app_pointer_button(app, event->type == SDL_MOUSEBUTTONDOWN, event->button.clicks == 2);
        break;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
    case SDL_DROPCOMPLETE: take_drop(reader, app, &event->drop); break;
    default: break;
    }
}

void event_reader_rest(EventReader *reader) {
    reader->key_was_command = false;
}

void event_reader_free(EventReader *reader) {
    names_free(&reader->dropped);
}
