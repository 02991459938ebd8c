/* The calls that hand out the tail as a whole replay. None of their failures touches the recording. */
#include <errno.h>

#include "formats/convert/started.h"
#include "recorder/recorder.h"

typedef struct {
    Replacement file;
    int error;
} Saving;

static int32_t fail_save(trailback_recorder *rec, int32_t code, const char *path, const char *cause) {
    char raw[RECORDER_MESSAGE_BYTES];
    if (path) {
        text_format(raw, sizeof raw, "trailback_save: cannot write \"%.300s\": %s", path, cause);
    } else {
        text_format(raw, sizeof raw, "trailback_save: %s", cause);
    }
    text_copy_printable(rec->save_message, sizeof rec->save_message, raw);
    return code;
}

static int32_t fail_file(trailback_recorder *rec, int32_t code, const char *path, int error) {
    const ErrorCause cause = recorder_cause(error);
    return fail_save(rec, code, path, cause.text);
}

static int32_t check_tail(trailback_recorder *rec) {
    if (!rec) return TRAILBACK_ERROR_MEMORY;
    rec->save_message[0] = '\0';
    if (rec->tail.keep_ms == 0)
        return fail_save(rec, TRAILBACK_ERROR_VALUE, NULL, "the recorder was opened without keep_seconds");
    /* These can strike in the middle of a frame, or before there is a header. */
    if (rec->stopped == TRAILBACK_ERROR_MEMORY || rec->stopped == TRAILBACK_ERROR_OPEN)
        return fail_save(rec, rec->stopped, NULL, "the recording has stopped");
    return TRAILBACK_OK;
}

/* What closing the recording at its last tick would add. False when memory ran out. */
static bool list_closing(trailback_recorder *rec, Backlog *closing) {
    if (!recorder_hold_last_tick(rec, closing)) return false;
    for (size_t i = 0; i < rec->lingering.count; i++) {
        const Record despawn = {rec->lingering_until, RECORD_DESPAWN, .despawn = rec->lingering.items[i]};
        if (!backlog_add(closing, rec->allocator, &despawn)) return false;
    }
    return true;
}

/* As a trimmed replay's: it is no longer the match with that id, and it started later. */
static void spell_tail_header(const trailback_recorder *rec, TextBuffer *text) {
    ReplayHeader header = rec->header;
    Started started;
    header.id = NULL;
    header.tail_from_s = millis_to_seconds(rec->tail.from);
    if (header.started && rec->tail.from > 0)
        header.started = started_shift(header.started, rec->tail.from, &started) ? started.text : NULL;
    record_write_header(text, &header);
}

/* False when memory ran out. */
static bool spell_tail_replay(trailback_recorder *rec, TailOutput *output) {
    Backlog closing = {0};
    const bool listed = list_closing(rec, &closing);
    if (listed) {
        spell_tail_header(rec, &output->text);
        tail_spell(&rec->tail, &closing, output);
        const Millis t = closing.newest ? closing.newest->record.t : nearest_millis(rec->schedule.tick_ms);
        const Record end = {t - rec->tail.from, RECORD_END, .end = {NULL, *rec->winner ? rec->winner : NULL}};
        record_write(&output->text, &end, rec->decimals);
        buffer_add(&output->text, RECORD_LOG_END);
    }
    backlog_free(&closing, rec->allocator);
    return listed && !output->text.failed;
}

static void drain_to_file(void *context, const char *bytes, size_t size) {
    Saving *saving = context;
    if (saving->error == 0) saving->error = system_file_write(saving->file.file, bytes, size);
}

int32_t trailback_save(trailback_recorder *rec, const char *path) {
    const int32_t refusal = check_tail(rec);
    if (refusal != TRAILBACK_OK) return refusal;
    if (!path || !*path) return fail_save(rec, TRAILBACK_ERROR_VALUE, NULL, "the path is NULL or empty");
    if (rec->storage.has_file && system_path_names_file(path, rec->storage.file))
        return fail_save(rec, TRAILBACK_ERROR_VALUE, path, "it is the file being recorded");

    Saving saving = {0};
    saving.error = replacement_begin(&saving.file, path);
    if (saving.error != 0) return fail_file(rec, TRAILBACK_ERROR_OPEN, path, saving.error);
    TailOutput output = {{.allocator = rec->allocator}, rec->decimals, drain_to_file, &saving};
    const bool spelled = spell_tail_replay(rec, &output);
    if (spelled) drain_to_file(&saving, output.text.text, output.text.length);
    buffer_free(&output.text);
    const int error = replacement_end(&saving.file, spelled ? saving.error : ENOMEM);
    if (error != 0)
        return fail_file(rec, spelled ? TRAILBACK_ERROR_WRITE : TRAILBACK_ERROR_MEMORY, path, error);
    text_copy(rec->saved_path, sizeof rec->saved_path, saving.file.path);
    return TRAILBACK_OK;
}

const char *trailback_save_bytes(trailback_recorder *rec, size_t *size) {
    if (size) *size = 0;
    if (check_tail(rec) != TRAILBACK_OK) return NULL;
    TailOutput output = {.text = rec->saved_bytes, .decimals = rec->decimals};
    buffer_clear(&output.text);
    if (!spell_tail_replay(rec, &output)) {
        buffer_free(&output.text);
        fail_save(rec, TRAILBACK_ERROR_MEMORY, NULL, "out of memory");
    }
    rec->saved_bytes = output.text;
    if (size) *size = output.text.length;
    return output.text.text;
}
