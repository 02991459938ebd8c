/* The players' view of a viewing: the map, a few large controls, and the recap with its closing card. */
#pragma once

#include "viewer/player/card/end_card.h"
#include "viewer/player/hud/footer.h"
#include "viewer/player/map_gestures.h"

/* A zeroed one is ready. */
typedef struct {
    Controls controls;
    char badge[128];
    bool has_menu, cannot_close; /* a button for the host's menu; no Close on the card */
    MapView map_view;
    EndCard card;
    Standings standings;
    uint64_t revision; /* of the viewing that the standings are from */
    ScreenPoint dragged_to;
    /* For a caller with a caption of its own: the points that it wants, and the area at whose foot they are.
     */
    double kept_foot;
    Rect caption_area;
    bool shuttling; /* a button is driving the shuttle */
} PlayerView;

/* One pass over the whole canvas. Returns what was chosen, having acted unless Close or the menu. */
CardChoice player_view_pass(PlayerView *player_view, Gui *gui, Viewing *viewing);
void player_view_free(PlayerView *player_view);
/* A size of text and controls that suits a picture of this many pixels. */
double player_view_scale(int32_t width, int32_t height);
