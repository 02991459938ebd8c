/* The controls and the timeline of a reel. */
#include "formats/base/number.h"
#include "viewer/desk/search/search_panels.h"
#include "viewer/player/reel/reel_lanes.h"
#include "viewer/player/reel/reel_view.h"

#define ROW_HEIGHT 50
#define SECOND_ROW_HEIGHT 30
#define LEAST_WIDTH_FOR_ONE_ROW 1240
#define LONGEST_MARGIN_S 60.0
#define EVENT_REACH 6

double reel_transport_height(Rect window) {
    return ROW_HEIGHT + (window.width < LEAST_WIDTH_FOR_ONE_ROW ? SECOND_ROW_HEIGHT : 0) +
           (window.height < 700 ? 92 : REEL_LANES_HEIGHT);
}

static void play_buttons(const PanelContext *context, Rect *row) {
    const Reel *reel = &context->search->reel;
    const Painter *painter = &context->gui->painter;
    ui_button(context->ui, rect_around(rect_center(rect_take_left(row, 34)), 28, 28),
              (Button){"previous", .tip = "Previous moment (Ctrl+Left)", .icon = ICON_PREVIOUS},
              ACTION_PREVIOUS_HIGHLIGHT);
    ui_button(context->ui, rect_around(rect_center(rect_take_left(row, 48)), 34, 34),
              (Button){"play", .tip = "Pause or play (Space)",
                       .icon = reel->stage.playback.playing ? ICON_PAUSE : ICON_PLAY, BUTTON_ROUND,
                       .size = 14},
              ACTION_TOGGLE_PLAY);
    ui_button(context->ui, rect_around(rect_center(rect_take_left(row, 34)), 28, 28),
              (Button){"next", .tip = "Next moment (Ctrl+Right)", .icon = ICON_NEXT}, ACTION_NEXT_HIGHLIGHT);
    rect_take_left(row, 14);
    Rect clock = rect_take_left(row, lesser(200, row->width));
    const Millis t = reel_clock(reel);
    rect_take_left(&clock, paint_text(painter, clock, reel_clock_text(t, 1).text,
                                      text_tabular(text_bold(THEME_SIZE_TITLE, THEME_TEXT))) +
                               10);
    paint_text(painter, clock,
               t < 0    ? "to the moment"
               : t == 0 ? "the moment"
                        : "after it began",
               text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT));
}

static void tool_buttons(const PanelContext *context, Rect *row) {
    const Reel *reel = &context->search->reel;
    transport_button(context, row, (Button){.label = "?", .tip = "Keys (?)"}, ACTION_HELP);
    transport_button(context, row,
                     (Button){.label = "Export", .tip = "Save these moments as one video (Ctrl+E)"},
                     ACTION_EXPORT);
    transport_button(context, row, (Button){.label = "Loop", .tip = "Repeat (P)", .is_on = reel->loops},
                     ACTION_LOOP);
    if (!transport_button(context, row,
                          (Button){.label = "Open match", .tip = "This moment, with its whole match"},
                          ACTION_NONE))
        return;
    const Found *moment = reel_moment(reel);
    panel_go_to_source(
        context,
        (Errand){.index = moment->match, .t = moment->start + reel_clock(reel), .entity = moment->entity});
}

static void margin_setting(const PanelContext *context, Rect area, const char *name, Millis *margin) {
    const double reach = log1p(LONGEST_MARGIN_S);
    double share = log1p(millis_to_seconds(*margin)) / reach;
    char value[48], value_name[32];
    text_format(value, sizeof value, "%s s", number_rounded(millis_to_seconds(*margin), 1).text);
    text_format(value_name, sizeof value_name, "%s value", name);
    if (!transport_setting(context, area, name, &share, (Button){.name = value_name, .label = value},
                           ACTION_NONE))
        return;
    const Millis chosen = millis_from_seconds(round(expm1(share * reach)));
    if (chosen == *margin) return;
    *margin = chosen;
    reel_refresh(&context->search->reel, &context->ui->problems);
}

static void next_field(Reel *reel, Problems *problems) {
    const Names *fields = &reel->overlay.fields;
    const size_t next = ((size_t)names_find(fields, reel->overlay.field) + 1) % fields->list.count;
    text_copy(reel->field, sizeof reel->field, fields->list.items[next]);
    reel_refresh(reel, problems);
}

/* The nearest event's name, or else the band's figures there. */
static void explain(const PanelContext *context, const ReelLanes *lanes) {
    const Reel *reel = &context->search->reel;
    const Overlay *overlay = &reel->overlay;
    const ScreenPoint at = context->gui->pointer.at;
    const Millis clock = reel_lanes_clock(reel, lanes, at.x);
    char tip[sizeof context->gui->tip];
    text_copy(tip, sizeof tip, reel_clock_text(clock, 2).text);
    double nearest = EVENT_REACH;
    for (size_t i = 0; rect_contains(lanes->events, at) && i < overlay->events.count; i++) {
        const TraceEvent *event = &overlay->events.items[i];
        const double gap = fabs(reel_lanes_x(reel, lanes, event->t) - at.x);
        if (gap < nearest)
            text_format(tip, sizeof tip, "%s  ·  %s", reel_clock_text(event->t, 2).text, event->name);
        nearest = lesser(nearest, gap);
    }
    const BandStep *step =
        &overlay
             ->band[(size_t)round(clamp((at.x - lanes->tracks.x) / lanes->tracks.width, 0, 1) * BAND_STEPS)];
    if (at.y >= rect_bottom(lanes->events) && !isnan(step->median)) {
        text_append(tip, sizeof tip, "  ·  %.100s %s", overlay->field, number_rounded(step->median, 1).text);
        if (overlay->traces.count > 1)
            text_append(tip, sizeof tip, ", and half lie between %s and %s",
                        number_rounded(step->low, 1).text, number_rounded(step->high, 1).text);
    }
    gui_tip(context->gui, (Rect){at.x, lanes->tracks.y + 4, 0, 0}, tip);
}

static bool lanes_pass(const PanelContext *context, Rect area) {
    Reel *reel = &context->search->reel;
    const ReelLanes lanes = reel_lanes_place(area);
    if (lanes.tracks.width < 20) return false;
    const Button field = {"band", .tip = "Click for another state",
                          .look = reel->overlay.fields.list.count > 1 ? BUTTON_OUTLINED : BUTTON_PLAIN};
    const bool changes_field = gui_button(context->gui, rect_inset(lanes.band_label, -4, 0), field).clicked;
    reel_lanes_draw(reel, &context->gui->painter, area);
    const Touch touch = gui_touch(context->gui, "timeline", rect_inset(lanes.tracks, -8, 0));
    if (touch.held)
        playback_seek(&reel->stage.playback,
                      reel->zero + reel_lanes_clock(reel, &lanes, context->gui->pointer.at.x));
    if (touch.hovered && !touch.held) explain(context, &lanes);
    if (changes_field) next_field(reel, &context->ui->problems);
    return touch.held;
}

bool reel_transport_pass(const PanelContext *context, Rect area) {
    Reel *reel = &context->search->reel;
    Rect row = rect_inset(rect_take_top(&area, ROW_HEIGHT), 16, 0);
    play_buttons(context, &row);
    tool_buttons(context, &row);
    Rect settings = area.width < LEAST_WIDTH_FOR_ONE_ROW
                        ? rect_inset(rect_take_top(&area, SECOND_ROW_HEIGHT), 20, 0)
                        : row;
    const double width = lesser(settings.width / 3, 240);
    transport_speed_setting(context, rect_take_left(&settings, width), &reel->stage.playback);
    margin_setting(context, rect_take_left(&settings, width), "Before", &reel->before);
    margin_setting(context, rect_take_left(&settings, width), "After", &reel->after);
    /* Any of those may have failed, or left the reel. */
    return search_has_reel(context->search) && lanes_pass(context, area);
}
