/* Imports other programs' position logs: delimited text, JSON Lines and nested JSON. */
#ifndef FORMATS_IMPORT_LOG_IMPORT_H
#define FORMATS_IMPORT_LOG_IMPORT_H

#include "formats/json/source.h"
#include "formats/replay/record.h"

#define IMPORT_MOST_CONDITIONS 8

/* Zero means "work it out from the file". Texts are the command line's, and borrowed. */
typedef struct {
    double rate_hz;                            /* --rate */
    double scale_a, scale_b;                   /* --scale */
    const char *columns;                       /* --columns time=A,id=B+C,x=D */
    const char *events_path;                   /* --events */
    const char *where[IMPORT_MOST_CONDITIONS]; /* --where COLUMN=VALUE; all must hold */
    const char *states;                        /* --states A,B or all */
    const char *time_unit;                     /* --time-unit s, ms, us, ns or frames */
    char decimal_mark;                         /* --decimal: '.' or ',' */
    bool no_inference;                         /* --no-infer */
    Axes axes;                                 /* --axes */
} ImportOptions;

/* Reads `source` from the top into `sink`, and notes in `problems` how it read it. */
bool import_log(Source *source, const ImportOptions *options, size_t max_samples, RecordSink sink,
                Progress progress, Problems *problems);

#endif
