/* Turns a match's lives into ghosts, each in its group's colour. */
#include "viewer/analysis/ghost_merger.h"
#include "viewer/analysis/palette.h"
#include "viewer/analysis/team_color.h"

#define NO_TEAM_LABEL "no team"
#define NO_TEAM_COLOR COLOR_OPAQUE(0xc9ced8)

static const char *group_label(const Merger *merger, const Life *life, char *buffer, size_t size) {
    const Match *match = merger->scope.match;
    const char *key = merger->options->color_tag;
    if (merger->options->color_by == COLOR_BY_TEAM)
        return life->description.team ? life->description.team : NO_TEAM_LABEL;
    if (merger->options->color_by == COLOR_BY_MATCH) {
        return merger->labels_by_path ? match->path.text : path_name(match->path.text);
    }
    if (merger->options->color_by == COLOR_BY_OUTCOME) {
        const Round *round =
            merger->filter.align == ALIGN_ROUND ? replay_round_at(&match->replay, life->start) : NULL;
        const char *winner = round ? replay_team_name(&match->replay, round->winner) : merger->tag;
        const bool won = text_equal(winner, replay_team_name(&match->replay, life->description.team)) ||
                         text_equal(winner, life->description.name);
        return !winner ? "no winner" : won ? "won" : "lost";
    }
    const char *value = merger->tag;
    text_format(buffer, size, "%s %s", value ? key : "no", value ? value : key);
    return buffer;
}

static GhostGroup *group_of(Merger *merger, const Life *life) {
    Ghosts *ghosts = merger->ghosts;
    char buffer[2 * LIMIT_NAME_BYTES + 2];
    const uint32_t index = names_add(&ghosts->labels, group_label(merger, life, buffer, sizeof buffer));
    if (index == NO_INDEX) return NULL;
    const GhostGroup group = {ghosts->labels.list.items[index], palette_color(index), 0};
    if (index == ghosts->legend.count && !ARRAY_PUSH(ghosts->legend, group)) return NULL;
    return &ghosts->legend.items[index];
}

bool ghost_lives_enlist(Merger *merger, const Entity *entity, uint32_t source) {
    Ghosts *ghosts = merger->ghosts;
    uint32_t last_birth = NO_INDEX; /* of a life that counted */
    for (size_t i = 0; i < entity->lives.count; i++) {
        const Life *life = &entity->lives.items[i];
        if (!scope_counts_life(&merger->scope, life)) continue;
        const bool is_new_life = last_birth != life->birth;
        const Millis offset = merger_offset(merger, &merger->scope, life);
        if (last_birth == NO_INDEX || (merger->filter.align == ALIGN_LIFE && is_new_life) ||
            offset != ARRAY_LAST(ghosts->list).offset) {
            GhostGroup *group = group_of(merger, life);
            const Ghost ghost = {source, entity->id, offset};
            if (!group || !ARRAY_PUSH(ghosts->list, ghost)) return false;
            group->count++;
        }
        last_birth = life->birth;
        if (!lookup_set(&merger->ghost_of_life, life_key(life), (uint32_t)ghosts->list.count - 1))
            return false;
    }
    return true;
}

/* `life` as its ghost is described. False when memory ran out. */
static bool describe_ghost(Merger *merger, const Entity *entity, const Life *life, Description *description) {
    const GhostGroup *group = group_of(merger, life);
    if (!group) return false;
    *description = life->description;
    description->color = group->color;
    description->owner =
        merger_ghost_id(merger, merger_haunting_life(merger, life->description.owner, life->start));
    if (!description->name)
        description->name = merger_keep_text(merger, entity_label(entity, life->start).text);
    return description->name && merger_move_icon(merger, &description->icon);
}

/* Where a life is as one of its parts hands over to the next. */
static Pose pose_between_parts(const Entity *entity, const Life *earlier) {
    if (earlier->end_point == life_first_point(entity, earlier))
        return (Pose){.heading_deg = earlier->first_heading_deg};
    const TrackPoint point = track_between(&entity->track, earlier->end_point - 1, earlier->end);
    return (Pose){earlier, true, point.pos, point.heading_deg};
}

static Coordinates place_of(const Merger *merger, Pose pose) {
    return pose.placed ? merger_place(merger, pose.pos) : (Coordinates){0};
}

/* A part goes on with the ghost's life, unless the part before it was left out, or is another round's. */
static bool begin_part(Merger *merger, const Entity *entity, const Life *life, EntityId id, Millis offset) {
    Description description;
    if (!describe_ghost(merger, entity, life, &description)) return merger_out_of_memory(merger);
    const Millis t = life->start - offset;
    const bool is_birth = life_is_birth(entity, life);
    if (is_birth || merger_ghost_id(merger, life - 1) != id) {
        const Pose pose =
            is_birth ? (Pose){.heading_deg = life->first_heading_deg} : pose_between_parts(entity, life - 1);
        const SpawnRecord spawn = {
            id,           !isnan(pose.heading_deg), place_of(merger, pose), pose.heading_deg, description,
            .fresh = true};
        if (!merger_add(merger, (Record){.t = t, .type = RECORD_SPAWN, .spawn = spawn})) return false;
    }
    /* Aligned lives each run on a clock of their own, so none can carry another. */
    const EntityId carrier =
        merger->filter.align == ALIGN_LIFE
            ? NOBODY
            : merger_ghost_id(merger, merger_haunting_life(merger, life->carried_by, life->start));
    const DescribeRecord change = {id, UINT32_MAX, .description = description, .carried_by = carrier};
    return merger_add(merger, (Record){.t = t, .type = RECORD_DESCRIBE, .describe = change});
}

static bool copy_points(Merger *merger, const Entity *entity, const Life *life, EntityId id, Millis offset) {
    const size_t first = merger->builder.replay->entities.items[id].track.count;
    if (!lookup_set(&merger->first_point_of_life, life_key(life), (uint32_t)first))
        return merger_out_of_memory(merger);
    for (size_t i = life->first_point; i < life->end_point; i++) {
        const TrackPoint point = track_point(&entity->track, i);
        const SampleRow row = {id, !isnan(point.heading_deg), merger_place(merger, point.pos),
                               point.heading_deg};
        Record record = {.t = point.t - offset, .type = RECORD_SAMPLE, .sample = {.rows = &row, .count = 1}};
        if (point.starts_run && i > life_first_point(entity, life)) {
            record.type = RECORD_TELEPORT;
            record.teleport = (TeleportRecord){.id = id, .pos = row.pos};
        }
        if (!merger_add(merger, record)) return false;
    }
    return true;
}

static size_t first_change_in_life(const StateSeries *series, size_t life) {
    size_t low = 0, high = series->changes.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (series->changes.items[middle].life < life) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Those of the ghost's present life, which ends with the part `last`. */
static bool copy_states(Merger *merger, const Entity *entity, const Life *last, EntityId id, Millis offset) {
    const Millis start = ARRAY_LAST(merger->builder.replay->entities.items[id].lives).born + offset;
    for (size_t i = 0; i < entity->states.count; i++) {
        const StateSeries *series = &entity->states.items[i];
        const size_t first = first_change_in_life(series, last->birth),
                     end = first_change_in_life(series, last->birth + 1);
        const size_t earlier = start > last->born ? COUNT_UNTIL(series->changes, start - 1) : 0;
        for (size_t j = earlier > first ? earlier - 1 : first; j < end; j++) {
            const StateChange *change = &series->changes.items[j];
            if (last->goes_on && change->t >= last->end) break;
            const Millis t = millis_max(change->t, start) - offset;
            if (!merger_add(
                    merger,
                    (Record){.t = t, .type = RECORD_STATE, .state = {id, series->name, change->value}})) {
                return false;
            }
        }
    }
    return true;
}

bool ghost_lives_copy(Merger *merger, const Entity *entity, const Life *life) {
    const EntityId id = merger_ghost_id(merger, life);
    if (id == NOBODY) return true;
    const Millis offset = merger->ghosts->list.items[id].offset;
    if (!begin_part(merger, entity, life, id, offset) || !copy_points(merger, entity, life, id, offset))
        return false;
    if (life->goes_on && merger_ghost_id(merger, life + 1) == id) return true;
    if (!copy_states(merger, entity, life, id, offset)) return false;
    /* A ghost leaves when its match ends, but those of the longest stay for the last frame. */
    const Millis end = millis_min(life->end, merger->scope.match->replay.duration) - offset;
    if (life->end == MILLIS_FOREVER && end == merger->duration) return true;
    const Pose pose = life->goes_on ? pose_between_parts(entity, life) : (Pose){0};
    const DespawnRecord despawn = {id, place_of(merger, pose), life->died};
    return merger_add(merger, (Record){.t = end, .type = RECORD_DESPAWN, .despawn = despawn});
}

bool ghost_lives_dress_teams(Ghosts *ghosts, Replay *merged) {
    for (size_t i = 0; i < ghosts->legend.count; i++) {
        GhostGroup *group = &ghosts->legend.items[i];
        const uint32_t team = replay_team(merged, group->label);
        if (team == NO_INDEX) {
            if (merged->teams.list.count > 0) group->color = NO_TEAM_COLOR;
            continue;
        }
        const uint32_t label = names_add(&ghosts->labels, replay_team_style(merged, team).label);
        if (label == NO_INDEX) return false;
        *group = (GhostGroup){ghosts->labels.list.items[label], team_color(merged, team), group->count};
    }
    for (size_t i = 0; i < merged->entities.count; i++) {
        for (size_t k = 0; k < merged->entities.items[i].lives.count; k++) {
            Description *description = &merged->entities.items[i].lives.items[k].description;
            const uint32_t group =
                names_find(&ghosts->labels, description->team ? description->team : NO_TEAM_LABEL);
            description->color = ghosts->legend.items[group].color;
        }
    }
    return true;
}
