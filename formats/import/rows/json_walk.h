/* Flattens nested JSON into rows. Each object with a position is a row, and takes the members of the objects
 * around it, such as its frame's time. Nested members become columns named like `pos.x`. */
#pragma once

#include "formats/import/rows/json_shapes.h"

/* The columns that a walk makes up come first, in this order. */
enum {
    JSON_LIST_COLUMN,  /* the name of the list or member that the row is in */
    JSON_PLACE_COLUMN, /* its key or its place there, if nothing else says whose it is */
    JSON_SIDE_COLUMN,  /* a team that the names around it imply */
    JSON_FRAME_COLUMN, /* the key or place of the frame around it */
    JSON_MADE_UP_COLUMNS
};

typedef struct {
    uint32_t column;
    Cell before;
} CellChange;

typedef struct {
    RowSource *rows;
    RowVisitor *visit;
    void *context;
    JsonShapes shapes;
    int64_t first_line;
    ARRAY(Cell) cells;            /* the row being built, by column */
    ARRAY(CellChange) changes;    /* undone on the way back out */
    Lookup column_by_path;        /* from a key and the path that it is under */
    ARRAY(uint32_t) item_columns; /* for rows that are arrays */
} JsonWalk;

/* Close it whatever the result. */
bool json_walk_open(JsonWalk *walk, RowSource *rows, RowVisitor *visit, void *context);
/* Visits the rows of one value. False if the visitor stopped or the row source failed. */
bool json_walk_value(JsonWalk *walk, const JsonTree *tree, int64_t first_line);
void json_walk_close(JsonWalk *walk);
