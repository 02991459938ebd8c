/* A viewing on the designer's desk: what its panels share, and each panel's own state. */
#pragma once

#include "viewer/desk/call_finder.h"
#include "viewer/desk/desk_mends.h"
#include "viewer/desk/log_answers.h"
#include "viewer/desk/playtest/page.h"
#include "viewer/desk/search/search_panels.h"
#include "viewer/player/player_view.h"

typedef struct Desk {
    Viewing viewing;
    /* What it takes to open it again. */
    Names paths; /* its storage also holds the names in `options` that the window can change */
    ViewingOptions options;
    const char *flags;  /* from the command line */
    ImportFlags answer; /* which stands in for those, if it has one */
    bool has_answer;
    struct Desk *parent; /* the ghosts that this match was opened from */

    CallFinder call_finder;
    Feed feed;
    TeamRoster roster;
    DeskNotes notes;
    DeskNotes *source_notes; /* one for each of the viewing's sources */
    DeskMends mends;         /* which stand in for those in `options` */
    DeskHeat heat;
    Search search;
    Filter search_filter;
    uint64_t followed_revision; /* the search's, when the heat last took its question */
    bool has_grown;             /* live, since the search was renewed at `searched_s` */
    double searched_s;
    Toolbox toolbox;
    Study study;

    MapPanel map_panel;
    RosterPanel roster_panel;
    ListPanel list_panel;
    Timeline timeline;
    SearchMenu search_menu;
    MomentList moment_list;
    Page page;
    PlayerView player_view; /* for the recap */
} Desk;

/* Reads nothing yet. Other texts than `paths` stay borrowed. NULL when memory ran out. */
Desk *desk_create(const char *const *paths, size_t count, const ViewingOptions *options, const char *flags);
/* Slow. Logs are read by the answer for the first one's columns, if there is one. */
bool desk_load(Desk *desk, const LogAnswers *answers, Progress progress, Problems *problems);
/* Slow. In place of desk_load, makes its ghosts from the matches that `old` has in memory. After success only
 * desk_take_sources may be called on `old`; after failure it is as it was. */
bool desk_regroup(Desk *desk, Desk *old, Progress progress, Problems *problems);
/* Leaves `old` fit only to be closed. */
void desk_take_sources(Desk *desk, Desk *old);
/* The flags that its logs are read with. They borrow from the desk. */
ImportOptions desk_import_options(Desk *desk, const LogAnswers *answers);
/* Closes its parents too. */
void desk_close(Desk *desk);
/* Reads what a live file has gained. True if anything changed. */
bool desk_poll(Desk *desk, Problems *problems);
/* Takes in the close calls that have been found meanwhile. True if anything changed. */
bool desk_poll_calls(Desk *desk, Problems *problems);

/* Its options as they are now, to open something else the same way. They borrow from the desk. */
ViewingOptions desk_options(const Desk *desk);

/* What the map shows and the clock runs on: a reel's stage, or else its own viewing. */
Viewing *desk_stage(Desk *desk);
/* Those that markup goes to, or NULL. */
DeskNotes *desk_notes_in_hand(Desk *desk);
/* Carries out a waiting edit, and keeps the search up with its text. True if anything changed. */
bool desk_settle(Desk *desk, bool is_typing, double wait_s, Problems *problems);
/* Reads the zones and the notes again, after a match that was opened from it may have changed them. */
void desk_take_in_saves(Desk *desk, Problems *problems);
/* Gives the map to the search's moments, or with REEL_OFF back to the match. */
void desk_show_moments(Desk *desk, ReelStyle style, Problems *problems);

void desk_show_playtest(Desk *desk);

/* Whether the panels have asked for slow work, and that work. */
bool desk_is_behind(const Desk *desk, bool is_typing);
void desk_catch_up(Desk *desk, Progress progress, Problems *problems);

/* Lays the panels out over the whole window. Returns where notices belong. */
Rect desk_layout_pass(Desk *desk, Ui *ui, const Preferences *preferences, bool is_fullscreen);
