/* One match, or several as ghosts, being watched: all that the window, the in-game player and exports share.
 */
#ifndef VIEWER_PLAYER_VIEWING_H
#define VIEWER_PLAYER_VIEWING_H

#include "viewer/analysis/ghosts.h"
#include "viewer/analysis/recap.h"
#include "viewer/playback/clock.h"
#include "viewer/scene/scene.h"

typedef struct {
    MatchOptions match;
    GhostOptions ghosts;
    bool as_ghosts;    /* even a single file, so that its lives can be aligned or filtered */
    bool or_map_alone; /* take a map, or a built-in map's name, in place of a replay */
} ScreeningOptions;

/* A zeroed one is empty. It may be moved in memory. */
typedef struct {
    Match match;
    ARRAY(Match) sources; /* of the ghosts; empty for a single match */
    Ghosts ghosts;
    bool is_map_alone;
    MapAssets assets;
    CloseCalls calls;
    Playback playback;
    View view;

    bool in_recap;
    Recap recap;
    double recap_at_s;

    bool shows_heat;
    Heat heat;
    HeatLayer heat_layer;

    uint64_t
        revision; /* a new number, never used by any screening, whenever something above the clock changes */
} Screening;

/* Of several files, one that cannot be read is skipped with a warning. On failure the screening is empty. */
bool screening_open(Screening *screening, const char *const *paths, size_t count,
                    const ScreeningOptions *options, Problems *problems);
void screening_close(Screening *screening);
/* Reads what a live file has gained. */
LiveChange screening_poll(Screening *screening, Problems *problems);
/* Moves on by real seconds. */
void screening_advance(Screening *screening, double elapsed_s);
/* Whether the picture is changing by itself. */
bool screening_is_moving(const Screening *screening);
/* Call after changing the match or its map by hand. */
void screening_touch(Screening *screening);
/* Borrows from the screening. */
Scene screening_scene(const Screening *screening);

/* Plays the range in `length_s` seconds, from its start. */
void screening_start_recap(Screening *screening, double length_s);
void screening_seek_recap(Screening *screening, double at_s);
/* Back to ordinary playback, from the start. */
void screening_leave_recap(Screening *screening);
bool screening_shows_card(const Screening *screening);

/* Measures heat over the range and shows it. On failure no heat is shown. */
bool screening_show_heat(Screening *screening, HeatOptions options, Progress progress, Problems *problems);
void screening_hide_heat(Screening *screening);
/* False, reported, if writing `output` would replace anything that the screening was read from. */
bool screening_is_spared(const Screening *screening, const char *output, Problems *problems);

/* The matches that heat and ghosts come from: the sources, or the one match. */
size_t screening_source_count(const Screening *screening);
const Match *screening_source(const Screening *screening, size_t index);

/* The name of the file that a ghost came from. */
const char *screening_ghost_file(const Screening *screening, EntityId ghost);

/* The nearest highlight or close call before or after the present time; the start or end if there is none. */
Millis screening_next_highlight(const Screening *screening, int32_t direction);

#endif
