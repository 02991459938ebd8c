/* The side panel's list of the moments that a search has found. */
#include "formats/base/hash.h"
#include "viewer/desk/search/search_panels.h"
#include "viewer/raster/shapes.h"

#define ROW_HEIGHT 58
#define PICTURE_WIDTH 68

static void go_to_moment(const PanelContext *context, size_t index) {
    Search *search = context->search;
    const Found *moment = &search->found.items[index];
    if (context->gui->pointer.twice || (context->viewing->sources.count == 0 && !search_has_reel(search))) {
        panel_go_to_source(context, (Errand){.index = moment->match,
                                             .t = moment->start - search->reel.before,
                                             .entity = moment->entity,
                                             .plays = true});
    } else if (search->reel.style == REEL_TOGETHER) {
        reel_go_to(&search->reel, index, &context->ui->problems);
    } else {
        search_show(search, REEL_IN_TURN, index, &context->ui->problems);
    }
}

static bool is_current(const PanelContext *context, size_t index) {
    const Search *search = context->search;
    const Found *moment = &search->found.items[index];
    const Millis t = context->viewing->playback.t;
    if (search_has_reel(search)) return search->reel.index == index;
    return context->viewing->sources.count == 0 && context->viewing->view.selected == moment->entity &&
           t >= moment->start - search->reel.before && t <= moment->end + search->reel.after;
}

static void row_pass(MomentList *panel, const PanelContext *context, Rect rect, size_t index) {
    const Painter *painter = &context->gui->painter;
    const Search *search = context->search;
    const Found *moment = &search->found.items[index];
    const Touch touch = gui_touch_nth(context->gui, "moment", index, rect);
    const Color face = is_current(context, index) ? THEME_RAISED : touch.hovered ? THEME_HOVER : THEME_PANEL;
    paint_rounded(painter, rect_inset(rect, 0, 1), 8, face);
    Rect inside = rect_inset(rect, 6, 6);
    const Rect picture = rect_take_left(&inside, PICTURE_WIDTH);
    thumbnails_draw(&panel->thumbnails, search, index, painter, picture);
    shape_round_off(&painter->canvas, painter_pixels(painter, picture), 5 * painter->scale, face);
    rect_take_left(&inside, 11);

    Rect top = rect_take_top(&inside, inside.height / 2);
    const TextStyle soft = text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT);
    const bool has_many = viewing_source_count(context->viewing) > 1;
    rect_take_right(
        &top,
        paint_text(painter, top, millis_format(moment->start, 1).text, text_aligned(soft, ALIGN_RIGHT)) + 8);
    const FoundText who = found_title(moment), what = found_text(moment);
    rect_take_left(&top, paint_text(painter, top,
                                    has_many      ? reel_match_name(&search->reel, moment).text
                                    : who.text[0] ? who.text
                                                  : moment->what,
                                    text_bold(THEME_SIZE_BODY, THEME_TEXT)) +
                             8);
    if (has_many && paint_text_width(painter, who.text, soft) <= top.width)
        paint_text(painter, top, who.text, soft);
    paint_text(painter, inside, what.text, soft);
    if (touch.hovered) {
        char tip[sizeof context->gui->tip];
        text_format(tip, sizeof tip, "%.100s%s%.300s%s", who.text, who.text[0] ? "  ·  " : "", what.text,
                    has_many ? "  ·  double-click to open its match" : "");
        if (has_many || paint_text_width(painter, what.text, soft) > inside.width)
            gui_tip(context->gui, rect, tip);
    }
    if (touch.clicked) go_to_moment(context, index);
}

static void tabs_pass(MomentList *panel, const PanelContext *context, Rect row) {
    Search *search = context->search;
    Gui *gui = context->gui;
    if (gui_button(gui, rect_take_left(&row, gui_button_width(gui, "Moments")),
                   (Button){.label = "Moments", .is_on = !panel->shows_match})
            .clicked)
        panel->shows_match = false;
    rect_take_left(&row, 4);
    const char *label = viewing_source_count(context->viewing) > 1 ? "Ghosts" : "Match";
    if (gui_button(gui, rect_take_left(&row, gui_button_width(gui, label)),
                   (Button){"match tab", label, "The roster and the events", .is_on = panel->shows_match})
            .clicked) {
        panel->shows_match = true;
        search_show(search, REEL_OFF, 0, &context->ui->problems);
    }
    const Button order = {"moment order", search->is_by_time ? "by time" : "by match",
                          "Click for the other order", .size = THEME_SIZE_SMALL};
    if (!panel->shows_match && viewing_source_count(context->viewing) > 1 && row.width >= 70 &&
        gui_button(gui, rect_take_right(&row, 70), order).clicked)
        search_sort(search, !search->is_by_time, &context->ui->problems);
}

Rect moment_list_pass(MomentList *panel, const PanelContext *context, Rect area) {
    const Search *search = context->search;
    const uint64_t question = hash_word(hash_text(HASH_START, search->query.text), search->is_by_time);
    if (panel->listed_from != question) {
        panel->listed_from = question;
        panel->scroll = (Scroll){0};
        panel->shows_match = false;
    }
    panel->shows_match &= !search_has_reel(search);
    tabs_pass(panel, context, rect_take_top(&area, 28));
    rect_take_top(&area, 8);
    if (panel->shows_match) return area;
    if (search_has_reel(search) && panel->revealed != search->reel.index) {
        panel->revealed = search->reel.index;
        scroll_reveal(&panel->scroll, panel->revealed, area.height / ROW_HEIGHT);
    }
    const VisibleRows rows =
        scroll_pass(&panel->scroll, context->gui, "moments scroll", area, search->found.count, ROW_HEIGHT);
    for (size_t i = rows.first; i < rows.end; i++) row_pass(panel, context, rows_rect(&rows, i), i);
    if (search->found.count == 0)
        paint_paragraph(&context->gui->painter, rect_inset(area, 8, 6),
                        "No moment meets every term. Try taking one out.",
                        text_plain(THEME_SIZE_BODY, THEME_TEXT_FAINT));
    return (Rect){0};
}
