/* Everything that a key or a button can ask for, in the players' view and on the desk alike. */
#pragma once

#include "viewer/player/viewing.h"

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
    ACTION_PREVIOUS_ROUND,
    ACTION_NEXT_ROUND,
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
    ACTION_SEARCH,
    ACTION_PLAY_ALL,
    ACTION_TOGETHER,
    ACTION_PLAYTEST,
    ACTION_SELECT_TOOL, /* these six are in the order of their Tool */
    ACTION_ZONE_TOOL,
    ACTION_ARROW_TOOL,
    ACTION_PEN_TOOL,
    ACTION_CIRCLE_TOOL,
    ACTION_RULER_TOOL,
    ACTION_DELETE,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_RENAME,
    ACTION_ALIGN,
    ACTION_COLUMNS,
    ACTION_COPY,
    ACTION_EXPORT,
    ACTION_SCREENSHOT,
    /* The window */
    ACTION_LIBRARY,
    ACTION_SHARE, /* a page is shared already, so there it shows the menu that saves what is in it */
    ACTION_FULLSCREEN,
    ACTION_LARGER_UI,
    ACTION_SMALLER_UI,
    ACTION_HELP,
    ACTION_BACK,
    ACTION_CONFIRM,
    ACTION_QUIT,
    ACTION_COUNT
} Action;

typedef enum {
    ACTS_ON_PLAYBACK = 1 << 0, /* viewing_act carries it out */
    ACTS_ON_WINDOW = 1 << 1,   /* it needs no match; one with neither bit is the desk's */
    ACTS_IN_RECAP = 1 << 2,    /* of the desk's */
    ACTS_ALWAYS = 1 << 3,      /* even in a dialog, a text field or the library */
    ACTS_REPEATEDLY = 1 << 4,  /* while its key is held */
    ACTS_ON_MATCH = 1 << 5,    /* of the desk's: not while a search's moments have the map */
    ACTS_ON_PAGE = 1 << 6      /* of the desk's: on the Playtest page too */
} ActionRule;

bool action_has(Action action, ActionRule rule);
/* The recap keeps its own pace, so there only a few of them mean anything. */
void viewing_act(Viewing *viewing, Action action);
/* To that share of the match, or of the recap before its card. */
void viewing_seek_share(Viewing *viewing, double share);
