/* Turns keys and the pointer into actions and passes. */
#include "viewer/desk/app.h"

void app_pointer_move(App *app, ScreenPoint to) {
    pointer_move(&app->ui.gui.pointer, (ScreenPoint){to.x / app_scale(app), to.y / app_scale(app)});
    app->is_stale = true;
    if (app->ui.gui.pointer.down && !app_is_busy(app)) app_react(app);
}

void app_pointer_leave(App *app) {
    app->ui.gui.pointer.inside = app->ui.gui.pointer.down;
    app->is_stale = true;
}

void app_pointer_button(App *app, bool is_down, bool twice) {
    if (app_is_busy(app)) {
        if (is_down && app->work.is_shown && rect_contains(app->work.cancel_button, app->ui.gui.pointer.at))
            app_cancel_work(app);
        return;
    }
    pointer_set_down(&app->ui.gui.pointer, is_down);
    app->ui.gui.pointer.twice = twice;
    app_react(app);
}

void app_wheel(App *app, double notches) {
    if (app_is_busy(app)) return;
    app->ui.gui.pointer.wheel = notches;
    app_react(app);
}

void app_wheel_sideways(App *app, double notches) {
    if (app_is_busy(app)) return;
    app->ui.gui.pointer.sideways = notches;
    app_react(app);
}

void app_modifiers(App *app, bool shift, bool control) {
    app->is_stale |= shift != app->ui.gui.pointer.shift;
    app->ui.gui.pointer.shift = shift;
    app->ui.gui.pointer.control = control;
    if (app->desk && !app_is_busy(app))
        desk_stage(app->desk)->playback.half_speed = shift && app->ui.focus == FOCUS_NONE;
}

static TextField *focused_field(App *app) {
    switch (app->ui.focus) {
    case FOCUS_SEARCH: return app->desk ? &app->desk->search.text : NULL;
    case FOCUS_ZONE_NAME: return &app->desk->toolbox.zone_name;
    case FOCUS_NOTE: return &app->note_dialog.text;
    case FOCUS_LOG_RATE: return &app->log_dialog.rate;
    case FOCUS_EXPORT_PATH: return &app->export_dialog.path;
    case FOCUS_EXPORT_SIZE: return &app->export_dialog.size;
    case FOCUS_RENAME_ENTITY:
    case FOCUS_RENAME_TEAM:
    case FOCUS_RENAME_COLOR: return &app->rename_dialog.fields[app->ui.focus - FOCUS_RENAME_ENTITY].typed;
    default: return NULL;
    }
}

void app_type(App *app, const char *text) {
    TextField *field = focused_field(app);
    if (!field || app_is_busy(app)) return;
    text_field_insert(field, text);
    app_react(app);
}

void app_compose(App *app, const char *text) {
    TextField *field = focused_field(app);
    if (!field || app_is_busy(app)) return;
    text_copy(field->composition, sizeof field->composition, text);
    app->is_stale = true;
}

static void key_in_field(App *app, TextField *field, Key key) {
    const Action action = key_action(key);
    const bool is_search = app->ui.focus == FOCUS_SEARCH;
    /* The keys are the input method's until it has finished. */
    if (field->composition[0] || text_field_key(field, key)) return;
    if (is_search && search_menu_key(&app->desk->search_menu, &app->desk->search, key)) return;
    if (key.code == KEY_TAB && app->dialog == DIALOG_EXPORT) {
        app->ui.focus = app->ui.focus == FOCUS_EXPORT_PATH ? FOCUS_EXPORT_SIZE : FOCUS_EXPORT_PATH;
    } else if (key.code == KEY_TAB && app->dialog == DIALOG_RENAME) {
        app->ui.focus = rename_dialog_next_field(&app->rename_dialog, app->ui.focus, key.shift ? -1 : 1);
    } else if (is_search && action == ACTION_PLAY_ALL) {
        ui_post(&app->ui, ACTION_CONFIRM);
        ui_post(&app->ui, action);
    } else if (key.control && key.code == 'c' && app->host.copy_text) {
        app->host.copy_text(app->host.context, field->text);
    } else if ((key.control || key.code >= KEY_LEFT) && action_has(action, ACTS_ALWAYS) &&
               action != ACTION_HELP) {
        ui_post(&app->ui, action);
    }
}

static void key_in_desk(App *app, Key key, bool is_repeat) {
    Viewing *viewing = desk_stage(app->desk);
    const Action action = key_action(key);
    const bool is_arrow = action == ACTION_ARROW_BACK || action == ACTION_ARROW_FORWARD;
    if (key.code >= '0' && key.code <= '9' && !key.control) {
        Playback *playback = &viewing->playback;
        const Millis tenths = key.code - '0', from = playback_from(playback);
        if (search_has_reel(&app->desk->search)) {
            playback_seek(playback, from + (playback_to(playback) - from) * tenths / 10);
        } else {
            viewing_seek_share(viewing, (double)tenths / 10);
        }
    } else if (is_arrow && !viewing->playback.playing && !viewing->in_recap) {
        /* Whether this is a tap or a hold is not known yet. */
        if (is_repeat) return;
        app->arrow = action == ACTION_ARROW_BACK ? -1 : 1;
        app->arrow_held_s = viewing->playback.shuttle != 0 ? INFINITY : 0;
    } else if (!is_repeat || action_has(action, ACTS_REPEATEDLY)) {
        ui_post(&app->ui, action);
    }
}

static void key_on_page(App *app, Key key, bool is_repeat) {
    if (!match_table_key(&app->desk->page.matches, &app->desk->study, &app->ui, key) && !is_repeat)
        ui_post(&app->ui, key_action(key));
}

void app_key_down(App *app, int32_t code, bool is_repeat) {
    const Key key = {code, app->ui.gui.pointer.control, app->ui.gui.pointer.shift};
    const Action action = key_action(key);
    if (app_is_busy(app)) {
        if (action == ACTION_BACK) app_cancel_work(app);
        return;
    }
    TextField *field = focused_field(app);
    const Shelf shelf = app_shelf(app);
    if (field) {
        key_in_field(app, field, key);
    } else if (app->dialog == DIALOG_NONE && app->desk && !app->shows_library) {
        (app->desk->study.is_shown ? key_on_page : key_in_desk)(app, key, is_repeat);
    } else if ((app->dialog != DIALOG_NONE || !shelf_key(&shelf, key)) && !is_repeat &&
               action_has(action, ACTS_ALWAYS)) {
        ui_post(&app->ui, action);
    }
    app_react(app);
}

void app_key_up(App *app, int32_t code) {
    if (app->arrow != (code == KEY_LEFT ? -1 : code == KEY_RIGHT ? 1 : 2)) return;
    Playback *playback = app->desk && !app_is_busy(app) ? &desk_stage(app->desk)->playback : NULL;
    if (playback && playback->shuttle == 0)
        app_act(app, app->arrow < 0 ? ACTION_ARROW_BACK : ACTION_ARROW_FORWARD);
    if (playback) playback->shuttle = 0;
    app->arrow = 0;
    app->is_stale = true;
}
