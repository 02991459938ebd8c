/* The event bus. Game objects tell it what happened and listen for what concerns them, so none holds a
 * pointer to another. A zeroed bus is ready for use. */
#ifndef HEIST_BUS_H
#define HEIST_BUS_H

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t EntityId;
#define NOBODY ((EntityId)0)

typedef enum {
    EVENT_SPAWN,
    EVENT_DESPAWN,
    EVENT_CUT, /* text: the camera's id */
    EVENT_TARGET_LOCK,
    EVENT_TARGET_LOST,
    EVENT_TARGET_IN_RANGE,
    EVENT_TARGET_OUT_OF_RANGE,
    EVENT_ATTACK,
    EVENT_HIT,    /* a projectile struck; amount: damage */
    EVENT_STRIKE, /* the first or second blow of a combo landed; amount: which */
    EVENT_COMBO,  /* the third did */
    EVENT_SMOKE,
    EVENT_DECOY,
    EVENT_STEAL,
    EVENT_ALERT, /* the guard calls the sentry; object: whom it saw */
    EVENT_ESCAPE,
    EVENT_CAUGHT,
    EVENT_ACTION,    /* text */
    EVENT_PHASE,     /* text */
    EVENT_HEALTH,    /* amount */
    EVENT_SUSPICION, /* amount */
    EVENT_TYPE_COUNT
} EventType;

typedef struct {
    EventType type;
    EntityId subject, object; /* who did it, and to whom */
    const char *text;         /* outlives the game */
    double amount;
} Event;

typedef uint32_t EventSet;
#define ON(type) ((EventSet)1 << (type))
#define ON_EVERYTHING (ON(EVENT_TYPE_COUNT) - 1)

typedef void Listener(void *context, const Event *event);

enum { BUS_MAX_LISTENERS = 16, BUS_MAX_WAITING = 64 };

typedef struct {
    Listener *listener; /* NULL in a free slot */
    void *context;
    EventSet wanted;
} Subscription;

typedef struct {
    Subscription subscriptions[BUS_MAX_LISTENERS];
    Event waiting[BUS_MAX_WAITING];
    int waiting_count;
} Bus;

/* False if the bus is full. Listeners may subscribe and unsubscribe while they are being called. */
bool bus_subscribe(Bus *bus, EventSet wanted, Listener *listener, void *context);
void bus_unsubscribe(Bus *bus, Listener *listener, const void *context);
/* Calls the listeners before it returns. An event that a listener publishes waits until all have heard the
 * current one, so everybody hears a cause before its effects. */
void bus_publish(Bus *bus, Event event);

#endif
