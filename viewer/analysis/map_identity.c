#include "viewer/analysis/map_identity.h"

#include "formats/base/hash.h"

static uint64_t mix_point(uint64_t hash, PlanePoint point) {
    return hash_number(hash_number(hash, point.a), point.b);
}

static uint64_t mix_shapes(uint64_t hash, const MapShapes *shapes) {
    for (size_t i = 0; i < shapes->count; i++) {
        const MapShape *shape = &shapes->items[i];
        hash = hash_text(hash, shape->name);
        for (size_t j = 0; j < shape->count; j++) hash = mix_point(hash, shape->points[j]);
    }
    return hash_word(hash, shapes->count);
}

static uint64_t mix_layer(uint64_t hash, const MapLayer *layer) {
    MapShapes given_walls = layer->walls;
    given_walls.count -= layer->mesh_wall_count;
    return mix_shapes(mix_shapes(mix_shapes(hash, &layer->areas), &given_walls), &layer->lines);
}

/* A mesh counts as itself, since the plan that is made of it depends on who walked where. */
static uint64_t mix_map(uint64_t hash, const Map *map) {
    hash = mix_point(mix_point(hash_text(hash, map->name), map->bounds.min), map->bounds.max);
    hash = hash_word(hash, map->level.mesh_hash);
    for (size_t i = 0; i < (map->level.is_laid ? map->level.own_floors : map->floors.count); i++) {
        hash = mix_layer(hash_text(hash, map->floors.items[i].name), &map->floors.items[i].layer);
    }
    return mix_layer(hash, &map->common);
}

MapIdentity map_identity_of(const Match *match) {
    const char *named = match->options.map ? match->options.map : match->replay.header.map;
    const char *file = named && named[0] ? path_name(named) : NULL;
    const uint64_t plane = hash_word(HASH_START, match->axes);
    MapIdentity identity = {.layout = match->has_map ? mix_map(plane, &match->map) : hash_text(plane, file)};
    identity.axes = match->axes;
    const bool has_art =
        match->map.common.art || (match->map.floors.count > 0 && match->map.floors.items[0].layer.art);
    if (has_art && file) identity.art_file = hash_text(HASH_START, file);
    const char *label = match->map.name && match->map.name[0] ? match->map.name : file;
    if (!label) label = match->has_map ? "an unnamed map" : "no map";
    text_copy(identity.label, sizeof identity.label, label);
    return identity;
}

bool map_identity_equal(const MapIdentity *p, const MapIdentity *q) {
    return p->layout == q->layout && (p->art_file == q->art_file || !p->art_file || !q->art_file);
}

uint32_t map_identities_add(MapIdentities *maps, const MapIdentity *map, bool mix_maps) {
    for (uint32_t i = 0; i < maps->count; i++) {
        if (mix_maps || map_identity_equal(&maps->items[i], map)) return i;
    }
    return ARRAY_PUSH(*maps, *map) ? (uint32_t)maps->count - 1 : NO_INDEX;
}

bool map_identity_refuse(const MapIdentity *first, const char *first_file, const MapIdentity *other,
                         const char *other_file, Problems *problems) {
    const char *advice = "give one map with --map, or combine them anyway with --mix-maps";
    if (!text_equal(first->label, other->label)) {
        return problems_fail(problems, other_file, 0, "it is on %s, but %s is on %s; %s", other->label,
                             first_file, first->label, advice);
    }
    if (first->axes != other->axes) {
        return problems_fail(problems, other_file, 0,
                             "its axes are %s, but those of %s are %s; combine them anyway with --mix-maps",
                             axes_name(other->axes), first_file, axes_name(first->axes));
    }
    return problems_fail(problems, other_file, 0, "its map, %s, differs from that of %s; %s", other->label,
                         first_file, advice);
}

bool map_identity_require_same(const Match *first, const Match *other, Problems *problems) {
    const MapIdentity theirs = map_identity_of(first), own = map_identity_of(other);
    return map_identity_equal(&theirs, &own) ||
           map_identity_refuse(&theirs, first->path.text, &own, other->path.text, problems);
}
