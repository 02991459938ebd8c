/* An `in:` term or a comparison, applied to one match. */
#pragma once

#include "viewer/analysis/areas.h"
#include "viewer/analysis/find/probe.h"

/* It borrows the term, the match and the story. */
typedef struct {
    const Term *term;
    const Match *match;
    const Story *story;
    ARRAY(const Area *) areas; /* that an `in:` names */
    PlaneBox around_areas;
    bool names_shapes;
    PlanePoint *corners; /* room for a shape's */
} Condition;

/* `areas` are the match's, and stay borrowed. `story` may be NULL as for probe_read. False when memory ran
 * out. Either way, free it. */
bool condition_prepare(Condition *condition, const Term *term, const Match *match, const Story *story,
                       const Areas *areas);
void condition_free(Condition *condition);

bool condition_holds(const Condition *condition, const Probe *probe);
/* The same during a life. `*until` is later than the probe, and the answer stands at least up to then, or to
 * the end of that part of the life. */
bool condition_holds_until(const Condition *condition, const Probe *probe, Millis *until);
/* The name of the area or shape of an `in:` that the probe is in, or NULL. */
const char *condition_place(const Condition *condition, const Probe *probe);
