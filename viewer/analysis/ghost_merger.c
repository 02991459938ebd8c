#include "viewer/analysis/ghost_merger.h"

#include "formats/convert/icon_reference.h"

Millis merger_offset(const Merger *merger, const Scope *scope, const Life *life) {
    return scope_zero(scope, life) - merger->ghosts->zero;
}

Coordinates merger_place(const Merger *merger, WorldPoint pos) {
    const Axes own = merger->scope.match->axes;
    return coordinates_from_world(
        axes_to_world(merger->axes, axes_to_plane(own, pos), axes_height(own, pos)));
}

bool merger_add(Merger *merger, Record record) {
    merger->builder.replay->duration = 0;
    return replay_add(&merger->builder, &record);
}

bool merger_out_of_memory(const Merger *merger) {
    return problems_out_of_memory(merger->builder.problems, NULL);
}

const char *merger_keep_text(Merger *merger, const char *text) {
    const uint32_t index = names_add(&merger->texts, text);
    return index == NO_INDEX ? NULL : merger->texts.list.items[index];
}

bool merger_move_icon(Merger *merger, const char **icon) {
    if (!icon_is_image(*icon) || text_equal(merger->folders.from.text, merger->folders.to.text)) return true;
    *icon = merger_keep_text(merger, icon_reference_move(*icon, &merger->folders).text);
    return *icon != NULL;
}

const Life *merger_haunting_life(const Merger *merger, EntityId id, Millis t) {
    const Entity *entity = replay_entity(&merger->scope.match->replay, id);
    const Life *life = entity ? entity_nearest_life(entity, t) : NULL;
    return life && lookup_get(&merger->ghost_of_life, life_key(life)) != NO_INDEX ? life : NULL;
}

EntityId merger_ghost_id(const Merger *merger, const Life *life) {
    return life ? lookup_get(&merger->ghost_of_life, life_key(life)) : NOBODY;
}
