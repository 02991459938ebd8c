#include "formats/import/reading/advice.h"

#define MOST_DEPTH 8
/* A flaw that lies beyond the sample has a few rivals tried on the whole log. */
#define MOST_WHOLE_TRIALS 6
#define LEAST_STEPS_TO_TAKE 8
#define MOST_STRAY_SHARE 0.25

typedef struct {
    Advice *advice;
    LogSample sample;
    Source *whole; /* or NULL */
    Progress progress;
    Trial *trial;
    Rivals rivals;
    const Flaw *flaw;
    Outcome asked;
    bool has_equal; /* to the best, that reads the log otherwise */
} Seeking;

/* It all lies along one axis. */
static bool is_flat(const Outcome *outcome) {
    const double *extents = outcome->motion.extents, across = greater(extents[1], extents[2]);
    return 10 * lesser(extents[0], across) < greater(extents[0], across);
}

/* Whether a rival does without the flaw by more than having too few steps to show it. */
static bool passes(const Outcome *rival, const Outcome *flawed) {
    const bool is_clean =
        rival->flaw == FLAW_NONE || (rival->flaw == FLAW_LEAPS && flawed->flaw != FLAW_LEAPS);
    const bool has_paths =
        rival->motion.step_count * 2 >= rival->motion.sighting_count || rival->motion.sighting_count <= 4;
    if (!rival->was_read || !is_clean || !has_paths) return false;
    if (flawed->flaw == FLAW_LEAPS) return rival->entity_count > flawed->entity_count;
    if (flawed->flaw == FLAW_FEW_ROWS) return rival->used_count > 2 * flawed->used_count;
    if (flawed->flaw == FLAW_ROUGH)
        return rival->motion.stride > 0 && 4 * rival->motion.stride < flawed->motion.stride;
    return true;
}

/* Any column that rises, such as a score, passes for a time if the rows between its steps are thrown away. */
static bool has_coarse_time(const Answer *answer) {
    return !answer->rival.keeps_columns &&
           answer->outcome.used_count * 2 < answer->outcome.motion.sighting_count;
}

/* Flags hold for both files, so those that mend the events must leave the log as it was. A rate that is only
 * assumed cannot be held to the log's span. */
static bool mends_events(const Answer *answer, const Outcome *asked) {
    const Outcome *rival = &answer->outcome;
    const bool keeps_log = rival->span_s == asked->span_s && rival->skipped_count == asked->skipped_count &&
                           rival->motion.extents[0] == asked->motion.extents[0];
    return rival->was_read && keeps_log && rival->event_count > 0 &&
           (answer->rival.assumes_rate ||
            (double)rival->stray_event_count <= MOST_STRAY_SHARE * (double)rival->event_count);
}

/* Cells that have shifted still read as numbers, so it takes more than the lack of a flaw to trust them. */
static bool rules_out_shifted_cells(const Outcome *rival) {
    return rival->flaw == FLAW_NONE && rival->skipped_count == 0 && !is_flat(rival) &&
           rival->motion.step_count >= LEAST_STEPS_TO_TAKE;
}

/* Positive if `p` is clearly the better, negative if `q` is. A reading that leaves rows out on purpose is not
 * the worse for it. */
static int32_t lead_of(const Answer *p, const Answer *q) {
    const Outcome *first = &p->outcome, *second = &q->outcome;
    if (p->rival.assumes_rate != q->rival.assumes_rate || p->rival.depth != q->rival.depth) return 0;
    const bool choose_alike = text_equal(p->rival.flags.where[0].text, q->rival.flags.where[0].text);
    if (choose_alike && first->used_count > 2 * second->used_count) return 1;
    if (choose_alike && second->used_count > 2 * first->used_count) return -1;
    if ((first->motion.stride > 0) != (second->motion.stride > 0)) return first->motion.stride > 0 ? 1 : -1;
    if (!choose_alike) return 0;
    if (is_flat(first) != is_flat(second)) return is_flat(first) ? -1 : 1;
    return 4 * first->motion.stride < second->motion.stride   ? 1
           : 4 * second->motion.stride < first->motion.stride ? -1
                                                              : 0;
}

static bool reads_alike(const Outcome *p, const Outcome *q) {
    return p->entity_count == q->entity_count && p->used_count == q->used_count &&
           p->duration == q->duration && p->motion.stride == q->motion.stride &&
           p->motion.extents[0] == q->motion.extents[0];
}

/* Two answers that differ in what the numbers mean are different, however alike they look. */
static void keep_answer(Seeking *seeking, const Answer *answer) {
    Advice *advice = seeking->advice;
    Answer *best = &advice->answers[0];
    const int32_t lead = advice->count == 0 ? 1 : lead_of(answer, best);
    if (lead > 0) {
        *best = *answer;
        advice->count = 1;
        seeking->has_equal = false;
    } else if (lead == 0 &&
               (!reads_alike(&answer->outcome, &best->outcome) || seeking->flaw->is_of_events ||
                seeking->flaw->kind == FLAW_DECIMAL_MARK || seeking->flaw->kind == FLAW_HEIGHT_AXIS)) {
        seeking->has_equal |= answer->rival.is_backed_by_names;
        if (advice->count < MOST_ADVICE) advice->answers[advice->count++] = *answer;
    }
}

/* Breadth first, so that the fewest changes that pass are the answer. */
static bool try_rivals(Seeking *seeking) {
    Advice *advice = seeking->advice;
    const Flaw *flaw = seeking->flaw;
    const bool may_have_shifted = flaw->kind == FLAW_SPLIT_NUMBERS || flaw->kind == FLAW_SPLIT_TEXT;
    Answer fallback = {0};
    for (size_t i = 0; i < seeking->rivals.count && (!seeking->whole || i < MOST_WHOLE_TRIALS); i++) {
        Answer answer = {.rival = seeking->rivals.items[i]};
        if (answer.rival.depth > (advice->count > 0 ? advice->answers[0].rival.depth : MOST_DEPTH)) break;
        if (!progress_report(seeking->progress, 1)) return false;
        trial_run(seeking->trial, &seeking->sample, seeking->whole, &answer.rival.flags,
                  seeking->whole ? seeking->progress : (Progress){0});
        answer.outcome = seeking->trial->outcome;
        const bool has_passed = flaw->is_of_events
                                    ? mends_events(&answer, &seeking->asked)
                                    : passes(&answer.outcome, &answer.rival.mends) &&
                                          (!may_have_shifted || rules_out_shifted_cells(&answer.outcome));
        if (has_passed && answer.outcome.flaw == FLAW_NONE && !has_coarse_time(&answer)) {
            keep_answer(seeking, &answer);
        } else {
            /* If no other columns are better, a mere suspicion does not stop a reading. */
            const bool is_bearable =
                answer.rival.keeps_columns && answer.outcome.was_read && !flaw_is_suspicion(flaw->kind) &&
                !flaw->is_of_events && !may_have_shifted &&
                (answer.outcome.flaw == FLAW_NONE || flaw_is_suspicion(answer.outcome.flaw));
            if ((has_passed || is_bearable) && fallback.rival.depth == 0) fallback = answer;
            rivals_propose(&seeking->rivals, &answer.rival, seeking->trial);
        }
        trial_close(seeking->trial);
    }
    if (advice->count == 0 && fallback.rival.depth > 0) advice->answers[advice->count++] = fallback;
    return true;
}

/* A pipe cannot be read again. */
static bool may_reopen(const char *path) {
    Problems unheard = {0};
    Source *source = source_open_regular(path, &unheard);
    const bool is_open = source != NULL;
    source_close(source);
    return is_open;
}

/* Reads as the user asked once more, for the rivals to start from. Events are set against all of the log. */
static void begin(Seeking *seeking, Source *source, const ImportOptions *options) {
    const Rival asked = {import_flags_of(options), .is_backed_by_names = true, .keeps_columns = true};
    const Flaw *flaw = seeking->flaw;
    Trial *trial = seeking->trial;
    if (flaw->is_of_events && !may_reopen(options->events_path)) return;
    if (flaw->is_of_events) seeking->sample.base.events_path = options->events_path;
    trial_run(trial, &seeking->sample, NULL, &asked.flags, (Progress){0});
    const bool lies_further = trial->flaw.kind != flaw->kind && !flaw_is_suspicion(flaw->kind);
    /* The sample is decoded already, and the events are not. */
    if (flaw->is_of_events ? !seeking->sample.is_whole || seeking->sample.is_decoded
                           : !seeking->sample.is_whole && lies_further) {
        trial_close(trial);
        seeking->whole = source;
        trial_run(trial, &seeking->sample, source, &asked.flags, seeking->progress);
    }
    seeking->asked = trial->outcome;
    if (trial->flaw.kind == flaw->kind) rivals_propose(&seeking->rivals, &asked, trial);
    trial_close(trial);
}

bool advice_seek(Advice *advice, Source *source, const ImportOptions *options, const Flaw *flaw,
                 Progress progress, Problems *problems) {
    Seeking seeking = {advice, .progress = progress, .trial = malloc(sizeof(Trial)), .flaw = flaw};
    advice->count = 0;
    bool good = log_sample_take(&seeking.sample, source, options, problems) &&
                (seeking.trial || problems_out_of_memory(problems, source_name(source)));
    if (good) begin(&seeking, source, options);
    good = good &&
           (try_rivals(&seeking) || problems_fail(problems, source_name(source), 0, "loading was cancelled"));
    const Answer *best = &advice->answers[0];
    advice->is_clear = advice->count > 0 && best->rival.is_backed_by_names && !seeking.has_equal &&
                       best->outcome.motion.step_count >= LEAST_STEPS_TO_TAKE;
    advice->is_of_start = !seeking.sample.is_whole && !seeking.whole;
    source_set_encoding(source, options->encoding);
    ARRAY_FREE(seeking.rivals);
    free(seeking.trial);
    log_sample_close(&seeking.sample);
    return good && !source_failed(source);
}

void advice_spell(TextBuffer *text, const Advice *advice) {
    assert(advice->count > 0);
    for (size_t i = 0; i < advice->count; i++) {
        const Answer *answer = &advice->answers[i];
        buffer_add(text, i == 0 ? "give" : ", or");
        import_flags_spell(text, &answer->rival.flags);
        buffer_add(text, " (");
        buffer_add(text, outcome_text(&answer->outcome).text);
        buffer_add(text, advice->is_of_start ? " at the start" : "");
        buffer_add(text, answer->rival.assumes_rate ? ", if that is the rate)" : ")");
    }
}
