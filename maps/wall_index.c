#include "maps/wall_index.h"

#include <assert.h>

#include "maps/box_index.h"

#define PIECES_PER_LEAF 4
#define TOUCHING_SHARE 1e-9

/* A complete binary tree in an array: node 1 is the root, node n has children 2n and 2n + 1, and the leaves
 * start at `first_leaf`. */
struct WallIndex {
    WallPiece *pieces;
    PlaneBox *boxes;
    size_t piece_count, first_leaf;
};

typedef struct {
    uint32_t place;
    WallPiece piece;
} PlacedPiece;

typedef ARRAY(PlacedPiece) PlacedPieces;

static int by_place(const void *p, const void *q) {
    return COMPARE(((const PlacedPiece *)p)->place, ((const PlacedPiece *)q)->place);
}

static bool list_pieces(const MapShapes *walls, PlacedPieces *list) {
    PlaneBox all = PLANE_BOX_EMPTY;
    for (size_t i = 0; i < walls->count; i++) all = box_union(all, walls->items[i].bounds);
    for (size_t i = 0; i < walls->count; i++) {
        const MapShape *wall = &walls->items[i];
        const size_t ends = wall->count + (wall->closed && wall->count > 2);
        for (size_t end = 1; end < ends; end++) {
            const WallPiece piece = {wall->points[end - 1], wall->points[end % wall->count]};
            if (piece.from.a == piece.to.a && piece.from.b == piece.to.b) continue;
            const uint32_t place = place_on_curve(plane_lerp(piece.from, piece.to, 0.5), all);
            if (!ARRAY_PUSH(*list, (PlacedPiece){place, piece})) return false;
        }
    }
    ARRAY_SORT(*list, by_place);
    return true;
}

static WallIndex *plant_tree(const PlacedPieces *list, Arena *arena) {
    WallIndex index = {.piece_count = list->count, .first_leaf = 1};
    while (index.first_leaf * PIECES_PER_LEAF < list->count) index.first_leaf *= 2;
    index.pieces = arena_allocate(arena, (list->count + 1) * sizeof *index.pieces);
    index.boxes = arena_allocate(arena, 2 * index.first_leaf * sizeof *index.boxes);
    if (!index.pieces || !index.boxes) return NULL;
    for (size_t node = 0; node < 2 * index.first_leaf; node++) index.boxes[node] = PLANE_BOX_EMPTY;
    for (size_t i = 0; i < list->count; i++) {
        const WallPiece piece = index.pieces[i] = list->items[i].piece;
        PlaneBox *leaf = &index.boxes[index.first_leaf + i / PIECES_PER_LEAF];
        *leaf = box_include(box_include(*leaf, piece.from), piece.to);
    }
    for (size_t node = index.first_leaf - 1; node > 0; node--) {
        index.boxes[node] = box_union(index.boxes[2 * node], index.boxes[2 * node + 1]);
    }
    return arena_copy(arena, &index, sizeof index);
}

WallIndex *wall_index_build(const MapShapes *walls, Arena *arena) {
    PlacedPieces list = {0};
    WallIndex *index = list_pieces(walls, &list) ? plant_tree(&list, arena) : NULL;
    ARRAY_FREE(list);
    return index;
}

static size_t leaf_start(const WallIndex *index, size_t node) {
    assert(node >= index->first_leaf && node <= 2 * index->first_leaf);
    const size_t start = (node - index->first_leaf) * PIECES_PER_LEAF;
    return start < index->piece_count ? start : index->piece_count;
}

/* Two pieces that share a corner put it on the same side of the ray, so no ray slips between them. */
void wall_piece_cast(const WallPiece *piece, const Ray *ray, RayHit *hit) {
    const PlanePoint from = plane_minus(piece->from, ray->origin), to = plane_minus(piece->to, ray->origin);
    const double from_side = plane_cross(ray->way, from), to_side = plane_cross(ray->way, to);
    if (from_side * to_side > 0 || from_side == to_side) return;
    const double share = plane_cross(from, to) / (to_side - from_side);
    if (share > TOUCHING_SHARE && share < hit->share) *hit = (RayHit){piece, share};
}

static bool may_meet_box(const PlaneBox *box, const Ray *ray, double share) {
    const PlanePoint low = plane_minus(box->min, ray->origin), high = plane_minus(box->max, ray->origin);
    const PlanePoint end = {ray->way.a * share, ray->way.b * share};
    if (low.a > greater(end.a, 0) || high.a < lesser(end.a, 0)) return false;
    if (low.b > greater(end.b, 0) || high.b < lesser(end.b, 0)) return false;
    const double ups[] = {ray->way.a * low.b, ray->way.a * high.b};
    const double acrosses[] = {ray->way.b * low.a, ray->way.b * high.a};
    return lesser(ups[0], ups[1]) <= greater(acrosses[0], acrosses[1]) &&
           greater(ups[0], ups[1]) >= lesser(acrosses[0], acrosses[1]);
}

static void cast_below(const WallIndex *index, size_t node, const Ray *ray, RayHit *hit) {
    if (!may_meet_box(&index->boxes[node], ray, hit->share)) return;
    if (node >= index->first_leaf) {
        const size_t end = leaf_start(index, node + 1);
        for (size_t i = leaf_start(index, node); i < end; i++) wall_piece_cast(&index->pieces[i], ray, hit);
        return;
    }
    /* A hit in the nearer child usually rules out the other. */
    const PlanePoint apart = plane_minus(index->boxes[2 * node].min, index->boxes[2 * node + 1].min);
    const size_t nearer = 2 * node + (plane_dot(apart, ray->way) > 0);
    cast_below(index, nearer, ray, hit);
    cast_below(index, nearer ^ 1, ray, hit);
}

void wall_index_cast(const WallIndex *index, Ray ray, RayHit *hit) {
    if (index) cast_below(index, 1, &ray, hit);
}

static bool visit_below(const WallIndex *index, size_t node, const PlaneBox *box,
                        bool (*visit)(void *context, const WallPiece *piece), void *context) {
    if (!box_overlaps(index->boxes[node], *box)) return true;
    if (node < index->first_leaf) {
        return visit_below(index, 2 * node, box, visit, context) &&
               visit_below(index, 2 * node + 1, box, visit, context);
    }
    for (size_t i = leaf_start(index, node); i < leaf_start(index, node + 1); i++) {
        if (!visit(context, &index->pieces[i])) return false;
    }
    return true;
}

bool wall_index_visit(const WallIndex *index, PlaneBox box,
                      bool (*visit)(void *context, const WallPiece *piece), void *context) {
    return !index || visit_below(index, 1, &box, visit, context);
}
