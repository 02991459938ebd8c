#include "formats/replay/sample_scan.h"

#include "formats/base/limits.h"
#include "formats/json/direct.h"

static const char *scan_row(const char *at, SampleRow *row, int64_t *line) {
    *row = (SampleRow){0};
    uint8_t count = 0;
    for (DirectWalk walk = direct_open(&at, '[', line); direct_next(&walk, &at); count++) {
        if (count > 4) return NULL;
        at = count == 0 ? direct_index(at, &row->id)
                        : direct_number(at, count < 4 ? &row->pos.values[count - 1] : &row->heading_deg);
    }
    row->has_heading = count == 5;
    row->pos.count = count == 3 ? 2 : 3;
    const double *values = row->pos.values;
    return count >= 3 &&
                   greater(fabs(values[0]), greater(fabs(values[1]), fabs(values[2]))) <= LIMIT_COORDINATE
               ? at
               : NULL;
}

__attribute__((always_inline)) static inline const char *scan_item(const char *at, int32_t *thousandths) {
    return at && *at == ',' ? direct_thousandths(at + 1, thousandths) : NULL;
}

static inline const char *scan_compact_row(const char *at, CompactRow *row) {
    *row = (CompactRow){.count = 2};
    at = *at == '[' ? direct_index(at + 1, &row->id) : NULL;
    at = scan_item(scan_item(at, &row->thousandths[0]), &row->thousandths[1]);
    if (!at || *at == ']') return at ? at + 1 : NULL;
    row->count = 3;
    at = scan_item(at, &row->thousandths[2]);
    if (!at || *at == ']') return at ? at + 1 : NULL;
    row->count = 4;
    at = scan_item(at, &row->thousandths[3]);
    return at && *at == ']' ? at + 1 : NULL;
}

/* As a recorder writes them, with no white space. */
static const char *scan_compact_rows(const char *at, RecordRoom *room, SampleRecord *sample) {
    size_t count = 0;
    for (char before = '['; *at == before; before = ',', count++) {
        if (!ARRAY_RESERVE(room->compact_rows, count + 1)) return NULL;
        at = scan_compact_row(at + 1, &room->compact_rows.items[count]);
        if (!at) return NULL;
    }
    *sample = (SampleRecord){.count = count, .compact_rows = room->compact_rows.items};
    return count > 0 && *at == ']' ? at + 1 : NULL;
}

const char *sample_scan(const char *at, RecordRoom *room, SampleRecord *sample, int64_t *line) {
    const char *after = scan_compact_rows(at, room, sample);
    if (after) return after;
    size_t count = 0;
    for (DirectWalk walk = direct_open(&at, '[', line); direct_next(&walk, &at); count++) {
        if (!ARRAY_RESERVE(room->rows, count + 1)) return NULL;
        at = scan_row(at, &room->rows.items[count], line);
    }
    *sample = (SampleRecord){.rows = room->rows.items, .count = count};
    return at;
}

bool sample_spell_out(Record *record, RecordRoom *room) {
    const SampleRecord sample = record->sample;
    if (record->type != RECORD_SAMPLE || !sample.compact_rows) return true;
    if (!ARRAY_RESERVE(room->rows, sample.count)) return false;
    for (size_t i = 0; i < sample.count; i++)
        room->rows.items[i] = compact_row_spelled_out(&sample.compact_rows[i]);
    record->sample = (SampleRecord){.rows = room->rows.items, .count = sample.count};
    return true;
}
