#include "viewer/scene/map_picture.h"

#include <assert.h>

#include "viewer/raster/bitmap_rows.h"
#include "viewer/scene/art_survey.h"
#include "viewer/scene/map_picture_compose.h"

/* From the largest image down to one pixel. */
#define MOST_LEVELS 15
/* How wide the edge between two magnified pixels may grow. Tile art stays crisp; other images, a little soft.
 */
#define TILE_EDGE_PX 1
#define IMAGE_EDGE_PX 3
/* Finer than this, a survey would only take longer and find specks. */
#define MOST_SURVEYED_SIDE 512
#define MIXED_PIXELS (2 * ROW_MOST_COLUMNS)

struct MapPicture {
    const MapArt *art;
    Bitmap levels[MOST_LEVELS]; /* each half the one before */
    size_t level_count;
    double reduction; /* of the first level */
    RowPainter painter;
    ArtSurvey survey;
};

/* How the canvas's columns, or its rows, fall on those of one level. */
typedef struct {
    double start, step; /* where the level begins on the canvas, and its pixels to one of the canvas */
    double sharpness;
    int32_t last;
} Scaling;

typedef struct {
    int32_t source;
    uint32_t weight; /* of the next; 0 for the last */
} Tap;

static ArtSurvey survey(const MapPicture *picture) {
    const Bitmap *level = picture->levels;
    while (level->width > MOST_SURVEYED_SIDE || level->height > MOST_SURVEYED_SIDE) level++;
    return art_survey(level);
}

MapPicture *map_picture_open(const MapArt *art, Problems *problems) {
    MapPicture *picture = calloc(1, sizeof *picture);
    if (picture && !map_picture_compose(&picture->levels[0], art, &picture->reduction, problems)) {
        free(picture);
        return NULL;
    }
    for (size_t count = 1; picture; count++) {
        const Bitmap *smallest = &picture->levels[count - 1];
        picture->level_count = count;
        if (smallest->width == 1 && smallest->height == 1) {
            picture->art = art;
            picture->painter = row_painter_best();
            picture->survey = survey(picture);
            return picture;
        }
        if (!bitmap_halve(smallest, &picture->levels[count])) break;
    }
    map_picture_close(picture);
    problems_warn(problems, art->file, 0, "out of memory for the map's art; the map goes without it");
    return NULL;
}

void map_picture_close(MapPicture *picture) {
    for (size_t i = 0; picture && i < picture->level_count; i++) bitmap_free(&picture->levels[i]);
    free(picture);
}

void map_picture_size(const MapPicture *picture, int32_t *width, int32_t *height) {
    *width = picture->levels[0].width;
    *height = picture->levels[0].height;
}

static bool is_mirrored(const MapArt *art, bool b_points_down) {
    return art->tied_to != AXES_UNSTATED && axes_b_points_down(art->tied_to) != b_points_down;
}

PlaneBox map_picture_art_bounds(const MapPicture *picture, Axes axes) {
    const PlaneBox whole = picture->art->bounds;
    /* Plain ground at the edge of a tile map is as much the level as the rest. */
    if (picture->art->is_tiled) return whole;
    const Rect part = picture->survey.part;
    const bool rows_follow_b =
        axes_b_points_down(axes) != is_mirrored(picture->art, axes_b_points_down(axes));
    const double low = rows_follow_b ? part.y : 1 - rect_bottom(part);
    return (PlaneBox){{lerp(whole.min.a, whole.max.a, part.x), lerp(whole.min.b, whole.max.b, low)},
                      {lerp(whole.min.a, whole.max.a, rect_right(part)),
                       lerp(whole.min.b, whole.max.b, low + part.height)}};
}

double map_picture_brightness(const MapPicture *picture) {
    return picture->survey.brightness;
}

static Scaling stretch_of(double start, double step, int32_t size, double edge_px) {
    return (Scaling){start, step, greater(1 / (fabs(step) * edge_px), 1), size - 1};
}

static Tap tap_at(const Scaling *stretch, int32_t pixel) {
    const double place = clamp((pixel + 0.5 - stretch->start) * stretch->step - 0.5, 0, stretch->last);
    const int32_t source = (int32_t)place;
    const double share = clamp((place - source - 0.5) * stretch->sharpness + 0.5, 0, 1);
    const uint32_t weight = (uint32_t)(share * ROW_FULL_WEIGHT + 0.5);
    return (Tap){source, weight};
}

/* `box` is at most ROW_MOST_COLUMNS wide. */
static void draw_strip(const MapPicture *picture, const Bitmap *level, const Canvas *canvas, PixelBox box,
                       const Scaling stretches[2], uint32_t opacity) {
    Columns columns;
    uint32_t mixed[MIXED_PIXELS];
    const int32_t first = tap_at(&stretches[0], box.left).source;
    columns.count = 0;
    for (int32_t x = box.left; x < box.right; x++) {
        const Tap tap = tap_at(&stretches[0], x);
        columns_add(&columns, tap.source - first, tap.weight);
    }
    const int32_t count =
        (int32_t)lesser(tap_at(&stretches[0], box.right - 1).source + 2, level->width) - first;
    assert(first >= 0 && count > 0 && count + ROW_SLACK <= MIXED_PIXELS);
    for (int32_t i = 0; i < ROW_SLACK; i++) mixed[count + i] = 0;

    for (int32_t y = box.top; y < box.bottom; y++) {
        const Tap tap = tap_at(&stretches[1], y);
        const uint32_t *upper = bitmap_row(level, tap.source) + first;
        picture->painter.mix(mixed, upper, tap.weight > 0 ? upper + level->width : upper, count, tap.weight);
        picture->painter.lay(canvas_row(canvas, y) + box.left, mixed, &columns, opacity);
    }
}

/* Those whose centres lie in `area`. */
static PixelBox covered_pixels(const Canvas *canvas, Rect area) {
    const PixelBox clip = canvas->clip;
    return (PixelBox){(int32_t)clamp(ceil(area.x - 0.5), clip.left, clip.right),
                      (int32_t)clamp(ceil(area.y - 0.5), clip.top, clip.bottom),
                      (int32_t)clamp(ceil(rect_right(area) - 0.5), clip.left, clip.right),
                      (int32_t)clamp(ceil(rect_bottom(area) - 0.5), clip.top, clip.bottom)};
}

void map_picture_draw(const MapPicture *picture, const Canvas *canvas, const Viewport *viewport,
                      double opacity) {
    const MapArt *art = picture->art;
    const Rect area = viewport_rect(viewport, art->bounds);
    const PixelBox box = covered_pixels(canvas, area);
    if (pixel_box_is_empty(box)) return;

    double across = box_width(art->frame) / picture->reduction / area.width;
    double down = box_height(art->frame) / picture->reduction / area.height;
    const Bitmap *level = picture->levels, *smallest = level + picture->level_count - 1;
    for (; greater(across, down) > ROW_MOST_STEP && level < smallest; level++) {
        across /= 2;
        down /= 2;
    }
    const bool mirrored = is_mirrored(art, viewport->b_points_down);
    const double edge_px = art->is_tiled ? TILE_EDGE_PX : IMAGE_EDGE_PX;
    const Scaling stretches[2] = {
        stretch_of(area.x, across, level->width, edge_px),
        stretch_of(mirrored ? rect_bottom(area) : area.y, mirrored ? -down : down, level->height, edge_px)};
    for (PixelBox strip = box; strip.left < box.right; strip.left = strip.right) {
        strip.right = (int32_t)lesser(strip.left + ROW_MOST_COLUMNS, box.right);
        draw_strip(picture, level, canvas, strip, stretches,
                   (uint32_t)(clamp(opacity, 0, 1) * ROW_FULL_OPACITY + 0.5));
    }
}
