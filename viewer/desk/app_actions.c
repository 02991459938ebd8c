/* Carries out the desk's and the window's actions. Those on playback are in player/actions.c. */
#include <string.h>

#include "viewer/desk/app.h"

#include "viewer/desk/reopen.h"
#include "viewer/desk/tools/image_alignment.h"
#include "viewer/raster/image_file.h"

#define KEY_ZOOM 1.5

static void next_camera_mode(Desk *desk) {
    View *view = &desk->viewing.view;
    const CameraMode mode = view->is_free ? view->mode : (view->mode + 1) % CAMERA_MODE_COUNT;
    if (mode == CAMERA_MODE_FOLLOW)
        team_roster_follow(&desk->roster, &desk->viewing, view->is_free ? view->followed : view->selected);
    view_set_mode(view, mode);
}

static void toggle_follow(Desk *desk) {
    View *view = &desk->viewing.view;
    if (view->mode == CAMERA_MODE_FOLLOW && !view->is_free) {
        view_set_mode(view, CAMERA_MODE_OVERVIEW);
    } else {
        team_roster_follow(&desk->roster, &desk->viewing, view->selected);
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
    Viewing *viewing = desk_stage(desk);
    View *view = &viewing->view;
    const Scene scene = viewing_scene(viewing);
    const ScreenPoint middle = rect_center(desk->map_panel.viewport.area);
    switch (action) {
    case ACTION_SHORTER_TRAIL: view_step_trail(view, -1); break;
    case ACTION_LONGER_TRAIL: view_step_trail(view, 1); break;
    case ACTION_TRAIL_MODE: view->trail_mode = (view->trail_mode + 1) % TRAIL_MODE_COUNT; break;
    case ACTION_CAMERA_MODE: next_camera_mode(desk); break;
    case ACTION_FOLLOW: toggle_follow(desk); break;
    case ACTION_SELECT_NEXT:
        viewing_select(&desk->viewing, team_roster_next(&desk->roster, viewing, 1));
        break;
    case ACTION_SELECT_PREVIOUS:
        viewing_select(&desk->viewing, team_roster_next(&desk->roster, viewing, -1));
        break;
    case ACTION_HIDE_SELECTED: hidden_toggle(&view->hidden, hidden_entity_key(view->selected)); break;
    case ACTION_ZOOM_IN: map_view_zoom(view, &scene, &desk->map_panel.viewport, middle, KEY_ZOOM); break;
    case ACTION_ZOOM_OUT: map_view_zoom(view, &scene, &desk->map_panel.viewport, middle, 1 / KEY_ZOOM); break;
    case ACTION_FIT: fit(view); break;
    case ACTION_FLOOR_UP: change_floor(viewing, 1); break;
    case ACTION_FLOOR_DOWN: change_floor(viewing, -1); break;
    case ACTION_TIMELINE_IN: time_axis_zoom(&desk->timeline.axis, viewing->playback.t, 2); break;
    case ACTION_TIMELINE_OUT: time_axis_zoom(&desk->timeline.axis, viewing->playback.t, 0.5); break;
    default: break;
    }
}

static void copy_moment(App *app) {
    if (app->host.copy_link && app->dialog != DIALOG_LOG) {
        app->host.copy_link(app->host.context);
        return;
    }
    TextBuffer line = {0};
    if (app->dialog == DIALOG_LOG) {
        log_dialog_spell(&app->log_dialog, &line);
    } else {
        reopen_write(&line, app->desk);
    }
    if (!line.failed && app->host.copy_text) {
        app->host.copy_text(app->host.context, line.text);
        notices_add(&app->ui.notices, SEVERITY_NOTE,
                    app->dialog == DIALOG_LOG ? "Copied the command"
                                              : "Copied a command that reopens this moment");
    }
    buffer_free(&line);
}

void app_close_dialog(App *app) {
    if (app->dialog == DIALOG_LOG) {
        log_dialog_close(&app->log_dialog);
        desk_close(app->waiting.desk);
        app->waiting = (Arrival){0};
    }
    app->dialog = DIALOG_NONE;
    app->ui.focus = FOCUS_NONE;
}

void app_open_note_dialog(App *app, bool is_old) {
    Desk *desk = app->desk;
    NoteDialog *dialog = &app->note_dialog;
    Viewing *stage = desk_stage(desk);
    dialog->notes = is_old ? desk->toolbox.chosen_notes : desk_notes_in_hand(desk);
    if (!dialog->notes) {
        notices_add(&app->ui.notices, SEVERITY_WARNING,
                    "Notes are kept beside a replay's file: open one match from a file to add them");
        return;
    }
    playback_pause(&stage->playback);
    if (is_old || dialog->is_old) text_field_set(&dialog->text, is_old ? desk->toolbox.chosen_note.text : "");
    dialog->is_old = is_old;
    dialog->note = desk->toolbox.chosen_note;
    if (!is_old) {
        const Reel *reel = &desk->search.reel;
        const WorldPoint pos = map_panel_place_in_mind(&desk->map_panel, stage);
        const TimeRange range = search_range_on_board(&desk->search, &stage->playback);
        const Millis t =
            search_has_reel(&desk->search) ? reel_moment(reel)->start + reel_clock(reel) : stage->playback.t;
        dialog->note = (Note){millis_max(t, 0), .pos = coordinates_from_world(pos)};
        if (!axes_plane_has_z(stage->match.axes) && pos.z == 0) dialog->note.pos.count = 2;
        markup_tool_give_stretch(&dialog->note, range.from, range.to);
    }
    app->dialog = DIALOG_NOTE;
    app->ui.focus = FOCUS_NOTE;
}

void app_save_note(App *app) {
    if (app->dialog != DIALOG_NOTE) return;
    NoteDialog *dialog = &app->note_dialog;
    Toolbox *toolbox = &app->desk->toolbox;
    Note note = dialog->note;
    note.text = dialog->text.text + strspn(dialog->text.text, " ");
    if (note.text[0] || dialog->is_old)
        edits_change_note(&toolbox->edits, dialog->notes, dialog->is_old ? &toolbox->chosen_note : NULL,
                          note.text[0] ? &note : NULL);
    if (dialog->is_old) toolbox_choose_note(toolbox, dialog->notes, note.text[0] ? &note : NULL);
    text_field_set(&dialog->text, "");
    app_close_dialog(app);
    app_settle(app, 0);
}

void app_open_rename_dialog(App *app, EntityId id, uint32_t team) {
    const Viewing *viewing = &app->desk->viewing;
    const Entity *entity = replay_entity(&viewing->match.replay, id);
    const Life *life = entity ? entity_nearest_life(entity, viewing->playback.t) : NULL;
    if (life) team = replay_team(&viewing->match.replay, life->description.team);
    if (!life && team == NO_INDEX) {
        notices_add(&app->ui.notices, SEVERITY_NOTE, "Select someone first, with Tab or a click");
        return;
    }
    rename_dialog_prepare(&app->rename_dialog, viewing, life ? entity : NULL, team);
    app->dialog = DIALOG_RENAME;
    app->ui.focus = rename_dialog_next_field(&app->rename_dialog, FOCUS_NONE, 1);
}

static void apply_rename_dialog(App *app) {
    Desk *desk = app->desk;
    if (!rename_dialog_apply(&app->rename_dialog, &desk->mends, &desk->notes, &app->ui.problems)) return;
    search_halt(&desk->search);
    desk_mends_show(&desk->mends, &desk->viewing, &app->ui.problems);
    search_renew(&desk->search, &app->ui.problems);
    desk->study.is_stale = true;
    if (desk->viewing.sources.count > 0)
        app->ui.errand = (Errand){ERRAND_REGROUP_GHOSTS, .ghosts = desk->options.ghosts};
    app_close_dialog(app);
}

/* What stills and videos are named after. */
static const char *own_file(const App *app) {
    return app->desk && app->desk->notes.are_taken ? app->desk->viewing.match.path.text : "trailback";
}

static void open_export_dialog(App *app, bool shares) {
    Viewing *stage = desk_stage(app->desk);
    const bool wants_video = stage->playback.has_in || stage->playback.has_out || stage->in_recap ||
                             search_has_reel(&app->desk->search);
    const char *ending = shares ? ".html" : wants_video && !app->ui.is_in_browser ? ".mp4" : ".png";
    const Path path = export_untaken_path(own_file(app), stage->playback.t, ending);
    playback_pause(&stage->playback);
    export_dialog_prepare(&app->export_dialog, app->ui.is_in_browser ? path_name(path.text) : path.text);
    app->dialog = DIALOG_EXPORT;
    app->ui.focus = FOCUS_EXPORT_PATH;
}

static void share(App *app) {
    if (app->host.show_menu) {
        app->host.show_menu(app->host.context);
    } else if (!app->desk || app->shows_library || app->desk->viewing.is_map_alone) {
        notices_add(&app->ui.notices, SEVERITY_NOTE, "Open the matches to share first");
    } else {
        open_export_dialog(app, true);
    }
}

/* The whole window, beside the replay. */
static void save_screenshot(App *app) {
    Problems unheard = {0};
    Path path = export_untaken_path(own_file(app), app->desk ? app->desk->viewing.playback.t : 0, ".png");
    app_draw(app);
    if (!image_save_png(&app->canvas, path.text, &unheard)) {
        const Path at_home = path_join(platform_home_folder().text, path_name(path.text));
        if (!platform_file_exists(at_home.text)) path = at_home;
        if (!image_save_png(&app->canvas, path.text, &app->ui.problems)) return;
    }
    problems_note(&app->ui.problems, NULL, 0, "Saved %s", path.text);
}

/* A word is typed over, and terms are added to. */
static void focus_search(App *app) {
    TextField *field = &app->desk->search.text;
    const bool has_terms = query_has_terms(field->text);
    field->caret = strlen(field->text);
    field->all_selected = !has_terms && field->text[0];
    if (has_terms && field->text[field->caret - 1] != ' ') text_field_insert(field, " ");
    app->ui.focus = FOCUS_SEARCH;
    if (app->desk->feed.tab > TAB_KINDS) app->desk->feed.tab = TAB_EVENTS;
}

static void show_moments(App *app, ReelStyle style) {
    Search *search = &app->desk->search;
    if (!search_is_asked(search) && !search_is_working(search)) {
        focus_search(app);
    } else {
        desk_show_moments(app->desk, style == REEL_TOGETHER && search->reel.style == style ? REEL_OFF : style,
                          &app->ui.problems);
    }
}

static void step_edits(App *app, bool (*step)(Edits *edits)) {
    Toolbox *toolbox = &app->desk->toolbox;
    if (!step(&toolbox->edits)) return;
    const Edit *edit = &toolbox->edits.waiting;
    toolbox_take_up(toolbox, TOOL_SELECT);
    if (edit->notes) {
        toolbox_choose_note(toolbox, edit->notes, edit->exists[1] ? &edit->note[1] : NULL);
    } else {
        toolbox_choose_zone(toolbox, edit->exists[1] ? &edit->zone[1] : NULL);
    }
}

static void use_tool(App *app, Action action) {
    Desk *desk = app->desk;
    switch (action) {
    case ACTION_HEAT:
        if (search_is_asked(&desk->search)) desk_show_moments(desk, REEL_OFF, &app->ui.problems);
        desk_heat_toggle(&desk->heat, &desk->viewing.view);
        break;
    case ACTION_NOTE: app_open_note_dialog(app, false); break;
    case ACTION_SEARCH: focus_search(app); break;
    case ACTION_PLAY_ALL: show_moments(app, REEL_IN_TURN); break;
    case ACTION_TOGETHER: show_moments(app, REEL_TOGETHER); break;
    case ACTION_PLAYTEST: desk_show_playtest(desk); break;
    case ACTION_SELECT_TOOL:
    case ACTION_ZONE_TOOL:
    case ACTION_ARROW_TOOL:
    case ACTION_PEN_TOOL:
    case ACTION_CIRCLE_TOOL:
    case ACTION_RULER_TOOL: toolbox_take_up(&desk->toolbox, (Tool)(action - ACTION_SELECT_TOOL)); break;
    case ACTION_DELETE: toolbox_delete_chosen(&desk->toolbox); break;
    case ACTION_UNDO: step_edits(app, edits_undo); break;
    case ACTION_REDO: step_edits(app, edits_redo); break;
    case ACTION_ALIGN:
        if (!desk->map_panel.tool.kind)
            image_alignment_start(&desk->map_panel.tool, &desk->viewing, &app->ui.problems);
        break;
    case ACTION_RENAME: app_open_rename_dialog(app, desk->viewing.view.selected, NO_INDEX); break;
    case ACTION_COLUMNS: app_ask_about_log(app); break;
    case ACTION_COPY: copy_moment(app); break;
    case ACTION_EXPORT: open_export_dialog(app, false); break;
    default: break;
    }
}

/* Whatever watches the search's moments goes to the map, and comes back with Esc. */
static void act_on_page(App *app, Action action) {
    Desk *desk = app->desk;
    if (!action_has(action, ACTS_ON_PAGE)) return;
    if (action == ACTION_PLAYTEST) {
        desk->study.is_shown = false;
        return;
    }
    if (action == ACTION_HEAT ||
        (action != ACTION_SEARCH && action != ACTION_COPY && search_is_asked(&desk->search))) {
        study_leave(&desk->study, &desk->search);
        desk_show_moments(desk, REEL_OFF, &app->ui.problems);
        desk->heat.is_wanted = false;
    }
    use_tool(app, action);
}

static void toggle_fullscreen(App *app) {
    app->is_fullscreen = !app->is_fullscreen;
    if (app->host.set_fullscreen) app->host.set_fullscreen(app->host.context, app->is_fullscreen);
}

static void back_in_desk(App *app, Desk *desk) {
    MapTool *tool = &desk->map_panel.tool;
    Viewing *viewing = &desk->viewing;
    if (viewing->in_recap) {
        app->wants_to_quit = app->options.opening.recap_s > 0 && !app->ui.is_in_browser;
        viewing_leave_recap(viewing);
    } else if (desk->study.is_shown) {
        desk->study.is_shown = desk->search.text.text[0];
        text_field_set(&desk->search.text, "");
    } else if (tool->kind) {
        tool->kind->cancel(tool->state, viewing);
        map_tool_put_down(tool);
    } else if (toolbox_back(&desk->toolbox)) {
        return;
    } else if (desk->study.was_left && desk->search.reel.style != REEL_IN_TURN) {
        desk_show_playtest(desk);
    } else if (desk->search.reel.style == REEL_IN_TURN ||
               (search_has_reel(&desk->search) && viewing->sources.count <= 1)) {
        desk_show_moments(desk, viewing->sources.count > 1 ? REEL_TOGETHER : REEL_OFF, &app->ui.problems);
    } else if (desk->feed.tab == TAB_MOMENTS) {
        desk->feed.tab = TAB_EVENTS;
    } else if (feed_is_filtered(&desk->feed) || desk->search.text.text[0]) {
        text_field_set(&desk->search.text, "");
        desk->feed.only_kind = NO_INDEX;
        desk->feed.only_selected = false;
    } else if (desk->parent) {
        app_return_to_parent(app);
    } else if (app->is_fullscreen) {
        toggle_fullscreen(app);
    } else {
        viewing_select(&desk->viewing, NOBODY);
    }
}

/* Undoes the innermost thing. What was typed into a note stays for the next one. */
static void go_back(App *app) {
    if (app->log_dialog.has_menu) {
        app->log_dialog.has_menu = false;
    } else if (app->dialog != DIALOG_NONE || app->ui.focus != FOCUS_NONE) {
        if (app->ui.focus == FOCUS_SEARCH && !query_has_terms(app->desk->search.text.text))
            text_field_set(&app->desk->search.text, "");
        app_close_dialog(app);
        if (!app->desk && !app->shows_library) app_show_library(app);
    } else if (notices_need_dismissing(&app->ui.notices)) {
        app->ui.notices.count = 0;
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
        app_save_note(app);
    } else if (app->dialog == DIALOG_EXPORT) {
        app->ui.errand.kind = ERRAND_EXPORT;
    } else if (app->dialog == DIALOG_LOG) {
        app_open_answered_log(app);
    } else if (app->dialog == DIALOG_RENAME) {
        apply_rename_dialog(app);
    } else if (app->dialog == DIALOG_HELP || app->ui.focus != FOCUS_NONE) {
        if (app->ui.focus == FOCUS_ZONE_NAME) zone_card_rename(&app->desk->toolbox);
        app_close_dialog(app);
    } else if (app->desk && !app->shows_library) {
        zone_tool_close(&app->desk->toolbox, &desk_stage(app->desk)->match, &app->ui);
        MapTool *tool = &app->desk->map_panel.tool;
        if (tool->kind && tool->kind->confirm(tool->state, &app->desk->viewing, &app->ui.problems))
            map_tool_put_down(tool);
    }
}

static void act_on_window(App *app, Action action) {
    double *zoom = &app->preferences.ui_zoom;
    switch (action) {
    case ACTION_SCREENSHOT: save_screenshot(app); break;
    case ACTION_LIBRARY: app_show_library(app); break;
    case ACTION_SHARE: share(app); break;
    case ACTION_FULLSCREEN: toggle_fullscreen(app); break;
    case ACTION_LARGER_UI: *zoom = lesser(*zoom + 0.125, 3); break;
    case ACTION_SMALLER_UI: *zoom = greater(*zoom - 0.125, 0.5); break;
    case ACTION_HELP:
        if (app->dialog != DIALOG_LOG) app->dialog = app->dialog == DIALOG_HELP ? DIALOG_NONE : DIALOG_HELP;
        break;
    case ACTION_BACK: go_back(app); break;
    case ACTION_CONFIRM: confirm(app); break;
    case ACTION_QUIT: app->wants_to_quit = true; break;
    default: break;
    }
}

void app_act(App *app, Action action) {
    Desk *desk = app->desk;
    if (action_has(action, ACTS_ON_WINDOW)) {
        act_on_window(app, action);
    } else if (app->dialog == DIALOG_LOG) {
        if (action == ACTION_COPY) copy_moment(app);
    } else if (desk && desk->study.is_shown) {
        act_on_page(app, action);
    } else if (desk && search_has_reel(&desk->search) &&
               action_has(action, ACTS_ON_PLAYBACK | ACTS_ON_MATCH)) {
        if (action_has(action, ACTS_ON_PLAYBACK)) reel_act(&desk->search.reel, action, &app->ui.problems);
    } else if (desk && action_has(action, ACTS_ON_PLAYBACK)) {
        viewing_act(&desk->viewing, action);
    } else if (desk && (!desk->viewing.in_recap || action_has(action, ACTS_IN_RECAP))) {
        const View before = desk->viewing.view;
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
