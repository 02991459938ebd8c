#include "viewer/desk/team_roster.h"

/* Larger teams start closed, so that the other teams stay in sight. */
#define LARGEST_OPEN_GROUP 12

static int by_group(const void *first, const void *second) {
    const RosterMember *p = first, *q = second;
    return p->group != q->group ? COMPARE(p->group, q->group) : COMPARE(p->entity, q->entity);
}

/* A player is listed with the side that it has at `t`. Anything else stays where its last life puts it, or
 * rows would jump about as a game reuses its ids. */
static const Life *listed_life(TeamRoster *roster, const Entity *entity, Millis t) {
    const Life *last = &ARRAY_LAST(entity->lives), *now = entity_nearest_life(entity, t);
    bool changes_sides = false;
    for (const Life *life = entity->lives.items; life < last && !changes_sides; life++) {
        changes_sides =
            life->description.kind == KIND_PLAYER &&
            (last->description.kind != KIND_PLAYER || life->description.team != last->description.team);
    }
    if (!changes_sides) return last;
    if (now > entity->lives.items) roster->holds_from = millis_max(roster->holds_from, now->start);
    if (now < last) roster->holds_until = millis_min(roster->holds_until, now[1].start);
    return now;
}

static void take_stock(TeamRoster *roster, const Entity *entity, uint32_t index) {
    bool is_carried = false;
    for (size_t i = 0; i < entity->lives.count; i++) {
        is_carried |= entity->lives.items[i].carried_by != NOBODY;
    }
    /* If memory runs out, its carrier's row just lacks an icon. */
    if (is_carried) (void)ARRAY_PUSH(roster->carriables, index);
    if (entity->states.count > roster->most_states) roster->most_states = entity->states.count;
}

static void list_members(TeamRoster *roster, const Replay *replay, Millis t) {
    roster->members.count = roster->carriables.count = roster->most_states = 0;
    roster->holds_from = 0;
    roster->holds_until = MILLIS_FOREVER;
    for (uint32_t i = 0; i < replay->entities.count; i++) {
        const Entity *entity = &replay->entities.items[i];
        if (entity->lives.count == 0) continue;
        const Life *life = listed_life(roster, entity, t);
        const RosterMember member = {hidden_group_key(replay, &life->description), i,
                                     (uint32_t)(life - entity->lives.items)};
        if (!ARRAY_PUSH(roster->members, member)) break;
        take_stock(roster, entity, i);
    }
    ARRAY_SORT(roster->members, by_group);
}

static void list_rows(TeamRoster *roster, const Replay *replay) {
    const RosterMember *members = roster->members.items;
    roster->rows.count = roster->player_rows = 0;
    for (uint32_t first = 0, end = 0; first < roster->members.count; first = end) {
        while (end < roster->members.count && members[end].group == members[first].group) end++;
        const uint32_t size = end - first;
        const bool are_players =
            replay->entities.items[members[first].entity].lives.items[members[first].life].description.kind ==
            KIND_PLAYER;
        if (are_players) roster->player_rows += size + (size > 1);
        const bool starts_open = are_players && (size <= LARGEST_OPEN_GROUP || size == roster->members.count);
        const bool is_open = size == 1 || starts_open != hidden_has(&roster->refolded, members[first].group);
        if (!ARRAY_RESERVE(roster->rows, roster->rows.count + size + 1)) return;
        if (size > 1) roster->rows.items[roster->rows.count++] = (RosterRow){first, size, is_open, false};
        for (uint32_t i = first; is_open && i < end; i++)
            roster->rows.items[roster->rows.count++] = (RosterRow){i, 0, false, size == 1};
    }
}

void team_roster_update(TeamRoster *roster, const Viewing *viewing) {
    const Millis t = viewing->playback.t;
    const bool is_stale =
        roster->built_from != viewing->revision || t < roster->holds_from || t >= roster->holds_until;
    if (roster->built_from != viewing->revision &&
        !standings_build(&roster->standings, &viewing->match.replay, &viewing->story))
        standings_free(&roster->standings);
    if (is_stale) list_members(roster, &viewing->match.replay, t);
    if (is_stale || roster->rows_built_from != roster->refolded.revision)
        list_rows(roster, &viewing->match.replay);
    /* Ghosts are there to be seen together, so their states get little of the window. */
    if (viewing->sources.count > 0 && roster->most_states > 1) roster->most_states = 1;
    roster->built_from = viewing->revision;
    roster->rows_built_from = roster->refolded.revision;
}

void team_roster_free(TeamRoster *roster) {
    ARRAY_FREE(roster->members);
    ARRAY_FREE(roster->rows);
    standings_free(&roster->standings);
    ARRAY_FREE(roster->carriables);
    lookup_free(&roster->refolded.flags);
}

const Life *team_roster_carried(const TeamRoster *roster, const Viewing *viewing, EntityId id,
                                const Entity **carried) {
    const Millis t = viewing->playback.t;
    for (size_t i = 0; i < roster->carriables.count; i++) {
        *carried = &viewing->match.replay.entities.items[roster->carriables.items[i]];
        const Life *life = entity_nearest_life(*carried, t);
        if (life->carried_by == id && t >= life->start && t < life->end) return life;
    }
    return NULL;
}

EntityId team_roster_next(const TeamRoster *roster, const Viewing *viewing, int32_t direction) {
    const Replay *replay = &viewing->match.replay;
    const size_t count = roster->members.count;
    size_t at = direction > 0 ? count - 1 : 0;
    for (size_t i = 0; i < count; i++) {
        if (replay->entities.items[roster->members.items[i].entity].id == viewing->view.selected) at = i;
    }
    for (size_t tried = 0; tried < count; tried++) {
        at = (at + (direction > 0 ? 1 : count - 1)) % count;
        const Entity *entity = &replay->entities.items[roster->members.items[at].entity];
        const Life *life = entity_pose(entity, viewing->playback.t).life;
        if (life && !hidden_has_life(&viewing->view.hidden, replay, entity, life)) return entity->id;
    }
    return NOBODY;
}

void team_roster_follow(TeamRoster *roster, Viewing *viewing, EntityId id) {
    team_roster_update(roster, viewing);
    viewing_select(viewing, id != NOBODY ? id : team_roster_next(roster, viewing, 1));
    view_set_mode(&viewing->view, CAMERA_MODE_FOLLOW);
}
