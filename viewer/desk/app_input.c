/* The part of app.h that turns keys and the pointer into actions and passes. */
#include "viewer/desk/app.h"

#include "viewer/desk/library/shelf.h"

static bool is_busy(const App *app) {
    return app->busy.label != NULL;
}

void app_pointer_move(App *app, ScreenPoint to) {
    pointer_move(&app->gui.pointer, (ScreenPoint){to.x / app_scale(app), to.y / app_scale(app)});
    app->is_stale = true;
    if (app->gui.pointer.down && !is_busy(app)) app_react(app);
}

void app_pointer_leave(App *app) {
    app->gui.pointer.inside = app->gui.pointer.down;
    app->is_stale = true;
}

void app_pointer_button(App *app, bool is_down, bool twice) {
    if (is_busy(app)) {
        app->busy.is_cancelled |=
            is_down && app->busy.is_shown && rect_contains(app->busy.cancel_button, app->gui.pointer.at);
        return;
    }
    pointer_set_down(&app->gui.pointer, is_down);
    app->gui.pointer.twice = twice;
    app_react(app);
}

void app_wheel(App *app, double notches) {
    if (is_busy(app)) return;
    app->gui.pointer.wheel = notches;
    app_react(app);
}

void app_modifiers(App *app, bool shift, bool control) {
    app->is_stale |= shift != app->gui.pointer.shift;
    app->gui.pointer.shift = shift;
    app->gui.pointer.control = control;
    if (app->desk && !is_busy(app))
        app->desk->viewing.playback.half_speed = shift && app->focus == FOCUS_NONE;
}

static TextField *focused_field(App *app) {
    switch (app->focus) {
    case FOCUS_FILTER: return app->desk ? &app->desk->filter : NULL;
    case FOCUS_NOTE: return &app->note;
    case FOCUS_EXPORT_PATH: return &app->export_path;
    case FOCUS_EXPORT_SIZE: return &app->export_size;
    default: return NULL;
    }
}

void app_type(App *app, const char *text) {
    TextField *field = focused_field(app);
    if (!field || is_busy(app)) return;
    text_field_insert(field, text);
    app->is_stale = true;
}

static bool is_always_on(Action action) {
    return action >= ACTION_FULLSCREEN || action == ACTION_SCREENSHOT;
}

static void key_in_field(App *app, TextField *field, Key key) {
    const Action action = key_action(key);
    if (text_field_key(field, key)) return;
    if (key.code == KEY_TAB && app->dialog == DIALOG_EXPORT) {
        app->focus = app->focus == FOCUS_EXPORT_PATH ? FOCUS_EXPORT_SIZE : FOCUS_EXPORT_PATH;
    } else if (key.control && key.code == 'c' && app->host.copy_text) {
        app->host.copy_text(app->host.context, field->text);
    } else if ((key.control || key.code >= KEY_LEFT) && is_always_on(action) && action != ACTION_HELP) {
        app_post(app, action);
    }
}

static void key_in_desk(App *app, Key key, bool is_repeat) {
    Viewing *viewing = &app->desk->viewing;
    const Action action = key_action(key);
    const bool is_arrow = action == ACTION_ARROW_BACK || action == ACTION_ARROW_FORWARD;
    if (key.code >= '0' && key.code <= '9' && !key.control) {
        const int32_t tenths = key.code - '0';
        if (viewing->in_recap) viewing_seek_recap(viewing, viewing->recap.card_s * tenths / 10);
        if (!viewing->in_recap) playback_seek(&viewing->playback, viewing->playback.duration * tenths / 10);
    } else if (is_arrow && !viewing->playback.playing && !viewing->in_recap) {
        /* Whether this is a tap or a hold is not known yet. */
        if (is_repeat) return;
        app->arrow = action == ACTION_ARROW_BACK ? -1 : 1;
        app->arrow_held_s = viewing->playback.shuttle != 0 ? INFINITY : 0;
    } else if (!is_repeat || is_arrow || action_repeats(action)) {
        app_post(app, action);
    }
}

void app_key_down(App *app, int32_t code, bool is_repeat) {
    const Key key = {code, app->gui.pointer.control, app->gui.pointer.shift};
    const Action action = key_action(key);
    if (is_busy(app)) {
        app->busy.is_cancelled |= action == ACTION_BACK;
        return;
    }
    TextField *field = focused_field(app);
    if (field) {
        key_in_field(app, field, key);
    } else if (app->dialog == DIALOG_NONE && app->desk && !app->shows_library) {
        key_in_desk(app, key, is_repeat);
    } else if ((app->dialog != DIALOG_NONE || !shelf_key(app, key)) && !is_repeat && is_always_on(action)) {
        app_post(app, action);
    }
    app_react(app);
}

void app_key_up(App *app, int32_t code) {
    if (app->arrow != (code == KEY_LEFT ? -1 : code == KEY_RIGHT ? 1 : 2)) return;
    Playback *playback = app->desk ? &app->desk->viewing.playback : NULL;
    if (playback && playback->shuttle == 0 && !is_busy(app))
        app_act(app, app->arrow < 0 ? ACTION_ARROW_BACK : ACTION_ARROW_FORWARD);
    if (playback) playback->shuttle = 0;
    app->arrow = 0;
    app->is_stale = true;
}
