#include "viewer/analysis/zone_figures.h"

#include "formats/base/natural_order.h"
#include "viewer/analysis/find/find.h"
#include "viewer/analysis/find/spelling.h"
#include "viewer/analysis/route.h"

/* One zone in one match. */
typedef struct {
    ZoneFigures *figures;
    const char *zone;
    FindSource source;
    Progress progress;
} Survey;

/* New or old. It lasts until the next is added. NULL when memory ran out. */
static ZoneTeam *row_of(ZoneFigures *figures, const char *zone, const char *team) {
    if (!team) team = "";
    if (!names_keep(&figures->texts, &zone) || !names_keep(&figures->texts, &team)) return NULL;
    for (size_t i = figures->count; i > 0; i--) {
        if (figures->items[i - 1].zone == zone && figures->items[i - 1].team == team)
            return &figures->items[i - 1];
    }
    return ARRAY_PUSH(*figures, (ZoneTeam){.zone = zone, .team = team}) ? &ARRAY_LAST(*figures) : NULL;
}

static ZoneTeam *row_of_life(const Survey *survey, const Life *life) {
    return row_of(survey->figures, survey->zone,
                  replay_team_name(&survey->source.match->replay, life->description.team));
}

static bool note_quickest(ZoneFigures *figures, ZoneTeam *row, const char *name, Millis reach) {
    if (!name || (row->quickest_name && reach >= row->quickest)) return true;
    row->quickest_name = name;
    row->quickest = reach;
    return names_keep(&figures->texts, &row->quickest_name);
}

static bool count_lives(const Survey *survey) {
    const Scope scope = scope_of(survey->source.filter, survey->source.match);
    const Replay *replay = &scope.match->replay;
    for (size_t e = 0; e < replay->entities.count; e++) {
        const Entity *entity = &replay->entities.items[e];
        for (size_t l = 0; l < entity->lives.count; l++) {
            const Life *life = &entity->lives.items[l];
            const TimeRange presence = route_presence(&scope, life);
            const bool is_new = life_is_birth(entity, life) || life[-1].occupant != life->occupant;
            if (!is_new || !scope_counts_life(&scope, life) || presence.from > presence.to) continue;
            ZoneTeam *row = row_of_life(survey, life);
            if (!row) return false;
            row->life_count++;
        }
    }
    return true;
}

/* The moments of `in:ZONE` and `more`. A name too long for a query has none. */
static bool find(const Survey *survey, const char *more, FoundList *found) {
    QueryText text = query_spell("in:", survey->zone);
    text_append(text.text, sizeof text.text, " %s", more);
    Query query;
    QueryError error;
    const bool going = !query_parse(&query, text.text, &error) ||
                       find_in_match(found, &query, &survey->source, survey->progress);
    query_free(&query);
    return going;
}

/* `arrived` holds the lives that have come before, and `rounds` those that have had their first arrival. */
static bool add_entry(const Survey *survey, const Found *entry, Lookup *arrived, Lookup *rounds) {
    const Replay *replay = &survey->source.match->replay;
    const Life *life = found_life(entry, survey->source.match);
    ZoneTeam *row = row_of_life(survey, life);
    if (!row || !ARRAY_PUSH(row->stays, entry->end - entry->start)) return false;

    const size_t round = COUNT_UNTIL(replay->rounds, entry->start);
    if (lookup_get(rounds, round) == NO_INDEX) row->first_count++;
    const uint64_t key = (uint64_t)entry->entity << 32 | life->birth;
    if (lookup_get(arrived, key) != NO_INDEX) return lookup_set(rounds, round, 0);
    const Millis reach =
        entry->start - millis_max(life->born, round > 0 ? replay->rounds.items[round - 1].start : 0);
    return lookup_set(rounds, round, 0) && lookup_set(arrived, key, 0) && ARRAY_PUSH(row->reaches, reach) &&
           note_quickest(survey->figures, row, found_title(entry).text, reach);
}

static bool survey_zone(const Survey *survey) {
    FoundList entries = {0}, deaths = {0};
    Lookup arrived = {0}, rounds = {0};
    const Scope scope = scope_of(survey->source.filter, survey->source.match);
    bool going = count_lives(survey) && find(survey, "", &entries) && find(survey, "on:death", &deaths);
    for (size_t i = 0; going && i < entries.count; i++)
        going = add_entry(survey, &entries.items[i], &arrived, &rounds);
    for (size_t i = 0; going && i < deaths.count; i++) {
        const Life *life = found_life(&deaths.items[i], scope.match);
        if (!life || !scope_counts_life(&scope, life)) continue;
        ZoneTeam *row = row_of_life(survey, life);
        going = row != NULL;
        if (row) row->death_count++;
    }
    lookup_free(&rounds);
    lookup_free(&arrived);
    found_list_free(&deaths);
    found_list_free(&entries);
    return going;
}

static bool is_first_of_its_name(const Zones *zones, size_t index) {
    for (size_t i = 0; i < index; i++) {
        if (spelling_equal(zones->list.items[i].shape.name, zones->list.items[index].shape.name))
            return false;
    }
    return true;
}

bool zone_figures_add(ZoneFigures *figures, const Match *match, const Story *story, const char *only,
                      const Filter *filter, Progress progress) {
    const Zones *zones = &match->map.zones;
    if (zones->list.count == 0 || scope_of(filter, match).fit != MATCH_COUNTS) return true;
    Story own = {0};
    bool going = story || story_build(&own, &match->replay);
    for (size_t i = 0; going && i < zones->list.count; i++) {
        const char *name = zones->list.items[i].shape.name;
        if (!is_first_of_its_name(zones, i) || (only && !spelling_equal(only, name))) continue;
        going = survey_zone(
            &(Survey){figures, name, {match, .story = story ? story : &own, .filter = filter}, progress});
    }
    story_free(&own);
    return going;
}

static bool append(Durations *durations, const Durations *more) {
    if (!ARRAY_RESERVE(*durations, durations->count + more->count + 1)) return false;
    for (size_t i = 0; i < more->count; i++) durations->items[durations->count++] = more->items[i];
    return true;
}

bool zone_figures_merge(ZoneFigures *figures, const ZoneFigures *other) {
    for (size_t i = 0; i < other->count; i++) {
        const ZoneTeam *theirs = &other->items[i];
        ZoneTeam *ours = row_of(figures, theirs->zone, theirs->team);
        if (!ours || !append(&ours->reaches, &theirs->reaches) || !append(&ours->stays, &theirs->stays) ||
            !note_quickest(figures, ours, theirs->quickest_name, theirs->quickest))
            return false;
        ours->life_count += theirs->life_count;
        ours->death_count += theirs->death_count;
        ours->first_count += theirs->first_count;
    }
    return true;
}

static int compare_rows(const void *left, const void *right) {
    const ZoneTeam *p = left, *q = right;
    return p->zone != q->zone ? natural_order(p->zone, q->zone) : natural_order(p->team, q->team);
}

void zone_figures_sort(ZoneFigures *figures) {
    ARRAY_SORT(*figures, compare_rows);
    for (size_t i = 0; i < figures->count; i++) {
        ARRAY_SORT(figures->items[i].reaches, millis_compare);
        ARRAY_SORT(figures->items[i].stays, millis_compare);
    }
}

void zone_figures_free(ZoneFigures *figures) {
    for (size_t i = 0; i < figures->count; i++) {
        ARRAY_FREE(figures->items[i].reaches);
        ARRAY_FREE(figures->items[i].stays);
    }
    ARRAY_FREE(*figures);
    names_free(&figures->texts);
    *figures = (ZoneFigures){0};
}

double durations_median_s(const Durations *durations) {
    const size_t count = durations->count;
    return count == 0
               ? NAN
               : millis_to_seconds(durations->items[(count - 1) / 2] + durations->items[count / 2]) / 2;
}
