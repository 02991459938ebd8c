/* The words for an enum's values, as a list that ends in NULL. One such as `event:NAME` takes a name after
 * its colon. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "formats/base/limits.h"

#define NO_KEYWORD (-1)

typedef struct {
    char text[LIMIT_NAME_BYTES + 32];
} KeywordText;

/* The index of the keyword that `text` spells, or NO_KEYWORD. `text` may be NULL. */
int32_t keyword_find(const char *const *keywords, const char *text);
/* What follows the colon, or NULL if there is none. */
const char *keyword_name(const char *text);
/* With `name` after its colon. With no name, the colon is left off too. */
KeywordText keyword_spell(const char *keyword, const char *name);
