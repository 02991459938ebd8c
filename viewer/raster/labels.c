#include "viewer/raster/labels.h"

#include "formats/base/array.h"
#include "formats/base/geometry.h"
#include "viewer/raster/shapes.h"
#include "viewer/raster/theme.h"

#define WIDEST_NAME 150
#define WIDEST_CAPTION 240

void labels_reserve(Labels *labels, Rect rect) {
    if (labels->count < MOST_LABELS) labels->taken[labels->count++] = rect;
}

static bool is_free(const Labels *labels, Rect rect) {
    if (labels->count == MOST_LABELS || rect.y < labels->area.y ||
        rect_bottom(rect) > rect_bottom(labels->area))
        return false;
    for (size_t i = 0; i < labels->count; i++) {
        if (rect_overlaps(rect, labels->taken[i])) return false;
    }
    return true;
}

/* Tries `rise` above the anchor, which is below if negative, then its other sides. Empty if all are taken. */
static Rect take_spot(Labels *labels, ScreenPoint anchor, double width, double height, double rise) {
    const double aside = fabs(rise) + (width - height) / 2;
    const ScreenPoint offsets[] = {{0, -rise}, {0, rise}, {aside, 0}, {-aside, 0}};
    for (size_t i = 0; i < COUNT_OF(offsets) && rect_contains(labels->area, anchor); i++) {
        Rect rect =
            rect_around((ScreenPoint){anchor.x + offsets[i].x, anchor.y + offsets[i].y}, width, height);
        rect.x = clamp(rect.x, labels->area.x, rect_right(labels->area) - width);
        if (!is_free(labels, rect)) continue;
        labels_reserve(labels, rect_inset(rect, -5 * labels->scale, 0));
        return rect;
    }
    return (Rect){0};
}

bool labels_add_name(Labels *labels, const char *text, ScreenPoint anchor, double clearance_px, Color color) {
    const double scale = labels->scale;
    const TextStyle style = {THEME_SIZE_SMALL * scale, color, WEIGHT_BOLD, ALIGN_CENTER, .halo = true};
    const double width = lesser(text_width(labels->fonts, text, style), WIDEST_NAME * scale);
    const Rect rect = take_spot(labels, anchor, width, 15 * scale, -clearance_px - 15 * scale);
    if (labels->is_crowded && rect.width > 0)
        shape_rounded(labels->canvas, rect_inset(rect, -3 * scale, 0), 4 * scale, THEME_PILL);
    return text_draw(labels->canvas, labels->fonts, rect, text, style) > 0;
}

bool labels_add_caption(Labels *labels, const char *text, ScreenPoint anchor, double clearance_px,
                        Color color) {
    const double scale = labels->scale, padding = 9 * scale;
    const TextStyle style = {THEME_SIZE_SMALL * scale, color, .align = ALIGN_CENTER};
    const double width = lesser(text_width(labels->fonts, text, style), WIDEST_CAPTION * scale) + 2 * padding;
    const Rect rect = take_spot(labels, anchor, width, 22 * scale, clearance_px + 14 * scale);
    shape_rounded(labels->canvas, rect, THEME_CORNER * scale, color_fade(THEME_PILL, (color >> 24) / 255.0));
    return text_draw(labels->canvas, labels->fonts, rect_inset(rect, padding, 0), text, style) > 0;
}
