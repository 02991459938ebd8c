#include "viewer/player/player_view.h"

#include "formats/base/number.h"
#include "viewer/player/actions.h"
#include "viewer/player/ghost_legend.h"
#include "viewer/scene/marks.h"

#define HEADER_HEIGHT 52
#define FOOTER_HEIGHT 76
#define MARGIN 22
#define CAPTION_LINGERS_S 0.7

double player_view_scale(int32_t width, int32_t height) {
    return clamp(lesser(width / 1280.0, height / 720.0), 0.72, 16);
}

static void draw_header(const PlayerView *player_view, const Painter *painter, const Viewing *viewing,
                        Rect bar) {
    const Playback *playback = &viewing->playback;
    paint_rect(painter, bar, THEME_PANEL);
    bar = rect_inset(bar, MARGIN, 0);
    if (!viewing->is_map_alone) {
        char text[96];
        text_format(text, sizeof text, " / %s", millis_format(playback->duration, 1).text);
        rect_take_right(&bar,
                        paint_text(painter, bar, text,
                                   text_aligned(text_tabular(text_plain(14, THEME_TEXT_SOFT)), ALIGN_RIGHT)));
        rect_take_right(
            &bar, MARGIN + paint_text(painter, bar, millis_format(playback->t, 1).text,
                                      text_aligned(text_tabular(text_bold(THEME_SIZE_TITLE, THEME_TEXT)),
                                                   ALIGN_RIGHT)));
    }
    const char *badge = player_view->badge[0] ? player_view->badge : viewing->in_recap ? "RECAP" : NULL;
    if (badge) {
        const TextStyle style = text_aligned(text_bold(14, THEME_TEXT_ON_BRIGHT), ALIGN_CENTER);
        const Rect tag =
            rect_inset(rect_take_left(&bar, paint_text_width(painter, badge, style) + 24), 0, 12);
        paint_rounded(painter, tag, THEME_CORNER, player_view->badge[0] ? THEME_ALERT : THEME_CAMERA);
        paint_text(painter, tag, badge, style);
        rect_take_left(&bar, THEME_MARGIN);
    }
    paint_text(painter, bar, match_title(&viewing->match), text_bold(18, THEME_TEXT));
}

static void draw_caption(const Painter *painter, const Viewing *viewing, Rect map) {
    const size_t begun = recap_moments_begun(&viewing->recap, viewing->recap_at_s);
    if (begun == 0) return;
    const RecapStop *stop = &viewing->recap.moments[begun - 1];
    const double opacity = clamp((stop->to_s + CAPTION_LINGERS_S - viewing->recap_at_s) * 4, 0, 1);
    const Rect line = {map.x + MARGIN, rect_bottom(map) - 84, map.width - 2 * MARGIN, 46};
    paint_pill(painter, line,
               moment_caption(&stop->moment, &viewing->match, &viewing->calls, &viewing->story).text,
               text_aligned(text_bold(THEME_SIZE_LARGE, color_fade(THEME_TEXT, opacity)), ALIGN_CENTER),
               color_fade(moment_color(&stop->moment, &viewing->match, &viewing->calls), opacity));
}

/* The moments so far, newest on top. */
static void draw_story(const Painter *painter, const Viewing *viewing, Rect column) {
    const size_t begun = recap_moments_begun(&viewing->recap, viewing->recap_at_s);
    for (size_t back = 1; back <= begun && column.height >= 30; back++) {
        const RecapStop *stop = &viewing->recap.moments[begun - back];
        Rect row = rect_take_top(&column, 30);
        paint_text(painter, rect_take_left(&row, stop->moment.t < 3600000 ? 46 : 66),
                   millis_format(stop->moment.t, 0).text, text_tabular(text_plain(14, THEME_TEXT_FAINT)));
        paint_disc(painter, (ScreenPoint){rect_take_left(&row, 18).x + 4, rect_center(row).y}, 4,
                   moment_color(&stop->moment, &viewing->match, &viewing->calls));
        paint_text(painter, row,
                   moment_words(&stop->moment, &viewing->match, &viewing->calls, &viewing->story).name,
                   text_plain(14, back == 1 ? THEME_TEXT : THEME_TEXT_SOFT));
    }
}

static void progress_bar(Gui *gui, Viewing *viewing, Rect bar) {
    Playback *playback = &viewing->playback;
    const Recap *recap = &viewing->recap;
    const Rect rail = rect_around(rect_center(bar), greater(bar.width - 20, 1), 6);
    if (gui_touch(gui, "progress", bar).held)
        viewing_seek_share(viewing, clamp((gui->pointer.at.x - rail.x) / rail.width, 0, 1));
    const double share = viewing->in_recap ? lesser(viewing->recap_at_s / recap->card_s, 1)
                                           : (double)playback->t / (double)millis_max(playback->duration, 1);
    paint_rounded(&gui->painter, rail, 3, THEME_RAISED);
    paint_rounded(&gui->painter, (Rect){rail.x, rail.y, rail.width * share, rail.height}, 3, THEME_TEXT);
    for (size_t i = 0; viewing->in_recap && i < recap->moment_count; i++) {
        const RecapStop *stop = &recap->moments[i];
        const ScreenPoint at = {rail.x + rail.width * (stop->from_s + stop->to_s) / 2 / recap->card_s,
                                rail.y - 11};
        paint_icon(&gui->painter, ICON_DIAMOND, at, 11,
                   moment_color(&stop->moment, &viewing->match, &viewing->calls));
    }
    paint_disc(&gui->painter, (ScreenPoint){rail.x + rail.width * share, rect_center(rail).y}, 9, THEME_TEXT);
}

static Rect next_button(Rect *bar, double width) {
    const Rect rect = rect_around(rect_center(rect_take_left(bar, width)), width, 48);
    rect_take_left(bar, 12);
    return rect;
}

static void shuttle_buttons(PlayerView *player_view, Gui *gui, Playback *playback, Rect *bar) {
    const double rate = playback_rate(playback);
    const Button rewind = {"rewind", .tip = "Hold to rewind", .icon = ICON_REWIND, BUTTON_OUTLINED, rate < 0,
                           18};
    const Button forward = {"forward", .tip = "Hold to play", .icon = ICON_PLAY, BUTTON_OUTLINED, rate > 0,
                            18};
    const Button half = {"half speed",
                         "½×",
                         "Half speed",
                         .look = BUTTON_OUTLINED,
                         playback->half_speed || playback->speed < 1,
                         16};
    const bool backward = gui_button(gui, next_button(bar, 60), rewind).held;
    const int32_t shuttle = gui_button(gui, next_button(bar, 60), forward).held - backward;
    if (gui_button(gui, next_button(bar, 52), half).clicked) playback->half_speed = !playback->half_speed;
    if (shuttle == 0 && !player_view->shuttling) return;
    playback_pause(playback);
    playback_set_speed(playback, 1);
    playback->shuttle = shuttle;
    player_view->shuttling = shuttle != 0;
}

static void simple_buttons(Gui *gui, Viewing *viewing, Rect *bar) {
    Playback *playback = &viewing->playback;
    const Button play = {"play", .icon = playback->playing ? ICON_PAUSE : ICON_PLAY, BUTTON_ROUND,
                         .size = 18};
    if (gui_button(gui, next_button(bar, 48), play).clicked) viewing_act(viewing, ACTION_TOGGLE_PLAY);
    char speed[32];
    text_format(speed, sizeof speed, "%s×", number_rounded(playback->speed, 2).text);
    const Rect place = rect_around(rect_center(rect_take_right(bar, 84)), 84, 40);
    rect_take_right(bar, 12);
    const Button button = {viewing->in_recap ? "skip" : "speed", viewing->in_recap ? "Skip" : speed,
                           .look = BUTTON_OUTLINED, .size = 15};
    if (!gui_button(gui, place, button).clicked) return;
    if (viewing->in_recap) {
        viewing_act(viewing, ACTION_END);
    } else {
        playback_set_speed(playback, playback->speed >= 8 ? 0.5 : playback->speed * 2);
    }
}

static void footer(PlayerView *player_view, Gui *gui, Viewing *viewing, Rect bar) {
    paint_rect(&gui->painter, bar, THEME_PANEL);
    bar = rect_inset(bar, MARGIN, 0);
    if (player_view->controls == CONTROLS_SHUTTLE && !viewing->in_recap) {
        shuttle_buttons(player_view, gui, &viewing->playback, &bar);
    } else if (player_view->controls != CONTROLS_NONE) {
        simple_buttons(gui, viewing, &bar);
    }
    progress_bar(gui, viewing, bar);
}

/* The whole map keeps clear of its inset wherever there is the width for that. */
static Rect take_side_column(Rect *area, const Viewing *viewing) {
    const bool has_cuts = viewing->match.replay.cuts.count > 0;
    const bool has_use = viewing->view.mode == CAMERA_MODE_OVERVIEW &&
                         (has_cuts || (viewing->in_recap && viewing->recap.moment_count > 0));
    return has_use && area->width > area->height * 1.25 ? rect_take_right(area, round(area->width * 0.25))
                                                        : (Rect){0};
}

static void draw_map_view(PlayerView *player_view, Gui *gui, Viewing *viewing, Rect area) {
    const Painter *painter = &gui->painter;
    Rect column = take_side_column(&area, viewing);
    paint_rect(painter, column, THEME_VOID);
    column =
        (Rect){column.x, column.y + MARGIN, greater(column.width - MARGIN, 0), column.height - 2 * MARGIN};
    const bool has_inset = viewing->match.replay.cuts.count > 0;
    const MapViewLayout layout = {area, rect_take_top(&column, has_inset ? column.width * 0.7 : 0),
                                  THEME_VOID, .bare = false};
    map_gestures(gui, viewing, &layout, &player_view->dragged_to);
    const Scene scene = viewing_scene(viewing);
    map_view_draw(&player_view->map_view, painter, &scene, &layout);
    ghost_legend_draw(painter, &viewing->ghosts, area);
    if (!viewing->in_recap) return;
    rect_take_top(&column, THEME_MARGIN);
    if (column.width > 0) draw_story(painter, viewing, rect_inset(column, 4, 0));
    draw_caption(painter, viewing, area);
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
    const Rect header = rect_take_top(&area, HEADER_HEIGHT);
    CardChoice choice = CARD_NO_CHOICE;
    if (viewing_shows_card(viewing)) {
        choice =
            end_card_pass(&player_view->card, gui, viewing, area, player_view->controls != CONTROLS_NONE);
    } else {
        const bool has_buttons = player_view->controls != CONTROLS_NONE;
        if (has_buttons || viewing->in_recap)
            footer(player_view, gui, viewing, rect_take_bottom(&area, has_buttons ? FOOTER_HEIGHT : 48));
        draw_map_view(player_view, gui, viewing, area);
    }
    draw_header(player_view, &gui->painter, viewing, header);
    if (choice == CARD_WATCH_AGAIN) viewing_act(viewing, ACTION_START);
    if (choice == CARD_REVIEW) viewing_act(viewing, ACTION_RECAP);
    return choice;
}

void player_view_free(PlayerView *player_view) {
    end_card_free(&player_view->card);
    map_view_free(&player_view->map_view);
}
