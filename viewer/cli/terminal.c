#include "viewer/cli/terminal.h"

#include <string.h>

#include "formats/base/array.h"
#include "formats/base/geometry.h"
#include "formats/platform/platform.h"

#define MOST_WARNINGS 20
#define POINTED_CONTEXT 60 /* bytes to either side */
#define BAR_CELLS 24
#define ERASE_LINE "\r\033[K"

static void print_problem(void *context, Severity severity, const char *message) {
    const Problems *problems = context;
    if (severity == SEVERITY_DEPARTURE) return;
    if (severity != SEVERITY_ERROR && problems->counts[severity] > MOST_WARNINGS) return;
    fprintf(stderr, "%strailback: %s\n", platform_is_terminal(stderr) ? ERASE_LINE : "", message);
    fflush(stderr); /* Windows buffers it */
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

/* Near enough for a table: combining marks take no room, and East Asian letters and emoji take two. */
size_t terminal_width(const char *text) {
    static const struct {
        uint32_t first, last;
        size_t width;
    } RANGES[] = {{0x300, 0x36f, 0},     {0x1100, 0x115f, 2},  {0x200b, 0x200d, 0}, {0x2e80, 0xa4cf, 2},
                  {0xac00, 0xd7a3, 2},   {0xf900, 0xfaff, 2},  {0xfe00, 0xfe0f, 0}, {0xff00, 0xff60, 2},
                  {0x1f300, 0x1faff, 2}, {0x20000, 0x3fffd, 2}};
    size_t width = 0;
    for (size_t at = 0, length = strlen(text); at < length;) {
        uint32_t letter = 0;
        const size_t bytes = utf8_decode(text + at, length - at, &letter);
        size_t own = 1;
        for (size_t i = 0; bytes > 1 && i < COUNT_OF(RANGES); i++) {
            if (letter >= RANGES[i].first && letter <= RANGES[i].last) own = RANGES[i].width;
        }
        width += own;
        at += bytes > 0 ? bytes : 1;
    }
    return width;
}

/* Returns its width. */
static size_t print_part(const char *text, size_t from, size_t to) {
    char part[2 * POINTED_CONTEXT], printable[8 * sizeof part];
    text_format(part, sizeof part, "%.*s", (int)(to - from), text + from);
    text_copy_printable(printable, sizeof printable, part);
    fputs(printable, stderr);
    return terminal_width(printable);
}

void terminal_point_at(const char *text, size_t at, size_t length) {
    const size_t whole = strlen(text);
    const size_t from = at > POINTED_CONTEXT ? utf8_prefix(text, whole, at - POINTED_CONTEXT) : 0;
    const size_t end = utf8_prefix(text, whole, at + (length < POINTED_CONTEXT ? length : POINTED_CONTEXT));
    fputs("  ", stderr);
    const size_t indent = print_part(text, from, at), width = print_part(text, at, end > at ? end : at);
    print_part(text, end, utf8_prefix(text, whole, end + POINTED_CONTEXT));
    fprintf(stderr, "\n  %*s^", (int)indent, "");
    for (size_t i = 1; i < width; i++) fputc('~', stderr);
    fputc('\n', stderr);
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
        fflush(stderr);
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
    fflush(stderr);
    bar->shown = false;
}

bool terminal_print_json(TextBuffer *json, Problems *problems) {
    const bool is_whole = !json->failed || problems_out_of_memory(problems, NULL);
    if (is_whole) puts(json->text);
    buffer_free(json);
    return is_whole;
}
