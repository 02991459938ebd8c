/* The list of what happened: events, close calls, cuts and notes, in order of time and filtered. */
#ifndef VIEWER_DESK_FEED_H
#define VIEWER_DESK_FEED_H

#include "formats/replay/notes.h"
#include "viewer/player/viewing.h"

typedef enum { ITEM_CUT, ITEM_EVENT, ITEM_CALL, ITEM_NOTE, ITEM_KIND_COUNT } ItemKind;

typedef struct {
    Millis t;
    ItemKind kind;
    uint32_t index; /* in the list of that kind */
} FeedItem;

typedef struct {
    const char *words;   /* each must appear in an item's name, details or data, in any case */
    uint32_t event_kind; /* the only kind to list, or NO_INDEX */
    EntityId entity;     /* the only entity to list, or NOBODY */
} FeedFilter;

typedef struct {
    uint32_t kind;
    size_t count;
} KindCount;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(FeedItem) items;
    ARRAY(KindCount) kinds; /* those whose names have the words, most frequent first */
    uint64_t built_from;
} Feed;

typedef struct {
    char name[256], details[256];
    Color color;
} FeedText;

/* Does nothing unless what it lists, or the filter, has changed. */
void feed_update(Feed *feed, const Viewing *viewing, const Notes *notes, FeedFilter filter);
void feed_free(Feed *feed);
FeedText feed_describe(FeedItem item, const Viewing *viewing, const Notes *notes);
/* All there is to say about an item, with its time to the millisecond. */
Caption feed_explain(FeedItem item, const Viewing *viewing, const Notes *notes);
Caption value_text(const Value *value);

#endif
