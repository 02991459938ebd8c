#include "viewer/desk/panels/panel.h"

#include "formats/base/number.h"
#include "viewer/analysis/deaths.h"
#include "viewer/scene/badges.h"
#include "viewer/scene/looks.h"

#define ROW_HEIGHT 23
#define MOST_PLAYER_ROWS 12
#define PADDING 6
#define TALLY_WIDTH 50

static const char *const GROUP_NAMES[KIND_COUNT] = {"", "Players", "NPCs", "Projectiles", "Objects"};

/* Shapes, if there are any, have a row after everyone's. */
static size_t row_count(const PanelContext *context) {
    return context->roster->rows.count + (context->viewing->match.replay.shapes.list.count > 0);
}

double roster_panel_height(const PanelContext *context, double most) {
    const double rows = greater(floor((most - PADDING) / ROW_HEIGHT), 2);
    return lesser((double)row_count(context), rows) * ROW_HEIGHT + PADDING;
}

double roster_panel_players_height(const PanelContext *context) {
    return lesser((double)context->roster->player_rows, MOST_PLAYER_ROWS) * ROW_HEIGHT + PADDING;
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

static void rename_button(const PanelContext *context, Rect *row, size_t index, EntityId id, uint32_t team) {
    const Rect rect = {rect_right(*row) - 24, row->y, 24, row->height};
    if (small_button(context, row, "rename", index, ICON_NONE, "Name and colour (F2)"))
        context->ui->errand = (Errand){ERRAND_RENAME, team, .entity = id};
    if (!paint_glyph(&context->gui->painter, "edit", rect_center(rect), 14, THEME_TEXT_SOFT))
        paint_text(&context->gui->painter, rect, "Aa",
                   text_aligned(text_plain(THEME_SIZE_TINY, THEME_TEXT_SOFT), ALIGN_CENTER));
}

static bool can_die(const Description *description) {
    return description->kind == KIND_PLAYER || description->kind == KIND_NPC;
}

/* The column of kills and deaths, at the right of `*row`. It takes no room in a match without deaths. */
static void draw_tally(const PanelContext *context, Rect *row, const char *kills, const char *deaths,
                       Color color) {
    const Story *story = &context->viewing->story;
    if (story->deaths.count == 0) return;
    char text[2 * NUMBER_TEXT_BYTES + 4];
    text_format(text, sizeof text, "%s%s%s", story->has_killers ? kills : "", story->has_killers ? " / " : "",
                deaths);
    const TextStyle style = text_tabular(text_aligned(text_plain(THEME_SIZE_SMALL, color), ALIGN_RIGHT));
    const double least = story->has_killers ? TALLY_WIDTH : TALLY_WIDTH / 2.0;
    paint_text(
        &context->gui->painter,
        rect_take_right(row, greater(least, paint_text_width(&context->gui->painter, text, style) + 4)), text,
        style);
}

static void draw_health(const PanelContext *context, Rect *row, const Entity *entity, Color color) {
    const Viewing *viewing = context->viewing;
    const double width = round(clamp(row->width * 0.3, 32, 72)),
                 health = story_health(&viewing->story, entity, viewing->playback.t);
    if (!health_of(entity)) return;
    const Rect rail = rect_around(rect_center(rect_take_right(row, width + 8)), width, 5);
    paint_rounded(&context->gui->painter, rail, 2.5, color_fade(THEME_TEXT_FAINT, 0.3));
    if (health > 0)
        paint_rounded(&context->gui->painter, (Rect){rail.x, rail.y, greater(width * health, 3), rail.height},
                      2.5, health <= LOW_HEALTH ? THEME_ALERT : color);
}

static void draw_figures(const PanelContext *context, Rect *row, const Entity *entity, const Life *life,
                         bool is_dim) {
    const Viewing *viewing = context->viewing;
    const Millis t = viewing->playback.t;
    if (can_die(&life->description)) {
        draw_tally(context, row, number_exact((double)story_kills(&viewing->story, life->occupant, t)).text,
                   number_exact((double)story_deaths(&viewing->story, life->occupant, t)).text,
                   is_dim ? THEME_TEXT_FAINT : THEME_TEXT_SOFT);
    }
    draw_health(context, row, entity,
                color_fade(entity_color(&viewing->match.replay, entity, life), is_dim ? 0.35 : 1));
}

/* Whether it is down for having died, and not just for having left or being yet to come. */
static bool lies_dead(const Viewing *viewing, const Entity *entity, const Life *life) {
    const Story *story = &viewing->story;
    const Millis t = viewing->playback.t;
    return story_is_down(story, entity, t) &&
           story_deaths(story, life->occupant, t) > story_deaths(story, life->occupant, life->born);
}

static void draw_mark(const PanelContext *context, ScreenPoint at, const Entity *entity, const Life *life,
                      bool is_dim) {
    const Painter *painter = &context->gui->painter;
    const Scene scene = viewing_scene(context->viewing);
    const Color own = entity_color(&scene.match->replay, entity, life),
                color = color_fade(own, is_dim ? 0.35 : 1);
    if (lies_dead(context->viewing, entity, life)) {
        paint_death_mark(painter, at, 8, color_fade(own, 0.7));
    } else if (life->description.icon && can_die(&life->description)) {
        paint_badge(painter, &scene, life->description.icon, at, 9, color);
    } else if (!paint_match_icon(painter, &scene, life->description.icon, at, 16, color)) {
        paint_disc(painter, at, life->description.kind == KIND_PLAYER ? 5 : 3.5, color);
    }
}

static void draw_carried(const PanelContext *context, Rect *row, EntityId carrier) {
    const Entity *carried = NULL;
    const Life *life = team_roster_carried(context->roster, context->viewing, carrier, &carried);
    if (life && row->width >= 20)
        draw_mark(context, rect_center(rect_take_left(row, 22)), carried, life, false);
}

/* Its team's title, else `otherwise`. */
static EntityLabel team_or(const Match *match, const Description *description, const char *otherwise) {
    EntityLabel label;
    text_copy(label.text, sizeof label.text, otherwise);
    return description->team ? team_title(match, replay_team(&match->replay, description->team)) : label;
}

static void group_row(const PanelContext *context, Rect rect, size_t index, const RosterRow *row) {
    TeamRoster *roster = context->roster;
    const Painter *painter = &context->gui->painter;
    const Replay *replay = &context->viewing->match.replay;
    const RosterMember *member = &roster->members.items[row->member];
    const Entity *first = &replay->entities.items[member->entity];
    const Life *life = &first->lives.items[member->life];
    const Description *description = &life->description;
    const EntityLabel team = team_or(&context->viewing->match, description, "");
    const bool is_over = gui_hovers(context->gui, rect),
               is_hidden = hidden_has(&context->viewing->view.hidden, member->group);
    if (is_over) paint_rounded(painter, rect, THEME_CORNER, THEME_HOVER);
    if (is_over || is_hidden) eye_button(context, &rect, index, member->group);
    if (is_over && description->team)
        rename_button(context, &rect, index, NOBODY, replay_team(replay, description->team));
    if (gui_touch_nth(context->gui, "roster", index, rect).clicked)
        hidden_toggle(&roster->refolded, member->group);

    const Color color = entity_color(replay, first, life);
    rect_take_right(&rect, THEME_GAP);
    if (!is_over && row->is_open && can_die(description))
        draw_tally(context, &rect, "K", context->viewing->story.has_killers ? "D" : "Deaths",
                   THEME_TEXT_FAINT);
    paint_icon(painter, row->is_open ? ICON_OPENED : ICON_FOLDED, rect_center(rect_take_left(&rect, 28)), 11,
               color_fade(color, is_hidden ? 0.35 : 1));
    const bool by_team = description->team && description->kind == KIND_PLAYER;
    char label[200];
    text_format(label, sizeof label, "%.150s (%u)", by_team ? team.text : GROUP_NAMES[description->kind],
                (unsigned)row->size);
    rect_take_left(&rect,
                   paint_text(painter, rect, label,
                              text_plain(THEME_SIZE_BODY, is_hidden ? THEME_TEXT_FAINT : THEME_TEXT_SOFT)));
    if (!by_team)
        paint_text(painter, (Rect){rect.x + THEME_GAP, rect.y, rect.width - THEME_GAP, rect.height},
                   team.text, text_aligned(text_plain(THEME_SIZE_SMALL, THEME_TEXT_FAINT), ALIGN_RIGHT));
}

static void member_row(const PanelContext *context, Rect rect, size_t index, const RosterRow *row) {
    const Painter *painter = &context->gui->painter;
    const Viewing *viewing = context->viewing;
    const Replay *replay = &viewing->match.replay;
    const Entity *entity = &replay->entities.items[context->roster->members.items[row->member].entity];
    const Life *life = entity_nearest_life(entity, viewing->playback.t);
    const bool is_over = gui_hovers(context->gui, rect), is_selected = entity->id == viewing->view.selected;
    const bool is_hidden = hidden_has_life(&viewing->view.hidden, replay, entity, life);
    const bool is_dim = is_hidden || story_is_down(&viewing->story, entity, viewing->playback.t);
    if (is_over || is_selected)
        paint_rounded(painter, rect, THEME_CORNER, is_selected ? THEME_RAISED : THEME_HOVER);
    if (is_over || hidden_has(&viewing->view.hidden, hidden_entity_key(entity->id)))
        eye_button(context, &rect, index, hidden_entity_key(entity->id));
    if (is_over && small_button(context, &rect, "follow", index, ICON_TARGET, "Follow (F)"))
        team_roster_follow(context->roster, context->viewing, entity->id);
    if (is_over) rename_button(context, &rect, index, entity->id, NO_INDEX);
    const bool searches = is_over && gui_button(context->gui, rect_inset(rect_take_right(&rect, 24), 0, 2),
                                                (Button){"search entity", .tip = "Search their moments",
                                                         .size = 16, .glyph = "search"})
                                         .clicked;
    if (searches) panel_search_entity(context, entity);
    if (gui_touch_nth(context->gui, "roster", index, rect).clicked) {
        if (panel_is_searching(context) && !context->gui->pointer.twice) panel_search_entity(context, entity);
        viewing_select(context->viewing, entity->id);
        if (context->gui->pointer.twice) team_roster_follow(context->roster, context->viewing, entity->id);
    }

    rect_take_left(&rect, row->is_alone ? 0 : 12);
    draw_mark(context, rect_center(rect_take_left(&rect, 28)), entity, life, is_dim);
    rect_take_right(&rect, THEME_GAP);
    if (!is_over) draw_figures(context, &rect, entity, life, is_dim);
    const TextStyle style = {THEME_SIZE_BODY, is_dim ? THEME_TEXT_FAINT : THEME_TEXT,
                             .weight = is_selected ? WEIGHT_BOLD : WEIGHT_REGULAR};
    rect_take_left(&rect, paint_text(painter, rect, entity_label(entity, viewing->playback.t).text, style));
    draw_carried(context, &rect, entity->id);
    rect_take_left(&rect, THEME_GAP);
    const bool is_ghost = entity->id < viewing->ghosts.list.count;
    const EntityLabel side =
        team_or(&context->viewing->match, &life->description, entity_kind_name(life->description.kind));
    const char *aside = is_ghost ? viewing_ghost_file(viewing, entity->id) : side.text;
    if ((row->is_alone || is_ghost) && rect.width > 28)
        paint_text(painter, rect, aside,
                   text_aligned(text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT), ALIGN_RIGHT));
}

static void shapes_row(const PanelContext *context, Rect rect, size_t index) {
    const Painter *painter = &context->gui->painter;
    const bool is_over = gui_hovers(context->gui, rect);
    const bool is_hidden = hidden_has(&context->viewing->view.hidden, HIDDEN_SHAPES_KEY);
    const Color color = is_hidden ? THEME_TEXT_FAINT : THEME_TEXT_SOFT;
    if (is_over) paint_rounded(painter, rect, THEME_CORNER, THEME_HOVER);
    eye_button(context, &rect, index, HIDDEN_SHAPES_KEY);
    paint_ring(painter, rect_center(rect_take_left(&rect, 28)), 5.5, 1.5, color);
    paint_text(painter, rect, "Shapes", text_plain(THEME_SIZE_BODY, color));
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
        scroll_pass(&panel->scroll, context->gui, "roster scroll", area, row_count(context), ROW_HEIGHT);
    for (size_t i = rows.first; i < rows.end; i++) {
        if (i == roster->rows.count) {
            shapes_row(context, rows_rect(&rows, i), i);
            continue;
        }
        const RosterRow *row = &roster->rows.items[i];
        (row->size > 0 ? group_row : member_row)(context, rows_rect(&rows, i), i, row);
    }
}
