#include "viewer/scene/heat_picture.h"

#include "formats/base/number.h"
#include "viewer/raster/shapes.h"
#include "viewer/raster/text.h"
#include "viewer/raster/theme.h"
#include "viewer/scene/heat_marks.h"

/* In points. */
#define LINE_HEIGHT 20
#define BAR_HEIGHT 12
#define HEADING_HEIGHT 34
#define GUTTER 24
#define MAP_MARGIN 3
#define LEGEND_ROOM (HEAT_LEGEND_HEIGHT + GUTTER)

/* Maps wider than this, for their height, go in a square unless the area says otherwise. */
#define WIDE_MAP 1.2

typedef struct {
    const HeatLayer *layer;
    const Viewport *viewport;
} HeatJob;

typedef struct {
    Rect panels[3]; /* each a heading above a map */
    Rect legends[2];
    double map_width;
} PanelGrid;

static void draw_bar(const Canvas *canvas, const HeatLayer *layer, Rect bar) {
    shape_rect(canvas, bar, THEME_FLOOR);
    for (int32_t x = 0; x < bar.width; x++) {
        const size_t place = (size_t)lesser((x + 0.5) / bar.width * HEAT_RAMP_SIZE, HEAT_RAMP_SIZE - 1);
        shape_rect(canvas, (Rect){bar.x + x, bar.y, 1, bar.height}, layer->ramp[place]);
    }
}

static void draw_tick(const Canvas *canvas, Fonts *fonts, const HeatLayer *layer, Rect line, double place,
                      TextStyle style) {
    const double share = layer->diverges ? 2 * place - 1 : place * place;
    const double value = fabs(share) * layer->top;
    const int32_t decimals = value > 0 ? (int32_t)clamp(2 - floor(log10(value)), 0, 9) : 0;
    const bool is_open = layer->exceeds_top && fabs(share) == 1;
    const char *bound = !is_open ? "" : share < 0 ? "≤ " : "≥ ";
    const char *sign = !layer->diverges || share == 0 ? "" : share < 0 ? "−" : "+";
    char text[64];
    text_format(text, sizeof text, "%s%s%s", bound, sign, number_rounded(value, decimals).text);
    text_draw(canvas, fonts, line, text, style);
}

static void draw_legend(const Canvas *canvas, Fonts *fonts, const HeatLayer *layer, Rect area, double scale,
                        const char *basis) {
    TextStyle style = {THEME_SIZE_SMALL * scale, THEME_TEXT_SOFT, .align = ALIGN_RIGHT};
    Rect heading = rect_take_top(&area, LINE_HEIGHT * scale);
    const TextStyle caption = {.size = style.size, .color = THEME_TEXT};
    rect_take_left(&heading, text_draw(canvas, fonts, heading, layer->caption, caption) + THEME_GAP * scale);
    if (text_width(fonts, basis, style) <= heading.width) text_draw(canvas, fonts, heading, basis, style);
    rect_take_top(&area, 3 * scale);
    if (layer->mark_count > 0) {
        Rect line = rect_take_top(&area, (BAR_HEIGHT + LINE_HEIGHT) * scale);
        heat_mark_draw(canvas, fonts, rect_center(rect_take_left(&line, 14 * scale)), 1, scale);
        style.align = ALIGN_LEFT;
        text_draw(canvas, fonts, rect_inset(line, 6 * scale, 0), "One each; a number is several", style);
        return;
    }
    const Rect bar = rect_take_top(&area, BAR_HEIGHT * scale);
    draw_bar(canvas, layer, (Rect){round(bar.x), round(bar.y), round(bar.width), round(bar.height)});
    const Rect line = rect_take_top(&area, (LINE_HEIGHT + 1) * scale);
    for (style.align = ALIGN_LEFT; style.align <= ALIGN_RIGHT; style.align++) {
        draw_tick(canvas, fonts, layer, line, (style.align - ALIGN_LEFT) / 2.0, style);
    }
}

void heat_draw_legend(const Canvas *canvas, Fonts *fonts, const HeatLayer *layer, Rect area, double scale) {
    if (layer->shades || layer->mark_count > 0) draw_legend(canvas, fonts, layer, area, scale, layer->basis);
}

static void draw_heat_band(const void *context, const Canvas *band, StrokeMask *mask) {
    (void)mask;
    const HeatJob *job = context;
    heat_layer_draw(job->layer, band, job->viewport);
}

void heat_draw_on_map(Renderer *renderer, const Canvas *canvas, const MapDrawing *drawing,
                      const HeatLayer *layer) {
    const Canvas clipped = canvas_clipped(canvas, drawing->viewport.area);
    map_draw_ground(renderer, canvas, drawing);
    renderer_in_bands(renderer, &clipped, draw_heat_band, &(HeatJob){layer, &drawing->viewport});
    MapDrawing over_heat = *drawing;
    over_heat.lies_on_heat = layer->mark_count == 0;
    map_draw_structure(renderer, canvas, &over_heat);
    heat_marks_draw(&clipped, renderer->fonts, layer, &drawing->viewport, drawing->scale);
}

static double aspect_of(PlaneBox bounds) {
    return clamp(box_width(bounds) / box_height(bounds), 0.4, 4);
}

static PanelGrid lay_out(Rect area, double aspect, double scale, int32_t columns) {
    const double gutter = GUTTER * scale, heading = HEADING_HEIGHT * scale;
    const bool in_row = columns == 3;
    const double most_height = in_row ? area.height - LEGEND_ROOM * scale - gutter - heading
                                      : (area.height - 2 * gutter) / 2 - heading;
    const double most_width = (area.width - (columns + 1) * gutter) / columns;
    const double map_width = floor(greater(lesser(most_width, most_height * aspect), 1));
    /* A small map's panel is wider than the map, for the sake of its title. */
    const double width = floor(greater(map_width, lesser(most_width, HEAT_LEGEND_WIDTH * scale)));
    const double height = floor(map_width / aspect + heading);
    const Rect block = rect_around(rect_center(area), columns * (width + gutter) - gutter,
                                   in_row ? height + LEGEND_ROOM * scale : 2 * height + gutter);
    PanelGrid layout = {.map_width = map_width};
    for (int32_t i = 0; i < 3; i++) {
        layout.panels[i] = (Rect){round(block.x + (i % columns) * (width + gutter)),
                                  round(block.y + (i >= columns ? height + gutter / 3 : 0)), width, height};
    }
    const double legend_width = lesser(width, 1.25 * HEAT_LEGEND_WIDTH * scale),
                 legend_height = HEAT_LEGEND_HEIGHT * scale;
    for (int32_t i = 0; i < 2; i++) {
        const Rect last = layout.panels[2];
        const ScreenPoint under = {i == 0 ? block.x + width + gutter / 2 : rect_center(last).x,
                                   rect_bottom(last) + LEGEND_ROOM * scale / 2};
        const ScreenPoint beside = {rect_center(layout.panels[1]).x,
                                    rect_center(last).y + heading / 2 + (i - 0.5) * LEGEND_ROOM * scale};
        layout.legends[i] = rect_around(in_row ? under : beside, legend_width, legend_height);
    }
    return layout;
}

double heat_comparison_height(PlaneBox bounds, double width, double scale) {
    const double aspect = aspect_of(bounds), gutter = GUTTER * scale, heading = HEADING_HEIGHT * scale;
    if (aspect > WIDE_MAP) return 2 * ((width - 3 * gutter) / 2 / aspect + heading + gutter);
    return (width - 4 * gutter) / 3 / aspect + heading + gutter + LEGEND_ROOM * scale;
}

static Viewport draw_panel(Renderer *renderer, const Canvas *canvas, MapDrawing drawing,
                           const HeatLayer *layer, Rect panel) {
    const double scale = drawing.scale;
    Rect heading = rect_inset(rect_take_top(&panel, HEADING_HEIGHT * scale), MAP_MARGIN * scale, 0);
    const TextStyle basis = {THEME_SIZE_BODY * scale, THEME_TEXT_SOFT, .align = ALIGN_RIGHT};
    rect_take_right(&heading,
                    text_draw(canvas, renderer->fonts, heading, layer->basis, basis) + THEME_GAP * scale);
    text_draw(canvas, renderer->fonts, heading, layer->title,
              (TextStyle){(THEME_SIZE_BODY + 1) * scale, THEME_TEXT, .weight = WEIGHT_BOLD});
    drawing.viewport = viewport_fit(panel, layer->bounds, drawing.match->axes, MAP_MARGIN * scale);
    drawing.scale *= 0.85;
    drawing.without_labels |= box_width(layer->bounds) * drawing.viewport.pixels_per_unit < 260 * scale;
    heat_draw_on_map(renderer, canvas, &drawing, layer);
    return drawing.viewport;
}

void heat_draw_comparison(Renderer *renderer, const Canvas *canvas, const MapDrawing *drawing,
                          const HeatLayer layers[3], Viewport *viewports) {
    const Rect area = drawing->viewport.area;
    const Canvas clipped = canvas_clipped(canvas, area);
    const double aspect = aspect_of(layers[0].bounds);
    const PanelGrid row = lay_out(area, aspect, drawing->scale, 3),
                    square = lay_out(area, aspect, drawing->scale, 2);
    const PanelGrid *layout = square.map_width > row.map_width ? &square : &row;
    canvas_clear(&clipped, THEME_VOID);
    for (size_t i = 0; i < 3; i++) {
        const Viewport viewport = draw_panel(renderer, &clipped, *drawing, &layers[i], layout->panels[i]);
        if (viewports) viewports[i] = viewport;
    }
    draw_legend(&clipped, renderer->fonts, &layers[0], layout->legends[0], drawing->scale, "both groups");
    draw_legend(&clipped, renderer->fonts, &layers[2], layout->legends[1], drawing->scale,
                layers[2].opacities ? "faint: may be noise" : "all may be noise");
}
