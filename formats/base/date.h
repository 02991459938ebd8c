/* Dates and times of day, as programs and people write them. */
#pragma once

#include "formats/base/millis.h"

#define HOUR_S 3600.0
#define DAY_S 86400.0

typedef struct {
    double seconds; /* since 1970: in UTC if it has a zone, else as written */
    bool has_zone;
    double day_first_shift_s; /* to add if a date such as 01/02/2024 has its day first after all */
} Date;

/* All of the text: a date, then perhaps a time of day and a zone. */
bool date_parse(const char *at, Date *date);
/* 20240301120059, perhaps with three more digits or a fraction. */
bool date_parse_compact(const char *digits, size_t length, Date *date);
/* 1:24.2, 2:05:03 pm, or 0 days 00:01:24.2 as pandas writes a span of time. */
bool date_parse_clock(const char *text, double *seconds);
/* ISO 8601, to the millisecond. The first is empty outside the years 1970 to 9999. */
TimeText date_format(double seconds, bool is_utc);
TimeText date_format_any(Millis since_1970, bool is_utc);
