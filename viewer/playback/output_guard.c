#include "viewer/playback/output_guard.h"

#include "formats/platform/platform.h"
#include "formats/replay/notes.h"
#include "maps/load/loader.h"
#include "maps/load/map_load.h"
#include "viewer/playback/match_zones.h"

static bool is_file_name(const char *output) {
    return output && !text_equal(output, "-");
}

static bool refuse(const char *output, const char *role, const char *input, Problems *problems) {
    return problems_fail(problems, output, 0,
                         "it is also an input (%s%s), and would be lost; choose another name", role, input);
}

static bool spares_notes(const char *output, const char *input, Problems *problems) {
    const Path notes = notes_path(input);
    const bool is_notes =
        platform_is_same_file(output, notes.text) ||
        text_equal(platform_absolute_path(output).text, platform_absolute_path(notes.text).text);
    return !is_notes || refuse(output, "the notes on ", input, problems);
}

bool output_spares_file(const char *output, const char *input, Problems *problems) {
    if (!is_file_name(output)) return true;
    if (platform_is_same_file(output, input)) return refuse(output, "", input, problems);
    return spares_notes(output, input, problems);
}

static bool is_part_of_map(const char *output, const Match *match) {
    const ReplayHeader *header = &match->replay.header;
    if (match->options.map && map_uses_file(match->options.map, NULL, NULL, output)) return true;
    return (header->map || header->map_object) &&
           map_uses_file(header->map, header->map_object, match->path.text, output);
}

/* `*tried` spares asking the disk again for each life that has the same icon. */
static bool is_this_icon(const char *output, const Match *match, const char *icon, Names *tried) {
    if (!icon_is_image(icon) || names_find(tried, icon) != NO_INDEX) return false;
    names_add(tried, icon);
    return platform_is_same_file(output, reference_path(icon, match->path.text).text);
}

static bool is_an_icon(const char *output, const Match *match) {
    const Replay *replay = &match->replay;
    Names tried = {0};
    bool found = false;
    for (size_t e = 0; !found && e < replay->entities.count; e++) {
        const Entity *entity = &replay->entities.items[e];
        for (size_t l = 0; !found && l < entity->lives.count; l++)
            found = is_this_icon(output, match, entity->lives.items[l].description.icon, &tried);
    }
    for (size_t i = 0; !found && i < replay->events.count; i++)
        found = is_this_icon(output, match, replay->events.items[i].icon, &tried);
    names_free(&tried);
    return found;
}

bool output_spares_companions(const char *output, const Match *match, Problems *problems) {
    if (!is_file_name(output)) return true;
    if (!spares_notes(output, match->path.text, problems)) return false;
    if (platform_file_facts(output).kind != FILE_REGULAR) return true;
    if (platform_is_same_file(output, match->options.load.import.events_path)) {
        return refuse(output, "the events of ", match->path.text, problems);
    }
    if (platform_is_same_file(output, match_zones_path(match).text))
        return refuse(output, "the zones of ", match->path.text, problems);
    if (is_an_icon(output, match)) return refuse(output, "an icon of ", match->path.text, problems);
    return !is_part_of_map(output, match) ||
           refuse(output, "part of the map of ", match->path.text, problems);
}

bool output_spares_match(const char *output, const Match *match, Problems *problems) {
    const bool is_piped = text_equal(match->path.text, SOURCE_STANDARD_INPUT);
    return output_spares_file(output, is_piped ? "-" : match->path.text, problems) &&
           output_spares_companions(output, match, problems);
}
