/* The lead through the match: filled to one side or the other for two sides, and a line each for more. */
#include "formats/base/number.h"
#include "viewer/player/card/card_parts.h"
#include "viewer/raster/shapes.h"
#include "viewer/scene/looks.h"

#define MOST_PLAYER_LINES 4
#define MOST_SCORES_MARKED 40

static Millis time_of_step(const Hud *hud, size_t step) {
    return hud->viewing->match.replay.duration * (Millis)step / CHART_STEPS;
}

static void measure_players(LeadChart *chart, const Scoreboard *board, const Hud *hud) {
    const Replay *replay = &hud->viewing->match.replay;
    for (; chart->line_count < board->rows.count && chart->line_count < MOST_PLAYER_LINES;
         chart->line_count++) {
        const uint32_t occupant = board->rows.items[chart->line_count].player.occupant;
        const Occupant *who = &replay->occupants.items[occupant];
        chart->colors[chart->line_count] =
            entity_color(replay, &replay->entities.items[who->entity], occupant_first_life(replay, who));
        for (size_t step = 0; step <= CHART_STEPS; step++)
            chart->values[chart->line_count][step] =
                (double)story_kills(&hud->viewing->story, occupant, time_of_step(hud, step));
    }
}

void card_chart_measure(EndCard *card, const Hud *hud) {
    const Standings *standings = hud->standings;
    const Story *story = &hud->viewing->story;
    LeadChart *chart = &card->chart;
    /* A few scores are marked under the kills. Many make a chart of their own. */
    const bool has_few_scores = story->scores.count <= MOST_SCORES_MARKED;
    chart->tally = story->has_killers && has_few_scores && story->deaths.count > story->scores.count
                       ? TALLY_KILLS
                       : standings->tally;
    chart->line_count = 0;
    if (hud->viewing->sources.count > 0 || chart->tally == TALLY_NONE) return;
    if (chart->tally == TALLY_KILLS && standings->sides.count < 2) {
        measure_players(chart, &card->board, hud);
        return;
    }
    for (; chart->line_count < standings->sides.count; chart->line_count++) {
        const size_t side = chart->line_count;
        chart->colors[side] = team_color(&hud->viewing->match.replay, standings->sides.teams[side]);
        for (size_t step = 0; step <= CHART_STEPS; step++)
            chart->values[side][step] = standings_tally(standings, &hud->viewing->match.replay, story,
                                                        chart->tally, side, time_of_step(hud, step));
    }
}

typedef struct {
    const Painter *painter;
    Rect place;
    double low, high;
} Plot;

static double plot_x(const Plot *plot, size_t step) {
    return plot->place.x + plot->place.width * (double)step / (CHART_STEPS + 1);
}

static double plot_y(const Plot *plot, double value) {
    return rect_bottom(plot->place) - plot->place.height * (value - plot->low) / (plot->high - plot->low);
}

static Rect plot_bar(const Plot *plot, double left, double right, double from, double to) {
    return (Rect){left, plot_y(plot, greater(from, to)), right - left,
                  fabs(plot_y(plot, from) - plot_y(plot, to))};
}

static void draw_steps(const Plot *plot, const double values[CHART_STEPS + 1], Color color, bool is_lead) {
    for (size_t first = 0, end = 1; first <= CHART_STEPS; first = end++) {
        while (end <= CHART_STEPS && values[end] == values[first]) end++;
        const double value = values[first], before = first > 0 ? values[first - 1] : value,
                     left = plot_x(plot, first), right = plot_x(plot, end);
        if (is_lead && value != 0)
            paint_rect(plot->painter, plot_bar(plot, left, right, 0, value), color_fade(color, 0.25));
        if (!is_lead || value != 0)
            paint_rect(plot->painter, rect_inset(plot_bar(plot, left, right, value, value), -1, -1), color);
        if (value != before)
            paint_rect(plot->painter, rect_inset(plot_bar(plot, left, left, before, value), -1, 0), color);
    }
}

static void draw_lead(const LeadChart *chart, Plot *plot) {
    double leads[2][CHART_STEPS + 1];
    for (size_t step = 0; step <= CHART_STEPS; step++) {
        const double lead = chart->values[0][step] - chart->values[1][step];
        plot->high = greater(plot->high, leads[0][step] = greater(lead, 0));
        plot->low = lesser(plot->low, leads[1][step] = lesser(lead, 0));
    }
    const double most[2] = {plot->high, -plot->low};
    if (plot->high == plot->low) plot->high++;
    paint_rect(plot->painter, (Rect){plot->place.x, plot_y(plot, 0), plot->place.width, 1}, THEME_TEXT_FAINT);
    for (size_t side = 0; side < 2; side++) {
        char text[48];
        text_format(text, sizeof text, "+%s", number_rounded(most[side], 1).text);
        draw_steps(plot, leads[side], chart->colors[side], true);
        const Rect label = {rect_right(plot->place) + 6,
                            side == 0 ? plot->place.y - 6 : rect_bottom(plot->place) - 8, 44, 14};
        if (most[side] > 0)
            paint_text(plot->painter, label, text, text_plain(THEME_SIZE_TINY, chart->colors[side]));
    }
}

static void draw_lines(const LeadChart *chart, Plot *plot) {
    for (size_t line = 0; line < chart->line_count; line++) {
        for (size_t step = 0; step <= CHART_STEPS; step++) {
            plot->high = greater(plot->high, chart->values[line][step]);
            plot->low = lesser(plot->low, chart->values[line][step]);
        }
    }
    paint_text(plot->painter, (Rect){rect_right(plot->place) + 6, plot->place.y - 6, 44, 14},
               number_rounded(plot->high, 1).text, text_plain(THEME_SIZE_TINY, THEME_TEXT_SOFT));
    if (plot->high == plot->low) plot->high++;
    paint_rect(plot->painter, (Rect){plot->place.x, plot_y(plot, 0), plot->place.width, 1}, THEME_BORDER);
    for (size_t line = chart->line_count; line-- > 0;)
        draw_steps(plot, chart->values[line], chart->colors[line], false);
}

static void mark_scores(const Hud *hud, Rect line) {
    const Story *story = &hud->viewing->story;
    const Replay *replay = &hud->viewing->match.replay;
    for (size_t i = 0; i < story->scores.count; i++) {
        const Score *score = &story->scores.items[i];
        if (score->t == 0 || score->value <= story_score(story, score->team, score->t - 1)) continue;
        const ScreenPoint at = {line.x + line.width * (double)score->t / (double)replay->duration,
                                rect_center(line).y};
        if (!paint_glyph(hud->painter, "flag", at, 16, team_color(replay, score->team)))
            paint_icon(hud->painter, ICON_FLAG, at, 11, team_color(replay, score->team));
    }
}

void card_chart_draw(const LeadChart *chart, const Hud *hud, Rect place) {
    static const Word HEADINGS[][2] = {[TALLY_SCORE] = {WORD_CHART_SCORE, WORD_CHART_LEAD},
                                       [TALLY_KILLS] = {WORD_CHART_KILLS, WORD_CHART_KILL_LEAD},
                                       [TALLY_ALIVE] = {WORD_CHART_ALIVE, WORD_CHART_ALIVE}};
    const bool is_lead = chart->line_count == 2 && chart->tally != TALLY_ALIVE;
    card_heading(hud->painter, &place, hud_word(hud, HEADINGS[chart->tally][is_lead]));
    rect_take_right(&place, 32);
    if (chart->tally == TALLY_KILLS && hud->viewing->story.scores.count > 0)
        mark_scores(hud, rect_take_bottom(&place, 22));
    Plot plot = {hud->painter, rect_inset(place, 1, 4), 0, 0};
    (is_lead ? draw_lead : draw_lines)(chart, &plot);
}
