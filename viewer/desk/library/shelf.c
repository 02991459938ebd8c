#include "viewer/desk/library/shelf.h"

#include "viewer/desk/keys.h"
#include "viewer/desk/library/card.h"

#define HEADER_HEIGHT 52
#define MARGIN 12
#define NARROWEST_CARD 236
#define LEAST_WIDTH_FOR_NAME 400

static const struct {
    const char *text;
    bool is_command;
} WELCOME[] = {
    {"Drop a replay, a position log or a folder on this window, or name one:", false},
    {"trailback match.json", true},
    {PLATFORM_IS_WINDOWS ? "To get a first replay, play the example game that came with Trailback:"
                         : "To get a first replay, record the example game from Trailback's source folder:",
     false},
    {PLATFORM_IS_WINDOWS ? "heist" : "make demo", true},
    {"To record your own game, add the recorder's six calls: see docs/recording.md.", false},
};

static bool header_button(const Shelf *shelf, Rect *bar, bool from_right, Button button) {
    const double width = gui_button_width(&shelf->ui->gui, button.label) + 4;
    return gui_button(&shelf->ui->gui,
                      rect_inset((from_right ? rect_take_right : rect_take_left)(bar, width), 2, 11), button)
        .clicked;
}

static void source_buttons(const Shelf *shelf, Rect *bar) {
    Library *library = shelf->library;
    if (shelf->ui->is_in_browser) {
        if (header_button(shelf, bar, true, (Button){.label = "Files", .look = BUTTON_OUTLINED}))
            ui_post(shelf->ui, ACTION_SHARE);
        return;
    }
    if (header_button(shelf, bar, false, (Button){.label = "Recent", .is_on = library->shows_recent}))
        library_show_recent(library, shelf->preferences);
    if (header_button(shelf, bar, false, (Button){.label = "Folder", .is_on = !library->shows_recent})) {
        library_show_folder(library, library->folder.text[0] ? library->folder.text : ".",
                            &shelf->ui->problems);
    }
    if (header_button(shelf, bar, true, (Button){.label = " ? ", .tip = "Keys (?)", .look = BUTTON_OUTLINED}))
        ui_post(shelf->ui, ACTION_HELP);
}

static void header_pass(const Shelf *shelf, Rect bar) {
    Library *library = shelf->library;
    const Painter *painter = &shelf->ui->gui.painter;
    paint_rect(painter, bar, THEME_PANEL);
    bar = rect_inset(bar, 20, 0);
    if (bar.width >= LEAST_WIDTH_FOR_NAME)
        rect_take_left(&bar,
                       paint_text(painter, bar, "Trailback", text_bold(THEME_SIZE_TITLE, THEME_TEXT)) + 18);
    source_buttons(shelf, &bar);
    if (shelf->is_shown &&
        header_button(shelf, &bar, true,
                      (Button){.label = "Back", .tip = "To the open replay (Esc)", .look = BUTTON_OUTLINED}))
        *shelf->is_shown = false;
    char together[48];
    text_format(together, sizeof together, "Play %zu together", library->chosen_count);
    if (library->chosen_count > 1 &&
        header_button(shelf, &bar, true,
                      (Button){"play together", together, "Enter", .look = BUTTON_BRIGHT})) {
        shelf->ui->errand.kind = ERRAND_OPEN_CHOSEN;
    }
    if (library->shows_recent) return;
    if (library->chosen_count <= 1 && library->entries.count > 1 &&
        header_button(shelf, &bar, true,
                      (Button){.label = "Playtest",
                               .tip = "Routes, unusual matches, differences and balance (Ctrl+P)",
                               .look = BUTTON_BRIGHT}))
        shelf->ui->errand.kind = ERRAND_STUDY_FOLDER;
    if (library->chosen_count <= 1 && library->entries.count > 0 &&
        header_button(shelf, &bar, true,
                      (Button){.label = "Search all",
                               .tip = "Ask a question of every match in this folder (/)",
                               .look = BUTTON_OUTLINED}))
        shelf->ui->errand.kind = ERRAND_SEARCH_FOLDER;
    if (shelf->ui->is_in_browser && text_equal(library->folder.text, "/")) return;
    rect_take_left(&bar, 10);
    if (header_button(
            shelf, &bar, false,
            (Button){"parent folder", "↑", "The folder above (Backspace)", .look = BUTTON_OUTLINED}))
        shelf->ui->errand.kind = ERRAND_PARENT_FOLDER;
    paint_text(painter, rect_inset(bar, 10, 0), library->folder.text,
               text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT));
}

static void draw_welcome(const Painter *painter, Rect area, bool shows_recent, bool has_terminal) {
    Rect box = rect_around(rect_center(area), lesser(560, area.width - 40), lesser(250, area.height));
    paint_text(painter, rect_take_top(&box, 48),
               shows_recent ? "Nothing opened yet" : "No replays in this folder",
               text_bold(THEME_SIZE_LARGE, THEME_TEXT));
    for (size_t i = 0; has_terminal && i < COUNT_OF(WELCOME) && box.height >= 20; i++) {
        if (WELCOME[i].is_command) {
            const Rect line = rect_inset(rect_take_top(&box, 50), 0, 8);
            paint_rounded(painter, line, THEME_CORNER, THEME_PANEL);
            paint_text(painter, rect_inset(line, 12, 0), WELCOME[i].text, text_bold(14, THEME_ACCENT));
        } else {
            rect_take_top(&box,
                          paint_paragraph(painter, box, WELCOME[i].text, text_plain(14, THEME_TEXT_SOFT)));
        }
    }
}

static void choose_between(Library *library, size_t one, size_t other) {
    for (size_t i = one < other ? one : other; i <= (one < other ? other : one) && i < library->entries.count;
         i++)
        library_choose(library, i, true);
}

static void entry_pass(const Shelf *shelf, Rect rect, size_t index) {
    Library *library = shelf->library;
    const LibraryEntry *entry = &library->entries.items[index];
    const bool ticks = !entry->is_folder && gui_touch_tick(&shelf->ui->gui, index, card_tick_box(rect),
                                                           path_name(entry->path), entry->is_chosen)
                                                .clicked;
    const bool clicked = gui_touch_nth(&shelf->ui->gui, "card", index, rect).clicked;
    card_draw(&shelf->ui->gui.painter, rect, entry, gui_hovers(&shelf->ui->gui, rect),
              index == library->cursor);
    if (entry->preview.state == PREVIEW_BROKEN && gui_hovers(&shelf->ui->gui, rect))
        gui_tip(&shelf->ui->gui, rect, entry->preview.outcome);
    if (!ticks && !clicked) return;
    if (shelf->ui->gui.pointer.shift) {
        choose_between(library, library->cursor, index);
    } else if (ticks || shelf->ui->gui.pointer.control) {
        library_choose(library, index, !entry->is_chosen);
    } else {
        shelf->ui->errand = (Errand){.kind = ERRAND_OPEN_ENTRY, .index = index};
    }
    library->cursor = index;
}

static void grid_pass(const Shelf *shelf, Rect area) {
    Library *library = shelf->library;
    const size_t count = library->entries.count, columns = (size_t)greater(area.width / NARROWEST_CARD, 1);
    /* Rows are stretched or squeezed a little, so that a whole number of them fills the window. */
    const double height =
        area.height /
        greater(round(area.height / (area.width / (double)columns * 0.56 + CARD_TEXT_HEIGHT)), 1);
    library->columns = columns;
    if (library->reveals_cursor)
        scroll_reveal(&library->scroll, library->cursor / columns, area.height / height + 0.01);
    library->reveals_cursor = false;
    const VisibleRows rows = scroll_pass(&library->scroll, &shelf->ui->gui, "library scroll", area,
                                         (count + columns - 1) / columns, greater(height, 1));
    library->first_in_view = rows.first * columns;
    library->end_in_view = rows.end * columns;
    for (size_t i = library->first_in_view; i < library->end_in_view && i < count; i++) {
        const Rect row = rows_rect(&rows, i / columns);
        const double width = row.width / (double)columns;
        entry_pass(shelf,
                   rect_inset((Rect){row.x + width * (double)(i % columns), row.y, width, row.height}, 8, 8),
                   i);
    }
}

void shelf_pass(const Shelf *shelf) {
    const Library *library = shelf->library;
    Rect area = painter_bounds(&shelf->ui->gui.painter);
    paint_rect(&shelf->ui->gui.painter, area, THEME_VOID);
    header_pass(shelf, rect_take_top(&area, HEADER_HEIGHT));
    area = rect_inset(area, MARGIN, MARGIN);
    const bool has_files = library->entries.count > 0 && !ARRAY_LAST(library->entries).is_folder;
    if (!has_files && (library->entries.count == 0 || area.height > 460)) {
        draw_welcome(&shelf->ui->gui.painter,
                     rect_take_bottom(&area, library->entries.count > 0 ? 270 : area.height),
                     library->shows_recent, !shelf->ui->is_in_browser);
    }
    if (area.height > 1) grid_pass(shelf, area);
}

static void move_cursor(Library *library, double by) {
    library->cursor =
        (size_t)clamp((double)library->cursor + by, 0, greater((double)library->entries.count - 1, 0));
    library->reveals_cursor = true;
}

bool shelf_key(const Shelf *shelf, Key key) {
    Library *library = shelf->library;
    const double columns = (double)library->columns,
                 page = (double)(library->end_in_view - library->first_in_view);
    const struct {
        int32_t code;
        double by;
    } moves[] = {{KEY_LEFT, -1},       {KEY_RIGHT, 1},        {KEY_UP, -columns},    {KEY_DOWN, columns},
                 {KEY_PAGE_UP, -page}, {KEY_PAGE_DOWN, page}, {KEY_HOME, -INFINITY}, {KEY_END, INFINITY}};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        if (moves[i].code != key.code) continue;
        move_cursor(library, moves[i].by);
        return true;
    }
    if (key.code == KEY_ENTER) {
        shelf->ui->errand =
            (Errand){.kind = library->chosen_count > 0 ? ERRAND_OPEN_CHOSEN : ERRAND_OPEN_ENTRY,
                     .index = library->cursor};
    } else if (key.code == KEY_BACKSPACE && !library->shows_recent) {
        shelf->ui->errand.kind = ERRAND_PARENT_FOLDER;
    } else if (key_action(key) == ACTION_SEARCH && !library->shows_recent) {
        shelf->ui->errand.kind = ERRAND_SEARCH_FOLDER;
    } else if (key_action(key) == ACTION_PLAYTEST && !library->shows_recent) {
        shelf->ui->errand.kind = ERRAND_STUDY_FOLDER;
    } else if (key.code == ' ' && library->cursor < library->entries.count) {
        library_choose(library, library->cursor, !library->entries.items[library->cursor].is_chosen);
    } else if (key.code == 'a' && key.control) {
        choose_between(library, 0, library->entries.count);
    } else if (key.code == KEY_TAB && library->shows_recent) {
        library_show_folder(library, library->folder.text[0] ? library->folder.text : ".",
                            &shelf->ui->problems);
    } else if (key.code == KEY_TAB) {
        library_show_recent(library, shelf->preferences);
    } else {
        return false;
    }
    return true;
}
