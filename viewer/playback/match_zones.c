#include "viewer/playback/match_zones.h"

#include <inttypes.h>

#include "formats/base/hash.h"
#include "formats/platform/platform.h"
#include "maps/load/zones_load.h"

/* A map is known by its name, so that zones outlast changes to the level. NULL if it has none. */
static const char *map_name(const Match *match) {
    const char *file = match->options.map ? match->options.map : match->replay.header.map;
    if (match->map.name && match->map.name[0]) return match->map.name;
    return file && file[0] ? path_name(file) : NULL;
}

/* An unnamed level is known by its shape, and matches with no map at all by the folder that they share. */
static uint64_t unnamed_key(const Match *match) {
    const Map *map = &match->map;
    if (!match->has_map)
        return hash_text(HASH_START, platform_absolute_path(path_folder(match->path.text).text).text);
    const double sides[] = {map->bounds.min.a, map->bounds.min.b, map->bounds.max.a, map->bounds.max.b};
    uint64_t hash = hash_word(HASH_START, map->level.mesh_hash);
    for (size_t i = 0; i < COUNT_OF(sides); i++) hash = hash_number(hash, sides[i]);
    return hash;
}

Path match_zones_path(const Match *match) {
    if (match->options.zones) return path_from(match->options.zones);
    const Path folder = match->options.has_saved_zones ? platform_settings_path() : (Path){""};
    if (!folder.text[0]) return folder;
    const char *name = map_name(match);
    const uint64_t key =
        hash_word(name ? hash_text(HASH_START, name) : unnamed_key(match), axes_plane_has_z(match->axes));
    char plain[33], file[64];
    text_copy(plain, sizeof plain, name ? name : "map");
    for (char *at = plain; *at; at++) {
        if (!ascii_is_digit(*at) && !((*at | 0x20) >= 'a' && (*at | 0x20) <= 'z')) *at = '_';
    }
    text_format(file, sizeof file, "%s-%08" PRIx32 ".zones.json", plain, (uint32_t)key);
    return path_join(folder.text, file);
}

void match_zones_load(Match *match, Problems *problems) {
    const Path path = match_zones_path(match);
    zones_free(&match->map.zones);
    if (!path.text[0] || platform_file_facts(path.text).size == 0) return;
    Softening softening = {problems, "; going on without these zones"};
    Problems softened = problems_softened(&softening);
    zones_load(&match->map.zones, path.text, &softened);
}
