#include "viewer/scene/shape_marks.h"

#include "viewer/analysis/team_color.h"
#include "viewer/raster/theme.h"

/* In the viewer's time, so that at any speed the briefest shape gets a few frames. */
#define LEAST_SHOWING_MS 100
#define MOST_SPEED 256
/* One that is given no more time than this is a blast or a beam. */
#define LONGEST_FLASH_MS 2000
#define FADE_MS 400
#define FADED_OPACITY 0.25
#define OTHER_FLOOR_OPACITY 0.15
/* In points: room for a rim, and for an icon beside a line. */
#define OVERHANG 32

static Color color_of(const Replay *replay, const Shape *shape, bool is_flash) {
    if (shape->color != COLOR_NONE) return shape->color;
    const uint32_t team = replay_team(replay, shape->team);
    if (team != NO_INDEX) return team_color(replay, team);
    return is_flash ? THEME_ALERT : shape->blocks_sight ? THEME_TEXT_SOFT : THEME_OBJECT;
}

/* Only one whose time runs out fades: to know that another will be removed would be to know the future. */
static double opacity_of(const Shape *shape, const Scene *scene, Millis shown_until, Millis born) {
    const int32_t floor = view_floor(scene->view, scene->match, scene->t);
    const bool is_here = floor == NO_FLOOR || match_shape_is_on_floor(scene->match, shape, floor, scene->t);
    const double left = (double)(millis_max(shape->expires, shown_until) - scene->t);
    const double fade = lesser(FADE_MS, (double)(millis_max(shape->expires, shown_until) - born) / 2);
    return lerp(FADED_OPACITY, 1, lesser(left / fade, 1)) * (is_here ? 1 : OTHER_FLOOR_OPACITY);
}

static bool project(ShapeMarks *marks, ShapeMark *mark, const Scene *scene, const Lens *lens, Millis t) {
    const Shape *shape = mark->shape;
    if (!ARRAY_RESERVE(marks->points, marks->points.count + shape->point_count)) return false;
    mark->first_point = marks->points.count;
    for (size_t i = 0; i < shape->point_count; i++)
        marks->points.items[marks->points.count++] = scene_point(scene, lens, shape_point(shape, i, t));
    mark->radius_px = shape_radius(shape, t) * lens->viewport.pixels_per_unit;
    return true;
}

/* Ghosts' matches have the same zones, which are drawn once, with only what they agree on. Returns whether
 * `mark` was folded into an earlier one. */
static bool fold(ShapeMarks *marks, Lookup *by_place, const ShapeMark *mark, uint64_t place) {
    const uint32_t index = lookup_get(by_place, place);
    if (index >= marks->list.count) {
        lookup_set(by_place, place, (uint32_t)marks->list.count);
        return false;
    }
    ShapeMark *earlier = &marks->list.items[index];
    if (earlier->color != mark->color) earlier->color = THEME_OBJECT;
    if (earlier->progress != mark->progress) earlier->progress = NAN;
    earlier->opacity = greater(earlier->opacity, mark->opacity);
    return true;
}

/* By first appearance, so that one does not jump on top each time that its progress is told. */
static int compare_marks(const void *left, const void *right) {
    const ShapeMark *p = left, *q = right;
    return COMPARE(p->shape->first, q->shape->first);
}

void shape_marks_gather(ShapeMarks *marks, const Scene *scene, const Lens *lens) {
    const Match *match = scene->match;
    const ShapeLog *log = &match->replay.shapes;
    marks->list.count = marks->points.count = 0;
    if (hidden_has(&scene->view->hidden, HIDDEN_SHAPES_KEY)) return;
    const Millis least = (Millis)(LEAST_SHOWING_MS * clamp(fabs(scene->speed), 1, MOST_SPEED));
    const PlaneBox visible =
        box_grow(viewport_visible(&lens->viewport), OVERHANG * lens->scale / lens->viewport.pixels_per_unit);
    Lookup by_place = {0};
    ShapeWalk walk = {log, SHAPES_ALL, scene->t - least, scene->t, 0};
    for (const Shape *shape; (shape = shape_walk_next(&walk));) {
        const Millis born = log->list.items[shape->first].start, t = millis_min(scene->t, shape->end);
        const bool lingers = !shape->goes_on && shape->end > born && scene->t < born + least;
        if (scene->t >= shape->end && !lingers) continue;
        const PlaneBox bounds = shape_bounds(shape, match->axes, t);
        if (!box_overlaps(bounds, visible)) continue;
        const bool is_flash =
            shape->expires - born <= LONGEST_FLASH_MS && !shape->blocks_sight && !shape->has_progress;
        ShapeMark mark = {.shape = shape,
                          .bounds = viewport_rect(&lens->viewport, bounds),
                          .color = color_of(&match->replay, shape, is_flash),
                          .opacity = opacity_of(shape, scene, born + least, born),
                          .progress = shape->has_progress ? shape_progress(shape, t) : NAN,
                          .is_flash = is_flash};
        if (scene->ghost_labels && fold(marks, &by_place, &mark, shape_hash(shape, match->axes, t))) continue;
        if (!project(marks, &mark, scene, lens, t) || !ARRAY_PUSH(marks->list, mark)) break;
    }
    lookup_free(&by_place);
    ARRAY_SORT(marks->list, compare_marks);
}

void shape_marks_free(ShapeMarks *marks) {
    ARRAY_FREE(marks->list);
    ARRAY_FREE(marks->points);
}
