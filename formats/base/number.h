/* Decimal numbers, read and written the same in every locale. Needs libc alone. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The most that spelling a number touches. */
#define NUMBER_TEXT_BYTES 40
/* As `decimals`: the shortest spelling that reads back as the same number. */
#define DECIMALS_EXACT (-1)

typedef struct {
    char text[NUMBER_TEXT_BYTES];
} NumberText;

/* Reads `-12.5e3`, `+1`, `.5` or `5.` from [text, end), correctly rounded, and returns where it stopped.
 * NULL if no number starts there. Too large a number reads as infinity. */
const char *number_scan(const char *text, const char *end, double *value);
/* The whole of `text` as a finite number. */
bool number_parse(const char *text, double *value);
/* Exactly `count` finite numbers with `separator` between them, as in `1.05,0.68`. */
bool number_parse_list(const char *text, char separator, double *values, size_t count);

/* The shortest JSON number that reads back as `value`; `null` if it is not finite. */
NumberText number_exact(double value);
/* Rounded to at most `decimals` places (0 to 9), with no trailing zeros. */
NumberText number_rounded(double value, int32_t decimals);
/* The same, padded to exactly `decimals` places. */
NumberText number_fixed(double value, int32_t decimals);

/* For hot loops. Both return where the spelling ended, and leave it unterminated. */
char *number_spell(char *out, double value, int32_t decimals);
char *number_spell_whole(char *out, uint64_t value);
