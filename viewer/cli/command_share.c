#include "viewer/cli/commands.h"

#include "viewer/analysis/batch/file_list.h"
#include "viewer/cli/analysis_options.h"
#include "viewer/cli/playback_options.h"
#include "viewer/cli/terminal.h"
#include "viewer/export/share.h"

/* Options that say how to read a file, which `check` takes too, are spent in packing it. */
static bool is_for_the_page(OptionId id) {
    const Option *option = option_get(id);
    return (option->commands & FOR_VIEW) && !(option->commands & FOR_CHECK) && id != OPTION_ZONES;
}

static void list_page_options(CommandLine *line, const Arguments *arguments) {
    for (size_t i = 0; i < arguments->options.count; i++) {
        const GivenOption given = arguments->options.items[i];
        if (!is_for_the_page(given.id)) continue;
        char name[32];
        text_format(name, sizeof name, "--%s", option_get(given.id)->name);
        command_line_add(line, name);
        if (option_get(given.id)->placeholder) command_line_add(line, given.value);
    }
}

/* Whoever gets the page can do nothing about an option that does not fit, so those are tried here. */
static bool will_open(const Arguments *arguments, const FileList *files, Problems *problems) {
    const ViewingOptions options = playback_options_viewing(arguments);
    Opening opening = playback_options_opening(arguments);
    const bool joins = files->paths.count > 1 || options.as_ghosts;
    if (playback_options_browse(arguments) || (!joins && !opening.camera && !opening.floor)) return true;
    opening.shows_heat = false;
    Problems errors_only = problems_errors_only(problems);
    Viewing viewing;
    const bool opened =
        viewing_open(&viewing, files->paths.items, files->paths.count, &options, &errors_only) &&
        opening_apply(&opening, &viewing, (Progress){0}, &errors_only);
    viewing_close(&viewing);
    return opened;
}

static bool share(const Arguments *arguments, const FileList *files, Problems *problems) {
    CommandLine opening = {0};
    list_page_options(&opening, arguments);
    ShareOptions options = {{files->paths.items, files->paths.count, arguments_match_options(arguments),
                             analysis_options_filter(arguments),
                             .output = arguments_text(arguments, OPTION_OUTPUT),
                             .query = arguments_query(arguments)},
                            &opening,
                            .browses = playback_options_browse(arguments) && files->paths.count > 1,
                            .without_markup = arguments_has(arguments, OPTION_NO_MARKUP)};
    ProgressBar bar;
    platform_catch_interrupts();
    options.matches.match.load.progress = progress_bar_start(&bar, "Packing");
    const bool shared = share_matches(&options, problems);
    progress_bar_finish(&bar);
    command_line_free(&opening);
    return shared;
}

Status command_share(const Arguments *arguments, Problems *problems) {
    const char *path = arguments_text(arguments, OPTION_OUTPUT);
    if (!share_names_page(path)) {
        problems_fail(problems, path, 0, "share writes a page, whose name ends in .html");
        return STATUS_USAGE;
    }
    if (!analysis_options_check(arguments, problems)) return STATUS_USAGE;
    FileList files;
    const bool shared = file_list_expand(&files, arguments->files.items, arguments->files.count,
                                         arguments_text(arguments, OPTION_EVENTS), problems) &&
                        will_open(arguments, &files, problems) && share(arguments, &files, problems);
    file_list_free(&files);
    return shared ? STATUS_DONE : STATUS_FAILED;
}
