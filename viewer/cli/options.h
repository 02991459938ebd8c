/* Every option of the command line. One table drives parsing, checking and help. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    OPTION_OUTPUT,
    OPTION_JSON,
    OPTION_CSV,
    OPTION_TABLE,
    OPTION_FIND,
    OPTION_BEFORE,
    OPTION_AFTER,
    OPTION_TOGETHER,
    OPTION_AT,
    OPTION_FROM,
    OPTION_TO,
    OPTION_SPEED,
    OPTION_RECAP,
    OPTION_CALM,
    OPTION_TRAIL,
    OPTION_CAMERA,
    OPTION_ZOOM,
    OPTION_PAN,
    OPTION_LOOK_AT,
    OPTION_FLOOR,
    OPTION_HEAT,
    OPTION_PAUSED,
    OPTION_LOOP,
    OPTION_LIVE,
    OPTION_FULLSCREEN,
    OPTION_EXIT_AT_END,
    OPTION_UI_SCALE,
    OPTION_SIZE,
    OPTION_FPS,
    OPTION_BARE,
    OPTION_NO_MARKUP,
    OPTION_EMBED_MAP,
    OPTION_OF,
    OPTION_PLACE,
    OPTION_CELL,
    OPTION_TEAM,
    OPTION_KIND,
    OPTION_TAG,
    OPTION_COMPARE,
    OPTION_PAIR,
    OPTION_PLAYTEST,
    OPTION_ALIGN,
    OPTION_COLOR_BY,
    OPTION_MIX_MAPS,
    OPTION_TEAM_COLOR,
    OPTION_RENAME,
    OPTION_MAP,
    OPTION_MAP_BOUNDS,
    OPTION_ZONES,
    OPTION_AXES,
    OPTION_RATE,
    OPTION_COLUMNS,
    OPTION_EVENTS,
    OPTION_WHERE,
    OPTION_SCALE,
    OPTION_OFFSET,
    OPTION_STATES,
    OPTION_TIME_UNIT,
    OPTION_COUNTDOWN,
    OPTION_HOLD,
    OPTION_SEPARATOR,
    OPTION_DECIMAL,
    OPTION_ENCODING,
    OPTION_NO_INFER,
    OPTION_MAX_SAMPLES,
    OPTION_COUNT
} OptionId;

/* Commands as bits, to say which take an option. */
typedef enum {
    FOR_VIEW = 1 << 0,
    FOR_INFO = 1 << 1,
    FOR_QUERY = 1 << 2,
    FOR_CHECK = 1 << 3,
    FOR_CONVERT = 1 << 4,
    FOR_RENDER = 1 << 5,
    FOR_HEATMAP = 1 << 6,
    FOR_REPORT = 1 << 7,
    FOR_FIND = 1 << 8,
    FOR_SHARE = 1 << 9,
    FOR_ALL = 0x3ff
} CommandBit;

typedef enum {
    OPTION_FIRST_IS_DEFAULT = 1 << 0, /* of its keywords */
    OPTION_IS_COPIED = 1 << 1, /* it decides what is opened, so a command copied from the window repeats it */
    OPTION_IS_PATH = 1 << 2,
    OPTION_JOINS_MATCHES = 1 << 3 /* with it, a folder's matches are taken together and not browsed */
} OptionFlag;

/* A value is good if it is one of `keywords`, a number from `least` to `most`, or passes `check`. With none
 * of those, any text will do. */
typedef struct {
    const char *name;        /* without the dashes */
    const char *placeholder; /* NULL for a switch */
    uint32_t commands;       /* CommandBit */
    const char *help;        /* which the keywords follow */
    uint32_t flags;          /* OptionFlag */
    const char *const *keywords;
    double least, most;
    bool (*check)(const char *value);
    const char *expected; /* what a good value is, unless the keywords say it */
} Option;

typedef struct {
    char text[160];
} OptionText;

const Option *option_get(OptionId id);
bool option_accepts(const Option *option, const char *value);
OptionText option_expected(const Option *option);
OptionText option_help(const Option *option);
