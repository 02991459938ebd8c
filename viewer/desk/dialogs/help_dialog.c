#include <assert.h>

#include "viewer/desk/dialogs/dialog.h"
#include "viewer/desk/keys.h"

#define COLUMN_WIDTH 364
#define KEYS_WIDTH 128
#define ROW_HEIGHT 25
#define MOST_ROWS 64

static void draw_key_row(const Gui *gui, Rect rect, const KeyRow *row) {
    const Painter *painter = &gui->painter;
    if (!row->keys) {
        paint_text(painter, (Rect){rect.x, rect.y + 2, rect.width, rect.height}, row->does,
                   text_bold(THEME_SIZE_SMALL, THEME_ACCENT));
        return;
    }
    char keys[64];
    gui_name_keys(gui, keys, sizeof keys, row->keys);
    paint_text(painter, rect_take_left(&rect, KEYS_WIDTH), keys, text_bold(THEME_SIZE_SMALL, THEME_TEXT));
    paint_text(painter, rect, row->does, text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT));
}

typedef struct {
    KeyRow rows[MOST_ROWS];
    size_t count;
} KeyList;

static KeyList list_keys(bool is_in_browser) {
    assert(key_row_count() <= MOST_ROWS);
    KeyList list = {.count = 0};
    for (size_t i = 0; i < key_row_count(); i++) {
        list.rows[list.count] = is_in_browser ? key_row_in_browser(i) : *key_row(i);
        list.count += list.rows[list.count].does != NULL;
    }
    return list;
}

/* The second column starts at the heading nearest the middle. */
static size_t column_break(const KeyList *list) {
    size_t at = list->count / 2;
    for (size_t away = 0; away < at; away++) {
        if (!list->rows[at + away].keys) return at + away;
        if (!list->rows[at - away].keys) return at - away;
    }
    return at;
}

void help_dialog_pass(Scroll *scroll, Ui *ui) {
    const KeyList list = list_keys(ui->is_in_browser);
    const size_t count = list.count;
    const bool has_two_columns = painter_bounds(&ui->gui.painter).width >= 2 * COLUMN_WIDTH + 60;
    const size_t split = has_two_columns ? column_break(&list) : count,
                 lines = split > count - split ? split : count - split;
    const Rect area = dialog_frame(ui, "Keys", COLUMN_WIDTH * (has_two_columns ? 2 : 1) + 54,
                                   (double)lines * ROW_HEIGHT + 68);
    const VisibleRows rows = scroll_pass(scroll, &ui->gui, "help scroll", area, lines, ROW_HEIGHT);
    for (size_t line = rows.first; line < rows.end; line++) {
        Rect rect = rows_rect(&rows, line);
        const Rect left = rect_take_left(&rect, COLUMN_WIDTH);
        if (line < split) draw_key_row(&ui->gui, left, &list.rows[line]);
        if (split + line < count) draw_key_row(&ui->gui, rect, &list.rows[split + line]);
    }
}
