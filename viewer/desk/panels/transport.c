#include "viewer/desk/panels/panel.h"

#include "formats/base/number.h"

#define ROW_HEIGHT 50
#define SECOND_ROW_HEIGHT 30
#define LEAST_WIDTH_FOR_ONE_ROW 1240
#define LONGEST_TRAIL_S 300.0

double transport_height(double width) {
    return width >= LEAST_WIDTH_FOR_ONE_ROW ? ROW_HEIGHT : ROW_HEIGHT + SECOND_ROW_HEIGHT;
}

static Rect take_square(Rect *row, double side) {
    return rect_around(rect_center(rect_take_left(row, side + 2)), side, side);
}

static void play_buttons(const PanelContext *context, Rect *row) {
    const Playback *playback = &context->viewing->playback;
    ui_button(context->ui, take_square(row, 28),
              (Button){"previous", .tip = "Previous highlight (Ctrl+Left)", .icon = ICON_PREVIOUS},
              ACTION_PREVIOUS_HIGHLIGHT);
    ui_button(context->ui, take_square(row, 28),
              (Button){"step back", .tip = "One sample back (,)", .icon = ICON_STEP_BACK}, ACTION_STEP_BACK);
    ui_button(context->ui, take_square(row, 28),
              (Button){"backward", .tip = "Play backward (J)", .icon = ICON_PLAY_BACKWARD,
                       .is_on = playback_rate(playback) < 0},
              ACTION_PLAY_BACKWARD);
    rect_take_left(row, 4);
    ui_button(context->ui, take_square(row, 34),
              (Button){"play", .tip = "Pause or play (Space)",
                       .icon = playback->playing ? ICON_PAUSE : ICON_PLAY, BUTTON_ROUND, .size = 14},
              ACTION_TOGGLE_PLAY);
    rect_take_left(row, 4);
    ui_button(context->ui, take_square(row, 28),
              (Button){"step forward", .tip = "One sample forward (.)", .icon = ICON_STEP_FORWARD},
              ACTION_STEP_FORWARD);
    ui_button(context->ui, take_square(row, 28),
              (Button){"next", .tip = "Next highlight (Ctrl+Right)", .icon = ICON_NEXT},
              ACTION_NEXT_HIGHLIGHT);
}

static void draw_clock(const Painter *painter, Rect *row, const Playback *playback) {
    const TextStyle large = text_tabular(text_bold(THEME_SIZE_TITLE, THEME_TEXT)),
                    small = text_tabular(text_plain(14, THEME_TEXT_SOFT));
    char total[48];
    text_format(total, sizeof total, "  / %s", millis_format(playback->duration, 1).text);
    rect_take_left(row, 12);
    Rect box =
        rect_take_left(row, paint_text_width(painter, millis_format(playback->duration, 3).text, large) +
                                paint_text_width(painter, total, small) + 20);
    /* Milliseconds are only a blur at full speed. */
    const int32_t decimals = fabs(playback_rate(playback)) < 0.2 ? 3 : 1;
    rect_take_left(&box, paint_text(painter, box, millis_format(playback->t, decimals).text, large));
    paint_text(painter, box, total, small);
}

bool transport_button(const PanelContext *context, Rect *row, Button button, Action action) {
    const double width = greater(gui_button_width(context->gui, button.label), 34);
    if (row->width < width) return false;
    button.look = BUTTON_OUTLINED;
    const bool clicked =
        gui_button(context->gui, rect_around(rect_center(rect_take_right(row, width)), width, 28), button)
            .clicked;
    rect_take_right(row, 6);
    if (clicked) ui_post(context->ui, action);
    return clicked;
}

static void tool_buttons(const PanelContext *context, Rect *row) {
    const Playback *playback = &context->viewing->playback;
    const struct {
        Button button;
        Action action;
    } tools[] = {
        {{.label = "?", .tip = "Keys (?)"}, ACTION_HELP},
        {{.label = "Export",
          .tip =
              context->ui->is_in_browser ? "Download a still (Ctrl+E)" : "Save a still or a video (Ctrl+E)"},
         ACTION_EXPORT},
        {{.label = "Note", .tip = "Pin a note to this moment (N)"}, ACTION_NOTE},
        {{.label = "Heat", .tip = "Where time was spent (H)", .is_on = context->heat->is_wanted},
         ACTION_HEAT},
        {{.label = "Loop", .tip = "Repeat the range (P)", .is_on = playback->loop}, ACTION_LOOP},
        {{.label = "Out", .tip = "End the range here (O)", .is_on = playback->has_out}, ACTION_SET_OUT},
        {{.label = "In", .tip = "Start the range here (I)", .is_on = playback->has_in}, ACTION_SET_IN},
    };
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        transport_button(context, row, tools[i].button, tools[i].action);
}

bool transport_setting(const PanelContext *context, Rect area, const char *name, double *share, Button value,
                       Action on_value) {
    const Painter *painter = &context->gui->painter;
    rect_take_left(&area, paint_text(painter, area, name, text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT)) + 6);
    const Rect value_rect = rect_around(rect_center(rect_take_right(&area, 64)), 64, 26);
    ui_button(context->ui, value_rect, (Button){value.name, .tip = value.tip}, on_value);
    paint_text(painter, value_rect, value.label,
               text_aligned(text_bold(THEME_SIZE_BODY, THEME_TEXT), ALIGN_CENTER));
    return area.width > 30 &&
           gui_slider(context->gui, name, rect_around(rect_center(area), area.width, 24), share, NULL);
}

/* To two figures, and to a power of two if one is near. */
static double tidy_speed(double speed) {
    const double power = exp2(round(log2(speed))), unit = pow(10, floor(log10(speed)) - 1);
    return speed > 0.2 && fabs(log2(speed / power)) < 0.22 ? power : round(speed / unit) * unit;
}

void transport_speed_setting(const PanelContext *context, Rect area, Playback *playback) {
    const double octaves = log2(SPEED_FASTEST / SPEED_SLOWEST);
    double share = log2(playback->speed / SPEED_SLOWEST) / octaves;
    char value[32];
    text_format(value, sizeof value, "%s×",
                number_rounded(playback->speed * (playback->half_speed ? 0.5 : 1), 3).text);
    if (transport_setting(
            context, area, "Speed", &share,
            (Button){"speed value", value, .tip = "Up and Down change it; click for 1× (Backspace)"},
            ACTION_NORMAL_SPEED)) {
        playback_set_speed(playback, tidy_speed(SPEED_SLOWEST * exp2(share * octaves)));
    }
}

static void trail_setting(const PanelContext *context, Rect area) {
    View *view = &context->viewing->view;
    const double reach = log1p(LONGEST_TRAIL_S);
    double share = view->trail_mode == TRAIL_RECENT ? log1p(millis_to_seconds(view->trail_ms)) / reach : 1;
    char seconds[48];
    text_format(seconds, sizeof seconds, "%s s", view_trail_text(view).text);
    const char *const values[TRAIL_MODE_COUNT] = {view->trail_ms > 0 ? seconds : "None", "So far", "Match"};
    const Button value = {"trail value", values[view->trail_mode],
                          .tip = "[ and ] change it; click for everything so far, or the whole match (T)"};
    if (!transport_setting(context, area, "Trail", &share, value, ACTION_TRAIL_MODE)) return;
    view->trail_mode = TRAIL_RECENT;
    view->trail_ms = millis_from_seconds(round(expm1(share * reach)));
}

void transport_pass(const PanelContext *context, Rect area) {
    Rect rest = rect_inset(area, 16, 0), row = rect_take_top(&rest, ROW_HEIGHT);
    play_buttons(context, &row);
    draw_clock(&context->gui->painter, &row, &context->viewing->playback);
    tool_buttons(context, &row);
    Rect settings = rest.height >= SECOND_ROW_HEIGHT / 2.0
                        ? (Rect){rest.x + 4, rest.y - 4, rest.width - 4, rest.height}
                        : row;
    const double width = lesser(settings.width / 2 - 6, 270);
    transport_speed_setting(context, rect_take_left(&settings, width), &context->viewing->playback);
    rect_take_left(&settings, 12);
    trail_setting(context, rect_take_left(&settings, width - 16));
}
