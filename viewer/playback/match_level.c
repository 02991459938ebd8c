#include "viewer/playback/match_level.h"

#include "formats/base/statistics.h"
#include "maps/map_level.h"

/* Floors are found by spreading out from footsteps, so a sample of them says as much as all. */
#define MOST_FOOTSTEPS 100000

typedef struct {
    ARRAY(Spot) spots;
    ARRAY(double) speeds;
} Walking;

static bool add_life(Walking *walking, const Match *match, const Entity *entity, const Life *life) {
    const Track *track = &entity->track;
    const uint32_t stride = (uint32_t)(match->replay.point_count / MOST_FOOTSTEPS) + 1;
    for (uint32_t i = life->first_point; i < life->end_point; i += stride) {
        const TrackPoint point = track_point(track, i),
                         before = point.starts_run ? point : track_point(track, i - 1);
        const double way = plane_distance(match_plane(match, before.pos), match_plane(match, point.pos));
        if (!ARRAY_PUSH(walking->spots, spot_of(match->axes, point.pos))) return false;
        if (way > 0 && point.t > before.t &&
            !ARRAY_PUSH(walking->speeds, way / millis_to_seconds(point.t - before.t)))
            return false;
    }
    return true;
}

static bool gather(Walking *walking, const Match *match) {
    for (size_t e = 0; e < match->replay.entities.count; e++) {
        const Entity *entity = &match->replay.entities.items[e];
        for (size_t l = 0; l < entity->lives.count; l++) {
            const Life *life = &entity->lives.items[l];
            const bool walks = life->description.kind <= KIND_NPC && life->carried_by == NOBODY;
            if (walks && !add_life(walking, match, entity, life)) return false;
        }
    }
    return true;
}

static bool has_mesh(const Match *match) {
    for (size_t i = 0; i < match->replay.level.count; i++) {
        if (match->replay.level.items[i].mesh.triangle_count > 0) return true;
    }
    return match->map.mesh.indices.count > 0;
}

/* A plan is slow to make, so a live match gets a new one each time its walking has doubled, and at its end.
 */
static bool is_out_of_date(const Match *match) {
    const Replay *replay = &match->replay;
    const LaidLevel *laid = &match->laid_level;
    if (!match->map.level.is_laid) return replay->level.count > 0 || has_mesh(match);
    if (laid->is_stale || replay->level.count != laid->record_count ||
        (match->live && live_was_rebuilt(match->live)))
        return true;
    const size_t enough = match_is_being_recorded(match) ? 2 * laid->point_count : laid->point_count;
    return replay->point_count > enough && has_mesh(match);
}

bool match_level_update(Match *match, Problems *problems) {
    if (!is_out_of_date(match)) return true;
    const Replay *replay = &match->replay;
    if (!match->has_map) match->map.bounds = PLANE_BOX_EMPTY;
    match->has_map = true;
    Walking walking = {0};
    bool laid =
        !has_mesh(match) || gather(&walking, match) || problems_out_of_memory(problems, match->path.text);
    const double speed = walking.speeds.count > 0 ? nth_smallest(walking.speeds.items, walking.speeds.count,
                                                                 walking.speeds.count * 3 / 4)
                                                  : 0;
    const LevelSource source = {replay->level.items,
                                replay->level.count,
                                match->axes,
                                replay->header.axes == AXES_UNSTATED ? match->axes : replay->flat_axes,
                                {walking.spots.items, walking.spots.count, speed, match->unit},
                                match->path.text};
    /* What is wrong with a level that is still arriving may be put right by its next part. */
    Problems unheard = {0};
    const bool is_growing = match_is_being_recorded(match);
    laid = laid && (map_lay_level(&match->map, &source, is_growing ? &unheard : problems) ||
                    (is_growing && problems_out_of_memory(problems, match->path.text)));
    match->laid_level =
        (LaidLevel){replay->level.count, replay->point_count, match->laid_level.revision + 1, false};
    ARRAY_FREE(walking.spots);
    ARRAY_FREE(walking.speeds);
    return laid;
}
