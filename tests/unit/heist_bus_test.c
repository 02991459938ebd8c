#include "examples/heist/bus.h"
#include "tests/support/testing.h"

typedef struct {
    Bus *bus;
    Event heard[8];
    int count;
} Ear;

static void keep(void *context, const Event *event) {
    Ear *ear = context;
    assert_true(ear->count < 8);
    ear->heard[ear->count++] = *event;
}

static void keep_one(void *context, const Event *event) {
    keep(context, event);
    bus_unsubscribe(((Ear *)context)->bus, keep_one, context);
}

static void shoot_back(void *context, const Event *event) {
    bus_publish(context, (Event){.type = EVENT_ATTACK, .subject = event->object, .object = event->subject});
}

TEST(a_listener_hears_only_the_types_it_asked_for) {
    Bus bus = {0};
    Ear ear = {0};
    bus_subscribe(&bus, ON(EVENT_TARGET_LOCK) | ON(EVENT_ATTACK), keep, &ear);
    bus_publish(&bus, (Event){.type = EVENT_TARGET_LOST});
    bus_publish(&bus, (Event){.type = EVENT_ATTACK, .subject = 2, .object = 1});
    assert_int_equal(ear.count, 1);
    assert_int_equal(ear.heard[0].type, EVENT_ATTACK);
    assert_int_equal(ear.heard[0].subject, 2);
    assert_int_equal(ear.heard[0].object, 1);
}

TEST(unsubscribing_silences_that_listener_alone) {
    Bus bus = {0};
    Ear leaves = {0}, stays = {0};
    bus_subscribe(&bus, ON_EVERYTHING, keep, &leaves);
    bus_subscribe(&bus, ON_EVERYTHING, keep, &stays);
    bus_unsubscribe(&bus, keep, &leaves);
    bus_publish(&bus, (Event){.type = EVENT_SUSPICION});
    assert_int_equal(leaves.count, 0);
    assert_int_equal(stays.count, 1);
}

TEST(a_listener_may_unsubscribe_while_it_is_called) {
    Bus bus = {0};
    Ear once = {.bus = &bus}, always = {0};
    bus_subscribe(&bus, ON_EVERYTHING, keep_one, &once);
    bus_subscribe(&bus, ON_EVERYTHING, keep, &always);
    bus_publish(&bus, (Event){.type = EVENT_ATTACK});
    bus_publish(&bus, (Event){.type = EVENT_ATTACK});
    assert_int_equal(once.count, 1);
    assert_int_equal(always.count, 2);
}

TEST(everybody_hears_a_cause_before_its_effect) {
    Bus bus = {0};
    Ear ear = {0};
    bus_subscribe(&bus, ON(EVENT_TARGET_LOCK), shoot_back, &bus);
    bus_subscribe(&bus, ON_EVERYTHING, keep, &ear);
    bus_publish(&bus, (Event){.type = EVENT_TARGET_LOCK});
    assert_int_equal(ear.count, 2);
    assert_int_equal(ear.heard[0].type, EVENT_TARGET_LOCK);
    assert_int_equal(ear.heard[1].type, EVENT_ATTACK);
}

TEST(a_full_bus_refuses_until_somebody_leaves) {
    Bus bus = {0};
    Ear ears[BUS_MAX_LISTENERS + 1];
    for (int i = 0; i < BUS_MAX_LISTENERS; i++)
        assert_true(bus_subscribe(&bus, ON_EVERYTHING, keep, &ears[i]));
    assert_false(bus_subscribe(&bus, ON_EVERYTHING, keep, &ears[BUS_MAX_LISTENERS]));
    bus_unsubscribe(&bus, keep, &ears[3]);
    assert_true(bus_subscribe(&bus, ON_EVERYTHING, keep, &ears[BUS_MAX_LISTENERS]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_listener_hears_only_the_types_it_asked_for),
        cmocka_unit_test(unsubscribing_silences_that_listener_alone),
        cmocka_unit_test(a_listener_may_unsubscribe_while_it_is_called),
        cmocka_unit_test(everybody_hears_a_cause_before_its_effect),
        cmocka_unit_test(a_full_bus_refuses_until_somebody_leaves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
