/* Real or noise: the groups to compare, and each figure's difference with its interval. */
#include "formats/base/number.h"
#include "viewer/desk/playtest/page.h"

#define ROW_HEIGHT 32
#define VERDICT_WIDTH 84
#define AMOUNT_WIDTH 96
#define LEAST_PLOT_WIDTH 48
/* In reaches of an interval. Every interval is drawn as long as any other, so that strengths compare. */
#define MOST_STRENGTH 4

/* The next after `name` that `fits`; NULL after the last, and the first after NULL. */
static const char *next_tag(const Study *study, const char *name,
                            bool (*fits)(const Study *, const VaryingTag *)) {
    const VaryingTag *present = tag_survey_find(&study->tags, name);
    for (size_t i = present ? (size_t)(present - study->tags.items) + 1 : 0; i < study->tags.count; i++) {
        if (fits(study, &study->tags.items[i])) return study->tags.items[i].name;
    }
    return NULL;
}

static bool makes_groups(const Study *study, const VaryingTag *tag) {
    return tag_makes_groups(tag, &study->playtest);
}

static bool makes_pairs(const Study *study, const VaryingTag *tag) {
    return !tag_is_outcome(tag) && tag->name != study->groups.tag;
}

/* The group takes the next value. If the other has that one, the two swap. */
static Groups with_next_value(const Study *study, size_t group) {
    Groups groups = study->groups;
    const VaryingTag *tag = tag_survey_find(&study->tags, groups.tag);
    size_t at = 0;
    while (tag->values.items[at] != groups.values[group]) at++;
    const char *next = tag->values.items[(at + 1) % tag->values.count];
    if (next == groups.values[!group]) groups.values[!group] = groups.values[group];
    groups.values[group] = next;
    return groups;
}

/* Takes its place from the left of `*bar`. True if it was clicked. */
static bool choice(const PanelContext *context, Rect *bar, double most, Button button) {
    button.look = BUTTON_OUTLINED;
    const double width = lesser(gui_button_width(context->gui, button.label), most);
    return gui_button(context->gui, rect_inset(rect_take_left(bar, width + 6), 3, 3), button).clicked;
}

static void choices_pass(Study *study, const PanelContext *context, Rect bar) {
    const Groups groups = study->groups;
    const double width = bar.width;
    if (choice(context, &bar, width * 0.28,
               (Button){"compared tag", groups.tag, .tip = "The tag to compare by: click for the next"}))
        study_compare(study, (Groups){.tag = next_tag(study, groups.tag, makes_groups)}, false);
    for (size_t i = 0; i < 2; i++) {
        if (i > 0)
            paint_text(&context->gui->painter, rect_take_left(&bar, 16), "→",
                       text_aligned(text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT), ALIGN_CENTER));
        char tip[256];
        text_format(tip, sizeof tip, "%s: %s, %zu matches. Click for the next value",
                    i == 0 ? "Before" : "After", groups.values[i], study->contrast.counts[i]);
        if (choice(context, &bar, width * (groups.pair ? 0.16 : 0.22),
                   (Button){i == 0 ? "group before" : "group after", groups.values[i], .tip = tip}))
            study_compare(study, with_next_value(study, i), study->has_chosen_pair);
    }
    char pairs[160] = "Unpaired";
    if (groups.pair)
        text_format(pairs, sizeof pairs, "%zu pairs by %s", study->contrast.pair_count, groups.pair);
    Rect end = rect_take_right(&bar, lesser(gui_button_width(context->gui, pairs) + 6, bar.width));
    if (choice(
            context, &end, end.width - 6,
            (Button){
                "pairs", pairs,
                .tip =
                    "Matches that share a tag's value are compared with each other: click for the next tag"}))
        study_compare(study,
                      (Groups){groups.tag,
                               {groups.values[0], groups.values[1]},
                               next_tag(study, groups.pair, makes_pairs)},
                      true);
}

static void footer_pass(Study *study, const PanelContext *context, Rect line) {
    const Button button = {.label = "On the map",
                           .tip = "Where the two groups differ; what may be noise is faded",
                           .look = BUTTON_OUTLINED};
    if (gui_button(context->gui,
                   rect_inset(rect_take_right(&line, gui_button_width(context->gui, button.label) + 6), 3, 3),
                   button)
            .clicked)
        study_open_difference(study, context->search, context->heat, &context->viewing->view);
    paint_text(&context->gui->painter, rect_inset(line, 8, 0),
               "95% intervals: one in twenty looks clear by chance.",
               text_plain(THEME_SIZE_SMALL, THEME_TEXT_FAINT));
}

static QueryText terms_behind(const Gauge *gauge) {
    switch (gauge->of) {
    case OF_EVENTS: return query_spell("event:", gauge->name);
    case OF_SECONDS:
    case OF_VISITORS: return query_spell("in:", gauge->name);
    case OF_RESULT: return query_spell("first:match result=", gauge->name);
    case OF_WINNER: return query_spell("first:match winner=", gauge->name);
    case OF_DEATHS: return (QueryText){"on:death"};
    default: return (QueryText){"first:match"};
    }
}

static void draw_interval(const Painter *painter, Rect plot, const Difference *difference, double most,
                          Color color) {
    const ScreenPoint zero = rect_center(plot);
    const double reach = plot.width / 2 / (most + 1),
                 strength = lesser(difference_strength(difference), most);
    const double x = zero.x + reach * (difference->after < difference->before ? -strength : strength);
    paint_rect(painter, (Rect){zero.x, plot.y, 1, plot.height}, THEME_WALL);
    if (isnan(difference->interval.low)) return;
    if (difference->interval.high > difference->interval.low)
        paint_rounded(painter, (Rect){x - reach, zero.y - 1.5, 2 * reach, 3}, 1.5, color);
    paint_disc(painter, (ScreenPoint){x, zero.y}, 4.5, color);
}

static void row_pass(Study *study, const PanelContext *context, size_t index, Rect row) {
    const Painter *painter = &context->gui->painter;
    const Difference *difference = &study->contrast.list.items[index];
    const GaugeColumn *column = &study->playtest.columns.items[difference->column];
    const Caption label = column_label(column);
    const bool is_clear = interval_excludes_zero(difference->interval);
    const Color color = !is_clear                                ? THEME_TEXT_FAINT
                        : difference->after > difference->before ? THEME_MARK
                                                                 : THEME_ACCENT;
    char tip[400];
    text_format(tip, sizeof tip, "%s: %s → %s a match", label.text, number_fixed(difference->before, 2).text,
                number_fixed(difference->after, 2).text);
    if (page_row(context, "difference", index, row, tip))
        page_open(study, context, NULL, terms_behind(&column->gauge).text);
    row = rect_inset(row, 8, 0);
    paint_text(painter, rect_take_right(&row, VERDICT_WIDTH), difference_verdict(difference),
               text_aligned(text_plain(THEME_SIZE_SMALL, color), ALIGN_RIGHT));
    const double plot_width = round((row.width - AMOUNT_WIDTH) * 0.46);
    if (plot_width >= LEAST_PLOT_WIDTH)
        draw_interval(painter, rect_inset(rect_take_right(&row, plot_width), 6, 0), difference,
                      clamp(difference_strength(&study->contrast.list.items[0]), 1, MOST_STRENGTH), color);
    paint_text(painter, rect_take_right(&row, AMOUNT_WIDTH), difference_text(difference).text,
               text_tabular(text_aligned(text_plain(THEME_SIZE_BODY, is_clear ? THEME_TEXT : THEME_TEXT_SOFT),
                                         ALIGN_RIGHT)));
    paint_text(painter, row, label.text,
               is_clear ? text_bold(THEME_SIZE_BODY, THEME_TEXT)
                        : text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT));
}

void contrast_card_pass(Scroll *scroll, Study *study, const PanelContext *context, Rect area) {
    if (!study->groups.tag) {
        page_draw_nothing(&context->gui->painter, area,
                          "No tag splits these matches into groups. Give each a tag such as build, to see "
                          "what a change did.");
        return;
    }
    choices_pass(study, context, rect_take_top(&area, 34));
    footer_pass(study, context, rect_take_bottom(&area, 34));
    const VisibleRows rows = scroll_pass(scroll, context->gui, "differences", rect_inset(area, 0, 4),
                                         study->contrast.list.count, ROW_HEIGHT);
    for (size_t i = rows.first; i < rows.end; i++) row_pass(study, context, i, rows_rect(&rows, i));
}
