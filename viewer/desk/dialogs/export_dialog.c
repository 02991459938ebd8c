#include "viewer/desk/dialogs/dialog.h"

#include <string.h>

#include "formats/base/number.h"
#include "viewer/export/share.h"

#define FPS 30
#define LABEL_WIDTH 64

static const struct {
    const char *label, *ending;
} FORMATS[] = {{"Still", ".png"}, {"MP4", ".mp4"}, {"WebM", ".webm"}, {"GIF", ".gif"}, {"Page", ".html"}};

static const char *const SIZES[] = {"960x540", "1920x1080", "3840x2160"};

/* The length of `path` without its ending. */
static int stem_length(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return (int)(dot ? (size_t)(dot - path) : strlen(path));
}

Path export_untaken_path(const char *beside, Millis t, const char *ending) {
    const Path base = platform_absolute_path(beside);
    const long seconds = (long)(t / 1000);
    Path path;
    for (int32_t copy = 1; copy < 10000; copy++) {
        text_format(path.text, sizeof path.text, "%.*s-%ldm%02lds%s%s%s", stem_length(base.text), base.text,
                    seconds / 60, seconds % 60, copy > 1 ? "-" : "", copy > 1 ? number_exact(copy).text : "",
                    ending);
        if (!platform_file_exists(path.text)) break;
    }
    return path;
}

void export_dialog_prepare(ExportDialog *dialog, const char *path) {
    text_field_set(&dialog->path, path);
    if (!dialog->size.text[0]) text_field_set(&dialog->size, SIZES[1]);
}

static bool names_a_file(const ExportDialog *dialog, const Ui *ui) {
    const ExportKind kind = export_kind(dialog->path.text);
    if (ui->is_in_browser) return kind == EXPORT_PNG;
    return share_names_page(dialog->path.text) || (kind != EXPORT_UNKNOWN && kind != EXPORT_STREAM);
}

bool export_dialog_read(const ExportDialog *dialog, const Ui *ui, ExportOptions *options) {
    *options = (ExportOptions){.fps = FPS, .without_markup = dialog->without_markup};
    return names_a_file(dialog, ui) &&
           (share_names_page(dialog->path.text) ||
            export_parse_size(dialog->size.text, &options->width, &options->height));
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

static void format_row(ExportDialog *dialog, Ui *ui, Rect row) {
    const size_t count = COUNT_OF(FORMATS);
    const double width = (row.width + 6) / (double)count - 6;
    for (size_t i = 0; i < count; i++) {
        const char *path = dialog->path.text;
        if (!choice(&ui->gui, &row, width, FORMATS[i].label, text_ends_with_folded(path, FORMATS[i].ending)))
            continue;
        Path renamed;
        text_format(renamed.text, sizeof renamed.text, "%.*s%s", stem_length(path), path, FORMATS[i].ending);
        text_field_set(&dialog->path, renamed.text);
    }
}

static void size_row(ExportDialog *dialog, Ui *ui, Rect row) {
    const size_t count = COUNT_OF(SIZES);
    const double width = (row.width + 6) / (double)(count + 1) - 6;
    for (size_t i = 0; i < count; i++) {
        if (choice(&ui->gui, &row, width, SIZES[i], text_equal(dialog->size.text, SIZES[i])))
            text_field_set(&dialog->size, SIZES[i]);
    }
    if (text_field_pass(&dialog->size, &ui->gui, "export size", row, "WxH", ui->focus == FOCUS_EXPORT_SIZE))
        ui->focus = FOCUS_EXPORT_SIZE;
}

/* What Export will do, or why it cannot. */
static void summarize(const ExportDialog *dialog, const Ui *ui, const Viewing *viewing, const Reel *reel,
                      char *text, size_t size) {
    const Playback *playback = &viewing->playback;
    const Millis from = playback_from(playback), to = playback_to(playback);
    const ExportKind kind = export_kind(dialog->path.text);
    if (!names_a_file(dialog, ui)) {
        text_format(text, size, "End the file's name in .png%s",
                    ui->is_in_browser ? "" : ", .mp4, .webm, .gif or .html");
    } else if (share_names_page(dialog->path.text)) {
        text_copy(text, size, "One file for any browser, which opens on what you see");
    } else if (!export_dialog_read(dialog, ui, &(ExportOptions){0})) {
        text_format(text, size, "Give a size such as 1920x1080, up to %d a side", LIMIT_IMAGE_SIDE);
    } else if (reel->style != REEL_OFF && kind == EXPORT_PNG) {
        text_copy(text, size, "The picture as it stands");
    } else if (reel->style != REEL_OFF) {
        text_format(text, size, "%s %s, lasting %s", found_count_text(reel->found->count, 0, 1).text,
                    reel->style == REEL_TOGETHER ? "together" : "in turn",
                    millis_format(millis_from_seconds(reel_length_s(reel)), 1).text);
    } else if (kind == EXPORT_PNG) {
        text_format(text, size, "The moment at %s", millis_format(playback->t, 1).text);
    } else if (viewing->in_recap) {
        text_copy(text, size, "The whole recap");
    } else {
        text_format(text, size, "%s to %s at %s×, lasting %s", millis_format(from, 1).text,
                    millis_format(to, 1).text, number_rounded(playback->speed, 2).text,
                    millis_format((Millis)((double)(to - from) / playback->speed), 1).text);
    }
}

void export_dialog_pass(ExportDialog *dialog, Ui *ui, const Viewing *viewing, const Reel *reel) {
    const Painter *painter = &ui->gui.painter;
    const bool shares = share_names_page(dialog->path.text) && !ui->is_in_browser;
    Rect area = dialog_frame(ui, shares ? "Share" : "Export", 560, ui->is_in_browser ? 240 : 282);
    if (!ui->is_in_browser) format_row(dialog, ui, labelled_row(painter, &area, "Format"));
    if (shares) {
        paint_text(painter, labelled_row(painter, &area, "Holds"),
                   "The viewer, and the open matches with their map and icons",
                   text_plain(THEME_SIZE_BODY, THEME_TEXT));
        if (ui->focus == FOCUS_EXPORT_SIZE) ui->focus = FOCUS_EXPORT_PATH;
    } else {
        size_row(dialog, ui, labelled_row(painter, &area, "Size"));
    }
    Rect markup = labelled_row(painter, &area, "Markup");
    const double width = (markup.width - 6) / 2;
    if (choice(&ui->gui, &markup, width, "With notes, drawings and zones", !dialog->without_markup))
        dialog->without_markup = false;
    if (choice(&ui->gui, &markup, width, "Without", dialog->without_markup)) dialog->without_markup = true;
    if (text_field_pass(&dialog->path, &ui->gui, "export path", labelled_row(painter, &area, "File"), "",
                        ui->focus == FOCUS_EXPORT_PATH)) {
        ui->focus = FOCUS_EXPORT_PATH;
    }
    Rect row = rect_take_bottom(&area, 36);
    char summary[160];
    summarize(dialog, ui, viewing, reel, summary, sizeof summary);
    const bool is_ready = export_dialog_read(dialog, ui, &(ExportOptions){0});
    const char *verb = ui->is_in_browser                         ? "Download"
                       : platform_file_exists(dialog->path.text) ? "Replace"
                       : shares                                  ? "Save"
                                                                 : "Export";
    ui_button(ui, rect_take_right(&row, 104),
              (Button){"start export", verb, .look = is_ready ? BUTTON_BRIGHT : BUTTON_PLAIN},
              ACTION_CONFIRM);
    paint_text(painter, row, summary, text_plain(THEME_SIZE_BODY, is_ready ? THEME_TEXT_SOFT : THEME_ALERT));
}
