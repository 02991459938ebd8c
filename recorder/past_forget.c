/* Keeping the past small, however long the game runs. */
#include "recorder/past.h"

/* The format never ends a camera or a team, and an id that has left may return as what it was. Of each of
 * these piles the past keeps this many, those that were last heard of. */
#define PAST_MOST_IN_A_PILE 1024
#define FACTS_BEFORE_A_SWEEP 256

/* A hail of bullets must not crowd out a player who is waiting to respawn, so they pile up apart. */
typedef enum { PILE_NONE, PILE_PLAYERS, PILE_NPCS, PILE_THINGS, PILE_CAMERAS, PILE_TEAMS, PILE_COUNT } Pile;

bool past_holds(const Past *past, const Fact *fact, Millis t) {
    if (fact->is_over) return false;
    if (fact->topic == FACT_SHAPE) return past_shape_stands(fact, t);
    if (fact->topic == FACT_STATE) {
        const Fact *holder = past_entity(past, fact->record.state.id);
        return holder && holder->entity.is_present && holder->entity.life == fact->life;
    }
    if (fact->topic == FACT_STAT) {
        const Fact *holder = past_entity(past, fact->record.score.id);
        return holder && !holder->is_over && fact->record.t >= holder->entity.occupied_at;
    }
    return true;
}

static Pile pile_of(const Fact *fact) {
    if (fact->topic == FACT_CAMERA) return PILE_CAMERAS;
    if (fact->topic == FACT_TEAM) return PILE_TEAMS;
    if (fact->topic != FACT_ENTITY || fact->entity.is_present || fact->entity.is_followed) return PILE_NONE;
    const Description *description = &fact->record.spawn.description;
    if (description->kind == KIND_NPC) return PILE_NPCS;
    return description->kind == KIND_PLAYER && (description->name || description->team) ? PILE_PLAYERS
                                                                                        : PILE_THINGS;
}

static size_t count_touched_after(const Facts *facts, Pile pile, uint64_t touch) {
    size_t count = 0;
    for (size_t i = 0; i < facts->list.count; i++)
        count += facts->list.items[i].touched > touch && pile_of(&facts->list.items[i]) == pile;
    return count;
}

static void trim_pile(Facts *facts, Pile pile) {
    if (count_touched_after(facts, pile, 0) <= PAST_MOST_IN_A_PILE) return;
    uint64_t too_early = 0, last_dropped = facts->touches;
    while (last_dropped - too_early > 1) {
        const uint64_t middle = too_early + (last_dropped - too_early) / 2;
        *(count_touched_after(facts, pile, middle) > PAST_MOST_IN_A_PILE ? &too_early : &last_dropped) =
            middle;
    }
    for (size_t i = 0; i < facts->list.count; i++) {
        Fact *fact = &facts->list.items[i];
        if (fact->touched <= last_dropped && pile_of(fact) == pile) fact->is_over = true;
    }
}

/* What is in use is spared: the camera of the last cut, and whoever a camera follows. */
static void spare_what_is_shown(Past *past) {
    Facts *facts = &past->facts;
    const Fact *cut = facts_find(facts, fact_key(FACT_CUT, 0, NULL));
    Fact *active = cut ? facts_find(facts, fact_key(FACT_CAMERA, 0, cut->record.cut_camera)) : NULL;
    if (active) active->touched = ++facts->touches;
    for (size_t i = 0; i < facts->list.count; i++) {
        if (facts->list.items[i].topic == FACT_ENTITY) facts->list.items[i].entity.is_followed = false;
    }
    for (size_t i = 0; i < facts->list.count; i++) {
        const Fact *fact = &facts->list.items[i];
        const bool follows = fact->topic == FACT_CAMERA && fact->record.camera.given & CAMERA_FOLLOW;
        Fact *followed = follows ? past_entity(past, fact->record.camera.follow) : NULL;
        if (followed) followed->entity.is_followed = true;
    }
}

void past_forget(Past *past, Millis t) {
    Facts *facts = &past->facts;
    if (facts->list.count < past->kept_by_sweep + past->kept_by_sweep / 2 + FACTS_BEFORE_A_SWEEP) return;
    spare_what_is_shown(past);
    for (Pile pile = PILE_PLAYERS; pile < PILE_COUNT; pile++) trim_pile(facts, pile);
    for (size_t i = 0; i < facts->list.count; i++)
        facts->list.items[i].is_over = !past_holds(past, &facts->list.items[i], t);
    facts_sweep(facts, past->allocator);
    past->kept_by_sweep = facts->list.count;
}
