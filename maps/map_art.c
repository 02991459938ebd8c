#include "maps/map_art.h"

static PlanePoint swapped(PlanePoint point) {
    return (PlanePoint){point.b, point.a};
}

MapArt *map_art_of_image(const ArtImage *image, Arena *storage) {
    const ArtPiece whole = {.width = (int32_t)image->header.width, .height = (int32_t)image->header.height};
    PlaneBox frame = {{0, 0}, {whole.width, whole.height}};
    if (image->header.flips & FLIP_DIAGONAL) frame.max = swapped(frame.max);
    const ArtStamp stamp = art_stamp_over(whole, image->header.flips, frame);
    const ArtLayer layer = {
        .stamps = arena_copy(storage, &stamp, sizeof stamp), .stamp_count = 1, .tint = NO_TINT, .opacity = 1};
    const MapArt art = {.file = image->name,
                        .bounds = frame,
                        .frame = frame,
                        .images = arena_copy(storage, image, sizeof *image),
                        .image_count = 1,
                        .layers = arena_copy(storage, &layer, sizeof layer),
                        .layer_count = 1};
    return layer.stamps && art.images && art.layers ? arena_copy(storage, &art, sizeof art) : NULL;
}

const TileRun *map_art_run(const MapArt *art, uint32_t cell) {
    const uint32_t id = cell & CELL_ID_MASK;
    size_t low = 0, high = art->run_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (art->runs[middle].first_id <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const TileRun *run = low > 0 ? &art->runs[low - 1] : NULL;
    return run && id - run->first_id < run->count ? run : NULL;
}

ArtPiece tile_run_piece(const TileRun *run, uint32_t cell) {
    const uint32_t place = (cell & CELL_ID_MASK) - run->first_id;
    ArtPiece piece = run->first;
    piece.left += (int32_t)(place % run->columns) * (piece.width + run->spacing);
    piece.top += (int32_t)(place / run->columns) * (piece.height + run->spacing);
    return piece;
}

ArtStamp art_stamp_over(ArtPiece piece, uint32_t flips, PlaneBox box) {
    const bool leftward = flips & FLIP_HORIZONTAL, upward = flips & FLIP_VERTICAL;
    const bool turned = flips & FLIP_DIAGONAL;
    const PlanePoint level = {box_width(box) / (turned ? piece.height : piece.width) * (leftward ? -1 : 1),
                              0};
    const PlanePoint plumb = {0, box_height(box) / (turned ? piece.width : piece.height) * (upward ? -1 : 1)};
    return (ArtStamp){.piece = piece,
                      .corner = {leftward ? box.max.a : box.min.a, upward ? box.max.b : box.min.b},
                      .across = turned ? plumb : level,
                      .down = turned ? level : plumb,
                      .opacity = 1};
}

ArtStamp tile_run_stamp(const TileRun *run, uint32_t cell, PlanePoint foot, PlanePoint size) {
    const ArtPiece piece = tile_run_piece(run, cell);
    const uint32_t flips = cell >> CELL_FLIP_SHIFT;
    PlanePoint scale = {size.a / piece.width, size.b / piece.height};
    if (run->keeps_aspect) scale.a = scale.b = lesser(scale.a, scale.b);
    PlanePoint drawn = {piece.width * scale.a, piece.height * scale.b};
    const double left = foot.a + run->offset.a * scale.a + (size.a - drawn.a) / 2;
    const double bottom = foot.b + run->offset.b * scale.b - (size.b - drawn.b) / 2;
    if (flips & FLIP_DIAGONAL) drawn = swapped(drawn);
    return art_stamp_over(piece, flips, (PlaneBox){{left, bottom - drawn.b}, {left + drawn.a, bottom}});
}

static ArtStamp cell_stamp(const MapArt *art, PlacedCell placed) {
    const TileRun *run = map_art_run(art, placed.cell);
    const PlanePoint foot = {placed.column * art->cell_size.a, (placed.row + 1.0) * art->cell_size.b};
    const PlanePoint own_size = {run->first.width, run->first.height};
    return tile_run_stamp(run, placed.cell, foot, run->fills_cell ? art->cell_size : own_size);
}

void map_art_visit(const MapArt *art, void (*visit)(void *context, const ArtStamp *stamp), void *context) {
    for (size_t i = 0; i < art->layer_count; i++) {
        const ArtLayer *layer = &art->layers[i];
        for (size_t k = 0; k < layer->cell_count + layer->stamp_count; k++) {
            ArtStamp stamp = k < layer->cell_count ? cell_stamp(art, layer->cells[k])
                                                   : layer->stamps[k - layer->cell_count];
            stamp.corner.a += layer->offset.a - art->frame.min.a;
            stamp.corner.b += layer->offset.b - art->frame.min.b;
            stamp.tint = layer->tint;
            stamp.opacity *= layer->opacity;
            visit(context, &stamp);
        }
    }
}
