/* Who won and by what score, over a line about the match. */
#include <string.h>

#include "formats/base/number.h"
#include "viewer/player/card/card_parts.h"
#include "viewer/scene/looks.h"

#define DOT "  ·  "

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

/* Which is not to say who won. It is a side, or with no two sides a player. */
static void tell_of_kills(Headline *headline, const Hud *hud, const Scoreboard *board) {
    const Replay *replay = &hud->viewing->match.replay;
    const Story *story = &hud->viewing->story;
    const Standings *standings = hud->standings;
    if (!story->has_killers || board->rows.count < 2) return;
    const ScoreRow *best = &board->rows.items[0];
    EntityLabel name;
    double kills = best->values[0], next = best[1].values[0];
    if (standings->tally == TALLY_KILLS) {
        name = team_title(&hud->viewing->match, standings->sides.teams[best->player.side]);
        headline->color = team_color(replay, standings->sides.teams[best->player.side]);
        kills = standings_tally(standings, replay, story, TALLY_KILLS, best->player.side, MILLIS_FOREVER);
        next = 0;
        for (size_t side = 0; side < standings->sides.count; side++) {
            if (side != best->player.side)
                next = greater(next,
                               standings_tally(standings, replay, story, TALLY_KILLS, side, MILLIS_FOREVER));
        }
    } else {
        const Occupant *occupant = &replay->occupants.items[best->player.occupant];
        const Millis t = occupant_first_life(replay, occupant)->start;
        name = shown_name(&hud->viewing->match, replay->entities.items[occupant->entity].id, t);
        headline->color = hud_entity_color(hud, replay->entities.items[occupant->entity].id, t);
    }
    text_copy(
        headline->result, sizeof headline->result,
        words_fill(hud->viewing->match.words, kills > next ? WORD_MOST_KILLS : WORD_LEVEL_ON_KILLS, name.text)
            .text);
    text_format(headline->score.text, sizeof headline->score.text, "%s – %s", number_exact(kills).text,
                number_exact(next).text);
}

static void tell_of_winner(Headline *headline, const Hud *hud) {
    const Match *match = &hud->viewing->match;
    const Story *story = &hud->viewing->story;
    /* Where all play against all, a game names a player. */
    const bool is_team = story->winner != NO_INDEX;
    EntityLabel team = is_team ? team_title(match, story->winner) : (EntityLabel){""};
    if (!is_team) text_copy(team.text, sizeof team.text, story->winner_name);
    const bool is_plural = is_team && strlen(team.text) > 3 && text_ends_with_folded(team.text, "s");
    static const Word RESULTS[2][2] = {{WORD_WINS, WORD_WINS_PLURAL}, {WORD_LEADS, WORD_LEADS_PLURAL}};
    text_copy(headline->result, sizeof headline->result,
              words_fill(match->words, RESULTS[match_is_being_recorded(match)][is_plural], team.text).text);
    headline->color = is_team ? team_color(&match->replay, story->winner) : THEME_CAMERA;
    if (is_team && story->scores.count > 0)
        headline->score = sides_score_text(&hud->standings->sides, story, story->winner, MILLIS_FOREVER);
}

static void add_about(Headline *headline, const char *words, const char *score) {
    text_append(headline->about, sizeof headline->about, "%s%s%s%s", headline->about[0] ? DOT : "", words,
                score[0] ? " " : "", score);
}

/* A score speaks first, then the game's own words for the result, then whatever else can be said. */
Headline card_headline(const Hud *hud, const Scoreboard *board) {
    const Match *match = &hud->viewing->match;
    const Story *story = &hud->viewing->story;
    const Sides *sides = &hud->standings->sides;
    const char *own_result = match->replay.result ? match->replay.result : "";
    const bool has_score = hud->standings->tally == TALLY_SCORE;
    Headline headline = {"", "", {""}, THEME_TEXT_SOFT};
    if (story->winner_name) {
        tell_of_winner(&headline, hud);
    } else if (has_score) {
        text_copy(headline.result, sizeof headline.result,
                  hud_word(hud, match_is_being_recorded(match) ? WORD_LEVEL : WORD_DRAW));
        headline.score = sides_score_text(sides, story, sides->teams[0], MILLIS_FOREVER);
    } else if (hud->viewing->sources.count == 0) {
        tell_of_kills(&headline, hud, board);
    }
    if (headline.result[0] || own_result[0]) add_about(&headline, match_title(match), "");
    add_about(&headline, millis_format(match->replay.duration, 0).text, "");
    const Millis ebb = story->winner != NO_INDEX ? lowest_ebb(sides, story) : -1;
    const bool says_the_same = headline.result[0] && text_contains_folded(own_result, headline.result);
    if (ebb >= 0) {
        const ScoreText score = sides_score_text(sides, story, story->winner, ebb);
        add_about(&headline, words_fill(match->words, WORD_CAME_BACK_FROM, score.text).text, "");
    } else if (has_score && own_result[0] && !says_the_same) {
        add_about(&headline, own_result, "");
    } else if (!has_score && own_result[0]) {
        if (headline.result[0] && !says_the_same) add_about(&headline, headline.result, headline.score.text);
        text_copy(headline.result, sizeof headline.result, own_result);
        headline.score = (ScoreText){""};
    } else if (!headline.result[0]) {
        text_copy(headline.result, sizeof headline.result, match_title(match));
    }
    return headline;
}

void card_headline_draw(const Hud *hud, const Scoreboard *board, Rect place) {
    const Painter *painter = hud->painter;
    const Headline headline = card_headline(hud, board);

    const Color color = headline.color;
    const double icon = place.height * 0.72;
    if (paint_glyph(painter, hud->viewing->story.winner_name ? "emoji_events" : "sports_score",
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
