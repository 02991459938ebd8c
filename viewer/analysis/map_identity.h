/* Whether two matches were played on the same map, however each names it. */
#pragma once

#include "viewer/playback/match.h"

typedef struct {
    uint64_t layout;   /* a hash of its name, plane and shapes */
    uint64_t art_file; /* a hash of the name of the file that brought its art, or 0 */
    Axes axes;
    char label[128]; /* `Museum`, or `no map` */
} MapIdentity;

typedef ARRAY(MapIdentity) MapIdentities;

MapIdentity map_identity_of(const Match *match);
bool map_identity_equal(const MapIdentity *p, const MapIdentity *q);
/* Its index among them, after adding it if it is new; with `mix_maps`, all are the first. NO_INDEX when
 * memory ran out. */
uint32_t map_identities_add(MapIdentities *maps, const MapIdentity *map, bool mix_maps);
/* True if they share a map; else an error that names both files and --mix-maps. */
bool map_identity_require_same(const Match *first, const Match *other, Problems *problems);
/* That error, for two that are not equal. Returns false. */
bool map_identity_refuse(const MapIdentity *first, const char *first_file, const MapIdentity *other,
                         const char *other_file, Problems *problems);
