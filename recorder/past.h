/* The world as the records that have left the tail made it. It follows the rules by which a reader builds a
 * replay, but keeps only what a later record or a picture could still depend on. */
#pragma once

#include "recorder/facts.h"

/* Earlier rounds are only counted, with who won them. */
#define PAST_MOST_ROUNDS 256

/* A zeroed one with its allocator set is empty. */
typedef struct {
    Allocator allocator;
    Facts facts;
    size_t kept_by_sweep;
    uint64_t lives, rounds, unnamed_shapes;
    ARRAY(Coordinates) points; /* room to work in, enough for any shape that moves */
    Millis round_ended_at;
    double full_health[KIND_COUNT]; /* the most that anyone without a max_health began a life with */
} Past;

/* past.c. Takes records in order of time. False when memory ran out. */
bool past_add(Past *past, const Record *record);
/* A level is kept as it will be spelled, and only once however often the game gives it. */
bool past_add_level(Past *past, const Record *record, int32_t decimals);

static inline Fact *past_entity(const Past *past, EntityId id) {
    return facts_find(&past->facts, fact_key(FACT_ENTITY, id, NULL));
}

/* past_shapes.c. No record so far is later than `t`. */
bool past_add_shape(Past *past, const Record *record);
bool past_shape_stands(const Fact *fact, Millis t);
/* Of one that stands, with its spans counted from `t`: where it is going; and how it is, until the next call.
 */
ShapeRecord past_shape_goal(const Fact *fact, Millis t);
ShapeRecord past_shape_at(const Past *past, const Fact *fact, Millis t);

/* past_forget.c. Whether a fact still says something at `t`, which no record so far is later than. */
bool past_holds(const Past *past, const Fact *fact, Millis t);
/* Now and then drops what does not, and the stalest of what a game could pile up for ever. */
void past_forget(Past *past, Millis t);
