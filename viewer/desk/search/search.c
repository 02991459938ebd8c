#include "viewer/desk/search/search.h"

#include <string.h>

#include "formats/base/hash.h"
#include "viewer/analysis/find/completion.h"

#define QUICK_S 0.08
#define FEW_POINTS 2000000 /* until a search has been timed, matches of fewer are taken for quick */

bool search_open(Search *search, const Viewing *viewing, const Filter *filter) {
    search->viewing = viewing;
    search->filter = filter;
    search->was_quick = viewing->match.replay.point_count < FEW_POINTS;
    search->reel = (Reel){{.viewing = viewing},
                          &search->query,
                          &search->found,
                          REEL_USUAL_BEFORE_MS,
                          .after = REEL_USUAL_AFTER_MS};
    return viewing_list_names(viewing, &search->names);
}

void search_halt(Search *search) {
    if (search_is_working(search)) search->read_from = 0;
    job_end(search->asking.job);
    query_free(&search->asking.query);
    found_list_free(&search->asking.found);
    search->asking = (Asking){0};
}

void search_close(Search *search) {
    search_halt(search);
    reel_stop(&search->reel);
    query_free(&search->query);
    found_list_free(&search->found);
    vocabulary_free(&search->names);
    for (size_t i = 0; i < search->selections.count; i++) {
        ARRAY_FREE(search->selections.items[i]->picks);
        free(search->selections.items[i]);
    }
    ARRAY_FREE(search->selections);
}

static bool parse(const Search *search, const char *text, Query *query, QueryError *error) {
    if (!query_parse_with_words(query, text, error)) return false;
    for (size_t i = 0; query->among_term && i < search->selections.count; i++) {
        if (term_names(query->among_term, search->selections.items[i]->name))
            query->among = search->selections.items[i];
    }
    if (query->among || !query->among_term) return true;
    *error = (QueryError){query->among_term->place,
                          "among: names something that was clicked on the Playtest page"};
    query_free(query);
    return false;
}

static void run(void *context, Progress progress) {
    Asking *asking = context;
    asking->succeeded =
        viewing_find(asking->viewing, &asking->query, asking->filter, &asking->found, progress);
}

/* Takes the query. */
static void ask(Search *search, Query query) {
    search->asking =
        (Asking){.viewing = search->viewing, search->filter, query, .started_s = platform_seconds()};
    search->asking.job = job_start(run, &search->asking);
    if (!search->asking.job) query_free(&search->asking.query);
}

static int compare_by_match(const void *left, const void *right) {
    const Found *p = left, *q = right;
    if (p->match != q->match) return COMPARE(p->match, q->match);
    return p->start != q->start ? COMPARE(p->start, q->start) : COMPARE(p->entity, q->entity);
}

static int compare_by_time(const void *left, const void *right) {
    const Found *p = left, *q = right;
    return p->start != q->start ? COMPARE(p->start, q->start) : compare_by_match(left, right);
}

/* After `found` has changed. With `keeps_place`, the moments are much the same ones as before. */
static void restart_reel(Search *search, bool keeps_place, Problems *problems) {
    Reel *reel = &search->reel;
    const bool was_on = search_has_reel(search);
    search->revision++;
    if (search->style == REEL_OFF || search->found.count == 0) {
        reel_stop(reel);
    } else if (was_on && keeps_place && reel->index < search->found.count) {
        reel_refresh(reel, problems);
    } else if (reel_start(reel, search->style, 0, problems) && search->style == REEL_TOGETHER &&
               !(was_on && reel->stage.playback.playing)) {
        /* Standing at the moment, it shows the whole answer. */
        playback_pause(&reel->stage.playback);
        playback_seek(&reel->stage.playback, reel->zero + reel_whole_length(reel));
    }
}

static void take_answer(Search *search, Problems *problems) {
    Asking *asking = &search->asking;
    job_end(asking->job);
    if (!asking->succeeded) problems_out_of_memory(problems, NULL);
    const bool is_same_question = text_equal(asking->query.text, search->query.text);
    query_free(&search->query);
    found_list_free(&search->found);
    search->query = asking->query;
    search->found = asking->found;
    search->was_quick = platform_seconds() - asking->started_s < QUICK_S;
    *asking = (Asking){0};
    search->answering_count = found_list_match_count(&search->found);
    if (search->is_by_time) ARRAY_SORT(search->found, compare_by_time);
    if (!search->has_chosen_style && !search->leaves_map_alone && search->viewing->sources.count > 1)
        search->style = REEL_TOGETHER;
    restart_reel(search, is_same_question, problems);
}

static void forget_answer(Search *search, Problems *problems) {
    query_free(&search->query);
    found_list_free(&search->found);
    search->answering_count = 0;
    search->style = REEL_OFF;
    search->has_chosen_style = false;
    restart_reel(search, false, problems);
}

QuerySpan search_word_at_caret(const Search *search) {
    const TextField *field = &search->text;
    QuerySpan word = query_next_word(field->text, 0);
    while (word.length > 0 && word.at + word.length < field->caret)
        word = query_next_word(field->text, word.at + word.length);
    return word.length > 0 && word.at <= field->caret ? word : (QuerySpan){field->caret, 0};
}

/* The text less one span, which is blanked so that places in the rest stay as they are. */
static bool understand(const Search *search, QuerySpan without, Query *query, QueryError *error) {
    char text[sizeof search->text.text];
    text_copy(text, sizeof text, search->text.text);
    memset(text + without.at, ' ', without.length);
    for (size_t end = strlen(text); end > 0 && text[end - 1] == ' ';) text[--end] = '\0';
    if (parse(search, text, query, error) && vocabulary_check(&search->names, query, error)) return true;
    query_free(query);
    return false;
}

/* A bare word that may yet become a term is not looked for meanwhile. */
static bool may_become_term(const Search *search, QuerySpan word) {
    char text[sizeof search->text.text];
    text_format(text, sizeof text, "%.*s", (int)word.length, search->text.text + word.at);
    if (word.length == 0 || query_has_terms(text)) return false;
    Completions completions;
    completions_of_word(&completions, &search->names, text);
    return completions.count > 0;
}

/* False if the last answer should stay while the text is being put right. */
static bool read_text(Search *search, bool is_typing, Query *query) {
    *query = (Query){0};
    search->has_error = search->skips_word = false;
    if (!query_has_terms(search->text.text)) return true;
    const QuerySpan word = search_word_at_caret(search);
    search->has_error = !understand(search, (QuerySpan){0}, query, &search->error);
    if (!is_typing || (!search->has_error && !may_become_term(search, word))) return true;
    query_free(query);
    search->skips_word = word.length > 0;
    QueryError of_the_rest;
    return understand(search, word, query, &of_the_rest);
}

bool search_update(Search *search, bool is_typing, double wait_s, Problems *problems) {
    const uint64_t revision = search->revision;
    const uint64_t hash =
        hash_word(hash_text(HASH_START, search->text.text), is_typing ? search->text.caret : SIZE_MAX);
    if (search->leaves_reel && search_has_reel(search)) search_show(search, REEL_OFF, 0, problems);
    search->leaves_reel = false;
    Query query = {0};
    if (hash != search->read_from && read_text(search, is_typing, &query)) {
        const Query *latest = search_is_working(search) ? &search->asking.query : &search->query;
        if (!text_equal(query.text, latest->text) || query.among != latest->among) {
            search_halt(search);
            if (query_is_asked(&query)) {
                ask(search, query);
                query = (Query){0};
            } else {
                forget_answer(search, problems);
            }
        }
    }
    query_free(&query);
    search->read_from = hash;
    if (search_is_working(search) && job_wait(search->asking.job, wait_s)) take_answer(search, problems);
    return search->revision != revision;
}

void search_renew(Search *search, Problems *problems) {
    search_halt(search);
    vocabulary_free(&search->names);
    if (!viewing_list_names(search->viewing, &search->names)) problems_out_of_memory(problems, NULL);
    reel_refresh(&search->reel, problems);
    search->revision++;
    search->read_from = 0;
    Query again;
    QueryError error;
    if (search_is_asked(search) && parse(search, search->query.text, &again, &error)) ask(search, again);
}

void search_replace(Search *search, QuerySpan span, const char *text) {
    TextField *field = &search->text;
    memmove(field->text + span.at, field->text + span.at + span.length,
            strlen(field->text + span.at + span.length) + 1);
    field->caret = span.at;
    field->all_selected = false;
    text_field_insert(field, text);
}

static void put_term(Search *search, const char *term, bool toggles) {
    TextField *field = &search->text;
    if (!query_has_terms(field->text)) text_field_set(field, "");
    const size_t name = strcspn(term, ":=<>"), lead = name + strspn(term + name, ":=<>");
    for (QuerySpan word = query_next_word(field->text, 0); word.length > 0;
         word = query_next_word(field->text, word.at + word.length)) {
        if (strncmp(field->text + word.at, term, lead) != 0) continue;
        const bool is_there =
            toggles && word.length == strlen(term) && strncmp(field->text + word.at, term, word.length) == 0;
        if (is_there) word.length += strspn(field->text + word.at + word.length, " ");
        search_replace(search, word, is_there ? "" : term);
        field->caret = strlen(field->text);
        return;
    }
    const size_t length = strlen(field->text);
    search_replace(search, (QuerySpan){length, 0}, length > 0 && field->text[length - 1] != ' ' ? " " : "");
    text_field_insert(field, term);
    text_field_insert(field, " ");
}

void search_set_term(Search *search, const char *term) {
    put_term(search, term, false);
}

void search_toggle_term(Search *search, const char *term) {
    put_term(search, term, true);
}

bool search_ask_among(Search *search, Selection *selection, const char *terms) {
    Selection *kept = malloc(sizeof *kept);
    if (!kept || !ARRAY_PUSH(search->selections, kept)) {
        free(kept);
        ARRAY_FREE(selection->picks);
        return false;
    }
    *kept = *selection;
    text_field_set(&search->text, query_spell("among:", kept->name).text);
    if (terms[0]) text_field_insert(&search->text, " ");
    text_field_insert(&search->text, terms);
    search->read_from = 0;
    return true;
}

void search_show(Search *search, ReelStyle style, size_t index, Problems *problems) {
    search->style = style;
    search->has_chosen_style = true;
    if (style == REEL_OFF || search->found.count == 0) {
        reel_stop(&search->reel);
    } else if (reel_start(&search->reel, style, index, problems)) {
        search->reel.stage.playback.playing = true;
    }
}

void search_sort(Search *search, bool by_time, Problems *problems) {
    search->is_by_time = by_time;
    ARRAY_SORT(search->found, by_time ? compare_by_time : compare_by_match);
    restart_reel(search, false, problems);
}

TimeRange search_range_on_board(const Search *search, const Playback *playback) {
    if (search_has_reel(search)) return reel_clip(&search->reel, reel_moment(&search->reel));
    return playback->has_in || playback->has_out ? (TimeRange){playback_from(playback), playback_to(playback)}
                                                 : (TimeRange){0};
}
