#include "viewer/desk/dialogs/dialog.h"

#include <string.h>

void note_dialog_open(App *app) {
    Desk *desk = app->desk;
    if (!desk->takes_notes) {
        notices_add(&app->notices, SEVERITY_WARNING,
                    "Notes are kept beside a replay's file: open one match from a file to add them");
        return;
    }
    playback_pause(&desk->viewing.playback);
    app->note_t = desk->viewing.playback.t;
    app->note_pos = desk_place_in_mind(desk);
    app->dialog = DIALOG_NOTE;
    app->focus = FOCUS_NOTE;
}

void note_dialog_save(App *app) {
    const char *text = app->note.text + strspn(app->note.text, " ");
    if (*text) desk_add_note(app->desk, app->note_t, text, app->note_pos, &app->problems);
    text_field_set(&app->note, "");
    app->dialog = DIALOG_NONE;
    app->focus = FOCUS_NONE;
}

/* No shade, since the note is about what is on the map; and a click there moves its pin. */
void note_dialog_pass(App *app) {
    Gui *gui = &app->gui;
    Desk *desk = app->desk;
    const Painter *painter = &gui->painter;
    const Rect pixels = desk->viewport.area;
    const Rect map = {pixels.x / painter->scale, pixels.y / painter->scale, pixels.width / painter->scale,
                      pixels.height / painter->scale};
    const ScreenPoint pin_px =
        viewport_to_screen(&desk->viewport, match_plane(&desk->viewing.match, app->note_pos));
    const ScreenPoint pin = {pin_px.x / painter->scale, pin_px.y / painter->scale};
    const double middle_y = pin.y > rect_bottom(map) - 150 ? map.y + 90 : rect_bottom(map) - 80;
    const Rect box =
        rect_around((ScreenPoint){rect_center(map).x, middle_y}, lesser(560, map.width - 16), 84);
    const Painter on_map = painter_clipped(painter, map);
    paint_icon(&on_map, ICON_FLAG, (ScreenPoint){pin.x, pin.y - 10}, 20, THEME_NOTE);
    paint_rounded(painter, box, 10, THEME_PANEL);
    paint_outline(painter, box, 10, THEME_NOTE);

    Rect inside = rect_inset(box, 14, 10);
    char title[128];
    text_format(title, sizeof title, "Note at %s  ·  Enter saves, a click moves the pin",
                millis_format(app->note_t, 1).text);
    paint_text(painter, rect_take_top(&inside, 22), title, text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT));
    Rect row = rect_take_bottom(&inside, 34);
    app_button(app, rect_take_right(&row, 30),
               (Button){"close dialog", .tip = "Cancel (Esc)", .icon = ICON_CLOSE}, ACTION_BACK);
    app_button(app, rect_inset(rect_take_right(&row, 76), 6, 0),
               (Button){.label = "Save", .look = BUTTON_BRIGHT}, ACTION_CONFIRM);
    text_field_pass(&app->note, gui, "note text", row, "What should be remembered here?", true);
    if (!gui_hovers(gui, box) && gui_touch(gui, "note pin", map).pressed) {
        desk->points_at_map = true;
        desk->pointed_at =
            viewport_to_plane(&desk->viewport, (ScreenPoint){gui->pointer.at.x * painter->scale,
                                                             gui->pointer.at.y * painter->scale});
        app->note_pos = desk_place_in_mind(desk);
    }
}
