/* The other readings that might mend a flaw. None is known to be right until it has been tried. */
#pragma once

#include "formats/import/reading/trial.h"

typedef struct {
    ImportFlags flags;
    /* It only chooses other columns whose names fit their roles, so it may be taken without asking. */
    bool is_backed_by_names;
    bool keeps_columns; /* it only says what the same numbers mean */
    bool assumes_rate, has_chosen_position, has_chosen_id;
    Outcome mends;  /* of the reading that it is a change to */
    uint32_t depth; /* how many changes lead to it; one that leaves a doubt standing counts as several */
} Rival;

typedef ARRAY(Rival) Rivals;

/* Adds changes to `tried`, whose trial this is, in order of depth and then the likeliest first. What does not
 * fit in memory is left out. */
void rivals_propose(Rivals *rivals, const Rival *tried, Trial *trial);

/* For the parts of that. */

typedef struct {
    Rivals *rivals;
    const Rival *tried;
    RowSource *rows;
    const Plan *plan;
    const Flaw *flaw;
    const Outcome *outcome;
    uint32_t handicap; /* added to the depth of what is offered */
} Proposing;

/* A copy of what was tried, to change. */
Rival rival_begin(const Proposing *proposing, bool is_backed_by_names);
void rival_offer(const Proposing *proposing, const Rival *rival);
void rivals_of_position(const Proposing *proposing);
/* The position where the header has it, by number, which says that the cells to spare come after it. */
void rivals_of_wider_rows(const Proposing *proposing);
void rivals_of_separator(const Proposing *proposing);
/* Other ids, and conditions that leave out what clashes. */
void rivals_of_entities(const Proposing *proposing);
/* The first value in a column. False if there is none. */
bool rivals_first_value(RowSource *rows, uint32_t column, CellText *value);
