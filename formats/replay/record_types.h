/* The one table of record types: what each is called, and how its members are spelled. The parser and the
 * writer both follow it. Needs libc alone. */
#pragma once

#include "formats/replay/record.h"

#define RECORD_MOST_MEMBERS 16

/* With the C type that a member of that sort has in a Record. */
typedef enum {
    MEMBER_ENTITY,   /* EntityId */
    MEMBER_NAME,     /* const char *, within the limit on names */
    MEMBER_TEXT,     /* const char * */
    MEMBER_KIND,     /* EntityKind */
    MEMBER_COLOR,    /* Color */
    MEMBER_LENGTH,   /* double, above 0 */
    MEMBER_NUMBER,   /* double, finite */
    MEMBER_ANGLE,    /* double, in degrees */
    MEMBER_POSITION, /* Coordinates */
    MEMBER_FLAG,     /* bool, written only when true */
    MEMBER_VALUE,    /* Value */
    /* Each of these belongs to one record type. */
    MEMBER_SAMPLE_ROWS,
    MEMBER_SPAWN_HEADING,
    MEMBER_LEVEL_WALLS,
    MEMBER_LEVEL_AREAS,
    MEMBER_LEVEL_MESH,
    MEMBER_SHAPE_POINTS,
    MEMBER_SHAPE_PROGRESS,
    MEMBER_EVENT_DATA
} MemberType;

typedef enum {
    MEMBER_REQUIRED = 1 << 0,
    MEMBER_MAY_BE_NULL = 1 << 1, /* though required */
    MEMBER_IS_SUBJECT = 1 << 2,  /* the entity that the record is about */
    /* Newer than format version 1, so a game may have used the key in its own way: a wrong one is passed
     * over, and only `check` remarks on it. */
    MEMBER_IS_ADDED = 1 << 3
} MemberRule;

typedef struct {
    const char *key; /* NULL after the last */
    MemberType type;
    size_t offset;  /* in a Record */
    uint32_t rules; /* MemberRule bits */
    uint32_t
        bit; /* in a record of changes: set in `given` if it has a value, and in `cleared` if it is null */
} Member;

typedef struct {
    const char *name;
    Member members[RECORD_MOST_MEMBERS]; /* in the order that they are written */
    bool is_added;                       /* as MEMBER_IS_ADDED, for the whole record */
    size_t given_at, cleared_at;         /* offsets of those two uint32_t */
} RecordShape;

const RecordShape *record_shape(RecordType type);
RecordType record_type_parse(const char *name);
/* The one entity that a record is about, else NOBODY. */
EntityId record_entity(const Record *record);
