#include "viewer/cli/commands.h"

#include "viewer/analysis/batch/file_list.h"
#include "viewer/cli/analysis_options.h"
#include "viewer/cli/playback_options.h"
#include "viewer/cli/terminal.h"
#include "viewer/export/video_export.h"

#define USUAL_WIDTH 1280
#define USUAL_HEIGHT 720
#define USUAL_FPS 30

/* A bare picture takes the map's own shape, and a map drawn alone its art's own size. */
static ExportOptions export_options(const Arguments *arguments, const Viewing *viewing) {
    ExportOptions options = {USUAL_WIDTH, USUAL_HEIGHT, arguments_number(arguments, OPTION_FPS, USUAL_FPS),
                             arguments_number(arguments, OPTION_UI_SCALE, 0),
                             arguments_has(arguments, OPTION_BARE)};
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

static bool render(const Arguments *arguments, Viewing *viewing, const char *path, Problems *problems) {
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
    if (!analysis_options_check(arguments, problems)) return STATUS_USAGE;

    FileList files = {0};
    Viewing viewing = {0};
    ProgressBar bar;
    ViewingOptions options = playback_options_viewing(arguments);
    options.match.load.progress = progress_bar_start(&bar, "Reading");
    bool done = file_list_expand(&files, arguments->files.items, arguments->files.count, NULL, problems) &&
                file_list_is_spared(&files, path, problems) &&
                viewing_open(&viewing, files.paths.items, files.paths.count, &options, problems);
    progress_bar_finish(&bar);
    done = done && viewing_is_spared(&viewing, path, problems) && render(arguments, &viewing, path, problems);
    viewing_close(&viewing);
    file_list_free(&files);
    return done ? STATUS_DONE : STATUS_FAILED;
}
