#include "formats/replay/note.h"

#include "formats/base/text.h"

const char *const DRAWING_KEYWORDS[] = {"arrow", "pen", "circle", "ruler", NULL};

const char *note_label(const Note *note) {
    static const char *const LABELS[] = {[NOTE_ARROW] = "Arrow",
                                         [NOTE_PEN] = "Pen stroke",
                                         [NOTE_CIRCLE] = "Circle",
                                         [NOTE_RULER] = "Ruler",
                                         [NOTE_UNKNOWN] = "Drawing"};
    return note->kind == NOTE_WORDS ? note->text : LABELS[note->kind];
}

static bool is_same_place(Coordinates p, Coordinates q) {
    bool same = p.count == q.count;
    for (size_t i = 0; same && i < p.count; i++) same = p.values[i] == q.values[i];
    return same;
}

bool note_equal(const Note *p, const Note *q) {
    bool same = p->t == q->t && p->kind == q->kind && text_equal(p->text, q->text) &&
                is_same_place(p->pos, q->pos) && note_from(p) == note_from(q) && note_to(p) == note_to(q) &&
                p->point_count == q->point_count;
    for (size_t i = 0; same && i < p->point_count; i++) same = is_same_place(p->points[i], q->points[i]);
    return same;
}

bool note_keep(Note *note, Arena *storage) {
    if (note->point_count > 0) {
        note->points = arena_copy(storage, note->points, note->point_count * sizeof *note->points);
        if (!note->points) return false;
    }
    return arena_keep_text(storage, &note->text) && arena_keep_text(storage, &note->unknown_members);
}
