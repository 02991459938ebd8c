/* The bar along the top: the title, the sides' tallies around the clock, and the pace. */
#include "formats/base/number.h"
#include "viewer/player/hud/hud.h"
#include "viewer/scene/looks.h"

#define TITLE_HEIGHT 52
#define SCORES_HEIGHT 62
#define NARROWEST_ONE_ROW 760
#define CLOCK_WIDTH 112
#define SCORES_WIDTH 480

double score_bar_height(const Hud *hud, double width) {
    if (hud->standings->tally == TALLY_NONE) return TITLE_HEIGHT;
    return width < NARROWEST_ONE_ROW ? TITLE_HEIGHT - 8 + SCORES_HEIGHT : SCORES_HEIGHT;
}

static void draw_title(const Hud *hud, Rect bar, const char *own_badge) {
    const Painter *painter = hud->painter;
    const char *badge = own_badge[0] ? own_badge : hud->viewing->in_recap ? hud_word(hud, WORD_RECAP) : NULL;
    if (badge) {
        const TextStyle style = text_aligned(text_bold(THEME_SIZE_BODY, THEME_TEXT_ON_BRIGHT), ALIGN_CENTER);
        const Rect place = rect_take_left(&bar, paint_text_width(painter, badge, style) + 24),
                   tag = rect_around(rect_center(place), place.width, 28);
        paint_rounded(painter, tag, THEME_CORNER, own_badge[0] ? THEME_ALERT : THEME_CAMERA);
        paint_text(painter, tag, badge, style);
        rect_take_left(&bar, THEME_MARGIN);
    }
    paint_text(painter, bar, match_title(&hud->viewing->match), text_bold(18, THEME_TEXT));
}

static void take_text_right(const Painter *painter, Rect *bar, const char *text, TextStyle style,
                            double gap) {
    rect_take_right(bar,
                    gap + paint_text(painter, *bar, text, text_aligned(text_tabular(style), ALIGN_RIGHT)));
}

static void draw_pace(const Hud *hud, Rect *bar) {
    const Stretch *stretch = recap_stretch_at(&hud->viewing->recap, hud->viewing->recap_at_s);
    const double speed = stretch_speed(stretch);
    const Color color = stretch->is_stop ? THEME_CAMERA : THEME_TEXT_SOFT;
    char text[48];
    text_format(text, sizeof text, "%s×", number_rounded(speed, speed < 0.1 ? 2 : speed < 3 ? 1 : 0).text);
    Rect place = rect_take_right(bar, 76);
    paint_glyph(hud->painter, speed > 3 ? "fast_forward" : "slow_motion_video",
                rect_center(rect_take_left(&place, 22)), 20, color);
    rect_take_left(&place, 5);
    paint_text(hud->painter, place, text, text_bold(15, color));
    rect_take_right(bar, THEME_MARGIN);
}

static void draw_plain_clock(const Hud *hud, Rect *bar, bool with_length) {
    const Playback *playback = &hud->viewing->playback;
    char length[96];
    text_format(length, sizeof length, " / %s", millis_format(playback->duration, 1).text);
    if (with_length) take_text_right(hud->painter, bar, length, text_plain(14, THEME_TEXT_SOFT), 0);
    take_text_right(hud->painter, bar, millis_format(playback->t, 1).text,
                    text_bold(THEME_SIZE_TITLE, THEME_TEXT), HUD_MARGIN);
}

/* Under the time stands the round, and what the numbers are if they are not a score. */
static void draw_clock(const Hud *hud, Rect place) {
    const Tally tally = hud->standings->tally;
    const Replay *replay = &hud->viewing->match.replay;
    const Round *round = replay_round_at(replay, hud->scene.t);
    const char *meaning = tally == TALLY_KILLS   ? hud_word(hud, WORD_KILLS)
                          : tally == TALLY_ALIVE ? hud_word(hud, WORD_ALIVE)
                                                 : "";
    char note[sizeof(EntityLabel) + 16];
    text_format(note, sizeof note, "%s%s%s", meaning, meaning[0] && round ? " · " : "",
                round ? round_title(&hud->viewing->match, round).text : "");
    place = rect_around(rect_center(place), place.width - 8, 42);
    if (note[0])
        paint_text(hud->painter, rect_take_bottom(&place, 17), note,
                   text_aligned(text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT), ALIGN_CENTER));
    paint_text(hud->painter, place, millis_format(hud->scene.t, 0).text,
               text_aligned(text_tabular(text_bold(THEME_SIZE_LARGE, THEME_TEXT)), ALIGN_CENTER));
}

/* The number goes next to the clock, and the name beyond it if there is room. */
static void draw_side(const Hud *hud, size_t side, Rect place, bool is_left) {
    const Viewing *viewing = hud->viewing;
    const uint32_t team = hud->standings->sides.teams[side];
    const Color color = team_color(&viewing->match.replay, team);
    const NumberText value =
        number_rounded(standings_tally(hud->standings, &viewing->match.replay, &viewing->story,
                                       hud->standings->tally, side, hud->scene.t),
                       1);
    TextStyle number = text_aligned(text_tabular(text_bold(24, THEME_TEXT_ON_BRIGHT)), ALIGN_CENTER);
    const double wanted = paint_text_width(hud->painter, value.text, number) + 16,
                 width = lesser(greater(wanted, 52), place.width - 4);
    number.size *= lesser(width / wanted, 1);
    Rect (*const take)(Rect *, double) = is_left ? rect_take_right : rect_take_left;
    const Rect box = rect_around(rect_center(take(&place, width)), width, 40);
    paint_rounded(hud->painter, box, 8, color);
    paint_text(hud->painter, box, value.text, number);
    take(&place, 12);
    if (place.width >= 30)
        paint_text(hud->painter, place, team_title(&viewing->match, team).text,
                   text_aligned(text_bold(hud->standings->sides.count > 2 ? 14 : 18, color),
                                is_left ? ALIGN_RIGHT : ALIGN_LEFT));
}

static void draw_scores(const Hud *hud, Rect bar) {
    const size_t count = hud->standings->sides.count, per_hand = (count + 1) / 2;
    const Rect clock = rect_around(rect_center(bar), lesser(CLOCK_WIDTH, bar.width / 4), bar.height);
    const double width = (bar.width - clock.width) / 2 / (double)per_hand;
    draw_clock(hud, clock);
    for (size_t side = 0; side < count; side++) {
        const size_t outward = side / 2;
        const double x = side % 2 == 0 ? clock.x - (double)(outward + 1) * width
                                       : rect_right(clock) + (double)outward * width;
        draw_side(hud, side, (Rect){x, bar.y, width, bar.height}, side % 2 == 0);
    }
}

void score_bar_draw(const Hud *hud, Rect bar, const char *badge) {
    const bool is_narrow = bar.width < NARROWEST_ONE_ROW, has_scores = hud->standings->tally != TALLY_NONE;
    paint_rect(hud->painter, bar, THEME_PANEL);
    bar = rect_inset(bar, HUD_MARGIN + 2, 0);
    Rect scores = rect_around(rect_center(bar),
                              greater(SCORES_WIDTH, bar.width * (hud->standings->sides.count > 2 ? 0.56 : 0)),
                              bar.height);
    if (has_scores && is_narrow) scores = rect_take_bottom(&bar, SCORES_HEIGHT);
    if (has_scores) draw_scores(hud, scores);
    if (hud->viewing->in_recap && (has_scores || !is_narrow)) draw_pace(hud, &bar);
    if (!has_scores && !hud->viewing->is_map_alone) draw_plain_clock(hud, &bar, !is_narrow);
    if (has_scores && !is_narrow) bar.width = scores.x - bar.x + (hud->standings->sides.count > 2 ? 0 : 30);
    draw_title(hud, bar, badge);
}
