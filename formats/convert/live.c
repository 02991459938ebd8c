#include "formats/convert/live.h"

#include <errno.h>
#include <string.h>

#include "formats/base/repeat_filter.h"
#include "formats/platform/platform.h"
#include "formats/replay/record_store.h"
#include "formats/replay/replay_reader.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define MARK_BYTES 3

/* Bytes that were read, kept to notice a file that is emptied and written anew between two polls. */
typedef struct {
    char bytes[256];
    int64_t offset;
    size_t size;
} Excerpt;

/* What is known of one file, forgotten when another takes its name. */
typedef struct {
    FILE *file;
    uint64_t identity;
    int64_t offset;
    Excerpt head, tail;
    RepeatFilter filter;
    ReplayReader *reader;
    bool has_begun, has_failed;
    /* Once the file has proved unsorted, every record is kept, so that it need not be read yet again. */
    bool keeps_records, needs_rebuild, was_rebuilt;
    RecordStore store;
} Recording;

struct LiveFile {
    Path path;
    size_t max_samples;
    Axes fallback_axes;
    FileFacts facts; /* at the last poll */
    Recording recording;
};

LiveFile *live_open(const char *path, const LoadOptions *options) {
    LiveFile *live = calloc(1, sizeof *live);
    if (!live) return NULL;
    live->path = path_from(path);
    live->max_samples = options->max_samples;
    live->fallback_axes = options->fallback_axes;
    return live;
}

static void forget(Recording *recording) {
    record_store_free(&recording->store);
    replay_reader_close(recording->reader);
    if (recording->file) fclose(recording->file);
    *recording = (Recording){0};
}

void live_close(LiveFile *live) {
    if (live) forget(&live->recording);
    free(live);
}

static size_t read_at(FILE *file, int64_t offset, char *buffer, size_t size) {
    clearerr(file);
    return platform_seek(file, offset) ? fread(buffer, 1, size, file) : 0;
}

static bool still_holds(FILE *file, const Excerpt *excerpt) {
    char now[sizeof excerpt->bytes];
    return read_at(file, excerpt->offset, now, excerpt->size) == excerpt->size &&
           memcmp(now, excerpt->bytes, excerpt->size) == 0;
}

static bool was_replaced(const Recording *recording, FileFacts facts) {
    return facts.identity != recording->identity || facts.size < recording->offset ||
           !still_holds(recording->file, &recording->head) || !still_holds(recording->file, &recording->tail);
}

static void remember(Recording *recording, const char *bytes, size_t count) {
    Excerpt *head = &recording->head, *tail = &recording->tail;
    if (head->offset + (int64_t)head->size == recording->offset) {
        const size_t room = sizeof head->bytes - head->size, taken = count < room ? count : room;
        memcpy(head->bytes + head->size, bytes, taken);
        head->size += taken;
    }
    recording->offset += (int64_t)count;
    tail->size = count < sizeof tail->bytes ? count : sizeof tail->bytes;
    tail->offset = recording->offset - (int64_t)tail->size;
    memcpy(tail->bytes, bytes + count - tail->size, tail->size);
}

/* Stops at the size that this poll found, so that a fast writer cannot keep the viewer in here. */
static bool read_new_bytes(void *context, char *buffer, size_t size, size_t *count) {
    LiveFile *live = context;
    Recording *recording = &live->recording;
    const int64_t left = live->facts.size - recording->offset;
    if (left <= 0) return true;
    *count = read_at(recording->file, recording->offset, buffer, (int64_t)size < left ? size : (size_t)left);
    if (*count > 0) remember(recording, buffer, *count);
    return !ferror(recording->file) ||
           problems_fail(recording->filter.outlet, live->path.text, 0, "cannot read it: %s", strerror(errno));
}

static bool read_from_top(LiveFile *live, Problems *problems) {
    Recording *recording = &live->recording;
    Excerpt *head = &recording->head;
    head->size = read_at(recording->file, 0, head->bytes, MARK_BYTES);
    if (head->size == MARK_BYTES && (strchr("\x1f\xfe\xff", head->bytes[0]) || head->bytes[1] == '\0')) {
        return problems_fail(problems, live->path.text, 0,
                             "a live file must be plain UTF-8, not gzip or UTF-16; open it without --live");
    }
    head->size = memcmp(head->bytes, BYTE_ORDER_MARK, MARK_BYTES) == 0 ? MARK_BYTES : 0;
    recording->offset = (int64_t)head->size;
    replay_reader_close(recording->reader);
    recording->reader = replay_reader_open((TextInput){read_new_bytes, live}, true, live->path.text,
                                           repeat_filter_rewind(&recording->filter, problems));
    return recording->reader || problems_out_of_memory(problems, live->path.text);
}

static bool open_recording(LiveFile *live, Problems *problems) {
    Recording *recording = &live->recording;
    recording->file = platform_open_regular(live->path.text, problems);
    if (!recording->file) return false;
    /* A buffer would go on showing what an overwritten file used to hold. */
    setvbuf(recording->file, NULL, _IONBF, 0);
    recording->identity = platform_open_file_facts(recording->file).identity;
    recording->store = (RecordStore){.file = live->path.text, .max_samples = live->max_samples};
    return read_from_top(live, problems);
}

static bool schedule_rebuild(LiveFile *live, Problems *problems) {
    Recording *recording = &live->recording;
    recording->needs_rebuild = true;
    if (recording->keeps_records) return true;
    recording->keeps_records = true;
    return read_from_top(live, problems);
}

static bool rebuild(Recording *recording, ReplayBuilder builder) {
    Replay *shown = builder.replay, rebuilt = {0};
    builder.replay = &rebuilt;
    recording->needs_rebuild = false;
    recording->was_rebuilt = true;
    const bool built =
        replay_begin(&builder, replay_reader_header(recording->reader)) &&
        record_store_play(&recording->store, replay_sink(&builder), (Progress){0}, builder.problems);
    replay_free(built ? shown : &rebuilt);
    if (built) *shown = rebuilt;
    return built;
}

static bool take_record(LiveFile *live, ReplayBuilder *builder, const Record *record) {
    Recording *recording = &live->recording;
    if (recording->keeps_records && !record_store_add(&recording->store, record, builder->problems))
        return false;
    if (record->t < builder->replay->duration) return schedule_rebuild(live, builder->problems);
    return recording->needs_rebuild || replay_add(builder, record);
}

static LiveChange catch_up(LiveFile *live, ReplayBuilder *builder) {
    Recording *recording = &live->recording;
    LiveChange change = LIVE_UNCHANGED;
    for (ReadStep step = READ_RECORD; step != READ_WAITING;) {
        Record record;
        step = replay_reader_next(recording->reader, &record);
        bool taken = step != READ_FAILED;
        if (step == READ_RECORD) {
            taken = take_record(live, builder, &record);
            if (change == LIVE_UNCHANGED) change = LIVE_GREW;
        } else if (step == READ_HEADER && !recording->has_begun) {
            taken = replay_begin(builder, replay_reader_header(recording->reader));
            recording->has_begun = true;
            change = LIVE_RESTARTED;
        } else if (step == READ_LATE_HEADER) {
            taken = schedule_rebuild(live, builder->problems);
            change = LIVE_RESTARTED;
        }
        if (!taken) return LIVE_FAILED;
    }
    return recording->needs_rebuild && !rebuild(recording, *builder) ? LIVE_FAILED : change;
}

static LiveChange read_changes(LiveFile *live, Replay *replay, Problems *problems) {
    Recording *recording = &live->recording;
    if (!recording->file && !open_recording(live, problems)) return LIVE_FAILED;
    recording->filter.outlet = problems;
    ReplayBuilder builder = {replay, live->path.text, problems, live->max_samples, live->fallback_axes};
    const bool was_closed = replay_reader_is_closed(recording->reader);
    const LiveChange change = catch_up(live, &builder);
    if (change == LIVE_FAILED || !recording->has_begun) return change;
    const bool is_closed = replay_reader_is_closed(recording->reader);
    replay->complete = is_closed && replay_reader_damage_count(recording->reader) == 0;
    return change == LIVE_UNCHANGED && is_closed != was_closed ? LIVE_GREW : change;
}

LiveChange live_poll(LiveFile *live, Replay *replay, Problems *problems) {
    Recording *recording = &live->recording;
    const FileFacts before = live->facts, facts = platform_file_facts(live->path.text);
    const bool looks_the_same = facts.identity == before.identity && facts.size == before.size &&
                                facts.modified_unix_ms == before.modified_unix_ms;
    live->facts = facts;
    recording->was_rebuilt = false;
    if (facts.kind == FILE_MISSING || looks_the_same) return LIVE_UNCHANGED;
    if (!recording->file || was_replaced(recording, facts)) forget(recording);
    if (recording->has_failed || (facts.kind == FILE_REGULAR && facts.size < MARK_BYTES))
        return LIVE_UNCHANGED;
    const LiveChange change = read_changes(live, replay, problems);
    recording->has_failed = change == LIVE_FAILED;
    return change;
}

bool live_was_rebuilt(const LiveFile *live) {
    return live->recording.was_rebuilt;
}
