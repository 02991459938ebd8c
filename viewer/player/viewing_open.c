/* Opens the files of a viewing, and closes them. */
#include "viewer/player/viewing.h"

#include "formats/platform/platform.h"
#include "formats/replay/replay_shrink.h"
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

typedef struct {
    Matches *sources;
    size_t file_count;
} Gathering;

static bool take_match(void *context, const BatchItem *item, Match *match, size_t worker,
                       Problems *problems) {
    (void)worker, (void)problems;
    const Gathering *gathering = context;
    replay_shrink(&match->replay, GHOSTS_MOST_PLAIN_POINTS / gathering->file_count);
    *(Match *)item->result = *match;
    *match = (Match){0};
    return true;
}

static bool keep_source(void *context, const BatchItem *item, Problems *problems) {
    const Gathering *gathering = context;
    Match *match = item->result;
    if (!ARRAY_PUSH(*gathering->sources, *match)) return problems_out_of_memory(problems, item->path);
    *match = (Match){0};
    return true;
}

static void close_match(void *match) {
    match_close(match);
}

static MatchOptions options_of_sources(const ViewingOptions *options) {
    MatchOptions own = options->match;
    own.live = false;
    own.cuts_rounds = options->ghosts.filter.align == ALIGN_ROUND;
    return own;
}

static bool open_sources(Viewing *viewing, const char *const *paths, size_t count,
                         const ViewingOptions *options, Problems *problems) {
    const BatchOptions batch = {paths, count, .match = options_of_sources(options)};
    Gathering gathering = {&viewing->sources, count};
    const BatchWork work = {&gathering, sizeof(Match), take_match, keep_source, .free_result = close_match};
    BatchTally tally;
    return (ARRAY_RESERVE(viewing->sources, count) || problems_out_of_memory(problems, NULL)) &&
           batch_run(&batch, &work, &tally, problems);
}

static bool merge_sources(Viewing *viewing, const ViewingOptions *options, Problems *problems) {
    const Match **each = calloc(viewing->sources.count + 1, sizeof *each);
    if (!each) return problems_out_of_memory(problems, NULL);
    for (size_t i = 0; i < viewing->sources.count; i++) each[i] = &viewing->sources.items[i];
    const bool merged = ghosts_merge(&viewing->ghosts, &viewing->match, each, viewing->sources.count,
                                     &options->ghosts, options->match.load.progress, problems);
    free(each);
    return merged && (ghost_labels_build(&viewing->ghost_labels, &viewing->ghosts, &viewing->match.replay,
                                         viewing->sources.items, viewing->sources.count) ||
                      problems_out_of_memory(problems, NULL));
}

/* Works out the rest if its match has `opened`, and else closes it. */
static bool finish_opening(Viewing *viewing, bool opened, const ViewingOptions *options, Problems *problems) {
    const Match *match = &viewing->match;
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

bool viewing_open(Viewing *viewing, const char *const *paths, size_t count, const ViewingOptions *options,
                  Problems *problems) {
    *viewing = (Viewing){.view = view_default()};
    const bool opened = count == 1 && !options->as_ghosts
                            ? open_single(viewing, paths[0], options, problems)
                            : open_sources(viewing, paths, count, options, problems) &&
                                  merge_sources(viewing, options, problems);
    return finish_opening(viewing, opened, options, problems);
}

/* It goes on after a failure, so that none is left with texts that are about to be freed. */
static bool fit_sources(Matches sources, const ViewingOptions *options, Problems *problems) {
    MatchOptions own = options_of_sources(options);
    own.mends_may_miss = true;
    Problems told_of_first = {0};
    bool fitted = true;
    for (size_t i = 0; i < sources.count; i++)
        fitted &= match_change_options(&sources.items[i], &own, fitted ? problems : &told_of_first);
    return fitted;
}

bool viewing_regroup(Viewing *viewing, const Viewing *old, const ViewingOptions *options,
                     Problems *problems) {
    assert(old->sources.count > 0);
    *viewing = (Viewing){.sources = old->sources, .shares_sources = true, .view = view_default()};
    const bool merged =
        fit_sources(viewing->sources, options, problems) && merge_sources(viewing, options, problems);
    return finish_opening(viewing, merged, options, problems);
}

bool viewing_restore_sources(const Viewing *old, const ViewingOptions *options, Problems *problems) {
    return fit_sources(old->sources, options, problems);
}

void viewing_take_sources(Viewing *viewing, Viewing *old) {
    assert(viewing->shares_sources && viewing->sources.items == old->sources.items);
    viewing->shares_sources = false;
    old->sources = (Matches){0};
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
    if (viewing->shares_sources) viewing->sources = (Matches){0};
    for (size_t i = 0; i < viewing->sources.count; i++) match_close(&viewing->sources.items[i]);
    ARRAY_FREE(viewing->sources);
    *viewing = (Viewing){0};
}
