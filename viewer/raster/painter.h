/* Shapes and text placed in points, so that layout is the same at every pixel density. */
#pragma once

#include "viewer/raster/renderer.h"
#include "viewer/raster/text.h"
#include "viewer/raster/theme.h"

/* With an empty clip it draws nothing and still measures, which is how input is handled between frames. */
typedef struct {
    Renderer *renderer;
    Canvas canvas;
    double scale; /* pixels to a point */
} Painter;

typedef enum {
    ICON_NONE,
    ICON_PLAY,
    ICON_PLAY_BACKWARD,
    ICON_PAUSE,
    ICON_PREVIOUS,
    ICON_NEXT,
    ICON_STEP_BACK,
    ICON_STEP_FORWARD,
    ICON_REWIND,
    ICON_EYE,
    ICON_EYE_CLOSED,
    ICON_CLOSE,
    ICON_OPENED,
    ICON_FOLDED,
    ICON_TARGET,
    ICON_FOLDER,
    ICON_CHECK,
    ICON_DIAMOND,
    ICON_FLAG,
    ICON_COUNT
} Icon;

/* Rounded to whole pixels. */
Rect painter_pixels(const Painter *painter, Rect rect);
Rect painter_bounds(const Painter *painter);
Painter painter_clipped(const Painter *painter, Rect rect);
bool painter_draws(const Painter *painter);

void paint_rect(const Painter *painter, Rect rect, Color color);
void paint_rounded(const Painter *painter, Rect rect, double radius, Color color);
void paint_outline(const Painter *painter, Rect rect, double radius, Color color);
void paint_disc(const Painter *painter, ScreenPoint center, double radius, Color color);
void paint_ring(const Painter *painter, ScreenPoint center, double radius, double thickness, Color color);
void paint_icon(const Painter *painter, Icon icon, ScreenPoint center, double size, Color color);
/* A Material icon, by name. False if there is no such icon. */
bool paint_glyph(const Painter *painter, const char *name, ScreenPoint center, double size, Color color);

/* As in text.h, with sizes in points. */
double paint_text_width(const Painter *painter, const char *text, TextStyle style);
double paint_text(const Painter *painter, Rect box, const char *text, TextStyle style);
double paint_paragraph(const Painter *painter, Rect box, const char *text, TextStyle style);
double paint_paragraph_height(const Painter *painter, Rect box, const char *text, TextStyle style);
/* Text on a dark lozenge as high as `box`, placed in it by the style's alignment, after a dot if `dot` is a
 * colour. Returns the lozenge. */
Rect paint_pill(const Painter *painter, Rect box, const char *text, TextStyle style, Color dot);

static inline TextStyle text_plain(double size, Color color) {
    return (TextStyle){.size = size, .color = color};
}

static inline TextStyle text_bold(double size, Color color) {
    return (TextStyle){.size = size, .color = color, .weight = WEIGHT_BOLD};
}

static inline TextStyle text_aligned(TextStyle style, TextAlign align) {
    style.align = align;
    return style;
}

static inline TextStyle text_tabular(TextStyle style) {
    style.tabular = true;
    return style;
}
