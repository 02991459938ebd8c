#include "viewer/cli/commands.h"

#include "viewer/analysis/batch/file_list.h"
#include "viewer/cli/analysis_options.h"
#include "viewer/cli/playback_options.h"
#include "viewer/desk/reopen.h"
#include "viewer/window/window.h"

/* The options without which a copied command would open something else, but for those that the window can
 * change. */
static void write_reading_flags(TextBuffer *flags, const Arguments *arguments) {
    for (size_t i = 0; i < arguments->options.count; i++) {
        const GivenOption given = arguments->options.items[i];
        const Option *option = option_get(given.id);
        if (!(option->flags & OPTION_IS_COPIED)) continue;
        char name[32];
        text_format(name, sizeof name, "--%s", option->name);
        shell_write_word(flags, name);
        if (option->placeholder)
            shell_write_word(flags, option->flags & OPTION_IS_PATH ? platform_absolute_path(given.value).text
                                                                   : given.value);
    }
}

/* Said before looking for a display, since a mistyped name or command is the likelier fault. */
static bool check_exists(const Arguments *arguments, Problems *problems) {
    const char *path = arguments->files.items[0];
    if (arguments_has(arguments, OPTION_LIVE) || text_equal(path, "-") || platform_file_exists(path))
        return true;
    return problems_fail(problems, path, 0, "there is no such file or command; see `trailback --help`");
}

Status command_view(const Arguments *arguments, Problems *problems) {
    const bool is_live = arguments_has(arguments, OPTION_LIVE),
               is_browsing = playback_options_browse(arguments);
    if (!analysis_options_check(arguments, problems)) return STATUS_USAGE;
    if (is_live && !is_browsing &&
        (arguments->files.count > 1 || text_equal(arguments->files.items[0], "-"))) {
        problems_fail(problems, NULL, 0, "--live follows one file on disk");
        return STATUS_USAGE;
    }
    TextBuffer flags = {0};
    write_reading_flags(&flags, arguments);
    AppOptions options = playback_options_app(arguments);
    if (flags.text) options.flags = flags.text;
    WindowOptions window = {.scale = arguments_number(arguments, OPTION_UI_SCALE, 0)};
    arguments_size(arguments, &window.width, &window.height);

    FileList files = {0};
    bool done = false;
    if (is_browsing) {
        done = window_run(&window, &options, arguments->files.items, arguments->files.count, problems);
    } else if (check_exists(arguments, problems) &&
               file_list_expand(&files, arguments->files.items, arguments->files.count, NULL, problems)) {
        done = window_run(&window, &options, files.paths.items, files.paths.count, problems);
    }
    file_list_free(&files);
    buffer_free(&flags);
    return done ? STATUS_DONE : STATUS_FAILED;
}
