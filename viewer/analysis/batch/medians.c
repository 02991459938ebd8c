#include "viewer/analysis/batch/medians.h"

#include <math.h>

#include "formats/base/array.h"
#include "formats/platform/platform.h"

typedef struct {
    uint32_t set;
    int32_t t;
} Entry;

/* Each set's two middle values are found a digit at a time, with a pass over the file for each digit. */
#define DIGIT_BITS 4
#define DIGITS (1U << DIGIT_BITS)

typedef struct {
    uint32_t known;        /* the digits found so far */
    size_t rank;           /* among the times that begin with them */
    size_t counts[DIGITS]; /* of those times, by their next digit */
} Middle;

typedef struct {
    Middle middles[2];
    size_t count;
} Set;

bool medians_add(Medians *medians, uint32_t set, Millis t) {
    if (!medians->scratch) medians->scratch = platform_open_scratch();
    return medians->scratch && fwrite(&(Entry){set, (int32_t)t}, sizeof(Entry), 1, medians->scratch) == 1;
}

static bool count_digits(FILE *file, Set *sets, int32_t shift) {
    if (fflush(file) != 0 || !platform_seek(file, 0)) return false;
    for (Entry entry; fread(&entry, sizeof entry, 1, file) == 1;) {
        const uint32_t digits = (uint32_t)((int64_t)entry.t - INT32_MIN) >> shift;
        Set *set = &sets[entry.set];
        set->count += shift == 32 - DIGIT_BITS;
        for (size_t i = 0; i < COUNT_OF(set->middles); i++) {
            set->middles[i].counts[digits % DIGITS] += digits / DIGITS == set->middles[i].known;
        }
    }
    return !ferror(file);
}

static void take_digit(Middle *middle) {
    uint32_t digit = 0;
    while (digit + 1 < DIGITS && middle->rank >= middle->counts[digit])
        middle->rank -= middle->counts[digit++];
    *middle = (Middle){.known = middle->known * DIGITS + digit, .rank = middle->rank};
}

bool medians_find(Medians *medians, double *seconds, size_t count) {
    Set *sets = calloc(count + 1, sizeof *sets);
    bool going = sets != NULL;
    for (int32_t shift = 32 - DIGIT_BITS; going && medians->scratch && shift >= 0; shift -= DIGIT_BITS) {
        going = count_digits(medians->scratch, sets, shift);
        for (size_t i = 0; i < 2 * count; i++) {
            Set *set = &sets[i / 2];
            if (set->count == 0) continue;
            if (shift == 32 - DIGIT_BITS) set->middles[i % 2].rank = (set->count - 1 + i % 2) / 2;
            take_digit(&set->middles[i % 2]);
        }
    }
    for (size_t i = 0; going && i < count; i++) {
        const double middle = ((double)sets[i].middles[0].known + sets[i].middles[1].known) / 2;
        seconds[i] = sets[i].count > 0 ? (middle + INT32_MIN) / 1000 : NAN;
    }
    free(sets);
    return going;
}

void medians_free(Medians *medians) {
    if (medians->scratch) fclose(medians->scratch);
    medians->scratch = NULL;
}
