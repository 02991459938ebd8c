#include "viewer/raster/painter.h"

#include "formats/base/geometry.h"
#include "viewer/raster/shapes.h"

Rect painter_pixels(const Painter *painter, Rect rect) {
    const double scale = painter->scale, x = round(rect.x * scale), y = round(rect.y * scale);
    /* A hairline never rounds away to nothing. */
    const double width = greater(round(rect_right(rect) * scale) - x, rect.width > 0);
    return (Rect){x, y, width, greater(round(rect_bottom(rect) * scale) - y, rect.height > 0)};
}

static ScreenPoint point_in_pixels(const Painter *painter, ScreenPoint point) {
    return (ScreenPoint){point.x * painter->scale, point.y * painter->scale};
}

Rect painter_bounds(const Painter *painter) {
    return (Rect){0, 0, painter->canvas.width / painter->scale, painter->canvas.height / painter->scale};
}

Painter painter_clipped(const Painter *painter, Rect rect) {
    return (Painter){painter->renderer, canvas_clipped(&painter->canvas, painter_pixels(painter, rect)),
                     painter->scale};
}

bool painter_draws(const Painter *painter) {
    return !pixel_box_is_empty(painter->canvas.clip);
}

void paint_rect(const Painter *painter, Rect rect, Color color) {
    paint_rounded(painter, rect, 0, color);
}

void paint_rounded(const Painter *painter, Rect rect, double radius, Color color) {
    shape_rounded(&painter->canvas, painter_pixels(painter, rect), radius * painter->scale, color);
}

void paint_outline(const Painter *painter, Rect rect, double radius, Color color) {
    shape_outline(&painter->canvas, painter_pixels(painter, rect), radius * painter->scale,
                  greater(round(painter->scale), 1), color);
}

void paint_disc(const Painter *painter, ScreenPoint center, double radius, Color color) {
    shape_disc(&painter->canvas, point_in_pixels(painter, center), radius * painter->scale, color);
}

void paint_ring(const Painter *painter, ScreenPoint center, double radius, double thickness, Color color) {
    shape_ring(&painter->canvas, point_in_pixels(painter, center), radius * painter->scale,
               thickness * painter->scale, color);
}

static TextStyle style_in_pixels(const Painter *painter, TextStyle style) {
    style.size *= painter->scale;
    return style;
}

bool paint_glyph(const Painter *painter, const char *name, ScreenPoint center, double size, Color color) {
    return glyph_draw(&painter->canvas, painter->renderer->fonts, point_in_pixels(painter, center), name,
                      text_plain(size * painter->scale, color));
}

/* Not rounded, or a text could lose the last pixel of the width that was measured for it. */
static Rect box_in_pixels(const Painter *painter, Rect box) {
    const double scale = painter->scale;
    return (Rect){box.x * scale, box.y * scale, box.width * scale, box.height * scale};
}

double paint_text_width(const Painter *painter, const char *text, TextStyle style) {
    return text_width(painter->renderer->fonts, text, style_in_pixels(painter, style)) / painter->scale;
}

static void tell_of_text(const Painter *painter, const char *text, Rect box) {
    const Renderer *renderer = painter->renderer;
    if (renderer->text_listener && text && painter_draws(painter))
        renderer->text_listener(renderer->listener_context, text, box);
}

double paint_text(const Painter *painter, Rect box, const char *text, TextStyle style) {
    tell_of_text(painter, text, box);
    return text_draw(&painter->canvas, painter->renderer->fonts, box_in_pixels(painter, box), text,
                     style_in_pixels(painter, style)) /
           painter->scale;
}

double paint_paragraph(const Painter *painter, Rect box, const char *text, TextStyle style) {
    tell_of_text(painter, text, box);
    return text_draw_wrapped(&painter->canvas, painter->renderer->fonts, box_in_pixels(painter, box), text,
                             style_in_pixels(painter, style)) /
           painter->scale;
}

double paint_paragraph_height(const Painter *painter, Rect box, const char *text, TextStyle style) {
    const Painter measuring = painter_clipped(painter, (Rect){0});
    return paint_paragraph(&measuring, box, text, style);
}

Rect paint_pill(const Painter *painter, Rect box, const char *text, TextStyle style, Color dot) {
    const double padding = box.height * 0.42, dot_room = dot != COLOR_NONE ? style.size * 1.1 : 0;
    const double width = lesser(paint_text_width(painter, text, style) + 2 * padding + dot_room, box.width);
    const double spare = box.width - width;
    const Rect pill = {box.x + (style.align == ALIGN_LEFT     ? 0
                                : style.align == ALIGN_CENTER ? spare / 2
                                                              : spare),
                       box.y, width, box.height};
    Rect inside = rect_inset(pill, padding, 0);
    paint_rounded(painter, pill, box.height * 0.28, color_fade(THEME_PILL, (style.color >> 24) / 255.0));
    const Rect dot_box = rect_take_left(&inside, dot_room);
    if (dot_box.width > 0)
        paint_disc(painter, (ScreenPoint){dot_box.x + style.size * 0.3, rect_center(pill).y},
                   style.size * 0.3, dot);
    paint_text(painter, inside, text, text_aligned(style, ALIGN_LEFT));
    return pill;
}
