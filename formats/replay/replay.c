#include "formats/replay/replay.h"

#include <assert.h>
#include <inttypes.h>

double replay_interval_s(const Replay *replay) {
    return replay->header.interval_s > 0 ? replay->header.interval_s : 0.1;
}

const char *replay_tag(const Replay *replay, const char *name) {
    for (size_t i = 0; i < replay->header.tag_count; i++) {
        if (text_equal(replay->header.tags[i].name, name)) return replay->header.tags[i].value;
    }
    return NULL;
}

const Entity *replay_entity(const Replay *replay, EntityId id) {
    const uint32_t index = lookup_get(&replay->entity_by_id, id);
    return index == NO_INDEX ? NULL : &replay->entities.items[index];
}

const Cut *replay_cut_at(const Replay *replay, Millis t) {
    const size_t passed = COUNT_UNTIL(replay->cuts, t);
    return passed > 0 ? &replay->cuts.items[passed - 1] : NULL;
}

const Round *replay_round_at(const Replay *replay, Millis t) {
    const size_t begun = COUNT_UNTIL(replay->rounds, t);
    return begun > 0 ? &replay->rounds.items[begun - 1] : NULL;
}

EntityLabel round_label(const Replay *replay, const Round *round) {
    EntityLabel label;
    text_copy(label.text, sizeof label.text, round->name);
    if (!label.text[0])
        text_format(label.text, sizeof label.text, "Round %td", round - replay->rounds.items + 1);
    return label;
}

uint32_t replay_team(const Replay *replay, const char *name) {
    return name ? names_find(&replay->teams, name) : NO_INDEX;
}

TeamStyle replay_team_style(const Replay *replay, uint32_t team) {
    assert(team < replay->teams.list.count);
    TeamStyle style = team < replay->team_styles.count ? replay->team_styles.items[team] : (TeamStyle){0};
    if (!style.label || !style.label[0]) style.label = replay->teams.list.items[team];
    return style;
}

const char *replay_team_name(const Replay *replay, const char *name) {
    const uint32_t team = replay_team(replay, name);
    return team < replay->team_styles.count && replay->team_styles.items[team].is_renamed
               ? replay->team_styles.items[team].label
               : name;
}

PlaneBox replay_bounds(const Replay *replay, Axes axes) {
    if (replay->point_count == 0) return PLANE_BOX_EMPTY;
    return (PlaneBox){axes_to_plane(axes, replay->lowest), axes_to_plane(axes, replay->highest)};
}

static const Life *life_at(const Entity *entity, Millis t) {
    const size_t begun = COUNT_UNTIL(entity->lives, t);
    return begun > 0 && t < entity->lives.items[begun - 1].end ? &entity->lives.items[begun - 1] : NULL;
}

Pose entity_pose(const Entity *entity, Millis t) {
    const Life *life = life_at(entity, t);
    if (!life) return (Pose){.heading_deg = NAN};
    const size_t passed = track_count_until(&entity->track, t);
    if (passed <= life_first_point(entity, life))
        return (Pose){.life = life, .heading_deg = life->first_heading_deg};
    const TrackPoint point = track_between(&entity->track, passed - 1, t);
    return (Pose){life, true, point.pos, point.heading_deg};
}

bool entity_last_seen(const Entity *entity, Millis t, TrackPoint *point) {
    const size_t passed = track_count_until(&entity->track, t);
    if (passed > 0) *point = track_between(&entity->track, passed - 1, t);
    return passed > 0;
}

const Life *entity_nearest_life(const Entity *entity, Millis t) {
    if (entity->lives.count == 0) return NULL;
    const size_t begun = COUNT_UNTIL(entity->lives, t);
    return &entity->lives.items[begun > 0 ? begun - 1 : 0];
}

EntityLabel entity_label(const Entity *entity, Millis t) {
    const Life *life = entity_nearest_life(entity, t);
    EntityLabel label;
    text_copy(label.text, sizeof label.text, life ? life->description.name : NULL);
    if (!label.text[0]) text_format(label.text, sizeof label.text, "%" PRIu32, entity->id);
    return label;
}

const Value *entity_state(const Entity *entity, const StateSeries *series, Millis t) {
    const Life *life = life_at(entity, t);
    const size_t passed = COUNT_UNTIL(series->changes, t);
    if (!life || passed == 0) return NULL;
    const StateChange *change = &series->changes.items[passed - 1];
    const bool holds = change->life == life->birth && change->value.type != VALUE_NULL;
    return holds ? &change->value : NULL;
}

const char *event_name(const Replay *replay, const Event *event) {
    return replay->event_kinds.list.items[event->kind];
}

bool event_is_highlight(const Replay *replay, const Event *event) {
    return event->key || replay->key_event_count == 0;
}

bool event_participant_position(const Replay *replay, const Event *event, Participant who, WorldPoint *pos) {
    const Entity *entity = replay_entity(replay, who.id);
    if (!entity || entity->track.count == 0) return false;
    if (who.points_before > 0) {
        *pos = track_between(&entity->track, who.points_before - 1, event->t).pos;
        return true;
    }
    /* Logged just ahead of the entity's very first point. */
    *pos = track_position(&entity->track, 0);
    return track_time(&entity->track, 0) == event->t;
}

bool event_position(const Replay *replay, const Event *event, WorldPoint *pos) {
    *pos = event->pos;
    return event->has_pos || event_participant_position(replay, event, event->object, pos) ||
           event_participant_position(replay, event, event->subject, pos);
}
