/* One match, or several as ghosts, being watched: what the window, the player and exports share. */
#pragma once

#include "viewer/analysis/find/find.h"
#include "viewer/analysis/find/vocabulary.h"
#include "viewer/analysis/ghosts.h"
#include "viewer/analysis/recap.h"
#include "viewer/playback/clock.h"
#include "viewer/scene/scene.h"

typedef struct {
    MatchOptions match;
    GhostOptions ghosts;
    bool as_ghosts;    /* even a single file, so that its lives can be aligned or filtered */
    Source *source;    /* read in place of a single path; not with `match.live` */
    bool or_map_alone; /* take a map, or a built-in map's name, in place of a replay */
    bool defers_calls; /* leave the close calls partial, and none found, if they are slow; not of a live match
                        */
} ViewingOptions;

/* How much of a viewing is another's, and so not its own to close or change. */
typedef enum { LOAN_NONE, LOAN_OF_MATCH, LOAN_OF_ALL } Loan;

typedef ARRAY(Match) Matches;

/* A zeroed one is empty. It may be moved in memory. */
typedef struct {
    Match match;
    Matches sources;     /* of the ghosts; empty for a single match */
    bool shares_sources; /* with the viewing that it was regrouped from, which owns them */
    Ghosts ghosts;
    GhostLabels ghost_labels;
    bool is_map_alone;
    MapAssets assets;
    CloseCalls calls;
    Story story;
    Playback playback;
    View view;

    bool in_recap;
    Recap recap;
    double recap_at_s;
    bool is_calm;         /* the recap keeps the whole map in view */
    double encore_ends_s; /* when the stop that is being played again gives way to the card; else 0 */

    bool has_shot; /* which stands in for the whole map */
    Shot shot;
    Loan loan;

    bool shows_heat;
    Heat heat;
    HeatLayer heat_layer;

    uint64_t
        revision; /* a new number, never used by any viewing, whenever something above the clock changes */
} Viewing;

/* Of several files, one that cannot be read is skipped with a warning. On failure the viewing is empty. */
bool viewing_open(Viewing *viewing, const char *const *paths, size_t count, const ViewingOptions *options,
                  Problems *problems);
/* Ghosts of the same matches as `old`'s, by options that differ in their `ghosts` and mends, without reading
 * the files again. The matches are changed to suit, so `old` cannot be used until it is given them back, as
 * it must be on failure too, or they are taken for good. */
bool viewing_regroup(Viewing *viewing, const Viewing *old, const ViewingOptions *options, Problems *problems);
/* `options` are those that it was opened with. */
bool viewing_restore_sources(const Viewing *old, const ViewingOptions *options, Problems *problems);
/* Leaves `old` fit only to be closed. */
void viewing_take_sources(Viewing *viewing, Viewing *old);
/* Another look at what is open in `owner`: at one of its sources, or with NO_INDEX at its own match. It has
 * its own clock and view, and must be closed before the owner changes. False when memory ran out. */
bool viewing_borrow(Viewing *viewing, const Viewing *owner, uint32_t source);
void viewing_close(Viewing *viewing);
/* Reads what a live file has gained. */
LiveChange viewing_poll(Viewing *viewing, Problems *problems);
/* Moves on by real seconds. */
void viewing_advance(Viewing *viewing, double elapsed_s);
/* Whether the picture is changing by itself. */
bool viewing_is_moving(const Viewing *viewing);
/* Call after changing the match or its map by hand. */
void viewing_touch(Viewing *viewing);
/* Borrows from the viewing. */
Scene viewing_scene(const Viewing *viewing);

/* Moves a follow along with it. */
void viewing_select(Viewing *viewing, EntityId id);
/* NULL unless it has ever lived. */
const Entity *viewing_selection(const Viewing *viewing);

/* Plays the range in `length_s` seconds, from its start. It tells of the close calls that have been found. */
void viewing_start_recap(Viewing *viewing, double length_s);
void viewing_seek_recap(Viewing *viewing, double at_s);
/* To a time of the match, in a recap or out of one. */
void viewing_seek(Viewing *viewing, Millis t);
/* Plays one of its stops again, at half the pace, and then shows the card. */
void viewing_play_encore(Viewing *viewing, const Stretch *stop);
/* What the recap's highlights refer to. Borrows from the viewing. */
Telling viewing_telling(const Viewing *viewing);
/* Back to ordinary playback, from the start. */
void viewing_leave_recap(Viewing *viewing);
bool viewing_shows_card(const Viewing *viewing);

/* Measures heat over the range and shows it. On failure no heat is shown. */
bool viewing_show_heat(Viewing *viewing, HeatOptions options, Progress progress, Problems *problems);
void viewing_hide_heat(Viewing *viewing);
/* False, reported, if writing `output` would replace anything that the viewing was read from. */
bool viewing_is_spared(const Viewing *viewing, const char *output, Problems *problems);

/* The matches that heat and ghosts come from: the sources, or the one match. */
size_t viewing_source_count(const Viewing *viewing);
const Match *viewing_source(const Viewing *viewing, size_t index);

/* Both go through those, and are false when memory ran out or `progress` cancelled. */
bool viewing_find(const Viewing *viewing, const Query *query, const Filter *filter, FoundList *found,
                  Progress progress);
bool viewing_list_names(const Viewing *viewing, Vocabulary *vocabulary);

/* The name of the file that a ghost came from. */
const char *viewing_ghost_file(const Viewing *viewing, EntityId ghost);

/* The nearest highlight or close call before or after the present time; the start or end if there is none. */
Millis viewing_next_highlight(const Viewing *viewing, int32_t direction);
