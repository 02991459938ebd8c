#include "viewer/scene/trails.h"

#include "viewer/raster/theme.h"
#include "viewer/scene/looks.h"
#include "viewer/scene/sizes.h"
#include "viewer/scene/trail_walk.h"

#define TAIL_WIDTH_SHARE 0.3
#define HISTORY_WIDTH_SHARE 0.5
#define PLAYER_HISTORY_WIDTH_SHARE 0.42
#define LONG_STEP_PX 3

typedef struct {
    Strokes *strokes;
    const Scene *scene;
    Viewport viewport;
    TrailStyle style;
    bool is_history;
    Millis from, to;
} TrailJob;

/* Draws one life's trail. Points less than a pixel from the last one drawn wait, and are mostly never drawn.
 */
typedef struct {
    const TrailJob *job;
    double radius, fade_per_ms;
    StrokePoint drawn, waiting;
    bool has_waiting;
} Pen;

typedef struct {
    const Life *birth;
    Color color;
} OpenStroke;

static inline StrokePoint place(const Pen *pen, Millis t, WorldPoint pos) {
    const TrailJob *job = pen->job;
    const double youth = 1 - (double)(job->to - t) * pen->fade_per_ms;
    double opacity = youth * (0.45 + 0.55 * youth);
    if (job->style.floor != NO_FLOOR) {
        const int32_t floor = match_floor(job->scene->match, pos);
        if (floor != job->style.floor && floor != NO_FLOOR) opacity *= OTHER_FLOOR_OPACITY;
    }
    return stroke_point(viewport_to_screen(&job->viewport, match_plane(job->scene->match, pos)),
                        pen->radius * lerp(TAIL_WIDTH_SHARE, 1, youth), opacity);
}

static void flush(Pen *pen) {
    if (pen->has_waiting) strokes_line(pen->job->strokes, pen->waiting);
    pen->has_waiting = false;
}

static void jump(Pen *pen, StrokePoint to) {
    flush(pen);
    strokes_move(pen->job->strokes, to);
    pen->drawn = to;
}

static inline void extend(Pen *pen, StrokePoint to) {
    const double dx = to.x - pen->drawn.x, dy = to.y - pen->drawn.y, length_squared = dx * dx + dy * dy;
    if (length_squared < 1) {
        pen->waiting = to;
        pen->has_waiting |= length_squared > 0 || pen->fade_per_ms > 0;
        return;
    }
    /* Or a long step after a long wait would start as faint as the wait began. */
    if (pen->has_waiting && length_squared > LONG_STEP_PX * LONG_STEP_PX) flush(pen);
    strokes_line(pen->job->strokes, to);
    pen->drawn = to;
    pen->has_waiting = false;
}

/* A part of a life starts and ends between two points, just where its neighbours do. */
static void trace(Pen *pen, const Entity *entity, const Life *life, Millis from) {
    const Track *track = &entity->track;
    const Millis to = life->goes_on ? millis_min(pen->job->to, life->end) : pen->job->to;
    from = millis_max(from, life->start);
    /* The way from where a thing was picked up to where it was dropped is not its own. */
    const bool was_carried = !life_is_birth(entity, life) && life[-1].carried_by != NOBODY;
    const bool gets_carried = life->goes_on && life[1].carried_by != NOBODY;
    const size_t lowest = was_carried ? life->first_point : life_first_point(entity, life);
    const size_t highest = life->goes_on && !gets_carried ? track->count : life->end_point;
    const size_t before = track_count_until(track, from), reached = track_count_until(track, to);
    const size_t first = before > lowest ? before - 1 : lowest;
    const size_t end = reached < life->end_point ? reached : life->end_point;
    if (first >= end) return;
    const Millis start = millis_max(from, track_time(track, first));
    jump(pen, place(pen, start, track_between(track, first, start).pos));
    for (size_t i = first + 1; i < end; i++) {
        const PointHead head = track_head(track, i);
        const StrokePoint point = place(pen, head.t, track_position(track, i));
        if (head.starts_run) {
            jump(pen, point);
        } else {
            extend(pen, point);
        }
    }
    if (end < highest && !track_head(track, end).starts_run) {
        extend(pen, place(pen, to, track_between(track, end - 1, to).pos));
    }
    flush(pen);
}

/* Parts of one life that share a colour share a stroke, and so show no bead where they meet. */
static void add_life(const TrailJob *job, const Entity *entity, const Life *life, Color color,
                     OpenStroke *stroke) {
    const Replay *replay = &job->scene->match->replay;
    const KindLook *look = kind_look(life->description.kind);
    const bool is_player = life->description.kind == KIND_PLAYER, is_route = job->style.is_route;
    const Millis length =
        job->is_history ? job->to - job->from : (Millis)((double)(job->to - job->from) * look->trail_share);
    if (length <= 0 || life->end < job->to - length || (is_route && !is_player)) return;
    if (life->carried_by != NOBODY || hidden_has_life(&job->scene->view->hidden, replay, entity, life))
        return;

    Pen pen = {.job = job,
               .radius = look->trail_radius * (is_player ? job->style.player_scale : job->style.scale)};
    if (job->is_history) {
        /* History is drawn a slab at a time. An opaque colour shows no joints between slabs. */
        pen.radius *= is_player ? PLAYER_HISTORY_WIDTH_SHARE : HISTORY_WIDTH_SHARE;
        color = is_player ? color_mix(THEME_FLOOR, color, is_route ? 0.95 : 0.62)
                          : color_fade(color, look->trail_opacity * 0.4);
    } else {
        pen.fade_per_ms = 1 / (double)length;
        color = color_fade(color, look->trail_opacity);
    }
    const Life *birth = &entity->lives.items[life->birth];
    if (color != stroke->color || birth != stroke->birth) strokes_begin(job->strokes, color);
    *stroke = (OpenStroke){birth, color};
    trace(&pen, entity, life, job->to - length);
}

TrailStyle trail_style(const Scene *scene, const Lens *lens) {
    const Sizes sizes = sizes_of(scene, lens);
    return (TrailStyle){view_floor(scene->view, scene->match, scene->t), sizes.scale, sizes.player_scale,
                        lens->detail == DETAIL_ROUTES};
}

static void add_all(Strokes *strokes, const Scene *scene, const Lens *lens, bool is_history, Millis from,
                    Millis to) {
    const TrailJob job = {strokes, scene, lens->viewport, trail_style(scene, lens), is_history, from, to};
    OpenStroke stroke = {0};
    for (TrailWalk walk = trail_walk_begin(scene->match, from, to); trail_walk_next(&walk);)
        add_life(&job, walk.entity, walk.life, entity_color(&scene->match->replay, walk.entity, walk.life),
                 &stroke);
}

void trails_add_recent(Strokes *strokes, const Scene *scene, const Lens *lens) {
    const Millis length = scene->view->trail_mode == TRAIL_RECENT ? scene->view->trail_ms : TRAIL_DEFAULT_MS;
    add_all(strokes, scene, lens, false, scene->t - length, scene->t);
}

void trails_add_history(Strokes *strokes, const Scene *scene, const Lens *lens, Millis from, Millis to) {
    add_all(strokes, scene, lens, true, from, to);
}

void trails_add_legs(Strokes *strokes, const Scene *scene, const Viewport *viewport, const TrailStyle *style,
                     const HistoryLeg *legs, const uint32_t *chosen, size_t count) {
    TrailJob job = {strokes, scene, *viewport, *style, .is_history = true};
    OpenStroke stroke = {0};
    for (size_t i = 0; i < count;) {
        const HistoryLeg *first = &legs[chosen[i]];
        job.from = job.to = first->from;
        for (; i < count; i++) {
            const HistoryLeg *leg = &legs[chosen[i]];
            if (leg->entity != first->entity || leg->life != first->life || leg->from != job.to) break;
            job.to = leg->to;
        }
        const Entity *entity = &scene->match->replay.entities.items[first->entity];
        add_life(&job, entity, &entity->lives.items[first->life], first->color, &stroke);
    }
}

double trails_history_reach(const TrailStyle *style) {
    double widest = 0;
    for (EntityKind kind = KIND_PLAYER; kind < KIND_COUNT; kind++)
        widest = greater(widest, kind_look(kind)->trail_radius);
    return widest * HISTORY_WIDTH_SHARE * greater(style->scale, style->player_scale) + 1;
}

uint32_t trails_pick(const Scene *scene, PlanePoint at, double reach, Millis *t) {
    const Match *match = scene->match;
    const View *view = scene->view;
    const Millis from = view->trail_mode == TRAIL_RECENT ? scene->t - view->trail_ms : 0;
    const Millis to = view->trail_mode == TRAIL_WHOLE_MATCH ? match->replay.duration : scene->t;
    uint32_t picked = NO_INDEX;
    for (uint32_t e = 0; e < match->replay.entities.count; e++) {
        const Entity *entity = &match->replay.entities.items[e];
        const Track *track = &entity->track;
        for (size_t i = track_count_until(track, from); i < track->count; i++) {
            if (track_head(track, i).starts_run) continue;
            const Millis start = millis_max(track_time(track, i - 1), from),
                         end = millis_min(track_time(track, i), to);
            if (start >= to) break;
            const PlanePoint p = match_plane(match, track_between(track, i - 1, start).pos);
            const PlanePoint q =
                match_plane(match, end < track_time(track, i) ? track_between(track, i - 1, end).pos
                                                              : track_position(track, i));
            const PlanePoint on_it = plane_nearest_on_segment(at, p, q);
            if (plane_distance(at, on_it) >= reach ||
                hidden_has_life(&view->hidden, &match->replay, entity, entity_nearest_life(entity, start)))
                continue;
            reach = plane_distance(at, on_it);
            picked = e;
            *t = (Millis)lerp((double)start, (double)end,
                              plane_distance(p, on_it) / greater(plane_distance(p, q), 1e-12));
        }
    }
    return picked;
}
