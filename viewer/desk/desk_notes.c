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

static Path rescue_path(const char *folder, const Match *match, uint32_t number) {
    char name[256];
    text_format(name, sizeof name, "%.160s.%u.notes.json", path_name(match->path.text), (unsigned)number);
    return path_join(folder, name);
}

static void rescue(DeskNotes *notes, const Match *match, Problems *problems) {
    const Path folder = platform_settings_folder();
    if (!folder.text[0]) return;
    for (uint32_t number = 1; notes->rescue_number == 0; number++) {
        if (!platform_file_exists(rescue_path(folder.text, match, number).text))
            notes->rescue_number = number;
    }
    const Path copy = rescue_path(folder.text, match, notes->rescue_number);
    if (copy.text[0] && notes_save_copy(&notes->notes, copy.text, problems))
        problems_fail(problems, NULL, 0, "The notes are kept in %s instead", copy.text);
}

void desk_notes_change(DeskNotes *notes, const Note *before, const Note *after, Problems *problems) {
    if (!notes_change(&notes->notes, before, after, problems)) rescue(notes, notes->match, problems);
}
