#include "bus.h"

#include <assert.h>

bool bus_subscribe(Bus *bus, EventSet wanted, Listener *listener, void *context) {
    for (int i = 0; i < BUS_MAX_LISTENERS; i++) {
        if (bus->subscriptions[i].listener) continue;
        bus->subscriptions[i] = (Subscription){listener, context, wanted};
        return true;
    }
    return false;
}

void bus_unsubscribe(Bus *bus, Listener *listener, const void *context) {
    for (int i = 0; i < BUS_MAX_LISTENERS; i++) {
        Subscription *slot = &bus->subscriptions[i];
        if (slot->listener == listener && slot->context == context) *slot = (Subscription){0};
    }
}

static void deliver(const Bus *bus, const Event *event) {
    for (int i = 0; i < BUS_MAX_LISTENERS; i++) {
        const Subscription *slot = &bus->subscriptions[i];
        if (slot->wanted & ON(event->type)) slot->listener(slot->context, event);
    }
}

void bus_publish(Bus *bus, Event event) {
    assert(bus->waiting_count < BUS_MAX_WAITING && "listeners are answering each other without end");
    bus->waiting[bus->waiting_count++] = event;
    const bool from_a_listener = bus->waiting_count > 1;
    if (from_a_listener) return;
    for (int i = 0; i < bus->waiting_count; i++) deliver(bus, &bus->waiting[i]);
    bus->waiting_count = 0;
}
