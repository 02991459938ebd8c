#include "viewer/player/opening.h"

#include "formats/base/number.h"

static bool choose_floor(Viewing *viewing, const char *name, Problems *problems) {
    const Map *map = &viewing->match.map;
    const int32_t floor = map_floor_named(map, name);
    if (floor != NO_FLOOR) {
        viewing->view.floor = floor;
        return true;
    }
    char known[400] = "";
    for (size_t i = 0; i < map->floors.count; i++) {
        text_append(known, sizeof known, "%s%s", i > 0 ? ", " : "", map->floors.items[i].name);
    }
    return problems_fail(problems, viewing->match.path.text, 0,
                         "its map has no floor called \"%s\"; it has %s", name, known[0] ? known : "none");
}

static void set_clock(const Opening *opening, Viewing *viewing) {
    Playback *playback = &viewing->playback;
    const Millis zero = viewing->ghosts.zero;
    if (opening->has_from) playback_set_in(playback, zero + opening->from);
    if (opening->has_to) {
        playback->has_out = true;
        playback->out = zero + opening->to;
    }
    playback_seek(playback, playback_from(playback));
    if (playback->growing && !opening->has_from) playback_join_live(playback);
    if (opening->speed > 0) playback_set_speed(playback, opening->speed);
    /* A camera that was asked for is not overruled. */
    viewing->is_calm = opening->calm || (opening->camera && opening->recap_s > 0);
    if (opening->recap_s > 0) viewing_start_recap(viewing, opening->recap_s);
    if (opening->has_at) viewing_seek(viewing, zero + opening->at);
    if (opening->paused) playback_pause(playback);
    playback->loop = opening->loop;
}

static void set_zoom(const Opening *opening, View *view) {
    double numbers[3];
    if (opening->zoom > 0) view->zoom = opening->zoom;
    if (opening->pan && number_parse_list(opening->pan, ',', numbers, 2))
        view->shift = (PlanePoint){numbers[0], numbers[1]};
    if (opening->look_at && number_parse_list(opening->look_at, ',', numbers, 3)) {
        view->is_free = true;
        view->free_center = (PlanePoint){numbers[0], numbers[1]};
        view->free_span = numbers[2];
    }
}

bool opening_apply(const Opening *opening, Viewing *viewing, Progress progress, Problems *problems) {
    set_clock(opening, viewing);
    /* Heat is about the whole map. */
    if (opening->shows_heat) view_set_mode(&viewing->view, CAMERA_MODE_OVERVIEW);
    if (opening->trail) view_parse_trail(&viewing->view, opening->trail);
    bool applied =
        !opening->camera || view_parse_camera(&viewing->view, &viewing->match, opening->camera, problems);
    set_zoom(opening, &viewing->view);
    if (opening->floor) applied &= choose_floor(viewing, opening->floor, problems);
    if (opening->shows_heat) applied &= viewing_show_heat(viewing, opening->heat, progress, problems);
    return applied;
}
