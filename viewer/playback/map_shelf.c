#include "viewer/playback/map_shelf.h"

#include <assert.h>
#include <stdatomic.h>

#include "formats/platform/platform.h"

/* Few, since a batch would otherwise hold only the maps in hand, and their art can be large. */
#define MOST_MAPS 4

struct MapLoan {
    Map map;
    MapOrigin origin;
    Arena texts;
    atomic_size_t holders; /* the shelf is one */
};

struct MapShelf {
    Mutex *lock;
    MapLoan *loans[MOST_MAPS];
    size_t count;
};

MapShelf *map_shelf_create(void) {
    MapShelf *shelf = calloc(1, sizeof *shelf);
    if (shelf) shelf->lock = mutex_create();
    if (shelf && shelf->lock) return shelf;
    free(shelf);
    return NULL;
}

void map_shelf_destroy(MapShelf *shelf) {
    if (!shelf) return;
    for (size_t i = 0; i < shelf->count; i++) map_loan_end(shelf->loans[i]);
    mutex_destroy(shelf->lock);
    free(shelf);
}

static MapLoan *find_loan(const MapShelf *shelf, MapOrigin origin) {
    for (size_t i = 0; i < shelf->count; i++) {
        const MapOrigin *own = &shelf->loans[i]->origin;
        if (text_equal(own->reference, origin.reference) && text_equal(own->folder, origin.folder))
            return shelf->loans[i];
    }
    return NULL;
}

MapLoan *map_shelf_lend(MapShelf *shelf, MapOrigin origin, Map *map) {
    mutex_lock(shelf->lock);
    MapLoan *loan = find_loan(shelf, origin);
    mutex_unlock(shelf->lock);
    if (!loan) return NULL;
    loan->holders++;
    *map = loan->map;
    return loan;
}

static MapLoan *begin_loan(MapOrigin origin, const Map *map) {
    Arena texts = {0};
    const bool kept = arena_keep_text(&texts, &origin.reference) && arena_keep_text(&texts, &origin.folder);
    MapLoan *loan = kept ? malloc(sizeof *loan) : NULL;
    if (loan) {
        *loan = (MapLoan){*map, origin, texts, .holders = 2};
    } else {
        arena_free(&texts);
    }
    return loan;
}

MapLoan *map_shelf_put(MapShelf *shelf, MapOrigin origin, const Map *map) {
    assert(map->zones.list.count == 0);
    mutex_lock(shelf->lock);
    MapLoan *loan = shelf->count < MOST_MAPS && !find_loan(shelf, origin) ? begin_loan(origin, map) : NULL;
    if (loan) shelf->loans[shelf->count++] = loan;
    mutex_unlock(shelf->lock);
    return loan;
}

void map_loan_end(MapLoan *loan) {
    if (--loan->holders > 0) return;
    map_free(&loan->map);
    arena_free(&loan->texts);
    free(loan);
}
