#include "viewer/cli/options.h"

#include <string.h>

#include "formats/base/limits.h"
#include "formats/base/number.h"
#include "formats/base/text.h"
#include "formats/replay/record.h"
#include "viewer/export/video_export.h"
#include "viewer/playback/view.h"

#define FOR_PLAYBACK (FOR_VIEW | FOR_RENDER)
#define FOR_HEAT (FOR_PLAYBACK | FOR_HEATMAP)
#define FOR_MANY (FOR_HEAT | FOR_REPORT)

static bool is_between(const char *value, double low, double high) {
    double number = 0;
    return number_parse(value, &number) && number >= low && number <= high;
}

/* `words` is a list such as "start life". */
static bool is_one_of(const char *value, const char *words) {
    while (*words) {
        const size_t length = strcspn(words, " ");
        if (strlen(value) == length && strncmp(value, words, length) == 0) return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

static bool is_name_after(const char *value, const char *prefix) {
    const char *name = text_after(value, prefix);
    return name && *name;
}

static const char *check_time(const char *value) {
    Millis t = 0;
    return millis_parse(value, &t) ? NULL : "a time such as 84.2 or 1:24.2";
}

static const char *check_length_of_time(const char *value) {
    Millis t = 0;
    return millis_parse(value, &t) && t > 0 && t <= LIMIT_DURATION_MS ? NULL : "a number of seconds above 0";
}

static const char *check_positive(const char *value) {
    return is_between(value, 1e-12, 1e15) ? NULL : "a number above 0";
}

static const char *check_sample_count(const char *value) {
    return is_between(value, 1, 4e9) ? NULL : "a number from 1 to 4000000000";
}

static const char *check_speed(const char *value) {
    return is_between(value, 0.05, 256) ? NULL : "a speed from 0.05 to 256";
}

static const char *check_fps(const char *value) {
    return is_between(value, 0.01, 1000) ? NULL : "a number of frames a second, up to 1000";
}

static const char *check_ui_scale(const char *value) {
    return is_between(value, 0.5, 8) ? NULL : "a factor from 0.5 to 8";
}

static const char *check_trail(const char *value) {
    Millis t = 0;
    return is_one_of(value, "all match") || (millis_parse(value, &t) && t >= 0) ? NULL
                                                                                : "seconds, all, match or 0";
}

static const char *check_camera(const char *value) {
    const bool known = is_one_of(value, "cuts overview auto") || is_name_after(value, "follow:");
    return known ? NULL : "cuts, overview, auto or follow:NAME";
}

static const char *check_zoom(const char *value) {
    return is_between(value, LEAST_ZOOM, MOST_ZOOM) ? NULL : "a factor from 0.03125 to 4096";
}

static const char *check_pan(const char *value) {
    double shift[2];
    const bool good =
        number_parse_list(value, ',', shift, 2) && fabs(shift[0]) <= MOST_PAN && fabs(shift[1]) <= MOST_PAN;
    return good ? NULL : "two shares of the frame's width, such as 0.25,-0.1";
}

static const char *check_look_at(const char *value) {
    double look[3];
    const bool good = number_parse_list(value, ',', look, 3) && fabs(look[0]) <= 2 * LIMIT_COORDINATE &&
                      fabs(look[1]) <= 2 * LIMIT_COORDINATE && look[2] >= 1e-9 && look[2] <= 1e15;
    return good ? NULL : "a place and a width above 0, such as 30,18,20";
}

static const char *check_size(const char *value) {
    int32_t width = 0, height = 0;
    return export_parse_size(value, &width, &height)
               ? NULL
               : "a size such as 1920x1080, within the limit of 16384 pixels a side";
}

static const char *check_measure(const char *value) {
    return is_one_of(value, "time visitors") || is_name_after(value, "event:")
               ? NULL
               : "time, visitors or event:NAME";
}

static const char *check_place(const char *value) {
    return is_one_of(value, "subject object") ? NULL : "subject or object";
}

static const char *check_kind(const char *value) {
    const bool known = entity_kind_parse(value) != KIND_UNSTATED || text_equal(value, "all");
    return known ? NULL : "player, npc, projectile, object or all";
}

static const char *check_pair(const char *value) {
    return strchr(value, '=') && value[0] != '=' ? NULL : "NAME=VALUE";
}

static const char *check_align(const char *value) {
    return is_one_of(value, "start life") || is_name_after(value, "event:") ? NULL
                                                                            : "start, life or event:NAME";
}

static const char *check_color_by(const char *value) {
    return is_one_of(value, "team match") || is_name_after(value, "tag:") ? NULL : "team, match or tag:KEY";
}

static const char *check_bounds(const char *value) {
    double sides[4];
    bool good = number_parse_list(value, ',', sides, 4) && sides[0] < sides[2] && sides[1] < sides[3];
    for (size_t i = 0; good && i < 4; i++) good = fabs(sides[i]) <= LIMIT_COORDINATE;
    return good ? NULL : "the least corner and then the greatest, such as 0,0,60,36";
}

static const char *check_axes(const char *value) {
    if (axes_parse_or_engine(value) != AXES_UNSTATED) return NULL;
    return "xy, x-y, xz, x-z, or source, quake, unreal, unity, unity2d, godot, godot2d, love, sdl or tiled";
}

static const char *check_scale(const char *value) {
    double factors[2];
    const bool good = number_parse_list(value, ',', factors, 2) && factors[0] != 0 && factors[1] != 0;
    return good ? NULL : "two factors other than 0, such as 1.05,0.68";
}

static const char *check_time_unit(const char *value) {
    return is_one_of(value, "s ms us ns frames") ? NULL : "s, ms, us, ns or frames";
}

static const char *check_decimal(const char *value) {
    return is_one_of(value, "point comma . ,") ? NULL : "point or comma";
}

static const Option OPTIONS[OPTION_COUNT] = {
    [OPTION_OUTPUT] = {"output", "OUT", FOR_CONVERT | FOR_RENDER | FOR_HEATMAP, NULL,
                       "where to write; also -o"},
    [OPTION_JSON] = {"json", NULL, FOR_INFO | FOR_QUERY | FOR_REPORT, NULL, "print JSON"},
    [OPTION_AT] = {"at", "T", FOR_PLAYBACK | FOR_QUERY, check_time, "the moment, as 84.2 or 1:24.2"},
    [OPTION_FROM] = {"from", "T", FOR_MANY | FOR_CONVERT, check_time, "start of the range"},
    [OPTION_TO] = {"to", "T", FOR_MANY | FOR_CONVERT, check_time, "end of the range"},
    [OPTION_SPEED] = {"speed", "N", FOR_PLAYBACK, check_speed, "from 0.05 to 256 (default 1)"},
    [OPTION_RECAP] = {"recap", "SECONDS", FOR_PLAYBACK, check_length_of_time,
                      "play the whole match in this time"},
    [OPTION_TRAIL] = {"trail", "SECONDS", FOR_PLAYBACK, check_trail,
                      "or all (so far), match (whole) or 0 (default 10)"},
    [OPTION_CAMERA] = {"camera", "MODE", FOR_PLAYBACK, check_camera,
                       "cuts (default), overview, auto or follow:NAME"},
    [OPTION_ZOOM] = {"zoom", "N", FOR_PLAYBACK, check_zoom, "magnify the camera's frame (default 1)"},
    [OPTION_PAN] = {"pan", "A,B", FOR_PLAYBACK, check_pan, "move that frame, in widths of it"},
    [OPTION_LOOK_AT] = {"look-at", "A,B,WIDTH", FOR_PLAYBACK, check_look_at, "hold the view on one place"},
    [OPTION_FLOOR] = {"floor", "NAME", FOR_MANY, NULL, "one floor of the map"},
    [OPTION_HEAT] = {"heat", NULL, FOR_PLAYBACK, NULL, "lay heat over the map"},
    [OPTION_PAUSED] = {"paused", NULL, FOR_VIEW, NULL, "start paused"},
    [OPTION_LOOP] = {"loop", NULL, FOR_VIEW, NULL, "repeat the range"},
    [OPTION_LIVE] = {"live", NULL, FOR_VIEW, NULL, "follow a file that is still being recorded"},
    [OPTION_FULLSCREEN] = {"fullscreen", NULL, FOR_VIEW, NULL, "fill the screen"},
    [OPTION_EXIT_AT_END] = {"exit-at-end", NULL, FOR_VIEW, NULL, "close when playback ends"},
    [OPTION_UI_SCALE] = {"ui-scale", "N", FOR_HEAT, check_ui_scale, "size of text and controls"},
    [OPTION_SIZE] = {"size", "WxH", FOR_HEAT, check_size, "in pixels"},
    [OPTION_FPS] = {"fps", "N", FOR_RENDER, check_fps, "frames a second (default 30)"},
    [OPTION_BARE] = {"bare", NULL, FOR_HEAT, NULL, "the map view alone, edge to edge"},
    [OPTION_EMBED_MAP] = {"embed-map", NULL, FOR_CONVERT, NULL, "put the map and its art inside the file"},
    [OPTION_OF] = {"of", "MEASURE", FOR_HEAT, check_measure,
                   "heat of time (default), visitors or event:NAME"},
    [OPTION_PLACE] = {"place", "WHO", FOR_HEAT, check_place, "count an event at its subject or its object"},
    [OPTION_CELL] = {"cell", "SIZE", FOR_HEAT, check_positive, "side of a heat cell, in world units"},
    [OPTION_TEAM] = {"team", "NAME", FOR_MANY, NULL, "count only this team"},
    [OPTION_KIND] = {"kind", "KIND", FOR_MANY, check_kind,
                     "count player (default), npc, projectile, object or all"},
    [OPTION_TAG] = {"tag", "KEY=VALUE", FOR_MANY, check_pair, "only matches with this tag; may repeat"},
    [OPTION_COMPARE] = {"compare", "KEY", FOR_VIEW | FOR_HEATMAP | FOR_REPORT, NULL,
                        "set this tag's two values side by side"},
    [OPTION_ALIGN] = {"align", "ON", FOR_MANY, check_align, "time zero: start (default), life or event:NAME"},
    [OPTION_COLOR_BY] = {"color-by", "WHAT", FOR_PLAYBACK, check_color_by,
                         "team (default), match or tag:KEY"},
    [OPTION_MIX_MAPS] = {"mix-maps", NULL, FOR_MANY, NULL, "combine matches whose maps differ"},
    [OPTION_MAP] = {"map", "NAME|FILE", FOR_ALL, NULL, "museum, football, or a map, Tiled or image file"},
    [OPTION_MAP_BOUNDS] = {"map-bounds", "A,B,A,B", FOR_ALL, check_bounds,
                           "where a bare image lies in the world"},
    [OPTION_AXES] = {"axes", "AXES", FOR_ALL, check_axes, "xy, x-y, xz, x-z or an engine's name"},
    [OPTION_RATE] = {"rate", "HZ", FOR_ALL, check_positive, "a log's frames or ticks a second"},
    [OPTION_COLUMNS] = {"columns", "ROLE=COLUMN,...", FOR_ALL, check_pair, "as in time=A,id=B+C,x=D,y=5"},
    [OPTION_EVENTS] = {"events", "FILE", FOR_ALL, NULL, "a table of events on the log's clock"},
    [OPTION_WHERE] = {"where", "COLUMN=VALUE", FOR_ALL, check_pair, "only these rows of a log; may repeat"},
    [OPTION_SCALE] = {"scale", "A,B", FOR_ALL, check_scale, "stretch a log's two plane axes"},
    [OPTION_STATES] = {"states", "COLUMN,...", FOR_ALL, NULL, "keep these columns as states, or all"},
    [OPTION_TIME_UNIT] = {"time-unit", "UNIT", FOR_ALL, check_time_unit,
                          "a log's time: s, ms, us, ns or frames"},
    [OPTION_DECIMAL] = {"decimal", "MARK", FOR_ALL, check_decimal, "a log's decimal mark: point or comma"},
    [OPTION_NO_INFER] = {"no-infer", NULL, FOR_ALL, NULL, "guess no teleports and no height axis in a log"},
    [OPTION_MAX_SAMPLES] = {"max-samples", "N", FOR_ALL, check_sample_count,
                            "most to hold (default 200 million)"},
};

const Option *option_get(OptionId id) {
    return &OPTIONS[id];
}
