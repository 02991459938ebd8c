#include "viewer/desk/feed.h"

#include <string.h>

#include "formats/base/hash.h"
#include "formats/base/number.h"
#include "viewer/raster/theme.h"
#include "viewer/scene/looks.h"
#include "viewer/scene/marks.h"

#define MOST_WORDS 8

typedef struct {
    const Viewing *viewing;
    const Notes *notes;
    FeedFilter filter;
    char words[MOST_WORDS][64];
    size_t word_count;
} Sieve;

Caption value_text(const Value *value) {
    Caption out = {""};
    if (value->type == VALUE_TEXT) text_copy(out.text, sizeof out.text, value->text);
    if (value->type == VALUE_NUMBER)
        text_copy(out.text, sizeof out.text, number_rounded(value->number, 3).text);
    if (value->type == VALUE_BOOLEAN) text_copy(out.text, sizeof out.text, value->boolean ? "true" : "false");
    return out;
}

FeedText feed_describe(FeedItem item, const Viewing *viewing, const Notes *notes) {
    const Match *match = &viewing->match;
    const Replay *replay = &match->replay;
    FeedText out = {"Cut", "Whole map", THEME_TEXT_FAINT};
    if (item.kind == ITEM_EVENT) {
        const Event *event = &replay->events.items[item.index];
        text_copy(out.name, sizeof out.name, event_name(replay, event));
        text_copy(out.details, sizeof out.details, event_cast(replay, event).text);
        out.color = event_color(event_name(replay, event));
        const EntityId who = event->subject.id != NOBODY ? event->subject.id : event->object.id;
        if (who < viewing->ghosts.list.count) {
            text_format(out.details, sizeof out.details, "%s, %s", viewing_ghost_file(viewing, who),
                        event_cast(replay, event).text);
        }
    } else if (item.kind == ITEM_CALL) {
        const CloseCall *call = &viewing->calls.list.items[item.index];
        text_copy(out.name, sizeof out.name, close_call_describe(call, match).text);
        text_format(out.details, sizeof out.details, "%s, %s",
                    entity_label(&replay->entities.items[call->entity], call->closest).text,
                    match_camera(match, call->camera, call->closest).label);
        out.color = close_call_color(call);
    } else if (item.kind == ITEM_NOTE) {
        out = (FeedText){.details = "Note", .color = THEME_NOTE};
        text_copy(out.name, sizeof out.name, notes->list.items[item.index].text);
    } else if (replay->cuts.items[item.index].camera < match->cameras.count) {
        text_copy(out.details, sizeof out.details,
                  match_camera(match, replay->cuts.items[item.index].camera, item.t).label);
    }
    return out;
}

Caption feed_explain(FeedItem item, const Viewing *viewing, const Notes *notes) {
    const FeedText text = feed_describe(item, viewing, notes);
    const Event *event = item.kind == ITEM_EVENT ? &viewing->match.replay.events.items[item.index] : NULL;
    char when[80];
    text_copy(when, sizeof when, millis_format(item.t, 3).text);
    if (item.kind == ITEM_CALL) {
        const CloseCall *call = &viewing->calls.list.items[item.index];
        text_format(when, sizeof when, "%s to %s", millis_format(call->start, 3).text,
                    millis_format(call->end, 3).text);
    }
    Caption out;
    text_format(out.text, sizeof out.text, "%s  ·  %s%s%s", when, text.name, text.details[0] ? "  ·  " : "",
                text.details);
    for (size_t i = 0; event && i < event->data_count; i++) {
        const size_t used = strlen(out.text);
        text_format(out.text + used, sizeof out.text - used, "  ·  %s %s", event->data[i].name,
                    value_text(&event->data[i].value).text);
    }
    return out;
}

static bool participant_has(const Replay *replay, EntityId id, Millis t, const char *word) {
    const Entity *entity = replay_entity(replay, id);
    const Life *life = entity ? entity_nearest_life(entity, t) : NULL;
    if (life && life->description.name) return text_contains_folded(life->description.name, word);
    return id != NOBODY && word[0] <= '9' && text_equal(number_exact(id).text, word);
}

/* Events may number a million, so they are searched where they lie, without spelling each one out. */
static bool event_has(const Replay *replay, const Event *event, const char *word) {
    for (size_t i = 0; i < event->data_count; i++) {
        if (event->data[i].value.type == VALUE_TEXT && text_contains_folded(event->data[i].value.text, word))
            return true;
    }
    return text_contains_folded(event_name(replay, event), word) ||
           participant_has(replay, event->subject.id, event->t, word) ||
           participant_has(replay, event->object.id, event->t, word);
}

static bool item_has(const Sieve *sieve, FeedItem item, const char *word) {
    const Replay *replay = &sieve->viewing->match.replay;
    if (item.kind == ITEM_EVENT) return event_has(replay, &replay->events.items[item.index], word);
    const FeedText text = feed_describe(item, sieve->viewing, sieve->notes);
    return text_contains_folded(text.name, word) || text_contains_folded(text.details, word);
}

static bool concerns(const Viewing *viewing, FeedItem item, EntityId id) {
    const Replay *replay = &viewing->match.replay;
    if (item.kind == ITEM_CALL)
        return replay->entities.items[viewing->calls.list.items[item.index].entity].id == id;
    if (item.kind != ITEM_EVENT) return false;
    return replay->events.items[item.index].subject.id == id ||
           replay->events.items[item.index].object.id == id;
}

static bool passes(const Sieve *sieve, FeedItem item) {
    const Viewing *viewing = sieve->viewing;
    const Replay *replay = &viewing->match.replay;
    const uint32_t kind = item.kind == ITEM_EVENT ? replay->events.items[item.index].kind : NO_INDEX;
    const uint32_t only_kind = sieve->filter.event_kind;
    if (only_kind != NO_INDEX ? kind != only_kind : hidden_has(&viewing->view.hidden, hidden_event_key(kind)))
        return false;
    if (sieve->filter.entity != NOBODY && !concerns(viewing, item, sieve->filter.entity)) return false;
    for (size_t i = 0; i < sieve->word_count; i++) {
        if (!item_has(sieve, item, sieve->words[i])) return false;
    }
    return true;
}

static Millis time_of(const Sieve *sieve, ItemKind kind, uint32_t index) {
    const Replay *replay = &sieve->viewing->match.replay;
    const CloseCalls *calls = &sieve->viewing->calls;
    switch (kind) {
    case ITEM_CUT: return index < replay->cuts.count ? replay->cuts.items[index].t : MILLIS_FOREVER;
    case ITEM_EVENT: return index < replay->events.count ? replay->events.items[index].t : MILLIS_FOREVER;
    case ITEM_CALL: return index < calls->list.count ? calls->list.items[index].start : MILLIS_FOREVER;
    default: return index < sieve->notes->list.count ? sieve->notes->list.items[index].t : MILLIS_FOREVER;
    }
}

static void merge_items(Feed *feed, const Sieve *sieve) {
    FeedItem heads[ITEM_KIND_COUNT];
    for (ItemKind kind = 0; kind < ITEM_KIND_COUNT; kind++)
        heads[kind] = (FeedItem){time_of(sieve, kind, 0), kind, 0};
    feed->items.count = 0;
    for (;;) {
        FeedItem *next = heads;
        for (ItemKind kind = 1; kind < ITEM_KIND_COUNT; kind++)
            next = heads[kind].t < next->t ? &heads[kind] : next;
        if (next->t >= MILLIS_FOREVER || (passes(sieve, *next) && !ARRAY_PUSH(feed->items, *next))) return;
        next->t = time_of(sieve, next->kind, ++next->index);
    }
}

static int by_frequency(const void *first, const void *second) {
    const KindCount *p = first, *q = second;
    return p->count != q->count ? COMPARE(q->count, p->count) : COMPARE(p->kind, q->kind);
}

static void count_kinds(Feed *feed, const Sieve *sieve) {
    const Replay *replay = &sieve->viewing->match.replay;
    const size_t count = replay->event_kinds.list.count;
    feed->kinds.count = 0;
    if (!ARRAY_RESERVE(feed->kinds, count)) return;
    for (uint32_t kind = 0; kind < count; kind++) feed->kinds.items[kind] = (KindCount){kind, 0};
    for (size_t i = 0; i < replay->events.count; i++) feed->kinds.items[replay->events.items[i].kind].count++;
    for (uint32_t kind = 0; kind < count; kind++) {
        bool has_words = true;
        for (size_t i = 0; i < sieve->word_count; i++)
            has_words &= text_contains_folded(replay->event_kinds.list.items[kind], sieve->words[i]);
        if (has_words) feed->kinds.items[feed->kinds.count++] = feed->kinds.items[kind];
    }
    ARRAY_SORT(feed->kinds, by_frequency);
}

static uint64_t fingerprint(const Viewing *viewing, FeedFilter filter) {
    const uint64_t parts[] = {viewing->revision, viewing->view.hidden.revision, filter.event_kind,
                              filter.entity};
    return hash_text(hash_bytes(HASH_START, parts, sizeof parts), filter.words);
}

void feed_update(Feed *feed, const Viewing *viewing, const Notes *notes, FeedFilter filter) {
    if (feed->built_from == fingerprint(viewing, filter)) return;
    feed->built_from = fingerprint(viewing, filter);
    Sieve sieve = {.viewing = viewing, .notes = notes, .filter = filter};
    for (const char *at = filter.words + strspn(filter.words, " "); *at && sieve.word_count < MOST_WORDS;
         at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        text_format(sieve.words[sieve.word_count++], sizeof *sieve.words, "%.*s", (int)length, at);
        at += length;
    }
    merge_items(feed, &sieve);
    count_kinds(feed, &sieve);
}

void feed_free(Feed *feed) {
    ARRAY_FREE(feed->items);
    ARRAY_FREE(feed->kinds);
}
