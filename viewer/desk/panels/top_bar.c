#include "viewer/desk/panels/panel.h"

#include "formats/base/number.h"
#include "viewer/player/hud/hud.h"

#define MOST_TAGS_SHOWN 3
#define LEAST_TITLE_WIDTH 240
#define LEAST_WIDTH_FOR_SPARE_TABS 420

static const struct {
    const char *label, *tip;
} MODES[CAMERA_MODE_COUNT] = {
    {"Cuts", "Cut to each recorded camera (C)"},
    {"Overview", "The whole map (C, Z)"},
    {"Follow", "Follow the selection (F)"},
    {"Auto", "Frame the action (C)"},
};

static Rect take_button(const PanelContext *context, Rect *bar, const char *label) {
    return rect_inset(rect_take_right(bar, gui_button_width(context->gui, label) + 2), 1, 10);
}

static bool shows_match(const TopBar *top_bar, const PanelContext *context) {
    return !search_has_reel(context->search) && !top_bar->shows_playtest;
}

/* They keep to the middle of the window while there is room, so that they stay under the pointer. */
static void page_tabs(const TopBar *top_bar, const PanelContext *context, Rect *bar, double middle) {
    const double half =
        (gui_button_width(context->gui, "Map") + gui_button_width(context->gui, "Playtest")) / 2;
    bar->width = lesser(bar->width, greater(middle + half - bar->x, LEAST_TITLE_WIDTH + 2 * half));
    ui_button(context->ui, take_button(context, bar, "Playtest"),
              (Button){.label = "Playtest",
                       .tip = "Routes, unusual matches, differences and balance (Ctrl+P)",
                       .is_on = top_bar->shows_playtest},
              top_bar->shows_playtest ? ACTION_NONE : ACTION_PLAYTEST);
    ui_button(context->ui, take_button(context, bar, "Map"),
              (Button){.label = "Map", .is_on = !top_bar->shows_playtest},
              top_bar->shows_playtest ? ACTION_PLAYTEST : ACTION_NONE);
}

static void window_buttons(const TopBar *top_bar, const PanelContext *context, Rect *bar, bool has_room) {
    const bool is_in_browser = context->ui->is_in_browser;
    if (has_room) {
        ui_button(context->ui, rect_inset(rect_take_right(bar, 34), 1, 10),
                  (Button){"Full screen", .tip = "Full screen (F11)", .size = 20, .glyph = "fullscreen",
                           .is_on = top_bar->is_fullscreen},
                  ACTION_FULLSCREEN);
        const Button copy =
            is_in_browser
                ? (Button){.label = "Link", .tip = "Copy a link to this moment (Ctrl+C)"}
                : (Button){.label = "Copy", .tip = "Copy a command that reopens this moment (Ctrl+C)"};
        ui_button(context->ui, take_button(context, bar, copy.label), copy, ACTION_COPY);
    }
    const Button share =
        is_in_browser
            ? (Button){.label = "Files", .tip = "Open files, or download the replay and your notes (Ctrl+S)"}
            : (Button){.label = "Share", .tip = "Save a page that anyone can open (Ctrl+S)"};
    ui_button(context->ui, take_button(context, bar, share.label), share, ACTION_SHARE);
    if (shows_match(top_bar, context))
        ui_button(context->ui, take_button(context, bar, "Recap"),
                  (Button){.label = "Recap", .tip = "The whole match in 30 seconds (R)"}, ACTION_RECAP);
    ui_button(context->ui, take_button(context, bar, "Open"),
              (Button){.label = "Open", .tip = "The library (Ctrl+O)"}, ACTION_LIBRARY);
}

static void mode_buttons(const PanelContext *context, Rect *bar) {
    View *view = &context->viewing->view;
    for (int32_t mode = CAMERA_MODE_COUNT - 1; mode >= 0; mode--) {
        const bool is_chosen = view->mode == (CameraMode)mode;
        const Button button = {.label = MODES[mode].label,
                               .tip =
                                   is_chosen && view->is_free ? "Return to this camera (C)" : MODES[mode].tip,
                               .look = is_chosen && view->is_free ? BUTTON_OUTLINED : BUTTON_PLAIN,
                               .is_on = is_chosen && !view->is_free};
        if (!gui_button(context->gui, take_button(context, bar, button.label), button).clicked) continue;
        if (mode == CAMERA_MODE_FOLLOW) team_roster_follow(context->roster, context->viewing, view->selected);
        view_set_mode(view, (CameraMode)mode);
    }
}

static void append(Caption *line, const char *first, const char *second) {
    if (!first || !first[0]) return;
    text_append(line->text, sizeof line->text, "%s%s%s%s", line->text[0] ? "  ·  " : "", first,
                second ? " " : "", second ? second : "");
}

static Caption subtitle(const TopBar *top_bar, const PanelContext *context) {
    const Viewing *viewing = context->viewing;
    const Match *match = &viewing->match;
    const ReplayHeader *header = &match->replay.header;
    const Filter *filter = top_bar->ghost_filter;
    Caption line = {""};
    char zero[48];
    text_format(zero, sizeof zero, "is at %s", millis_format(viewing->ghosts.zero, 3).text);
    if (filter->align == ALIGN_EVENT) append(&line, filter->align_event, zero);
    if (filter->align == ALIGN_ROUND) append(&line, "Every round starts at 0:00", NULL);
    if (filter->align == ALIGN_LIFE) append(&line, "Every life starts at 0:00", NULL);
    if (viewing->sources.count > 0 && shows_match(top_bar, context))
        append(&line, number_exact((double)viewing->ghosts.list.count).text, "ghosts");
    append(&line, match->map.name, NULL);
    if (viewing->sources.count == 0 || shows_match(top_bar, context))
        append(&line, millis_format(match->replay.duration, 0).text, NULL);
    append(&line, match->replay.result, NULL);
    for (size_t i = 0; i < header->tag_count && i < MOST_TAGS_SHOWN; i++)
        append(&line, header->tags[i].name, header->tags[i].value);
    return line;
}

static void live_button(const PanelContext *context, Rect *bar) {
    const Playback *playback = &context->viewing->playback;
    const Rect rect = rect_inset(rect_take_left(bar, 82), 0, 11);
    rect_take_left(bar, THEME_MARGIN);
    ui_button(context->ui, rect,
              (Button){"live", playback->at_edge ? "    Live" : "    Go live",
                       "Return to the live edge (End)", .look = BUTTON_OUTLINED},
              ACTION_END);
    paint_disc(&context->gui->painter,
               (ScreenPoint){rect.x + (playback->at_edge ? 22 : 14), rect_center(rect).y}, 4,
               playback->at_edge ? THEME_ALERT : THEME_TEXT_FAINT);
}

bool top_bar_pass(const TopBar *top_bar, const PanelContext *context, Rect area, double side_width) {
    const Painter *painter = &context->gui->painter;
    const Viewing *viewing = context->viewing;
    paint_rect(painter, area, THEME_PANEL);
    Rect bar = rect_inset(area, 12, 0);
    if (side_width > 0) {
        window_buttons(top_bar, context, &bar, area.width >= 780);
    } else if (context->ui->is_in_browser) {
        ui_button(context->ui, rect_inset(rect_take_right(&bar, 34), 0, 8), HUD_MENU_BUTTON, ACTION_SHARE);
    }
    const double divider_x = lesser(rect_right(area) - side_width, rect_right(bar) - 6);
    if (side_width > 0)
        paint_rect(painter, (Rect){divider_x, area.y + 14, 1, area.height - 28}, THEME_BORDER);
    bar.width = divider_x - 8 - bar.x;
    /* A narrow window has room for the cameras or the tabs, and C still changes the camera. */
    const bool needs_tabs = viewing->sources.count > 1 || top_bar->shows_playtest;
    if (shows_match(top_bar, context) && (side_width > 0 || !needs_tabs)) mode_buttons(context, &bar);

    bar = rect_inset(bar, 8, 0);
    const double score_width = shows_match(top_bar, context) ? score_bar_width(context) : 0;
    const bool fits_score = score_width == 0 || bar.width >= score_width + LEAST_TITLE_WIDTH;
    if (fits_score && score_width > 0)
        score_bar_pass(context, rect_take_right(&bar, score_width + 2 * THEME_MARGIN));
    if (needs_tabs ||
        (!top_bar->has_parent && !viewing->is_map_alone && bar.width >= LEAST_WIDTH_FOR_SPARE_TABS))
        page_tabs(top_bar, context, &bar, rect_center(area).x);
    if (top_bar->has_parent) {
        ui_button(
            context->ui, rect_inset(rect_take_left(&bar, 34), 0, 10),
            (Button){"back", .tip = "Back to all matches (Esc)", .icon = ICON_PLAY_BACKWARD, .size = 10},
            ACTION_BACK);
    }
    if (viewing->playback.growing) live_button(context, &bar);
    const Caption details = subtitle(top_bar, context);
    if (gui_hovers(context->gui, bar))
        gui_tip(context->gui, bar, viewing->sources.count > 0 ? details.text : viewing->match.path.text);
    rect_take_left(
        &bar,
        paint_text(painter, bar, match_title(&viewing->match), text_bold(THEME_SIZE_TITLE, THEME_TEXT)) + 16);
    if (bar.width > 60)
        paint_text(painter, (Rect){bar.x, bar.y + 1, bar.width, bar.height}, details.text,
                   text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT));
    return fits_score;
}
