/* From sightings to records. */
#include <assert.h>

#include "formats/import/log/log.h"
#include "formats/replay/replay.h"

/* Keeps a sample, once written, well under the limit for one record. */
#define MOST_SAMPLE_ROWS 16384

typedef struct {
    const Log *log;
    RecordSink sink;
    Millis t;
    SampleRow *rows;
    size_t row_count;
    size_t departures_sent, events_sent, rounds_sent;
    double *last_healths;      /* by entity; NULL if the log has no health to send */
    uint32_t *last_sightings;  /* by entity, plus one; 0 while it is absent */
    Description *descriptions; /* by entity, as its last row gave it; only for the tidy table */
    size_t second_axis;
    double scale_a, scale_b, offset_a, offset_b;
    bool is_flat, is_scaled, is_moved;
    bool sends_bare_rows; /* a sighting without flags needs nothing but its row */
} Emitter;

static bool send(const Emitter *emitter, Record record) {
    record.t = emitter->t;
    return emitter->sink.record(emitter->sink.context, &record);
}

static bool flush_rows(Emitter *emitter) {
    const SampleRecord sample = {emitter->rows, .count = emitter->row_count};
    emitter->row_count = 0;
    return sample.count == 0 || send(emitter, (Record){.type = RECORD_SAMPLE, .sample = sample});
}

static inline void find_coordinates(const Emitter *emitter, const double *at, Coordinates *pos) {
    double a = at[0] * emitter->scale_a, b = at[emitter->second_axis] * emitter->scale_b;
    if (emitter->is_moved) {
        a += emitter->offset_a;
        b += emitter->offset_b;
    }
    const double height = at[3 - emitter->second_axis];
    const size_t b_axis = !emitter->is_flat && axes_plane_has_z(emitter->log->axes) ? 2 : 1;
    pos->values[0] = a;
    pos->values[b_axis] = b;
    pos->values[3 - b_axis] = isnan(height) ? 0 : height;
    pos->count = emitter->is_flat ? 2 : 3;
    if (isnan(a) || isnan(b)) *pos = (Coordinates){0};
}

static bool is_within_reach(Coordinates pos) {
    return greater(fabs(pos.values[0]), greater(fabs(pos.values[1]), fabs(pos.values[2]))) <=
           LIMIT_COORDINATE;
}

static double heading_of(const Emitter *emitter, size_t index) {
    const Log *log = emitter->log;
    const bool is_y_up = axes_plane_has_z(log->axes);
    double angle = log->angles.items[index * log->angle_count + (log->angle_count == 2 && !is_y_up)] *
                   log->angle_unit_deg;
    if (is_y_up && log->plan.positions.items[0].facing.form != FACING_HEADING)
        angle = (log->axes == AXES_XZ ? 90 : -90) - angle;
    if (emitter->is_scaled)
        angle =
            degrees(atan2(sin(radians(angle)) * emitter->scale_b, cos(radians(angle)) * emitter->scale_a));
    return angle;
}

static Description description_of(const Log *log, const Guise *guise) {
    const Description *known = &log->entities.entries.items[guise->entity].description;
    Description out = guise->description;
    if (log->plan.point != NO_COLUMN && log->entities.entries.items[guise->entity].label != known->name)
        return out;
    if (!out.name) out.name = known->name;
    if (!out.team) out.team = known->team;
    if (out.kind == KIND_UNSTATED) out.kind = known->kind;
    if (out.color == COLOR_NONE) out.color = known->color;
    return out;
}

static bool same_values(Value a, Value b) {
    if (a.type != b.type || a.type == VALUE_NULL) return a.type == b.type;
    return a.type == VALUE_TEXT     ? a.text == b.text
           : a.type == VALUE_NUMBER ? a.number == b.number
                                    : a.boolean == b.boolean;
}

static bool send_states(const Emitter *emitter, EntityId id, size_t index, uint32_t last) {
    const Log *log = emitter->log;
    const size_t count = log->plan.states.count;
    for (size_t i = 0; i < count; i++) {
        const Value value = log->states.items[index * count + i];
        if (value.type == VALUE_NULL ||
            (last && same_values(value, log->states.items[(last - 1) * count + i])))
            continue;
        const char *name = row_source_column(log->rows, log->plan.states.items[i])->name;
        if (!send(emitter, (Record){.type = RECORD_STATE, .state = {id, name, value}})) return false;
    }
    return true;
}

static inline bool send_health(const Emitter *emitter, size_t index) {
    if (!emitter->last_healths) return true;
    const Log *log = emitter->log;
    const uint32_t entity = log_entity(log, &log->sightings.items[index]);
    const double health = log->healths.items[index];
    if (!isfinite(health) || health == emitter->last_healths[entity]) return true;
    emitter->last_healths[entity] = health;
    const StateRecord state = {
        log->entities.entries.items[entity].id, "health", {VALUE_NUMBER, .number = health}};
    return send(emitter, (Record){.type = RECORD_STATE, .state = state});
}

static bool add_row(Emitter *emitter, const SampleRow *row) {
    if (emitter->row_count == MOST_SAMPLE_ROWS && !flush_rows(emitter)) return false;
    emitter->rows[emitter->row_count++] = *row;
    return true;
}

/* A row of the tidy table may describe its entity anew within a life. An empty cell changes nothing. */
static bool send_changes(Emitter *emitter, EntityId id, Description *last, const Description *now) {
    const uint32_t given = (now->name && now->name != last->name ? DESCRIBED_NAME : 0) |
                           (now->team && now->team != last->team ? DESCRIBED_TEAM : 0) |
                           (now->kind != KIND_UNSTATED && now->kind != last->kind ? DESCRIBED_KIND : 0);
    if (!given) return true;
    description_apply(last, now);
    return flush_rows(emitter) &&
           send(emitter, (Record){.type = RECORD_DESCRIBE, .describe = {id, given, .description = *now}});
}

/* Each row of the tidy table is one point, in its own place in the order. */
static bool send_tidy_point(Emitter *emitter, const SampleRow *row, uint8_t flags, const Guise *guise,
                            bool is_present) {
    const Description description = description_of(emitter->log, guise);
    Description *last = &emitter->descriptions[guise->entity];
    const bool starts_life = (flags & SIGHTING_STARTS_LIFE) || !is_present;
    if (!starts_life && !send_changes(emitter, row->id, last, &description)) return false;
    const bool is_sample = !(flags & (SIGHTING_STARTS_LIFE | SIGHTING_ENDS_LIFE | SIGHTING_JUMPED));
    if ((!is_sample || !is_present) && !flush_rows(emitter)) return false;
    if (flags & SIGHTING_ENDS_LIFE)
        return send(emitter, (Record){.type = RECORD_DESPAWN, .despawn = {row->id, row->pos, false}});
    if (starts_life) {
        const bool fresh = (last->name && !description.name) || (last->team && !description.team);
        const Coordinates pos = flags & SIGHTING_STARTS_LIFE ? row->pos : (Coordinates){0};
        const SpawnRecord spawn = {row->id, row->has_heading, pos, row->heading_deg, description, fresh};
        *last = description;
        if (!send(emitter, (Record){.type = RECORD_SPAWN, .spawn = spawn})) return false;
    }
    if (row->pos.count == 0 || (flags & SIGHTING_STARTS_LIFE)) return true;
    return is_sample
               ? add_row(emitter, row)
               : send(emitter, (Record){.type = RECORD_TELEPORT, .teleport = {row->id, row->pos, {{0}, 0}}});
}

static bool send_point(Emitter *emitter, const SampleRow *row, uint8_t flags, const Guise *guise) {
    if (flags & SIGHTING_ENDS_LIFE) {
        /* Some games move the dead to the origin. */
        const Coordinates pos = flags & SIGHTING_JUMPED ? (Coordinates){0} : row->pos;
        return send(emitter, (Record){.type = RECORD_DESPAWN, .despawn = {row->id, pos, .died = true}});
    }
    if (flags & SIGHTING_STARTS_LIFE) {
        const SpawnRecord spawn = {.id = row->id, .description = description_of(emitter->log, guise)};
        if (!send(emitter, (Record){.type = RECORD_SPAWN, .spawn = spawn})) return false;
    } else if (flags & SIGHTING_JUMPED) {
        if (!send(emitter, (Record){.type = RECORD_TELEPORT, .teleport = {row->id, row->pos, {{0}, 0}}}))
            return false;
    }
    return add_row(emitter, row);
}

static inline void fill_row(const Emitter *emitter, size_t index, SampleRow *row) {
    const Log *log = emitter->log;
    const Sighting *sighting = &log->sightings.items[index];
    const double heading_deg = log->angle_count ? heading_of(emitter, index) : NAN;
    row->id = log->entities.entries.items[log_entity(log, sighting)].id;
    row->has_heading = isfinite(heading_deg);
    row->heading_deg = row->has_heading ? heading_deg : 0;
    find_coordinates(emitter, sighting->at, &row->pos);
}

static bool send_sighting(Emitter *emitter, size_t index) {
    const Log *log = emitter->log;
    const uint8_t flags = log->flags.items[index];
    if (!flags && emitter->sends_bare_rows && emitter->row_count < MOST_SAMPLE_ROWS) {
        fill_row(emitter, index, &emitter->rows[emitter->row_count++]);
        return send_health(emitter, index);
    }
    const Guise *guise = &log->entities.guises.items[log->sightings.items[index].guise];
    SampleRow row;
    fill_row(emitter, index, &row);
    if ((emitter->is_scaled || emitter->is_moved) && !is_within_reach(row.pos)) {
        return row_source_fail(log->rows, 0, "%s takes a coordinate past the limit of ±1e9",
                               emitter->is_scaled ? "--scale" : "--offset");
    }
    uint32_t *last = &emitter->last_sightings[guise->entity];
    const uint32_t before = *last;
    *last = flags & SIGHTING_ENDS_LIFE ? 0 : (uint32_t)index + 1;
    const bool sent = log->plan.point == NO_COLUMN ? send_point(emitter, &row, flags, guise)
                                                   : send_tidy_point(emitter, &row, flags, guise, before);
    if (emitter->last_healths && (flags & (SIGHTING_STARTS_LIFE | SIGHTING_ENDS_LIFE)))
        emitter->last_healths[guise->entity] = NAN;
    if (!sent || !*last) return sent;
    return send_health(emitter, index) &&
           send_states(emitter, row.id, index, flags & SIGHTING_STARTS_LIFE ? 0 : before);
}

static bool send_event(Emitter *emitter) {
    EventRecord event = emitter->log->events.items[emitter->events_sent++].record;
    if (event.pos.count > 0) {
        double *at = event.pos.values;
        if (isnan(at[emitter->second_axis])) {
            at[emitter->second_axis] = at[3 - emitter->second_axis];
            at[3 - emitter->second_axis] = NAN;
        }
        find_coordinates(emitter, at, &event.pos);
        if (!is_within_reach(event.pos)) event.pos.count = 0;
    }
    return send(emitter, (Record){.type = RECORD_EVENT, .event = event});
}

static bool send_departure(Emitter *emitter, const Departure *departure) {
    if (!departure->held)
        return send(emitter,
                    (Record){.type = RECORD_DESPAWN,
                             .despawn = {.id = emitter->log->entities.entries.items[departure->entity].id}});
    fill_row(emitter, departure->held - 1, &emitter->rows[emitter->row_count++]);
    return flush_rows(emitter);
}

static bool send_rounds(Emitter *emitter, Millis until) {
    const Log *log = emitter->log;
    while (emitter->rounds_sent < log->rounds.count && log->rounds.items[emitter->rounds_sent].t <= until) {
        if (!emitter->sink.record(emitter->sink.context, &log->rounds.items[emitter->rounds_sent++]))
            return false;
    }
    return true;
}

/* Sends the departures and rounds up to and at `t`, and the events before it: an event sees its moment's
 * rows. */
static bool advance(Emitter *emitter, Millis t) {
    const Log *log = emitter->log;
    if (!flush_rows(emitter)) return false;
    for (;;) {
        const Departure *departure = emitter->departures_sent < log->departures.count
                                         ? &log->departures.items[emitter->departures_sent]
                                         : NULL;
        const Millis event_t = emitter->events_sent < log->events.count
                                   ? log_millis(log, log->events.items[emitter->events_sent].time)
                                   : MILLIS_FOREVER;
        const bool departs = departure && departure->t <= millis_min(t, event_t);
        if (!departs && event_t >= t) break;
        emitter->t = departs ? departure->t : event_t;
        emitter->departures_sent += departs;
        if (!send_rounds(emitter, emitter->t)) return false;
        if (!(departs ? send_departure(emitter, departure) : send_event(emitter))) return false;
    }
    emitter->t = t;
    return send_rounds(emitter, t);
}

static bool send_header(const Emitter *emitter) {
    const Log *log = emitter->log;
    const LogClock *clock = &log->clock;
    const PositionColumns *position = &log->plan.positions.items[0];
    const ColumnUnit *unit =
        row_source_column(log->rows, position->axes[0] != NO_COLUMN ? position->axes[0] : position->vector)
            ->title.unit;
    const bool is_epoch = clock->form == TIME_FORM_NUMBER && !clock->counts_frames &&
                          epoch_unit_s(clock->origin) == clock->unit_s && clock->unit_s != 1e-7;
    const TimeText started =
        date_format(clock->origin * clock->unit_s, is_epoch || clock->form == TIME_FORM_UTC_DATE);
    const double step =
        clock->counts_frames && clock->usual_step >= 1 ? round(clock->usual_step) : clock->usual_step;
    const ReplayHeader header = {
        .started = (is_epoch || clock->form > TIME_FORM_CLOCK) && !log->plan.counts_down && *started.text
                       ? started.text
                       : NULL,
        .unit = emitter->is_scaled                         ? NULL
                : log->plan.is_geographic                  ? "m"
                : unit && unit->measure == MEASURES_LENGTH ? unit->name
                                                           : NULL,
        .interval_s = step > 0 ? greater(0.001, round(step * clock->unit_s * 1e6) / 1e6) : 0,
        .known_duration = log->duration,
        .axes = log->axes,
    };
    return emitter->sink.begin(emitter->sink.context, &header);
}

static bool send_all(Emitter *emitter) {
    const Log *log = emitter->log;
    if (!send_header(emitter) || !send_rounds(emitter, 0)) return false;
    for (size_t place = 0; place < log->sightings.count; place++) {
        const size_t index = log_index(log, place);
        if (log->flags.items[index] & SIGHTING_DROPPED) continue;
        const Millis t = log_millis(log, log->sightings.items[index].time);
        if ((t > emitter->t && !advance(emitter, t)) || !send_sighting(emitter, index)) return false;
    }
    if (!advance(emitter, log->duration + 1)) return false;
    emitter->t = log->duration;
    return send(emitter, (Record){.type = RECORD_END, .end = {.winner = log->winner}});
}

/* A column that --states keeps under that very name is left as it is. */
static bool sends_health(const Log *log) {
    for (size_t i = 0; i < log->plan.states.count; i++) {
        if (text_equal(row_source_column(log->rows, log->plan.states.items[i])->name, "health")) return false;
    }
    return log->has_health;
}

bool log_emit(const Log *log, RecordSink sink) {
    assert(log->flags.count == log->sightings.count && log->plan.positions.count > 0);
    const ImportOptions *options = log->rows->options;
    Emitter emitter = {
        log,
        sink,
        .last_sightings = calloc(log->entities.entries.count, sizeof(uint32_t)),
        .descriptions =
            calloc(log->plan.point == NO_COLUMN ? 1 : log->entities.entries.count, sizeof(Description)),
        .rows = malloc(MOST_SAMPLE_ROWS * sizeof(SampleRow)),
        .second_axis = log_second_axis(log),
        .scale_a = options->scale_a != 0 ? options->scale_a : 1,
        .scale_b = options->scale_b != 0 ? options->scale_b : 1,
        .offset_a = options->offset_a,
        .offset_b = options->offset_b,
        .is_moved = options->offset_a != 0 || options->offset_b != 0,
        .is_flat = log->has_axis[1] != log->has_axis[2] && log->angle_count == 0,
    };
    emitter.is_scaled = emitter.scale_a != 1 || emitter.scale_b != 1;
    emitter.sends_bare_rows = !emitter.is_scaled && !emitter.is_moved && log->plan.point == NO_COLUMN &&
                              log->plan.states.count == 0;
    const size_t health_count = sends_health(log) ? log->entities.entries.count : 0;
    if (health_count > 0) emitter.last_healths = malloc(health_count * sizeof(double));
    for (size_t i = 0; emitter.last_healths && i < health_count; i++) emitter.last_healths[i] = NAN;
    const bool has_room = emitter.last_sightings && emitter.descriptions && emitter.rows &&
                          (emitter.last_healths || health_count == 0);
    const bool good = has_room ? send_all(&emitter) : row_source_out_of_memory(log->rows);
    free(emitter.last_sightings);
    free(emitter.last_healths);
    free(emitter.descriptions);
    free(emitter.rows);
    return good;
}
