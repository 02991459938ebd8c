/* Running the many-match engine over a command's operands, and saying what the result rests on. */
#pragma once

#include "viewer/analysis/batch/batch.h"
#include "viewer/cli/arguments.h"

/* Fails as batch_run does, if -o names an input, or if no match counts. */
bool analysis_run_batch(const Arguments *arguments, const BatchWork *work, BatchTally *tally,
                        Problems *problems);
/* Whether the operands may stand for more than one match. */
bool analysis_has_many(const Arguments *arguments);
