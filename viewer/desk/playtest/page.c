/* Lays out the Playtest page: all at once where there is room, else a section at a time. */
#include "viewer/desk/playtest/page.h"

#include "formats/base/statistics.h"

#define LEAST_WIDTH_FOR_ALL 1000
#define LEAST_HEIGHT_FOR_ALL 600
#define PAGE_MARGIN 20

static const char *const SECTION_TITLES[PAGE_SECTION_COUNT] = {"Routes", "Matches", "Real or noise",
                                                               "Balance"};

void page_draw_share(const Painter *painter, Rect rail, double share, size_t trials, Color color) {
    const Interval interval = share_interval(share, greater((double)trials, 1));
    const double y = rect_center(rail).y;
    paint_rounded(painter, (Rect){rail.x, y - 2, rail.width, 4}, 2, THEME_RAISED);
    paint_rounded(
        painter,
        (Rect){rail.x + rail.width * interval.low, y - 4, rail.width * (interval.high - interval.low), 8}, 4,
        color_fade(color, 0.5));
    paint_disc(painter, (ScreenPoint){rail.x + rail.width * share, y}, 6, color);
}

void page_draw_nothing(const Painter *painter, Rect area, const char *why) {
    paint_paragraph(painter, rect_around(rect_center(area), lesser(area.width - 24, 360), 54), why,
                    text_aligned(text_plain(THEME_SIZE_BODY, THEME_TEXT_FAINT), ALIGN_CENTER));
}

bool page_row(const PanelContext *context, const char *name, size_t index, Rect row, const char *tip) {
    const Touch touch = gui_touch_nth(context->gui, name, index, row);
    if (touch.hovered)
        paint_rounded(&context->gui->painter, rect_inset(row, 0, 1), THEME_CORNER, THEME_HOVER);
    if (touch.hovered && tip) gui_tip(context->gui, row, tip);
    return touch.clicked;
}

void page_open(Study *study, const PanelContext *context, Selection *selection, const char *terms) {
    if (!study_open_moments(study, context->search, selection, terms))
        problems_out_of_memory(&context->ui->problems, NULL);
}

static bool has_section(const Study *study, PageSection section) {
    if (section == SECTION_OF_BALANCE) return study->playtest.balance.sides.count > 0;
    return section == SECTION_OF_ROUTES || study->sheets.count > 1;
}

/* Returns the section that is open, of those from `first` on. */
static PageSection tabs_pass(Page *page, const Study *study, const PanelContext *context, Rect bar,
                             PageSection first) {
    PageSection open = page->section;
    if (open < first || !has_section(study, open)) {
        const bool has_question =
            study->groups.tag && !tag_is_outcome(tag_survey_find(&study->tags, study->groups.tag));
        open = first == SECTION_OF_ROUTES                                ? first
               : has_question || !has_section(study, SECTION_OF_BALANCE) ? SECTION_OF_CONTRAST
                                                                         : SECTION_OF_BALANCE;
    }
    for (PageSection section = first; section < PAGE_SECTION_COUNT; section++) {
        if (has_section(study, section) &&
            panel_bar_button(context, &bar, NULL, SECTION_TITLES[section], NULL, section == open))
            page->section = section;
    }
    return open;
}

static void figures_pass(Page *page, Study *study, const PanelContext *context, Rect area,
                         PageSection section) {
    if (section == SECTION_OF_BALANCE) {
        balance_card_pass(&page->balance_scroll, study, context, rect_inset(area, 8, 6));
    } else {
        contrast_card_pass(&page->contrast_scroll, study, context, rect_inset(area, 8, 6));
    }
}

static void figures_card_pass(Page *page, Study *study, const PanelContext *context, Rect card) {
    paint_rounded(&context->gui->painter, card, CARD_CORNER, THEME_PANEL);
    Rect bar = rect_take_top(&card, CARD_HEADING_HEIGHT);
    rect_take_top(&bar, 6);
    figures_pass(page, study, context, card,
                 tabs_pass(page, study, context, rect_inset(bar, 8, 0), SECTION_OF_CONTRAST));
}

static void whole_pass(Page *page, Study *study, const PanelContext *context, Rect area) {
    area = rect_inset(area, PAGE_MARGIN, 6);
    rect_take_bottom(&area, 10);
    const double side_width = round(clamp(area.width * 0.375, 420, 640));
    if (!has_section(study, SECTION_OF_MATCHES)) {
        if (has_section(study, SECTION_OF_BALANCE)) {
            Rect card = rect_take_right(&area, side_width);
            rect_take_top(&card, CARD_HEADING_HEIGHT);
            rect_take_right(&area, CARD_GAP);
            figures_card_pass(page, study, context, card);
        }
        route_cards_pass(&page->routes, study, context, area, false);
        return;
    }
    route_cards_pass(&page->routes, study, context, rect_take_top(&area, round(area.height * 0.48)), true);
    figures_card_pass(page, study, context, rect_take_right(&area, side_width));
    rect_take_right(&area, CARD_GAP);
    match_table_pass(&page->matches, study, context, area);
}

static void section_pass(Page *page, Study *study, const PanelContext *context, Rect area) {
    const PageSection open =
        tabs_pass(page, study, context, panel_bar(context, rect_take_top(&area, 38)), SECTION_OF_ROUTES);
    area = rect_inset(area, 10, open == SECTION_OF_ROUTES ? 0 : 10);
    if (open == SECTION_OF_ROUTES) {
        route_cards_pass(&page->routes, study, context, area, false);
    } else if (open == SECTION_OF_MATCHES) {
        match_table_pass(&page->matches, study, context, area);
    } else {
        paint_rounded(&context->gui->painter, area, CARD_CORNER, THEME_PANEL);
        figures_pass(page, study, context, area, open);
    }
}

void page_pass(Page *page, Study *study, const PanelContext *context, Rect area) {
    const Painter *painter = &context->gui->painter;
    paint_rect(painter, area, THEME_VOID);
    if (study->playtest.rows.count == 0) {
        if (study->built_from) page_draw_nothing(painter, area, "No match answers the search.");
    } else if (area.width >= LEAST_WIDTH_FOR_ALL && area.height >= LEAST_HEIGHT_FOR_ALL) {
        whole_pass(page, study, context, area);
    } else {
        section_pass(page, study, context, area);
    }
}

void page_free(Page *page) {
    thumbnails_free(&page->routes.pictures);
    ARRAY_FREE(page->matches.order);
    ARRAY_FREE(page->matches.extras);
}
