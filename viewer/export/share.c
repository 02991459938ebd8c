#include "viewer/export/share.h"

#include "formats/base/number.h"
#include "viewer/analysis/batch/file_list.h"
#include "viewer/export/packed_match.h"
#include "viewer/export/shared_page.h"
#include "viewer/playback/output_guard.h"

/* Most mail takes 25 MB, after it has made an attachment a third larger. */
#define MOST_BYTES_FOR_MAIL 18000000
#define ZONES_NAME "zones.json"

typedef struct {
    const ShareOptions *options;
    SharedPage page;
    Names maps; /* that have been tried */
    bool has_zones;
} Sharing;

bool share_names_page(const char *path) {
    return text_ends_with_folded(path, ".html") || text_ends_with_folded(path, ".htm");
}

static bool pack(void *context, const BatchItem *item, Match *match, size_t worker, Problems *problems) {
    (void)worker;
    const Sharing *sharing = context;
    return packed_match_make(item->result, match, sharing->options->matches.path_count == 1, item->progress,
                             problems);
}

static void free_packed(void *packed) {
    packed_match_free(packed);
}

/* `file` is NULL after a failure. */
static bool add_and_close(Sharing *sharing, const char *name, FILE *file) {
    const bool added = file && shared_page_add(&sharing->page, name, file, false, 0);
    if (file) fclose(file);
    return added;
}

static bool is_taken(const Sharing *sharing, const char *name) {
    return names_find(&sharing->page.names, name) != NO_INDEX || text_equal(name, ZONES_NAME) ||
           text_ends_with_folded(name, ".notes.json");
}

/* A log keeps its name though it is packed as a replay, so that notes made in the page fit beside it. Matches
 * from different folders may have had one name. The library would hide one that starts with a dot. */
static Path untaken_name(const Sharing *sharing, const char *path) {
    Path stem = match_file_stem(path);
    const bool is_listed = stem.text[0] != '.' && file_name_suits_a_match(path);
    if (stem.text[0] == '.') stem.text[0] = '_';
    Path name = is_listed ? path_from(path_name(path)) : path_with_suffix(stem.text, ".json");
    for (int32_t copy = 2; is_taken(sharing, name.text); copy++)
        text_format(name.text, sizeof name.text, "%s-%d.json", stem.text, copy);
    return name;
}

static bool add_companions(Sharing *sharing, const PackedMatch *packed, Problems *problems) {
    for (size_t i = 0; i < packed->icons.list.count; i++) {
        const char *icon = packed->icons.list.items[i];
        const Path name = packed_icon_name(icon);
        if (!is_taken(sharing, name.text) && !add_and_close(sharing, name.text, pack_file(icon, problems)))
            return false;
    }
    if (!packed->map.text[0] || names_find(&sharing->maps, packed->map.text) != NO_INDEX) return true;
    if (names_add(&sharing->maps, packed->map.text) == NO_INDEX)
        return problems_out_of_memory(problems, NULL);
    const size_t errors = problems->counts[SEVERITY_ERROR];
    add_and_close(sharing, packed_map_name(packed->map.text).text, pack_map(packed, problems));
    return problems->counts[SEVERITY_ERROR] == errors;
}

static bool add_markup(Sharing *sharing, const PackedMatch *packed, const char *name, Problems *problems) {
    if (packed->notes && !shared_page_add(&sharing->page, notes_path(name).text, packed->notes, false, 0))
        return false;
    if (sharing->has_zones || !packed->zones.text[0]) return true;
    sharing->has_zones = true;
    return add_and_close(sharing, ZONES_NAME, pack_file(packed->zones.text, problems));
}

static bool add_match(void *context, const BatchItem *item, Problems *problems) {
    Sharing *sharing = context;
    const PackedMatch *packed = item->result;
    const Path name = untaken_name(sharing, item->path);
    return shared_page_add(&sharing->page, name.text, packed->replay, true,
                           platform_file_facts(item->path).modified_unix_ms) &&
           add_companions(sharing, packed, problems) &&
           (sharing->options->without_markup || add_markup(sharing, packed, name.text, problems));
}

static bool check_files(const BatchOptions *matches, Problems *problems) {
    for (size_t i = 0; i < matches->path_count; i++) {
        const char *path = matches->paths[i];
        if (text_equal(path, "-") || platform_file_facts(path).kind == FILE_SPECIAL)
            return problems_fail(problems, path, 0,
                                 "a page is made from files; `trailback convert` saves a pipe as one");
        if (!output_spares_file(matches->output, path, problems)) return false;
    }
    return true;
}

static bool commit(Sharing *sharing) {
    const CommandLine *opening = sharing->options->opening;
    CommandLine options = {.failed = opening->failed};
    for (size_t i = 0; i < opening->words.count; i++) command_line_add(&options, opening->words.items[i]);
    if (sharing->has_zones) command_line_add_option(&options, "--zones", ZONES_NAME);
    const bool committed = shared_page_commit(&sharing->page, &options, sharing->options->browses);
    command_line_free(&options);
    return committed;
}

static void tell_size(const char *path, int64_t size, const BatchTally *tally, Problems *problems) {
    char matches[160];
    batch_describe(matches, sizeof matches, tally);
    problems_note(problems, NULL, 0, "Saved %s: %s MB, %s", path, number_fixed((double)size / 1e6, 1).text,
                  matches);
    if (size > MOST_BYTES_FOR_MAIL)
        problems_warn(
            problems, path, 0,
            "most mail takes no file over %d MB; put it on a site or a shared drive, or share fewer "
            "matches",
            MOST_BYTES_FOR_MAIL / 1000000);
}

bool share_matches(const ShareOptions *options, Problems *problems) {
    if (!check_files(&options->matches, problems)) return false;
    Sharing sharing = {.options = options};
    BatchOptions matches = options->matches;
    /* The page does these for itself, from its options. */
    matches.match.live = matches.match.cuts_rounds = false;
    matches.filter.align = ALIGN_START;
    matches.filter.floor = NULL;
    const BatchWork work = {&sharing, sizeof(PackedMatch), pack, add_match, .free_result = free_packed};
    BatchTally tally;
    const bool exported =
        shared_page_open(&sharing.page, matches.output, problems) &&
        batch_run(&matches, &work, &tally, problems) &&
        (tally.counted > 0 || problems_fail(problems, NULL, 0, "no match has those tags")) &&
        commit(&sharing);
    if (exported) tell_size(matches.output, sharing.page.size, &tally, problems);
    shared_page_close(&sharing.page);
    names_free(&sharing.maps);
    return exported;
}
