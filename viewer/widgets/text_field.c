#include "viewer/widgets/text_field.h"

#include <string.h>

#define MOST_SHOWN_BYTES 400

void text_field_set(TextField *field, const char *text) {
    text_copy(field->text, sizeof field->text, text);
    field->caret = strlen(field->text);
    field->all_selected = false;
    field->composition[0] = '\0';
}

void text_field_insert(TextField *field, const char *text) {
    if (field->all_selected) text_field_set(field, "");
    field->composition[0] = '\0';
    const size_t length = strlen(field->text),
                 added = utf8_prefix(text, strlen(text), sizeof field->text - 1 - length);
    char *gap = field->text + field->caret;
    memmove(gap + added, gap, length - field->caret + 1);
    for (size_t i = 0; i < added; i++) gap[i] = (char)((uint8_t)text[i] < ' ' ? ' ' : text[i]);
    field->caret += added;
}

static size_t step(const char *text, size_t at, int32_t direction) {
    if (direction < 0) return at > 0 ? utf8_prefix(text, at, at - 1) : 0;
    if (!text[at]) return at;
    for (at++; ((uint8_t)text[at] & 0xc0) == 0x80;) at++;
    return at;
}

/* A character away, or a word. */
static size_t reach(const TextField *field, int32_t direction, bool by_word) {
    size_t at = step(field->text, field->caret, direction);
    while (by_word && at > 0 && field->text[at] && field->text[direction < 0 ? at - 1 : at] != ' ')
        at = step(field->text, at, direction);
    return at;
}

static void erase_to(TextField *field, size_t other) {
    const size_t from = other < field->caret ? other : field->caret,
                 to = other < field->caret ? field->caret : other;
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->caret = from;
    if (field->all_selected) text_field_set(field, "");
}

bool text_field_key(TextField *field, Key key) {
    switch (key.code) {
    case KEY_LEFT: field->caret = reach(field, -1, key.control); break;
    case KEY_RIGHT: field->caret = reach(field, 1, key.control); break;
    case KEY_HOME: field->caret = 0; break;
    case KEY_END: field->caret = strlen(field->text); break;
    case KEY_BACKSPACE: erase_to(field, reach(field, -1, key.control)); break;
    case KEY_DELETE: erase_to(field, reach(field, 1, key.control)); break;
    default:
        if (key.code != 'a' || !key.control) return false;
    }
    field->all_selected = key.code == 'a';
    return true;
}

static double width_between(const Painter *painter, const char *text, size_t from, size_t to,
                            TextStyle style) {
    char part[MOST_SHOWN_BYTES + 8];
    text_format(part, sizeof part, "%.*s", (int)(to - from), text + from);
    return paint_text_width(painter, part, style);
}

double text_field_draw_caret(const TextField *field, Gui *gui, Rect line) {
    const Painter *painter = &gui->painter;
    const double width =
        paint_text(painter, line, field->composition, text_plain(THEME_SIZE_BODY, THEME_TEXT));
    gui->caret = (Rect){line.x + width, rect_center(line).y - 8, 1, 16};
    paint_rect(painter, (Rect){line.x, rect_bottom(gui->caret), width, 1}, THEME_ACCENT);
    paint_rect(painter, gui->caret, THEME_TEXT);
    return width;
}

bool text_field_pass(const TextField *field, Gui *gui, const char *name, Rect rect, const char *hint,
                     bool has_focus) {
    const Touch touch = gui_touch_whole(gui, name, rect);
    const Painter *painter = &gui->painter;
    const Rect inside = rect_inset(rect, 9, 0);
    const TextStyle style = text_plain(THEME_SIZE_BODY, THEME_TEXT);
    paint_rounded(painter, rect, THEME_CORNER, THEME_VOID);
    paint_outline(painter, rect, THEME_CORNER,
                  has_focus       ? THEME_ACCENT
                  : touch.hovered ? THEME_TEXT_FAINT
                                  : THEME_BORDER);
    const double composed = has_focus ? paint_text_width(painter, field->composition, style) : 0;
    if (!field->text[0] && composed == 0)
        paint_text(painter, inside, hint, text_plain(THEME_SIZE_BODY, THEME_TEXT_FAINT));

    /* Scrolled just far enough to show the caret. */
    size_t first = field->caret > MOST_SHOWN_BYTES
                       ? utf8_prefix(field->text, field->caret, field->caret - MOST_SHOWN_BYTES)
                       : 0;
    while (first < field->caret &&
           width_between(painter, field->text, first, field->caret, style) > inside.width - 14 - composed) {
        for (int32_t i = 0; i < 4 && first < field->caret; i++) first = step(field->text, first, 1);
    }
    char ahead[MOST_SHOWN_BYTES + 8];
    text_format(ahead, sizeof ahead, "%.*s", (int)(field->caret - first), field->text + first);
    Rect rest = inside;
    rect_take_left(&rest, paint_text(painter, rest, ahead, style));
    if (has_focus) rect_take_left(&rest, text_field_draw_caret(field, gui, rest));
    rect_take_left(&rest, paint_text(painter, rest, field->text + field->caret, style));
    if (has_focus && field->all_selected)
        paint_rect(painter, (Rect){inside.x, gui->caret.y, rest.x - inside.x, gui->caret.height},
                   color_fade(THEME_ACCENT, 0.35));
    return touch.clicked;
}
