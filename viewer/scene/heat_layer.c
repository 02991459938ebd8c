#include "viewer/scene/heat_layer.h"

#include "formats/base/number.h"
#include "viewer/scene/heat_clarity.h"
#include "viewer/scene/heat_ramp.h"

#define SHADE_MOST 65535
#define SHADES_PER_COLOR ((SHADE_MOST + 1) / HEAT_RAMP_SIZE)
/* The hottest few places run off the scale, or one spot where someone stood would leave the rest dark. */
#define SHARE_ON_SCALE 0.99
#define MOST_RANKED 16384
/* Keeps noise between two like groups from filling the scale of their difference. */
#define LEAST_DIFFERENCE_SHARE 0.5
#define FRACTION_BITS 32

typedef struct {
    double top;
    bool exceeded;
} Scale;

static int compare_floats(const void *left, const void *right) {
    return COMPARE(*(const float *)left, *(const float *)right);
}

static double round_up(double value) {
    static const double STEPS[] = {1, 1.2, 1.6, 2, 2.4, 3, 4, 5, 6, 8, 10};
    const double power = pow(10, floor(log10(value)));
    size_t step = 0;
    while (step + 1 < COUNT_OF(STEPS) && STEPS[step] * power < value * 0.999) step++;
    return STEPS[step] * power;
}

/* Its `top` is 0 if every sample is. */
static Scale scale_of(const float *samples, size_t count, double least) {
    const size_t stride = (count / MOST_RANKED + 1) | 1;
    float ranked[MOST_RANKED];
    size_t ranked_count = 0;
    double most = 0;
    for (size_t i = 0; i < count; i++) most = greater(most, fabsf(samples[i]));
    for (size_t i = 0; i < count; i += stride) {
        if (fabsf(samples[i]) > most * 1e-4) ranked[ranked_count++] = fabsf(samples[i]);
    }
    array_sort(ranked, ranked_count, sizeof *ranked, compare_floats);
    const double usual = ranked_count > 0 ? ranked[(size_t)((double)ranked_count * SHARE_ON_SCALE)] : most;
    const double wanted = greater(most < 1.5 * usual ? most : usual, least);
    const double top = wanted > 0 ? round_up(wanted) : 0;
    return (Scale){top, most > top * 1.01};
}

/* A count of visitors is spread evenly enough to be shown whole. */
static Scale scale_for(const Heat *heat, const float *samples, size_t count) {
    double least = 0;
    for (size_t i = 0; heat->options.of == HEAT_OF_VISITORS && i < count; i++)
        least = greater(least, samples[i]);
    return scale_of(samples, count, least);
}

/* The rising ramp goes by the square root, so that a little heat shows beside a lot. */
static bool shade(HeatLayer *layer, const HeatFrame *frame, const float *samples, Scale scale) {
    layer->width = heat_frame_width(frame);
    layer->height = heat_frame_height(frame);
    layer->box = frame->box;
    layer->top = scale.top > 0 ? scale.top : 1;
    layer->exceeds_top = scale.exceeded;
    const size_t count = (size_t)layer->width * layer->height;
    layer->shades = malloc(count * sizeof *layer->shades);
    if (!layer->shades) return false;
    for (size_t i = 0; i < count; i++) {
        const double share = clamp(samples[i] / layer->top, layer->diverges ? -1 : 0, 1);
        const double place = layer->diverges ? (share + 1) / 2 : sqrt(share);
        layer->shades[i] = (uint16_t)(place * SHADE_MOST + 0.5);
    }
    for (size_t i = 0; i < HEAT_RAMP_SIZE; i++) {
        const double place = (double)i / (HEAT_RAMP_SIZE - 1);
        layer->ramp[i] = layer->diverges ? heat_ramp_diverging(2 * place - 1) : heat_ramp_rising(place);
    }
    return true;
}

void heat_name_measure(char *out, size_t size, const HeatOptions *options) {
    static const char *const PLACES[] = {
        [PLACE_EVENT] = "", [PLACE_SUBJECT] = ", at the subject", [PLACE_OBJECT] = ", at the object"};
    if (options->of == HEAT_OF_MOMENTS) {
        text_copy(out, size, options->query->text);
    } else if (options->of == HEAT_OF_EVENT) {
        text_format(out, size, "%s events%s", options->event, PLACES[options->place]);
    } else if (options->of == HEAT_OF_DEATHS) {
        text_copy(out, size, "Deaths");
    } else {
        text_copy(out, size, options->of == HEAT_OF_TIME ? "Time spent" : "Distinct visitors");
        if (options->query) text_append(out, size, " while %s", options->query->text);
    }
}

static void describe(HeatLayer *layer, const Heat *heat, const char *unit, bool per_match) {
    static const char *const VALUES[] = {[HEAT_OF_TIME] = "Seconds",
                                         [HEAT_OF_VISITORS] = "Visitors",

                                         [HEAT_OF_DEATHS] = "Deaths",
                                         [HEAT_OF_MOMENTS] = "Moments"};
    const bool has_unit = unit && unit[0];
    *layer = (HeatLayer){.bounds = heat->bounds};
    heat_name_measure(layer->title, sizeof layer->title, &heat->options);
    char values[128];
    text_copy(values, sizeof values, VALUES[heat->options.of]);
    if (heat->options.of == HEAT_OF_EVENT)
        text_format(values, sizeof values, "%.100s events", heat->options.event);
    text_format(layer->caption, sizeof layer->caption, "%s per %s%s%s cell%s", values,
                number_rounded(heat->cell, 6).text, has_unit ? " " : "-", has_unit ? unit : "unit",
                per_match ? ", per match" : "");
    text_format(layer->basis, sizeof layer->basis, "%zu match%s", heat->match_count,
                heat->match_count == 1 ? "" : "es");
}

static size_t sample_count(const HeatFrame *frame) {
    return (size_t)heat_frame_width(frame) * heat_frame_height(frame);
}

static int compare_places(const void *left, const void *right) {
    const PlanePoint *p = left, *q = right;
    return p->a != q->a ? COMPARE(p->a, q->a) : COMPARE(p->b, q->b);
}

static void take_marks(HeatLayer *layer, const Heat *heat) {
    const HeatOptions *options = &heat->options;
    for (layer->mark_count = 0; layer->mark_count < heat->counted; layer->mark_count++)
        layer->marks[layer->mark_count] = heat->marks[layer->mark_count];
    /* They came in the order of the threads. */
    array_sort(layer->marks, layer->mark_count, sizeof *layer->marks, compare_places);
    const bool is_of_event = options->of == HEAT_OF_EVENT;
    text_format(layer->caption, sizeof layer->caption, "%zu %.100s%s%s", heat->counted,
                is_of_event ? options->event : "",
                is_of_event                     ? " event"
                : options->of == HEAT_OF_DEATHS ? "death"
                                                : "moment",
                heat->counted == 1 ? "" : "s");
}

bool heat_layer_create(HeatLayer *layer, const Heat *heat, const char *unit) {
    describe(layer, heat, unit, false);
    if (heat->counted > 0 && heat->counted <= HEAT_MOST_MARKS && heat->options.cell == 0) {
        take_marks(layer, heat);
        return true;
    }
    const HeatFrame frame = heat_frame_of(&heat, 1);
    float *samples = heat_field_sample(&frame, heat, 1);
    const bool created =
        samples && shade(layer, &frame, samples, scale_for(heat, samples, sample_count(&frame)));
    free(samples);
    return created;
}

/* Leaves the difference in `after`. */
static bool shade_compared(HeatLayer layers[3], const HeatFrame *frame, const Heat *heat, const float *before,
                           float *after) {
    const size_t count = sample_count(frame);
    const Scale first = scale_for(heat, before, count), second = scale_for(heat, after, count);
    const Scale shared = {greater(first.top, second.top), first.exceeded || second.exceeded};
    if (!shade(&layers[0], frame, before, shared) || !shade(&layers[1], frame, after, shared)) return false;
    for (size_t i = 0; i < count; i++) after[i] -= before[i];
    layers[2].diverges = true;
    return shade(&layers[2], frame, after, scale_of(after, count, shared.top * LEAST_DIFFERENCE_SHARE));
}

bool heat_layer_create_compared(HeatLayer layers[3], const Comparison *comparison, const char *unit) {
    const ComparisonGroup *groups = comparison->groups;
    const Heat *const heats[] = {&groups[0].heat, &groups[1].heat};
    const HeatFrame frame = heat_frame_of(heats, 2);
    float *samples[2];
    for (size_t i = 0; i < 2; i++) {
        describe(&layers[i], heats[i], unit, true);
        text_format(layers[i].title, sizeof layers[i].title, "%s = %s", comparison->key, groups[i].value);
        samples[i] = heat_field_sample(&frame, heats[i], 1 / (double)heats[i]->match_count);
    }
    describe(&layers[2], heats[1], unit, true);
    text_copy(layers[2].title, sizeof layers[2].title, "Difference");
    text_format(layers[2].basis, sizeof layers[2].basis, "%s minus %s", groups[1].value, groups[0].value);
    const bool fades = heat_clarity_can_tell(comparison);
    if (samples[0] && samples[1] && fades)
        layers[2].opacities = heat_clarity(&frame, comparison, (const float *[]){samples[0], samples[1]});
    const bool created = samples[0] && samples[1] && (layers[2].opacities || !fades) &&
                         shade_compared(layers, &frame, heats[0], samples[0], samples[1]);
    free(samples[0]);
    free(samples[1]);
    for (size_t i = 0; !created && i < 3; i++) heat_layer_free(&layers[i]);
    return created;
}

void heat_layer_free(HeatLayer *layer) {
    free(layer->shades);
    free(layer->opacities);
    layer->shades = NULL;
    layer->opacities = NULL;
    layer->mark_count = 0;
}

/* One row of pixels, between two rows of shades. Positions along them are in fixed point. */
typedef struct {
    const uint16_t *near, *far;
    const uint8_t *opacities; /* of the nearer row; may be NULL */
    int32_t far_weight;       /* out of 256 */
    int64_t position, step;
} HeatSampling;

static inline int32_t shade_at(const HeatSampling *sweep, int64_t column) {
    return (sweep->near[column] * (256 - sweep->far_weight) + sweep->far[column] * sweep->far_weight) >> 8;
}

static void draw_row(const HeatLayer *layer, uint32_t *pixels, int32_t count, HeatSampling sweep) {
    int64_t column = -1;
    int32_t left = 0, right = 0;
    for (int32_t x = 0; x < count; x++, sweep.position += sweep.step) {
        if (sweep.position < 0) continue;
        if (sweep.position >> FRACTION_BITS != column) {
            column = sweep.position >> FRACTION_BITS;
            if (column + 1 >= layer->width) return;
            left = shade_at(&sweep, column);
            right = shade_at(&sweep, column + 1);
        }
        const int32_t weight = (int32_t)(sweep.position >> (FRACTION_BITS - 8)) & 255;
        const Color color =
            layer->ramp[(uint32_t)(left * (256 - weight) + right * weight) / (256 * SHADES_PER_COLOR)];
        const uint8_t *opacity = sweep.opacities ? &sweep.opacities[column] : NULL;
        const uint32_t alpha =
            !opacity ? color >> 24
                     : (color >> 24) * (opacity[0] * (256 - weight) + opacity[1] * weight) / (255 * 256);
        if (alpha) pixels[x] = pixel_blend(pixels[x], color, alpha);
    }
}

void heat_layer_draw(const HeatLayer *layer, const Canvas *canvas, const Viewport *viewport) {
    if (!layer->shades) return;
    const Canvas clipped = canvas_clipped(canvas, viewport->area);
    const Rect covered = viewport_rect(viewport, layer->box);
    const PixelBox box = canvas_touched(&clipped, covered);
    if (pixel_box_is_empty(box) || !(covered.width >= 1 && covered.height >= 1)) return;
    /* From the first pixel that the layer touches on any clip, so that clips agree to the bit. */
    const double origin = floor(greater(covered.x, 0)), one = ldexp(1, FRACTION_BITS);
    const int64_t step = (int64_t)(layer->width / covered.width * one);
    const int64_t start = (int64_t)(((origin + 0.5 - covered.x) / covered.width * layer->width - 0.5) * one);
    for (int32_t y = box.top; y < box.bottom; y++) {
        const double down = (y + 0.5 - covered.y) / covered.height;
        const double row = (viewport->b_points_down ? down : 1 - down) * layer->height - 0.5;
        if (!(row >= 0 && row < layer->height - 1)) continue;
        const uint16_t *near = &layer->shades[(size_t)row * layer->width];
        const HeatSampling sweep = {near,
                                    near + layer->width,
                                    layer->opacities ? &layer->opacities[(size_t)(row + 0.5) * layer->width]
                                                     : NULL,
                                    (int32_t)((row - floor(row)) * 256),
                                    start + (box.left - (int64_t)origin) * step,
                                    step};
        draw_row(layer, canvas_row(canvas, y) + box.left, box.right - box.left, sweep);
    }
}
