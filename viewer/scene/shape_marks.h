/* Which of a replay's shapes a scene shows, and where. shape_paint.h draws them. */
#pragma once

#include "viewer/scene/scene.h"

/* Replaces the list with those that are in view, the oldest first. */
void shape_marks_gather(ShapeMarks *marks, const Scene *scene, const Lens *lens);
void shape_marks_free(ShapeMarks *marks);

static inline const ScreenPoint *shape_mark_points(const ShapeMarks *marks, const ShapeMark *mark) {
    return &marks->points.items[mark->first_point];
}
