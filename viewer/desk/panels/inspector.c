#include "viewer/desk/panels/panel.h"

#include "formats/base/number.h"

#define LINE_HEIGHT 17.5
#define PADDING 5
#define STATE_WIDTH 96 /* a guess, so that the box keeps its height as the values change */
#define MOST_STATES_SPELLED 64

double inspector_height(const PanelContext *context, double width) {
    const Entity *entity = viewing_selection(context->viewing);
    const size_t figures = context->viewing->match.replay.stat_names.list.count;
    return entity ? (2 + lesser(ceil((double)(entity->states.count + figures) * STATE_WIDTH / width), 2)) *
                            LINE_HEIGHT +
                        2 * PADDING + 6
                  : 0;
}

/* In the plane, along the stretch that it is on. */
static double speed_at(const Match *match, const Entity *entity, Millis t) {
    const Track *track = &entity->track;
    const size_t next = track_count_until(track, t);
    if (next == 0 || next == track->count || track_head(track, next).starts_run) return 0;
    return plane_distance(match_plane(match, track_position(track, next - 1)),
                          match_plane(match, track_position(track, next))) /
           millis_to_seconds(track_time(track, next) - track_time(track, next - 1));
}

static Caption motion_text(const Match *match, const Entity *entity, Millis t, Pose pose) {
    const double speed = speed_at(match, entity, t);
    const bool has_heading = !isnan(pose.heading_deg);
    Caption out;
    text_format(out.text, sizeof out.text, "%s %s/s%s%s%s  ·  id %s",
                number_fixed(speed, speed < 0.1 && speed > 0 ? 3
                                    : speed < 100            ? 1
                                                             : 0)
                    .text,
                match->unit ? match->unit : "units", has_heading ? "  ·  " : "",
                has_heading ? number_fixed(floor(pose.heading_deg), 0).text : "", has_heading ? "°" : "",
                number_exact(entity->id).text);
    return out;
}

static void spell_states(const Entity *entity, Millis t, char *text, size_t size) {
    text[0] = '\0';
    for (size_t i = 0; i < entity->states.count && i < MOST_STATES_SPELLED; i++) {
        const Value *value = entity_state(entity, &entity->states.items[i], t);
        /* The no-break space keeps a name on the line with its value. */
        if (value)
            text_append(text, size, "%s%s\u00a0%s", text[0] ? "\u00a0· " : "", entity->states.items[i].name,
                        value_text(value).text);
    }
}

/* Those that `score` records give it. */
static void append_figures(const Viewing *viewing, const Life *life, char *text, size_t size) {
    const Names *names = &viewing->match.replay.stat_names;
    for (uint32_t i = 0; i < names->list.count && i < MOST_STATES_SPELLED; i++) {
        const double value = story_stat(&viewing->story, life->occupant, i, viewing->playback.t);
        if (!isnan(value))
            text_append(text, size, "%s%s\u00a0%s", text[0] ? "\u00a0· " : "", names->list.items[i],
                        number_rounded(value, 3).text);
    }
}

/* How its last life ended, if that was in a death. */
static Caption absence_text(const Viewing *viewing, const Entity *entity) {
    const Story *story = &viewing->story;
    const Millis t = viewing->playback.t;
    const Life *life = entity_nearest_life(entity, t);
    Caption out;
    text_format(out.text, sizeof out.text, "%.120s is not on the map at this moment",
                entity_label(entity, t).text);
    for (size_t i = COUNT_UNTIL(story->deaths, t); i > 0 && story->deaths.items[i - 1].t > life->born; i--) {
        const Death *death = &story->deaths.items[i - 1];
        if (death->victim != entity->id) continue;
        const Entity *killer =
            death->killer == entity->id ? NULL : replay_entity(&viewing->match.replay, death->killer);
        const EntityLabel cause = death_cause_text(death);
        text_format(out.text, sizeof out.text, "%.80s %s%.80s at %s%s%s", entity_label(entity, t).text,
                    killer ? "was killed by " : "died", killer ? entity_label(killer, death->t).text : "",
                    millis_format(death->t, 1).text, cause.text[0] ? "  ·  " : "", cause.text);
        break;
    }
    return out;
}

void inspector_pass(const PanelContext *context, Rect area) {
    const Painter *painter = &context->gui->painter;
    const Entity *entity = viewing_selection(context->viewing);
    const Match *match = &context->viewing->match;
    const Millis t = context->viewing->playback.t;
    if (!entity) return;
    area = rect_inset(area, 0, 3);
    paint_rounded(painter, area, THEME_CORNER, THEME_HOVER);
    area = rect_inset(area, 10, PADDING);
    const Pose pose = entity_pose(entity, t);
    const TextStyle style = text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT);
    if (!pose.placed) {
        paint_paragraph(painter, area, absence_text(context->viewing, entity).text, style);
        return;
    }
    const bool has_height = axes_height(match->axes, match->replay.lowest) != 0 ||
                            axes_height(match->axes, match->replay.highest) != 0;
    paint_text(painter, rect_take_top(&area, LINE_HEIGHT), position_text(context, pose.pos, has_height).text,
               text_plain(THEME_SIZE_SMALL, THEME_TEXT));
    const Entity *carrier = replay_entity(&match->replay, pose.life->carried_by);
    Caption motion = motion_text(match, entity, t, pose);
    if (carrier)
        text_format(motion.text, sizeof motion.text, "Carried by %.120s  ·  id %s",
                    entity_label(carrier, t).text, number_exact(entity->id).text);
    paint_text(painter, rect_take_top(&area, LINE_HEIGHT), motion.text, style);
    char states[512];
    spell_states(entity, t, states, sizeof states);
    append_figures(context->viewing, pose.life, states, sizeof states);
    paint_paragraph(painter, area, states, style);
    if (gui_hovers(context->gui, area)) gui_tip(context->gui, area, states);
}
