/* Notes and drawings on the map. */
#pragma once

#include "viewer/playback/match.h"
#include "viewer/raster/painter.h"
#include "viewer/scene/viewport.h"

/* A map on screen at one time, to draw on. Everything is borrowed. */
typedef struct {
    const Painter *painter;
    const Match *match;
    Viewport viewport;
    Millis t;
    int32_t floor;
} Board;

/* Those that show. `notes` may be NULL. */
void markup_draw(const Board *board, const Notes *notes);
void markup_draw_one(const Board *board, const Note *note, Color color);
/* By its time and its floor. */
bool markup_shows(const Board *board, const Note *note);
/* Around all that is drawn for it, in points. */
Rect markup_bounds(const Board *board, const Note *note);
/* The index of the topmost that shows at a point, or NO_INDEX. */
uint32_t markup_pick(const Board *board, const Notes *notes, ScreenPoint at);

/* These two go between the plane and points. */
ScreenPoint board_point(const Board *board, PlanePoint at);
PlanePoint board_place(const Board *board, ScreenPoint at);
/* A place as it is saved: to a fraction of a pixel, and at a height that lies on the floor on show. */
Coordinates board_coordinates(const Board *board, PlanePoint at);
Rect board_area(const Board *board);

static inline PlanePoint board_plane(const Board *board, Coordinates at) {
    return match_plane(board->match, coordinates_to_world(at, board->match->axes));
}
