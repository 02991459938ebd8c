/* What a reel looks like, in the window and in an export alike. Rectangles are in points. */
#pragma once

#include "viewer/player/player_view.h"
#include "viewer/player/reel/reel.h"

#define REEL_CAPTION_ROOM 84

/* The caption of the moment that plays, at the foot of `area`. Returns what it covers. */
Rect reel_caption_draw(const Reel *reel, const Painter *painter, Rect area);
/* `−0.4 s`. */
TimeText reel_clock_text(Millis clock, int32_t decimals);
/* The whole canvas, with no controls. */
void reel_view_draw(Reel *reel, PlayerView *player_view, Gui *gui);
