#include "viewer/analysis/comparison.h"

#include "formats/base/hash.h"
#include "formats/base/natural_order.h"
#include "formats/base/number.h"
#include "viewer/analysis/tags.h"

static size_t place_in_filter(const Filter *filter, const char *key, const char *value) {
    for (size_t i = 0; i < filter->tag_count; i++) {
        const char *rest = text_after(filter->tags[i], key);
        if (rest && *rest == '=' && text_equal(rest + 1, value)) return i;
    }
    return filter->tag_count;
}

static bool means_earlier(const char *value) {
    return text_equal_folded(value, "before") || text_equal_folded(value, "old");
}

int32_t comparison_order(const Filter *filter, const char *key, const char *p, const char *q) {
    const int32_t as_listed = COMPARE(place_in_filter(filter, key, p), place_in_filter(filter, key, q));
    if (as_listed != 0) return as_listed;
    if (means_earlier(p) != means_earlier(q)) return means_earlier(p) ? -1 : 1;
    double first = 0, second = 0;
    const bool p_is_number = number_parse(p, &first), q_is_number = number_parse(q, &second);
    if (p_is_number != q_is_number) return p_is_number ? -1 : 1;
    return p_is_number && first != second ? COMPARE(first, second) : natural_order(p, q);
}

uint32_t comparison_group(Comparison *comparison, const char *value, Problems *problems) {
    ComparisonGroup *groups = comparison->groups;
    char kept[sizeof groups->value];
    text_copy(kept, sizeof kept, value);
    for (uint32_t i = 0; i < comparison->group_count; i++) {
        if (text_equal(groups[i].value, kept)) return i;
    }
    if (comparison->group_count == COUNT_OF(comparison->groups)) {
        const char *key = comparison->key;
        problems_fail(
            problems, NULL, 0,
            "the tag %s has more than two values (%s, %s, %s); choose two, as in --tag %s=%s --tag %s=%s",
            key, groups[0].value, groups[1].value, kept, key, groups[0].value, key, groups[1].value);
        return NO_INDEX;
    }
    ComparisonGroup *group = &groups[comparison->group_count++];
    text_copy(group->value, sizeof group->value, kept);
    group->heat = (Heat){.options = comparison->options};
    for (size_t i = 0; i < COMPARISON_BATCHES; i++) group->batches[i] = group->heat;
    return (uint32_t)comparison->group_count - 1;
}

bool comparison_add(Comparison *comparison, const Match *match, size_t number, Progress progress,
                    Problems *problems) {
    if (scope_of(&comparison->options.filter, match).fit != MATCH_COUNTS) return true;
    const char *value = tag_value(&match->replay, comparison->key);
    comparison->untagged_count += value == NULL;
    if (!value) return true;
    const char *partner = comparison->pair ? tag_value(&match->replay, comparison->pair) : NULL;
    const size_t batch = (partner ? hash_text(HASH_START, partner) : number) % COMPARISON_BATCHES;
    const uint32_t group = comparison_group(comparison, value, problems);
    return group != NO_INDEX &&
           heat_add(&comparison->groups[group].batches[batch], match, progress, problems);
}

bool comparison_merge(Comparison *comparison, const Comparison *other, Problems *problems) {
    comparison->untagged_count += other->untagged_count;
    bool going = true;
    for (size_t i = 0; going && i < other->group_count; i++) {
        const uint32_t group = comparison_group(comparison, other->groups[i].value, problems);
        going = group != NO_INDEX;
        for (size_t b = 0; going && b < COMPARISON_BATCHES; b++)
            going = heat_merge(&comparison->groups[group].batches[b], &other->groups[i].batches[b], problems);
    }
    return going;
}

static bool sum_batches(ComparisonGroup groups[2], Problems *problems) {
    bool going = true;
    for (size_t i = 0; going && i < (size_t)2 * COMPARISON_BATCHES; i++)
        going = heat_merge(&groups[i % 2].heat, &groups[i % 2].batches[i / 2], problems);
    going = going && heat_share_grid(&groups[0].heat, &groups[1].heat, problems);
    for (size_t i = 0; going && i < (size_t)2 * COMPARISON_BATCHES; i++) {
        Heat *batch = &groups[i % 2].batches[i / 2];
        going = batch->match_count == 0 || heat_share_grid(batch, &groups[i % 2].heat, problems);
    }
    return going;
}

bool comparison_finish(Comparison *comparison, Problems *problems) {
    ComparisonGroup *groups = comparison->groups;
    const char *key = comparison->key;
    if (comparison->group_count == 0) {
        return problems_fail(problems, NULL, 0,
                             "no match has the tag %s; `trailback info` lists a match's tags", key);
    }
    if (comparison->group_count == 1) {
        return problems_fail(problems, NULL, 0,
                             "the tag %s is %s in every match, so there is nothing to compare", key,
                             groups[0].value);
    }
    if (comparison_order(&comparison->options.filter, key, groups[0].value, groups[1].value) > 0) {
        const ComparisonGroup after = groups[0];
        groups[0] = groups[1];
        groups[1] = after;
    }
    return sum_batches(groups, problems);
}

void comparison_free(Comparison *comparison) {
    for (size_t i = 0; i < comparison->group_count; i++) {
        heat_free(&comparison->groups[i].heat);
        for (size_t b = 0; b < COMPARISON_BATCHES; b++) heat_free(&comparison->groups[i].batches[b]);
    }
    comparison->group_count = comparison->untagged_count = 0;
}

double comparison_value(const Comparison *comparison, size_t group, int32_t column, int32_t row) {
    const Heat *heat = &comparison->groups[group].heat;
    return heat_cell_value(heat, column, row) / (double)heat->match_count;
}

double comparison_difference(const Comparison *comparison, int32_t column, int32_t row) {
    return comparison_value(comparison, 1, column, row) - comparison_value(comparison, 0, column, row);
}
