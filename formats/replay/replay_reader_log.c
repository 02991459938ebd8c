/* The part of the replay reader that reads what is inside `log`. */
#include <assert.h>
#include <string.h>

#include "formats/base/limits.h"
#include "formats/json/json_scan.h"
#include "formats/replay/record_scan.h"
#include "formats/replay/replay_reader_state.h"

#define DEPTH_OF_LOG 2
/* A growing file cannot wait for its end to settle whether a record was torn or is spread over many lines. */
#define LINES_THAT_PROVE_A_TEAR 3
#define MOST_LOOKAHEAD_BYTES 4096
#define SHORT_REST_BYTES 8192

void reader_report_damage(ReplayReader *reader) {
    if (!reader->damage.is_held) return;
    problems_warn(reader->problems, reader->file, reader->damage.line, "skipped a damaged record: %s",
                  reader->damage.cause);
    reader->damage.is_held = reader->damage.has_followers = false;
    reader->damage_count++;
}

/* A fault costs far more than its bytes, and gzip packs millions of them into a few kilobytes. */
static bool bears_another_fault(ReplayReader *reader) {
    return ++reader->fault_count <= LIMIT_DAMAGED_RECORDS ||
           problems_fail(reader->problems, reader->file, reader->window.line,
                         "more than the limit of %d damaged records; `trailback check` lists their causes",
                         LIMIT_DAMAGED_RECORDS);
}

Move reader_damaged(ReplayReader *reader, int64_t line, int64_t fault_line, const char *cause) {
    TextWindow *window = &reader->window;
    if (!bears_another_fault(reader)) return MOVE_FAILED;
    if (!reader->is_guessing) {
        reader_report_damage(reader);
        reader->damage = (Damage){.is_held = true,
                                  .within_line = !window->starts_line,
                                  .line = line,
                                  .fault_line = fault_line,
                                  .indent = window->indent};
        text_copy(reader->damage.cause, sizeof reader->damage.cause, cause);
    }
    window->starts_line = false;
    reader->is_guessing = reader->needs_comma = false;
    reader->comma_line = 0;
    reader->phase = PHASE_SEEKING;
    return MOVE_ON;
}

static Move resume(ReplayReader *reader, bool is_guess) {
    reader->is_guessing = is_guess;
    reader->phase = PHASE_LOG;
    return MOVE_ON;
}

Move reader_seek(ReplayReader *reader) {
    TextWindow *window = &reader->window;
    Damage *damage = &reader->damage;
    const char first = *window->at;
    if (first == '\0' || (first == ',' && (window->starts_line || damage->within_line))) {
        /* A hole of NULs may have taken the place of a line end, and some writers put commas first. */
        window->at++;
        window->starts_line = true;
        return MOVE_ON;
    }
    damage->has_followers |= window->line > damage->fault_line;
    const bool is_inner = window->indent > damage->indent || window->line == damage->line;
    if (window->starts_line && first == '{') return resume(reader, is_inner);
    if (window->starts_line && first == ']' && !is_inner) return resume(reader, true);
    text_window_pass(window, 1 + strcspn(window->at + 1, damage->within_line ? "\n," : "\n"), window->line);
    return MOVE_ON;
}

/* The first byte that is not white space from `offset` on, or NULL if the window ends too soon to tell. */
static const char *look_past_space(const ReplayReader *reader, size_t offset) {
    const char *at = reader->window.at + offset;
    while (json_is_space(*at)) at++;
    const size_t distance = (size_t)(at - reader->window.at);
    return reader_lacks(reader, distance + 1) && distance - offset < MOST_LOOKAHEAD_BYTES ? NULL : at;
}

static Move close_log(ReplayReader *reader) {
    TextWindow *window = &reader->window;
    const char *next = look_past_space(reader, 1);
    if (next && *next == ',') next = look_past_space(reader, (size_t)(next + 1 - window->at));
    if (!next) return MOVE_STARVED;
    if (*next != '}' && *next != '"' && *next != '\0') {
        return reader_damaged(reader, window->line, window->line, "expected a record but found `]`");
    }
    if (reader->comma_line > 0) {
        problems_depart(reader->problems, reader->file, reader->comma_line,
                        "JSON allows no comma after the last record; remove it");
    }
    reader_report_damage(reader);
    text_window_pass(window, 1, window->line);
    reader->comma_line = 0;
    reader->is_guessing = false;
    reader->phase = PHASE_AFTER_VALUE;
    return MOVE_ON;
}

/* Whether `least` later lines of the next `length` bytes look like records of their own. A line that was torn
 * just after a bracket is good JSON so far, and takes in the records that follow it. */
static bool swallows_records(const TextWindow *window, size_t length, size_t least) {
    const char *end = window->at + length;
    size_t count = 0;
    for (const char *at = memchr(window->at, '\n', length); at; at = memchr(at, '\n', (size_t)(end - at))) {
        const size_t indent = strspn(++at, " \t");
        count += indent <= window->indent && at + indent < end && text_after(at + indent, "{\"");
        if (count == least) return true;
    }
    return false;
}

static Move skip_torn_line(ReplayReader *reader) {
    return reader_damaged(reader, reader->window.line, reader->window.line, "its line ends before it does");
}

static Move judge_unparsed(ReplayReader *reader, const JsonOutcome *outcome) {
    const TextWindow *window = &reader->window;
    const bool is_unfinished = outcome->status == JSON_UNFINISHED;
    const bool is_too_large = is_unfinished && outcome->length == LIMIT_RECORD_BYTES;
    if (outcome->status == JSON_OUT_OF_MEMORY) return reader_fail(reader, window->line, outcome->cause);
    const bool may_go_on = is_unfinished && !is_too_large && !reader->at_end;
    if (may_go_on && !reader->growing) return MOVE_STARVED;
    /* The fault itself may be the first byte of the next record. */
    const size_t examined = outcome->length + (outcome->status == JSON_MALFORMED);
    if (swallows_records(window, examined, may_go_on ? LINES_THAT_PROVE_A_TEAR : 1))
        return skip_torn_line(reader);
    if (outcome->status == JSON_TOO_DEEP) return reader_fail(reader, outcome->line, outcome->cause);
    if (is_too_large) {
        problems_fail(reader->problems, reader->file, window->line,
                      "a record is larger than the limit of %d MiB", LIMIT_RECORD_BYTES >> 20);
        return MOVE_FAILED;
    }
    if (may_go_on) return MOVE_STARVED;
    const char after_brace = window->at[1 + strspn(window->at + 1, " \t\r")];
    if (after_brace == '\n') return reader_damaged(reader, outcome->line, outcome->line, outcome->cause);
    const bool ran_over = outcome->line > window->line;
    return reader_damaged(reader, window->line, is_unfinished ? outcome->line : window->line,
                          ran_over ? "its line ends before it does" : outcome->cause);
}

static void pass_item(ReplayReader *reader, size_t length, int64_t last_line) {
    text_window_pass(&reader->window, length, last_line);
    reader->needs_comma = true;
    reader->comma_line = 0;
}

static Move deliver(ReplayReader *reader, size_t length, int64_t last_line) {
    assert(length > 0 && length <= LIMIT_RECORD_BYTES);
    assert(reader->record->t >= 0 && reader->record->t <= LIMIT_DURATION_MS);
    reader_report_damage(reader);
    if (reader->needs_comma) {
        problems_depart(reader->problems, reader->file, reader->window.line,
                        "a comma is missing before this record");
    }
    reader->record->line = reader->window.line;
    reader->record->json = reader->window.at;
    reader->record->json_length = length;
    reader->is_guessing = false;
    pass_item(reader, length, last_line);
    return MOVE_RECORD;
}

static Move skip_invalid(ReplayReader *reader, const Fields *fields, const JsonOutcome *outcome) {
    /* A line that starts with anything but an object has lost its start, and the rest of it means nothing. */
    const bool is_fragment = reader->window.starts_line && !cJSON_IsObject(reader->tree);
    const bool is_whole = !reader->is_guessing && !is_fragment;
    if (reader_damaged(reader, fields->line, fields->line, fields->cause) == MOVE_FAILED) return MOVE_FAILED;
    if (!is_whole) return MOVE_ON;
    reader_report_damage(reader);
    pass_item(reader, outcome->length, outcome->line);
    return resume(reader, false);
}

static Move judge_parsed(ReplayReader *reader, const JsonOutcome *outcome) {
    const bool swallows =
        outcome->line > reader->window.line && swallows_records(&reader->window, outcome->length, 1);
    if (swallows || cJSON_IsNumber(reader->tree)) {
        const char *next = look_past_space(reader, outcome->length);
        if (!next) return MOVE_STARVED;
        if (swallows && *next != ',' && *next != ']') return skip_torn_line(reader);
    }
    if (!reader->is_guessing) reader_report_damage(reader);
    Fields fields = {.object = reader->tree, .file = reader->file, .problems = reader->problems};
    record_parse(&fields, &reader->room, reader->record);
    if (fields.verdict == VERDICT_REFUSED) return reader_fail(reader, fields.line, fields.cause);
    if (fields.verdict == VERDICT_DAMAGED) {
        return swallows ? skip_torn_line(reader) : skip_invalid(reader, &fields, outcome);
    }
    json_report_mending(outcome, reader->file, reader->problems);
    return deliver(reader, outcome->length, outcome->line);
}

/* A game that opens its file for appending starts the next match right after the crashed one. */
static Move stop_at_next_replay(ReplayReader *reader) {
    reader_report_damage(reader);
    problems_warn(reader->problems, reader->file, reader->window.line,
                  "ignored everything from here on, where another replay starts");
    reader->damage_count++;
    reader->phase = PHASE_IGNORING;
    return MOVE_ON;
}

/* Only a record that holds objects could have taken in the next one. */
static bool is_plainly_whole(const ReplayReader *reader, const Record *record, size_t length,
                             int64_t line_ends) {
    return line_ends == 0 || record->type == RECORD_SAMPLE || !swallows_records(&reader->window, length, 1);
}

static Move read_record(ReplayReader *reader) {
    const TextWindow *window = &reader->window;
    const size_t held = text_window_size(window);
    const ScannedRecord *scanned = reader->ahead ? read_ahead_find(reader->ahead, held) : NULL;
    if (scanned && scanned->length > held) return MOVE_STARVED;
    if (scanned && is_plainly_whole(reader, &scanned->record, scanned->length, scanned->line_ends)) {
        *reader->record = scanned->record;
        return deliver(reader, scanned->length, window->line + scanned->line_ends);
    }
    int64_t line_ends = 0;
    arena_clear(&reader->room.texts);
    const size_t length = record_scan(window->at, &reader->room, reader->record, &line_ends);
    if (length > 0 && is_plainly_whole(reader, reader->record, length, line_ends))
        return deliver(reader, length, window->line + line_ends);
    /* Most likely the window just ends within it, which cJSON would take long to say. */
    if (!reader->growing && reader_lacks(reader, SHORT_REST_BYTES)) return MOVE_STARVED;
    if (text_after(window->at, "{\"format\":\"trailback\",")) return stop_at_next_replay(reader);

    const size_t size = held < LIMIT_RECORD_BYTES ? held : LIMIT_RECORD_BYTES;
    const JsonOptions options = {window->line, .depth = DEPTH_OF_LOG, .prefix = true};
    JsonOutcome outcome;
    cJSON_Delete(reader->tree);
    reader->tree = json_parse(window->at, size, options, &outcome);
    return reader->tree ? judge_parsed(reader, &outcome) : judge_unparsed(reader, &outcome);
}

Move reader_log(ReplayReader *reader) {
    assert(reader->has_log);
    TextWindow *window = &reader->window;
    if (*window->at == ']') return close_log(reader);
    if (*window->at != ',') return read_record(reader);
    if (!reader->needs_comma) {
        const bool follows_spare_comma = reader->comma_line == 0;
        if (follows_spare_comma && !bears_another_fault(reader)) return MOVE_FAILED;
        problems_depart(reader->problems, reader->file, window->line, "there is a comma too many");
    }
    reader->comma_line = reader->needs_comma ? window->line : 0;
    reader->needs_comma = false;
    window->at++;
    return MOVE_ON;
}
