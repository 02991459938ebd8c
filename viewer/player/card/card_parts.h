/* The end card's parts. Each measures once for a match, and draws into the place that it is given. */
#pragma once

#include "viewer/player/card/end_card.h"

typedef struct {
    char result[512], about[1024];
    ScoreText score;
    Color color;
} Headline;

Headline card_headline(const Hud *hud, const Scoreboard *board);
void card_headline_draw(const Hud *hud, const Scoreboard *board, Rect place);

/* After the scoreboard. */
void card_map_measure(EndCard *card, const Hud *hud);
void card_map_draw(EndCard *card, const Hud *hud, Rect place);

/* After the scoreboard. Leaves no lines if there is nothing to chart. */
void card_chart_measure(EndCard *card, const Hud *hud);
void card_chart_draw(const LeadChart *chart, const Hud *hud, Rect place);

ScoreText card_table_cell(const Hud *hud, const Scoreboard *board, size_t row, size_t column);
/* Between which its rows all fit, and are as far apart as looks well. */
double card_table_least_height(const EndCard *card, const Hud *hud);
double card_table_most_height(const EndCard *card, const Hud *hud);
/* What does not fit scrolls if `can_scroll`, and is summed up if not. */
void card_table_pass(EndCard *card, Gui *gui, const Hud *hud, Rect place, bool can_scroll);

/* Returns the stop that was clicked, or NULL. */
const Stretch *card_moments_pass(EndCard *card, Gui *gui, const Hud *hud, Rect place, bool can_play);

/* A small heading, off the top of `*place`. */
static inline void card_heading(const Painter *painter, Rect *place, const char *text) {
    paint_text(painter, rect_take_top(place, 26), text, text_bold(THEME_SIZE_TINY, THEME_TEXT_FAINT));
}
