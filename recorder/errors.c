/* What went wrong, kept for the game to ask about. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "recorder/recorder.h"

static const char *const CODE_MEANINGS[] = {
    [TRAILBACK_OK] = "no error",
    [TRAILBACK_ERROR_MEMORY] = "out of memory",
    [TRAILBACK_ERROR_OPEN] = "the replay could not be created",
    [TRAILBACK_ERROR_WRITE] = "the replay could not be written",
    [TRAILBACK_ERROR_VALUE] = "an invalid value was left out",
    [TRAILBACK_ERROR_CLOCK] = "a tick's time was not finite, or was past what a replay can hold",
    [TRAILBACK_ERROR_LIMIT] =
        "too many different ids to open whole; `trailback convert --from/--to` rescues parts",
};

void recorder_report(trailback_recorder *rec, int32_t code, const char *format, ...) {
    if (rec->first_error != 0) return;
    rec->first_error = code;
    rec->save_message[0] = '\0';
    char raw[RECORDER_MESSAGE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(raw, sizeof raw, format, values);
    va_end(values);
    /* It can quote a player's text, and games print it. */
    text_copy_printable(rec->message, sizeof rec->message, raw);
}

void recorder_report_entity(trailback_recorder *rec, const char *function, EntityId id, const char *fault) {
    recorder_report(rec, TRAILBACK_ERROR_VALUE, "%s: entity %lu: %s", function, (unsigned long)id, fault);
}

void recorder_stop_for_memory(trailback_recorder *rec) {
    recorder_report(rec, TRAILBACK_ERROR_MEMORY, "out of memory; the recording has stopped");
    if (rec->stopped == 0) rec->stopped = TRAILBACK_ERROR_MEMORY;
}

ErrorCause recorder_cause(int error) {
    ErrorCause cause = {""};
#ifdef _WIN32
    /* MSVC deprecates strerror, which /sdl makes an error. */
    strerror_s(cause.text, sizeof cause.text, error);
#else
    text_copy(cause.text, sizeof cause.text, strerror(error));
#endif
    return cause;
}

void recorder_check_storage(trailback_recorder *rec, int32_t code, int error) {
    if (error == 0) return;
    if (rec->stopped == 0) rec->stopped = code;
    if (error == STORAGE_REFUSED) {
        recorder_report(rec, code, "the game's write or flush callback failed; the recording has stopped");
    } else {
        const ErrorCause cause = recorder_cause(error);
        recorder_report(rec, code, "cannot %s \"%.300s\": %s",
                        code == TRAILBACK_ERROR_OPEN ? "create" : "write", rec->storage.path, cause.text);
    }
}

int32_t trailback_error(trailback_recorder *rec) {
    if (!rec) return TRAILBACK_ERROR_MEMORY;
    recorder_check_storage(rec, TRAILBACK_ERROR_WRITE, queue_error(&rec->queue));
    return rec->first_error;
}

const char *trailback_error_message(trailback_recorder *rec) {
    const int32_t code = trailback_error(rec);
    if (!rec) return trailback_strerror(code);
    return *rec->save_message ? rec->save_message : rec->message;
}

const char *trailback_strerror(int32_t code) {
    return code >= 0 && (size_t)code < COUNT_OF(CODE_MEANINGS) ? CODE_MEANINGS[code] : "unknown error";
}
