/* Opens files as ghosts in the app, at 1920x1080, and colours them by match. Prints the seconds that each of
 * those took, then for each query the seconds from typing it to its answer, and how many moments it found.
 * Usage: desk_ghosts FOLDER QUERY... */
#include <stdio.h>

#include "viewer/analysis/batch/file_list.h"
#include "viewer/desk/app.h"

static double seconds_until_idle(App *app, double started_s) {
    while (app_is_busy(app)) app_poll_work(app, 1);
    return platform_seconds() - started_s;
}

static void time_search(App *app, const char *query) {
    Search *search = &app->desk->search;
    const double started_s = platform_seconds();
    text_field_set(&search->text, query);
    do app_settle(app, 1);
    while (search_is_working(search));
    printf("%f %zu\n", platform_seconds() - started_s, search->found.count);
    app_draw(app);
}

int main(int argc, char **argv) {
    Problems problems = {0};
    FileList files;
    const AppOptions options = {.opening = {.has_at = true, .at = 30000}, .flags = ""};
    App *app = app_create(&options, (Host){0}, &problems);
    if (argc < 2 || !app || !app_resize(app, 1920, 1080, 1) ||
        !file_list_expand(&files, (const char *const *)argv + 1, 1, NULL, &problems))
        return 1;
    double started_s = platform_seconds();
    app_open_first(app, files.paths.items, files.paths.count);
    const double opening_s = seconds_until_idle(app, started_s);
    if (!app->desk) return 1;
    app_draw(app);

    started_s = platform_seconds();
    app->ui.errand = (Errand){ERRAND_REGROUP_GHOSTS, .ghosts = {.color_by = COLOR_BY_MATCH}};
    app_run_errand(app);
    printf("%f %f\n", opening_s, seconds_until_idle(app, started_s));
    if (app->desk->options.ghosts.color_by != COLOR_BY_MATCH) return 1;
    app_draw(app);

    for (int i = 2; i < argc; i++) time_search(app, argv[i]);
    return 0;
}
