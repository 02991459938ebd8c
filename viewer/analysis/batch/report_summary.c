/* The first screen of a report on many matches. */
#include <stdarg.h>

#include "formats/base/number.h"
#include "viewer/analysis/batch/report_playtest.h"

#define LINE_COLUMNS 100
#define MOST_RESULTS 3
#define MOST_ROUTES 4
#define MOST_UNUSUAL 3
#define MOST_DIFFERENCES 3
#define MOST_SIDES 2
#define MOST_KILLS 2

/* Cut to the screen's width, counting a character as a column. */
PRINTF_LIKE(2, 3) static void add_line(TextBuffer *text, const char *format, ...) {
    char line[4 * LINE_COLUMNS + 8], printable[sizeof line];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    text_copy_printable(printable, sizeof printable, line);
    size_t length = 0;
    for (size_t columns = 0;
         printable[length] && (columns < LINE_COLUMNS - 1 || ((uint8_t)printable[length] & 0xc0) == 0x80);
         length++)
        columns += ((uint8_t)printable[length] & 0xc0) != 0x80;
    buffer_add_bytes(text, printable, length);
    buffer_add(text, printable[length] ? "…\n" : "\n");
}

/* The commonest first. If every match has its own, such as a score, there is nothing to sum up. */
static void write_results(TextBuffer *text, const Playtest *playtest) {
    size_t *counts = calloc(playtest->columns.count + 1, sizeof *counts);
    text->failed |= !counts;
    for (size_t i = 0; counts && i < playtest->values.count; i++) {
        const uint32_t column = playtest->values.items[i].column;
        counts[column] += playtest->columns.items[column].gauge.of == OF_RESULT;
    }
    for (size_t shown = 0; counts && shown < MOST_RESULTS; shown++) {
        size_t top = 0;
        for (size_t i = 0; i < playtest->columns.count; i++) top = counts[i] > counts[top] ? i : top;
        if (counts[top] < (shown == 0 ? 2 : 1)) break;
        add_line(text, "%6zu  %s, %s", counts[top], playtest->columns.items[top].gauge.name,
                 share_text(counts[top], playtest->rows.count, playtest->rows.count).text);
        counts[top] = 0;
    }
    free(counts);
}

static void write_routes(TextBuffer *text, const Playtest *playtest) {
    if (playtest->way_count == 0) return;
    add_line(text, "Routes: %zu, taken by %zu of %zu lives", playtest->routes.count,
             playtest_routed_count(playtest), playtest->way_count);
    for (size_t i = 0; i < playtest->routes.count && i < MOST_ROUTES; i++) {
        const RouteGroup *route = &playtest->routes.items[i];
        const RouteResult *top = route->results.count > 0 ? &route->results.items[0] : NULL;
        add_line(text, "%6zu  %s; %s%s%s%s%s", route->members.count, route->name,
                 millis_format(millis_from_seconds(route->median_s), 0).text, top ? "; " : "",
                 top ? top->result : "", top ? " " : "",
                 top ? share_text(top->count, route->members.count, route->trial_count).text : "");
    }
}

static void write_unusual(TextBuffer *text, const Playtest *playtest, const uint32_t *order) {
    const size_t count = playtest_unusual_count(playtest);
    add_line(text, "Unusual matches: %s", count > 0 ? number_exact((double)count).text : "none");
    for (size_t i = 0; i < count && i < MOST_UNUSUAL; i++) {
        const MatchRow *row = &playtest->rows.items[order[i]];
        add_line(text, "        %s: %s", path_name(row->facts.path), row->unusual);
    }
}

static void write_contrast(TextBuffer *text, const Playtest *playtest, const Contrast *contrast,
                           const Groups *groups) {
    size_t count = 0;
    for (size_t i = 0; i < contrast->list.count; i++)
        count += interval_excludes_zero(contrast->list.items[i].interval);
    add_line(text, "%s %s → %s: %zu of %zu differences are clear; chance alone gives one in twenty",
             groups->tag, groups->values[0], groups->values[1], count, contrast->list.count);
    for (size_t i = 0; i < count && i < MOST_DIFFERENCES; i++) {
        const Difference *difference = &contrast->list.items[i];
        add_line(text, "        %s: %s → %s a match, %s",
                 column_label(&playtest->columns.items[difference->column]).text,
                 number_fixed(difference->before, 2).text, number_fixed(difference->after, 2).text,
                 difference_text(difference).text);
    }
}

static void write_balance(TextBuffer *text, const Balance *balance) {
    char wins[400] = "";
    size_t deaths = 0, spawn_deaths = 0, decided = 0;
    for (size_t i = 0; i < balance->sides.count; i++) {
        const SideRecord *side = &balance->sides.items[i];
        deaths += side->deaths;
        spawn_deaths += side->spawn_deaths;
        decided += side->wins;
        if (i < MOST_SIDES)
            text_append(wins, sizeof wins, "%s%s %s", i > 0 ? ", " : "", side->team,
                        share_text(side->wins, side->matches, side->matches).text);
    }
    if (decided > 0) add_line(text, "Wins: %s", wins);
    MeetingSummary meetings;
    if (balance->meetings.count > 0 && balance_sum_up_meetings(balance, &meetings)) {
        add_line(text, "The sides first meet after %s s (median)%s%s",
                 number_rounded(meetings.median_s, 1).text, meetings.area ? ", most often in " : "",
                 meetings.area ? meetings.area : "");
    }
    if (deaths > 0) add_line(text, "Deaths: %zu, of which %zu within 5 s of a spawn", deaths, spawn_deaths);
    for (size_t i = 0; i < balance->kills.count && i < MOST_KILLS; i++) {
        const KillRecord *kills = &balance->kills.items[i];
        add_line(text, "%6zu  %s killed %s%s%s", kills->count, kills->killer, kills->victim,
                 kills->cause ? " with " : "", kills->cause ? kills->cause : "");
    }
}

void report_write_summary(TextBuffer *text, const Playtest *playtest, const uint32_t *order,
                          const Contrast *contrast, const Groups *groups) {
    write_results(text, playtest);
    write_routes(text, playtest);
    write_unusual(text, playtest, order);
    if (contrast) write_contrast(text, playtest, contrast, groups);
    write_balance(text, &playtest->balance);
}
