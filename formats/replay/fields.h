/* Reads the members of one JSON object by the rules that replays, maps and notes share, and judges it. */
#pragma once

#include "formats/json/json.h"
#include "formats/replay/record.h"

typedef enum {
    VERDICT_GOOD,    /* perhaps with optional members ignored, and warned of */
    VERDICT_DAMAGED, /* unusable, but what surrounds it can be read */
    VERDICT_REFUSED  /* past a limit, or memory ran out */
} Verdict;

typedef struct {
    const cJSON *object;
    const char *file;
    Problems *problems; /* for warnings; the caller reports a bad verdict */
    Verdict verdict;
    int64_t line; /* of the cause */
    char cause[256];
} Fields;

/* Keeps the first cause of the worst verdict. `value` gives the line, and may be NULL. Returns false. */
PRINTF_LIKE(4, 5)
bool fields_judge(Fields *fields, Verdict verdict, const cJSON *value, const char *format, ...);
/* Warns that a member is not what was `expected`. Returns false. */
bool fields_ignore(Fields *fields, const cJSON *member, const char *expected);
/* True for a good verdict; otherwise reports the cause as an error. */
bool fields_accept(const Fields *fields);

/* Optional members. Absent and `null` give NULL, NOBODY or false; so does a wrong value, with a warning. */
const char *fields_text(Fields *fields, const char *key);
/* A text within the limit on a name's length. */
const char *fields_name(Fields *fields, const char *key);
EntityId fields_entity(Fields *fields, const char *key);
bool fields_angle(Fields *fields, const char *key, double *angle_deg);
/* From 0 up to the limit on coordinates. */
bool fields_length(Fields *fields, const char *key, double *length);
/* A wrong position damages the object. */
Coordinates fields_position(Fields *fields, const char *key);

/* Required members, whose absence damages the object. */
const char *fields_required_name(Fields *fields, const char *key);
EntityId fields_required_entity(Fields *fields, const char *key);
Millis fields_required_time(Fields *fields);

/* Values that are not members by a known key. `what` names them in messages. */
bool fields_check_name(Fields *fields, const cJSON *place, const char *name, const char *what);
EntityId fields_check_entity(Fields *fields, const cJSON *value, const char *what);
bool fields_check_coordinate(Fields *fields, const cJSON *value, double *coordinate);
/* `lead` goes before `what`, as "each of " does. */
Coordinates fields_check_position(Fields *fields, const cJSON *value, const char *lead, const char *what);

/* Checks that `format` and `version` name a document that this program reads. Reports an error if not. */
bool fields_check_format(const cJSON *document, const char *format, const char *file, Problems *problems);
