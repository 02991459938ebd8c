#include "formats/replay/notes_document.h"

#include "formats/base/keyword.h"
#include "formats/replay/fields.h"
#include "formats/replay/record_writer.h"

#define NOTES_FORMAT "trailback-notes"

static const char *keep(Fields *fields, Arena *storage, const char *text) {
    const char *copy = text ? arena_copy_text(storage, text) : NULL;
    if (text && !copy) fields_judge(fields, VERDICT_REFUSED, NULL, "out of memory");
    return copy;
}

static const char *keep_other_members(Fields *fields, Arena *storage, const char *const *known) {
    char *members = json_print_other_members(fields->object, known);
    if (!members) fields_judge(fields, VERDICT_REFUSED, NULL, "out of memory");
    const char *copy = members && members[0] ? keep(fields, storage, members) : NULL;
    free(members);
    return copy;
}

/* False unless both ends are times, in order. They are then kept as any unknown members are. */
static bool read_stretch(Note *note, const cJSON *object) {
    const double from = json_member_number(object, "from", NAN), to = json_member_number(object, "to", NAN);
    note->has_stretch = from >= 0 && from <= to && to <= millis_to_seconds(LIMIT_DURATION_MS);
    if (!note->has_stretch) return false;
    note->from = millis_from_seconds(from);
    note->to = millis_from_seconds(to);
    return true;
}

static void read_points(Note *note, Fields *fields, Arena *storage) {
    const cJSON *list = json_member_array(fields->object, "points"), *point = NULL;
    const size_t count = (size_t)cJSON_GetArraySize(list);
    if (count < 2 || count > NOTE_MOST_POINTS) {
        fields_judge(fields, VERDICT_DAMAGED, list, "a drawing needs from 2 to %d `points`",
                     NOTE_MOST_POINTS);
        return;
    }
    Coordinates *points = arena_allocate(storage, count * sizeof *points);
    if (!points) {
        fields_judge(fields, VERDICT_REFUSED, NULL, "out of memory");
        return;
    }
    cJSON_ArrayForEach (point, list)
        points[note->point_count++] = fields_check_position(fields, point, "each of ", "points");
    note->points = points;
}

static bool read_note(NotesDocument *document, Fields *fields, bool is_drawing) {
    if (!cJSON_IsObject(fields->object)) {
        return fields_judge(fields, VERDICT_DAMAGED, NULL, "a note must be an object");
    }
    Note note = {.t = fields_required_time(fields)};
    const char *known[6] = {"t"};
    size_t known_count = 1;
    if (read_stretch(&note, fields->object)) {
        known[known_count++] = "from";
        known[known_count++] = "to";
    }
    const int32_t drawing = keyword_find(DRAWING_KEYWORDS, json_member_text(fields->object, "kind"));
    if (!is_drawing) {
        known[known_count++] = "text";
        known[known_count] = "pos";
        note.pos = fields_position(fields, "pos");
        note.text = keep(fields, &document->storage, json_member_text(fields->object, "text"));
        if (!note.text) fields_judge(fields, VERDICT_DAMAGED, NULL, "a note needs a `text`");
    } else if (drawing != NO_KEYWORD) {
        known[known_count++] = "kind";
        known[known_count] = "points";
        note.kind = NOTE_ARROW + drawing;
        read_points(&note, fields, &document->storage);
    } else {
        note.kind = NOTE_UNKNOWN;
    }
    note.unknown_members = keep_other_members(fields, &document->storage, known);
    if (!ARRAY_PUSH(document->notes, note)) fields_judge(fields, VERDICT_REFUSED, NULL, "out of memory");
    return fields->verdict == VERDICT_GOOD;
}

/* `list` may be NULL. */
static bool read_list(NotesDocument *document, const cJSON *list, bool of_drawings, const char *file,
                      Problems *problems) {
    bool all_good = true;
    Fields fields = {0};
    for (const cJSON *note = list ? list->child : NULL; note && fields.verdict != VERDICT_REFUSED;
         note = note->next) {
        fields = (Fields){.object = note, .file = file, .problems = problems};
        if (!read_note(document, &fields, of_drawings)) all_good = fields_accept(&fields);
    }
    return all_good;
}

/* Its `pair` is NULL unless it is one. */
static Mend mend_in(const cJSON *object) {
    for (MendKind kind = 0; kind < MEND_KIND_COUNT; kind++) {
        const Mend mend = {kind, json_member_text(object, MEND_OPTIONS[kind])};
        if (mend.pair && mend_is_valid(mend)) return mend;
    }
    return (Mend){0};
}

/* False if `mends` is anything else, which is then kept as any unknown member is. */
static bool read_mends(NotesDocument *document, Fields *fields) {
    const cJSON *list = json_member_array(fields->object, "mends"), *item = NULL;
    cJSON_ArrayForEach (item, list) {
        Mend mend = mend_in(item);
        mend.pair = keep(fields, &document->storage, mend.pair);
        if (mend.pair && mend_list_set(&document->mends, mend)) continue;
        document->mends.count = 0;
        break;
    }
    return document->mends.count > 0;
}

static bool read_tree(NotesDocument *document, const cJSON *tree, const char *file, Problems *problems) {
    if (!fields_check_format(tree, NOTES_FORMAT, file, problems)) return false;
    Fields fields = {.object = tree, .file = file, .problems = problems};
    const cJSON *replay = json_member(tree, "replay"), *notes = json_member(tree, "notes");
    if (json_is_given(replay) && !cJSON_IsString(replay)) {
        fields_judge(&fields, VERDICT_DAMAGED, replay, "`replay` must be text, the replay's `id`");
    }
    if (!cJSON_IsArray(notes)) fields_judge(&fields, VERDICT_DAMAGED, notes, "`notes` must be a list");
    document->replay_id = keep(&fields, &document->storage, cJSON_GetStringValue(replay));
    const cJSON *markup = json_member_array(tree, "markup");
    const char *known[7] = {"format", "version", "replay", "notes"};
    size_t known_count = 4;
    if (markup) known[known_count++] = "markup";
    if (read_mends(document, &fields)) known[known_count] = "mends";
    document->unknown_members = keep_other_members(&fields, &document->storage, known);
    return fields_accept(&fields) && read_list(document, notes, false, file, problems) &&
           read_list(document, markup, true, file, problems);
}

bool notes_document_read(NotesDocument *document, Source *source, Problems *problems) {
    *document = (NotesDocument){0};
    char first = 0;
    if (source_read(source, &first, 1) == 0 && !source_is_cut_short(source)) return !source_failed(source);
    cJSON *tree = source_rewind(source) ? json_read_document(source, problems) : NULL;
    const bool was_read = tree && read_tree(document, tree, source_name(source), problems);
    cJSON_Delete(tree);
    if (!was_read) notes_document_free(document);
    return was_read;
}

static void write_members(TextBuffer *json, const char *members) {
    if (!members) return;
    json_write_comma(json);
    buffer_add(json, members);
}

static void write_mends(TextBuffer *json, const MendList *mends) {
    for (size_t i = 0; i < mends->count; i++) {
        buffer_add(json, i > 0 ? ",{" : ",\"mends\":[{");
        json_write_text_member(json, MEND_OPTIONS[mends->items[i].kind], mends->items[i].pair);
        buffer_add(json, i + 1 < mends->count ? "}" : "}]");
    }
}

static void write_note(TextBuffer *json, const Note *note) {
    json_write_comma(json);
    buffer_add(json, "\n{\"t\":");
    record_write_time(json, note->t);
    if (note->has_stretch) {
        json_write_number_member(json, "from", millis_to_seconds(note->from), 3);
        json_write_number_member(json, "to", millis_to_seconds(note->to), 3);
    }
    json_write_text_member(json, "text", note->text);
    if (note->pos.count > 0) {
        json_write_key(json, "pos");
        record_write_coordinates(json, note->pos, DECIMALS_EXACT);
    }
    if (note->point_count > 0) {
        json_write_text_member(json, "kind", DRAWING_KEYWORDS[note->kind - NOTE_ARROW]);
        buffer_add(json, ",\"points\":[");
        for (size_t i = 0; i < note->point_count; i++) {
            json_write_comma(json);
            record_write_coordinates(json, note->points[i], DECIMALS_EXACT);
        }
        buffer_add(json, "]");
    }
    write_members(json, note->unknown_members);
    buffer_add(json, "}");
}

void notes_document_write(const NotesDocument *document, TextBuffer *json) {
    buffer_add(json, "{\"format\":\"" NOTES_FORMAT "\",\"version\":");
    json_write_integer(json, FORMAT_VERSION);
    json_write_text_member(json, "replay", document->replay_id);
    write_mends(json, &document->mends);
    write_members(json, document->unknown_members);
    buffer_add(json, ",\"notes\":[");
    for (size_t i = 0; i < document->notes.count; i++) {
        if (document->notes.items[i].kind == NOTE_WORDS) write_note(json, &document->notes.items[i]);
    }
    /* In a list of their own, which 1.0.0 keeps without knowing it. */
    bool has_drawings = false;
    for (size_t i = 0; i < document->notes.count; i++) {
        if (document->notes.items[i].kind == NOTE_WORDS) continue;
        if (!has_drawings) buffer_add(json, "\n],\"markup\":[");
        has_drawings = true;
        write_note(json, &document->notes.items[i]);
    }
    buffer_add(json, "\n]}\n");
}

bool notes_document_save(const NotesDocument *document, const char *path, Problems *problems) {
    TextBuffer json = {0};
    notes_document_write(document, &json);
    const bool saved = json_save(&json, path, problems);
    buffer_free(&json);
    return saved;
}

void notes_document_free(NotesDocument *document) {
    ARRAY_FREE(document->notes);
    ARRAY_FREE(document->mends);
    arena_free(&document->storage);
    *document = (NotesDocument){0};
}
