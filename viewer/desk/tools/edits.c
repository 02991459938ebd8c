#include "viewer/desk/tools/edits.h"

#include <string.h>

#include "formats/platform/platform.h"
#include "maps/load/zones_load.h"
#include "maps/save/zones_save.h"
#include "viewer/playback/match_zones.h"

static void record(Edits *edits, Edit edit) {
    edits->list.count = edits->done_count;
    if (edits->list.count == MOST_EDITS)
        memmove(edits->list.items, edits->list.items + 1, --edits->list.count * sizeof edit);
    /* With no memory to remember it, it is still carried out. */
    (void)ARRAY_PUSH(edits->list, edit);
    edits->done_count = edits->list.count;
    edits->waiting = edit;
    edits->has_waiting = true;
}

void edits_change_note(Edits *edits, DeskNotes *notes, const Note *before, const Note *after) {
    if (before && after && note_equal(before, after)) return;
    Edit edit = {notes,
                 {before != NULL, after != NULL},
                 .note = {before ? *before : (Note){0}, after ? *after : (Note){0}}};
    if (note_keep(&edit.note[0], &edits->storage) && note_keep(&edit.note[1], &edits->storage))
        record(edits, edit);
}

bool zone_equal(const Zone *p, const Zone *q) {
    bool same = text_equal(p->shape.name, q->shape.name) && text_equal(p->floor, q->floor) &&
                p->shape.count == q->shape.count;
    for (size_t i = 0; same && i < p->shape.count; i++)
        same = plane_distance(p->shape.points[i], q->shape.points[i]) == 0;
    return same;
}

void edits_change_zone(Edits *edits, const Zone *before, const Zone *after) {
    if (before && after && zone_equal(before, after)) return;
    Edit edit = {.exists = {before != NULL, after != NULL}};
    if (before) edit.zone[0] = *before;
    if (after) edit.zone[1] = *after;
    if ((!before || zone_keep(&edit.zone[0], &edits->storage)) &&
        (!after || zone_keep(&edit.zone[1], &edits->storage)))
        record(edits, edit);
}

bool edits_undo(Edits *edits) {
    if (edits->done_count == 0) return false;
    const Edit *edit = &edits->list.items[--edits->done_count];
    edits->waiting = (Edit){edit->notes,
                            {edit->exists[1], edit->exists[0]},
                            {edit->note[1], edit->note[0]},
                            {edit->zone[1], edit->zone[0]}};
    edits->has_waiting = true;
    return true;
}

bool edits_redo(Edits *edits) {
    if (edits->done_count == edits->list.count) return false;
    edits->waiting = edits->list.items[edits->done_count++];
    edits->has_waiting = true;
    return true;
}

static bool change_in_memory(Zones *zones, const Zone *before, const Zone *after) {
    for (size_t i = 0; before && i < zones->list.count; i++) {
        if (!zone_equal(&zones->list.items[i], before)) continue;
        zones->list.items[i] = ARRAY_LAST(zones->list);
        zones->list.count--;
        break;
    }
    return !after || zones_add(zones, *after);
}

static bool share_with_sources(Viewing *viewing) {
    const Zones *zones = &viewing->match.map.zones;
    bool going = true;
    for (size_t s = 0; going && s < viewing->sources.count; s++) {
        Zones *own = &viewing->sources.items[s].map.zones;
        zones_free(own);
        for (size_t i = 0; going && i < zones->list.count; i++) going = zones_add(own, zones->list.items[i]);
    }
    return going;
}

static void change_zone(Viewing *viewing, const Zone *before, const Zone *after, Problems *problems) {
    Map *map = &viewing->match.map;
    const Path path = match_zones_path(viewing_source(viewing, 0));
    Softening softening = {problems, "; the change lasts until the match is closed"};
    Problems softened = problems_softened(&softening);
    if (!viewing->match.options.zones) platform_settings_folder();
    const bool is_saved =
        path.text[0]
            ? zones_save_change(path.text, before, after, map, &softened)
            : problems_fail(&softened, NULL, 0, "there is no file to save zones in; name one with --zones");
    /* Reading them back brings in what another viewer has drawn. */
    if (is_saved) zones_load(&map->zones, path.text, problems);
    if ((!is_saved && !change_in_memory(&map->zones, before, after)) || !share_with_sources(viewing))
        problems_out_of_memory(problems, NULL);
}

void edits_apply(Edits *edits, Viewing *viewing, Problems *problems) {
    const Edit *edit = &edits->waiting;
    if (!edits->has_waiting) return;
    edits->has_waiting = false;
    if (edit->notes) {
        desk_notes_change(edit->notes, edit->exists[0] ? &edit->note[0] : NULL,
                          edit->exists[1] ? &edit->note[1] : NULL, problems);
    } else {
        change_zone(viewing, edit->exists[0] ? &edit->zone[0] : NULL, edit->exists[1] ? &edit->zone[1] : NULL,
                    problems);
    }
    viewing_touch(viewing);
}

void edits_free(Edits *edits) {
    ARRAY_FREE(edits->list);
    arena_free(&edits->storage);
    *edits = (Edits){0};
}
