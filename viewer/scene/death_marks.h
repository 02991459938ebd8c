/* Deaths on the map: a cross with a ripple and the victim's name, and a line from the killer. */
#pragma once

#include "viewer/raster/labels.h"
#include "viewer/raster/painter.h"
#include "viewer/scene/scene.h"

#define MOST_DEATH_MARKS 96

typedef struct {
    const Death *death;
    ScreenPoint at;
    double age; /* in lives of an event's mark */
    double opacity, size_px;
    Color color;
} DeathMark;

/* The newest first. */
typedef struct {
    DeathMark items[MOST_DEATH_MARKS];
    size_t count;
} DeathMarks;

void death_marks_gather(DeathMarks *marks, const Scene *scene, const Lens *lens);
void death_marks_add_lines(const DeathMarks *marks, Strokes *strokes, const Scene *scene, const Lens *lens);
void death_marks_draw(const DeathMarks *marks, const Painter *painter);
/* Keeps labels off the crosses and the lines where they have the choice. */
void death_marks_reserve(const DeathMarks *marks, Labels *labels, const Scene *scene, const Lens *lens);
void death_marks_name(const DeathMarks *marks, Labels *labels, const Scene *scene);
