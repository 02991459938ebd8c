#include "viewer/analysis/playtest/tag_survey.h"

#include "viewer/analysis/comparison.h"

#define MOST_TAGS 64
#define LEAST_PAIRS 3
#define PAIRED_SHARE 0.8

static bool list_values(VaryingTag *tag, const Playtest *playtest) {
    Lookup seen = {0};
    bool going = true;
    for (size_t i = 0; going && i < playtest->rows.count; i++) {
        const char *value = playtest_tag(playtest, &playtest->rows.items[i], tag->name);
        if (value && lookup_get(&seen, (uintptr_t)value) == NO_INDEX)
            going = lookup_set(&seen, (uintptr_t)value, 0) && ARRAY_PUSH(tag->values, value);
    }
    lookup_free(&seen);
    return going;
}

static void order_values(const VaryingTag *tag, const Filter *filter) {
    const char **values = tag->values.items;
    for (size_t i = 1; tag->values.count <= MOST_COMPARED_VALUES && i < tag->values.count; i++) {
        const char *value = values[i];
        size_t at = i;
        for (; at > 0 && comparison_order(filter, tag->name, values[at - 1], value) > 0; at--)
            values[at] = values[at - 1];
        values[at] = value;
    }
}

static bool add_tags(TagSurvey *survey, const Playtest *playtest, const Filter *filter, const Names *names,
                     bool are_outcomes) {
    bool going = true;
    for (size_t i = 0; going && i < names->list.count; i++) {
        VaryingTag tag = {.name =
                              playtest->texts.list.items[names_find(&playtest->texts, names->list.items[i])]};
        if (tag_is_outcome(&tag) != are_outcomes) continue;
        going = list_values(&tag, playtest) && ARRAY_RESERVE(*survey, survey->count + 1);
        if (going && tag.values.count > 1) {
            order_values(&tag, filter);
            survey->items[survey->count++] = tag;
        } else {
            ARRAY_FREE(tag.values);
        }
    }
    return going;
}

bool tag_survey_take(TagSurvey *survey, const Playtest *playtest, const Filter *filter) {
    tag_survey_free(survey);
    Names names = {0};
    bool going = true;
    for (size_t i = 0; going && i < playtest->tags.count && names.list.count < MOST_TAGS; i++)
        going = names_add(&names, playtest->tags.items[i].name) != NO_INDEX;
    going = going && add_tags(survey, playtest, filter, &names, false) &&
            add_tags(survey, playtest, filter, &names, true);
    names_free(&names);
    return going;
}

void tag_survey_free(TagSurvey *survey) {
    for (size_t i = 0; i < survey->count; i++) ARRAY_FREE(survey->items[i].values);
    ARRAY_FREE(*survey);
}

const VaryingTag *tag_survey_find(const TagSurvey *survey, const char *name) {
    for (size_t i = 0; i < survey->count; i++) {
        if (text_equal(survey->items[i].name, name)) return &survey->items[i];
    }
    return NULL;
}

const char *tag_survey_likely_pair(const TagSurvey *survey, const Playtest *playtest, Groups groups) {
    Contrast trial = {0};
    const char *likely = NULL;
    for (size_t i = 0; !likely && i < survey->count; i++) {
        const VaryingTag *tag = &survey->items[i];
        groups.pair = tag->name;
        if (tag_is_outcome(tag) || tag->values.count < LEAST_PAIRS ||
            !contrast_measure(&trial, playtest, &groups))
            continue;
        const double paired = 2 * (double)trial.pair_count;
        if (trial.pair_count >= LEAST_PAIRS &&
            paired >= PAIRED_SHARE * (double)(trial.counts[0] + trial.counts[1]))
            likely = tag->name;
    }
    contrast_free(&trial);
    return likely;
}
