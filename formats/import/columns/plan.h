/* Which column of a row source plays which part. An absent one is NO_COLUMN. */
#pragma once

#include "formats/import/columns/conditions.h"
#include "formats/import/columns/position_columns.h"
#include "formats/import/columns/time_column.h"

#define PLAN_MOST_ID_COLUMNS 4
#define PLAN_MOST_PLAY_COLUMNS 3

/* A zeroed one can be freed. */
typedef struct {
    bool is_begun; /* its columns mean something, even if it could not be finished */
    uint32_t time; /* with none, rows are counted as frames */
    TimeParts time_parts;
    bool counts_frames, counts_down;
    double rate_hz;
    uint32_t ids[PLAN_MOST_ID_COLUMNS], plays[PLAN_MOST_PLAY_COLUMNS];
    size_t id_count, play_count;
    uint32_t name, team, kind, color;
    uint32_t round, winner; /* these may have another part too, such as telling plays apart */
    uint32_t point;         /* only in the tidy table that `convert` writes */
    bool is_wide;
    bool is_geographic; /* x and y are degrees of longitude and latitude */
    ARRAY(PositionColumns) positions;
    ARRAY(uint32_t) states;
    Conditions conditions;
} Plan;

bool plan_make(Plan *plan, RowSource *rows);
void plan_free(Plan *plan);
/* Whether the column has a part other than telling plays apart. */
bool plan_uses(const Plan *plan, uint32_t column);

/* Whether by its name and cells it is the first coordinate of a position, or a whole one. */
bool plan_may_be_position(const Column *column);

/* The column that --columns names for `role`, else the best by name, else NO_COLUMN. False on failure. */
bool plan_find_role(RowSource *rows, Role role, uint32_t *column);
/* Fills `positions` and `is_wide`, once the ids are known. Leaves them empty if no column holds a position.
 */
bool plan_find_positions(Plan *plan, RowSource *rows);
/* Finds which way a long table's position faces. */
bool plan_find_facing(RowSource *rows, Facing *facing);
