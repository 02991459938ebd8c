#include "viewer/analysis/find/query.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "formats/base/number.h"
#include "formats/replay/record.h"
#include "viewer/analysis/find/spelling.h"

#define SIGNS ":=!<>"

typedef struct {
    Query *query;
    QueryError *error;
    const char *text;
    size_t at, word_end;
    ARRAY(Term) terms;       /* of the step in hand */
    ARRAY(TermValue) values; /* of the term in hand */
    Millis within;
    bool has_within, takes_words;
} Parser;

/* In the order of their enums; those of the kinds start from KIND_PLAYER. */
static const char *const PREFIXES[] = {"event", "on", "in", "first", NULL};
static const TermKind KINDS_OF_PREFIXES[] = {TERM_EVENT, TERM_ON, TERM_IN, TERM_FIRST};
static const char *const ENTITY_KINDS[] = {"player", "npc", "projectile", "object", NULL};

PRINTF_LIKE(3, 4) static bool refuse(Parser *parser, QuerySpan place, const char *format, ...) {
    char message[QUERY_MOST_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    parser->error->place = place;
    text_copy_printable(parser->error->message, sizeof parser->error->message, message);
    return false;
}

static bool out_of_memory(Parser *parser) {
    return refuse(parser, (QuerySpan){0}, "out of memory");
}

static QuerySpan span_since(const Parser *parser, size_t start) {
    return (QuerySpan){start, parser->at - start};
}

static QuerySpan rest_of_word(const Parser *parser) {
    return (QuerySpan){parser->at, parser->word_end - parser->at};
}

/* Steps past `start` if the word goes on with it. */
static bool skip(Parser *parser, const char *start) {
    const size_t length = strlen(start);
    char ahead[16] = "";
    if (length > parser->word_end - parser->at) return false;
    memcpy(ahead, parser->text + parser->at, length);
    if (!text_equal_folded(ahead, start)) return false;
    parser->at += length;
    return true;
}

static bool skip_word(Parser *parser, const char *word) {
    return strlen(word) == parser->word_end - parser->at && skip(parser, word);
}

static QuerySpan go_to_next_word(Parser *parser) {
    const QuerySpan word = query_next_word(parser->text, parser->word_end);
    parser->at = word.at;
    parser->word_end = word.at + word.length;
    return word;
}

/* Reads up to one of `stops` that is outside quotes. Inside them, `""` is a quote. NULL on an error. */
static const char *take_name(Parser *parser, const char *stops) {
    char name[QUERY_MOST_BYTES];
    size_t length = 0, opened_at = 0;
    bool is_quoted = false;
    for (; parser->at < parser->word_end; parser->at++) {
        const char letter = parser->text[parser->at];
        if (!is_quoted && strchr(stops, letter)) break;
        if (letter != '"') {
            name[length++] = letter;
        } else if (is_quoted && parser->text[parser->at + 1] == '"') {
            name[length++] = parser->text[parser->at++];
        } else {
            is_quoted = !is_quoted;
            opened_at = parser->at;
        }
    }
    if (is_quoted) {
        refuse(parser, span_since(parser, opened_at), "this quote is never closed");
        return NULL;
    }
    const char *kept = arena_copy_span(&parser->query->storage, name, length);
    if (!kept) out_of_memory(parser);
    return kept;
}

static int32_t find_keyword(const char *const *keywords, const char *text) {
    for (int32_t i = 0; keywords[i]; i++) {
        if (text_equal_folded(keywords[i], text)) return i;
    }
    return -1;
}

static bool refuse_keyword(Parser *parser, QuerySpan place, const char *typed, const char *lead,
                           const char *const *keywords) {
    char choices[160] = "";
    Nearest nearest = {.typed = typed};
    for (size_t i = 0; keywords[i]; i++) {
        const char *joint = keywords[i + 1] ? ", " : " or ";
        text_append(choices, sizeof choices, "%s%s", i > 0 ? joint : "", keywords[i]);
        nearest_offer(&nearest, keywords[i]);
    }
    if (nearest_is_close(&nearest))
        return refuse(parser, place, "there is no %s%s; did you mean %s%s?", lead, typed, lead, nearest.name);
    return refuse(parser, place, "%s takes %s", lead, choices);
}

static bool read_keyword(Parser *parser, TermValue *value, const char *lead, const char *const *keywords) {
    value->keyword = find_keyword(keywords, value->text);
    return value->keyword >= 0 || refuse_keyword(parser, value->place, value->text, lead, keywords);
}

/* `84.2`, `84.2s` or `1:24.2`. */
static bool parse_time(const char *text, Millis *t) {
    char bare[64];
    text_copy(bare, sizeof bare, text);
    if (text_ends_with_folded(bare, "s")) bare[strlen(bare) - 1] = '\0';
    return strlen(text) < sizeof bare && millis_parse(bare, t);
}

static bool is_always_number(QueryField field) {
    return field >= FIELD_ID && field <= FIELD_ENEMY;
}

static bool read_compared_value(Parser *parser, const Term *term, TermValue *value) {
    if (term->kind == TERM_FOR || term->field == FIELD_T) {
        Millis t = 0;
        if (!parse_time(value->text, &t))
            return refuse(parser, value->place, "this should be a time, such as 2.5 or 1:24");
        value->number = millis_to_seconds(t);
        return true;
    }
    const bool orders = term->relation != IS_EQUAL && term->relation != IS_UNEQUAL;
    if (term->field == FIELD_KIND) {
        if (orders) return refuse(parser, term->name_place, "a kind is compared with = or !=");
        if (!read_keyword(parser, value, "kind=", ENTITY_KINDS)) return false;
        value->keyword += KIND_PLAYER;
        return true;
    }
    if (number_parse(value->text, &value->number)) return true;
    value->number = NAN;
    return (!orders && !is_always_number(term->field)) ||
           refuse(parser, value->place, "this should be a number, such as 30 or 2.5");
}

static bool read_value(Parser *parser, const Term *term, TermValue *value) {
    switch (term->kind) {
    case TERM_ON: return read_keyword(parser, value, "on:", OCCASION_KEYWORDS);
    case TERM_FIRST: return read_keyword(parser, value, "first:", FIRST_OF_KEYWORDS);
    case TERM_COMPARISON:
    case TERM_FOR: return read_compared_value(parser, term, value);
    default: return true;
    }
}

static bool take_values(Parser *parser, Term *term) {
    parser->values.count = 0;
    do {
        const size_t start = parser->at;
        TermValue value = {.text = take_name(parser, ","), .number = NAN};
        value.place = span_since(parser, start);
        if (!value.text) return false;
        if (value.place.length == 0) {
            return refuse(parser, value.place, "a %s should follow here, with no space before it",
                          term->kind == TERM_COMPARISON || term->kind == TERM_FOR ? "value" : "name");
        }
        if (!read_value(parser, term, &value)) return false;
        if (!ARRAY_PUSH(parser->values, value)) return out_of_memory(parser);
    } while (skip(parser, ","));
    term->value_count = parser->values.count;
    term->values =
        arena_copy(&parser->query->storage, parser->values.items, term->value_count * sizeof *term->values);
    return term->values || out_of_memory(parser);
}

static bool take_relation(Parser *parser, Relation *relation) {
    static const struct {
        const char *sign;
        Relation relation;
    } RELATIONS[] = {{"==", IS_EQUAL}, {"!=", IS_UNEQUAL}, {"<=", IS_AT_MOST}, {">=", IS_AT_LEAST},
                     {"=", IS_EQUAL},  {"<", IS_LESS},     {">", IS_MORE}};
    for (size_t i = 0; i < COUNT_OF(RELATIONS); i++) {
        *relation = RELATIONS[i].relation;
        if (skip(parser, RELATIONS[i].sign)) return true;
    }
    return false;
}

static bool choose_prefix(Parser *parser, Term *term) {
    const bool is_plain = !term->is_of_other && term->field == FIELD_ANY;
    const int32_t prefix = is_plain ? find_keyword(PREFIXES, term->name) : -1;
    if (prefix >= 0) {
        term->kind = KINDS_OF_PREFIXES[prefix];
        return true;
    }
    if (is_plain && parser->takes_words && text_equal_folded(term->name, "among")) {
        term->kind = TERM_AMONG;
        return true;
    }
    Nearest nearest = {.typed = term->name};
    for (size_t i = 0; PREFIXES[i]; i++) nearest_offer(&nearest, PREFIXES[i]);
    if (is_plain && nearest_is_close(&nearest))
        return refuse(parser, term->name_place, "there is no %s:; did you mean %s:?", term->name,
                      nearest.name);
    return refuse(parser, (QuerySpan){parser->at - 1, 1},
                  "only event:, on:, in: and first: take a colon; a field is compared, as in team=red");
}

static bool choose_field(Parser *parser, Term *term) {
    term->kind = TERM_COMPARISON;
    if (term->field == FIELD_ANY) {
        const int32_t built_in = find_keyword(QUERY_FIELD_KEYWORDS, term->name);
        if (built_in >= 0) term->field = (QueryField)built_in;
        if (!term->is_of_other && text_equal_folded(term->name, "for")) term->kind = TERM_FOR;
    }
    /* `=<` and `<>` would otherwise read as a comparison with a text that starts with a sign. */
    const bool has_more_signs = parser->at < parser->word_end && strchr("=<>", parser->text[parser->at]);
    return !has_more_signs ||
           refuse(parser, (QuerySpan){parser->at - 1, 2}, "compare with = != < <= > or >=");
}

static bool refuse_bare_word(Parser *parser, const Term *term) {
    const QuerySpan next = query_next_word(parser->text, parser->word_end);
    if (next.length > 0 && strchr(":=<>", parser->text[next.at])) {
        return refuse(parser, (QuerySpan){parser->word_end, next.at - parser->word_end},
                      "a term has no spaces in it, as in health<30");
    }
    if (parser->terms.count > 0 && ARRAY_LAST(parser->terms).kind != TERM_ON &&
        isnan(ARRAY_LAST(parser->terms).values[0].number)) {
        return refuse(parser, term->place,
                      "a word alone is not a term; quote a name that has a space, as in in:\"Great hall\"");
    }
    return refuse(parser, term->place,
                  "a word alone is not a term; try %s, %s or a comparison like health<30",
                  query_spell("event:", term->name).text, query_spell("in:", term->name).text);
}

/* Only ahead of an axis, so that a game's own `place.name` stays a name. */
static bool skip_place(Parser *parser) {
    const size_t start = parser->at;
    if (!skip(parser, "place.")) return false;
    const char *axis = parser->text + parser->at;
    if (parser->at + 1 < parser->word_end && strchr("xyzXYZ", axis[0]) && strchr(SIGNS, axis[1])) return true;
    parser->at = start;
    return false;
}

static bool take_term(Parser *parser) {
    Term term = {.place = rest_of_word(parser), .field = FIELD_ANY};
    term.is_denied = skip(parser, "!");
    term.is_of_other = skip(parser, "other.");
    term.is_of_place = !term.is_of_other && skip_place(parser);
    if (skip(parser, "data.")) {
        term.field = FIELD_DATA;
    } else if (skip(parser, "state.")) {
        term.field = FIELD_STATE;
    } else if (skip(parser, "tag.")) {
        term.field = FIELD_TAG;
    }
    const size_t name_start = parser->at;
    term.name = take_name(parser, SIGNS);
    term.name_place = span_since(parser, name_start);
    if (!term.name) return false;
    if (term.name_place.length == 0)
        return refuse(parser, term.place, "a term starts with a name, as in health<30 or !in:Vault");
    if (parser->at == parser->word_end && parser->takes_words && name_start == term.place.at)
        return ARRAY_PUSH(parser->query->words, term.name) || out_of_memory(parser);
    if (parser->at == parser->word_end) return refuse_bare_word(parser, &term);

    if (skip(parser, ":")) {
        if (!choose_prefix(parser, &term)) return false;
    } else if (take_relation(parser, &term.relation)) {
        if (!choose_field(parser, &term)) return false;
    } else {
        return refuse(parser, (QuerySpan){parser->at, 1}, "! goes before a term, or in !=");
    }
    term.is_of_sequence = parser->has_within && (term.kind == TERM_FOR || term.kind == TERM_FIRST);
    return take_values(parser, &term) && (ARRAY_PUSH(parser->terms, term) || out_of_memory(parser));
}

static bool take_within(Parser *parser, QuerySpan word) {
    if (parser->query->steps.count == 0 || parser->has_within || parser->terms.count == 0)
        return refuse(parser, word, "within ends a sequence, as in event:Hit then on:death within 5");
    const QuerySpan seconds = go_to_next_word(parser);
    const char *text = take_name(parser, "");
    if (!text) return false;
    parser->has_within = true;
    return (parse_time(text, &parser->within) && parser->within >= 0) ||
           refuse(parser, seconds, "within takes seconds, such as 5");
}

/* Terms that could never hold are more likely a misunderstanding than a question. */
static bool check_step(Parser *parser, const QueryStep *step) {
    Query *query = parser->query;
    bool has_source = false;
    for (const Term *term = step->terms; term < step->terms + step->term_count; term++) {
        has_source |= term->kind == TERM_EVENT || (term->kind == TERM_ON && !term->is_denied);
        if (term->kind != TERM_AMONG) continue;
        if (query->among_term || query->steps.count > 1 || term->is_denied || term->value_count > 1)
            return refuse(parser, term->place, "among: names one selection, once, ahead of any then");
        query->among_term = term;
    }
    for (const Term *term = step->terms; !has_source && term < step->terms + step->term_count; term++) {
        if (term->kind == TERM_ON)
            return refuse(parser, term->place, "this only leaves moments out; add an event: or on: term");
        if (term->kind == TERM_COMPARISON &&
            (term->is_of_other || term->is_of_place || term->field == FIELD_DATA))
            return refuse(parser, term->place,
                          "this is about an event or a death; add an event: or on: term");
    }
    return true;
}

/* `word` is the `then` that ends it, or the end of the text. */
static bool end_step(Parser *parser, QuerySpan word) {
    Query *query = parser->query;
    if (parser->terms.count == 0 && query->steps.count == 0 && word.length == 0)
        return refuse(parser, word, "the query is empty; try on:death or health<30");
    if (parser->terms.count == 0) return refuse(parser, word, "then needs a term on each side");
    const QueryStep step = {
        arena_copy(&query->storage, parser->terms.items, parser->terms.count * sizeof *step.terms),
        parser->terms.count, parser->has_within ? parser->within : MILLIS_FOREVER};
    parser->terms.count = 0;
    parser->has_within = false;
    if (!step.terms || !ARRAY_PUSH(query->steps, step)) return out_of_memory(parser);
    return check_step(parser, &step);
}

static bool take_words(Parser *parser) {
    for (bool going = true; going;) {
        const QuerySpan word = go_to_next_word(parser);
        if (word.length == 0) return end_step(parser, word);
        if (skip_word(parser, "then")) {
            going = end_step(parser, word);
        } else if (skip_word(parser, "within")) {
            going = take_within(parser, word);
        } else {
            going = take_term(parser);
        }
    }
    return false;
}

static bool keep_text(Parser *parser, const char *text) {
    const size_t length = strnlen(text, QUERY_MOST_BYTES + 1);
    if (length > QUERY_MOST_BYTES) {
        return refuse(parser, (QuerySpan){utf8_prefix(text, length, QUERY_MOST_BYTES), 0},
                      "the query is past the limit of %d bytes", QUERY_MOST_BYTES);
    }
    if (!utf8_is_valid(text, length)) return refuse(parser, (QuerySpan){0, length}, "the query is not UTF-8");
    parser->text = parser->query->text = arena_copy_text(&parser->query->storage, text);
    return parser->text || out_of_memory(parser);
}

static bool parse(Query *query, const char *text, bool takes_words, QueryError *error) {
    *query = (Query){0};
    *error = (QueryError){0};
    Parser parser = {.query = query, .error = error, .takes_words = takes_words};
    const bool parsed = keep_text(&parser, text) && take_words(&parser);
    ARRAY_FREE(parser.values);
    ARRAY_FREE(parser.terms);
    if (!parsed) query_free(query);
    return parsed;
}

bool query_parse(Query *query, const char *text, QueryError *error) {
    return parse(query, text, false, error);
}

bool query_parse_with_words(Query *query, const char *text, QueryError *error) {
    return parse(query, text, true, error);
}
