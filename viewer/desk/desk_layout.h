/* The designer's view of a desk. Each panel is one function that draws itself and acts on the pointer. */
#ifndef VIEWER_DESK_DESK_LAYOUT_H
#define VIEWER_DESK_DESK_LAYOUT_H

#include "viewer/desk/app.h"

/* Lays the panels out over the whole window. Returns where notices belong. */
Rect desk_layout_pass(App *app);

void top_bar_pass(App *app, Rect area, double side_width);
/* `inset` is the inset's own place, or empty. */
void map_panel_pass(App *app, Rect area, Rect inset, bool has_side_panel);
void heat_bar_pass(App *app, Rect area);
void ghost_bar_pass(App *app, Rect area);
void roster_panel_pass(App *app, Rect area);
void inspector_pass(App *app, Rect area);
void list_panel_pass(App *app, Rect area);
void transport_pass(App *app, Rect area);
void timeline_pass(App *app, Rect area);

double roster_panel_height(const Desk *desk);
double inspector_height(const Desk *desk, double width);
double transport_height(double width);
/* It stays the same as the selection changes, so that the map holds still. */
double timeline_height(const Desk *desk, double most);

/* Draws a strip of options over the map, and returns the room in it. */
Rect desk_bar(const App *app, Rect area);
/* Takes its place from the left of `*bar`, if it fits. True if it was clicked. */
bool desk_bar_button(App *app, Rect *bar, Button button);

/* `x 37.40   y 12.40`, with the height too if it is asked for. */
Caption position_text(const Desk *desk, WorldPoint pos, bool with_height);
/* Plays a moment of one of the viewing's sources, opening that match if it is one of several. */
void desk_go_to_source(App *app, Errand moment);

#endif
