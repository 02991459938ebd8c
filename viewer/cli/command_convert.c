#include "formats/convert/cast.h"
#include "formats/convert/convert.h"
#include "formats/platform/platform.h"
#include "maps/save/map_embed.h"
#include "maps/save/map_save.h"
#include "viewer/analysis/tables.h"
#include "viewer/cli/commands.h"
#include "viewer/cli/terminal.h"
#include "viewer/playback/output_guard.h"

static bool check_usage(const Arguments *arguments, ConvertOptions *options, Problems *problems) {
    if (!convert_choose_format(options)) {
        return problems_fail(problems, options->output, 0,
                             "the output's name must end in .json, .json.gz, .csv or .csv.gz, or be -");
    }
    if (arguments_has(arguments, OPTION_TABLE)) {
        if (text_ends_with_folded(options->output, ".json") ||
            text_ends_with_folded(options->output, ".json.gz"))
            return problems_fail(problems, options->output, 0, "--table writes .csv or .csv.gz, or CSV to -");
        options->as_csv = true;
    }
    return !options->as_csv || !arguments_has(arguments, OPTION_EMBED_MAP) ||
           problems_fail(problems, NULL, 0, "a CSV table cannot hold a map; leave out --embed-map");
}

/* NULL with an error. */
static char *embed_map(const Match *match, Problems *problems) {
    const ReplayHeader *header = &match->replay.header;
    const PlaneBox *bounds = match->options.has_map_bounds ? &match->options.map_bounds : NULL;
    if (match->options.map) return map_embed(match->options.map, NULL, bounds, problems);
    if (header->map_object) return map_embed_text(header->map_object, match->path.text, problems);
    if (header->map) return map_embed(header->map, match->path.text, bounds, problems);
    problems_fail(problems, match->path.text, 0, "it has no map to embed; name one with --map");
    return NULL;
}

static bool convert_match(Source *source, const Match *match, ConvertOptions options, bool embeds,
                          Problems *problems) {
    /* A level travels in the replay as it is. */
    const ReplayHeader *header = &match->replay.header;
    if (match->replay.level.count > 0 && !match->options.map && !header->map && !header->map_object)
        embeds = false;
    char *embedded = embeds ? embed_map(match, problems) : NULL;
    if (embeds && !embedded) return false;
    options.map_object = embedded;
    options.map = match->options.map;
    options.axes = match->options.axes;
    if (match->options.mends.count > 0) options.mending = &match->mending;
    if (match->options.has_map_bounds && map_bare_image(&match->map))
        options.map_bounds = &match->options.map_bounds;

    ProgressBar bar;
    platform_catch_interrupts();
    options.load = match->options.load;
    options.load.progress = progress_bar_start(&bar, "Converting");
    const bool converted = convert_source(source, &match->replay, &options, problems);
    progress_bar_finish(&bar);
    free(embedded);
    return converted;
}

static bool write_table(TableKind kind, const Match *match, const ConvertOptions *options,
                        Problems *problems) {
    ConvertOutput output = {.path = options->output, .gzip = options->gzip, .problems = problems};
    const TimeRange range = {millis_max(options->from, 0), options->to};
    const bool written = output_spares_match(options->output, match, problems) &&
                         convert_check_range(&match->replay, options, match->path.text, problems) &&
                         table_write(kind, &match->replay, range, &output);
    convert_output_close(&output);
    return written;
}

Status command_convert(const Arguments *arguments, Problems *problems) {
    ConvertOptions options = {
        .output = arguments_text(arguments, OPTION_OUTPUT),
        .trims = arguments_has(arguments, OPTION_FROM) || arguments_has(arguments, OPTION_TO),
        .from = arguments_time(arguments, OPTION_FROM, 0),
        .to = arguments_time(arguments, OPTION_TO, MILLIS_FOREVER),
    };
    if (!check_usage(arguments, &options, problems)) return STATUS_USAGE;
    MatchOptions match_options = arguments_match_options(arguments);
    const TableKind table = (TableKind)arguments_keyword(arguments, OPTION_TABLE);
    Match match = {0};
    Lookup cast = {0};
    Source *source = source_open(arguments->files.items[0], problems);
    const bool is_ready =
        source && (!options.trims || table != TABLE_POINTS ||
                   cast_find(&cast, source, &match_options.load, options.from, options.to) ||
                   problems_out_of_memory(problems, source_name(source)));
    if (cast.count > 0) match_options.load.cast = &cast;
    const bool converted =
        is_ready && match_open_source(&match, source, &match_options, problems) &&
        output_spares_companions(options.output, &match, problems) &&
        (table != TABLE_POINTS
             ? write_table(table, &match, &options, problems)
             : convert_match(source, &match, options, arguments_has(arguments, OPTION_EMBED_MAP), problems));
    match_close(&match);
    source_close(source);
    lookup_free(&cast);
    return converted ? STATUS_DONE : STATUS_FAILED;
}
