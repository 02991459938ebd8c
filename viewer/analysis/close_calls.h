/* When a camera saw a player of another team, and when it nearly did. docs/analysis.md defines both. */
#pragma once

#include <stdatomic.h>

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
    /* Some are still to be found. Another thread may read the rest once this is false, and not before. */
    atomic_bool is_partial;
    double share_searched; /* while it is partial */
} CloseCalls;

/* A search for them all that can be halted, and then go on from where it was. */
typedef struct CallSearch CallSearch;

typedef struct {
    char text[96];
} CloseCallText;

/* Finds them all. Called again on a match that has grown, it searches only the end. False when memory ran out
 * or `progress` cancelled. */
bool close_calls_update(CloseCalls *calls, const Match *match, Progress progress);
void close_calls_free(CloseCalls *calls);
/* Whether finding them all would keep someone waiting for a first picture. */
bool close_calls_are_slow(const Match *match);

/* Borrows the match. NULL when memory ran out. */
CallSearch *call_search_begin(const Match *match);
/* True once it has finished; false when memory ran out or `progress` halted it. */
bool call_search_run(CallSearch *search, Progress progress);
/* Adds what it has found since the last time, and leaves `calls` partial unless it has finished. False when
 * memory ran out, now or in a run. */
bool call_search_hand_over(CallSearch *search, CloseCalls *calls);
/* NULL is ignored. */
void call_search_free(CallSearch *search);

/* `Seen 0.8 s`, `Near miss by 0.4 m` or `Near miss by 1.2 s`. */
CloseCallText close_call_describe(const CloseCall *call, const Match *match);
/* Only the `0.8 s` or `0.4 m` of that. */
CloseCallText close_call_amount(const CloseCall *call, const Match *match);
