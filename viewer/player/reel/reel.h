/* A search's moments being watched: one after another, or all together on one clock. */
#pragma once

#include "viewer/analysis/find/overlay.h"
#include "viewer/player/actions.h"

#define REEL_USUAL_BEFORE_MS 5000
#define REEL_USUAL_AFTER_MS 1000

typedef enum { REEL_OFF, REEL_IN_TURN, REEL_TOGETHER } ReelStyle;

/* Where the moments' matches are. Everything is borrowed. */
typedef struct {
    const Viewing *viewing; /* that has them open; or NULL, and each is read when its turn comes: */
    const char *const *paths;
    size_t path_count;
    MatchOptions options;
    Notes *notes; /* one for each path, opened as they are needed; NULL to do without */
} ReelSource;

/* Set the first five, and start it. */
typedef struct {
    ReelSource source;
    const Query *query;
    const FoundList *found;
    Millis before, after;
    char field[LIMIT_NAME_BYTES + 1]; /* of the band; if empty, one is chosen */

    ReelStyle style;
    size_t index;    /* of the moment that plays, or that stands out from the rest */
    Viewing stage;   /* its match; together, just a map and a clock */
    uint32_t staged; /* which match that is */
    Millis zero;     /* the stage's time when the moment starts */
    Overlay overlay; /* of that moment, or of all */
    bool loops;
} Reel;

/* From the start of that moment. It may have been running, and then keeps its speed. On failure it is off. */
bool reel_start(Reel *reel, ReelStyle style, size_t index, Problems *problems);
/* The same, where it stands: after its margins, its field or its matches have changed. */
bool reel_refresh(Reel *reel, Problems *problems);
void reel_stop(Reel *reel);
/* Together, this only changes which stands out. */
void reel_go_to(Reel *reel, size_t index, Problems *problems);

/* Moves on by real seconds, and into the next moment. */
void reel_advance(Reel *reel, double elapsed_s, Problems *problems);
/* As viewing_act. Highlights are the moments. */
void reel_act(Reel *reel, Action action, Problems *problems);
/* How long it all takes at its speed, and going to so many seconds into that. */
double reel_length_s(const Reel *reel);
bool reel_seek(Reel *reel, double at_s, Problems *problems);

/* The part of its match that a moment is shown with. */
TimeRange reel_clip(const Reel *reel, const Found *moment);
/* Together, a selection's moments are played whole: this is the longest. 0 for any other query's. */
Millis reel_whole_length(const Reel *reel);
size_t reel_match_count(const Reel *reel);
/* The moment's file, as `seed-17`. */
Path reel_match_name(const Reel *reel, const Found *moment);

static inline const Found *reel_moment(const Reel *reel) {
    return &reel->found->items[reel->index];
}

/* From the start of the moment. */
static inline Millis reel_clock(const Reel *reel) {
    return reel->stage.playback.t - reel->zero;
}
