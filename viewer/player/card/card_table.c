/* The scoreboard: a heading for each side, and a row for each player. */
#include <string.h>

#include "formats/base/number.h"
#include "viewer/player/card/card_parts.h"
#include "viewer/scene/badges.h"
#include "viewer/scene/looks.h"

#define PADDING 12
#define HEADINGS_HEIGHT 26
#define LOWEST_ROW 24
#define HIGHEST_ROW 38
#define NARROWEST_NAME 112
#define MOST_SUMMED_UP 12 /* players, when there is no room for all and no way to scroll */

typedef struct {
    const Scoreboard *board;
    const Hud *hud;
    double widths[SCOREBOARD_MOST_COLUMNS]; /* 0 for one that there is no room for */
    double text_size;
} Table;

/* The rows of one side. */
typedef struct {
    size_t first, count, shown;
} Group;

typedef struct {
    Group items[MOST_SIDES + 1];
    size_t count;
    bool has_headings;
} Groups;

static Groups group_rows(const Scoreboard *board, const Hud *hud) {
    Groups groups = {.count = 0};
    for (size_t i = 0; i < board->rows.count; i++) {
        if (i == 0 || board->rows.items[i].side_rank != board->rows.items[i - 1].side_rank)
            groups.items[groups.count++] = (Group){.first = i};
        groups.items[groups.count - 1].shown = ++groups.items[groups.count - 1].count;
    }
    groups.has_headings =
        groups.count > 1 && (groups.count < board->rows.count || hud->standings->tally == TALLY_SCORE);
    return groups;
}

static size_t lines_of_group(const Groups *groups, const Group *group) {
    return groups->has_headings + group->shown + (group->shown < group->count);
}

static size_t count_lines(const Groups *groups) {
    size_t lines = 0;
    for (size_t i = 0; i < groups->count; i++) lines += lines_of_group(groups, &groups->items[i]);
    return lines;
}

/* Takes rows from the longest side until the rest fit. */
static void sum_up(Groups *groups, size_t most_lines) {
    for (size_t most = MOST_SUMMED_UP; most > 0 && count_lines(groups) > most_lines; most--) {
        for (size_t i = 0; i < groups->count; i++)
            groups->items[i].shown = groups->items[i].count <= most ? groups->items[i].count : most - 1;
    }
}

static double height_for(const EndCard *card, const Hud *hud, double row_height) {
    const Groups groups = group_rows(&card->board, hud);
    return groups.count == 0 ? 0 : 2 * PADDING + HEADINGS_HEIGHT + row_height * (double)count_lines(&groups);
}

double card_table_least_height(const EndCard *card, const Hud *hud) {
    return height_for(card, hud, LOWEST_ROW);
}

double card_table_most_height(const EndCard *card, const Hud *hud) {
    return height_for(card, hud, HIGHEST_ROW);
}

static ScoreText with_thousands(const Hud *hud, double value, int32_t decimals) {
    const NumberText plain = number_fixed(value, decimals);
    const size_t digits = strspn(plain.text, "0123456789");
    ScoreText spelled = {""};
    for (size_t i = 0; plain.text[i]; i++)
        text_append(spelled.text, sizeof spelled.text, "%s%c",
                    i > 0 && i < digits && (digits - i) % 3 == 0 ? hud_word(hud, WORD_THOUSANDS) : "",
                    plain.text[i]);
    return spelled;
}

ScoreText card_table_cell(const Hud *hud, const Scoreboard *board, size_t row, size_t column) {
    const ScoreColumnKind kind = board->columns[column].kind;
    const double value = board->rows.items[row].values[column];
    const Match *match = &hud->viewing->match;
    ScoreText cell = {"–"};
    if (isnan(value)) return cell;
    if (kind == COLUMN_DISTANCE) {
        text_format(cell.text, sizeof cell.text, "%s%s%s",
                    with_thousands(hud, value, board->distance < 10 * (double)board->rows.count ? 2 : 0).text,
                    match->unit ? " " : "", match->unit ? match->unit : "");
    } else if (kind == COLUMN_CLOSEST) {
        text_copy(cell.text, sizeof cell.text,
                  close_call_amount(&hud->viewing->recap.calls.list.items[(size_t)value], match).text);
    } else {
        text_copy(cell.text, sizeof cell.text,
                  kind == COLUMN_SURVIVED ? millis_format((Millis)value, 0).text
                                          : number_rounded(value, 2).text);
    }
    return cell;
}

/* Columns are let in from the most telling on, while the names keep their room. */
static void fit_columns(Table *table, double width) {
    const Scoreboard *board = table->board;
    const Painter *painter = table->hud->painter;
    double room = width - NARROWEST_NAME;
    size_t count = 0;
    for (size_t column = 0; column < board->column_count; column++) {
        double wanted = lesser(paint_text_width(painter, board->columns[column].heading,
                                                text_plain(THEME_SIZE_SMALL, THEME_TEXT)),
                               96);
        for (size_t i = 0; i < board->rows.count; i += board->rows.count / 32 + 1) {
            const ScoreText cell = card_table_cell(table->hud, board, i, column);
            wanted = greater(wanted,
                             paint_text_width(painter, cell.text, text_plain(table->text_size, THEME_TEXT)));
        }
        table->widths[column] = wanted + 12 <= room ? ceil(wanted) + 12 : 0;
        room -= table->widths[column];
        count += table->widths[column] > 0;
    }
    for (size_t column = 0; column < board->column_count; column++) {
        if (table->widths[column] > 0) table->widths[column] += clamp((room - 50) / (double)count, 0, 20);
    }
}

static void draw_side(const Table *table, const Group *group, Rect line) {
    const Hud *hud = table->hud;
    const Replay *replay = &hud->viewing->match.replay;
    const size_t side = table->board->rows.items[group->first].player.side;
    paint_rect(hud->painter, (Rect){line.x, rect_bottom(line) - 2, line.width, 1}, THEME_BORDER);
    if (side == hud->standings->sides.count) {
        paint_text(hud->painter, line, hud_word(hud, WORD_OTHERS),
                   text_bold(table->text_size, THEME_TEXT_SOFT));
        return;
    }
    const uint32_t team = hud->standings->sides.teams[side];
    rect_take_left(&line, 10 + paint_text(hud->painter, line, team_title(&hud->viewing->match, team).text,
                                          text_bold(table->text_size, team_color(replay, team))));
    if (hud->standings->tally == TALLY_SCORE)
        paint_text(hud->painter, line,
                   number_rounded(story_score(&hud->viewing->story, team, MILLIS_FOREVER), 2).text,
                   text_bold(table->text_size, THEME_TEXT_SOFT));
}

static void draw_player(const Table *table, size_t index, Rect line) {
    const Hud *hud = table->hud;
    const Replay *replay = &hud->viewing->match.replay;
    const ScoreRow *row = &table->board->rows.items[index];
    const Occupant *occupant = &replay->occupants.items[row->player.occupant];
    const Entity *entity = &replay->entities.items[occupant->entity];
    const Life *life = &entity->lives.items[occupant->last_life];
    const bool is_best = index == table->board->best_row;
    const double radius = lesser(line.height * 0.34, life->description.icon ? 12 : 6);
    if (is_best) paint_rounded(hud->painter, rect_inset(line, -8, 1), THEME_CORNER, THEME_HOVER);
    for (size_t column = table->board->column_count; column-- > 0;) {
        const ScoreColumnKind kind = table->board->columns[column].kind;
        const bool is_aside = kind == COLUMN_DISTANCE && column > 0;
        paint_text(
            hud->painter, rect_take_right(&line, table->widths[column]),
            card_table_cell(hud, table->board, index, column).text,
            text_aligned(text_plain(table->text_size, is_aside ? THEME_TEXT_SOFT : THEME_TEXT), ALIGN_RIGHT));
    }
    paint_badge(hud->painter, &hud->scene, life->description.icon,
                rect_center(rect_take_left(&line, 2 * radius)), radius, entity_color(replay, entity, life));
    rect_take_left(&line, 10);
    rect_take_right(&line, is_best ? 20 : 0);
    const double width =
        paint_text(hud->painter, line, shown_name(&hud->viewing->match, entity->id, life->start).text,
                   (is_best ? text_bold : text_plain)(table->text_size, THEME_TEXT));
    if (is_best)
        paint_glyph(hud->painter, "star", (ScreenPoint){line.x + width + 13, rect_center(line).y}, 16,
                    THEME_CAMERA);
}

static void draw_line(const Table *table, const Groups *groups, size_t number, Rect line) {
    const Group *group = groups->items;
    for (; number >= lines_of_group(groups, group); group++) number -= lines_of_group(groups, group);
    if (groups->has_headings && number == 0) {
        draw_side(table, group, line);
    } else if (number - groups->has_headings < group->shown) {
        draw_player(table, group->first + number - groups->has_headings, line);
    } else {
        const EntityLabel rest =
            words_fill_count(table->hud->viewing->match.words, WORD_AND_MORE, group->count - group->shown);
        paint_text(table->hud->painter, line, rest.text, text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT));
    }
}

void card_table_pass(EndCard *card, Gui *gui, const Hud *hud, Rect place, bool can_scroll) {
    Groups groups = group_rows(&card->board, hud);
    if (groups.count == 0 || place.height < 2 * PADDING + HEADINGS_HEIGHT + LOWEST_ROW) return;
    paint_rounded(hud->painter, place, 12, THEME_PANEL);
    place = rect_inset(place, place.width < 450 ? PADDING + 2 : 2 * PADDING, PADDING);
    Rect headings = rect_take_top(&place, HEADINGS_HEIGHT);
    if (!can_scroll) sum_up(&groups, (size_t)(place.height / LOWEST_ROW));
    const size_t lines = count_lines(&groups);
    const double row_height = clamp(place.height / (double)lines, LOWEST_ROW, HIGHEST_ROW);
    const VisibleRows rows = scroll_pass(&card->scroll, gui, "players", place, lines, row_height);
    Table table = {&card->board, hud, .text_size = row_height < 28 ? 14 : 15};
    headings.width = rows.area.width;
    fit_columns(&table, headings.width);
    for (size_t column = card->board.column_count; column-- > 0;)
        paint_text(hud->painter, rect_take_right(&headings, table.widths[column]),
                   card->board.columns[column].heading,
                   text_aligned(text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT), ALIGN_RIGHT));
    for (size_t line = rows.first; line < rows.end; line++)
        draw_line(&table, &groups, line, rows_rect(&rows, line));
}
