/* Who won and by what score, over a line about the match. */
#include <string.h>

#include "formats/base/number.h"
#include "viewer/player/card/card_parts.h"
#include "viewer/scene/looks.h"

#define DOT "  ·  "

typedef struct {
    char result[512], about[1024];
    ScoreText score;
} Headline;

/* When the winner was furthest behind; -1 if it never was. */
static Millis lowest_ebb(const Sides *sides, const Story *story) {
    Millis ebb = -1;
    double worst = 0;
    for (size_t i = 0; i < story->scores.count; i++) {
        const double lead = sides_lead(sides, story, story->winner, story->scores.items[i].t);
        if (lead >= 0 || lead > worst) continue;
        worst = lead;
        ebb = story->scores.items[i].t;
    }
    return ebb;
}

static void tell_of_winner(Headline *headline, const Hud *hud, const char *own_result) {
    const Match *match = &hud->viewing->match;
    const Story *story = &hud->viewing->story;
    const Sides *sides = &hud->standings->sides;
    const EntityLabel team = team_title(&match->replay, story->winner);
    const bool is_plural = strlen(team.text) > 3 && text_ends_with_folded(team.text, "s");
    const char *verb = match_is_being_recorded(match) ? "lead" : "win";
    text_format(headline->result, sizeof headline->result, "%s %s%s", team.text, verb, is_plural ? "" : "s");
    const Millis ebb = lowest_ebb(sides, story);
    if (story->scores.count > 0)
        headline->score = sides_score_text(sides, story, story->winner, MILLIS_FOREVER);
    if (ebb >= 0) {
        text_append(headline->about, sizeof headline->about, DOT "came back from %s",
                    sides_score_text(sides, story, story->winner, ebb).text);
    } else if (own_result && !text_contains_folded(own_result, headline->result)) {
        text_append(headline->about, sizeof headline->about, DOT "%s", own_result);
    }
}

static void tell_of_kills(Headline *headline, const Hud *hud) {
    const Replay *replay = &hud->viewing->match.replay;
    for (size_t side = 0; side < hud->standings->sides.count; side++) {
        text_append(headline->about, sizeof headline->about, "%s%s %s", side == 0 ? DOT "kills: " : ", ",
                    team_title(replay, hud->standings->sides.teams[side]).text,
                    number_exact(standings_tally(hud->standings, replay, &hud->viewing->story, TALLY_KILLS,
                                                 side, MILLIS_FOREVER))
                        .text);
    }
}

static Headline write_headline(const Hud *hud) {
    const Match *match = &hud->viewing->match;
    const Story *story = &hud->viewing->story;
    const Sides *sides = &hud->standings->sides;
    const char *own_result = match->replay.result && match->replay.result[0] ? match->replay.result : NULL;
    const bool has_score = hud->standings->tally == TALLY_SCORE;
    Headline headline = {"", "", {""}};
    text_format(headline.about, sizeof headline.about, "%s" DOT "%s", match_title(match),
                millis_format(match->replay.duration, 0).text);
    if (story->winner != NO_INDEX) {
        tell_of_winner(&headline, hud, own_result);
        return headline;
    }
    text_copy(headline.result, sizeof headline.result,
              own_result                       ? own_result
              : match_is_being_recorded(match) ? "So far"
              : has_score                      ? "Draw"
                                               : "Match over");
    if (has_score) headline.score = sides_score_text(sides, story, sides->teams[0], MILLIS_FOREVER);
    if (hud->standings->tally == TALLY_KILLS) tell_of_kills(&headline, hud);
    return headline;
}

void card_headline_draw(const Hud *hud, Rect place) {
    const Painter *painter = hud->painter;
    const Headline headline = write_headline(hud);
    const uint32_t winner = hud->viewing->story.winner;
    const Color color =
        winner != NO_INDEX ? team_color(&hud->viewing->match.replay, winner) : THEME_TEXT_SOFT;
    const double icon = place.height * 0.72;
    if (paint_glyph(painter, winner != NO_INDEX ? "emoji_events" : "sports_score",
                    (ScreenPoint){place.x + icon / 2, rect_center(place).y}, icon, color))
        rect_take_left(&place, icon + 12);
    paint_text(painter, rect_take_bottom(&place, 22), headline.about,
               text_plain(place.width < 400 ? THEME_SIZE_SMALL : 14, THEME_TEXT_SOFT));
    TextStyle style = text_bold(place.height * 0.8, THEME_TEXT);
    const double wanted = paint_text_width(painter, headline.result, style) +
                          paint_text_width(painter, headline.score.text, style) + style.size;
    style.size = greater(floor(style.size * lesser(place.width / wanted, 1)), THEME_SIZE_TITLE);
    const double score_width =
        headline.score.text[0]
            ? ceil(paint_text_width(painter, headline.score.text, style)) + style.size * 0.55
            : 0;
    rect_take_left(&place,
                   style.size * 0.5 +
                       paint_text(painter, (Rect){place.x, place.y, place.width - score_width, place.height},
                                  headline.result, style));
    style.color = color;
    paint_text(painter, place, headline.score.text, style);
}
