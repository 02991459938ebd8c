/* A key press, in no host's own terms. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A letter or sign is its lower-case character; these are the rest. Signs are what the layout types, so `?`
 * and `[` work on any keyboard. */
typedef enum {
    KEY_LEFT = 0x110000,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_BACKSPACE,
    KEY_DELETE,
    KEY_TAB,
    KEY_ENTER,
    KEY_ESCAPE,
    KEY_F1,
    KEY_F2,
    KEY_F11,
    KEY_F12
} SpecialKey;

typedef struct {
    int32_t code;
    bool control, shift;
} Key;

/* A key whose letter lies past this counts as the Latin one in its place. */
#define KEY_LAST_LATIN_LETTER 0x24f
