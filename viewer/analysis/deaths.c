#include "viewer/analysis/deaths.h"

#include <string.h>

/* Signs of different sorts, for one victim within this long, are one death. */
#define SAME_DEATH_MS 1000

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

const StateSeries *health_of(const Entity *entity) {
    for (size_t i = 0; i < entity->states.count; i++) {
        if (text_equal_folded(entity->states.items[i].name, "health")) return &entity->states.items[i];
    }
    return NULL;
}

static SignSort sort_of_name(const char *name) {
    if (text_equal_folded(name, "Kill") || text_equal_folded(name, "Frag")) return SIGN_KILL;
    return text_equal_folded(name, "Death") || text_equal_folded(name, "Died") ? SIGN_DEATH : SIGN_NONE;
}

bool event_tells_of_death(const Replay *replay, const Event *event) {
    return sort_of_name(event_name(replay, event)) != SIGN_NONE;
}

/* What happens just as one life hands over to the next is the old one's. */
static const Life *life_leading_to(const Entity *entity, Millis t) {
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

static bool add_signs_in_entity(Signs *signs, const Replay *replay, const Entity *entity) {
    for (size_t i = 0; i < entity->lives.count; i++) {
        const Life *life = &entity->lives.items[i];
        if (life->died && !add_sign(signs, replay, entity, life,
                                    (Sign){life->end, .sort = SIGN_DESPAWN, .event = NO_INDEX}))
            return false;
    }
    const StateSeries *health = health_of(entity);
    for (size_t i = 1; health && i < health->changes.count; i++) {
        const StateChange *now = &health->changes.items[i], *before = now - 1;
        const bool are_numbers = now->value.type == VALUE_NUMBER && before->value.type == VALUE_NUMBER;
        if (!are_numbers || before->value.number <= 0 || now->value.number > 0) continue;
        /* Games often despawn the body first, and that leaves the zero waiting for the next life. */
        const bool is_late = now->life != before->life && now->life < entity->lives.count &&
                             now->t >= entity->lives.items[now->life].start;
        if (!is_late && !add_sign(signs, replay, entity, life_leading_to(entity, now->t),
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

/* Where that life was at `t`, or last was. */
static bool place_in_life(const Entity *entity, const Life *life, Millis t, WorldPoint *pos) {
    const size_t passed = track_count_until(&entity->track, t), end = life_end_point(entity, life);
    const size_t count = passed < end ? passed : end;
    if (count <= life_first_point(entity, life)) return false;
    *pos = track_between(&entity->track, count - 1, t).pos;
    return true;
}

static const char *cause_of(const Event *event) {
    static const char *const KEYS[] = {"cause", "weapon", "with"};
    for (size_t k = 0; k < COUNT_OF(KEYS); k++) {
        for (size_t i = 0; i < event->data_count; i++) {
            const Field *field = &event->data[i];
            if (field->value.type == VALUE_TEXT && field->value.text[0] &&
                text_equal_folded(field->name, KEYS[k]))
                return field->value.text;
        }
    }
    return NULL;
}

static void name_killer(Death *death, const Replay *replay, const Life *victim_life, EntityId id, Millis t) {
    const Entity *killer = replay_entity(replay, id);
    const Life *life = life_leading_to(killer, t);
    if (life && life->description.kind == KIND_PROJECTILE) {
        id = life->description.owner;
        killer = replay_entity(replay, id);
        life = life_leading_to(killer, t);
    }
    death->killer = id;
    if (!life) return;
    const char *team = life->description.team;
    death->killer_occupant = life->occupant;
    death->has_killer_pos = place_in_life(killer, life, t, &death->killer_pos);
    death->is_kill = id != death->victim && !(team && team == victim_life->description.team);
}

static void take_in_event(Death *death, const Replay *replay, const Life *victim_life, const Sign *sign) {
    const Event *event = &replay->events.items[sign->event];
    if (death->event == NO_INDEX) death->event = sign->event;
    if (!death->cause) death->cause = cause_of(event);
    if (!death->has_pos && event->has_pos) {
        death->has_pos = true;
        death->pos = event->pos;
    }
    if (death->killer == NOBODY)
        name_killer(death, replay, victim_life,
                    sign->sort == SIGN_KILL ? event->subject.id : event->object.id, event->t);
}

/* Makes a death of the first sign, and of the first of each other sort that goes with it. Those it uses up.
 */
static Death merge_signs(const Replay *replay, Sign *first, const Sign *end) {
    const Entity *victim = &replay->entities.items[first->victim];
    Death death = {first->t, victim->id, NOBODY, first->life->occupant, NO_INDEX, .event = NO_INDEX};
    death.has_pos = place_in_life(victim, first->life, first->t, &death.pos);
    uint32_t sorts = 0;
    /* The bound keeps a flood of one sort from being searched again for each of its signs. */
    for (Sign *sign = first; sign < end && sign < first + 64 && sign->victim == first->victim &&
                             sign->t - first->t <= SAME_DEATH_MS;
         sign++) {
        if (sign->sort == SIGN_NONE || (sorts & sign->sort)) continue;
        if (sign->event != NO_INDEX) take_in_event(&death, replay, first->life, sign);
        sorts |= sign->sort;
        sign->sort = SIGN_NONE;
    }
    return death;
}

bool deaths_find(Story *story, const Replay *replay) {
    Signs signs = {0};
    bool found = add_signs_in_events(&signs, replay);
    for (size_t i = 0; found && i < replay->entities.count; i++)
        found = add_signs_in_entity(&signs, replay, &replay->entities.items[i]);
    ARRAY_SORT(signs, compare_signs);
    for (size_t i = 0; found && i < signs.count; i++) {
        if (signs.items[i].sort != SIGN_NONE)
            found =
                ARRAY_PUSH(story->deaths, merge_signs(replay, &signs.items[i], signs.items + signs.count));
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
