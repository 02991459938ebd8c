/* Which column of a row source plays which part. An absent one is NO_COLUMN. */
#pragma once

#include "formats/import/columns/position_columns.h"
#include "formats/import/columns/time_column.h"

#define PLAN_MOST_ID_COLUMNS 4
#define PLAN_MOST_PLAY_COLUMNS 3

typedef struct {
    uint32_t column;
    Cell value;
} Condition;

typedef struct {
    Condition items[IMPORT_MOST_CONDITIONS];
    size_t count;
} Conditions;

/* A zeroed one can be freed. */
typedef struct {
    uint32_t time; /* with none, rows are counted as frames */
    TimeParts time_parts;
    bool counts_frames;
    double rate_hz;
    uint32_t ids[PLAN_MOST_ID_COLUMNS], plays[PLAN_MOST_PLAY_COLUMNS];
    size_t id_count, play_count;
    uint32_t name, team, kind, color;
    uint32_t round, winner; /* these may have another part too, such as telling plays apart */
    uint32_t point;         /* only in the tidy table that `convert` writes */
    bool is_wide;
    ARRAY(PositionColumns) positions;
    ARRAY(uint32_t) states;
    Conditions conditions;
} Plan;

bool plan_make(Plan *plan, RowSource *rows);
void plan_free(Plan *plan);
/* Whether the column has a part other than telling plays apart. */
bool plan_uses(const Plan *plan, uint32_t column);

/* Whether it is named like the clock of a scoreboard. */
bool plan_may_count_down(const Column *column);

/* The column that --columns names for `role`, else the best by name, else NO_COLUMN. False on failure. */
bool plan_find_role(RowSource *rows, Role role, uint32_t *column);
/* Fills `positions` and `is_wide`, once the ids are known. Leaves them empty if no column holds a position.
 */
bool plan_find_positions(Plan *plan, RowSource *rows);
/* Finds which way a long table's position faces. */
bool plan_find_facing(RowSource *rows, Facing *facing);

/* From --where. A table of events need not have the columns. */
bool conditions_find(Conditions *conditions, RowSource *rows);
bool conditions_hold(const Conditions *conditions, const Row *row);
