#include "viewer/scene/relief_layer.h"

#include "viewer/raster/shapes.h"
#include "viewer/raster/theme.h"

void relief_picture_make(ReliefPicture *picture, const Relief *relief, const Viewport *viewport) {
    *picture = (ReliefPicture){.ends = malloc((relief->firsts[RELIEF_SHADES] + 1) * sizeof(ScreenPoint))};
    const double top = viewport->area.y - 1, bottom = rect_bottom(viewport->area) + 1;
    size_t count = 0;
    for (size_t shade = 0; picture->ends && shade < RELIEF_SHADES; shade++) {
        for (size_t i = relief->firsts[shade]; i < relief->firsts[shade + 1]; i += 2) {
            const ScreenPoint from = viewport_to_screen(viewport, relief->ends[i]),
                              to = viewport_to_screen(viewport, relief->ends[i + 1]);
            /* An edge to either side still says what is inside on its rows. */
            if (greater(from.y, to.y) < top || lesser(from.y, to.y) > bottom || from.y == to.y) continue;
            picture->ends[count++] = from;
            picture->ends[count++] = to;
        }
        picture->firsts[shade + 1] = count;
    }
}

void relief_picture_draw(const ReliefPicture *picture, const Canvas *band) {
    for (size_t shade = 0; picture->ends && shade < RELIEF_SHADES; shade++) {
        const size_t first = picture->firsts[shade];
        shape_edges(band, picture->ends + first, (picture->firsts[shade + 1] - first) / 2,
                    color_mix(THEME_FLOOR, THEME_HIGHEST_FLOOR, (double)shade / (RELIEF_SHADES - 1)));
    }
}

void relief_picture_free(ReliefPicture *picture) {
    free(picture->ends);
    *picture = (ReliefPicture){0};
}

void relief_add_outline(Strokes *strokes, const MapLayer *layer, const Viewport *viewport, double scale) {
    const bool has_walls = layer->mesh_wall_count > 0;
    strokes_begin(strokes, color_mix(THEME_FLOOR, THEME_WALL, has_walls ? 0.5 : 1));
    for (size_t i = 0; i < layer->relief.firsts[1]; i++) {
        const ScreenPoint at = viewport_to_screen(viewport, layer->relief.ends[i]);
        (i % 2 == 0 ? strokes_move : strokes_line)(strokes,
                                                   stroke_point(at, (has_walls ? 0.6 : 0.9) * scale, 1));
    }
}
