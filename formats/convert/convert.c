#include "formats/convert/convert.h"

#include "formats/convert/clip_notes.h"
#include "formats/convert/csv_writer.h"
#include "formats/convert/icon_reference.h"
#include "formats/convert/map_reference.h"
#include "formats/convert/mend_filter.h"
#include "formats/convert/original.h"
#include "formats/convert/replay_writer.h"
#include "formats/convert/started.h"
#include "formats/convert/trim.h"

/* Gives the writer the output's header in place of the input's, and icons that are found from its folder. */
typedef struct {
    ReplayHeader header;
    Path map;
    char *map_object;
    Started started;
    FolderChange folders;
    IconRenamer *rename_icon;
    void *icon_context;
    RecordSink writer;
    Problems *problems;
} Rewrite;

bool convert_choose_format(ConvertOptions *options) {
    const char *name = options->output;
    options->gzip = text_ends_with_folded(name, ".json.gz") || text_ends_with_folded(name, ".csv.gz");
    options->as_csv = text_ends_with_folded(name, ".csv") || text_ends_with_folded(name, ".csv.gz");
    return options->gzip || options->as_csv || text_ends_with_folded(name, ".json") ||
           text_equal(name, "-") || platform_file_facts(name).kind == FILE_SPECIAL;
}

static bool rewrite_map(Rewrite *rewrite, const ConvertOptions *options) {
    ReplayHeader *header = &rewrite->header;
    const FolderChange change = {options->map ? path_from(".") : rewrite->folders.from, rewrite->folders.to};
    const char *named = options->map ? options->map : header->map;
    const char *object = options->map ? NULL : header->map_object;
    header->map = NULL;
    header->map_object = options->map_object;
    if (options->map_object || (!named && !object)) return true;
    if (!object && !options->map_bounds) {
        rewrite->map = map_reference_move(named, &change);
        header->map = rewrite->map.text;
        return true;
    }
    rewrite->map_object = object ? map_reference_move_object(object, &change)
                                 : map_reference_place_image(named, *options->map_bounds, &change);
    header->map_object = rewrite->map_object;
    return rewrite->map_object != NULL;
}

static void rewrite_for_trim(Rewrite *rewrite, Millis from, const char *input, Problems *problems) {
    ReplayHeader *header = &rewrite->header;
    header->id = NULL;
    if (header->tail_from_s > 0) header->tail_from_s += millis_to_seconds(from);
    if (!header->started || from == 0) return;
    const bool shifted = started_shift(header->started, from, &rewrite->started);
    header->started = shifted ? rewrite->started.text : NULL;
    if (!shifted)
        problems_warn(problems, input, 0, "left out `started`, which is not an ISO 8601 date and time");
}

static bool begin_rewritten(void *context, const ReplayHeader *as_read) {
    (void)as_read;
    Rewrite *rewrite = context;
    return rewrite->writer.begin(rewrite->writer.context, &rewrite->header);
}

static Path move_icon(void *folders, const char *icon) {
    return icon_reference_move(icon, folders);
}

static bool pass_record(void *context, const Record *record) {
    const Rewrite *rewrite = context;
    return icon_reference_pass(record, rewrite->rename_icon, rewrite->icon_context, rewrite->writer,
                               rewrite->problems);
}

static bool is_in_place(const Source *source, const ConvertOptions *options) {
    return !text_equal(options->output, "-") && source_is_file(source, options->output);
}

static bool may_overwrite(const Source *source, const LoadOutcome *outcome, const ConvertOptions *options,
                          Problems *problems) {
    if (!is_in_place(source, options)) return true;
    if (!outcome->is_replay || options->as_csv) {
        return problems_fail(
            problems, options->output, 0,
            "converting this in place would lose what the new form cannot hold; give -o another name");
    }
    if (source_has_changed(source)) {
        return problems_fail(problems, options->output, 0, "it is still being written; give -o another name");
    }
    return outcome->damage_count == 0 ||
           problems_fail(problems, options->output, 0,
                         "converting in place would drop its damaged records for good; give -o another name");
}

bool convert_check_range(const Replay *replay, const ConvertOptions *options, const char *input,
                         Problems *problems) {
    if (!options->trims || (options->from <= replay->duration && options->to >= 0)) return true;
    return problems_fail(problems, input, 0, "the range lies outside the match, which lasts %s",
                         millis_format(replay->duration, 3).text);
}

static bool pour(Source *source, const Replay *replay, const ConvertOptions *options, RecordSink sink,
                 Problems *problems) {
    Trim trim = {replay, millis_max(options->from, 0), millis_min(options->to, replay->duration), sink,
                 .problems = problems};
    Problems errors_only = problems_errors_only(problems);
    MendFilter mends = {replay, options->mending, options->trims ? trim_sink(&trim) : sink,
                        .problems = problems, .renames_teams = options->as_csv};
    LoadOutcome outcome;
    const bool poured =
        load_records(source, &options->load, options->mending ? mend_filter_sink(&mends) : mends.sink,
                     &outcome, &errors_only) &&
        (!options->trims || trim_finish(&trim)) && may_overwrite(source, &outcome, options, problems);
    mend_filter_free(&mends);
    trim_free(&trim);
    return poured;
}

/* Puts the output in place, with whatever has to be kept or taken along. */
static bool commit(ConvertOutput *output, Source *source, const Replay *replay, const ConvertOptions *options,
                   Problems *problems) {
    const bool replaces_own_map = options->map && replay->header.map_object;
    const bool keeps_original =
        is_in_place(source, options) && (options->trims || replaces_own_map || options->mending);
    Path original;
    if (keeps_original && !original_keep(options->output, &original, problems)) return false;
    if (is_in_place(source, options)) source_let_go(source);
    if (!convert_output_commit(output)) {
        if (keeps_original) original_discard(&original);
        return false;
    }
    if (keeps_original) {
        problems_note(problems, options->output, 0, "the whole original is kept as %s", original.text);
    }

    const bool is_file =
        !text_equal(options->output, "-") && platform_file_facts(options->output).kind == FILE_REGULAR;
    if (!options->trims || !is_file) return true;
    const bool is_piped = text_equal(source_name(source), SOURCE_STANDARD_INPUT);
    const ClipNotes notes = {.match_path = is_piped && keeps_original ? original.text : source_name(source),
                             .match_id = replay->header.id,
                             .clip_path = options->output,
                             .from = millis_max(options->from, 0),
                             .to = options->to,
                             .old_notes_are_kept = keeps_original};
    return clip_notes_write(&notes, problems);
}

bool convert_source(Source *source, const Replay *replay, const ConvertOptions *options, Problems *problems) {
    const char *input = source_name(source);
    if (!convert_check_range(replay, options, input, problems)) return false;
    ConvertOutput output = {.path = options->output, .gzip = options->gzip, .problems = problems};
    CsvWriter csv = {.output = &output, .flat_axes = replay->flat_axes};
    ReplayWriter json = {.output = &output, .flat_axes = replay->flat_axes};
    const bool is_stream = platform_file_facts(options->output).kind == FILE_SPECIAL;
    Rewrite rewrite = {
        replay->header, .folders = {path_folder(input), path_folder(is_stream ? "." : options->output)},
        .writer = options->as_csv ? csv_writer_sink(&csv) : replay_writer_sink(&json), .problems = problems};
    rewrite.rename_icon = move_icon;
    rewrite.icon_context = &rewrite.folders;
    if (options->axes != AXES_UNSTATED) rewrite.header.axes = options->axes;
    if (options->trims && !options->as_csv)
        rewrite_for_trim(&rewrite, millis_max(options->from, 0), input, problems);

    bool done = (rewrite_map(&rewrite, options) || problems_out_of_memory(problems, input)) &&
                pour(source, replay, options, (RecordSink){begin_rewritten, pass_record, .context = &rewrite},
                     problems);
    if (done && !options->as_csv) replay_writer_finish(&json);
    done = done && commit(&output, source, replay, options, problems);
    free(rewrite.map_object);
    csv_writer_free(&csv);
    convert_output_close(&output);
    return done;
}

bool convert_repack(Source *source, const Replay *replay, const Repacking *repacking, ConvertOutput *output) {
    ReplayWriter json = {.output = output, .flat_axes = replay->flat_axes};
    Rewrite rewrite = {repacking->header, .rename_icon = repacking->rename_icon,
                       .icon_context = repacking->icon_context, .writer = replay_writer_sink(&json),
                       .problems = output->problems};
    const ConvertOptions options = {.output = "-", .load = repacking->load};
    if (!pour(source, replay, &options, (RecordSink){begin_rewritten, pass_record, .context = &rewrite},
              output->problems))
        return false;
    replay_writer_finish(&json);
    return true;
}
