#include "viewer/analysis/filter.h"

#include <string.h>

#include "viewer/analysis/tags.h"

const char *const ALIGNMENT_KEYWORDS[] = {"start", "life", "round", "event:NAME", NULL};

static bool has_tag(const Replay *replay, const char *pair) {
    /* A name may have an equals sign of its own. */
    for (const char *sign = strchr(pair, '='); sign; sign = strchr(sign + 1, '=')) {
        char name[LIMIT_NAME_BYTES + 1];
        text_format(name, sizeof name, "%.*s", (int)(sign - pair), pair);
        if (text_equal(tag_value(replay, name), sign + 1)) return true;
    }
    return false;
}

static bool has_tags(const Filter *filter, const Replay *replay) {
    for (size_t i = 0; i < filter->tag_count; i++) {
        const size_t key_length = strcspn(filter->tags[i], "=") + 1;
        bool found = false;
        for (size_t j = 0; j < filter->tag_count && !found; j++) {
            found = strncmp(filter->tags[i], filter->tags[j], key_length) == 0 &&
                    has_tag(replay, filter->tags[j]);
        }
        if (!found) return false;
    }
    return true;
}

static bool find_first_event(const Replay *replay, const char *name, Millis *t) {
    const uint32_t kind = names_find(&replay->event_kinds, name);
    for (size_t i = 0; kind != NO_INDEX && i < replay->events.count; i++) {
        if (replay->events.items[i].kind != kind) continue;
        *t = replay->events.items[i].t;
        return true;
    }
    return false;
}

Scope scope_of(const Filter *filter, const Match *match) {
    Scope scope = {.filter = filter, .match = match, .floor = NO_FLOOR};
    if (filter->floor) scope.floor = map_floor_named(&match->map, filter->floor);
    if (!has_tags(filter, &match->replay)) {
        scope.fit = MATCH_LACKS_TAG;
    } else if (filter->align == ALIGN_EVENT &&
               !find_first_event(&match->replay, filter->align_event, &scope.zero)) {
        scope.fit = MATCH_LACKS_EVENT;
    } else if (filter->floor && scope.floor == NO_FLOOR) {
        scope.fit = MATCH_LACKS_FLOOR;
    }
    return scope;
}

static bool is_on_team(const Filter *filter, const Life *life) {
    return !filter->team || text_equal(life->description.team, filter->team);
}

bool scope_counts_life(const Scope *scope, const Life *life) {
    const Filter *filter = scope->filter;
    const EntityKind kind = filter->kind == KIND_UNSTATED ? KIND_PLAYER : filter->kind;
    return (filter->every_kind || life->description.kind == kind) && is_on_team(filter, life);
}

Millis scope_zero(const Scope *scope, const Life *life) {
    const Round *round = scope->filter->align == ALIGN_ROUND && life
                             ? replay_round_at(&scope->match->replay, life->start)
                             : NULL;
    if (round) return round->start;
    return scope->filter->align == ALIGN_LIFE && life ? life->born : scope->zero;
}

TimeRange scope_range(const Scope *scope, const Life *life) {
    const Filter *filter = scope->filter;
    const Millis zero = scope_zero(scope, life);
    return (TimeRange){filter->has_from ? zero + filter->from : 0,
                       filter->has_to ? zero + filter->to : MILLIS_FOREVER};
}

bool scope_counts_place(const Scope *scope, WorldPoint pos) {
    return scope->floor == NO_FLOOR || match_floor(scope->match, pos) == scope->floor;
}

bool scope_counts_moment_of(const Scope *scope, const Life *life, Millis t) {
    const Filter *filter = scope->filter;
    if (filter->team && !(life && is_on_team(filter, life))) return false;
    if (filter_states_kind(filter) && !(life && life->description.kind == filter->kind)) return false;
    /* What is nobody's still happens in a round. */
    const TimeRange range = scope_range(scope, life ? life : &(Life){.start = t});
    return t >= range.from && t <= range.to;
}

bool scope_counts_moment(const Scope *scope, EntityId id, Millis t) {
    const Entity *entity = replay_entity(&scope->match->replay, id);
    return scope_counts_moment_of(scope, entity ? entity_nearest_life(entity, t) : NULL, t);
}

static bool counts_part_in(const Scope *scope, const Death *death, EntityId id, uint32_t life) {
    const bool is_on_floor =
        death->has_pos ? scope_counts_place(scope, death->pos) : scope->floor == NO_FLOOR;
    return is_on_floor && scope_counts_moment_of(
                              scope, &replay_entity(&scope->match->replay, id)->lives.items[life], death->t);
}

bool scope_counts_death(const Scope *scope, const Death *death) {
    return counts_part_in(scope, death, death->victim, death->victim_life);
}

bool scope_counts_kill(const Scope *scope, const Death *death) {
    return death->is_kill && counts_part_in(scope, death, death->killer, death->killer_life);
}
