/* Events and close calls on the map. They fade in the replay's time, so they stand still when it does. */
#pragma once

#include "viewer/analysis/moment.h"
#include "viewer/raster/labels.h"
#include "viewer/raster/painter.h"
#include "viewer/scene/scene.h"

/* Close calls among which are all that the scene shows: its own, or those that it keeps in `nearby`. */
const CloseCalls *marks_find_calls(NearbyCalls *nearby, const Scene *scene);
/* The lines from subjects to objects, which lie under the dots. */
void marks_add_lines(Strokes *strokes, const Scene *scene, const Lens *lens);
/* Rings and icons, which do too. */
void marks_draw(const Painter *painter, const Scene *scene, const Lens *lens);
void marks_add_captions(const Painter *painter, Labels *labels, const Scene *scene, const Lens *lens);
Color close_call_color(const CloseCall *call);
Color moment_color(const Moment *moment, const Match *match, const CloseCalls *calls);
