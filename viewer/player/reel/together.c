#include "viewer/player/reel/together.h"

#include "viewer/scene/badges.h"
#include "viewer/scene/markup.h"

#define PICK_REACH 8 /* points */
/* With more traces than this, each is fainter. */
#define FEW_TRACES 30.0

static Board board_of(const Reel *reel, const Painter *painter, Rect area) {
    const Scene scene = viewing_scene(&reel->stage);
    return (Board){painter, scene.match,
                   map_view_viewport(painter, &scene, &(MapViewLayout){.area = area, .without_inset = true}),
                   .floor = view_floor(scene.view, scene.match, 0)};
}

/* The part of the trace up to `until`. It brightens toward `peak`, and stays so after it. */
static void add_trace(const Reel *reel, const Board *board, const Trace *trace, Millis until, Millis peak,
                      double radius) {
    const Overlay *overlay = &reel->overlay;
    Strokes *strokes = &board->painter->renderer->strokes;
    const double span = greater((double)(peak - overlay->from), 1);
    /* A whole way matters as much at its start as at its end. */
    const double least_youth = overlay->to > reel->after ? 0.7 : 0;
    radius *= board->painter->scale;
    for (size_t i = 0; i < trace->point_count; i++) {
        TracePoint point = overlay->points.items[trace->first_point + i];
        const bool is_past_it = point.t > until;
        if (is_past_it && (point.starts_run || !trace_place(overlay, trace, until, &point.at))) break;
        const double youth =
            clamp((double)(millis_min(point.t, until) - overlay->from) / span, least_youth, 1);
        const StrokePoint at = stroke_point(viewport_to_screen(&board->viewport, point.at),
                                            radius * lerp(0.45, 1, youth), lerp(0.08, 1, youth * youth));
        (point.starts_run || i == 0 ? strokes_move : strokes_line)(strokes, at);
        if (is_past_it) break;
    }
}

static void draw_traces(const Reel *reel, const Board *board, uint32_t lit, double strength) {
    const Overlay *overlay = &reel->overlay;
    Renderer *renderer = board->painter->renderer;
    const Millis clock = reel_clock(reel);
    strokes_reset(&renderer->strokes, board->viewport.area);
    for (size_t i = 0; i < overlay->traces.count; i++) {
        const Trace *trace = &overlay->traces.items[i];
        /* What is still to come is there faintly, so that a paused picture tells the whole answer. */
        strokes_begin(&renderer->strokes, color_fade(trace->color, 0.22 * strength));
        if (clock < 0) add_trace(reel, board, trace, 0, 0, 0.8);
        strokes_begin(&renderer->strokes, color_fade(trace->color, 0.9 * strength));
        add_trace(reel, board, trace, clock, clock, 1.1);
    }
    if (lit < overlay->traces.count) {
        strokes_begin(&renderer->strokes, color_mix(overlay->traces.items[lit].color, THEME_TEXT, 0.6));
        add_trace(reel, board, &overlay->traces.items[lit], clock, clock, 3);
    }
    renderer_draw_strokes(renderer, &board->painter->canvas);
}

static void draw_marks(const Reel *reel, const Board *board, double strength) {
    const Overlay *overlay = &reel->overlay;
    const Millis clock = reel_clock(reel);
    const bool marks_starts = reel_whole_length(reel) == 0;
    for (size_t i = 0; i < overlay->traces.count; i++) {
        const Trace *trace = &overlay->traces.items[i];
        const Found *moment = &reel->found->items[i];
        PlanePoint at;
        if (moment->has_pos && marks_starts)
            paint_death_mark(board->painter, board_point(board, match_plane(board->match, moment->pos)),
                             5 + 3 * strength,
                             color_fade(trace->color, clock < 0 ? 0.6 * strength : strength));
        if (clock != 0 && clock < trace->gone && trace_place(overlay, trace, clock, &at))
            paint_disc(board->painter, board_point(board, at), 1.5 + 2 * strength, trace->color);
    }
}

static void draw_lit(const Reel *reel, const Board *board, uint32_t lit) {
    const Found *moment = &reel->found->items[lit];
    const Trace *trace = &reel->overlay.traces.items[lit];
    PlanePoint place = match_plane(board->match, moment->pos);
    if (!trace_place(&reel->overlay, trace, reel_clock(reel), &place) && !moment->has_pos) return;
    const ScreenPoint at = board_point(board, place);
    paint_disc(board->painter, at, 14, color_fade(THEME_VOID, 0.6));
    paint_disc(board->painter, at, 8, trace->color);
    paint_ring(board->painter, at, 15, 1.5, THEME_TEXT);
    paint_text(board->painter, rect_around((ScreenPoint){at.x, at.y + 29}, 240, 18),
               reel_match_count(reel) > 1 ? reel_match_name(reel, moment).text : found_title(moment).text,
               (TextStyle){THEME_SIZE_SMALL, THEME_TEXT, WEIGHT_BOLD, ALIGN_CENTER, .halo = true});
}

static bool shows_for(const Reel *reel, Board *board, size_t trace, const Note *note) {
    board->t = reel->found->items[trace].start + reel_clock(reel);
    return markup_shows(board, note);
}

/* Each match's markup at its own time, and once however many of its moments it shows in. */
static void draw_markup(const Reel *reel, Board board) {
    const Trace *traces = reel->overlay.traces.items;
    for (size_t i = 0; i < reel->overlay.traces.count; i++) {
        for (size_t n = 0; traces[i].markup && n < traces[i].markup->list.count; n++) {
            const Note *note = &traces[i].markup->list.items[n];
            bool is_due = shows_for(reel, &board, i, note);
            for (size_t j = 0; is_due && j < i; j++)
                is_due = traces[j].markup != traces[i].markup || !shows_for(reel, &board, j, note);
            if (is_due) markup_draw_one(&board, note, THEME_NOTE);
        }
    }
}

void together_draw(const Reel *reel, SceneCache *cache, const Painter *painter, Rect area, uint32_t lit) {
    const Painter clipped = painter_clipped(painter, area);
    if (!painter_draws(&clipped)) return;
    const Board board = board_of(reel, &clipped, area);
    Scene scene = viewing_scene(&reel->stage);
    scene.t = 0;
    scene_draw(painter->renderer, cache, &painter->canvas, &scene,
               &(Lens){board.viewport, painter->scale, .detail = DETAIL_MAP, .without_cones = true});
    const double strength = clamp(pow(FEW_TRACES / (double)reel->overlay.traces.count, 0.3), 0.3, 1);
    draw_traces(reel, &board, lit, strength);
    draw_marks(reel, &board, strength);
    if (lit < reel->overlay.traces.count) draw_lit(reel, &board, lit);
    if (!scene.view->hides_markup) draw_markup(reel, board);
}

uint32_t together_pick(const Reel *reel, const Painter *painter, Rect area, ScreenPoint at, Millis *clock) {
    const Overlay *overlay = &reel->overlay;
    const Board board = board_of(reel, painter, area);
    const PlanePoint place = board_place(&board, at);
    double nearest = PICK_REACH * painter->scale / board.viewport.pixels_per_unit;
    uint32_t picked = NO_INDEX;
    for (uint32_t i = 0; i < overlay->traces.count; i++) {
        const Trace *trace = &overlay->traces.items[i];
        const Found *moment = &reel->found->items[i];
        const double to_mark =
            moment->has_pos ? plane_distance(place, match_plane(board.match, moment->pos)) : INFINITY;
        if (to_mark < nearest) {
            nearest = to_mark;
            picked = i;
            *clock = 0;
        }
        for (size_t p = 1; p < trace->point_count; p++) {
            const TracePoint *to = &overlay->points.items[trace->first_point + p], *from = to - 1;
            if (to->starts_run || from->t > millis_max(reel_clock(reel), 0)) continue;
            const PlanePoint on_it = plane_nearest_on_segment(place, from->at, to->at);
            if (plane_distance(place, on_it) >= nearest) continue;
            nearest = plane_distance(place, on_it);
            picked = i;
            const double share =
                plane_distance(from->at, on_it) / greater(plane_distance(from->at, to->at), 1e-12);
            *clock = from->t + (Millis)(share * (double)(to->t - from->t));
        }
    }
    return picked;
}
