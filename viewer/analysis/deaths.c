#include "viewer/analysis/deaths.h"

#include <string.h>

#include "formats/base/number.h"

/* Keeps a flood of signs or points in one instant from being searched again for each death. */
#define MOST_LOOKED_AT 64
#define MOST_OWNERS 4

typedef enum {
    SIGN_NONE = 0,
    SIGN_KILL = 1 << 0,
    SIGN_DEATH = 1 << 1,
    SIGN_HEALTH = 1 << 2,
    SIGN_DESPAWN = 1 << 3
} SignSort;

typedef struct {
    Millis t;
    uint32_t victim; /* index in the entities */
    const Life *life;
    SignSort sort;
    uint32_t event; /* or NO_INDEX */
} Sign;

typedef ARRAY(Sign) Signs;

static SignSort sort_of_name(const char *name) {
    if (text_equal_folded(name, "Kill") || text_equal_folded(name, "Frag")) return SIGN_KILL;
    return text_equal_folded(name, "Death") || text_equal_folded(name, "Died") ? SIGN_DEATH : SIGN_NONE;
}

bool event_tells_of_death(const Replay *replay, const Event *event) {
    return sort_of_name(event_name(replay, event)) != SIGN_NONE;
}

bool event_subject_died(const Replay *replay, const Event *event) {
    return sort_of_name(event_name(replay, event)) == SIGN_DEATH;
}

const Life *life_leading_to(const Entity *entity, Millis t) {
    const Life *life = entity ? entity_nearest_life(entity, t) : NULL;
    const bool has_just_begun = life && life->start == t && life != entity->lives.items && life[-1].end == t;
    return has_just_begun ? life - 1 : life;
}

static bool add_sign(Signs *signs, const Replay *replay, const Entity *victim, const Life *life, Sign sign) {
    if (!life || (life->description.kind != KIND_PLAYER && life->description.kind != KIND_NPC)) return true;
    sign.victim = (uint32_t)(victim - replay->entities.items);
    sign.life = life;
    return ARRAY_PUSH(*signs, sign);
}

static bool add_signs_in_events(Signs *signs, const Replay *replay) {
    SignSort *sorts = calloc(replay->event_kinds.list.count + 1, sizeof *sorts);
    bool added = sorts != NULL;
    for (size_t i = 0; added && i < replay->event_kinds.list.count; i++)
        sorts[i] = sort_of_name(replay->event_kinds.list.items[i]);
    for (uint32_t i = 0; added && i < replay->events.count; i++) {
        const Event *event = &replay->events.items[i];
        const SignSort sort = sorts[event->kind];
        if (sort == SIGN_NONE) continue;
        const Entity *victim =
            replay_entity(replay, sort == SIGN_KILL ? event->object.id : event->subject.id);
        added = add_sign(signs, replay, victim, life_leading_to(victim, event->t),
                         (Sign){event->t, .sort = sort, .event = i});
    }
    free(sorts);
    return added;
}

/* The life in which health fell to nothing at `now`, or NULL. */
static const Life *life_drained(const Entity *entity, const StateChange *now) {
    const StateChange *before = now - 1;
    const bool are_numbers = now->value.type == VALUE_NUMBER && before->value.type == VALUE_NUMBER;
    if (!are_numbers || before->value.number <= 0 || now->value.number > 0) return NULL;
    const Life *life = life_leading_to(entity, now->t);
    if (life && life->birth != before->life) life = entity_nearest_life(entity, now->t);
    if (!life || life->birth != before->life || now->t < life->start) return NULL;
    /* Games often despawn the body first, and that leaves the zero waiting for the next life. */
    const bool is_late =
        now->life != before->life && now->t > life->end && now->t - life->end <= SAME_DEATH_MS;
    return now->life == before->life || is_late ? life : NULL;
}

static bool add_signs_in_entity(Signs *signs, const Replay *replay, const Entity *entity) {
    for (size_t i = 0; i < entity->lives.count; i++) {
        const Life *life = &entity->lives.items[i];
        if (life->died && !add_sign(signs, replay, entity, life,
                                    (Sign){life->end, .sort = SIGN_DESPAWN, .event = NO_INDEX}))
            return false;
    }
    const StateSeries *health = health_of(entity);
    for (size_t i = 1; health && i < health->changes.count; i++) {
        const StateChange *now = &health->changes.items[i];
        if (!add_sign(signs, replay, entity, life_drained(entity, now),
                      (Sign){now->t, .sort = SIGN_HEALTH, .event = NO_INDEX}))
            return false;
    }
    return true;
}

static int compare_signs(const void *left, const void *right) {
    const Sign *p = left, *q = right;
    if (p->victim != q->victim) return COMPARE(p->victim, q->victim);
    if (p->t != q->t) return COMPARE(p->t, q->t);
    return p->sort != q->sort ? COMPARE(p->sort, q->sort) : COMPARE(p->event, q->event);
}

static int compare_deaths(const void *left, const void *right) {
    const Death *p = left, *q = right;
    if (p->t != q->t) return COMPARE(p->t, q->t);
    return p->event != q->event ? COMPARE(p->event, q->event) : COMPARE(p->victim, q->victim);
}

/* Where that life was at `t`, or last was. A game may teleport the dead away in the same instant. */
static bool place_in_life(const Entity *entity, const Life *life, Millis t, WorldPoint *pos) {
    const Track *track = &entity->track;
    const size_t passed = track_count_until(track, t), first = life_first_point(entity, life),
                 end = life_end_point(entity, life);
    size_t count = passed < end ? passed : end;
    if (count <= first) return false;
    const size_t earlier = track_count_until(track, t - 1);
    for (size_t i = earlier > first ? earlier : first + 1; i < count && i < earlier + MOST_LOOKED_AT; i++) {
        if (track_head(track, i).starts_run) count = i;
    }
    *pos = track_between(track, count - 1, t).pos;
    return true;
}

/* Some games number their weapons. False when memory ran out. */
static bool find_cause(Story *story, const Event *event, const char **cause) {
    static const char *const KEYS[] = {"cause", "weapon", "with"};
    for (size_t k = 0; k < COUNT_OF(KEYS); k++) {
        for (size_t i = 0; i < event->data_count; i++) {
            const Value value = event->data[i].value;
            if (!text_equal_folded(event->data[i].name, KEYS[k])) continue;
            if (value.type == VALUE_NUMBER)
                return (*cause = arena_copy_text(&story->texts, number_exact(value.number).text)) != NULL;
            if (value.type != VALUE_TEXT || !value.text[0]) continue;
            *cause = value.text;
            return true;
        }
    }
    return true;
}

const Life *life_to_blame(const Replay *replay, EntityId *id, Millis t) {
    const Life *life = life_leading_to(replay_entity(replay, *id), t);
    /* A fragment's owner may be a grenade. The bound ends a ring of owners. */
    for (size_t i = 0; life && life->description.kind == KIND_PROJECTILE; i++) {
        *id = i < MOST_OWNERS ? life->description.owner : NOBODY;
        life = life_leading_to(replay_entity(replay, *id), t);
    }
    return life;
}

static void name_killer(Death *death, const Replay *replay, const Life *victim_life, EntityId id, Millis t) {
    const Life *life = life_to_blame(replay, &id, t);
    death->killer = id;
    if (!life) return;
    const Entity *killer = replay_entity(replay, id);
    const char *team = life->description.team;
    death->killer_occupant = life->occupant;
    death->killer_life = (uint32_t)(life - killer->lives.items);
    death->has_killer_pos = place_in_life(killer, life, t, &death->killer_pos);
    death->is_kill = id != death->victim && !(team && team[0] && team == victim_life->description.team);
}

static bool take_in_event(Story *story, const Replay *replay, const Life *victim_life, const Sign *sign) {
    Death *death = &ARRAY_LAST(story->deaths);
    const Event *event = &replay->events.items[sign->event];
    if (death->event == NO_INDEX) death->event = sign->event;
    if (!death->has_pos && event->has_pos) {
        death->has_pos = true;
        death->pos = event->pos;
    }
    if (death->killer == NOBODY)
        name_killer(death, replay, victim_life,
                    sign->sort == SIGN_KILL ? event->subject.id : event->object.id, event->t);
    return death->cause || find_cause(story, event, &death->cause);
}

/* Makes a death of the first sign, and of the first of each other sort that follows one of them closely.
 * Those it uses up. */
static bool add_death(Story *story, const Replay *replay, Sign *first, const Sign *end) {
    const Entity *victim = &replay->entities.items[first->victim];
    Death death = {first->t,
                   victim->id,
                   NOBODY,
                   first->life->occupant,
                   NO_INDEX,
                   .event = NO_INDEX,
                   .victim_life = (uint32_t)(first->life - victim->lives.items),
                   .killer_life = NO_INDEX};
    death.has_pos = place_in_life(victim, first->life, first->t, &death.pos);
    if (!ARRAY_PUSH(story->deaths, death)) return false;
    uint32_t sorts = 0;
    Millis latest = first->t;
    for (Sign *sign = first; sign < end && sign - first < MOST_LOOKED_AT && sign->victim == first->victim &&
                             sign->t - latest <= SAME_DEATH_MS;
         sign++) {
        if (sign->sort == SIGN_NONE || (sorts & sign->sort)) continue;
        if (sign->event != NO_INDEX && !take_in_event(story, replay, first->life, sign)) return false;
        latest = sign->t;
        sorts |= sign->sort;
        sign->sort = SIGN_NONE;
    }
    return true;
}

bool deaths_find(Story *story, const Replay *replay) {
    Signs signs = {0};
    bool found = add_signs_in_events(&signs, replay);
    for (size_t i = 0; found && i < replay->entities.count; i++)
        found = add_signs_in_entity(&signs, replay, &replay->entities.items[i]);
    ARRAY_SORT(signs, compare_signs);
    for (size_t i = 0; found && i < signs.count; i++) {
        if (signs.items[i].sort != SIGN_NONE)
            found = add_death(story, replay, &signs.items[i], signs.items + signs.count);
    }
    ARRAY_SORT(story->deaths, compare_deaths);
    ARRAY_FREE(signs);
    return found;
}

EntityLabel death_cause_text(const Death *death) {
    static const char *const PREFIXES[] = {"MOD_", "weapon_", "WEAPON_"};
    const char *cause = death->cause ? death->cause : "";
    for (size_t i = 0; i < COUNT_OF(PREFIXES); i++) {
        if (text_after(cause, PREFIXES[i])) cause += strlen(PREFIXES[i]);
    }
    /* A constant's name, unlike `AK-47`, is all capitals with underscores. */
    const bool is_constant = death->cause && strchr(death->cause, '_');
    EntityLabel label;
    text_copy(label.text, sizeof label.text, cause);
    for (char *at = label.text; is_constant && *at; at++) {
        if (*at == '_') *at = ' ';
        if (*at >= 'A' && *at <= 'Z') *at += 'a' - 'A';
    }
    return label;
}
