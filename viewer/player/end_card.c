#include "viewer/player/end_card.h"

#include "formats/base/number.h"
#include "viewer/analysis/figures.h"
#include "viewer/raster/shapes.h"
#include "viewer/scene/looks.h"
#include "viewer/scene/marks.h"

#define MARGIN 28
#define ROW_HEIGHT 32
#define MOST_CALLS_MARKED 200

static PlayerFigures figures_of(const Viewing *viewing, const EntityFigures *measured) {
    PlayerFigures player = {measured->entity, measured->occupant, .distance = measured->distance};
    const Entity *entity = &viewing->match.replay.entities.items[player.entity];
    for (size_t i = 0; i < viewing->calls.list.count; i++) {
        const CloseCall *call = &viewing->calls.list.items[i];
        if (call->entity != player.entity ||
            entity_nearest_life(entity, call->start)->occupant != player.occupant)
            continue;
        player.times_seen += call->kind == CLOSE_CALL_SEEN;
        if (call->kind == CLOSE_CALL_NEAR_MISS &&
            (!player.closest || call->closeness < player.closest->closeness))
            player.closest = call;
    }
    return player;
}

static void measure(EndCard *card, const Viewing *viewing) {
    Figures figures = {0};
    card->revision = viewing->revision;
    card->listed_count = card->player_count = 0;
    if (figures_measure(&figures, &viewing->match, &(Filter){.kind = KIND_PLAYER}, (Progress){0})) {
        card->player_count = figures.entities.count;
        for (; card->listed_count < card->player_count && card->listed_count < CARD_MOST_PLAYERS;
             card->listed_count++) {
            card->players[card->listed_count] =
                figures_of(viewing, &figures.entities.items[card->listed_count]);
        }
    }
    figures_free(&figures);
}

static void draw_routes(EndCard *card, const Painter *painter, const Viewing *viewing, Rect area) {
    const Scene scene = viewing_scene(viewing);
    const Match *match = scene.match;
    const Viewport viewport =
        viewport_fit(painter_pixels(painter, area), match->bounds, match->axes, MARGIN * painter->scale);
    scene_draw(painter->renderer, &card->routes, &painter->canvas, &scene,
               &(Lens){viewport, painter->scale * 1.2, .detail = DETAIL_ROUTES});
    const Canvas inside = painter_clipped(painter, area).canvas;
    for (size_t i = 0; i < scene.calls->list.count && i < MOST_CALLS_MARKED; i++) {
        const CloseCall *call = &scene.calls->list.items[i];
        shape_ring(&inside, viewport_to_screen(&viewport, match_plane(match, call->pos)), 7 * painter->scale,
                   1.6 * painter->scale, close_call_color(call));
    }
    for (size_t i = 0; i < card->listed_count; i++) {
        const Entity *entity = &match->replay.entities.items[card->players[i].entity];
        TrackPoint last;
        if (!entity_last_seen(entity, scene.t, &last)) continue;
        shape_disc(&inside, viewport_to_screen(&viewport, match_plane(match, last.pos)), 6 * painter->scale,
                   entity_color(&match->replay, entity, entity_nearest_life(entity, scene.t)));
    }
}

/* The name, then distance, times seen and closest call; the last two only if there were cameras to be seen
 * by. */
static void draw_row(const Painter *painter, Rect row, const char *const cells[4], bool has_cameras,
                     TextStyle style) {
    static const double WIDTHS[] = {0, 84, 58, 96};
    for (size_t column = has_cameras ? 3 : 1; column > 0; column--) {
        paint_text(painter, rect_take_right(&row, WIDTHS[column]), cells[column],
                   text_aligned(style, ALIGN_RIGHT));
    }
    paint_text(painter, row, cells[0], style);
}

static void draw_player(const Painter *painter, Rect row, const Match *match, const PlayerFigures *player) {
    const Entity *entity = &match->replay.entities.items[player->entity];
    const Life *life = &entity->lives.items[match->replay.occupants.items[player->occupant].last_life];
    const char *unit = match->unit ? match->unit : "";
    char distance[64], closest[64] = "–";
    text_format(distance, sizeof distance, "%s %s",
                number_rounded(player->distance, player->distance < 10 ? 2 : 0).text, unit);
    if (player->closest)
        text_copy(closest, sizeof closest,
                  text_after(close_call_describe(player->closest, match).text, "Near miss by "));
    paint_rect(painter, (Rect){row.x, row.y, row.width, 1}, THEME_BORDER);
    paint_disc(painter, (ScreenPoint){rect_take_left(&row, 20).x + 5, rect_center(row).y}, 5,
               entity_color(&match->replay, entity, life));
    const EntityLabel name = entity_label(entity, life->start);
    const NumberText seen = number_exact((double)player->times_seen);
    draw_row(painter, row, (const char *const[]){name.text, distance, seen.text, closest},
             match->replay.cuts.count > 0, text_plain(15, THEME_TEXT));
}

static void draw_figures(const EndCard *card, const Painter *painter, const Match *match, Rect area) {
    if (card->listed_count == 0 || area.height < 2 * ROW_HEIGHT) return;
    draw_row(painter, rect_take_top(&area, 28), (const char *const[]){"", "Distance", "Seen", "Closest call"},
             match->replay.cuts.count > 0, text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT));
    size_t shown = 0;
    while (shown < card->listed_count &&
           area.height >= ROW_HEIGHT * (shown + 1 < card->player_count ? 2 : 1)) {
        draw_player(painter, rect_take_top(&area, ROW_HEIGHT), match, &card->players[shown++]);
    }
    char rest[48];
    text_format(rest, sizeof rest, "and %zu more", card->player_count - shown);
    if (shown < card->player_count)
        paint_text(painter, rect_take_top(&area, ROW_HEIGHT), rest,
                   text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT));
}

static CardChoice buttons(Gui *gui, Rect *area) {
    Rect row = rect_take_bottom(area, 44);
    rect_take_bottom(area, 10);
    const Rect again = rect_take_bottom(area, 44), close = rect_take_right(&row, row.width * 0.4);
    rect_take_right(&row, 10);
    rect_take_bottom(area, 10);
    CardChoice choice = CARD_NO_CHOICE;
    if (gui_button(gui, again, (Button){.label = "Watch again", .look = BUTTON_BRIGHT, .size = 16}).clicked)
        choice = CARD_WATCH_AGAIN;
    if (gui_button(gui, row, (Button){.label = "Review in full", .look = BUTTON_OUTLINED, .size = 16})
            .clicked)
        choice = CARD_REVIEW;
    if (gui_button(gui, close, (Button){.label = "Close", .look = BUTTON_OUTLINED, .size = 16}).clicked)
        choice = CARD_CLOSE;
    return choice;
}

CardChoice end_card_pass(EndCard *card, Gui *gui, const Viewing *viewing, Rect area, bool has_buttons) {
    const Painter *painter = &gui->painter;
    const Match *match = &viewing->match;
    if (card->revision != viewing->revision) measure(card, viewing);
    paint_rect(painter, area, THEME_VOID);
    const bool is_wide = area.width > area.height * 1.1;
    Rect panel = is_wide ? rect_take_right(&area, clamp(area.width * 0.37, 400, 520))
                         : rect_take_bottom(&area, area.height * 0.58);
    draw_routes(card, painter, viewing, area);

    const char *result =
        match->replay.result && match->replay.result[0] ? match->replay.result : "Match over";
    const TextStyle headline = text_bold(THEME_SIZE_HUGE, THEME_TEXT);
    const double width = panel.width - MARGIN * 1.5;
    const double height =
        paint_paragraph_height(painter, (Rect){0, 0, width - 48, 84}, result, headline) + 80 +
        ROW_HEIGHT * (double)(card->listed_count + 1 + (card->player_count > card->listed_count)) +
        (has_buttons ? 116 : 0);
    panel = rect_around(rect_center(panel), width, lesser(height, panel.height - MARGIN));
    paint_rounded(painter, panel, 12, THEME_PANEL);
    panel = rect_inset(panel, 24, 22);
    const CardChoice choice = has_buttons ? buttons(gui, &panel) : CARD_NO_CHOICE;
    rect_take_top(&panel,
                  paint_paragraph(painter, (Rect){panel.x, panel.y, panel.width, 84}, result, headline));
    char length[64];
    text_format(length, sizeof length, "after %s", millis_format(match->replay.duration, 0).text);
    paint_text(painter, rect_take_top(&panel, 24), length, text_plain(15, THEME_TEXT_SOFT));
    rect_take_top(&panel, 10);
    draw_figures(card, painter, match, panel);
    return choice;
}

void end_card_free(EndCard *card) {
    scene_cache_free(&card->routes);
}
