/* The bar along the bottom of the players' view: its buttons, and the progress through the match or the
 * recap. */
#pragma once

#include "viewer/player/hud/hud.h"
#include "viewer/widgets/gui.h"

typedef enum {
    CONTROLS_SIMPLE,
    CONTROLS_SHUTTLE, /* rewind and play work while held */
    CONTROLS_NONE,
    CONTROLS_BARE
} Controls;

/* `*shuttling` remembers whether a button is driving the shuttle. True if the menu was asked for. */
bool footer_pass(Gui *gui, const Hud *hud, Viewing *viewing, Rect bar, Controls controls, bool *shuttling);
