/* What has been typed into the search bar, and what it has found. The answer is worked out on another thread,
 * which reads the viewing: halt the search before changing a match, and renew it afterwards. */
#pragma once

#include "formats/platform/platform.h"
#include "viewer/player/reel/reel.h"
#include "viewer/widgets/text_field.h"

/* An answer being worked out. */
typedef struct {
    Job *job; /* NULL if none is */
    const Viewing *viewing;
    const Filter *filter;
    Query query;
    FoundList found;
    double started_s;
    bool succeeded;
} Asking;

/* Pointed into, so it must not move. */
typedef struct {
    const Viewing *viewing;
    const Filter *filter;
    TextField text;
    Vocabulary names;
    ARRAY(Selection *) selections; /* that `among:` can name; the latest of a name counts */

    uint64_t read_from; /* a hash of the text and the caret, as they were last read */
    bool has_error;     /* in the text as it stands */
    bool skips_word;    /* the one at the caret, which is unfinished, so the rest answers */
    QueryError error;
    Asking asking;

    Query query; /* that `found` answers; empty if there is none */
    FoundList found;
    size_t answering_count; /* of matches */
    uint64_t revision;      /* changes with `found` */
    bool was_quick;
    bool is_by_time; /* else in order of match */

    Reel reel;
    ReelStyle style;       /* that is wanted, though there may be nothing to show in it */
    bool has_chosen_style; /* for this search; until then, many matches are shown together */
    bool leaves_map_alone; /* something else has it, which a new answer does not take it from */
    bool leaves_reel;      /* at the next update, since a pass may be drawing it */
} Search;

/* Both stay borrowed. False when memory ran out. */
bool search_open(Search *search, const Viewing *viewing, const Filter *filter);
void search_close(Search *search);
/* Reads the text if it has changed, and takes in an answer that is ready within `wait_s`. True if one was. */
bool search_update(Search *search, bool is_typing, double wait_s, Problems *problems);
void search_halt(Search *search);
void search_renew(Search *search, Problems *problems);

/* The word that the caret is in or just after. Between words it is empty. */
QuerySpan search_word_at_caret(const Search *search);
/* Leaves the caret after it. */
void search_replace(Search *search, QuerySpan span, const char *text);
/* Both add a term, which takes the place of any that starts with the same `event:` or `x>=`. The second takes
 * it out if it is there already. */
void search_set_term(Search *search, const char *term);
void search_toggle_term(Search *search, const char *term);

/* Makes it the whole text, followed by `terms`, and takes the picks. False when memory ran out. */
bool search_ask_among(Search *search, Selection *selection, const char *terms);

/* REEL_OFF gives the map back to the match. The reel plays from moment `index`. */
void search_show(Search *search, ReelStyle style, size_t index, Problems *problems);
void search_sort(Search *search, bool by_time, Problems *problems);

/* What is being watched, in its match's time: the reel's moment, else the range that `playback` has marked.
 * Its ends are equal if there is neither. */
TimeRange search_range_on_board(const Search *search, const Playback *playback);

static inline bool search_is_asked(const Search *search) {
    return query_is_asked(&search->query);
}

static inline bool search_is_working(const Search *search) {
    return search->asking.job != NULL;
}

static inline bool search_has_reel(const Search *search) {
    return search->reel.style != REEL_OFF;
}
