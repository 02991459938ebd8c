/* What the players' view draws around and over the map. All of it is a function of the viewing's time. */
#pragma once

#include "viewer/analysis/standings.h"
#include "viewer/player/viewing.h"
#include "viewer/raster/painter.h"

#define HUD_MARGIN 16
#define TEAM_CARD_WIDTH 200
#define FEED_ROW_HEIGHT 35
#define FEED_MOST_ROWS 5
#define CAPTION_HEIGHT 54

/* Everything is borrowed. */
typedef struct {
    const Painter *painter;
    const Viewing *viewing;
    const Standings *standings;
    Scene scene;
    bool has_menu, cannot_close; /* as the host has it */
} Hud;

#define HUD_MENU_BUTTON ((Button){"menu", .look = BUTTON_OUTLINED, .size = 22, .glyph = "more_horiz"})

static inline const char *hud_word(const Hud *hud, Word word) {
    return words_text(hud->viewing->match.words, word);
}

double score_bar_height(const Hud *hud, double width);
/* `badge` may be empty. */
void score_bar_draw(const Hud *hud, Rect bar, const char *badge);

/* There are two stacks of cards: 0 for the left and 1 for the right. Each stands on the bottom of its column,
 * and takes this much of it. */
double team_cards_height(const Hud *hud, size_t stack, double room);
void team_cards_draw(const Hud *hud, size_t stack, Rect column);

/* Who did what to whom, newest on top, against the right of `column`. Returns what the rows cover. With a
 * painter that draws nothing, it only measures. */
Rect story_feed_draw(const Hud *hud, Rect column);

/* The words of the recap's present stop, in the middle of `line`. Returns what they cover. */
Rect caption_draw(const Hud *hud, Rect line);

/* The colours of whoever did it, and of an entity; the entity may be unknown. */
Color hud_highlight_color(const Hud *hud, const Highlight *highlight);
Color hud_entity_color(const Hud *hud, EntityId id, Millis t);
/* A plain star stands in for an icon that is not known. */
void hud_highlight_icon(const Hud *hud, const Highlight *highlight, ScreenPoint center, double size,
                        Color color);
