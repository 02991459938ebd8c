#include "viewer/desk/dialogs/log_dialog.h"

#include "formats/base/hash.h"
#include "formats/base/number.h"
#include "formats/json/shell_words.h"
#include "viewer/analysis/palette.h"

#define SETTING_HEIGHT 34
#define SETTINGS_WIDTH 300
#define LEAST_WIDTH_SIDE_BY_SIDE 560

void log_dialog_spell(const LogDialog *dialog, TextBuffer *line) {
    buffer_add(line, "trailback");
    shell_write_word(line, dialog->path.text);
    import_flags_spell(line, &dialog->question.flags);
}

bool log_dialog_settle(LogDialog *dialog) {
    double rate_hz = 0;
    const bool has_rate = number_parse(dialog->rate.text, &rate_hz) && rate_hz >= 1e-12 && rate_hz <= 1e15;
    dialog->question.flags.rate_hz = has_rate ? rate_hz : 0;
    TextBuffer line = {0};
    log_dialog_spell(dialog, &line);
    const uint64_t hash = hash_text(HASH_START, line.text);
    buffer_free(&line);
    if (hash != dialog->previewed_from) log_preview_make(&dialog->preview, &dialog->question);
    dialog->previewed_from = hash;
    return dialog->preview.can_open;
}

void log_dialog_begin(LogDialog *dialog, const char *path) {
    const double rate_hz = dialog->question.flags.rate_hz;
    dialog->path = path_from(path);
    text_field_set(&dialog->rate, rate_hz > 0 ? number_exact(rate_hz).text : "");
    dialog->rate.all_selected = rate_hz > 0;
    log_dialog_settle(dialog);
}

void log_dialog_close(LogDialog *dialog) {
    log_question_close(&dialog->question);
    log_preview_free(&dialog->preview);
    *dialog = (LogDialog){0};
}

static void draw_paths(const LogPreview *preview, const Painter *painter, Rect area) {
    paint_rounded(painter, area, THEME_CORNER, THEME_VOID);
    PlaneBox box = PLANE_BOX_EMPTY;
    for (size_t i = 0; i < preview->points.count; i++) box = box_include(box, preview->points.items[i].at);
    if (box_is_empty(box))
        paint_text(painter, area, "No paths yet",
                   text_aligned(text_plain(THEME_SIZE_BODY, THEME_TEXT_FAINT), ALIGN_CENTER));
    if (box_is_empty(box) || !painter_draws(painter) || area.height < 40 || area.width < 40) return;
    box = box_grow(box, greater(greater(box_width(box), box_height(box)) * 0.02, 1e-6));
    const Viewport viewport =
        viewport_fit(painter_pixels(painter, area), box, preview->axes, 12 * painter->scale);
    Strokes *strokes = &painter->renderer->strokes;
    strokes_reset(strokes, viewport.area);
    for (size_t i = 0; i < preview->points.count; i++) {
        const PreviewPoint *point = &preview->points.items[i];
        const StrokePoint at =
            stroke_point(viewport_to_screen(&viewport, point->at), 0.9 * painter->scale, 1);
        if (point->starts_run) strokes_begin(strokes, color_fade(palette_color(point->entity), 0.85));
        (point->starts_run ? strokes_move : strokes_line)(strokes, at);
        if (i + 1 == preview->points.count || point[1].entity != point->entity)
            strokes_dot(strokes, (ScreenPoint){at.x, at.y}, 3.5 * painter->scale,
                        palette_color(point->entity));
    }
    renderer_draw_strokes(painter->renderer, &painter->canvas);
}

/* Takes a row, and draws its name. Returns the room for its control. */
static Rect setting_row(Gui *gui, Rect *area, const char *name) {
    Rect row = rect_inset(rect_take_top(area, SETTING_HEIGHT), 0, 3);
    paint_text(&gui->painter, rect_take_left(&row, 112), name, text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT));
    return row;
}

/* One of `count` choices side by side. Returns which is chosen now. */
static size_t choice_row(Gui *gui, Rect *area, const char *name, const char *const *labels, size_t count,
                         size_t chosen) {
    Rect row = setting_row(gui, area, name);
    const double width = floor(row.width / (double)count);
    for (size_t i = 0, before = chosen; i < count; i++) {
        char control[64];
        text_format(control, sizeof control, "%s %s", name, labels[i]);
        if (gui_button(gui, rect_take_left(&row, width), (Button){control, labels[i], .is_on = i == before})
                .clicked)
            chosen = i;
    }
    return chosen;
}

static void settings_pass(LogDialog *dialog, Ui *ui, Rect area) {
    static const char *const UNITS[] = {"auto", "s", "ms", "us", "ns"}, *const HEIGHTS[] = {"auto", "z", "y"};
    static const char *const CLOCKS[] = {"auto", "counts down"}, *const GAPS[] = {"moves", "stands still"};
    ImportFlags *flags = &dialog->question.flags;
    Gui *gui = &ui->gui;
    if (text_field_pass(&dialog->rate, gui, "rate", setting_row(gui, &area, "Frames a second"),
                        dialog->preview.counts_frames ? "needed" : "if time is in frames",
                        ui->focus == FOCUS_LOG_RATE))
        ui->focus = FOCUS_LOG_RATE;
    size_t unit = COUNT_OF(UNITS) - 1;
    while (unit > 0 && !text_equal(flags->time_unit.text, UNITS[unit])) unit--;
    const size_t new_unit = choice_row(gui, &area, "Time is in", UNITS, COUNT_OF(UNITS), unit);
    if (new_unit != unit) flags->time_unit = flag_text(new_unit > 0 ? UNITS[new_unit] : "");
    flags->counts_down = choice_row(gui, &area, "The clock", CLOCKS, COUNT_OF(CLOCKS), flags->counts_down);
    const size_t height = flags->axes == AXES_UNSTATED ? 0 : axes_plane_has_z(flags->axes) ? 2 : 1;
    const size_t new_height = choice_row(gui, &area, "Up is", HEIGHTS, COUNT_OF(HEIGHTS), height);
    if (new_height != height)
        flags->axes = new_height == 0 ? AXES_UNSTATED : new_height == 1 ? AXES_XY : AXES_XZ;
    flags->holds = choice_row(gui, &area, "In a gap it", GAPS, COUNT_OF(GAPS), flags->holds);
    if (dialog->preview.is_json) return;
    static const char *const SEPARATORS[] = {"auto", ",", ";", "tab"};
    size_t separator = COUNT_OF(SEPARATORS) - 1;
    while (separator > 0 && flags->separator != separator_parse(SEPARATORS[separator])) separator--;
    const size_t new_separator =
        choice_row(gui, &area, "Cells end at", SEPARATORS, COUNT_OF(SEPARATORS), separator);
    if (new_separator != separator) flags->separator = separator_parse(SEPARATORS[new_separator]);
}

static void draw_sentence(const Painter *painter, Rect area, const char *text, Color color) {
    char sentence[512];
    text_format(sentence, sizeof sentence, "%s.", text);
    /* A cause may start with a column's name, which keeps its case. */
    if (word_place(sentence, strcspn(sentence, " "), "the none no not most few in with cannot two nothing") >=
            0 ||
        text_after(sentence, "time is"))
        sentence[0] = (char)(sentence[0] & ~0x20);
    const Painter clipped = painter_clipped(painter, area);
    paint_paragraph(&clipped, area, sentence, text_plain(THEME_SIZE_BODY, color));
}

static void footer_pass(LogDialog *dialog, Ui *ui, Rect *box) {
    const LogPreview *preview = &dialog->preview;
    const Painter *painter = &ui->gui.painter;
    Rect row = rect_take_bottom(box, 32);
    ui_button(ui, rect_take_right(&row, 116),
              (Button){"open log", preview->can_open && preview->fault[0] ? "Open anyway" : "Open",
                       "Logs with these columns will be read this way (Enter)",
                       .look = preview->can_open ? BUTTON_BRIGHT : BUTTON_OUTLINED},
              ACTION_CONFIRM);
    rect_take_right(&row, THEME_GAP);
    ui_button(ui, rect_take_right(&row, 60),
              (Button){"copy flags", "Copy", "Copy the command", .look = BUTTON_OUTLINED}, ACTION_COPY);
    rect_take_right(&row, THEME_GAP);
    TextBuffer flags = {0};
    import_flags_spell(&flags, &dialog->question.flags);
    paint_rounded(painter, row, THEME_CORNER, THEME_VOID);
    paint_text(painter, rect_inset(row, 10, 0), flags.text ? flags.text + 1 : "No flags are needed",
               text_plain(THEME_SIZE_BODY, flags.text ? THEME_TEXT : THEME_TEXT_FAINT));
    if (flags.text && gui_hovers(&ui->gui, row)) gui_tip(&ui->gui, row, flags.text + 1);
    buffer_free(&flags);

    char verdict[160];
    text_format(verdict, sizeof verdict, "This reads %s%s", outcome_text(&preview->outcome).text,
                dialog->question.sample.is_whole ? "" : " at the start of the log");
    Rect line = rect_take_bottom(box, 46);
    rect_take_top(&line, 8);
    draw_sentence(painter, line, preview->fault[0] ? preview->fault : verdict,
                  preview->fault[0] ? THEME_CAMERA : THEME_GRAPH);
}

void log_dialog_pass(LogDialog *dialog, Ui *ui) {
    Gui *gui = &ui->gui;
    log_dialog_settle(dialog);
    char title[sizeof dialog->path.text + 32];
    text_format(title, sizeof title, "How should %s be read?", path_name(dialog->path.text));
    const bool had_menu = dialog->has_menu;
    gui->blocked = had_menu;
    Rect box = dialog_frame(ui, title, 980, 720);
    footer_pass(dialog, ui, &box);
    const Flaw *flaw = &dialog->question.flaw;
    if (flaw->kind != FLAW_NONE && box.height > 440)
        draw_sentence(&gui->painter, rect_take_top(&box, 40), flaw->cause, THEME_TEXT_SOFT);
    const Rect table = rect_take_top(&box, log_table_height());
    log_table_pass(dialog, gui, table);
    rect_take_top(&box, THEME_GAP + 2);
    const bool is_wide = box.width >= LEAST_WIDTH_SIDE_BY_SIDE;
    settings_pass(dialog, ui,
                  is_wide ? rect_take_left(&box, SETTINGS_WIDTH) : rect_take_top(&box, 6 * SETTING_HEIGHT));
    if (is_wide) rect_take_left(&box, THEME_MARGIN);
    draw_paths(&dialog->preview, &gui->painter, box);
    gui->blocked = false;
    if (had_menu) log_menu_pass(dialog, gui, log_menu_place(dialog, gui, table));
}
