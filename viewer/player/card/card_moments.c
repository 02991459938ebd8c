/* The recap's best stops, each with a picture, to be played again. */
#include "viewer/player/card/card_parts.h"
#include "viewer/raster/shapes.h"

#define GAP 10
#define WORDS_HEIGHT 50
#define REPEAT_SHARE 0.75  /* what a stop is worth here once another of its sort is on show */
#define COMPANY_SHARE 1.15 /* and one that has more than one entity in it */
#define PICTURED_AFTER_MS 120

static size_t choose_best(const Stretch *best[CARD_MOMENTS], const Recap *recap, const Telling *telling) {
    size_t count = 0;
    for (; count < CARD_MOMENTS && count < recap->stop_count; count++) {
        double most = -1;
        for (const Stretch *stop = recap->stretches; stop < recap->stretches + recap->stretch_count; stop++) {
            if (!stop->is_stop) continue;
            double worth = stop->highlight.moment.weight *
                           (highlight_cast(&stop->highlight, telling).count > 1 ? COMPANY_SHARE : 1);
            for (size_t i = 0; i < count && worth >= 0; i++) {
                const bool are_scores = stop->highlight.moment.kind == MOMENT_SCORE &&
                                        best[i]->highlight.moment.kind == MOMENT_SCORE;
                const bool is_alike =
                    are_scores || text_equal(highlight_words(&stop->highlight, telling).name,
                                             highlight_words(&best[i]->highlight, telling).name);
                const bool is_beside = llabs(stop->highlight.moment.t - best[i]->highlight.moment.t) < 1000;
                worth = stop == best[i] ? -1 : is_alike || is_beside ? worth * REPEAT_SHARE : worth;
            }
            if (worth <= most) continue;
            most = worth;
            best[count] = stop;
        }
        if (!best[count]) break;
    }
    return count;
}

static void draw_picture(SceneCache *cache, const Hud *hud, const Stretch *stop, Rect place) {
    const Painter *painter = hud->painter;
    const Match *match = &hud->viewing->match;
    View view = *hud->scene.view;
    view.trail_ms = millis_max(stop->highlight.moment.t - stop->from, 3000);
    Scene scene = hud->scene;
    scene.view = &view;
    scene.t = millis_min(stop->highlight.moment.t + PICTURED_AFTER_MS, match->replay.duration);
    const PlaneBox map = match_shown_bounds(match);
    const PlaneBox box = box_is_empty(stop->action)
                             ? map
                             : box_grow(stop->action, greater(box_width(map), box_height(map)) * 0.045);
    const Lens lens = {viewport_fit(painter_pixels(painter, place), box, match->axes, 6 * painter->scale),
                       painter->scale * 0.7, .detail = DETAIL_INSET};
    scene_draw(painter->renderer, cache, &painter->canvas, &scene, &lens);
}

static void draw_tile(SceneCache *cache, const Hud *hud, const Stretch *stop, Rect tile, bool can_play,
                      bool is_hovered) {
    const Painter *painter = hud->painter;
    const Telling telling = viewing_telling(hud->viewing);
    const Highlight *highlight = &stop->highlight;
    const HighlightCast cast = highlight_cast(highlight, &telling);
    const bool is_small = tile.width < 150;
    Rect picture = tile, words = rect_inset(rect_take_bottom(&picture, WORDS_HEIGHT), is_small ? 8 : 12, 6);
    paint_rect(painter, tile, is_hovered ? THEME_HOVER : THEME_PANEL);
    if (picture.height >= 30) draw_picture(cache, hud, stop, picture);
    shape_round_off(&painter->canvas, painter_pixels(painter, tile), 10 * painter->scale, THEME_VOID);
    paint_outline(painter, tile, 10, is_hovered ? THEME_TEXT_SOFT : THEME_HOVER);
    if (can_play && picture.height >= 30) {
        const ScreenPoint at = {rect_right(picture) - 17, rect_bottom(picture) - 17};
        paint_disc(painter, at, 10, THEME_TEXT);
        paint_icon(painter, ICON_PLAY, at, 8, THEME_TEXT_ON_BRIGHT);
    }
    Rect line = rect_take_bottom(&words, 17);
    const TextStyle soft = text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT);
    char when[48];
    text_format(when, sizeof when, "%s%s", cast.count > 0 ? " · " : "",
                millis_format(highlight->moment.t, 0).text);
    const Rect name = {line.x, line.y, line.width - paint_text_width(painter, when, soft), line.height};
    if (cast.count > 0)
        rect_take_left(&line, paint_text(painter, name,
                                         shown_name(telling.match, cast.ids[0], highlight->moment.t - 1).text,
                                         soft));
    paint_text(painter, line, when, soft);
    paint_text(painter, words, highlight_words(highlight, &telling).name,
               text_bold(is_small ? THEME_SIZE_SMALL : 14, THEME_TEXT));
}

const Stretch *card_moments_pass(EndCard *card, Gui *gui, const Hud *hud, Rect place, bool can_play) {
    const Telling telling = viewing_telling(hud->viewing);
    const Stretch *best[CARD_MOMENTS] = {NULL}, *clicked = NULL;
    const size_t count = choose_best(best, &hud->viewing->recap, &telling);
    card_heading(hud->painter, &place, hud_word(hud, count == 1 ? WORD_BEST_MOMENT : WORD_BEST_MOMENTS));
    const double width = (place.width - GAP * (CARD_MOMENTS - 1)) / CARD_MOMENTS;
    for (size_t i = 0; i < count; i++) {
        const Rect tile = {place.x + (double)i * (width + GAP), place.y, width, place.height};
        const Touch touch = can_play ? gui_touch_nth(gui, "moment", i, tile) : (Touch){0};
        if (touch.clicked) clicked = best[i];
        if (painter_draws(hud->painter))
            draw_tile(&card->thumbnails[i], hud, best[i], tile, can_play, touch.hovered);
    }
    return clicked;
}
