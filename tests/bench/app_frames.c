/* The whole desk on one thread, as a page has it. Prints the seconds that opening a file takes, and then those of
 * a 1920x1080 frame, a minute into it. Usage: app_frames FILE */
#include "viewer/desk/app.h"

#define FRAMES 120

int main(int argc, char **argv) {
    Problems problems = {0};
    const AppOptions options = {.opening = {.has_at = true, .at = 60000}, .flags = ""};
    App *app = app_create(&options, (Host){0}, &problems);
    if (argc != 2 || !app || !app_resize(app, 1920, 1080, 1)) return 1;
    workers_destroy(app->renderer.workers);
    app->renderer.workers = NULL;

    double started_s = platform_seconds();
    app_open_first(app, (const char *const *)argv + 1, 1);
    while (app_is_busy(app)) app_poll_work(app, 1);
    if (!app->desk) return 1;
    printf("%f\n", platform_seconds() - started_s);

    for (int32_t frame = -FRAMES; frame < FRAMES; frame++) {
        if (frame == 0) started_s = platform_seconds();
        app_frame(app, 1 / 60.0);
    }
    printf("%f\n", (platform_seconds() - started_s) / FRAMES);
    return 0;
}
