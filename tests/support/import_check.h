/* What must hold when any bytes at all are imported as a log. Aborts if it does not. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The last byte chooses the flags. */
void import_check(const uint8_t *data, size_t size);
