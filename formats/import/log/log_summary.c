/* Says how a log was read: which columns, what was inferred, and what went unused. */
#include "formats/import/log/log.h"

#include "formats/base/number.h"

#define MOST_UNUSED_NAMED 6

typedef struct {
    char text[PROBLEM_BYTES];
} Sentence;

#define say(sentence, ...) text_append((sentence)->text, sizeof(sentence)->text, __VA_ARGS__)

static void say_columns(Sentence *sentence, const Log *log, const char *role, const uint32_t *columns,
                        size_t count, const char *between) {
    bool is_first = true;
    for (size_t i = 0; i < count; i++) {
        const Column *column = columns[i] == NO_COLUMN ? NULL : row_source_column(log->rows, columns[i]);
        if (!column || (column->profile.filled == 0 && count == 1)) continue;
        if (is_first) say(sentence, ", %s=", role);
        say(sentence, "%s%.40s", is_first ? "" : between, column->name);
        is_first = false;
    }
}

static void say_time(Sentence *sentence, const Log *log) {
    const TimeParts *parts = &log->plan.time_parts;
    say(sentence, "time=");
    if (parts->has_date) say(sentence, "%.40s+", row_source_column(log->rows, parts->date)->name);
    for (size_t i = 0; i + 1 < parts->count; i++)
        say(sentence, "%.40s+", row_source_column(log->rows, parts->columns[i])->name);
    const uint32_t last = parts->count > 0 ? parts->columns[parts->count - 1] : log->plan.time;
    say(sentence, "%.40s (%s", last == NO_COLUMN ? "row number" : row_source_column(log->rows, last)->name,
        log->clock.unit_name);
    if (log->clock.counts_frames) say(sentence, " at %s Hz", number_rounded(log->plan.rate_hz, 3).text);
    if (!log->clock.counts_frames && log->rows->options->rate_hz > 0) say(sentence, ", so --rate is unused");
    if (log->clock.form != TIME_FORM_NUMBER && log->rows->options->time_unit)
        say(sentence, ", so --time-unit is unused");
    if (log->plan.counts_down) say(sentence, ", counting down");
    if (!log->plan.counts_down && log->clock.form <= TIME_FORM_CLOCK &&
        epoch_unit_s(log->clock.earliest) == 0 && time_column_falls(log->rows, log->plan.time))
        say(sentence, ", newest first; if it counts down, give --countdown");
    if (!log->plan.counts_down && log->rows->options->counts_down)
        say(sentence, ", so --countdown is unused");
    if (log->clock.may_be_ms) say(sentence, "; if it is milliseconds, give --time-unit ms");
    say(sentence, ")");
}

static void say_layout(Sentence *sentence, const Log *log) {
    const Plan *plan = &log->plan;
    const PositionColumns *position = &plan->positions.items[0];
    const size_t count = log->entities.entries.count - log->counts.never_alive - log->counts.never_placed;
    say(sentence, "read %zu %s from %s: ", count, count == 1 ? "entity" : "entities",
        plan->point != NO_COLUMN ? "a tidy table"
        : log->rows->is_json     ? "JSON"
        : plan->is_wide          ? "a wide table"
                                 : "a table");
    say_time(sentence, log);
    say_columns(sentence, log, "id", plan->ids, plan->id_count, "+");
    if (!plan->is_wide) say_columns(sentence, log, "name", &plan->name, 1, "");
    if (position->axes[0] == NO_COLUMN) say_columns(sentence, log, "pos", &position->vector, 1, "");
    for (size_t axis = 0; axis < 3; axis++)
        say_columns(sentence, log, role_name((Role)(ROLE_X + axis)), &position->axes[axis], 1, "");
    if (plan->is_wide) say(sentence, " and so on");
    if (plan->is_geographic)
        say(sentence, " (as metres from %s, %s)", number_exact(log->geographic_origin.a).text,
            number_exact(log->geographic_origin.b).text);
    say_columns(sentence, log, "team", &plan->team, 1, "");
    const Facing *facing = &position->facing;
    const size_t angle = facing->form == FACING_EULER        ? !axes_plane_has_z(log->axes)
                         : facing->form == FACING_QUATERNION ? 3
                                                             : 0;
    say_columns(sentence, log, facing->form == FACING_HEADING ? "heading" : "yaw", &facing->columns[angle], 1,
                "");
    if (facing->form == FACING_QUATERNION) say(sentence, " (a quaternion)");
    if (log->angle_unit_deg != 1) say(sentence, " (radians)");
    say_columns(sentence, log, "alive", &position->alive, 1, "");
    say_columns(sentence, log, "dead", &position->dead, 1, "");
    say_columns(sentence, log, "health", &position->health, 1, "");
}

static void say_count(Sentence *sentence, size_t count, const char *one, const char *many) {
    if (count > 0) say(sentence, "; %zu %s", count, count == 1 ? one : many);
}

static void say_other_name(Sentence *sentence, const Log *log) {
    for (size_t i = 0; i < log->entities.entries.count && log->plan.point == NO_COLUMN; i++) {
        const LogEntity *entry = &log->entities.entries.items[i];
        if (!entry->other_name) continue;
        say(sentence, "; id %s is named both \"%s\" and \"%s\", and each life keeps its first name",
            cell_excerpt(cell_of(entry->label)).text, cell_excerpt(cell_of(entry->description.name)).text,
            cell_excerpt(cell_of(entry->other_name)).text);
        return;
    }
}

static bool is_state(const Plan *plan, uint32_t column) {
    for (size_t i = 0; i < plan->states.count; i++) {
        if (plan->states.items[i] == column) return true;
    }
    return false;
}

ColumnList log_list_unused(const Log *log) {
    const RowSource *rows = log->rows;
    ColumnList list = {""};
    size_t count = 0;
    for (uint32_t i = log->plan.is_begun ? 0 : (uint32_t)rows->columns.count;
         i < rows->columns.count + rows->passed_lists.list.count && count <= MOST_UNUSED_NAMED; i++) {
        const Column *column = i < rows->columns.count ? row_source_column(rows, i) : NULL;
        const bool is_coordinate = column && column->title.axis == 1 && column->title.stem <= STEM_OTHER &&
                                   column->profile.numbers > 0;
        if (column && (!(is_coordinate || plan_may_be_position(column)) || plan_uses(&log->plan, i) ||
                       is_state(&log->plan, i)))
            continue;
        const char *name = column ? column->name : rows->passed_lists.list.items[i - rows->columns.count];
        text_append(list.text, sizeof list.text, "%s%s%s", count > 0 ? ", " : "",
                    column || count == MOST_UNUSED_NAMED ? "" : "the list ",
                    count == MOST_UNUSED_NAMED ? "..." : cell_excerpt(cell_of(name)).text);
        count++;
    }
    return list;
}

void log_summarize(const Log *log, const char *remark) {
    RowSource *rows = log->rows;
    Sentence sentence = {""};
    say_layout(&sentence, log);
    if (rows->options->axes == AXES_UNSTATED && log->plan.point == NO_COLUMN &&
        (log->has_axis[2] || log->is_unreal)) {
        say(&sentence, "; %s is up%s", axes_plane_has_z(log->axes) ? "y" : "z",
            log->axes == AXES_X_MINUS_Y ? ", as in Unreal" : "");
    }
    if (rows->has_windows_1252) say(&sentence, "; text read as Windows-1252 (if it is not, give --encoding)");
    say_count(&sentence, log->counts.respawns, "respawn", "respawns");
    if (log->counts.rests * 2 > log->counts.respawns)
        say(&sentence,
            ", mostly where the last life ended (if rows are written only on a move, give --hold)");
    say_count(&sentence, log->counts.teleports, "teleport inferred", "teleports inferred");
    say_count(&sentence, log->counts.resets, "survivor put back at a round's start",
              "survivors put back at a round's start");
    say_count(&sentence, log->counts.gaps, "missing position", "missing positions");
    say_count(&sentence, log->counts.replaced, "row replaced by a later one at its time",
              "rows replaced by later ones at their time");
    say_count(&sentence, log->events.count, "event", "events");
    say_count(&sentence, log->counts.never_alive, "entity left out as dead in every row",
              "entities left out as dead in every row");
    say_other_name(&sentence, log);
    if (rows->is_json && rows->options->separator)
        say(&sentence, "; JSON has no separator, so --separator is unused");
    if (log->plan.point != NO_COLUMN && rows->options->holds)
        say(&sentence, "; a tidy table has no gaps, so --hold is unused");
    const ColumnList unused = log_list_unused(log);
    if (unused.text[0] && !log->plan.is_wide) say(&sentence, "; positions left unused: %s", unused.text);
    problems_note(rows->problems, source_name(rows->source), 0, "%s%s%s", sentence.text,
                  remark[0] ? "; " : "", remark);
    row_source_warn_of_losses(rows);
}

void log_warn_of_omissions(const Log *log) {
    const RowSource *rows = log->rows;
    const LogCounts *counts = &log->counts;
    const char *file = source_name(rows->source);
    const ColumnList unused = log_list_unused(log);
    if (unused.text[0] && log->plan.is_wide) {
        problems_warn(
            rows->problems, file, rows->header_line,
            "these look like positions but went unused, for lack of a partner or of a smooth path: %s",
            unused.text);
    }
    if (counts->placeholders > 0) {
        const bool is_one = counts->placeholders == 1;
        problems_warn(rows->problems, file, 0,
                      "%zu row%s both coordinates at %.0f, where nobody walks, so that was taken for "
                      "\"unknown\" and left out; --no-infer keeps %s",
                      counts->placeholders, is_one ? " has" : "s have", counts->placeholder,
                      is_one ? "it" : "them");
    }
    if (counts->spikes > 0) {
        problems_warn(
            rows->problems, file, 0,
            "left out %zu wild sample%s that returned at once, the first at %s; --no-infer keeps %s",
            counts->spikes, counts->spikes == 1 ? "" : "s",
            millis_format(log_millis(log, counts->first_spike), 1).text, counts->spikes == 1 ? "it" : "them");
    }
}
