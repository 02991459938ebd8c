#include "formats/convert/csv_writer.h"

#include "formats/convert/csv_cell.h"
#include "formats/replay/record_types.h"
#include "formats/replay/record_writer.h"

typedef struct CsvEntity {
    EntityId id;
    const char *name_cell, *team_cell;
    EntityKind kind;
    bool is_present, is_placed;
    WorldPoint pos;
    double heading_deg; /* NAN until this life is given one */
} CsvEntity;

static CsvEntity *entity_named(CsvWriter *writer, EntityId id) {
    const uint32_t known = lookup_get(&writer->entity_by_id, id);
    if (known != NO_INDEX) return &writer->entities.items[known];
    const CsvEntity entity = {.id = id, .name_cell = "", .team_cell = "", .heading_deg = NAN};
    const bool added = ARRAY_PUSH(writer->entities, entity) &&
                       lookup_set(&writer->entity_by_id, id, (uint32_t)writer->entities.count - 1);
    writer->output->text.failed |= !added;
    return added ? &ARRAY_LAST(writer->entities) : NULL;
}

static void describe(CsvWriter *writer, const char **cell, const char *text) {
    if (!text) return;
    TextBuffer spelled = {0};
    csv_spell_text(&spelled, text);
    const uint32_t index = spelled.failed ? NO_INDEX : names_add(&writer->cells, text[0] ? spelled.text : "");
    writer->output->text.failed |= index == NO_INDEX;
    if (index != NO_INDEX) *cell = writer->cells.list.items[index];
    buffer_free(&spelled);
}

static void write_row(CsvWriter *writer, const CsvEntity *entity, Millis t, RecordType point) {
    TextBuffer *text = &writer->output->text;
    const char *const words[] = {entity->name_cell, entity->team_cell, entity_kind_name(entity->kind)};
    const double numbers[] = {entity->pos.x, entity->pos.y, entity->pos.z, entity->heading_deg};
    record_write_time(text, t);
    buffer_add(text, ",");
    json_write_integer(text, entity->id);
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        buffer_add(text, ",");
        buffer_add(text, words[i]);
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        buffer_add(text, ",");
        if (!isnan(numbers[i])) json_write_number(text, numbers[i]);
    }
    buffer_add(text, ",");
    buffer_add(text, record_shape(point)->name);
    buffer_add(text, "\n");
}

static void write_point(CsvWriter *writer, CsvEntity *entity, Millis t, Coordinates at, RecordType point) {
    if (at.count == 0) return;
    entity->is_present = entity->is_placed = true;
    entity->pos = coordinates_to_world(at, writer->flat_axes);
    write_row(writer, entity, t, point);
}

static void forget_life(CsvEntity *entity) {
    entity->is_present = entity->is_placed = false;
    entity->heading_deg = NAN;
}

/* An entity stands still after its last point, so a row there ends the life and changes nothing else. */
static void end_life(CsvWriter *writer, CsvEntity *entity, Millis t, Coordinates at) {
    if (at.count == 0 && entity->is_placed) at = coordinates_from_world(entity->pos);
    if (entity->is_present) write_point(writer, entity, t, at, RECORD_DESPAWN);
    forget_life(entity);
}

static void clear_fields(CsvEntity *entity, uint32_t fields) {
    if (fields & DESCRIBED_NAME) entity->name_cell = "";
    if (fields & DESCRIBED_TEAM) entity->team_cell = "";
    if (fields & DESCRIBED_KIND) entity->kind = KIND_UNSTATED;
}

static void describe_entity(CsvWriter *writer, CsvEntity *entity, const Description *change) {
    describe(writer, &entity->name_cell, change->name);
    describe(writer, &entity->team_cell, change->team);
    if (change->kind != KIND_UNSTATED) entity->kind = change->kind;
}

/* It has no row of its own, and shows from the entity's next. */
static void take_describe(CsvWriter *writer, const DescribeRecord *change) {
    const uint32_t index = lookup_get(&writer->entity_by_id, change->id);
    if (index == NO_INDEX || !writer->entities.items[index].is_present) return;
    clear_fields(&writer->entities.items[index], change->cleared);
    describe_entity(writer, &writer->entities.items[index], &change->description);
}

static void write_spawn(CsvWriter *writer, Millis t, const SpawnRecord *spawn) {
    CsvEntity *entity = entity_named(writer, spawn->id);
    if (!entity) return;
    if (spawn->pos.count == 0) end_life(writer, entity, t, spawn->pos);
    forget_life(entity);
    if (spawn->fresh) clear_fields(entity, DESCRIBED_NAME | DESCRIBED_TEAM | DESCRIBED_KIND);
    describe_entity(writer, entity, &spawn->description);
    if (spawn->has_heading) entity->heading_deg = spawn->heading_deg;
    entity->is_present = true;
    write_point(writer, entity, t, spawn->pos, RECORD_SPAWN);
}

static void write_sample(CsvWriter *writer, Millis t, const SampleRecord *sample) {
    for (size_t i = 0; i < sample->count; i++) {
        const SampleRow *row = &sample->rows[i];
        CsvEntity *entity = entity_named(writer, row->id);
        if (!entity) return;
        if (row->has_heading) entity->heading_deg = row->heading_deg;
        write_point(writer, entity, t, row->pos, RECORD_SAMPLE);
    }
}

static void write_teleport(CsvWriter *writer, Millis t, const TeleportRecord *teleport) {
    CsvEntity *entity = entity_named(writer, teleport->id);
    if (!entity) return;
    if (entity->is_present) write_point(writer, entity, t, teleport->from, RECORD_SAMPLE);
    write_point(writer, entity, t, teleport->pos, RECORD_TELEPORT);
}

static bool write_record(void *context, const Record *record) {
    CsvWriter *writer = context;
    if (record->type == RECORD_SAMPLE) write_sample(writer, record->t, &record->sample);
    if (record->type == RECORD_SPAWN) write_spawn(writer, record->t, &record->spawn);
    if (record->type == RECORD_TELEPORT) write_teleport(writer, record->t, &record->teleport);
    if (record->type == RECORD_DESCRIBE) take_describe(writer, &record->describe);
    if (record->type == RECORD_DESPAWN) {
        const uint32_t index = lookup_get(&writer->entity_by_id, record->despawn.id);
        if (index != NO_INDEX)
            end_life(writer, &writer->entities.items[index], record->t, record->despawn.pos);
    }
    return convert_output_drain(writer->output);
}

static bool begin(void *context, const ReplayHeader *header) {
    (void)header;
    CsvWriter *writer = context;
    csv_writer_free(writer);
    if (!convert_output_start(writer->output)) return false;
    buffer_add(&writer->output->text, "t,id,name,team,kind,x,y,z,heading,point\n");
    return true;
}

RecordSink csv_writer_sink(CsvWriter *writer) {
    return (RecordSink){begin, write_record, .context = writer};
}

void csv_writer_free(CsvWriter *writer) {
    ARRAY_FREE(writer->entities);
    lookup_free(&writer->entity_by_id);
    names_free(&writer->cells);
}
