/* What a column's name says: its role, its unit, and for a coordinate its axis and whose it is. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define TITLE_BYTES 128
#define NO_AXIS (-1)
#define NO_RANK INT32_MAX
/* Ranks from these on belong to names that only end like the role's: `player_name`, then `drone_id`. */
#define RANK_PREFIXED 100
#define RANK_LOOSE 200

typedef enum {
    ROLE_TIME,
    ROLE_FRAME,
    ROLE_ID,
    ROLE_NAME,
    ROLE_SHIRT, /* a number that is an id only within its team */
    ROLE_TEAM,
    ROLE_KIND,
    ROLE_COLOR,
    ROLE_X,
    ROLE_Y,
    ROLE_Z,
    ROLE_POS,
    ROLE_LONGITUDE,
    ROLE_LATITUDE,
    ROLE_HEADING,
    ROLE_YAW,
    ROLE_ALIVE,
    ROLE_DEAD,
    ROLE_HEALTH,
    ROLE_RATE,
    ROLE_PLAY,
    ROLE_ROUND,
    ROLE_WINNER,
    ROLE_EVENT,
    ROLE_SUBJECT,
    ROLE_OBJECT,
    ROLE_EVENT_TIME,
    ROLE_COUNT
} Role;

/* What a name says apart from its axis, from the likeliest position to the least. */
typedef enum {
    STEM_BARE,     /* x */
    STEM_PLACE,    /* pos_x */
    STEM_SUBJECT,  /* player_x */
    STEM_PART,     /* head_x, local_x */
    STEM_OTHER,    /* ball_x, Ann_x */
    STEM_ROTATION, /* rot_x */
    STEM_LOOK_ALIKE
} Stem;

typedef enum { MEASURES_TIME, MEASURES_FRAMES, MEASURES_LENGTH, MEASURES_ANGLE } UnitMeasure;

typedef struct {
    const char *spellings, *name;
    UnitMeasure measure;
    double size; /* in seconds or degrees */
} ColumnUnit;

typedef struct {
    char key[TITLE_BYTES];      /* letters and digits in lower case, without the unit */
    char stem_key[TITLE_BYTES]; /* the same without the axis: shared by one point's coordinates */
    char owner[TITLE_BYTES];    /* as spelled, without axis, unit or words such as `pos` */
    uint8_t last_word;          /* where it starts in `key` */
    int8_t axis;                /* 0 to 3 for x, y, z and w */
    bool names_place;           /* it has a word such as `position` */
    Stem stem;
    const ColumnUnit *unit; /* or NULL */
} ColumnTitle;

void title_parse(const char *name, ColumnTitle *title);
/* How well the name fits a role other than a coordinate: 0 is best. */
int32_t title_rank(const ColumnTitle *title, Role role);

static inline bool title_has_role(const ColumnTitle *title, Role role) {
    return title_rank(title, role) < RANK_LOOSE;
}

/* NULL if `text` names none. */
const ColumnUnit *column_unit_parse(const char *text);
/* As --columns spells it. */
const char *role_name(Role role);
