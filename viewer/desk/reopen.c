#include "viewer/desk/reopen.h"

#include <string.h>

#include "formats/base/number.h"

static void write_time(CommandLine *line, const char *name, Millis t, const Viewing *viewing) {
    command_line_add_option(line, name, number_exact(millis_to_seconds(t - viewing->ghosts.zero)).text);
}

static void write_zoom(CommandLine *line, const View *view) {
    char numbers[3 * NUMBER_TEXT_BYTES];
    if (view->is_free) {
        text_format(numbers, sizeof numbers, "%s,%s,%s", number_rounded(view->free_center.a, 6).text,
                    number_rounded(view->free_center.b, 6).text, number_rounded(view->free_span, 9).text);
        command_line_add_option(line, "--look-at", numbers);
    } else if (view->shift.a != 0 || view->shift.b != 0) {
        text_format(numbers, sizeof numbers, "%s,%s", number_rounded(view->shift.a, 9).text,
                    number_rounded(view->shift.b, 9).text);
        command_line_add_option(line, "--pan", numbers);
    }
    if (view->zoom != 1) command_line_add_option(line, "--zoom", number_rounded(view->zoom, 9).text);
}

static void write_heat(CommandLine *line, const HeatOptions *heat) {
    command_line_add(line, "--heat");
    if (heat->of != (heat->query ? HEAT_OF_MOMENTS : HEAT_OF_TIME))
        command_line_add_option(line, "--of",
                                keyword_spell(HEAT_MEASURE_KEYWORDS[heat->of], heat->event).text);
    if (heat->of == HEAT_OF_EVENT && heat->place != PLACE_EVENT) {
        command_line_add_option(line, "--place", HEAT_PLACE_KEYWORDS[heat->place - PLACE_SUBJECT]);
    }
    if (heat->cell > 0) command_line_add_option(line, "--cell", number_exact(heat->cell).text);
}

static void write_who_counts(CommandLine *line, const Filter *filter) {
    if (filter->team) command_line_add_option(line, "--team", filter->team);
    if (filter->every_kind) command_line_add_option(line, "--kind", "all");
    if (filter_states_kind(filter)) command_line_add_option(line, "--kind", entity_kind_name(filter->kind));
}

static void write_view(CommandLine *line, const Viewing *viewing) {
    const View *view = &viewing->view;
    const Playback *playback = &viewing->playback;
    const bool follows = view->mode == CAMERA_MODE_FOLLOW;
    const CameraMode mode = follows && view->followed == NOBODY ? CAMERA_MODE_OVERVIEW : view->mode;
    command_line_add_option(
        line, "--camera", keyword_spell(CAMERA_MODE_KEYWORDS[mode], number_exact(view->followed).text).text);
    command_line_add_option(line, "--trail", view_trail_text(view).text);
    write_zoom(line, view);
    if (playback->loop) command_line_add(line, "--loop");
    if (playback->speed != 1)
        command_line_add_option(line, "--speed", number_rounded(playback->speed, 3).text);
    if (playback->has_in) write_time(line, "--from", playback->in, viewing);
    if (playback->has_out) write_time(line, "--to", playback->out, viewing);
    if (view->floor >= 0 && (size_t)view->floor < viewing->match.map.floors.count) {
        command_line_add_option(line, "--floor", viewing->match.map.floors.items[view->floor].name);
    }
}

static void write_ghosts(CommandLine *line, const GhostOptions *ghosts) {
    command_line_add_option(line, "--color-by",
                            keyword_spell(GHOST_COLORING_KEYWORDS[ghosts->color_by], ghosts->color_tag).text);
    command_line_add_option(
        line, "--align",
        keyword_spell(ALIGNMENT_KEYWORDS[ghosts->filter.align], ghosts->filter.align_event).text);
}

/* One that finds nothing in these matches would make the command fail. */
static void write_mends(CommandLine *line, const Desk *desk) {
    MendHits hits = {0};
    for (size_t i = 0; i < viewing_source_count(&desk->viewing); i++)
        mend_hits_merge(&hits, &viewing_source(&desk->viewing, i)->mending.hits);
    for (size_t i = 0; i < desk->mends.list.count; i++) {
        const Mend mend = desk->mends.list.items[i];
        char name[32];
        text_format(name, sizeof name, "--%s", MEND_OPTIONS[mend.kind]);
        if (hits.has_hit[i]) command_line_add_option(line, name, mend.pair);
    }
}

static void write_search(CommandLine *line, const Search *search) {
    const Reel *reel = &search->reel;
    /* A selection lasts only as long as its window. */
    if (!search_is_asked(search) || search->query.among) return;
    command_line_add_option(line, "--find", search->query.text);
    if (reel->before != REEL_USUAL_BEFORE_MS)
        command_line_add_option(line, "--before", number_exact(millis_to_seconds(reel->before)).text);
    if (reel->after != REEL_USUAL_AFTER_MS)
        command_line_add_option(line, "--after", number_exact(millis_to_seconds(reel->after)).text);
    if (reel->style == REEL_TOGETHER) command_line_add(line, "--together");
}

/* All that the window can change, but for the time. */
static void write_state(CommandLine *line, const Desk *desk) {
    const Viewing *viewing = &desk->viewing;
    write_mends(line, desk);
    write_search(line, &desk->search);
    if (desk->study.is_shown) command_line_add(line, "--playtest");
    if (viewing->sources.count > 0) write_ghosts(line, &desk->options.ghosts);
    if (desk->heat.is_wanted) {
        write_heat(line, &desk->heat.options);
        write_who_counts(line, &desk->heat.options.filter);
    } else if (viewing->sources.count > 0) {
        write_who_counts(line, &desk->options.ghosts.filter);
    }
}

static void write_moment(CommandLine *line, const Viewing *viewing) {
    write_time(line, "--at", viewing->playback.t, viewing);
    command_line_add(line, "--paused");
    write_view(line, viewing);
}

void reopen_write(TextBuffer *line, const Desk *desk) {
    const Viewing *viewing = &desk->viewing;
    const char *map = desk->options.match.map;
    buffer_add(line, "trailback");
    for (size_t i = 0; i < desk->paths.list.count; i++) {
        const char *path = desk->paths.list.items[i];
        shell_write_word(line, !platform_file_exists(path) ? path : platform_absolute_path(path).text);
    }
    if (map) shell_write_option(line, "--map", strpbrk(map, "./\\") ? platform_absolute_path(map).text : map);
    buffer_add(line, desk->flags);
    if (desk->has_answer) import_flags_spell(line, &desk->answer);
    CommandLine state = {0};
    write_state(&state, desk);
    write_moment(&state, viewing);
    for (size_t i = 0; i < state.words.count; i++) shell_write_word(line, state.words.items[i]);
    line->failed |= state.failed;
    command_line_free(&state);
    /* cmd.exe has no comment that can end a line. */
    if (PLATFORM_IS_WINDOWS) return;
    const WorldPoint pos = map_panel_place_in_mind(&desk->map_panel, viewing);
    char comment[160];
    text_format(comment, sizeof comment, "  # position %s, %s, %s", number_rounded(pos.x, 6).text,
                number_rounded(pos.y, 6).text, number_rounded(pos.z, 6).text);
    buffer_add(line, comment);
}

void reopen_in_page(CommandLine *line, const Desk *desk) {
    const Viewing *viewing = &desk->viewing;
    const Groups *groups = &desk->study.groups;
    const char *compared = desk->study.is_shown ? groups->tag : desk->heat.compare_key;
    const char *paired = desk->study.is_shown ? groups->pair : desk->heat.pair_key;
    if (compared) command_line_add_option(line, "--compare", compared);
    if (compared && paired) command_line_add_option(line, "--pair", paired);
    if (desk->options.ghosts.mix_maps) command_line_add(line, "--mix-maps");
    write_state(line, desk);
    if (!viewing->in_recap) {
        write_moment(line, viewing);
        return;
    }
    command_line_add_option(line, "--recap", number_exact(viewing->recap.length_s).text);
    if (viewing->is_calm) command_line_add(line, "--calm");
}
