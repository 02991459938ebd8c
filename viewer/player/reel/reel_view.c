#include "viewer/player/reel/reel_view.h"

#include "formats/base/number.h"
#include "viewer/player/reel/reel_lanes.h"
#include "viewer/player/reel/together.h"

#define HEADER_HEIGHT 52

TimeText reel_clock_text(Millis clock, int32_t decimals) {
    TimeText text;
    const NumberText size = number_fixed(millis_to_seconds(llabs(clock)), decimals);
    const bool is_zero = text_equal(size.text, number_fixed(0, decimals).text);
    text_format(text.text, sizeof text.text, "%s%s s", is_zero ? "" : clock < 0 ? "−" : "+", size.text);
    return text;
}

Rect reel_caption_draw(const Reel *reel, const Painter *painter, Rect area) {
    const Found *moment = reel_moment(reel);
    char title[256], details[512], number[48];
    text_format(title, sizeof title, "%s%s%s", found_title(moment).text, moment->name[0] ? "  ·  " : "",
                moment->what);
    text_format(details, sizeof details, "%.100s%s%s%s%s",
                reel_match_count(reel) > 1 ? reel_match_name(reel, moment).text : "",
                reel_match_count(reel) > 1 ? "  ·  " : "", millis_format(moment->start, 1).text,
                moment->details[0] ? "  ·  " : "", moment->details);
    text_format(number, sizeof number, "%zu / %zu", reel->index + 1, reel->found->count);
    const TextStyle large = text_bold(18, THEME_TEXT), small = text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT);
    const bool is_now = reel_clock(reel) >= 0;
    const TextStyle counter = text_aligned(
        text_bold(THEME_SIZE_BODY, is_now ? reel->overlay.traces.items[0].color : THEME_TEXT_SOFT),
        ALIGN_CENTER);
    const double counter_width = paint_text_width(painter, number, counter) + 32;
    const double width =
        ceil(greater(paint_text_width(painter, title, large), paint_text_width(painter, details, small))) +
        counter_width + 20;
    const Rect box = rect_around(
        (ScreenPoint){rect_center(area).x, rect_bottom(area) - REEL_CAPTION_ROOM + CAPTION_HEIGHT / 2.0},
        lesser(width, area.width - 16), CAPTION_HEIGHT);
    paint_rounded(painter, box, 10, THEME_PILL);
    Rect inside = rect_inset(box, 0, 6);
    rect_take_right(&inside, 18);
    paint_text(painter, rect_take_left(&inside, counter_width), number, counter);
    paint_text(painter, rect_take_bottom(&inside, 19), details, small);
    paint_text(painter, inside, title, large);

    /* A line under it runs out as the moment comes. */
    const Rect rail = {box.x + 10, rect_bottom(box) - 3, box.width - 20, 2};
    if (!is_now)
        paint_rect(painter,
                   (Rect){rail.x, rail.y, rail.width * (double)reel_clock(reel) / (double)reel->overlay.from,
                          rail.height},
                   color_fade(reel->overlay.traces.items[0].color, 0.8));
    return box;
}

static void draw_header(const Reel *reel, const Painter *painter, Rect bar) {
    paint_rect(painter, bar, THEME_PANEL);
    bar = rect_inset(bar, HUD_MARGIN + 2, 0);
    paint_text(painter, rect_take_right(&bar, 90), reel_clock_text(reel_clock(reel), 1).text,
               text_aligned(text_tabular(text_bold(THEME_SIZE_LARGE, THEME_TEXT)), ALIGN_RIGHT));
    rect_take_left(&bar,
                   paint_text(painter, bar, reel->query->text, text_bold(THEME_SIZE_TITLE, THEME_TEXT)) + 16);
    paint_text(
        painter, bar,
        found_count_text(reel->found->count, found_list_match_count(reel->found), reel_match_count(reel))
            .text,
        text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT));
}

void reel_view_draw(Reel *reel, PlayerView *player_view, Gui *gui) {
    const Painter *painter = &gui->painter;
    const bool is_bare = player_view->controls == CONTROLS_BARE;
    Rect area = painter_bounds(painter);
    if (reel->style == REEL_IN_TURN) {
        player_view->kept_foot = REEL_CAPTION_ROOM;
        player_view_pass(player_view, gui, &reel->stage);
        if (!is_bare) reel_caption_draw(reel, painter, player_view->caption_area);
        return;
    }
    if (!is_bare) {
        draw_header(reel, painter, rect_take_top(&area, HEADER_HEIGHT));
        const Rect foot = rect_take_bottom(&area, lesser(REEL_LANES_HEIGHT, area.height / 4));
        paint_rect(painter, foot, THEME_PANEL);
        reel_lanes_draw(reel, painter, foot);
    }
    together_draw(reel, &player_view->map_view.main, painter, area, NO_INDEX);
}
