/* Where time was spent, who came by, or where an event or a death happened, summed over matches on a grid
 * whose lines are multiples of the cell's side. One thread changes a Heat at a time: give each its own, and
 * merge. */
#pragma once

#include "viewer/analysis/cell_table.h"
#include "viewer/analysis/find/find.h"
#include "viewer/analysis/moment.h"

#define HEAT_LEVELS 44
#define HEAT_MOST_CELLS 4000000
#define HEAT_MOST_MARKS 100

typedef enum { HEAT_OF_TIME, HEAT_OF_VISITORS, HEAT_OF_EVENT, HEAT_OF_DEATHS, HEAT_OF_MOMENTS } HeatMeasure;
extern const char *const HEAT_MEASURE_KEYWORDS[]; /* of all but the last, which a query implies */

/* By default an event is at its `pos`, else its object, else its subject. */
typedef enum { PLACE_EVENT, PLACE_SUBJECT, PLACE_OBJECT } HeatPlace;
extern const char *const HEAT_PLACE_KEYWORDS[]; /* from PLACE_SUBJECT on */

/* A zeroed one is the players' time. Its texts are borrowed. */
typedef struct {
    HeatMeasure of;
    const char *event;
    HeatPlace place;
    double cell; /* world units; 0 for a power of two that suits the bounds, and grows with them */
    Filter filter;
    const Query *query; /* whose moments are counted, or during which time and visitors are; may be NULL */
} HeatOptions;

/* Start from `(Heat){.options = ...}`. */
typedef struct {
    HeatOptions options;
    size_t match_count; /* those that the filter let in */
    double cell;        /* the side in use; 0 until a match has counted */
    PlaneBox bounds;    /* around the counted matches' own */
    size_t level;       /* which of `tables` has cells of that side */
    /* Each has cells twice the side of the last. Visitors cannot be added up, so they are kept in all. */
    CellTable tables[HEAT_LEVELS];
    uint64_t visitor_count;
    /* Where each event, death or moment was, if they are few enough to be counted by eye. */
    PlanePoint marks[HEAT_MOST_MARKS];
    size_t counted;
} Heat;

/* A match that the filter leaves out adds nothing, and is no failure. False, with the heat only fit to be
 * freed, when the cells are too many, memory ran out or `progress` cancelled. Maps are not compared: see
 * map_identity.h. */
bool heat_add(Heat *heat, const Match *match, Progress progress, Problems *problems);
/* Both have the same options. */
bool heat_merge(Heat *heat, const Heat *other, Problems *problems);
/* Gives both the larger cell and the bounds of the two. */
bool heat_share_grid(Heat *p, Heat *q, Problems *problems);
void heat_free(Heat *heat);

/* Values are seconds, visitors, events, deaths or moments. */
double heat_cell_value(const Heat *heat, int32_t column, int32_t row);

double heat_total(const Heat *heat);
/* The cell under `point` and `reach` more on every side: the spot that a click means. */
PlaneBox heat_spot(const Heat *heat, PlanePoint point, int32_t reach);

/* Whether this event of the options' name counts, and if so whose it is and where. */
bool heat_places_event(const HeatOptions *options, const Scope *scope, const Event *event, EntityId *who,
                       PlanePoint *where);

/* The same for a death, which is its victim's. */
bool heat_places_death(const Scope *scope, const Death *death, PlanePoint *where);

static inline bool heat_is_of_routes(const HeatOptions *options) {
    return options->of == HEAT_OF_TIME || options->of == HEAT_OF_VISITORS;
}

/* Time is kept in microseconds. */
static inline double heat_value_of_amount(const Heat *heat, int64_t amount) {
    return heat->options.of == HEAT_OF_TIME ? (double)amount / 1e6 : (double)amount;
}

static inline const CellTable *heat_table(const Heat *heat) {
    return &heat->tables[heat->level];
}

/* Adds what one match put into `spot`, heaviest first: a weight is the seconds of one stay, a visitor's
 * seconds in all, or 1 for an event or a death. False when memory ran out or `progress` cancelled. */
bool heat_moments_add(Moments *moments, const HeatOptions *options, PlaneBox spot, const Match *match,
                      uint32_t match_number, Progress progress);
