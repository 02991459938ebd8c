/* The score and the round, as they stand at the playhead. */
#include "viewer/desk/panels/panel.h"

#include "formats/base/number.h"
#include "viewer/scene/looks.h"

#define CHIP_HEIGHT 26
#define LEAST_CHIP_WIDTH 32
#define MOST_LABEL_WIDTH 96
#define MOST_ROUND_WIDTH 120
#define ARROW_WIDTH 22
#define DASH_WIDTH 18

static TextStyle score_style(Color ground) {
    const double lightness =
        0.3 * (ground >> 16 & 0xff) + 0.59 * (ground >> 8 & 0xff) + 0.11 * (ground & 0xff);
    const Color ink = lightness > 100 ? THEME_TEXT_ON_BRIGHT : THEME_TEXT;
    return text_tabular(text_aligned(text_bold(THEME_SIZE_TITLE, ink), ALIGN_CENTER));
}

static NumberText score_text(const Viewing *viewing, uint32_t team, Millis t) {
    return number_rounded(story_score(&viewing->story, team, t), 2);
}

/* Wide enough for the last score too, so that the bar seldom shifts in play. */
static double chip_width(const PanelContext *context, uint32_t team) {
    const Millis times[] = {context->viewing->playback.t, MILLIS_FOREVER};
    double width = LEAST_CHIP_WIDTH;
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        const NumberText text = score_text(context->viewing, team, times[i]);
        width = greater(width, paint_text_width(&context->gui->painter, text.text, score_style(0)) + 14);
    }
    return width;
}

static double label_width(const PanelContext *context, uint32_t team) {
    const char *label = replay_team_style(&context->viewing->match.replay, team).label;
    return lesser(paint_text_width(&context->gui->painter, label, text_bold(THEME_SIZE_BODY, 0)) + 1,
                  MOST_LABEL_WIDTH);
}

static double middle_width(const PanelContext *context, size_t sides) {
    const Replay *replay = &context->viewing->match.replay;
    if (replay->rounds.count == 0) return sides > 1 ? DASH_WIDTH : 0;
    const Round *round = replay_round_at(replay, context->viewing->playback.t);
    const Round *const measured[] = {round ? round : replay->rounds.items, &ARRAY_LAST(replay->rounds)};
    double width = 0;
    for (size_t i = 0; i < COUNT_OF(measured); i++) {
        width = greater(width, paint_text_width(&context->gui->painter, round_label(replay, measured[i]).text,
                                                text_plain(THEME_SIZE_BODY, 0)));
    }
    return lesser(width + 6, MOST_ROUND_WIDTH) + 2 * (replay->rounds.count > 1 ? ARROW_WIDTH : THEME_GAP);
}

static double width_with(const PanelContext *context, const Scoreline *scoreline, double label_share) {
    double width = middle_width(context, scoreline->count);
    for (size_t i = 0; i < scoreline->count; i++) {
        width += chip_width(context, scoreline->teams[i]) + 2 * THEME_GAP +
                 label_width(context, scoreline->teams[i]) * label_share;
    }
    return width;
}

double score_bar_width(const PanelContext *context) {
    const Scoreline scoreline = scoreline_at(context->viewing, context->viewing->playback.t);
    return width_with(context, &scoreline, 1);
}

/* The chip lies toward the middle of the bar. */
static void side_pass(const PanelContext *context, Rect *bar, uint32_t team, double label_share,
                      bool is_left) {
    const Viewing *viewing = context->viewing;
    const Painter *painter = &context->gui->painter;
    const Color color = team_color(&viewing->match.replay, team);
    const char *label = replay_team_style(&viewing->match.replay, team).label;
    const double chip = chip_width(context, team);
    const Rect whole = rect_take_left(bar, chip + 2 * THEME_GAP + label_width(context, team) * label_share);
    Rect rest = rect_inset(whole, THEME_GAP / 2.0, (whole.height - CHIP_HEIGHT) / 2);
    const Rect box = (is_left ? rect_take_right : rect_take_left)(&rest, chip);
    (is_left ? rect_take_right : rect_take_left)(&rest, THEME_GAP);
    paint_rounded(painter, box, THEME_CORNER, color);
    paint_text(painter, box, score_text(viewing, team, viewing->playback.t).text, score_style(color));
    if (rest.width >= lesser(24, label_width(context, team) - 1))
        paint_text(painter, rest, label, text_bold(THEME_SIZE_BODY, color));
    if (gui_hovers(context->gui, whole))
        gui_tip(context->gui, whole, scoreline_explain(viewing, viewing->playback.t).text);
}

static void middle_pass(const PanelContext *context, Rect area) {
    const Replay *replay = &context->viewing->match.replay;
    const Millis t = context->viewing->playback.t;
    const Round *round = replay_round_at(replay, t);
    area = rect_inset(area, 0, (area.height - CHIP_HEIGHT) / 2);
    if (replay->rounds.count > 1) {
        ui_button(context->ui, rect_take_left(&area, ARROW_WIDTH),
                  (Button){"previous round", "‹", "Previous round (Ctrl+PageUp)", .size = THEME_SIZE_TITLE},
                  ACTION_PREVIOUS_ROUND);
        ui_button(context->ui, rect_take_right(&area, ARROW_WIDTH),
                  (Button){"next round", "›", "Next round (Ctrl+PageDown)", .size = THEME_SIZE_TITLE},
                  ACTION_NEXT_ROUND);
    }
    paint_text(
        &context->gui->painter, area, round ? round_label(replay, round).text : "–",
        text_aligned(text_plain(THEME_SIZE_BODY, round && t < round->end ? THEME_TEXT : THEME_TEXT_FAINT),
                     ALIGN_CENTER));
}

void score_bar_pass(const PanelContext *context, Rect area) {
    const Scoreline scoreline = scoreline_at(context->viewing, context->viewing->playback.t);
    const double least = width_with(context, &scoreline, 0), most = width_with(context, &scoreline, 1);
    const double label_share = clamp((area.width - least) / greater(most - least, 1), 0, 1);
    const size_t left = (scoreline.count + 1) / 2;
    Rect bar = rect_around(rect_center(area), lerp(least, most, label_share), area.height);
    for (size_t i = 0; i < left; i++) side_pass(context, &bar, scoreline.teams[i], label_share, true);
    middle_pass(context, rect_take_left(&bar, middle_width(context, scoreline.count)));
    for (size_t i = left; i < scoreline.count; i++)
        side_pass(context, &bar, scoreline.teams[i], label_share, false);
}
