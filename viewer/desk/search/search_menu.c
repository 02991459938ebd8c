#include "viewer/desk/search/search_menu.h"

#include "formats/base/hash.h"

#define ROW_HEIGHT 27
#define PADDING 4
#define WORDS_WIDTH 340
#define QUERIES_WIDTH 520
#define FOOTNOTE_MOST_HEIGHT 54

static void add_row(SearchMenu *menu, const char *text, const char *hint, bool is_whole) {
    for (size_t i = 0; i < menu->count; i++) {
        if (text_equal(menu->rows[i].text.text, text)) return;
    }
    text_copy(menu->rows[menu->count].text.text, sizeof(QueryText), text);
    text_copy(menu->rows[menu->count].hint, sizeof menu->rows->hint, hint);
    menu->rows[menu->count++].is_whole = is_whole;
}

/* Those that other games' matches were asked would only fail here. */
static void add_recent(SearchMenu *menu, const Search *search, const Preferences *preferences) {
    for (size_t i = 0; i < preferences->search_count && menu->count < MENU_MOST_RECENT; i++) {
        Query query;
        QueryError error;
        if (query_parse_with_words(&query, preferences->searches[i].text, &error) &&
            vocabulary_check(&search->names, &query, &error))
            add_row(menu, preferences->searches[i].text, "recent", true);
        query_free(&query);
    }
}

static void list_rows(SearchMenu *menu, const Search *search, const Preferences *preferences) {
    const TextField *field = &search->text;
    const uint64_t hash =
        hash_word(hash_word(hash_text(HASH_START, field->text), field->caret), search->skips_word);
    if (hash == menu->listed_from) return;
    menu->listed_from = hash;
    menu->count = 0;
    menu->offers_queries = query_next_word(field->text, 0).length == 0;
    const QuerySpan span = search_word_at_caret(search);
    char word[sizeof field->text];
    text_format(word, sizeof word, "%.*s", (int)span.length, field->text + span.at);
    Completions completions = {.count = 0};
    if (menu->offers_queries) {
        add_recent(menu, search, preferences);
        completions_of_examples(&completions, &search->names);
    } else if (word[0]) {
        completions_of_word(&completions, &search->names, word);
    }
    for (size_t i = 0; i < completions.count; i++) {
        const Completion *completion = &completions.items[i];
        if (!text_equal(completion->text, word))
            add_row(menu, completion->text, completion->hint, completion->is_whole);
    }
    /* Enter leaves alone a word that already means something. */
    menu->chosen = search->skips_word && menu->count > 0 ? 0 : -1;
}

static void take_row(const SearchMenu *menu, Search *search, size_t index) {
    const char *text = menu->rows[index].text.text;
    if (menu->offers_queries) text_field_set(&search->text, "");
    search_replace(search, search_word_at_caret(search), text);
    const bool ends_word =
        menu->rows[index].is_whole || text_equal(text, "then") || text_equal(text, "within");
    if (ends_word && search->text.text[search->text.caret] != ' ') text_field_insert(&search->text, " ");
}

/* NULL if there is nothing to say under the rows. */
static const char *footnote(const SearchMenu *menu, const Search *search) {
    if (menu->offers_queries) return "Or click an area, a player, a kind of event or a hot spot to add it";
    return search->has_error && menu->count == 0 ? search->error.message : NULL;
}

static Rect place(const SearchMenu *menu, const Search *search, const Painter *painter, Rect bar) {
    const double width =
        lesser(menu->offers_queries || menu->count == 0 ? QUERIES_WIDTH : WORDS_WIDTH, bar.width - 24);
    const char *note = footnote(menu, search);
    const double note_height =
        note ? paint_paragraph_height(painter, (Rect){0, 0, width - 24, FOOTNOTE_MOST_HEIGHT}, note,
                                      text_plain(THEME_SIZE_SMALL, THEME_TEXT)) +
                   12
             : 0;
    if (menu->count == 0 && !note) return (Rect){0};
    return (Rect){clamp(menu->left - 12, bar.x + 12, rect_right(bar) - 12 - width), rect_bottom(bar) - 3,
                  width, (double)menu->count * ROW_HEIGHT + note_height + 2 * PADDING};
}

static Rect row_rect(Rect box, size_t index) {
    return (Rect){box.x + PADDING, box.y + PADDING + (double)index * ROW_HEIGHT, box.width - 2 * PADDING,
                  ROW_HEIGHT};
}

void search_menu_touch(SearchMenu *menu, Search *search, const Preferences *preferences, Ui *ui, Rect bar) {
    if (ui->focus != FOCUS_SEARCH) {
        menu->listed_from = menu->count = 0;
        return;
    }
    list_rows(menu, search, preferences);
    const Rect box = place(menu, search, &ui->gui.painter, bar);
    for (size_t i = 0; i < menu->count; i++) {
        if (!gui_touch_nth(&ui->gui, "offer", i, row_rect(box, i)).clicked) continue;
        ui->keeps_focus = !menu->offers_queries;
        take_row(menu, search, i);
    }
    ui->keeps_focus |= gui_touch(&ui->gui, "offers", box).clicked;
    if (gui_hovers(&ui->gui, box)) ui->gui.covered = box;
}

void search_menu_draw(const SearchMenu *menu, const Search *search, Ui *ui, Rect bar) {
    const Painter *painter = &ui->gui.painter;
    Rect box = ui->focus == FOCUS_SEARCH ? place(menu, search, painter, bar) : (Rect){0};
    if (box.height <= 0) return;
    paint_rounded(painter, box, 8, THEME_RAISED);
    for (size_t i = 0; i < menu->count; i++) {
        Rect row = row_rect(box, i);
        if ((int32_t)i == menu->chosen || (ui->gui.pointer.inside && rect_contains(row, ui->gui.pointer.at)))
            paint_rounded(painter, row, THEME_CORNER,
                          color_fade(THEME_TEXT, (int32_t)i == menu->chosen ? 0.12 : 0.06));
        row = rect_inset(row, 8, 0);
        rect_take_left(
            &row,
            paint_text(painter, row, menu->rows[i].text.text, text_plain(THEME_SIZE_BODY, THEME_TEXT)) + 12);
        paint_text(painter, row, menu->rows[i].hint,
                   text_aligned(text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT), ALIGN_RIGHT));
    }
    rect_take_top(&box, PADDING + (double)menu->count * ROW_HEIGHT + 6);
    if (footnote(menu, search))
        paint_paragraph(painter, rect_inset(box, 12, 0), footnote(menu, search),
                        text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT));
}

bool search_menu_key(SearchMenu *menu, Search *search, Key key) {
    if (menu->count == 0 || key.control) return false;
    const int32_t count = (int32_t)menu->count;
    if (key.code == KEY_DOWN) menu->chosen = (menu->chosen + 1) % count;
    if (key.code == KEY_UP) menu->chosen = (menu->chosen <= 0 ? count : menu->chosen) - 1;
    const bool takes = key.code == KEY_TAB || (key.code == KEY_ENTER && menu->chosen >= 0);
    if (!takes) return key.code == KEY_DOWN || key.code == KEY_UP;
    const size_t index = menu->chosen < 0 ? 0 : (size_t)menu->chosen;
    take_row(menu, search, index);
    /* Enter on a whole term also ends the typing. */
    return key.code == KEY_TAB || !menu->rows[index].is_whole;
}
