#include "viewer/widgets/gui.h"

#include <assert.h>

#include "formats/base/geometry.h"
#include "formats/base/hash.h"

#define DRAG_THRESHOLD 4
#define FINGER_DRAG_THRESHOLD 9
#define WIDEST_TIP 380

void pointer_move(Pointer *pointer, ScreenPoint to) {
    pointer->at = to;
    pointer->inside = pointer->moved = true;
    const double moved = hypot(to.x - pointer->pressed_at.x, to.y - pointer->pressed_at.y);
    pointer->has_dragged |=
        pointer->down && moved > (pointer->is_finger ? FINGER_DRAG_THRESHOLD : DRAG_THRESHOLD);
}

void pointer_set_down(Pointer *pointer, bool is_down) {
    pointer->pressed = is_down && !pointer->down;
    pointer->released = !is_down && pointer->down;
    pointer->down = is_down;
    if (!pointer->pressed) return;
    pointer->pressed_at = pointer->at;
    pointer->has_dragged = false;
}

void gui_begin(Gui *gui, Painter painter) {
    gui->painter = painter;
    gui->blocked = false;
    gui->region = REGION_TOP;
    gui->covered = (Rect){0};
    gui->tip[0] = '\0';
}

static void draw_tip(const Gui *gui) {
    const Painter *painter = &gui->painter;
    const Rect screen = rect_inset(painter_bounds(painter), 4, 4);
    const TextStyle style = text_plain(THEME_SIZE_SMALL, THEME_TEXT);
    const double width =
        lesser(paint_text_width(painter, gui->tip, style) + 1, lesser(WIDEST_TIP, screen.width - 20));
    const double height = paint_paragraph_height(painter, (Rect){0, 0, width, 110}, gui->tip, style);
    Rect box = {rect_center(gui->tip_anchor).x - width / 2 - 10, gui->tip_anchor.y - height - 16, width + 20,
                height + 10};
    box.x = clamp(box.x, screen.x, rect_right(screen) - box.width);
    if (box.y < screen.y) box.y = rect_bottom(gui->tip_anchor) + 6;
    paint_rounded(painter, box, THEME_CORNER, THEME_VOID);
    paint_outline(painter, box, THEME_CORNER, THEME_RAISED);
    paint_paragraph(painter, rect_inset(box, 10, 5), gui->tip, style);
}

void gui_end(Gui *gui) {
    Pointer *pointer = &gui->pointer;
    /* A finger stays where it last tapped, and so would the tip. */
    if (gui->tip[0] && painter_draws(&gui->painter) && !pointer->is_finger) draw_tip(gui);
    if (!pointer->down) gui->held = 0;
    pointer->pressed = pointer->released = pointer->moved = false;
    pointer->wheel = pointer->sideways = 0;
}

bool gui_hovers(const Gui *gui, Rect rect) {
    const Pointer *pointer = &gui->pointer;
    return !gui->blocked && pointer->inside && rect_contains(rect, pointer->at) &&
           !rect_contains(gui->covered, pointer->at);
}

static Touch touch_control(Gui *gui, const Control *control) {
    const uint64_t id = hash_text(HASH_START, control->name);
    if (gui->listener && painter_draws(&gui->painter)) gui->listener(gui->listener_context, control);

    const bool is_over = gui_hovers(gui, control->rect);
    const bool pressed = is_over && gui->pointer.pressed && gui->held == 0;
    if (pressed) gui->held = id;
    const bool is_ours = gui->held == id && !gui->blocked;
    const Touch touch = {is_over && (gui->held == 0 || is_ours), pressed, is_ours && gui->pointer.down,
                         is_ours && is_over && gui->pointer.released};
    return touch;
}

Touch gui_touch(Gui *gui, const char *name, Rect rect) {
    return touch_control(gui, &(Control){name, rect, .takes_click = false});
}

Touch gui_touch_whole(Gui *gui, const char *name, Rect rect) {
    return touch_control(gui, &(Control){name, rect, .takes_click = true});
}

void gui_seize(Gui *gui, const char *name) {
    gui->held = hash_text(HASH_START, name);
}

Touch gui_touch_nth(Gui *gui, const char *name, size_t index, Rect rect) {
    char numbered[96];
    text_format(numbered, sizeof numbered, "%s %zu", name, index);
    return gui_touch_whole(gui, numbered, rect);
}

Touch gui_touch_tick(Gui *gui, size_t index, Rect rect, const char *about, bool is_on) {
    char name[32], tip[300];
    text_format(name, sizeof name, "choose %zu", index);
    text_format(tip, sizeof tip, "Choose %s", about);
    return touch_control(gui, &(Control){name, rect, true, tip, is_on});
}

double gui_wheel(Gui *gui, Rect rect) {
    const double notches = gui_hovers(gui, rect) ? gui->pointer.wheel : 0;
    gui->pointer.wheel -= notches;
    return notches;
}

void gui_name_keys(const Gui *gui, char *out, size_t size, const char *text) {
    out[0] = '\0';
    for (const char *key; gui->has_command_key && (key = strstr(text, "Ctrl+")); text = key + strlen("Ctrl"))
        text_append(out, size, "%.*sCmd", (int)(key - text), text);
    text_append(out, size, "%s", text);
}

void gui_tip(Gui *gui, Rect anchor, const char *text) {
    gui_name_keys(gui, gui->tip, sizeof gui->tip, text);
    gui->tip_anchor = anchor;
}

/* Returns the colour for what goes on it. */
static Color draw_button_face(const Painter *painter, Rect rect, const Button *button, Touch touch) {
    if (button->look >= BUTTON_BRIGHT) {
        const Color face = touch.held ? THEME_TEXT_SOFT : touch.hovered ? COLOR_OPAQUE(0xffffff) : THEME_TEXT;
        paint_rounded(painter, rect, button->look == BUTTON_ROUND ? rect.height : THEME_CORNER, face);
        return THEME_TEXT_ON_BRIGHT;
    }
    const bool is_lit = button->is_on || touch.held;
    if (is_lit || touch.hovered)
        paint_rounded(painter, rect, THEME_CORNER, is_lit ? THEME_RAISED : THEME_HOVER);
    if (button->look == BUTTON_OUTLINED)
        paint_outline(painter, rect, THEME_CORNER, button->is_on ? THEME_ACCENT : THEME_BORDER);
    return is_lit || touch.hovered || button->look == BUTTON_OUTLINED ? THEME_TEXT : THEME_TEXT_SOFT;
}

Touch gui_button(Gui *gui, Rect rect, Button button) {
    const char *name = button.name ? button.name : button.label;
    assert(name);
    const Touch touch = touch_control(gui, &(Control){name, rect, true, button.tip, button.is_on});
    const Color ink = draw_button_face(&gui->painter, rect, &button, touch);
    const double size = button.size > 0 ? button.size : THEME_SIZE_BODY;
    const bool is_bold = button.look == BUTTON_BRIGHT || (button.is_on && button.look == BUTTON_PLAIN);
    paint_icon(&gui->painter, button.icon, rect_center(rect), size, ink);
    /* Without the font of icons, the name's first letter must do. */
    if (button.glyph && !paint_glyph(&gui->painter, button.glyph, rect_center(rect), size, ink))
        paint_text(&gui->painter, rect, (char[]){name[0], '\0'},
                   text_aligned(text_bold(THEME_SIZE_BODY, ink), ALIGN_CENTER));
    paint_text(&gui->painter, rect_inset(rect, 3, 0), button.label,
               (TextStyle){size, ink, is_bold ? WEIGHT_BOLD : WEIGHT_REGULAR, .align = ALIGN_CENTER});
    if (touch.hovered && !touch.held && button.tip) gui_tip(gui, rect, button.tip);
    return touch;
}

double gui_button_width(const Gui *gui, const char *label) {
    return ceil(paint_text_width(&gui->painter, label, text_bold(THEME_SIZE_BODY, THEME_TEXT))) + 20;
}

bool gui_slider(Gui *gui, const char *name, Rect rect, double *share, const char *tip) {
    const Touch touch = gui_touch(gui, name, rect);
    const Rect rail = rect_around(rect_center(rect), greater(rect.width - 14, 1), 4);
    if (touch.held) *share = (gui->pointer.at.x - rail.x) / rail.width;
    *share = clamp(*share, 0, 1);
    paint_rounded(&gui->painter, rail, 2, THEME_RAISED);
    paint_rounded(&gui->painter, (Rect){rail.x, rail.y, rail.width * *share, rail.height}, 2, THEME_TEXT);
    paint_disc(&gui->painter, (ScreenPoint){rail.x + rail.width * *share, rect_center(rail).y},
               touch.hovered || touch.held ? 7.5 : 6.5, THEME_TEXT);
    if (touch.hovered && !touch.held && tip) gui_tip(gui, rect, tip);
    return touch.held;
}
