/* Folding records into the past. The helpers return false, or NULL, when memory ran out. */
#include "recorder/past.h"

#include "formats/base/text.h"
#include "formats/replay/record_writer.h"

static Fact *touch_fact(Past *past, FactTopic topic, uint64_t whose, const char *name) {
    return facts_touch(&past->facts, past->allocator, topic, fact_key(topic, whose, name));
}

static Fact *set_fact(Past *past, FactTopic topic, uint64_t whose, const char *name, const Record *record) {
    Fact *fact = touch_fact(past, topic, whose, name);
    return fact && fact_set(fact, past->allocator, *record) ? fact : NULL;
}

/* Any mention counts, because the order of first mention decides the teams' colours. */
static Fact *mention_team(Past *past, const char *name) {
    Fact *fact = touch_fact(past, FACT_TEAM, 0, name);
    if (!fact || fact->record.type == RECORD_TEAM) return fact;
    const Record team = {.type = RECORD_TEAM, .team = {.name = name}};
    fact->is_over = !fact_set(fact, past->allocator, team);
    return fact->is_over ? NULL : fact;
}

static bool fold_team(Past *past, const TeamRecord *change) {
    Fact *fact = mention_team(past, change->name);
    if (!fact) return false;
    Record styled = fact->record;
    if (change->label) styled.team.label = change->label;
    if (change->color != COLOR_NONE) styled.team.color = change->color;
    return fact_set(fact, past->allocator, styled);
}

static Fact *touch_entity(Past *past, EntityId id) {
    Fact *fact = touch_fact(past, FACT_ENTITY, id, NULL);
    if (fact && fact->record.type != RECORD_SPAWN)
        fact->record = (Record){.type = RECORD_SPAWN, .spawn = {id, .description = NO_DESCRIPTION}};
    return fact;
}

static Fact *present_fact(const Past *past, EntityId id) {
    Fact *fact = past_entity(past, id);
    return fact && fact->entity.is_present ? fact : NULL;
}

static void fold_point(Fact *fact, Millis t, Coordinates at) {
    if (!fact || at.count == 0) return;
    fact->entity.pose.at = (WorldPoint){at.values[0], at.values[1], at.values[2]};
    fact->entity.pose.placed = fact->entity.is_placed = true;
    fact->entity.posed_at = t;
}

static void fold_sample(const Past *past, const Record *record) {
    for (size_t i = 0; i < record->sample.count; i++) {
        const SampleRow *row = &record->sample.rows[i];
        Fact *fact = present_fact(past, row->id);
        fold_point(fact, record->t, row->pos);
        if (!fact || !row->has_heading) continue;
        fact->entity.pose.faced = true;
        fact->entity.pose.heading_deg = row->heading_deg;
    }
}

static bool redescribe(Past *past, Fact *fact, Millis t, Description description) {
    Record spawn = fact->record;
    const Description *old = &spawn.spawn.description;
    const bool is_same = text_equal(old->name, description.name) && text_equal(old->team, description.team) &&
                         old->kind == description.kind;
    if (!is_same && fact->entity.life != 0) fact->entity.occupied_at = t;
    spawn.spawn.description = description;
    return fact_set(fact, past->allocator, spawn);
}

static bool fold_spawn(Past *past, Millis t, const SpawnRecord *spawn) {
    if (spawn->description.team && !mention_team(past, spawn->description.team)) return false;
    Fact *fact = touch_entity(past, spawn->id);
    if (!fact) return false;
    Description description = spawn->fresh ? NO_DESCRIPTION : fact->record.spawn.description;
    description_apply(&description, &spawn->description);
    if (!redescribe(past, fact, t, description)) return false;
    EntityFact *entity = &fact->entity;
    entity->life = ++past->lives;
    entity->born_at = t;
    entity->carried_by = NOBODY;
    entity->is_present = true;
    entity->is_placed = entity->has_health = false;
    entity->pose.faced = spawn->has_heading;
    entity->pose.heading_deg = spawn->heading_deg;
    fold_point(fact, t, spawn->pos);
    return true;
}

static bool fold_describe(Past *past, Millis t, const DescribeRecord *change) {
    if (change->description.team && !mention_team(past, change->description.team)) return false;
    Fact *fact = present_fact(past, change->id);
    if (!fact) return true;
    Description description = fact->record.spawn.description;
    describe_apply(&description, &fact->entity.carried_by, change);
    return redescribe(past, fact, t, description);
}

static void fold_despawn(Past *past, Millis t, const DespawnRecord *despawn) {
    Fact *fact = present_fact(past, despawn->id);
    if (!fact) return;
    fold_point(fact, t, despawn->pos);
    fact->entity.is_present = false;
    fact->touched = ++past->facts.touches;
}

static void fold_health(Past *past, Fact *fact, Millis t, double health) {
    const Description *description = &fact->record.spawn.description;
    const bool is_at_spawn = !fact->entity.has_health || t == fact->entity.born_at;
    if (is_at_spawn && description->max_health == 0 && health > past->full_health[description->kind])
        past->full_health[description->kind] = health;
    fact->entity.has_health = true;
    fact->entity.health = health;
}

static bool fold_state(Past *past, const Record *record) {
    const StateRecord *state = &record->state;
    Fact *holder = present_fact(past, state->id);
    if (!holder) return true;
    if (state->value.type == VALUE_NUMBER && text_equal_folded(state->name, "health"))
        fold_health(past, holder, record->t, state->value.number);
    const uint64_t life = holder->entity.life;
    Fact *fact = set_fact(past, FACT_STATE, state->id, state->name, record);
    if (fact) fact->life = life;
    return fact != NULL;
}

static bool fold_score(Past *past, const Record *record) {
    const ScoreRecord *score = &record->score;
    if (!score->team)
        return touch_entity(past, score->id) && set_fact(past, FACT_STAT, score->id, score->name, record);
    Fact *fact = mention_team(past, score->team);
    if (!fact) return false;
    fact->team.has_score = true;
    fact->team.score = score->value;
    return true;
}

static Fact *numbered_round(const Past *past, uint64_t number) {
    return facts_find(&past->facts, fact_key(FACT_ROUND, number, NULL));
}

static bool fold_round(Past *past, const char *name) {
    const Record round = {.type = RECORD_ROUND, .round_name = name};
    if (!set_fact(past, FACT_ROUND, past->rounds + 1, NULL, &round)) return false;
    past->rounds++;
    Fact *early =
        past->rounds > PAST_MOST_ROUNDS ? numbered_round(past, past->rounds - PAST_MOST_ROUNDS) : NULL;
    if (!early) return true;
    early->is_over = true;
    Fact *winner = facts_find(&past->facts, early->round.winner);
    if (winner) winner->team.early_wins++;
    return true;
}

static bool fold_round_end(Past *past, const Record *record) {
    /* A game that only says when rounds end has had one since the last. */
    const Fact *last = numbered_round(past, past->rounds);
    const bool is_another = !last || (last->round.was_ended && past->round_ended_at != record->t);
    if (is_another && !fold_round(past, NULL)) return false;
    if (record->round_winner && !mention_team(past, record->round_winner)) return false;
    Fact *round = numbered_round(past, past->rounds);
    if (!round) return false;
    round->round.was_ended = true;
    if (record->round_winner) round->round.winner = fact_key(FACT_TEAM, 0, record->round_winner);
    past->round_ended_at = record->t;
    return true;
}

static bool fold_camera(Past *past, const CameraFields *change) {
    Fact *fact = touch_fact(past, FACT_CAMERA, 0, change->id);
    if (!fact) return false;
    Record camera = {.type = RECORD_CAMERA, .camera = {.id = change->id}};
    if (fact->record.type == RECORD_CAMERA) camera = fact->record;
    camera_fields_apply(&camera.camera, change);
    return fact_set(fact, past->allocator, camera);
}

/* No default, so that the compiler names a type that was forgotten. */
bool past_add(Past *past, const Record *record) {
    switch (record->type) {
    case RECORD_SAMPLE: fold_sample(past, record); break;
    case RECORD_SPAWN: return fold_spawn(past, record->t, &record->spawn);
    case RECORD_TELEPORT:
        fold_point(present_fact(past, record->teleport.id), record->t, record->teleport.pos);
        break;
    case RECORD_DESPAWN: fold_despawn(past, record->t, &record->despawn); break;
    case RECORD_CAMERA: return fold_camera(past, &record->camera);
    case RECORD_CUT: return set_fact(past, FACT_CUT, 0, NULL, record) != NULL;
    case RECORD_STATE: return fold_state(past, record);
    case RECORD_SCORE: return fold_score(past, record);
    case RECORD_ROUND: return fold_round(past, record->round_name);
    case RECORD_ROUND_END: return fold_round_end(past, record);
    case RECORD_TEAM: return fold_team(past, &record->team);
    case RECORD_DESCRIBE: return fold_describe(past, record->t, &record->describe);
    case RECORD_SHAPE: return past_add_shape(past, record);
    case RECORD_LEVEL:
    case RECORD_EVENT:
    case RECORD_END:
    case RECORD_UNKNOWN: break;
    }
    return true;
}

bool past_add_level(Past *past, const Record *record, int32_t decimals) {
    TextBuffer text = {.allocator = past->allocator};
    record_write(&text, &(Record){.type = RECORD_LEVEL, .level = record->level}, decimals);
    const Record spelled = {.type = RECORD_UNKNOWN, .json = text.text, .json_length = text.length};
    const bool added = !text.failed && set_fact(past, FACT_LEVEL, 0, text.text, &spelled);
    buffer_free(&text);
    return added;
}
