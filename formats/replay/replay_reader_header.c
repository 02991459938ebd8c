/* The part of the replay reader that reads the document around `log`. */
#include <assert.h>
#include <string.h>

#include "formats/base/limits.h"
#include "formats/replay/replay_reader_state.h"

static Move fault(ReplayReader *reader, int64_t line, const char *cause) {
    /* What looked like the end of `log` may have been the remains of a record, so records may yet follow. */
    if (reader->has_log) return reader_damaged(reader, line, line, cause);
    problems_fail(reader->problems, reader->file, line, "the replay's header is damaged: %s", cause);
    return MOVE_FAILED;
}

static Move expect(ReplayReader *reader, char letter, Phase next, const char *cause) {
    if (*reader->window.at != letter) return fault(reader, reader->window.line, cause);
    text_window_pass(&reader->window, 1, reader->window.line);
    reader->phase = next;
    return MOVE_ON;
}

Move reader_start(ReplayReader *reader) {
    return expect(reader, '{', PHASE_KEY, "it must start with {\"format\":\"trailback\",\"version\":1");
}

Move reader_colon(ReplayReader *reader) {
    return expect(reader, ':', PHASE_VALUE, "expected `:` after a key");
}

static Move refuse_size(ReplayReader *reader, size_t most) {
    problems_fail(reader->problems, reader->file, reader->window.line,
                  "the header is larger than the limit of %zu MiB", most >> 20);
    return MOVE_FAILED;
}

/* Sets `*item` and passes it if there is a whole one. */
static Move parse_item(ReplayReader *reader, size_t most, cJSON **item) {
    assert(text_window_size(&reader->window) > 0);
    TextWindow *window = &reader->window;
    const size_t size = text_window_size(window) < most ? text_window_size(window) : most;
    JsonOutcome outcome;
    *item = json_parse(window->at, size, (JsonOptions){window->line, .depth = 1, .prefix = true}, &outcome);
    if (outcome.status == JSON_UNFINISHED || (cJSON_IsNumber(*item) && outcome.length == size)) {
        cJSON_Delete(*item);
        *item = NULL;
        return size == most ? refuse_size(reader, most) : MOVE_STARVED;
    }
    if (outcome.status == JSON_MALFORMED) return fault(reader, outcome.line, outcome.cause);
    if (!*item) return reader_fail(reader, outcome.line, outcome.cause);
    json_report_mending(&outcome, reader->file, reader->problems);
    text_window_pass(window, outcome.length, outcome.line);
    reader->header_bytes += outcome.length;
    return reader->header_bytes > LIMIT_DOCUMENT_BYTES ? refuse_size(reader, LIMIT_DOCUMENT_BYTES) : MOVE_ON;
}

Move reader_key(ReplayReader *reader) {
    if (*reader->window.at != '"')
        return fault(reader, reader->window.line, "expected a key in double quotes");
    cJSON_Delete(reader->key);
    const Move move = parse_item(reader, LIMIT_RECORD_BYTES, &reader->key);
    if (reader->key) reader->phase = PHASE_COLON;
    return move;
}

static bool check_format(ReplayReader *reader) {
    reader->members->valueint = 1; /* the line to blame for a missing key */
    return fields_check_format(reader->members, "trailback", reader->file, reader->problems);
}

static bool parse_header(ReplayReader *reader, const cJSON *members, Problems *warnings) {
    Fields fields = {.object = members, .file = reader->file, .problems = warnings};
    header_parse(&fields, &reader->parsed);
    fields.problems = reader->problems;
    return fields_accept(&fields);
}

static bool states_format_and_version(const ReplayReader *reader) {
    return json_member(reader->members, "format") && json_member(reader->members, "version");
}

static Move open_log(ReplayReader *reader) {
    if (*reader->window.at != '[')
        return fault(reader, reader->window.line, "`log` must be a list of records");
    text_window_pass(&reader->window, 1, reader->window.line);
    reader->phase = PHASE_LOG;
    reader->needs_comma = false;
    if (reader->has_log) {
        problems_depart(reader->problems, reader->file, reader->window.line, "there is a second `log`");
        return MOVE_ON;
    }
    reader->has_log = true;
    if (states_format_and_version(reader) && !check_format(reader)) return MOVE_FAILED;
    return parse_header(reader, reader->members, reader->problems) ? MOVE_HEADER : MOVE_FAILED;
}

Move reader_value(ReplayReader *reader) {
    assert(cJSON_IsString(reader->key));
    const char *key = reader->key->valuestring;
    if (text_equal(key, "log")) return open_log(reader);
    cJSON *value = NULL;
    const Move move =
        parse_item(reader, text_equal(key, "map") ? LIMIT_DOCUMENT_BYTES : LIMIT_RECORD_BYTES, &value);
    if (!value) return move;
    if (reader->has_log && !reader->late_members) reader->late_members = cJSON_CreateObject();
    if (!cJSON_AddItemToObject(reader->has_log ? reader->late_members : reader->members, key, value)) {
        cJSON_Delete(value);
        return reader_fail(reader, reader->window.line, "out of memory");
    }
    reader->phase = PHASE_AFTER_VALUE;
    return move;
}

/* Moves the late members to the others. Returns whether any of them could change the header. */
static bool merge_late_members(ReplayReader *reader) {
    bool matters = false;
    while (reader->late_members && reader->late_members->child) {
        cJSON *member = cJSON_DetachItemViaPointer(reader->late_members, reader->late_members->child);
        matters |= !text_equal(member->string, "format") && !text_equal(member->string, "version");
        cJSON_AddItemToArray(reader->members, member); /* which keeps its key, and cannot fail */
    }
    return matters;
}

Move reader_settle_header(ReplayReader *reader) {
    const bool has_late = reader->late_members && reader->late_members->child;
    if (has_late && !parse_header(reader, reader->late_members, reader->problems)) return MOVE_FAILED;
    const bool changed = merge_late_members(reader);
    /* A file that was cut off may have had them still to come. */
    const bool must_check = reader->is_closed || (has_late && states_format_and_version(reader));
    if (must_check && !check_format(reader)) return MOVE_FAILED;
    Problems told_already = {0};
    if (has_late && !parse_header(reader, reader->members, &told_already)) return MOVE_FAILED;
    return changed ? MOVE_LATE_HEADER : MOVE_ON;
}

Move reader_after_value(ReplayReader *reader) {
    TextWindow *window = &reader->window;
    if (*window->at != '}') return expect(reader, ',', PHASE_KEY, "expected `,` or `}` after a value");
    if (!reader->has_log) {
        return check_format(reader) ? reader_fail(reader, window->line, "the replay has no `log`")
                                    : MOVE_FAILED;
    }
    text_window_pass(window, 1, window->line);
    if (*window->at == ',') {
        cJSON_Delete(reader->late_members);
        reader->late_members = NULL;
        return fault(reader, window->line, "the start of the record is missing");
    }
    reader_report_damage(reader);
    reader->phase = PHASE_CLOSED;
    reader->is_closed = true;
    return reader_settle_header(reader);
}

Move reader_closed(ReplayReader *reader) {
    static const char RECORD_START[] = "{\"t\":";
    TextWindow *window = &reader->window;
    if (*window->at == '\0') {
        while (window->at < window->end && *window->at == '\0') window->at++;
        if (!reader->has_padding) {
            problems_depart(reader->problems, reader->file, window->line,
                            "NUL bytes follow the end of the replay");
        }
        reader->has_padding = true;
        return MOVE_ON;
    }
    if (reader_lacks(reader, strlen(RECORD_START))) return MOVE_STARVED;
    if (*window->at == ',' || text_after(window->at, RECORD_START)) {
        problems_warn(reader->problems, reader->file, window->line,
                      "the replay was closed too early; read on to the records that follow");
        reader->is_closed = false;
        reader->needs_comma = *window->at == ',';
        reader->phase = PHASE_LOG;
        return MOVE_ON;
    }
    problems_warn(reader->problems, reader->file, window->line,
                  "ignored everything from here on, which follows the end of the replay");
    reader->damage_count++;
    reader->phase = PHASE_IGNORING;
    return MOVE_ON;
}

Move reader_ignore(ReplayReader *reader) {
    reader->window.at = reader->window.end;
    reader->at_end = !reader->growing;
    return MOVE_STARVED;
}
