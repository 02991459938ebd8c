/* Marks the matches that stand far outside the rest in something, and says why. */
#include "formats/base/number.h"
#include "formats/base/statistics.h"
#include "viewer/analysis/playtest/playtest.h"

/* Tukey's far fence: so many widths of the middle half beyond it. */
#define FENCE 3
/* If more than this share lie beyond a fence, they are another kind of match, and no oddity. */
#define MOST_ODD_SHARE 0.1
#define LEAST_MATCHES_FOR_RARITY 20
#define RARE_SHARE 0.02
#define MOST_COLUMNS_JUDGED 2000

/* Values are judged on a scale that evens out their spread. The least width keeps a figure that hardly varies
 * from making much of a small step. */
typedef struct {
    double (*even_out)(double value);
    double least_width;
    bool judges_low;
} Yardstick;

static const Yardstick FOR_COUNTS = {sqrt, 0.67, true}, FOR_LENGTH = {log1p, 0.1, true},
                       FOR_STALLS = {sqrt, 1.8, false}, FOR_WAYS = {sqrt, 0.06, false};

typedef struct {
    Playtest *playtest;
    size_t count;
    double *values, *sorted, *excesses; /* one for each row; an excess is in widths beyond the middle half */
    bool failed;
} Survey;

/* Sets the excesses: 0 for a value that is not unusual, and negative for a low one. */
static void judge(const Survey *survey, const Yardstick *yardstick) {
    const size_t count = survey->count;
    for (size_t i = 0; i < count; i++) survey->sorted[i] = survey->values[i];
    array_sort(survey->sorted, count, sizeof *survey->sorted, compare_doubles);
    const double low = yardstick->even_out(quantile(survey->sorted, count, 0.25)),
                 high = yardstick->even_out(quantile(survey->sorted, count, 0.75));
    const double width = greater(high - low, yardstick->least_width);
    size_t odd_count = 0;
    for (size_t i = 0; i < count; i++) {
        const double value = yardstick->even_out(survey->values[i]);
        const double excess = (value - clamp(value, low, high)) / width;
        survey->excesses[i] = excess > FENCE || (yardstick->judges_low && excess < -FENCE) ? excess : 0;
        odd_count += survey->excesses[i] != 0;
    }
    for (size_t i = 0; (double)odd_count > greater(MOST_ODD_SHARE * (double)count, 1) && i < count; i++)
        survey->excesses[i] = 0;
}

/* Of what was judged last, nine in ten lie between the two. */
static double usual(const Survey *survey, bool is_upper) {
    const double tail = greater(0.05, 1.0 / (double)(survey->count - 1));
    return quantile(survey->sorted, survey->count, is_upper ? 1 - tail : tail);
}

/* The oddest thing about a match is its reason. */
static void mark(Survey *survey, size_t index, double oddness, const char *reason, Spell evidence) {
    MatchRow *row = &survey->playtest->rows.items[index];
    if (oddness <= row->oddness) return;
    row->oddness = oddness;
    row->unusual = reason;
    row->evidence = evidence;
    if (names_keep(&survey->playtest->texts, &row->unusual)) return;
    row->unusual = NULL;
    survey->failed = true;
}

static void describe_count(char *out, size_t size, const Survey *survey, const Gauge *gauge, double value) {
    const double low = floor(usual(survey, false)), high = ceil(usual(survey, true));
    text_format(out, size, "%s %.100s%s; usually %s", value == 0 ? "No" : number_exact(value).text,
                gauge->of == OF_DEATHS ? "death" : gauge->name,
                gauge->of == OF_DEATHS ? (value == 1 ? "" : "s")
                : value == 1           ? " event"
                                       : " events",
                high == 0 ? "none" : number_exact(low).text);
    if (high > low) text_append(out, size, " to %s", number_exact(high).text);
}

static void judge_column(Survey *survey, uint32_t column) {
    const Playtest *playtest = survey->playtest;
    const Gauge *gauge = &playtest->columns.items[column].gauge;
    if (gauge->of != OF_EVENTS && gauge->of != OF_DEATHS && gauge->of != OF_LENGTH) return;
    for (size_t i = 0; i < survey->count; i++)
        survey->values[i] = playtest_value(playtest, &playtest->rows.items[i], column);
    judge(survey, gauge->of == OF_LENGTH ? &FOR_LENGTH : &FOR_COUNTS);
    for (size_t i = 0; i < survey->count; i++) {
        if (survey->excesses[i] == 0) continue;
        char reason[256];
        if (gauge->of == OF_LENGTH) {
            text_format(reason, sizeof reason, "%s %s; usually %s to %s",
                        survey->excesses[i] < 0 ? "Over in" : "Lasted",
                        millis_format(playtest->rows.items[i].facts.length, 0).text,
                        millis_format(millis_from_seconds(usual(survey, false)), 0).text,
                        millis_format(millis_from_seconds(usual(survey, true)), 0).text);
        } else {
            describe_count(reason, sizeof reason, survey, gauge, survey->values[i]);
        }
        /* An odd length explains most else that is odd. */
        mark(survey, i, fabs(survey->excesses[i]) * (gauge->of == OF_LENGTH ? 2 : 1), reason,
             (Spell){.entity = NOBODY});
    }
}

static void judge_stalls_and_ways(Survey *survey) {
    const MatchRow *rows = survey->playtest->rows.items;
    for (size_t i = 0; i < survey->count; i++)
        survey->values[i] = millis_to_seconds(rows[i].facts.stall_length);
    judge(survey, &FOR_STALLS);
    for (size_t i = 0; i < survey->count; i++) {
        const MatchFacts *facts = &rows[i].facts;
        if (survey->excesses[i] > 0)
            mark(survey, i, survey->excesses[i], facts->stall_text,
                 (Spell){.entity = facts->staller, .from = (int32_t)facts->stall_at});
    }
    for (size_t i = 0; i < survey->count; i++) survey->values[i] = rows[i].strangeness;
    judge(survey, &FOR_WAYS);
    for (size_t i = 0; i < survey->count; i++) {
        if (survey->excesses[i] > 0)
            mark(survey, i, survey->excesses[i], "A route of its own", rows[i].strangest);
    }
}

/* A rare result, where nearly all are common; and a recording that was cut off, where nearly none are. */
static bool judge_endings(Survey *survey) {
    const Playtest *playtest = survey->playtest;
    size_t *counts = calloc(playtest->texts.list.count + 1, sizeof *counts), rare_count = 0, cut_count = 0;
    if (!counts) return false;
    for (size_t i = 0; i < survey->count; i++) {
        const MatchFacts *facts = &playtest->rows.items[i].facts;
        if (facts->result) counts[names_find(&playtest->texts, facts->result)]++;
        cut_count += !facts->is_complete;
    }
    for (size_t i = 0; i < survey->count; i++) {
        const char *result = playtest->rows.items[i].facts.result;
        const size_t count = result ? counts[names_find(&playtest->texts, result)] : 0;
        survey->values[i] =
            (double)count <= greater(RARE_SHARE * (double)survey->count, 1) ? (double)count : 0;
        rare_count += survey->values[i] > 0;
    }
    free(counts);
    const bool judges_results = survey->count >= LEAST_MATCHES_FOR_RARITY &&
                                (double)rare_count <= MOST_ODD_SHARE / 2 * (double)survey->count;
    for (size_t i = 0; i < survey->count; i++) {
        const MatchFacts *facts = &playtest->rows.items[i].facts;
        char reason[256];
        text_format(reason, sizeof reason, "A rare result: %s of %zu", number_exact(survey->values[i]).text,
                    survey->count);
        if (judges_results && survey->values[i] > 0)
            mark(survey, i, FENCE, reason, (Spell){.entity = NOBODY});
        if (!facts->is_complete && (double)cut_count <= greater(MOST_ODD_SHARE * (double)survey->count, 1))
            mark(survey, i, INFINITY, "The recording is cut off or damaged", (Spell){.entity = NOBODY});
    }
    return true;
}

bool unusual_find(Playtest *playtest) {
    const size_t count = playtest->rows.count;
    if (count < UNUSUAL_NEEDS_MATCHES) return true;
    double *room = calloc(3 * count, sizeof *room);
    if (!room) return false;
    Survey survey = {playtest, count, room, room + count, .excesses = room + 2 * count};
    for (uint32_t column = 0; column < playtest->columns.count && column < MOST_COLUMNS_JUDGED; column++)
        judge_column(&survey, column);
    judge_stalls_and_ways(&survey);
    const bool judged = judge_endings(&survey) && !survey.failed;
    free(room);
    return judged;
}
