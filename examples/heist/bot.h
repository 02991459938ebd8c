/* A bot that plays the thief. It sees what a player sees and answers with the same Input. */
#ifndef HEIST_BOT_H
#define HEIST_BOT_H

#include "game.h"

typedef struct {
    Dice dice;
    /* Its temperament, drawn from the seed. */
    double patience_seconds, reaction_seconds, brawling_range;
    int order[ART_COUNT];

    Terrain terrain; /* around the view of `camera` */
    int camera;      /* the one that it believes is active, or -1 */
    Route route;
    Vec goal, retreat;
    double noticed_seconds, waited_seconds, hunted_seconds;
    double replans_at, retreats_until, mingles_until, mingles_again_at;
} Bot;

void bot_init(Bot *bot, uint64_t seed);
Input bot_decide(Bot *bot, const Game *game);

#endif
