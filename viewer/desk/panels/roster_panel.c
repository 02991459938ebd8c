#include "viewer/desk/desk_layout.h"

#include "viewer/scene/looks.h"

#define ROW_HEIGHT 23
#define MOST_ROWS 12

static const char *const GROUP_NAMES[KIND_COUNT] = {"", "Players", "NPCs", "Projectiles", "Objects"};

double roster_panel_height(const Desk *desk) {
    return lesser((double)desk->roster.rows.count, MOST_ROWS) * ROW_HEIGHT + 6;
}

static bool small_button(App *app, Rect *row, const char *name, size_t index, Icon icon, const char *tip) {
    char numbered[48];
    text_format(numbered, sizeof numbered, "%s %zu", name, index);
    return gui_button(&app->gui, rect_inset(rect_take_right(row, 24), 0, 2),
                      (Button){numbered, .tip = tip, .icon = icon})
        .clicked;
}

static void eye_button(App *app, Rect *row, size_t index, uint64_t key) {
    Hidden *hidden = &app->desk->viewing.view.hidden;
    const bool is_hidden = hidden_has(hidden, key);
    if (small_button(app, row, "hide", index, is_hidden ? ICON_EYE_CLOSED : ICON_EYE,
                     is_hidden ? "Show" : "Hide"))
        hidden_toggle(hidden, key);
}

static void group_row(App *app, Rect rect, size_t index, const RosterRow *row) {
    TeamRoster *roster = &app->desk->roster;
    const Painter *painter = &app->gui.painter;
    const Replay *replay = &app->desk->viewing.match.replay;
    const RosterMember *member = &roster->members.items[row->member];
    const Entity *first = &replay->entities.items[member->entity];
    const Description *description = &ARRAY_LAST(first->lives).description;
    const bool is_over = gui_hovers(&app->gui, rect),
               is_hidden = hidden_has(&app->desk->viewing.view.hidden, member->group);
    if (is_over) paint_rounded(painter, rect, THEME_CORNER, THEME_HOVER);
    if (is_over || is_hidden) eye_button(app, &rect, index, member->group);
    if (gui_touch_nth(&app->gui, "roster", index, rect).clicked)
        hidden_toggle(&roster->refolded, member->group);

    const Color color = entity_color(replay, first, &ARRAY_LAST(first->lives));
    paint_icon(painter, row->is_open ? ICON_OPENED : ICON_FOLDED, rect_center(rect_take_left(&rect, 28)), 11,
               color_fade(color, is_hidden ? 0.35 : 1));
    const bool by_team = description->team && description->kind == KIND_PLAYER;
    char label[200];
    text_format(label, sizeof label, "%.150s (%u)",
                by_team ? description->team : GROUP_NAMES[description->kind], (unsigned)row->size);
    rect_take_left(&rect,
                   paint_text(painter, rect, label,
                              text_plain(THEME_SIZE_BODY, is_hidden ? THEME_TEXT_FAINT : THEME_TEXT_SOFT)));
    if (!by_team)
        paint_text(painter, rect_inset(rect, 8, 0), description->team,
                   text_aligned(text_plain(THEME_SIZE_SMALL, THEME_TEXT_FAINT), ALIGN_RIGHT));
}

static void member_row(App *app, Rect rect, size_t index, const RosterRow *row) {
    Desk *desk = app->desk;
    const Painter *painter = &app->gui.painter;
    const Viewing *viewing = &desk->viewing;
    const Replay *replay = &viewing->match.replay;
    const Entity *entity = &replay->entities.items[desk->roster.members.items[row->member].entity];
    const Life *life = entity_nearest_life(entity, viewing->playback.t);
    const bool is_over = gui_hovers(&app->gui, rect), is_selected = entity->id == viewing->view.selected;
    const bool is_hidden = hidden_has_life(&viewing->view.hidden, replay, entity, life);
    const bool is_dim = is_hidden || !entity_pose(entity, viewing->playback.t).life;
    if (is_over || is_selected)
        paint_rounded(painter, rect, THEME_CORNER, is_selected ? THEME_RAISED : THEME_HOVER);
    if (is_over || hidden_has(&viewing->view.hidden, hidden_entity_key(entity->id)))
        eye_button(app, &rect, index, hidden_entity_key(entity->id));
    if (is_over && small_button(app, &rect, "follow", index, ICON_TARGET, "Follow (F)"))
        desk_follow(desk, entity->id);
    if (gui_touch_nth(&app->gui, "roster", index, rect).clicked) {
        (app->gui.pointer.twice ? desk_follow : desk_select)(desk, entity->id);
    }

    rect_take_left(&rect, row->is_alone ? 0 : 12);
    paint_disc(painter, rect_center(rect_take_left(&rect, 28)),
               life->description.kind == KIND_PLAYER ? 5 : 3.5,
               color_fade(entity_color(replay, entity, life), is_dim ? 0.35 : 1));
    const TextStyle style = {THEME_SIZE_BODY, is_dim ? THEME_TEXT_FAINT : THEME_TEXT,
                             .weight = is_selected ? WEIGHT_BOLD : WEIGHT_REGULAR};
    rect_take_left(&rect,
                   paint_text(painter, rect_inset((Rect){rect.x - 4, rect.y, rect.width, rect.height}, 4, 0),
                              entity_label(entity, viewing->playback.t).text, style));
    const bool is_ghost = entity->id < viewing->ghosts.list.count;
    const char *aside =
        life->description.team ? life->description.team : entity_kind_name(life->description.kind);
    if (is_ghost) aside = viewing_ghost_file(viewing, entity->id);
    if (row->is_alone || is_ghost)
        paint_text(painter, rect_inset(rect, 8, 0), aside,
                   text_aligned(text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT), ALIGN_RIGHT));
}

static void reveal_selection(Desk *desk, double rows_in_view) {
    TeamRoster *roster = &desk->roster;
    const EntityId selected = desk->viewing.view.selected;
    if (roster->revealed == selected) return;
    roster->revealed = selected;
    for (size_t i = 0; i < roster->rows.count; i++) {
        const RosterRow *row = &roster->rows.items[i];
        const Entity *entity =
            &desk->viewing.match.replay.entities.items[roster->members.items[row->member].entity];
        if (row->size == 0 && entity->id == selected) scroll_reveal(&roster->scroll, i, rows_in_view);
    }
}

void roster_panel_pass(App *app, Rect area) {
    TeamRoster *roster = &app->desk->roster;
    rect_take_top(&area, 4);
    reveal_selection(app->desk, area.height / ROW_HEIGHT);
    const VisibleRows rows =
        scroll_pass(&roster->scroll, &app->gui, "roster scroll", area, roster->rows.count, ROW_HEIGHT);
    for (size_t i = rows.first; i < rows.end; i++) {
        const RosterRow *row = &roster->rows.items[i];
        (row->size > 0 ? group_row : member_row)(app, rows_rect(&rows, i), i, row);
    }
}
