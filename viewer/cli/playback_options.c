#include "viewer/cli/playback_options.h"

#include "viewer/cli/analysis_options.h"
#include "viewer/player/reel/reel.h"

static bool asks_for_heat(const Arguments *arguments) {
    return arguments_has(arguments, OPTION_HEAT) || arguments_has(arguments, OPTION_OF);
}

ViewingOptions playback_options_viewing(const Arguments *arguments) {
    const bool picks_entities =
        arguments_has(arguments, OPTION_TEAM) || arguments_has(arguments, OPTION_KIND);
    return (ViewingOptions){
        .match = arguments_match_options(arguments),
        .ghosts = analysis_options_ghosts(arguments),
        .as_ghosts = arguments_has(arguments, OPTION_ALIGN) || (picks_entities && !asks_for_heat(arguments)),
        .or_map_alone = true,
    };
}

Opening playback_options_opening(const Arguments *arguments) {
    return (Opening){
        .has_at = arguments_has(arguments, OPTION_AT),
        .has_from = arguments_has(arguments, OPTION_FROM),
        .has_to = arguments_has(arguments, OPTION_TO),
        .at = arguments_time(arguments, OPTION_AT, 0),
        .from = arguments_time(arguments, OPTION_FROM, 0),
        .to = arguments_time(arguments, OPTION_TO, 0),
        .speed = arguments_number(arguments, OPTION_SPEED, 0),
        .recap_s = millis_to_seconds(arguments_time(arguments, OPTION_RECAP, 0)),
        .trail = arguments_text(arguments, OPTION_TRAIL),
        .camera = arguments_text(arguments, OPTION_CAMERA),
        .floor = arguments_text(arguments, OPTION_FLOOR),
        .zoom = arguments_number(arguments, OPTION_ZOOM, 0),
        .pan = arguments_text(arguments, OPTION_PAN),
        .look_at = arguments_text(arguments, OPTION_LOOK_AT),
        .paused = arguments_has(arguments, OPTION_PAUSED),
        .calm = arguments_has(arguments, OPTION_CALM),
        .loop = arguments_has(arguments, OPTION_LOOP),
        .shows_heat = asks_for_heat(arguments),
        .heat = analysis_options_heat(arguments),
        .find = arguments_text(arguments, OPTION_FIND),
        .before = arguments_time(arguments, OPTION_BEFORE, REEL_USUAL_BEFORE_MS),
        .after = arguments_time(arguments, OPTION_AFTER, REEL_USUAL_AFTER_MS),
        .together = arguments_has(arguments, OPTION_TOGETHER),
    };
}

bool playback_options_browse(const Arguments *arguments) {
    if (arguments->files.count != 1) return arguments->files.count == 0;
    for (size_t i = 0; i < arguments->options.count; i++) {
        if (option_get(arguments->options.items[i].id)->flags & OPTION_JOINS_MATCHES) return false;
    }
    return platform_file_facts(arguments->files.items[0]).kind == FILE_FOLDER;
}

AppOptions playback_options_app(const Arguments *arguments) {
    const bool is_browsing = playback_options_browse(arguments);
    AppOptions options = {
        .viewing = playback_options_viewing(arguments),
        .opening = playback_options_opening(arguments),
        .flags = "",
        .compare_key = arguments_text(arguments, OPTION_COMPARE),
        .pair_key = arguments_text(arguments, OPTION_PAIR),
        .shows_playtest = arguments_has(arguments, OPTION_PLAYTEST),
        .flags_fit_any_file = is_browsing,
        .exit_at_end = arguments_has(arguments, OPTION_EXIT_AT_END),
        .fullscreen = arguments_has(arguments, OPTION_FULLSCREEN),
    };
    options.viewing.match.mends_may_miss = is_browsing;
    return options;
}
