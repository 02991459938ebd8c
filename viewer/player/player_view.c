#include "viewer/player/player_view.h"

#include "viewer/player/actions.h"
#include "viewer/player/ghost_legend.h"

#define FOOTER_HEIGHT 76
#define BARE_FOOTER_HEIGHT 58
#define FEED_WIDTH 320
#define INSET_SHAPE 0.66 /* its height for its width */

/* Where each part goes, over the map. A part that the match has no use for is empty. */
typedef struct {
    Rect focus; /* what the others leave clear */
    Rect inset, feed, caption;
    Rect stacks[2];
} Places;

typedef struct {
    bool has_inset, has_feed, has_cards;
} Parts;

double player_view_scale(int32_t width, int32_t height) {
    const bool is_upright = height > width * 1.2;
    return clamp(lesser(width / (is_upright ? 420.0 : 960.0), height / (is_upright ? 900.0 : 720.0)), 0.72,
                 16);
}

static Parts parts_for(const Hud *hud) {
    const Viewing *viewing = hud->viewing;
    const bool tells_story = viewing->sources.count == 0 && !viewing->shows_heat;
    const bool has_stops = viewing->in_recap && viewing->recap.stop_count > 0;
    const bool has_cuts = viewing->view.mode == CAMERA_MODE_OVERVIEW && viewing->match.replay.cuts.count > 0;
    /* Two health rings say all that its cards would, and the map can use the room. */
    const bool is_bloodless_duel = hud->standings->players.count <= 2 && viewing->story.deaths.count == 0;
    return (Parts){.has_inset = has_cuts || ((has_stops || viewing->has_shot) && hud->scene.is_directed),
                   .has_feed = tells_story && (viewing->story.deaths.count > 0 ||
                                               (has_stops && viewing->match.replay.key_event_count > 0)),
                   .has_cards = tells_story && hud->standings->has_fates && !is_bloodless_duel};
}

/* The cards stand in the lower corners, with the inset above one stack and the feed above the other. Without
 * cards, those two share a column. */
static Places place_wide(Parts parts, Rect area) {
    Places places = {.focus = area};
    Rect inside = rect_inset(area, HUD_MARGIN, HUD_MARGIN);
    const bool is_beside = parts.has_cards || parts.has_inset;
    const double width =
        parts.has_cards ? lesser(TEAM_CARD_WIDTH, round(area.width * 0.18)) : round(area.width * 0.23);
    Rect left = parts.has_cards ? rect_take_left(&inside, width) : (Rect){0},
         right = is_beside ? rect_take_right(&inside, width) : inside;
    if (is_beside)
        places.focus = (Rect){inside.x - HUD_MARGIN, area.y, inside.width + 2 * HUD_MARGIN, area.height};
    if (parts.has_inset) {
        Rect *column = parts.has_cards ? &left : &right;
        places.inset = rect_take_top(column, lesser(round(width * INSET_SHAPE), column->height / 2));
        rect_take_top(column, THEME_GAP);
    }
    const double feed_width = is_beside && !parts.has_cards ? width : lesser(FEED_WIDTH, area.width * 0.4);
    const Rect feed = rect_take_top(&right, lesser(FEED_MOST_ROWS * FEED_ROW_HEIGHT, right.height * 0.4));
    if (parts.has_feed) places.feed = (Rect){rect_right(feed) - feed_width, feed.y, feed_width, feed.height};
    if (parts.has_cards) {
        places.stacks[0] = rect_take_bottom(&left, lesser(left.height, right.height));
        places.stacks[1] = rect_take_bottom(&right, places.stacks[0].height);
    }
    places.caption = rect_take_bottom(&inside, CAPTION_HEIGHT);
    return places;
}

/* From the top: the inset beside the feed, the map, the caption, and the two stacks of cards. */
static Places place_upright(const Hud *hud, Parts parts, Rect area) {
    Places places = {.focus = area};
    Rect inside = rect_inset(area, THEME_GAP, THEME_GAP);
    if (parts.has_inset || parts.has_feed) {
        Rect top = rect_take_top(&inside, (parts.has_cards ? 3 : 4) * FEED_ROW_HEIGHT);
        if (parts.has_inset)
            places.inset = rect_take_left(
                &top, lesser(top.height / INSET_SHAPE, top.width * (parts.has_cards ? 0.36 : 0.48)));
        rect_take_left(&top, THEME_GAP);
        if (parts.has_feed) places.feed = top;
    }
    if (parts.has_cards) {
        const double room = inside.height * 0.27;
        Rect both =
            rect_take_bottom(&inside, lesser(room, ceil((double)hud->standings->players.count / 2) * 40));
        places.stacks[0] = rect_take_left(&both, (both.width - THEME_GAP) / 2);
        places.stacks[1] = rect_take_right(&both, places.stacks[0].width);
        rect_take_bottom(&inside, 4);
    }
    if (hud->viewing->in_recap && hud->viewing->recap.stop_count > 0)
        places.caption = rect_take_bottom(&inside, CAPTION_HEIGHT);
    places.focus = (Rect){area.x, inside.y, area.width, inside.height};
    return places;
}

static size_t list_covered(const Hud *hud, const Places *places, Rect covered[4]) {
    const Painter measuring = painter_clipped(hud->painter, (Rect){0});
    Hud unseen = *hud;
    unseen.painter = &measuring;
    size_t count = 0;
    covered[count] = story_feed_draw(&unseen, places->feed);
    count += covered[count].height > 0;
    covered[count] = caption_draw(&unseen, places->caption);
    count += covered[count].height > 0;
    for (size_t stack = 0; stack < 2 && places->stacks[stack].height > 0; stack++) {
        Rect column = places->stacks[stack];
        covered[count++] = rect_take_bottom(&column, team_cards_height(hud, stack, column.height));
    }
    return count;
}

static void map_pass(PlayerView *player_view, Gui *gui, Hud *hud, Viewing *viewing, Rect area) {
    const Parts parts = parts_for(hud);
    Places places = area.width > area.height ? place_wide(parts, area) : place_upright(hud, parts, area);
    player_view->caption_area = places.focus;
    rect_take_bottom(&places.focus, player_view->kept_foot);
    Rect covered[5];
    MapViewLayout layout = {.area = area,
                            .focus = places.focus,
                            .inset = places.inset,
                            .around_inset = THEME_VOID,
                            .covered = covered};
    const MapTouch touch = map_gestures(gui, viewing, &layout, &player_view->dragged_to);
    if (touch.hovered) layout.pointer = &gui->pointer.at;
    if (touch.clicked && gui->pointer.twice) view_set_mode(&viewing->view, viewing->view.mode);
    if (!painter_draws(&gui->painter)) return;
    hud->scene = viewing_scene(viewing);
    layout.covered_count = list_covered(hud, &places, covered);
    covered[layout.covered_count++] = ghost_legend_place(hud->painter, &viewing->ghosts, area);
    map_view_draw(&player_view->map_view, hud->painter, &hud->scene, &layout);
    if (!hud->scene.hides_cast) ghost_legend_draw(hud->painter, &viewing->ghosts, area);
    for (size_t stack = 0; stack < 2 && places.stacks[stack].height > 0; stack++)
        team_cards_draw(hud, stack, places.stacks[stack]);
    story_feed_draw(hud, places.feed);
    caption_draw(hud, places.caption);
}

static CardChoice card_pass(PlayerView *player_view, Gui *gui, const Hud *hud, Viewing *viewing) {
    const Stretch *encore = NULL;
    const CardChoice choice =
        end_card_pass(&player_view->card, gui, hud, player_view->controls != CONTROLS_NONE, &encore);
    if (encore) viewing_play_encore(viewing, encore);
    if (choice == CARD_WATCH_AGAIN) viewing_act(viewing, ACTION_START);
    if (choice == CARD_REVIEW) viewing_act(viewing, ACTION_RECAP);
    return choice;
}

CardChoice player_view_pass(PlayerView *player_view, Gui *gui, Viewing *viewing) {
    Rect area = painter_bounds(&gui->painter);
    if (player_view->controls == CONTROLS_BARE) {
        const MapViewLayout layout = {.area = area, .bare = true};
        map_gestures(gui, viewing, &layout, &player_view->dragged_to);
        const Scene scene = viewing_scene(viewing);
        map_view_draw(&player_view->map_view, &gui->painter, &scene, &layout);
        return CARD_NO_CHOICE;
    }
    if (player_view->revision != viewing->revision) {
        /* Ghosts come from many matches, so they have no one score. */
        standings_build(&player_view->standings, &viewing->match.replay, &viewing->story);
        if (viewing->sources.count > 0) player_view->standings.tally = TALLY_NONE;
        player_view->revision = viewing->revision;
    }
    Hud hud = {&gui->painter,           viewing,
               &player_view->standings, viewing_scene(viewing),
               player_view->has_menu,   player_view->cannot_close};
    if (viewing_shows_card(viewing)) return card_pass(player_view, gui, &hud, viewing);

    const Rect header = rect_take_top(&area, score_bar_height(&hud, area.width));
    const bool has_buttons = player_view->controls != CONTROLS_NONE;
    const bool asks_for_menu =
        (has_buttons || viewing->in_recap) &&
        footer_pass(gui, &hud, viewing,
                    rect_take_bottom(&area, has_buttons ? FOOTER_HEIGHT : BARE_FOOTER_HEIGHT),
                    player_view->controls, &player_view->shuttling);
    map_pass(player_view, gui, &hud, viewing, area);
    score_bar_draw(&hud, header, player_view->badge);
    return asks_for_menu ? CARD_MENU : CARD_NO_CHOICE;
}

void player_view_free(PlayerView *player_view) {
    end_card_free(&player_view->card);
    standings_free(&player_view->standings);
    map_view_free(&player_view->map_view);
    player_view->revision = 0;
}
