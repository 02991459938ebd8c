/* One entity's points in order of time. A run is a stretch of them joined by lines; lives and teleports
 * start new runs. Positions are kept exactly, in 20 bytes a point while they are whole thousandths within
 * ±2 million, and in 32 from the first that is not. A finished track can be packed smaller. */
#pragma once

#include <assert.h>

#include "formats/base/geometry.h"
#include "formats/base/millis.h"

typedef struct {
    Millis t;
    WorldPoint pos;
    double heading_deg; /* from 0 up to 360, to a millionth; NAN if none has been given */
    bool starts_run;
} TrackPoint;

typedef struct {
    int32_t t;
    uint32_t heading_microdeg : 31, starts_run : 1;
} PointHead;

typedef struct {
    PointHead head;
    int32_t thousandths[3];
} CompactPoint;

typedef struct {
    PointHead head;
    WorldPoint pos;
} WidePoint;

typedef struct PackedTrack PackedTrack;

/* A zeroed track is empty. At most one of the three forms exists. */
typedef struct {
    CompactPoint *compact;
    WidePoint *wide;
    PackedTrack *packed;
    size_t count, capacity;
} Track;

#define TRACK_NO_HEADING 0x7fffffffU

void track_free(Track *track);
/* Room for that many points in all. False when memory ran out, which leaves it as it was. */
bool track_reserve(Track *track, size_t wanted);
/* Makes it about a fifth of the size and slower to read, if it can. Nothing can be appended afterwards. */
void track_pack(Track *track);
/* If `other` is packed and has the very same points, the track gives up its own and shares those. Either may
 * be freed first, though not both at once. */
void track_share_if_same(Track *track, const Track *other);
void track_packed_release(PackedTrack *packed);
__attribute__((pure)) int32_t track_packed_time(const PackedTrack *packed, size_t index);
__attribute__((pure)) PointHead track_packed_head(const PackedTrack *packed, size_t index);
__attribute__((pure)) WorldPoint track_packed_position(const PackedTrack *packed, size_t index);

/* How many points are at or before `t`. */
size_t track_count_until(const Track *track, Millis t);
/* Where the entity is at `t`, given that `index` is the last point at or before it. */
TrackPoint track_between(const Track *track, size_t index, Millis t);

/* For writing out what was interpolated: 2.6 in place of 2.5999999999999996. A heading of NAN stays NAN. */
WorldPoint track_tidy_position(WorldPoint pos);
double track_tidy_heading(double heading_deg);

static inline PointHead track_head(const Track *track, size_t index) {
    if (__builtin_expect(track->compact != NULL, 1)) return track->compact[index].head;
    return track->wide ? track->wide[index].head : track_packed_head(track->packed, index);
}

static inline Millis track_time(const Track *track, size_t index) {
    if (__builtin_expect(track->compact != NULL, 1)) return track->compact[index].head.t;
    return track->wide ? track->wide[index].head.t : track_packed_time(track->packed, index);
}

static inline WorldPoint track_position(const Track *track, size_t index) {
    if (__builtin_expect(!track->compact, 0))
        return track->wide ? track->wide[index].pos : track_packed_position(track->packed, index);
    const int32_t *thousandths = track->compact[index].thousandths;
    return (WorldPoint){thousandths[0] / 1000.0, thousandths[1] / 1000.0, thousandths[2] / 1000.0};
}

static inline double track_heading(const Track *track, size_t index) {
    const uint32_t microdeg = track_head(track, index).heading_microdeg;
    return microdeg == TRACK_NO_HEADING ? NAN : microdeg / 1e6;
}

static inline TrackPoint track_point(const Track *track, size_t index) {
    const PointHead head = track_head(track, index);
    return (TrackPoint){head.t, track_position(track, index), track_heading(track, index), head.starts_run};
}

/* Appending is inline because importing a log does little else. */

#define TRACK_COMPACT_REACH 2e6

static inline bool track_to_thousandths(double value, int32_t *thousandths) {
    *thousandths = 0;
    if (value == 0) return true;
    if (!(fabs(value) < TRACK_COMPACT_REACH)) return false;
    *thousandths = (int32_t)(value * 1000.0 + copysign(0.5, value));
    return *thousandths / 1000.0 == value;
}

__attribute__((always_inline)) static inline bool track_compress(WorldPoint pos, int32_t *thousandths) {
    return track_to_thousandths(pos.x, &thousandths[0]) && track_to_thousandths(pos.y, &thousandths[1]) &&
           track_to_thousandths(pos.z, &thousandths[2]);
}

/* Takes the coordinates one by one, which spares its callers building a struct in memory for every point. */
bool track_append_slowly(Track *track, PointHead head, double x, double y, double z);

/* `heading_deg` is from 0 up to 360, or NAN. */
static inline uint32_t track_microdegrees(double heading_deg) {
    if (isnan(heading_deg)) return TRACK_NO_HEADING;
    const uint32_t microdeg = (uint32_t)(heading_deg * 1e6 + 0.5);
    return microdeg < 360000000U ? microdeg : 0;
}

/* `head` is no earlier than the last. False when memory ran out. */
__attribute__((always_inline)) static inline bool track_append_head(Track *track, PointHead head,
                                                                    WorldPoint pos) {
    CompactPoint *next =
        track->compact && track->count < track->capacity ? &track->compact[track->count] : NULL;
    if (!next || !track_compress(pos, next->thousandths))
        return track_append_slowly(track, head, pos.x, pos.y, pos.z);
    /* A hundred tracks grow side by side, which is more than the processor follows by itself. */
    if (track->count + 4 < track->capacity) __builtin_prefetch(next + 4, 1);
    next->head = head;
    track->count++;
    return true;
}
