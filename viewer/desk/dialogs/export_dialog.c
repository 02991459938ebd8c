#include "viewer/desk/dialogs/dialog.h"

#include <string.h>

#include "formats/base/number.h"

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

void export_dialog_prepare(ExportDialog *dialog, const Viewing *viewing, const Reel *reel,
                           const char *beside) {
    const bool wants_video =
        viewing->playback.has_in || viewing->playback.has_out || viewing->in_recap || reel->style != REEL_OFF;
    text_field_set(&dialog->path,
                   export_untaken_path(beside, viewing->playback.t, wants_video ? ".mp4" : ".png").text);
    if (!dialog->size.text[0]) text_field_set(&dialog->size, SIZES[1]);
}

static bool names_a_file(ExportKind kind) {
    return kind != EXPORT_UNKNOWN && kind != EXPORT_STREAM;
}

bool export_dialog_read(const ExportDialog *dialog, ExportOptions *options) {
    *options = (ExportOptions){.fps = FPS, .without_markup = dialog->without_markup};
    return names_a_file(export_kind(dialog->path.text)) &&
           export_parse_size(dialog->size.text, &options->width, &options->height);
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
static void summarize(const ExportDialog *dialog, const Viewing *viewing, const Reel *reel, char *text,
                      size_t size) {
    const Playback *playback = &viewing->playback;
    const Millis from = playback_from(playback), to = playback_to(playback);
    const ExportKind kind = export_kind(dialog->path.text);
    if (!names_a_file(kind)) {
        text_copy(text, size, "End the file's name in .png, .mp4, .webm or .gif");
    } else if (!export_dialog_read(dialog, &(ExportOptions){0})) {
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
    Rect area = dialog_frame(ui, "Export", 560, 282);
    format_row(dialog, ui, labelled_row(painter, &area, "Format"));
    size_row(dialog, ui, labelled_row(painter, &area, "Size"));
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
    summarize(dialog, viewing, reel, summary, sizeof summary);
    const bool is_ready = export_dialog_read(dialog, &(ExportOptions){0});
    const char *verb = !platform_file_exists(dialog->path.text) ? "Export" : "Replace";
    ui_button(ui, rect_take_right(&row, 104),
              (Button){"start export", verb, .look = is_ready ? BUTTON_BRIGHT : BUTTON_PLAIN},
              ACTION_CONFIRM);
    paint_text(painter, row, summary, text_plain(THEME_SIZE_BODY, is_ready ? THEME_TEXT_SOFT : THEME_ALERT));
}
