/* Any bytes load or fail with a message. What loads can be asked about, and converts to a replay that reads
 * back whole and the same, to a clip that reads back whole, and to a table. */
#include <string.h>

#include "formats/convert/csv_writer.h"
#include "formats/convert/replay_writer.h"
#include "formats/convert/trim.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/replay_samples.h"

static void require_printable(void *context, Severity severity, const char *message) {
    (void)context;
    (void)severity;
    REQUIRE(utf8_is_valid(message, strlen(message)));
    for (; *message; message++) REQUIRE((uint8_t)*message >= ' ');
}

static void pour(Source *source, RecordSink sink) {
    Problems problems = {0};
    REQUIRE(load_records(source, &(LoadOptions){0}, sink, &(LoadOutcome){0}, &problems));
}

/* False if the text was too long to stay in memory. */
static bool read_back(ReplayWriter *writer, Replay *replay) {
    const ConvertOutput *output = writer->output;
    if (ftell(output->scratch) > 0) return false;
    replay_writer_finish(writer);
    Problems problems;
    REQUIRE(sample_load(replay, output->text.text, output->text.length, &problems) && replay->complete);
    REQUIRE(problems.counts[SEVERITY_DEPARTURE] == 0);
    return true;
}

static void convert(Source *source, const Replay *replay, Problems *problems) {
    ConvertOutput output = {.path = "-", .problems = problems};
    ReplayWriter writer = {.output = &output, .flat_axes = replay->flat_axes};
    Replay again = {0};
    pour(source, replay_writer_sink(&writer));
    if (read_back(&writer, &again)) REQUIRE(sample_replays_equal(replay, &again));
    replay_free(&again);

    Trim trim = {replay, replay->duration / 3, replay->duration / 2, replay_writer_sink(&writer),
                 .problems = problems};
    pour(source, trim_sink(&trim));
    REQUIRE(trim_finish(&trim));
    if (read_back(&writer, &again)) REQUIRE(again.duration == trim.to - trim.from);
    replay_free(&again);
    trim_free(&trim);

    CsvWriter csv = {.output = &output, .flat_axes = replay->flat_axes};
    pour(source, csv_writer_sink(&csv));
    csv_writer_free(&csv);
    convert_output_close(&output);
}

static void ask(const Replay *replay, Millis t) {
    for (size_t i = 0; i < replay->entities.count; i++) {
        const Pose pose = entity_pose(&replay->entities.items[i], t);
        REQUIRE(!pose.placed || isfinite(pose.pos.x + pose.pos.y + pose.pos.z));
        REQUIRE(isnan(pose.heading_deg) || (pose.heading_deg >= 0 && pose.heading_deg < 360));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Problems problems = {.listener = require_printable};
    Source *source = source_open_memory("match.json", data, size, &problems);
    if (source && load_identify(source) == CONTENT_REPLAY) {
        Replay replay = {0};
        const bool loaded = load_replay(&replay, source, &(LoadOptions){0}, &problems);
        REQUIRE(loaded == (problems.counts[SEVERITY_ERROR] == 0));
        REQUIRE(!loaded || replay.complete || problems.counts[SEVERITY_WARNING] > 0);
        for (Millis part = 0; part <= 3; part++) ask(&replay, replay.duration * part / 3);
        if (loaded) convert(source, &replay, &problems);
        replay_free(&replay);
    }
    source_close(source);
    return 0;
}
