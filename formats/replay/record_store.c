#include "formats/replay/record_store.h"

#include "formats/replay/record_scan.h"
#include "formats/replay/replay.h"
#include "formats/replay/sample_scan.h"

#define RECORDS_BETWEEN_REPORTS 1024

typedef struct StoredRecord {
    Millis t;
    size_t arrival;
    int64_t line;
    const char *json;
    size_t length;
} StoredRecord;

bool record_store_add(RecordStore *store, const Record *record, Problems *problems) {
    if (record->type == RECORD_SAMPLE) store->sample_count += record->sample.count;
    if (!replay_allows_samples(store->sample_count, store->max_samples, store->file, record->line,
                               problems)) {
        return false;
    }
    char *json = arena_allocate(&store->texts, record->json_length + 1 + DIRECT_PADDING);
    if (json)
        memset((char *)memcpy(json, record->json, record->json_length) + record->json_length, 0,
               1 + DIRECT_PADDING);
    const StoredRecord stored = {record->t, store->records.count, record->line, json, record->json_length};
    return (json && ARRAY_PUSH(store->records, stored)) || problems_out_of_memory(problems, store->file);
}

static int compare_records(const void *first, const void *second) {
    const StoredRecord *a = first, *b = second;
    return a->t != b->t ? COMPARE(a->t, b->t) : COMPARE(a->arrival, b->arrival);
}

static bool play_one(const StoredRecord *stored, RecordRoom *room, RecordSink sink, const char *file,
                     Problems *problems) {
    Record record;
    cJSON *tree = NULL;
    int64_t last_line = stored->line;
    arena_clear(&room->texts);
    bool parsed = record_scan(stored->json, room, &record, &last_line) > 0;
    if (!parsed) {
        JsonOutcome outcome;
        Problems told_already = {0};
        tree = json_parse(stored->json, stored->length, (JsonOptions){0}, &outcome);
        Fields fields = {.object = tree, .problems = &told_already};
        record_parse(&fields, room, &record);
        parsed = fields.verdict == VERDICT_GOOD;
    }
    parsed = parsed && (sink.takes_compact_rows || sample_spell_out(&record, room));
    record.line = stored->line;
    record.json = stored->json;
    record.json_length = stored->length;
    /* It parsed once, so only memory can have stopped it now. */
    const bool played = parsed ? sink.record(sink.context, &record) : problems_out_of_memory(problems, file);
    cJSON_Delete(tree);
    return played;
}

bool record_store_play(RecordStore *store, RecordSink sink, Progress progress, Problems *problems) {
    ARRAY_SORT(store->records, compare_records);
    RecordRoom room = {0};
    bool played = true;
    for (size_t i = 0; played && i < store->records.count; i++) {
        const bool goes_on = i % RECORDS_BETWEEN_REPORTS > 0 ||
                             progress_report(progress, (double)i / (double)store->records.count);
        played = goes_on ? play_one(&store->records.items[i], &room, sink, store->file, problems)
                         : problems_fail(problems, store->file, 0, "loading was cancelled");
    }
    record_room_free(&room);
    return played;
}

void record_store_free(RecordStore *store) {
    ARRAY_FREE(store->records);
    arena_free(&store->texts);
    store->sample_count = 0;
}
