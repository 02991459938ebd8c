#include "viewer/desk/dialogs/dialog.h"

/* No shade, since the note is about what is on the map; and a click there moves its pin. */
void note_dialog_pass(NoteDialog *dialog, Ui *ui, const Toolbox *toolbox, const Match *match) {
    Gui *gui = &ui->gui;
    const Painter *painter = &gui->painter;
    Board board = {painter, match, toolbox->board.viewport, dialog->note.t, toolbox->board.floor};
    const Rect map = board_area(&board);
    const Painter on_map = painter_clipped(painter, map);
    board.painter = &on_map;
    const ScreenPoint pin = board_point(&board, board_plane(&board, dialog->note.pos));
    const double middle_y = pin.y > rect_bottom(map) - 150 ? map.y + 90 : rect_bottom(map) - 80;
    const Rect box =
        rect_around((ScreenPoint){rect_center(map).x, middle_y}, lesser(560, map.width - 16), 84);
    Note preview = dialog->note;
    preview.text = dialog->text.text[0] ? dialog->text.text : "…";
    markup_draw_one(&board, &preview, THEME_NOTE);
    paint_rounded(painter, box, 10, THEME_PANEL);
    paint_outline(painter, box, 10, THEME_NOTE);

    Rect inside = rect_inset(box, 14, 10);
    char title[128];
    text_format(title, sizeof title, "Note at %s  ·  Enter saves, a click moves the pin",
                millis_format(dialog->note.t, 1).text);
    paint_text(painter, rect_take_top(&inside, 22), title, text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT));
    Rect row = rect_take_bottom(&inside, 34);
    ui_button(ui, rect_take_right(&row, 30),
              (Button){"close dialog", .tip = "Cancel (Esc)", .icon = ICON_CLOSE}, ACTION_BACK);
    ui_button(ui, rect_inset(rect_take_right(&row, 76), 6, 0),
              (Button){.label = "Save", .look = BUTTON_BRIGHT}, ACTION_CONFIRM);
    text_field_pass(&dialog->text, gui, "note text", row, "What should be remembered here?", true);
    if (!gui_hovers(gui, box) && gui_touch(gui, "note pin", map).pressed)
        dialog->note.pos = board_coordinates(&board, board_place(&board, gui->pointer.at));
}
