#include "viewer/scene/inset.h"

/* A view that holds this share of the map's area shows as good as all of it. */
#define NEARLY_ALL 0.9
#define FADING_SHARE 0.12
#define FLOATING_SHAPE 0.62
#define FLOATING_PLACES 16

double inset_floating_width(Rect area) {
    return clamp(area.width * 0.24, 110, 320);
}

static double share_of_map(PlaneBox box, const Match *match) {
    const PlaneBox map = match_shown_bounds(match);
    const double across = lesser(box.max.a, map.max.a) - greater(box.min.a, map.min.a);
    const double down = lesser(box.max.b, map.max.b) - greater(box.min.b, map.min.b);
    return greater(across, 0) * greater(down, 0) / (box_width(map) * box_height(map));
}

static bool holds_the_map(PlaneBox box, const Match *match) {
    return share_of_map(box, match) >= NEARLY_ALL;
}

/* A shot's box may be a mere line, of which a view shows as much to either side as fits. */
static PlaneBox framed_in_inset(Shot shot, const Match *match) {
    const Rect area = {0, 0, 1000, 1000 * FLOATING_SHAPE};
    const Viewport viewport = viewport_fit(area, shot.box, match->axes, 0);
    return viewport_visible(&viewport);
}

/* The selection, else the first player who is up, else the first who ever is. NULL if there is none. */
static const Entity *subject_of_close_up(const Scene *scene) {
    const Replay *replay = &scene->match->replay;
    const Entity *chosen = replay_entity(replay, scene->view->selected);
    if (chosen && chosen->track.count > 0) return chosen;
    chosen = NULL;
    for (size_t i = 0; i < replay->entities.count; i++) {
        const Entity *entity = &replay->entities.items[i];
        const Life *life = entity_nearest_life(entity, scene->t);
        if (!life || life->description.kind != KIND_PLAYER || entity->track.count == 0) continue;
        if (!story_is_down(scene->story, entity, scene->t)) return entity;
        if (!chosen) chosen = entity;
    }
    return chosen;
}

static Inset choose_subject(const Scene *scene, const MapViewLayout *layout, const Viewport *main_view) {
    const bool has_own_place = inset_has_own_place(layout);
    const Match *match = scene->match;
    const bool shows_all = holds_the_map(viewport_visible(main_view), match);
    const bool is_directed = scene->is_directed && !scene->view->is_free;
    const bool shows_cut = scene->view->mode == CAMERA_MODE_CUTS && !scene->view->is_free && !is_directed;
    const Shot cut = director_cut(match, scene->t);
    /* A directed view wanders, so the inset keeps to the recorded cuts however wide they are. */
    const bool cut_is_news =
        !cut.is_whole_map && !shows_cut && !scene->heat &&
        (is_directed || (shows_all && !holds_the_map(framed_in_inset(cut, match), match)));
    if (cut_is_news) return (Inset){INSET_CUT, .shot = cut};
    /* A director moves in and out all the time, so its map fades, and nothing takes its place. */
    if (is_directed) {
        const double shown = share_of_map(viewport_visible(main_view), match);
        return (Inset){shows_all || !has_own_place ? INSET_NOTHING : INSET_WHOLE_MAP,
                       director_whole_map(match),
                       .faded = clamp(1 - (NEARLY_ALL - shown) / FADING_SHARE, 0, 1)};
    }
    if (!shows_all) return (Inset){INSET_WHOLE_MAP, .shot = director_whole_map(match)};
    /* Over the map an inset can just go, but in a panel it would leave a hole. */
    const bool is_in_panel = has_own_place && !rect_overlaps(layout->inset, layout->area);
    const Entity *followed = is_in_panel ? subject_of_close_up(scene) : NULL;
    if (!followed) return (Inset){.subject = INSET_NOTHING};
    const View following = {.mode = CAMERA_MODE_FOLLOW, .followed = followed->id};
    return (Inset){INSET_CLOSE_UP, director_shot(match, &following, scene->t, scene->speed),
                   .followed = followed};
}

/* The camera that the main view is framing, in points. Empty if there is none. */
static Rect around_camera(const Scene *scene, const Viewport *main_view, double scale) {
    const uint32_t active = match_active_camera(scene->match, scene->t);
    if (active == NO_INDEX || scene->view->mode != CAMERA_MODE_CUTS || scene->view->is_free ||
        scene->is_directed)
        return (Rect){0};
    const CameraPose camera = match_camera(scene->match, active, scene->t);
    const ScreenPoint at = viewport_to_screen(main_view, camera.cone.apex);
    return camera.placed ? rect_around((ScreenPoint){at.x / scale, at.y / scale}, 24, 24) : (Rect){0};
}

/* As high on the right, then on the left, as is free. Empty if nowhere is. */
static Rect floating_place(const MapViewLayout *layout, Rect camera) {
    const Rect area = layout->area;
    const double width = inset_floating_width(area), height = width * FLOATING_SHAPE;
    if (height * 2 >= area.height || width * 2 >= area.width) return (Rect){0};
    for (int32_t row = 0; row < FLOATING_PLACES; row++) {
        const double y = area.y + THEME_GAP + (area.height - height - 2 * THEME_GAP) * row / FLOATING_PLACES;
        const Rect places[] = {{rect_right(area) - width - THEME_GAP, y, width, height},
                               {area.x + THEME_GAP, y, width, height}};
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            if (!rect_overlaps(places[i], camera) &&
                !rect_overlaps_any(rect_inset(places[i], -4, -4), layout->covered, layout->covered_count))
                return places[i];
        }
    }
    return (Rect){0};
}

Inset inset_choose(const Scene *scene, const MapViewLayout *layout, const Viewport *main_view, double scale) {
    const bool has_own_place = inset_has_own_place(layout);
    Inset inset = choose_subject(scene, layout, main_view);
    inset.place =
        has_own_place ? layout->inset : floating_place(layout, around_camera(scene, main_view, scale));
    if (inset.place.width <= 0 || layout->without_inset) inset.subject = INSET_NOTHING;
    return inset;
}
