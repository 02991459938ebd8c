/* The order in which people expect names: `match2` before `match10`. */
#ifndef FORMATS_BASE_NATURAL_ORDER_H
#define FORMATS_BASE_NATURAL_ORDER_H

#include <stdint.h>

/* Like strcmp, but runs of digits compare as numbers. Zero only for equal texts. */
int32_t natural_order(const char *p, const char *q);

#endif
