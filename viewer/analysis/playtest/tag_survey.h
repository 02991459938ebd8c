/* Which tags vary among a playtest's matches, and so could be compared or paired by. */
#pragma once

#include "viewer/analysis/playtest/contrast.h"

#define MOST_COMPARED_VALUES 12

/* Texts are the playtest's. */
typedef struct {
    const char *name;
    ARRAY(const char *) values; /* in the order of a comparison */
} VaryingTag;

/* In the order that they were met, but `result` and `winner` last. A zeroed one is empty. */
typedef ARRAY(VaryingTag) TagSurvey;

/* False when memory ran out. */
bool tag_survey_take(TagSurvey *survey, const Playtest *playtest, const Filter *filter);
void tag_survey_free(TagSurvey *survey);
/* NULL if it does not vary, or `name` is NULL. */
const VaryingTag *tag_survey_find(const TagSurvey *survey, const char *name);
/* The tag that gives nearly every match of the groups exactly one partner in the other, or NULL. */
const char *tag_survey_likely_pair(const TagSurvey *survey, const Playtest *playtest, Groups groups);

/* One with many values, or with its own for every match, makes no groups to compare. */
static inline bool tag_makes_groups(const VaryingTag *tag, const Playtest *playtest) {
    return tag->values.count <= MOST_COMPARED_VALUES && tag->values.count < playtest->rows.count;
}

/* Whether it tells how a match ended, rather than how it was set up. */
static inline bool tag_is_outcome(const VaryingTag *tag) {
    return text_equal(tag->name, "result") || text_equal(tag->name, "winner");
}
