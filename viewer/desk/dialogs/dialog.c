#include "viewer/desk/dialogs/dialog.h"

Rect dialog_frame(Ui *ui, const char *title, double width, double height) {
    const Painter *painter = &ui->gui.painter;
    const Rect screen = painter_bounds(painter);
    Rect box = rect_around(rect_center(screen), lesser(width, screen.width - 16),
                           lesser(height, screen.height - 16));
    if (ui->gui.pointer.pressed && gui_hovers(&ui->gui, screen) && !rect_contains(box, ui->gui.pointer.at))
        ui_post(ui, ACTION_BACK);
    paint_rect(painter, screen, THEME_SHADE);
    paint_rounded(painter, box, 10, THEME_PANEL);
    paint_outline(painter, box, 10, THEME_BORDER);
    box = rect_inset(box, 22, 14);
    Rect header = rect_take_top(&box, 30);
    ui_button(ui, rect_take_right(&header, 30), (Button){"close dialog", .icon = ICON_CLOSE}, ACTION_BACK);
    paint_text(painter, header, title, text_bold(THEME_SIZE_TITLE, THEME_TEXT));
    rect_take_top(&box, THEME_GAP);
    return box;
}
