#include "formats/convert/mend_filter.h"

#include "formats/json/json.h"

static bool pass(const MendFilter *filter, const Record *record) {
    return filter->sink.record(filter->sink.context, record);
}

static bool is_restyled(const MendFilter *filter, uint32_t team) {
    if (team >= filter->mending->team_styles.count || team >= filter->replay->team_styles.count) return false;
    const TeamStyle was = filter->mending->team_styles.items[team],
                    now = filter->replay->team_styles.items[team];
    return was.label != now.label || was.color != now.color;
}

static bool begin(void *context, const ReplayHeader *header) {
    MendFilter *filter = context;
    const Replay *replay = filter->replay;
    for (size_t i = 0; i < filter->mending->lives.count; i++) {
        if (!lookup_set(&filter->has_spawned,
                        replay->entities.items[filter->mending->lives.items[i].entity].id, 0))
            return problems_out_of_memory(filter->problems, NULL);
    }
    bool going = filter->sink.begin(filter->sink.context, header);
    /* Every team is named, because the order of first mention decides the colours of the others. */
    bool any_restyled = false;
    for (uint32_t team = 0; team < replay->teams.list.count; team++)
        any_restyled |= is_restyled(filter, team);
    for (uint32_t team = 0; going && any_restyled && team < replay->teams.list.count; team++) {
        const TeamStyle style = is_restyled(filter, team) ? replay->team_styles.items[team] : (TeamStyle){0};
        going = pass(filter, &(Record){.type = RECORD_TEAM,
                                       .team = {replay->teams.list.items[team], style.label, style.color}});
    }
    return going;
}

/* NULL unless the id was mended. */
static const Description *mended(const MendFilter *filter, EntityId id, Millis t) {
    if (lookup_get(&filter->has_spawned, id) == NO_INDEX) return NULL;
    return &entity_nearest_life(replay_entity(filter->replay, id), t)->description;
}

/* The record's own text is edited too, since it may have members that we do not know. */
static bool pass_described(const MendFilter *filter, Record *record, Description *given,
                           const Description *now) {
    if (now->name) given->name = now->name;
    if (now->color == COLOR_NONE) given->color = COLOR_NONE;
    if (!record->json) return pass(filter, record);
    JsonOutcome outcome;
    cJSON *tree = json_parse(record->json, record->json_length, (JsonOptions){0}, &outcome);
    if (now->name) cJSON_DeleteItemFromObjectCaseSensitive(tree, "name");
    if (now->color == COLOR_NONE && cJSON_IsString(json_member(tree, "color")))
        cJSON_DeleteItemFromObjectCaseSensitive(tree, "color");
    TextBuffer json = {.failed = !tree || (now->name && !cJSON_AddStringToObject(tree, "name", now->name))};
    json_write_tree(&json, tree);
    record->json = json.text;
    record->json_length = json.length;
    const bool passed = json.failed ? problems_out_of_memory(filter->problems, NULL) : pass(filter, record);
    buffer_free(&json);
    cJSON_Delete(tree);
    return passed;
}

/* One that only positions bring in needs a spawn to carry its name. */
static bool introduce(MendFilter *filter, EntityId id, Millis t) {
    if (lookup_get(&filter->has_spawned, id) != 0) return true;
    const SpawnRecord spawn = {id, .description = {.name = mended(filter, id, t)->name, .owner = NOBODY}};
    lookup_set(&filter->has_spawned, id, 1);
    return !spawn.description.name || pass(filter, &(Record){t, RECORD_SPAWN, .spawn = spawn});
}

static bool take_record(void *context, const Record *as_read) {
    MendFilter *filter = context;
    Record record = *as_read;
    const Description *now = NULL;
    Description *given = record.type == RECORD_SPAWN      ? &record.spawn.description
                         : record.type == RECORD_DESCRIBE ? &record.describe.description
                                                          : NULL;
    if (given && filter->renames_teams) given->team = replay_team_name(filter->replay, given->team);
    switch (record.type) {
    case RECORD_SAMPLE:
        for (size_t i = 0; i < record.sample.count; i++) {
            if (!introduce(filter, record.sample.rows[i].id, record.t)) return false;
        }
        break;
    case RECORD_TELEPORT: return introduce(filter, record.teleport.id, record.t) && pass(filter, &record);
    case RECORD_SPAWN:
        now = mended(filter, record.spawn.id, record.t);
        if (!now) break;
        lookup_set(&filter->has_spawned, record.spawn.id, 1);
        return pass_described(filter, &record, &record.spawn.description, now);
    case RECORD_DESCRIBE:
        now = mended(filter, record.describe.id, record.t);
        if (!now) break;
        if (now->name) record.describe.given |= DESCRIBED_NAME;
        if (now->name) record.describe.cleared &= ~(uint32_t)DESCRIBED_NAME;
        if (now->color == COLOR_NONE) record.describe.given &= ~(uint32_t)DESCRIBED_COLOR;
        return pass_described(filter, &record, &record.describe.description, now);
    case RECORD_TEAM:
        return is_restyled(filter, replay_team(filter->replay, record.team.name)) || pass(filter, &record);
    default: break;
    }
    return pass(filter, &record);
}

RecordSink mend_filter_sink(MendFilter *filter) {
    return (RecordSink){begin, take_record, .context = filter};
}

void mend_filter_free(MendFilter *filter) {
    lookup_free(&filter->has_spawned);
}
