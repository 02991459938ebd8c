/* The part of app.h that keeps the window alive during long work. It draws over the last frame and makes no
 * pass, because the work may be in the middle of changing what a pass would read. */
#include "viewer/desk/app.h"

#define QUIET_S 0.2
#define REDRAW_S 0.04

static void draw_busy(App *app, double share_done, double spent_s) {
    const Painter painter = {&app->renderer, app->canvas, app_scale(app)};
    const Rect screen = painter_bounds(&painter);
    Rect box = rect_around(rect_center(screen), lesser(400, screen.width - 20), 128);
    if (!app->busy.is_shown) paint_rect(&painter, screen, THEME_SHADE);
    paint_rounded(&painter, box, 10, THEME_PANEL);
    box = rect_inset(box, 22, 16);
    paint_text(&painter, rect_take_top(&box, 26), app->busy.label, text_bold(THEME_SIZE_TITLE, THEME_TEXT));
    const Rect rail = rect_inset(rect_take_top(&box, 30), 0, 12);
    paint_rounded(&painter, rail, 3, THEME_RAISED);
    paint_rounded(&painter, (Rect){rail.x, rail.y, rail.width * share_done, rail.height}, 3, THEME_ACCENT);

    Rect row = rect_take_bottom(&box, 30);
    app->busy.cancel_button = rect_take_right(&row, 110);
    paint_outline(&painter, app->busy.cancel_button, THEME_CORNER, THEME_BORDER);
    paint_text(&painter, app->busy.cancel_button, "Cancel (Esc)",
               text_aligned(text_plain(THEME_SIZE_BODY, THEME_TEXT), ALIGN_CENTER));
    char status[64];
    text_format(
        status, sizeof status, "%d%%  ·  %s left", (int)(share_done * 100),
        millis_format(millis_from_seconds(ceil(spent_s * (1 - share_done) / greater(share_done, 0.01))), 0)
            .text);
    paint_text(&painter, row, status, text_tabular(text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT)));
}

static bool update_busy(void *context, double share_done) {
    App *app = context;
    Busy *busy = &app->busy;
    const double now_s = platform_seconds();
    if (busy->label && now_s - busy->started_s > QUIET_S && now_s - busy->shown_s > REDRAW_S) {
        draw_busy(app, clamp(share_done, 0, 1), now_s - busy->started_s);
        busy->is_shown = true;
        if (app->host.keep_alive) app->host.keep_alive(app->host.context);
        busy->shown_s = platform_seconds();
    }
    busy->is_cancelled |= app->wants_to_quit || platform_interrupted();
    return !busy->is_cancelled;
}

Progress app_begin_busy(App *app, const char *label) {
    app->busy = (Busy){.label = label, .started_s = platform_seconds()};
    return (Progress){update_busy, app};
}

void app_end_busy(App *app) {
    app->is_stale |= app->busy.is_shown;
    if (app->busy.is_cancelled) notices_add(&app->notices, SEVERITY_NOTE, "Cancelled");
    app->busy = (Busy){0};
}
