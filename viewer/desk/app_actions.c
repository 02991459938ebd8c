/* The part of app.h that carries out actions. */
#include "viewer/desk/app.h"

#include "viewer/desk/dialogs/dialog.h"
#include "viewer/desk/reopen.h"

#define ARROW_JUMP_MS 5000
#define RECAP_S 30
#define KEY_ZOOM 1.5

static void play_toward(Playback *playback, bool backward) {
    if (playback->playing && playback->backward == backward) playback_step_speed(playback, 1);
    playback_play(playback, backward);
}

static void toggle_play(Playback *playback) {
    if (playback->playing) {
        playback_pause(playback);
    } else {
        playback_play(playback, false);
    }
}

static void go_to_end(Playback *playback) {
    playback_seek(playback, playback->duration);
    if (playback->growing) playback_join_live(playback);
}

static void act_on_playback(Viewing *viewing, Action action) {
    Playback *playback = &viewing->playback;
    const double interval_s = replay_interval_s(&viewing->match.replay);
    switch (action) {
    case ACTION_TOGGLE_PLAY: toggle_play(playback); break;
    case ACTION_PLAY_BACKWARD: play_toward(playback, true); break;
    case ACTION_PLAY_FORWARD: play_toward(playback, false); break;
    case ACTION_ARROW_BACK: playback_seek(playback, playback->t - ARROW_JUMP_MS); break;
    case ACTION_ARROW_FORWARD: playback_seek(playback, playback->t + ARROW_JUMP_MS); break;
    case ACTION_FASTER: playback_step_speed(playback, 1); break;
    case ACTION_SLOWER: playback_step_speed(playback, -1); break;
    case ACTION_NORMAL_SPEED: playback_set_speed(playback, 1); break;
    case ACTION_STEP_BACK: playback_step_sample(playback, interval_s, -1); break;
    case ACTION_STEP_FORWARD: playback_step_sample(playback, interval_s, 1); break;
    case ACTION_PREVIOUS_HIGHLIGHT: playback_seek(playback, viewing_next_highlight(viewing, -1)); break;
    case ACTION_NEXT_HIGHLIGHT: playback_seek(playback, viewing_next_highlight(viewing, 1)); break;
    case ACTION_START: playback_seek(playback, 0); break;
    case ACTION_END: go_to_end(playback); break;
    case ACTION_SET_IN: playback_set_in(playback, playback->t); break;
    case ACTION_SET_OUT: playback_set_out(playback, playback->t); break;
    case ACTION_CLEAR_RANGE: playback->has_in = playback->has_out = false; break;
    case ACTION_LOOP: playback->loop = !playback->loop; break;
    case ACTION_RECAP: viewing_start_recap(viewing, RECAP_S); break;
    default: break;
    }
}

/* The recap keeps its own pace, so only a few actions mean anything in it. */
static void act_in_recap(Viewing *viewing, Action action) {
    const Recap *recap = &viewing->recap;
    switch (action) {
    case ACTION_TOGGLE_PLAY:
        viewing->playback.playing = !viewing->playback.playing;
        if (viewing_shows_card(viewing)) viewing_start_recap(viewing, recap->length_s);
        break;
    case ACTION_ARROW_BACK: viewing_seek_recap(viewing, viewing->recap_at_s - recap->length_s / 10); break;
    case ACTION_ARROW_FORWARD:
        viewing_seek_recap(viewing, lesser(viewing->recap_at_s + recap->length_s / 10, recap->card_s));
        break;
    case ACTION_START: viewing_start_recap(viewing, recap->length_s); break;
    case ACTION_END: viewing_seek_recap(viewing, recap->card_s); break;
    case ACTION_RECAP: viewing_leave_recap(viewing); break;
    default: break;
    }
}

static void next_camera_mode(Desk *desk) {
    View *view = &desk->viewing.view;
    const CameraMode mode = view->is_free ? view->mode : (view->mode + 1) % CAMERA_MODE_COUNT;
    if (mode == CAMERA_MODE_FOLLOW) desk_follow(desk, view->is_free ? view->followed : view->selected);
    view_set_mode(view, mode);
}

static void toggle_follow(Desk *desk) {
    View *view = &desk->viewing.view;
    if (view->mode == CAMERA_MODE_FOLLOW && !view->is_free) {
        view_set_mode(view, CAMERA_MODE_OVERVIEW);
    } else {
        desk_follow(desk, view->selected);
    }
}

/* First undoes a zoom; with none to undo, shows the whole map. */
static void fit(View *view) {
    view_set_mode(view, view->zoom != 1 && !view->is_free ? view->mode : CAMERA_MODE_OVERVIEW);
}

static void change_floor(Viewing *viewing, int32_t direction) {
    const int32_t floor = view_floor(&viewing->view, &viewing->match, viewing->playback.t);
    if (floor != NO_FLOOR)
        viewing->view.floor =
            (int32_t)clamp(floor + direction, 0, (double)viewing->match.map.floors.count - 1);
}

static void act_on_picture(Desk *desk, Action action) {
    Viewing *viewing = &desk->viewing;
    View *view = &viewing->view;
    const Scene scene = viewing_scene(viewing);
    const ScreenPoint middle = rect_center(desk->viewport.area);
    switch (action) {
    case ACTION_SHORTER_TRAIL: view_step_trail(view, -1); break;
    case ACTION_LONGER_TRAIL: view_step_trail(view, 1); break;
    case ACTION_TRAIL_MODE: view->trail_mode = (view->trail_mode + 1) % TRAIL_MODE_COUNT; break;
    case ACTION_CAMERA_MODE: next_camera_mode(desk); break;
    case ACTION_FOLLOW: toggle_follow(desk); break;
    case ACTION_SELECT_NEXT: desk_select(desk, team_roster_next(&desk->roster, viewing, 1)); break;
    case ACTION_SELECT_PREVIOUS: desk_select(desk, team_roster_next(&desk->roster, viewing, -1)); break;
    case ACTION_HIDE_SELECTED: hidden_toggle(&view->hidden, hidden_entity_key(view->selected)); break;
    case ACTION_ZOOM_IN: map_view_zoom(view, &scene, &desk->viewport, middle, KEY_ZOOM); break;
    case ACTION_ZOOM_OUT: map_view_zoom(view, &scene, &desk->viewport, middle, 1 / KEY_ZOOM); break;
    case ACTION_FIT: fit(view); break;
    case ACTION_FLOOR_UP: change_floor(viewing, 1); break;
    case ACTION_FLOOR_DOWN: change_floor(viewing, -1); break;
    case ACTION_TIMELINE_IN: time_axis_zoom(&desk->axis, viewing->playback.t, 2); break;
    case ACTION_TIMELINE_OUT: time_axis_zoom(&desk->axis, viewing->playback.t, 0.5); break;
    default: break;
    }
}

static void copy_moment(App *app) {
    TextBuffer line = {0};
    reopen_write(&line, app->desk);
    if (!line.failed && app->host.copy_text) {
        app->host.copy_text(app->host.context, line.text);
        notices_add(&app->notices, SEVERITY_NOTE, "Copied a command that reopens this moment");
    }
    buffer_free(&line);
}

/* Heat is about the whole map, so a directed camera stands aside while it shows. */
static void toggle_heat(Desk *desk) {
    View *view = &desk->viewing.view;
    desk->wants_heat = !desk->wants_heat;
    if (view->is_free || view->mode == CAMERA_MODE_FOLLOW) return;
    if (desk->wants_heat) {
        desk->mode_before_heat = view->mode;
        if (view->mode != CAMERA_MODE_OVERVIEW) view_set_mode(view, CAMERA_MODE_OVERVIEW);
    } else if (view->mode == CAMERA_MODE_OVERVIEW && desk->mode_before_heat != view->mode) {
        view_set_mode(view, desk->mode_before_heat);
    }
}

static void use_tool(App *app, Action action) {
    Desk *desk = app->desk;
    switch (action) {
    case ACTION_HEAT: toggle_heat(desk); break;
    case ACTION_NOTE: note_dialog_open(app); break;
    case ACTION_FILTER:
        app->focus = FOCUS_FILTER;
        desk->filter.all_selected = true;
        if (desk->tab > TAB_KINDS) desk->tab = TAB_EVENTS;
        break;
    case ACTION_ALIGN:
        if (!desk->alignment.is_active)
            image_alignment_start(&desk->alignment, &desk->viewing, &app->problems);
        break;
    case ACTION_COPY: copy_moment(app); break;
    case ACTION_EXPORT: export_dialog_open(app); break;
    default: break;
    }
}

static void toggle_fullscreen(App *app) {
    app->is_fullscreen = !app->is_fullscreen;
    if (app->host.set_fullscreen) app->host.set_fullscreen(app->host.context, app->is_fullscreen);
}

static void back_in_desk(App *app, Desk *desk) {
    Viewing *viewing = &desk->viewing;
    if (viewing->in_recap) {
        app->wants_to_quit = app->options.opening.recap_s > 0;
        viewing_leave_recap(viewing);
    } else if (desk->alignment.is_active) {
        image_alignment_cancel(&desk->alignment, viewing);
    } else if (desk->tab == TAB_MOMENTS) {
        desk->tab = TAB_EVENTS;
    } else if (desk_is_filtered(desk)) {
        text_field_set(&desk->filter, "");
        desk->only_kind = NO_INDEX;
        desk->only_selected = false;
    } else if (desk->parent) {
        app_return_to_parent(app);
    } else if (app->is_fullscreen) {
        toggle_fullscreen(app);
    } else {
        desk_select(desk, NOBODY);
    }
}

/* Undoes the innermost thing. What was typed into a note stays for the next one. */
static void go_back(App *app) {
    if (app->dialog != DIALOG_NONE || app->focus != FOCUS_NONE) {
        if (app->focus == FOCUS_FILTER && app->desk) text_field_set(&app->desk->filter, "");
        app->dialog = DIALOG_NONE;
        app->focus = FOCUS_NONE;
    } else if (notices_need_dismissing(&app->notices)) {
        app->notices.count = 0;
    } else if (app->desk && app->shows_library) {
        app->shows_library = false;
    } else if (app->desk) {
        back_in_desk(app, app->desk);
    } else if (app->is_fullscreen) {
        toggle_fullscreen(app);
    }
}

static void confirm(App *app) {
    if (app->dialog == DIALOG_NOTE) {
        note_dialog_save(app);
    } else if (app->dialog == DIALOG_EXPORT) {
        app->errand.kind = ERRAND_EXPORT;
    } else if (app->dialog == DIALOG_HELP || app->focus != FOCUS_NONE) {
        app->dialog = DIALOG_NONE;
        app->focus = FOCUS_NONE;
    } else if (app->desk && !app->shows_library) {
        image_alignment_save(&app->desk->alignment, &app->desk->viewing, &app->problems);
    }
}

static void act_on_window(App *app, Action action) {
    double *zoom = &app->preferences.ui_zoom;
    switch (action) {
    case ACTION_SCREENSHOT: screenshot_save(app); break;
    case ACTION_LIBRARY: app_show_library(app); break;
    case ACTION_FULLSCREEN: toggle_fullscreen(app); break;
    case ACTION_LARGER_UI: *zoom = lesser(*zoom + 0.125, 3); break;
    case ACTION_SMALLER_UI: *zoom = greater(*zoom - 0.125, 0.5); break;
    case ACTION_HELP: app->dialog = app->dialog == DIALOG_HELP ? DIALOG_NONE : DIALOG_HELP; break;
    case ACTION_BACK: go_back(app); break;
    case ACTION_CONFIRM: confirm(app); break;
    case ACTION_QUIT: app->wants_to_quit = true; break;
    default: break;
    }
}

void app_act(App *app, Action action) {
    Desk *desk = app->desk;
    if (action >= ACTION_SCREENSHOT) {
        act_on_window(app, action);
    } else if (desk && desk->viewing.in_recap && action != ACTION_EXPORT) {
        act_in_recap(&desk->viewing, action);
    } else if (desk) {
        const View before = desk->viewing.view;
        act_on_playback(&desk->viewing, action);
        act_on_picture(desk, action);
        if (action != ACTION_FIT) app_remember_view(app, &before);
        use_tool(app, action);
    }
}

void app_remember_view(App *app, const View *before) {
    const View *view = &app->desk->viewing.view;
    Preferences *preferences = &app->preferences;
    if (app->desk->viewing.in_recap) return;
    if (view->mode != before->mode && view->mode != CAMERA_MODE_FOLLOW) preferences->camera = view->mode;
    if (view->trail_mode != before->trail_mode) preferences->trail_mode = view->trail_mode;
    if (view->trail_ms != before->trail_ms) preferences->trail_ms = view->trail_ms;
}
