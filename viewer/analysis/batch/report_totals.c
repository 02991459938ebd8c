#include "viewer/analysis/batch/report_totals.h"

#include <errno.h>
#include <string.h>

#include "formats/base/natural_order.h"

static uint32_t area_number(Totals *totals, const BatchItem *item, const MatchReport *report, uint32_t map,
                            size_t own) {
    const AreaContext *context = &report->area_contexts.items[own];
    const char *name = report->figures.areas.items[own].name, *floor = context->floor ? context->floor : "";
    char key[2 * LIMIT_NAME_BYTES + 64];
    text_format(key, sizeof key, "%u %zu %s%s", map, strlen(floor), floor, name);
    const uint32_t number = names_add(&totals->area_keys, key);
    if (number != totals->areas.count) return number;
    AreaTotal area = {
        .name = arena_copy_text(&totals->storage, name),
        .floor = arena_copy_text(&totals->storage, floor),
        .map = arena_copy_text(&totals->storage, item->map.label),
        .first_match = arena_copy_text(&totals->storage, item->path),
        .if_unvisited = context->if_unvisited,
        .axes = report->axes,
    };
    area.if_unvisited.text = arena_copy_text(&totals->storage, context->if_unvisited.text);
    return area.if_unvisited.text && area.name && area.floor && area.map && area.first_match &&
                   ARRAY_PUSH(totals->areas, area)
               ? number
               : NO_INDEX;
}

static bool add_areas(Totals *totals, const BatchItem *item, const MatchReport *report) {
    const uint32_t map = map_identities_add(&totals->maps, &item->map, totals->mix_maps);
    for (size_t i = 0; map != NO_INDEX && i < report->figures.areas.count; i++) {
        const AreaFigures *own = &report->figures.areas.items[i];
        const uint32_t number = area_number(totals, item, report, map, i);
        if (number == NO_INDEX) return false;
        totals->areas.items[number].was_watched |= item->has_anyone;
        totals->areas.items[number].visitors += own->visitor_count;
        totals->areas.items[number].seconds += own->seconds;
        for (size_t j = 0; j < own->arrivals.count; j++) {
            if (!medians_add(&totals->arrivals, number, own->arrivals.items[j])) return false;
        }
    }
    return map != NO_INDEX;
}

static bool add_events(Totals *totals, const Figures *figures) {
    for (size_t i = 0; i < figures->events.count; i++) {
        const uint32_t number = names_add(&totals->event_names, figures->events.items[i].name);
        if (number == NO_INDEX) return false;
        const EventTotal fresh = {.name = totals->event_names.list.items[number]};
        if (number == totals->events.count && !ARRAY_PUSH(totals->events, fresh)) return false;
        totals->events.items[number].count += figures->events.items[i].count;
        totals->events.items[number].by += figures->events.items[i].by;
        totals->events.items[number].against += figures->events.items[i].against;
    }
    return true;
}

bool totals_add(Totals *totals, const BatchItem *item, const MatchReport *report) {
    totals->match_count++;
    errno = ENOMEM;
    return add_events(totals, &report->figures) && add_areas(totals, item, report);
}

static void write_where(const Totals *totals, const AreaTotal *area, ReportRows *rows) {
    rows_text(rows, (ReportColumn){"floor", "Floor"}, area && area->floor[0] ? area->floor : NULL);
    rows_text(rows, (ReportColumn){"map", totals->maps.count > 1 ? "Map" : NULL}, area ? area->map : NULL);
}

bool totals_write_areas(Totals *totals, ReportRows *rows) {
    double *medians = calloc(totals->areas.count + 1, sizeof *medians);
    const bool found = medians && medians_find(&totals->arrivals, medians, totals->areas.count);
    for (size_t i = 0; found && i < totals->areas.count; i++) {
        const AreaTotal *area = &totals->areas.items[i];
        rows_text(rows, (ReportColumn){"name", "Name"}, area->name);
        write_where(totals, area, rows);
        rows_number(rows, (ReportColumn){"visitors", "Visitors"}, (double)area->visitors, 0);
        rows_time(rows, (ReportColumn){"seconds", "Time spent"}, area->seconds);
        rows_time(rows, (ReportColumn){"median_first_reached", "First reached (median)"}, medians[i]);
        rows_end(rows);
    }
    free(medians);
    return found;
}

static int compare_events(const void *left, const void *right) {
    return natural_order(((const EventTotal *)left)->name, ((const EventTotal *)right)->name);
}

void totals_write_events(Totals *totals, const Filter *filter, ReportRows *rows) {
    const size_t match_count = totals->match_count;
    ARRAY_SORT(totals->events, compare_events);
    for (size_t i = 0; i < totals->events.count; i++) {
        const double count = (double)totals->events.items[i].count;
        rows_text(rows, (ReportColumn){"name", "Name"}, totals->events.items[i].name);
        rows_number(rows, (ReportColumn){"count", "Count"}, count, 0);
        if (filter->team || filter_states_kind(filter)) {
            rows_number(rows, (ReportColumn){"by", "By"}, (double)totals->events.items[i].by, 0);
            rows_number(rows, (ReportColumn){"against", "Against"}, (double)totals->events.items[i].against,
                        0);
        }
        rows_number(rows, (ReportColumn){NULL, match_count > 1 ? "Per match" : NULL},
                    count / (double)match_count, 2);
        rows_end(rows);
    }
}

void totals_write_unvisited(const Totals *totals, const ReportOptions *options, ReportRows *rows) {
    for (size_t i = 0; i < totals->areas.count; i++) {
        const AreaTotal *area = &totals->areas.items[i];
        if (area->visitors > 0 || !area->was_watched) continue;
        report_write_finding(rows, options, area->first_match, &area->if_unvisited, area->axes);
    }
}

void totals_free(Totals *totals) {
    ARRAY_FREE(totals->maps);
    ARRAY_FREE(totals->areas);
    ARRAY_FREE(totals->events);
    names_free(&totals->area_keys);
    names_free(&totals->event_names);
    medians_free(&totals->arrivals);
    arena_free(&totals->storage);
}
