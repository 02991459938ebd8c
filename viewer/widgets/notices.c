#include "viewer/widgets/notices.h"

#include <string.h>

#include "formats/base/geometry.h"

#define WIDEST 620

static void dismiss(Notices *notices, size_t index) {
    notices->count--;
    memmove(&notices->list[index], &notices->list[index + 1],
            (notices->count - index) * sizeof *notices->list);
}

void notices_add(Notices *notices, Severity severity, const char *text) {
    size_t least = 0;
    for (size_t i = notices->count; i > 0; i--) {
        if (text_equal(notices->list[i - 1].text, text)) dismiss(notices, i - 1);
    }
    for (size_t i = 1; i < notices->count; i++)
        least = notices->list[i].severity < notices->list[least].severity ? i : least;
    if (notices->count == MOST_NOTICES) dismiss(notices, least);
    Notice *notice = &notices->list[notices->count++];
    text_copy(notice->text, sizeof notice->text, text);
    notice->severity = severity;
    const double reading_s = 2.5 + (double)strlen(text) / 25;
    notice->seconds_left = severity == SEVERITY_ERROR     ? INFINITY
                           : severity == SEVERITY_WARNING ? 2 * reading_s
                                                          : reading_s;
}

bool notices_need_dismissing(const Notices *notices) {
    for (size_t i = 0; i < notices->count; i++) {
        if (notices->list[i].severity >= SEVERITY_WARNING) return true;
    }
    return false;
}

bool notices_age(Notices *notices, double elapsed_s) {
    const size_t before = notices->count;
    for (size_t i = notices->count; i > 0; i--) {
        notices->list[i - 1].seconds_left -= elapsed_s;
        if (notices->list[i - 1].seconds_left <= 0) dismiss(notices, i - 1);
    }
    return notices->count != before;
}

void notices_pass(Notices *notices, Gui *gui, Rect area) {
    const Painter *painter = &gui->painter;
    const TextStyle style = text_plain(THEME_SIZE_BODY, THEME_TEXT);
    notices->are_low &= notices->count > 0;
    Rect (*const take)(Rect *, double) = notices->are_low ? rect_take_bottom : rect_take_top;
    size_t clicked = MOST_NOTICES;
    PlaneBox around = PLANE_BOX_EMPTY;
    for (size_t i = 0; i < notices->count; i++) {
        const Notice *notice = &notices->list[i];
        const double width =
            lesser(paint_text_width(painter, notice->text, style) + 1, lesser(WIDEST, area.width - 84));
        const double height = paint_paragraph_height(painter, (Rect){0, 0, width, 120}, notice->text, style);
        take(&area, THEME_GAP);
        const Rect box = rect_around(rect_center(take(&area, height + 16)), width + 62, height + 16);
        const Color color = notice->severity == SEVERITY_ERROR     ? THEME_ALERT
                            : notice->severity == SEVERITY_WARNING ? THEME_CAMERA
                                                                   : THEME_ACCENT;
        const Touch touch = gui_touch_nth(gui, "notice", i, box);
        paint_rounded(painter, box, THEME_CORNER, THEME_HOVER);
        paint_outline(painter, box, THEME_CORNER, color_fade(color, 0.6));
        paint_disc(painter, (ScreenPoint){box.x + 16, box.y + 17.5}, 4, color);
        paint_paragraph(painter, (Rect){box.x + 30, box.y + 8, width, height}, notice->text, style);
        paint_icon(painter, ICON_CLOSE, (ScreenPoint){rect_right(box) - 16, box.y + 17.5}, 10,
                   touch.hovered ? THEME_TEXT : THEME_TEXT_FAINT);
        around = box_union(around, (PlaneBox){{box.x, box.y}, {rect_right(box), rect_bottom(box)}});
        if (touch.clicked) clicked = i;
    }
    notices->shown = box_is_empty(around)
                         ? (Rect){0}
                         : (Rect){around.min.a, around.min.b, box_width(around), box_height(around)};
    if (clicked < notices->count) dismiss(notices, clicked);
}
