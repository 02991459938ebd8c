/* Each steep face is cut level at chest height. Since the floor beside it may rise, there are several such
 * heights, in tiers; of each cut, the parts are kept that have a floor of that tier beside them. */
#include "maps/limits.h"
#include "maps/mesh/storey.h"
#include "maps/wall_index.h"

#define TIERS_A_BODY 8
/* Keeps cuts off the round heights at which faces meet. */
#define TIER_OFFSET 0.013
#define MOST_TIERS_A_FACE 64
/* In cells: how far beside a face the floor is looked for, which is past the cells that it stands in. */
#define BESIDE 1.5
#define MOST_PROBES 8
#define MOST_PIECES (LIMIT_MAP_POINTS / 2)
/* Pieces lie on one line if their directions round to the same share of a turn, and their distances from the
 * origin to the same share of a cell. */
#define DIRECTION_STEPS 4096
#define OFFSET_STEPS 8

typedef struct {
    int32_t direction, offset;
    double start, end; /* along the line */
    WallPiece ends;
} LinePiece;

typedef struct {
    const Storey *storey;
    double tier;
    PlanePoint out; /* of the face in hand: level, and a unit long */
    double reach;   /* how far from a cut its foot may be, since it may lean */
    ARRAY(LinePiece) pieces;
} Cutter;

/* The height at which to cut for the floor on one side of `at`; NAN if there is none. */
static double cut_beside(const Cutter *cutter, PlanePoint at, double side) {
    const Storey *storey = cutter->storey;
    const double cell = storey->field->cell, stride = greater(cell, cutter->reach / MOST_PROBES);
    for (int32_t i = 0; i * stride <= cutter->reach; i++) {
        const double away = side * (BESIDE * cell + i * stride);
        const PlanePoint probe = {at.a + cutter->out.a * away, at.b + cutter->out.b * away};
        const double floor_height = storey->heights[field_cell_at(storey->field, probe)];
        if (!isnan(floor_height))
            return (round((floor_height + storey->body->chest) / cutter->tier) + TIER_OFFSET) * cutter->tier;
    }
    return NAN;
}

static int32_t steps_along(const Cutter *cutter, PlanePoint from, PlanePoint to) {
    const HeightField *field = cutter->storey->field;
    return (int32_t)lesser(plane_distance(from, to) / field->cell / 2, 4 * field->side) + 1;
}

static bool add_piece(Cutter *cutter, PlanePoint from, PlanePoint to) {
    if (cutter->pieces.count == MOST_PIECES) return true;
    const HeightField *field = cutter->storey->field;
    const double turn = atan2(cutter->out.b, cutter->out.a) / PI;
    const int32_t direction = (int32_t)lround((turn + 1) * DIRECTION_STEPS) % DIRECTION_STEPS;
    const double angle = PI * direction / DIRECTION_STEPS;
    const PlanePoint across = {cos(angle), sin(angle)};
    const PlanePoint out =
        plane_dot(across, cutter->out) > 0 ? cutter->out : plane_minus((PlanePoint){0, 0}, cutter->out);
    const PlanePoint p = field_to_cells(field, from), q = field_to_cells(field, to);
    const double start = plane_cross(across, p), end = plane_cross(across, q);
    const int32_t offset = (int32_t)round(clamp(plane_dot(out, p) * OFFSET_STEPS, -1e9, 1e9));
    return ARRAY_PUSH(cutter->pieces, start <= end ? (LinePiece){direction, offset, start, end, {from, to}}
                                                   : (LinePiece){direction, offset, end, start, {to, from}});
}

static bool cut_face(Cutter *cutter, const Face *face, double height) {
    PlanePoint ends[3];
    size_t count = 0;
    for (size_t i = 0; i < 3; i++) {
        Spot low = face->corners[i], high = face->corners[(i + 1) % 3];
        /* The same way round for both faces on an edge, so that their cuts meet exactly. */
        if (low.height > high.height) low = high, high = face->corners[i];
        if (low.height < height && high.height >= height)
            ends[count++] =
                spot_in_plane(spot_lerp(low, high, (height - low.height) / (high.height - low.height)));
    }
    if (count != 2) return true;
    const int32_t steps = steps_along(cutter, ends[0], ends[1]);
    for (int32_t i = 0, first = 0; i <= steps; i++) {
        const PlanePoint at = plane_lerp(ends[0], ends[1], (i + 0.5) / steps);
        if (i < steps && (cut_beside(cutter, at, 1) == height || cut_beside(cutter, at, -1) == height))
            continue;
        /* A step longer at each end, so that it overlaps the next tier's piece. */
        const PlanePoint from = first <= 1 ? ends[0] : plane_lerp(ends[0], ends[1], (first - 1.0) / steps),
                         to = i + 1 >= steps ? ends[1] : plane_lerp(ends[0], ends[1], (i + 1.0) / steps);
        if (i > first && !add_piece(cutter, from, to)) return false;
        first = i + 1;
    }
    return true;
}

static bool add_face(Cutter *cutter, const Face *face) {
    const double outward = hypot(face->normal.a, face->normal.b);
    cutter->out = (PlanePoint){face->normal.a / outward, face->normal.b / outward};
    cutter->reach = cutter->storey->body->height * fabs(face->normal.height) / outward;
    const Spot *c = face->corners;
    const double low = lesser(c[0].height, lesser(c[1].height, c[2].height)),
                 high = greater(c[0].height, greater(c[1].height, c[2].height));
    double done[MOST_TIERS_A_FACE];
    size_t done_count = 0;
    for (size_t edge = 0; edge < 3; edge++) {
        const PlanePoint from = spot_in_plane(c[edge]), to = spot_in_plane(c[(edge + 1) % 3]);
        const int32_t steps = steps_along(cutter, from, to);
        for (int32_t i = 0; i < 2 * steps && done_count < MOST_TIERS_A_FACE; i++) {
            const int32_t step = i / 2;
            const double height =
                cut_beside(cutter, plane_lerp(from, to, (step + 0.5) / steps), i % 2 ? 1 : -1);
            if (!(height > low && height <= high)) continue;
            size_t seen = 0;
            while (seen < done_count && done[seen] != height) seen++;
            if (seen < done_count) continue;
            done[done_count++] = height;
            if (!cut_face(cutter, face, height)) return false;
        }
    }
    return true;
}

static int along_lines(const void *left, const void *right) {
    const LinePiece *p = left, *q = right;
    if (p->direction != q->direction) return COMPARE(p->direction, q->direction);
    return p->offset != q->offset ? COMPARE(p->offset, q->offset) : COMPARE(p->start, q->start);
}

/* Joins the pieces that touch on one line, so that a wall costs the same however finely it was modelled. */
static bool add_joined(Cutter *cutter, MapShapes *walls, Arena *storage) {
    ARRAY_SORT(cutter->pieces, along_lines);
    for (size_t i = 0; i < cutter->pieces.count;) {
        LinePiece whole = cutter->pieces.items[i];
        for (i++; i < cutter->pieces.count; i++) {
            const LinePiece *next = &cutter->pieces.items[i];
            if (next->direction != whole.direction || next->offset != whole.offset ||
                next->start > whole.end + 1)
                break;
            if (next->end > whole.end) whole.end = next->end, whole.ends.to = next->ends.to;
        }
        const PlanePoint ends[] = {whole.ends.from, whole.ends.to};
        const MapShape wall = {.points = arena_copy(storage, ends, sizeof ends),
                               .count = 2,
                               .bounds = box_include((PlaneBox){ends[0], ends[0]}, ends[1])};
        if (!wall.points || !ARRAY_PUSH(*walls, wall)) return false;
    }
    return true;
}

bool storey_add_walls(const Storey *storey, MapShapes *walls, Arena *storage) {
    Cutter cutter = {storey, .tier = storey->body->height / TIERS_A_BODY};
    bool added = true;
    Face face;
    for (FaceWalk walk = {.meshes = storey->meshes}; added && face_next(&walk, &face);)
        added = face_is_level(&face) || add_face(&cutter, &face);
    added = added && add_joined(&cutter, walls, storage);
    ARRAY_FREE(cutter.pieces);
    return added;
}
