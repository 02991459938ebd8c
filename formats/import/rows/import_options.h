/* What the user has said about how to read a log. */
#pragma once

#include "formats/base/geometry.h"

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
    const char *encoding;                      /* --encoding, of the log and its events */
    char decimal_mark;                         /* --decimal: '.' or ',' */
    bool no_inference;                         /* --no-infer */
    Axes axes;                                 /* --axes */
} ImportOptions;
