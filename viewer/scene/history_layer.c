#include "viewer/scene/history_layer.h"

#include <string.h>

#include "viewer/raster/blend.h"
#include "viewer/scene/trails.h"

#define TILE_PX 192

/* All that the tiles depend on. The grid's pixels are counted from the plane's origin. */
typedef struct {
    double across, down; /* pixels to a unit along each axis; `down` may be negative */
    ScreenPoint phase;   /* the part of a pixel by which the origin lies off the grid */
    TrailStyle style;
    uint64_t revision, hidden_revision;
} TileKey;

typedef struct {
    double column, row;      /* whole numbers */
    int32_t slab_count;      /* drawn so far */
    bool is_inked;           /* else its pixels are undefined, and it may have none */
    Canvas canvas;           /* premultiplied */
    ARRAY(uint32_t) waiting; /* the legs that are about to be drawn */
} Tile;

struct HistoryLayer {
    HistoryIndex index;
    TileKey key;
    Tile *tiles; /* each place on the grid has one slot, which it shares with places that are a view away */
    int32_t columns, rows;
    Strokes strokes[RENDERER_MOST_THREADS];
};

/* The tiles along one side of a view. */
typedef struct {
    double first;
    int32_t count, first_slot;
    int32_t start_px; /* where the first begins in the view: 0 or less */
} TileRange;

typedef struct {
    HistoryLayer *layer;
    Renderer *renderer;
    const Scene *scene;
    TileRange columns, rows;
    int32_t slab_count;
} TileJob;

static bool view_glides(const Scene *scene, const Lens *lens) {
    const CameraMode mode = scene->view->mode;
    if (lens->detail == DETAIL_ROUTES) return false;
    if (scene->view->is_free || scene->is_directed || mode == CAMERA_MODE_FOLLOW || mode == CAMERA_MODE_AUTO)
        return true;
    const uint32_t active = match_active_camera(scene->match, scene->t);
    return mode == CAMERA_MODE_CUTS && active != NO_INDEX &&
           match_camera(scene->match, active, scene->t).follow != NOBODY;
}

/* A gliding view's scale wavers in its last digits, which single precision leaves out. */
static double steadied(double scale) {
    return (float)scale;
}

/* Where the plane's origin is, from the corner of the view. */
static ScreenPoint origin_in_view(const Scene *scene, const Lens *lens) {
    Viewport viewport = lens->viewport;
    viewport.area.x = viewport.area.y = 0;
    viewport.pixels_per_unit = steadied(viewport.pixels_per_unit);
    const ScreenPoint origin = viewport_to_screen(&viewport, (PlanePoint){0, 0});
    return view_glides(scene, lens) ? (ScreenPoint){round(origin.x), round(origin.y)} : origin;
}

static TileKey tile_key(const Scene *scene, const Lens *lens, ScreenPoint origin) {
    const double scale = steadied(lens->viewport.pixels_per_unit);
    TrailStyle style = trail_style(scene, lens);
    style.scale = steadied(style.scale);
    style.player_scale = steadied(style.player_scale);
    return (TileKey){scale,
                     lens->viewport.b_points_down ? scale : -scale,
                     {origin.x - floor(origin.x), origin.y - floor(origin.y)},
                     style,
                     scene->revision,
                     scene->view->hidden.revision};
}

static bool keys_equal(const TileKey *p, const TileKey *q) {
    return p->across == q->across && p->down == q->down && p->phase.x == q->phase.x &&
           p->phase.y == q->phase.y && p->style.floor == q->style.floor && p->style.scale == q->style.scale &&
           p->style.player_scale == q->style.player_scale && p->style.is_route == q->style.is_route &&
           p->revision == q->revision && p->hidden_revision == q->hidden_revision;
}

/* Shows `area` with the plane's origin at `origin` from its corner. */
static Viewport viewport_on_grid(const TileKey *key, Rect area, ScreenPoint origin) {
    const PlanePoint center = {(area.width / 2 - origin.x) / key->across,
                               (area.height / 2 - origin.y) / key->down};
    return (Viewport){area, center, key->across, key->down > 0};
}

Viewport history_viewport(const Scene *scene, const Lens *lens) {
    const ScreenPoint origin = origin_in_view(scene, lens);
    const TileKey key = tile_key(scene, lens, origin);
    return viewport_on_grid(&key, lens->viewport.area, origin);
}

static int32_t slots_for(int32_t side_px) {
    return (side_px + TILE_PX - 2) / TILE_PX + 1;
}

static TileRange tile_range(double origin_px, int32_t side_px) {
    const double first = floor(-floor(origin_px) / TILE_PX), slots = slots_for(side_px);
    const int32_t start_px = (int32_t)clamp(first * TILE_PX + floor(origin_px), 1 - TILE_PX, 0);
    return (TileRange){first, (side_px - start_px + TILE_PX - 1) / TILE_PX,
                       (int32_t)fmod(fmod(first, slots) + slots, slots), start_px};
}

/* Counted from the view's first. */
static Tile *tile_at(const TileJob *job, int32_t column, int32_t row) {
    const HistoryLayer *layer = job->layer;
    assert(column >= 0 && column < layer->columns && row >= 0 && row < layer->rows);
    return &layer->tiles[(job->rows.first_slot + row) % layer->rows * layer->columns +
                         (job->columns.first_slot + column) % layer->columns];
}

static void free_tiles(HistoryLayer *layer) {
    for (int32_t i = 0; i < layer->columns * layer->rows; i++) {
        canvas_free(&layer->tiles[i].canvas);
        ARRAY_FREE(layer->tiles[i].waiting);
    }
    free(layer->tiles);
    layer->tiles = NULL;
    layer->columns = layer->rows = 0;
}

static bool make_slots(HistoryLayer *layer, const Canvas *canvas) {
    const int32_t columns = slots_for(canvas->width), rows = slots_for(canvas->height);
    if (columns == layer->columns && rows == layer->rows) return true;
    free_tiles(layer);
    layer->tiles = calloc((size_t)columns * (size_t)rows, sizeof *layer->tiles);
    if (!layer->tiles) return false;
    layer->columns = columns;
    layer->rows = rows;
    return true;
}

static void wipe(Tile *tile) {
    tile->slab_count = 0;
    tile->is_inked = false;
}

/* Gives each place in view its slot. Returns the first slab that any of them lacks. */
static int32_t claim_tiles(const TileJob *job) {
    int32_t first_lacking = job->slab_count;
    for (int32_t row = 0; row < job->rows.count; row++) {
        for (int32_t column = 0; column < job->columns.count; column++) {
            Tile *tile = tile_at(job, column, row);
            const double own_column = job->columns.first + column, own_row = job->rows.first + row;
            if (tile->column != own_column || tile->row != own_row || tile->slab_count > job->slab_count)
                wipe(tile);
            tile->column = own_column;
            tile->row = own_row;
            if (tile->slab_count < first_lacking) first_lacking = tile->slab_count;
        }
    }
    return first_lacking;
}

/* The tiles from `*first` up to the result lie between two pixels of the grid. */
static int32_t tiles_between(const TileRange *range, double one_px, double other_px, double reach_px,
                             int32_t *first) {
    const double low = (lesser(one_px, other_px) - reach_px) / TILE_PX - range->first;
    const double high = (greater(one_px, other_px) + reach_px) / TILE_PX - range->first;
    *first = (int32_t)clamp(low, 0, range->count);
    return (int32_t)clamp(high + 1, 0, range->count);
}

static void deal_out_slab(const TileJob *job, int32_t slab) {
    const HistoryIndex *index = &job->layer->index;
    const TileKey *key = &job->layer->key;
    /* The phase is under a pixel. */
    const double reach = trails_history_reach(&key->style) + 1;
    for (size_t i = index->firsts[slab]; i < index->firsts[slab + 1]; i++) {
        const HistoryLeg *leg = &index->legs.items[i];
        int32_t left, top;
        const int32_t right =
            tiles_between(&job->columns, leg->least_a * key->across, leg->most_a * key->across, reach, &left);
        const int32_t bottom =
            tiles_between(&job->rows, leg->least_b * key->down, leg->most_b * key->down, reach, &top);
        for (int32_t row = top; row < bottom; row++) {
            for (int32_t column = left; column < right; column++) {
                Tile *tile = tile_at(job, column, row);
                if (tile->slab_count <= slab) (void)ARRAY_PUSH(tile->waiting, (uint32_t)i);
            }
        }
    }
}

static bool make_inkable(Tile *tile) {
    if (!tile->is_inked && canvas_resize(&tile->canvas, TILE_PX, TILE_PX)) {
        memset(tile->canvas.pixels, 0, sizeof(uint32_t) * TILE_PX * TILE_PX);
        tile->is_inked = true;
    }
    return tile->is_inked;
}

static void draw_tile(void *context, size_t task, size_t worker) {
    assert(worker < RENDERER_MOST_THREADS);
    const TileJob *job = context;
    HistoryLayer *layer = job->layer;
    const TileKey *key = &layer->key;
    Tile *tile = tile_at(job, (int32_t)task % job->columns.count, (int32_t)task / job->columns.count);
    const ScreenPoint origin = {key->phase.x - tile->column * TILE_PX, key->phase.y - tile->row * TILE_PX};
    const Viewport viewport = viewport_on_grid(key, (Rect){0, 0, TILE_PX, TILE_PX}, origin);
    /* A copy, or the threads would write to one cache line. */
    Strokes strokes = layer->strokes[worker];
    for (size_t first = 0, end = 0; tile->slab_count < job->slab_count; first = end) {
        tile->slab_count++;
        while (end < tile->waiting.count && tile->waiting.items[end] < layer->index.firsts[tile->slab_count])
            end++;
        if (first == end || !make_inkable(tile)) continue;
        strokes_reset(&strokes, viewport.area);
        trails_add_legs(&strokes, job->scene, &viewport, &key->style, layer->index.legs.items,
                        tile->waiting.items + first, end - first);
        strokes_draw(&strokes, &tile->canvas, &job->renderer->masks[worker]);
    }
    layer->strokes[worker] = strokes;
    ARRAY_FREE(tile->waiting);
}

static void lay_tiles(const void *context, const Canvas *band, StrokeMask *mask) {
    (void)mask;
    const TileJob *job = context;
    /* Row by row across the tiles, which is an order that the processor can read ahead in. */
    for (int32_t y = band->clip.top; y < band->clip.bottom; y++) {
        const int32_t down = y - job->rows.start_px;
        for (int32_t column = 0; column < job->columns.count; column++) {
            const Tile *tile = tile_at(job, column, down / TILE_PX);
            const int32_t start = job->columns.start_px + column * TILE_PX;
            const int32_t left = start > band->clip.left ? start : band->clip.left;
            const int32_t right = start + TILE_PX < band->clip.right ? start + TILE_PX : band->clip.right;
            if (!tile->is_inked || left >= right) continue;
            blend_premultiplied(canvas_row(band, y) + left,
                                canvas_row(&tile->canvas, down % TILE_PX) + (left - start),
                                (size_t)(right - left));
        }
    }
}

void history_layer_draw(HistoryLayer **kept, Renderer *renderer, const Canvas *canvas, const Scene *scene,
                        const Lens *lens, int32_t slab_count) {
    if (!*kept) *kept = calloc(1, sizeof **kept);
    HistoryLayer *layer = *kept;
    const ScreenPoint origin = origin_in_view(scene, lens);
    if (!layer || !isfinite(origin.x + origin.y) || !make_slots(layer, canvas)) return;
    const TileKey key = tile_key(scene, lens, origin);
    if (key.revision != layer->key.revision) history_index_free(&layer->index);
    for (int32_t i = 0; !keys_equal(&key, &layer->key) && i < layer->columns * layer->rows; i++)
        wipe(&layer->tiles[i]);
    layer->key = key;
    if (!history_index_extend(&layer->index, scene->match, slab_count)) return;

    TileJob job = {
        layer,     renderer, scene, tile_range(origin.x, canvas->width), tile_range(origin.y, canvas->height),
        slab_count};
    const int32_t first_lacking = claim_tiles(&job);
    for (int32_t slab = first_lacking; slab < slab_count; slab++) deal_out_slab(&job, slab);
    if (first_lacking < slab_count)
        workers_run(renderer->workers, (size_t)job.columns.count * (size_t)job.rows.count, draw_tile, &job);
    renderer_in_bands(renderer, canvas, lay_tiles, &job);
}

void history_layer_free(HistoryLayer *layer) {
    if (!layer) return;
    history_index_free(&layer->index);
    free_tiles(layer);
    for (size_t i = 0; i < RENDERER_MOST_THREADS; i++) strokes_free(&layer->strokes[i]);
    free(layer);
}
