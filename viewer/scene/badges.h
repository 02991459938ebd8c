/* The icons that a match names, and the disc that stands for an entity in lists and cards. */
#pragma once

#include "viewer/raster/painter.h"
#include "viewer/scene/scene.h"

/* `icon` is as a record gives it, and may be NULL. False if nothing was drawn. An image takes only the alpha
 * of `color`. */
bool paint_match_icon(const Painter *painter, const Scene *scene, const char *icon, ScreenPoint center,
                      double size, Color color);
bool match_icon_exists(const Painter *painter, const Scene *scene, const char *icon);
/* A disc in `color`, with the icon on it if there is one. */
void paint_badge(const Painter *painter, const Scene *scene, const char *icon, ScreenPoint center,
                 double radius, Color color);
/* The cross that marks a death, `size` across. */
void paint_death_mark(const Painter *painter, ScreenPoint center, double size, Color color);
