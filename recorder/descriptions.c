/* What an entity is: as its spawn says, and as it changes within the life. */
#include "formats/base/hash.h"
#include "recorder/recorder.h"

/* These make it another occupant of its id. */
#define DESCRIBED_IDENTITY (DESCRIBED_NAME | DESCRIBED_TEAM | DESCRIBED_KIND)

static double checked_size(trailback_recorder *rec, const char *function, EntityId id, double size,
                           const char *fault) {
    if (is_within(size, LIMIT_COORDINATE) && size >= 0) return size;
    recorder_report_entity(rec, function, id, fault);
    return 0;
}

/* Without what is invalid. Its texts are still the game's. */
static Description checked_description(trailback_recorder *rec, const char *function, EntityId id,
                                       const trailback_entity *entity) {
    static const EntityKind KINDS[] = {KIND_UNSTATED, KIND_PLAYER, KIND_NPC, KIND_PROJECTILE, KIND_OBJECT};
    Description about = {.name = entity->name, .team = entity->team, .icon = entity->icon};
    about.owner = entity->owner ? *entity->owner : NOBODY;
    if (entity->kind >= 0 && (size_t)entity->kind < COUNT_OF(KINDS)) {
        about.kind = KINDS[entity->kind];
    } else {
        recorder_report_entity(rec, function, id, "the kind is not one of enum trailback_kind");
    }
    about.radius =
        checked_size(rec, function, id, entity->radius, "the radius is not a number from 0 to 1e9");
    about.max_health =
        checked_size(rec, function, id, entity->max_health, "max_health is not a number from 0 to 1e9");
    if (entity->color && *entity->color && !color_parse(entity->color, &about.color))
        recorder_report_entity(rec, function, id, "the color is not of the form #rrggbb");
    return about;
}

static void keep_description_texts(trailback_recorder *rec, Description *about) {
    about->name = recorder_keep_text(rec, about->name);
    about->team = recorder_keep_text(rec, about->team);
    about->icon = recorder_keep_name(rec, about->icon);
}

static bool is_negative_size(double size) {
    return is_within(size, LIMIT_COORDINATE) && size < 0;
}

static bool is_empty_text(const char *text) {
    return text && !*text;
}

/* Marks which fields of `change` are to be written: those that `asked` gives or clears, but for repeats. */
static void mark_changes(trailback_recorder *rec, const LiveEntity *life, const trailback_entity *asked,
                         DescribeRecord *change) {
    const Description *to = &change->description;
    const struct {
        const char *key;
        DescribedField bit;
        bool is_given, is_cleared;
        const char *text;
        double number;
    } fields[] = {
        {"name", DESCRIBED_NAME, to->name, is_empty_text(asked->name), to->name, 0},
        {"team", DESCRIBED_TEAM, to->team, is_empty_text(asked->team), to->team, 0},
        {"icon", DESCRIBED_ICON, to->icon, is_empty_text(asked->icon), to->icon, 0},
        {"kind", DESCRIBED_KIND, to->kind != KIND_UNSTATED, false, NULL, to->kind},
        {"color", DESCRIBED_COLOR, to->color != COLOR_NONE, is_empty_text(asked->color), NULL, to->color},
        {"radius", DESCRIBED_RADIUS, to->radius > 0, is_negative_size(asked->radius), NULL, to->radius},
        {"max_health", DESCRIBED_MAX_HEALTH, to->max_health > 0, is_negative_size(asked->max_health), NULL,
         to->max_health},
        {"owner", DESCRIBED_OWNER, to->owner != NOBODY, asked->owner && to->owner == NOBODY, NULL, to->owner},
        {"carried_by", DESCRIBED_CARRIER, change->carried_by != NOBODY,
         asked->carried_by && *asked->carried_by == NOBODY, NULL, change->carried_by},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (!fields[i].is_given && !fields[i].is_cleared) continue;
        const uint64_t hash = hash_number(hash_text(HASH_START, fields[i].text), fields[i].number);
        if (!recorder_remember(rec, MEMO_DESCRIPTION, life->serial, fields[i].key, hash)) continue;
        *(fields[i].is_cleared ? &change->cleared : &change->given) |= fields[i].bit;
    }
}

static void describe_life(trailback_recorder *rec, const char *function, LiveEntity *life,
                          const trailback_entity *asked) {
    trailback_entity given = *asked;
    if (is_negative_size(given.radius)) given.radius = 0;
    if (is_negative_size(given.max_health)) given.max_health = 0;
    DescribeRecord change = {.id = life->id, .carried_by = asked->carried_by ? *asked->carried_by : NOBODY};
    change.description = checked_description(rec, function, life->id, &given);
    if (change.carried_by == life->id) {
        recorder_report_entity(rec, function, life->id, "it cannot carry itself");
        change.carried_by = NOBODY;
    }
    mark_changes(rec, life, asked, &change);
    const uint32_t changed = change.given | change.cleared;
    Record *record = changed != 0 ? recorder_add_call(rec, RECORD_DESCRIBE, life) : NULL;
    if (!record) return;
    keep_description_texts(rec, &change.description);
    record->describe = change;
    if (changed & DESCRIBED_IDENTITY) life->renamings++;
}

void recorder_describe_spawn(trailback_recorder *rec, LiveEntity *life, const trailback_entity *entity) {
    SpawnRecord *spawn = &rec->calls.items[life->call].record.spawn;
    spawn->description = checked_description(rec, "trailback_spawn", life->id, entity);
    spawn->fresh = entity->fresh != 0;
    keep_description_texts(rec, &spawn->description);
    /* A spawn record has no place for a carrier. */
    if (entity->carried_by && *entity->carried_by != NOBODY)
        describe_life(rec, "trailback_spawn", life, &(trailback_entity){.carried_by = entity->carried_by});
}

void trailback_describe(trailback_recorder *rec, uint32_t id, const trailback_entity *change) {
    LiveEntity *life = recorder_is_running(rec) && change ? recorder_life(rec, __func__, id) : NULL;
    if (life && !(life->changes & LIFE_ENDED)) describe_life(rec, __func__, life, change);
}
