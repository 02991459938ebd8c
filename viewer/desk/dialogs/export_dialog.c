#include "viewer/desk/dialogs/dialog.h"

#include <string.h>

#include "formats/base/number.h"
#include "viewer/export/video_export.h"
#include "viewer/raster/image_file.h"

#define FPS 30
#define LABEL_WIDTH 64

static const struct {
    const char *label, *ending;
} FORMATS[] = {{"Still", ".png"}, {"MP4", ".mp4"}, {"WebM", ".webm"}, {"GIF", ".gif"}};

static const char *const SIZES[] = {"960x540", "1920x1080", "3840x2160"};

/* The length of `path` without its ending. */
static int stem_length(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return (int)(dot ? (size_t)(dot - path) : strlen(path));
}

static Path untaken_path(const App *app, const char *ending) {
    const Viewing *viewing = app->desk ? &app->desk->viewing : NULL;
    const Path base =
        platform_absolute_path(viewing && app->desk->takes_notes ? viewing->match.path.text : "trailback");
    const long seconds = viewing ? (long)(viewing->playback.t / 1000) : 0;
    Path path;
    for (int32_t copy = 1; copy < 10000; copy++) {
        text_format(path.text, sizeof path.text, "%.*s-%ldm%02lds%s%s%s", stem_length(base.text), base.text,
                    seconds / 60, seconds % 60, copy > 1 ? "-" : "", copy > 1 ? number_exact(copy).text : "",
                    ending);
        if (platform_file_facts(path.text).kind == FILE_MISSING) break;
    }
    return path;
}

void screenshot_save(App *app) {
    Problems unheard = {0};
    Path path = untaken_path(app, ".png");
    app_draw(app);
    if (!image_save_png(&app->canvas, path.text, &unheard)) {
        const Path at_home = path_join(platform_home_folder().text, path_name(path.text));
        if (platform_file_facts(at_home.text).kind == FILE_MISSING) path = at_home;
        if (!image_save_png(&app->canvas, path.text, &app->problems)) return;
    }
    problems_note(&app->problems, NULL, 0, "Saved %s", path.text);
}

void export_dialog_open(App *app) {
    Viewing *viewing = &app->desk->viewing;
    const bool wants_video = viewing->playback.has_in || viewing->playback.has_out || viewing->in_recap;
    playback_pause(&viewing->playback);
    text_field_set(&app->export_path, untaken_path(app, wants_video ? ".mp4" : ".png").text);
    if (!app->export_size.text[0]) text_field_set(&app->export_size, SIZES[1]);
    app->dialog = DIALOG_EXPORT;
    app->focus = FOCUS_EXPORT_PATH;
}

static bool read_size(const App *app, ExportOptions *options) {
    return export_parse_size(app->export_size.text, &options->width, &options->height);
}

void export_dialog_run(App *app) {
    ExportOptions options = {.fps = FPS};
    const ExportKind kind = export_kind(app->export_path.text);
    if (app->dialog != DIALOG_EXPORT || !read_size(app, &options) || kind == EXPORT_UNKNOWN ||
        kind == EXPORT_STREAM)
        return;
    if (!viewing_is_spared(&app->desk->viewing, app->export_path.text, &app->problems)) return;
    const Progress progress = app_begin_busy(app, "Exporting");
    if (video_export(&app->renderer, &app->desk->viewing, &options, app->export_path.text, progress,
                     &app->problems)) {
        problems_note(&app->problems, NULL, 0, "Saved %s", app->export_path.text);
        app->dialog = DIALOG_NONE;
        app->focus = FOCUS_NONE;
    }
    app_end_busy(app);
}

static Rect labelled_row(const Painter *painter, Rect *area, const char *label) {
    Rect row = rect_take_top(area, 32);
    rect_take_top(area, 10);
    paint_text(painter, rect_take_left(&row, LABEL_WIDTH), label,
               text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT));
    return row;
}

static bool choice(Gui *gui, Rect *row, double width, const char *label, bool is_on) {
    const Rect rect = rect_take_left(row, width);
    rect_take_left(row, 6);
    return gui_button(gui, rect, (Button){.label = label, .look = BUTTON_OUTLINED, .is_on = is_on}).clicked;
}

static void format_row(App *app, Rect row) {
    const size_t count = COUNT_OF(FORMATS);
    const double width = (row.width + 6) / (double)count - 6;
    for (size_t i = 0; i < count; i++) {
        const char *path = app->export_path.text;
        if (!choice(&app->gui, &row, width, FORMATS[i].label, text_ends_with_folded(path, FORMATS[i].ending)))
            continue;
        Path renamed;
        text_format(renamed.text, sizeof renamed.text, "%.*s%s", stem_length(path), path, FORMATS[i].ending);
        text_field_set(&app->export_path, renamed.text);
    }
}

static void size_row(App *app, Rect row) {
    const size_t count = COUNT_OF(SIZES);
    const double width = (row.width + 6) / (double)(count + 1) - 6;
    for (size_t i = 0; i < count; i++) {
        if (choice(&app->gui, &row, width, SIZES[i], text_equal(app->export_size.text, SIZES[i])))
            text_field_set(&app->export_size, SIZES[i]);
    }
    if (text_field_pass(&app->export_size, &app->gui, "export size", row, "WxH",
                        app->focus == FOCUS_EXPORT_SIZE))
        app->focus = FOCUS_EXPORT_SIZE;
}

/* What Export will do, or why it cannot. */
static bool summarize(const App *app, char *text, size_t size) {
    const Viewing *viewing = &app->desk->viewing;
    const Playback *playback = &viewing->playback;
    const Millis from = playback_from(playback), to = playback_to(playback);
    const ExportKind kind = export_kind(app->export_path.text);
    if (kind == EXPORT_UNKNOWN || kind == EXPORT_STREAM) {
        text_copy(text, size, "End the file's name in .png, .mp4, .webm or .gif");
    } else if (!read_size(app, &(ExportOptions){0})) {
        text_format(text, size, "Give a size such as 1920x1080, up to %d a side", LIMIT_IMAGE_SIDE);
    } else {
        if (kind == EXPORT_PNG)
            text_format(text, size, "The moment at %s", millis_format(playback->t, 1).text);
        if (kind != EXPORT_PNG) {
            text_format(text, size, "%s to %s at %s×, lasting %s", millis_format(from, 1).text,
                        millis_format(to, 1).text, number_rounded(playback->speed, 2).text,
                        millis_format((Millis)((double)(to - from) / playback->speed), 1).text);
        }
        if (kind != EXPORT_PNG && viewing->in_recap) text_copy(text, size, "The whole recap");
        return true;
    }
    return false;
}

void export_dialog_pass(App *app) {
    const Painter *painter = &app->gui.painter;
    Rect area = dialog_frame(app, "Export", 560, 240);
    format_row(app, labelled_row(painter, &area, "Format"));
    size_row(app, labelled_row(painter, &area, "Size"));
    if (text_field_pass(&app->export_path, &app->gui, "export path", labelled_row(painter, &area, "File"), "",
                        app->focus == FOCUS_EXPORT_PATH)) {
        app->focus = FOCUS_EXPORT_PATH;
    }
    Rect row = rect_take_bottom(&area, 36);
    char summary[160];
    const bool is_ready = summarize(app, summary, sizeof summary);
    const char *verb = platform_file_facts(app->export_path.text).kind == FILE_MISSING ? "Export" : "Replace";
    app_button(app, rect_take_right(&row, 104),
               (Button){"start export", verb, .look = is_ready ? BUTTON_BRIGHT : BUTTON_PLAIN},
               ACTION_CONFIRM);
    paint_text(painter, row, summary, text_plain(THEME_SIZE_BODY, is_ready ? THEME_TEXT_SOFT : THEME_ALERT));
}
