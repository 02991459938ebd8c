/* One thing that a reviewer has put on a match: a note in words, or a drawing. */
#pragma once

#include "formats/base/arena.h"
#include "formats/replay/record.h"

#define NOTE_SHOWS_FOR_MS 4000 /* to either side of its time, unless it has a stretch */
#define NOTE_MOST_POINTS 4096

/* A drawing of an unknown kind is kept, and not drawn. */
typedef enum { NOTE_WORDS, NOTE_ARROW, NOTE_PEN, NOTE_CIRCLE, NOTE_RULER, NOTE_UNKNOWN } NoteKind;
/* From NOTE_ARROW on. */
extern const char *const DRAWING_KEYWORDS[];

typedef struct {
    Millis t;
    const char *text;            /* NULL for a drawing */
    Coordinates pos;             /* of words; may be absent */
    const char *unknown_members; /* as JSON text, kept when the file is rewritten */
    NoteKind kind;
    /* Two or more, for a drawing. An arrow of three bends through the middle one, and a circle has its centre
     * and a point of its rim. */
    const Coordinates *points;
    size_t point_count;
    bool has_stretch;
    Millis from, to;
} Note;

static inline Millis note_from(const Note *note) {
    return note->has_stretch ? note->from : note->t - NOTE_SHOWS_FOR_MS;
}

static inline Millis note_to(const Note *note) {
    return note->has_stretch ? note->to : note->t + NOTE_SHOWS_FOR_MS;
}

static inline bool note_shows_at(const Note *note, Millis t) {
    return t >= note_from(note) && t <= note_to(note);
}

/* Its text, or else `Arrow`, `Circle` and so on. */
const char *note_label(const Note *note);
/* Unknown members aside. */
bool note_equal(const Note *p, const Note *q);
/* Swaps all that it borrows for copies. False when memory ran out. */
bool note_keep(Note *note, Arena *storage);
