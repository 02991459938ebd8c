#include "viewer/analysis/batch/report_moments.h"

#include "formats/convert/csv_cell.h"

void report_write_moments(ReportRows *rows, const BatchItem *item, bool names_match) {
    for (size_t i = 0; i < item->found.count; i++) {
        const Found *moment = &item->found.items[i];
        const bool has_entity = moment->entity != NOBODY;
        rows_text(rows, (ReportColumn){"match", names_match ? "Match" : NULL}, item->path);
        rows_number(rows, (ReportColumn){"entity", NULL}, has_entity ? (double)moment->entity : NAN, 0);
        rows_text(rows, (ReportColumn){"name", "Name"}, has_entity ? moment->name : NULL);
        rows_time(rows, (ReportColumn){"start", "Start"}, millis_to_seconds(moment->start));
        rows_time(rows, (ReportColumn){"end", NULL}, millis_to_seconds(moment->end));
        if (moment->has_pos) {
            rows_place(rows, (ReportColumn){"pos", "Place"}, moment->pos, item->map.axes);
        } else {
            rows_number(rows, (ReportColumn){"pos", "Place"}, NAN, 0);
        }
        rows_text(rows, (ReportColumn){"text", "What"}, found_text(moment).text);
        rows_end(rows);
    }
}

void report_write_moments_csv(TextBuffer *csv, const BatchItem *item) {
    for (size_t i = 0; i < item->found.count; i++) {
        const Found *moment = &item->found.items[i];
        csv_text(csv, item->path);
        csv_id(csv, moment->entity);
        csv_text(csv, moment->name);
        csv_number(csv, millis_to_seconds(moment->start));
        csv_number(csv, millis_to_seconds(moment->end));
        csv_position(csv, moment->has_pos ? &moment->pos : NULL);
        csv_text(csv, found_text(moment).text);
        csv_end_row(csv);
    }
}
