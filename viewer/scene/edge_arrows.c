#include "viewer/scene/edge_arrows.h"

#include "viewer/raster/shapes.h"
#include "viewer/raster/theme.h"
#include "viewer/scene/looks.h"

/* In points. */
#define ARROW_RADIUS 11.0
#define EDGE_MARGIN 16.0
#define SHARING_DISTANCE 56.0
#define STEP_INWARD 2.0
/* A crowd lies every way, so arrows would say nothing. */
#define MOST_PLAYERS 64

/* Whether a covered part comes within `margin_px` of the point. */
static bool is_covered(const Lens *lens, ScreenPoint at, double margin_px) {
    for (size_t i = 0; i < lens->covered_count; i++) {
        if (rect_contains(rect_inset(lens->covered[i], -margin_px, -margin_px), at)) return true;
    }
    return false;
}

static double distance(ScreenPoint p, ScreenPoint q) {
    return hypot(p.x - q.x, p.y - q.y);
}

/* On the line from the middle of the view to the player, as far out as is clear. False if nowhere is. */
static bool place(EdgeArrow *arrow, const EdgeArrows *others, const Lens *lens, ScreenPoint player) {
    const double scale = lens->scale;
    const Rect inner = rect_inset(lens->viewport.area, EDGE_MARGIN * scale, EDGE_MARGIN * scale);
    const ScreenPoint middle = rect_center(inner);
    const double length = distance(player, middle);
    if (length < 1) return false;
    arrow->way = (ScreenPoint){(player.x - middle.x) / length, (player.y - middle.y) / length};
    const double farthest = lesser(length, lesser(inner.width / 2 / greater(fabs(arrow->way.x), 1e-9),
                                                  inner.height / 2 / greater(fabs(arrow->way.y), 1e-9)));
    const int32_t steps = (int32_t)(farthest / (STEP_INWARD * scale));
    for (int32_t step = 0; step < steps; step++) {
        const double reach = farthest - step * STEP_INWARD * scale;
        arrow->at = (ScreenPoint){middle.x + arrow->way.x * reach, middle.y + arrow->way.y * reach};
        bool is_clear = !is_covered(lens, arrow->at, EDGE_MARGIN * scale);
        for (size_t i = 0; is_clear && i < others->count; i++) {
            const EdgeArrow *other = &others->items[i];
            is_clear =
                other->color == arrow->color || distance(other->at, arrow->at) > 2 * ARROW_RADIUS * scale;
        }
        if (is_clear) return true;
    }
    return false;
}

static void add(EdgeArrows *arrows, EdgeArrow arrow, double scale) {
    for (size_t i = 0; i < arrows->count; i++) {
        EdgeArrow *other = &arrows->items[i];
        if (other->color != arrow.color || distance(other->at, arrow.at) > SHARING_DISTANCE * scale) continue;
        other->players++;
        return;
    }
    if (arrows->count < MOST_EDGE_ARROWS) arrows->items[arrows->count++] = arrow;
}

void edge_arrows_gather(EdgeArrows *arrows, const Scene *scene, const Lens *lens) {
    const Replay *replay = &scene->match->replay;
    arrows->count = 0;
    if (!lens->has_arrows || scene->assets->mean_present[KIND_PLAYER] > MOST_PLAYERS) return;
    PresenceWalk walk = match_present(scene->match, scene->t, scene->t);
    for (const Entity *entity; (entity = presence_walk_next(&walk));) {
        const uint32_t i = (uint32_t)(entity - replay->entities.items);
        const Pose pose = entity_pose(entity, scene->t);
        if (!pose.placed || pose.life->description.kind != KIND_PLAYER || pose.life->carried_by != NOBODY)
            continue;
        const ScreenPoint at = scene_point(scene, lens, pose.pos);
        const bool shows = rect_contains(lens->viewport.area, at) && !is_covered(lens, at, 0);
        if (shows || story_is_down(scene->story, entity, scene->t) ||
            hidden_has_life(&scene->view->hidden, replay, entity, pose.life))
            continue;
        EdgeArrow arrow = {.entity = i, .players = 1, .color = entity_color(replay, entity, pose.life)};
        if (place(&arrow, arrows, lens, at)) add(arrows, arrow, lens->scale);
    }
}

void edge_arrows_draw(const EdgeArrows *arrows, Labels *labels) {
    /* Along the arrow and across it, in radii. */
    static const ScreenPoint SHAPE[] = {{0.75, 0}, {-0.5, 0.55}, {-0.22, 0}, {-0.5, -0.55}};
    const double radius = ARROW_RADIUS * labels->scale;
    for (size_t i = 0; i < arrows->count; i++) {
        const EdgeArrow *arrow = &arrows->items[i];
        const ScreenPoint way = {arrow->way.x * radius, arrow->way.y * radius};
        ScreenPoint corners[COUNT_OF(SHAPE)];
        for (size_t c = 0; c < COUNT_OF(SHAPE); c++) {
            corners[c] = (ScreenPoint){arrow->at.x + way.x * SHAPE[c].x - way.y * SHAPE[c].y,
                                       arrow->at.y + way.y * SHAPE[c].x + way.x * SHAPE[c].y};
        }
        shape_disc(labels->canvas, arrow->at, radius, THEME_PILL);
        shape_polygon(labels->canvas, corners, COUNT_OF(corners), arrow->color);
        labels_reserve(labels, rect_around(arrow->at, 2 * radius, 2 * radius));
    }
}

void edge_arrows_name(const EdgeArrows *arrows, Labels *labels, const Scene *scene) {
    for (size_t i = 0; i < arrows->count; i++) {
        const EdgeArrow *arrow = &arrows->items[i];
        EntityLabel name = scene_label(scene, &scene->match->replay.entities.items[arrow->entity], scene->t);
        if (arrow->players > 1) text_append(name.text, sizeof name.text, " +%zu", arrow->players - 1);
        labels_add_remark(labels, name.text, arrow->at, ARROW_RADIUS * labels->scale, arrow->color);
    }
}
