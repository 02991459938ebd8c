/* How shapes look: zones, smoke, blasts, beams and doors. The calls are in the order of their layers. */
#pragma once

#include "viewer/raster/labels.h"
#include "viewer/raster/painter.h"
#include "viewer/scene/scene.h"

/* Draws no text, so it may run on any thread. */
void shape_marks_fill(const ShapeMarks *marks, const Canvas *canvas, const Lens *lens);
void shape_marks_add_lines(const ShapeMarks *marks, Strokes *strokes, const Lens *lens);
void shape_marks_draw_icons(const ShapeMarks *marks, const Painter *painter, const Scene *scene);
void shape_marks_name(const ShapeMarks *marks, Labels *labels);
