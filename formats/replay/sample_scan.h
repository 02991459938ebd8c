/* The rows of a sample record, which are most of a replay's bytes. */
#pragma once

#include "formats/replay/record_parse.h"

/* Works as direct.h's functions do. It gives compact rows where it can. */
const char *sample_scan(const char *at, RecordRoom *room, SampleRecord *sample, int64_t *line);
/* Replaces compact rows, if the record has any, with rows in `room`. False when memory ran out. */
bool sample_spell_out(Record *record, RecordRoom *room);
