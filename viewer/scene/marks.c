#include "viewer/scene/marks.h"

#include "viewer/analysis/close_calls_nearby.h"
#include "viewer/raster/shapes.h"
#include "viewer/scene/badges.h"
#include "viewer/scene/looks.h"
#include "viewer/scene/sizes.h"

#define MOST_MARKS 60
#define MOST_EVENTS_SCANNED 4000
#define MOST_CALLS_SCANNED 20000
#define MOST_CAPTIONS 4
#define ROOM_FOR_A_CAPTION 90000.0 /* square points of the map */
/* An event may come this long after the death that it tells of. */
#define TELLING_DELAY_MS 1000

typedef struct {
    const Event *event;
    double youth;  /* from 1, when it happened, down to 0 */
    bool is_death; /* which has a mark of its own */
} Mark;

typedef struct {
    const CloseCall *call;
    ScreenPoint at;
    Color color;
} CallMark;

/* A `Kill` of a turret, say, is no death, and stays an event. */
static bool is_death(const Scene *scene, const Event *event) {
    if (!event_tells_of_death(&scene->match->replay, event)) return false;
    const size_t passed = COUNT_UNTIL(scene->story->deaths, event->t);
    for (size_t back = 1; back <= passed; back++) {
        const Death *death = &scene->story->deaths.items[passed - back];
        if (event->t - death->t > TELLING_DELAY_MS) return false;
        /* In such a slaughter one mark more or less is not worth the search. */
        if (back > MOST_MARKS) return true;
        if (death->victim == event->object.id || death->victim == event->subject.id) return death->has_pos;
    }
    return false;
}

/* The newest first. */
static size_t recent_marks(const Scene *scene, Mark marks[MOST_MARKS]) {
    const Replay *replay = &scene->match->replay;
    const size_t passed = COUNT_UNTIL(replay->events, scene->t);
    size_t count = 0;
    for (size_t back = 1; back <= passed && back <= MOST_EVENTS_SCANNED && count < MOST_MARKS; back++) {
        const Event *event = &replay->events.items[passed - back];
        const double youth = 1 - (double)(scene->t - event->t) / (double)scene_mark_life(scene);
        if (youth <= 0) break;
        if (!hidden_has(&scene->view->hidden, hidden_event_key(event->kind)))
            marks[count++] = (Mark){event, youth, is_death(scene, event)};
    }
    return count;
}

const CloseCalls *marks_find_calls(NearbyCalls *nearby, const Scene *scene) {
    if (!scene->calls->is_partial) return scene->calls;
    const Millis fading = scene_mark_life(scene) / 2 + 1, from = scene->t - fading;
    const bool is_of_match = nearby->revision == scene->revision && scene->revision != 0;
    if (is_of_match && nearby->from <= from && scene->t <= nearby->to) return &nearby->calls;
    if (!is_of_match) close_calls_free(&nearby->calls);
    /* Time that has moved will likely move on the same way, so the next few frames are searched too. */
    const bool goes_back = from < nearby->from;
    nearby->from = from - (is_of_match && goes_back ? fading : 0);
    nearby->to = scene->t + (is_of_match && !goes_back ? fading : 0);
    const bool found = close_calls_find_nearby(&nearby->calls, scene->match, nearby->from, nearby->to);
    nearby->revision = found ? scene->revision : 0;
    return &nearby->calls;
}

/* The newest first, and one to an entity. */
static size_t recent_calls(const Scene *scene, const Lens *lens, CallMark marks[MOST_MARKS]) {
    const Replay *replay = &scene->match->replay;
    const size_t begun = COUNT_UNTIL(scene->calls->list, scene->t);
    size_t count = 0;
    for (size_t back = 1; back <= begun && back <= MOST_CALLS_SCANNED && count < MOST_MARKS; back++) {
        const CloseCall *call = &scene->calls->list.items[begun - back];
        const double opacity = 1 - 2 * (double)(scene->t - call->end) / (double)scene_mark_life(scene);
        if (opacity <= 0 || call->entity >= replay->entities.count) continue;
        const Entity *entity = &replay->entities.items[call->entity];
        const Pose pose = entity_pose(entity, scene->t);
        bool shows = pose.placed && !hidden_has_life(&scene->view->hidden, replay, entity, pose.life);
        for (size_t i = 0; i < count; i++) shows &= marks[i].call->entity != call->entity;
        if (!shows) continue;
        marks[count++] =
            (CallMark){call, scene_point(scene, lens, pose.pos), color_fade(close_call_color(call), opacity)};
    }
    return count;
}

void marks_add_lines(Strokes *strokes, const Scene *scene, const Lens *lens) {
    const Replay *replay = &scene->match->replay;
    Mark marks[MOST_MARKS];
    for (size_t i = recent_marks(scene, marks); i > 0; i--) {
        const Event *event = marks[i - 1].event;
        WorldPoint from, to;
        if (marks[i - 1].is_death || !event_participant_position(replay, event, event->subject, &from) ||
            !event_participant_position(replay, event, event->object, &to)) {
            continue;
        }
        strokes_dashes(strokes, scene_point(scene, lens, from), scene_point(scene, lens, to),
                       0.65 * lens->scale, 4.5 * lens->scale,
                       color_fade(event_color(event_name(replay, event)), marks[i - 1].youth));
    }
}

static void draw_diamond(const Canvas *canvas, ScreenPoint at, double reach, Color color) {
    const ScreenPoint corners[] = {
        {at.x, at.y - reach}, {at.x + reach, at.y}, {at.x, at.y + reach}, {at.x - reach, at.y}};
    shape_polygon(canvas, corners, 4, color);
}

/* False if it has no place, or that is out of view. */
static bool place_event(const Scene *scene, const Lens *lens, const Event *event, ScreenPoint *at) {
    WorldPoint pos;
    if (!event_position(&scene->match->replay, event, &pos)) return false;
    *at = scene_point(scene, lens, pos);
    return rect_contains(lens->viewport.area, *at);
}

/* What a ring needs to go round a player, with the health ring. */
static double ring_radius(const Scene *scene, const Lens *lens) {
    return sizes_of(scene, lens).player_px * 1.3 + 7 * lens->scale;
}

static void draw_event(const Painter *painter, const Scene *scene, const Mark *mark, ScreenPoint at,
                       double radius) {
    const Replay *replay = &scene->match->replay;
    const double youth = mark->youth, scale = painter->scale;
    const bool is_highlight = event_is_highlight(replay, mark->event);
    const Color color = event_color(event_name(replay, mark->event));
    shape_ring(&painter->canvas, at, radius * (is_highlight ? 1.3 : 0.9) * (1 - 0.4 * youth * youth * youth),
               (is_highlight ? 1.6 : 1) * scale, color_fade(color, youth * youth));
    if (!paint_match_icon(painter, scene, mark->event->icon, (ScreenPoint){at.x / scale, at.y / scale}, 16,
                          color_fade(color, youth * 2)))
        draw_diamond(&painter->canvas, at, 4.5 * scale, color_fade(color, youth));
}

void marks_draw(const Painter *painter, const Scene *scene, const Lens *lens) {
    const double radius = ring_radius(scene, lens);
    Mark marks[MOST_MARKS];
    for (size_t i = recent_marks(scene, marks); i > 0; i--) {
        ScreenPoint at;
        if (!marks[i - 1].is_death && place_event(scene, lens, marks[i - 1].event, &at))
            draw_event(painter, scene, &marks[i - 1], at, radius);
    }
    CallMark calls[MOST_MARKS];
    for (size_t i = recent_calls(scene, lens, calls); i > 0; i--)
        shape_ring(&painter->canvas, calls[i - 1].at, radius, 1.5 * lens->scale, calls[i - 1].color);
}

static void add_event_caption(const Painter *painter, Labels *labels, const Scene *scene, const Event *event,
                              ScreenPoint at, double clearance_px, double opacity) {
    const char *name = event_name(&scene->match->replay, event);
    const Color color = color_fade(event_color(name), opacity);
    const Rect icon =
        labels_add_caption(labels, event->caption ? event->caption : name,
                           match_icon_exists(painter, scene, event->icon), at, clearance_px, color);
    if (icon.width <= 0) return;
    const ScreenPoint middle = {rect_center(icon).x / painter->scale, rect_center(icon).y / painter->scale};
    paint_match_icon(painter, scene, event->icon, middle, icon.width / painter->scale, color);
}

/* Of each sort. On a small map a few would hide all of it. */
static size_t most_captions(const Scene *scene, const Lens *lens) {
    const Rect map = viewport_rect(&lens->viewport, match_shown_bounds(scene->match)),
               area = lens->viewport.area;
    const double room =
        lesser(map.width, area.width) * lesser(map.height, area.height) / (lens->scale * lens->scale);
    return (size_t)clamp(room / ROOM_FOR_A_CAPTION, 1, MOST_CAPTIONS);
}

void marks_add_captions(const Painter *painter, Labels *labels, const Scene *scene, const Lens *lens) {
    const double radius = ring_radius(scene, lens);
    CallMark calls[MOST_MARKS];
    const size_t call_count = recent_calls(scene, lens, calls), most = most_captions(scene, lens);
    for (size_t i = 0; i < call_count && i < most; i++) {
        labels_add_caption(labels, close_call_describe(calls[i].call, scene->match).text, false, calls[i].at,
                           radius, calls[i].color);
    }
    Mark marks[MOST_MARKS];
    uint32_t captioned[MOST_CAPTIONS];
    const size_t count = recent_marks(scene, marks);
    for (size_t i = 0, captions = 0; i < count && captions < most; i++) {
        const Event *event = marks[i].event;
        const bool stands_out = event->caption || event_is_highlight(&scene->match->replay, event);
        const double opacity = stands_out ? marks[i].youth * 4 : (marks[i].youth - 0.5) * 6;
        /* A directed picture has captions of its own, and wants no chatter beside them. */
        bool is_wanted =
            opacity > 0 && (event->caption || (!marks[i].is_death && (event->key || !scene->is_directed)));
        for (size_t c = 0; c < captions; c++) is_wanted &= captioned[c] != event->kind;
        ScreenPoint at;
        if (!is_wanted || !place_event(scene, lens, event, &at)) continue;
        captioned[captions++] = event->kind;
        add_event_caption(painter, labels, scene, event, at, radius * 1.2, opacity);
    }
}

Color close_call_color(const CloseCall *call) {
    return call->kind == CLOSE_CALL_SEEN ? THEME_ALERT : THEME_CAMERA;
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
