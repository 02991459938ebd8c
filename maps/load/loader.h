/* What every kind of map's reader shares: the map being filled, the files it names, and the limits. */
#pragma once

#include "formats/base/lookup.h"
#include "formats/json/json.h"
#include "formats/platform/path.h"
#include "maps/limits.h"
#include "maps/map_art.h"

/* Spent by one map and all its files together, so that naming a file many times cannot multiply the work. */
typedef enum { BUDGET_BYTES, BUDGET_VALUES, BUDGET_POINTS, BUDGET_CELLS, BUDGET_PIXELS, BUDGET_COUNT } Budget;

typedef struct {
    Map *map;
    Problems *problems;
    bool needs_every_file; /* else one that cannot be opened is a warning */
    uint64_t spent[BUDGET_COUNT];
    Names *opened; /* if not NULL, it gains the path of each file that is looked for */
} Loader;

typedef enum {
    PART_READ,
    PART_ABSENT, /* warned of; go on without it */
    PART_FAILED
} PartOutcome;

/* A place in a file, for messages. `file` may be NULL. */
typedef struct {
    const char *file;
    int64_t line;
} Place;

typedef struct {
    Path name;       /* for a `data:` URI, that of the file around it */
    const char *uri; /* borrowed; NULL for a real file */
    char *bytes;
    size_t size;
} MapFile;

bool loader_spend(Loader *loader, Budget budget, uint64_t amount, Place place);
/* A copy in the map's storage. False when memory ran out; NULL copies as NULL. */
bool loader_keep_text(Loader *loader, const char **text);
/* Adds `shape` with a copy of its name and points, and works out its bounds. */
bool loader_add_shape(Loader *loader, MapShapes *shapes, MapShape shape, Place place);
/* Adds `floor` with a copy of its name. */
bool loader_add_floor(Loader *loader, MapFloor floor, Place place);
/* Names the map after a file, less its folder and ending. */
bool loader_name_after(Loader *loader, const char *path);
/* Warns that the map goes without a file, or fails if it may not. */
PartOutcome loader_go_without(Loader *loader, Place place, const char *why);

/* Neither flat nor past the limit on coordinates. */
bool map_bounds_are_usable(PlaneBox bounds);

bool reference_is_inline(const char *reference);
/* A path as written in `named_in`, which may be NULL, as one that can be opened. */
Path reference_path(const char *reference, const char *named_in);

/* Opens the regular file at `location`, or decodes it if it is a `data:` URI. `named_at` is where another
 * file named it; with no file there, this is the map itself and so is never just absent. */
PartOutcome map_file_open(Loader *loader, const char *location, Place named_at, MapFile *file);
/* The same for a path as it is written there. */
PartOutcome map_file_read(Loader *loader, const char *reference, Place named_at, MapFile *file);
/* Replaces its bytes with terminated UTF-8 text, however that was saved. */
bool map_file_to_text(Loader *loader, MapFile *file);
cJSON *map_file_parse_json(Loader *loader, const MapFile *file);
/* Checks its header against the limits and copies it to the map's storage. */
PartOutcome map_file_to_image(Loader *loader, const MapFile *file, ArtImage *image);
void map_file_free(MapFile *file);

/* map_file_open, then map_file_to_image. */
PartOutcome loader_read_image(Loader *loader, const char *location, Place named_at, ArtImage *image);
