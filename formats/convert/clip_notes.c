#include "formats/convert/clip_notes.h"

#include <stdio.h>

#include "formats/platform/platform.h"
#include "formats/replay/notes_document.h"

/* Leaves the document empty if there are none. */
static void read_shifted(const ClipNotes *clip, NotesDocument *document, Problems *problems) {
    const Path path = notes_path(clip->match_path);
    *document = (NotesDocument){0};
    if (!platform_file_exists(path.text)) return;
    Softening softening = {problems, "; the clip goes without these notes"};
    Problems softened = problems_softened(&softening);
    Source *source = source_open_regular(path.text, &softened);
    if (source) notes_document_read(document, source, &softened);
    source_close(source);

    const bool is_foreign = document->replay_id && !text_equal(document->replay_id, clip->match_id);
    size_t kept = 0;
    for (size_t i = 0; i < document->notes.count && !is_foreign; i++) {
        Note note = document->notes.items[i];
        if ((note.has_stretch ? note.to : note.t) < clip->from ||
            (note.has_stretch ? note.from : note.t) > clip->to)
            continue;
        note.t = millis_clamp(note.t, clip->from, clip->to) - clip->from;
        note.from = millis_max(note.from - clip->from, 0);
        note.to = millis_max(note.to - clip->from, 0);
        document->notes.items[kept++] = note;
    }
    document->notes.count = kept;
    if (is_foreign) document->mends.count = 0;
    document->replay_id = NULL; /* a clip has no id */
}

/* Cutting the same clip again is no reason to set its notes aside. */
static bool holds_exactly(const char *path, const NotesDocument *document) {
    Problems unheard = {0};
    TextBuffer json = {0};
    size_t length = 0;
    notes_document_write(document, &json);
    Source *source = source_open_regular(path, &unheard);
    char *text = source ? source_read_all(source, json.length, &length) : NULL;
    const bool is_same = text && !json.failed && text_equal(text, json.text);
    free(text);
    source_close(source);
    buffer_free(&json);
    return is_same;
}

static bool replace_notes(const ClipNotes *clip, const NotesDocument *document, const char *path,
                          Problems *problems) {
    const FileFacts old = platform_file_facts(path);
    const bool has_old = old.kind == FILE_REGULAR && old.size > 0;
    if (has_old && holds_exactly(path, document)) return true;
    if (has_old && !clip->old_notes_are_kept && !notes_set_aside(clip->clip_path, problems)) return false;
    if (document->notes.count + document->mends.count > 0)
        return notes_document_save(document, path, problems);
    return !has_old || platform_remove(path) ||
           problems_fail(problems, path, 0, "cannot remove these notes, which are not on the clip");
}

bool clip_notes_write(const ClipNotes *clip, Problems *problems) {
    const Path path = notes_path(clip->clip_path);
    FileLock lock;
    if (!file_lock_take(&lock, path.text, problems)) return false;
    NotesDocument document;
    read_shifted(clip, &document, problems);
    const bool written = replace_notes(clip, &document, path.text, problems);
    notes_document_free(&document);
    file_lock_release(&lock);
    return written;
}
