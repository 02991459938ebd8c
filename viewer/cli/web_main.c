/* Where the viewer starts in a browser. It takes the window's own command line, from the page. */
#include <string.h>

#include "formats/platform/web/browser.h"
#include "viewer/cli/playback_options.h"
#include "viewer/web/web_host.h"

/* `text` has a NUL after each word, and then one more. Returns NULL, or else why the viewer cannot start.
 * What it allocates lasts as long as the page. */
const char *TO_BROWSER(web_main)(const char *text) {
    static CommandLine line;
    static Arguments arguments;
    static Problems problems;
    for (const char *word = text; *word; word += strlen(word) + 1) command_line_add(&line, word);
    if (!arguments_parse(&arguments, FOR_VIEW, (int32_t)line.words.count, (char *const *)line.words.items,
                         &problems))
        return problems.first[SEVERITY_ERROR];
    AppOptions options = playback_options_app(&arguments);
    const bool started = !line.failed && web_start(&options, arguments.files.items, arguments.files.count);
    return started ? NULL : "out of memory";
}
