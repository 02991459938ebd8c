#include "viewer/scene/badges.h"

#include "viewer/raster/shapes.h"

bool paint_match_icon(const Painter *painter, const Scene *scene, const char *icon, ScreenPoint center,
                      double size, Color color) {
    const Bitmap *image = icon_images_find(&scene->assets->icons, icon);
    if (!image) return paint_glyph(painter, icon, center, size, color);
    icon_image_draw(image, &painter->canvas,
                    (ScreenPoint){center.x * painter->scale, center.y * painter->scale},
                    size * painter->scale, (color >> 24) / 255.0);
    return true;
}

bool match_icon_exists(const Painter *painter, const Scene *scene, const char *icon) {
    return icon && (icon_images_find(&scene->assets->icons, icon) ||
                    glyph_draw(NULL, painter->renderer->fonts, (ScreenPoint){0, 0}, icon,
                               text_plain(16, THEME_TEXT)));
}

void paint_badge(const Painter *painter, const Scene *scene, const char *icon, ScreenPoint center,
                 double radius, Color color) {
    paint_disc(painter, center, radius, color);
    paint_match_icon(painter, scene, icon, center, radius * 1.3, THEME_TEXT_ON_BRIGHT);
}

void paint_death_mark(const Painter *painter, ScreenPoint center, double size, Color color) {
    const double scale = painter->scale, x = center.x * scale, y = center.y * scale, arm = size * scale / 2;
    const double pen = greater(1.5, size * 0.17) * scale;
    const Color inks[] = {color_fade(THEME_VOID, (color >> 24) / 320.0), color};
    for (size_t i = 0; i < COUNT_OF(inks); i++) {
        const double width = i == 0 ? pen + 2 * scale : pen;
        shape_line(&painter->canvas, (ScreenPoint){x - arm, y - arm}, (ScreenPoint){x + arm, y + arm}, width,
                   inks[i]);
        shape_line(&painter->canvas, (ScreenPoint){x - arm, y + arm}, (ScreenPoint){x + arm, y - arm}, width,
                   inks[i]);
    }
}
