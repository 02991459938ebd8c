/* When a camera saw a player of another team, and when it nearly did. docs/analysis.md defines both. */
#pragma once

#include "viewer/playback/match.h"

typedef enum { CLOSE_CALL_SEEN, CLOSE_CALL_NEAR_MISS } CloseCallKind;

typedef enum { MARGIN_NONE, MARGIN_DISTANCE, MARGIN_TIME } MarginKind;

typedef struct {
    Millis start, end;
    Millis closest; /* the moment of the smallest margin; the start of a sighting */
    CloseCallKind kind;
    uint32_t entity; /* index in the replay's entities */
    uint32_t camera; /* index in the match's cameras */
    MarginKind margin_kind;
    double margin;    /* world units or seconds */
    double closeness; /* the margin as a share of the most that counts, to rank the two kinds: 0 is closest */
    WorldPoint pos;   /* of the player at `closest` */
} CloseCall;

/* In order of `start`. A zeroed one is empty. */
typedef struct {
    ARRAY(CloseCall) list;
    Millis searched_until;
} CloseCalls;

typedef struct {
    char text[96];
} CloseCallText;

/* Finds them all. Called again on a match that has grown, it searches only the end. False when memory ran out
 * or `progress` cancelled. */
bool close_calls_update(CloseCalls *calls, const Match *match, Progress progress);
void close_calls_free(CloseCalls *calls);
/* `Seen 0.8 s`, `Near miss by 0.4 m` or `Near miss by 1.2 s`. */
CloseCallText close_call_describe(const CloseCall *call, const Match *match);
/* Only the `0.8 s` or `0.4 m` of that. */
CloseCallText close_call_amount(const CloseCall *call, const Match *match);
