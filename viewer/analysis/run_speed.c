#include "viewer/analysis/run_speed.h"

#include "formats/base/statistics.h"

#define MOST_SAMPLED 1024

double run_speed_of(const Match *match) {
    const Replay *replay = &match->replay;
    const size_t stride = replay->point_count / MOST_SAMPLED + 1;
    double speeds[MOST_SAMPLED];
    size_t count = 0;
    for (size_t e = 0; e < replay->entities.count; e++) {
        const Entity *entity = &replay->entities.items[e];
        const Track *track = &entity->track;
        if (entity->lives.count == 0 || entity->lives.items[0].description.kind != KIND_PLAYER) continue;
        for (size_t i = 1; i < track->count && count < MOST_SAMPLED; i += stride) {
            const Millis took = track_time(track, i) - track_time(track, i - 1);
            const double way = plane_distance(match_plane(match, track_position(track, i - 1)),
                                              match_plane(match, track_position(track, i)));
            if (took > 0 && way > 0 && !track_head(track, i).starts_run)
                speeds[count++] = way / millis_to_seconds(took);
        }
    }
    return count > 0 ? nth_smallest(speeds, count, count * 9 / 10) : 0;
}
