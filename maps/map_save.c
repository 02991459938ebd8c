#include "maps/map_save.h"

#include <string.h>

#include "formats/platform.h"
#include "maps/loader.h"
#include "maps/map_write.h"

const char *map_bare_image(const Map *map) {
    return map->common.art && map->common.art->is_bare ? map->common.art->file : NULL;
}

bool map_move_image(Map *map, PlaneBox bounds) {
    if (!map_bare_image(map) || !map_bounds_are_usable(bounds)) return false;
    map->bounds = map->common.art->bounds = bounds;
    return true;
}

/* An image that is a link keeps its own name. */
static char *name_from_folder(void *folder, const MapArt *art) {
    const Path image =
        path_join(platform_absolute_path(path_folder(art->file).text).text, path_name(art->file));
    return strdup(path_relative(folder, image.text).text);
}

bool map_save_image(const Map *map, Axes axes, const char *path, Problems *problems) {
    if (!map_bare_image(map))
        return problems_fail(problems, path, 0, "only a bare image can be saved as a map");
    Map placed = *map;
    placed.axes = axes;
    Path folder = platform_absolute_path(path_folder(path).text);
    JsonWriter json = {0};
    Output output;
    bool saved = map_write(&json, &placed, name_from_folder, folder.text) && !json.failed;
    saved = (saved || problems_out_of_memory(problems, path)) && output_open(&output, path, problems);
    if (saved) {
        fprintf(output.file, "%s\n", json.text);
        saved = output_commit(&output, problems);
    }
    json_writer_free(&json);
    return saved;
}
