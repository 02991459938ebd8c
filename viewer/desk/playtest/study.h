/* The playtest that the open matches make, kept up with the search; and the way from its page to the map and
 * back. */
#pragma once

#include "viewer/analysis/playtest/tag_survey.h"
#include "viewer/desk/desk_heat.h"
#include "viewer/desk/search/search.h"

typedef struct {
    char text[LIMIT_NAME_BYTES + 1];
} TagText;

/* A zeroed one is off. */
typedef struct {
    bool is_shown;
    bool is_stale;       /* the matches have changed since the sheets were filled */
    ARRAY(Sheet) sheets; /* one for each of the viewing's sources */

    Playtest playtest; /* a row's `number` is its source's */
    TagSurvey tags;
    uint64_t built_from; /* a hash of the search */
    uint64_t revision;   /* changes with the playtest */
    bool was_quick;

    /* What the designer chose, which counts whenever the matches have it. */
    TagText chosen_tag, chosen_values[2], chosen_pair;
    bool has_chosen_pair; /* or to do without */
    Groups groups;        /* in effect; the tag is NULL if there is nothing to compare */
    Contrast contrast;    /* the clearest first */

    bool was_left; /* for something on it, so that going back returns to it as it was: */
    TextField search_before;
    bool has_set_heat;
} Study;

void study_free(Study *study);
bool study_is_behind(const Study *study, const Search *search);
/* Slow. If it fails or is cancelled, the page closes. */
void study_catch_up(Study *study, const Search *search, Progress progress, Problems *problems);
/* Any of its texts may be NULL, for the study to choose; but a NULL pair is none if `chooses_pair`. */
void study_compare(Study *study, Groups wanted, bool chooses_pair);

void study_show(Study *study, Search *search, DeskHeat *heat, View *view);
/* These three leave for the map. The second shows what answers `terms` in the page's matches, or in a
 * selection, whose picks it takes. It is false when memory ran out. */
void study_leave(Study *study, const Search *search);
bool study_open_moments(Study *study, Search *search, Selection *selection, const char *terms);
void study_open_difference(Study *study, Search *search, DeskHeat *heat, View *view);
