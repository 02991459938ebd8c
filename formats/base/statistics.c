#include "formats/base/statistics.h"

#include <assert.h>

#include "formats/base/geometry.h"
#include "formats/base/hash.h"

#define NORMAL_BOUND 1.959963984540054
#define SIMPSON_STEPS 256
#define NEWTON_STEPS 12

void sample_add(Sample *sample, double value) {
    const double from_old_mean = value - sample->mean;
    sample->count++;
    sample->mean += from_old_mean / sample->count;
    sample->squares += from_old_mean * (value - sample->mean);
}

/* With t = √ν tan θ, the density of θ is proportional to this. */
static double density(double angle, double freedom) {
    return pow(cos(angle), freedom - 1);
}

static double area_up_to(double angle, double freedom) {
    double sum = density(0, freedom) + density(angle, freedom);
    for (int i = 1; i < SIMPSON_STEPS; i++)
        sum += (i % 2 ? 4 : 2) * density(angle * i / SIMPSON_STEPS, freedom);
    return sum * angle / (3 * SIMPSON_STEPS);
}

double student_bound(double freedom) {
    assert(freedom >= 1);
    const double half = sqrt(PI) / 2 * exp(lgamma(freedom / 2) - lgamma((freedom + 1) / 2));
    /* The area is concave, so Newton's steps from zero never overshoot. */
    double angle = 0;
    for (int i = 0; i < NEWTON_STEPS; i++)
        angle += (0.95 * half - area_up_to(angle, freedom)) / density(angle, freedom);
    return sqrt(freedom) * tan(angle);
}

static double variance_of_mean(Sample sample) {
    return sample.squares / (sample.count - 1) / sample.count;
}

static Interval around(double middle, double variance, double freedom) {
    const double reach = variance > 0 ? student_bound(greater(freedom, 1)) * sqrt(variance) : 0;
    return (Interval){middle - reach, middle + reach};
}

Interval sample_interval(Sample sample) {
    return sample.count < 2 ? (Interval){NAN, NAN}
                            : around(sample.mean, variance_of_mean(sample), sample.count - 1);
}

Interval welch_interval(Sample before, Sample after) {
    if (before.count < 2 || after.count < 2) return (Interval){NAN, NAN};
    const double p = variance_of_mean(before), q = variance_of_mean(after);
    return around(after.mean - before.mean, p + q,
                  (p + q) * (p + q) / (p * p / (before.count - 1) + q * q / (after.count - 1)));
}

Interval share_interval(double share, double count) {
    if (count < 1) return (Interval){NAN, NAN};
    const double pull = NORMAL_BOUND * NORMAL_BOUND / count, middle = (share + pull / 2) / (1 + pull);
    const double reach = sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull);
    return (Interval){greater(middle - reach, 0), lesser(middle + reach, 1)};
}

double quantile(const double *sorted, size_t count, double share) {
    if (count == 0) return NAN;
    const double place = share * (double)(count - 1);
    return lerp(sorted[(size_t)place], sorted[(size_t)ceil(place)], place - floor(place));
}

double nth_smallest(double *values, size_t count, size_t place) {
    assert(place < count);
    /* Pivots by a fixed scramble, so that values which rise, fall or repeat are no slower than others. */
    uint64_t scramble = HASH_START;
    for (ptrdiff_t first = 0, last = (ptrdiff_t)count - 1; first < last;) {
        scramble = hash_word(scramble, 1);
        const double pivot = values[first + (ptrdiff_t)(scramble % (uint64_t)(last - first + 1))];
        ptrdiff_t low = first, high = last;
        while (low <= high) {
            while (values[low] < pivot) low++;
            while (values[high] > pivot) high--;
            if (low > high) break;
            const double swapped = values[low];
            values[low++] = values[high];
            values[high--] = swapped;
        }
        if (high < (ptrdiff_t)place) first = low;
        if (low > (ptrdiff_t)place) last = high;
    }
    return values[place];
}
