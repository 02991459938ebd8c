/* Everything a key or a button can ask for. One table drives the keys, the help overlay and the manual. */
#ifndef VIEWER_DESK_KEYS_H
#define VIEWER_DESK_KEYS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    ACTION_NONE,
    /* Playback */
    ACTION_TOGGLE_PLAY,
    ACTION_PLAY_BACKWARD,
    ACTION_PLAY_FORWARD,
    ACTION_ARROW_BACK,
    ACTION_ARROW_FORWARD,
    ACTION_FASTER,
    ACTION_SLOWER,
    ACTION_NORMAL_SPEED,
    ACTION_STEP_BACK,
    ACTION_STEP_FORWARD,
    ACTION_PREVIOUS_HIGHLIGHT,
    ACTION_NEXT_HIGHLIGHT,
    ACTION_START,
    ACTION_END,
    ACTION_SET_IN,
    ACTION_SET_OUT,
    ACTION_CLEAR_RANGE,
    ACTION_LOOP,
    ACTION_RECAP,
    /* The picture */
    ACTION_SHORTER_TRAIL,
    ACTION_LONGER_TRAIL,
    ACTION_TRAIL_MODE,
    ACTION_CAMERA_MODE,
    ACTION_FOLLOW,
    ACTION_SELECT_NEXT,
    ACTION_SELECT_PREVIOUS,
    ACTION_HIDE_SELECTED,
    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTION_FIT,
    ACTION_FLOOR_UP,
    ACTION_FLOOR_DOWN,
    ACTION_TIMELINE_IN,
    ACTION_TIMELINE_OUT,
    /* Tools */
    ACTION_HEAT,
    ACTION_NOTE,
    ACTION_FILTER,
    ACTION_ALIGN,
    ACTION_COPY,
    ACTION_EXPORT,
    ACTION_SCREENSHOT,
    /* The window */
    ACTION_LIBRARY,
    ACTION_FULLSCREEN,
    ACTION_LARGER_UI,
    ACTION_SMALLER_UI,
    ACTION_HELP,
    ACTION_BACK,
    ACTION_CONFIRM,
    ACTION_QUIT,
    ACTION_COUNT
} Action;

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
    KEY_F11,
    KEY_F12
} SpecialKey;

typedef struct {
    int32_t code;
    bool control, shift;
} Key;

typedef struct {
    Key key;
    Action action;
} Binding;

#define ROW_MOST_BINDINGS 4

/* A row with no `keys` is a heading. */
typedef struct {
    const char *keys, *does;
    Binding bindings[ROW_MOST_BINDINGS];
} KeyRow;

size_t key_row_count(void);
const KeyRow *key_row(size_t index);
Action key_action(Key key);
/* Whether holding the key down should do it again. */
bool action_repeats(Action action);

#endif
