#include "viewer/scene/heat_clarity.h"

#include "formats/base/statistics.h"

#define FAINT 0.16
/* The share of the bound at which a difference starts to come through. */
#define FADE_FROM 0.75

static size_t count_batches(const Comparison *comparison, size_t first_group, size_t end_group) {
    size_t count = 0;
    for (size_t b = 0; b < COMPARISON_BATCHES; b++) {
        bool has_any = false;
        for (size_t g = first_group; g < end_group; g++)
            has_any |= comparison->groups[g].batches[b].match_count > 0;
        count += has_any;
    }
    return count;
}

/* Adds how far one batch lies from its share of the group's mean, as a part of that mean. */
static bool add_residuals(float *residuals, size_t count, const HeatFrame *frame,
                          const ComparisonGroup *group, size_t batch, const float *means, float sign) {
    const Heat *heat = &group->batches[batch];
    if (heat->match_count == 0) return true;
    float *sums = heat_field_sample(frame, heat, 1);
    for (size_t i = 0; sums && i < count; i++)
        residuals[i] +=
            sign * (sums[i] - (float)heat->match_count * means[i]) / (float)group->heat.match_count;
    const bool sampled = sums != NULL;
    free(sums);
    return sampled;
}

/* The variance of the groups' means, from `first_group` up to `end_group`; of their difference, if that is
 * both. */
static bool add_variances(float *variances, size_t count, const HeatFrame *frame,
                          const Comparison *comparison, const float *const means[2], size_t first_group,
                          size_t end_group) {
    const float batches = (float)count_batches(comparison, first_group, end_group);
    bool going = true;
    for (size_t b = 0; going && b < COMPARISON_BATCHES; b++) {
        float *residuals = calloc(count, sizeof *residuals);
        going = residuals != NULL;
        for (size_t g = first_group; going && g < end_group; g++)
            going =
                add_residuals(residuals, count, frame, &comparison->groups[g], b, means[g], g == 0 ? -1 : 1);
        for (size_t i = 0; going && i < count; i++)
            variances[i] += residuals[i] * residuals[i] * batches / (batches - 1);
        free(residuals);
    }
    return going;
}

/* The smaller group's, which errs on the side of noise. */
static double freedom_of(const Comparison *comparison) {
    return lesser((double)count_batches(comparison, 0, 1), (double)count_batches(comparison, 1, 2)) - 1;
}

bool heat_clarity_can_tell(const Comparison *comparison) {
    return freedom_of(comparison) >= 1;
}

uint8_t *heat_clarity(const HeatFrame *frame, const Comparison *comparison, const float *const means[2]) {
    const size_t count = (size_t)heat_frame_width(frame) * heat_frame_height(frame);
    const double bound = student_bound(freedom_of(comparison));
    float *variances = calloc(count, sizeof *variances);
    const bool measured =
        variances && (comparison->pair ? add_variances(variances, count, frame, comparison, means, 0, 2)
                                       : add_variances(variances, count, frame, comparison, means, 0, 1) &&
                                             add_variances(variances, count, frame, comparison, means, 1, 2));
    uint8_t *opacities = measured ? malloc(count) : NULL;
    for (size_t i = 0; opacities && i < count; i++) {
        const double strength =
            fabsf(means[1][i] - means[0][i]) / greater(sqrtf(variances[i]), 1e-30) / bound;
        opacities[i] = (uint8_t)(255 * lerp(FAINT, 1, clamp((strength - FADE_FROM) / (1 - FADE_FROM), 0, 1)));
    }
    free(variances);
    return opacities;
}
