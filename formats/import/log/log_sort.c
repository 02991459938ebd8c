/* Puts the sightings in order of time. */
#include "formats/import/log/log.h"

#define RADIX_BITS 11

typedef struct {
    uint64_t *keys;
    uint32_t *order;
} Keyed;

/* One stable pass of a radix sort. False if every key has the same digit, and nothing was moved. */
static bool sort_by_digit(Keyed from, Keyed to, size_t count, uint32_t shift) {
    size_t starts[1 << RADIX_BITS] = {0};
    const uint64_t mask = (1 << RADIX_BITS) - 1;
    for (size_t i = 0; i < count; i++) starts[from.keys[i] >> shift & mask]++;
    if (starts[from.keys[0] >> shift & mask] == count) return false;
    for (size_t digit = 0, total = 0; digit <= mask; digit++) {
        total += starts[digit];
        starts[digit] = total - starts[digit];
    }
    for (size_t i = 0; i < count; i++) {
        const size_t place = starts[from.keys[i] >> shift & mask]++;
        to.keys[place] = from.keys[i];
        to.order[place] = from.order[i];
    }
    return true;
}

bool log_sort(Log *log) {
    if (log->is_sorted) return true;
    const size_t count = log->sightings.count;
    Keyed sorted = {calloc(count, sizeof(uint64_t)), calloc(count, sizeof(uint32_t))};
    Keyed spare = {calloc(count, sizeof(uint64_t)), calloc(count, sizeof(uint32_t))};
    const bool good = sorted.keys && sorted.order && spare.keys && spare.order;
    for (uint32_t i = 0; good && i < count; i++) {
        /* The bits of doubles that are not negative sort as the numbers do. */
        const double since_start = fabs(log->sightings.items[i].time - log->clock.earliest);
        memcpy(&sorted.keys[i], &since_start, sizeof since_start);
        sorted.order[i] = i;
    }
    for (uint32_t shift = 0; good && shift < 64; shift += RADIX_BITS) {
        if (!sort_by_digit(sorted, spare, count, shift)) continue;
        const Keyed used = sorted;
        sorted = spare;
        spare = used;
    }
    log->order = sorted.order;
    free(sorted.keys);
    free(spare.keys);
    free(spare.order);
    return good || row_source_out_of_memory(log->rows);
}
