#include "viewer/desk/feed.h"

#include <string.h>

#include "formats/base/hash.h"
#include "formats/base/number.h"
#include "viewer/analysis/deaths.h"

#define MOST_WORDS 8

typedef struct {
    const Viewing *viewing;
    const Notes *notes;
    const Feed *feed;
    EntityId only_entity; /* or NOBODY */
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

Moment moment_of_note(const Notes *notes, uint32_t index) {
    const Note *note = &notes->list.items[index];
    return (Moment){
        note->t, note->t, note->t, MOMENT_NOTE, .index = index, .entity = NOBODY, .text = note_label(note)};
}

const char *feed_kind_name(const Replay *replay, uint32_t kind) {
    return kind == KIND_OF_DEATHS ? "All deaths" : replay->event_kinds.list.items[kind];
}

const Event *feed_event(const Moment *item, const Viewing *viewing) {
    const uint32_t index = item->kind == MOMENT_EVENT   ? item->index
                           : item->kind == MOMENT_DEATH ? viewing->story.deaths.items[item->index].event
                                                        : NO_INDEX;
    return index == NO_INDEX ? NULL : &viewing->match.replay.events.items[index];
}

MomentWords feed_describe(const Moment *item, const Viewing *viewing) {
    const MomentWords plain = moment_words(item, &viewing->match, &viewing->calls, &viewing->story);
    MomentWords words = plain;
    if ((item->kind == MOMENT_EVENT || item->kind == MOMENT_DEATH) &&
        item->entity < viewing->ghosts.list.count) {
        text_format(words.details, sizeof words.details, "%s, %s", viewing_ghost_file(viewing, item->entity),
                    plain.details);
    }
    return words;
}

Caption feed_explain(const Moment *item, const Viewing *viewing) {
    const MomentWords words = feed_describe(item, viewing);
    const Event *event = feed_event(item, viewing);
    Caption out;
    text_copy(out.text, sizeof out.text, millis_format(item->start, 3).text);
    if (item->kind == MOMENT_CLOSE_CALL)
        text_append(out.text, sizeof out.text, " to %s", millis_format(item->end, 3).text);
    text_append(out.text, sizeof out.text, "  ·  %s%s%s", words.name, words.details[0] ? "  ·  " : "",
                words.details);
    if (item->kind == MOMENT_DEATH && event && event->caption)
        text_append(out.text, sizeof out.text, "  ·  %s", event->caption);
    for (size_t i = 0; event && i < event->data_count; i++) {
        text_append(out.text, sizeof out.text, "  ·  %s %s", event->data[i].name,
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
           (event->caption && text_contains_folded(event->caption, word)) ||
           participant_has(replay, event->subject.id, event->t, word) ||
           participant_has(replay, event->object.id, event->t, word);
}

static bool item_has(const Sieve *sieve, const Moment *item, const char *word) {
    const Replay *replay = &sieve->viewing->match.replay;
    const Event *event = feed_event(item, sieve->viewing);
    if (event && event_has(replay, event, word)) return true;
    if (item->kind == MOMENT_EVENT) return false;
    if (item->kind == MOMENT_DEATH && text_contains_folded("deaths died", word)) return true;
    const MomentWords words = feed_describe(item, sieve->viewing);
    return text_contains_folded(words.name, word) || text_contains_folded(words.details, word);
}

static bool concerns(const Viewing *viewing, const Moment *item, EntityId id) {
    const Event *event = feed_event(item, viewing);
    return item->entity == id || (event && event->object.id == id) ||
           (item->kind == MOMENT_DEATH && viewing->story.deaths.items[item->index].killer == id);
}

/* Whether a death's row stands for this event. A game may tell of one death by both a Kill and a Died, and
 * the second shows only in a list of its own kind. */
static bool is_listed_as_death(const Viewing *viewing, uint32_t index, uint32_t only_kind) {
    const Story *story = &viewing->story;
    const Event *event = &viewing->match.replay.events.items[index];
    if (story->deaths.count == 0 || !event_tells_of_death(&viewing->match.replay, event)) return false;
    const size_t end = COUNT_UNTIL(story->deaths, event->t);
    for (size_t i = end; i > 0 && event->t - story->deaths.items[i - 1].t <= SAME_DEATH_MS; i--) {
        const Death *death = &story->deaths.items[i - 1];
        const bool is_of_victim = death->victim == event->subject.id || death->victim == event->object.id;
        if (death->event == index || (is_of_victim && only_kind == NO_INDEX)) return true;
    }
    return false;
}

static bool is_of_wanted_kind(const Sieve *sieve, const Moment *item) {
    const Hidden *hidden = &sieve->viewing->view.hidden;
    const Event *event = feed_event(item, sieve->viewing);
    const uint32_t only_kind = sieve->feed->only_kind;
    const bool is_death = item->kind == MOMENT_DEATH;
    if (only_kind != NO_INDEX)
        return (event && event->kind == only_kind) || (is_death && only_kind == KIND_OF_DEATHS);
    return !(event && hidden_has(hidden, hidden_event_key(event->kind))) &&
           !(is_death && hidden_has(hidden, hidden_event_key(KIND_OF_DEATHS)));
}

static bool passes(const Sieve *sieve, const Moment *item) {
    if (!is_of_wanted_kind(sieve, item)) return false;
    if (item->kind == MOMENT_EVENT && is_listed_as_death(sieve->viewing, item->index, sieve->feed->only_kind))
        return false;
    if (sieve->only_entity != NOBODY && !concerns(sieve->viewing, item, sieve->only_entity)) return false;
    for (size_t i = 0; i < sieve->word_count; i++) {
        if (!item_has(sieve, item, sieve->words[i])) return false;
    }
    return true;
}

/* Past the end of its list, one that never comes. */
static Moment nth_of_kind(const Sieve *sieve, MomentKind kind, uint32_t index) {
    const Replay *replay = &sieve->viewing->match.replay;
    const CloseCalls *calls = &sieve->viewing->calls;
    if (kind == MOMENT_CUT && index < replay->cuts.count) return moment_of_cut(replay, index);
    if (kind == MOMENT_EVENT && index < replay->events.count) return moment_of_event(replay, index);
    if (kind == MOMENT_DEATH && index < sieve->viewing->story.deaths.count)
        return moment_of_death(&sieve->viewing->story, index);
    if (kind == MOMENT_NOTE && index < sieve->notes->list.count) return moment_of_note(sieve->notes, index);
    if (kind != MOMENT_CLOSE_CALL || index >= calls->list.count) return (Moment){.t = MILLIS_FOREVER};
    Moment call = moment_of_close_call(replay, calls, index);
    call.t = call.start; /* which is their order */
    return call;
}

static void merge_items(Feed *feed, const Sieve *sieve) {
    Moment heads[] = {nth_of_kind(sieve, MOMENT_CUT, 0), nth_of_kind(sieve, MOMENT_EVENT, 0),
                      nth_of_kind(sieve, MOMENT_DEATH, 0), nth_of_kind(sieve, MOMENT_CLOSE_CALL, 0),
                      nth_of_kind(sieve, MOMENT_NOTE, 0)};
    feed->items.count = 0;
    for (;;) {
        Moment *next = heads;
        for (size_t i = 1; i < COUNT_OF(heads); i++) {
            if (heads[i].t < next->t) next = &heads[i];
        }
        if (next->t >= MILLIS_FOREVER || (passes(sieve, next) && !ARRAY_PUSH(feed->items, *next))) return;
        *next = nth_of_kind(sieve, next->kind, next->index + 1);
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
    if (!ARRAY_RESERVE(feed->kinds, count + 1)) return;
    for (uint32_t kind = 0; kind < count; kind++) feed->kinds.items[kind] = (KindCount){kind, 0};
    for (size_t i = 0; i < replay->events.count; i++) feed->kinds.items[replay->events.items[i].kind].count++;
    const size_t deaths = sieve->viewing->story.deaths.count;
    feed->kinds.items[count] = (KindCount){KIND_OF_DEATHS, deaths};
    for (size_t k = 0; k < count + (deaths > 0); k++) {
        const KindCount kind = feed->kinds.items[k];
        bool has_words = true;
        for (size_t i = 0; i < sieve->word_count; i++)
            has_words &= text_contains_folded(feed_kind_name(replay, kind.kind), sieve->words[i]);
        if (has_words) feed->kinds.items[feed->kinds.count++] = kind;
    }
    ARRAY_SORT(feed->kinds, by_frequency);
}

bool feed_is_filtered(const Feed *feed) {
    return feed->words.text[0] || feed->only_selected || feed->only_kind != NO_INDEX;
}

void feed_update(Feed *feed, const Viewing *viewing, const Notes *notes) {
    Sieve sieve = {viewing, notes, feed,
                   .only_entity = feed->only_selected ? viewing->view.selected : NOBODY};
    const char *words = feed->words.text;
    uint64_t fingerprint = hash_word(hash_text(HASH_START, words), viewing->revision);
    fingerprint = hash_word(hash_word(fingerprint, viewing->view.hidden.revision), viewing->calls.list.count);
    fingerprint = hash_word(hash_word(fingerprint, feed->only_kind), sieve.only_entity);
    if (feed->built_from == fingerprint) return;
    feed->built_from = fingerprint;
    for (const char *at = words + strspn(words, " "); *at && sieve.word_count < MOST_WORDS;
         at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        text_format(sieve.words[sieve.word_count++], sizeof *sieve.words, "%.*s", (int)length, at);
        at += length;
    }
    merge_items(feed, &sieve);
    count_kinds(feed, &sieve);
    feed->has_plain_events = false;
    for (uint32_t i = 0; i < viewing->match.replay.events.count && !feed->has_plain_events; i++)
        feed->has_plain_events = !is_listed_as_death(viewing, i, NO_INDEX);
}

void feed_free(Feed *feed) {
    moments_free(&feed->items);
    ARRAY_FREE(feed->kinds);
}
