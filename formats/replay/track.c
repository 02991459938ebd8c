#include "formats/replay/track.h"

#include "formats/base/array.h"

#define MOST_GUESSES 6

static bool widen(Track *track) {
    assert(!track->wide);
    size_t capacity = 0;
    WidePoint *wide = array_grown(NULL, &capacity, track->count + 1, sizeof *wide);
    if (!wide) return false;
    for (size_t i = 0; i < track->count; i++)
        wide[i] = (WidePoint){track_head(track, i), track_position(track, i)};
    free(track->compact);
    *track = (Track){.wide = wide, .count = track->count, .capacity = capacity};
    return true;
}

bool track_reserve(Track *track, size_t wanted) {
    if (wanted <= track->capacity) return true;
    if (track->wide) {
        track->wide = array_grown(track->wide, &track->capacity, wanted, sizeof *track->wide);
    } else {
        track->compact = array_grown(track->compact, &track->capacity, wanted, sizeof *track->compact);
    }
    return wanted <= track->capacity;
}

bool track_append_slowly(Track *track, PointHead head, double x, double y, double z) {
    assert(track->count <= track->capacity && !(track->compact && track->wide) && !track->packed);
    assert(track->count == 0 || head.t >= track_time(track, track->count - 1));
    const WorldPoint pos = {x, y, z};
    CompactPoint compact = {.head = head};
    if (!track->wide && !track_compress(pos, compact.thousandths) && !widen(track)) return false;
    if (!track_reserve(track, track->count + 1)) return false;
    if (track->wide) {
        track->wide[track->count++] = (WidePoint){head, pos};
    } else {
        track->compact[track->count++] = compact;
    }
    return true;
}

void track_free(Track *track) {
    free(track->compact);
    free(track->wide);
    track_packed_release(track->packed);
    *track = (Track){0};
}

size_t track_count_until(const Track *track, Millis t) {
    if (track->count == 0 || t < track_time(track, 0)) return 0;
    size_t low = 0, high = track->count - 1;
    Millis low_t = track_time(track, low), high_t = track_time(track, high);
    if (t >= high_t) return track->count;

    /* Samples are evenly spaced but for the gaps between lives, so a few guesses in proportion find the
     * place. */
    for (int32_t i = 0; i < MOST_GUESSES && high - low > 1; i++) {
        const size_t guess = low + (size_t)((t - low_t) * (int64_t)(high - low) / (high_t - low_t));
        const Millis at_guess = track_time(track, guess), after_guess = track_time(track, guess + 1);
        if (at_guess > t) {
            high = guess;
            high_t = at_guess;
        } else if (after_guess <= t) {
            low = guess + 1;
            low_t = after_guess;
        } else {
            return guess + 1;
        }
    }
    assert(low < high && low_t <= t && t < high_t);
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(track_time(track, middle) <= t ? &low : &high) = middle;
    }
    return high;
}

TrackPoint track_between(const Track *track, size_t index, Millis t) {
    assert(index < track->count);
    TrackPoint point = track_point(track, index);
    if (t > point.t && index + 1 < track->count && !track_head(track, index + 1).starts_run) {
        const TrackPoint next = track_point(track, index + 1);
        if (t >= next.t) return next;
        const double share = (double)(t - point.t) / (double)(next.t - point.t);
        point.pos = (WorldPoint){lerp(point.pos.x, next.pos.x, share), lerp(point.pos.y, next.pos.y, share),
                                 lerp(point.pos.z, next.pos.z, share)};
        if (!isnan(point.heading_deg)) {
            point.heading_deg = heading_normalize(point.heading_deg +
                                                  heading_turn(point.heading_deg, next.heading_deg) * share);
        }
    }
    point.t = t;
    return point;
}

static double tidy(double value) {
    const double rounded = round(value * 1e6) / 1e6;
    return fabs(rounded - value) <= greater(1e-12, fabs(value) * 1e-15) ? rounded + 0.0 : value;
}

WorldPoint track_tidy_position(WorldPoint pos) {
    return (WorldPoint){tidy(pos.x), tidy(pos.y), tidy(pos.z)};
}

double track_tidy_heading(double heading_deg) {
    const double rounded = round(heading_deg * 1e6) / 1e6;
    return rounded >= 360 ? 0 : rounded;
}
