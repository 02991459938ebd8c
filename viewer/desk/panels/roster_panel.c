#include "viewer/desk/panels/panel.h"

#include "viewer/scene/looks.h"

#define ROW_HEIGHT 23
#define MOST_ROWS 12

static const char *const GROUP_NAMES[KIND_COUNT] = {"", "Players", "NPCs", "Projectiles", "Objects"};

double roster_panel_height(const PanelContext *context) {
    return lesser((double)context->roster->rows.count, MOST_ROWS) * ROW_HEIGHT + 6;
}

static bool small_button(const PanelContext *context, Rect *row, const char *name, size_t index, Icon icon,
                         const char *tip) {
    char numbered[48];
    text_format(numbered, sizeof numbered, "%s %zu", name, index);
    return gui_button(context->gui, rect_inset(rect_take_right(row, 24), 0, 2),
                      (Button){numbered, .tip = tip, .icon = icon})
        .clicked;
}

static void eye_button(const PanelContext *context, Rect *row, size_t index, uint64_t key) {
    Hidden *hidden = &context->viewing->view.hidden;
    const bool is_hidden = hidden_has(hidden, key);
    if (small_button(context, row, "hide", index, is_hidden ? ICON_EYE_CLOSED : ICON_EYE,
                     is_hidden ? "Show" : "Hide"))
        hidden_toggle(hidden, key);
}

static void group_row(const PanelContext *context, Rect rect, size_t index, const RosterRow *row) {
    TeamRoster *roster = context->roster;
    const Painter *painter = &context->gui->painter;
    const Replay *replay = &context->viewing->match.replay;
    const RosterMember *member = &roster->members.items[row->member];
    const Entity *first = &replay->entities.items[member->entity];
    const Description *description = &ARRAY_LAST(first->lives).description;
    const bool is_over = gui_hovers(context->gui, rect),
               is_hidden = hidden_has(&context->viewing->view.hidden, member->group);
    if (is_over) paint_rounded(painter, rect, THEME_CORNER, THEME_HOVER);
    if (is_over || is_hidden) eye_button(context, &rect, index, member->group);
    if (gui_touch_nth(context->gui, "roster", index, rect).clicked)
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

static void member_row(const PanelContext *context, Rect rect, size_t index, const RosterRow *row) {
    const Painter *painter = &context->gui->painter;
    const Viewing *viewing = context->viewing;
    const Replay *replay = &viewing->match.replay;
    const Entity *entity = &replay->entities.items[context->roster->members.items[row->member].entity];
    const Life *life = entity_nearest_life(entity, viewing->playback.t);
    const bool is_over = gui_hovers(context->gui, rect), is_selected = entity->id == viewing->view.selected;
    const bool is_hidden = hidden_has_life(&viewing->view.hidden, replay, entity, life);
    const bool is_dim = is_hidden || !entity_pose(entity, viewing->playback.t).life;
    if (is_over || is_selected)
        paint_rounded(painter, rect, THEME_CORNER, is_selected ? THEME_RAISED : THEME_HOVER);
    if (is_over || hidden_has(&viewing->view.hidden, hidden_entity_key(entity->id)))
        eye_button(context, &rect, index, hidden_entity_key(entity->id));
    if (is_over && small_button(context, &rect, "follow", index, ICON_TARGET, "Follow (F)"))
        team_roster_follow(context->roster, context->viewing, entity->id);
    if (gui_touch_nth(context->gui, "roster", index, rect).clicked) {
        viewing_select(context->viewing, entity->id);
        if (context->gui->pointer.twice) team_roster_follow(context->roster, context->viewing, entity->id);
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

static void reveal_selection(RosterPanel *panel, const PanelContext *context, double rows_in_view) {
    TeamRoster *roster = context->roster;
    const EntityId selected = context->viewing->view.selected;
    if (panel->revealed == selected) return;
    panel->revealed = selected;
    for (size_t i = 0; i < roster->rows.count; i++) {
        const RosterRow *row = &roster->rows.items[i];
        const Entity *entity =
            &context->viewing->match.replay.entities.items[roster->members.items[row->member].entity];
        if (row->size == 0 && entity->id == selected) scroll_reveal(&panel->scroll, i, rows_in_view);
    }
}

void roster_panel_pass(RosterPanel *panel, const PanelContext *context, Rect area) {
    TeamRoster *roster = context->roster;
    rect_take_top(&area, 4);
    reveal_selection(panel, context, area.height / ROW_HEIGHT);
    const VisibleRows rows =
        scroll_pass(&panel->scroll, context->gui, "roster scroll", area, roster->rows.count, ROW_HEIGHT);
    for (size_t i = rows.first; i < rows.end; i++) {
        const RosterRow *row = &roster->rows.items[i];
        (row->size > 0 ? group_row : member_row)(context, rows_rect(&rows, i), i, row);
    }
}
