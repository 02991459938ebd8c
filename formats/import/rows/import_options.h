/* What the user has said about how to read a log. */
#pragma once

#include "formats/base/geometry.h"

#define IMPORT_MOST_CONDITIONS 8
/* What --separator takes beside a space, the usual ones first. */
#define IMPORT_SEPARATORS ",;\t|:/^~!@&*"

/* Zero means "work it out from the file". Texts are the command line's, and borrowed. */
typedef struct {
    double rate_hz;                            /* --rate */
    double scale_a, scale_b;                   /* --scale */
    double offset_a, offset_b;                 /* --offset, after the scale */
    const char *columns;                       /* --columns time=A,id=B+C,x=D */
    const char *events_path;                   /* --events */
    const char *where[IMPORT_MOST_CONDITIONS]; /* --where COLUMN=VALUE or COLUMN!=VALUE; all must hold */
    const char *states;                        /* --states A,B or all */
    const char *time_unit;                     /* --time-unit s, ms, us, ns or frames */
    const char *encoding;                      /* --encoding, of the log and its events */
    char decimal_mark;                         /* --decimal: '.' or ',' */
    char separator;    /* --separator; a space stands for any run of spaces and tabs */
    bool counts_down;  /* --countdown */
    bool holds;        /* --hold */
    bool no_inference; /* --no-infer */
    Axes axes;         /* --axes */
} ImportOptions;

/* The first flag that is given and applies to logs alone, or NULL. */
const char *import_options_first_flag(const ImportOptions *options);
/* From a word such as `tab`, or the character itself. 0 if it cannot separate cells. */
char separator_parse(const char *text);
/* As separator_parse takes it. */
const char *separator_name(char separator, char room[2]);
