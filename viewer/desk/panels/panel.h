/* The desk's panels. Each is one function that draws itself and acts on the pointer, with a struct for what
 * it alone remembers. None knows of another, of the Desk or of the App. */
#pragma once

#include "viewer/desk/desk_heat.h"
#include "viewer/desk/desk_notes.h"
#include "viewer/desk/feed.h"
#include "viewer/desk/panels/time_axis.h"
#include "viewer/desk/scoreline.h"
#include "viewer/desk/search/search.h"
#include "viewer/desk/team_roster.h"
#include "viewer/desk/tools/map_tool.h"
#include "viewer/desk/tools/toolbox.h"
#include "viewer/player/map_gestures.h"
#include "viewer/scene/map_view.h"
#include "viewer/widgets/scroll.h"

/* What panels share. All is borrowed for the pass. */
typedef struct {
    Ui *ui;
    Gui *gui; /* that of `ui` */
    Viewing *viewing;
    Feed *feed;
    TeamRoster *roster;
    DeskNotes *notes;
    DeskHeat *heat;
    Search *search;
    Toolbox *toolbox;
    DeskNotes *notes_in_hand; /* that markup goes to: the match's, or those of a reel's moment; may be NULL */
} PanelContext;

typedef struct {
    const Filter *ghost_filter;
    bool has_parent, is_fullscreen, shows_playtest;
} TopBar;

/* False if the match has a score or rounds, and the bar had no room for them. */
bool top_bar_pass(const TopBar *top_bar, const PanelContext *context, Rect area, double side_width);
/* In the middle of `area`. It cuts the teams' labels short to fit. */
void score_bar_pass(const PanelContext *context, Rect area);
/* 0 for a match with nothing to tally and no rounds. */
double score_bar_width(const PanelContext *context);
void ghost_bar_pass(const GhostOptions *present, const PanelContext *context, Rect area);
void heat_bar_pass(const PanelContext *context, Rect area);
void transport_pass(const PanelContext *context, Rect area);
double transport_height(double width);
/* Takes its place from the right of `*row`, if it fits, and posts `action`. True if it was clicked. */
bool transport_button(const PanelContext *context, Rect *row, Button button, Action action);
/* A name, a slider and a value that is also a button. True while the slider is dragged. */
bool transport_setting(const PanelContext *context, Rect area, const char *name, double *share, Button value,
                       Action on_value);
void transport_speed_setting(const PanelContext *context, Rect area, Playback *playback);
void inspector_pass(const PanelContext *context, Rect area);
double inspector_height(const PanelContext *context, double width);

typedef struct {
    MapView map_view;
    MapTool tool;
    Viewport viewport, compared_viewports[3]; /* of the last pass */
    ScreenPoint dragged_to;
    bool is_pointed_at;
    PlanePoint pointed_at;
} MapPanel;

/* `inset` is the inset's own place, or empty. */
void map_panel_pass(MapPanel *panel, const PanelContext *context, Rect area, Rect inset, bool has_side_panel);
/* Gives the pointer to the tools, and what they leave to the map of `viewing`. */
MapTouch map_panel_touch(MapPanel *panel, const PanelContext *context, Viewing *viewing,
                         const MapViewLayout *layout, const Board *board);
/* A click on no entity and no trail: it chooses a zone, or searches in an area. */
void map_panel_click_ground(const PanelContext *context, const Board *board, PlanePoint at);
/* Where the pointer is, else the selection, else the middle of the view. */
WorldPoint map_panel_place_in_mind(const MapPanel *panel, const Viewing *viewing);

typedef struct {
    Scroll scroll;
    EntityId revealed; /* the selection that was last scrolled into view */
} RosterPanel;

void roster_panel_pass(RosterPanel *panel, const PanelContext *context, Rect area);
/* In whole rows, and two at least. */
double roster_panel_height(const PanelContext *context, double most);
/* What it takes to show the players, however their groups are folded just now. */
double roster_panel_players_height(const PanelContext *context);

typedef struct {
    Scroll scrolls[TAB_COUNT];
    Millis listed_at;     /* the time that the list last scrolled to */
    uint64_t listed_from; /* and the feed that it had then */
    Moments findings;
    uint64_t findings_from;            /* the viewing's revision */
    PlaneBox in_view;                  /* of the map, so that a jump can bring its place there */
    bool opens_search;                 /* in a window too low to keep the search bar in view */
    bool has_roster_tab, shows_roster; /* for a window too narrow to give the roster a place of its own */
} ListPanel;

/* Returns the room that it left for the roster, which is empty unless that tab is open. */
Rect list_panel_pass(ListPanel *panel, const PanelContext *context, Rect area);

typedef struct {
    TimeAxis axis;
    EntityId states_of; /* whose states are in the lanes, */
    size_t first_state; /* and which of them is on top */
    Millis range_anchor;
    bool marks_range, is_scrubbing;
} Timeline;

void timeline_pass(Timeline *panel, const PanelContext *context, Rect area);
/* It stays the same as the selection changes, so that the map holds still. */
double timeline_height(const PanelContext *context, double most);

/* For the panels' own use. */

/* Draws a strip of options over the map, and returns the room in it. */
Rect panel_bar(const PanelContext *context, Rect area);
/* Takes its place from the left of `*bar`, if it fits. True if it was clicked. */
bool panel_bar_button(const PanelContext *context, Rect *bar, const char *name, const char *label,
                      const char *tip, bool is_on);
/* `x 37.40   y 12.40`, with the height too if it is asked for. */
Caption position_text(const PanelContext *context, WorldPoint pos, bool with_height);
/* The colour of one of the replay's occupants, or a neutral one for NO_INDEX. */
Color occupant_color(const Replay *replay, uint32_t occupant);
/* That of the moment's dot, icon or cross. */
Color item_color(const Moment *item, const Viewing *viewing);
/* Whether the search bar has the focus or holds terms, so that a click on anything should add its own. */
bool panel_is_searching(const PanelContext *context);
/* Searches the heat's spot, for what the heat is of. */
void panel_search_spot(const PanelContext *context);
void panel_search_entity(const PanelContext *context, const Entity *entity);
/* Plays a moment of one of the viewing's sources, opening that match if it is one of several. */
void panel_go_to_source(const PanelContext *context, Errand moment);
