/* The inner loops that stretch a bitmap onto the canvas, a row at a time: first down, then across. */
#pragma once

#include <stdint.h>

/* Weights between two pixels run from 0 to this. */
#define ROW_FULL_WEIGHT 128
#define ROW_FULL_OPACITY 256
#define ROW_MOST_COLUMNS 2048
/* The most pixels of a bitmap that one of the canvas steps over. Four neighbours on the canvas then draw on
 * at most eight of the bitmap, which is one load. */
#define ROW_MOST_STEP 1.5
/* Pixels that may be read, and not used, after the last that a row draws on. */
#define ROW_SLACK 8

/* For each column of the canvas, a pixel of the source row, and the weight of the one after it. */
typedef struct {
    int32_t count;
    uint16_t sources[ROW_MOST_COLUMNS];
    uint8_t weights[ROW_MOST_COLUMNS];
    /* The same in pairs, as vectors want it: the two pixels, counted from the first of their group of four
     * columns, and minus the weight of each, since 128 does not fit a signed byte. */
    uint8_t picks[ROW_MOST_COLUMNS][2];
    int8_t negated_weights[ROW_MOST_COLUMNS][2];
} Columns;

typedef struct {
    void (*mix)(uint32_t *out, const uint32_t *upper, const uint32_t *lower, int32_t count, uint32_t weight);
    void (*lay)(uint32_t *canvas, const uint32_t *source, const Columns *columns, uint32_t opacity);
} RowPainter;

/* Sources never fall from one column to the next. */
void columns_add(Columns *columns, int32_t source, uint32_t weight);

RowPainter row_painter_portable(void);
/* The fastest that this processor runs. Within 2 levels of the portable one. */
RowPainter row_painter_best(void);
