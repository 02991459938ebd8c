/* Real or noise: how each figure of a playtest differs between two groups of its matches. */
#pragma once

#include "formats/base/statistics.h"
#include "viewer/analysis/playtest/playtest.h"

/* Texts are borrowed. */
typedef struct {
    const char *tag, *values[2]; /* before, then after */
    const char *pair;            /* the tag whose value pairs matches, or NULL */
} Groups;

/* For each match. */
typedef struct {
    uint32_t column;
    double before, after;
    Interval interval; /* of `after` less `before` */
} Difference;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(Difference) list; /* by measure; events by name, and the rest as they came */
    size_t counts[2];       /* of matches */
    size_t pair_count, unpaired_count;
} Contrast;

/* With pairs, only the matches that have a partner count, and several of one group and value count as their
 * mean. False when memory ran out. */
bool contrast_measure(Contrast *contrast, const Playtest *playtest, const Groups *groups);
/* The clearest first. */
void contrast_rank(Contrast *contrast);
void contrast_free(Contrast *contrast);

/* `Hit`, `Time in Vault, s` or `red won`. */
Caption column_label(const GaugeColumn *column);
/* `+2.09 ± 0.91`, or without a known interval `+2.09`. */
Caption difference_text(const Difference *difference);
/* `clear`, `may be noise`, `no change` or `too few`. */
const char *difference_verdict(const Difference *difference);
/* `73% (63 to 81)`, for `count` of `whole` in so many independent trials. */
Caption share_text(size_t count, size_t whole, size_t trials);
/* How many times its interval's reach it is from zero: above 1 if it is clear. */
double difference_strength(const Difference *difference);
