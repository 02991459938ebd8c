#include "viewer/analysis/ghosts.h"

#include "formats/replay/replay_shrink.h"
#include "viewer/analysis/census.h"
#include "viewer/analysis/ghost_merger.h"
#include "viewer/analysis/map_identity.h"
#include "viewer/analysis/tags.h"

const char *const GHOST_COLORING_KEYWORDS[] = {"team", "match", "tag:KEY", "outcome", NULL};

/* Of the teams that have ghosts. Where matches disagree, the last wins. */
static bool copy_team_styles(Merger *merger, const Replay *replay) {
    Replay *merged = merger->builder.replay;
    for (size_t i = 0; i < replay->team_styles.count; i++) {
        const char *name = replay->teams.list.items[i];
        if (replay_team(merged, name) != NO_INDEX &&
            !replay_style_team(merged, name, replay->team_styles.items[i]))
            return merger_out_of_memory(merger);
    }
    return true;
}

static bool copy_match(Merger *merger, const Match *match, uint32_t source) {
    const Replay *replay = &match->replay;
    merger->scope = scope_of(&merger->filter, match);
    if (merger->scope.fit != MATCH_COUNTS) return true;
    merger->folders.from = path_folder(match->path.text);
    const GhostColoring by = merger->options->color_by;
    merger->tag = by == COLOR_BY_TAG       ? tag_value(replay, merger->options->color_tag)
                  : by == COLOR_BY_OUTCOME ? tag_value(replay, "winner")
                                           : NULL;
    const size_t first_ghost = merger->ghosts->list.count;
    bool going = true;
    for (size_t i = 0; going && i < replay->entities.count; i++) {
        going =
            ghost_lives_enlist(merger, &replay->entities.items[i], source) || merger_out_of_memory(merger);
    }
    for (size_t i = 0; going && i < replay->entities.count; i++) {
        const Entity *entity = &replay->entities.items[i];
        for (size_t j = 0; going && j < entity->lives.count; j++)
            going = ghost_lives_copy(merger, entity, &entity->lives.items[j]);
    }
    for (size_t i = 0; going && i < replay->events.count; i++)
        going = ghost_events_hold(merger, &replay->events.items[i], source);
    for (size_t i = 0; going && i < replay->stats.count; i++)
        going = ghost_events_hold_stat(merger, &replay->stats.items[i]);
    /* Aligned lives or rounds each run on a clock of their own, and a shape is on none of them. */
    const bool has_one_clock = merger->filter.align != ALIGN_LIFE && merger->filter.align != ALIGN_ROUND;
    for (size_t i = 0; going && has_one_clock && i < replay->shapes.list.count; i++)
        going = ghost_events_hold_shape(merger, &replay->shapes.list.items[i], source);
    going = going && copy_team_styles(merger, replay);
    Replay *merged = merger->builder.replay;
    for (size_t i = first_ghost; going && i < merged->entities.count; i++)
        track_share_if_same(&merged->entities.items[i].track,
                            &replay_entity(replay, merger->ghosts->list.items[i].id)->track);
    replay_pack_latest(merged, first_ghost, GHOSTS_MOST_PLAIN_POINTS / merger->ghosts->match_count);
    lookup_free(&merger->ghost_of_life);
    lookup_free(&merger->first_point_of_life);
    return going;
}

/* Finds the first match that counts and the time of alignment. NULL on failure, reported. */
static const Match *survey(Merger *merger, const Match *const *sources, size_t count, Problems *problems) {
    const Match *first = NULL;
    for (size_t i = 0; i < count; i++) {
        const Scope scope = scope_of(&merger->filter, sources[i]);
        if (scope.fit == MATCH_LACKS_EVENT) {
            problems_warn(problems, sources[i]->path.text, 0, "left out: it has no event %s to align on",
                          merger->filter.align_event);
        }
        if (scope.fit != MATCH_COUNTS) continue;
        if (!first) first = sources[i];
        if (!merger->options->mix_maps && !map_identity_require_same(first, sources[i], problems))
            return NULL;
        merger->ghosts->zero = millis_max(merger->ghosts->zero, scope.zero);
        merger->ghosts->match_count++;
    }
    if (!first) problems_fail(problems, NULL, 0, "no match is left to play; check --tag and --align");
    return first;
}

/* Sets the merged duration. False if no life counts. */
static bool measure(Merger *merger, const Match *const *sources, size_t count) {
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        const Scope scope = scope_of(&merger->filter, sources[i]);
        const Replay *replay = &sources[i]->replay;
        for (size_t j = 0; scope.fit == MATCH_COUNTS && j < replay->entities.count; j++) {
            const Entity *entity = &replay->entities.items[j];
            for (size_t k = 0; k < entity->lives.count; k++) {
                const Life *life = &entity->lives.items[k];
                if (!scope_counts_life(&scope, life)) continue;
                const Millis end =
                    millis_min(merger->filter.align == ALIGN_LIFE || merger->filter.align == ALIGN_ROUND
                                   ? life->end
                                   : MILLIS_FOREVER,
                               replay->duration);
                merger->duration = millis_max(merger->duration, end - merger_offset(merger, &scope, life));
                any = true;
            }
        }
    }
    return any;
}

static bool file_names_repeat(const Match *const *sources, size_t count) {
    Names names = {0};
    bool repeat = false;
    for (size_t i = 0; i < count && !repeat; i++)
        repeat = names_add(&names, path_name(sources[i]->path.text)) != i;
    names_free(&names);
    return repeat;
}

static bool begin(Merger *merger, Match *merged, const Match *first, const Match *const *sources,
                  size_t count) {
    const ReplayHeader *own = &first->replay.header;
    if (!measure(merger, sources, count) && merger->filter.kind == KIND_UNSTATED) {
        merger->filter.every_kind = true;
        measure(merger, sources, count);
    }
    Census census = {0};
    for (size_t i = 0; i < count; i++) {
        const Scope scope = scope_of(&merger->filter, sources[i]);
        if (scope.fit != MATCH_COUNTS) continue;
        const Census own_census = census_of(&scope);
        census_merge(&census, &own_census);
    }
    census_explain(&census, &merger->filter, merger->builder.problems);
    merger->axes = first->axes;
    merger->labels_by_path = file_names_repeat(sources, count);
    merger->builder.max_samples = first->options.load.max_samples;
    merged->path = first->path;
    merger->folders.to = path_folder(first->path.text);
    merged->options = first->options;
    merged->options.live = false;
    char title[32];
    text_format(title, sizeof title, "%zu matches", merger->ghosts->match_count);
    const ReplayHeader header = {.title = merger->ghosts->match_count == 1 ? match_title(first) : title,
                                 .unit = own->unit,
                                 .map = own->map,
                                 .map_object = own->map_object,
                                 .interval_s = own->interval_s,
                                 .axes = first->axes};
    bool begun = replay_begin(&merger->builder, &header);
    for (size_t i = 0; begun && i < first->replay.level.count; i++)
        begun = merger_add(merger, (Record){.type = RECORD_LEVEL, .level = first->replay.level.items[i]});
    return begun;
}

bool ghosts_merge(Ghosts *ghosts, Match *merged, const Match *const *sources, size_t count,
                  const GhostOptions *options, Progress progress, Problems *problems) {
    *ghosts = (Ghosts){0};
    *merged = (Match){0};
    Merger merger = {ghosts, options, sources, options->filter,
                     .builder = {.replay = &merged->replay, .problems = problems}};
    merger.filter.floor = NULL;
    const Match *first = survey(&merger, sources, count, problems);
    bool going = first && begin(&merger, merged, first, sources, count);
    for (size_t i = 0; going && i < count; i++) {
        going = progress_report(progress, (double)i / (double)count)
                    ? copy_match(&merger, sources[i], (uint32_t)i)
                    : problems_fail(problems, NULL, 0, "cancelled");
    }
    Problems told_when_first_opened = {0};
    going = going && ghost_events_add(&merger) &&
            (options->color_by != COLOR_BY_TEAM || ghost_lives_dress_teams(ghosts, &merged->replay) ||
             merger_out_of_memory(&merger)) &&
            merger_add(&merger, (Record){.t = merger.duration, .type = RECORD_END}) &&
            (match_prepare(merged, &told_when_first_opened) || merger_out_of_memory(&merger));
    merged->replay.complete = true;
    ARRAY_FREE(merger.waiting);
    names_free(&merger.texts);
    arena_free(&merger.held);
    if (going) return true;
    ghosts_free(ghosts);
    match_close(merged);
    return false;
}

void ghosts_free(Ghosts *ghosts) {
    ARRAY_FREE(ghosts->list);
    ARRAY_FREE(ghosts->legend);
    names_free(&ghosts->labels);
    *ghosts = (Ghosts){0};
}
