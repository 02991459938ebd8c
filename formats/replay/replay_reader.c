#include "formats/replay/replay_reader.h"

#include <assert.h>

#include "formats/replay/replay_reader_state.h"

static Move (*const PHASES[PHASE_COUNT])(ReplayReader *reader) = {
    [PHASE_START] = reader_start,
    [PHASE_KEY] = reader_key,
    [PHASE_COLON] = reader_colon,
    [PHASE_VALUE] = reader_value,
    [PHASE_AFTER_VALUE] = reader_after_value,
    [PHASE_LOG] = reader_log,
    [PHASE_SEEKING] = reader_seek,
    [PHASE_CLOSED] = reader_closed,
    [PHASE_IGNORING] = reader_ignore,
};

ReplayReader *replay_reader_open(TextInput input, bool growing, const char *file, Problems *problems) {
    ReplayReader *reader = malloc(sizeof *reader);
    if (!reader) return NULL;
    ReadAhead *ahead = growing ? NULL : read_ahead_open(input);
    *reader = (ReplayReader){text_window_open(ahead ? read_ahead_text(ahead) : input), ahead, .file = file,
                             .problems = problems, .growing = growing};
    reader->members = cJSON_CreateObject();
    if (reader->members) return reader;
    replay_reader_close(reader);
    return NULL;
}

void replay_reader_close(ReplayReader *reader) {
    if (!reader) return;
    record_room_free(&reader->room);
    cJSON_Delete(reader->tree);
    parsed_header_free(&reader->parsed);
    cJSON_Delete(reader->late_members);
    cJSON_Delete(reader->members);
    cJSON_Delete(reader->key);
    text_window_close(&reader->window);
    read_ahead_close(reader->ahead);
    free(reader);
}

Move reader_fail(ReplayReader *reader, int64_t line, const char *cause) {
    problems_fail(reader->problems, reader->file, line, "%s", cause);
    return MOVE_FAILED;
}

bool reader_lacks(const ReplayReader *reader, size_t count) {
    return !reader->at_end && text_window_size(&reader->window) < count;
}

static Move finish(ReplayReader *reader) {
    const TextWindow *window = &reader->window;
    const int64_t last_line = window->line - (window->starts_line && window->line > 1);
    reader->finished = true;
    if (!reader->has_log) {
        return reader_fail(reader, last_line, "the replay is cut off inside its header, before any record");
    }
    if (reader->is_closed) return MOVE_ON;
    if (reader->damage.has_followers) reader_report_damage(reader);
    const Move move = reader_settle_header(reader);
    if (move == MOVE_FAILED) return move;
    problems_warn(
        reader->problems, reader->file, reader->damage.is_held ? reader->damage.line : last_line,
        "the replay is cut off here; every whole record was read, and `trailback convert` repairs it");
    return move;
}

static Move feed(ReplayReader *reader, bool *is_waiting) {
    if (reader->at_end) return finish(reader);
    const Refill refill = text_window_refill(&reader->window);
    if (refill == REFILL_FAILED) return MOVE_FAILED;
    if (refill == REFILL_OUT_OF_MEMORY) return reader_fail(reader, reader->window.line, "out of memory");
    *is_waiting = refill == REFILL_DRY && reader->growing;
    reader->at_end = refill == REFILL_DRY && !reader->growing;
    return MOVE_ON;
}

ReadStep replay_reader_next(ReplayReader *reader, Record *record) {
    static const ReadStep STEPS[] = {[MOVE_HEADER] = READ_HEADER,
                                     [MOVE_RECORD] = READ_RECORD,
                                     [MOVE_LATE_HEADER] = READ_LATE_HEADER,
                                     [MOVE_FAILED] = READ_FAILED};
    reader->record = record;
    while (!reader->finished) {
        bool is_waiting = false;
        Move move = text_window_skip_space(&reader->window) ? PHASES[reader->phase](reader) : MOVE_STARVED;
        if (move == MOVE_STARVED) move = feed(reader, &is_waiting);
        if (is_waiting) return READ_WAITING;
        assert(reader->phase < PHASE_COUNT && move != MOVE_STARVED);
        if (move != MOVE_ON) return STEPS[move];
    }
    return READ_END;
}

const ReplayHeader *replay_reader_header(const ReplayReader *reader) {
    return &reader->parsed.header;
}

bool replay_reader_is_closed(const ReplayReader *reader) {
    return reader->is_closed;
}

size_t replay_reader_damage_count(const ReplayReader *reader) {
    return reader->damage_count;
}
