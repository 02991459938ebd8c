#include "viewer/scene/marks.h"

#include "viewer/raster/shapes.h"
#include "viewer/raster/theme.h"
#include "viewer/scene/looks.h"

#define MARK_LIFE_MS 2000
#define MOST_MARKS 60
#define MOST_EVENTS_SCANNED 4000
#define MOST_CALLS_SCANNED 20000
#define MOST_CAPTIONS 4

typedef struct {
    const Event *event;
    double youth; /* from 1, when it happened, down to 0 */
} Mark;

static Millis mark_life(const Scene *scene) {
    return (Millis)(MARK_LIFE_MS * clamp(scene->speed / 2, 1, 8));
}

static ScreenPoint on_screen(const Scene *scene, const Lens *lens, WorldPoint pos) {
    return viewport_to_screen(&lens->viewport, match_plane(scene->match, pos));
}

/* The newest first. */
static size_t recent_marks(const Scene *scene, Mark marks[MOST_MARKS]) {
    const Replay *replay = &scene->match->replay;
    const size_t passed = COUNT_UNTIL(replay->events, scene->t);
    size_t count = 0;
    for (size_t back = 1; back <= passed && back <= MOST_EVENTS_SCANNED && count < MOST_MARKS; back++) {
        const Event *event = &replay->events.items[passed - back];
        const double youth = 1 - (double)(scene->t - event->t) / (double)mark_life(scene);
        if (youth <= 0) break;
        if (!hidden_has(&scene->view->hidden, hidden_event_key(event->kind)))
            marks[count++] = (Mark){event, youth};
    }
    return count;
}

void marks_add_lines(Strokes *strokes, const Scene *scene, const Lens *lens) {
    const Replay *replay = &scene->match->replay;
    Mark marks[MOST_MARKS];
    for (size_t i = recent_marks(scene, marks); i > 0; i--) {
        const Event *event = marks[i - 1].event;
        WorldPoint from, to;
        if (!event_participant_position(replay, event, event->subject, &from) ||
            !event_participant_position(replay, event, event->object, &to)) {
            continue;
        }
        strokes_dashes(strokes, on_screen(scene, lens, from), on_screen(scene, lens, to), 0.65 * lens->scale,
                       4.5 * lens->scale,
                       color_fade(event_color(event_name(replay, event)), marks[i - 1].youth));
    }
}

static void draw_diamond(const Canvas *canvas, ScreenPoint at, double reach, Color color) {
    const ScreenPoint corners[] = {
        {at.x, at.y - reach}, {at.x + reach, at.y}, {at.x, at.y + reach}, {at.x - reach, at.y}};
    shape_polygon(canvas, corners, 4, color);
}

/* A mark right on an entity would hide it, and the ring says enough until the entity has moved off. */
static bool is_underfoot(const Scene *scene, const Lens *lens, EntityId id, ScreenPoint at) {
    const Entity *entity = replay_entity(&scene->match->replay, id);
    const Pose pose = entity ? entity_pose(entity, scene->t) : (Pose){0};
    const ScreenPoint now = on_screen(scene, lens, pose.pos);
    return pose.placed && hypot(now.x - at.x, now.y - at.y) < 11 * lens->scale;
}

void marks_draw_events(Labels *labels, const Scene *scene, const Lens *lens) {
    const Replay *replay = &scene->match->replay;
    Mark marks[MOST_MARKS];
    uint32_t captioned[MOST_CAPTIONS];
    const size_t count = recent_marks(scene, marks);
    for (size_t i = 0, captions = 0; i < count; i++) {
        const Event *event = marks[i].event;
        const double youth = marks[i].youth;
        const bool is_highlight = event_is_highlight(replay, event);
        WorldPoint pos;
        if (!event_position(replay, event, &pos)) continue;
        const ScreenPoint at = on_screen(scene, lens, pos);
        if (!rect_contains(lens->viewport.area, at)) continue;
        const Color color = event_color(event_name(replay, event));
        const double radius =
            ((is_highlight ? 22 : 15) - (is_highlight ? 11 : 5) * youth * youth * youth) * lens->scale;
        shape_ring(labels->canvas, at, radius, (is_highlight ? 1.6 : 1) * lens->scale,
                   color_fade(color, youth * youth));
        if (!is_underfoot(scene, lens, event->subject.id, at) &&
            !is_underfoot(scene, lens, event->object.id, at)) {
            draw_diamond(labels->canvas, at, 4.5 * lens->scale, color_fade(color, youth));
        }
        bool wants_caption =
            lens->detail == DETAIL_FULL && captions < MOST_CAPTIONS && (is_highlight || youth > 0.5);
        for (size_t c = 0; c < captions; c++) wants_caption &= captioned[c] != event->kind;
        if (!wants_caption) continue;
        captioned[captions++] = event->kind;
        const double opacity = is_highlight ? youth * 4 : (youth - 0.5) * 6;
        labels_add_caption(labels, event_name(replay, event), at, 22 * lens->scale,
                           color_fade(color, opacity));
    }
}

Color close_call_color(const CloseCall *call) {
    return call->kind == CLOSE_CALL_SEEN ? THEME_ALERT : THEME_CAMERA;
}

void marks_draw_close_calls(Labels *labels, const Scene *scene, const Lens *lens) {
    const Replay *replay = &scene->match->replay;
    const size_t begun = COUNT_UNTIL(scene->calls->list, scene->t);
    uint32_t marked[MOST_MARKS];
    for (size_t back = 1, count = 0; back <= begun && back <= MOST_CALLS_SCANNED && count < MOST_MARKS;
         back++) {
        const CloseCall *call = &scene->calls->list.items[begun - back];
        const double opacity = 1 - 2 * (double)(scene->t - call->end) / (double)mark_life(scene);
        if (opacity <= 0 || call->entity >= replay->entities.count) continue;
        const Entity *entity = &replay->entities.items[call->entity];
        const Pose pose = entity_pose(entity, scene->t);
        bool shows = pose.placed && !hidden_has_life(&scene->view->hidden, replay, entity, pose.life);
        for (size_t i = 0; i < count; i++) shows &= marked[i] != call->entity;
        if (!shows) continue;
        marked[count++] = call->entity;
        const ScreenPoint at = on_screen(scene, lens, pose.pos);
        const Color color = color_fade(close_call_color(call), opacity);
        shape_ring(labels->canvas, at, 16.5 * lens->scale, 1.5 * lens->scale, color);
        if (lens->detail != DETAIL_FULL || count > MOST_CAPTIONS) continue;
        labels_add_caption(labels, close_call_describe(call, scene->match).text, at, 26 * lens->scale, color);
    }
}

Color moment_color(const Moment *moment, const Match *match, const CloseCalls *calls) {
    static const Color COLORS[] = {
        [MOMENT_CUT] = THEME_TEXT_FAINT,   [MOMENT_NOTE] = THEME_NOTE,      [MOMENT_DEATH] = THEME_ALERT,
        [MOMENT_SCORE] = THEME_CAMERA,     [MOMENT_STAY] = THEME_ALERT,     [MOMENT_STALL] = THEME_CAMERA,
        [MOMENT_BACKTRACK] = THEME_ACCENT, [MOMENT_UNVISITED] = THEME_CROWD};
    if (moment->kind == MOMENT_CLOSE_CALL) return close_call_color(&calls->list.items[moment->index]);
    if (moment->kind != MOMENT_EVENT) return COLORS[moment->kind];
    return event_color(event_name(&match->replay, &match->replay.events.items[moment->index]));
}
