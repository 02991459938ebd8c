/* The command line. */
#ifndef HEIST_SETTINGS_H
#define HEIST_SETTINGS_H

#include "game.h"

typedef struct {
    Rules rules;
    const char *output;
    bool bots, watch, help;
} Settings;

extern const char SETTINGS_HELP[];

/* On a mistake it says so on stderr and returns false. */
bool settings_read(Settings *settings, int count, char **words);

#endif
