/* The columns of one position in a row, and the reading of them. A long table has one body, and a wide table
 * one for each entity. An absent column is NO_COLUMN. */
#ifndef FORMATS_IMPORT_COLUMNS_POSITION_COLUMNS_H
#define FORMATS_IMPORT_COLUMNS_POSITION_COLUMNS_H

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

/* NAN where a coordinate is missing. False if the row has been skipped or the sheet has failed. */
bool body_read_position(const PositionColumns *body, RowSource *sheet, const Row *row, double at[3],
                        bool *is_unreal);
/* The one angle, or those about y and z. One that cannot be read is NAN, and the row's position still counts.
 */
void body_read_angles(const PositionColumns *body, const RowSource *sheet, const Row *row, double angles[2]);
bool body_is_dead(const PositionColumns *body, const RowSource *sheet, const Row *row);

#endif
