/* The list of what happened: events, deaths, close calls, cuts and notes, in order of time and filtered. */
#pragma once

#include "formats/replay/notes.h"
#include "viewer/player/viewing.h"

typedef enum { TAB_EVENTS, TAB_KINDS, TAB_FINDINGS, TAB_MOMENTS, TAB_COUNT } ListTab;

typedef struct {
    uint32_t kind;
    size_t count;
} KindCount;

/* Start from a zeroed one, with `only_kind` set to NO_INDEX. */
typedef struct {
    ListTab tab;
    QueryText words;    /* each must appear in an item's name, details or data, in any case */
    uint32_t only_kind; /* of event, KIND_OF_DEATHS or NO_INDEX */
    bool only_selected;
    bool chooses_alignment; /* the next kind that is clicked is the ghosts' time zero */

    Moments items;
    ARRAY(KindCount) kinds; /* those whose names have the words, most frequent first */
    bool has_plain_events;  /* that are not listed as deaths, whatever the filter */
    uint64_t built_from;
} Feed;

/* Does nothing unless what it lists, or the filter, has changed. */
void feed_update(Feed *feed, const Viewing *viewing, const Notes *notes);
bool feed_is_filtered(const Feed *feed);
void feed_free(Feed *feed);
const char *feed_kind_name(const Replay *replay, uint32_t kind);
/* The event that an item is, or that told of it; else NULL. */
const Event *feed_event(const Moment *item, const Viewing *viewing);
/* It borrows the note's text. */
Moment moment_of_note(const Notes *notes, uint32_t index);
/* With the file's name, for a ghost's. */
MomentWords feed_describe(const Moment *item, const Viewing *viewing);
/* All there is to say about an item, with its time to the millisecond. */
Caption feed_explain(const Moment *item, const Viewing *viewing);
Caption value_text(const Value *value);
