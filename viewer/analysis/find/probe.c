#include "viewer/analysis/find/probe.h"

#include "formats/base/number.h"
#include "viewer/analysis/find/spelling.h"

#define AFTER_EVERY_EVENT UINT32_MAX
#define NO_READING ((Reading){.number = NAN, .until = MILLIS_FOREVER})

/* Where the party is, given how many of its points have passed. */
static void place(Party *party, size_t points_before) {
    const size_t end = life_end_point(party->entity, party->life);
    if (points_before > end) points_before = end;
    party->has_pos = points_before > life_first_point(party->entity, party->life);
    if (!party->has_pos) return;
    party->points_before = points_before;
    party->pos = track_between(&party->entity->track, points_before - 1, party->t).pos;
}

Party party_at(const Entity *entity, const Life *life, Millis t) {
    Party party = {entity, life, t, .events_before = AFTER_EVERY_EVENT};
    place(&party, track_count_until(&entity->track, t));
    return party;
}

static Party party_in_event(const Replay *replay, uint32_t index, Participant who) {
    const Entity *entity = replay_entity(replay, who.id);
    Party party = {entity, .t = replay->events.items[index].t, .events_before = index};
    if (!entity || entity->lives.count == 0) return party;
    /* A game may tell of a shot just ahead of spawning the bullet. */
    if (who.lives_before == 0 && entity->lives.items[0].start > party.t) return party;
    party.life = &entity->lives.items[who.lives_before > 0 ? who.lives_before - 1 : 0];
    const size_t first = life_first_point(entity, party.life);
    const bool is_just_ahead = who.points_before <= first && first < entity->track.count &&
                               track_time(&entity->track, first) == party.t;
    place(&party, is_just_ahead ? first + 1 : who.points_before);
    return party;
}

Probe probe_of_event(const Replay *replay, uint32_t index) {
    const Event *event = &replay->events.items[index];
    const bool has_subject = event->subject.id != NOBODY;
    Probe probe = {event->t, party_in_event(replay, index, has_subject ? event->subject : event->object),
                   .event = event};
    if (has_subject) probe.other = party_in_event(replay, index, event->object);
    if (!probe.who.has_pos && event->has_pos) {
        probe.who.has_pos = true;
        probe.who.pos = event->pos;
    }
    return probe;
}

static Party party_in_death(const Replay *replay, const Death *death, bool is_victim) {
    const Entity *entity = replay_entity(replay, is_victim ? death->victim : death->killer);
    const uint32_t life = is_victim ? death->victim_life : death->killer_life;
    if (!entity || life == NO_INDEX) return (Party){.entity = entity, .t = death->t - 1};
    Party party = party_at(entity, &entity->lives.items[life], death->t - 1);
    party.has_pos = is_victim ? death->has_pos : death->has_killer_pos;
    party.pos = is_victim ? death->pos : death->killer_pos;
    return party;
}

Probe probe_of_death(const Replay *replay, const Death *death, bool is_of_victim) {
    return (Probe){death->t, party_in_death(replay, death, is_of_victim),
                   party_in_death(replay, death, !is_of_victim),
                   death->event == NO_INDEX ? NULL : &replay->events.items[death->event], death};
}

bool party_heads_for(const Party *party, WorldPoint *goal, Millis *until) {
    const Track *track = &party->entity->track;
    const size_t next = party->points_before > 0 ? party->points_before : track_count_until(track, party->t);
    *until = next < track->count ? track_time(track, next) : MILLIS_FOREVER;
    if (party->points_before == 0 || next == track->count || track_head(track, next).starts_run) return false;
    *goal = track_position(track, next);
    return true;
}

bool party_has_enemy(const Party *party, const Entity *entity, const Life *life) {
    const char *team = life->description.team;
    const bool is_team_mate = team && team[0] && team == party->life->description.team;
    return entity != party->entity && life->description.kind == KIND_PLAYER && !is_team_mate;
}

static Reading read_number(double number) {
    return (Reading){number, .until = MILLIS_FOREVER};
}

/* Tags are always text, and a log's states may be, so text that spells a number is one. */
static Reading read_text(const char *text) {
    Reading reading = {.text = text, .until = MILLIS_FOREVER};
    if (!text || !number_parse(text, &reading.number)) reading.number = NAN;
    return reading;
}

static Reading read_value(Value value) {
    switch (value.type) {
    case VALUE_TEXT: return read_text(value.text);
    case VALUE_NUMBER: return read_number(value.number);
    case VALUE_BOOLEAN:
        return (Reading){value.boolean, value.boolean ? "true" : "false", .until = MILLIS_FOREVER};
    default: return NO_READING;
    }
}

static Reading read_team(const Replay *replay, const char *name) {
    Reading reading = read_text(name && name[0] ? name : NULL);
    const uint32_t team = replay_team(replay, reading.text);
    if (team != NO_INDEX) reading.alias = replay_team_style(replay, team).label;
    return reading;
}

static Reading read_data(const Event *event, const char *name) {
    for (size_t i = 0; event && i < event->data_count; i++) {
        if (spelling_equal(event->data[i].name, name)) return read_value(event->data[i].value);
    }
    return NO_READING;
}

static Reading read_tag(const Replay *replay, const char *name) {
    for (size_t i = 0; i < replay->header.tag_count; i++) {
        if (spelling_equal(replay->header.tags[i].name, name)) return read_text(replay->header.tags[i].value);
    }
    return NO_READING;
}

static Reading read_series(const Party *party, const StateSeries *series) {
    const StateChange *changes = series->changes.items;
    size_t passed = COUNT_UNTIL(series->changes, party->t);
    const Millis until = passed < series->changes.count ? changes[passed].t : MILLIS_FOREVER;
    /* Those of the same instant may come after the event, or belong to the next life. */
    while (passed > 0 && changes[passed - 1].t == party->t &&
           (changes[passed - 1].events_before > party->events_before ||
            changes[passed - 1].life > party->life->birth))
        passed--;
    const bool holds =
        passed > 0 && changes[passed - 1].life == party->life->birth && party->t <= party->life->end;
    Reading reading = holds ? read_value(changes[passed - 1].value) : NO_READING;
    reading.until = until;
    return reading;
}

static Reading read_state(const Party *party, const char *name) {
    for (size_t i = 0; party->life && i < party->entity->states.count; i++) {
        const StateSeries *series = &party->entity->states.items[i];
        if (spelling_equal(series->name, name)) return read_series(party, series);
    }
    return NO_READING;
}

static Reading read_any(const Probe *probe, const Term *term, const Replay *replay) {
    const Reading data = term->is_of_other ? NO_READING : read_data(probe->event, term->name);
    if (reading_has_value(&data)) return data;
    const Reading state = read_state(probe_party(probe, term), term->name);
    if (reading_has_value(&state) || term->is_of_other) return state;
    Reading tag = read_tag(replay, term->name);
    tag.until = state.until;
    return tag;
}

static Reading read_speed(const Party *party, const Match *match, bool is_occurrence) {
    Reading reading = NO_READING;
    if (!party->life || party->t > party->life->end) return reading;
    const Track *track = &party->entity->track;
    WorldPoint goal;
    size_t to = party->points_before;
    const bool is_moving = party_heads_for(party, &goal, &reading.until);
    if (to == 0) return reading;
    if (!is_moving || track_time(track, to) == track_time(track, to - 1)) {
        /* What happens just as a way ends happens at the speed of arriving. */
        if (!is_occurrence || track_time(track, --to) != party->t) return reading;
        while (!track_head(track, to).starts_run && track_time(track, to - 1) == party->t) to--;
        if (track_head(track, to).starts_run) return reading;
    }
    const double way = plane_distance(match_plane(match, track_position(track, to - 1)),
                                      match_plane(match, track_position(track, to)));
    /* To a millionth, so that a game's round 4 is not read as 4.0000000000001 and found by `speed>4`. */
    const double speed = way / millis_to_seconds(track_time(track, to) - track_time(track, to - 1));
    reading.number = round(speed * 1e6) / 1e6;
    return reading;
}

static Reading read_enemy(const Party *party, const Match *match) {
    const Replay *replay = &match->replay;
    double nearest = INFINITY;
    for (size_t i = 0; party->life && party->has_pos && i < replay->occupants.count; i++) {
        const Occupant *occupant = &replay->occupants.items[i];
        const Entity *entity = &replay->entities.items[occupant->entity];
        if (!party_has_enemy(party, entity, occupant_first_life(replay, occupant))) continue;
        const Pose pose = entity_pose(entity, party->t);
        if (!pose.placed || pose.life->occupant != i) continue;
        nearest =
            lesser(nearest, plane_distance(match_plane(match, party->pos), match_plane(match, pose.pos)));
    }
    return read_number(isinf(nearest) ? NAN : nearest);
}

static Reading read_round(const Replay *replay, Millis t) {
    const size_t begun = COUNT_UNTIL(replay->rounds, t);
    return (Reading){begun > 0 ? (double)begun : NAN, begun > 0 ? replay->rounds.items[begun - 1].name : NULL,
                     .until =
                         begun < replay->rounds.count ? replay->rounds.items[begun].start : MILLIS_FOREVER};
}

static Reading read_position(const Party *party, QueryField field) {
    if (!party->has_pos) return NO_READING;
    const WorldPoint pos = track_tidy_position(party->pos);
    const double coordinates[] = {pos.x, pos.y, pos.z};
    return read_number(coordinates[field - FIELD_X]);
}

static Reading read_place(const Probe *probe, QueryField field, const Replay *replay) {
    Party place = probe->who;
    if (probe->event) place.has_pos = event_position(replay, probe->event, &place.pos);
    return read_position(&place, field);
}

static Reading read_description(const Party *party, QueryField field, const Replay *replay) {
    if (!party->life) return NO_READING;
    const Description *description = &party->life->description;
    if (field == FIELD_TEAM) return read_team(replay, description->team);
    if (field == FIELD_KIND) return read_text(entity_kind_name(description->kind));
    const bool has_name = description->name && description->name[0];
    return has_name ? read_text(description->name) : read_number(party->entity->id);
}

/* `result` and `winner` give way to a tag of that name, as they do wherever a tag serves. */
static Reading read_outcome(const Term *term, const Replay *replay, const Story *story) {
    const Reading tag = read_tag(replay, term->name);
    if (reading_has_value(&tag)) return tag;
    return term->field == FIELD_RESULT ? read_text(replay->result) : read_team(replay, story->winner_name);
}

Reading probe_read(const Probe *probe, const Term *term, const Match *match, const Story *story) {
    const Replay *replay = &match->replay;
    const Party *party = probe_party(probe, term);
    switch (term->field) {
    case FIELD_NAME:
    case FIELD_TEAM:
    case FIELD_KIND: return read_description(party, term->field, replay);
    case FIELD_ID: return party->entity ? read_number(party->entity->id) : NO_READING;
    case FIELD_T: return read_number(millis_to_seconds(probe->t));
    case FIELD_X:
    case FIELD_Y:
    case FIELD_Z:
        return term->is_of_place ? read_place(probe, term->field, replay) : read_position(party, term->field);
    case FIELD_SPEED: return read_speed(party, match, probe->event || probe->death);
    case FIELD_ENEMY: return read_enemy(party, match);
    case FIELD_RESULT:
    case FIELD_WINNER: return read_outcome(term, replay, story);
    case FIELD_DATA: return read_data(probe->event, term->name);
    case FIELD_STATE: return read_state(party, term->name);
    case FIELD_TAG: return read_tag(replay, term->name);
    case FIELD_ROUND:
        if (replay->rounds.count > 0) return read_round(replay, probe->who.t);
        break;
    case FIELD_CAUSE:
        if (probe->death && probe->death->cause) return read_text(probe->death->cause);
        break;
    case FIELD_ANY: break;
    }
    return read_any(probe, term, replay);
}
