#include "viewer/desk/dialogs/dialog.h"

Rect dialog_frame(App *app, const char *title, double width, double height) {
    const Painter *painter = &app->gui.painter;
    const Rect screen = painter_bounds(painter);
    Rect box = rect_around(rect_center(screen), lesser(width, screen.width - 16),
                           lesser(height, screen.height - 16));
    if (app->gui.pointer.pressed && gui_hovers(&app->gui, screen) && !rect_contains(box, app->gui.pointer.at))
        app_post(app, ACTION_BACK);
    paint_rect(painter, screen, THEME_SHADE);
    paint_rounded(painter, box, 10, THEME_PANEL);
    paint_outline(painter, box, 10, THEME_BORDER);
    box = rect_inset(box, 22, 14);
    Rect header = rect_take_top(&box, 30);
    app_button(app, rect_take_right(&header, 30), (Button){"close dialog", .icon = ICON_CLOSE}, ACTION_BACK);
    paint_text(painter, header, title, text_bold(THEME_SIZE_TITLE, THEME_TEXT));
    rect_take_top(&box, THEME_GAP);
    return box;
}

void dialog_pass(App *app) {
    static void (*const PASSES[])(App * app) = {[DIALOG_HELP] = help_dialog_pass,
                                                [DIALOG_NOTE] = note_dialog_pass,
                                                [DIALOG_EXPORT] = export_dialog_pass};
    if (app->dialog != DIALOG_NONE) PASSES[app->dialog](app);
}
