#include "viewer/desk/library/preview.h"

#include <string.h>

#include "formats/base/date.h"
#include "formats/platform/platform.h"
#include "maps/load/map_load.h"
#include "viewer/raster/theme.h"
#include "viewer/scene/looks.h"

#define MOST_WALL_POINTS 600
#define MOST_TRAIL_POINTS 2400
#define MOST_TRAILS 40

static void add_point(Preview *preview, const Match *match, PlanePoint at, Color starts) {
    const double x = (at.a - match->bounds.min.a) / box_width(match->bounds),
                 y = (at.b - match->bounds.min.b) / box_height(match->bounds);
    const SketchPoint point = {(float)clamp(x, -1, 2),
                               (float)clamp(axes_b_points_down(match->axes) ? y : 1 - y, -1, 2), starts};
    if (!ARRAY_PUSH(preview->sketch, point)) ARRAY_FREE(preview->sketch);
}

static void sketch_shapes(Preview *preview, const Match *match, const MapShapes *shapes) {
    for (size_t s = 0; s < shapes->count; s++) {
        const MapShape *shape = &shapes->items[s];
        if (shape->count == 0 || preview->sketch.count + shape->count > MOST_WALL_POINTS) continue;
        for (size_t i = 0; i < shape->count + shape->closed; i++) {
            add_point(preview, match, shape->points[i % shape->count],
                      i == 0 ? color_fade(THEME_WALL, 0.7) : COLOR_NONE);
        }
    }
}

static void sketch_trail(Preview *preview, const Match *match, const Entity *entity, size_t most_points) {
    const Track *track = &entity->track;
    const Color color = color_fade(entity_color(&match->replay, entity, &entity->lives.items[0]), 0.9);
    const size_t stride = track->count / most_points + 1;
    bool is_broken = true;
    for (size_t i = 0; i < track->count; i++) {
        is_broken |= track_head(track, i).starts_run;
        if (i % stride != 0 && i + 1 < track->count) continue;
        add_point(preview, match, match_plane(match, track_position(track, i)),
                  is_broken ? color : COLOR_NONE);
        is_broken = false;
    }
}

/* The players, or failing those the first kind that there is. */
static void sketch_trails(Preview *preview, const Match *match) {
    const Entity *chosen[MOST_TRAILS];
    size_t count = 0;
    for (EntityKind kind = KIND_PLAYER; kind < KIND_COUNT && count == 0; kind++) {
        for (size_t i = 0; i < match->replay.entities.count && count < MOST_TRAILS; i++) {
            const Entity *entity = &match->replay.entities.items[i];
            if (entity->track.count > 1 && entity->lives.items[0].description.kind == kind)
                chosen[count++] = entity;
        }
    }
    for (size_t i = 0; i < count; i++)
        sketch_trail(preview, match, chosen[i], MOST_TRAIL_POINTS / (count + 3));
}

static TimeText local_start(const char *started) {
    TimeText as_written = {""};
    Date date;
    if (!date_parse(started, &date) && !date_parse_compact(started, strlen(started), &date))
        return as_written;
    if (date.has_zone) return platform_local_time(millis_from_seconds(date.seconds));
    const TimeText iso = date_format(date.seconds, false);
    text_format(as_written.text, sizeof as_written.text, "%.10s %.5s", iso.text, iso.text + 11);
    return as_written;
}

static void describe(Preview *preview, const Match *match) {
    const Replay *replay = &match->replay;
    *preview = (Preview){PREVIEW_READY, .duration = replay->duration,
                         .shape = box_width(match->bounds) / box_height(match->bounds)};
    text_copy(preview->title, sizeof preview->title, match_title(match));
    text_copy(preview->outcome, sizeof preview->outcome,
              replay->result     ? replay->result
              : replay->complete ? ""
                                 : "Unfinished");
    if (replay->header.started) preview->started = local_start(replay->header.started);
    sketch_shapes(preview, match, &match->map.common.lines);
    sketch_shapes(preview, match, &match->map.common.walls);
    sketch_trails(preview, match);
}

Preview preview_make(const char *path, const MatchOptions *options) {
    Preview preview = {.state = PREVIEW_UNRELATED};
    Problems problems = {0};
    Match match;
    Source *source = source_open_regular(path, &problems);
    /* A broken replay or table is worth showing, with its fault. Other text is just not ours. */
    const bool is_ours =
        !source || load_identify(source) == CONTENT_REPLAY || text_ends_with_folded(path, ".csv");
    if (source && !map_recognize(source) && match_open_source(&match, source, options, &problems)) {
        describe(&preview, &match);
        match_close(&match);
    } else if (is_ours) {
        const char *cause = text_after(problems.first[SEVERITY_ERROR], path);
        preview.state = PREVIEW_BROKEN;
        text_copy(preview.title, sizeof preview.title, path_name(path));
        text_format(preview.outcome, sizeof preview.outcome, "%s%s",
                    cause && cause[0] && cause[1] != ' ' ? "Line " : "",
                    cause ? cause + strspn(cause, ": ") : problems.first[SEVERITY_ERROR]);
    }
    source_close(source);
    return preview;
}

void preview_free(Preview *preview) {
    ARRAY_FREE(preview->sketch);
}
