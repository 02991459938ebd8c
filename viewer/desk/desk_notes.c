#include "viewer/desk/desk_notes.h"

#include "formats/platform/platform.h"

void desk_notes_open(DeskNotes *notes, Match *match, Problems *problems) {
    notes_free(&notes->notes);
    *notes = (DeskNotes){.match = match,
                         .are_taken = match && platform_file_facts(match->path.text).kind == FILE_REGULAR};
    if (!match || !notes->are_taken) return;
    notes_open(&notes->notes, match->path.text, match->replay.header.id, problems);
    match->markup = &notes->notes;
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

void desk_notes_change(DeskNotes *notes, const Note *before, const Note *after, Problems *problems) {
    if (!notes_change(&notes->notes, before, after, problems)) rescue(notes, notes->match, problems);
}
