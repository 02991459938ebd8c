/* Anti-aliased shapes, in pixels. Each honours its colour's alpha and the canvas's clip, takes any finite
 * coordinates, and keeps no state, so threads may draw into different clips at once. Long lines: see
 * strokes.h. */
#pragma once

#include "viewer/raster/canvas.h"

void shape_rect(const Canvas *canvas, Rect rect, Color color);
void shape_rounded(const Canvas *canvas, Rect rect, double radius, Color color);
/* The outline lies inside `rect`. */
void shape_outline(const Canvas *canvas, Rect rect, double radius, double thickness, Color color);
void shape_disc(const Canvas *canvas, ScreenPoint center, double radius, Color color);
void shape_ring(const Canvas *canvas, ScreenPoint center, double radius, double thickness, Color color);
/* A disc whose colour thins out from the middle, to `rim_opacity` of it. */
void shape_glow(const Canvas *canvas, ScreenPoint center, double radius, Color color, double rim_opacity);
/* Paints `color` over the corners of `rect`, so that what was drawn in it looks rounded. */
void shape_round_off(const Canvas *canvas, Rect rect, double radius, Color color);

/* With square ends. */
void shape_line(const Canvas *canvas, ScreenPoint from, ScreenPoint to, double width, Color color);
void shape_polygon(const Canvas *canvas, const ScreenPoint *corners, size_t count, Color color);
/* A polygon whose colour thins out with distance from its first corner, to `far_opacity` of it at `reach`. */
void shape_beam(const Canvas *canvas, const ScreenPoint *corners, size_t count, Color color, double reach,
                double far_opacity);
/* The inside of closed outlines given as loose edges in any order: `ends` holds each one's start, then its
 * end. */
void shape_edges(const Canvas *canvas, const ScreenPoint *ends, size_t edge_count, Color color);
