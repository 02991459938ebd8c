/* Spelling a tail as the records of a replay of its own. */
#include "formats/base/limits.h"
#include "formats/replay/record_writer.h"
#include "recorder/tail.h"

#define TAIL_DRAIN_BYTES ((size_t)64 * 1024)

/* `record.t` is on the tail's clock. */
static void put_record(TailOutput *output, Record record) {
    record_write(&output->text, &record, output->decimals);
    buffer_add(&output->text, RECORD_SEPARATOR);
    if (!output->drain || output->text.length < TAIL_DRAIN_BYTES) return;
    output->drain(output->context, output->text.text, output->text.length);
    buffer_clear(&output->text);
}

static void put_at_start(TailOutput *output, Record record) {
    record.t = 0;
    put_record(output, record);
}

/* Looking ahead: where everyone is at the start, and who of the absent matters. */

static void mention_entity(const Tail *tail, EntityId id) {
    Fact *fact = id == NOBODY ? NULL : past_entity(&tail->past, id);
    if (fact) fact->entity.opening.is_mentioned = true;
}

/* `next` is the entity's first point in the tail. One with no position breaks its way instead. */
static void settle_entity(const Tail *tail, Millis t, SampleRow next) {
    Fact *fact = past_entity(&tail->past, next.id);
    if (!fact || fact->entity.opening.is_settled) return;
    EntityFact *entity = &fact->entity;
    entity->opening.is_settled = true;
    if (!entity->is_present || !entity->is_placed || next.pos.count == 0 || t <= entity->posed_at) return;
    Placement to = entity->pose;
    to.at = (WorldPoint){next.pos.values[0], next.pos.values[1], next.pos.values[2]};
    if (next.has_heading) to.heading_deg = next.heading_deg;
    const double share = (double)(tail->from - entity->posed_at) / (double)(t - entity->posed_at);
    entity->opening.pose = pose_between(&entity->pose, &to, share);
}

static void look_at_record(const Tail *tail, const Record *record) {
    const Millis t = record->t;
    switch (record->type) {
    case RECORD_SAMPLE:
        for (size_t i = 0; i < record->sample.count; i++) settle_entity(tail, t, record->sample.rows[i]);
        break;
    case RECORD_SPAWN:
        settle_entity(tail, t, (SampleRow){.id = record->spawn.id});
        mention_entity(tail, record->spawn.description.owner);
        break;
    case RECORD_TELEPORT:
        settle_entity(tail, t, (SampleRow){.id = record->teleport.id, .pos = record->teleport.from});
        break;
    case RECORD_DESPAWN:
        settle_entity(tail, t, (SampleRow){.id = record->despawn.id, .pos = record->despawn.pos});
        break;
    case RECORD_EVENT:
        mention_entity(tail, record->event.subject);
        mention_entity(tail, record->event.object);
        break;
    case RECORD_CAMERA:
        if (record->camera.given & CAMERA_FOLLOW) mention_entity(tail, record->camera.follow);
        break;
    case RECORD_SCORE: mention_entity(tail, record->score.id); break;
    default: break;
    }
}

static void look_ahead(const Tail *tail, const Backlog *closing) {
    const Facts *facts = &tail->past.facts;
    for (size_t i = 0; i < facts->list.count; i++) {
        Fact *fact = &facts->list.items[i];
        if (fact->topic == FACT_ENTITY) fact->entity.opening = (EntityOpening){.pose = fact->entity.pose};
    }
    for (size_t i = 0; i < facts->list.count; i++) {
        const Fact *fact = &facts->list.items[i];
        if (fact->topic == FACT_ENTITY && fact->entity.is_present)
            mention_entity(tail, fact->record.spawn.description.owner);
        if ((fact->topic == FACT_CAMERA || fact->topic == FACT_STAT) &&
            past_holds(&tail->past, fact, tail->from))
            look_at_record(tail, &fact->record);
    }
    for (const HeldRecord *held = tail->backlog.oldest; held; held = held->next)
        look_at_record(tail, &held->record);
    for (const HeldRecord *held = closing->oldest; held; held = held->next)
        look_at_record(tail, &held->record);
}

/* The opening: the past, said again at time 0. */

static void put_spawn(TailOutput *output, SpawnRecord spawn, const Placement *pose, bool is_placed) {
    if (is_placed) spawn.pos = coordinates_from_world(pose->at);
    spawn.has_heading = pose->faced;
    spawn.heading_deg = pose->heading_deg;
    put_at_start(output, (Record){.type = RECORD_SPAWN, .spawn = spawn});
}

static void open_tail_entity(const Past *past, Fact *fact, TailOutput *output) {
    EntityFact *entity = &fact->entity;
    SpawnRecord spawn = fact->record.spawn;
    const Placement *pose = &entity->opening.pose;
    /* A life of no length keeps the name, figures and last place of one who has left. */
    const bool needs_last_life = entity->is_present ? pose->placed && !entity->is_placed : entity->life != 0;
    if (needs_last_life && entity->opening.is_mentioned) {
        put_spawn(output, spawn, pose, pose->placed);
        put_at_start(output, (Record){.type = RECORD_DESPAWN, .despawn = {.id = spawn.id}});
        entity->opening.is_described = true;
    }
    if (!entity->is_present) return;
    /* The health that someone has at a spawn passes for full, so whoever is hurt needs a maximum. */
    const double full = past->full_health[spawn.description.kind];
    if (spawn.description.max_health == 0 && entity->has_health && entity->health != full &&
        full <= LIMIT_COORDINATE)
        spawn.description.max_health = full;
    put_spawn(output, spawn, pose, entity->is_placed);
    entity->opening.is_described = true;
    if (entity->carried_by == NOBODY) return;
    const DescribeRecord carried = {spawn.id, DESCRIBED_CARRIER, .carried_by = entity->carried_by};
    put_at_start(output, (Record){.type = RECORD_DESCRIBE, .describe = carried});
}

static void open_tail_team(const Fact *fact, TailOutput *output) {
    put_at_start(output, fact->record);
    const ScoreRecord score = {fact->record.team.name, NOBODY, NULL, fact->team.score};
    if (fact->team.has_score) put_at_start(output, (Record){.type = RECORD_SCORE, .score = score});
}

/* Earlier rounds take no time. They keep the rounds' numbers, and a score that counts the rounds won. */
static void open_early_rounds(const Past *past, TailOutput *output) {
    uint64_t left = past->rounds > PAST_MOST_ROUNDS ? past->rounds - PAST_MOST_ROUNDS : 0;
    for (size_t i = 0; i < past->facts.list.count; i++) {
        const Fact *fact = &past->facts.list.items[i];
        for (uint64_t win = 0; fact->topic == FACT_TEAM && win < fact->team.early_wins; win++, left--) {
            put_at_start(output, (Record){.type = RECORD_ROUND});
            put_at_start(output, (Record){.type = RECORD_ROUND_END, .round_winner = fact->record.team.name});
        }
    }
    for (; left > 0; left--) put_at_start(output, (Record){.type = RECORD_ROUND});
}

static void open_tail_round(const Past *past, const Fact *fact, TailOutput *output) {
    put_at_start(output, fact->record);
    if (!fact->round.was_ended) return;
    const Fact *winner = facts_find(&past->facts, fact->round.winner);
    const char *name = winner ? winner->record.team.name : NULL;
    put_at_start(output, (Record){.type = RECORD_ROUND_END, .round_winner = name});
}

/* One in mid-move is said as it stands, and then with its goal and the time that is left. */
static void open_tail_shape(const Tail *tail, const Fact *fact, TailOutput *output) {
    const ShapeRecord goal = past_shape_goal(fact, tail->from);
    if (goal.over_s > 0)
        put_at_start(output,
                     (Record){.type = RECORD_SHAPE, .shape = past_shape_at(&tail->past, fact, tail->from)});
    put_at_start(output, (Record){.type = RECORD_SHAPE, .shape = goal});
}

static void open_topic(const Tail *tail, FactTopic topic, TailOutput *output) {
    const Past *past = &tail->past;
    for (size_t i = 0; i < past->facts.list.count; i++) {
        Fact *fact = &past->facts.list.items[i];
        if (fact->topic != topic || !past_holds(past, fact, tail->from)) continue;
        switch (topic) {
        case FACT_ENTITY: open_tail_entity(past, fact, output); break;
        case FACT_TEAM: open_tail_team(fact, output); break;
        case FACT_ROUND: open_tail_round(past, fact, output); break;
        case FACT_SHAPE: open_tail_shape(tail, fact, output); break;
        default: put_at_start(output, fact->record); break;
        }
    }
}

/* The records themselves. */

/* An id that was absent at the start brings along what carries over from its last life. */
static void inherit_description(const Past *past, SpawnRecord *spawn) {
    Fact *fact = past_entity(past, spawn->id);
    if (!fact || fact->entity.opening.is_described) return;
    fact->entity.opening.is_described = true;
    if (spawn->fresh) return;
    const Description given = spawn->description;
    spawn->description = fact->record.spawn.description;
    description_apply(&spawn->description, &given);
}

static void put_backlog(const Tail *tail, const Backlog *backlog, TailOutput *output) {
    for (const HeldRecord *held = backlog->oldest; held; held = held->next) {
        Record record = held->record;
        record.t -= tail->from;
        if (record.type == RECORD_SPAWN) inherit_description(&tail->past, &record.spawn);
        put_record(output, record);
    }
}

void tail_spell(Tail *tail, const Backlog *closing, TailOutput *output) {
    static const FactTopic AFTER_TEAMS[] = {FACT_ROUND,  FACT_ENTITY, FACT_STATE, FACT_STAT,
                                            FACT_CAMERA, FACT_CUT,    FACT_SHAPE};
    look_ahead(tail, closing);
    open_topic(tail, FACT_LEVEL, output);
    open_topic(tail, FACT_TEAM, output);
    open_early_rounds(&tail->past, output);
    for (size_t i = 0; i < COUNT_OF(AFTER_TEAMS); i++) open_topic(tail, AFTER_TEAMS[i], output);
    put_backlog(tail, &tail->backlog, output);
    put_backlog(tail, closing, output);
}
