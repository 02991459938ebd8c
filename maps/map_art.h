/* A map's art as a list of stamps: pieces of encoded images, each with its place on one picture. A plain
 * image is a single stamp. Places are in the picture's pixels, y down. It all lives in the map's storage. */
#pragma once

#include "maps/image_header.h"
#include "maps/map.h"

/* A cell's top three bits are its Flip; the next turns hexagons, and the rest are its tile's id. */
#define CELL_FLIP_SHIFT 29
#define CELL_ID_MASK 0x0fffffffU
#define NO_TINT COLOR_OPAQUE(0xffffff)

typedef struct {
    const char *name; /* for messages */
    const uint8_t *bytes;
    size_t size;
    ImageHeader header;
    Color transparent; /* pixels of this colour are left out */
} ArtImage;

typedef struct {
    uint32_t image; /* among the art's images */
    int32_t left, top, width, height;
} ArtPiece;

typedef struct {
    ArtPiece piece;
    PlanePoint corner;       /* where the piece's top left corner lands */
    PlanePoint across, down; /* where a step of one of its pixels leads */
    Color tint;              /* multiplies it */
    double opacity;
} ArtStamp;

/* Tiles with consecutive ids, in rows on one image. */
typedef struct {
    uint32_t first_id, count, columns;
    ArtPiece first;
    int32_t spacing;
    PlanePoint offset;
    PlanePoint anchor; /* the point of a tile object that its position names, as shares of its size */
    bool fills_cell, keeps_aspect;
} TileRun;

typedef struct {
    int32_t column, row;
    uint32_t cell;
} PlacedCell;

/* Cells take a seventh of the room of the stamps that they stand for. */
typedef struct {
    const PlacedCell *cells; /* in the order of drawing */
    const ArtStamp *stamps;
    size_t cell_count, stamp_count;
    PlanePoint offset;
    Color tint;
    double opacity;
} ArtLayer;

struct MapArt {
    const char *file;     /* as it was opened; for a `data:` URI, the file around it */
    const char *location; /* of a Tiled map: that path, or the URI */
    PlaneBox bounds;      /* in the world */
    PlaneBox frame;       /* the part of the picture that lies over `bounds`, in whole pixels */
    Axes tied_to; /* if stated, it is upright in these axes only, and mirrors with the walls in others */
    bool is_tiled, is_bare;

    const ArtImage *images;
    const TileRun *runs; /* by rising id */
    const ArtLayer *layers;
    size_t image_count, run_count, layer_count;
    PlanePoint cell_size;
};

/* Art that shows one image upright, a pixel to a unit. NULL when memory ran out. */
MapArt *map_art_of_image(const ArtImage *image, Arena *storage);
/* NULL if there is no such tile. */
const TileRun *map_art_run(const MapArt *art, uint32_t cell);
ArtPiece tile_run_piece(const TileRun *run, uint32_t cell);
/* `piece`, flipped and then stretched over `box`. */
ArtStamp art_stamp_over(ArtPiece piece, uint32_t flips, PlaneBox box);
/* A cell's tile drawn at `size`, with the bottom left corner at `foot`. */
ArtStamp tile_run_stamp(const TileRun *run, uint32_t cell, PlanePoint foot, PlanePoint size);
/* From the lowest to the topmost. */
void map_art_visit(const MapArt *art, void (*visit)(void *context, const ArtStamp *stamp), void *context);
