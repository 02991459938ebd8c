#include "viewer/analysis/find/completion.h"

#include <string.h>

#include "formats/base/number.h"
#include "viewer/analysis/find/spelling.h"
#include "viewer/analysis/moment.h"

/* Names that start with what was typed come first, and then those that only have it in them. */
typedef struct {
    Completions *completions;
    const Vocabulary *vocabulary;
    char lead[256]; /* what stays of the word */
    char typed[256];
    bool looks_inside;
} Completer;

static const char *const OCCASION_HINTS[ON_COUNT] = {
    "for the victim", "for the killer", "each new life",  "where it lands",
    "by a camera",    "of a camera",    "standing about", "going back the same way"};

static const char *const FIELD_HINTS[FIELD_DATA] = {
    "the entity's",   "the entity's", "player, npc, …", "the entity's",   "seconds into the match",
    "position",       "position",     "position",       "units a second", "distance to the nearest",
    "number or name", "of the match", "of the match",   "of the death"};

static void add(Completions *completions, const char *text, const char *hint, bool is_whole) {
    Completion completion = {.is_whole = is_whole};
    if (completions->count == MOST_COMPLETIONS || strlen(text) >= sizeof completion.text) return;
    for (size_t i = 0; i < completions->count; i++) {
        if (text_equal(completions->items[i].text, text)) return;
    }
    text_copy(completion.text, sizeof completion.text, text);
    text_copy(completion.hint, sizeof completion.hint, hint);
    completions->items[completions->count++] = completion;
}

static bool fits(const Completer *completer, const char *name) {
    return completer->looks_inside ? spelling_contains(name, completer->typed)
                                   : spelling_starts_with(name, completer->typed);
}

/* `prefix` goes between the word's lead and the name. */
static void offer(Completer *completer, const char *prefix, const char *name, const char *hint,
                  bool is_whole) {
    if (!fits(completer, name)) return;
    char lead[sizeof completer->lead + 64];
    text_format(lead, sizeof lead, "%s%s", completer->lead, prefix);
    add(completer->completions, query_spell(lead, name).text, hint, is_whole);
}

static Caption count_hint(size_t count) {
    Caption hint;
    text_format(hint.text, sizeof hint.text, "%zu in all", count);
    return hint;
}

static bool has_range(const Vocable *vocable) {
    return vocable->lowest < vocable->highest;
}

static Caption field_hint(const Vocable *vocable) {
    static const char *const KINDS[] = {
        [VOCABLE_DATA] = "event data", [VOCABLE_STATE] = "state", [VOCABLE_TAG] = "tag"};
    Caption hint;
    text_copy(hint.text, sizeof hint.text, KINDS[vocable->kind]);
    if (has_range(vocable)) {
        text_append(hint.text, sizeof hint.text, " · %s to %s", number_rounded(vocable->lowest, 2).text,
                    number_rounded(vocable->highest, 2).text);
    }
    return hint;
}

/* A comparison that some of its values meet: low for health, high for the rest. */
static QueryText example_of(const char *lead, const Vocable *vocable) {
    const bool is_low = spelling_equal(vocable->name, "health");
    const double span = vocable->highest - vocable->lowest;
    const double step = pow(10, ceil(log10(span)) - 1) / (span < 2 * pow(10, ceil(log10(span)) - 1) ? 10 : 1);
    const double level =
        round(lerp(greater(vocable->lowest, is_low ? 0 : -INFINITY), vocable->highest, is_low ? 0.3 : 0.7) /
              step) *
        step;
    QueryText example = query_spell(lead, vocable->name);
    text_append(example.text, sizeof example.text, "%s%s",
                is_low ? "<" : ">=", number_rounded(level, 6).text);
    return example;
}

static void offer_names(Completer *completer, VocableKind kind, const char *prefix) {
    for (size_t i = 0; i < completer->vocabulary->list.count; i++) {
        const Vocable *vocable = &completer->vocabulary->list.items[i];
        if (vocable->kind != kind) continue;
        offer(completer, prefix, vocable->name,
              kind == VOCABLE_EVENT ? count_hint(vocable->count).text : "area", true);
    }
}

static void offer_occasions(Completer *completer, const char *prefix) {
    const Vocabulary *vocabulary = completer->vocabulary;
    for (Occasion occasion = 0; occasion < ON_COUNT; occasion++) {
        const bool is_counted = occasion == ON_DEATH || occasion == ON_KILL;
        const size_t count = occasion == ON_DEATH ? vocabulary->death_count : vocabulary->kill_count;
        if (is_counted && count == 0) continue;
        if ((occasion == ON_SEEN || occasion == ON_NEAR_MISS) && !vocabulary->has_cameras) continue;
        offer(completer, prefix, OCCASION_KEYWORDS[occasion],
              is_counted ? count_hint(count).text : OCCASION_HINTS[occasion], true);
    }
}

static void offer_firsts(Completer *completer) {
    for (size_t i = 0; FIRST_OF_KEYWORDS[i]; i++)
        offer(completer, "", FIRST_OF_KEYWORDS[i], "the earliest of each", true);
}

static void offer_texts(Completer *completer, const Vocable *vocable, const char *prefix) {
    for (size_t i = 0; i < vocable->values.list.count; i++)
        offer(completer, prefix, vocable->values.list.items[i], vocable->name, true);
}

static void offer_values(Completer *completer, QueryField field, const char *name) {
    for (size_t i = 0; i < completer->vocabulary->list.count; i++) {
        const Vocable *vocable = &completer->vocabulary->list.items[i];
        const bool serves = vocable_kind_serves(vocable->kind, field) ||
                            (field == FIELD_ANY && vocable->kind == VOCABLE_FIELD);
        if (serves && spelling_equal(vocable->name, name)) offer_texts(completer, vocable, "");
    }
}

static void offer_fields(Completer *completer, QueryField field) {
    for (size_t i = 0; i < completer->vocabulary->list.count; i++) {
        const Vocable *vocable = &completer->vocabulary->list.items[i];
        if (!vocable_kind_serves(vocable->kind, field) || !fits(completer, vocable->name)) continue;
        offer(completer, "", vocable->name, field_hint(vocable).text, false);
        if (completer->typed[0] && has_range(vocable) && vocable->kind != VOCABLE_TAG)
            add(completer->completions, example_of(completer->lead, vocable).text, "example", true);
    }
    for (QueryField i = 0; field == FIELD_ANY && i < FIELD_DATA; i++) {
        const bool may_be_lacking = i == FIELD_TEAM || i >= FIELD_ROUND;
        if (!may_be_lacking || vocabulary_find(completer->vocabulary, VOCABLE_FIELD, QUERY_FIELD_KEYWORDS[i]))
            offer(completer, "", QUERY_FIELD_KEYWORDS[i], FIELD_HINTS[i], false);
    }
}

static void offer_starts(Completer *completer) {
    static const struct {
        const char *text, *hint;
    } STARTS[] = {{"event:", "something that happened"},
                  {"on:", "a death, a kill, a spawn, …"},
                  {"in:", "an area or a zone"},
                  {"for>=", "seconds that it lasts"},
                  {"first:", "of each life, round or match"},
                  {"then", "and next, the same entity"},
                  {"within", "seconds, after then"},
                  {"other.", "the other party's"}};
    for (size_t i = 0; !completer->looks_inside && i < COUNT_OF(STARTS); i++) {
        char text[sizeof completer->lead + 16];
        text_format(text, sizeof text, "%s%s", completer->lead, STARTS[i].text);
        if (fits(completer, STARTS[i].text)) add(completer->completions, text, STARTS[i].hint, false);
    }
}

/* A word with no sign yet may be the start of anything, or a name without its `event:` or `team=`. */
static void offer_anything(Completer *completer) {
    static const QueryField NAMED[] = {FIELD_TEAM, FIELD_NAME, FIELD_CAUSE, FIELD_RESULT};
    offer_starts(completer);
    offer_fields(completer, FIELD_ANY);
    offer_occasions(completer, "on:");
    offer_names(completer, VOCABLE_EVENT, "event:");
    offer_names(completer, VOCABLE_AREA, "in:");
    for (size_t i = 0; i < COUNT_OF(NAMED); i++) {
        const Vocable *vocable =
            vocabulary_find(completer->vocabulary, VOCABLE_FIELD, QUERY_FIELD_KEYWORDS[NAMED[i]]);
        char prefix[16];
        text_format(prefix, sizeof prefix, "%s=", QUERY_FIELD_KEYWORDS[NAMED[i]]);
        if (vocable) offer_texts(completer, vocable, prefix);
    }
}

/* The first `length` bytes, less their quotes. */
static void copy_unquoted(char *out, size_t size, const char *text, size_t length) {
    size_t used = 0;
    for (size_t i = 0; i < length && used + 1 < size; i++) {
        if (text[i] != '"') out[used++] = text[i];
    }
    out[used] = '\0';
}

/* A word, as far as it has been typed: `!other.team=red,bl`. */
typedef struct {
    size_t name_at, sign_at, value_at; /* the last two are its length if it has no sign */
    QueryField field;
    bool is_of_other;
} WordParts;

static WordParts split(const char *word) {
    static const char *const SOURCES[] = {"data.", "state.", "tag."};
    WordParts parts = {.name_at = word[0] == '!', .field = FIELD_ANY};
    parts.is_of_other = spelling_starts_with(word + parts.name_at, "other.");
    if (parts.is_of_other) parts.name_at += strlen("other.");
    for (size_t i = 0; i < COUNT_OF(SOURCES) && parts.field == FIELD_ANY; i++) {
        if (!text_after(word + parts.name_at, SOURCES[i])) continue;
        parts.name_at += strlen(SOURCES[i]);
        parts.field = FIELD_DATA + i;
    }
    const size_t length = strlen(word);
    parts.sign_at = parts.value_at = length;
    bool is_quoted = false;
    for (size_t i = parts.name_at; i < length; i++) {
        is_quoted ^= word[i] == '"';
        if (is_quoted) continue;
        if (parts.sign_at == length && strchr(":=!<>", word[i])) {
            parts.sign_at = i;
            parts.value_at = i + 1 + (word[i + 1] == '=');
        } else if (parts.sign_at < length && word[i] == ',') {
            parts.value_at = i + 1;
        }
    }
    return parts;
}

static void offer_for(Completer *completer, const char *word, WordParts parts) {
    char name[sizeof completer->typed];
    copy_unquoted(name, sizeof name, word + parts.name_at, parts.sign_at - parts.name_at);
    const char sign = word[parts.sign_at];
    if (!sign && (parts.is_of_other || parts.field != FIELD_ANY)) {
        offer_fields(completer, parts.field);
    } else if (!sign) {
        offer_anything(completer);
    } else if (sign == ':') {
        if (text_equal_folded(name, "event")) offer_names(completer, VOCABLE_EVENT, "");
        if (text_equal_folded(name, "in")) offer_names(completer, VOCABLE_AREA, "");
        if (text_equal_folded(name, "on")) offer_occasions(completer, "");
        if (text_equal_folded(name, "first")) offer_firsts(completer);
    } else if (sign == '=' || (sign == '!' && word[parts.sign_at + 1] == '=')) {
        offer_values(completer, parts.field, name);
    }
}

void completions_of_word(Completions *completions, const Vocabulary *vocabulary, const char *word) {
    completions->count = 0;
    Completer completer = {.completions = completions, .vocabulary = vocabulary};
    if (strlen(word) >= sizeof completer.lead) return;
    const WordParts parts = split(word);
    const size_t kept = word[parts.sign_at] ? parts.value_at : parts.name_at;
    memcpy(completer.lead, word, kept);
    copy_unquoted(completer.typed, sizeof completer.typed, word + kept, strlen(word + kept));
    offer_for(&completer, word, parts);
    completer.looks_inside = true;
    if (strlen(completer.typed) > 1) offer_for(&completer, word, parts);
}

/* NULL if there is none. With `wants_range`, one whose numbers vary. */
static const Vocable *first_of_kind(const Vocabulary *vocabulary, VocableKind kind, bool wants_range) {
    for (size_t i = 0; i < vocabulary->list.count; i++) {
        const Vocable *vocable = &vocabulary->list.items[i];
        if (vocable->kind == kind && (!wants_range || has_range(vocable))) return vocable;
    }
    return NULL;
}

/* The rarest is likely to be the one that matters. */
static const Vocable *rarest_event(const Vocabulary *vocabulary) {
    const Vocable *best = NULL;
    for (size_t i = 0; i < vocabulary->list.count; i++) {
        const Vocable *vocable = &vocabulary->list.items[i];
        if (vocable->kind == VOCABLE_EVENT && (!best || vocable->count < best->count)) best = vocable;
    }
    return best;
}

/* `term` and `more` make the query; `lead`, `name` and `rest` its hint. */
static void add_example(Completions *completions, const char *term, const char *more, const char *lead,
                        const char *name, const char *rest) {
    QueryText query;
    Caption hint;
    text_format(query.text, sizeof query.text, "%s%s", term, more);
    text_format(hint.text, sizeof hint.text, "%s%s%s", lead, name, rest);
    add(completions, query.text, hint.text, true);
}

void completions_of_examples(Completions *completions, const Vocabulary *vocabulary) {
    completions->count = 0;
    const Vocable *area = first_of_kind(vocabulary, VOCABLE_AREA, false), *rare = rarest_event(vocabulary);
    const Vocable *state = vocabulary_find(vocabulary, VOCABLE_STATE, "health");
    if (!state || !has_range(state)) state = first_of_kind(vocabulary, VOCABLE_STATE, true);

    if (vocabulary->death_count > 0) add(completions, "on:death", "every death", true);
    if (rare) add_example(completions, query_spell("event:", rare->name).text, "", "every ", rare->name, "");
    if (state) add_example(completions, example_of("", state).text, "", "by a state: ", state->name, "");
    if (area) {
        const QueryText in = query_spell("in:", area->name);
        add_example(completions, in.text, " for>=5", "long stays in ", area->name, "");
        add_example(completions, in.text, " first:match", "who reached ", area->name, " first");
    }
    if (vocabulary->kill_count > 0) {
        add(completions, "on:kill then on:kill within 4", "double kills", true);
        add(completions, "on:spawn then on:death within 10", "short lives", true);
    }
    if (vocabulary->has_cameras) add(completions, "on:near_miss", "nearly seen by a camera", true);
    add(completions, "speed<0.1 for>=3", "standing still", true);
}
