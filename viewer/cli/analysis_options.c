#include "viewer/cli/analysis_options.h"

#include "formats/base/keyword.h"

bool analysis_options_check(const Arguments *arguments, Problems *problems) {
    const HeatOptions heat = analysis_options_heat(arguments);
    if (arguments_nth(arguments, OPTION_TAG, FILTER_MOST_TAGS)) {
        return problems_fail(problems, NULL, 0, "--tag can be given at most %d times", FILTER_MOST_TAGS);
    }

    if (heat.query && (heat.of == HEAT_OF_EVENT || heat.of == HEAT_OF_DEATHS)) {
        return problems_fail(problems, NULL, 0,
                             "--find chooses what is counted; put %s in the query, and leave out --of",
                             heat.of == HEAT_OF_DEATHS ? "on:death" : query_spell("event:", heat.event).text);
    }
    if (heat.place != PLACE_EVENT && heat.of != HEAT_OF_EVENT) {
        return problems_fail(problems, NULL, 0, "--place goes with --of event:NAME");
    }
    return true;
}

Filter analysis_options_filter(const Arguments *arguments) {
    const char *kind = arguments_text(arguments, OPTION_KIND);
    Filter filter = {
        .team = arguments_text(arguments, OPTION_TEAM),
        .kind = kind ? entity_kind_parse(kind) : KIND_UNSTATED,
        .every_kind = text_equal(kind, "all"),
        .floor = arguments_text(arguments, OPTION_FLOOR),
        .align = (Alignment)arguments_keyword(arguments, OPTION_ALIGN),
        .align_event = keyword_name(arguments_text(arguments, OPTION_ALIGN)),
        .has_from = arguments_has(arguments, OPTION_FROM),
        .has_to = arguments_has(arguments, OPTION_TO),
        .from = arguments_time(arguments, OPTION_FROM, 0),
        .to = arguments_time(arguments, OPTION_TO, 0),
    };

    for (; filter.tag_count < FILTER_MOST_TAGS; filter.tag_count++) {
        filter.tags[filter.tag_count] = arguments_nth(arguments, OPTION_TAG, filter.tag_count);
        if (!filter.tags[filter.tag_count]) break;
    }
    return filter;
}

HeatOptions analysis_options_heat(const Arguments *arguments) {
    const bool counts_moments = arguments_query(arguments) && !arguments_has(arguments, OPTION_OF);
    const bool has_place = arguments_has(arguments, OPTION_PLACE);
    return (HeatOptions){
        .of = counts_moments ? HEAT_OF_MOMENTS : (HeatMeasure)arguments_keyword(arguments, OPTION_OF),
        .query = arguments_query(arguments),
        .event = keyword_name(arguments_text(arguments, OPTION_OF)),
        .place = has_place ? PLACE_SUBJECT + arguments_keyword(arguments, OPTION_PLACE) : PLACE_EVENT,
        .cell = arguments_number(arguments, OPTION_CELL, 0),
        .filter = analysis_options_filter(arguments),
    };
}

GhostOptions analysis_options_ghosts(const Arguments *arguments) {
    const char *color_by = arguments_text(arguments, OPTION_COLOR_BY);
    GhostOptions options = {
        .filter = analysis_options_filter(arguments),
        .color_by = (GhostColoring)arguments_keyword(arguments, OPTION_COLOR_BY),
        .color_tag = color_by ? keyword_name(color_by) : arguments_text(arguments, OPTION_COMPARE),
        .mix_maps = arguments_has(arguments, OPTION_MIX_MAPS),
    };
    if (options.color_tag) options.color_by = COLOR_BY_TAG;

    return options;
}
