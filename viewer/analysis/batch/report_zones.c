#include "viewer/analysis/batch/report_zones.h"

void report_write_zones(ReportRows *rows, ZoneFigures *zones) {
    zone_figures_sort(zones);
    for (size_t i = 0; i < zones->count; i++) {
        const ZoneTeam *own = &zones->items[i];
        rows_text(rows, (ReportColumn){"name", "Name"}, own->zone);
        rows_text(rows, (ReportColumn){"team", "Team"}, own->team[0] ? own->team : NULL);
        rows_count(rows, (ReportColumn){"entries", "Entries"}, own->stays.count, true);
        rows_count(rows, (ReportColumn){"lives", "Lives"}, own->life_count, true);
        rows_count(rows, (ReportColumn){"lives_entering", "Reached it"}, own->reaches.count, true);
        rows_time(rows, (ReportColumn){"median_time_to_reach", "After (median)"},
                  durations_median_s(&own->reaches));
        rows_time(rows, (ReportColumn){"median_stay", "Stay (median)"}, durations_median_s(&own->stays));
        rows_count(rows, (ReportColumn){"deaths", "Deaths"}, own->death_count, true);
        rows_count(rows, (ReportColumn){"first", "There first"}, own->first_count, true);
        rows_end(rows);
    }
}
