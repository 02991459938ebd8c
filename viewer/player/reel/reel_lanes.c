#include "viewer/player/reel/reel_lanes.h"

#include "formats/base/number.h"
#include "viewer/player/reel/reel_view.h"
#include "viewer/raster/shapes.h"
#include "viewer/scene/looks.h"

#define RULER_HEIGHT 22
#define EVENTS_HEIGHT 26
#define LEAST_TICK_GAP 90
#define MOST_DIAMONDS 400

ReelLanes reel_lanes_place(Rect area) {
    area = (Rect){area.x + 16, area.y, area.width - 44, area.height - 8};
    Rect labels = rect_take_left(&area, area.width < 500 ? 84 : 128);
    ReelLanes lanes = {.tracks = area};
    rect_take_top(&area, RULER_HEIGHT);
    lanes.events = rect_take_top(&area, EVENTS_HEIGHT);
    lanes.band = rect_inset(area, 0, 4);
    lanes.band_label = (Rect){labels.x, rect_center(area).y - 13, labels.width - 44, 26};
    return lanes;
}

static double span_of(const Reel *reel) {
    return greater((double)(reel->overlay.to - reel->overlay.from), 1);
}

double reel_lanes_x(const Reel *reel, const ReelLanes *lanes, Millis clock) {
    return lanes->tracks.x + lanes->tracks.width * (double)(clock - reel->overlay.from) / span_of(reel);
}

Millis reel_lanes_clock(const Reel *reel, const ReelLanes *lanes, double x) {
    const double share = clamp((x - lanes->tracks.x) / greater(lanes->tracks.width, 1), 0, 1);
    return millis_min(reel->overlay.from + (Millis)round(share * span_of(reel)), reel->overlay.to);
}

static void draw_ruler(const Reel *reel, const Painter *painter, const ReelLanes *lanes) {
    const Rect tracks = lanes->tracks;
    const Millis step =
        (Millis)greater(round_length_under(2.5 * LEAST_TICK_GAP * span_of(reel) / tracks.width), 100);
    for (Millis t = reel->overlay.from / step * step; t <= reel->overlay.to; t += step) {
        const double x = reel_lanes_x(reel, lanes, t);
        paint_rect(painter, (Rect){x, tracks.y + RULER_HEIGHT, 1, tracks.height - RULER_HEIGHT},
                   t == 0 ? THEME_TEXT_FAINT : THEME_HOVER);
        paint_text(painter, rect_around((ScreenPoint){x, tracks.y + RULER_HEIGHT / 2.0}, 80, RULER_HEIGHT),
                   reel_clock_text(t, step < 1000).text,
                   text_aligned(text_plain(THEME_SIZE_TINY, THEME_TEXT_SOFT), ALIGN_CENTER));
    }
}

static void draw_events(const Reel *reel, const Painter *painter, const ReelLanes *lanes) {
    const size_t count = reel->overlay.events.count;
    for (size_t i = 0; i < count; i += count / MOST_DIAMONDS + 1) {
        const TraceEvent *event = &reel->overlay.events.items[i];
        paint_icon(painter, ICON_DIAMOND,
                   (ScreenPoint){reel_lanes_x(reel, lanes, event->t), rect_center(lanes->events).y}, 11,
                   color_fade(event_color(event->name), count > MOST_DIAMONDS / 4 ? 0.55 : 0.9));
    }
}

static void draw_band(const Reel *reel, const Painter *painter, const ReelLanes *lanes) {
    const BandStep *band = reel->overlay.band;
    const Rect rect = lanes->band;
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i <= BAND_STEPS; i++) {
        if (isnan(band[i].median)) continue;
        low = lesser(low, lesser(band[i].low, 0));
        high = greater(high, band[i].high);
    }
    if (!isfinite(high - low) || rect.height < 8) return;
    const double per_unit = rect.height / greater(high - low, 1e-9), scale = painter->scale;
    Strokes *strokes = &painter->renderer->strokes;
    strokes_reset(strokes, canvas_rect(&painter->canvas));
    strokes_begin(strokes, THEME_GRAPH);
    /* Each run of steps that have values is one outline: out along the top, and back along the bottom. */
    for (size_t first = 0, end = 0; first <= BAND_STEPS; first = end + 1) {
        for (end = first; end <= BAND_STEPS && !isnan(band[end].median);) end++;
        ScreenPoint outline[2 * (BAND_STEPS + 1)];
        const size_t count = end - first;
        for (size_t i = 0; i < count; i++) {
            const BandStep *step = &band[first + i];
            const double x = reel_lanes_x(reel, lanes, overlay_step_time(&reel->overlay, first + i)) * scale;
            outline[i] = (ScreenPoint){x, (rect_bottom(rect) - (step->high - low) * per_unit) * scale};
            outline[2 * count - 1 - i] =
                (ScreenPoint){x, (rect_bottom(rect) - (step->low - low) * per_unit) * scale};
            const ScreenPoint middle = {x, (rect_bottom(rect) - (step->median - low) * per_unit) * scale};
            (i == 0 ? strokes_move : strokes_line)(strokes, stroke_point(middle, 0.85 * scale, 1));
        }
        if (count > 1) shape_polygon(&painter->canvas, outline, 2 * count, color_fade(THEME_GRAPH, 0.18));
    }
    renderer_draw_strokes(painter->renderer, &painter->canvas);
    const TextStyle style = text_aligned(text_plain(THEME_SIZE_TINY, THEME_TEXT_FAINT), ALIGN_RIGHT);
    paint_text(painter, (Rect){rect.x - 46, rect.y - 4, 40, 14}, number_rounded(high, high < 10).text, style);
    paint_text(painter, (Rect){rect.x - 46, rect_bottom(rect) - 10, 40, 14},
               number_rounded(low, low > -10).text, style);
}

void reel_lanes_draw(const Reel *reel, const Painter *painter, Rect area) {
    const ReelLanes lanes = reel_lanes_place(area);
    if (!painter_draws(painter) || lanes.tracks.width < 20) return;
    const TextStyle label = text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT);
    paint_text(painter,
               (Rect){lanes.band_label.x + 4, lanes.events.y, lanes.band_label.width, lanes.events.height},
               "Events", label);
    paint_text(painter, rect_inset(lanes.band_label, 4, 0), reel->overlay.field, label);
    draw_ruler(reel, painter, &lanes);
    draw_events(reel, painter, &lanes);
    draw_band(reel, painter, &lanes);
    paint_rect(painter,
               (Rect){reel_lanes_x(reel, &lanes, reel_clock(reel)) - 1, lanes.events.y - 3, 2,
                      rect_bottom(lanes.tracks) - lanes.events.y + 5},
               THEME_TEXT);
}
