#include "viewer/scene/scene.h"

#include "viewer/raster/theme.h"
#include "viewer/scene/cones.h"
#include "viewer/scene/death_marks.h"
#include "viewer/scene/edge_arrows.h"
#include "viewer/scene/heat_picture.h"
#include "viewer/scene/history_layer.h"
#include "viewer/scene/marks.h"
#include "viewer/scene/markup.h"
#include "viewer/scene/shape_marks.h"
#include "viewer/scene/shape_paint.h"
#include "viewer/scene/sprite_names.h"
#include "viewer/scene/sprite_shapes.h"
#include "viewer/scene/sprites.h"
#include "viewer/scene/trails.h"

/* In points. On a smaller map the names of areas leave no room for the players'. */
#define LEAST_MAP_FOR_AREA_NAMES 400

typedef struct {
    const Canvas *backdrop;
    const Scene *scene;
    const Lens *lens;
    const ShapeMarks *shapes;
    const Sprites *sprites;
    const Strokes *strokes;
    Beam beam;
} FrameJob;

static TrailMode trail_mode(const Scene *scene, const Lens *lens) {
    return lens->detail == DETAIL_ROUTES                       ? TRAIL_WHOLE_MATCH
           : lens->detail >= DETAIL_INSET || scene->hides_cast ? TRAIL_RECENT
                                                               : scene->view->trail_mode;
}

static int32_t slabs_shown(const Scene *scene, const Lens *lens) {
    const Millis slab = history_slab_ms(scene->match), duration = scene->match->replay.duration;
    const TrailMode mode = trail_mode(scene, lens);
    if (mode == TRAIL_RECENT) return 0;
    return (int32_t)(mode == TRAIL_WHOLE_MATCH ? duration / slab + 1
                                               : millis_clamp(scene->t, 0, duration) / slab);
}

static BackdropKey backdrop_key(const Scene *scene, const Lens *lens) {
    BackdropKey key = {
        .lens = {lens->viewport, lens->scale, .detail = lens->detail, .without_cones = lens->without_cones},
        .floor = view_floor(scene->view, scene->match, scene->t),
        .without_zones = scene->view->hides_markup || lens->detail == DETAIL_ROUTES,
        .revision = scene->revision,
        .hidden_revision = scene->view->hidden.revision,
        .cones_hash = cones_idle_hash(scene),
        .heat = scene->heat,
        .slab_count = slabs_shown(scene, lens),
    };
    key.lens.viewport.area.x = key.lens.viewport.area.y = 0;
    if (key.slab_count > 0) key.history_viewport = history_viewport(scene, &key.lens);
    return key;
}

static bool keys_equal(const BackdropKey *p, const BackdropKey *q) {
    return viewport_equal(&p->lens.viewport, &q->lens.viewport) && p->lens.scale == q->lens.scale &&
           p->lens.detail == q->lens.detail && p->lens.without_cones == q->lens.without_cones &&
           p->floor == q->floor && p->without_zones == q->without_zones && p->revision == q->revision &&
           p->hidden_revision == q->hidden_revision && p->cones_hash == q->cones_hash && p->heat == q->heat &&
           p->slab_count == q->slab_count && viewport_equal(&p->history_viewport, &q->history_viewport);
}

static void draw_map(Renderer *renderer, SceneCache *cache, const Scene *scene) {
    const Lens *lens = &cache->key.lens;
    const Rect whole = viewport_rect(&lens->viewport, match_shown_bounds(scene->match));
    const bool is_small = greater(whole.width, whole.height) < LEAST_MAP_FOR_AREA_NAMES * lens->scale;
    const MapDrawing map = {scene->match,
                            scene->assets,
                            lens->viewport,
                            cache->key.floor,
                            lens->scale,
                            .without_labels =
                                is_small || (lens->detail >= DETAIL_INSET && lens->detail != DETAIL_MAP),
                            .without_zones = cache->key.without_zones,
                            .labels = &cache->area_labels};
    if (scene->heat) {
        heat_draw_on_map(renderer, &cache->backdrop, &map, scene->heat);
        return;
    }
    map_draw_ground(renderer, &cache->backdrop, &map);
    if (!lens->without_cones) cones_draw_idle(renderer, &cache->cones, &cache->backdrop, scene, lens);
    map_draw_structure(renderer, &cache->backdrop, &map);
}

static bool update_backdrop(Renderer *renderer, SceneCache *cache, const Scene *scene, const Lens *lens) {
    const BackdropKey key = backdrop_key(scene, lens);
    if (cache->backdrop.pixels && keys_equal(&key, &cache->key)) return true;
    const Rect area = key.lens.viewport.area;
    if (!canvas_resize(&cache->backdrop, (int32_t)area.width, (int32_t)area.height)) return false;
    cache->key = key;
    draw_map(renderer, cache, scene);
    if (key.slab_count > 0) {
        history_layer_draw(&cache->history, renderer, &cache->backdrop, scene, &key.lens, key.slab_count);
    } else {
        history_layer_free(cache->history);
        cache->history = NULL;
    }
    return true;
}

static void draw_frame_band(const void *context, const Canvas *band, StrokeMask *mask) {
    const FrameJob *job = context;
    canvas_copy(band, job->backdrop, (int32_t)job->lens->viewport.area.x,
                (int32_t)job->lens->viewport.area.y);
    beam_draw(&job->beam, band);
    shape_marks_fill(job->shapes, band, job->lens);
    sprites_draw_extents(job->sprites, band, job->scene, job->lens);
    strokes_draw(job->strokes, band, mask);
}

/* In the order of their claim on the room. */
static void draw_labels(const Painter *painter, const SceneCache *cache, const DeathMarks *deaths,
                        const Scene *scene, const Lens *lens) {
    Labels labels = {.canvas = &painter->canvas,
                     .fonts = painter->renderer->fonts,
                     .area = lens->viewport.area,
                     .scale = lens->scale,
                     .is_crowded = cache->sprites.count > CROWD_SIZE};
    for (size_t i = 0; i < lens->covered_count; i++) labels_reserve(&labels, lens->covered[i]);
    EdgeArrows arrows;
    edge_arrows_gather(&arrows, scene, lens);
    edge_arrows_draw(&arrows, &labels);
    death_marks_reserve(deaths, &labels, scene, lens);
    for (size_t i = 0; i < cache->area_labels.count && i < MOST_AVOIDED / 4; i++) {
        const Rect label = cache->area_labels.rects[i];
        labels_avoid(&labels,
                     (Rect){labels.area.x + label.x, labels.area.y + label.y, label.width, label.height});
    }
    sprites_reserve(&cache->sprites, &labels);
    sprites_name_players(&cache->sprites, &labels, scene, lens);
    if (lens->detail == DETAIL_INSET) return;
    if (lens->names_camera) cones_name_camera(painter, &labels, scene);
    edge_arrows_name(&arrows, &labels, scene);
    death_marks_name(deaths, &labels, scene);
    if (lens->detail == DETAIL_FULL) marks_add_captions(painter, &labels, scene, lens);
    shape_marks_name(&cache->shapes, &labels);
    sprites_name_objects(&cache->sprites, &labels, scene, lens);
}

/* All that moves, over the backdrop. */
static void draw_cast(Renderer *renderer, SceneCache *cache, const Canvas *canvas, const Scene *scene,
                      const Lens *lens) {
    Strokes *strokes = &renderer->strokes;
    DeathMarks deaths;
    death_marks_gather(&deaths, scene, lens);
    sprites_gather(&cache->sprites, scene, lens);
    shape_marks_gather(&cache->shapes, scene, lens);
    strokes_reset(strokes, lens->viewport.area);
    shape_marks_add_lines(&cache->shapes, strokes, lens);
    if (trail_mode(scene, lens) == TRAIL_SO_FAR) {
        Lens on_grid = *lens;
        on_grid.viewport = history_viewport(scene, lens);
        trails_add_history(strokes, scene, &on_grid, cache->key.slab_count * history_slab_ms(scene->match),
                           scene->t);
    }
    trails_add_recent(strokes, scene, lens);
    marks_add_lines(strokes, scene, lens);
    death_marks_add_lines(&deaths, strokes, scene, lens);
    const FrameJob job = {&cache->backdrop,
                          scene,
                          lens,
                          &cache->shapes,
                          &cache->sprites,
                          strokes,
                          cones_active_beam(renderer, &cache->cones, scene, lens)};
    renderer_in_bands(renderer, canvas, draw_frame_band, &job);

    const Painter painter = {renderer, *canvas, lens->scale};
    shape_marks_draw_icons(&cache->shapes, &painter, scene);
    cones_draw_cameras(canvas, scene, lens);
    marks_draw(&painter, scene, lens);
    death_marks_draw(&deaths, &painter);
    sprites_draw(&cache->sprites, &painter, scene, lens);
    draw_labels(&painter, cache, &deaths, scene, lens);
    if (lens->detail != DETAIL_INSET && !scene->view->hides_markup)
        markup_draw(&(Board){&painter, scene->match, lens->viewport, scene->t, cache->key.floor},
                    scene->match->markup);
}

void scene_draw(Renderer *renderer, SceneCache *cache, const Canvas *canvas, const Scene *scene,
                const Lens *lens) {
    const Canvas clipped = canvas_clipped(canvas, lens->viewport.area);
    if (pixel_box_is_empty(clipped.clip)) return;
    if (!update_backdrop(renderer, cache, scene, lens)) {
        canvas_clear(&clipped, THEME_VOID);
        return;
    }
    if (lens->detail >= DETAIL_ROUTES || scene->hides_cast) {
        cache->sprites.count = 0;
        canvas_copy(&clipped, &cache->backdrop, (int32_t)lens->viewport.area.x,
                    (int32_t)lens->viewport.area.y);
        return;
    }
    Scene with_calls = *scene;
    with_calls.calls = marks_find_calls(&cache->nearby, scene);
    draw_cast(renderer, cache, &clipped, &with_calls, lens);
}

void scene_cache_free(SceneCache *cache) {
    canvas_free(&cache->backdrop);
    history_layer_free(cache->history);
    cache->history = NULL;
    ARRAY_FREE(cache->sprites);
    close_calls_free(&cache->nearby.calls);
    cache->nearby.revision = 0;
    shape_marks_free(&cache->shapes);
    ARRAY_FREE(cache->cones.outline);
    blockers_free(&cache->cones.blockers);
}

uint32_t scene_pick(const SceneCache *cache, ScreenPoint point, double slack_px) {
    const Sprite *sprite = sprites_pick(&cache->sprites, point, slack_px);
    return sprite ? sprite->entity : NO_INDEX;
}

EntityLabel scene_label(const Scene *scene, const Entity *entity, Millis t) {
    if (!scene->ghost_labels || entity->id >= scene->ghost_labels->list.count) return entity_label(entity, t);
    EntityLabel label;
    text_copy(label.text, sizeof label.text, scene->ghost_labels->list.items[entity->id]);
    return label;
}
