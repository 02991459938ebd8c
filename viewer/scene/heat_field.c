#include "viewer/scene/heat_field.h"

#define MOST_BINS_ACROSS 1024
#define SAMPLES_ACROSS 800
#define MOST_SAMPLES_PER_BIN 32
/* In bins. */
#define KERNEL_REACH 3
#define KERNEL_TAPS (2 * KERNEL_REACH + 1)
#define BLUR_DEVIATION 0.9

/* For each place of a sample within its bin, the weights of the bins around it. */
typedef struct {
    float weights[MOST_SAMPLES_PER_BIN][KERNEL_TAPS];
} Kernel;

/* In cells. Stray ones far off the map are left out, lest they coarsen the rest. */
static PlaneBox touched_cells(const Heat *heat) {
    const PlaneBox near =
        box_grow(heat->bounds, greater(box_width(heat->bounds), box_height(heat->bounds)) / 2 + heat->cell);
    const CellTable *table = heat_table(heat);
    PlaneBox touched = PLANE_BOX_EMPTY;
    for (size_t i = 0; i < table->cells.count; i++) {
        const PlanePoint cell = {table->cells.items[i].column, table->cells.items[i].row};
        if (box_contains(near, (PlanePoint){cell.a * heat->cell, cell.b * heat->cell}))
            touched = box_include(touched, cell);
    }
    return touched;
}

HeatFrame heat_frame_of(const Heat *const *heats, size_t count) {
    PlaneBox cells = PLANE_BOX_EMPTY;
    for (size_t i = 0; i < count; i++) cells = box_union(cells, touched_cells(heats[i]));
    if (box_is_empty(cells)) cells = (PlaneBox){0};
    const double bin = ceil((greater(box_width(cells), box_height(cells)) + 1) / MOST_BINS_ACROSS);
    const double side = heats[0]->cell;
    cells = box_grow(cells, KERNEL_REACH * bin);
    const double columns = floor(box_width(cells) / bin) + 1, rows = floor(box_height(cells) / bin) + 1;
    return (HeatFrame){
        .first_column = (int64_t)cells.min.a,
        .first_row = (int64_t)cells.min.b,
        .cells_per_bin = (int32_t)bin,
        .columns = (int32_t)columns,
        .rows = (int32_t)rows,
        .samples_per_bin = (int32_t)clamp(SAMPLES_ACROSS / greater(columns, rows), 1, MOST_SAMPLES_PER_BIN),
        .blurs = heats[0]->options.cell == 0 && heats[0]->options.of != HEAT_OF_VISITORS,
        .box = {{cells.min.a * side, cells.min.b * side},
                {(cells.min.a + columns * bin) * side, (cells.min.b + rows * bin) * side}},
    };
}

static double weight_at(double distance, bool blurs) {
    if (blurs)
        return distance < KERNEL_REACH ? exp(-distance * distance / (2 * BLUR_DEVIATION * BLUR_DEVIATION))
                                       : 0;
    return distance < 1 ? 1 - distance * distance * (3 - 2 * distance) : 0;
}

static Kernel kernel_of(const HeatFrame *frame) {
    Kernel kernel = {0};
    for (int32_t place = 0; place < frame->samples_per_bin; place++) {
        const double offset = (place + 0.5) / frame->samples_per_bin - 0.5;
        double weights[KERNEL_TAPS], sum = 0;
        for (int32_t tap = 0; tap < KERNEL_TAPS; tap++) {
            weights[tap] = weight_at(fabs(tap - KERNEL_REACH - offset), frame->blurs);
            sum += weights[tap];
        }
        for (int32_t tap = 0; tap < KERNEL_TAPS; tap++)
            kernel.weights[place][tap] = (float)(weights[tap] / sum);
    }
    return kernel;
}

/* Whole amounts are summed, so that the order of the cells cannot show in the picture. */
static void fill_bins(int64_t *bins, const HeatFrame *frame, const Heat *heat) {
    const CellTable *table = heat_table(heat);
    for (size_t i = 0; i < table->cells.count; i++) {
        const HeatCell *cell = &table->cells.items[i];
        if (cell->column < frame->first_column || cell->row < frame->first_row) continue;
        const int64_t column = (cell->column - frame->first_column) / frame->cells_per_bin;
        const int64_t row = (cell->row - frame->first_row) / frame->cells_per_bin;
        if (column < frame->columns && row < frame->rows) bins[row * frame->columns + column] += cell->amount;
    }
}

static void spread_across(float *line, const int64_t *bins, const HeatFrame *frame, const Kernel *kernel,
                          double factor) {
    const int32_t each = frame->samples_per_bin;
    for (int32_t x = 0; x < heat_frame_width(frame); x++) {
        double sum = 0;
        for (int32_t tap = 0; tap < KERNEL_TAPS; tap++) {
            const int32_t column = x / each + tap - KERNEL_REACH;
            if (column >= 0 && column < frame->columns)
                sum += (double)bins[column] * kernel->weights[x % each][tap];
        }
        line[x] = (float)(sum * factor);
    }
}

static void spread_down(float *samples, const float *line, int32_t row, const HeatFrame *frame,
                        const Kernel *kernel) {
    const int32_t each = frame->samples_per_bin, width = heat_frame_width(frame);
    for (int32_t y = (row - KERNEL_REACH) * each; y < (row + KERNEL_REACH + 1) * each; y++) {
        if (y < 0 || y >= heat_frame_height(frame)) continue;
        const float weight = kernel->weights[y % each][row - y / each + KERNEL_REACH];
        for (int32_t x = 0; weight > 0 && x < width; x++) samples[y * width + x] += line[x] * weight;
    }
}

float *heat_field_sample(const HeatFrame *frame, const Heat *heat, double factor) {
    const size_t width = (size_t)heat_frame_width(frame);
    int64_t *bins = calloc((size_t)frame->columns * frame->rows, sizeof *bins);
    float *line = calloc(width, sizeof *line);
    float *samples = bins && line ? calloc(width * heat_frame_height(frame), sizeof *samples) : NULL;
    if (samples) fill_bins(bins, frame, heat);
    const Kernel kernel = kernel_of(frame);
    factor *= heat_value_of_amount(heat, 1) / frame->cells_per_bin / frame->cells_per_bin;
    for (int32_t row = 0; samples && row < frame->rows; row++) {
        spread_across(line, &bins[row * frame->columns], frame, &kernel, factor);
        spread_down(samples, line, row, frame, &kernel);
    }
    free(line);
    free(bins);
    return samples;
}
