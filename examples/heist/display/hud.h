/* The goal, the meters and the keys around the museum. */
#ifndef HEIST_HUD_H
#define HEIST_HUD_H

#include "../game.h"
#include "paint.h"

enum { HUD_KEYS_HEIGHT = 44 };

typedef enum { KEYS_PLAYING, KEYS_WATCHING, KEYS_INSTANT_REPLAY, KEYS_RECAP } Keys;

/* The panels and headings, which never change. */
void hud_draw_frame(const Paint *paint);
void hud_draw_status(const Paint *paint, const Game *game);
/* The bar along the bottom of the page. */
void hud_draw_keys(const Paint *paint, Keys keys);
/* The card that explains the game before it starts. */
void hud_draw_briefing(const Paint *paint);

#endif
