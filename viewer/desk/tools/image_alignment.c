#include "viewer/desk/tools/image_alignment.h"

#include "maps/save/map_save.h"

#define ALIGNMENT_CLICKS 4

typedef struct {
    size_t click_count;
    PlanePoint clicks[ALIGNMENT_CLICKS]; /* on the image, in the world, on the image, in the world */
    PlaneBox bounds_before;
    TrailMode trail_before;
} ImageAlignment;

static const char *const PROMPTS[ALIGNMENT_CLICKS + 1] = {
    "Click a landmark on the image",
    "Click where that landmark belongs among the routes",
    "Click a second landmark on the image, far from the first",
    "Click where the second landmark belongs",
    "Enter saves the map; Esc puts the image back",
};

/* The image and the routes may be far apart and of very different sizes, so each step frames the one it
 * needs. */
static void frame_step(const ImageAlignment *alignment, Viewing *viewing) {
    const PlaneBox routes = replay_bounds(&viewing->match.replay, viewing->match.axes);
    const PlaneBox box =
        alignment->click_count % 2 == 1 && !box_is_empty(routes) ? routes : viewing->match.map.bounds;
    viewing->view.is_free = true;
    viewing->view.zoom = 1;
    viewing->view.free_center = box_center(box);
    viewing->view.free_span = greater(greater(box_width(box) * 1.25, box_height(box) * 2.4), 1e-3);
}

static bool move_image(Viewing *viewing, PlaneBox bounds) {
    if (!map_move_image(&viewing->match.map, bounds)) return false;
    viewing->match.bounds = bounds;
    map_assets_trim(&viewing->assets, &viewing->match);
    viewing_touch(viewing);
    return true;
}

/* The image keeps its shape, unless the points span both its axes and plainly ask for a stretch. */
static PlaneBox matched_bounds(const PlanePoint clicks[ALIGNMENT_CLICKS], PlaneBox image) {
    const PlanePoint from = {clicks[2].a - clicks[0].a, clicks[2].b - clicks[0].b},
                     to = {clicks[3].a - clicks[1].a, clicks[3].b - clicks[1].b};
    const double even = (from.a * to.a + from.b * to.b) / greater(from.a * from.a + from.b * from.b, 1e-30);
    const bool spans_both = fabs(from.a) > box_width(image) / 8 && fabs(from.b) > box_height(image) / 8;
    const bool stretches = spans_both && fabs(to.a / from.a - to.b / from.b) > 0.05 * fabs(even);
    const PlanePoint scale =
        stretches ? (PlanePoint){to.a / from.a, to.b / from.b} : (PlanePoint){even, even};
    const PlanePoint old = plane_lerp(clicks[0], clicks[2], 0.5), now = plane_lerp(clicks[1], clicks[3], 0.5);
    return (PlaneBox){{now.a + (image.min.a - old.a) * scale.a, now.b + (image.min.b - old.b) * scale.b},
                      {now.a + (image.max.a - old.a) * scale.a, now.b + (image.max.b - old.b) * scale.b}};
}

/* After the last click the image moves. Points that give no placement start it again. */
static void click(void *state, Viewing *viewing, PlanePoint at, Problems *problems) {
    ImageAlignment *alignment = state;
    if (alignment->click_count == ALIGNMENT_CLICKS) return;
    alignment->clicks[alignment->click_count++] = at;
    if (alignment->click_count == ALIGNMENT_CLICKS &&
        !move_image(viewing, matched_bounds(alignment->clicks, viewing->match.map.bounds))) {
        problems_warn(problems, NULL, 0,
                      "Those points would flatten or mirror the image. Try again, or open the replay with "
                      "other --axes");
        alignment->click_count = 0;
    }
    frame_step(alignment, viewing);
}

static void restore_view(const ImageAlignment *alignment, View *view) {
    view->trail_mode = alignment->trail_before;
    view_set_mode(view, view->mode);
}

static bool save(void *state, Viewing *viewing, Problems *problems) {
    const ImageAlignment *alignment = state;
    if (alignment->click_count < ALIGNMENT_CLICKS) return false;
    const Path path = path_with_suffix(map_bare_image(&viewing->match.map), ".map.json");
    if (!map_save_image(&viewing->match.map, viewing->match.axes, path.text, problems)) return false;
    problems_note(problems, NULL, 0, "Saved %s; open replays on it with --map", path.text);
    restore_view(alignment, &viewing->view);
    return true;
}

static void cancel(void *state, Viewing *viewing) {
    const ImageAlignment *alignment = state;
    move_image(viewing, alignment->bounds_before);
    restore_view(alignment, &viewing->view);
}

static const char *prompt(const void *state) {
    return PROMPTS[((const ImageAlignment *)state)->click_count];
}

/* The clicks made so far on whichever of the image and the world is in view. */
static void draw(const void *state, const Painter *painter, const Viewport *viewport) {
    const ImageAlignment *alignment = state;
    if (alignment->click_count == ALIGNMENT_CLICKS) return;
    for (size_t i = alignment->click_count % 2; i < alignment->click_count; i += 2) {
        const ScreenPoint at = viewport_to_screen(viewport, alignment->clicks[i]);
        paint_icon(painter, ICON_TARGET, (ScreenPoint){at.x / painter->scale, at.y / painter->scale}, 18,
                   THEME_CAMERA);
    }
}

void image_alignment_start(MapTool *tool, Viewing *viewing, Problems *problems) {
    static const MapToolKind KIND = {prompt, draw, click, save, cancel};
    if (!map_bare_image(&viewing->match.map)) {
        problems_note(problems, NULL, 0,
                      "Aligning is for a bare image: drop a PNG or JPEG here, or give one with --map");
        return;
    }
    ImageAlignment *alignment = malloc(sizeof *alignment);
    if (!alignment) return;
    *alignment = (ImageAlignment){.bounds_before = viewing->match.map.bounds,
                                  .trail_before = viewing->view.trail_mode};
    *tool = (MapTool){&KIND, alignment};
    viewing->view.trail_mode = TRAIL_WHOLE_MATCH;
    playback_pause(&viewing->playback);
    frame_step(alignment, viewing);
}
