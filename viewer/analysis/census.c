#include "viewer/analysis/census.h"

#include "viewer/analysis/route.h"

static void add_team(Census *census, const char *team) {
    char kept[sizeof *census->teams];
    text_copy(kept, sizeof kept, team);
    for (size_t i = 0; i < census->team_count; i++) {
        if (text_equal(census->teams[i], kept)) return;
    }
    if (census->team_count == CENSUS_MOST_TEAMS) {
        census->has_more_teams = true;
    } else {
        text_copy(census->teams[census->team_count++], sizeof kept, kept);
    }
}

static void add_presence(Census *census, TimeRange presence) {
    if (census->has_anyone_at_another_time) {
        presence.from = millis_min(presence.from, census->presence.from);
        presence.to = millis_max(presence.to, census->presence.to);
    }
    census->presence = presence;
    census->has_anyone_at_another_time = true;
}

static void add_life(Census *census, const Scope *scope, const Life *life) {
    census->has_kind[life->description.kind] = true;
    if (!scope_counts_life(scope, life)) return;
    const Millis duration = scope->match->replay.duration, zero = scope_zero(scope, life);
    const TimeRange counted = route_presence(scope, life);
    census->has_anyone |= counted.from < counted.to || (counted.from == counted.to && duration == 0);
    add_presence(census, (TimeRange){life->start - zero, millis_min(life->end, duration) - zero});
}

Census census_of(const Scope *scope) {
    const Replay *replay = &scope->match->replay;
    Census census = {0};
    for (size_t e = 0; e < replay->entities.count && !census.has_anyone; e++) {
        const Entity *entity = &replay->entities.items[e];
        for (size_t i = 0; i < entity->lives.count; i++) add_life(&census, scope, &entity->lives.items[i]);
    }
    for (size_t i = 0; i < replay->teams.list.count && !census.has_anyone; i++) {
        add_team(&census, replay->teams.list.items[i]);
    }
    return census;
}

void census_merge(Census *census, const Census *other) {
    census->has_anyone |= other->has_anyone;
    census->has_more_teams |= other->has_more_teams;
    if (other->has_anyone_at_another_time) add_presence(census, other->presence);
    for (size_t i = 0; i < other->team_count; i++) add_team(census, other->teams[i]);
    for (EntityKind kind = KIND_PLAYER; kind < KIND_COUNT; kind++)
        census->has_kind[kind] |= other->has_kind[kind];
}

static void add_to_list(char *list, size_t size, const char *name) {
    text_append(list, size, "%s%s", list[0] ? ", " : "", name);
}

void census_explain(const Census *census, const Filter *filter, Problems *problems) {
    if (census->has_anyone) return;
    if (census->has_anyone_at_another_time) {
        problems_warn(problems, NULL, 0,
                      "nothing matched: nobody is present between --from and --to; play runs from %s to %s",
                      millis_format(census->presence.from, 1).text,
                      millis_format(census->presence.to, 1).text);
        return;
    }
    char teams[600] = "", kinds[64] = "", wanted[128];
    for (size_t i = 0; i < census->team_count; i++) add_to_list(teams, sizeof teams, census->teams[i]);
    if (census->has_more_teams) add_to_list(teams, sizeof teams, "and more");
    for (EntityKind kind = KIND_PLAYER; kind < KIND_COUNT; kind++) {
        if (census->has_kind[kind]) add_to_list(kinds, sizeof kinds, entity_kind_name(kind));
    }
    text_format(wanted, sizeof wanted, "%s%s%s",
                filter->every_kind ? "entity" : entity_kind_name(filter->kind),
                filter->team ? " on the team " : "", filter->team ? filter->team : "");
    problems_warn(problems, NULL, 0,
                  "nothing matched: there is no %s. For --team there is: %s. For --kind: %s", wanted,
                  teams[0] ? teams : "none", kinds[0] ? kinds : "none");
}
