/* Greedy k-medoids. Models are added for as long as one can be found that has enough ways of its own and is a
 * different route from each of the others, and that decides their number. Distances are as shares of the size
 * of a usual way. */
#include "viewer/analysis/playtest/models.h"

#include <string.h>

#include "formats/base/statistics.h"

#define LEAST_SIZE 0.15
/* Further than this from a model, a way is nothing like it. So oddities pull at no model. */
#define FURTHEST 0.16
#define LEAST_MEMBERS 3
#define LEAST_MEMBER_SHARE 0.04
/* Two models are different routes if they are this far apart, and by this many times their members' spread;
 */
#define APART 0.06
#define APART_IN_SPREADS 1.6
/* or nearer, with a plain gap between their members. Beyond a handful, every gap must be clear. */
#define CLOSE_BUT_APART 0.02
#define PLAIN_GAP_IN_SPREADS 7
#define CLEAR_GAP_IN_SPREADS 3
#define HANDFUL 6
#define REACH_IN_SPREADS 4
#define LEAST_REACH 0.07
#define MOST_TRIES 12
#define MOST_SETTLING_ROUNDS 8

typedef struct {
    const Way *ways;
    size_t count;
    float *distances; /* from each way to each as a model */
    bool *is_usable, *was_tried;
    size_t least_members;
    /* Room to work in, one for each way. */
    size_t *owners;
    double *values;
} Pool;

static double distance(const Pool *pool, size_t way, size_t model) {
    return pool->distances[model * pool->count + way];
}

bool models_pass_over(const Models *models, const Way *way) {
    return way->size < LEAST_SIZE * models->size;
}

/* Gives each way to its nearest model, or to none. */
static void share_out(const Pool *pool, const Models *models) {
    for (size_t i = 0; i < pool->count; i++) {
        double nearest = FURTHEST;
        pool->owners[i] = MOST_MODELS;
        for (size_t m = 0; pool->is_usable[i] && m < models->count; m++) {
            if (distance(pool, i, models->indices[m]) >= nearest) continue;
            nearest = distance(pool, i, models->indices[m]);
            pool->owners[i] = m;
        }
    }
}

/* Moves each model to the middle of its own ways, until none moves. */
static void settle(const Pool *pool, Models *models) {
    bool has_moved = true;
    for (size_t round = 0; has_moved && round < MOST_SETTLING_ROUNDS; round++) {
        double least[MOST_MODELS];
        const Models before = *models;
        share_out(pool, models);
        for (size_t m = 0; m < models->count; m++) least[m] = INFINITY;
        for (size_t candidate = 0; candidate < pool->count; candidate++) {
            const size_t owner = pool->owners[candidate];
            if (owner == MOST_MODELS) continue;
            double sum = 0;
            for (size_t i = 0; i < pool->count; i++)
                sum += pool->owners[i] == owner ? lesser(distance(pool, i, candidate), FURTHEST) : 0;
            if (sum >= least[owner]) continue;
            least[owner] = sum;
            models->indices[owner] = candidate;
        }
        has_moved = memcmp(before.indices, models->indices, sizeof before.indices) != 0;
    }
    share_out(pool, models);
}

/* The median distance of a model's other ways. `*count` includes the model. */
static double spread_of(const Pool *pool, const Models *models, size_t m, size_t *count) {
    size_t others = 0;
    for (size_t i = 0; i < pool->count; i++) {
        if (pool->owners[i] == m && i != models->indices[m])
            pool->values[others++] = distance(pool, i, models->indices[m]);
    }
    array_sort(pool->values, others, sizeof *pool->values, compare_doubles);
    *count = others + 1;
    /* A little below the median, which ways that were cut short would raise. */
    return others > 0 ? quantile(pool->values, others, 0.4) : 0;
}

static double gap_between(const Pool *pool, size_t p, size_t q) {
    return lesser(distance(pool, p, q), distance(pool, q, p));
}

/* Whether settled models stand for different routes, each with enough ways. Sets their reaches. */
static bool are_sound(const Pool *pool, Models *models) {
    double spreads[MOST_MODELS];
    for (size_t m = 0; m < models->count; m++) {
        size_t count = 0;
        spreads[m] = spread_of(pool, models, m, &count);
        models->reaches[m] = clamp(REACH_IN_SPREADS * spreads[m], LEAST_REACH, FURTHEST);
        if (count < pool->least_members) return false;
        for (size_t other = 0; other < m; other++) {
            const double gap = gap_between(pool, models->indices[m], models->indices[other]),
                         spread = (spreads[m] + spreads[other]) / 2;
            const bool is_apart =
                gap >= APART &&
                gap >= (models->count > HANDFUL ? CLEAR_GAP_IN_SPREADS : APART_IN_SPREADS) * spread;
            if (!is_apart && (gap < CLOSE_BUT_APART || gap < PLAIN_GAP_IN_SPREADS * spread)) return false;
        }
    }
    return true;
}

/* The untried way that would bring the others nearest to a model. `count` if there is none. */
static size_t best_candidate(const Pool *pool, const Models *models) {
    share_out(pool, models);
    for (size_t i = 0; i < pool->count; i++)
        pool->values[i] = !pool->is_usable[i] ? 0
                          : pool->owners[i] == MOST_MODELS
                              ? FURTHEST
                              : distance(pool, i, models->indices[pool->owners[i]]);
    size_t best = pool->count;
    double most = 0;
    for (size_t candidate = 0; candidate < pool->count; candidate++) {
        if (!pool->is_usable[candidate] || pool->was_tried[candidate]) continue;
        double gain = 0;
        for (size_t i = 0; i < pool->count; i++)
            gain += i == candidate ? 0 : greater(pool->values[i] - distance(pool, i, candidate), 0);
        if (gain <= most) continue;
        most = gain;
        best = candidate;
    }
    return best;
}

static bool add_model(const Pool *pool, Models *models) {
    memset(pool->was_tried, 0, pool->count * sizeof *pool->was_tried);
    for (size_t try = 0; try < MOST_TRIES; try++) {
        const size_t candidate = best_candidate(pool, models);
        if (candidate == pool->count) return false;
        Models more = *models;
        more.indices[more.count++] = candidate;
        /* Its closest followers would only fail the same way. */
        for (size_t i = 0; i < pool->count; i++)
            pool->was_tried[i] |= distance(pool, i, candidate) <= pool->values[i] / 2;
        pool->was_tried[candidate] = true;
        settle(pool, &more);
        if (!are_sound(pool, &more)) continue;
        *models = more;
        return true;
    }
    return false;
}

static bool measure(const Pool *pool, Models *models, Progress progress) {
    for (size_t i = 0; i < pool->count; i++) pool->values[i] = pool->ways[i].size;
    array_sort(pool->values, pool->count, sizeof *pool->values, compare_doubles);
    models->size = quantile(pool->values, pool->count, 0.75);
    for (size_t i = 0; i < pool->count; i++) pool->is_usable[i] = !models_pass_over(models, &pool->ways[i]);
    for (size_t model = 0; model < pool->count; model++) {
        if (!progress_report(progress, (double)model / (double)pool->count)) return false;
        for (size_t i = 0; i < pool->count; i++) {
            const bool matters = pool->is_usable[i] && pool->is_usable[model];
            pool->distances[model * pool->count + i] =
                matters ? (float)(way_distance(&pool->ways[i], &pool->ways[model]) / models->size) : INFINITY;
        }
    }
    return true;
}

bool models_choose(Models *models, const Way *ways, size_t count, Progress progress) {
    *models = (Models){0};
    if (count < LEAST_MEMBERS) return true;
    const Pool pool = {ways,
                       count,
                       calloc(count * count, sizeof(float)),
                       calloc(count, sizeof(bool)),
                       calloc(count, sizeof(bool)),
                       (size_t)greater(ceil((double)count * LEAST_MEMBER_SHARE), LEAST_MEMBERS),
                       calloc(count, sizeof(size_t)),
                       calloc(count, sizeof(double))};
    const bool measured = pool.distances && pool.is_usable && pool.was_tried && pool.owners && pool.values &&
                          measure(&pool, models, progress);
    while (measured && models->count < MOST_MODELS && add_model(&pool, models)) continue;
    free(pool.values);
    free(pool.owners);
    free(pool.was_tried);
    free(pool.is_usable);
    free(pool.distances);
    return measured;
}
