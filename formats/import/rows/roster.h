/* Who is who, from a list of players that a JSON log keeps beside its positions. */
#pragma once

#include "formats/base/lookup.h"
#include "formats/import/rows/json_tree.h"

/* Either may be NULL. */
typedef struct {
    const char *name, *team;
} RosterEntry;

/* A zeroed one is empty. */
typedef struct {
    Names labels;               /* each id, and each name */
    ARRAY(RosterEntry) entries; /* numbered as those are */
    Names texts;
} Roster;

/* Takes in `list`, which holds no positions, if its key says that it is a roster. False when memory ran out.
 */
bool roster_read(Roster *roster, const JsonTree *tree, JsonNode *list);
/* Empty for a stranger. */
RosterEntry roster_find(const Roster *roster, const char *label);
void roster_free(Roster *roster);
