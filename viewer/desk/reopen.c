#include "viewer/desk/reopen.h"

#include <string.h>

#include "formats/base/number.h"

static void write_time(TextBuffer *line, const char *name, Millis t, const Viewing *viewing) {
    shell_write_option(line, name, number_exact(millis_to_seconds(t - viewing->ghosts.zero)).text);
}

static void write_zoom(TextBuffer *line, const View *view) {
    char numbers[3 * NUMBER_TEXT_BYTES];
    if (view->is_free) {
        text_format(numbers, sizeof numbers, "%s,%s,%s", number_rounded(view->free_center.a, 6).text,
                    number_rounded(view->free_center.b, 6).text, number_rounded(view->free_span, 9).text);
        shell_write_option(line, "--look-at", numbers);
    } else if (view->shift.a != 0 || view->shift.b != 0) {
        text_format(numbers, sizeof numbers, "%s,%s", number_rounded(view->shift.a, 9).text,
                    number_rounded(view->shift.b, 9).text);
        shell_write_option(line, "--pan", numbers);
    }
    if (view->zoom != 1) shell_write_option(line, "--zoom", number_rounded(view->zoom, 9).text);
}

static void write_heat(TextBuffer *line, const HeatOptions *heat) {
    shell_write_word(line, "--heat");
    if (heat->of != (heat->query ? HEAT_OF_MOMENTS : HEAT_OF_TIME))
        shell_write_option(line, "--of", keyword_spell(HEAT_MEASURE_KEYWORDS[heat->of], heat->event).text);
    if (heat->of == HEAT_OF_EVENT && heat->place != PLACE_EVENT) {
        shell_write_option(line, "--place", HEAT_PLACE_KEYWORDS[heat->place - PLACE_SUBJECT]);
    }
    if (heat->cell > 0) shell_write_option(line, "--cell", number_exact(heat->cell).text);
}

static void write_who_counts(TextBuffer *line, const Filter *filter) {
    if (filter->team) shell_write_option(line, "--team", filter->team);
    if (filter->every_kind) shell_write_option(line, "--kind", "all");
    if (filter_states_kind(filter)) shell_write_option(line, "--kind", entity_kind_name(filter->kind));
}

static void write_view(TextBuffer *line, const Viewing *viewing) {
    const View *view = &viewing->view;
    const Playback *playback = &viewing->playback;
    const bool follows = view->mode == CAMERA_MODE_FOLLOW;
    const CameraMode mode = follows && view->followed == NOBODY ? CAMERA_MODE_OVERVIEW : view->mode;
    shell_write_option(line, "--camera",
                       keyword_spell(CAMERA_MODE_KEYWORDS[mode], number_exact(view->followed).text).text);
    shell_write_option(line, "--trail", view_trail_text(view).text);
    write_zoom(line, view);
    if (playback->loop) shell_write_word(line, "--loop");
    if (playback->speed != 1) shell_write_option(line, "--speed", number_rounded(playback->speed, 3).text);
    if (playback->has_in) write_time(line, "--from", playback->in, viewing);
    if (playback->has_out) write_time(line, "--to", playback->out, viewing);
    if (view->floor >= 0 && (size_t)view->floor < viewing->match.map.floors.count) {
        shell_write_option(line, "--floor", viewing->match.map.floors.items[view->floor].name);
    }
}

static void write_ghosts(TextBuffer *line, const GhostOptions *ghosts) {
    shell_write_option(line, "--color-by",
                       keyword_spell(GHOST_COLORING_KEYWORDS[ghosts->color_by], ghosts->color_tag).text);
    shell_write_option(
        line, "--align",
        keyword_spell(ALIGNMENT_KEYWORDS[ghosts->filter.align], ghosts->filter.align_event).text);
}

/* One that finds nothing in these matches would make the command fail. */
static void write_mends(TextBuffer *line, const Desk *desk) {
    MendHits hits = {0};
    for (size_t i = 0; i < viewing_source_count(&desk->viewing); i++)
        mend_hits_merge(&hits, &viewing_source(&desk->viewing, i)->mending.hits);
    for (size_t i = 0; i < desk->mends.list.count; i++) {
        const Mend mend = desk->mends.list.items[i];
        char name[32];
        text_format(name, sizeof name, "--%s", MEND_OPTIONS[mend.kind]);
        if (hits.has_hit[i]) shell_write_option(line, name, mend.pair);
    }
}

static void write_search(TextBuffer *line, const Search *search) {
    const Reel *reel = &search->reel;
    /* A selection lasts only as long as its window. */
    if (!search_is_asked(search) || search->query.among) return;
    shell_write_option(line, "--find", search->query.text);
    if (reel->before != REEL_USUAL_BEFORE_MS)
        shell_write_option(line, "--before", number_exact(millis_to_seconds(reel->before)).text);
    if (reel->after != REEL_USUAL_AFTER_MS)
        shell_write_option(line, "--after", number_exact(millis_to_seconds(reel->after)).text);
    if (reel->style == REEL_TOGETHER) shell_write_word(line, "--together");
}

void reopen_write(TextBuffer *line, const Desk *desk) {
    const Viewing *viewing = &desk->viewing;
    const char *map = desk->options.match.map;
    buffer_add(line, "trailback");
    for (size_t i = 0; i < desk->paths.list.count; i++) {
        const char *path = desk->paths.list.items[i];
        shell_write_word(line, !platform_file_exists(path) ? path : platform_absolute_path(path).text);
    }
    if (map) shell_write_option(line, "--map", strpbrk(map, "./") ? platform_absolute_path(map).text : map);
    buffer_add(line, desk->flags);
    if (desk->has_answer) import_flags_spell(line, &desk->answer);
    write_mends(line, desk);
    write_search(line, &desk->search);
    if (desk->study.is_shown) shell_write_word(line, "--playtest");
    if (viewing->sources.count > 0) write_ghosts(line, &desk->options.ghosts);
    if (desk->heat.is_wanted) {
        write_heat(line, &desk->heat.options);
        write_who_counts(line, &desk->heat.options.filter);
    } else if (viewing->sources.count > 0) {
        write_who_counts(line, &desk->options.ghosts.filter);
    }
    write_time(line, "--at", viewing->playback.t, viewing);
    shell_write_word(line, "--paused");
    write_view(line, viewing);
    const WorldPoint pos = map_panel_place_in_mind(&desk->map_panel, viewing);
    char comment[160];
    text_format(comment, sizeof comment, "  # position %s, %s, %s", number_rounded(pos.x, 6).text,
                number_rounded(pos.y, 6).text, number_rounded(pos.z, 6).text);
    buffer_add(line, comment);
}
