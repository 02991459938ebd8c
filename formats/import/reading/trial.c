#include "formats/import/reading/trial.h"

#include "formats/base/number.h"

#define SAMPLE_BYTES ((size_t)256 * 1024)

bool log_sample_take(LogSample *sample, Source *source, const ImportOptions *options, Problems *problems) {
    *sample = (LogSample){malloc(SAMPLE_BYTES), .base = *options, .is_decoded = options->encoding != NULL};
    sample->base.events_path = sample->base.states = NULL;
    if (!sample->bytes) return problems_out_of_memory(problems, source_name(source));
    source_set_encoding(source, options->encoding);
    if (!source_rewind(source)) return false;
    sample->size = source_read(source, sample->bytes, SAMPLE_BYTES);
    sample->is_whole = sample->size < SAMPLE_BYTES;
    /* JSON on one line may end anywhere, but half a row of a table would be misread. */
    for (size_t end = sample->size; !sample->is_whole && end > SAMPLE_BYTES / 2; end--) {
        if (sample->bytes[end - 1] != '\n' && sample->bytes[end - 1] != '\r') continue;
        sample->size = end;
        break;
    }
    if (source_failed(source)) return false;
    sample->source = source_open_memory(source_name(source), sample->bytes, sample->size, &sample->unheard);
    return sample->source || problems_out_of_memory(problems, source_name(source));
}

void log_sample_close(LogSample *sample) {
    source_close(sample->source);
    free(sample->bytes);
    sample->source = NULL;
    sample->bytes = NULL;
}

static size_t count_stray_events(const Log *log) {
    size_t count = 0;
    for (size_t i = 0; i < log->events.count; i++)
        count +=
            log->events.items[i].time < log->clock.earliest || log->events.items[i].time > log->clock.latest;
    return count;
}

void trial_run(Trial *trial, LogSample *sample, Source *whole, const ImportFlags *flags, Progress progress) {
    Reading *reading = &trial->reading;
    const Log *log = &reading->log;
    trial->flags = *flags;
    trial->problems = (Problems){0};
    trial->options = import_flags_apply(&trial->flags, &sample->base);
    if (sample->is_decoded && !whole) trial->options.encoding = NULL;
    const bool was_examined =
        reading_open(reading, whole ? whole : sample->source, &trial->options, 0, progress, &trial->problems);
    trial->flaw = *reading_flaw(reading);
    const bool was_read = was_examined && reading_finish(reading);
    if (was_examined && !was_read && (trial->flaw.kind == FLAW_NONE || flaw_is_suspicion(trial->flaw.kind)))
        trial->flaw = *reading_flaw(reading);
    /* Events are tried only once the log's own flaw, if it has one, has been settled. */
    if (trial->options.events_path) trial->flaw = reading->events.flaw;
    trial->outcome =
        (Outcome){was_read,
                  trial->flaw.kind,
                  log->entities.entries.count - log->counts.never_alive - log->counts.never_placed,
                  log->sightings.count - log->counts.replaced,
                  log->duration,
                  log->motion,
                  reading->rows.skipped.count,
                  (log->clock.latest - log->clock.earliest) * log->clock.unit_s,
                  log->events.count,
                  count_stray_events(log)};
}

void trial_close(Trial *trial) {
    reading_close(&trial->reading);
}

OutcomeText outcome_text(const Outcome *outcome) {
    OutcomeText text;
    text_format(text.text, sizeof text.text, "%zu %s over %s s", outcome->entity_count,
                outcome->entity_count == 1 ? "entity" : "entities",
                number_rounded(millis_to_seconds(outcome->duration), 2).text);
    if (outcome->event_count > 0)
        text_append(text.text, sizeof text.text, ", with %zu event%s", outcome->event_count,
                    outcome->event_count == 1 ? "" : "s");
    return text;
}
