/* The order in which people expect names: `match2` before `match10`. */
#pragma once

#include <stdint.h>

/* Like strcmp, but runs of digits compare as numbers. Zero only for equal texts. */
int32_t natural_order(const char *p, const char *q);
