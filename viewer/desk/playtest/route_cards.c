/* A card for each route. */
#include "formats/base/hash.h"
#include "viewer/analysis/palette.h"
#include "viewer/desk/playtest/page.h"
#include "viewer/desk/playtest/route_picture.h"
#include "viewer/raster/shapes.h"

#define LEAST_CARD_WIDTH 300
#define MOST_CARD_WIDTH 560
#define LEAST_ROW_HEIGHT 240
#define WORDS_HEIGHT 108
#define MOST_RESULTS_TOLD 6

static Color route_color(size_t index) {
    static const size_t ORDER[] = {0, 1, 3, 4, 2, 7, 6, 8};
    return palette_color(ORDER[index % COUNT_OF(ORDER)]);
}

static void draw_heading(const Study *study, const PanelContext *context, Rect line) {
    const Playtest *playtest = &study->playtest;
    const Painter *painter = &context->gui->painter;
    char title[64], details[128];
    text_format(title, sizeof title, "%zu way%s through", playtest->routes.count,
                playtest->routes.count == 1 ? "" : "s");
    text_format(details, sizeof details, "%zu of %zu lives take one", playtest_routed_count(playtest),
                playtest->way_count);
    if (playtest->rows.count < study->sheets.count)
        text_append(details, sizeof details, "  ·  %zu of %zu matches", playtest->rows.count,
                    study->sheets.count);
    const bool waits = study_is_behind(study, context->search) && context->ui->focus == FOCUS_SEARCH;
    rect_take_left(&line, paint_text(painter, line, playtest->routes.count > 0 ? title : "Routes",
                                     text_bold(THEME_SIZE_TITLE, THEME_TEXT)) +
                              12);
    paint_text(
        painter, line, waits ? "Enter narrows the page" : details,
        text_aligned(text_plain(THEME_SIZE_BODY, waits ? THEME_ACCENT : THEME_TEXT_SOFT), ALIGN_RIGHT));
}

/* One result for all the cards, so that their bars can be read against each other: the commonest. */
static const char *leading_result(const Playtest *playtest) {
    const RouteGroup *first = &playtest->routes.items[0];
    return first->results.count > 0 && first->trial_count > 1 ? first->results.items[0].result : NULL;
}

static void draw_outcome(const Painter *painter, const Playtest *playtest, const RouteGroup *route,
                         Rect words, Color color) {
    const char *result = leading_result(playtest);
    size_t count = result ? 0 : route->died_count;
    for (size_t i = 0; i < route->results.count; i++)
        count += route->results.items[i].result == result ? route->results.items[i].count : 0;
    if (!result && playtest->balance.sides.count == 0 && count == 0) return;
    const size_t trials = result ? route->trial_count : route->members.count;
    Rect line = rect_take_top(&words, 30);
    rect_take_right(&line, 8 + paint_text(painter, line, share_text(count, route->members.count, trials).text,
                                          text_aligned(text_bold(THEME_SIZE_BODY, THEME_TEXT), ALIGN_RIGHT)));
    paint_text(painter, line, result ? result : "Died", text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT));
    page_draw_share(painter, rect_take_top(&words, 16), (double)count / (double)route->members.count, trials,
                    color);
}

static void draw_words(const Painter *painter, const Playtest *playtest, const RouteGroup *route, Rect words,
                       Color color) {
    char facts[256];
    text_format(facts, sizeof facts, "%zu lives  ·  median %s%s%.60s", route->members.count,
                millis_format(millis_from_seconds(route->median_s), 0).text, route->team ? "  ·  " : "",
                route->team ? balance_team_title(&playtest->balance, route->team) : "");
    paint_text(painter, rect_take_top(&words, 26), route->name, text_bold(THEME_SIZE_BODY, THEME_TEXT));
    paint_text(painter, rect_take_top(&words, 22), facts, text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT));
    draw_outcome(painter, playtest, route, words, color);
}

static void tell(const PanelContext *context, const RouteGroup *route, Rect card) {
    char tip[sizeof context->gui->tip];
    text_format(tip, sizeof tip, "%s.", route->name);
    for (size_t i = 0; route->trial_count > 1 && i < route->results.count && i < MOST_RESULTS_TOLD; i++) {
        const RouteResult *result = &route->results.items[i];
        text_append(tip, sizeof tip, " %s: %s.", result->result,
                    share_text(result->count, route->members.count, route->trial_count).text);
    }
    gui_tip(context->gui, card, tip);
}

static void open_route(Study *study, const PanelContext *context, const RouteGroup *route) {
    Selection selection = {0};
    text_copy(selection.name, sizeof selection.name, route->name);
    if (!ARRAY_RESERVE(selection.picks, route->members.count)) return;
    for (size_t i = 0; i < route->members.count; i++) {
        const Spell *member = &route->members.items[i];
        const Match *match =
            viewing_source(context->viewing, study->playtest.rows.items[member->match].number);
        selection.picks.items[selection.picks.count++] =
            (Pick){match, member->entity, member->from, member->to};
    }
    page_open(study, context, &selection, "");
}

static void card_pass(RouteCards *cards, Study *study, const PanelContext *context, size_t index, Rect card) {
    const Painter *painter = &context->gui->painter;
    const RouteGroup *route = &study->playtest.routes.items[index];
    const Touch touch = gui_touch_nth(context->gui, "route", index, card);
    const Color face = touch.hovered ? THEME_HOVER : THEME_PANEL;
    paint_rounded(painter, card, CARD_CORNER, face);
    if (touch.hovered) tell(context, route, card);
    draw_words(painter, &study->playtest, route, rect_inset(rect_take_bottom(&card, WORDS_HEIGHT), 14, 0),
               route_color(index));
    const Rect picture = rect_inset(card, 8, 8);
    Painter own;
    if (thumbnails_need(&cards->pictures, index, study->revision, painter, picture, &own))
        route_picture_draw(&own, context->viewing, &study->playtest, route, route_color(index));
    thumbnails_show(&cards->pictures, index, painter, picture);
    shape_round_off(&painter->canvas, painter_pixels(painter, picture), 5 * painter->scale, face);
    if (touch.clicked) open_route(study, context, route);
}

typedef struct {
    size_t columns, rows_in_view;
} Grid;

/* Of the grids that show the most cards, the one with the largest pictures. */
static Grid choose_grid(Rect area, size_t count, PlaneBox pictured, bool is_one_row) {
    Grid best = {1, 1};
    double best_scale = 0;
    size_t best_shown = 0;
    for (size_t columns = 1;
         columns == 1 || (columns <= count && area.width / (double)columns >= LEAST_CARD_WIDTH); columns++) {
        const double rows = is_one_row ? 1
                                       : clamp(floor(area.height / LEAST_ROW_HEIGHT), 1,
                                               ceil((double)count / (double)columns));
        const size_t shown = (size_t)lesser(rows * (double)columns, (double)count);
        const double scale = lesser(area.width / (double)columns / box_width(pictured),
                                    (area.height / rows - WORDS_HEIGHT - CARD_GAP) / box_height(pictured));
        if (shown < best_shown || (shown == best_shown && !(scale > best_scale))) continue;
        best = (Grid){columns, (size_t)rows};
        best_scale = scale;
        best_shown = shown;
    }
    return best;
}

static void pager_pass(RouteCards *cards, const PanelContext *context, Rect *line, size_t count, Grid grid) {
    const size_t end = ((size_t)round(cards->scroll.first) + grid.rows_in_view) * grid.columns;
    char label[32] = "↑  Back";
    if (end < count) text_format(label, sizeof label, "%zu more  ↓", count - end);
    if (gui_button(context->gui, rect_inset(rect_take_right(line, 92), 0, 9),
                   (Button){"more routes", label, .look = BUTTON_OUTLINED})
            .clicked)
        cards->scroll.first = end < count ? round(cards->scroll.first) + (double)grid.rows_in_view : 0;
    rect_take_right(line, 14);
}

void route_cards_pass(RouteCards *cards, Study *study, const PanelContext *context, Rect area,
                      bool is_one_row) {
    const size_t count = study->playtest.routes.count;
    Rect heading = rect_take_top(&area, CARD_HEADING_HEIGHT);
    if (count == 0) {
        draw_heading(study, context, heading);
        page_draw_nothing(&context->gui->painter, area, "No way was taken often enough to call it a route.");
        return;
    }
    area.width += CARD_GAP;
    const Grid grid = choose_grid(
        area, count,
        route_picture_bounds(context->viewing, &study->playtest, &study->playtest.routes.items[0]),
        is_one_row);
    if (grid.columns * grid.rows_in_view < count) pager_pass(cards, context, &heading, count, grid);
    draw_heading(study, context, heading);
    const VisibleRows rows =
        scroll_pass(&cards->scroll, context->gui, "routes", area, (count + grid.columns - 1) / grid.columns,
                    floor(area.height / (double)grid.rows_in_view));
    const double width = lesser(floor(area.width / (double)grid.columns), MOST_CARD_WIDTH);
    for (size_t i = rows.first * grid.columns; i < rows.end * grid.columns && i < count; i++) {
        const Rect row = rows_rect(&rows, i / grid.columns);
        card_pass(cards, study, context, i,
                  (Rect){row.x + width * (double)(i % grid.columns), row.y, width - CARD_GAP,
                         row.height - CARD_GAP});
    }
}
