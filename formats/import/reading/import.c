/* Reads a log as its names suggest, and settles a flaw: by a clear rival, by the user's word, or by stopping.
 */
#include "formats/import/reading/import.h"

#include "formats/import/reading/advice.h"

typedef struct {
    Reading reading;
    const ImportOptions *asked;
    Advice advice;
    ImportFlags taken_flags;
    ImportOptions taken;
    TextBuffer remark, warning;
    int64_t warning_line;
    size_t errors_before;
} Import;

static bool stop(Import *import) {
    RowSource *rows = reading_flawed_rows(&import->reading);
    const Flaw *flaw = &rows->flaw;
    TextBuffer text = {0};
    buffer_add(&text, "; ");
    if (import->advice.count > 0) {
        advice_spell(&text, &import->advice);
    } else {
        buffer_add(&text, "this shape is not understood, since no other reading passes the check");
        const ColumnList columns = row_source_list_columns(rows);
        if (rows->columns.count > 0 && !strstr(flaw->cause, columns.text)) {
            buffer_add(&text, "; the columns are ");
            buffer_add(&text, columns.text);
        }
    }
    const ColumnList unused = log_list_unused(&import->reading.log);
    if (unused.text[0] && flaw->kind != FLAW_NO_POSITION && !flaw->is_of_events) {
        buffer_add(&text, "; positions left unused: ");
        buffer_add(&text, unused.text);
    }
    row_source_fail(rows, flaw->line, "%s%s%s%s", flaw->cause, text.text ? text.text : "",
                    flaw->hint ? "; " : "", flaw->hint ? flaw->hint : "");
    buffer_free(&text);
    return false;
}

/* Whether the flaw, or the best answer to it, is about a column that the user has named. */
static bool goes_against_user(const Import *import) {
    const ImportFlags asked = import_flags_of(import->asked);
    const FlawKind kind = reading_flaw(&import->reading)->kind;
    if ((kind == FLAW_TWO_PLACES || kind == FLAW_ROUGH) && asked.roles[ROLE_ID].text[0]) return true;
    if (import->advice.count == 0)
        return flaw_is_suspicion(kind) && kind != FLAW_LEAPS &&
               (import->asked->columns || import->reading.log.plan.time == NO_COLUMN);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (asked.roles[role].text[0] &&
            !text_equal(asked.roles[role].text, import->advice.answers[0].rival.flags.roles[role].text))
            return true;
    }
    return false;
}

static void obey_with_warning(Import *import) {
    const Flaw *flaw = reading_flaw(&import->reading);
    import->warning_line = flaw->line;
    buffer_add(&import->warning, flaw->cause);
    buffer_add(&import->warning, import->advice.count > 0 ? "; it was read as asked, but to mend that, "
                                                          : "; it was read as asked");
    if (import->advice.count > 0) advice_spell(&import->warning, &import->advice);
}

/* The whole log may yet have a flaw that the sample lacked. */
static bool take_rival(Import *import) {
    import->taken_flags = import->advice.answers[0].rival.flags;
    import->taken = import_flags_apply(&import->taken_flags, import->asked);
    buffer_add(&import->remark, "its names suggest other columns, but it reads better as with");
    import_flags_spell(&import->remark, &import->taken_flags);
    import->asked = &import->taken;
    return reading_redo(&import->reading, &import->taken);
}

/* `was_examined` says whether the reading got as far as the check. True if it can be finished. */
static bool settle(Import *import, bool was_examined, bool may_take) {
    RowSource *rows = &import->reading.rows;
    const Flaw *flaw = reading_flaw(&import->reading);
    const FlawKind kind = flaw->kind;
    if (kind == FLAW_NONE) return was_examined;
    /* The check may have noted a flaw just before something else failed. */
    if (rows->problems->counts[SEVERITY_ERROR] > import->errors_before) return false;
    if (!advice_seek(&import->advice, rows->source, import->asked, flaw, rows->progress, rows->problems))
        return false;
    if (goes_against_user(import)) {
        if (!was_examined || (kind != FLAW_TWO_PLACES && !flaw_is_suspicion(kind))) return stop(import);
        obey_with_warning(import);
        return true;
    }
    if (import->advice.is_clear && may_take && !import->asked->no_inference)
        return settle(import, take_rival(import), false);
    if (import->advice.count > 0 || !flaw_is_suspicion(kind)) return stop(import);
    if (kind == FLAW_ROUGH)
        buffer_add(&import->remark,
                   import->remark.text ? "; its paths are not smooth" : "its paths are not smooth");
    return true;
}

bool import_log(Source *source, const ImportOptions *options, size_t max_samples, RecordSink sink,
                Progress progress, Problems *problems, bool *is_whole) {
    Import *import = calloc(1, sizeof *import);
    if (!import) return problems_out_of_memory(problems, source_name(source));
    const Log *log = &import->reading.log;
    const size_t warnings_before = problems->counts[SEVERITY_WARNING];
    import->asked = options;
    import->errors_before = problems->counts[SEVERITY_ERROR];
    const bool good =
        settle(import, reading_open(&import->reading, source, options, max_samples, progress, problems),
               true) &&
        (reading_finish(&import->reading) || settle(import, false, false)) && log_emit(log, sink);
    if (good) {
        log_summarize(log, import->remark.text ? import->remark.text : "");
        *is_whole = problems->counts[SEVERITY_WARNING] == warnings_before;
        log_warn_of_omissions(log);
        if (import->warning.text)
            problems_warn(problems, source_name(source), import->warning_line, "%s", import->warning.text);
    }
    reading_close(&import->reading);
    source_set_encoding(source, options->encoding);
    buffer_free(&import->remark);
    buffer_free(&import->warning);
    free(import);
    return good;
}
