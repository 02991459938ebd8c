#include "maps/mesh/footing.h"

#include <assert.h>

#include "maps/mesh/gaps.h"

/* A patch of floor is a room if its area over its perimeter is this many body heights: a square of 3.2 m. */
#define LEAST_ROOM_WIDTH 0.45
/* A room has walls of its own. A patch is the inside of something solid if this share of its rim is just the
 * back of a face that people walk past, which is at most so many cells thick. */
#define SOLID_RIM_SHARE 0.3
#define FACE_CELLS 3
/* The top of a crate, or a pit, has a ledge along at least this share of its rim. */
#define LEDGE_RIM_SHARE 0.2
/* A storey of its own needs this share of the floor to lie under it, and of the footsteps to be on it. */
#define LEAST_COVERED_SHARE 0.35
#define LEAST_STEPS_SHARE 0.01

typedef struct {
    uint32_t cell, surface;
} Tread;

typedef struct {
    HeightField *field;
    const Body *body;
    ARRAY(Tread) patch;     /* all that the last flood reached */
    size_t whole_rim;       /* the sides of cells at which it was stopped */
    size_t rim;             /* those of them that are not over or under walked floor */
    size_t backs;           /* those of them with a single face between it and walked floor */
    double lowest, highest; /* of all that people stood on */
} Search;

static Surface *surface_of(const Search *search, uint32_t index) {
    return &search->field->surfaces.items[index];
}

static bool has_headroom(const Search *search, const Surface *surface) {
    return !surface->above ||
           surface_of(search, surface->above)->height - surface->height > search->body->chest;
}

static uint32_t lowest_used(const HeightField *field, uint32_t cell, SurfaceUse use, double from, double to) {
    for (uint32_t i = field->lowest[cell]; i; i = field->surfaces.items[i].above) {
        const Surface *surface = &field->surfaces.items[i];
        if (surface->use == use && surface->height >= from && surface->height < to) return i;
    }
    return 0;
}

static bool is_walked(const HeightField *field, uint32_t cell) {
    return lowest_used(field, cell, SURFACE_WALKED, -INFINITY, INFINITY) != 0;
}

static bool leads_to_walked(const HeightField *field, uint32_t cell, size_t way) {
    for (size_t i = 0; i < FACE_CELLS; i++, cell = field_neighbour(field, cell, way)) {
        if (is_walked(field, cell)) return true;
    }
    return false;
}

/* Along its row last, and the flood goes on from the last: memory lies that way. */
CALLED_IN_TURN static void spread_from(Search *search, Tread here, SurfaceUse use) {
    const HeightField *field = search->field;
    const Surface *own = surface_of(search, here.surface);
    if (own->is_blocked) return;
    assert(search->patch.count + 4 <= search->patch.capacity);
    const double lowest = own->height - search->body->step, highest = own->height + search->body->step;
#pragma GCC unroll 4
    for (size_t way = 4; way-- > 0;) {
        const uint32_t cell = field_neighbour(field, here.cell, way),
                       index = field_surface_under(field, cell, highest);
        Surface *next = surface_of(search, index);
        const bool is_reached =
            index && next->height >= lowest && (has_headroom(search, next) || !has_headroom(search, own));
        if (!is_reached || next->is_blocked) {
            const bool is_in_view = !is_walked(field, here.cell);
            search->whole_rim++;
            search->rim += is_in_view;
            search->backs += is_in_view && is_reached && leads_to_walked(field, cell, way);
        }
        if (!is_reached || next->use != SURFACE_UNSEEN) continue;
        next->use = (uint8_t)use;
        search->patch.items[search->patch.count++] = (Tread){cell, index};
    }
}

/* Reaches up to a wall but not through it, and goes on under something low only if it began there. */
static bool flood(Search *search, Tread start, SurfaceUse use) {
    search->patch.count = search->whole_rim = search->rim = search->backs = 0;
    surface_of(search, start.surface)->use = (uint8_t)use;
    if (!ARRAY_PUSH(search->patch, start)) return false;
    for (size_t done = 0; done < search->patch.count; done++) {
        const Tread latest = ARRAY_LAST(search->patch);
        ARRAY_LAST(search->patch) = search->patch.items[done];
        search->patch.items[done] = latest;
        spread_from(search, latest, use);
    }
    return true;
}

/* Its surface is 0 for someone in the air, or off the mesh. */
static Tread tread_under(const Search *search, Spot spot) {
    const Body *body = search->body;
    const double feet = spot.height - body->lift;
    const uint32_t cell = field_cell_at(search->field, spot_in_plane(spot));
    const uint32_t under = field_surface_under(search->field, cell, feet + body->step);
    return (Tread){cell, under && surface_of(search, under)->height >= feet - body->step ? under : 0};
}

static bool flood_from_footsteps(Search *search, const Footsteps *footsteps, Footing *footing) {
    for (size_t i = 0; i < footsteps->count; i++) {
        const Tread tread = tread_under(search, footsteps->spots[i]);
        if (!tread.surface) continue;
        const Surface *surface = surface_of(search, tread.surface);
        footing->standing_count++;
        search->lowest = lesser(search->lowest, surface->height);
        search->highest = greater(search->highest, surface->height);
        if (surface->use == SURFACE_UNSEEN && !flood(search, tread, SURFACE_WALKED)) return false;
    }
    return true;
}

/* The lowest of a cell that is not just the underside of another, nor far below everyone, as a sky's is. */
static uint32_t ground_of(const Search *search, uint32_t cell) {
    const bool has_steps = search->lowest <= search->highest;
    const double least =
        has_steps && !search->field->is_bare ? search->lowest - 3 * search->body->height : -INFINITY;
    uint32_t i = search->field->lowest[cell];
    while (i && (!has_headroom(search, surface_of(search, i)) || surface_of(search, i)->height < least))
        i = surface_of(search, i)->above;
    return i;
}

/* Whether a floor lies next to this tread, more than a step away from it but less than a wall's height. */
static bool is_by_a_ledge(const Search *search, Tread tread) {
    const Surface *own = surface_of(search, tread.surface);
    for (size_t way = 0; !own->is_blocked && way < 4; way++) {
        const uint32_t cell = field_neighbour(search->field, tread.cell, way);
        for (uint32_t i = search->field->lowest[cell]; i; i = surface_of(search, i)->above) {
            const Surface *other = surface_of(search, i);
            const double drop = fabs((double)own->height - other->height);
            if (other->use >= SURFACE_SPARE && drop > search->body->step && drop <= search->body->chest)
                return true;
        }
    }
    return false;
}

static bool patch_is_room(const Search *search) {
    const HeightField *field = search->field;
    size_t in_the_open = 0;
    double lowest = INFINITY;
    for (size_t i = 0; i < search->patch.count; i++) {
        const Tread tread = search->patch.items[i];
        in_the_open += ground_of(search, tread.cell) == tread.surface && !is_walked(field, tread.cell);
        lowest = lesser(lowest, surface_of(search, tread.surface)->height);
    }
    if (2 * in_the_open <= search->patch.count) return false;
    if (field->is_bare) return true;
    if ((double)search->backs > SOLID_RIM_SHARE * (double)search->rim) return false;
    const bool is_above_everyone =
        search->lowest <= search->highest && lowest > search->highest + search->body->chest;
    return !is_above_everyone &&
           (double)in_the_open * field->cell >
               LEAST_ROOM_WIDTH * search->body->height * (double)greater((double)search->rim, 4);
}

static bool patch_is_low_top(const Search *search) {
    /* One that lies wholly under another storey is judged by all of its rim. */
    const bool is_covered = search->rim == 0;
    size_t ledges = 0;
    for (size_t i = 0; i < search->patch.count; i++) {
        const Tread tread = search->patch.items[i];
        ledges += (is_covered || !is_walked(search->field, tread.cell)) && is_by_a_ledge(search, tread);
    }
    return (double)ledges > LEDGE_RIM_SHARE * (double)(is_covered ? search->whole_rim : search->rim);
}

/* The first cell from there on that may have ground that is not floor yet, or else the last of its row. */
CALLED_IN_TURN static uint32_t next_unjudged(const Search *search, uint32_t cell) {
    const HeightField *field = search->field;
    const uint32_t side = (uint32_t)field->side, last = cell / side * side + side - 1;
    for (; cell < last; cell++) {
        const Surface *first = surface_of(search, field->lowest[cell]);
        if (field->lowest[cell] && (first->above || first->use == SURFACE_UNSEEN)) break;
    }
    return cell;
}

typedef ARRAY(uint32_t) SurfaceList;

/* One that is no floor stays dropped, so that it is judged only once, and is listed. */
static bool judge_patch(Search *search, Tread start, bool (*is_floor)(const Search *search),
                        SurfaceList *dropped) {
    if (!flood(search, start, SURFACE_DROPPED)) return false;
    if (is_floor(search)) {
        for (size_t i = 0; i < search->patch.count; i++)
            surface_of(search, search->patch.items[i].surface)->use = SURFACE_SPARE;
        return true;
    }
    if (!ARRAY_RESERVE(*dropped, dropped->count + search->patch.count)) return false;
    for (size_t i = 0; i < search->patch.count; i++)
        dropped->items[dropped->count++] = search->patch.items[i].surface;
    return true;
}

/* Judges every patch of ground that is not floor yet. */
static bool keep_patches(Search *search, bool (*is_floor)(const Search *search)) {
    SurfaceList dropped = {0};
    bool judged = true;
    for (uint32_t cell = 0; judged && cell < field_cell_count(search->field); cell++) {
        cell = next_unjudged(search, cell);
        const uint32_t ground = ground_of(search, cell);
        const Surface *surface = surface_of(search, ground);
        if (!ground || surface->use != SURFACE_UNSEEN || surface->is_blocked) continue;
        judged = judge_patch(search, (Tread){cell, ground}, is_floor, &dropped);
    }
    for (size_t i = 0; i < dropped.count; i++) surface_of(search, dropped.items[i])->use = SURFACE_UNSEEN;
    ARRAY_FREE(dropped);
    return judged;
}

/* Where the storey that starts at `from` ends; infinity if too little lies over it. */
static bool find_split(const Search *search, const Footsteps *footsteps, double from, double *split) {
    const HeightField *field = search->field;
    ARRAY(double) uppers = {0};
    size_t floor_count = 0, steps_above = 0;
    for (uint32_t cell = 0; cell < field_cell_count(field); cell += 7) {
        const uint32_t lower = lowest_used(field, cell, SURFACE_WALKED, from, INFINITY);
        if (!lower) continue;
        floor_count++;
        const uint32_t upper = lowest_used(
            field, cell, SURFACE_WALKED, surface_of(search, lower)->height + search->body->height, INFINITY);
        if (upper && !ARRAY_PUSH(uppers, surface_of(search, upper)->height)) {
            ARRAY_FREE(uppers);
            return false;
        }
    }
    ARRAY_SORT(uppers, compare_doubles);
    const bool is_covered = uppers.items && (double)uppers.count > LEAST_COVERED_SHARE * (double)floor_count;
    const double height = is_covered ? uppers.items[uppers.count / 4] - search->body->step : INFINITY;
    ARRAY_FREE(uppers);
    for (size_t i = 0; is_covered && i < footsteps->count; i++) {
        const Tread tread = tread_under(search, footsteps->spots[i]);
        steps_above += tread.surface && surface_of(search, tread.surface)->height >= height;
    }
    *split = height > from && (double)steps_above > LEAST_STEPS_SHARE * (double)footsteps->count ? height
                                                                                                 : INFINITY;
    return true;
}

bool footing_find(Footing *footing, HeightField *field, const Footsteps *footsteps, const Body *body) {
    *footing = (Footing){.splits = {-INFINITY}};
    Search search = {field, body, .lowest = INFINITY, .highest = -INFINITY};
    /* No flood is larger, and growing it by steps would copy it. */
    bool found = ARRAY_RESERVE(search.patch, field->surfaces.count + 4) &&
                 flood_from_footsteps(&search, footsteps, footing) && keep_patches(&search, patch_is_room) &&
                 keep_patches(&search, patch_is_low_top) && gaps_fill(field, footsteps, body);
    ARRAY_FREE(search.patch);
    do {
        double *split = &footing->splits[++footing->storey_count];
        *split = INFINITY;
        if (found && footing->storey_count < MOST_STOREYS)
            found = find_split(&search, footsteps, split[-1], split);
    } while (isfinite(footing->splits[footing->storey_count]));
    return found;
}

CALLED_IN_TURN static void heights_of_row(const HeightField *field, uint32_t first, double from, double to,
                                          float *heights) {
    for (uint32_t cell = first; cell < first + (uint32_t)field->side; cell++) {
        uint32_t shown = lowest_used(field, cell, SURFACE_WALKED, from, to);
        if (!shown) shown = lowest_used(field, cell, SURFACE_SPARE, from, to);
        heights[cell] = shown ? field->surfaces.items[shown].height : NAN;
    }
}

void footing_heights(const HeightField *field, double from, double to, float *heights) {
    for (int32_t row = 0; row < field->side; row++)
        heights_of_row(field, (uint32_t)(row * field->side), from, to, heights);
}
