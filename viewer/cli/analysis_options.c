#include "viewer/cli/analysis_options.h"

static const char *text_or(const Arguments *arguments, OptionId id, const char *otherwise) {
    const char *given = arguments_text(arguments, id);
    return given ? given : otherwise;
}

bool analysis_options_check(const Arguments *arguments, Problems *problems) {
    const HeatOptions heat = analysis_options_heat(arguments);
    if (arguments_nth(arguments, OPTION_TAG, FILTER_MOST_TAGS)) {
        return problems_fail(problems, NULL, 0, "--tag can be given at most %d times", FILTER_MOST_TAGS);
    }
    if (heat.filter.has_from && heat.filter.has_to && heat.filter.from > heat.filter.to) {
        return problems_fail(problems, NULL, 0, "--from is later than --to");
    }
    if (heat.place != PLACE_EVENT && heat.of != HEAT_OF_EVENT) {
        return problems_fail(problems, NULL, 0, "--place goes with --of event:NAME");
    }
    return true;
}

Filter analysis_options_filter(const Arguments *arguments) {
    const char *kind = text_or(arguments, OPTION_KIND, ""),
               *align = text_or(arguments, OPTION_ALIGN, "start");
    Filter filter = {
        .team = arguments_text(arguments, OPTION_TEAM),
        .kind = entity_kind_parse(kind),
        .every_kind = text_equal(kind, "all"),
        .floor = arguments_text(arguments, OPTION_FLOOR),
        .align_event = text_after(align, "event:"),
        .has_from = arguments_has(arguments, OPTION_FROM),
        .has_to = arguments_has(arguments, OPTION_TO),
        .from = arguments_time(arguments, OPTION_FROM, 0),
        .to = arguments_time(arguments, OPTION_TO, 0),
    };
    if (filter.align_event) filter.align = ALIGN_EVENT;
    if (text_equal(align, "life")) filter.align = ALIGN_LIFE;
    for (; filter.tag_count < FILTER_MOST_TAGS; filter.tag_count++) {
        filter.tags[filter.tag_count] = arguments_nth(arguments, OPTION_TAG, filter.tag_count);
        if (!filter.tags[filter.tag_count]) break;
    }
    return filter;
}

HeatOptions analysis_options_heat(const Arguments *arguments) {
    const char *of = text_or(arguments, OPTION_OF, "time"), *place = arguments_text(arguments, OPTION_PLACE);
    HeatOptions options = {.event = text_after(of, "event:"),
                           .cell = arguments_number(arguments, OPTION_CELL, 0),
                           .filter = analysis_options_filter(arguments)};
    if (options.event) options.of = HEAT_OF_EVENT;
    if (text_equal(of, "visitors")) options.of = HEAT_OF_VISITORS;
    if (place) options.place = text_equal(place, "subject") ? PLACE_SUBJECT : PLACE_OBJECT;
    return options;
}

GhostOptions analysis_options_ghosts(const Arguments *arguments) {
    const char *color_by = arguments_text(arguments, OPTION_COLOR_BY);
    GhostOptions options = {
        .filter = analysis_options_filter(arguments),
        .color_tag = color_by ? text_after(color_by, "tag:") : arguments_text(arguments, OPTION_COMPARE),
        .mix_maps = arguments_has(arguments, OPTION_MIX_MAPS),
    };
    if (options.color_tag) options.color_by = COLOR_BY_TAG;
    if (text_equal(color_by, "match")) options.color_by = COLOR_BY_MATCH;
    return options;
}
