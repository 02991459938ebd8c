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

static void act_on_playback(Screening *screening, Action action) {
    Playback *playback = &screening->playback;
    const double interval_s = replay_interval_s(&screening->match.replay);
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
    case ACTION_PREVIOUS_HIGHLIGHT: playback_seek(playback, screening_next_highlight(screening, -1)); break;
    case ACTION_NEXT_HIGHLIGHT: playback_seek(playback, screening_next_highlight(screening, 1)); break;
    case ACTION_START: playback_seek(playback, 0); break;
    case ACTION_END: go_to_end(playback); break;
    case ACTION_SET_IN: playback_set_in(playback, playback->t); break;
    case ACTION_SET_OUT: playback_set_out(playback, playback->t); break;
    case ACTION_CLEAR_RANGE: playback->has_in = playback->has_out = false; break;
    case ACTION_LOOP: playback->loop = !playback->loop; break;
    case ACTION_RECAP: screening_start_recap(screening, RECAP_S); break;
    default: break;
    }
}

/* The recap keeps its own pace, so only a few actions mean anything in it. */
static void act_in_recap(Screening *screening, Action action) {
    const Recap *recap = &screening->recap;
    switch (action) {
    case ACTION_TOGGLE_PLAY:
        screening->playback.playing = !screening->playback.playing;
        if (screening_shows_card(screening)) screening_start_recap(screening, recap->length_s);
        break;
    case ACTION_ARROW_BACK:
        screening_seek_recap(screening, screening->recap_at_s - recap->length_s / 10);
        break;
    case ACTION_ARROW_FORWARD:
        screening_seek_recap(screening, lesser(screening->recap_at_s + recap->length_s / 10, recap->card_s));
        break;
    case ACTION_START: screening_start_recap(screening, recap->length_s); break;
    case ACTION_END: screening_seek_recap(screening, recap->card_s); break;
    case ACTION_RECAP: screening_leave_recap(screening); break;
    default: break;
    }
}

static void next_camera_mode(Review *review) {
    View *view = &review->screening.view;
    const CameraMode mode = view->is_free ? view->mode : (view->mode + 1) % CAMERA_MODE_COUNT;
    if (mode == CAMERA_MODE_FOLLOW) review_follow(review, view->is_free ? view->followed : view->selected);
    view_set_mode(view, mode);
}

static void toggle_follow(Review *review) {
    View *view = &review->screening.view;
    if (view->mode == CAMERA_MODE_FOLLOW && !view->is_free) {
        view_set_mode(view, CAMERA_MODE_OVERVIEW);
    } else {
        review_follow(review, view->selected);
    }
}

/* First undoes a zoom; with none to undo, shows the whole map. */
static void fit(View *view) {
    view_set_mode(view, view->zoom != 1 && !view->is_free ? view->mode : CAMERA_MODE_OVERVIEW);
}

static void change_floor(Screening *screening, int32_t direction) {
    const int32_t floor = view_floor(&screening->view, &screening->match, screening->playback.t);
    if (floor != NO_FLOOR)
        screening->view.floor =
            (int32_t)clamp(floor + direction, 0, (double)screening->match.map.floors.count - 1);
}

static void act_on_picture(Review *review, Action action) {
    Screening *screening = &review->screening;
    View *view = &screening->view;
    const Scene scene = screening_scene(screening);
    const ScreenPoint middle = rect_center(review->viewport.area);
    switch (action) {
    case ACTION_SHORTER_TRAIL: view_step_trail(view, -1); break;
    case ACTION_LONGER_TRAIL: view_step_trail(view, 1); break;
    case ACTION_TRAIL_MODE: view->trail_mode = (view->trail_mode + 1) % TRAIL_MODE_COUNT; break;
    case ACTION_CAMERA_MODE: next_camera_mode(review); break;
    case ACTION_FOLLOW: toggle_follow(review); break;
    case ACTION_SELECT_NEXT: review_select(review, team_roster_next(&review->roster, screening, 1)); break;
    case ACTION_SELECT_PREVIOUS:
        review_select(review, team_roster_next(&review->roster, screening, -1));
        break;
    case ACTION_HIDE_SELECTED: hidden_toggle(&view->hidden, hidden_entity_key(view->selected)); break;
    case ACTION_ZOOM_IN: stage_zoom(view, &scene, &review->viewport, middle, KEY_ZOOM); break;
    case ACTION_ZOOM_OUT: stage_zoom(view, &scene, &review->viewport, middle, 1 / KEY_ZOOM); break;
    case ACTION_FIT: fit(view); break;
    case ACTION_FLOOR_UP: change_floor(screening, 1); break;
    case ACTION_FLOOR_DOWN: change_floor(screening, -1); break;
    case ACTION_TIMELINE_IN: time_axis_zoom(&review->axis, screening->playback.t, 2); break;
    case ACTION_TIMELINE_OUT: time_axis_zoom(&review->axis, screening->playback.t, 0.5); break;
    default: break;
    }
}

static void copy_moment(App *app) {
    JsonWriter line = {0};
    reopen_write(&line, app->review);
    if (!line.failed && app->host.copy_text) {
        app->host.copy_text(app->host.context, line.text);
        notices_add(&app->notices, SEVERITY_NOTE, "Copied a command that reopens this moment");
    }
    json_writer_free(&line);
}

/* Heat is about the whole map, so a directed camera stands aside while it shows. */
static void toggle_heat(Review *review) {
    View *view = &review->screening.view;
    review->wants_heat = !review->wants_heat;
    if (view->is_free || view->mode == CAMERA_MODE_FOLLOW) return;
    if (review->wants_heat) {
        review->mode_before_heat = view->mode;
        if (view->mode != CAMERA_MODE_OVERVIEW) view_set_mode(view, CAMERA_MODE_OVERVIEW);
    } else if (view->mode == CAMERA_MODE_OVERVIEW && review->mode_before_heat != view->mode) {
        view_set_mode(view, review->mode_before_heat);
    }
}

static void use_tool(App *app, Action action) {
    Review *review = app->review;
    switch (action) {
    case ACTION_HEAT: toggle_heat(review); break;
    case ACTION_NOTE: note_dialog_open(app); break;
    case ACTION_FILTER:
        app->focus = FOCUS_FILTER;
        review->filter.all_selected = true;
        if (review->tab > TAB_KINDS) review->tab = TAB_EVENTS;
        break;
    case ACTION_ALIGN:
        if (!review->alignment.is_active)
            image_alignment_start(&review->alignment, &review->screening, &app->problems);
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

static void back_in_review(App *app, Review *review) {
    Screening *screening = &review->screening;
    if (screening->in_recap) {
        app->wants_to_quit = app->options.opening.recap_s > 0;
        screening_leave_recap(screening);
    } else if (review->alignment.is_active) {
        image_alignment_cancel(&review->alignment, screening);
    } else if (review->tab == TAB_MOMENTS) {
        review->tab = TAB_EVENTS;
    } else if (review_is_filtered(review)) {
        text_field_set(&review->filter, "");
        review->only_kind = NO_INDEX;
        review->only_selected = false;
    } else if (review->parent) {
        app_return_to_parent(app);
    } else if (app->is_fullscreen) {
        toggle_fullscreen(app);
    } else {
        review_select(review, NOBODY);
    }
}

/* Undoes the innermost thing. What was typed into a note stays for the next one. */
static void go_back(App *app) {
    if (app->dialog != DIALOG_NONE || app->focus != FOCUS_NONE) {
        if (app->focus == FOCUS_FILTER && app->review) text_field_set(&app->review->filter, "");
        app->dialog = DIALOG_NONE;
        app->focus = FOCUS_NONE;
    } else if (notices_need_dismissing(&app->notices)) {
        app->notices.count = 0;
    } else if (app->review && app->shows_library) {
        app->shows_library = false;
    } else if (app->review) {
        back_in_review(app, app->review);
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
    } else if (app->review && !app->shows_library) {
        image_alignment_save(&app->review->alignment, &app->review->screening, &app->problems);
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
    Review *review = app->review;
    if (action >= ACTION_SCREENSHOT) {
        act_on_window(app, action);
    } else if (review && review->screening.in_recap && action != ACTION_EXPORT) {
        act_in_recap(&review->screening, action);
    } else if (review) {
        const View before = review->screening.view;
        act_on_playback(&review->screening, action);
        act_on_picture(review, action);
        if (action != ACTION_FIT) app_remember_view(app, &before);
        use_tool(app, action);
    }
}

void app_remember_view(App *app, const View *before) {
    const View *view = &app->review->screening.view;
    Preferences *preferences = &app->preferences;
    if (app->review->screening.in_recap) return;
    if (view->mode != before->mode && view->mode != CAMERA_MODE_FOLLOW) preferences->camera = view->mode;
    if (view->trail_mode != before->trail_mode) preferences->trail_mode = view->trail_mode;
    if (view->trail_ms != before->trail_ms) preferences->trail_ms = view->trail_ms;
}
