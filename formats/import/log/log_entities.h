/* Who is in a log: from the labels in its rows (id, name, team and so on) to entities with numbers. */
#pragma once

#include "formats/import/columns/plan.h"
#include "formats/replay/record.h"

#define LOG_MOST_LABELS (PLAN_MOST_ID_COLUMNS + PLAN_MOST_PLAY_COLUMNS + 9)

typedef struct {
    const char *label;       /* its id as text */
    const char *list;        /* of JSON, or NULL */
    EntityId id;             /* NOBODY, until log_entities_number, if the label is no such number */
    Description description; /* the first that was given of each part */
    const char *other_name;
} LogEntity;

/* One combination of labels. Nearly every row repeats one, and is then spared all work on text. */
typedef struct {
    uint32_t entity; /* index among the entries, or NO_INDEX if the row has no id */
    uint32_t next;   /* the guise of the row that last followed this one's */
    const char *key;

    Description description;
    const char *plays[PLAN_MOST_PLAY_COLUMNS];
    const char *round, *winner;
    double earliest, latest; /* the log keeps these, in its own unit */
    int64_t line;
} Guise;

/* A zeroed one can be freed. */
typedef struct {
    RowSource *rows;
    const Plan *plan;
    uint32_t label_columns[LOG_MOST_LABELS];
    size_t label_count;
    ARRAY(LogEntity) entries;
    ARRAY(Guise) guises;
    uint32_t last_guise;
    ARRAY(char) key;
    Names guise_keys, entry_keys, texts;
    Names aliases; /* every label and name in lower case, for log_entities_find */
    ARRAY(uint32_t) entry_of_alias;
} LogEntities;

void log_entities_open(LogEntities *entities, RowSource *rows, const Plan *plan);
void log_entities_free(LogEntities *entities);
/* The guise of a row's position, new or old. NO_INDEX if the row source has failed. */
uint32_t log_entities_guise(LogEntities *entities, const Row *row, uint32_t position);
/* For a long table's row, without changing anything: its guise if that has been met and has an entity, else
 * NO_INDEX. `last` is that of the row before, or any other. */
uint32_t log_entities_known_guise(const LogEntities *entities, const Row *row, uint32_t last);
/* After the last row: gives the entities without a number the free ones from 1. */
bool log_entities_number(LogEntities *entities);
/* After that: the entity that a cell names by id or name, or NOBODY. */
EntityId log_entities_find(const LogEntities *entities, Cell cell);
