/* The card that closes a recap: who won, who did best, where it was fought, and the moments to see again. */
#pragma once

#include "viewer/analysis/flows.h"
#include "viewer/analysis/scoreboard.h"
#include "viewer/player/hud/hud.h"
#include "viewer/widgets/scroll.h"

#define CARD_MOMENTS 3
#define CHART_STEPS 240

typedef enum { CARD_NO_CHOICE, CARD_WATCH_AGAIN, CARD_REVIEW, CARD_CLOSE, CARD_MENU } CardChoice;

/* How the sides stood all through the match; with no two sides, the players with the most kills. */
typedef struct {
    Tally tally;
    size_t line_count;
    Color colors[MOST_SIDES];
    double values[MOST_SIDES][CHART_STEPS + 1];
} LeadChart;

/* A zeroed one is ready. */
typedef struct {
    uint64_t revision; /* of the viewing that the rest is from */
    Scoreboard board;
    bool is_tangle; /* so flows stand in for the routes */
    Flows flows;
    LeadChart chart;
    Scroll scroll;
    SceneCache map, thumbnails[CARD_MOMENTS];
} EndCard;

/* Fills the canvas. Sets `*encore` if one of the recap's stops was chosen to be played again. */
CardChoice end_card_pass(EndCard *card, Gui *gui, const Hud *hud, bool has_buttons, const Stretch **encore);
void end_card_free(EndCard *card);
