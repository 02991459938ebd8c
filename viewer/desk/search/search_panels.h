/* The panels of a search. They follow the rules of panel.h. */
#pragma once

#include "viewer/desk/panels/panel.h"
#include "viewer/desk/search/search_menu.h"
#include "viewer/desk/search/thumbnails.h"

#define SEARCH_BAR_HEIGHT 42

void search_bar_pass(SearchMenu *menu, const PanelContext *context, Rect area, double side_width);

typedef struct {
    Scroll scroll;
    Thumbnails thumbnails;
    uint64_t listed_from; /* a hash of the question and the order */
    size_t revealed;      /* the reel's moment that was last scrolled into view */
    bool shows_match;     /* the roster and the match's own lists, in place of the moments */
} MomentList;

/* Returns the room that it left for the match's panels, which is empty unless that tab is open. */
Rect moment_list_pass(MomentList *panel, const PanelContext *context, Rect area);

/* In place of the map panel's own pass and of the transport and timeline, while a reel is on. */
void reel_map_pass(MapPanel *panel, const PanelContext *context, Rect area);
/* True while the pointer holds the clock. */
bool reel_transport_pass(const PanelContext *context, Rect area);
double reel_transport_height(Rect window);
