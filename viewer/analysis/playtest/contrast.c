#include "viewer/analysis/playtest/contrast.h"

#include "formats/base/natural_order.h"
#include "formats/base/number.h"

/* A result that is different in every match, such as one with the score in it, is no figure. */
#define MOST_RESULTS 12

typedef struct {
    uint32_t group; /* 0, 1 or NO_INDEX */
    uint32_t pair;
} Membership;

typedef struct {
    size_t counts[2];
    double sums[2];
} Pair;

typedef struct {
    const Playtest *playtest;
    Membership *members; /* one for each row */
    ARRAY(Pair) pairs;
    bool is_paired;
} Layout;

static bool lay_out(Layout *layout, const Groups *groups, Contrast *contrast) {
    const Playtest *playtest = layout->playtest;
    Names values = {0};
    bool going = true;
    for (size_t i = 0; going && i < playtest->rows.count; i++) {
        const char *value = playtest_tag(playtest, &playtest->rows.items[i], groups->tag);
        const char *partner =
            groups->pair ? playtest_tag(playtest, &playtest->rows.items[i], groups->pair) : NULL;
        Membership *member = &layout->members[i];
        *member = (Membership){!value                                 ? NO_INDEX
                               : text_equal(value, groups->values[0]) ? 0
                               : text_equal(value, groups->values[1]) ? 1
                                                                      : NO_INDEX,
                               NO_INDEX};
        if (member->group == NO_INDEX) continue;
        contrast->counts[member->group]++;
        if (!partner) continue;
        member->pair = names_add(&values, partner);
        going = member->pair != NO_INDEX &&
                (member->pair < layout->pairs.count || ARRAY_PUSH(layout->pairs, (Pair){0}));
        if (going) layout->pairs.items[member->pair].counts[member->group]++;
    }
    names_free(&values);
    contrast->unpaired_count = groups->pair ? contrast->counts[0] + contrast->counts[1] : 0;
    for (size_t i = 0; i < layout->pairs.count; i++) {
        const Pair *pair = &layout->pairs.items[i];
        if (pair->counts[0] == 0 || pair->counts[1] == 0) continue;
        contrast->pair_count++;
        contrast->unpaired_count -= pair->counts[0] + pair->counts[1];
    }
    return going;
}

static Difference measure(const Layout *layout, uint32_t column) {
    const Playtest *playtest = layout->playtest;
    Sample groups[2] = {{0}}, differences = {0};
    for (size_t i = 0; i < layout->pairs.count; i++)
        layout->pairs.items[i].sums[0] = layout->pairs.items[i].sums[1] = 0;
    for (size_t i = 0; i < playtest->rows.count; i++) {
        const Membership member = layout->members[i];
        if (member.group == NO_INDEX) continue;
        const double value = playtest_value(playtest, &playtest->rows.items[i], column);
        if (!layout->is_paired) sample_add(&groups[member.group], value);
        if (member.pair < layout->pairs.count) layout->pairs.items[member.pair].sums[member.group] += value;
    }
    for (size_t i = 0; i < layout->pairs.count; i++) {
        const Pair *pair = &layout->pairs.items[i];
        if (pair->counts[0] == 0 || pair->counts[1] == 0) continue;
        const double before = pair->sums[0] / (double)pair->counts[0],
                     after = pair->sums[1] / (double)pair->counts[1];
        sample_add(&groups[0], before);
        sample_add(&groups[1], after);
        sample_add(&differences, after - before);
    }
    return (Difference){column, groups[0].mean, groups[1].mean,
                        layout->is_paired ? sample_interval(differences)
                                          : welch_interval(groups[0], groups[1])};
}

typedef struct {
    const Gauge *gauge;
    uint32_t column;
} Entry;

static int compare_entries(const void *left, const void *right) {
    const Entry *p = left, *q = right;
    if (p->gauge->of != q->gauge->of) return COMPARE(p->gauge->of, q->gauge->of);
    const bool is_area = p->gauge->of == OF_SECONDS || p->gauge->of == OF_VISITORS;
    return is_area ? COMPARE(p->column, q->column) : natural_order(p->gauge->name, q->gauge->name);
}

bool contrast_measure(Contrast *contrast, const Playtest *playtest, const Groups *groups) {
    contrast_free(contrast);
    const size_t count = playtest->columns.count;
    Layout layout = {playtest, calloc(playtest->rows.count + 1, sizeof(Membership)),
                     .is_paired = groups->pair != NULL};
    Entry *entries = calloc(count + 1, sizeof *entries);
    bool going = layout.members && entries && lay_out(&layout, groups, contrast);
    size_t of_measure[MEASURE_COUNT] = {0};
    for (uint32_t i = 0; going && i < count; i++) {
        entries[i] = (Entry){&playtest->columns.items[i].gauge, i};
        of_measure[entries[i].gauge->of]++;
    }
    if (going) array_sort(entries, count, sizeof *entries, compare_entries);
    for (size_t i = 0; going && i < count; i++) {
        const Measure of = entries[i].gauge->of;
        /* What the groups were chosen by would only differ by definition. */
        if ((of == OF_RESULT || of == OF_WINNER) &&
            (of_measure[of] > MOST_RESULTS || text_equal(groups->tag, MEASURE_KEYWORDS[of])))
            continue;
        going = ARRAY_PUSH(contrast->list, measure(&layout, entries[i].column));
    }
    free(entries);
    ARRAY_FREE(layout.pairs);
    free(layout.members);
    return going;
}

static int compare_strengths(const void *left, const void *right) {
    const Difference *p = left, *q = right;
    const int order = COMPARE(difference_strength(q), difference_strength(p));
    return order != 0 ? order : COMPARE(p->column, q->column);
}

void contrast_rank(Contrast *contrast) {
    ARRAY_SORT(contrast->list, compare_strengths);
}

void contrast_free(Contrast *contrast) {
    ARRAY_FREE(contrast->list);
    *contrast = (Contrast){0};
}

Caption column_label(const GaugeColumn *column) {
    static const char *const AROUND[MEASURE_COUNT][2] = {
        [OF_EVENTS] = {"", ""},   [OF_SECONDS] = {"Time in ", ", s"}, [OF_VISITORS] = {"Visitors to ", ""},
        [OF_RESULT] = {"", ""},   [OF_WINNER] = {"", " won"},         [OF_DEATHS] = {"", ""},
        [OF_LENGTH] = {"", ", s"}};
    Caption label;
    text_format(label.text, sizeof label.text, "%s%.200s%s", AROUND[column->gauge.of][0], column->gauge.name,
                AROUND[column->gauge.of][1]);
    return label;
}

Caption difference_text(const Difference *difference) {
    const double change = difference->after - difference->before,
                 reach = (difference->interval.high - difference->interval.low) / 2;
    const double size = reach > 0 ? reach : fabs(change);
    const int32_t decimals = size >= 20 ? 0 : size >= 2 ? 1 : 2;
    const NumberText amount = number_fixed(fabs(change), decimals);
    Caption text;
    text_format(text.text, sizeof text.text, "%s%s",
                text_equal(amount.text, number_fixed(0, decimals).text) ? ""
                : change < 0                                            ? "−"
                                                                        : "+",
                amount.text);
    if (!isnan(reach)) text_append(text.text, sizeof text.text, " ± %s", number_fixed(reach, decimals).text);
    return text;
}

double difference_strength(const Difference *difference) {
    const double change = fabs(difference->after - difference->before),
                 reach = (difference->interval.high - difference->interval.low) / 2;
    return isnan(reach) || change == 0 ? 0 : change / greater(reach, 1e-12);
}

const char *difference_verdict(const Difference *difference) {
    if (isnan(difference->interval.low)) return "too few";
    if (difference->interval.low == 0 && difference->interval.high == 0) return "no change";
    return interval_excludes_zero(difference->interval) ? "clear" : "may be noise";
}

Caption share_text(size_t count, size_t whole, size_t trials) {
    const double share = (double)count / greater((double)whole, 1);
    const Interval interval = share_interval(share, greater((double)trials, 1));
    Caption text;
    text_format(text.text, sizeof text.text, "%d%% (%d to %d)", (int)round(100 * share),
                (int)round(100 * interval.low), (int)round(100 * interval.high));
    return text;
}
