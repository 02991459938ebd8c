/* The way that an entity went, as straight legs, cut down to what a scope counts. */
#pragma once

#include "viewer/analysis/filter.h"

typedef struct {
    double ms; /* the match's time, with the fraction that cutting a leg leaves */
    PlanePoint at;
    double height;
} Waypoint;

/* At a steady speed, perhaps none. It always takes some time. */
typedef struct {
    Waypoint from, to;
    const Life *life;
    bool continues; /* from the last leg, with no jump or gap */
} Leg;

/* Borrows the scope and the entity. */
typedef struct {
    const Scope *scope;
    const Entity *entity;
    const Life *life;
    bool keeps_to_occupant;
    size_t next_life, next_point, end_point;
    TimeRange presence;
    Waypoint ahead; /* the point at `next_point` */
    double reached_ms;
} Route;

Route route_of(const Scope *scope, const Entity *entity);
/* Of one occupant's lives alone. */
Route route_of_occupant(const Scope *scope, const Occupant *occupant);
/* False after the last leg. */
bool route_next(Route *route, Leg *leg);
/* The part of a life that is inside the match and the scope's range. Empty when `from` > `to`. */
TimeRange route_presence(const Scope *scope, const Life *life);

/* These cut the leg down, and are false if nothing is left. Low edges are in and high edges are out. */
bool leg_keep_floor(Leg *leg, const MapFloor *floor);
bool leg_keep_box(Leg *leg, PlaneBox box);

static inline Waypoint leg_waypoint(const Leg *leg, double share) {
    return (Waypoint){lerp(leg->from.ms, leg->to.ms, share), plane_lerp(leg->from.at, leg->to.at, share),
                      lerp(leg->from.height, leg->to.height, share)};
}

static inline double leg_seconds(const Leg *leg) {
    return (leg->to.ms - leg->from.ms) / 1000;
}

static inline double leg_length(const Leg *leg) {
    return plane_distance(leg->from.at, leg->to.at);
}

static inline Millis waypoint_time(Waypoint point) {
    return (Millis)(point.ms + 0.5);
}
