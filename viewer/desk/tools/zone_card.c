/* The card beside the chosen zone: its name, and its figures by team. */
#include <string.h>

#include "formats/base/number.h"
#include "viewer/analysis/standings.h"
#include "viewer/analysis/team_color.h"
#include "viewer/desk/tools/toolbox.h"

#define MOST_TEAMS_SHOWN 4
#define LABEL_WIDTH 98
#define COLUMN_WIDTH 88
#define LEAST_WIDTH 230
#define HEADER_HEIGHT 32
#define ROW_HEIGHT 21
#define PADDING 10
#define GAP 16

typedef enum { ROW_ENTRIES, ROW_LIVES, ROW_REACH, ROW_STAY, ROW_DEATHS, ROW_FIRST, ROW_COUNT } CardRow;

static const struct {
    const char *label, *tip;
} ROWS[ROW_COUNT] = {
    {"Entries", "How often someone came in"},
    {"Lives that came", "Of all the team's lives"},
    {"Reached after", "The median time from the start of a life, or of its round"},
    {"Stays for", "The median of the entries"},
    {"Deaths", "In the zone"},
    {"There first", "In how many matches, or rounds, this team arrived before any other"},
};

static Caption cell_text(const ZoneTeam *team, CardRow row) {
    const size_t counts[ROW_COUNT] = {
        [ROW_ENTRIES] = team->stays.count, [ROW_DEATHS] = team->death_count, [ROW_FIRST] = team->first_count};
    const double seconds = durations_median_s(row == ROW_REACH ? &team->reaches : &team->stays);
    Caption text = {"–"};
    if (row == ROW_LIVES) {
        text_format(text.text, sizeof text.text, "%zu of %zu", team->reaches.count, team->life_count);
    } else if (row != ROW_REACH && row != ROW_STAY) {
        text_format(text.text, sizeof text.text, "%zu", counts[row]);
    } else if (seconds < 60) {
        text_format(text.text, sizeof text.text, "%s s", number_fixed(seconds, 1).text);
    } else if (!isnan(seconds)) {
        text_copy(text.text, sizeof text.text, millis_format(millis_from_seconds(seconds), 0).text);
    }
    return text;
}

void zone_card_rename(Toolbox *toolbox) {
    char name[LIMIT_NAME_BYTES / 4];
    text_copy(name, sizeof name, toolbox->zone_name.text + strspn(toolbox->zone_name.text, " "));
    for (size_t end = strlen(name); end > 0 && name[end - 1] == ' ';) name[--end] = '\0';
    if (!toolbox->has_chosen_zone || !name[0] || text_equal(name, toolbox->chosen_zone.shape.name)) return;
    Zone renamed = toolbox->chosen_zone;
    renamed.shape.name = name;
    edits_change_zone(&toolbox->edits, &toolbox->chosen_zone, &renamed);
    toolbox_choose_zone(toolbox, &renamed);
}

static bool header_pass(const ToolPass *pass, Rect row) {
    Toolbox *toolbox = pass->toolbox;
    Ui *ui = pass->ui;
    if (ui->focus == FOCUS_ZONE_NAME) {
        ui->keeps_focus |=
            text_field_pass(&toolbox->zone_name, &ui->gui, "zone name", rect_inset(row, -4, 2), "Name", true);
        return false;
    }
    row = rect_inset(row, 0, 3);
    ui_button(ui, rect_take_right(&row, 26),
              (Button){"delete zone", .tip = "Delete", .size = 16, .glyph = "delete"}, ACTION_DELETE);
    const bool renames = gui_button(&ui->gui, rect_take_right(&row, 26),
                                    (Button){"rename zone", .tip = "Rename", .size = 15, .glyph = "edit"})
                             .clicked;
    const bool searches =
        gui_button(&ui->gui, rect_take_right(&row, 26),
                   (Button){"search zone", .tip = "Search in it", .size = 17, .glyph = "search"})
            .clicked;
    paint_text(&ui->gui.painter, row, toolbox->chosen_zone.shape.name, text_bold(14, THEME_ZONE));
    if (renames || gui_touch(&ui->gui, "zone title", row).clicked) {
        text_field_set(&toolbox->zone_name, toolbox->chosen_zone.shape.name);
        toolbox->zone_name.all_selected = true;
        ui->focus = FOCUS_ZONE_NAME;
        ui->keeps_focus = true;
    }
    return searches;
}

static void draw_team(const ToolPass *pass, const ZoneTeam *team, Rect column, bool has_title) {
    const Painter *painter = &pass->ui->gui.painter;
    const Match *match = pass->board->match;
    const uint32_t index = replay_team(&match->replay, team->team);
    if (has_title) {
        paint_text(
            painter, rect_take_top(&column, ROW_HEIGHT),
            index != NO_INDEX ? team_title(match, index).text
            : team->team[0]   ? team->team
                              : "No team",
            text_aligned(text_bold(THEME_SIZE_SMALL,
                                   index != NO_INDEX ? team_color(&match->replay, index) : THEME_TEXT_SOFT),
                         ALIGN_RIGHT));
    }
    for (CardRow row = 0; row < ROW_COUNT; row++)
        paint_text(painter, rect_take_top(&column, ROW_HEIGHT), cell_text(team, row).text,
                   text_aligned(text_bold(THEME_SIZE_SMALL, THEME_TEXT), ALIGN_RIGHT));
}

static Caption quickest_text(const ZoneFigures *figures) {
    const ZoneTeam *best = NULL;
    for (size_t i = 0; i < figures->count; i++) {
        if (figures->items[i].quickest_name && (!best || figures->items[i].quickest < best->quickest))
            best = &figures->items[i];
    }
    Caption text = {"Nobody came here"};
    if (best)
        text_format(text.text, sizeof text.text, "Quickest: %.100s, in %s s", best->quickest_name,
                    number_fixed(millis_to_seconds(best->quickest), 1).text);
    return text;
}

/* Beside the zone, on whichever side has the room. */
static Rect place(const ToolPass *pass, double width, double height) {
    const Board *board = pass->board;
    const PlaneBox bounds = pass->toolbox->chosen_zone.shape.bounds;
    const ScreenPoint p = board_point(board, bounds.min), q = board_point(board, bounds.max);
    const Rect area = rect_inset(board_area(board), 6, 6);
    const double x = p.x - area.x >= rect_right(area) - q.x ? p.x - GAP - width : q.x + GAP;
    return (Rect){round(greater(lesser(x, rect_right(area) - width), area.x)),
                  round(greater(lesser((p.y + q.y - height) / 2, rect_bottom(area) - height), area.y)), width,
                  height};
}

bool zone_card_pass(const ToolPass *pass) {
    const Toolbox *toolbox = pass->toolbox;
    const ZoneFigures *figures = &toolbox->figures;
    Gui *gui = &pass->ui->gui;
    if (!toolbox->has_chosen_zone || (toolbox->is_dragging && gui->pointer.has_dragged)) return false;
    const size_t teams = figures->count < MOST_TEAMS_SHOWN ? figures->count : MOST_TEAMS_SHOWN;
    const bool has_titles = teams > 1 || (teams == 1 && figures->items[0].team[0]);
    const Rect card =
        place(pass, greater(LABEL_WIDTH + (double)teams * COLUMN_WIDTH + 2 * PADDING, LEAST_WIDTH),
              HEADER_HEIGHT + ((teams > 0 ? ROW_COUNT : 0) + has_titles + 1) * ROW_HEIGHT + PADDING + 6);
    paint_rounded(&gui->painter, card, 8, color_fade(THEME_VOID, 0.96));
    paint_outline(&gui->painter, card, 8, THEME_BORDER);
    Rect inside = rect_inset(card, PADDING, 4);
    const bool searches = header_pass(pass, rect_take_top(&inside, HEADER_HEIGHT));
    const TextStyle soft = text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT);
    Caption foot = quickest_text(figures);
    if (figures->count > teams)
        text_append(foot.text, sizeof foot.text, "  ·  %zu more teams in the report", figures->count - teams);
    paint_text(&gui->painter, rect_take_bottom(&inside, ROW_HEIGHT + 6), foot.text, soft);
    Rect labels = rect_take_left(&inside, LABEL_WIDTH);
    rect_take_top(&labels, has_titles ? ROW_HEIGHT : 0);
    for (CardRow row = 0; teams > 0 && row < ROW_COUNT; row++) {
        const Rect rect = rect_take_top(&labels, ROW_HEIGHT);
        paint_text(&gui->painter, rect, ROWS[row].label, soft);
        if (gui_hovers(gui, rect)) gui_tip(gui, rect, ROWS[row].tip);
    }
    for (size_t i = teams; i > 0; i--)
        draw_team(pass, &figures->items[i - 1], rect_take_right(&inside, COLUMN_WIDTH), has_titles);
    gui_touch(gui, "zone card", card);
    return searches;
}
