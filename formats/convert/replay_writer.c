#include "formats/convert/replay_writer.h"

#include <stdlib.h>

#include "formats/json/json.h"
#include "formats/replay/record_writer.h"

/* Keeps the longest possible sample well within the limit on a record's size. */
#define MOST_ROWS_A_RECORD 100000

static bool begin(void *context, const ReplayHeader *header) {
    ReplayWriter *writer = context;
    writer->has_records = false;
    if (!convert_output_start(writer->output)) return false;
    record_write_header(&writer->output->text, header);
    return convert_output_drain(writer->output);
}

/* False if a text in it may be one that the reader mended, or one that could steer a terminal. */
static bool is_surely_clean(const char *json, size_t length) {
    for (size_t i = 0; i < length; i++) {
        const bool is_plain = json[i] >= ' ' && json[i] <= '~' && json[i] != '\\';
        if (!is_plain && json[i] != '\n' && json[i] != '\r') return false;
    }
    return true;
}

static void write_as_spelled(TextBuffer *text, const Record *record) {
    if (is_surely_clean(record->json, record->json_length)) {
        json_write_compact(text, record->json, record->json_length);
        return;
    }
    JsonOutcome outcome;
    cJSON *tree = json_parse(record->json, record->json_length, (JsonOptions){0}, &outcome);
    json_write_tree(text, tree);
    text->failed |= !tree;
    cJSON_Delete(tree);
}

static bool write_line(ReplayWriter *writer, const Record *record) {
    TextBuffer *text = &writer->output->text;
    if (writer->has_records) buffer_add(text, RECORD_SEPARATOR);
    writer->has_records = true;
    if (record->json) {
        write_as_spelled(text, record);
    } else {
        record_write(text, record, DECIMALS_EXACT);
    }
    return convert_output_drain(writer->output);
}

/* A row can spell a heading only after three coordinates. */
static bool write_rows(ReplayWriter *writer, Millis t, const SampleRow *given, size_t count) {
    SampleRow *rows = malloc((count + 1) * sizeof *rows);
    if (!rows) return problems_out_of_memory(writer->output->problems, writer->output->path);
    for (size_t i = 0; i < count; i++) {
        rows[i] = given[i];
        if (rows[i].has_heading) {
            rows[i].pos = coordinates_from_world(coordinates_to_world(rows[i].pos, writer->flat_axes));
        }
    }
    const bool written = write_line(
        writer, &(Record){.t = t, .type = RECORD_SAMPLE, .sample = {.rows = rows, .count = count}});
    free(rows);
    return written;
}

static bool write_record(void *context, const Record *record) {
    ReplayWriter *writer = context;
    if (record->json || record->type != RECORD_SAMPLE || record->sample.count == 0) {
        return write_line(writer, record);
    }
    for (size_t done = 0; done < record->sample.count; done += MOST_ROWS_A_RECORD) {
        const size_t left = record->sample.count - done;
        const size_t count = left < MOST_ROWS_A_RECORD ? left : MOST_ROWS_A_RECORD;
        if (!write_rows(writer, record->t, record->sample.rows + done, count)) return false;
    }
    return true;
}

RecordSink replay_writer_sink(ReplayWriter *writer) {
    return (RecordSink){begin, write_record, .context = writer};
}

void replay_writer_finish(ReplayWriter *writer) {
    buffer_add(&writer->output->text, &RECORD_LOG_END[writer->has_records ? 0 : 1]);
}
