/* One of several equal parts of some long work, reporting into the progress of the whole. */
#pragma once

#include "formats/base/problems.h"

typedef struct {
    Progress whole;
    double index, count;
} ProgressPart;

static inline bool progress_part_update(void *context, double share_done) {
    const ProgressPart *part = context;
    return progress_report(part->whole, (part->index + share_done) / part->count);
}

/* Borrows `part`. */
static inline Progress progress_of_part(ProgressPart *part) {
    return (Progress){progress_part_update, part};
}
