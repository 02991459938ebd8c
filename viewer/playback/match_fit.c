#include "viewer/playback/match_fit.h"

#include "formats/base/number.h"
#include "maps/save/map_save.h"

#define MOST_LOOKED_AT 2000
#define MOST_OUTSIDE (1.0 / 3)
/* A fit leaves at most this share outside, and spans at least this share of the map. */
#define MOST_OUTSIDE_A_FIT 0.05
#define LEAST_SPAN_OF_A_FIT 0.2
#define SPAN_OF_A_PILE 0.04

typedef ARRAY(PlanePoint) Places;

typedef struct {
    PlanePoint scale, offset;
} Fit;

static const Fit AS_IT_IS = {{1, 1}, {0, 0}};

static void list_places(const Match *match, Places *places) {
    const size_t stride = match->replay.point_count / MOST_LOOKED_AT + 1;
    for (size_t e = 0; e < match->replay.entities.count; e++) {
        const Track *track = &match->replay.entities.items[e].track;
        for (size_t i = 0; i < track->count; i += stride) {
            if (!ARRAY_PUSH(*places, match_plane(match, track_position(track, i)))) return;
        }
    }
}

static PlanePoint fitted(PlanePoint place, Fit fit) {
    return (PlanePoint){place.a * fit.scale.a + fit.offset.a, place.b * fit.scale.b + fit.offset.b};
}

static double share_outside(const Places *places, Fit fit, PlaneBox map) {
    size_t outside = 0;
    for (size_t i = 0; i < places->count; i++) outside += !box_contains(map, fitted(places->items[i], fit));
    return (double)outside / (double)places->count;
}

static double span_of(PlaneBox around, Fit fit, PlaneBox map) {
    return greater(box_width(around) * fit.scale.a / box_width(map),
                   box_height(around) * fit.scale.b / box_height(map));
}

/* By the usual ways of measuring a field: the map's unit or a metric step from it, then shares of its sides;
 * each from the world's origin, the map's corner or its middle. */
static bool find_usual_fit(const Places *places, PlaneBox around, PlaneBox map, Fit *fit) {
    const double width = box_width(map), height = box_height(map);
    const PlanePoint scales[] = {{1, 1},
                                 {0.01, 0.01},
                                 {0.001, 0.001},
                                 {0.1, 0.1},
                                 {width, height},
                                 {width / 2, height / 2},
                                 {width / 100, height / 100},
                                 {100, 100}};
    const PlanePoint offsets[] = {{0, 0}, map.min, box_center(map)};
    for (size_t i = 0; i < COUNT_OF(scales) * COUNT_OF(offsets); i++) {
        *fit = (Fit){scales[i / COUNT_OF(offsets)], offsets[i % COUNT_OF(offsets)]};
        if (share_outside(places, *fit, map) <= MOST_OUTSIDE_A_FIT &&
            span_of(around, *fit, map) >= LEAST_SPAN_OF_A_FIT)
            return true;
    }
    return false;
}

static Fit centred_fit(PlaneBox around, PlaneBox map) {
    const double span = span_of(around, AS_IT_IS, map),
                 scale = span > 1 || (span > 0 && span < LEAST_SPAN_OF_A_FIT) ? 0.95 / span : 1;
    return (Fit){
        {scale, scale},
        {box_center(map).a - scale * box_center(around).a, box_center(map).b - scale * box_center(around).b}};
}

static void append_pair(char *out, size_t size, const char *flag, PlanePoint pair, PlanePoint idle) {
    if (pair.a != idle.a || pair.b != idle.b)
        text_append(out, size, " %s %s,%s", flag, number_rounded(pair.a, 6).text,
                    number_rounded(pair.b, 6).text);
}

/* In place of the flags that were given. */
static void spell_fit(char *out, size_t size, Fit fit, const ImportOptions *given) {
    const PlanePoint scale = {given->scale_a != 0 ? given->scale_a : 1,
                              given->scale_b != 0 ? given->scale_b : 1};
    const bool has_offset = given->offset_a != 0 || given->offset_b != 0;
    append_pair(out, size, "--scale", (PlanePoint){scale.a * fit.scale.a, scale.b * fit.scale.b},
                given->scale_a != 0 ? (PlanePoint){NAN, NAN} : AS_IT_IS.scale);
    append_pair(out, size, "--offset", fitted((PlanePoint){given->offset_a, given->offset_b}, fit),
                has_offset ? (PlanePoint){NAN, NAN} : AS_IT_IS.offset);
}

static void warn(const Match *match, const Places *places, Problems *problems) {
    PlaneBox around = PLANE_BOX_EMPTY;
    for (size_t i = 0; i < places->count; i++) around = box_include(around, places->items[i]);
    const double outside = share_outside(places, AS_IT_IS, match->bounds);
    const bool is_unit_square =
        around.min.a >= -1.1 && around.min.b >= -1.1 && around.max.a <= 1.1 && around.max.b <= 1.1;
    const bool is_piled = match->replay.was_imported && is_unit_square &&
                          span_of(around, AS_IT_IS, match->bounds) < SPAN_OF_A_PILE;
    if (outside <= MOST_OUTSIDE && !is_piled) return;
    Fit fit = AS_IT_IS;
    const bool is_usual = match->replay.was_imported && find_usual_fit(places, around, match->bounds, &fit);
    if (outside <= MOST_OUTSIDE && !is_usual) return;
    char cause[96] = "all its positions lie on one spot of the map", advice[400] = "";
    if (outside > MOST_OUTSIDE)
        text_format(cause, sizeof cause, "about %d%% of its positions lie outside the map",
                    (int)(100 * outside));
    if (match->replay.was_imported) {
        text_copy(advice, sizeof advice, "give");
        spell_fit(advice, sizeof advice, is_usual ? fit : centred_fit(around, match->bounds),
                  &match->options.load.import);
        text_append(advice, sizeof advice, is_usual ? " to fit it; or " : " to put it in the middle; or ");
    }
    problems_warn(problems, match->path.text, 0, "%s; %scheck --axes%s", cause, advice,
                  map_bare_image(&match->map) ? " and --map-bounds" : ", and that this is its map");
}

void match_warn_if_off_the_map(const Match *match, Problems *problems) {
    Places places = {0};
    const PlaneBox all = replay_bounds(&match->replay, match->axes);
    /* Only a log is suspected of being piled on one spot. */
    const bool surely_fits = !match->replay.was_imported && box_contains(match->bounds, all.min) &&
                             box_contains(match->bounds, all.max);
    if (match->has_map && !surely_fits) list_places(match, &places);
    if (places.count > 0) warn(match, &places, problems);
    ARRAY_FREE(places);
    if (!match->has_map && match->options.has_map_bounds && !match->options.map && !match->live)
        problems_warn(problems, match->path.text, 0,
                      "it has no map, so --map-bounds, which is for a bare image, was ignored");
}
