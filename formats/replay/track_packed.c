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

/* From the low bits up: where each column ends in a row, and then the block's first byte. Its bytes hold each
 * column's line, and then a row of bits for each point. */
typedef uint64_t Block;
#define END_BITS 7
#define MOST_ROW_BITS ((1U << END_BITS) - 1)
#define MOST_BYTES ((size_t)1 << (64 - END_BITS * COLUMN_COUNT))

struct PackedTrack {
    BitField starts[COLUMN_COUNT], slopes[COLUMN_COUNT];
    uint32_t line_bits, heading_unit, block_ms;
    uint32_t holders;     /* the tracks that share it */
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

static inline uint32_t end_of(Block block, Column column) {
    return (uint32_t)(block >> END_BITS * column) & MOST_ROW_BITS;
}

__attribute__((always_inline)) static inline uint32_t read_column(const PackedTrack *packed, size_t index,
                                                                  Column column) {
    const uint32_t number = (uint32_t)(index / BLOCK_POINTS), row = index % BLOCK_POINTS;
    const Block block = packed->blocks[number];
    const uint8_t *bytes = packed->bytes + (block >> END_BITS * COLUMN_COUNT);
    const uint32_t at = column > 0 ? end_of(block, column - 1) : 0;
    const uint32_t start =
        read_field(bytes, packed->starts[column]) + (column == COLUMN_T ? number * packed->block_ms : 0);
    return start + read_field(bytes, packed->slopes[column]) * row +
           read_bits(bytes, packed->line_bits + row * end_of(block, COLUMN_COUNT - 1) + at,
                     end_of(block, column) - at);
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

static uint32_t bits_of_row(const Draft *draft) {
    uint32_t bits = 0;
    for (Column column = 0; column < COLUMN_COUNT; column++) bits += draft->lines[column].width;
    return bits;
}

static size_t bytes_of_block(const PackedTrack *layout, const Draft *draft) {
    return (layout->line_bits + bits_of_row(draft) * draft->count + 7) / 8;
}

/* Points come at a steady rate, so a block's number says nearly all of when it starts. */
static uint32_t take_out_pace(Draft *drafts, size_t count) {
    const uint32_t span = drafts[count - 1].lines[COLUMN_T].start - drafts[0].lines[COLUMN_T].start;
    const uint32_t block_ms = count > 1 ? span / (uint32_t)(count - 1) : 0;
    for (uint32_t i = 0; i < count; i++) drafts[i].lines[COLUMN_T].start -= i * block_ms;
    return block_ms;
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

static Block write_block(const PackedTrack *packed, const Draft *draft, BitWriter writer) {
    Block block = (Block)(writer.next - packed->bytes) << END_BITS * COLUMN_COUNT;
    const Line *varying[COLUMN_COUNT];
    size_t varying_count = 0;
    uint32_t end = 0;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        const Line *line = &draft->lines[column];
        write_bits(&writer, line->start - packed->starts[column].low, packed->starts[column].width);
        write_bits(&writer, line->slope - packed->slopes[column].low, packed->slopes[column].width);
        end += line->width;
        block |= (Block)end << END_BITS * column;
        if (line->width > 0) varying[varying_count++] = line;
    }
    for (uint32_t row = 0; row < draft->count; row++) {
        for (size_t i = 0; i < varying_count; i++)
            write_bits(&writer, varying[i]->above[row], varying[i]->width);
    }
    return block;
}

/* NULL if it would not fit the layout, or be no smaller than `plain_size`, or if memory ran out. */
static PackedTrack *write_blocks(Draft *drafts, size_t count, uint32_t heading_unit, size_t plain_size) {
    PackedTrack layout = {
        .heading_unit = heading_unit, .block_ms = take_out_pace(drafts, count), .holders = 1};
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        layout.starts[column] = lay_field(&layout, drafts, count, column, false);
        layout.slopes[column] = lay_field(&layout, drafts, count, column, true);
    }
    size_t byte_count = sizeof(uint64_t);
    for (size_t i = 0; i < count; i++) {
        byte_count += bytes_of_block(&layout, &drafts[i]);
        if (bits_of_row(&drafts[i]) > MOST_ROW_BITS || byte_count > MOST_BYTES) return NULL;
    }
    const size_t size = sizeof layout + count * sizeof(Block) + byte_count;
    PackedTrack *packed = size < plain_size ? calloc(1, size) : NULL;
    if (!packed) return NULL;
    *packed = layout;
    uint8_t *next = (uint8_t *)&packed->blocks[count];
    packed->bytes = next;
    for (size_t i = 0; i < count; next += bytes_of_block(packed, &drafts[i++]))
        packed->blocks[i] = write_block(packed, &drafts[i], (BitWriter){.next = next});
    return packed;
}

void track_pack(Track *track) {
    const size_t count = (track->count + BLOCK_POINTS - 1) / BLOCK_POINTS;
    Draft *drafts = track->compact && count > 0 && count < MOST_BYTES ? malloc(count * sizeof *drafts) : NULL;
    if (!drafts) return;
    const uint32_t heading_unit = heading_unit_of(track);
    for (size_t i = 0; i < count; i++) draft_block(&drafts[i], track, i, heading_unit);
    PackedTrack *packed = write_blocks(drafts, count, heading_unit, track->count * sizeof *track->compact);
    free(drafts);
    if (!packed) return;
    free(track->compact);
    *track = (Track){.packed = packed, .count = track->count, .capacity = track->count};
}

static bool has_same_points(const Track *plain, const PackedTrack *packed) {
    for (size_t i = 0; i < plain->count; i++) {
        const CompactPoint *point = &plain->compact[i];
        const PointHead head = track_packed_head(packed, i);
        if (head.t != point->head.t || head.heading_microdeg != point->head.heading_microdeg ||
            head.starts_run != point->head.starts_run ||
            (int32_t)read_column(packed, i, COLUMN_X) != point->thousandths[0] ||
            (int32_t)read_column(packed, i, COLUMN_Y) != point->thousandths[1] ||
            (int32_t)read_column(packed, i, COLUMN_Z) != point->thousandths[2])
            return false;
    }
    return true;
}

void track_share_if_same(Track *track, const Track *other) {
    if (!track->compact || !other->packed || track->count != other->count ||
        !has_same_points(track, other->packed))
        return;
    free(track->compact);
    *track = *other;
    track->packed->holders++;
}

void track_packed_release(PackedTrack *packed) {
    if (packed && --packed->holders == 0) free(packed);
}
