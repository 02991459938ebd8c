/* Groups a playtest's ways into routes: models are chosen from a sample, and every way then joins its
 * nearest. */
#include "formats/base/hash.h"
#include "formats/base/natural_order.h"
#include "formats/base/statistics.h"
#include "formats/platform/platform.h"
#include "viewer/analysis/playtest/models.h"
#include "viewer/analysis/playtest/playtest.h"

#define MOST_SAMPLED 160
#define MOST_MAPS 8
#define TEAM_SHARE 0.9

/* A route while its ways come in. */
typedef struct {
    RouteGroup *route;
    Lookup trials;
    size_t of_models_team;
} Gathering;

typedef struct {
    Playtest *playtest;
    uint32_t map;
    Ways sample;
    Models models;
    Gathering gatherings[MOST_MODELS];
} Grouping;

static bool rewind_ways(const Playtest *playtest) {
    return fflush(playtest->ways) == 0 && platform_seek(playtest->ways, 0);
}

static bool next_way(const Grouping *grouping, Way *way) {
    while (fread(way, sizeof *way, 1, grouping->playtest->ways) == 1) {
        if (way->map == grouping->map) return true;
    }
    return false;
}

/* A reservoir, drawn by a hash: a stride could fall in step with the players of each match. */
static bool take_sample(Grouping *grouping) {
    if (!rewind_ways(grouping->playtest)) return false;
    Way way;
    for (uint64_t seen = 1; next_way(grouping, &way); seen++) {
        const uint64_t slot = hash_word(hash_word(HASH_START, seen), seen) % seen;
        if (seen <= MOST_SAMPLED && !ARRAY_PUSH(grouping->sample, way)) return false;
        if (seen > MOST_SAMPLED && slot < MOST_SAMPLED) grouping->sample.items[slot] = way;
    }
    return !ferror(grouping->playtest->ways);
}

static bool count_result(RouteGroup *route, const char *result) {
    for (size_t i = route->results.count; i > 0; i--) {
        if (route->results.items[i - 1].result != result) continue;
        route->results.items[i - 1].count++;
        return true;
    }
    return ARRAY_PUSH(route->results, (RouteResult){result, 1});
}

static bool join(Gathering *gathering, const Way *way) {
    RouteGroup *route = gathering->route;
    route->died_count += way->died;
    gathering->of_models_team += way->team == route->typical.team;
    return ARRAY_PUSH(route->members, way->spell) && (!way->result || count_result(route, way->result)) &&
           lookup_set(&gathering->trials, (uint64_t)way->spell.match << 32 | way->round, 0);
}

static bool place_way(Grouping *grouping, const Way *way) {
    const Models *models = &grouping->models;
    if (models_pass_over(models, way)) return true;
    size_t best = 0;
    double nearest = INFINITY;
    for (size_t m = 0; m < models->count; m++) {
        const double distance = way_distance(way, &grouping->sample.items[models->indices[m]]) / models->size;
        if (distance < nearest) best = m;
        nearest = lesser(nearest, distance);
    }
    MatchRow *row = &grouping->playtest->rows.items[way->spell.match];
    if (nearest > row->strangeness) row->strangest = way->spell;
    row->strangeness = greater(row->strangeness, nearest);
    return nearest > models->reaches[best] || join(&grouping->gatherings[best], way);
}

static int compare_results(const void *left, const void *right) {
    const RouteResult *p = left, *q = right;
    return p->count != q->count ? COMPARE(q->count, p->count) : natural_order(p->result, q->result);
}

static bool sum_up(const Gathering *gathering) {
    RouteGroup *route = gathering->route;
    const size_t count = route->members.count;
    double *seconds = malloc((count + 1) * sizeof *seconds);
    if (!seconds) return false;
    for (size_t i = 0; i < count; i++)
        seconds[i] = millis_to_seconds(route->members.items[i].to - route->members.items[i].from);
    array_sort(seconds, count, sizeof *seconds, compare_doubles);
    route->median_s = quantile(seconds, count, 0.5);
    free(seconds);
    route->trial_count = gathering->trials.count;
    route->team =
        (double)gathering->of_models_team >= TEAM_SHARE * (double)count ? route->typical.team : NULL;
    ARRAY_SORT(route->results, compare_results);
    return true;
}

static bool group_map(Playtest *playtest, uint32_t map, Progress progress) {
    Grouping grouping = {playtest, .map = map};
    const Models *models = &grouping.models;
    bool going = take_sample(&grouping) &&
                 models_choose(&grouping.models, grouping.sample.items, grouping.sample.count, progress) &&
                 ARRAY_RESERVE(playtest->routes, playtest->routes.count + MOST_MODELS) &&
                 rewind_ways(playtest);
    for (size_t m = 0; going && m < models->count; m++) {
        grouping.gatherings[m].route = &playtest->routes.items[playtest->routes.count++];
        *grouping.gatherings[m].route = (RouteGroup){.typical = grouping.sample.items[models->indices[m]]};
    }
    for (Way way; going && models->count > 0 && next_way(&grouping, &way);)
        going = progress_report(progress, 1) && place_way(&grouping, &way);
    for (size_t m = 0; m < models->count; m++) {
        going = going && sum_up(&grouping.gatherings[m]);
        lookup_free(&grouping.gatherings[m].trials);
    }
    ARRAY_FREE(grouping.sample);
    return going && !ferror(playtest->ways);
}

static int compare_routes(const void *left, const void *right) {
    const RouteGroup *p = left, *q = right;
    const Spell *first = &p->typical.spell, *second = &q->typical.spell;
    if (p->members.count != q->members.count) return COMPARE(q->members.count, p->members.count);
    if (first->match != second->match) return COMPARE(first->match, second->match);
    return first->entity != second->entity ? COMPARE(first->entity, second->entity)
                                           : COMPARE(first->from, second->from);
}

bool routes_find(Playtest *playtest, Progress progress) {
    bool going = true;
    for (uint32_t map = 0; going && playtest->ways && map < playtest->maps.count && map < MOST_MAPS; map++)
        going = group_map(playtest, map, progress);
    ARRAY_SORT(playtest->routes, compare_routes);
    return going && routes_name(playtest);
}
