#include "viewer/scene/zone_layer.h"

#include "viewer/raster/shapes.h"
#include "viewer/raster/text.h"
#include "viewer/raster/theme.h"

/* In the upper left corner if that is inside the zone and the name fits, else above it. */
static void draw_name(Renderer *renderer, const Canvas *canvas, const Viewport *viewport,
                      const MapShape *shape, Color color, double scale) {
    const TextStyle style = {THEME_SIZE_SMALL * scale, color, WEIGHT_BOLD, .halo = true};
    const Rect box = viewport_rect(viewport, shape->bounds);
    const double width = lesser(text_width(renderer->fonts, shape->name, style) + 1, 240 * scale);
    Rect label = {box.x + 8 * scale, box.y + 6 * scale, width, 16 * scale};
    const bool fits = rect_right(label) < rect_right(box) && rect_bottom(label) < rect_bottom(box) &&
                      plane_polygon_contains(shape->points, shape->count,
                                             viewport_to_plane(viewport, (ScreenPoint){label.x, label.y}));
    if (!fits)
        label = rect_around((ScreenPoint){rect_center(box).x, box.y - 12 * scale}, width, label.height);
    text_draw(canvas, renderer->fonts, label, shape->name, style);
}

void zone_draw(Renderer *renderer, const Canvas *canvas, const Viewport *viewport, const MapShape *shape,
               double scale) {
    const Color color = shape->color != COLOR_NONE ? shape->color : THEME_ZONE;
    if (!ARRAY_RESERVE(renderer->corners, shape->count + 1)) return;
    ScreenPoint *corners = renderer->corners.items;
    for (size_t i = 0; i < shape->count; i++) corners[i] = viewport_to_screen(viewport, shape->points[i]);
    if (shape->count >= 3) shape_polygon(canvas, corners, shape->count, color_fade(color, 0.11));
    strokes_reset(&renderer->strokes, viewport->area);
    for (size_t i = 0; i + !shape->closed < shape->count; i++)
        strokes_dashes(&renderer->strokes, corners[i], corners[(i + 1) % shape->count], 0.8 * scale,
                       5 * scale, color);
    renderer_draw_strokes(renderer, canvas);
    if (shape->name) draw_name(renderer, canvas, viewport, shape, color, scale);
}

bool zone_is_on_floor(const Zone *zone, const Map *map, int32_t floor) {
    return zone_floor(zone, map) == NO_FLOOR || zone_floor(zone, map) == floor;
}

void zone_layer_draw(Renderer *renderer, const Canvas *canvas, const MapDrawing *drawing) {
    const Map *map = &drawing->match->map;
    for (size_t i = 0; i < map->zones.list.count; i++) {
        const Zone *zone = &map->zones.list.items[i];
        if (!zone_is_on_floor(zone, map, drawing->floor) ||
            !box_overlaps(zone->shape.bounds, viewport_visible(&drawing->viewport)))
            continue;
        MapShape shape = zone->shape;
        if (drawing->without_labels) shape.name = NULL;
        zone_draw(renderer, canvas, &drawing->viewport, &shape, drawing->scale);
    }
}
