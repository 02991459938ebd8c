/* The search bar: the terms as chips, how many moments answer them, and the ways to watch those. */
#include <string.h>

#include "viewer/desk/search/search_panels.h"

#define CHIP_PADDING 8
#define CHIP_GAP 6
#define CROSS_WIDTH 16
#define LEAST_WIDTH_FOR_WAYS 480

typedef struct {
    char text[QUERY_MOST_BYTES + 1];
} BarWord;

static BarWord word_of(const Search *search, QuerySpan span) {
    BarWord word;
    text_format(word.text, sizeof word.text, "%.*s", (int)span.length, search->text.text + span.at);
    return word;
}

static double text_width_of(const Painter *painter, const Search *search, QuerySpan span) {
    return paint_text_width(painter, word_of(search, span).text, text_plain(THEME_SIZE_BODY, THEME_TEXT));
}

static bool is_chip(const Search *search, QuerySpan word, bool has_focus) {
    return query_has_terms(word_of(search, word).text) &&
           !(has_focus && search_word_at_caret(search).at == word.at &&
             search_word_at_caret(search).length > 0);
}

static double word_width(const Painter *painter, const Search *search, QuerySpan word, bool has_focus) {
    return ceil(text_width_of(painter, search, word)) +
           (is_chip(search, word, has_focus) ? 2 * CHIP_PADDING + CHIP_GAP : CHIP_GAP);
}

/* From the start of the line to where the caret's word starts, or to the end. */
static double width_before(const Painter *painter, const Search *search, size_t end, bool has_focus) {
    double width = 0;
    const char *text = search->text.text;
    for (QuerySpan word = query_next_word(text, 0); word.length > 0 && word.at < end;
         word = query_next_word(text, word.at + word.length))
        width += word_width(painter, search, word, has_focus);
    return width;
}

/* True if the chip was taken out. */
static bool chip_pass(const PanelContext *context, const Painter *clipped, Rect line, Rect chip,
                      QuerySpan word, size_t index) {
    Search *search = context->search;
    const bool is_wrong = search->has_error && search->error.place.at >= word.at &&
                          search->error.place.at <= word.at + word.length;
    const bool is_in_view = chip.x >= line.x && rect_right(chip) <= rect_right(line);
    const bool is_over = is_in_view && gui_hovers(context->gui, chip);
    const Color face = is_wrong ? color_mix(THEME_RAISED, THEME_ALERT, 0.35) : THEME_RAISED;
    paint_rounded(clipped, chip, 5, face);
    paint_text(clipped, (Rect){chip.x + CHIP_PADDING, chip.y, chip.width, chip.height},
               word_of(search, word).text, text_plain(THEME_SIZE_BODY, THEME_TEXT));
    if (!is_in_view) return false;
    const Rect cross = {rect_right(chip) - CROSS_WIDTH, chip.y, CROSS_WIDTH, chip.height};
    if (is_over) {
        paint_rounded(clipped, cross, 5, face);
        paint_icon(clipped, ICON_CLOSE, rect_center(cross), 8,
                   gui_hovers(context->gui, cross) ? THEME_TEXT : THEME_TEXT_SOFT);
    }
    if (gui_touch_nth(context->gui, "remove term", index, cross).clicked) {
        word.length += strspn(search->text.text + word.at + word.length, " ");
        search_replace(search, word, "");
        return true;
    }
    if (gui_touch_nth(context->gui, "term", index, chip).clicked) {
        search->text.caret = word.at + word.length;
        search->text.all_selected = false;
        context->ui->focus = FOCUS_SEARCH;
        context->ui->keeps_focus = true;
    }
    return false;
}

/* The word that is being typed, which may be empty. Returns how much wider a composition makes it. */
static double draw_open_word(const PanelContext *context, const Painter *clipped, Rect rest, QuerySpan word) {
    const Search *search = context->search;
    const TextStyle style = text_plain(THEME_SIZE_BODY, THEME_TEXT);
    const size_t caret = search->text.caret;
    rect_take_left(
        &rest, paint_text(clipped, rest, word_of(search, (QuerySpan){word.at, caret - word.at}).text, style));
    const double composed = text_field_draw_caret(&search->text, context->gui, rest);
    rect_take_left(&rest, composed);
    paint_text(clipped, rest, word_of(search, (QuerySpan){caret, word.at + word.length - caret}).text, style);
    return composed;
}

static void terms_pass(SearchMenu *menu, const PanelContext *context, Rect line) {
    const Search *search = context->search;
    const Painter clipped = painter_clipped(&context->gui->painter, line);
    const bool has_focus = context->ui->focus == FOCUS_SEARCH;
    const QuerySpan open = search_word_at_caret(search);
    const char *text = search->text.text;
    /* Scrolled just far enough to show the caret. */
    const double ahead = width_before(&clipped, search, open.at, has_focus);
    const double to_caret =
        ahead + text_width_of(&clipped, search, (QuerySpan){open.at, search->text.caret - open.at}) +
        paint_text_width(&clipped, search->text.composition, text_plain(THEME_SIZE_BODY, THEME_TEXT));
    const double start = line.x - (has_focus ? greater(to_caret + 12 - line.width, 0) : 0);
    menu->left = start + ahead;
    const double composed =
        has_focus ? draw_open_word(context, &clipped, (Rect){menu->left, line.y, 1e5, line.height}, open) : 0;

    double x = start;
    size_t index = 0;
    for (QuerySpan word = query_next_word(text, 0); word.length > 0 && x < rect_right(line);
         word = query_next_word(text, word.at + word.length)) {
        const double width = word_width(&clipped, search, word, has_focus);
        const Rect rect = {x + (word.at > open.at ? composed : 0), rect_center(line).y - 11, width - CHIP_GAP,
                           22};
        if (is_chip(search, word, has_focus)) {
            if (chip_pass(context, &clipped, line, rect, word, index++)) return;
        } else if (!has_focus || word.at != open.at) {
            paint_text(&clipped, (Rect){rect.x, line.y, width, line.height}, word_of(search, word).text,
                       text_plain(THEME_SIZE_BODY, THEME_TEXT));
        }
        x += width;
    }
    if (has_focus && search->text.all_selected)
        paint_rect(&clipped, (Rect){start, rect_center(line).y - 11, x - start, 22},
                   color_fade(THEME_ACCENT, 0.35));
}

/* Takes its place from the right of `*line`, if the terms leave it one. */
static void draw_status(const PanelContext *context, Rect *line) {
    const Search *search = context->search;
    const Painter *painter = &context->gui->painter;
    const bool has_focus = context->ui->focus == FOCUS_SEARCH, is_wrong = search->has_error && !has_focus;
    FoundText status = found_count_text(search->found.count, search->answering_count,
                                        viewing_source_count(context->viewing));
    if (is_wrong) {
        text_copy(status.text, sizeof status.text, search->error.message);
    } else if (search_is_working(search)) {
        text_format(status.text, sizeof status.text, "Searching  %d%%",
                    (int)(100 * job_share_done(search->asking.job)));
    } else if (!search_is_asked(search)) {
        return;
    }
    const TextStyle style =
        text_aligned(text_plain(THEME_SIZE_BODY, is_wrong ? THEME_ALERT : THEME_TEXT_SOFT), ALIGN_RIGHT);
    const double spare = line->width - width_before(painter, search, SIZE_MAX, has_focus) - 24;
    if (!is_wrong && paint_text_width(painter, status.text, style) > spare)
        status = found_count_text(search->found.count, 0, 1);
    const Rect place = rect_take_right(
        line, lesser(paint_text_width(painter, status.text, style) + 12, greater(spare, line->width * 0.35)));
    paint_text(painter, place, status.text, style);
    if (is_wrong && gui_hovers(context->gui, place)) gui_tip(context->gui, place, status.text);
}

static void field_pass(SearchMenu *menu, const PanelContext *context, Rect field) {
    Search *search = context->search;
    const Painter *painter = &context->gui->painter;
    const bool has_focus = context->ui->focus == FOCUS_SEARCH;
    paint_rounded(painter, field, 7, THEME_VOID);
    paint_outline(painter, field, 7,
                  has_focus                         ? THEME_ACCENT
                  : gui_hovers(context->gui, field) ? THEME_TEXT_FAINT
                                                    : THEME_BORDER);
    Rect line = rect_inset(field, 4, 1);
    paint_glyph(painter, "search", rect_center(rect_take_left(&line, 32)), 18, THEME_TEXT_SOFT);
    if (search->text.text[0]) {
        if (gui_button(
                context->gui, rect_inset(rect_take_right(&line, 26), 0, 3),
                (Button){"clear search", .tip = "Clear the search (Esc)", .icon = ICON_CLOSE, .size = 10})
                .clicked)
            text_field_set(&search->text, "");
    } else if (!search->text.composition[0]) {
        paint_text(painter, rect_inset(line, 3, 0),
                   has_focus ? "A word, or terms such as on:death or speed>4" : "Search for moments  ( / )",
                   text_plain(THEME_SIZE_BODY, THEME_TEXT_FAINT));
    }
    draw_status(context, &line);
    terms_pass(menu, context, line);
    if (!gui_touch_whole(context->gui, "search", field).clicked) return;
    ui_post(context->ui, ACTION_SEARCH);
}

static void ways_pass(const PanelContext *context, Rect row) {
    const ReelStyle style = context->search->reel.style;
    const double unit = (row.width - 12) / 10;
    const Rect play = rect_take_left(&row, round(4 * unit));
    ui_button(context->ui, play,
              (Button){"Play all", "    Play all", "Every moment, one after another (Ctrl+Enter)",
                       .look = style == REEL_IN_TURN ? BUTTON_OUTLINED : BUTTON_BRIGHT,
                       .is_on = style == REEL_IN_TURN},
              ACTION_PLAY_ALL);
    paint_icon(&context->gui->painter, ICON_PLAY,
               (ScreenPoint){rect_center(play).x - 26, rect_center(play).y}, 10,
               style == REEL_IN_TURN ? THEME_TEXT : THEME_TEXT_ON_BRIGHT);
    rect_take_left(&row, 6);
    ui_button(context->ui, rect_take_left(&row, round(3.6 * unit)),
              (Button){.label = "Together",
                       .tip = "All at once, counting down to the moment (G)",
                       .look = BUTTON_OUTLINED,
                       .is_on = style == REEL_TOGETHER},
              ACTION_TOGETHER);
    rect_take_left(&row, 6);
    ui_button(context->ui, row,
              (Button){"heat of search", "Heat", "Where they happened (H)", .look = BUTTON_OUTLINED,
                       .is_on = context->heat->is_wanted},
              ACTION_HEAT);
}

void search_bar_pass(SearchMenu *menu, const PanelContext *context, Rect area, double side_width) {
    paint_rect(&context->gui->painter, area, THEME_PANEL);
    area = (Rect){area.x + 16, area.y + 1, area.width - 28, area.height - 9};
    if (search_is_asked(context->search) && area.width >= LEAST_WIDTH_FOR_WAYS) {
        ways_pass(context, rect_inset(rect_take_right(&area, greater(side_width - 14, 232)), 0, 2));
        rect_take_right(&area, 14);
    } else if (search_is_asked(context->search)) {
        ui_button(context->ui, rect_take_right(&area, 34),
                  (Button){"Together", .tip = "Together (G)", .size = 18,
                           .is_on = context->search->reel.style == REEL_TOGETHER, .glyph = "layers"},
                  ACTION_TOGETHER);
        ui_button(context->ui, rect_take_right(&area, 34),
                  (Button){"Play all", .tip = "Play all (Ctrl+Enter)", .size = 20,
                           .is_on = context->search->reel.style == REEL_IN_TURN, .glyph = "playlist_play"},
                  ACTION_PLAY_ALL);
    }
    field_pass(menu, context, area);
}
