#include <stdio.h>
#include <string.h>

#include "formats/platform/platform.h"
#include "formats/replay/notes_document.h"
#include "maps/load/map_load.h"
#include "viewer/cli/commands.h"
#include "viewer/cli/icon_check.h"

/* The list of departures is this command's output. Notes and errors go where they always do. */
static void list_problem(void *context, Severity severity, const char *message) {
    if (severity == SEVERITY_DEPARTURE || severity == SEVERITY_WARNING) {
        puts(message);
    } else {
        fflush(stdout);
        problems_add(context, severity, NULL, 0, "%s", message);
    }
}

static bool check_notes(Source *source, Problems *problems) {
    NotesDocument document;
    const bool was_read = notes_document_read(&document, source, problems);
    notes_document_free(&document);
    return was_read;
}

static bool check_map(Source *source, const char *path, const MatchOptions *options, Problems *problems) {
    Map map = {0};
    bool loaded = false;
    if (platform_file_facts(path).kind == FILE_REGULAR) {
        /* A bare word would be taken for the name of a built-in map. */
        char file[LIMIT_PATH_BYTES + 2];
        text_format(file, sizeof file, "%s%s", strpbrk(path, "./") ? "" : "./", path);
        loaded = map_load(&map, file, NULL, options->has_map_bounds ? &options->map_bounds : NULL, problems);
    } else {
        size_t length = 0;
        char *text = source_read_all(source, LIMIT_DOCUMENT_BYTES, &length);
        loaded = text && map_load_text(&map, text, source_name(source), problems);
        free(text);
    }
    map_free(&map);
    return loaded;
}

static bool check_match(Source *source, const MatchOptions *options, Problems *problems) {
    Match match;
    const bool opened = match_open_source(&match, source, options, problems);
    if (opened) icon_check(&match, source, problems);
    match_close(&match);
    return opened;
}

static bool check_source(Source *source, const char *path, const MatchOptions *options, Problems *problems) {
    const Content content = load_identify(source);
    if (content == CONTENT_NOTES) return check_notes(source, problems);
    const bool is_map = content == CONTENT_MAP || (content == CONTENT_OTHER && map_recognize(source));
    return is_map ? check_map(source, path, options, problems) : check_match(source, options, problems);
}

static bool check_file(const char *path, const MatchOptions *options, Problems *problems) {
    Problems found = {.listener = list_problem, .context = problems};
    Source *source = source_open(path, &found);
    const bool was_read = source && check_source(source, path, options, &found);
    const size_t departures = found.counts[SEVERITY_DEPARTURE] + found.counts[SEVERITY_WARNING];
    if (was_read) {
        char name[LIMIT_PATH_BYTES];
        text_copy_printable(name, sizeof name, source_name(source));
        if (departures == 0) printf("%s: ok\n", name);
        if (departures > 0) {
            problems_fail(&found, source_name(source), 0, "%zu departure%s from the format", departures,
                          departures == 1 ? "" : "s");
        }
    }
    source_close(source);
    return was_read && departures == 0;
}

Status command_check(const Arguments *arguments, Problems *problems) {
    const MatchOptions options = arguments_match_options(arguments);
    bool all_good = true;
    for (size_t i = 0; i < arguments->files.count; i++) {
        all_good &= check_file(arguments->files.items[i], &options, problems);
    }
    return all_good ? STATUS_DONE : STATUS_FAILED;
}
