#include "viewer/desk/library/card.h"

Rect card_tick_box(Rect card) {
    return (Rect){card.x + 4, card.y + 4, 30, 30};
}

static void draw_sketch(const Painter *painter, Rect area, const Preview *preview) {
    if (!painter_draws(painter) || area.height < 8) return;
    const double width = lesser(area.width, area.height * preview->shape);
    const Rect map = rect_around(rect_center(area), width, width / preview->shape),
               pixels = painter_pixels(painter, map);
    Strokes *strokes = &painter->renderer->strokes;
    paint_rect(painter, map, THEME_FLOOR);
    strokes_reset(strokes, pixels);
    for (size_t i = 0; i < preview->sketch.count; i++) {
        const SketchPoint *point = &preview->sketch.items[i];
        const StrokePoint at = stroke_point(
            (ScreenPoint){pixels.x + point->x * pixels.width, pixels.y + point->y * pixels.height},
            0.6 * painter->scale, 1);
        if (point->starts != COLOR_NONE) strokes_begin(strokes, point->starts);
        (point->starts != COLOR_NONE ? strokes_move : strokes_line)(strokes, at);
    }
    const Canvas inside = painter_clipped(painter, rect_inset(area, -2, -2)).canvas;
    renderer_draw_strokes(painter->renderer, &inside);
}

static void draw_facts(const Painter *painter, Rect area, const LibraryEntry *entry) {
    const Preview *preview = &entry->preview;
    const TextStyle soft = text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT);
    const char *name = path_name(entry->path);
    Rect first = rect_take_top(&area, 22), second = rect_take_top(&area, 18);
    if (preview->state == PREVIEW_READY)
        rect_take_right(&first, paint_text(painter, first, millis_format(preview->duration, 0).text,
                                           text_aligned(soft, ALIGN_RIGHT)) +
                                    8);
    paint_text(painter, first, preview->title[0] ? preview->title : name,
               text_bold(THEME_SIZE_BODY, THEME_TEXT));
    const TimeText date =
        preview->started.text[0] ? preview->started : platform_local_time(entry->modified_unix_ms);
    if (preview->started.text[0] || entry->modified_unix_ms > 0)
        rect_take_left(&second, paint_text(painter, second, date.text, soft) + 8);
    if (preview->state == PREVIEW_READY)
        paint_text(painter, second, preview->outcome, text_aligned(soft, ALIGN_RIGHT));
    if (preview->title[0] && !text_equal(preview->title, name))
        paint_text(painter, rect_take_top(&area, 18), name, text_plain(THEME_SIZE_SMALL, THEME_TEXT_FAINT));
}

void card_draw(const Painter *painter, Rect rect, const LibraryEntry *entry, bool is_hovered,
               bool has_cursor) {
    const Rect tick = rect_inset(card_tick_box(rect), 6, 6);
    paint_rounded(painter, rect, 8, is_hovered ? THEME_HOVER : THEME_PANEL);
    if (entry->is_chosen || has_cursor)
        paint_outline(painter, rect, 8, entry->is_chosen ? THEME_ACCENT : THEME_TEXT_FAINT);
    draw_facts(painter, rect_inset(rect_take_bottom(&rect, CARD_TEXT_HEIGHT - 4), 12, 4), entry);
    rect = rect_inset((Rect){rect.x, rect.y + 4, rect.width, rect.height}, 12, 8);
    if (entry->is_folder) {
        paint_icon(painter, ICON_FOLDER, rect_center(rect), clamp(rect.height, 0, 48), THEME_WALL);
        return;
    }
    if (entry->preview.state == PREVIEW_READY) draw_sketch(painter, rect, &entry->preview);
    if (entry->preview.state == PREVIEW_BROKEN) {
        rect_take_top(&rect, 18);
        paint_paragraph(painter, rect, entry->preview.outcome, text_plain(THEME_SIZE_SMALL, THEME_ALERT));
    }
    if (!entry->is_chosen && !is_hovered) return;
    paint_rounded(painter, tick, 4, entry->is_chosen ? THEME_ACCENT : THEME_VOID);
    paint_outline(painter, tick, 4, entry->is_chosen ? THEME_ACCENT : THEME_TEXT_SOFT);
    if (entry->is_chosen) paint_icon(painter, ICON_CHECK, rect_center(tick), 12, THEME_TEXT_ON_BRIGHT);
}
