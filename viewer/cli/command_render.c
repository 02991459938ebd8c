#include "viewer/cli/commands.h"

#include "viewer/analysis/batch/file_list.h"
#include "viewer/cli/analysis_options.h"
#include "viewer/cli/analysis_run.h"
#include "viewer/cli/playback_options.h"
#include "viewer/cli/terminal.h"
#include "viewer/export/video_export.h"

#define USUAL_WIDTH 1280
#define USUAL_HEIGHT 720
#define USUAL_FPS 30

/* A bare picture takes the map's own shape, and a map drawn alone its art's own size. */
static ExportOptions export_options(const Arguments *arguments, const Viewing *viewing) {
    ExportOptions options = {USUAL_WIDTH,
                             USUAL_HEIGHT,
                             arguments_number(arguments, OPTION_FPS, USUAL_FPS),
                             arguments_number(arguments, OPTION_UI_SCALE, 0),
                             arguments_has(arguments, OPTION_BARE),
                             arguments_has(arguments, OPTION_NO_MARKUP)};
    if (options.bare && viewing->is_map_alone) {
        const double shape = box_width(viewing->match.bounds) / box_height(viewing->match.bounds);
        options.width = (int32_t)clamp(round(USUAL_WIDTH * shape), 1, USUAL_WIDTH);
        options.height = (int32_t)clamp(round(USUAL_WIDTH / shape), 1, USUAL_WIDTH);
        map_assets_art_size(&viewing->assets, &options.width, &options.height);
    }
    arguments_size(arguments, &options.width, &options.height);
    return options;
}

/* A still shows --at, else the end. A video starts at --at; a stream given nothing but --at is that one
 * frame. */
static Opening opening_for(const Arguments *arguments, ExportKind kind) {
    Opening opening = playback_options_opening(arguments);
    if (kind == EXPORT_PNG && !opening.has_at) {
        opening.has_at = true;
        opening.at = opening.has_to ? opening.to : MILLIS_FOREVER;
    } else if (kind != EXPORT_PNG && opening.has_at && !opening.has_from) {
        opening.has_from = true;
        opening.from = opening.at;
        if (kind == EXPORT_STREAM && !opening.has_to && opening.recap_s == 0) {
            opening.has_to = true;
            opening.to = opening.at;
        }
    }
    return opening;
}

static bool export_viewing(const Arguments *arguments, Viewing *viewing, const char *path,
                           Problems *problems) {
    const Opening opening = opening_for(arguments, export_kind(path));
    const ExportOptions options = export_options(arguments, viewing);
    if (!opening_apply(&opening, viewing, (Progress){0}, problems)) return false;
    ProgressBar bar;
    platform_catch_interrupts();
    const bool exported =
        video_export(viewing, &options, path, progress_bar_start(&bar, "Rendering"), problems);
    progress_bar_finish(&bar);
    return exported;
}

/* A still is of the first moment, or of them all together, unless --at gives a time in the reel. */
static bool export_reel(const Arguments *arguments, ReelSource source, const FoundList *found,
                        Problems *problems) {
    const char *path = arguments_text(arguments, OPTION_OUTPUT);
    const Opening opening = playback_options_opening(arguments);
    Reel reel = {source, arguments_query(arguments), found, opening.before, .after = opening.after};
    const ExportOptions options = export_options(arguments, &reel.stage);
    bool going =
        found->count == 0 || reel_start(&reel, opening.together ? REEL_TOGETHER : REEL_IN_TURN, 0, problems);
    if (found->count == 0)
        problems_warn(problems, NULL, 0, "the search found no moments, and the picture says so");
    if (opening.together && found->count > OVERLAY_MOST_TRACES)
        problems_warn(problems, NULL, 0, "only the first %d of %zu moments are shown together",
                      OVERLAY_MOST_TRACES, found->count);
    if (going && found->count > 0) {
        if (opening.speed > 0) playback_set_speed(&reel.stage.playback, opening.speed);
        if (opening.trail) view_parse_trail(&reel.stage.view, opening.trail);
        playback_seek(&reel.stage.playback, reel.zero);
        going = !opening.has_at || reel_seek(&reel, millis_to_seconds(opening.at), problems);
    }
    ProgressBar bar;
    platform_catch_interrupts();
    going =
        going && video_export_reel(&reel, &options, path, progress_bar_start(&bar, "Rendering"), problems);
    progress_bar_finish(&bar);
    reel_stop(&reel);
    return going;
}

static bool check_names(const Viewing *viewing, const Query *query, Problems *problems) {
    Vocabulary vocabulary = {0};
    QueryError error = {.message = "out of memory"};
    const bool knows_them =
        viewing_list_names(viewing, &vocabulary) && vocabulary_check(&vocabulary, query, &error);
    vocabulary_free(&vocabulary);
    return knows_them || problems_fail(problems, NULL, 0, "%s", error.message);
}

static bool search_and_export(const Arguments *arguments, const Viewing *viewing, Problems *problems) {
    const Filter filter = analysis_options_filter(arguments);
    FoundList found = {0};
    const bool done = (viewing_find(viewing, arguments_query(arguments), &filter, &found, (Progress){0}) ||
                       problems_out_of_memory(problems, NULL)) &&
                      export_reel(arguments, (ReelSource){.viewing = viewing}, &found, problems);
    found_list_free(&found);
    return done;
}

static bool plays_reel(const Arguments *arguments) {
    return arguments_query(arguments) && !playback_options_opening(arguments).shows_heat;
}

/* With every match open at once. */
static bool render_viewing(const Arguments *arguments, const char *path, Problems *problems) {
    FileList files = {0};
    Viewing viewing = {0};
    Notes notes = {0};
    ProgressBar bar;
    ViewingOptions options = playback_options_viewing(arguments);
    options.as_ghosts &= !plays_reel(arguments);
    options.defers_calls =
        export_kind(path) == EXPORT_PNG && playback_options_opening(arguments).recap_s == 0;
    options.match.load.progress = progress_bar_start(&bar, "Reading");
    bool done = file_list_expand(&files, arguments->files.items, arguments->files.count, NULL, problems) &&
                file_list_is_spared(&files, path, problems) &&
                viewing_open(&viewing, files.paths.items, files.paths.count, &options, problems);
    progress_bar_finish(&bar);
    if (done && viewing.sources.count == 0 && !arguments_has(arguments, OPTION_NO_MARKUP))
        match_open_markup(&viewing.match, &notes, problems);
    done = done && viewing_is_spared(&viewing, path, problems) &&
           (!arguments_query(arguments) || check_names(&viewing, arguments_query(arguments), problems)) &&
           (plays_reel(arguments) ? search_and_export(arguments, &viewing, problems)
                                  : export_viewing(arguments, &viewing, path, problems));
    viewing_close(&viewing);
    notes_free(&notes);
    file_list_free(&files);
    return done;
}

typedef struct {
    FoundList found;
    Names paths; /* of the matches that counted */
} Harvest;

static bool collect(void *context, const BatchItem *item, Problems *problems) {
    Harvest *harvest = context;
    const uint32_t match = names_add(&harvest->paths, item->path);
    bool kept = match != NO_INDEX;
    for (size_t i = 0; kept && i < item->found.count; i++) {
        Found moment = item->found.items[i];
        moment.match = match;
        kept = found_list_add(&harvest->found, moment);
    }
    return kept || problems_out_of_memory(problems, NULL);
}

/* Searches them all first, and then reads each again when its turn comes. */
static bool render_reel_of_many(const Arguments *arguments, Problems *problems) {
    Harvest harvest = {0};
    BatchTally tally;
    bool done = analysis_run_batch(
        arguments, &(BatchWork){&harvest, .collect = collect, .moments = MOMENTS_LISTED}, &tally, problems);
    ReelSource source = {.paths = harvest.paths.list.items,
                         .path_count = harvest.paths.list.count,
                         .options = arguments_match_options(arguments)};
    source.options.mends_may_miss = true;
    if (!arguments_has(arguments, OPTION_NO_MARKUP))
        source.notes = calloc(source.path_count + 1, sizeof *source.notes);
    done = done && export_reel(arguments, source, &harvest.found, problems);
    for (size_t i = 0; source.notes && i < source.path_count; i++) notes_free(&source.notes[i]);
    free(source.notes);
    found_list_free(&harvest.found);
    names_free(&harvest.paths);
    return done;
}

/* A reel frames and times each moment itself. */
static bool check_reel_options(const Arguments *arguments, Problems *problems) {
    static const OptionId IDLE[] = {OPTION_RECAP, OPTION_CALM,    OPTION_CAMERA,  OPTION_ZOOM,
                                    OPTION_PAN,   OPTION_LOOK_AT, OPTION_COLOR_BY};
    for (size_t i = 0; plays_reel(arguments) && i < COUNT_OF(IDLE); i++) {
        if (arguments_has(arguments, IDLE[i]))
            return problems_fail(problems, NULL, 0, "--%s does not apply to the reel that --find makes",
                                 option_get(IDLE[i])->name);
    }
    return true;
}

Status command_render(const Arguments *arguments, Problems *problems) {
    const char *path = arguments_text(arguments, OPTION_OUTPUT);
    if (export_kind(path) == EXPORT_UNKNOWN) {
        problems_fail(problems, path, 0, "render writes .png, .mp4, .webm or .gif, or PPM frames to -");
        return STATUS_USAGE;
    }
    if (export_kind(path) == EXPORT_STREAM && platform_is_terminal(stdout)) {
        problems_fail(problems, NULL, 0, "PPM frames are binary; send them to a pipe or a file");
        return STATUS_USAGE;
    }
    if (!analysis_options_check(arguments, problems) || !check_reel_options(arguments, problems))
        return STATUS_USAGE;
    const bool done = plays_reel(arguments) && analysis_has_many(arguments)
                          ? render_reel_of_many(arguments, problems)
                          : render_viewing(arguments, path, problems);
    return done ? STATUS_DONE : STATUS_FAILED;
}
