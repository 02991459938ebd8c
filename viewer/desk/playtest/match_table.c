/* A row for each match, sorted by any column. */
#include <string.h>

#include "formats/base/natural_order.h"
#include "formats/base/number.h"
#include "viewer/desk/playtest/page.h"

#define ROW_HEIGHT 30
#define CELL_GAP 18
#define PAGER_WIDTH 84

static const char *text_of(const Playtest *playtest, const MatchRow *row, const TableColumn *column) {
    switch (column->kind) {
    case CELL_UNUSUAL: return row->unusual;
    case CELL_MATCH: return row->facts.path;
    case CELL_RESULT: return row->facts.result ? row->facts.result : row->facts.winner;
    case CELL_TAG: return playtest_tag(playtest, row, column->title);
    default: return NULL;
    }
}

/* NAN for a cell that sorts by its text. The largest counts come first, so they are negated. */
static double number_of(const Playtest *playtest, const MatchRow *row, const TableColumn *column) {
    double number = NAN;
    const char *text = text_of(playtest, row, column);
    switch (column->kind) {
    case CELL_UNUSUAL: return -row->oddness;
    case CELL_LENGTH: return -(double)row->facts.length;
    case CELL_COUNT: return -playtest_value(playtest, row, column->column);
    default: return column->kind == CELL_TAG && text && number_parse(text, &number) ? number : NAN;
    }
}

typedef struct {
    double number;
    const char *text;
    int32_t direction;
    uint32_t row;
} SortKey;

static int compare_keys(const void *left, const void *right) {
    const SortKey *p = left, *q = right;
    const int order = !isnan(p->number) != !isnan(q->number) ? (isnan(p->number) ? 1 : -1)
                      : isnan(p->number) ? natural_order(p->text ? p->text : "", q->text ? q->text : "")
                                         : COMPARE(p->number, q->number);
    return order != 0 ? order * p->direction : COMPARE(p->row, q->row);
}

static bool sorts_by(const MatchTable *table, const TableColumn *column) {
    return table->sort_kind == column->kind &&
           (column->kind < CELL_TAG || text_equal(table->sort_title.text, column->title));
}

static void sort_rows(MatchTable *table, const Playtest *playtest) {
    TableColumn by = {.kind = table->sort_kind < CELL_TAG ? table->sort_kind : CELL_UNUSUAL};
    for (size_t i = 0; i < table->extras.count; i++)
        by = sorts_by(table, &table->extras.items[i]) ? table->extras.items[i] : by;
    const size_t count = playtest->rows.count;
    SortKey *keys = ARRAY_RESERVE(table->order, count) ? calloc(count + 1, sizeof *keys) : NULL;
    table->order.count = keys ? count : 0;
    if (!keys) return;
    for (uint32_t i = 0; i < count; i++) {
        const MatchRow *row = &playtest->rows.items[i];
        keys[i] = (SortKey){number_of(playtest, row, &by), text_of(playtest, row, &by),
                            table->is_reversed ? -1 : 1, i};
    }
    array_sort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++) table->order.items[i] = keys[i].row;
    free(keys);
}

static int compare_totals(const void *left, const void *right) {
    const TableColumn *p = left, *q = right;
    return p->total != q->total ? COMPARE(q->total, p->total) : natural_order(p->title, q->title);
}

/* Tags that make groups come first, then the counts with the commonest first, and then the other tags. */
static void list_extras(MatchTable *table, const Study *study) {
    const Playtest *playtest = &study->playtest;
    table->extras.count = 0;
    if (!ARRAY_RESERVE(table->extras, playtest->columns.count + study->tags.count)) return;
    TableColumn *extras = table->extras.items;
    size_t count = 0;
    for (uint32_t i = 0; i < playtest->columns.count; i++)
        extras[i] = (TableColumn){CELL_COUNT, playtest->columns.items[i].gauge.name, .column = i};
    for (size_t i = 0; i < playtest->values.count; i++)
        extras[playtest->values.items[i].column].total += playtest->values.items[i].value;
    for (size_t i = 0; i < playtest->columns.count; i++) {
        const Measure of = playtest->columns.items[i].gauge.of;
        if (of == OF_EVENTS || of == OF_DEATHS) extras[count++] = extras[i];
    }
    for (size_t i = 0; i < study->tags.count; i++) {
        const VaryingTag *tag = &study->tags.items[i];
        if (!tag_is_outcome(tag))
            extras[count++] = (TableColumn){
                CELL_TAG, tag->name, .total = tag->values.count <= MOST_COMPARED_VALUES ? INFINITY : -1};
    }
    table->extras.count = count;
    ARRAY_SORT(table->extras, compare_totals);
}

static void keep_up(MatchTable *table, const Study *study) {
    if (table->listed_from == study->revision) return;
    table->listed_from = study->revision;
    list_extras(table, study);
    sort_rows(table, &study->playtest);
    table->scroll = (Scroll){0};
    table->cursor = 0;
}

static void open_row(MatchTable *table, const Study *study, Ui *ui, size_t place) {
    const MatchRow *row = &study->playtest.rows.items[table->order.items[place]];
    table->cursor = place;
    ui->errand = (Errand){ERRAND_OPEN_SOURCE, row->number, row->evidence.from,
                          row->unusual ? row->evidence.entity : NOBODY, .plays = true};
}

bool match_table_key(MatchTable *table, const Study *study, Ui *ui, Key key) {
    const struct {
        int32_t code;
        double by;
    } moves[] = {{KEY_UP, -1},
                 {KEY_DOWN, 1},
                 {KEY_PAGE_UP, -table->rows_in_view},
                 {KEY_PAGE_DOWN, table->rows_in_view},
                 {KEY_HOME, -INFINITY},
                 {KEY_END, INFINITY}};
    keep_up(table, study);
    if (table->order.count == 0 || key.control) return false;
    if (key.code == KEY_ENTER) open_row(table, study, ui, table->cursor);
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        if (moves[i].code != key.code) continue;
        table->cursor = (size_t)clamp((double)table->cursor + moves[i].by, 0, (double)table->order.count - 1);
        scroll_reveal(&table->scroll, table->cursor, greater(table->rows_in_view, 1));
        return true;
    }
    return key.code == KEY_ENTER;
}

/* The columns that are shown. */
typedef struct {
    TableColumn items[32];
    size_t count, extra_count;
} Columns;

/* Of its title and its longest text, but at most `most`. 0 if no row has a text. */
static double text_column_width(const Painter *painter, const Playtest *playtest, const TableColumn *column,
                                double most) {
    const char *longest = NULL;
    for (size_t i = 0; i < playtest->rows.count; i++) {
        const char *text = text_of(playtest, &playtest->rows.items[i], column);
        if (column->kind == CELL_MATCH) text = path_name(text);
        if (text && (!longest || strlen(text) > strlen(longest))) longest = text;
    }
    if (!longest) return 0;
    const TextStyle style = text_plain(THEME_SIZE_BODY, THEME_TEXT);
    /* The one with the most letters need not be the widest. */
    const double width =
        1.08 * paint_text_width(painter, column->kind == CELL_MATCH ? match_file_stem(longest).text : longest,
                                style);
    return ceil(lesser(greater(width + (column->kind == CELL_RESULT ? 20 : 6),
                               paint_text_width(painter, column->title, style) + 10),
                       most)) +
           CELL_GAP;
}

static Columns choose_columns(const MatchTable *table, const Playtest *playtest, const Painter *painter,
                              double width) {
    Columns columns = {{{CELL_MATCH, .title = "Match"},
                        {CELL_RESULT, .title = "Result"},
                        {CELL_LENGTH, "Length", .width = 56 + CELL_GAP}},
                       .count = 3};
    TableColumn unusual = {CELL_UNUSUAL, .title = "Unusual because"};
    unusual.width = text_column_width(painter, playtest, &unusual, width * 0.28);
    columns.items[0].width = text_column_width(painter, playtest, &columns.items[0], width * 0.24);
    columns.items[1].width =
        text_column_width(painter, playtest, &columns.items[1], width * (unusual.width > 0 ? 0.16 : 0.28));
    double spare =
        width - unusual.width - columns.items[0].width - columns.items[1].width - columns.items[2].width;
    for (size_t i = table->first_extra;
         i < table->extras.count && columns.count + 1 < COUNT_OF(columns.items); i++) {
        TableColumn extra = table->extras.items[i];
        const double title = paint_text_width(painter, extra.title, text_plain(THEME_SIZE_SMALL, THEME_TEXT));
        extra.width = extra.kind == CELL_TAG ? text_column_width(painter, playtest, &extra, 120)
                                             : ceil(clamp(title + 14, 36, 120)) + CELL_GAP;
        if (extra.width > spare && (columns.extra_count > 0 || spare < 50)) break;
        extra.width = lesser(extra.width, spare);
        spare -= extra.width;
        columns.items[columns.count++] = extra;
        columns.extra_count++;
    }
    if (unusual.width > 0) unusual.width += spare;
    columns.items[columns.count++] = unusual;
    return columns;
}

static TextStyle cell_style(const TableColumn *column, TextStyle style) {
    const bool is_number = column->kind == CELL_LENGTH || column->kind >= CELL_TAG;
    return is_number ? text_tabular(text_aligned(style, ALIGN_RIGHT)) : style;
}

static Rect take_cell(Rect *line, const TableColumn *column) {
    Rect cell = rect_take_left(line, column->width);
    rect_take_right(&cell, lesser(CELL_GAP, cell.width));
    return cell;
}

static void titles_pass(MatchTable *table, const Columns *columns, const PanelContext *context, Rect line) {
    for (const TableColumn *column = columns->items; column < columns->items + columns->count; column++) {
        const Rect cell = take_cell(&line, column);
        if (cell.width <= 0) continue;
        const bool is_sorted = sorts_by(table, column), falls = column->kind == CELL_UNUSUAL ||
                                                                column->kind == CELL_LENGTH ||
                                                                column->kind == CELL_COUNT;
        char name[160], title[160];
        text_format(name, sizeof name, "sort by %s", column->title);
        text_format(title, sizeof title, "%s%s", column->title,
                    !is_sorted                    ? ""
                    : falls != table->is_reversed ? " ↓"
                                                  : " ↑");
        const Touch touch = gui_touch_whole(context->gui, name, cell);
        paint_text(
            &context->gui->painter, cell, title,
            cell_style(column, text_plain(THEME_SIZE_SMALL,
                                          is_sorted || touch.hovered ? THEME_TEXT : THEME_TEXT_FAINT)));
        if (!touch.clicked) continue;
        table->is_reversed = is_sorted && !table->is_reversed;
        table->sort_kind = column->kind;
        text_copy(table->sort_title.text, sizeof table->sort_title.text, column->title);
        table->listed_from = 0;
    }
}

static void draw_cell(const Painter *painter, const Playtest *playtest, const MatchRow *row,
                      const TableColumn *column, Rect cell) {
    const char *text = text_of(playtest, row, column);
    const Path stem = column->kind == CELL_MATCH ? match_file_stem(text) : (Path){""};
    const TimeText length = millis_format(row->facts.length, 0);
    const double value = column->kind == CELL_COUNT ? playtest_value(playtest, row, column->column) : 1;
    const NumberText count = number_exact(value);
    if (column->kind == CELL_RESULT && text) {
        const SideRecord *winner = balance_side(&playtest->balance, row->facts.winner);
        paint_disc(painter, (ScreenPoint){cell.x + 4, rect_center(cell).y}, 4,
                   winner ? winner->color : THEME_TEXT_FAINT);
        rect_take_left(&cell, 16);
    }
    text = column->kind == CELL_MATCH    ? stem.text
           : column->kind == CELL_LENGTH ? length.text
           : column->kind == CELL_COUNT  ? count.text
                                         : text;
    const Color color = column->kind == CELL_UNUSUAL ? THEME_CAMERA
                        : value == 0                 ? THEME_TEXT_FAINT
                                                     : THEME_TEXT;
    if (text && cell.width > 0)
        paint_text(painter, cell, text, cell_style(column, text_plain(THEME_SIZE_BODY, color)));
}

static void heading_pass(MatchTable *table, const Playtest *playtest, const Columns *columns,
                         const PanelContext *context, Rect line) {
    const Painter *painter = &context->gui->painter;
    const size_t unusual_count = playtest_unusual_count(playtest);
    const size_t end = table->first_extra + columns->extra_count;
    if (columns->extra_count > 0 && columns->extra_count < table->extras.count &&
        gui_button(context->gui, rect_inset(rect_take_right(&line, PAGER_WIDTH), 0, 9),
                   (Button){"more columns", "More  →", "The next columns", .look = BUTTON_OUTLINED})
            .clicked)
        table->first_extra = end < table->extras.count ? end : 0;
    rect_take_left(&line, paint_text(painter, line, "Matches", text_bold(THEME_SIZE_TITLE, THEME_TEXT)) + 14);
    char details[96];
    text_format(details, sizeof details, "%zu", playtest->rows.count);
    if (playtest->rows.count >= UNUSUAL_NEEDS_MATCHES)
        text_append(details, sizeof details, "  ·  %s unusual",
                    unusual_count > 0 ? number_exact((double)unusual_count).text : "none");
    paint_text(painter, (Rect){line.x, line.y + 1, line.width, line.height}, details,
               text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT));
}

void match_table_pass(MatchTable *table, const Study *study, const PanelContext *context, Rect area) {
    const Playtest *playtest = &study->playtest;
    const Painter *painter = &context->gui->painter;
    keep_up(table, study);
    if (table->first_extra >= table->extras.count) table->first_extra = 0;
    paint_rounded(painter, area, CARD_CORNER, THEME_PANEL);
    area = rect_inset(area, 8, 4);
    const Columns columns = choose_columns(table, playtest, painter, area.width - 8);
    heading_pass(table, playtest, &columns, context,
                 rect_inset(rect_take_top(&area, CARD_HEADING_HEIGHT), 8, 0));
    const Rect titles = rect_take_top(&area, 26);
    titles_pass(table, &columns, context, (Rect){titles.x + 8, titles.y, titles.width - 8, titles.height});
    const VisibleRows rows =
        scroll_pass(&table->scroll, context->gui, "matches", area, table->order.count, ROW_HEIGHT);
    table->rows_in_view = floor(area.height / ROW_HEIGHT);
    for (size_t place = rows.first; place < rows.end; place++) {
        const MatchRow *row = &playtest->rows.items[table->order.items[place]];
        Rect line = rows_rect(&rows, place);
        if (page_row(context, "match", place, line, row->unusual)) open_row(table, study, context->ui, place);
        if (place == table->cursor)
            paint_rounded(painter, rect_inset(line, 0, 1), THEME_CORNER, THEME_RAISED);
        line = (Rect){line.x + 8, line.y, area.width - 8, line.height};
        for (size_t i = 0; i < columns.count; i++)
            draw_cell(painter, playtest, row, &columns.items[i], take_cell(&line, &columns.items[i]));
    }
}
