/* A viewing on the designer's desk, with everything that the panels keep about it. */
#ifndef VIEWER_DESK_DESK_H
#define VIEWER_DESK_DESK_H

#include "viewer/analysis/findings.h"
#include "viewer/desk/feed.h"
#include "viewer/desk/panels/time_axis.h"
#include "viewer/desk/team_roster.h"
#include "viewer/desk/tools/image_alignment.h"
#include "viewer/player/player_view.h"
#include "viewer/widgets/text_field.h"

typedef enum { TAB_EVENTS, TAB_KINDS, TAB_FINDINGS, TAB_MOMENTS, TAB_COUNT } ListTab;

/* What the heat was last measured over, to notice when it must be measured again. */
typedef struct {
    Millis from, to;
    int32_t floor;
} HeatScope;

typedef struct Desk {
    Viewing viewing;
    Names texts;       /* copies of the paths and names that the viewing and `heat_options` borrow */
    size_t path_count; /* the first of `texts` */
    ViewingOptions options;
    const char *flags;   /* the command line's options that it takes to open these files again */
    struct Desk *parent; /* the ghosts that this match was opened from */

    Notes notes;
    bool takes_notes;
    uint64_t rescue_mark; /* in the name of a rescued copy, so that it never replaces an earlier one */
    Findings findings;
    uint64_t findings_from; /* the viewing's revision */

    bool wants_heat, heat_is_stale;
    CameraMode mode_before_heat;
    HeatOptions heat_options;
    HeatScope heat_scope;
    PlaneBox hot_spot;
    bool wants_moments;
    HeatMoments moments;
    const char *compare_key;
    bool shows_comparison;
    Comparison comparison;
    HeatLayer compared[3];
    Viewport compared_viewports[3];

    Feed feed;
    TextField filter;
    uint32_t only_kind; /* or NO_INDEX */
    bool only_selected;
    ListTab tab;
    Scroll scrolls[TAB_COUNT];
    Millis listed_at;     /* the time that the list last scrolled to */
    uint64_t listed_from; /* and the feed that it had then */
    TeamRoster roster;
    TimeAxis axis;
    size_t first_state; /* of the selection's, in the lanes */
    Millis range_anchor;
    bool marks_range, is_scrubbing;
    ImageAlignment alignment;

    MapView map_view;
    PlayerView player_view;
    ScreenPoint dragged_to;
    Viewport viewport; /* of the last pass */
    bool points_at_map;
    PlanePoint pointed_at;
} Desk;

/* NULL on failure. It copies `paths` and the names that the window can change; other texts stay borrowed. */
Desk *desk_open(const char *const *paths, size_t count, const ViewingOptions *options, const char *flags,
                Problems *problems);
/* Closes its parents too. */
void desk_close(Desk *desk);
/* Reads what a live file has gained. True if anything changed. */
bool desk_poll(Desk *desk, Problems *problems);
/* Does the slow work that the panels have asked for. True if there was any. */
bool desk_catch_up(Desk *desk, Progress progress, Problems *problems);

/* Moves a follow along with it. */
void desk_select(Desk *desk, EntityId id);
void desk_follow(Desk *desk, EntityId id);
const Entity *desk_selection(const Desk *desk);
bool desk_is_filtered(const Desk *desk);
/* A copy that outlives a live match's own texts. NULL for NULL, or when memory ran out. */
const char *desk_keep_text(Desk *desk, const char *text);
/* Seeks there, and brings `pos`, which may be NULL, into view if it is out of it. */
void desk_jump(Desk *desk, Millis t, const WorldPoint *pos);
/* Where the pointer is, else the selection, else the middle of the view. */
WorldPoint desk_place_in_mind(const Desk *desk);

/* Both save at once. If the file cannot be written, they say so and keep a copy in the settings folder. */
void desk_add_note(Desk *desk, Millis t, const char *text, WorldPoint pos, Problems *problems);
void desk_remove_note(Desk *desk, size_t index, Problems *problems);

#endif
