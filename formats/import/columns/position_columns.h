/* The columns of one position in a row, and the reading of them. A long table has one position, and a wide
 * table one for each entity. An absent column is NO_COLUMN. */
#pragma once

#include "formats/import/rows/row_source.h"

typedef enum {
    FACING_NONE,
    FACING_HEADING,    /* one angle, already in the format's convention */
    FACING_YAW,        /* one angle about the height axis, in the engine's */
    FACING_EULER,      /* an angle about y and one about z */
    FACING_QUATERNION, /* x, y, z and w */
    FACING_VECTOR      /* either of the last two in one cell */
} FacingForm;

typedef struct {
    FacingForm form;
    uint32_t columns[4];
} Facing;

typedef struct {
    uint32_t axes[3], vector;
    Facing facing;
    uint32_t alive, dead, health;
    const char *name, *team; /* in a wide table */
} PositionColumns;

/* NAN where a coordinate is missing. False if the row has been skipped or the row source has failed. */
bool position_columns_read(const PositionColumns *position, RowSource *rows, const Row *row, double at[3],
                           bool *is_unreal);
/* The one angle, or those about y and z. One that cannot be read is NAN, and the row's position still counts.
 */
void position_columns_read_angles(const PositionColumns *position, const RowSource *rows, const Row *row,
                                  double angles[2]);
/* NAN if there is none. */
double position_columns_read_health(const PositionColumns *position, const RowSource *rows, const Row *row);
/* `health` is the row's own. */
bool position_columns_say_dead(const PositionColumns *position, const Row *row, double health);
