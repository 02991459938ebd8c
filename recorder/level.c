/* The level: walls, areas and meshes. It holds for the whole match, so it need not wait for a tick to give it
 * a time. It is written at once, and a mesh of any size is never copied whole. */
#include "formats/base/hash.h"
#include "recorder/points.h"

#define PART_TRIANGLES 4096
#define PART_CORNERS (3 * PART_TRIANGLES)
#define PART_SLOTS 16384

_Static_assert(PART_CORNERS <= LEVEL_MOST_VERTICES && PART_CORNERS <= UINT16_MAX, "a part is one record");

/* As much of a mesh as goes in one record, with its vertices numbered afresh. */
typedef struct {
    WorldPoint vertices[PART_CORNERS];
    uint32_t origins[PART_CORNERS]; /* each vertex's index in the game's mesh */
    uint32_t corners[PART_CORNERS];
    /* By a hash of that index, where the vertex may be. Where two share a slot, one is written twice. */
    uint16_t slots[PART_SLOTS];
    uint32_t vertex_count, corner_count;
} MeshPart;

static void write_level(trailback_recorder *rec, LevelRecord level) {
    if (rec->stopped != 0) return;
    const Record record = {.t = nearest_millis(rec->schedule.tick_ms), .type = RECORD_LEVEL, .level = level};
    recorder_write_line(rec, &record);
    recorder_send_text(rec);
}

/* A game may describe its level again for each round. */
static bool is_new_to_level(trailback_recorder *rec, const char *function, uint64_t hash) {
    return recorder_remember(rec, MEMO_LEVEL, hash, function, 0);
}

static Coordinates flattened(const trailback_recorder *rec, trailback_point point) {
    const PlanePoint at = axes_to_plane(rec->axes, (WorldPoint){point.x, point.y, point.z});
    return (Coordinates){{at.a, at.b}, 2};
}

static void write_path(trailback_recorder *rec, const char *function, const char *name,
                       const trailback_point *points, uint32_t count, bool is_area) {
    if (!recorder_is_running(rec)) return;
    const char *fault = points_fault(points, count, LEVEL_MOST_POINTS);
    if (!fault && count < (is_area ? 3U : 2U)) fault = "there are too few points";
    if (fault) {
        recorder_report(rec, TRAILBACK_ERROR_VALUE, "%s: %s", function, fault);
        return;
    }
    uint64_t hash = hash_text(HASH_START, name);
    for (uint32_t i = 0; i < count; i++) {
        const Coordinates at = flattened(rec, points[i]);
        hash = hash_number(hash_number(hash, at.values[0]), at.values[1]);
    }
    if (!is_new_to_level(rec, function, hash)) return;
    Coordinates *flat = allocator_resize(rec->allocator, NULL, count * sizeof *flat);
    if (!flat) {
        recorder_stop_for_memory(rec);
        return;
    }
    for (uint32_t i = 0; i < count; i++) flat[i] = flattened(rec, points[i]);
    const double *first = flat[0].values, *last = flat[count - 1].values;
    const bool comes_round = count > 3 && first[0] == last[0] && first[1] == last[1];
    const LevelPath path = {.name = recorder_keep_name(rec, name),
                            .points = flat,
                            .count = comes_round ? count - 1 : count,
                            .closed = comes_round && !is_area};
    write_level(rec, is_area ? (LevelRecord){.areas = {&path, 1}} : (LevelRecord){.walls = {&path, 1}});
    allocator_release(rec->allocator, flat);
}

void trailback_wall(trailback_recorder *rec, const trailback_point *points, uint32_t count) {
    write_path(rec, __func__, NULL, points, count, false);
}

void trailback_area(trailback_recorder *rec, const char *name, const trailback_point *points,
                    uint32_t count) {
    write_path(rec, __func__, name, points, count, true);
}

static WorldPoint mesh_vertex(const float *xyz, uint32_t index) {
    const float *vertex = xyz + 3 * (size_t)index;
    return (WorldPoint){vertex[0], vertex[1], vertex[2]};
}

static const char *triangle_fault(const float *xyz, uint32_t vertex_count, const uint32_t *corners) {
    for (size_t i = 0; i < 3; i++) {
        if (corners[i] >= vertex_count) return "an index is past the last vertex";
        const WorldPoint at = mesh_vertex(xyz, corners[i]);
        if (!is_place(at.x, at.y, at.z)) return "a coordinate is not a number from -1e9 to 1e9";
    }
    return NULL;
}

static void part_add_corner(MeshPart *part, const float *xyz, uint32_t index) {
    uint16_t *slot = &part->slots[hash_word(HASH_START, index) % PART_SLOTS];
    if (*slot >= part->vertex_count || part->origins[*slot] != index) {
        *slot = (uint16_t)part->vertex_count++;
        part->origins[*slot] = index;
        part->vertices[*slot] = mesh_vertex(xyz, index);
    }
    part->corners[part->corner_count++] = *slot;
}

static void write_part(trailback_recorder *rec, MeshPart *part) {
    const LevelMesh mesh = {part->vertices, part->vertex_count, part->corners, part->corner_count / 3};
    if (mesh.triangle_count > 0) write_level(rec, (LevelRecord){.mesh = mesh});
    part->vertex_count = part->corner_count = 0;
}

static uint64_t hash_mesh(const float *xyz, uint32_t vertex_count, const uint32_t *indices,
                          uint32_t index_count) {
    uint64_t hash = hash_word(HASH_START, vertex_count);
    for (size_t i = 0; i < 3 * (size_t)vertex_count; i++) hash = hash_number(hash, xyz[i]);
    for (uint32_t i = 0; i < index_count; i++) hash = hash_word(hash, indices[i]);
    return hash;
}

void trailback_mesh(trailback_recorder *rec, const float *xyz, uint32_t vertex_count, const uint32_t *indices,
                    uint32_t index_count) {
    if (!recorder_is_running(rec) || index_count == 0) return;
    if (!xyz || !indices || index_count % 3 != 0) {
        recorder_report(rec, TRAILBACK_ERROR_VALUE, "%s: %s", __func__,
                        xyz && indices ? "the count of indices is not a multiple of 3"
                                       : "the vertices or the indices are NULL");
        return;
    }
    if (!is_new_to_level(rec, __func__, hash_mesh(xyz, vertex_count, indices, index_count))) return;
    MeshPart *part = allocator_resize(rec->allocator, NULL, sizeof *part);
    if (!part) {
        recorder_stop_for_memory(rec);
        return;
    }
    memset(part->slots, 0, sizeof part->slots);
    part->vertex_count = part->corner_count = 0;
    for (uint32_t first = 0; first < index_count && rec->stopped == 0; first += 3) {
        const char *fault = triangle_fault(xyz, vertex_count, indices + first);
        if (fault) {
            recorder_report(rec, TRAILBACK_ERROR_VALUE, "%s: triangle %lu: %s", __func__,
                            (unsigned long)(first / 3), fault);
            continue;
        }
        for (uint32_t i = 0; i < 3; i++) part_add_corner(part, xyz, indices[first + i]);
        if (part->corner_count == PART_CORNERS) write_part(rec, part);
    }
    write_part(rec, part);
    allocator_release(rec->allocator, part);
}
