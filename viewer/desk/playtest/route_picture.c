#include "viewer/desk/playtest/route_picture.h"

#include "viewer/analysis/route.h"
#include "viewer/desk/search/thumbnails.h"
#include "viewer/raster/shapes.h"

#define MOST_FAINT_WAYS 30
#define MARGIN_SHARE 0.22
/* In points. */
#define ARROW_EVERY 64
#define ARROW_LENGTH 9
#define LEAST_STEP 1.5

typedef struct {
    ScreenPoint at;
    bool starts_run;
} LinePoint;

typedef ARRAY(LinePoint) Line;

/* What does not fit in memory is left undrawn. */
static void trace(Line *line, const Painter *painter, const Viewport *viewport, const Match *match,
                  const Spell *spell) {
    static const Filter EVERYONE = {.every_kind = true};
    const Scope scope = scope_of(&EVERYONE, match);
    const Entity *entity = replay_entity(&match->replay, spell->entity);
    line->count = 0;
    if (!entity) return;
    Route route = route_of(&scope, entity);
    bool going = true;
    for (Leg leg; going && route_next(&route, &leg) && waypoint_time(leg.to) <= spell->to;) {
        if (waypoint_time(leg.from) < spell->from) continue;
        if (!leg.continues || line->count == 0)
            going = ARRAY_PUSH(*line, (LinePoint){viewport_to_screen(viewport, leg.from.at), true});
        const ScreenPoint to = viewport_to_screen(viewport, leg.to.at);
        if (going && hypot(to.x - ARRAY_LAST(*line).at.x, to.y - ARRAY_LAST(*line).at.y) >=
                         LEAST_STEP * painter->scale)
            going = ARRAY_PUSH(*line, (LinePoint){to, false});
    }
}

static void add_line(Strokes *strokes, const Line *line, double radius, Color color) {
    strokes_begin(strokes, color);
    for (size_t i = 0; i < line->count; i++)
        (line->items[i].starts_run ? strokes_move : strokes_line)(strokes,
                                                                  stroke_point(line->items[i].at, radius, 1));
}

/* Only where the way runs fairly straight for an arrow's length, so that each points along it. */
static void draw_arrows(const Painter *painter, const Line *line, Color color) {
    const double length = ARROW_LENGTH * painter->scale;
    double since = ARROW_EVERY * painter->scale / 2, run = 0;
    for (size_t i = 1, tail = 0; i < line->count; i++) {
        const ScreenPoint at = line->items[i].at, last = line->items[i - 1].at, from = line->items[tail].at;
        const double step = line->items[i].starts_run ? 0 : hypot(at.x - last.x, at.y - last.y),
                     chord = hypot(at.x - from.x, at.y - from.y);
        since += step;
        run += step;
        if (run < length && !line->items[i].starts_run) continue;
        if (since >= ARROW_EVERY * painter->scale && chord > 0.93 * run && !line->items[i].starts_run) {
            const ScreenPoint along = {(at.x - from.x) * length / chord, (at.y - from.y) * length / chord};
            const ScreenPoint back = {at.x - along.x, at.y - along.y};
            const ScreenPoint corners[] = {at,
                                           {back.x + along.y / 2, back.y - along.x / 2},
                                           {back.x - along.y / 2, back.y + along.x / 2}};
            shape_polygon(&painter->canvas, corners, COUNT_OF(corners), color);
            since = 0;
        }
        tail = i;
        run = 0;
    }
}

static const Match *match_of(const Viewing *viewing, const Playtest *playtest, const Spell *spell) {
    return viewing_source(viewing, playtest->rows.items[spell->match].number);
}

PlaneBox route_picture_bounds(const Viewing *viewing, const Playtest *playtest, const RouteGroup *route) {
    const PlaneBox ways = routes_bounds(playtest, route->typical.map);
    const PlaneBox roomy = box_grow(ways, MARGIN_SHARE * greater(box_width(ways), box_height(ways)));
    const PlaneBox map =
        box_union(match_shown_bounds(match_of(viewing, playtest, &route->typical.spell)), ways);
    return (PlaneBox){{greater(roomy.min.a, map.min.a), greater(roomy.min.b, map.min.b)},
                      {lesser(roomy.max.a, map.max.a), lesser(roomy.max.b, map.max.b)}};
}

void route_picture_draw(const Painter *painter, const Viewing *viewing, const Playtest *playtest,
                        const RouteGroup *route, Color color) {
    const Match *match = match_of(viewing, playtest, &route->typical.spell);
    const WayPoint middle = route->typical.points[WAY_POINTS / 2];
    const Viewport viewport = thumbnail_draw_map(
        painter, viewing, match, route_picture_bounds(viewing, playtest, route),
        match_floor(match, axes_to_world(match->axes, (PlanePoint){middle.a, middle.b}, middle.height)));
    Strokes *strokes = &painter->renderer->strokes;
    strokes_reset(strokes, viewport.area);
    Line line = {0};
    const size_t count = route->members.count, shown = count < MOST_FAINT_WAYS ? count : MOST_FAINT_WAYS;
    for (size_t i = 0; i < shown; i++) {
        const Spell *member = &route->members.items[i * count / shown];
        trace(&line, painter, &viewport, match_of(viewing, playtest, member), member);
        add_line(strokes, &line, 0.5 * painter->scale, color_fade(color, 0.55 / sqrt((double)shown + 2)));
    }
    trace(&line, painter, &viewport, match, &route->typical.spell);
    add_line(strokes, &line, 2.4 * painter->scale, color_fade(THEME_VOID, 0.55));
    add_line(strokes, &line, 1.2 * painter->scale, color);
    renderer_draw_strokes(painter->renderer, &painter->canvas);
    draw_arrows(painter, &line, color);
    if (line.count > 0) {
        shape_disc(&painter->canvas, line.items[0].at, 4.5 * painter->scale, color);
        shape_disc(&painter->canvas, line.items[0].at, 2.2 * painter->scale, THEME_VOID);
    }
    ARRAY_FREE(line);
}
