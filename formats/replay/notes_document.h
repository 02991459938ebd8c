/* A notes file as it is spelled. notes.h keeps one up to date. */
#pragma once

#include "formats/json/json_writer.h"
#include "formats/json/source.h"
#include "formats/replay/notes.h"

/* A zeroed one is empty. */
typedef struct {
    const char *replay_id, *unknown_members; /* may be NULL */
    ARRAY(Note) notes;                       /* in the order of the file */
    MendList mends;
    Arena storage;
} NotesDocument;

/* One note that cannot be read fails the whole, since rewriting the file would lose it. A file of no bytes
 * has no notes. On failure the document is left empty. */
bool notes_document_read(NotesDocument *document, Source *source, Problems *problems);
void notes_document_write(const NotesDocument *document, TextBuffer *json);
bool notes_document_save(const NotesDocument *document, const char *path, Problems *problems);
void notes_document_free(NotesDocument *document);
