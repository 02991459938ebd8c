/* The score and the round, as they stand at the playhead. */
#include "viewer/desk/panels/panel.h"

#include "formats/base/number.h"
#include "viewer/scene/looks.h"

#define CHIP_HEIGHT 26
#define LEAST_CHIP_WIDTH 32
#define MOST_LABEL_WIDTH 96
#define MOST_MIDDLE_WIDTH 130
#define ARROW_WIDTH 22

static TextStyle score_style(Color ground) {
    const double lightness =
        0.3 * (ground >> 16 & 0xff) + 0.59 * (ground >> 8 & 0xff) + 0.11 * (ground & 0xff);
    const Color ink = lightness > 100 ? THEME_TEXT_ON_BRIGHT : THEME_TEXT;
    return text_tabular(text_aligned(text_bold(THEME_SIZE_TITLE, ink), ALIGN_CENTER));
}

static Scoreline scoreline_now(const PanelContext *context) {
    return scoreline_at(context->viewing, &context->roster->standings, context->viewing->playback.t);
}

static double chip_width(const PanelContext *context, ScorelineSide side) {
    return greater(
        LEAST_CHIP_WIDTH,
        paint_text_width(&context->gui->painter, number_rounded(side.value, 2).text, score_style(0)) + 12);
}

static double label_width(const PanelContext *context, ScorelineSide side) {
    const EntityLabel label = team_title(&context->viewing->match, side.team);
    return lesser(paint_text_width(&context->gui->painter, label.text, text_bold(THEME_SIZE_BODY, 0)) + 1,
                  MOST_LABEL_WIDTH);
}

/* What the numbers are if they are not a score, and the round. */
static Caption middle_text(const PanelContext *context, const Scoreline *scoreline, const Round *round) {
    const Tally tally = scoreline->count > 0 ? context->roster->standings.tally : TALLY_NONE;
    const char *meaning = tally == TALLY_KILLS ? "Kills" : tally == TALLY_ALIVE ? "Alive" : "";
    Caption out;
    text_format(out.text, sizeof out.text, "%s%s%s", meaning, meaning[0] && round ? " · " : "",
                round ? round_label(&context->viewing->match.replay, round).text : "");
    if (!out.text[0]) text_copy(out.text, sizeof out.text, "–");
    return out;
}

/* Wide enough for the last round too, so that its arrows seldom shift under the pointer. */
static double middle_width(const PanelContext *context, const Scoreline *scoreline) {
    const Replay *replay = &context->viewing->match.replay;
    if (replay->rounds.count == 0 && scoreline->count < 2) return 0;
    const Millis times[] = {context->viewing->playback.t, MILLIS_FOREVER};
    double width = 0;
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        const Caption text = middle_text(context, scoreline, replay_round_at(replay, times[i]));
        width = greater(width,
                        paint_text_width(&context->gui->painter, text.text, text_plain(THEME_SIZE_BODY, 0)));
    }
    return lesser(width + 6, MOST_MIDDLE_WIDTH) + (replay->rounds.count > 1 ? 2 * ARROW_WIDTH : THEME_GAP);
}

static double width_with(const PanelContext *context, const Scoreline *scoreline, double label_share) {
    double width = middle_width(context, scoreline);
    for (size_t i = 0; i < scoreline->count; i++) {
        width += chip_width(context, scoreline->sides[i]) + 2 * THEME_GAP +
                 label_width(context, scoreline->sides[i]) * label_share;
    }
    return width;
}

double score_bar_width(const PanelContext *context) {
    const Scoreline scoreline = scoreline_now(context);
    return width_with(context, &scoreline, 1);
}

/* The chip lies toward the middle of the bar. */
static void side_pass(const PanelContext *context, Rect *bar, const Scoreline *scoreline, size_t index,
                      double label_share) {
    const Replay *replay = &context->viewing->match.replay;
    const Painter *painter = &context->gui->painter;
    const ScorelineSide side = scoreline->sides[index];
    const Color color = team_color(replay, side.team);
    const double chip = chip_width(context, side), label = label_width(context, side);
    const Rect whole = rect_take_left(bar, chip + 2 * THEME_GAP + label * label_share);
    Rect (*const take)(Rect *, double) = 2 * index < scoreline->count ? rect_take_right : rect_take_left;
    Rect rest = rect_inset(whole, THEME_GAP / 2.0, (whole.height - CHIP_HEIGHT) / 2);
    const Rect box = take(&rest, chip);
    take(&rest, THEME_GAP);
    paint_rounded(painter, box, THEME_CORNER, color);
    paint_text(painter, box, number_rounded(side.value, 2).text, score_style(color));
    if (rest.width >= lesser(24, label - 1))
        paint_text(painter, rest, team_title(&context->viewing->match, side.team).text,
                   text_bold(THEME_SIZE_BODY, color));
    if (gui_hovers(context->gui, whole)) gui_tip(context->gui, whole, scoreline->all.text);
}

static void middle_pass(const PanelContext *context, const Scoreline *scoreline, Rect area) {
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
        &context->gui->painter, area, middle_text(context, scoreline, round).text,
        text_aligned(text_plain(THEME_SIZE_BODY, round && t < round->end ? THEME_TEXT : THEME_TEXT_SOFT),
                     ALIGN_CENTER));
}

void score_bar_pass(const PanelContext *context, Rect area) {
    const Scoreline scoreline = scoreline_now(context);
    const double least = width_with(context, &scoreline, 0), most = width_with(context, &scoreline, 1);
    const double label_share = clamp((area.width - least) / greater(most - least, 1), 0, 1);
    const size_t left = (scoreline.count + 1) / 2;
    Rect bar = rect_around(rect_center(area), lerp(least, most, label_share), area.height);
    for (size_t i = 0; i < left; i++) side_pass(context, &bar, &scoreline, i, label_share);
    middle_pass(context, &scoreline, rect_take_left(&bar, middle_width(context, &scoreline)));
    for (size_t i = left; i < scoreline.count; i++) side_pass(context, &bar, &scoreline, i, label_share);
}
