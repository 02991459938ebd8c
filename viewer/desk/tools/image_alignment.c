#include "viewer/desk/tools/image_alignment.h"

#include "maps/save/map_save.h"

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
    viewing_touch(viewing);
    return true;
}

bool image_alignment_start(ImageAlignment *alignment, Viewing *viewing, Problems *problems) {
    if (!map_bare_image(&viewing->match.map)) {
        problems_note(problems, NULL, 0,
                      "Aligning is for a bare image: drop a PNG or JPEG here, or give one with --map");
        return false;
    }
    *alignment = (ImageAlignment){.is_active = true,
                                  .bounds_before = viewing->match.map.bounds,
                                  .trail_before = viewing->view.trail_mode};
    viewing->view.trail_mode = TRAIL_WHOLE_MATCH;
    playback_pause(&viewing->playback);
    frame_step(alignment, viewing);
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

void image_alignment_click(ImageAlignment *alignment, Viewing *viewing, PlanePoint at, Problems *problems) {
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

static void finish(ImageAlignment *alignment, Viewing *viewing) {
    alignment->is_active = false;
    viewing->view.trail_mode = alignment->trail_before;
    view_set_mode(&viewing->view, viewing->view.mode);
}

void image_alignment_save(ImageAlignment *alignment, Viewing *viewing, Problems *problems) {
    const char *image = map_bare_image(&viewing->match.map);
    if (!alignment->is_active || alignment->click_count < ALIGNMENT_CLICKS || !image) return;
    Path path;
    text_format(path.text, sizeof path.text, "%s.map.json", image);
    if (!map_save_image(&viewing->match.map, viewing->match.axes, path.text, problems)) return;
    problems_note(problems, NULL, 0, "Saved %s; open replays on it with --map", path.text);
    finish(alignment, viewing);
}

void image_alignment_cancel(ImageAlignment *alignment, Viewing *viewing) {
    if (!alignment->is_active) return;
    move_image(viewing, alignment->bounds_before);
    finish(alignment, viewing);
}

const char *image_alignment_prompt(const ImageAlignment *alignment) {
    return PROMPTS[alignment->click_count];
}
