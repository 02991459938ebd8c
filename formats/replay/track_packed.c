/* A track in about 4 bytes a point, with any point still read in constant time. Each number of a point is a
 * column. Within a block of points a column is a straight line plus what each point lies above it, in as few
 * bits as that takes. Sums wrap at 32 bits, so every number comes back exactly. */
#include <stdlib.h>

#include "formats/replay/track.h"

#define BLOCK_POINTS 16
#define FULL_TURN_MICRODEG 360000000U /* which stands for no heading */

typedef enum {
    COLUMN_T,
    COLUMN_HEADING,
    COLUMN_STARTS_RUN,
    COLUMN_X,
    COLUMN_Y,
    COLUMN_Z,
    COLUMN_COUNT
} Column;

/* Numbers from `low` up, as `width` bits that are `at` bits into a block. */
typedef struct {
    uint32_t low;
    uint16_t at;
    uint8_t width;
} BitField;

/* Its bytes hold each column's line, and then a row of bits for each point. */
typedef struct {
    uint16_t first_byte[2];     /* in halves, which spares the padding */
    uint8_t ends[COLUMN_COUNT]; /* of each column's bits in a row */
} Block;

struct PackedTrack {
    BitField starts[COLUMN_COUNT], slopes[COLUMN_COUNT];
    uint32_t line_bits, heading_unit;
    const uint8_t *bytes; /* after the blocks, with enough to spare for reading 8 at a time */
    Block blocks[];
};

static inline uint32_t read_bits(const uint8_t *bytes, size_t at, uint32_t width) {
    const uint8_t *b = bytes + at / 8;
    const uint64_t word = (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
                          (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
                          (uint64_t)b[7] << 56;
    return (uint32_t)(word >> at % 8 & (((uint64_t)1 << width) - 1));
}

static inline uint32_t read_field(const uint8_t *bytes, BitField field) {
    return field.low + read_bits(bytes, field.at, field.width);
}

__attribute__((always_inline)) static inline uint32_t read_column(const PackedTrack *packed, size_t index,
                                                                  Column column) {
    const Block *block = &packed->blocks[index / BLOCK_POINTS];
    const uint8_t *bytes =
        packed->bytes + ((size_t)block->first_byte[0] | (size_t)block->first_byte[1] << 16);
    const uint32_t row = index % BLOCK_POINTS, at = column > 0 ? block->ends[column - 1] : 0;
    return read_field(bytes, packed->starts[column]) + read_field(bytes, packed->slopes[column]) * row +
           read_bits(bytes, packed->line_bits + row * block->ends[COLUMN_COUNT - 1] + at,
                     block->ends[column] - at);
}

int32_t track_packed_time(const PackedTrack *packed, size_t index) {
    return (int32_t)read_column(packed, index, COLUMN_T);
}

PointHead track_packed_head(const PackedTrack *packed, size_t index) {
    const uint32_t microdeg = read_column(packed, index, COLUMN_HEADING) * packed->heading_unit;
    return (PointHead){(int32_t)read_column(packed, index, COLUMN_T),
                       (microdeg == FULL_TURN_MICRODEG ? TRACK_NO_HEADING : microdeg) & TRACK_NO_HEADING,
                       read_column(packed, index, COLUMN_STARTS_RUN) != 0};
}

WorldPoint track_packed_position(const PackedTrack *packed, size_t index) {
    return (WorldPoint){(int32_t)read_column(packed, index, COLUMN_X) / 1000.0,
                        (int32_t)read_column(packed, index, COLUMN_Y) / 1000.0,
                        (int32_t)read_column(packed, index, COLUMN_Z) / 1000.0};
}

/* One column of one block. */
typedef struct {
    uint32_t start, slope, width;
    uint32_t above[BLOCK_POINTS];
} Line;

typedef struct {
    Line lines[COLUMN_COUNT];
    uint32_t count;
} Draft;

typedef struct {
    uint8_t *next;
    uint64_t waiting;
    uint32_t waiting_count;
} BitWriter;

static uint32_t width_of(int32_t low, int32_t high) {
    return low == high ? 0 : 32 - (uint32_t)__builtin_clz((uint32_t)high - (uint32_t)low);
}

/* Recorders round a heading to a thousandth of a degree. */
static uint32_t heading_unit_of(const Track *track) {
    for (size_t i = 0; i < track->count; i++) {
        const uint32_t microdeg = track->compact[i].head.heading_microdeg;
        if (microdeg != TRACK_NO_HEADING && microdeg % 1000 != 0) return 1;
    }
    return 1000;
}

/* `above` comes holding the numbers themselves. */
static void fit_line(Line *line, uint32_t count) {
    const uint32_t first = line->above[0];
    const int32_t rise = (int32_t)(line->above[count - 1] - first);
    line->slope = count > 1 ? (uint32_t)(rise / (int32_t)(count - 1)) : 0;
    int32_t low = 0, high = 0;
    for (uint32_t i = 0, on_line = first; i < count; i++, on_line += line->slope) {
        const int32_t off = (int32_t)(line->above[i] -= on_line);
        low = off < low ? off : low;
        high = off > high ? off : high;
    }
    for (uint32_t i = 0; i < count; i++) line->above[i] -= (uint32_t)low;
    line->start = first + (uint32_t)low;
    line->width = width_of(low, high);
}

static void draft_block(Draft *draft, const Track *track, size_t block, uint32_t heading_unit) {
    const CompactPoint *points = &track->compact[block * BLOCK_POINTS];
    const size_t left = track->count - block * BLOCK_POINTS;
    draft->count = left < BLOCK_POINTS ? (uint32_t)left : BLOCK_POINTS;
    assert(draft->count > 0);
    for (uint32_t i = 0; i < draft->count; i++) {
        const PointHead head = points[i].head;
        const uint32_t microdeg =
            head.heading_microdeg == TRACK_NO_HEADING ? FULL_TURN_MICRODEG : head.heading_microdeg;
        draft->lines[COLUMN_T].above[i] = (uint32_t)head.t;
        draft->lines[COLUMN_HEADING].above[i] = heading_unit == 1 ? microdeg : microdeg / 1000;
        draft->lines[COLUMN_STARTS_RUN].above[i] = head.starts_run;
        for (size_t axis = 0; axis < 3; axis++)
            draft->lines[COLUMN_X + axis].above[i] = (uint32_t)points[i].thousandths[axis];
    }
    for (Column column = 0; column < COLUMN_COUNT; column++) fit_line(&draft->lines[column], draft->count);
}

/* Gives a field the next bits of each block: enough for that column's starts, or its slopes. */
static BitField lay_field(PackedTrack *layout, const Draft *drafts, size_t count, Column column,
                          bool is_slope) {
    int32_t low = INT32_MAX, high = INT32_MIN;
    for (size_t i = 0; i < count; i++) {
        const Line *line = &drafts[i].lines[column];
        const int32_t value = (int32_t)(is_slope ? line->slope : line->start);
        low = value < low ? value : low;
        high = value > high ? value : high;
    }
    const BitField field = {(uint32_t)low, (uint16_t)layout->line_bits, (uint8_t)width_of(low, high)};
    layout->line_bits += field.width;
    return field;
}

static size_t bytes_of_block(const PackedTrack *layout, const Draft *draft) {
    size_t bits = layout->line_bits;
    for (Column column = 0; column < COLUMN_COUNT; column++)
        bits += (size_t)draft->lines[column].width * draft->count;
    return (bits + 7) / 8;
}

/* It touches 8 bytes. */
static inline void write_bits(BitWriter *writer, uint32_t value, uint32_t width) {
    const uint64_t word = writer->waiting | (uint64_t)value << writer->waiting_count;
    const uint32_t count = writer->waiting_count + width;
    uint8_t *next = writer->next;
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) next[i] = (uint8_t)(word >> 8 * i);
    *writer = (BitWriter){next + count / 8, word >> count / 8 * 8, count % 8};
}

static void write_block(const PackedTrack *packed, const Draft *draft, Block *block, BitWriter writer) {
    const Line *varying[COLUMN_COUNT];
    size_t varying_count = 0;
    uint32_t end = 0;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        const Line *line = &draft->lines[column];
        write_bits(&writer, line->start - packed->starts[column].low, packed->starts[column].width);
        write_bits(&writer, line->slope - packed->slopes[column].low, packed->slopes[column].width);
        block->ends[column] = (uint8_t)(end += line->width);
        if (line->width > 0) varying[varying_count++] = line;
    }
    for (uint32_t row = 0; row < draft->count; row++) {
        for (size_t i = 0; i < varying_count; i++)
            write_bits(&writer, varying[i]->above[row], varying[i]->width);
    }
}

/* NULL if it would be no smaller than `most_bytes`, or memory ran out. */
static PackedTrack *write_blocks(const Draft *drafts, size_t count, uint32_t heading_unit,
                                 size_t most_bytes) {
    PackedTrack layout = {.heading_unit = heading_unit};
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        layout.starts[column] = lay_field(&layout, drafts, count, column, false);
        layout.slopes[column] = lay_field(&layout, drafts, count, column, true);
    }
    uint64_t size = sizeof layout + count * sizeof(Block) + sizeof(uint64_t);
    for (size_t i = 0; i < count; i++) size += bytes_of_block(&layout, &drafts[i]);
    PackedTrack *packed = size < most_bytes && size <= UINT32_MAX ? calloc(1, (size_t)size) : NULL;
    if (!packed) return NULL;
    *packed = layout;
    uint8_t *bytes = (uint8_t *)&packed->blocks[count];
    packed->bytes = bytes;
    for (size_t i = 0, first = 0; i < count; first += bytes_of_block(packed, &drafts[i++])) {
        packed->blocks[i] = (Block){.first_byte = {(uint16_t)first, (uint16_t)(first >> 16)}};
        write_block(packed, &drafts[i], &packed->blocks[i], (BitWriter){.next = bytes + first});
    }
    return packed;
}

void track_pack(Track *track) {
    if (!track->compact || track->count == 0) return;
    const size_t count = (track->count + BLOCK_POINTS - 1) / BLOCK_POINTS;
    Draft *drafts = count <= SIZE_MAX / sizeof *drafts ? malloc(count * sizeof *drafts) : NULL;
    if (!drafts) return;
    const uint32_t heading_unit = heading_unit_of(track);
    for (size_t i = 0; i < count; i++) draft_block(&drafts[i], track, i, heading_unit);
    PackedTrack *packed = write_blocks(drafts, count, heading_unit, track->capacity * sizeof *track->compact);
    free(drafts);
    if (!packed) return;
    free(track->compact);
    *track = (Track){.packed = packed, .count = track->count, .capacity = track->count};
}
