#include "formats/platform/platform.h"
#include "viewer/cli/analysis_options.h"
#include "viewer/cli/commands.h"
#include "viewer/cli/heatmap_output.h"
#include "viewer/playback/output_guard.h"

/* What one thread has gathered. */
typedef struct {
    Heat heat;
    Comparison comparison;
    /* Files are handed out in order, so the first match of all is the first of some thread. */
    Match first;
    size_t first_number;
    bool has_first;
} Share;

typedef struct {
    ARRAY(Share) shares;
    Heat heat;
    Comparison comparison;
    bool mix_maps, has_first;
    size_t first_number;
    MapIdentity first_map;
    Path first_path;
} Gathering;

static bool measure(void *context, const BatchItem *item, Match *match, size_t worker, Problems *problems) {
    Gathering *gathering = context;
    Share *share = &gathering->shares.items[worker];
    if (item->is_measured_already) {
        /* Its heat is in, but it may yet be the first match, whose map is drawn. */
    } else if (!share->comparison.key) {
        if (!heat_add(&share->heat, match, batch_progress(), problems)) return false;
    } else {
        /* A third value is for `collect` to report, which meets the matches in order. */
        Problems ignored = {0};
        const bool has_group = comparison_group(&share->comparison, item->group, &ignored) != NO_INDEX;
        if (has_group && !comparison_add(&share->comparison, match, batch_progress(), problems)) return false;
    }
    if (share->has_first || gathering->has_first) return true;
    share->first = *match;
    share->first_number = item->number;
    share->has_first = true;
    *match = (Match){0};
    return true;
}

static bool collect(void *context, const BatchItem *item, Problems *problems) {
    Gathering *gathering = context;
    if (!gathering->has_first) {
        gathering->has_first = true;
        gathering->first_number = item->number;
        gathering->first_map = item->map;
        gathering->first_path = path_from(item->path);
        for (size_t i = 0; i < gathering->shares.count; i++) {
            if (gathering->shares.items[i].first_number != item->number)
                match_close(&gathering->shares.items[i].first);
        }
    }
    if (!gathering->mix_maps && !map_identity_equal(&gathering->first_map, &item->map)) {
        return map_identity_refuse(&gathering->first_map, gathering->first_path.text, &item->map, item->path,
                                   problems);
    }
    return !gathering->comparison.key ||
           comparison_group(&gathering->comparison, item->group, problems) != NO_INDEX;
}

static bool merge_shares(Gathering *gathering, Heatmap *heatmap, Problems *problems) {
    for (size_t i = 0; i < gathering->shares.count; i++) {
        const Share *share = &gathering->shares.items[i];
        if (share->has_first && share->first_number == gathering->first_number)
            heatmap->first = &share->first;
        if (!heat_merge(&gathering->heat, &share->heat, problems) ||
            !comparison_merge(&gathering->comparison, &share->comparison, problems)) {
            return false;
        }
    }
    if (!gathering->comparison.key) {
        heatmap->heat = &gathering->heat;
        return true;
    }
    heatmap->comparison = &gathering->comparison;
    return comparison_finish(&gathering->comparison, problems);
}

static void point_out_surprises(const Gathering *gathering, const Match *first, Problems *problems) {
    const HeatOptions *options = &gathering->heat.options;
    const ComparisonGroup *groups = gathering->comparison.groups;
    if (heat_total(&gathering->heat) + heat_total(&groups[0].heat) + heat_total(&groups[1].heat) == 0) {
        if (options->of == HEAT_OF_EVENT) {
            problems_warn(problems, NULL, 0,
                          "the heat is empty: no event %s with a place was counted; `trailback report` lists "
                          "the events",
                          options->event);
        } else {
            problems_warn(problems, NULL, 0,
                          "the heat is empty: nobody was counted; check --kind (player unless given), "
                          "--team, --from and --to");
        }
    }
    if (first->map.floors.count > 1 && !options->filter.floor) {
        problems_note(problems, NULL, 0, "the map's %zu floors are counted together; choose one with --floor",
                      first->map.floors.count);
    }
}

static bool is_csv(const char *path) {
    return text_equal(path, "-") || text_ends_with_folded(path, ".csv");
}

static bool check_output(const Arguments *arguments, Problems *problems) {
    const char *path = arguments_text(arguments, OPTION_OUTPUT);
    if (!is_csv(path) && !text_ends_with_folded(path, ".png")) {
        return problems_fail(problems, path, 0, "a heatmap is written as .png or .csv, or to - as CSV");
    }
    const char *const others[] = {arguments_text(arguments, OPTION_MAP),
                                  arguments_text(arguments, OPTION_EVENTS)};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (others[i] && !output_spares_file(path, others[i], problems)) return false;
    }
    for (size_t i = 0; i < arguments->files.count; i++) {
        if (!output_spares_file(path, arguments->files.items[i], problems)) return false;
    }
    return true;
}

static bool run(Gathering *gathering, const Arguments *arguments, Problems *problems) {
    const Share empty = {.heat = gathering->heat, .comparison = gathering->comparison};
    while (gathering->shares.count < platform_core_count()) {
        if (!ARRAY_PUSH(gathering->shares, empty)) return problems_out_of_memory(problems, NULL);
    }
    const BatchWork work = {.context = gathering, .measure = measure, .collect = collect};
    Heatmap heatmap = {0};
    if (!batch_run(arguments, &work, &heatmap.tally, problems) ||
        !merge_shares(gathering, &heatmap, problems) || !heatmap.first)
        return false;
    point_out_surprises(gathering, heatmap.first, problems);
    const char *path = arguments_text(arguments, OPTION_OUTPUT);
    return is_csv(path) ? heatmap_write_csv(&heatmap, path, problems)
                        : heatmap_write_png(&heatmap, arguments, problems);
}

Status command_heatmap(const Arguments *arguments, Problems *problems) {
    if (!analysis_options_check(arguments, problems) || !check_output(arguments, problems))
        return STATUS_USAGE;
    platform_catch_interrupts();
    const HeatOptions options = analysis_options_heat(arguments);
    Gathering gathering = {
        .heat = {.options = options},
        .comparison = {.key = arguments_text(arguments, OPTION_COMPARE), .options = options},
        .mix_maps = arguments_has(arguments, OPTION_MIX_MAPS)};
    const bool done = run(&gathering, arguments, problems);
    for (size_t i = 0; i < gathering.shares.count; i++) {
        heat_free(&gathering.shares.items[i].heat);
        comparison_free(&gathering.shares.items[i].comparison);
        match_close(&gathering.shares.items[i].first);
    }
    ARRAY_FREE(gathering.shares);
    comparison_free(&gathering.comparison);
    heat_free(&gathering.heat);
    return done ? STATUS_DONE : STATUS_FAILED;
}
