/* Says how a log was read: which columns in one line, and what was inferred in another. */
#include "formats/import/log/log.h"

#include "formats/base/number.h"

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

void log_summarize(const Log *log) {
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
    say_count(&sentence, log->counts.teleports, "teleport inferred", "teleports inferred");
    say_count(&sentence, log->counts.gaps, "missing position", "missing positions");
    say_count(&sentence, log->counts.replaced, "row replaced by a later one at its time",
              "rows replaced by later ones at their time");
    say_count(&sentence, log->events.count, "event", "events");
    say_count(&sentence, log->counts.never_alive, "entity left out as dead in every row",
              "entities left out as dead in every row");
    say_other_name(&sentence, log);
    problems_note(rows->problems, source_name(rows->source), 0, "%s", sentence.text);
    if (time_column_falls(rows, log->plan.time) &&
        plan_may_count_down(row_source_column(rows, log->plan.time))) {
        problems_warn(rows->problems, source_name(rows->source), rows->header_line,
                      "%.40s falls from row to row; if it counts down, the log plays backward, and needs "
                      "--columns time=none with --rate HZ",
                      row_source_column(rows, log->plan.time)->name);
    }
    row_source_warn_of_losses(rows);
}
