#include "formats/platform/platform.h"
#include "viewer/cli/analysis_options.h"
#include "viewer/cli/analysis_run.h"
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
} HeatTotals;

static bool measure(void *context, const BatchItem *item, Match *match, size_t worker, Problems *problems) {
    HeatTotals *totals = context;
    Share *share = &totals->shares.items[worker];
    if (item->is_measured_already) {
        /* Its heat is in, but it may yet be the first match, whose map is drawn. */
    } else if (!share->comparison.key) {
        if (!heat_add(&share->heat, match, item->progress, problems)) return false;
    } else {
        /* A third value is for `collect` to report, which meets the matches in order. */
        Problems ignored = {0};
        const bool has_group = comparison_group(&share->comparison, item->group, &ignored) != NO_INDEX;
        if (has_group && !comparison_add(&share->comparison, match, item->number, item->progress, problems))
            return false;
    }
    if (share->has_first || totals->has_first) return true;
    share->first = *match;
    share->first_number = item->number;
    share->has_first = true;
    *match = (Match){0};
    return true;
}

static bool collect(void *context, const BatchItem *item, Problems *problems) {
    HeatTotals *totals = context;
    if (!totals->has_first) {
        totals->has_first = true;
        totals->first_number = item->number;
        totals->first_map = item->map;
        totals->first_path = path_from(item->path);
        for (size_t i = 0; i < totals->shares.count; i++) {
            if (totals->shares.items[i].first_number != item->number)
                match_close(&totals->shares.items[i].first);
        }
    }
    if (!totals->mix_maps && !map_identity_equal(&totals->first_map, &item->map)) {
        return map_identity_refuse(&totals->first_map, totals->first_path.text, &item->map, item->path,
                                   problems);
    }
    return !totals->comparison.key ||
           comparison_group(&totals->comparison, item->group, problems) != NO_INDEX;
}

static bool merge_shares(HeatTotals *totals, Heatmap *heatmap, Problems *problems) {
    for (size_t i = 0; i < totals->shares.count; i++) {
        const Share *share = &totals->shares.items[i];
        if (share->has_first && share->first_number == totals->first_number) heatmap->first = &share->first;
        if (!heat_merge(&totals->heat, &share->heat, problems) ||
            !comparison_merge(&totals->comparison, &share->comparison, problems)) {
            return false;
        }
    }
    if (!totals->comparison.key) {
        heatmap->heat = &totals->heat;
        return true;
    }
    heatmap->comparison = &totals->comparison;
    return comparison_finish(&totals->comparison, problems);
}

static void point_out_surprises(const HeatTotals *totals, const Match *first, Problems *problems) {
    const HeatOptions *options = &totals->heat.options;
    const ComparisonGroup *groups = totals->comparison.groups;
    if (heat_total(&totals->heat) + heat_total(&groups[0].heat) + heat_total(&groups[1].heat) == 0) {
        if (options->query) {
            problems_warn(problems, NULL, 0, "the heat is empty: the search found no moment %s",
                          heat_is_of_routes(options) ? "that lasts" : "with a place");
        } else if (options->of == HEAT_OF_EVENT) {
            problems_warn(problems, NULL, 0,
                          "the heat is empty: no event %s with a place was counted; `trailback report` lists "
                          "the events",
                          options->event);
        } else if (options->of == HEAT_OF_DEATHS) {
            problems_warn(
                problems, NULL, 0,
                "the heat is empty: no death with a place was counted; `trailback report` lists the deaths");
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

static bool run(HeatTotals *totals, const Arguments *arguments, Problems *problems) {
    const Share empty = {.heat = totals->heat, .comparison = totals->comparison};
    while (totals->shares.count < platform_core_count()) {
        if (!ARRAY_PUSH(totals->shares, empty)) return problems_out_of_memory(problems, NULL);
    }
    const BatchWork work = {.context = totals, .measure = measure, .collect = collect};
    Heatmap heatmap = {0};
    if (!analysis_run_batch(arguments, &work, &heatmap.tally, problems) ||
        !merge_shares(totals, &heatmap, problems) || !heatmap.first)
        return false;
    point_out_surprises(totals, heatmap.first, problems);
    const char *path = arguments_text(arguments, OPTION_OUTPUT);
    return is_csv(path) ? heatmap_write_csv(&heatmap, path, problems)
                        : heatmap_write_png(&heatmap, arguments, problems);
}

Status command_heatmap(const Arguments *arguments, Problems *problems) {
    if (!analysis_options_check(arguments, problems) || !check_output(arguments, problems))
        return STATUS_USAGE;
    platform_catch_interrupts();
    const HeatOptions options = analysis_options_heat(arguments);
    HeatTotals totals = {.heat = {.options = options},
                         .comparison = {.key = arguments_text(arguments, OPTION_COMPARE),
                                        .pair = arguments_text(arguments, OPTION_PAIR),
                                        .options = options},
                         .mix_maps = arguments_has(arguments, OPTION_MIX_MAPS)};
    const bool done = run(&totals, arguments, problems);
    for (size_t i = 0; i < totals.shares.count; i++) {
        heat_free(&totals.shares.items[i].heat);
        comparison_free(&totals.shares.items[i].comparison);
        match_close(&totals.shares.items[i].first);
    }
    ARRAY_FREE(totals.shares);
    comparison_free(&totals.comparison);
    heat_free(&totals.heat);
    return done ? STATUS_DONE : STATUS_FAILED;
}
