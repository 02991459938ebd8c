/* Follows one player past one camera, look by look, and notes the close calls. It can stop after any look. */
#pragma once

#include "viewer/analysis/exposure.h"

typedef ARRAY(Watch) Watches;

/* The stretch of one kind that a scan is in. */
typedef struct {
    ExposureKind kind;
    Millis start;
    Exposure closest;
    bool follows_sighting;
} ScanStretch;

typedef struct {
    Stakeout stakeout;
    Millis least_end; /* calls that end before this are not noted */
    Millis end;       /* of the player's part in the match */
    Exposure look;    /* the latest */
    ScanStretch stretch;
} CallScan;

/* By camera, then by time. False when memory ran out. */
bool watches_list(Watches *watches, const Match *match);
/* Of the camera whose watches begin at `first`. */
Stakeout stakeout_of(const Match *match, const Entity *player, const Watches *watches, size_t first,
                     ViewMargin *view);
/* The same for a stakeout and for the calls that it yields. */
uint64_t stakeout_key(const Stakeout *stakeout);
uint64_t close_call_key(const CloseCall *call);

CallScan call_scan_begin(const Stakeout *stakeout, Exposure first_look, Millis least_end);
/* Takes the next look, while `look.t` is before `end`. Both are false when memory ran out. */
bool call_scan_step(CallScan *scan, CloseCalls *calls);
/* Ends the stretch at the latest look. */
bool call_scan_finish(CallScan *scan, CloseCalls *calls);
/* By start, then by camera and entity. */
void close_calls_sort(CloseCalls *calls);
