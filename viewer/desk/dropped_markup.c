#include "viewer/desk/dropped_markup.h"

#include <string.h>

#include "formats/replay/notes_document.h"
#include "maps/load/zones_load.h"

static Content content_of(const char *path) {
    Problems told_when_opened = {0};
    Source *source = source_open_regular(path, &told_when_opened);
    const Content content = source ? load_identify(source) : CONTENT_OTHER;
    source_close(source);
    return content;
}

bool file_is_markup(const char *path) {
    const Content content = content_of(path);
    const char *name = path_name(path);
    /* A browser may have numbered it, as `zones (1).json`. */
    return content == CONTENT_NOTES ||
           (content == CONTENT_MAP && (text_after(name, "zones") || strstr(name, ".zones")));
}

/* Notes that name no recording are on the only match, or else on the one that they are named after. */
static DeskNotes *notes_to_join(Desk *desk, const NotesDocument *document, const char *path) {
    const size_t count = viewing_source_count(&desk->viewing);
    for (size_t i = 0; i < count; i++) {
        DeskNotes *notes = desk->viewing.sources.count > 0 ? &desk->source_notes[i] : &desk->notes;
        if (!notes->are_taken) continue;
        const Match *match = notes->match;
        if (document->replay_id ? text_equal(document->replay_id, match->replay.header.id)
                                : count == 1 || text_after(path_name(path), path_name(match->path.text)))
            return notes;
    }
    return NULL;
}

static void tell_added(size_t count, const char *thing, const char *path, Problems *problems) {
    if (count == 0) {
        problems_note(problems, NULL, 0, "Every %s of %s is here already", thing, path_name(path));
    } else {
        problems_note(problems, NULL, 0, "Added %zu %s%s from %s", count, thing, count == 1 ? "" : "s",
                      path_name(path));
    }
}

static void join_notes(Desk *desk, const NotesDocument *document, const char *path, Problems *problems) {
    DeskNotes *notes = notes_to_join(desk, document, path);
    if (!notes) {
        problems_fail(problems, path, 0, "these notes are on another recording; open that one first");
        return;
    }
    size_t added = 0;
    for (size_t i = 0; i < document->notes.count; i++) {
        if (notes_find(&notes->notes, &document->notes.items[i]) != NO_INDEX) continue;
        edits_change_note(&desk->toolbox.edits, notes, NULL, &document->notes.items[i]);
        desk_settle(desk, false, 0, problems);
        added++;
    }
    tell_added(added, "note", path, problems);
}

static void take_notes(Desk *desk, const char *path, Problems *problems) {
    NotesDocument document = {0};
    Source *source = source_open_regular(path, problems);
    if (source && notes_document_read(&document, source, problems))
        join_notes(desk, &document, path, problems);
    notes_document_free(&document);
    source_close(source);
}

static bool has_zone(const Zones *zones, const Zone *zone) {
    for (size_t i = 0; i < zones->list.count; i++) {
        if (zone_equal(&zones->list.items[i], zone)) return true;
    }
    return false;
}

static void take_zones(Desk *desk, const char *path, Problems *problems) {
    Zones zones = {0};
    if (!zones_load(&zones, path, problems)) return;
    size_t added = 0;
    for (size_t i = 0; i < zones.list.count; i++) {
        if (has_zone(&desk->viewing.match.map.zones, &zones.list.items[i])) continue;
        edits_change_zone(&desk->toolbox.edits, NULL, &zones.list.items[i]);
        desk_settle(desk, false, 0, problems);
        added++;
    }
    tell_added(added, "zone", path, problems);
    zones_free(&zones);
}

void desk_take_markup(Desk *desk, const char *path, Problems *problems) {
    (content_of(path) == CONTENT_NOTES ? take_notes : take_zones)(desk, path, problems);
}
