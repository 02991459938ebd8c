/* The part of screening.h that opens files and closes them. */
#include "viewer/player/viewing.h"

#include "formats/platform/platform.h"
#include "viewer/analysis/batch/repeats.h"
#include "viewer/playback/output_guard.h"
#include "viewer/player/progress_part.h"

static bool names_builtin_map(const char *path) {
    Map map = {0};
    Problems unheard = {0};
    const bool found =
        platform_file_facts(path).kind == FILE_MISSING && map_load(&map, path, NULL, NULL, &unheard);
    map_free(&map);
    return found;
}

static bool open_single(Screening *screening, const char *path, const ScreeningOptions *options,
                        Problems *problems) {
    if (!options->or_map_alone || options->match.live)
        return match_open(&screening->match, path, &options->match, problems);
    screening->is_map_alone = names_builtin_map(path);
    if (!screening->is_map_alone) {
        Source *source = source_open(path, problems);
        screening->is_map_alone = source && map_recognize(source);
        const bool opened = source && !screening->is_map_alone &&
                            match_open_source(&screening->match, source, &options->match, problems);
        source_close(source);
        if (!screening->is_map_alone) return opened;
    }
    return match_open_map(&screening->match, path, &options->match, problems);
}

static bool open_sources(Screening *screening, const char *const *paths, size_t count,
                         const MatchOptions *given, Problems *problems) {
    if (!ARRAY_RESERVE(screening->sources, count)) return problems_out_of_memory(problems, NULL);
    for (size_t i = 0; i < count; i++) {
        Softening softening = {problems, "; skipped"};
        Problems softened = problems_softened(&softening);
        ProgressPart part = {given->load.progress, (double)i, (double)count};
        MatchOptions options = *given;
        options.live = false;
        options.load.progress = progress_of_part(&part);
        screening->sources.count += match_open(&screening->sources.items[screening->sources.count], paths[i],
                                               &options, count > 1 ? &softened : problems);
        if (!progress_report(options.load.progress, 1)) return problems_fail(problems, NULL, 0, "cancelled");
    }
    return screening->sources.count > 0 ||
           (count > 1 && problems_fail(problems, NULL, 0, "none of the files could be read"));
}

static bool drop_repeats(Screening *screening, Problems *problems) {
    Lookup kept_by_fingerprint = {0};
    Match *sources = screening->sources.items;
    size_t kept = 0;
    bool remembered = true;
    for (size_t i = 0; i < screening->sources.count; i++) {
        const uint64_t fingerprint = match_fingerprint(&sources[i]);
        const uint32_t first = lookup_get(&kept_by_fingerprint, fingerprint);
        if (first != NO_INDEX) {
            repeat_explain(sources[i].path.text, sources[first].path.text, problems);
            match_close(&sources[i]);
            continue;
        }
        remembered &= lookup_set(&kept_by_fingerprint, fingerprint, (uint32_t)kept);
        sources[kept++] = sources[i];
    }
    screening->sources.count = kept;
    lookup_free(&kept_by_fingerprint);
    return remembered || problems_out_of_memory(problems, NULL);
}

static bool open_ghosts(Screening *screening, const char *const *paths, size_t count,
                        const ScreeningOptions *options, Problems *problems) {
    if (!open_sources(screening, paths, count, &options->match, problems) ||
        !drop_repeats(screening, problems))
        return false;
    const Match **each = calloc(count, sizeof *each);
    if (!each) return problems_out_of_memory(problems, NULL);
    for (size_t i = 0; i < screening->sources.count; i++) each[i] = &screening->sources.items[i];
    const bool merged = ghosts_merge(&screening->ghosts, &screening->match, each, screening->sources.count,
                                     &options->ghosts, options->match.load.progress, problems);
    free(each);
    return merged;
}

/* The view shows the map, so whoever is off it cannot be seen, and would seem to be missing from the file. */
static void warn_if_off_the_map(const Match *match, Problems *problems) {
    size_t looked_at = 0, outside = 0;
    for (size_t e = 0; match->has_map && e < match->replay.entities.count; e++) {
        const Track *track = &match->replay.entities.items[e].track;
        for (size_t i = 0; i < track->count; i += 64, looked_at++) {
            outside += !box_contains(match->bounds, match_plane(match, track_position(track, i)));
        }
    }
    if (outside * 3 <= looked_at) return;
    problems_warn(problems, match->path.text, 0,
                  "about %zu%% of its positions lie outside the map; check --axes, --scale and --map-bounds",
                  outside * 100 / looked_at);
}

bool screening_open(Screening *screening, const char *const *paths, size_t count,
                    const ScreeningOptions *options, Problems *problems) {
    *screening = (Screening){.view = view_default()};
    const Match *match = &screening->match;
    bool opened = count == 1 && !options->as_ghosts ? open_single(screening, paths[0], options, problems)
                                                    : open_ghosts(screening, paths, count, options, problems);
    if (opened && !close_calls_update(&screening->calls, match, options->match.load.progress)) {
        opened = problems_fail(problems, match->path.text, 0,
                               "cancelled, or out of memory, while finding close calls");
    }
    if (!opened) {
        screening_close(screening);
        return false;
    }
    for (size_t i = 0; i < screening_source_count(screening); i++)
        match_warn_of_strays(screening_source(screening, i), problems);
    warn_if_off_the_map(match, problems);
    map_assets_open(&screening->assets, match, problems);
    screening->playback = playback_start(match->replay.duration);
    screening->playback.growing = match_is_being_recorded(match);
    screening_touch(screening);
    return true;
}

bool screening_is_spared(const Screening *screening, const char *output, Problems *problems) {
    for (size_t i = 0; i < screening_source_count(screening); i++) {
        if (!output_spares_match(output, screening_source(screening, i), problems)) return false;
    }
    return true;
}

void screening_close(Screening *screening) {
    screening_hide_heat(screening);
    view_free(&screening->view);
    close_calls_free(&screening->calls);
    map_assets_close(&screening->assets);
    ghosts_free(&screening->ghosts);
    match_close(&screening->match);
    for (size_t i = 0; i < screening->sources.count; i++) match_close(&screening->sources.items[i]);
    ARRAY_FREE(screening->sources);
    *screening = (Screening){0};
}
