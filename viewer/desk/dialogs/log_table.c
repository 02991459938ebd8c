/* A log's first rows, under a role for each column. A click on a cell keeps or drops the rows with its value.
 */
#include "viewer/desk/dialogs/log_dialog.h"

#define ROLE_HEIGHT 32
#define ROW_HEIGHT 21
#define LEAST_COLUMN_WIDTH 96
#define MOST_COLUMN_WIDTH 170
#define PAGER_WIDTH 26
#define MENU_COLUMNS 4
#define MENU_CELL_WIDTH 84
#define MENU_CELL_HEIGHT 28

static const Role OFFERED[] = {ROLE_TIME, ROLE_FRAME,   ROLE_ID,        ROLE_NAME,     ROLE_X,    ROLE_Y,
                               ROLE_Z,    ROLE_POS,     ROLE_LONGITUDE, ROLE_LATITUDE, ROLE_TEAM, ROLE_HEALTH,
                               ROLE_YAW,  ROLE_HEADING, ROLE_ALIVE,     ROLE_COUNT};

double log_table_height(void) {
    return ROLE_HEIGHT + (PREVIEW_ROWS + 1) * ROW_HEIGHT + 12;
}

static const char *role_label(Role role) {
    return role == ROLE_COUNT ? "unused" : role_name(role);
}

/* JSON has columns for its objects, and for where a row was found, which are often empty. */
static bool is_shown(const LogPreview *preview, size_t index) {
    const PreviewColumn *column = &preview->columns.items[index];
    bool has_any = !preview->is_json || column->role != ROLE_COUNT;
    for (size_t row = 0; row < preview->row_count; row++)
        has_any |= column->cells[row].text[0] && !column->is_made_up;
    return has_any;
}

typedef struct {
    size_t indices[PREVIEW_MOST_COLUMNS], count, fitting;
    double left, width;
} Shown;

static Shown lay_out(const LogDialog *dialog, Rect area) {
    Shown shown = {.count = 0};
    for (size_t i = 0; i < dialog->preview.columns.count; i++) {
        if (is_shown(&dialog->preview, i)) shown.indices[shown.count++] = i;
    }
    area = rect_inset(area, (double)shown.count * LEAST_COLUMN_WIDTH > area.width - 12 ? PAGER_WIDTH : 6, 0);
    shown.fitting = (size_t)clamp(floor(area.width / LEAST_COLUMN_WIDTH), 1, greater((double)shown.count, 1));
    shown.left = area.x;
    shown.width = lesser(floor(area.width / (double)shown.fitting), MOST_COLUMN_WIDTH);
    return shown;
}

/* The place among the flags of the condition on that column, or IMPORT_MOST_CONDITIONS; and what follows its
 * name. */
static size_t find_condition(const ImportFlags *flags, const PreviewColumn *column, const char **rest) {
    for (size_t i = 0; i < IMPORT_MOST_CONDITIONS; i++) {
        *rest = text_after(flags->where[i].text, column->flag.text);
        if (*rest && (text_after(*rest, "=") || text_after(*rest, "!="))) return i;
    }
    *rest = NULL;
    return IMPORT_MOST_CONDITIONS;
}

/* From all rows, to only those with the value, to all but those, and back. */
static void step_condition(ImportFlags *flags, const PreviewColumn *column, const char *value) {
    const char *rest = NULL;
    const size_t at = find_condition(flags, column, &rest);
    const bool was_kept = rest && text_equal(text_after(rest, "="), value),
               was_dropped = rest && text_equal(text_after(rest, "!="), value);
    for (size_t i = at; i < IMPORT_MOST_CONDITIONS; i++)
        flags->where[i] = i + 1 < IMPORT_MOST_CONDITIONS ? flags->where[i + 1] : flag_text("");
    if (!was_dropped) import_flags_add_condition(flags, column->flag.text, was_kept, value);
}

static bool is_left_out(const LogDialog *dialog, size_t row) {
    for (size_t i = 0; i < dialog->preview.columns.count; i++) {
        const PreviewColumn *column = &dialog->preview.columns.items[i];
        const char *rest = NULL;
        find_condition(&dialog->question.flags, column, &rest);
        if (rest && text_equal_folded(strchr(rest, '=') + 1, column->cells[row].text) == (rest[0] == '!'))
            return true;
    }
    return false;
}

static void column_pass(LogDialog *dialog, Gui *gui, size_t index, Rect area) {
    const PreviewColumn *column = &dialog->preview.columns.items[index];
    const bool is_used = column->role != ROLE_COUNT;
    char name[32], label[48];
    text_format(name, sizeof name, "role of %zu", index);
    text_format(label, sizeof label, "%s  ▾", role_label(column->role));
    if (gui_button(gui, rect_inset(rect_take_top(&area, ROLE_HEIGHT), 3, 3),
                   (Button){name, label, .look = BUTTON_OUTLINED, .is_on = is_used})
            .clicked) {
        dialog->has_menu = true;
        dialog->menu_column = index;
    }
    const Rect title = rect_inset(rect_take_top(&area, ROW_HEIGHT), 8, 0);
    paint_text(&gui->painter, title, column->name.text,
               text_bold(THEME_SIZE_SMALL, is_used ? THEME_TEXT : THEME_TEXT_SOFT));
    if (gui_hovers(gui, title)) gui_tip(gui, title, column->name.text);
    for (size_t row = 0; row < dialog->preview.row_count; row++) {
        const Rect cell = rect_take_top(&area, ROW_HEIGHT);
        const Touch touch = gui_touch_nth(gui, "cell", index * PREVIEW_ROWS + row, cell);
        if (touch.hovered) paint_rounded(&gui->painter, cell, 4, THEME_HOVER);
        if (touch.hovered)
            gui_tip(gui, cell, "Click for only the rows with this value, and again for all but those");
        const Color ink = is_used ? THEME_TEXT : THEME_TEXT_SOFT;
        paint_text(&gui->painter, rect_inset(cell, 8, 0), column->cells[row].text,
                   text_plain(THEME_SIZE_SMALL, is_left_out(dialog, row) ? color_fade(ink, 0.3) : ink));
        if (touch.clicked) step_condition(&dialog->question.flags, column, column->cells[row].text);
    }
}

void log_table_pass(LogDialog *dialog, Gui *gui, Rect area) {
    paint_rounded(&gui->painter, area, THEME_CORNER, THEME_VOID);
    const Shown shown = lay_out(dialog, area);
    double first = (double)dialog->first_column -
                   round(gui_wheel(gui, area) + (gui_hovers(gui, area) ? gui->pointer.sideways : 0));
    area = rect_inset(area, 0, 5);
    if (shown.count > shown.fitting) {
        const Rect back = {area.x + 2, area.y + 3, PAGER_WIDTH - 4, ROLE_HEIGHT - 6};
        first -=
            (double)shown.fitting * gui_button(gui, back, (Button){"earlier columns", .label = "‹"}).clicked;
        first += (double)shown.fitting *
                 gui_button(gui, (Rect){rect_right(area) - PAGER_WIDTH + 2, back.y, back.width, back.height},
                            (Button){"later columns", .label = "›"})
                     .clicked;
    }
    dialog->first_column = (size_t)clamp(first, 0, greater((double)shown.count - (double)shown.fitting, 0));
    for (size_t i = 0; i < shown.fitting && dialog->first_column + i < shown.count; i++)
        column_pass(dialog, gui, shown.indices[dialog->first_column + i],
                    (Rect){shown.left + shown.width * (double)i, area.y, shown.width, area.height});
}

Rect log_menu_place(const LogDialog *dialog, const Gui *gui, Rect table) {
    const Shown shown = lay_out(dialog, table);
    const size_t rows = COUNT_OF(OFFERED) / MENU_COLUMNS;
    size_t place = dialog->first_column;
    while (place < shown.count && shown.indices[place] != dialog->menu_column) place++;
    Rect menu = {shown.left + shown.width * (double)(place - dialog->first_column), table.y + ROLE_HEIGHT + 6,
                 MENU_COLUMNS * MENU_CELL_WIDTH + 12, (double)rows * MENU_CELL_HEIGHT + 12};
    menu.x = greater(lesser(menu.x, rect_right(table) - menu.width),
                     lesser(table.x, (painter_bounds(&gui->painter).width - menu.width) / 2));
    return menu;
}

void log_menu_pass(LogDialog *dialog, Gui *gui, Rect menu) {
    dialog->has_menu = dialog->menu_column < dialog->preview.columns.count &&
                       !(gui->pointer.released && !rect_contains(menu, gui->pointer.at));
    if (!dialog->has_menu) return;
    paint_rounded(&gui->painter, menu, THEME_CORNER, THEME_PANEL);
    paint_outline(&gui->painter, menu, THEME_CORNER, THEME_TEXT_FAINT);
    for (size_t i = 0; i < COUNT_OF(OFFERED); i++) {
        const size_t row = i / MENU_COLUMNS;
        const Rect cell = {menu.x + 6 + (double)(i % MENU_COLUMNS) * MENU_CELL_WIDTH,
                           menu.y + 6 + (double)row * MENU_CELL_HEIGHT, MENU_CELL_WIDTH, MENU_CELL_HEIGHT};
        char name[32];
        text_format(name, sizeof name, "role %s", role_label(OFFERED[i]));
        if (!gui_button(
                 gui, rect_inset(cell, 1, 1),
                 (Button){name, role_label(OFFERED[i]),
                          .is_on = dialog->preview.columns.items[dialog->menu_column].role == OFFERED[i]})
                 .clicked)
            continue;
        log_question_give_role(&dialog->question, &dialog->preview, dialog->menu_column, OFFERED[i]);
        dialog->has_menu = false;
    }
}
