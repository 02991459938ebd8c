#include "formats/import/reading/advice.h"

#define MOST_DEPTH 5
/* A flaw that lies beyond the sample has a few rivals tried on the whole log. */
#define MOST_WHOLE_TRIALS 6
#define LEAST_STEPS_TO_TAKE 8

typedef struct {
    Advice *advice;
    LogSample sample;
    Source *whole; /* or NULL */
    Progress progress;
    Trial *trial;
    Rivals rivals;
    FlawKind flaw;
    bool has_equal; /* to the best, that reads the log otherwise */
} Seeking;

/* Whether a rival does without the flaw by more than having too few steps to show it. */
static bool passes(const Outcome *rival, const Outcome *flawed) {
    const bool is_clean =
        rival->flaw == FLAW_NONE || (rival->flaw == FLAW_LEAPS && flawed->flaw != FLAW_LEAPS);
    const bool has_paths =
        rival->motion.step_count * 2 >= rival->motion.sighting_count || rival->motion.sighting_count <= 4;
    if (!rival->was_read || !is_clean || !has_paths) return false;
    if (flawed->flaw == FLAW_FEW_ROWS) return rival->used_count > 2 * flawed->used_count;
    if (flawed->flaw == FLAW_ROUGH)
        return rival->motion.stride > 0 && 4 * rival->motion.stride < flawed->motion.stride;
    return true;
}

/* It all lies along one axis. */
static bool is_flat(const Outcome *outcome) {
    const double *extents = outcome->motion.extents, across = greater(extents[1], extents[2]);
    return 10 * lesser(extents[0], across) < greater(extents[0], across);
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
    } else if (lead == 0 && (!reads_alike(&answer->outcome, &best->outcome) ||
                             seeking->flaw == FLAW_DECIMAL_MARK || seeking->flaw == FLAW_HEIGHT_AXIS)) {
        seeking->has_equal |= answer->rival.is_backed_by_names;
        if (advice->count < MOST_ADVICE) advice->answers[advice->count++] = *answer;
    }
}

/* Breadth first, so that the fewest changes that pass are the answer. */
static bool try_rivals(Seeking *seeking) {
    Advice *advice = seeking->advice;
    Answer fallback = {0};
    for (size_t i = 0; i < seeking->rivals.count && (!seeking->whole || i < MOST_WHOLE_TRIALS); i++) {
        Answer answer = {.rival = seeking->rivals.items[i]};
        if (answer.rival.depth > (advice->count > 0 ? advice->answers[0].rival.depth : MOST_DEPTH)) break;
        if (!progress_report(seeking->progress, 1)) return false;
        trial_run(seeking->trial, &seeking->sample, seeking->whole, &answer.rival.flags,
                  seeking->whole ? seeking->progress : (Progress){0});
        answer.outcome = seeking->trial->outcome;
        const bool has_passed = passes(&answer.outcome, &answer.rival.mends);
        if (has_passed && answer.outcome.flaw == FLAW_NONE) {
            keep_answer(seeking, &answer);
        } else {
            /* If no other columns are better, a mere suspicion does not stop a reading. */
            const bool is_bearable =
                answer.rival.keeps_columns && answer.outcome.was_read && !flaw_is_suspicion(seeking->flaw) &&
                (answer.outcome.flaw == FLAW_NONE || flaw_is_suspicion(answer.outcome.flaw));
            if ((has_passed || is_bearable) && fallback.rival.depth == 0) fallback = answer;
            rivals_propose(&seeking->rivals, &answer.rival, seeking->trial);
        }
        trial_close(seeking->trial);
    }
    if (advice->count == 0 && fallback.rival.depth > 0) advice->answers[advice->count++] = fallback;
    return true;
}

/* Reads as the user asked once more, for the rivals to start from. */
static void begin(Seeking *seeking, Source *source, const ImportOptions *options, FlawKind flaw) {
    const Rival asked = {import_flags_of(options), .is_backed_by_names = true, .keeps_columns = true};
    trial_run(seeking->trial, &seeking->sample, NULL, &asked.flags, (Progress){0});
    if (seeking->trial->flaw.kind != flaw && !seeking->sample.is_whole && !flaw_is_suspicion(flaw)) {
        trial_close(seeking->trial);
        seeking->whole = source;
        trial_run(seeking->trial, &seeking->sample, source, &asked.flags, seeking->progress);
    }
    seeking->flaw = flaw;
    if (seeking->trial->flaw.kind == flaw) rivals_propose(&seeking->rivals, &asked, seeking->trial);
    trial_close(seeking->trial);
}

bool advice_seek(Advice *advice, Source *source, const ImportOptions *options, FlawKind flaw,
                 Progress progress, Problems *problems) {
    Seeking seeking = {advice, .progress = progress, .trial = malloc(sizeof(Trial))};
    advice->count = 0;
    bool good = log_sample_take(&seeking.sample, source, options, problems) &&
                (seeking.trial || problems_out_of_memory(problems, source_name(source)));
    if (good) begin(&seeking, source, options, flaw);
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
