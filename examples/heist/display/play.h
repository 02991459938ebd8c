/* The main loop in a window: briefing, game, instant replay and recap. */
#ifndef HEIST_PLAY_H
#define HEIST_PLAY_H

#include "../bot.h"
#include "../recording.h"
#include "window.h"

/* Runs until the player quits. `bot` plays the thief, or is NULL. False if the window failed. */
bool play_in_window(Window *window, Game *game, Recording *recording, Bot *bot);

#endif
