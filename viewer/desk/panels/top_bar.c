#include "viewer/desk/desk_layout.h"

#include <string.h>

#include "formats/base/number.h"

#define MOST_TAGS_SHOWN 3

static const struct {
    const char *label, *tip;
} MODES[CAMERA_MODE_COUNT] = {
    {"Cuts", "Cut to each recorded camera (C)"},
    {"Overview", "The whole map (C, Z)"},
    {"Follow", "Follow the selection (F)"},
    {"Auto", "Frame the action (C)"},
};

static Rect take_button(App *app, Rect *bar, const char *label) {
    return rect_inset(rect_take_right(bar, gui_button_width(&app->gui, label) + 2), 1, 10);
}

static void window_buttons(App *app, Rect *bar, bool has_room) {
    if (has_room) {
        app_button(app, take_button(app, bar, "Full screen"),
                   (Button){.label = "Full screen", .tip = "F11", .is_on = app->is_fullscreen},
                   ACTION_FULLSCREEN);
        app_button(app, take_button(app, bar, "Copy"),
                   (Button){.label = "Copy", .tip = "Copy a command that reopens this moment (Ctrl+C)"},
                   ACTION_COPY);
    }
    app_button(app, take_button(app, bar, "Recap"),
               (Button){.label = "Recap", .tip = "The whole match in 30 seconds (R)"}, ACTION_RECAP);
    app_button(app, take_button(app, bar, "Open"), (Button){.label = "Open", .tip = "The library (Ctrl+O)"},
               ACTION_LIBRARY);
}

static void mode_buttons(App *app, Rect *bar) {
    View *view = &app->desk->viewing.view;
    for (int32_t mode = CAMERA_MODE_COUNT - 1; mode >= 0; mode--) {
        const bool is_chosen = view->mode == (CameraMode)mode;
        const Button button = {.label = MODES[mode].label,
                               .tip =
                                   is_chosen && view->is_free ? "Return to this camera (C)" : MODES[mode].tip,
                               .look = is_chosen && view->is_free ? BUTTON_OUTLINED : BUTTON_PLAIN,
                               .is_on = is_chosen && !view->is_free};
        if (!gui_button(&app->gui, take_button(app, bar, button.label), button).clicked) continue;
        if (mode == CAMERA_MODE_FOLLOW) desk_follow(app->desk, view->selected);
        view_set_mode(view, (CameraMode)mode);
    }
}

static void append(Caption *line, const char *first, const char *second) {
    const size_t used = strlen(line->text);
    if (!first || !first[0]) return;
    text_format(line->text + used, sizeof line->text - used, "%s%s%s%s", used ? "  ·  " : "", first,
                second ? " " : "", second ? second : "");
}

static Caption subtitle(const Desk *desk) {
    const Viewing *viewing = &desk->viewing;
    const Match *match = &viewing->match;
    const ReplayHeader *header = &match->replay.header;
    const Filter *filter = &desk->options.ghosts.filter;
    Caption line = {""};
    char zero[48];
    text_format(zero, sizeof zero, "is at %s", millis_format(viewing->ghosts.zero, 3).text);
    if (filter->align == ALIGN_EVENT) append(&line, filter->align_event, zero);
    if (filter->align == ALIGN_LIFE) append(&line, "Every life starts at 0:00", NULL);
    if (viewing->sources.count > 0)
        append(&line, number_exact((double)viewing->ghosts.list.count).text, "ghosts");
    append(&line, match->map.name, NULL);
    append(&line, millis_format(match->replay.duration, 0).text, NULL);
    append(&line, match->replay.result, NULL);
    for (size_t i = 0; i < header->tag_count && i < MOST_TAGS_SHOWN; i++)
        append(&line, header->tags[i].name, header->tags[i].value);
    return line;
}

static void live_button(App *app, Rect *bar) {
    const Playback *playback = &app->desk->viewing.playback;
    const Rect rect = rect_inset(rect_take_left(bar, 82), 0, 11);
    rect_take_left(bar, THEME_MARGIN);
    app_button(app, rect,
               (Button){"live", playback->at_edge ? "    Live" : "    Go live",
                        "Return to the live edge (End)", .look = BUTTON_OUTLINED},
               ACTION_END);
    paint_disc(&app->gui.painter, (ScreenPoint){rect.x + (playback->at_edge ? 22 : 14), rect_center(rect).y},
               4, playback->at_edge ? THEME_ALERT : THEME_TEXT_FAINT);
}

void top_bar_pass(App *app, Rect area, double side_width) {
    const Painter *painter = &app->gui.painter;
    const Viewing *viewing = &app->desk->viewing;
    paint_rect(painter, area, THEME_PANEL);
    Rect bar = rect_inset(area, 12, 0);
    if (side_width > 0) window_buttons(app, &bar, area.width >= 780);
    const double divider_x = lesser(rect_right(area) - side_width, rect_right(bar) - 6);
    if (side_width > 0)
        paint_rect(painter, (Rect){divider_x, area.y + 14, 1, area.height - 28}, THEME_BORDER);
    bar.width = divider_x - 8 - bar.x;
    mode_buttons(app, &bar);

    bar = rect_inset(bar, 8, 0);
    if (app->desk->parent) {
        app_button(
            app, rect_inset(rect_take_left(&bar, 34), 0, 10),
            (Button){"back", .tip = "Back to all matches (Esc)", .icon = ICON_PLAY_BACKWARD, .size = 10},
            ACTION_BACK);
    }
    if (viewing->playback.growing) live_button(app, &bar);
    const Caption details = subtitle(app->desk);
    if (gui_hovers(&app->gui, bar))
        gui_tip(&app->gui, bar, viewing->sources.count > 0 ? details.text : viewing->match.path.text);
    rect_take_left(
        &bar,
        paint_text(painter, bar, match_title(&viewing->match), text_bold(THEME_SIZE_TITLE, THEME_TEXT)) + 16);
    if (bar.width > 60)
        paint_text(painter, (Rect){bar.x, bar.y + 1, bar.width, bar.height}, details.text,
                   text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT));
}
