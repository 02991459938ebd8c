/* Letters for builds that have no libunistring, from tables that tables.py writes. */
#include "formats/platform/own_letters/tables.h"
#include "formats/platform/platform.h"

static uint32_t look_up(const LetterTable *table, uint32_t letter, uint32_t accent, uint32_t otherwise) {
    for (size_t low = 0, high = table->count; low < high;) {
        const size_t middle = (low + high) / 2;
        const LetterRow row = table->rows[middle];
        if (row.letter == letter && row.accent == accent) return row.result;
        if (row.letter < letter || (row.letter == letter && row.accent < accent)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return otherwise;
}

uint32_t platform_fold_letter(uint32_t letter) {
    return look_up(&FOLDED_LETTERS, letter, 0, letter);
}

uint32_t platform_compose(uint32_t letter, uint32_t accent) {
    return look_up(&COMPOSED_LETTERS, letter, accent, 0);
}
