#include "viewer/scene/cones.h"

#include "formats/base/hash.h"
#include "viewer/raster/shapes.h"
#include "viewer/raster/theme.h"

/* Beyond these, idle cones only fog the map. */
#define MOST_IDLE_CONES 32
#define MOST_CAMERAS_SHOWN 1000
#define NAME_HEIGHT 24
#define SMALL_NAME_HEIGHT 16
#define NAME_PLACES 12

static bool is_on_shown_floor(const Scene *scene, const CameraPose *camera) {
    return camera->floor == NO_FLOOR || camera->floor == view_floor(scene->view, scene->match, scene->t);
}

static bool idle_cone(const Scene *scene, uint32_t index, CameraPose *camera) {
    *camera = match_camera(scene->match, index, scene->t);
    return camera->has_cone && camera->follow == NOBODY && is_on_shown_floor(scene, camera);
}

static uint32_t idle_count(const Scene *scene) {
    return scene->match->cameras.count <= MOST_IDLE_CONES ? (uint32_t)scene->match->cameras.count : 0;
}

uint64_t cones_idle_hash(const Scene *scene) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < idle_count(scene); i++) {
        CameraPose camera;
        if (!idle_cone(scene, i, &camera)) continue;
        hash = hash_word(hash_bytes(hash, &camera.cone, sizeof camera.cone), (uint64_t)camera.floor);
        hash = hash_word(hash, blockers_hash(scene->match, camera.cone, camera.floor, scene->t));
    }
    return hash;
}

/* Adds its corners to the renderer's, which may move them all. */
static Beam project_cone(Renderer *renderer, ConeRoom *room, const Scene *scene, const Lens *lens,
                         const CameraPose *camera) {
    Outline *outline = &room->outline;
    const Obstacles obstacles = {&scene->match->map, camera->floor, &room->blockers.layer};
    const PlaneBox reach = box_grow((PlaneBox){camera->cone.apex, camera->cone.apex}, camera->cone.range);
    if (!box_overlaps(reach, viewport_visible(&lens->viewport)) ||
        !blockers_update(&room->blockers, scene->match, camera->cone, camera->floor, scene->t) ||
        !sight_outline(obstacles, camera->cone, outline) ||
        !ARRAY_RESERVE(renderer->corners, renderer->corners.count + outline->count)) {
        return (Beam){0};
    }
    ScreenPoint *corners = renderer->corners.items + renderer->corners.count;
    renderer->corners.count += outline->count;
    for (size_t i = 0; i < outline->count; i++) corners[i] = viewport_to_screen(&lens->viewport, outline->items[i]);
    return (Beam){corners, outline->count, camera->cone.range * lens->viewport.pixels_per_unit};
}

typedef struct {
    const ScreenPoint *corners; /* of each in turn */
    size_t corner_counts[MOST_IDLE_CONES], count;
} IdleCones;

static void draw_idle_band(const void *context, const Canvas *band, StrokeMask *mask) {
    (void)mask;
    const IdleCones *cones = context;
    const ScreenPoint *corners = cones->corners;
    for (size_t i = 0; i < cones->count; corners += cones->corner_counts[i++])
        shape_polygon(band, corners, cones->corner_counts[i], THEME_IDLE_CONE);
}

void cones_draw_idle(Renderer *renderer, ConeRoom *room, const Canvas *canvas, const Scene *scene,
                     const Lens *lens) {
    IdleCones cones = {.count = 0};
    renderer->corners.count = 0;
    for (uint32_t i = 0; i < idle_count(scene); i++) {
        CameraPose camera;
        const size_t count = idle_cone(scene, i, &camera) ? project_cone(renderer, room, scene, lens, &camera).count : 0;
        if (count > 0) cones.corner_counts[cones.count++] = count;
    }
    cones.corners = renderer->corners.items;
    if (cones.count > 0) renderer_in_bands(renderer, canvas, draw_idle_band, &cones);
}

Beam cones_active_beam(Renderer *renderer, ConeRoom *room, const Scene *scene, const Lens *lens) {
    const uint32_t active = match_active_camera(scene->match, scene->t);
    if (active == NO_INDEX) return (Beam){0};
    const CameraPose camera = match_camera(scene->match, active, scene->t);
    renderer->corners.count = 0;
    return camera.has_cone && is_on_shown_floor(scene, &camera)
               ? project_cone(renderer, room, scene, lens, &camera)
               : (Beam){0};
}

void beam_draw(const Beam *beam, const Canvas *canvas) {
    shape_beam(canvas, beam->corners, beam->count, color_fade(THEME_CAMERA, 0.36), beam->reach_px, 0.25);
}

void cones_draw_cameras(const Canvas *canvas, const Scene *scene, const Lens *lens) {
    const uint32_t active = match_active_camera(scene->match, scene->t);
    for (uint32_t i = 0; i < scene->match->cameras.count && i < MOST_CAMERAS_SHOWN; i++) {
        const CameraPose camera = match_camera(scene->match, i, scene->t);
        if (!camera.has_cone || camera.follow != NOBODY || !is_on_shown_floor(scene, &camera)) continue;
        const Rect body = rect_around(viewport_to_screen(&lens->viewport, camera.cone.apex), 9 * lens->scale,
                                      9 * lens->scale);
        shape_rounded(canvas, body, 2 * lens->scale, i == active ? THEME_CAMERA : THEME_CROWD);
    }
}

Rect cones_paint_camera_name(const Painter *painter, const Scene *scene, Rect box) {
    const uint32_t active = match_active_camera(scene->match, scene->t);
    if (active == NO_INDEX) return (Rect){0};
    return paint_pill(painter,
                      (Rect){box.x + THEME_GAP / 2.0, box.y + THEME_GAP / 2.0, box.width - THEME_GAP,
                             box.width < 200 ? SMALL_NAME_HEIGHT : NAME_HEIGHT},
                      match_camera(scene->match, active, scene->t).label,
                      text_bold(box.width < 200 ? THEME_SIZE_TINY : THEME_SIZE_SMALL, THEME_TEXT),
                      box.width < 160 ? COLOR_NONE : THEME_ALERT);
}

void cones_name_camera(const Painter *painter, Labels *labels, const Scene *scene) {
    const double scale = painter->scale;
    const Rect area = {labels->area.x / scale, labels->area.y / scale, labels->area.width / scale,
                       labels->area.height / scale};
    const Painter measuring = painter_clipped(painter, (Rect){0});
    const Rect first = cones_paint_camera_name(&measuring, scene, area);
    for (int32_t i = 0; first.width > 0 && i < 2 * NAME_PLACES; i++) {
        const double across = (area.width - THEME_GAP - first.width) * (i % NAME_PLACES) / (NAME_PLACES - 1);
        const double down = i < NAME_PLACES ? 0 : area.height - NAME_HEIGHT - THEME_GAP;
        const Rect place =
            painter_pixels(painter, (Rect){first.x + across, first.y + down, first.width, first.height});
        if (!labels_is_free(labels, place)) continue;
        cones_paint_camera_name(painter, scene,
                                (Rect){area.x + across, area.y + down, area.width, area.height});
        labels_reserve(labels, place);
        return;
    }
}
