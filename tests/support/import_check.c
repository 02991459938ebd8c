#include "tests/support/import_check.h"

#include <string.h>
#include <unistd.h>

#include "formats/import/reading/import.h"
#include "formats/replay/replay.h"
#include "tests/fuzz/fuzz.h"

/* A line feed, with which the seeds end, chooses the first. */
static const ImportOptions OPTIONS[] = {
    {.rate_hz = 20},
    {.rate_hz = 0},
    {.columns = "time=1,id=2,x=3,y=4", .time_unit = "ms"},
    {.states = "all", .scale_a = 2, .scale_b = -0.5, .rate_hz = 1e-3},
    {.where = {"id!=2"}, .separator = ':', .holds = true, .counts_down = true, .offset_a = 5},
    {.where = {"id=1"}, .decimal_mark = ','},
    {.axes = AXES_X_MINUS_Z, .no_inference = true, .decimal_mark = '.'},
    {.columns = "id=team+id,pos=pos,yaw=yaw", .rate_hz = 1e9},
    {.rate_hz = 64, .events_path = "the log itself"},
};

static void check_text(const char *text) {
    REQUIRE(!text || (strlen(text) <= LIMIT_NAME_BYTES && utf8_is_valid(text, strlen(text))));
}

static void check_position(Coordinates pos) {
    REQUIRE(pos.count == 0 || pos.count == 2 || pos.count == 3);
    for (size_t i = 0; i < pos.count; i++) REQUIRE(fabs(pos.values[i]) <= LIMIT_COORDINATE);
}

static void check_field(const char *name, Value value) {
    check_text(name);
    REQUIRE(name && value.type != VALUE_NULL && (value.type != VALUE_NUMBER || isfinite(value.number)));
    if (value.type == VALUE_TEXT) check_text(value.text);
}

static bool check_header(void *builder, const ReplayHeader *header) {
    REQUIRE(header->interval_s >= 0 && header->interval_s <= LIMIT_DURATION_MS / 1000.0);
    return replay_begin(builder, header);
}

static bool check_record(void *context, const Record *record) {
    ReplayBuilder *builder = context;
    REQUIRE(record->t >= builder->replay->duration && record->t <= LIMIT_DURATION_MS);
    for (size_t i = 0; record->type == RECORD_SAMPLE && i < record->sample.count; i++) {
        const SampleRow *row = &record->sample.rows[i];
        check_position(row->pos);
        REQUIRE(row->id != NOBODY && row->pos.count >= (row->has_heading ? 3 : 2) &&
                isfinite(row->heading_deg));
    }
    for (size_t i = 0; record->type == RECORD_EVENT && i < record->event.data_count; i++) {
        check_field(record->event.data[i].name, record->event.data[i].value);
    }
    if (record->type == RECORD_SPAWN) {
        check_text(record->spawn.description.name);
        check_text(record->spawn.description.team);
        check_position(record->spawn.pos);
    }
    if (record->type == RECORD_TELEPORT) check_position(record->teleport.pos);
    if (record->type == RECORD_DESPAWN) check_position(record->despawn.pos);
    if (record->type == RECORD_EVENT) check_position(record->event.pos);
    if (record->type == RECORD_STATE) check_field(record->state.name, record->state.value);
    return replay_add(builder, record);
}

void import_check(const uint8_t *data, size_t size) {
    ImportOptions options = OPTIONS[size > 0 ? (data[size - 1] ^ '\n') % COUNT_OF(OPTIONS) : 0];
    char events_path[] = "/tmp/trailback-events-XXXXXX";
    if (options.events_path) {
        const int file = mkstemp(events_path);
        REQUIRE(file >= 0 && write(file, data, size) == (ssize_t)size && close(file) == 0);
        options.events_path = events_path;
    }
    Problems problems = {0};
    Replay replay = {0};
    ReplayBuilder builder = {.replay = &replay, .file = "log", .problems = &problems};
    Source *source = source_open_memory("log", data, size, &problems);
    const RecordSink sink = {check_header, check_record, .context = &builder};
    const bool was_read =
        source && import_log(source, &options, 100000, sink, (Progress){0}, &problems, &(bool){false});
    if (options.events_path) unlink(events_path);
    REQUIRE(problems.counts[SEVERITY_ERROR] == !was_read);
    REQUIRE(problems.counts[SEVERITY_NOTE] == was_read);
    replay_free(&replay);
    source_close(source);
}
