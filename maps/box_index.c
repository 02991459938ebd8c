#include "maps/box_index.h"

#include <assert.h>

/* Steps along each side of the curve's grid. */
#define CURVE_STEPS 65535

typedef struct {
    uint32_t place, number;
    const PlaneBox *box;
} Placed;

static uint32_t spread_bits(uint32_t value) {
    value = (value | value << 8) & 0x00ff00ffU;
    value = (value | value << 4) & 0x0f0f0f0fU;
    value = (value | value << 2) & 0x33333333U;
    return (value | value << 1) & 0x55555555U;
}

uint32_t place_on_curve(PlanePoint point, PlaneBox all) {
    const double scale = CURVE_STEPS / greater(box_width(all), box_height(all));
    const uint32_t a = (uint32_t)clamp((point.a - all.min.a) * scale, 0, CURVE_STEPS);
    const uint32_t b = (uint32_t)clamp((point.b - all.min.b) * scale, 0, CURVE_STEPS);
    return spread_bits(a) | spread_bits(b) << 1;
}

static int by_place(const void *p, const void *q) {
    return COMPARE(((const Placed *)p)->place, ((const Placed *)q)->place);
}

/* Where the curve makes its longest jump, which leaves two tight halves. */
static uint32_t count_in_first_half(const Placed *placed, uint32_t count) {
    const uint32_t differing = placed[0].place ^ placed[count - 1].place;
    if (differing == 0) return count / 2;
    const uint32_t highest = 0x80000000U >> __builtin_clz(differing);
    uint32_t half = 1;
    while (!(placed[half].place & highest)) half++;
    return half;
}

/* Fills 2 * `count` - 1 nodes. */
static void plant(BoxNode *nodes, uint32_t root, const Placed *placed, uint32_t count) {
    if (count == 1) {
        nodes[root] = (BoxNode){*placed->box, placed->number, root + 1};
        return;
    }
    const uint32_t half = count_in_first_half(placed, count), second = root + 2 * half;
    assert(half > 0 && half < count);
    plant(nodes, root + 1, placed, half);
    plant(nodes, second, placed + half, count - half);
    nodes[root] = (BoxNode){box_union(nodes[root + 1].box, nodes[second].box), NO_INDEX, nodes[second].after};
}

bool box_index_build(BoxIndex *index, const PlaneBox *first, size_t stride, size_t count, Arena *arena) {
    *index = (BoxIndex){0};
    if (count == 0) return true;
    assert(count < UINT32_MAX / 2);
    BoxNode *nodes = arena_allocate(arena, (2 * count - 1) * sizeof *nodes);
    Placed *placed = nodes ? malloc(count * sizeof *placed) : NULL;
    if (!placed) return false;
    PlaneBox all = PLANE_BOX_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        placed[i] = (Placed){.number = i, .box = (const void *)((const char *)first + i * stride)};
        all = box_union(all, *placed[i].box);
    }
    const bool has_size = box_width(all) > 0 || box_height(all) > 0;
    for (size_t i = 0; has_size && i < count; i++) {
        if (!box_is_empty(*placed[i].box)) placed[i].place = place_on_curve(box_center(*placed[i].box), all);
    }
    array_sort(placed, count, sizeof *placed, by_place);
    plant(nodes, 0, placed, (uint32_t)count);
    free(placed);
    *index = (BoxIndex){nodes, nodes[0].after};
    return true;
}
