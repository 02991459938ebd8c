/* What the three parts of the replay reader share: replay_reader.c drives, replay_reader_header.c reads the
 * document around `log`, and replay_reader_log.c reads what is inside it. */
#pragma once

#include "formats/replay/read_ahead.h"
#include "formats/replay/record_parse.h"
#include "formats/replay/replay_reader.h"

typedef enum {
    PHASE_START,
    PHASE_KEY,
    PHASE_COLON,
    PHASE_VALUE,
    PHASE_AFTER_VALUE,
    PHASE_LOG,
    PHASE_SEEKING, /* for the next record, after damage */
    PHASE_CLOSED,
    PHASE_IGNORING, /* the rest of the file */
    PHASE_COUNT
} Phase;

/* A phase's function is called with white space passed and at least one byte in the window. It passes only
 * whole items, so that it can be called again after MOVE_STARVED. */
typedef enum { MOVE_ON, MOVE_STARVED, MOVE_HEADER, MOVE_RECORD, MOVE_LATE_HEADER, MOVE_FAILED } Move;

/* Held back until what follows shows whether it was damage or merely where the file was cut off. */
typedef struct {
    bool is_held;
    bool within_line;   /* other records may share its line */
    bool has_followers; /* text came on a later line than the fault */
    int64_t line, fault_line;
    size_t indent;
    char cause[256];
} Damage;

struct ReplayReader {
    TextWindow window;
    ReadAhead *ahead; /* may be NULL */
    const char *file;
    Problems *problems;
    bool growing, at_end, finished;
    Phase phase;

    cJSON *key, *members, *late_members;
    size_t header_bytes;
    bool has_log, is_closed, has_padding;
    ParsedHeader parsed;

    cJSON *tree; /* of the last record */
    RecordRoom room;
    Record *record;
    int64_t comma_line; /* of a comma that no record has followed yet, or 0 */
    bool needs_comma;
    bool is_guessing; /* that a record starts here, so it is no news if none does */
    Damage damage;
    size_t damage_count;
    size_t fault_count; /* every failed try at a record, reported or not */
};

Move reader_start(ReplayReader *reader);
Move reader_key(ReplayReader *reader);
Move reader_colon(ReplayReader *reader);
Move reader_value(ReplayReader *reader);
Move reader_after_value(ReplayReader *reader);
Move reader_closed(ReplayReader *reader);
Move reader_ignore(ReplayReader *reader);
/* Checks `format` and `version` once no more keys can come, and takes in the keys after `log`. */
Move reader_settle_header(ReplayReader *reader);

Move reader_log(ReplayReader *reader);
Move reader_seek(ReplayReader *reader);
/* Notes damage that starts here, and goes looking for the next record. */
Move reader_damaged(ReplayReader *reader, int64_t line, int64_t fault_line, const char *cause);
void reader_report_damage(ReplayReader *reader);

Move reader_fail(ReplayReader *reader, int64_t line, const char *cause);
/* Whether to wait for more before judging the next `count` bytes. */
bool reader_lacks(const ReplayReader *reader, size_t count);
