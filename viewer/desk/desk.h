/* A screening on the designer's desk, with everything that the panels keep about it. */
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

typedef struct Review {
    Screening screening;
    Names texts;       /* copies of the paths and names that the screening and `heat_options` borrow */
    size_t path_count; /* the first of `texts` */
    ScreeningOptions options;
    const char *flags;     /* the command line's options that it takes to open these files again */
    struct Review *parent; /* the ghosts that this match was opened from */

    Notes notes;
    bool takes_notes;
    uint64_t rescue_mark; /* in the name of a rescued copy, so that it never replaces an earlier one */
    Findings findings;
    uint64_t findings_from; /* the screening's revision */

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

    Stage stage;
    Theater theater;
    ScreenPoint dragged_to;
    Viewport viewport; /* of the last pass */
    bool points_at_map;
    PlanePoint pointed_at;
} Review;

/* NULL on failure. It copies `paths` and the names that the window can change; other texts stay borrowed. */
Review *review_open(const char *const *paths, size_t count, const ScreeningOptions *options,
                    const char *flags, Problems *problems);
/* Closes its parents too. */
void review_close(Review *review);
/* Reads what a live file has gained. True if anything changed. */
bool review_poll(Review *review, Problems *problems);
/* Does the slow work that the panels have asked for. True if there was any. */
bool review_catch_up(Review *review, Progress progress, Problems *problems);

/* Moves a follow along with it. */
void review_select(Review *review, EntityId id);
void review_follow(Review *review, EntityId id);
const Entity *review_selection(const Review *review);
bool review_is_filtered(const Review *review);
/* A copy that outlives a live match's own texts. NULL for NULL, or when memory ran out. */
const char *review_keep_text(Review *review, const char *text);
/* Seeks there, and brings `pos`, which may be NULL, into view if it is out of it. */
void review_jump(Review *review, Millis t, const WorldPoint *pos);
/* Where the pointer is, else the selection, else the middle of the view. */
WorldPoint review_place_in_mind(const Review *review);

/* Both save at once. If the file cannot be written, they say so and keep a copy in the settings folder. */
void review_add_note(Review *review, Millis t, const char *text, WorldPoint pos, Problems *problems);
void review_remove_note(Review *review, size_t index, Problems *problems);

#endif
