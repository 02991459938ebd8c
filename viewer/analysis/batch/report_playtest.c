#include "viewer/analysis/batch/report_playtest.h"

#define SHARE_DECIMALS 4

void report_write_match(ReportRows *rows, const Playtest *playtest, size_t index) {
    const MatchRow *row = &playtest->rows.items[index];
    rows_text(rows, (ReportColumn){"match", "Match"}, row->facts.path);
    rows_text(rows, (ReportColumn){"result", "Result"}, row->facts.result);
    rows_text(rows, (ReportColumn){"winner", "Winner"}, row->facts.winner);
    rows_time(rows, (ReportColumn){"seconds", "Length"}, millis_to_seconds(row->facts.length));
    TextBuffer *json = rows_json(rows, "tags");
    if (json) {
        buffer_add(json, "{");
        for (uint32_t i = row->first_tag; i < row->first_tag + row->tag_count; i++)
            json_write_text_member(json, playtest->tags.items[i].name, playtest->tags.items[i].value);
        buffer_add(json, "},\"events\":{");
        for (uint32_t i = row->first_value; i < row->first_value + row->value_count; i++) {
            const ColumnValue *value = &playtest->values.items[i];
            const Gauge *gauge = &playtest->columns.items[value->column].gauge;
            if (gauge->of == OF_EVENTS) json_write_number_member(json, gauge->name, value->value, 0);
        }
        buffer_add(json, "}");
    }
    rows_text(rows, (ReportColumn){"unusual", "Unusual because"}, row->unusual);
    rows_end(rows);
}

static void write_spell(TextBuffer *json, const Playtest *playtest, const Spell *spell) {
    buffer_add(json, "{");
    json_write_text_member(json, "match", playtest->rows.items[spell->match].facts.path);
    json_write_number_member(json, "entity", spell->entity, 0);
    json_write_number_member(json, "start", millis_to_seconds(spell->from), 3);
    json_write_number_member(json, "end", millis_to_seconds(spell->to), 3);
    buffer_add(json, "}");
}

static void write_results(TextBuffer *json, const RouteGroup *route) {
    buffer_add(json, "{");
    for (size_t i = 0; i < route->results.count; i++)
        json_write_number_member(json, route->results.items[i].result, (double)route->results.items[i].count,
                                 0);
    buffer_add(json, "},\"shares\":{");
    for (size_t i = 0; i < route->results.count; i++) {
        const double share = (double)route->results.items[i].count / (double)route->members.count;
        const Interval interval = share_interval(share, (double)route->trial_count);
        json_write_key(json, route->results.items[i].result);
        buffer_add(json, "{");
        json_write_number_member(json, "share", share, SHARE_DECIMALS);
        json_write_number_member(json, "low", interval.low, SHARE_DECIMALS);
        json_write_number_member(json, "high", interval.high, SHARE_DECIMALS);
        buffer_add(json, "}");
    }
    buffer_add(json, "}");
}

void report_write_route(ReportRows *rows, const Playtest *playtest, size_t index) {
    const RouteGroup *route = &playtest->routes.items[index];
    rows_text(rows, (ReportColumn){"name", "Name"}, route->name);
    rows_text(rows, (ReportColumn){"team", "Team"}, route->team);
    rows_text(rows, (ReportColumn){"map", playtest->maps.count > 1 ? "Map" : NULL},
              playtest->maps.items[route->typical.map].label);
    rows_count(rows, (ReportColumn){"count", "Count"}, route->members.count, true);
    rows_time(rows, (ReportColumn){"median_seconds", "Time (median)"}, route->median_s);
    rows_count(rows, (ReportColumn){"died", "Died"}, route->died_count, route->died_count > 0);
    char results[REPORT_CELL_BYTES] = "";
    for (size_t i = 0; route->trial_count > 1 && i < route->results.count && i < 3; i++) {
        text_append(results, sizeof results, "%s%s %s", i > 0 ? ", " : "", route->results.items[i].result,
                    share_text(route->results.items[i].count, route->members.count, route->trial_count).text);
    }
    rows_text(rows, (ReportColumn){NULL, "Results"}, results);
    rows_text(rows, (ReportColumn){NULL, "Typical"},
              playtest->rows.items[route->typical.spell.match].facts.path);
    TextBuffer *json = rows_json(rows, "results");
    if (json) {
        write_results(json, route);
        json_write_key(json, "typical");
        write_spell(json, playtest, &route->typical.spell);
        buffer_add(json, ",\"members\":[");
        for (size_t i = 0; i < route->members.count; i++) {
            json_write_comma(json);
            write_spell(json, playtest, &route->members.items[i]);
        }
        buffer_add(json, "]");
    }
    rows_end(rows);
}

void report_write_contrast(ReportRows *rows, const Playtest *playtest, const Contrast *contrast,
                           const Groups *groups) {
    for (size_t i = 0; i < contrast->list.count; i++) {
        const Difference *difference = &contrast->list.items[i];
        const GaugeColumn *column = &playtest->columns.items[difference->column];
        const bool is_clear = interval_excludes_zero(difference->interval);
        rows_text(rows, (ReportColumn){"of", "Of"}, MEASURE_KEYWORDS[column->gauge.of]);
        rows_text(rows, (ReportColumn){"name", "Name"}, column->gauge.name);
        rows_text(rows, (ReportColumn){"floor", "Floor"}, column->gauge.floor);
        rows_text(rows, (ReportColumn){"map", playtest->maps.count > 1 ? "Map" : NULL},
                  column->map == NO_INDEX ? NULL : playtest->maps.items[column->map].label);
        rows_number(rows, (ReportColumn){"before", groups->values[0]}, difference->before, 2);
        rows_number(rows, (ReportColumn){"after", groups->values[1]}, difference->after, 2);
        rows_change(rows, (ReportColumn){"difference", "Difference"}, difference->after - difference->before,
                    2);
        rows_number(rows, (ReportColumn){"low", "95% from"}, difference->interval.low, 2);
        rows_number(rows, (ReportColumn){"high", "to"}, difference->interval.high, 2);
        rows_text(rows, (ReportColumn){NULL, "Verdict"}, difference_verdict(difference));
        TextBuffer *json = rows_json(rows, "clear");
        if (json) json_write_bool(json, is_clear);
        rows_end(rows);
    }
}

void report_write_sides(ReportRows *rows, const Balance *balance) {
    for (size_t i = 0; i < balance->sides.count; i++) {
        const SideRecord *side = &balance->sides.items[i];
        const Interval interval =
            share_interval((double)side->wins / (double)side->matches, (double)side->matches);
        rows_text(rows, (ReportColumn){"team", "Team"}, side->team);
        rows_count(rows, (ReportColumn){"matches", "Matches"}, side->matches, true);
        rows_count(rows, (ReportColumn){"wins", "Wins"}, side->wins, true);
        rows_number(rows, (ReportColumn){"low", NULL}, interval.low, 0);
        rows_number(rows, (ReportColumn){"high", NULL}, interval.high, 0);
        rows_count(rows, (ReportColumn){"rounds", "Rounds"}, side->rounds, side->rounds > 0);
        rows_count(rows, (ReportColumn){"rounds_won", "Won"}, side->round_wins, side->rounds > 0);
        rows_count(rows, (ReportColumn){"deaths", "Deaths"}, side->deaths, true);
        rows_count(rows, (ReportColumn){"spawn_deaths", "Within 5 s of a spawn"}, side->spawn_deaths, true);
        rows_end(rows);
    }
}

void report_write_kills(ReportRows *rows, const Balance *balance) {
    for (size_t i = 0; i < balance->kills.count; i++) {
        const KillRecord *kills = &balance->kills.items[i];
        rows_text(rows, (ReportColumn){"killer", "By"}, kills->killer);
        rows_text(rows, (ReportColumn){"victim", "Of"}, kills->victim);
        rows_text(rows, (ReportColumn){"cause", "With"}, kills->cause);
        rows_count(rows, (ReportColumn){"count", "Kills"}, kills->count, true);
        rows_number(rows, (ReportColumn){"median_distance", "From (median)"},
                    quantile(kills->distances.items, kills->distances.count, 0.5), 1);
        rows_end(rows);
    }
}

void report_write_meeting(ReportRows *rows, const Playtest *playtest, size_t index) {
    const Meeting *meeting = &playtest->balance.meetings.items[index];
    rows_text(rows, (ReportColumn){"match", "Match"}, playtest->rows.items[meeting->match].facts.path);
    rows_time(rows, (ReportColumn){"t", "Time"}, millis_to_seconds(meeting->t));
    rows_time(rows, (ReportColumn){"after", "After"}, millis_to_seconds(meeting->into_round));
    rows_place(rows, (ReportColumn){"pos", "Place"}, meeting->pos, playtest->maps.items[0].axes);
    rows_text(rows, (ReportColumn){"area", "Area"}, meeting->area);
    rows_end(rows);
}
