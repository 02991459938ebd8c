#include "viewer/analysis/batch/file_list.h"

#include <errno.h>
#include <string.h>

#include "formats/base/natural_order.h"
#include "formats/convert/load.h"
#include "formats/platform/platform.h"
#include "maps/load/map_load.h"
#include "maps/map.h"
#include "viewer/playback/output_guard.h"

#define MOST_DEPTH 32
#define SNIFFED_BYTES 4096

typedef struct {
    FileList *list;
    Lookup met; /* files and folders, by identity */
    Problems *problems;
} Scan;

typedef struct {
    ARRAY(const char *) names;
    Arena storage;
    bool out_of_memory;
} Listing;

/* A file of the first kind is taken for a match, and reported if it is not one. The second kind is as often
 * something else, so it has to look like a table. */
static const char *const MATCH_ENDINGS[] = {".json", ".jsonl", ".ndjson", ".csv", ".tsv"};
static const char *const DOUBTFUL_ENDINGS[] = {".txt", ".log", ".dat"};

static bool ends_in_one_of(const char *name, const char *const *endings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char zipped[16];
        text_format(zipped, sizeof zipped, "%s.gz", endings[i]);
        if (text_ends_with_folded(name, endings[i]) || text_ends_with_folded(name, zipped)) return true;
    }
    return false;
}

static bool is_mostly_numbers(const char *text) {
    size_t digits = 0, letters = 0;
    for (; *text; text++) {
        digits += *text >= '0' && *text <= '9';
        letters += (*text | 0x20) >= 'a' && (*text | 0x20) <= 'z';
    }
    return digits > 0 && 2 * digits > letters;
}

/* What `heatmap`, `report`, `find` and `convert --table` write, which often lands in the folder that they
 * read. */
static bool is_own_result(const char *start) {
    static const char *const STARTS[] = {"x,y,value\n",
                                         "x,y,value,before,after\n",
                                         "{\"matches\":",
                                         "match,entity,name,start,end,",
                                         "t,event,subject,subject_name,",
                                         "t,id,name,team,state,value\n",
                                         "t,victim,victim_name,"};
    for (size_t i = 0; i < COUNT_OF(STARTS); i++) {
        if (text_after(start, STARTS[i])) return true;
    }
    return false;
}

static bool holds_a_match(Source *source, bool is_doubtful) {
    const Content content = load_identify(source);
    if (content != CONTENT_OTHER) return content == CONTENT_REPLAY;
    if (map_recognize(source)) return false;
    char start[SNIFFED_BYTES + 1];
    start[source_read(source, start, SNIFFED_BYTES)] = '\0';
    return !is_own_result(start) && (!is_doubtful || is_mostly_numbers(start));
}

bool file_name_suits_a_match(const char *path) {
    return !text_ends_with_folded(path, ".notes.json") &&
           (ends_in_one_of(path, MATCH_ENDINGS, COUNT_OF(MATCH_ENDINGS)) ||
            ends_in_one_of(path, DOUBTFUL_ENDINGS, COUNT_OF(DOUBTFUL_ENDINGS)));
}

bool file_seems_a_match(const char *path) {
    if (!file_name_suits_a_match(path)) return false;
    const bool is_doubtful = ends_in_one_of(path, DOUBTFUL_ENDINGS, COUNT_OF(DOUBTFUL_ENDINGS));
    Problems told_when_opened = {0};
    Source *source = source_open_regular(path, &told_when_opened);
    const bool matches = source ? holds_a_match(source, is_doubtful) : !is_doubtful;
    source_close(source);
    return matches;
}

static bool is_new(const Scan *scan, FileFacts facts) {
    return facts.kind == FILE_MISSING || lookup_get(&scan->met, facts.identity) == NO_INDEX;
}

static bool remember(Scan *scan, FileFacts facts) {
    return facts.kind == FILE_MISSING || lookup_set(&scan->met, facts.identity, 0);
}

static bool add_file(Scan *scan, const char *path, FileFacts facts) {
    const char *kept = arena_copy_text(&scan->list->storage, path);
    return kept && remember(scan, facts) && ARRAY_PUSH(scan->list->paths, kept);
}

static bool take_name(void *context, const char *name) {
    Listing *listing = context;
    if (name[0] == '.') return true;
    const char *kept = arena_copy_text(&listing->storage, name);
    listing->out_of_memory = !kept || !ARRAY_PUSH(listing->names, kept);
    return !listing->out_of_memory;
}

static int compare_names(const void *left, const void *right) {
    return natural_order(*(const char *const *)left, *(const char *const *)right);
}

static bool add_folder(Scan *scan, const char *folder, FileFacts own, int32_t depth) {
    Listing listing = {0};
    if (!platform_list_folder(folder, take_name, &listing) && !listing.out_of_memory) {
        problems_warn(scan->problems, folder, 0, "cannot list it: %s", strerror(errno));
    }
    bool going = !listing.out_of_memory && remember(scan, own);
    ARRAY_SORT(listing.names, compare_names);
    for (size_t i = 0; going && i < listing.names.count; i++) {
        const Path path = path_join(folder, listing.names.items[i]);
        const FileFacts facts = platform_file_facts(path.text);
        if (!is_new(scan, facts) || facts.kind == FILE_SPECIAL) continue;
        if (facts.kind != FILE_FOLDER) {
            going = !file_seems_a_match(path.text) || add_file(scan, path.text, facts);
        } else if (depth < MOST_DEPTH) {
            going = add_folder(scan, path.text, facts, depth + 1);
        } else {
            problems_warn(scan->problems, path.text, 0, "passed over: more than %d folders deep", MOST_DEPTH);
        }
    }
    ARRAY_FREE(listing.names);
    arena_free(&listing.storage);
    return going;
}

static bool add_operand(Scan *scan, const char *operand) {
    const FileFacts facts = text_equal(operand, "-") ? (FileFacts){0} : platform_file_facts(operand);
    if (facts.kind == FILE_FOLDER) return !is_new(scan, facts) || add_folder(scan, operand, facts, 0);
    return !is_new(scan, facts) || add_file(scan, operand, facts);
}

bool file_list_expand(FileList *list, const char *const *operands, size_t count, const char *except,
                      Problems *problems) {
    *list = (FileList){0};
    Scan scan = {.list = list, .problems = problems};
    bool going = !except || remember(&scan, platform_file_facts(except));
    for (size_t i = 0; going && i < count; i++) going = add_operand(&scan, operands[i]);
    lookup_free(&scan.met);
    if (going && list->paths.count > 0) return true;
    file_list_free(list);
    if (!going) return problems_out_of_memory(problems, NULL);
    return problems_fail(problems, count == 1 ? operands[0] : NULL, 0,
                         "no replay or position log was found there");
}

bool file_list_is_spared(const FileList *list, const char *output, Problems *problems) {
    for (size_t i = 0; i < list->paths.count; i++) {
        if (!output_spares_file(output, list->paths.items[i], problems)) return false;
    }
    return true;
}

void file_list_free(FileList *list) {
    ARRAY_FREE(list->paths);
    arena_free(&list->storage);
}
