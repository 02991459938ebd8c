/* The players' view of a viewing: the map, a few large controls, and the recap with its closing card. */
#pragma once

#include "viewer/player/end_card.h"
#include "viewer/player/map_gestures.h"

typedef enum {
    CONTROLS_SIMPLE,
    CONTROLS_SHUTTLE, /* rewind and play work while held */
    CONTROLS_NONE,
    CONTROLS_BARE
} Controls;

/* A zeroed one is ready. */
typedef struct {
    Controls controls;
    char badge[128];
    MapView map_view;
    EndCard card;
    ScreenPoint dragged_to;
    bool shuttling; /* a button is driving the shuttle */
} PlayerView;

/* One pass over the whole canvas. Returns what was chosen on the recap's card, having acted unless Close. */
CardChoice player_view_pass(PlayerView *player_view, Gui *gui, Viewing *viewing);
void player_view_free(PlayerView *player_view);
/* A size of text and controls that suits a picture of this many pixels. */
double player_view_scale(int32_t width, int32_t height);
