#include "viewer/player/hud/footer.h"

#include "formats/base/number.h"
#include "viewer/player/actions.h"
#include "viewer/scene/looks.h"

#define MOST_ROUNDS_APART 40
#define ICON_SIZE 18
#define MARGIN 22
#define NARROW 460

static double share_of(const Viewing *viewing, Millis t) {
    return viewing->in_recap ? recap_place(&viewing->recap, t) / viewing->recap.card_s
                             : (double)t / (double)millis_max(viewing->playback.duration, 1);
}

/* A piece for each round, which takes its winner's colour once it is won. */
static void draw_rail(const Hud *hud, Rect rail, double share) {
    const Replay *replay = &hud->viewing->match.replay;
    const size_t count = replay->rounds.count <= MOST_ROUNDS_APART ? replay->rounds.count : 0;
    double from = 0;
    for (size_t i = 0; i < count || i == 0; i++) {
        const Round *round = i < count ? &replay->rounds.items[i] : NULL;
        const double to = i + 1 < count ? share_of(hud->viewing, round[1].start) : 1;
        const Rect piece = {rail.x + rail.width * from, rail.y, rail.width * (to - from) - (to < 1 ? 5 : 0),
                            rail.height};
        const uint32_t winner =
            round && round->end <= hud->scene.t ? replay_team(replay, round->winner) : NO_INDEX;
        const double played = lesser(rail.width * (share - from), piece.width);
        if (piece.width < 1) continue;
        paint_rounded(hud->painter, piece, 3, THEME_RAISED);
        if (played > 0)
            paint_rounded(hud->painter, (Rect){piece.x, piece.y, played, piece.height}, 3,
                          winner != NO_INDEX ? team_color(replay, winner) : THEME_TEXT);
        from = to;
    }
}

/* Those still to come are grey, so as not to give away who wins. */
static void draw_stops(const Hud *hud, Rect rail) {
    const Recap *recap = &hud->viewing->recap;
    double free_from = -INFINITY;
    for (size_t i = 0; i < recap->stretch_count; i++) {
        const Stretch *stop = &recap->stretches[i];
        const ScreenPoint at = {rail.x + rail.width * (stop->from_s + stop->to_s) / 2 / recap->card_s,
                                rail.y - 17};
        if (!stop->is_stop || at.x < free_from) continue;
        hud_highlight_icon(hud, &stop->highlight, at, ICON_SIZE,
                           stop->from_s <= hud->viewing->recap_at_s
                               ? hud_highlight_color(hud, &stop->highlight)
                               : THEME_TEXT_FAINT);
        free_from = at.x + ICON_SIZE;
    }
}

static void progress_bar(Gui *gui, const Hud *hud, Viewing *viewing, Rect bar) {
    Rect rail = rect_around(rect_center(bar), greater(bar.width - 20, 1), 6);
    if (viewing->in_recap && viewing->recap.stop_count > 0) rail.y += 11;
    if (gui_touch(gui, "progress", bar).held)
        viewing_seek_share(viewing, clamp((gui->pointer.at.x - rail.x) / rail.width, 0, 1));
    const double share = viewing->in_recap ? lesser(viewing->recap_at_s / viewing->recap.card_s, 1)
                                           : share_of(viewing, viewing->playback.t);
    if (!painter_draws(&gui->painter)) return;
    draw_rail(hud, rail, share);
    if (viewing->in_recap) draw_stops(hud, rail);
    paint_disc(&gui->painter, (ScreenPoint){rail.x + rail.width * share, rect_center(rail).y}, 9, THEME_TEXT);
}

static Rect next_button(Rect *bar, double width) {
    const Rect rect = rect_around(rect_center(rect_take_left(bar, width)), width, 48);
    rect_take_left(bar, 12);
    return rect;
}

static void shuttle_buttons(bool *shuttling, Gui *gui, Viewing *viewing, Rect *bar) {
    Playback *playback = &viewing->playback;
    const Words *words = viewing->match.words;
    const double rate = playback_rate(playback);
    const Button rewind = {"rewind",
                           .tip = words_text(words, WORD_HOLD_TO_REWIND),
                           .icon = ICON_REWIND,
                           BUTTON_OUTLINED,
                           rate < 0,
                           18};
    const Button forward = {"forward",         .tip = words_text(words, WORD_HOLD_TO_PLAY),
                            .icon = ICON_PLAY, BUTTON_OUTLINED,
                            rate > 0,          18};
    const Button half = {"half speed",
                         "½×",
                         words_text(words, WORD_HALF_SPEED),
                         .look = BUTTON_OUTLINED,
                         playback->half_speed || playback->speed < 1,
                         16};
    const bool backward = gui_button(gui, next_button(bar, 60), rewind).held;
    const int32_t shuttle = gui_button(gui, next_button(bar, 60), forward).held - backward;
    if (gui_button(gui, next_button(bar, 52), half).clicked) playback->half_speed = !playback->half_speed;
    if (shuttle == 0 && !*shuttling) return;
    playback_pause(playback);
    playback_set_speed(playback, 1);
    playback->shuttle = shuttle;
    *shuttling = shuttle != 0;
}

static void simple_buttons(Gui *gui, Viewing *viewing, Rect *bar) {
    Playback *playback = &viewing->playback;
    const Button play = {"play", .icon = playback->playing ? ICON_PAUSE : ICON_PLAY, BUTTON_ROUND,
                         .size = 18};
    if (gui_button(gui, next_button(bar, 48), play).clicked) viewing_act(viewing, ACTION_TOGGLE_PLAY);
    char speed[32];
    text_format(speed, sizeof speed, "%s×", number_rounded(playback->speed, 2).text);
    const char *label = viewing->in_recap ? words_text(viewing->match.words, WORD_SKIP) : speed;
    const double wanted =
        viewing->in_recap ? ceil(paint_text_width(&gui->painter, label, text_bold(15, THEME_TEXT))) + 24 : 0;
    const double width = greater(bar->width < NARROW ? 60 : 84, lesser(wanted, bar->width / 2));
    const Rect place = rect_around(rect_center(rect_take_right(bar, width)), width, 40);
    rect_take_right(bar, 12);
    const Button button = {viewing->in_recap ? "skip" : "speed", label, .look = BUTTON_OUTLINED, .size = 15};
    if (!gui_button(gui, place, button).clicked) return;
    if (viewing->in_recap) {
        viewing_act(viewing, ACTION_END);
    } else {
        playback_set_speed(playback, playback->speed >= 8 ? 0.5 : playback->speed * 2);
    }
}

bool footer_pass(Gui *gui, const Hud *hud, Viewing *viewing, Rect bar, Controls controls, bool *shuttling) {
    paint_rect(&gui->painter, bar, THEME_PANEL);
    bar = rect_inset(bar, bar.width < NARROW ? HUD_MARGIN : MARGIN, 0);
    bool asks_for_menu = false;
    if (hud->has_menu) {
        const Rect place = rect_around(rect_center(rect_take_right(&bar, 40)), 40, 40);
        asks_for_menu = gui_button(gui, place, HUD_MENU_BUTTON).clicked;
        rect_take_right(&bar, THEME_GAP);
    }
    if (controls == CONTROLS_SHUTTLE && !viewing->in_recap) {
        shuttle_buttons(shuttling, gui, viewing, &bar);
    } else if (controls != CONTROLS_NONE) {
        simple_buttons(gui, viewing, &bar);
    }
    progress_bar(gui, hud, viewing, bar);
    return asks_for_menu;
}
