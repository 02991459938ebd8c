#include "viewer/cli/terminal.h"

#include "formats/base/geometry.h"
#include "formats/platform/platform.h"

#define MOST_WARNINGS 20
#define BAR_CELLS 24
#define ERASE_LINE "\r\033[K"

static void print_problem(void *context, Severity severity, const char *message) {
    const Problems *problems = context;
    if (severity == SEVERITY_DEPARTURE) return;
    if (severity != SEVERITY_ERROR && problems->counts[severity] > MOST_WARNINGS) return;
    fprintf(stderr, "%strailback: %s\n", platform_is_terminal(stderr) ? ERASE_LINE : "", message);
}

void terminal_listen(Problems *problems) {
    *problems = (Problems){.listener = print_problem, .context = problems};
}

void terminal_finish(const Problems *problems) {
    const size_t warnings = problems->counts[SEVERITY_WARNING];
    if (warnings <= MOST_WARNINGS) return;
    fprintf(stderr, "trailback: and %zu more warnings; `trailback check FILE` lists them all\n",
            warnings - MOST_WARNINGS);
}

static bool update_bar(void *context, double share_done) {
    ProgressBar *bar = context;
    const double now_s = platform_seconds(), spent_s = now_s - bar->started_s;
    if (bar->enabled && spent_s > 0.3 && now_s - bar->drawn_s > 0.1 && share_done > 0) {
        const double share = lesser(share_done, 1);
        char cells[BAR_CELLS + 1] = "";
        for (int32_t i = 0; i < BAR_CELLS; i++) cells[i] = i < share * BAR_CELLS ? '#' : '.';
        const Millis left = millis_from_seconds(ceil(spent_s * (1 - share) / share));
        fprintf(stderr, ERASE_LINE "%s [%s] %3d%%  %s left", bar->label, cells, (int)(share * 100),
                millis_format(left, 0).text);
        bar->drawn_s = now_s;
        bar->shown = true;
    }
    return !platform_interrupted();
}

Progress progress_bar_start(ProgressBar *bar, const char *label) {
    *bar = (ProgressBar){
        .label = label, .started_s = platform_seconds(), .enabled = platform_is_terminal(stderr)};
    return (Progress){update_bar, bar};
}

void progress_bar_finish(ProgressBar *bar) {
    if (bar->shown) fputs(ERASE_LINE, stderr);
    bar->shown = false;
}

bool terminal_print_json(TextBuffer *json, Problems *problems) {
    const bool is_whole = !json->failed || problems_out_of_memory(problems, NULL);
    if (is_whole) puts(json->text);
    buffer_free(json);
    return is_whole;
}
