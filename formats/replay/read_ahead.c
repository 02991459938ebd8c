#include "formats/replay/read_ahead.h"

#include "formats/platform/platform.h"
#include "formats/replay/record_scan.h"

/* A short file is done before threads would pay, and many of them are read side by side anyway. */
#define BYTES_READ_ALONE ((size_t)1 << 20)
/* Small enough that a batch's records are still in the cache when their turn comes. */
#define PIECE_BYTES ((size_t)16 << 10)
#define PIECES 32
#define BATCH_BYTES (PIECES * PIECE_BYTES)
/* With more, they only wait for the one thread that builds the replay. */
#define MOST_WORKERS 4

/* The records that start in one piece of a batch. Each is on cache lines of its own. */
typedef struct {
    ARRAY(ScannedRecord) records;
    RecordRoom room; /* whose `texts` hold the records' lists too */
    char gap[64];
} Piece;

typedef struct {
    char *text;
    size_t size;
    Piece pieces[PIECES];
} Batch;

struct ReadAhead {
    TextInput input;
    size_t read_alone;
    Workers *workers; /* once they are started, `coming` is always being scanned */
    Batch batches[2], *present, *coming;
    size_t given;       /* of the present batch's text */
    size_t piece, next; /* no record before this one will be asked for */
};

ReadAhead *read_ahead_open(TextInput input) {
    ReadAhead *ahead = calloc(1, sizeof *ahead);
    if (!ahead) return NULL;
    ahead->input = input;
    ahead->present = &ahead->batches[0];
    ahead->coming = &ahead->batches[1];
    return ahead;
}

/* The next record would overwrite them. A level is rare and large, and is left to the reader. */
static bool keep_lists(Record *record, Arena *storage) {
    SampleRecord *sample = &record->sample;
    EventRecord *event = &record->event;
    ShapeRecord *shape = &record->shape;
    switch (record->type) {
    case RECORD_SAMPLE:
        if (sample->compact_rows)
            return (sample->compact_rows =
                        arena_copy(storage, sample->compact_rows, sample->count * sizeof(CompactRow)));
        return (sample->rows = arena_copy(storage, sample->rows, sample->count * sizeof *sample->rows));
    case RECORD_EVENT:
        return (event->data = arena_copy(storage, event->data, event->data_count * sizeof *event->data));
    case RECORD_SHAPE:
        return !shape->points || (shape->points = arena_copy(storage, shape->points,
                                                             shape->point_count * sizeof *shape->points));
    default: return record->type != RECORD_LEVEL;
    }
}

/* Any brace may start a record. One that is within another gives nothing, or what nobody asks for. */
static void scan_piece(void *context, size_t number, size_t worker) {
    (void)worker;
    Batch *batch = context;
    Piece *piece = &batch->pieces[number];
    piece->records.count = 0;
    arena_clear(&piece->room.texts);
    const size_t end = (number + 1) * PIECE_BYTES < batch->size ? (number + 1) * PIECE_BYTES : batch->size;
    for (size_t at = number * PIECE_BYTES; at < end;) {
        if (batch->text[at] != '{') {
            at++;
            continue;
        }
        if (!ARRAY_RESERVE(piece->records, piece->records.count + 1)) return;
        ScannedRecord *scanned = &piece->records.items[piece->records.count];
        scanned->start = at;
        scanned->line_ends = 0;
        scanned->length = record_scan(batch->text + at, &piece->room, &scanned->record, &scanned->line_ends);
        piece->records.count += scanned->length > 0 && keep_lists(&scanned->record, &piece->room.texts);
        at += scanned->length > 0 ? scanned->length : 1;
    }
}

static bool fill(ReadAhead *ahead, Batch *batch) {
    batch->size = 0;
    const bool was_read = ahead->input.read(ahead->input.context, batch->text, BATCH_BYTES, &batch->size);
    memset(batch->text + batch->size, 0, 1 + DIRECT_PADDING);
    return was_read;
}

/* The spent batch is filled before the other is waited for, so that the workers are idle only briefly. */
static bool turn(ReadAhead *ahead) {
    Batch *spent = ahead->present;
    const bool was_read = fill(ahead, spent);
    workers_finish(ahead->workers);
    workers_post(ahead->workers, PIECES, scan_piece, spent);
    ahead->present = ahead->coming;
    ahead->coming = spent;
    ahead->given = ahead->piece = ahead->next = 0;
    return was_read;
}

/* On one core, or without threads or memory, the reader goes on alone. */
static bool start(ReadAhead *ahead) {
    const size_t cores = platform_core_count();
    if (cores == 1) return true;
    for (size_t i = 0; i < COUNT_OF(ahead->batches); i++) {
        if (!(ahead->batches[i].text = malloc(BATCH_BYTES + 1 + DIRECT_PADDING))) return true;
    }
    ahead->workers = workers_create(cores < MOST_WORKERS ? cores : MOST_WORKERS);
    if (!ahead->workers) return true;
    const bool was_read = fill(ahead, ahead->coming);
    workers_post(ahead->workers, PIECES, scan_piece, ahead->coming);
    return was_read;
}

static bool read_text(void *context, char *buffer, size_t size, size_t *count) {
    ReadAhead *ahead = context;
    if (!ahead->workers) {
        const bool was_short = ahead->read_alone < BYTES_READ_ALONE;
        if (!ahead->input.read(ahead->input.context, buffer, size, count)) return false;
        ahead->read_alone += *count;
        return !was_short || ahead->read_alone < BYTES_READ_ALONE || start(ahead);
    }
    /* It stops at the end of a batch, whose records the reader has yet to ask for. But a reader that wants
     * more than a batch is within one long record, and starts that over each time. */
    *count = 0;
    do {
        if (ahead->given == ahead->present->size && !turn(ahead)) return false;
        const size_t left = ahead->present->size - ahead->given,
                     part = left < size - *count ? left : size - *count;
        memcpy(buffer + *count, ahead->present->text + ahead->given, part);
        ahead->given += part;
        *count += part;
    } while (size > BATCH_BYTES && *count < size && ahead->present->size > 0);
    return true;
}

TextInput read_ahead_text(ReadAhead *ahead) {
    return (TextInput){read_text, ahead};
}

const ScannedRecord *read_ahead_find(ReadAhead *ahead, size_t unused) {
    if (unused > ahead->given) return NULL;
    const size_t start = ahead->given - unused;
    assert(start / PIECE_BYTES >= ahead->piece);
    if (start / PIECE_BYTES != ahead->piece) ahead->next = 0;
    ahead->piece = start / PIECE_BYTES;
    const Piece *piece = &ahead->present->pieces[ahead->piece];
    for (; ahead->next < piece->records.count; ahead->next++) {
        const ScannedRecord *scanned = &piece->records.items[ahead->next];
        if (scanned->start >= start) return scanned->start == start ? scanned : NULL;
    }
    return NULL;
}

void read_ahead_close(ReadAhead *ahead) {
    if (!ahead) return;
    if (ahead->workers) workers_finish(ahead->workers);
    workers_destroy(ahead->workers);
    for (size_t i = 0; i < COUNT_OF(ahead->batches); i++) {
        Batch *batch = &ahead->batches[i];
        for (Piece *piece = batch->pieces; piece < batch->pieces + PIECES; piece++) {
            ARRAY_FREE(piece->records);
            record_room_free(&piece->room);
        }
        free(batch->text);
    }
    free(ahead);
}
