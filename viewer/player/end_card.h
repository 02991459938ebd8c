/* The card that closes a recap: the result, every route, and a few figures. */
#pragma once

#include "viewer/player/viewing.h"
#include "viewer/widgets/gui.h"

#define CARD_MOST_PLAYERS 12

typedef enum { CARD_NO_CHOICE, CARD_WATCH_AGAIN, CARD_REVIEW, CARD_CLOSE } CardChoice;

typedef struct {
    uint32_t entity, occupant;
    double distance;
    size_t times_seen;
    const CloseCall *closest; /* near miss, or NULL */
} PlayerFigures;

/* A zeroed one is ready. */
typedef struct {
    SceneCache routes;
    uint64_t revision; /* of the viewing that the figures are from */
    PlayerFigures players[CARD_MOST_PLAYERS];
    size_t listed_count, player_count;
} EndCard;

CardChoice end_card_pass(EndCard *card, Gui *gui, const Viewing *viewing, Rect area, bool has_buttons);
void end_card_free(EndCard *card);
