/* Two canvases to draw scenes into, and ways to ask what is on them. */
#pragma once

#include "tests/support/testing.h"
#include "tests/support/wanderers.h"
#include "viewer/scene/map_view.h"

#define WIDTH 600
#define HEIGHT 360
/* Drawn bare, this map has ten pixels to the unit, edge to edge. */
#define PLAIN_MAP "'map':{'format':'trailback-map','version':1,'bounds':[0,0,60,36]},"

typedef struct {
    Renderer renderer;
    Canvas played, sought;
} Bench;

static inline int set_up(void **state) {
    static Bench bench;
    Problems problems = {0};
    *state = &bench;
    return !(renderer_open(&bench.renderer, &problems) && canvas_create(&bench.played, WIDTH, HEIGHT) &&
             canvas_create(&bench.sought, WIDTH, HEIGHT));
}

static inline int tear_down(void **state) {
    Bench *bench = *state;
    canvas_free(&bench->played);
    canvas_free(&bench->sought);
    renderer_close(&bench->renderer);
    return 0;
}

/* `header` is empty or members that end in a comma, and `log` is records; both have ' in place of ". */
static inline void open_written(Viewing *viewing, const char *header, const char *log) {
    static char text[1 << 17];
    text_format(text, sizeof text, "{'format':'trailback','version':1,'axes':'x-y',%s'log':[%s]}", header,
                log);
    for (char *at = text; *at; at++) *at = *at == '\'' ? '"' : *at;
    viewing_open_text(viewing, text);
    assert_true(viewing->match.replay.complete);
}

/* `layout` has its area filled in. */
static inline void draw_scene(Bench *bench, const Canvas *canvas, Scene scene, MapViewLayout layout) {
    MapView map_view = {0};
    if (layout.area.width <= 0) layout.area = canvas_rect(canvas);
    canvas_clear(canvas, THEME_PANEL);
    map_view_draw(&map_view, &(Painter){&bench->renderer, *canvas, 1}, &scene, &layout);
    map_view_free(&map_view);
}

static inline Scene scene_at(const Viewing *viewing, Millis t) {
    Scene scene = viewing_scene(viewing);
    scene.t = t;
    return scene;
}

static inline uint32_t pixel_at(const Canvas *canvas, int32_t x, int32_t y) {
    return canvas_row(canvas, y)[x];
}

/* How many pixels in `rect` have just that colour. */
static inline int32_t count_color(const Canvas *canvas, Rect rect, Color color) {
    const PixelBox box = canvas_touched(canvas, rect);
    int32_t count = 0;
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (int32_t x = box.left; x < box.right; x++) count += pixel_at(canvas, x, y) == color;
    }
    return count;
}

/* How many pixels in `rect` differ between the two canvases. */
static inline int32_t count_changes(const Bench *bench, Rect rect) {
    const PixelBox box = canvas_touched(&bench->played, rect);
    int32_t count = 0;
    for (int32_t y = box.top; y < box.bottom; y++) {
        for (int32_t x = box.left; x < box.right; x++)
            count += pixel_at(&bench->played, x, y) != pixel_at(&bench->sought, x, y);
    }
    return count;
}

static inline Rect square_at(double x, double y, double side) {
    return rect_around((ScreenPoint){x, y}, side, side);
}
