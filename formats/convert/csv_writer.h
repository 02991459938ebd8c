/* Writes the points of a replay as a tidy table: `t,id,name,team,kind,x,y,z,heading,point`. */
#pragma once

#include "formats/base/lookup.h"
#include "formats/convert/convert_output.h"
#include "formats/replay/record.h"

/* Set the first two, and zero the rest. */
typedef struct {
    ConvertOutput *output;
    Axes flat_axes; /* the plane of two-number positions */
    ARRAY(struct CsvEntity) entities;
    Lookup entity_by_id;
    Names cells;
} CsvWriter;

/* Borrows `writer`. */
RecordSink csv_writer_sink(CsvWriter *writer);
void csv_writer_free(CsvWriter *writer);
