/* The polygons of shapes.h. Each edge adds the area it sweeps to the cells it crosses; a running sum along a
 * row is then the exact coverage, and stays level between marked cells. */
#include "viewer/raster/shapes.h"

#include <stdlib.h>

#include "formats/base/geometry.h"
#include "viewer/raster/blend.h"

#define STRIP_ROWS 16
#define BEAM_BATCH 256

typedef struct {
    const ScreenPoint *points;
    size_t count;
    bool is_loose; /* pairs of ends, not a chain of corners */
    Color color;
    double reach, far_opacity; /* for a beam; `reach` is 0 otherwise */
} Fill;

typedef struct {
    int32_t left, top, width, rows;
    size_t row_cells, row_words;
    float *cells;
    uint64_t *marks; /* a bit for each cell that is not zero */
} Strip;

static void add_to_cell(const Strip *strip, int32_t row, int32_t x, double area) {
    strip->cells[(size_t)row * strip->row_cells + (size_t)x] += (float)area;
    strip->marks[(size_t)row * strip->row_words + (size_t)x / 64] |= (uint64_t)1 << (x % 64);
}

/* An edge that crosses one row between `x0` and `x1`, going down by `height`, or up if that is negative. */
static void add_in_row(const Strip *strip, int32_t row, double x0, double x1, double height) {
    const double low = lesser(x0, x1), high = greater(x0, x1);
    if (low >= strip->width) return;
    const bool is_upright = high - low < 1e-9;
    if (high <= 0 || low < 0)
        add_to_cell(strip, row, 0, high <= 0 || is_upright ? height : height * -low / (high - low));
    if (high <= 0 || (low < 0 && is_upright)) return;
    const int32_t last = (int32_t)lesser(high, strip->width - 1);
    for (int32_t x = (int32_t)greater(low, 0); x <= last; x++) {
        const double from = greater(low, x), to = lesser(high, x + 1);
        const double part = is_upright ? height : height * (to - from) / (high - low),
                     middle = (from + to) / 2 - x;
        add_to_cell(strip, row, x, part * (1 - middle));
        add_to_cell(strip, row, x + 1, part * middle);
        if (is_upright) break;
    }
}

static void add_edge(const Strip *strip, ScreenPoint from, ScreenPoint to) {
    const double top = greater(lesser(from.y, to.y) - strip->top, 0);
    const double bottom = lesser(greater(from.y, to.y) - strip->top, strip->rows);
    if (!(top < bottom)) return;
    const double slope = (to.x - from.x) / (to.y - from.y), sign = to.y > from.y ? 1 : -1;
    const double origin_x = from.x - strip->left, origin_y = from.y - strip->top;
    for (int32_t row = (int32_t)top; row < bottom; row++) {
        const double y0 = greater(top, row), y1 = lesser(bottom, row + 1);
        add_in_row(strip, row, origin_x + (y0 - origin_y) * slope, origin_x + (y1 - origin_y) * slope,
                   (y1 - y0) * sign);
    }
}

static void paint_beam(const Fill *fill, uint32_t *row, int32_t y, int32_t left, int32_t right,
                       float strength) {
    const float down = (float)((y + 0.5 - fill->points[0].y) / fill->reach), step = (float)(1 / fill->reach);
    const float origin = (float)(0.5 - fill->points[0].x), loss = (float)(1 - fill->far_opacity);
    for (; left < right; left += BEAM_BATCH) {
        const int32_t count = right - left < BEAM_BATCH ? right - left : BEAM_BATCH;
        uint8_t weights[BEAM_BATCH];
        for (int32_t i = 0; i < count; i++) {
            const float across = ((float)(left + i) + origin) * step;
            const int32_t weight =
                (int32_t)(strength * (1 - loss * sqrtf(across * across + down * down)) + 0.5F);
            weights[i] = (uint8_t)(weight > 0 ? weight : 0);
        }
        blend_weighted(row + left, weights, (size_t)count, fill->color);
    }
}

static void paint_span(const Fill *fill, uint32_t *row, int32_t y, int32_t left, int32_t right, float sum) {
    const float strength = (float)(lesser(fabsf(sum), 1) * (fill->color >> 24));
    if (left >= right || strength < 0.5F) return;
    if (fill->reach > 0) {
        paint_beam(fill, row, y, left, right, strength);
    } else {
        blend_span(row + left, (size_t)(right - left), fill->color, (uint32_t)lrintf(strength));
    }
}

/* Leaves the row's cells and marks zeroed for the next strip. */
static void paint_row(const Canvas *canvas, const Fill *fill, const Strip *strip, int32_t row) {
    const int32_t y = strip->top + row;
    float *cells = strip->cells + (size_t)row * strip->row_cells, sum = 0;
    uint64_t *marks = strip->marks + (size_t)row * strip->row_words;
    int32_t painted = 0;
    for (size_t word = 0; word < strip->row_words; word++) {
        for (; marks[word]; marks[word] &= marks[word] - 1) {
            const int32_t x = (int32_t)word * 64 + __builtin_ctzll(marks[word]);
            paint_span(fill, canvas_row(canvas, y), y, strip->left + painted, strip->left + x, sum);
            painted = x;
            sum += cells[x];
            cells[x] = 0;
        }
    }
    paint_span(fill, canvas_row(canvas, y), y, strip->left + painted, strip->left + strip->width, sum);
}

static PixelBox fill_bounds(const Canvas *canvas, const Fill *fill) {
    PlaneBox box = PLANE_BOX_EMPTY;
    for (size_t i = 0; i < fill->count; i++)
        box = box_include(box, (PlanePoint){fill->points[i].x, fill->points[i].y});
    return canvas_touched(canvas, (Rect){box.min.a, box.min.b, box_width(box), box_height(box)});
}

static void draw_fill(const Canvas *canvas, const Fill *fill) {
    const PixelBox bounds = fill->count > 2 ? fill_bounds(canvas, fill) : (PixelBox){0};
    if (pixel_box_is_empty(bounds)) return;
    Strip strip = {.left = bounds.left, .width = bounds.right - bounds.left};
    strip.row_cells = (size_t)strip.width + 1;
    strip.row_words = strip.row_cells / 64 + 1;
    strip.cells = calloc(STRIP_ROWS * strip.row_cells, sizeof *strip.cells);
    strip.marks = calloc(STRIP_ROWS * strip.row_words, sizeof *strip.marks);
    for (strip.top = bounds.top; strip.cells && strip.marks && strip.top < bounds.bottom;
         strip.top += STRIP_ROWS) {
        strip.rows = bounds.bottom - strip.top < STRIP_ROWS ? bounds.bottom - strip.top : STRIP_ROWS;
        for (size_t i = 0; i < fill->count; i += fill->is_loose ? 2 : 1) {
            add_edge(&strip, fill->points[i], fill->points[i + 1 < fill->count ? i + 1 : 0]);
        }
        for (int32_t row = 0; row < strip.rows; row++) paint_row(canvas, fill, &strip, row);
    }
    free(strip.marks);
    free(strip.cells);
}

void shape_polygon(const Canvas *canvas, const ScreenPoint *corners, size_t count, Color color) {
    draw_fill(canvas, &(Fill){.points = corners, .count = count, .color = color});
}

void shape_beam(const Canvas *canvas, const ScreenPoint *corners, size_t count, Color color, double reach,
                double far_opacity) {
    if (reach >= 1) draw_fill(canvas, &(Fill){corners, count, false, color, reach, far_opacity});
}

void shape_edges(const Canvas *canvas, const ScreenPoint *ends, size_t edge_count, Color color) {
    draw_fill(canvas, &(Fill){.points = ends, .count = edge_count * 2, .is_loose = true, .color = color});
}

void shape_line(const Canvas *canvas, ScreenPoint from, ScreenPoint to, double width, Color color) {
    const double length = hypot(to.x - from.x, to.y - from.y);
    if (!(length > 0)) return;
    const double x = (to.y - from.y) / length * width / 2, y = (from.x - to.x) / length * width / 2;
    const ScreenPoint corners[] = {
        {from.x + x, from.y + y}, {to.x + x, to.y + y}, {to.x - x, to.y - y}, {from.x - x, from.y - y}};
    shape_polygon(canvas, corners, 4, color);
}
