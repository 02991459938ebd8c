#include "viewer/analysis/tables.h"

#include <assert.h>

#include "formats/convert/csv_cell.h"

/* A game that puts an id in each key would otherwise get a table that grows with the square of its events. */
#define MOST_DATA_COLUMNS 1000

const char *const TABLE_KEYWORDS[] = {"points", "events", "states", "deaths", NULL};

typedef struct {
    const Replay *replay;
    TimeRange range;
    ConvertOutput *output;
    TextBuffer *text;
} Table;

static bool is_in_range(const Table *table, Millis t) {
    return t >= table->range.from && t <= table->range.to;
}

static void begin_row(const Table *table, Millis t) {
    csv_number(table->text, millis_to_seconds(t - table->range.from));
}

static bool end_row(const Table *table) {
    csv_end_row(table->text);
    return convert_output_drain(table->output);
}

/* Its id, name and team in one of its lives, which may be NO_INDEX. */
static void write_entity(const Table *table, EntityId id, uint32_t life) {
    const Entity *entity = replay_entity(table->replay, id);
    const Description *description =
        entity && life < entity->lives.count ? &entity->lives.items[life].description : NULL;
    csv_id(table->text, id);
    csv_text(table->text, description ? description->name : NULL);
    csv_text(table->text, description ? replay_team_name(table->replay, description->team) : NULL);
}

static void write_participant(const Table *table, Participant who) {
    write_entity(table, who.id, who.lives_before > 0 ? who.lives_before - 1 : 0);
}

static bool gather_data_keys(const Table *table, Names *keys) {
    const Replay *replay = table->replay;
    for (const Event *event = replay->events.items; event < replay->events.items + replay->events.count;
         event++) {
        for (size_t i = 0; is_in_range(table, event->t) && i < event->data_count; i++) {
            if (names_add(keys, event->data[i].name) == NO_INDEX)
                return problems_out_of_memory(table->output->problems, NULL);
            if (keys->list.count > MOST_DATA_COLUMNS) {
                return problems_fail(table->output->problems, table->output->path, 0,
                                     "the events' data is past the limit of %d different keys",
                                     MOST_DATA_COLUMNS);
            }
        }
    }
    return true;
}

static bool write_event(const Table *table, const Event *event, const Names *keys) {
    WorldPoint pos = {0};
    const bool has_pos = event_position(table->replay, event, &pos);
    pos = track_tidy_position(pos);
    begin_row(table, event->t);
    csv_text(table->text, event_name(table->replay, event));
    write_participant(table, event->subject);
    write_participant(table, event->object);
    csv_position(table->text, has_pos ? &pos : NULL);
    csv_text(table->text, event->key ? "true" : "false");
    csv_text(table->text, event->caption);
    for (size_t k = 0; k < keys->list.count; k++) {
        Value value = {0};
        for (size_t i = 0; i < event->data_count; i++) {
            if (text_equal(event->data[i].name, keys->list.items[k])) value = event->data[i].value;
        }
        csv_value(table->text, value);
    }
    return end_row(table);
}

static bool write_events(const Table *table) {
    Names keys = {0};
    bool going = gather_data_keys(table, &keys);
    buffer_add(table->text,
               "t,event,subject,subject_name,subject_team,object,object_name,object_team,x,y,z,key,caption,");
    for (size_t i = 0; i < keys.list.count; i++) {
        char heading[LIMIT_NAME_BYTES + 8];
        text_format(heading, sizeof heading, "data.%s", keys.list.items[i]);
        csv_text(table->text, heading);
    }
    going = going && end_row(table);
    for (size_t i = 0; going && i < table->replay->events.count; i++) {
        const Event *event = &table->replay->events.items[i];
        going = !is_in_range(table, event->t) || write_event(table, event, &keys);
    }
    names_free(&keys);
    return going;
}

typedef struct {
    Millis t;
    const Entity *entity;
    const StateSeries *series;
    const StateChange *change;
    size_t order;
} StateRow;

static int compare_state_rows(const void *left, const void *right) {
    const StateRow *p = left, *q = right;
    return p->t != q->t ? COMPARE(p->t, q->t) : COMPARE(p->order, q->order);
}

/* The part of the change's life that `t` is in. */
static uint32_t life_of_change(const StateRow *row) {
    uint32_t life = row->change->life;
    while (life + 1 < row->entity->lives.count && row->entity->lives.items[life].goes_on &&
           row->entity->lives.items[life].end <= row->t)
        life++;
    return life;
}

static bool write_states(const Table *table) {
    const Replay *replay = table->replay;
    ARRAY(StateRow) rows = {0};
    bool going = true;
    for (const Entity *entity = replay->entities.items;
         entity < replay->entities.items + replay->entities.count; entity++) {
        for (size_t s = 0; s < entity->states.count; s++) {
            const StateSeries *series = &entity->states.items[s];
            /* A range opens with the values that hold at its start. */
            const Value *held = entity_state(entity, series, table->range.from);
            for (size_t i = 0; going && i < series->changes.count; i++) {
                const StateChange *change = &series->changes.items[i];
                if (!is_in_range(table, change->t) && held != &change->value) continue;
                going = ARRAY_PUSH(rows, (StateRow){millis_max(change->t, table->range.from), entity, series,
                                                    change, rows.count});
            }
        }
    }
    if (!going) problems_out_of_memory(table->output->problems, NULL);
    ARRAY_SORT(rows, compare_state_rows);
    buffer_add(table->text, "t,id,name,team,state,value\n");
    for (size_t i = 0; going && i < rows.count; i++) {
        const StateRow *row = &rows.items[i];
        begin_row(table, row->t);
        write_entity(table, row->entity->id, life_of_change(row));
        csv_text(table->text, row->series->name);
        csv_value(table->text, row->change->value);
        going = end_row(table);
    }
    ARRAY_FREE(rows);
    return going;
}

static bool write_deaths(const Table *table) {
    Story story = {0};
    bool going = story_build(&story, table->replay) || problems_out_of_memory(table->output->problems, NULL);
    buffer_add(table->text, "t,victim,victim_name,victim_team,killer,killer_name,killer_team,cause,x,y,z,"
                            "killer_x,killer_y,killer_z\n");
    for (size_t i = 0; going && i < story.deaths.count; i++) {
        const Death *death = &story.deaths.items[i];
        if (!is_in_range(table, death->t)) continue;
        const WorldPoint pos = track_tidy_position(death->pos),
                         killer_pos = track_tidy_position(death->killer_pos);
        begin_row(table, death->t);
        write_entity(table, death->victim, death->victim_life);
        write_entity(table, death->killer, death->killer_life);
        csv_text(table->text, death->cause);
        csv_position(table->text, death->has_pos ? &pos : NULL);
        csv_position(table->text, death->has_killer_pos ? &killer_pos : NULL);
        going = end_row(table);
    }
    story_free(&story);
    return going;
}

bool table_write(TableKind kind, const Replay *replay, TimeRange range, ConvertOutput *output) {
    static bool (*const WRITERS[])(const Table *table) = {
        [TABLE_EVENTS] = write_events, [TABLE_STATES] = write_states, [TABLE_DEATHS] = write_deaths};
    assert(kind != TABLE_POINTS);
    return convert_output_start(output) && WRITERS[kind](&(Table){replay, range, output, &output->text}) &&
           convert_output_commit(output);
}
