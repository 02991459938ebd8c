#include "viewer/desk/panels/panel.h"

#include "formats/base/number.h"
#include "viewer/scene/looks.h"
#include "viewer/scene/marks.h"

Caption position_text(const PanelContext *context, WorldPoint pos, bool with_height) {
    const Match *match = &context->viewing->match;
    const int32_t decimals =
        (int32_t)clamp(4 - ceil(log10(greater(box_width(match->bounds), box_height(match->bounds)))), 1, 7);
    const bool has_y = with_height || !axes_plane_has_z(match->axes),
               has_z = with_height || axes_plane_has_z(match->axes);
    Caption out;
    text_format(out.text, sizeof out.text, "x %s%s%s%s%s", number_fixed(pos.x, decimals).text,
                has_y ? "   y " : "", has_y ? number_fixed(pos.y, decimals).text : "", has_z ? "   z " : "",
                has_z ? number_fixed(pos.z, decimals).text : "");
    return out;
}

Color occupant_color(const Replay *replay, uint32_t occupant) {
    if (occupant == NO_INDEX) return THEME_TEXT_SOFT;
    const Occupant *who = &replay->occupants.items[occupant];
    return entity_color(replay, &replay->entities.items[who->entity], occupant_first_life(replay, who));
}

Color item_color(const Moment *item, const Viewing *viewing) {
    const Replay *replay = &viewing->match.replay;
    if (item->kind == MOMENT_DEATH)
        return occupant_color(replay, viewing->story.deaths.items[item->index].victim_occupant);
    /* An icon says what happened, which leaves the colour free to say whose doing it was. */
    const Event *event = feed_event(item, viewing);
    const Entity *who = event && event->icon ? replay_entity(replay, item->entity) : NULL;
    const Life *life = who ? entity_nearest_life(who, item->t) : NULL;
    return life && life->description.team ? entity_color(replay, who, life)
                                          : moment_color(item, &viewing->match, &viewing->calls);
}

Rect panel_bar(const PanelContext *context, Rect area) {
    paint_rect(&context->gui->painter, area, THEME_PANEL);
    paint_rect(&context->gui->painter, (Rect){area.x, area.y, area.width, 1}, THEME_BORDER);
    return rect_inset(area, 12, 0);
}

bool panel_bar_button(const PanelContext *context, Rect *bar, const char *name, const char *label,
                      const char *tip, bool is_on) {
    const Button button = {name, label, tip, .is_on = is_on};
    const double room = lesser(170, bar->width - 4),
                 width = lesser(gui_button_width(context->gui, button.label), room);
    return room > 40 &&
           gui_button(context->gui, rect_inset(rect_take_left(bar, width + 4), 2, 5), button).clicked;
}

bool panel_is_searching(const PanelContext *context) {
    return context->ui->focus == FOCUS_SEARCH || query_has_terms(context->search->text.text);
}

static void add_bound(Search *search, const char *lead, double value) {
    char term[64];
    text_format(term, sizeof term, "%s%s", lead, number_rounded(value, 6).text);
    search_set_term(search, term);
}

void panel_search_spot(const PanelContext *context) {
    const HeatOptions *heat = &context->heat->options;
    const PlaneBox spot = context->heat->spot;
    Search *search = context->search;
    if (heat->of == HEAT_OF_EVENT) search_set_term(search, query_spell("event:", heat->event).text);
    if (heat->of == HEAT_OF_DEATHS) search_set_term(search, "on:death");
    if (heat->filter.team) search_set_term(search, query_spell("team=", heat->filter.team).text);
    /* Heat counts an event at its own place, and a query at its subject's. */
    const char *whose = heat->of != HEAT_OF_EVENT || heat->place == PLACE_SUBJECT ? ""
                        : heat->place == PLACE_OBJECT                             ? "other."
                                                                                  : "place.";
    const char *const signs[] = {">=", "<"};
    const double bounds[2][2] = {{spot.min.a, spot.max.a}, {spot.min.b, spot.max.b}};
    for (size_t i = 0; i < 4; i++) {
        char lead[16];
        text_format(lead, sizeof lead, "%s%s%s", whose,
                    i < 2                                            ? "x"
                    : axes_plane_has_z(context->viewing->match.axes) ? "z"
                                                                     : "y",
                    signs[i % 2]);
        add_bound(search, lead, bounds[i / 2][i % 2]);
    }
}

void panel_search_entity(const PanelContext *context, const Entity *entity) {
    const Viewing *viewing = context->viewing;
    const char *name = entity_nearest_life(entity, viewing->playback.t)->description.name;
    const EntityId id =
        entity->id < viewing->ghosts.list.count ? viewing->ghosts.list.items[entity->id].id : entity->id;
    search_toggle_term(
        context->search,
        (name && name[0] ? query_spell("name=", name) : query_spell("id=", number_exact(id).text)).text);
}

void panel_go_to_source(const PanelContext *context, Errand moment) {
    if (context->viewing->sources.count > 0) {
        context->ui->errand = moment;
        context->ui->errand.kind = ERRAND_OPEN_SOURCE;
        return;
    }
    context->search->leaves_reel = true;
    playback_seek(&context->viewing->playback, moment.t);
    playback_pause(&context->viewing->playback);
    if (moment.plays) playback_play(&context->viewing->playback, false);
    viewing_select(context->viewing, moment.entity);
}
