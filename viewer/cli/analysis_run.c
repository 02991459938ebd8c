#include "viewer/cli/analysis_run.h"

#include <stdio.h>

#include "formats/platform/platform.h"
#include "viewer/analysis/batch/file_list.h"
#include "viewer/cli/analysis_options.h"
#include "viewer/cli/terminal.h"

/* Past the terminal's limit on warnings, because these say what the result rests on. */
static void tell(size_t count, const char *what, const char *name) {
    if (count == 0) return;
    char printable[256];
    text_copy_printable(printable, sizeof printable, name);
    fprintf(stderr, "trailback: left out %zu match%s %s%s\n", count, count == 1 ? "" : "es", what, printable);
}

static bool sum_up(const BatchOptions *options, const BatchTally *tally, Problems *problems) {
    tell(tally->misfits[MATCH_LACKS_EVENT], "with no event ", options->filter.align_event);
    tell(tally->misfits[MATCH_LACKS_FLOOR], "whose map has no floor ", options->filter.floor);
    tell(tally->untagged, "with no tag ", options->compared_tag);
    if (tally->counted + tally->unanswered == 0) {
        tell(tally->misfits[MATCH_LACKS_TAG], "that --tag does not let in", NULL);
        return problems_fail(problems, NULL, 0, "no match is left to count");
    }
    if (tally->counted > 0) census_explain(&tally->census, &options->filter, problems);
    if (tally->skipped > 0) {
        fprintf(stderr, "trailback: skipped %zu of %zu files; the result is from %zu\n", tally->skipped,
                options->path_count, tally->counted + tally->unanswered);
    }
    return true;
}

bool analysis_run_batch(const Arguments *arguments, const BatchWork *work, BatchTally *tally,
                        Problems *problems) {
    FileList files;
    const char *events = arguments_text(arguments, OPTION_EVENTS);
    if (!file_list_expand(&files, arguments->files.items, arguments->files.count, events, problems))
        return false;
    BatchOptions options = {.paths = files.paths.items,
                            .path_count = files.paths.count,
                            .match = arguments_match_options(arguments),
                            .filter = analysis_options_filter(arguments),
                            .compared_tag = arguments_text(arguments, OPTION_COMPARE),
                            .output = arguments_text(arguments, OPTION_OUTPUT),
                            .query = arguments_query(arguments)};
    ProgressBar bar;
    options.match.load.progress = progress_bar_start(&bar, "Reading matches");
    const bool ran =
        file_list_is_spared(&files, options.output, problems) && batch_run(&options, work, tally, problems);
    progress_bar_finish(&bar);
    const bool has_result = ran && sum_up(&options, tally, problems);
    file_list_free(&files);
    return has_result;
}

bool analysis_has_many(const Arguments *arguments) {
    return arguments->files.count > 1 || platform_file_facts(arguments->files.items[0]).kind == FILE_FOLDER;
}
