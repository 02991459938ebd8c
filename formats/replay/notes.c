#include "formats/replay/notes.h"

#include <assert.h>
#include <string.h>

#include "formats/platform/platform.h"
#include "formats/replay/notes_document.h"

#define MOST_SET_ASIDE 10000

typedef struct NotesFile {
    const char *replay_path, *path; /* NULL if there is no file */
    const char *replay_id, *unknown_members;
    ARRAY(Note) added, removed; /* since the last save */
    MendList mended;            /* the same */
    Arena storage;              /* holds every text until the notes are freed */
} NotesFile;

static int compare_times(const void *first, const void *second) {
    return COMPARE(((const Note *)first)->t, ((const Note *)second)->t);
}

/* Makes the document's notes the list. False when memory ran out, with the list as it was. */
static bool adopt(Notes *notes, const NotesDocument *document) {
    const size_t count = document->notes.count;
    const char *unknown_members = document->unknown_members;
    Note *copies = malloc((count + 1) * sizeof *copies);
    bool kept = copies && ARRAY_RESERVE(notes->list, count) &&
                arena_keep_text(&notes->file->storage, &unknown_members);
    for (size_t i = 0; kept && i < count; i++) {
        copies[i] = document->notes.items[i];
        kept = note_keep(&copies[i], &notes->file->storage);
    }
    kept = kept && ARRAY_RESERVE(notes->mends, document->mends.count);
    for (size_t i = 0; kept && i < document->mends.count; i++)
        kept = arena_keep_text(&notes->file->storage, &document->mends.items[i].pair);
    if (kept) {
        for (size_t i = 0; i < document->mends.count; i++) notes->mends.items[i] = document->mends.items[i];
        notes->mends.count = document->mends.count;
        array_sort(copies, count, sizeof *copies, compare_times);
        for (size_t i = 0; i < count; i++) notes->list.items[i] = copies[i];
        notes->list.count = count;
        notes->file->unknown_members = unknown_members;
    }
    free(copies);
    return kept;
}

static bool read_file(const NotesFile *file, NotesDocument *document, Problems *problems) {
    Source *source = source_open_regular(file->path, problems);
    const bool was_read = source && notes_document_read(document, source, problems);
    source_close(source);
    return was_read;
}

/* Notes that name no recording cannot be told from ours, and so count as ours. */
static bool is_foreign(const NotesFile *file, const NotesDocument *document) {
    return document->replay_id && !text_equal(document->replay_id, file->replay_id);
}

static bool has_file(Notes *notes) {
    if (!notes->file) notes->file = calloc(1, sizeof *notes->file);
    return notes->file != NULL;
}

Path notes_path(const char *replay_path) {
    return path_with_suffix(replay_path, ".notes.json");
}

bool notes_open(Notes *notes, const char *replay_path, const char *replay_id, Problems *problems) {
    *notes = (Notes){0};
    const Path own = notes_path(replay_path);
    const char *path = own.text;
    if (!has_file(notes) || !arena_keep_text(&notes->file->storage, &replay_id) ||
        !arena_keep_text(&notes->file->storage, &replay_path) ||
        !arena_keep_text(&notes->file->storage, &path))
        return problems_out_of_memory(problems, replay_path);
    NotesFile *file = notes->file;
    file->replay_id = replay_id;
    file->replay_path = replay_path;
    file->path = path;
    if (!platform_file_exists(file->path)) return true;

    NotesDocument document = {0};
    bool opened = read_file(file, &document, problems);
    if (opened && is_foreign(file, &document)) {
        problems_note(problems, path, 0, "these notes are on another recording, so they are not shown");
    } else if (opened) {
        opened = adopt(notes, &document) || problems_out_of_memory(problems, path);
    }
    notes_document_free(&document);
    return opened;
}

/* Borrows from the notes. */
static NotesDocument as_document(const Notes *notes) {
    NotesDocument document = {.notes = {notes->list.items, notes->list.count, notes->list.capacity},
                              .mends = notes->mends};
    if (notes->file) {
        document.replay_id = notes->file->replay_id;
        document.unknown_members = notes->file->unknown_members;
    }
    return document;
}

static bool write_list(const Notes *notes, const char *path, Problems *problems) {
    const NotesDocument document = as_document(notes);
    return notes_document_save(&document, path, problems);
}

void notes_spell(const Notes *notes, TextBuffer *json) {
    const NotesDocument document = as_document(notes);
    notes_document_write(&document, json);
}

bool notes_set_aside(const char *replay_path, Problems *problems) {
    const Path own = notes_path(replay_path);
    for (int32_t number = 1; number <= MOST_SET_ASIDE; number++) {
        char suffix[32];
        text_format(suffix, sizeof suffix, ".old-%d.notes.json", number);
        const Path aside = path_with_suffix(replay_path, suffix);
        if (platform_file_exists(aside.text)) continue;
        if (!platform_copy_file(own.text, aside.text, problems)) return false;
        problems_note(problems, aside.text, 0, "the notes on another recording were moved here");
        return true;
    }
    return problems_fail(problems, own.text, 0, "found no free name for the notes on another recording");
}

static void remove_at(Note *items, size_t *count, size_t index) {
    memmove(&items[index], &items[index + 1], (--*count - index) * sizeof *items);
}

/* Removes the first that equals `note`, if there is one. */
static bool remove_equal(Note *items, size_t *count, const Note *note) {
    for (size_t i = 0; i < *count; i++) {
        if (!note_equal(&items[i], note)) continue;
        remove_at(items, count, i);
        return true;
    }
    return false;
}

/* Makes the list what the file holds now, with this viewer's changes laid over it. */
static bool merge(Notes *notes, NotesDocument *document) {
    const NotesFile *file = notes->file;
    for (size_t i = 0; i < file->removed.count; i++) {
        remove_equal(document->notes.items, &document->notes.count, &file->removed.items[i]);
    }
    for (size_t i = 0; i < file->added.count; i++) {
        if (!ARRAY_PUSH(document->notes, file->added.items[i])) return false;
    }
    for (size_t i = 0; i < file->mended.count; i++) {
        if (!mend_list_set(&document->mends, file->mended.items[i])) return false;
    }
    return adopt(notes, document);
}

static bool take_in_file(Notes *notes, const FileLock *lock, Problems *problems) {
    const NotesFile *file = notes->file;
    const FileFacts facts = platform_file_facts(file->path);
    /* With no file, the list is all that is left of the notes. */
    if (facts.kind == FILE_MISSING || (lock->created && facts.size == 0)) return true;
    NotesDocument document = {0};
    bool taken = read_file(file, &document, problems);
    if (taken && is_foreign(file, &document)) {
        taken = notes_set_aside(file->replay_path, problems);
    } else if (taken) {
        taken = merge(notes, &document) || problems_out_of_memory(problems, file->path);
    }
    notes_document_free(&document);
    return taken;
}

static bool save(Notes *notes, Problems *problems) {
    NotesFile *file = notes->file;
    notes->unsaved = true;
    if (!file->path || !file->path[0])
        return problems_fail(problems, NULL, 0, "these notes have no file to be saved in");
    FileLock lock;
    if (!file_lock_take(&lock, file->path, problems)) return false;
    const bool saved = take_in_file(notes, &lock, problems) && write_list(notes, file->path, problems);
    file_lock_release(&lock);
    if (!saved) return false;
    file->added.count = file->removed.count = file->mended.count = 0;
    notes->unsaved = false;
    return true;
}

/* As the file will hold it, so that the note equals itself once it has been read back. */
static const char *keep_as_utf8(NotesFile *file, const char *text) {
    const size_t length = strlen(text);
    char *copy = arena_allocate(&file->storage, length * 3 + 4);
    if (!copy) return NULL;
    size_t used = 0;
    for (size_t at = 0; at < length;) {
        uint32_t code_point = 0;
        const size_t step = utf8_decode(text + at, length - at, &code_point);
        used += utf8_encode(step > 0 ? code_point : UTF8_REPLACEMENT, copy + used);
        at += step > 0 ? step : 1;
    }
    copy[used] = '\0';
    return copy;
}

static Coordinates within_limits(Coordinates pos) {
    bool is_good = pos.count == 2 || pos.count == 3;
    for (size_t i = 0; is_good && i < pos.count; i++) is_good = fabs(pos.values[i]) <= LIMIT_COORDINATE;
    return is_good ? pos : (Coordinates){0};
}

static bool take_out(Notes *notes, Note note) {
    NotesFile *file = notes->file;
    if (!remove_equal(notes->list.items, &notes->list.count, &note)) return true;
    return remove_equal(file->added.items, &file->added.count, &note) ||
           (note_keep(&note, &file->storage) && ARRAY_PUSH(file->removed, note));
}

static bool put_in(Notes *notes, Note note) {
    NotesFile *file = notes->file;
    note.t = millis_clamp(note.t, 0, LIMIT_DURATION_MS);
    note.from = millis_clamp(note.from, 0, LIMIT_DURATION_MS);
    note.to = millis_clamp(note.to, note.from, LIMIT_DURATION_MS);
    note.pos = within_limits(note.pos);
    if (note.kind == NOTE_WORDS) note.text = keep_as_utf8(file, note.text);
    if ((note.kind == NOTE_WORDS && !note.text) || !note_keep(&note, &file->storage) ||
        !ARRAY_RESERVE(notes->list, notes->list.count + 1) || !ARRAY_PUSH(file->added, note))
        return false;
    const size_t place = COUNT_UNTIL(notes->list, note.t);
    Note *items = notes->list.items;
    memmove(&items[place + 1], &items[place], (notes->list.count++ - place) * sizeof *items);
    items[place] = note;
    return true;
}

bool notes_change(Notes *notes, const Note *before, const Note *after, Problems *problems) {
    /* Either may lie in the list, which is about to move. */
    const Note old = before ? *before : (Note){0}, fresh = after ? *after : (Note){0};
    for (size_t i = 0; i < fresh.point_count; i++) assert(within_limits(fresh.points[i]).count > 0);
    if (!has_file(notes) || (before && !take_out(notes, old)) || (after && !put_in(notes, fresh)))
        return problems_out_of_memory(problems, NULL);
    return save(notes, problems);
}

uint32_t notes_find(const Notes *notes, const Note *note) {
    for (uint32_t i = 0; i < notes->list.count; i++) {
        if (note_equal(&notes->list.items[i], note)) return i;
    }
    return NO_INDEX;
}

bool notes_set_mend(Notes *notes, Mend mend, Problems *problems) {
    if (!has_file(notes) || !arena_keep_text(&notes->file->storage, &mend.pair) ||
        !ARRAY_PUSH(notes->file->mended, mend) || !mend_list_set(&notes->mends, mend))
        return problems_out_of_memory(problems, NULL);
    return save(notes, problems);
}

bool notes_save_copy(const Notes *notes, const char *path, Problems *problems) {
    return write_list(notes, path, problems);
}

void notes_free(Notes *notes) {
    if (notes->file) {
        ARRAY_FREE(notes->file->added);
        ARRAY_FREE(notes->file->removed);
        ARRAY_FREE(notes->file->mended);
        arena_free(&notes->file->storage);
    }
    free(notes->file);
    ARRAY_FREE(notes->list);
    ARRAY_FREE(notes->mends);
    *notes = (Notes){0};
}
