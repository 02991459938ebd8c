/* How the sides fare against each other: who wins, who kills whom, and where they meet. It adds up. */
#pragma once

#include "viewer/analysis/filter.h"

#define SPAWN_DEATH_MS 5000

typedef struct {
    const char *team;  /* as recorded, unless the user has renamed it */
    const char *title; /* as it is shown */
    Color color;
    size_t matches, wins, rounds, round_wins;
    size_t deaths, spawn_deaths;
} SideRecord;

/* The kills of one team's players on another's, by one cause. */
typedef struct {
    const char *killer, *victim, *cause; /* the cause may be NULL */
    size_t count;
    ARRAY(double) distances; /* of those where both had a place */
} KillRecord;

/* The first time in a round, or in a match without rounds, that two sides came close or one killed. */
typedef struct {
    uint32_t match;
    EntityId entity;
    Millis t, into_round;
    WorldPoint pos;
    const char *area; /* may be NULL */
} Meeting;

/* A zeroed one is empty. It borrows nothing. */
typedef struct {
    ARRAY(SideRecord) sides;
    ARRAY(KillRecord) kills;
    ARRAY(Meeting) meetings;
    Names texts;
    Lookup kill_by_texts;
} Balance;

/* It stays empty unless players of two teams take part. Both are false when memory ran out. */
bool balance_measure(Balance *balance, const Scope *scope, const Story *story);
/* `other` is that of one match, which has the number `match`. */
bool balance_merge(Balance *balance, const Balance *other, uint32_t match);
/* Sides by name, kills most first, and each one's distances in order. No more can be merged. */
void balance_sort(Balance *balance);
void balance_free(Balance *balance);
/* NULL if it is none of the sides, or `team` is NULL. */
const SideRecord *balance_side(const Balance *balance, const char *team);
const char *balance_team_title(const Balance *balance, const char *team);

typedef struct {
    double median_s;
    const char *area; /* the commonest, or NULL */
    size_t area_count;
    WorldPoint pos; /* of a typical one there */
} MeetingSummary;

/* There must be a meeting. False when memory ran out. */
bool balance_sum_up_meetings(const Balance *balance, MeetingSummary *summary);
