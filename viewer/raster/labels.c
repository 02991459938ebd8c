#include "viewer/raster/labels.h"

#include "formats/base/array.h"
#include "formats/base/geometry.h"
#include "viewer/raster/shapes.h"
#include "viewer/raster/theme.h"

/* In points. */
#define WIDEST_NAME 150
#define WIDEST_CAPTION 240
#define CAPTION_HEIGHT 22
#define CAPTION_STEP 26
#define CAPTION_STEPS 4

/* Where a label may lie from its anchor, best first. Captions take these upside down. */
static const ScreenPoint SIDES[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

typedef struct {
    ScreenPoint anchor;
    double width, height, clearance;
    bool prefers_above, may_cover_avoided;
} Request;

void labels_reserve(Labels *labels, Rect rect) {
    if (labels->count < MOST_LABELS) labels->taken[labels->count++] = rect;
}

void labels_avoid(Labels *labels, Rect rect) {
    if (labels->avoided_count < MOST_AVOIDED && rect_overlaps(rect, labels->area))
        labels->avoided[labels->avoided_count++] = rect;
}

bool labels_is_free(const Labels *labels, Rect rect) {
    return labels->count < MOST_LABELS && rect.y >= labels->area.y &&
           rect_bottom(rect) <= rect_bottom(labels->area) &&
           !rect_overlaps_any(rect, labels->taken, labels->count);
}

/* Empty if every side is taken. */
static Rect take_spot(Labels *labels, Request request) {
    const double inset = 3 * labels->scale;
    for (size_t i = 0; i < COUNT_OF(SIDES) && rect_contains(labels->area, request.anchor); i++) {
        const ScreenPoint side = {SIDES[i].x, request.prefers_above ? -SIDES[i].y : SIDES[i].y};
        const double across = side.y == 0 ? request.clearance + inset : request.clearance * 0.5;
        const ScreenPoint middle = {request.anchor.x + side.x * (across + request.width / 2),
                                    request.anchor.y + side.y * (request.clearance + request.height / 2)};
        Rect rect = rect_around(middle, request.width, request.height);
        rect.x = clamp(rect.x, labels->area.x + inset, rect_right(labels->area) - request.width - inset);
        if (!labels_is_free(labels, rect) || rect_contains(rect, request.anchor)) continue;
        if (!request.may_cover_avoided && rect_overlaps_any(rect, labels->avoided, labels->avoided_count))
            continue;
        labels_reserve(labels, rect_inset(rect, -5 * labels->scale, 0));
        return rect;
    }
    return (Rect){0};
}

static Request request_for(const Labels *labels, const char *text, TextStyle style, ScreenPoint anchor,
                           double clearance_px) {
    return (Request){anchor, lesser(text_width(labels->fonts, text, style), WIDEST_NAME * labels->scale),
                     style.size * 1.2, .clearance = clearance_px + 4 * labels->scale};
}

bool labels_add_name(Labels *labels, const char *text, ScreenPoint anchor, double clearance_px, Color color) {
    const double scale = labels->scale;
    /* A large disc goes with a larger name. */
    const double size = clearance_px > 13 * scale ? THEME_SIZE_BODY : THEME_SIZE_SMALL;
    const TextStyle style = {size * scale, color, WEIGHT_BOLD, ALIGN_CENTER, .halo = true};
    Request request = request_for(labels, text, style, anchor, clearance_px);
    Rect rect = take_spot(labels, request);
    request.may_cover_avoided = true;
    if (rect.width <= 0 && labels->avoided_count > 0) rect = take_spot(labels, request);
    if (labels->is_crowded && rect.width > 0)
        shape_rounded(labels->canvas, rect_inset(rect, -3 * scale, 0), 4 * scale, THEME_PILL);
    return text_draw(labels->canvas, labels->fonts, rect, text, style) > 0;
}

bool labels_add_remark(Labels *labels, const char *text, ScreenPoint anchor, double clearance_px,
                       Color color) {
    const TextStyle style = {THEME_SIZE_TINY * labels->scale, color, .align = ALIGN_CENTER, .halo = true};
    const Rect rect = take_spot(labels, request_for(labels, text, style, anchor, clearance_px));
    return text_draw(labels->canvas, labels->fonts, rect, text, style) > 0;
}

static void draw_leader(const Labels *labels, ScreenPoint anchor, double clearance_px, Rect to, Color color) {
    const ScreenPoint end = {clamp(anchor.x, to.x, rect_right(to)), clamp(anchor.y, to.y, rect_bottom(to))};
    const double share = clearance_px / greater(hypot(end.x - anchor.x, end.y - anchor.y), clearance_px);
    shape_line(labels->canvas, (ScreenPoint){lerp(anchor.x, end.x, share), lerp(anchor.y, end.y, share)}, end,
               labels->scale, color_fade(color, 0.45));
}

Rect labels_add_caption(Labels *labels, const char *text, bool has_icon, ScreenPoint anchor,
                        double clearance_px, Color color) {
    const double scale = labels->scale, padding = 9 * scale, icon_room = has_icon ? 19 * scale : 0;
    const TextStyle style = {THEME_SIZE_SMALL * scale, color, .align = ALIGN_CENTER};
    const double width = lesser(text_width(labels->fonts, text, style), WIDEST_CAPTION * scale);
    Request request = {anchor, width + 2 * padding + icon_room, CAPTION_HEIGHT * scale,
                       .prefers_above = true};
    for (int32_t step = 0; step < CAPTION_STEPS; step++) {
        request.clearance = clearance_px + (3 + step * CAPTION_STEP) * scale;
        const Rect rect = take_spot(labels, request);
        if (rect.width <= 0) continue;
        if (step > 0) draw_leader(labels, anchor, clearance_px, rect, color);
        shape_rounded(labels->canvas, rect, THEME_CORNER * scale,
                      color_fade(THEME_PILL, (color >> 24) / 255.0));
        Rect inside = rect_inset(rect, padding, 0);
        const Rect icon = rect_take_left(&inside, icon_room);
        text_draw(labels->canvas, labels->fonts, inside, text, style);
        const double side = icon_room * 0.8;
        return rect_around((ScreenPoint){icon.x + side / 2 - scale, rect_center(rect).y}, side, side);
    }
    return (Rect){0};
}
