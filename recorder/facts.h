/* A table of what still holds of a recording's past, each fact as the record that would say it again. */
#pragma once

#include "recorder/roster.h"

typedef enum {
    FACT_ENTITY,
    FACT_STATE,
    FACT_STAT,
    FACT_TEAM,
    FACT_ROUND,
    FACT_CAMERA,
    FACT_CUT,
    FACT_SHAPE,
    FACT_LEVEL
} FactTopic;

/* What a save works out about an entity, afresh each time. */
typedef struct {
    Placement pose;    /* at the tail's start */
    bool is_settled;   /* its first point in the tail has been seen */
    bool is_mentioned; /* the tail refers to it, whether or not it is present */
    bool is_described; /* the saved replay has said what it is */
} EntityOpening;

typedef struct {
    Placement pose; /* its last, which may be from an earlier life */
    Millis posed_at, born_at;
    Millis occupied_at; /* since when it has had this name, team and kind */
    uint64_t life;      /* no two lives share it; 0 if it has had none */
    EntityId carried_by;
    bool is_present, is_placed, is_followed, has_health;
    double health;
    EntityOpening opening;
} EntityFact;

typedef struct {
    uint64_t key;
    uint64_t touched; /* larger for one that was set more lately */
    FactTopic topic;
    bool is_over; /* the next sweep takes it */
    Record record;
    char *room; /* for what the record borrows */
    size_t room_size;
    union {
        EntityFact entity;
        uint64_t life; /* that a state belongs to */
        struct {
            bool has_score;
            double score;
            uint64_t early_wins; /* of rounds that are no longer facts */
        } team;
        struct {
            bool was_ended;
            uint64_t winner; /* the key of a team, or 0 */
        } round;
        struct {
            bool moves;
            double first_radius, first_progress;
        } shape;
    };
} Fact;

/* A zeroed one is empty. Facts stay in the order that they were added, and move when one is. */
typedef struct {
    ARRAY(Fact) list;
    uint32_t *slots; /* an index plus 1, or 0 */
    size_t slot_count;
    uint64_t touches;
} Facts;

uint64_t fact_key(FactTopic topic, uint64_t whose, const char *name);
/* NULL if there is none. */
Fact *facts_find(const Facts *facts, uint64_t key);
/* The fact, blank if it is new. NULL when memory ran out. */
Fact *facts_touch(Facts *facts, Allocator allocator, FactTopic topic, uint64_t key);
/* Gives it a copy of `record`, which may borrow from the one that it replaces. False when memory ran out. */
bool fact_set(Fact *fact, Allocator allocator, Record record);
/* Removes those that are over. */
void facts_sweep(Facts *facts, Allocator allocator);
void facts_free(Facts *facts, Allocator allocator);
