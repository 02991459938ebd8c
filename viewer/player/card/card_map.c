/* Where it all happened: every route, or the main flows when those would be a tangle; then deaths and close
 * calls. */
#include "viewer/player/card/card_parts.h"
#include "viewer/raster/shapes.h"
#include "viewer/scene/badges.h"
#include "viewer/scene/looks.h"
#include "viewer/scene/marks.h"

/* In lengths of the map's diagonal. A few players' routes can be told apart for longer. */
#define TANGLE_OF_MANY 9
#define TANGLE_OF_FEW 60
#define FEW_PLAYERS 3
#define MOST_SIDES_FLOWING 4
#define MOST_CALLS_MARKED 200
#define MOST_DEATHS_MARKED 300
#define MOST_ENDS_MARKED 40
#define CURVE_STEPS 6

void card_map_measure(EndCard *card, const Hud *hud) {
    const Match *match = &hud->viewing->match;
    const PlaneBox map = match_shown_bounds(match);
    const double diagonals = card->board.distance / hypot(box_width(map), box_height(map));
    card->flows.count = 0;
    card->is_tangle = diagonals > (card->board.rows.count > FEW_PLAYERS ? TANGLE_OF_MANY : TANGLE_OF_FEW);
    for (size_t side = 0; card->is_tangle && side <= hud->standings->sides.count && side < MOST_SIDES_FLOWING;
         side++)
        flows_find(&card->flows, match, hud->standings, side);
    card->is_tangle &= card->flows.count > 0;
}

/* A point on the cubic B-spline of the flow's points, `share` of the way along it, and to the right of its
 * line so that opposite flows pass. */
static ScreenPoint along_flow(const Flow *flow, const Viewport *viewport, double share, double aside_px) {
    const double place = share * (double)(flow->point_count - 3);
    const size_t first = (size_t)lesser(place, (double)flow->point_count - 4);
    const double u = place - (double)first;
    const PlanePoint *points = &flow->points[first];

    const PlanePoint early = plane_lerp(plane_lerp(points[0], points[1], (u + 2) / 3),
                                        plane_lerp(points[1], points[2], (u + 1) / 3), (u + 1) / 2);
    const PlanePoint late = plane_lerp(plane_lerp(points[1], points[2], (u + 1) / 3),
                                       plane_lerp(points[2], points[3], u / 3), u / 2);

    const ScreenPoint from = viewport_to_screen(viewport, early), to = viewport_to_screen(viewport, late);
    const double length = greater(hypot(to.x - from.x, to.y - from.y), 1e-9);
    return (ScreenPoint){lerp(from.x, to.x, u) - (to.y - from.y) / length * aside_px,
                         lerp(from.y, to.y, u) + (to.x - from.x) / length * aside_px};
}

static void draw_flow(const Painter *painter, const Flow *flow, const Viewport *viewport, Color color) {
    const double size =
        clamp(greater(viewport->area.width, viewport->area.height) / painter->scale / 760, 0.55, 1.2);
    const double radius = lerp(2, 6.5, flow->traffic) * size * painter->scale,
                 head = radius * 1.5 + 9 * size * painter->scale;
    const size_t steps = (flow->point_count - 3) * CURVE_STEPS;
    const ScreenPoint tip = along_flow(flow, viewport, 1, radius * 1.1);
    Strokes *strokes = &painter->renderer->strokes;
    ScreenPoint neck = along_flow(flow, viewport, 0, radius * 1.1);
    strokes_reset(strokes, viewport->area);
    strokes_begin(strokes, color);
    strokes_move(strokes, stroke_point(neck, radius * 0.8, 0.35));
    for (size_t step = 1; step < steps && hypot(tip.x - neck.x, tip.y - neck.y) > head * 1.2; step++) {
        const double share = (double)step / (double)steps;
        neck = along_flow(flow, viewport, share, radius * 1.1);
        strokes_line(strokes, stroke_point(neck, radius * lerp(0.8, 1, share), lerp(0.35, 0.75, share)));
    }
    renderer_draw_strokes(painter->renderer, &painter->canvas);
    const double length = greater(hypot(tip.x - neck.x, tip.y - neck.y), 1e-9),
                 x = (tip.x - neck.x) / length * head, y = (tip.y - neck.y) / length * head;
    const ScreenPoint corners[] = {{neck.x + x * 1.2, neck.y + y * 1.2},
                                   {neck.x - y * 0.62, neck.y + x * 0.62},
                                   {neck.x + y * 0.62, neck.y - x * 0.62}};
    shape_polygon(&painter->canvas, corners, COUNT_OF(corners), color);
}

static ScreenPoint in_points(const Painter *painter, const Viewport *viewport, const Match *match,
                             WorldPoint pos) {
    const ScreenPoint at = viewport_to_screen(viewport, match_plane(match, pos));
    return (ScreenPoint){at.x / painter->scale, at.y / painter->scale};
}

static void draw_deaths(const Painter *painter, const Hud *hud, const Viewport *viewport) {
    const Story *story = &hud->viewing->story;
    const double size =
        (story->deaths.count > 24 ? 7 : 11) * (viewport->area.width / painter->scale < 500 ? 0.75 : 1);
    for (size_t i = 0; i < story->deaths.count; i += story->deaths.count / MOST_DEATHS_MARKED + 1) {
        const Death *death = &story->deaths.items[i];
        if (death->has_pos)
            paint_death_mark(painter, in_points(painter, viewport, &hud->viewing->match, death->pos), size,
                             hud_entity_color(hud, death->victim, death->t - 1));
    }
}

static void draw_route_ends(const Painter *painter, const Hud *hud, const Viewport *viewport) {
    const Match *match = &hud->viewing->match;
    for (size_t i = 0; i < hud->standings->players.count && i < MOST_ENDS_MARKED; i++) {
        const uint32_t occupant = hud->standings->players.items[i].occupant;
        const Entity *entity = &match->replay.entities.items[match->replay.occupants.items[occupant].entity];
        const bool lies_dead = story_is_down(&hud->viewing->story, entity, hud->scene.t) &&
                               story_deaths(&hud->viewing->story, occupant, hud->scene.t) > 0;
        TrackPoint last;
        if (!lies_dead && entity_last_seen(entity, hud->scene.t, &last))
            paint_disc(painter, in_points(painter, viewport, match, last.pos), 5.5,
                       hud_entity_color(hud, entity->id, hud->scene.t));
    }
}

void card_map_draw(EndCard *card, const Hud *hud, Rect place) {
    const Painter inside = painter_clipped(hud->painter, place);
    const Match *match = &hud->viewing->match;
    const Sides *sides = &hud->standings->sides;
    if (!painter_draws(&inside)) return;
    const Viewport viewport = viewport_fit(painter_pixels(&inside, place), match_shown_bounds(match),
                                           match->axes, 6 * inside.scale);
    const Lens lens = {viewport, inside.scale * clamp(place.width / 640, 0.7, 1.1),
                       .detail = card->is_tangle ? DETAIL_MAP : DETAIL_ROUTES};
    scene_draw(inside.renderer, &card->map, &inside.canvas, &hud->scene, &lens);
    for (size_t i = card->flows.count; card->is_tangle && i-- > 0;) {
        const Flow *flow = &card->flows.items[i];
        draw_flow(&inside, flow, &viewport,
                  flow->side < sides->count ? team_color(&match->replay, sides->teams[flow->side])
                                            : THEME_CROWD);
    }
    for (size_t i = 0; i < hud->scene.calls->list.count && i < MOST_CALLS_MARKED; i++) {
        const CloseCall *call = &hud->scene.calls->list.items[i];
        paint_ring(&inside, in_points(&inside, &viewport, match, call->pos), 7, 1.6, close_call_color(call));
    }
    if (!card->is_tangle) draw_route_ends(&inside, hud, &viewport);
    draw_deaths(&inside, hud, &viewport);
}
