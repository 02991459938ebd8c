#include "viewer/desk/desk_heat.h"

#include "viewer/player/progress_part.h"

/* Heat is about the whole map, so a directed camera stands aside while it shows. */
void desk_heat_toggle(DeskHeat *heat, View *view) {
    heat->is_wanted = !heat->is_wanted;
    if (view->is_free || view->mode == CAMERA_MODE_FOLLOW) return;
    if (heat->is_wanted) {
        heat->mode_before = view->mode;
        if (view->mode != CAMERA_MODE_OVERVIEW) view_set_mode(view, CAMERA_MODE_OVERVIEW);
    } else if (view->mode == CAMERA_MODE_OVERVIEW && heat->mode_before != view->mode) {
        view_set_mode(view, heat->mode_before);
    }
}

const char *desk_heat_keep_text(DeskHeat *heat, const char *text) {
    return text ? arena_copy_text(&heat->texts, text) : NULL;
}

static HeatScope scope_on_show(const Viewing *viewing) {
    const Playback *playback = &viewing->playback;
    return (HeatScope){playback_from(playback), playback_to(playback),
                       view_floor(&viewing->view, &viewing->match, playback->t)};
}

bool desk_heat_is_behind(const DeskHeat *heat, const Viewing *viewing) {
    if (!heat->is_wanted || !viewing->shows_heat) return heat->is_wanted != viewing->shows_heat;
    const HeatScope scope = scope_on_show(viewing);
    /* A live match is measured again each time it has grown by a fiftieth. */
    const bool is_open_ended = viewing->playback.growing && !viewing->playback.has_out;
    const bool end_has_moved =
        is_open_ended ? scope.to > heat->scope.to * 51 / 50 + 1000 : scope.to != heat->scope.to;
    return heat->is_stale || end_has_moved || scope.from != heat->scope.from ||
           scope.floor != heat->scope.floor;
}

static void forget_comparison(DeskHeat *heat) {
    for (size_t i = 0; i < COUNT_OF(heat->compared); i++) heat_layer_free(&heat->compared[i]);
    comparison_free(&heat->comparison);
}

static bool compare(DeskHeat *heat, const Viewing *viewing, Progress progress, Problems *problems) {
    const size_t count = viewing_source_count(viewing);
    heat->comparison =
        (Comparison){.key = heat->compare_key, .pair = heat->pair_key, .options = viewing->heat.options};
    for (size_t i = 0; i < count; i++) {
        ProgressPart part = {progress, (double)i, (double)count};
        if (!comparison_add(&heat->comparison, viewing_source(viewing, i), i, progress_of_part(&part),
                            problems))
            return false;
    }
    return comparison_finish(&heat->comparison, problems) &&
           heat_layer_create_compared(heat->compared, &heat->comparison, viewing->match.unit);
}

void desk_heat_measure(DeskHeat *heat, Viewing *viewing, Progress progress, Problems *problems) {
    forget_comparison(heat);
    viewing_hide_heat(viewing);
    heat->scope = scope_on_show(viewing);
    heat->is_stale = false;
    heat->is_wanted = heat->is_wanted && viewing_show_heat(viewing, heat->options, progress, problems);
    heat->shows_comparison =
        heat->is_wanted && heat->compare_key && compare(heat, viewing, progress, problems);
    if (heat->is_wanted && !heat->shows_comparison) heat->compare_key = NULL;
}

void desk_heat_list_moments(DeskHeat *heat, const Viewing *viewing, Progress progress) {
    const size_t count = viewing_source_count(viewing);
    heat->wants_moments = false;
    heat->moments.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        ProgressPart part = {progress, i, (double)count};
        if (!heat_moments_add(&heat->moments, &viewing->heat.options, heat->spot, viewing_source(viewing, i),
                              i, progress_of_part(&part)))
            break;
    }
}

void desk_heat_free(DeskHeat *heat) {
    forget_comparison(heat);
    moments_free(&heat->moments);
    arena_free(&heat->texts);
}
