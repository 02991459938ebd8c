#include "viewer/desk/playtest/study.h"

#include <errno.h>
#include <string.h>

#include "formats/base/hash.h"
#include "viewer/player/progress_part.h"

#define QUICK_S 0.08

static void free_sheets(Study *study) {
    for (size_t i = 0; i < study->sheets.count; i++) sheet_free(&study->sheets.items[i]);
    ARRAY_FREE(study->sheets);
}

static void forget_playtest(Study *study) {
    contrast_free(&study->contrast);
    tag_survey_free(&study->tags);
    playtest_free(&study->playtest);
    study->groups = (Groups){0};
    study->built_from = 0;
    study->revision++;
}

void study_free(Study *study) {
    forget_playtest(study);
    free_sheets(study);
}

static uint64_t question_of(const Search *search) {
    return hash_word(hash_text(HASH_START, search->query.text), (uintptr_t)search->query.among);
}

bool study_is_behind(const Study *study, const Search *search) {
    return study->is_shown && (study->is_stale || study->built_from != question_of(search));
}

static bool fill_sheets(Study *study, const Search *search, Progress progress) {
    const size_t count = viewing_source_count(search->viewing);
    free_sheets(study);
    bool going = ARRAY_RESERVE(study->sheets, count);
    for (size_t i = 0; going && i < count; i++) {
        ProgressPart part = {progress, (double)i, (double)count};
        Sheet *sheet = &study->sheets.items[study->sheets.count++];
        *sheet = (Sheet){0};
        going =
            sheet_measure(sheet, viewing_source(search->viewing, i), search->filter, progress_of_part(&part));
    }
    study->is_stale = !going;
    return going;
}

static int compare_matches(const void *left, const void *right) {
    return COMPARE(((const Found *)left)->match, ((const Found *)right)->match);
}

static bool add_sheets(Study *study, const Search *search) {
    ARRAY(Found) by_match = {0};
    bool going = ARRAY_RESERVE(by_match, search->found.count + 1);
    for (size_t i = 0; going && i < search->found.count; i++)
        going = ARRAY_PUSH(by_match, search->found.items[i]);
    ARRAY_SORT(by_match, compare_matches);
    size_t end = 0;
    for (uint32_t i = 0; going && i < study->sheets.count; i++) {
        const size_t first = end;
        while (end < by_match.count && by_match.items[end].match == i) end++;
        const bool counts =
            search_is_asked(search)
                ? end > first
                : scope_of(search->filter, viewing_source(search->viewing, i)).fit == MATCH_COUNTS;
        going = !counts || playtest_add(&study->playtest, &study->sheets.items[i], i, &by_match.items[first],
                                        end - first);
    }
    ARRAY_FREE(by_match);
    return going;
}

/* The chosen value if the tag has it, else its first; but never `taken`. */
static const char *value_in_effect(const VaryingTag *tag, const char *chosen, const char *taken) {
    for (size_t i = 0; i < tag->values.count; i++) {
        if (tag->values.items[i] != taken && text_equal(tag->values.items[i], chosen))
            return tag->values.items[i];
    }
    return tag->values.items[tag->values.items[0] == taken];
}

static void measure_contrast(Study *study) {
    Groups *groups = &study->groups;
    const VaryingTag *tag = tag_survey_find(&study->tags, study->chosen_tag.text);
    for (size_t i = 0; !tag && i < study->tags.count; i++) {
        if (tag_makes_groups(&study->tags.items[i], &study->playtest)) tag = &study->tags.items[i];
    }
    *groups = (Groups){0};
    contrast_free(&study->contrast);
    if (!tag) return;
    groups->tag = tag->name;
    groups->values[0] = value_in_effect(tag, study->chosen_values[0].text, NULL);
    groups->values[1] = value_in_effect(tag, study->chosen_values[1].text, groups->values[0]);
    const VaryingTag *pair = tag_survey_find(&study->tags, study->chosen_pair.text);
    groups->pair = pair && pair != tag      ? pair->name
                   : study->has_chosen_pair ? NULL
                                            : tag_survey_likely_pair(&study->tags, &study->playtest, *groups);
    if (!contrast_measure(&study->contrast, &study->playtest, groups)) *groups = (Groups){0};
    contrast_rank(&study->contrast);
}

void study_catch_up(Study *study, const Search *search, Progress progress, Problems *problems) {
    forget_playtest(study);
    bool going = (study->sheets.count > 0 && !study->is_stale) || fill_sheets(study, search, progress);
    const double started_s = platform_seconds();
    going = going && add_sheets(study, search) && playtest_finish(&study->playtest, progress) &&
            tag_survey_take(&study->tags, &study->playtest, search->filter);
    if (!going) {
        const char *cause = strerror(errno);
        if (progress_report(progress, 1))
            problems_fail(problems, NULL, 0, "cannot sum up the playtest: %s", cause);
        forget_playtest(study);
        study->is_shown = false;
        return;
    }
    measure_contrast(study);
    study->built_from = question_of(search);
    study->was_quick = platform_seconds() - started_s < QUICK_S;
}

static TagText tag_text(const char *text) {
    TagText kept;
    text_copy(kept.text, sizeof kept.text, text ? text : "");
    return kept;
}

void study_compare(Study *study, Groups wanted, bool chooses_pair) {
    study->chosen_tag = tag_text(wanted.tag);
    study->chosen_values[0] = tag_text(wanted.values[0]);
    study->chosen_values[1] = tag_text(wanted.values[1]);
    study->chosen_pair = tag_text(wanted.pair);
    study->has_chosen_pair = chooses_pair;
    measure_contrast(study);
}

void study_show(Study *study, Search *search, DeskHeat *heat, View *view) {
    if (study->was_left) search->text = study->search_before;
    if (study->has_set_heat) {
        heat->compare_key = heat->pair_key = NULL;
        heat->options.filter = *search->filter;
        if (heat->is_wanted) desk_heat_toggle(heat, view);
    }
    study->was_left = study->has_set_heat = false;
    study->is_shown = true;
}

void study_leave(Study *study, const Search *search) {
    study->is_shown = false;
    study->was_left = true;
    study->search_before = search->text;
}

static bool select_matches(const Study *study, const Search *search, Selection *selection) {
    const size_t count = study->playtest.rows.count;
    text_format(selection->name, sizeof selection->name, "%zu match%s", count, count == 1 ? "" : "es");
    if (!ARRAY_RESERVE(selection->picks, count)) return false;
    for (size_t i = 0; i < count; i++) {
        const Match *match = viewing_source(search->viewing, study->playtest.rows.items[i].number);
        selection->picks.items[selection->picks.count++] = (Pick){match, NOBODY, 0, MILLIS_FOREVER};
    }
    return true;
}

bool study_open_moments(Study *study, Search *search, Selection *selection, const char *terms) {
    study_leave(study, search);
    search->style = REEL_TOGETHER;
    search->has_chosen_style = true;
    if (selection) return search_ask_among(search, selection, terms);
    Selection matches = {0};
    if (study->playtest.rows.count < study->sheets.count)
        return select_matches(study, search, &matches) && search_ask_among(search, &matches, terms);
    text_field_set(&search->text, terms);
    return true;
}

void study_open_difference(Study *study, Search *search, DeskHeat *heat, View *view) {
    const Groups *groups = &study->groups;
    Filter *filter = &heat->options.filter;
    study_leave(study, search);
    study->has_set_heat = search->leaves_reel = true;
    filter->tag_count = 0;
    for (size_t i = 0; i < 2; i++) {
        char tag[2 * sizeof(TagText)];
        text_format(tag, sizeof tag, "%s=%s", groups->tag, groups->values[i]);
        filter->tags[filter->tag_count] = desk_heat_keep_text(heat, tag);
        filter->tag_count += filter->tags[filter->tag_count] != NULL;
    }
    for (size_t i = 0; i < search->filter->tag_count && filter->tag_count < FILTER_MOST_TAGS; i++) {
        const char *rest = text_after(search->filter->tags[i], groups->tag);
        if (!rest || *rest != '=') filter->tags[filter->tag_count++] = search->filter->tags[i];
    }
    heat->compare_key = desk_heat_keep_text(heat, groups->tag);
    heat->pair_key = desk_heat_keep_text(heat, groups->pair);
    heat->is_stale = true;
    if (!heat->is_wanted) desk_heat_toggle(heat, view);
}
