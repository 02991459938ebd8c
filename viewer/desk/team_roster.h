/* Everyone in a match, grouped by kind and team. */
#pragma once

#include "viewer/analysis/standings.h"
#include "viewer/player/viewing.h"

typedef struct {
    uint64_t group;        /* its hidden_group_key, which sorts players first */
    uint32_t entity, life; /* the life that puts it in that group */
} RosterMember;

/* A group's heading if `size` is above 0, else a member. A group of one has no heading. */
typedef struct {
    uint32_t member, size;
    bool is_open, is_alone;
} RosterRow;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(RosterMember) members;
    ARRAY(RosterRow) rows;
    Standings standings;
    Hidden refolded; /* the groups that the user has opened or closed */
    uint64_t built_from, rows_built_from;
    size_t most_states;             /* that any one entity has */
    size_t player_rows;             /* with every group of players open */
    Millis holds_from, holds_until; /* outside these times, someone is on another side */
    ARRAY(uint32_t) carriables;     /* the entities that are ever carried */
} TeamRoster;

/* Does nothing unless the match has changed, a player has changed sides or a group was refolded. */
void team_roster_update(TeamRoster *roster, const Viewing *viewing);
void team_roster_free(TeamRoster *roster);
/* The life of something that `id` carries at the playhead, and that entity; else NULL. */
const Life *team_roster_carried(const TeamRoster *roster, const Viewing *viewing, EntityId id,
                                const Entity **carried);
/* The next entity after the selection, in the roster's order, that is present and not hidden; or NOBODY. */
EntityId team_roster_next(const TeamRoster *roster, const Viewing *viewing, int32_t direction);

/* Selects and follows `id`, or the next in the roster if that is NOBODY. */
void team_roster_follow(TeamRoster *roster, Viewing *viewing, EntityId id);
