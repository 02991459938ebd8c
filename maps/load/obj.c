#include "maps/load/obj.h"

#include <string.h>

#define MOST_LINE_BYTES (1 << 20)
#define MOST_WORD_SHOWN 40
/* Tests of a corner against a triangle, in all of a file's concave faces: about a second's worth. */
#define MOST_EFFORT 100000000

typedef struct {
    const char *start, *end;
} Word;

typedef struct {
    Mesh *mesh;
    Problems *problems;
    const char *file;
    int64_t line;
    const char *at, *end; /* what is left of the line */
    ARRAY(uint32_t) corners;
    uint64_t effort;
} Obj;

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

static bool is_line_end(char letter) {
    return letter == '\n' || letter == '\r';
}

static bool starts_with_word(const char *text, const char *word) {
    const char *rest = text_after(text, word);
    return rest && (is_blank(*rest) || is_line_end(*rest));
}

bool obj_recognize(const char *head) {
    static const char *const PREAMBLE[] = {"o", "g", "s", "usemtl", "vn", "vt"};
    for (const char *line = head; *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        if (starts_with_word(line, "mtllib")) return true;
        if (starts_with_word(line, "v"))
            return strspn(line + 1 + strspn(line + 1, " \t"), "+-.0123456789") > 0;
        bool may_lead = *line == '#';
        for (size_t i = 0; i < COUNT_OF(PREAMBLE); i++) may_lead |= starts_with_word(line, PREAMBLE[i]);
        if (!may_lead) return false;
    }
    return false;
}

bool obj_is_named(const char *path) {
    return text_ends_with_folded(path, ".obj") || text_ends_with_folded(path, ".obj.gz");
}

/* False at the end of the line, or at a comment. Line ends within it are those that a `\` carried it over. */
static bool next_word(Obj *obj, Word *word) {
    const char *at = obj->at;
    while (at < obj->end && (is_blank(*at) || is_line_end(*at) || *at == '\\')) at++;
    word->start = at;
    while (at < obj->end && !is_blank(*at) && *at != '#' && *at != '\\') at++;
    obj->at = word->end = at;
    return word->start < word->end;
}

static bool refuse_word(const Obj *obj, Word word, const char *why) {
    const int length =
        word.end - word.start < MOST_WORD_SHOWN ? (int)(word.end - word.start) : MOST_WORD_SHOWN;
    return problems_fail(obj->problems, obj->file, obj->line, "`%.*s` %s", length, word.start, why);
}

static bool refuse_size(const Obj *obj, int limit, const char *what) {
    return problems_fail(
        obj->problems, obj->file, obj->line,
        "the mesh is past the limit of %d %s; export the collision or navigation mesh, or simplify it", limit,
        what);
}

/* Exporters written as scripts spell numbers in the user's locale, so a comma may stand for the point. */
static bool scan_number(Word word, double *number) {
    if (number_scan(word.start, word.end, number) == word.end) return true;
    char copy[NUMBER_TEXT_BYTES];
    const size_t length = (size_t)(word.end - word.start);
    const char *comma = memchr(word.start, ',', length);
    if (!comma || length > sizeof copy) return false;
    memcpy(copy, word.start, length);
    copy[comma - word.start] = '.';
    return number_scan(copy, copy + length, number) == copy + length;
}

/* A weight or a colour may follow the three. */
static bool read_vertex(Obj *obj) {
    double values[3];
    for (size_t i = 0; i < 3; i++) {
        Word word;
        if (!next_word(obj, &word))
            return problems_fail(obj->problems, obj->file, obj->line,
                                 "a vertex needs three numbers: `v x y z`");
        if (!scan_number(word, &values[i])) return refuse_word(obj, word, "is not a number");
        if (!(fabs(values[i]) <= LIMIT_COORDINATE))
            return refuse_word(obj, word, "is past the limit of 1e9 either side of the origin");
    }
    if (obj->mesh->vertices.count == LIMIT_MESH_VERTICES)
        return refuse_size(obj, LIMIT_MESH_VERTICES, "vertices");
    return ARRAY_PUSH(obj->mesh->vertices, (WorldPoint){values[0], values[1], values[2]}) ||
           problems_out_of_memory(obj->problems, obj->file);
}

static bool read_corner(Obj *obj, Word word) {
    const bool counts_back = *word.start == '-';
    const char *digits = word.start + (counts_back || *word.start == '+'), *at = digits;
    const size_t count = obj->mesh->vertices.count;
    size_t number = 0;
    for (; at < word.end && *at >= '0' && *at <= '9'; at++)
        number = number > count ? number : number * 10 + (size_t)(*at - '0');
    if (at == digits || (at < word.end && *at != '/'))
        return refuse_word(obj, word, "is not a corner of a face, such as `7`, `7/2`, `7//3` or `7/2/3`");
    if (number == 0 || number > count) {
        char why[96];
        text_format(why, sizeof why, "names no vertex: they count from 1, and %zu come before this line",
                    count);
        return refuse_word(obj, word, why);
    }
    return ARRAY_PUSH(obj->corners, (uint32_t)(counts_back ? count - number : number - 1)) ||
           problems_out_of_memory(obj->problems, obj->file);
}

static bool read_face(Obj *obj) {
    obj->corners.count = 0;
    for (Word word; next_word(obj, &word);) {
        if (!read_corner(obj, word)) return false;
    }
    if (obj->corners.count < 3)
        return problems_fail(obj->problems, obj->file, obj->line, "a face needs at least three corners");
    if (obj->mesh->indices.count / 3 + obj->corners.count - 2 > LIMIT_MESH_TRIANGLES)
        return refuse_size(obj, LIMIT_MESH_TRIANGLES, "triangles");
    if (!mesh_add_polygon(obj->mesh, obj->corners.items, obj->corners.count, &obj->effort))
        return problems_out_of_memory(obj->problems, obj->file);
    return obj->effort > 0 ||
           problems_fail(obj->problems, obj->file, obj->line,
                         "its concave faces have too many corners; export it as triangles");
}

static bool read_line(Obj *obj, const char *start, const char *end) {
    obj->at = start;
    obj->end = end;
    Word keyword;
    if (!next_word(obj, &keyword)) return true;
    const bool is_one_letter = keyword.end - keyword.start == 1;
    if (is_one_letter && *keyword.start == 'v') return read_vertex(obj);
    if (is_one_letter && *keyword.start == 'f') return read_face(obj);
    /* Passing over a damaged vertex would shift every later index. */
    for (const char *at = keyword.start; at < keyword.end; at++) {
        if ((*at < 'a' || *at > 'z') && *at != '_' && !(*at == '2' && at - keyword.start > 1))
            return refuse_word(obj, keyword, "does not begin any line of an OBJ file");
    }
    return true;
}

/* Reads the whole lines of `text`, and returns how many bytes they took; or SIZE_MAX after an error. */
static size_t read_lines(Obj *obj, const char *text, size_t length, bool is_last) {
    const char *start = text, *end = text + length;
    int64_t carried = 0;
    for (const char *at = text; at < end; at++) {
        if (!is_line_end(*at)) continue;
        if (at + 1 == end && !is_last) break;
        const char *line_end = at;
        at += *at == '\r' && at + 1 < end && at[1] == '\n';
        /* Only vertices and faces run on: a comment or a name may end in a Windows folder. */
        if (line_end > start && line_end[-1] == '\\' && (*start == 'f' || *start == 'v')) {
            carried++;
            continue;
        }
        if (!read_line(obj, start, line_end)) return SIZE_MAX;
        obj->line += carried + 1;
        carried = 0;
        start = at + 1;
    }
    return is_last && !read_line(obj, start, end) ? SIZE_MAX : (size_t)(start - text);
}

static bool read_text(Obj *obj, Source *source, char *text) {
    for (size_t held = 0, total = 0;;) {
        const size_t got = source_read(source, text + held, MOST_LINE_BYTES - held);
        if (source_failed(source)) return false;
        if (got == 0 && source_is_cut_short(source))
            return problems_fail(obj->problems, obj->file, 0, "its gzip stream is cut off or damaged");
        if ((total += got) > LIMIT_OBJ_BYTES) return refuse_size(obj, LIMIT_OBJ_BYTES >> 20, "MiB of text");
        const size_t used = read_lines(obj, text, held + got, got == 0);
        if (used == SIZE_MAX || got == 0) return used != SIZE_MAX;
        held += got - used;
        if (held == MOST_LINE_BYTES)
            return problems_fail(obj->problems, obj->file, obj->line,
                                 "the line is longer than the limit of 1 MiB");
        memmove(text, text + used, held);
    }
}

bool obj_read(Loader *loader, Source *source) {
    Obj obj = {&loader->map->mesh, loader->problems, source_name(source), .line = 1, .effort = MOST_EFFORT};
    char *text = malloc(MOST_LINE_BYTES);
    const bool read = text ? source_rewind(source) && read_text(&obj, source, text)
                           : problems_out_of_memory(obj.problems, obj.file);
    free(text);
    ARRAY_FREE(obj.corners);
    return read &&
           (obj.mesh->indices.count > 0 ||
            problems_fail(obj.problems, obj.file, 0, "it has no faces (`f` lines) to make a floor of"));
}

bool obj_read_file(Loader *loader, const MapFile *file) {
    Source *source = source_open_memory(file->name.text, file->bytes, file->size, loader->problems);
    const bool read = source && obj_read(loader, source);
    source_close(source);
    return read;
}
