/* A viewing on the designer's desk: what its panels share, and each panel's own state. */
#pragma once

#include "viewer/desk/desk_mends.h"
#include "viewer/desk/panels/panel.h"
#include "viewer/player/player_view.h"

typedef struct Desk {
    Viewing viewing;
    /* What it takes to open it again. */
    Names paths; /* its storage also holds the names in `options` that the window can change */
    ViewingOptions options;
    const char *flags;   /* from the command line */
    struct Desk *parent; /* the ghosts that this match was opened from */

    Feed feed;
    TeamRoster roster;
    DeskNotes notes;
    DeskMends mends; /* which stand in for those in `options` */
    DeskHeat heat;

    MapPanel map_panel;
    RosterPanel roster_panel;
    ListPanel list_panel;
    Timeline timeline;
    PlayerView player_view; /* for the recap */
} Desk;

/* Reads nothing yet. Other texts than `paths` stay borrowed. NULL when memory ran out. */
Desk *desk_create(const char *const *paths, size_t count, const ViewingOptions *options, const char *flags);
/* Slow. */
bool desk_load(Desk *desk, Progress progress, Problems *problems);
/* Closes its parents too. */
void desk_close(Desk *desk);
/* Reads what a live file has gained. True if anything changed. */
bool desk_poll(Desk *desk, Problems *problems);

/* Its options as they are now, to open something else the same way. They borrow from the desk. */
ViewingOptions desk_options(const Desk *desk);

/* Whether the panels have asked for slow work, and that work. */
bool desk_is_behind(const Desk *desk);
void desk_catch_up(Desk *desk, Progress progress, Problems *problems);

/* Lays the panels out over the whole window. Returns where notices belong. */
Rect desk_layout_pass(Desk *desk, Ui *ui, bool is_fullscreen);
