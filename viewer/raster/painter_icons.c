/* The icons of painter.h, drawn from shapes so that they need no font or file. */
#include "viewer/raster/painter.h"

#include "viewer/raster/shapes.h"

typedef enum { PART_END, PART_TRIANGLE, PART_BAR, PART_LINE, PART_DISC, PART_RING } PartKind;

/* In a square from -1 to 1. A bar has two corners, a line two ends, and a disc or ring a centre and a radius.
 */
typedef struct {
    PartKind kind;
    double at[6];
} IconPart;

typedef struct {
    IconPart parts[5];
    Icon mirror_of;
} Drawing;

#define PEN 0.24

static const Drawing DRAWINGS[ICON_COUNT] = {
    [ICON_PLAY] = {.parts = {{PART_TRIANGLE, {-0.65, -1, 1.05, 0, -0.65, 1}}}},
    [ICON_PLAY_BACKWARD] = {.mirror_of = ICON_PLAY},
    [ICON_PAUSE] = {.parts = {{PART_BAR, {-0.8, -0.95, -0.22, 0.95}}, {PART_BAR, {0.22, -0.95, 0.8, 0.95}}}},
    [ICON_NEXT] = {.parts = {{PART_TRIANGLE, {-1, -1, 0.65, 0, -1, 1}}, {PART_BAR, {0.68, -1, 1, 1}}}},
    [ICON_PREVIOUS] = {.mirror_of = ICON_NEXT},
    [ICON_STEP_FORWARD] = {.parts = {{PART_BAR, {-0.85, -0.8, -0.5, 0.8}},
                                     {PART_TRIANGLE, {-0.2, -0.8, 1, 0, -0.2, 0.8}}}},
    [ICON_STEP_BACK] = {.mirror_of = ICON_STEP_FORWARD},
    [ICON_REWIND] = {.parts = {{PART_TRIANGLE, {0, -0.85, -1.2, 0, 0, 0.85}},
                               {PART_TRIANGLE, {1.05, -0.85, -0.15, 0, 1.05, 0.85}}}},
    [ICON_EYE] = {.parts = {{PART_RING, {0, 0, 0.9}}, {PART_DISC, {0, 0, 0.4}}}},
    [ICON_EYE_CLOSED] = {.parts = {{PART_RING, {0, 0, 0.9}}, {PART_LINE, {-0.9, 0.9, 0.9, -0.9}}}},
    [ICON_CLOSE] = {.parts = {{PART_LINE, {-0.75, -0.75, 0.75, 0.75}},
                              {PART_LINE, {-0.75, 0.75, 0.75, -0.75}}}},
    [ICON_OPENED] = {.parts = {{PART_TRIANGLE, {-0.8, -0.45, 0.8, -0.45, 0, 0.6}}}},
    [ICON_FOLDED] = {.parts = {{PART_TRIANGLE, {-0.45, -0.8, 0.6, 0, -0.45, 0.8}}}},
    [ICON_TARGET] = {.parts = {{PART_RING, {0, 0, 0.72}},
                               {PART_LINE, {-1.1, 0, -0.3, 0}},
                               {PART_LINE, {0.3, 0, 1.1, 0}},
                               {PART_LINE, {0, -1.1, 0, -0.3}},
                               {PART_LINE, {0, 0.3, 0, 1.1}}}},
    [ICON_FOLDER] = {.parts = {{PART_BAR, {-1, -0.8, -0.1, -0.3}}, {PART_BAR, {-1, -0.55, 1, 0.8}}}},
    [ICON_CHECK] = {.parts = {{PART_LINE, {-0.85, 0, -0.2, 0.68}}, {PART_LINE, {-0.33, 0.68, 0.9, -0.65}}}},
    [ICON_DIAMOND] = {.parts = {{PART_TRIANGLE, {0, -1, 0.8, 0.04, -0.8, 0.04}},
                                {PART_TRIANGLE, {0, 1, 0.8, -0.04, -0.8, -0.04}}}},
    [ICON_FLAG] = {.parts = {{PART_BAR, {-0.13, -1, 0.13, 1}}, {PART_TRIANGLE, {0, -1, 1.3, -0.45, 0, 0.1}}}},
};

static void draw_part(const Canvas *canvas, const IconPart *part, ScreenPoint center, double across,
                      double down, Color color) {
    ScreenPoint points[3];
    for (size_t i = 0; i < 3; i++)
        points[i] = (ScreenPoint){center.x + part->at[2 * i] * across, center.y + part->at[2 * i + 1] * down};
    const ScreenPoint middle = {(points[0].x + points[1].x) / 2, (points[0].y + points[1].y) / 2};
    switch (part->kind) {
    case PART_TRIANGLE: shape_polygon(canvas, points, 3, color); break;
    case PART_BAR:
        shape_rounded(
            canvas,
            rect_around(middle, (part->at[2] - part->at[0]) * down, (part->at[3] - part->at[1]) * down),
            down * 0.1, color);
        break;
    case PART_LINE: shape_line(canvas, points[0], points[1], PEN * down, color); break;
    case PART_DISC: shape_disc(canvas, points[0], part->at[2] * down, color); break;
    case PART_RING: shape_ring(canvas, points[0], part->at[2] * down, PEN * down, color); break;
    case PART_END: break;
    }
}

void paint_icon(const Painter *painter, Icon icon, ScreenPoint center, double size, Color color) {
    const Icon mirrored = DRAWINGS[icon].mirror_of;
    const Drawing *drawing = &DRAWINGS[mirrored != ICON_NONE ? mirrored : icon];
    const double half = size * painter->scale / 2;
    const ScreenPoint at = {center.x * painter->scale, center.y * painter->scale};
    for (size_t i = 0; i < COUNT_OF(drawing->parts); i++) {
        draw_part(&painter->canvas, &drawing->parts[i], at, mirrored != ICON_NONE ? -half : half, half,
                  color);
    }
}
