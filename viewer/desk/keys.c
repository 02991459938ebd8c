#include "viewer/desk/keys.h"

#include "formats/base/array.h"

/* clang-format off */
#define ON(code, action) {{code, false, false}, action}
#define ON_CTRL(code, action) {{code, true, false}, action}
#define ON_SHIFT(code, action) {{code, false, true}, action}
/* clang-format on */

/* Rows without bindings are worked elsewhere: held keys, digits and the mouse. */
static const KeyRow ROWS[] = {
    {.does = "Playback"},
    {"Space, K", "Pause or play", {ON(' ', ACTION_TOGGLE_PLAY), ON('k', ACTION_TOGGLE_PLAY)}},
    {"J, L",
     "Play back, forward; again: faster",
     {ON('j', ACTION_PLAY_BACKWARD), ON('l', ACTION_PLAY_FORWARD)}},
    {"Left, Right",
     "5 s; hold while paused to shuttle",
     {ON(KEY_LEFT, ACTION_ARROW_BACK), ON(KEY_RIGHT, ACTION_ARROW_FORWARD)}},
    {.keys = "Shift, held", .does = "Half speed"},
    {"Up, Down", "Faster, slower", {ON(KEY_UP, ACTION_FASTER), ON(KEY_DOWN, ACTION_SLOWER)}},
    {"Backspace", "Normal speed", {ON(KEY_BACKSPACE, ACTION_NORMAL_SPEED)}},
    {"Comma, Period", "One sample back, forward", {ON(',', ACTION_STEP_BACK), ON('.', ACTION_STEP_FORWARD)}},
    {"Ctrl+Left, Right",
     "Previous, next highlight or moment",
     {ON_CTRL(KEY_LEFT, ACTION_PREVIOUS_HIGHLIGHT), ON_CTRL(KEY_RIGHT, ACTION_NEXT_HIGHLIGHT)}},
    {"Ctrl+PgUp, PgDn",
     "Previous, next round",
     {ON_CTRL(KEY_PAGE_UP, ACTION_PREVIOUS_ROUND), ON_CTRL(KEY_PAGE_DOWN, ACTION_NEXT_ROUND)}},
    {"Home, End", "Start; end or live edge", {ON(KEY_HOME, ACTION_START), ON(KEY_END, ACTION_END)}},
    {.keys = "0 to 9", .does = "Jump to that tenth"},
    {"R", "Recap", {ON('r', ACTION_RECAP)}},
    {.does = "Timeline"},
    {"I, O, X",
     "Range in, out, clear",
     {ON('i', ACTION_SET_IN), ON('o', ACTION_SET_OUT), ON('x', ACTION_CLEAR_RANGE)}},
    {.keys = "Shift+drag", .does = "Mark a range"},
    {"P", "Loop", {ON('p', ACTION_LOOP)}},
    {"Ctrl+Up, Down",
     "Zoom the timeline; also the wheel",
     {ON_CTRL(KEY_UP, ACTION_TIMELINE_IN), ON_CTRL(KEY_DOWN, ACTION_TIMELINE_OUT)}},
    {.keys = "Shift+wheel", .does = "Scroll the timeline"},
    {.keys = "Double click", .does = "Zoom to a cut or state"},
    {.does = "Picture"},
    {"C", "Next camera mode", {ON('c', ACTION_CAMERA_MODE)}},
    {"Tab, Shift+Tab",
     "Select next, previous",
     {ON_SHIFT(KEY_TAB, ACTION_SELECT_PREVIOUS), ON(KEY_TAB, ACTION_SELECT_NEXT)}},
    {"F, V", "Follow, hide the selection", {ON('f', ACTION_FOLLOW), ON('v', ACTION_HIDE_SELECTED)}},
    {"Wheel, + -", "Zoom", {ON('+', ACTION_ZOOM_IN), ON('=', ACTION_ZOOM_IN), ON('-', ACTION_ZOOM_OUT)}},
    {"Drag, Z", "Pan, fit", {ON('z', ACTION_FIT)}},
    {"[ ], T",
     "Trail length, trail mode",
     {ON('[', ACTION_SHORTER_TRAIL), ON(']', ACTION_LONGER_TRAIL), ON('t', ACTION_TRAIL_MODE)}},
    {"PageUp, PageDown", "Floor", {ON(KEY_PAGE_UP, ACTION_FLOOR_UP), ON(KEY_PAGE_DOWN, ACTION_FLOOR_DOWN)}},
    {.does = "Tools"},
    {"/, Ctrl+F", "Search", {ON('/', ACTION_SEARCH), ON_CTRL('f', ACTION_SEARCH)}},
    {"Ctrl+Enter, G, H",
     "Play all, together, heat",
     {ON_CTRL(KEY_ENTER, ACTION_PLAY_ALL), ON('g', ACTION_TOGETHER), ON('h', ACTION_HEAT)}},
    {"Ctrl+P", "Playtest page, or the map", {ON_CTRL('p', ACTION_PLAYTEST)}},
    {"S, B, N",
     "Select, zone, note",
     {ON('s', ACTION_SELECT_TOOL), ON('b', ACTION_ZONE_TOOL), ON('n', ACTION_NOTE)}},
    {"W, D, E, M",
     "Arrow, pen, circle, ruler",
     {ON('w', ACTION_ARROW_TOOL), ON('d', ACTION_PEN_TOOL), ON('e', ACTION_CIRCLE_TOOL),
      ON('m', ACTION_RULER_TOOL)}},
    {"Ctrl+Z, Y; Delete",
     "Undo, redo; delete what is chosen",
     {{{'z', true, true}, ACTION_REDO},
      ON_CTRL('z', ACTION_UNDO),
      ON_CTRL('y', ACTION_REDO),
      ON(KEY_DELETE, ACTION_DELETE)}},
    {"F2", "Rename, or recolour the team", {ON(KEY_F2, ACTION_RENAME)}},
    {"A, Enter", "Align an image map, save it", {ON('a', ACTION_ALIGN), ON(KEY_ENTER, ACTION_CONFIRM)}},
    {"Ctrl+I", "How a log is read", {ON_CTRL('i', ACTION_COLUMNS)}},
    {"Ctrl+C", "Copy a command for this moment", {ON_CTRL('c', ACTION_COPY)}},
    {"Ctrl+E, F12", "Export, screenshot", {ON_CTRL('e', ACTION_EXPORT), ON(KEY_F12, ACTION_SCREENSHOT)}},
    {"Ctrl+S", "Share as a page", {ON_CTRL('s', ACTION_SHARE)}},
    {"Ctrl+O", "Library", {ON_CTRL('o', ACTION_LIBRARY)}},
    {"Ctrl+Plus, Minus",
     "Larger, smaller controls",
     {ON_CTRL('+', ACTION_LARGER_UI), ON_CTRL('=', ACTION_LARGER_UI), ON_CTRL('-', ACTION_SMALLER_UI)}},
    {"F11", "Full screen", {ON(KEY_F11, ACTION_FULLSCREEN)}},
    {"?, F1", "Help", {ON('?', ACTION_HELP), ON(KEY_F1, ACTION_HELP)}},
    {"Esc, Ctrl+Q", "Back, quit", {ON(KEY_ESCAPE, ACTION_BACK), ON_CTRL('q', ACTION_QUIT)}},
};

static const struct {
    const char *usual_keys, *keys, *does;
} IN_BROWSER[] = {
    {.usual_keys = "Ctrl+PgUp, PgDn"},
    {.usual_keys = "Ctrl+Plus, Minus"},
    {"Tab, Shift+Tab", "Tab, Shift+Tab", "Next, previous control"},
    {"Ctrl+C", "Ctrl+C", "Copy a link to this moment"},
    {"Ctrl+E, F12", "Ctrl+E", "Download a still"},
    {"Ctrl+S", "Ctrl+S", "Open or download files"},
    {"Esc, Ctrl+Q", "Esc", "Back"},
};

KeyRow key_row_in_browser(size_t index) {
    for (size_t i = 0; i < COUNT_OF(IN_BROWSER); i++) {
        if (text_equal(ROWS[index].keys, IN_BROWSER[i].usual_keys))
            return (KeyRow){.keys = IN_BROWSER[i].keys, .does = IN_BROWSER[i].does};
    }
    return ROWS[index];
}

size_t key_row_count(void) {
    return COUNT_OF(ROWS);
}

const KeyRow *key_row(size_t index) {
    return &ROWS[index];
}

Action key_action(Key key) {
    for (size_t row = 0; row < COUNT_OF(ROWS); row++) {
        for (size_t i = 0; i < ROW_MOST_BINDINGS; i++) {
            const Binding *binding = &ROWS[row].bindings[i];
            /* Shift is half speed, so it does not stop other keys from working. */
            const bool matches = binding->key.code == key.code && binding->key.control == key.control &&
                                 (!binding->key.shift || key.shift);
            if (matches) return binding->action;
        }
    }
    return ACTION_NONE;
}
