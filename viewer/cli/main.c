#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "formats/json/shell_words.h"
#include "formats/platform/platform.h"
#include "maps/load/zones_load.h"
#include "viewer/cli/commands.h"
#include "viewer/cli/terminal.h"

#define ANY_NUMBER SIZE_MAX

typedef struct {
    const char *name, *operands;
    CommandBit bit;
    size_t least_files, most_files;
    Status (*run)(const Arguments *arguments, Problems *problems);
    const char *help;
} Command;

/* The first is the one that runs when no command is named. */
static const Command COMMANDS[] = {
    {"", "[FILE|DIR ...]", FOR_VIEW, 0, ANY_NUMBER, command_view,
     "Open the window. Several files play together; a folder, or nothing, opens the library."},
    {"info", "FILE [--json]", FOR_INFO, 1, 1, command_info, "Say what is in a replay."},
    {"query", "FILE --at T", FOR_QUERY, 1, 1, command_query, "Print the world at one moment, as JSON."},
    {"check", "FILE...", FOR_CHECK, 1, ANY_NUMBER, command_check,
     "List every departure from the format, by line; exit with 1 if there is any."},
    {"convert", "IN -o OUT", FOR_CONVERT, 1, 1, command_convert,
     "Write .json, .json.gz or .csv. Also repairs, and trims with --from and --to."},
    {"render", "FILE... -o OUT", FOR_RENDER, 1, ANY_NUMBER, command_render,
     "Draw a .png, .mp4, .webm or .gif, or PPM frames to -. Needs no display."},
    {"share", "FILE|DIR... -o OUT", FOR_SHARE, 1, ANY_NUMBER, command_share,
     "Write one .html page that plays the matches in any browser, on a phone too."},
    {"find", "QUERY FILE|DIR... [--json|--csv]", FOR_FIND, 1, ANY_NUMBER, command_find,
     "List the moments that answer a query, such as 'on:death in:Vault' or 'health<30 for>=2'."},
    {"heatmap", "FILE|DIR... -o OUT", FOR_HEATMAP, 1, ANY_NUMBER, command_heatmap,
     "Show where time was spent or events happened, as .png or .csv."},
    {"report", "FILE|DIR... [--json]", FOR_REPORT, 1, ANY_NUMBER, command_report,
     "List close calls, areas, distances and findings."},
};

static const Command *find_command(const char *name) {
    for (size_t i = 1; i < COUNT_OF(COMMANDS); i++) {
        if (text_equal(name, COMMANDS[i].name)) return &COMMANDS[i];
    }
    return &COMMANDS[0];
}

static const char *gap_after(const Command *command) {
    return command->name[0] ? " " : "";
}

static void print_help(const Command *command) {
    printf("Usage: trailback %s%s%s [OPTION...]\n\n%s\n", command->name, gap_after(command),
           command->operands, command->help);
    puts("A FILE is a replay, a position log such as a CSV table, or - for standard input.");
    if (command == COMMANDS) {
        puts("\nCommands, each with its own --help:");
        for (size_t i = 1; i < COUNT_OF(COMMANDS); i++)
            printf("  %-9s%s\n", COMMANDS[i].name, COMMANDS[i].help);
    }
    puts("\nOptions:");
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Option *option = option_get(id);
        char spelled[48];
        text_format(spelled, sizeof spelled, "--%s %s", option->name,
                    option->placeholder ? option->placeholder : "");
        if (option->commands & command->bit) printf("  %-27s%s\n", spelled, option_help(option).text);
    }
    printf("  %-27s%s\n", "--help, --version", "this text; the version");
}

static bool check_operands(const Command *command, const Arguments *arguments, Problems *problems) {
    const size_t count = arguments->files.count;
    if (count < command->least_files)
        return problems_fail(problems, NULL, 0, "%s needs a file", command->name);
    if (count > command->most_files) {
        return problems_fail(problems, NULL, 0, "%s takes one file, not %zu", command->name, count);
    }
    if ((option_get(OPTION_OUTPUT)->commands & command->bit) && !arguments_has(arguments, OPTION_OUTPUT)) {
        return problems_fail(problems, NULL, 0, "%s needs -o OUT", command->name);
    }
    return true;
}

/* Once, and not for each match. The window makes the file if there is none. */
static bool can_read_zones(const Command *command, const Arguments *arguments, Problems *problems) {
    const char *path = arguments_text(arguments, OPTION_ZONES);
    if (!path || (command->bit == FOR_VIEW && !platform_file_exists(path))) return true;
    Zones zones = {0};
    Problems own = {0};
    const bool was_read = zones_load(&zones, path, &own);
    zones_free(&zones);
    return was_read || problems_fail(problems, NULL, 0, "%s", own.first[SEVERITY_ERROR]);
}

static Status run(const Command *command, int32_t count, char *const *words, Problems *problems) {
    if (count > 0 && text_equal(words[0], "--version")) {
        puts("trailback " TRAILBACK_PROGRAM_VERSION);
        return STATUS_DONE;
    }
    Arguments arguments;
    Status status = STATUS_USAGE;
    const bool parsed = arguments_parse(&arguments, command->bit, count, words, problems);
    if (parsed && arguments.wants_help) {
        print_help(command);
        status = STATUS_DONE;
    } else if (parsed && check_operands(command, &arguments, problems)) {
        status = can_read_zones(command, &arguments, problems) ? command->run(&arguments, problems)
                                                               : STATUS_FAILED;
    }
    arguments_free(&arguments);
    return status;
}

int main(int argc, char **argv) {
    for (int32_t i = 1; PLATFORM_IS_WINDOWS && i < argc; i++) shell_unescape_for_windows(argv[i]);
    const Command *command = find_command(argc > 1 ? argv[1] : "");
    const int32_t skipped = command == COMMANDS ? 1 : 2;
    Problems problems;
    terminal_listen(&problems);
    Status status = run(command, argc - skipped, argv + skipped, &problems);
    if (status == STATUS_USAGE)
        fprintf(stderr, "See `trailback %s%s--help`.\n", command->name, gap_after(command));
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == STATUS_DONE) {
        problems_fail(&problems, "standard output", 0, "cannot write it: %s", strerror(errno));
        status = STATUS_FAILED;
    }
    terminal_finish(&problems);
    return (int)status;
}
