#include "viewer/player/card/card_parts.h"

#define BUTTON_HEIGHT 44
#define GAP 10

/* A part that the match has no use for, or the canvas no room, is empty. */
typedef struct {
    Rect headline, map, chart, table, moments, buttons;
} Places;

static void measure(EndCard *card, const Hud *hud) {
    const Viewing *viewing = hud->viewing;
    card->revision = viewing->revision;
    scoreboard_build(&card->board, &viewing->match, &viewing->story, hud->standings, &viewing->recap);
    card_map_measure(card, hud);
    card_chart_measure(card, hud);
}

/* Off the bottom, with a gap above it. */
static Rect take_part(Rect *area, double height) {
    const Rect part = rect_take_bottom(area, height);
    if (height > 0) rect_take_bottom(area, GAP);
    return part;
}

static Places place_wide(const EndCard *card, const Hud *hud, Rect area, bool has_buttons) {
    Places places = {0};
    const double margin = clamp(area.height * 0.036, 12, 28);
    area = rect_inset(area, margin, margin);
    Rect column = rect_take_right(&area, card->board.rows.count > 0 || has_buttons
                                             ? clamp(area.width * 0.41, lesser(400, area.width * 0.55), 580)
                                             : 0);
    rect_take_right(&area, margin);
    places.headline = rect_take_top(&area, 62);
    places.chart = take_part(
        &area, card->chart.line_count > 0 && area.height > 300 ? lesser(area.height * 0.22, 150) : 0);
    places.map = rect_inset(area, 0, GAP);

    const double buttons = has_buttons ? BUTTON_HEIGHT + GAP : 0, table = card_table_most_height(card, hud);
    const double spare =
        column.height - buttons - lesser(card_table_least_height(card, hud) * 1.15, column.height * 0.62);
    const double moments =
        hud->viewing->recap.stop_count > 0 && spare >= 86 ? lesser(spare - GAP, column.width * 0.21 + 76) : 0;
    column = rect_around(rect_center(column), column.width,
                         lesser(column.height, table + (moments > 0 ? moments + GAP : 0) + buttons));
    places.buttons = take_part(&column, has_buttons ? BUTTON_HEIGHT : 0);
    places.moments = take_part(&column, moments);
    places.table = column;
    return places;
}

static Places place_upright(const EndCard *card, const Hud *hud, Rect area, bool has_buttons) {
    Places places = {0};
    area = rect_inset(area, 12, 12);
    const double height = area.height;
    places.headline = rect_take_top(&area, 58);
    places.buttons = take_part(&area, has_buttons ? BUTTON_HEIGHT : 0);
    places.moments = take_part(&area, hud->viewing->recap.stop_count > 0 && height > 560
                                          ? lesser(area.width * 0.17 + 76, height * 0.17)
                                          : 0);
    const double table =
        lesser(card_table_most_height(card, hud), greater(card_table_least_height(card, hud), height * 0.25));
    places.table =
        take_part(&area, lesser(table, height * (hud->viewing->recap.stop_count > 0 ? 0.39 : 0.55)));
    places.chart = take_part(
        &area, card->chart.line_count > 0 && area.height > 250 ? clamp(area.height * 0.27, 84, 130) : 0);
    rect_take_top(&area, 6);
    places.map = area;
    return places;
}

static CardChoice buttons_pass(Gui *gui, const Hud *hud, Rect row) {
    static const Word LABELS[] = {
        [CARD_WATCH_AGAIN] = WORD_WATCH_AGAIN, [CARD_REVIEW] = WORD_REVIEW, [CARD_CLOSE] = WORD_CLOSE};
    CardChoice chosen = CARD_NO_CHOICE;
    if (hud->has_menu) {
        if (gui_button(gui, rect_take_right(&row, row.height), HUD_MENU_BUTTON).clicked) chosen = CARD_MENU;
        rect_take_right(&row, GAP);
    }
    const CardChoice last = hud->cannot_close ? CARD_REVIEW : CARD_CLOSE;
    const double width = (row.width + GAP) / (last - CARD_WATCH_AGAIN + 1) - GAP;
    for (CardChoice choice = CARD_WATCH_AGAIN; choice <= last; choice++) {
        const Button button = {.label = hud_word(hud, LABELS[choice]),
                               .look = choice == CARD_WATCH_AGAIN ? BUTTON_BRIGHT : BUTTON_OUTLINED,
                               .size = clamp(width / 8, THEME_SIZE_TINY, 15)};
        if (gui_button(gui, rect_take_left(&row, width), button).clicked) chosen = choice;
        rect_take_left(&row, GAP);
    }
    return chosen;
}

CardChoice end_card_pass(EndCard *card, Gui *gui, const Hud *hud, bool has_buttons, const Stretch **encore) {
    const Rect area = painter_bounds(hud->painter);
    if (card->revision != hud->viewing->revision) measure(card, hud);
    const Places places =
        (area.width > area.height ? place_wide : place_upright)(card, hud, area, has_buttons);
    paint_rect(hud->painter, area, THEME_VOID);
    card_map_draw(card, hud, places.map);
    card_headline_draw(hud, &card->board, places.headline);
    if (places.chart.height > 0) card_chart_draw(&card->chart, hud, places.chart);
    card_table_pass(card, gui, hud, places.table, has_buttons);
    if (places.moments.height > 0) *encore = card_moments_pass(card, gui, hud, places.moments, has_buttons);
    return has_buttons ? buttons_pass(gui, hud, places.buttons) : CARD_NO_CHOICE;
}

void end_card_free(EndCard *card) {
    scoreboard_free(&card->board);
    ARRAY_FREE(card->flows);
    scene_cache_free(&card->map);
    for (size_t i = 0; i < CARD_MOMENTS; i++) scene_cache_free(&card->thumbnails[i]);
    card->revision = 0;
}
