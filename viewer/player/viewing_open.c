/* Opens the files of a viewing, and closes them. */
#include "viewer/player/viewing.h"

#include "formats/platform/platform.h"
#include "maps/load/map_load.h"
#include "maps/load/map_read.h"
#include "viewer/analysis/batch/batch.h"
#include "viewer/playback/match_fit.h"
#include "viewer/playback/output_guard.h"

static bool open_single(Viewing *viewing, const char *path, const ViewingOptions *options,
                        Problems *problems) {
    if (options->source)
        return match_open_source(&viewing->match, options->source, &options->match, problems);
    if (!options->or_map_alone || options->match.live)
        return match_open(&viewing->match, path, &options->match, problems);
    viewing->is_map_alone = map_is_built_in(path) && !platform_file_exists(path);
    if (!viewing->is_map_alone) {
        Source *source = source_open(path, problems);
        viewing->is_map_alone = source && map_recognize(source);
        const bool opened = source && !viewing->is_map_alone &&
                            match_open_source(&viewing->match, source, &options->match, problems);
        source_close(source);
        if (!viewing->is_map_alone) return opened;
    }
    return match_open_map(&viewing->match, path, &options->match, problems);
}

static bool take_match(void *context, const BatchItem *item, Match *match, size_t worker,
                       Problems *problems) {
    (void)context, (void)worker, (void)problems;
    *(Match *)item->result = *match;
    *match = (Match){0};
    return true;
}

static bool keep_source(void *context, const BatchItem *item, Problems *problems) {
    Viewing *viewing = context;
    Match *match = item->result;
    if (!ARRAY_PUSH(viewing->sources, *match)) return problems_out_of_memory(problems, item->path);
    *match = (Match){0};
    return true;
}

static void close_match(void *match) {
    match_close(match);
}

static bool open_ghosts(Viewing *viewing, const char *const *paths, size_t count,
                        const ViewingOptions *options, Problems *problems) {
    BatchOptions batch = {paths, count, .match = options->match};
    batch.match.live = false;
    batch.match.cuts_rounds = options->ghosts.filter.align == ALIGN_ROUND;
    const BatchWork work = {viewing, sizeof(Match), take_match, keep_source, .free_result = close_match};
    BatchTally tally;
    if (!batch_run(&batch, &work, &tally, problems)) return false;
    const Match **each = calloc(count, sizeof *each);
    if (!each) return problems_out_of_memory(problems, NULL);
    for (size_t i = 0; i < viewing->sources.count; i++) each[i] = &viewing->sources.items[i];
    const bool merged = ghosts_merge(&viewing->ghosts, &viewing->match, each, viewing->sources.count,
                                     &options->ghosts, options->match.load.progress, problems);
    free(each);
    return merged && (ghost_labels_build(&viewing->ghost_labels, &viewing->ghosts, &viewing->match.replay,
                                         viewing->sources.items, viewing->sources.count) ||
                      problems_out_of_memory(problems, NULL));
}

bool viewing_open(Viewing *viewing, const char *const *paths, size_t count, const ViewingOptions *options,
                  Problems *problems) {
    *viewing = (Viewing){.view = view_default()};
    const Match *match = &viewing->match;
    bool opened = count == 1 && !options->as_ghosts ? open_single(viewing, paths[0], options, problems)
                                                    : open_ghosts(viewing, paths, count, options, problems);
    viewing->calls.is_partial =
        opened && options->defers_calls && !match->live && close_calls_are_slow(match);
    if (opened && !viewing->calls.is_partial &&
        !close_calls_update(&viewing->calls, match, options->match.load.progress)) {
        opened = problems_fail(problems, match->path.text, 0,
                               "cancelled, or out of memory, while finding close calls");
    }
    opened = opened && (story_build(&viewing->story, &match->replay) ||
                        problems_out_of_memory(problems, match->path.text));
    if (!opened) {
        viewing_close(viewing);
        return false;
    }
    if (viewing->sources.count == 0) match_warn_of_strays(match, problems);
    if (viewing->sources.count == 0) match_warn_if_off_the_map(match, problems);
    map_assets_open(&viewing->assets, match, problems);
    map_assets_trim(&viewing->assets, &viewing->match);
    viewing->playback = playback_start(match->replay.duration);
    viewing->playback.growing = match_is_being_recorded(match);
    viewing_touch(viewing);
    return true;
}

bool viewing_borrow(Viewing *viewing, const Viewing *owner, uint32_t source) {
    const bool is_whole = source == NO_INDEX || owner->sources.count == 0;
    *viewing = (Viewing){.match = is_whole ? owner->match : owner->sources.items[source],
                         .view = view_default(),
                         .loan = is_whole ? LOAN_OF_ALL : LOAN_OF_MATCH};
    viewing->match.live = NULL;
    viewing->playback = playback_start(viewing->match.replay.duration);
    viewing_touch(viewing);
    if (is_whole) {
        viewing->assets = owner->assets;
        viewing->calls = owner->calls;
        viewing->story = owner->story;
        return true;
    }
    Problems told_already = {0};
    map_assets_open(&viewing->assets, &viewing->match, &told_already);
    map_assets_trim(&viewing->assets, &viewing->match);
    return close_calls_update(&viewing->calls, &viewing->match, (Progress){0}) &&
           story_build(&viewing->story, &viewing->match.replay);
}

bool viewing_is_spared(const Viewing *viewing, const char *output, Problems *problems) {
    for (size_t i = 0; i < viewing_source_count(viewing); i++) {
        if (!output_spares_match(output, viewing_source(viewing, i), problems)) return false;
    }
    return true;
}

void viewing_close(Viewing *viewing) {
    viewing_hide_heat(viewing);
    view_free(&viewing->view);
    recap_free(&viewing->recap);
    if (viewing->loan != LOAN_OF_ALL) {
        story_free(&viewing->story);
        close_calls_free(&viewing->calls);
        map_assets_close(&viewing->assets);
    }
    ghost_labels_free(&viewing->ghost_labels);
    ghosts_free(&viewing->ghosts);
    if (viewing->loan == LOAN_NONE) match_close(&viewing->match);
    for (size_t i = 0; i < viewing->sources.count; i++) match_close(&viewing->sources.items[i]);
    ARRAY_FREE(viewing->sources);
    *viewing = (Viewing){0};
}
