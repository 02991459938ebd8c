#include "viewer/scene/heat_marks.h"

#include "formats/base/number.h"
#include "viewer/raster/shapes.h"
#include "viewer/raster/text.h"
#include "viewer/raster/theme.h"

typedef struct {
    ScreenPoint at;
    size_t count;
} Cluster;

/* In points. */
static double radius_of(size_t count) {
    return count == 1 ? 5 : 7 + 1.6 * sqrt((double)count);
}

void heat_mark_draw(const Canvas *canvas, Fonts *fonts, ScreenPoint at, size_t count, double scale) {
    const double radius = radius_of(count) * scale;
    shape_glow(canvas, at, radius * 2.2, color_fade(THEME_MARK, 0.35), 0);
    shape_disc(canvas, at, radius + 1.5 * scale, THEME_VOID);
    shape_disc(canvas, at, radius, THEME_MARK);
    if (count == 1) return;
    text_draw(
        canvas, fonts, rect_around(at, 4 * radius, 2 * radius), number_exact((double)count).text,
        (TextStyle){THEME_SIZE_SMALL * scale, THEME_TEXT_ON_BRIGHT, WEIGHT_BOLD, .align = ALIGN_CENTER});
}

/* Joins the two that overlap most. False if none do. */
static bool join_closest(Cluster *clusters, size_t *count, double scale) {
    size_t kept = 0, gone = 0;
    double least_gap = 0;
    for (size_t i = 0; i < *count; i++) {
        for (size_t j = 0; j < i; j++) {
            const double apart =
                hypot(clusters[i].at.x - clusters[j].at.x, clusters[i].at.y - clusters[j].at.y);
            const double gap = apart - (radius_of(clusters[i].count) + radius_of(clusters[j].count)) * scale;
            if (gap >= least_gap) continue;
            least_gap = gap;
            kept = j;
            gone = i;
        }
    }
    if (least_gap == 0) return false;
    const Cluster p = clusters[kept], q = clusters[gone];
    const double share = (double)q.count / (double)(p.count + q.count);
    clusters[kept] = (Cluster){{lerp(p.at.x, q.at.x, share), lerp(p.at.y, q.at.y, share)}, p.count + q.count};
    clusters[gone] = clusters[--*count];
    return true;
}

void heat_marks_draw(const Canvas *canvas, Fonts *fonts, const HeatLayer *layer, const Viewport *viewport,
                     double scale) {
    Cluster clusters[HEAT_MOST_MARKS];
    size_t count = layer->mark_count;
    for (size_t i = 0; i < count; i++)
        clusters[i] = (Cluster){viewport_to_screen(viewport, layer->marks[i]), 1};
    while (join_closest(clusters, &count, scale)) continue;
    for (size_t i = 0; i < count; i++)
        heat_mark_draw(canvas, fonts, clusters[i].at, clusters[i].count, scale);
}
