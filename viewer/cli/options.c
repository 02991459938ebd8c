#include "viewer/cli/options.h"

#include <string.h>

#include "formats/base/number.h"
#include "formats/platform/encoding.h"
#include "viewer/analysis/ghosts.h"
#include "viewer/analysis/heat.h"
#include "viewer/analysis/tables.h"
#include "viewer/export/video_export.h"

#define FOR_DESK (FOR_VIEW | FOR_SHARE)
#define FOR_PLAYBACK (FOR_DESK | FOR_RENDER)
#define FOR_HEAT (FOR_PLAYBACK | FOR_HEATMAP)
#define FOR_PICTURE (FOR_VIEW | FOR_RENDER | FOR_HEATMAP)
#define FOR_MANY (FOR_HEAT | FOR_REPORT | FOR_FIND)

#define KEYWORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define A_TIME .check = is_time, .expected = "a time such as 84.2 or 1:24.2"
#define A_MARGIN .check = is_margin, .expected = "a number of seconds, 0 or more"
#define A_PAIR .check = is_pair, .expected = "NAME=VALUE"
#define ABOVE_ZERO .least = 1e-12, .most = 1e15, .expected = "a number above 0"

static bool is_time(const char *value) {
    Millis t = 0;
    return millis_parse(value, &t);
}

static bool is_length_of_time(const char *value) {
    Millis t = 0;
    return millis_parse(value, &t) && t > 0 && t <= LIMIT_DURATION_MS;
}

static bool is_margin(const char *value) {
    Millis t = 0;
    return millis_parse(value, &t) && t >= 0 && t <= LIMIT_DURATION_MS;
}

static bool is_trail(const char *value) {
    Millis t = 0;
    return text_equal(value, "all") || text_equal(value, "match") || (millis_parse(value, &t) && t >= 0);
}

static bool is_pan(const char *value) {
    double shift[2];
    return number_parse_list(value, ',', shift, 2) && fabs(shift[0]) <= MOST_PAN &&
           fabs(shift[1]) <= MOST_PAN;
}

static bool is_place_and_width(const char *value) {
    double look[3];
    return number_parse_list(value, ',', look, 3) && fabs(look[0]) <= 2 * LIMIT_COORDINATE &&
           fabs(look[1]) <= 2 * LIMIT_COORDINATE && look[2] >= 1e-9 && look[2] <= 1e15;
}

static bool is_size(const char *value) {
    int32_t width = 0, height = 0;
    return export_parse_size(value, &width, &height);
}

static bool is_pair(const char *value) {
    return strchr(value, '=') && value[0] != '=';
}

static bool is_renaming(const char *value) {
    return mend_is_valid((Mend){MEND_NAME, value});
}

static bool is_team_color(const char *value) {
    return mend_is_valid((Mend){MEND_COLOR, value});
}

static bool is_bounds(const char *value) {
    double sides[4];
    bool good = number_parse_list(value, ',', sides, 4) && sides[0] < sides[2] && sides[1] < sides[3];
    for (size_t i = 0; good && i < 4; i++) good = fabs(sides[i]) <= LIMIT_COORDINATE;
    return good;
}

static bool is_axes(const char *value) {
    return axes_parse_or_engine(value) != AXES_UNSTATED;
}

static bool is_scale(const char *value) {
    double factors[2];
    return number_parse_list(value, ',', factors, 2) && factors[0] != 0 && factors[1] != 0;
}

static bool is_offset(const char *value) {
    double shift[2];
    return number_parse_list(value, ',', shift, 2);
}

static bool is_separator(const char *value) {
    return separator_parse(value) != '\0';
}

static bool is_decimal_mark(const char *value) {
    return text_equal(value, ".") || text_equal(value, ",");
}

static const Option OPTIONS[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"output", "OUT", FOR_CONVERT | FOR_RENDER | FOR_HEATMAP | FOR_SHARE,
                       .help = "where to write; also -o"},
    [OPTION_JSON] = {"json", NULL, FOR_INFO | FOR_QUERY | FOR_REPORT | FOR_FIND, .help = "print JSON"},
    [OPTION_CSV] = {"csv", NULL, FOR_FIND, .help = "print CSV"},
    [OPTION_TABLE] = {"table", "ROWS", FOR_CONVERT, "what a CSV holds", OPTION_FIRST_IS_DEFAULT,
                      .keywords = TABLE_KEYWORDS},
    [OPTION_FIND] = {"find", "QUERY", FOR_HEAT | FOR_REPORT, "only these moments, as in 'on:death in:Vault'",
                     .flags = OPTION_JOINS_MATCHES},
    [OPTION_BEFORE] = {"before", "SECONDS", FOR_PLAYBACK, "shown ahead of each moment (default 5)", A_MARGIN},
    [OPTION_AFTER] = {"after", "SECONDS", FOR_PLAYBACK, "shown past each moment (default 1)", A_MARGIN},
    [OPTION_TOGETHER] = {"together", NULL, FOR_PLAYBACK, .help = "overlay the moments on one clock"},
    [OPTION_AT] = {"at", "T", FOR_PLAYBACK | FOR_QUERY, "the moment, as 84.2 or 1:24.2", A_TIME},
    [OPTION_FROM] = {"from", "T", FOR_MANY | FOR_CONVERT, "start of the range", A_TIME},
    [OPTION_TO] = {"to", "T", FOR_MANY | FOR_CONVERT, "end of the range", A_TIME},
    [OPTION_SPEED] = {"speed", "N", FOR_PLAYBACK, "from 0.05 to 256 (default 1)", .least = SPEED_SLOWEST,
                      .most = SPEED_FASTEST, .expected = "a speed from 0.05 to 256"},
    [OPTION_RECAP] = {"recap", "SECONDS", FOR_PLAYBACK | FOR_REPORT, "play the whole match in this time",
                      .check = is_length_of_time, .expected = "a number of seconds above 0"},
    [OPTION_CALM] = {"calm", NULL, FOR_PLAYBACK, .help = "keep the whole map in view all through a recap"},
    [OPTION_TRAIL] = {"trail", "SECONDS", FOR_PLAYBACK, "or all (so far), match (whole) or 0 (default 10)",
                      .check = is_trail, .expected = "seconds, all, match or 0"},
    [OPTION_CAMERA] = {"camera", "MODE", FOR_PLAYBACK, "what frames the view", OPTION_FIRST_IS_DEFAULT,
                       .keywords = CAMERA_MODE_KEYWORDS},
    [OPTION_ZOOM] = {"zoom", "N", FOR_PLAYBACK, "magnify the camera's frame (default 1)", .least = LEAST_ZOOM,
                     .most = MOST_ZOOM, .expected = "a factor from 0.03125 to 4096"},
    [OPTION_PAN] = {"pan", "A,B", FOR_PLAYBACK, "move that frame, in widths of it", .check = is_pan,
                    .expected = "two shares of the frame's width, such as 0.25,-0.1"},
    [OPTION_LOOK_AT] = {"look-at", "A,B,WIDTH", FOR_PLAYBACK, "hold the view on one place",
                        .check = is_place_and_width,
                        .expected = "a place and a width above 0, such as 30,18,20"},
    [OPTION_FLOOR] = {"floor", "NAME", FOR_MANY, .help = "one floor of the map"},
    [OPTION_HEAT] = {"heat", NULL, FOR_PLAYBACK, "lay heat over the map", .flags = OPTION_JOINS_MATCHES},
    [OPTION_PAUSED] = {"paused", NULL, FOR_DESK, .help = "start paused"},
    [OPTION_LOOP] = {"loop", NULL, FOR_DESK, .help = "repeat the range"},
    [OPTION_LIVE] = {"live", NULL, FOR_VIEW, .help = "follow a file that is still being recorded"},
    [OPTION_FULLSCREEN] = {"fullscreen", NULL, FOR_VIEW, .help = "fill the screen"},
    [OPTION_EXIT_AT_END] = {"exit-at-end", NULL, FOR_VIEW, .help = "close when playback ends"},
    [OPTION_UI_SCALE] = {"ui-scale", "N", FOR_PICTURE, "size of text and controls", .least = 0.5, .most = 8,
                         .expected = "a factor from 0.5 to 8"},
    [OPTION_SIZE] = {"size", "WxH", FOR_PICTURE, "in pixels", .check = is_size,
                     .expected = "a size such as 1920x1080, within the limit of 16384 pixels a side"},
    [OPTION_FPS] = {"fps", "N", FOR_RENDER, "frames a second (default 30)", .least = 0.01, .most = 1000,
                    .expected = "a number of frames a second, up to 1000"},
    [OPTION_BARE] = {"bare", NULL, FOR_PICTURE, .help = "the map view alone, edge to edge"},
    [OPTION_NO_MARKUP] = {"no-markup", NULL, FOR_RENDER | FOR_SHARE,
                          .help = "leave out notes, drawings and zones"},
    [OPTION_EMBED_MAP] = {"embed-map", NULL, FOR_CONVERT, .help = "put the map and its art inside the file"},
    [OPTION_OF] = {"of", "MEASURE", FOR_HEAT, "what heat shows",
                   OPTION_FIRST_IS_DEFAULT | OPTION_JOINS_MATCHES, .keywords = HEAT_MEASURE_KEYWORDS},
    [OPTION_PLACE] = {"place", "WHO", FOR_HEAT, "where an event counts", .keywords = HEAT_PLACE_KEYWORDS},
    [OPTION_CELL] = {"cell", "SIZE", FOR_HEAT, "side of a heat cell, in world units", ABOVE_ZERO},
    [OPTION_TEAM] = {"team", "NAME", FOR_MANY, .help = "count only this team"},
    [OPTION_KIND] = {"kind", "KIND", FOR_MANY, "who counts", OPTION_FIRST_IS_DEFAULT,
                     .keywords = KEYWORDS("player", "npc", "projectile", "object", "all")},
    [OPTION_TAG] = {"tag", "KEY=VALUE", FOR_MANY, "only matches with this tag; may repeat",
                    OPTION_IS_COPIED | OPTION_JOINS_MATCHES, A_PAIR},
    [OPTION_COMPARE] = {"compare", "KEY", FOR_DESK | FOR_HEATMAP | FOR_REPORT,
                        "set this tag's two values side by side",
                        .flags = OPTION_IS_COPIED | OPTION_JOINS_MATCHES},
    [OPTION_PAIR] = {"pair", "KEY", FOR_DESK | FOR_HEATMAP | FOR_REPORT,
                     "compare matches that share this tag's value", .flags = OPTION_IS_COPIED},
    [OPTION_PLAYTEST] = {"playtest", NULL, FOR_DESK, "start on the page of routes, matches and balance",
                         .flags = OPTION_JOINS_MATCHES},
    [OPTION_ALIGN] = {"align", "ON", FOR_MANY, "time zero", OPTION_FIRST_IS_DEFAULT | OPTION_JOINS_MATCHES,
                      .keywords = ALIGNMENT_KEYWORDS},
    [OPTION_COLOR_BY] = {"color-by", "WHAT", FOR_PLAYBACK, "colours of ghosts",
                         OPTION_FIRST_IS_DEFAULT | OPTION_JOINS_MATCHES, .keywords = GHOST_COLORING_KEYWORDS},
    [OPTION_MIX_MAPS] = {"mix-maps", NULL, FOR_MANY & ~FOR_FIND, "combine matches whose maps differ",
                         .flags = OPTION_IS_COPIED},
    [OPTION_TEAM_COLOR] = {"team-color", "TEAM=COLOR", FOR_ALL & ~FOR_CHECK,
                           "as in CT=#56b4e9 or 2=red; may repeat", .check = is_team_color,
                           .expected = "TEAM=COLOR, where the colour is #rrggbb, red, orange, yellow, green, "
                                       "blue, purple, pink or white"},
    [OPTION_RENAME] = {"rename", "OLD=NEW", FOR_ALL & ~FOR_CHECK,
                       "a name, an id or a team, as in 7=Vex or team:1=Red; may repeat", .check = is_renaming,
                       .expected = "OLD=NEW, such as 7=Vex or team:1=Red"},
    [OPTION_MAP] = {"map", "NAME|FILE", FOR_ALL,
                    .help = "museum, football, or a map, Tiled, OBJ or image file"},
    [OPTION_MAP_BOUNDS] = {"map-bounds", "A,B,A,B", FOR_ALL, "where a bare image lies in the world",
                           OPTION_IS_COPIED, .check = is_bounds,
                           .expected = "the least corner and then the greatest, such as 0,0,60,36"},
    [OPTION_ZONES] = {"zones", "FILE", FOR_MANY, "lay this map file's areas over the map",
                      .flags = OPTION_IS_COPIED | OPTION_IS_PATH},
    [OPTION_AXES] = {"axes", "AXES", FOR_ALL, "xy, x-y, xz, x-z or an engine's name", OPTION_IS_COPIED,
                     .check = is_axes,
                     .expected = "xy, x-y, xz, x-z, or source, quake, unreal, unity, unity2d, godot, "
                                 "godot2d, love, sdl or tiled"},
    [OPTION_RATE] = {"rate", "HZ", FOR_ALL, "a log's frames or ticks a second", OPTION_IS_COPIED, ABOVE_ZERO},
    [OPTION_COLUMNS] = {"columns", "ROLE=COLUMN,...", FOR_ALL, "as in time=A,id=B+C,x=D,y=5",
                        OPTION_IS_COPIED, A_PAIR},
    [OPTION_EVENTS] = {"events", "FILE", FOR_ALL, "a table of events on the log's clock",
                       .flags = OPTION_IS_COPIED | OPTION_IS_PATH},
    [OPTION_WHERE] = {"where", "COLUMN=VALUE", FOR_ALL,
                      "only these rows of a log, or with != the others; may repeat", OPTION_IS_COPIED,
                      A_PAIR},
    [OPTION_SCALE] = {"scale", "A,B", FOR_ALL, "stretch a log's two plane axes", OPTION_IS_COPIED,
                      .check = is_scale, .expected = "two factors other than 0, such as 1.05,0.68"},
    [OPTION_OFFSET] = {"offset", "A,B", FOR_ALL, "then move the log along them", OPTION_IS_COPIED,
                       .check = is_offset, .expected = "two distances, such as 52.5,34"},
    [OPTION_STATES] = {"states", "COLUMN,...", FOR_ALL, "keep these columns as states, or all",
                       .flags = OPTION_IS_COPIED},
    [OPTION_TIME_UNIT] = {"time-unit", "UNIT", FOR_ALL, "a log's time", OPTION_IS_COPIED,
                          .keywords = KEYWORDS("s", "ms", "us", "ns", "frames")},
    [OPTION_COUNTDOWN] = {"countdown", NULL, FOR_ALL, "a log's clock counts down; play it forward",
                          .flags = OPTION_IS_COPIED},
    [OPTION_HOLD] = {"hold", NULL, FOR_ALL, "between its rows in a log, an entity stands still",
                     .flags = OPTION_IS_COPIED},
    [OPTION_SEPARATOR] = {"separator", "CHAR", FOR_ALL, "between a log's cells; or tab or space",
                          OPTION_IS_COPIED, .check = is_separator,
                          .expected = "tab, space, or one of , ; | : / ^ ~ ! @ & *"},
    [OPTION_DECIMAL] = {"decimal", "MARK", FOR_ALL, "a log's decimal mark", OPTION_IS_COPIED,
                        KEYWORDS("point", "comma"), .check = is_decimal_mark},
    [OPTION_ENCODING] = {"encoding", "NAME", FOR_ALL, "how a log's text was saved, such as Shift_JIS",
                         OPTION_IS_COPIED, .check = encoding_is_known,
                         .expected = PLATFORM_IS_WINDOWS
                                         ? "a name such as Shift_JIS, or a code page such as cp1251"
                                         : "a name that `iconv --list` gives, such as Shift_JIS"},
    [OPTION_NO_INFER] = {"no-infer", NULL, FOR_ALL,
                         "take a log as it is: guess no teleports, glitches or height axis",
                         .flags = OPTION_IS_COPIED},
    [OPTION_MAX_SAMPLES] = {"max-samples", "N", FOR_ALL, "most to hold (default 200 million)",
                            OPTION_IS_COPIED, .least = 1, .most = 4e9,
                            .expected = "a number from 1 to 4000000000"},
};

const Option *option_get(OptionId id) {
    return &OPTIONS[id];
}

bool option_accepts(const Option *option, const char *value) {
    double number = 0;
    if (option->most > 0)
        return number_parse(value, &number) && number >= option->least && number <= option->most;
    if (option->keywords && keyword_find(option->keywords, value) != NO_KEYWORD) return true;
    return option->check ? option->check(value) : !option->keywords;
}

static void list_keywords(OptionText *list, const char *const *keywords, const char *after_first) {
    for (size_t i = 0; keywords[i]; i++) {
        const char *joint = keywords[i + 1] ? ", " : " or ";
        text_append(list->text, sizeof list->text, "%s%s%s", i > 0 ? joint : "", keywords[i],
                    i == 0 ? after_first : "");
    }
}

OptionText option_expected(const Option *option) {
    OptionText expected;
    text_copy(expected.text, sizeof expected.text, option->expected);
    if (option->keywords) list_keywords(&expected, option->keywords, "");
    return expected;
}

OptionText option_help(const Option *option) {
    OptionText help;
    text_format(help.text, sizeof help.text, "%s%s", option->help, option->keywords ? ": " : "");
    if (option->keywords)
        list_keywords(&help, option->keywords, option->flags & OPTION_FIRST_IS_DEFAULT ? " (default)" : "");
    return help;
}
