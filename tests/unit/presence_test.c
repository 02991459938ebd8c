#include "tests/support/random.h"
#include "tests/support/written_match.h"

#define ENTITIES 700
#define SPAWN_EVERY_MS 100

/* Ids come in turn and mostly leave at once; some are named early, stay long, or come back. */
static Match open_crowd(Random *random, bool is_orderly) {
    static char log[1 << 18];
    log[0] = '\0';
    for (int32_t id = 0; id < ENTITIES; id++) {
        double t = id * SPAWN_EVERY_MS / 1000.0;
        const int32_t oddity = is_orderly ? -1 : random_below(random, 150);
        if (oddity == 0 || oddity == 1)
            text_append(log, sizeof log, "{'t':%.1f,'type':'state','id':%d,'name':'a','value':1},", t / 2,
                        id);
        for (int32_t lives = oddity == 1 ? 0 : oddity == 2 ? 2 : 1; lives > 0; lives--) {
            text_append(log, sizeof log, "{'t':%.1f,'type':'spawn','id':%d},", t, id);
            t += random_below(random, 10) / 10.0;
            if (oddity != 3) text_append(log, sizeof log, "{'t':%.1f,'type':'despawn','id':%d},", t, id);
            t += 20;
        }
    }
    text_append(log, sizeof log, "{'t':100,'type':'end'}");
    return written_match("crowd.json", "", log);
}

static bool lives_between(const Entity *entity, Millis from, Millis to) {
    for (size_t i = 0; i < entity->lives.count; i++) {
        if (entity->lives.items[i].start <= to && entity->lives.items[i].end >= from) return true;
    }
    return false;
}

/* Returns how many it visited. */
static size_t check_walk(const Match *match, Millis from, Millis to) {
    PresenceWalk walk = match_present(match, from, to);
    const Entity *visited = presence_walk_next(&walk);
    size_t count = 0;
    for (size_t i = 0; i < match->replay.entities.count; i++) {
        const Entity *entity = &match->replay.entities.items[i];
        if (entity == visited) {
            visited = presence_walk_next(&walk);
            count++;
        } else {
            assert_false(lives_between(entity, from, to));
        }
    }
    assert_null(visited);
    return count;
}

TEST(a_walk_visits_in_order_everyone_who_is_present) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Random random = {seed};
        Match match = open_crowd(&random, false);
        for (Millis from = -200; from < 100000; from += 100)
            check_walk(&match, from, from + 100 * (Millis)random_below(&random, 3));
        match_close(&match);
    }
}

TEST(and_few_of_those_who_have_gone_or_are_to_come) {
    Match match = open_crowd(&(Random){5}, true);
    for (Millis t = 0; t < 100000; t += 730) assert_in_range(check_walk(&match, t, t), 0, ENTITIES / 10);
    match_close(&match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_visits_in_order_everyone_who_is_present),
        cmocka_unit_test(and_few_of_those_who_have_gone_or_are_to_come),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
