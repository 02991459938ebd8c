/* The strict pass that json.c makes before cJSON sees a text. cJSON accepts much that is not JSON, cannot say
 * why it failed, and reads numbers by the locale; so it is handed a clean copy in which every number is 0. */
#pragma once

#include "formats/base/array.h"
#include "formats/json/json.h"

/* What the clean copy leaves out about one value. */
typedef struct {
    double number;
    const char *spelling; /* of a long number; borrowed from the text */
    uint32_t spelling_length;
    int32_t line;
} JsonMark;

typedef struct {
    ARRAY(char) clean;
    ARRAY(JsonMark) marks; /* one for each value, in the order in which they start */
} JsonScan;

/* Fills a zeroed `scan`, which must be freed whatever the outcome. */
bool json_scan(JsonScan *scan, const char *text, size_t length, JsonOptions options, JsonOutcome *outcome);
void json_scan_free(JsonScan *scan);

/* The code unit of a `\uXXXX` at `at`, or -1. */
int32_t json_escaped_unit(const char *at, const char *end);

static inline bool json_is_space(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}
