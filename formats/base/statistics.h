/* Quantiles, and 95% intervals. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Both ends are NAN if there is too little to tell. */
typedef struct {
    double low, high;
} Interval;

/* A running mean and variance. A zeroed one is empty. */
typedef struct {
    double count, mean, squares; /* the last is the sum of squared deviations */
} Sample;

void sample_add(Sample *sample, double value);
/* Of the mean, by Student's t. */
Interval sample_interval(Sample sample);
/* Of the mean of `after` less that of `before`, by Welch's t. */
Interval welch_interval(Sample before, Sample after);
/* Of a share that was seen in `count` independent trials, by Wilson's method. */
Interval share_interval(double share, double count);
/* What Student's t exceeds in size one time in twenty. `freedom` is at least 1, and need not be whole. */
double student_bound(double freedom);

/* The value that sorting would put at `place`, without all of that work. Reorders them. None is NAN. */
double nth_smallest(double *values, size_t count, size_t place);
/* By linear interpolation. NAN if there are none. */
double quantile(const double *sorted, size_t count, double share);

static inline bool interval_excludes_zero(Interval interval) {
    return interval.low > 0 || interval.high < 0;
}
