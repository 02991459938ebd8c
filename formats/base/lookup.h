/* Hash tables: from a number to an index, and from a text to an index. Zeroed ones are empty. */
#pragma once

#include <stdint.h>

#include "formats/base/arena.h"
#include "formats/base/array.h"

#define NO_INDEX UINT32_MAX

typedef struct {
    struct LookupSlot *slots;
    size_t count, capacity;
} Lookup;

/* NO_INDEX if the key is absent. */
uint32_t lookup_get(const Lookup *lookup, uint64_t key);
/* Adds or replaces. False when memory ran out. */
bool lookup_set(Lookup *lookup, uint64_t key, uint32_t index);
void lookup_free(Lookup *lookup);

/* Distinct texts, numbered from 0 as they were first added. The copies never move. */
typedef struct {
    ARRAY(const char *) list;
    Lookup by_hash;
    Arena storage;
} Names;

/* NO_INDEX if the name is absent. */
uint32_t names_find(const Names *names, const char *name);
/* The name's index, new or old. NO_INDEX when memory ran out. */
uint32_t names_add(Names *names, const char *name);
uint32_t names_add_span(Names *names, const char *name, size_t length);
/* Swaps a borrowed `*text` for the copy kept here, unless it is NULL. False when memory ran out. */
bool names_keep(Names *names, const char **text);
void names_free(Names *names);
