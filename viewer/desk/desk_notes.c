#include "viewer/desk/desk_notes.h"

#include "formats/platform/platform.h"

void desk_notes_open(DeskNotes *notes, const Viewing *viewing, Problems *problems) {
    const Match *match = &viewing->match;
    notes_free(&notes->notes);
    *notes = (DeskNotes){.are_taken = viewing->sources.count == 0 && !viewing->is_map_alone &&
                                      platform_file_facts(match->path.text).kind == FILE_REGULAR};
    if (notes->are_taken) notes_open(&notes->notes, match->path.text, match->replay.header.id, problems);
}

static void rescue(DeskNotes *notes, const Match *match, Problems *problems) {
    const Path folder = platform_settings_folder();
    if (!folder.text[0]) return;
    for (uint32_t number = 1; !notes->rescue_copy.text[0]; number++) {
        char name[256];
        text_format(name, sizeof name, "%.160s.%u.notes.json", path_name(match->path.text), (unsigned)number);
        const Path copy = path_join(folder.text, name);
        if (!copy.text[0]) return;
        if (!platform_file_exists(copy.text)) notes->rescue_copy = copy;
    }
    if (notes_save_copy(&notes->notes, notes->rescue_copy.text, problems)) {
        problems_fail(problems, NULL, 0, "The notes are kept in %s instead", notes->rescue_copy.text);
    }
}

void desk_notes_add(DeskNotes *notes, Viewing *viewing, Millis t, const char *text, WorldPoint pos,
                    Problems *problems) {
    Coordinates at = coordinates_from_world(pos);
    if (!axes_plane_has_z(viewing->match.axes) && pos.z == 0) at.count = 2;
    if (!notes_change(&notes->notes, NULL, &(Note){t, text, .pos = at}, problems))
        rescue(notes, &viewing->match, problems);
    viewing_touch(viewing);
}

void desk_notes_remove(DeskNotes *notes, Viewing *viewing, size_t index, Problems *problems) {
    if (!notes_change(&notes->notes, &notes->notes.list.items[index], NULL, problems))
        rescue(notes, &viewing->match, problems);
    viewing_touch(viewing);
}
