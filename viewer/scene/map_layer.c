#include "viewer/scene/map_layer.h"

#include "viewer/raster/shapes.h"
#include "viewer/raster/text.h"
#include "viewer/raster/theme.h"
#include "viewer/scene/relief_layer.h"
#include "viewer/scene/zone_layer.h"

/* Art is dimmed toward this brightness, so that trails and names stand out even from a white picture. */
#define ART_BRIGHTNESS 0.45
#define LEAST_ART_OPACITY 0.62
#define MOST_ART_OPACITY 0.94

typedef struct {
    const MapDrawing *drawing;
    const ScreenPoint *corners; /* of every area that shows, in order; or the floor plan's ends */
    ReliefPicture relief;
} GroundJob;

double round_length_under(double most) {
    const double power = pow(10, floor(log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

static size_t layer_count(const MapDrawing *drawing) {
    return drawing->floor >= 0 && (size_t)drawing->floor < drawing->match->map.floors.count ? 2 : 1;
}

/* Level 0 is what every floor has, and level 1 the floor on show. */
static const MapLayer *layer_at(const MapDrawing *drawing, size_t level) {
    const Map *map = &drawing->match->map;
    return level == 0 ? &map->common : &map->floors.items[drawing->floor].layer;
}

static const MapPicture *picture_at(const MapDrawing *drawing, size_t level) {
    const size_t index = level == 0 ? 0 : (size_t)drawing->floor + 1;
    return level < layer_count(drawing) && index < drawing->assets->pictures.count
               ? drawing->assets->pictures.items[index]
               : NULL;
}

static bool has_art(const MapDrawing *drawing) {
    return picture_at(drawing, 0) || picture_at(drawing, 1);
}

/* The layer on show that has a mesh's floor, or NULL. Art takes its place. */
static const MapLayer *relief_layer(const MapDrawing *drawing) {
    for (size_t level = 0; !has_art(drawing) && level < layer_count(drawing); level++) {
        if (layer_at(drawing, level)->relief.firsts[1] > 0) return layer_at(drawing, level);
    }
    return NULL;
}

static bool shows(const MapDrawing *drawing, const MapShape *shape) {
    const double margin = 4 * drawing->scale / drawing->viewport.pixels_per_unit;
    return shape->count > 0 &&
           box_overlaps(box_grow(shape->bounds, margin), viewport_visible(&drawing->viewport));
}

static void draw_grid(const Canvas *band, const MapDrawing *drawing) {
    const Viewport *viewport = &drawing->viewport;
    const Rect area = viewport->area;
    const PlaneBox visible = viewport_visible(viewport);
    const double step = round_length_under(140 * drawing->scale / viewport->pixels_per_unit);
    const double width = greater(round(drawing->scale), 1);
    const PlanePoint first = {floor(visible.min.a / step) * step, floor(visible.min.b / step) * step};
    const int32_t count = (int32_t)lesser(greater(box_width(visible), box_height(visible)) / step, 1000) + 2;
    for (int32_t i = 0; i < count; i++) {
        const ScreenPoint at =
            viewport_to_screen(viewport, (PlanePoint){first.a + i * step, first.b + i * step});
        shape_rect(band, (Rect){floor(at.x), area.y, width, area.height}, THEME_GRID);
        shape_rect(band, (Rect){area.x, floor(at.y), area.width, width}, THEME_GRID);
    }
}

/* An area with no colour of its own is plain floor, and over art is left clear. */
static Color area_color(const MapDrawing *drawing, const MapShape *area) {
    if (area->count < 3 || drawing->true_colors || !shows(drawing, area)) return COLOR_NONE;
    return has_art(drawing) ? color_fade(area->color, 0.3) : area->color;
}

static double art_opacity(const MapDrawing *drawing, const MapPicture *picture) {
    if (drawing->true_colors) return 1;
    /* Heat is read by its colours, which the art's would disturb. */
    if (drawing->lies_on_heat) return LEAST_ART_OPACITY;
    return clamp(ART_BRIGHTNESS / greater(map_picture_brightness(picture), 0.01), LEAST_ART_OPACITY,
                 MOST_ART_OPACITY);
}

static void draw_ground_band(const void *context, const Canvas *band, StrokeMask *mask) {
    (void)mask;
    const GroundJob *job = context;
    const MapDrawing *drawing = job->drawing;
    const ScreenPoint *corners = job->corners;
    canvas_clear(band, drawing->true_colors ? COLOR_OPAQUE(0) : THEME_VOID);
    if (!drawing->match->has_map) {
        if (corners) shape_edges(band, corners, drawing->assets->floor_plan.ends.count / 2, THEME_FLOOR);
        draw_grid(band, drawing);
        return;
    }
    relief_picture_draw(&job->relief, band);
    if (!has_art(drawing) && !relief_layer(drawing))
        shape_rect(band, viewport_rect(&drawing->viewport, drawing->match->bounds), THEME_FLOOR);
    for (size_t level = 0; level < layer_count(drawing); level++) {
        const MapPicture *picture = picture_at(drawing, level);
        if (picture) map_picture_draw(picture, band, &drawing->viewport, art_opacity(drawing, picture));
        const MapShapes *areas = &layer_at(drawing, level)->areas;
        for (size_t i = 0; corners && i < areas->count; i++) {
            const Color color = area_color(drawing, &areas->items[i]);
            if (color == COLOR_NONE) continue;
            shape_polygon(band, corners, areas->items[i].count, color);
            corners += areas->items[i].count;
        }
    }
}

static bool project(Renderer *renderer, const Viewport *viewport, const PlanePoint *points, size_t count) {
    if (!ARRAY_RESERVE(renderer->corners, renderer->corners.count + count)) return false;
    for (size_t i = 0; i < count; i++) {
        renderer->corners.items[renderer->corners.count++] = viewport_to_screen(viewport, points[i]);
    }
    return true;
}

void map_draw_ground(Renderer *renderer, const Canvas *canvas, const MapDrawing *drawing) {
    const Outline *plan = &drawing->assets->floor_plan.ends;
    renderer->corners.count = 0;
    bool projected = project(renderer, &drawing->viewport, plan->items, plan->count);
    for (size_t level = 0; level < layer_count(drawing); level++) {
        const MapShapes *areas = &layer_at(drawing, level)->areas;
        for (size_t i = 0; projected && i < areas->count; i++) {
            if (area_color(drawing, &areas->items[i]) == COLOR_NONE) continue;
            projected = project(renderer, &drawing->viewport, areas->items[i].points, areas->items[i].count);
        }
    }
    const Canvas clipped = canvas_clipped(canvas, drawing->viewport.area);
    GroundJob job = {drawing, .corners = projected ? renderer->corners.items : NULL};
    const MapLayer *mesh = relief_layer(drawing);
    if (mesh) relief_picture_make(&job.relief, &mesh->relief, &drawing->viewport);
    renderer_in_bands(renderer, &clipped, draw_ground_band, &job);
    relief_picture_free(&job.relief);
}

static void add_shape(Strokes *strokes, const MapDrawing *drawing, const MapShape *shape, double radius) {
    for (size_t i = 0; i < shape->count + shape->closed; i++) {
        const ScreenPoint at = viewport_to_screen(&drawing->viewport, shape->points[i % shape->count]);
        (i == 0 ? strokes_move : strokes_line)(strokes, stroke_point(at, radius, 1));
    }
}

/* Nothing else would show where an area with no colour ends. */
static void add_area_outlines(Strokes *strokes, const MapDrawing *drawing, const MapShapes *areas) {
    strokes_begin(strokes, THEME_AREA_OUTLINE);
    for (size_t i = 0; i < areas->count; i++) {
        const MapShape *area = &areas->items[i];
        if (area->color == COLOR_NONE && shows(drawing, area))
            add_shape(strokes, drawing, area, 0.5 * drawing->scale);
    }
}

static void add_shapes(Strokes *strokes, const MapDrawing *drawing, const MapShapes *shapes, double radius,
                       Color plain) {
    Color drawn_in = COLOR_NONE;
    for (size_t s = 0; s < shapes->count; s++) {
        const MapShape *shape = &shapes->items[s];
        if (!shows(drawing, shape)) continue;
        /* Shapes of one colour share a stroke, so that they do not darken where they meet. */
        const Color color = shape->color != COLOR_NONE ? shape->color : plain;
        if (color != drawn_in) strokes_begin(strokes, color);
        drawn_in = color;
        add_shape(strokes, drawing, shape, radius);
    }
}

static void add_floor_plan(Strokes *strokes, const MapDrawing *drawing) {
    const Outline *ends = &drawing->assets->floor_plan.ends;
    strokes_begin(strokes, color_mix(THEME_FLOOR, THEME_WALL, 0.6));
    for (size_t i = 0; i < ends->count; i++) {
        const ScreenPoint at = viewport_to_screen(&drawing->viewport, ends->items[i]);
        (i % 2 == 0 ? strokes_move : strokes_line)(strokes, stroke_point(at, 0.7 * drawing->scale, 1));
    }
}

static bool area_holds(const MapDrawing *drawing, const MapShape *area, Rect label) {
    const PlanePoint first =
        viewport_to_plane(&drawing->viewport, (ScreenPoint){label.x, rect_bottom(label)});
    const PlanePoint last = viewport_to_plane(&drawing->viewport, (ScreenPoint){rect_right(label), label.y});
    return plane_polygon_contains(area->points, area->count, first) &&
           plane_polygon_contains(area->points, area->count, last);
}

/* In the lower left corner, out of the way of the action; else in the middle; else nowhere. */
static Rect place_label(const MapDrawing *drawing, const MapShape *area, double width) {
    const Rect box = viewport_rect(&drawing->viewport, area->bounds);
    const double height = 14 * drawing->scale, margin = lesser(14 * drawing->scale, (box.width - width) / 2);
    const Rect corner = {box.x + margin, rect_bottom(box) - 9 * drawing->scale - height, width, height};
    if (margin > 3 * drawing->scale && area_holds(drawing, area, corner)) return corner;
    const Rect middle = rect_around(rect_center(box), width, height);
    return area_holds(drawing, area, middle) ? middle : (Rect){0};
}

/* A name with other letters than ASCII's is left alone, or it would come out in mixed case. */
static void capitalize(char *name) {
    for (const char *at = name; *at; at++) {
        if ((uint8_t)*at >= 0x80) return;
    }
    for (; *name; name++) *name = (char)(*name >= 'a' && *name <= 'z' ? *name - ('a' - 'A') : *name);
}

static void draw_labels(Renderer *renderer, const Canvas *canvas, const MapDrawing *drawing,
                        const MapShapes *areas, AreaLabels *placed) {
    const bool is_busy = has_art(drawing) || drawing->lies_on_heat;
    const TextStyle style = {THEME_SIZE_TINY * drawing->scale, is_busy ? THEME_TEXT : THEME_TEXT_FAINT,
                             WEIGHT_BOLD, .halo = is_busy};

    for (size_t i = 0; i < areas->count && placed->count < MOST_AREA_LABELS; i++) {
        const MapShape *area = &areas->items[i];
        const bool has_room =
            box_width(area->bounds) * drawing->viewport.pixels_per_unit > 20 * drawing->scale;
        if (!area->name || !has_room || !shows(drawing, area)) continue;
        char name[128];
        text_copy(name, sizeof name, area->name);
        capitalize(name);
        Rect label = place_label(drawing, area, text_width(renderer->fonts, name, style));
        for (size_t j = 0; j < placed->count; j++)
            label.width = rect_overlaps(label, placed->rects[j]) ? 0 : label.width;
        if (text_draw(canvas, renderer->fonts, label, name, style) > 0)
            placed->rects[placed->count++] = label;
    }
}

void map_draw_structure(Renderer *renderer, const Canvas *canvas, const MapDrawing *drawing) {
    const Canvas clipped = canvas_clipped(canvas, drawing->viewport.area);
    const double wall_radius = (has_art(drawing) ? 0.75 : 1.05) * drawing->scale;
    strokes_reset(&renderer->strokes, drawing->viewport.area);
    add_floor_plan(&renderer->strokes, drawing);
    if (relief_layer(drawing))
        relief_add_outline(&renderer->strokes, relief_layer(drawing), &drawing->viewport, drawing->scale);
    for (size_t level = 0; level < layer_count(drawing); level++) {
        add_area_outlines(&renderer->strokes, drawing, &layer_at(drawing, level)->areas);
        add_shapes(&renderer->strokes, drawing, &layer_at(drawing, level)->lines, 0.75 * drawing->scale,
                   THEME_MAP_LINE);
        add_shapes(&renderer->strokes, drawing, &layer_at(drawing, level)->walls, wall_radius, THEME_WALL);
    }
    renderer_draw_strokes(renderer, &clipped);
    AreaLabels placed = {.count = 0};
    for (size_t level = 0; !drawing->without_labels && level < layer_count(drawing); level++) {
        draw_labels(renderer, &clipped, drawing, &layer_at(drawing, level)->areas, &placed);
    }
    if (!drawing->without_zones) zone_layer_draw(renderer, &clipped, drawing);
    if (drawing->labels) *drawing->labels = placed;
}
