#include "viewer/desk/panels/panel.h"

#include "formats/base/number.h"
#include "viewer/desk/panels/lanes.h"
#include "viewer/raster/shapes.h"

#define RULER_HEIGHT 22
#define LANE_HEIGHT 24.0
#define THINNEST_LANE 18.0
#define FOOT 10
#define WIDE_LABELS 116
#define NARROW_LABELS 84
#define REACH_PAST_ENDS 6 /* so that a mark at either end shows whole */
#define MOST_STATE_LANES 3
#define MOST_LANES (8 + MOST_STATE_LANES)

typedef struct {
    const char *label;
    void (*draw)(const Lane *lane);
} MatchLane;

static size_t match_lanes(const PanelContext *context, MatchLane lanes[MOST_LANES]) {
    const Viewing *viewing = context->viewing;
    size_t count = 0;
    const Replay *replay = &viewing->match.replay;
    const bool is_one_round = replay->rounds.count == 1 && replay->rounds.items[0].start == 0 &&
                              replay->rounds.items[0].end >= replay->duration;
    if (viewing->sources.count == 0 && search_is_asked(context->search))
        lanes[count++] = (MatchLane){"Found", lane_of_found};
    if (replay->rounds.count > 0 && !is_one_round) lanes[count++] = (MatchLane){"Rounds", lane_of_rounds};
    if (viewing->story.scores.count > 0) lanes[count++] = (MatchLane){"Score", lane_of_score};
    if (viewing->story.deaths.count > 0) lanes[count++] = (MatchLane){"Deaths", lane_of_deaths};
    if (replay->cuts.count > 0) lanes[count++] = (MatchLane){"Camera", lane_of_cuts};
    if (viewing->calls.list.count > 0 || viewing->calls.is_partial)
        lanes[count++] = (MatchLane){"Close calls", lane_of_close_calls};
    if (context->feed->has_plain_events || count == 0) lanes[count++] = (MatchLane){"Events", lane_of_events};
    if (context->notes->notes.list.count > 0) lanes[count++] = (MatchLane){"Notes", lane_of_notes};
    return count;
}

double timeline_height(const PanelContext *context, double most) {
    MatchLane lanes[MOST_LANES];
    const double fixed = (double)match_lanes(context, lanes), room = most - RULER_HEIGHT - FOOT;
    const double states = lesser((double)context->roster->most_states,
                                 clamp(floor(room / THINNEST_LANE) - fixed, 1, MOST_STATE_LANES));
    return RULER_HEIGHT + FOOT +
           (fixed + states) * floor(clamp(room / (fixed + states), THINNEST_LANE, LANE_HEIGHT));
}

static void draw_ruler(const Painter *painter, const TimeAxis *axis, Rect tracks) {
    if (axis->duration == 0) return;
    const Millis step = time_axis_step(axis, axis->duration >= 3600000 ? 100 : 76);
    const int32_t decimals = step >= 1000 ? 0 : step >= 100 ? 1 : step >= 10 ? 2 : 3;
    for (Millis t = ((Millis)axis->from_ms + step - 1) / step * step;
         (double)t <= axis->from_ms + axis->span_ms; t += step) {
        const double x = time_axis_x(axis, t);
        const TimeText text = millis_format(t, decimals);
        const TextStyle style = text_plain(THEME_SIZE_TINY, THEME_TEXT_SOFT);
        const double width = paint_text_width(painter, text.text, style);
        paint_rect(painter, (Rect){x, tracks.y + RULER_HEIGHT - 2, 1, tracks.height - RULER_HEIGHT + 2},
                   THEME_HOVER);
        paint_text(painter,
                   (Rect){clamp(x - width / 2, tracks.x, rect_right(tracks) - width), tracks.y, width,
                          RULER_HEIGHT - 2},
                   text.text, style);
    }
}

static void zoom_buttons(Timeline *panel, const PanelContext *context, Rect area) {
    ui_button(context->ui, rect_take_left(&area, 24),
              (Button){"timeline out", "−", .tip = "Zoom the timeline out (Ctrl+Down)"}, ACTION_TIMELINE_OUT);
    ui_button(context->ui, rect_take_left(&area, 24),
              (Button){"timeline in", "+", .tip = "Zoom the timeline in (Ctrl+Up, or the wheel)"},
              ACTION_TIMELINE_IN);
    const Button all = {"timeline all", "All", "Show the whole match", .size = THEME_SIZE_SMALL};
    if (panel->axis.is_zoomed && gui_button(context->gui, rect_take_left(&area, 34), all).clicked)
        time_axis_show(&panel->axis, 0, INFINITY);
}

static double label_width(const Painter *painter) {
    return painter_bounds(painter).width < 500 ? NARROW_LABELS : WIDE_LABELS;
}

static void draw_label(const Painter *painter, Rect row, const char *label) {
    paint_text(painter, (Rect){row.x + 4, row.y, label_width(painter) - 12, row.height}, label,
               text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT));
}

static Lane lane_in(Timeline *panel, const PanelContext *context, const Painter *clipped, Rect row,
                    LaneHit *hit) {
    rect_take_left(&row, label_width(clipped));
    const bool is_over = gui_hovers(context->gui, rect_inset(row, -6, 0)) &&
                         !(context->gui->pointer.down && context->gui->pointer.has_dragged);
    return (Lane){clipped, context, &panel->axis, row, is_over ? context->gui->pointer.at.x : NAN, hit};
}

static void state_lanes(Timeline *panel, const PanelContext *context, const Painter *clipped, Rect area,
                        size_t count, LaneHit *hit) {
    const Entity *entity = viewing_selection(context->viewing);
    const double height = area.height / (double)count;
    if (panel->states_of != context->viewing->view.selected) panel->first_state = 0;
    panel->states_of = context->viewing->view.selected;
    if (!entity || entity->states.count == 0) {
        paint_text(clipped,
                   (Rect){area.x + label_width(clipped), area.y, area.width - label_width(clipped), height},
                   entity ? "The selection has no states" : "Select someone to see their states here",
                   text_plain(THEME_SIZE_SMALL, THEME_TEXT_FAINT));
        return;
    }
    for (size_t i = 0; i < count && i < entity->states.count; i++) {
        const StateSeries *series = &entity->states.items[(panel->first_state + i) % entity->states.count];
        const Rect row = rect_take_top(&area, height),
                   label_rect = {row.x, row.y, label_width(clipped) - 8, row.height};
        char label[256], tip[320];
        text_format(label, sizeof label, "%s: %s", entity_label(entity, context->viewing->playback.t).text,
                    series->name);
        text_format(tip, sizeof tip, "%s%s", label,
                    entity->states.count > count ? "  ·  click for more states" : "");
        const bool fits = paint_text_width(clipped, label, text_plain(THEME_SIZE_SMALL, THEME_TEXT)) <=
                          label_width(clipped) - 12;
        if (gui_button(context->gui, label_rect, (Button){series->name, .tip = tip}).clicked)
            panel->first_state++;
        draw_label(&context->gui->painter, row, fits ? label : series->name);
        const Lane lane = lane_in(panel, context, clipped, row, hit);
        lane_of_state(&lane, entity, series);
    }
}

static LaneHit all_lanes(Timeline *panel, const PanelContext *context, const Painter *clipped, Rect area) {
    MatchLane lanes[MOST_LANES];
    LaneHit hit = {0};
    const size_t fixed = match_lanes(context, lanes);
    const double most_states = lesser((double)context->roster->most_states, MOST_STATE_LANES);
    const size_t states = (size_t)clamp(floor(area.height / THINNEST_LANE) - (double)fixed, 0, most_states);
    const double height = area.height / (double)(fixed + states);
    for (size_t i = 0; i < fixed; i++) {
        const Rect row = rect_take_top(&area, height);
        const Lane lane = lane_in(panel, context, clipped, row, &hit);
        draw_label(&context->gui->painter, row, lanes[i].label);
        lanes[i].draw(&lane);
    }
    if (states > 0) state_lanes(panel, context, clipped, area, states, &hit);
    return hit;
}

/* Dims what lies outside the range, and gives its length on a tag that clears it. */
static void range_pass(Timeline *panel, const PanelContext *context, const Painter *clipped, Rect tracks) {
    const Playback *playback = &context->viewing->playback;
    if (!playback->has_in && !playback->has_out) return;
    const double left =
        clamp(time_axis_x(&panel->axis, playback_from(playback)), tracks.x - 20, rect_right(tracks) + 20);
    const double right =
        clamp(time_axis_x(&panel->axis, playback_to(playback)), left, rect_right(tracks) + 20);
    paint_rect(clipped, (Rect){tracks.x - 20, tracks.y, left - tracks.x + 20, tracks.height},
               color_fade(THEME_PANEL, 0.62));
    paint_rect(clipped, (Rect){right, tracks.y, rect_right(tracks) + 20 - right, tracks.height},
               color_fade(THEME_PANEL, 0.62));
    paint_outline(
        clipped,
        (Rect){left, tracks.y + RULER_HEIGHT - 1, right - left + 1, tracks.height - RULER_HEIGHT + 1}, 2,
        THEME_ACCENT);

    char length[64];
    text_format(length, sizeof length, "%s s   ×",
                number_fixed(millis_to_seconds(playback_to(playback) - playback_from(playback)), 3).text);
    const TextStyle style = text_aligned(text_bold(THEME_SIZE_TINY, THEME_TEXT_ON_BRIGHT), ALIGN_CENTER);
    const double width = paint_text_width(clipped, length, style) + 14;
    const Rect tag = {clamp((left + right - width) / 2, tracks.x, rect_right(tracks) - width), tracks.y + 2,
                      width, RULER_HEIGHT - 5};
    ui_button(context->ui, tag, (Button){"clear range", .tip = "Clear the range (X)"}, ACTION_CLEAR_RANGE);
    paint_rounded(clipped, tag, 4, THEME_ACCENT);
    paint_text(clipped, tag, length, style);
}

static void draw_playhead(const Painter *painter, double x, Rect tracks) {
    const double scale = painter->scale, middle = round(x * scale);
    const ScreenPoint head[] = {{middle - 6 * scale, tracks.y * scale},
                                {middle + 6 * scale, tracks.y * scale},
                                {middle, (tracks.y + 9) * scale}};
    shape_polygon(&painter->canvas, head, COUNT_OF(head), THEME_TEXT);
    paint_rect(painter, (Rect){middle / scale - 1, tracks.y + 4, 2, tracks.height - 2}, THEME_TEXT);
}

/* A mark draws the pointer to itself, and so does the edge of a span: that is how to measure to the
 * millisecond. */
static Millis snapped_time(const TimeAxis *axis, const LaneHit *hit, double x) {
    if (hit->found && (!hit->is_span || fabs(time_axis_x(axis, hit->from) - x) <= 4)) return hit->from;
    if (hit->found && fabs(time_axis_x(axis, hit->to) - x) <= 4) return hit->to;
    return millis_clamp(time_axis_time(axis, clamp(x, axis->left - 4, axis->left + axis->width + 4)), 0,
                        axis->duration);
}

static void drag_along(Timeline *panel, const PanelContext *context, const Pointer *pointer, Touch touch,
                       const LaneHit *hit) {
    Playback *playback = &context->viewing->playback;
    const Millis t = snapped_time(&panel->axis, hit, pointer->at.x);
    panel->is_scrubbing = touch.held;
    if (touch.pressed) {
        panel->marks_range = pointer->shift;
        panel->range_anchor = t;
    }
    if (touch.pressed && pointer->twice && hit->is_span) {
        const double length = greater((double)(hit->to - hit->from), 20);
        time_axis_show(&panel->axis, (double)hit->from - 3 * length, 7 * length);
    } else if (touch.held && !panel->marks_range &&
               (touch.pressed || (pointer->has_dragged && pointer->moved))) {
        playback_seek(playback, t);
    } else if (touch.held && panel->marks_range && t != panel->range_anchor) {
        playback->has_in = playback->has_out = true;
        playback->in = millis_min(t, panel->range_anchor);
        playback->out = millis_max(t, panel->range_anchor);
    }
}

static void pointer_pass(Timeline *panel, const PanelContext *context, Rect tracks, const LaneHit *hit) {
    Gui *gui = context->gui;
    TimeAxis *axis = &panel->axis;
    const Touch touch = gui_touch(gui, "timeline", rect_inset(tracks, -8, 0));
    const double notches = clamp(gui_wheel(gui, rect_inset(tracks, -8, 0)), -40, 40), x = gui->pointer.at.x;
    drag_along(panel, context, &gui->pointer, touch, hit);
    const double along =
        (gui->pointer.shift ? notches : 0) + (touch.hovered ? clamp(gui->pointer.sideways, -40, 40) : 0);
    if (along != 0) time_axis_show(axis, axis->from_ms - along * axis->span_ms / 8, axis->span_ms);
    if (notches != 0 && !gui->pointer.shift) time_axis_zoom(axis, time_axis_time(axis, x), pow(1.4, notches));
    if (!touch.hovered || touch.held) return;
    const Millis t = snapped_time(axis, hit, x);
    paint_rect(&gui->painter,
               (Rect){time_axis_x(axis, t), tracks.y + RULER_HEIGHT, 1, tracks.height - RULER_HEIGHT},
               color_fade(THEME_TEXT, 0.35));
    gui_tip(gui, (Rect){x, tracks.y + 4, 0, 0}, hit->found ? hit->text.text : millis_format(t, 3).text);
}

/* Where a zoomed timeline lies in the whole match. */
static void overview_bar(Timeline *panel, const PanelContext *context, Rect bar) {
    TimeAxis *axis = &panel->axis;
    if (!axis->is_zoomed) return;
    const double whole_ms = (double)axis->duration;
    const Touch touch = gui_touch(context->gui, "timeline scroll", bar);
    if (touch.held)
        time_axis_show(axis, (context->gui->pointer.at.x - bar.x) / bar.width * whole_ms - axis->span_ms / 2,
                       axis->span_ms);
    paint_rounded(&context->gui->painter, rect_inset(bar, 0, 3), 2, THEME_HOVER);
    paint_rounded(&context->gui->painter,
                  (Rect){bar.x + bar.width * axis->from_ms / whole_ms, bar.y + 3,
                         greater(bar.width * axis->span_ms / whole_ms, 6), 4},
                  2, touch.hovered ? THEME_TEXT : THEME_TEXT_FAINT);
}

void timeline_pass(Timeline *panel, const PanelContext *context, Rect area) {
    const Playback *playback = &context->viewing->playback;
    area = (Rect){area.x + 16, area.y, area.width - 36, area.height};
    const double labels = label_width(&context->gui->painter);
    const Rect foot = rect_take_bottom(&area, FOOT),
               tracks = {area.x + labels, area.y, area.width - labels, area.height};
    time_axis_place(&panel->axis, tracks, playback->duration, playback->t);
    if (tracks.width < 20 || tracks.height < RULER_HEIGHT) return;

    const Painter clipped = painter_clipped(&context->gui->painter, rect_inset(tracks, -REACH_PAST_ENDS, -2));
    draw_ruler(&clipped, &panel->axis, tracks);
    zoom_buttons(panel, context, rect_take_top(&area, RULER_HEIGHT));
    const LaneHit hit = all_lanes(panel, context, &clipped, area);
    range_pass(panel, context, &clipped, tracks);
    pointer_pass(panel, context, tracks, &hit);
    draw_playhead(&clipped,
                  clamp(time_axis_x(&panel->axis, playback->t), tracks.x - 40, rect_right(tracks) + 40),
                  tracks);
    overview_bar(panel, context, (Rect){tracks.x, foot.y, tracks.width, foot.height});
}
