/* Who comes to each zone, how soon, for how long, and who dies there, by team and summed over matches. */
#pragma once

#include "viewer/analysis/filter.h"
#include "viewer/analysis/story.h"

typedef ARRAY(Millis) Durations;

typedef struct {
    const char *zone, *team; /* the team is empty for those without one */
    size_t life_count, death_count;
    size_t first_count; /* rounds, or matches without rounds, in which it got there first */
    Durations reaches;  /* from the start of each life that came, or of its round if that is later */
    Durations stays;    /* one for each entry */
    /* Whoever was quickest. The name is NULL if nobody came. */
    const char *quickest_name;
    Millis quickest;
} ZoneTeam;

/* A zeroed one is empty. It borrows nothing. */
typedef struct {
    ZoneTeam *items;
    size_t count, capacity;
    Names texts;
} ZoneFigures;

/* Of the match's zones, or only those called `only`. `story` may be NULL. False when memory ran out or
 * `progress` cancelled. */
bool zone_figures_add(ZoneFigures *figures, const Match *match, const Story *story, const char *only,
                      const Filter *filter, Progress progress);
bool zone_figures_merge(ZoneFigures *figures, const ZoneFigures *other);
/* By zone and team, with each one's durations in order. */
void zone_figures_sort(ZoneFigures *figures);
void zone_figures_free(ZoneFigures *figures);

/* Of sorted ones. NAN if there are none. */
double durations_median_s(const Durations *durations);
