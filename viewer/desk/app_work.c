/* Long work, off the drawing thread. Meanwhile the app draws over its last frame and makes no pass, because
 * the work may be in the middle of changing what a pass would read. */
#include <assert.h>

#include "viewer/desk/app.h"

#define QUIET_S 0.2

void app_draw_work(App *app) {
    const double share_done = clamp(job_share_done(app->work.job), 0, 1),
                 spent_s = platform_seconds() - app->work.started_s;
    const Painter painter = {&app->renderer, app->canvas, app_scale(app)};
    const Rect screen = painter_bounds(&painter);
    Rect box = rect_around(rect_center(screen), lesser(400, screen.width - 20), 128);
    if (!app->work.is_shown) paint_rect(&painter, screen, THEME_SHADE);
    app->work.is_shown = true;
    paint_rounded(&painter, box, 10, THEME_PANEL);
    box = rect_inset(box, 22, 16);
    paint_text(&painter, rect_take_top(&box, 26), app->work.label, text_bold(THEME_SIZE_TITLE, THEME_TEXT));
    const Rect rail = rect_inset(rect_take_top(&box, 30), 0, 12);
    paint_rounded(&painter, rail, 3, THEME_RAISED);
    paint_rounded(&painter, (Rect){rail.x, rail.y, rail.width * share_done, rail.height}, 3, THEME_ACCENT);

    Rect row = rect_take_bottom(&box, 30);
    app->work.cancel_button = rect_take_right(&row, 110);
    paint_outline(&painter, app->work.cancel_button, THEME_CORNER, THEME_BORDER);
    paint_text(&painter, app->work.cancel_button, "Cancel (Esc)",
               text_aligned(text_plain(THEME_SIZE_BODY, THEME_TEXT), ALIGN_CENTER));
    char status[64];
    text_format(
        status, sizeof status, "%d%%  ·  %s left", (int)(share_done * 100),
        millis_format(millis_from_seconds(ceil(spent_s * (1 - share_done) / greater(share_done, 0.01))), 0)
            .text);
    paint_text(&painter, row, status, text_tabular(text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT)));
}

static void run_work(void *context, Progress progress) {
    App *app = context;
    Problems problems = problem_log_inlet(&app->work.problems);
    app->work.succeeded = app->work.run(app, progress, &problems);
}

void app_start_work(App *app, const char *label, WorkRun *run, WorkEnd *end) {
    assert(!app_is_busy(app));
    app->work = (Work){.label = label, .run = run, .end = end, .started_s = platform_seconds()};
    app->work.job = job_start(run_work, app);
    if (app->work.job) {
        app_poll_work(app, QUIET_S);
        return;
    }
    problems_out_of_memory(&app->ui.problems, NULL);
    if (end) end(app, false);
}

void app_cancel_work(App *app) {
    app->work.is_cancelled = true;
    job_cancel(app->work.job);
}

void app_poll_work(App *app, double wait_s) {
    if (!app_is_busy(app) || !job_wait(app->work.job, wait_s)) return;
    Work work = app->work;
    job_end(work.job);
    app->work = (Work){0};
    app->is_stale = true;

    /* What was said of one match must not be taken for news of the next. */
    if (app->arrival.desk && !work.is_cancelled) app->ui.notices.count = 0;
    problem_log_tell(&work.problems, &app->ui.problems);
    app->terminal->counts[SEVERITY_WARNING] += work.problems.untold_warnings;
    if (work.problems.error)
        problems_fail(work.is_cancelled ? app->terminal : &app->ui.problems, NULL, 0, "%s",
                      work.problems.error);
    if (work.is_cancelled) notices_add(&app->ui.notices, SEVERITY_NOTE, "Cancelled");
    problem_log_free(&work.problems);
    if (work.end) work.end(app, work.succeeded);
}
