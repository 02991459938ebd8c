/* What a found moment is called, and the few facts that say why it was found. */
#include "viewer/analysis/find/finder.h"

#include <inttypes.h>

#include "formats/base/number.h"
#include "viewer/analysis/find/spelling.h"

#define MOST_DATA_SHOWN 2

typedef struct {
    char text[200];
} Phrase;

static void add_fact(Phrase *facts, const char *lead, const char *text) {
    if (text && text[0])
        text_append(facts->text, sizeof facts->text, "%s%s%s", facts->text[0] ? ", " : "", lead, text);
}

static void add_named_fact(Phrase *facts, const char *name, const char *value) {
    char fact[96];
    text_format(fact, sizeof fact, "%s %s", name, value);
    add_fact(facts, "", fact);
}

static EntityLabel party_label(const Party *party, EntityId id) {
    EntityLabel label;
    text_copy(label.text, sizeof label.text, party->life ? party->life->description.name : NULL);
    if (!label.text[0] && id != NOBODY) text_format(label.text, sizeof label.text, "%" PRIu32, id);
    return label;
}

static const char *named_place(const Conditions *conditions, const Probe *probe) {
    for (size_t i = 0; i < conditions->count; i++) {
        const Condition *condition = &conditions->items[i];
        const char *place = condition->term->kind == TERM_IN ? condition_place(condition, probe) : NULL;
        if (place) return place;
    }
    return NULL;
}

/* A stretch is called by the place that it was asked to be in, else by its terms. */
static Phrase name_stretch(const Finder *finder, size_t step, const Probe *probe) {
    const QueryStep *asked = &finder->query->steps.items[step];
    const char *place = named_place(&finder->conditions.items[step], probe);
    Phrase name = {""};
    add_fact(&name, "In ", place);
    for (const Term *term = asked->terms; !place && term < asked->terms + asked->term_count; term++) {
        if (!term_is_condition(term)) continue;
        text_append(name.text, sizeof name.text, "%s%.*s", name.text[0] ? " " : "", (int)term->place.length,
                    finder->query->text + term->place.at);
    }
    if (!name.text[0]) add_fact(&name, "", "Life");
    return name;
}

static Phrase name_hit(const Finder *finder, size_t step, const Hit *hit, const Probe *probe) {
    const Match *match = finder->match;
    Phrase name = {""};
    switch (hit->kind) {
    case HIT_SPAWN: add_fact(&name, "", "Spawn"); break;
    case HIT_TELEPORT: add_fact(&name, "", "Teleport"); break;
    case HIT_EVENT: add_fact(&name, "", event_name(&match->replay, probe->event)); break;
    case HIT_CLOSE_CALL:
        add_fact(&name, "", close_call_describe(&finder->calls->list.items[hit->index], match).text);
        break;
    case HIT_FINDING:
        add_fact(&name, "", finder->findings.items[hit->index].kind == MOMENT_STALL ? "Stall" : "Backtrack");
        break;
    case HIT_KILL: add_fact(&name, "", words_text(match->words, WORD_KILL)); break;
    case HIT_DEATH: add_fact(&name, "", words_text(match->words, WORD_DEATH)); break;
    case HIT_STRETCH: name = name_stretch(finder, step, probe); break;
    }
    return name;
}

static bool is_worth_showing(const Conditions *conditions, size_t index) {
    const Term *term = conditions->items[index].term;
    if (term->kind != TERM_COMPARISON || term->field < FIELD_SPEED || term->field == FIELD_CAUSE)
        return false;
    for (size_t i = 0; i < index; i++) {
        const Term *earlier = conditions->items[i].term;
        if (earlier->is_of_other == term->is_of_other && text_equal_folded(earlier->name, term->name))
            return false;
    }
    return true;
}

/* The values of the fields that the step compares. Returns how many. */
static size_t add_readings(Phrase *facts, const Finder *finder, const Probe *probe) {
    const Conditions *conditions = &finder->conditions.items[0];
    size_t count = 0;
    for (size_t i = 0; i < conditions->count; i++) {
        if (!is_worth_showing(conditions, i)) continue;
        const Term *term = conditions->items[i].term;
        const Reading reading = probe_read(probe, term, finder->match, finder->story);
        if (!reading_has_value(&reading)) continue;
        char name[64];
        text_format(name, sizeof name, "%s%s", term->is_of_other ? "their " : "", term->name);
        const NumberText number = number_rounded(reading.number, fabs(reading.number) < 1 ? 2 : 1);
        add_named_fact(facts, name, reading.text ? reading.text : number.text);
        count++;
    }
    return count;
}

static void add_data(Phrase *facts, const Event *event) {
    for (size_t i = 0; i < event->data_count && i < MOST_DATA_SHOWN; i++) {
        const Field *field = &event->data[i];
        if (field->value.type == VALUE_TEXT) add_named_fact(facts, field->name, field->value.text);
        if (field->value.type == VALUE_NUMBER)
            add_named_fact(facts, field->name, number_rounded(field->value.number, 2).text);
    }
}

/* For an event that says nothing more of itself. */
static void add_states(Phrase *facts, const Finder *finder, const Probe *probe) {
    const Entity *entity = probe->who.entity;
    for (size_t i = 0, shown = 0; entity && i < entity->states.count && shown < MOST_DATA_SHOWN; i++) {
        const Term term = {.field = FIELD_STATE, .name = entity->states.items[i].name};
        const Reading reading = probe_read(probe, &term, finder->match, NULL);
        if (reading.text || isnan(reading.number)) continue;
        add_named_fact(facts, term.name, number_rounded(reading.number, 1).text);
        shown++;
    }
}

static EntityId other_of(const Hit *hit, const Probe *probe) {
    if (hit->kind == HIT_EVENT) return probe->event->subject.id == NOBODY ? NOBODY : probe->event->object.id;
    if (hit->kind == HIT_KILL) return probe->death->victim;
    return hit->kind == HIT_DEATH ? probe->death->killer : NOBODY;
}

static Phrase list_facts(const Finder *finder, const Hit *hit, const Probe *probe, const Found *moment) {
    const Match *match = finder->match;
    Phrase facts = {""};
    const Millis length = millis_max(moment->end - moment->start, hit->kind == HIT_FINDING ? hit->length : 0);
    if (length > 0)
        add_named_fact(&facts, number_rounded(millis_to_seconds(length), length < 100 ? 3 : 1).text, "s");
    if (moment->other != moment->entity)
        add_fact(&facts, hit->kind == HIT_DEATH ? "by " : "→ ",
                 party_label(&probe->other, moment->other).text);
    if (hit->kind == HIT_DEATH || hit->kind == HIT_KILL)
        add_fact(&facts, "", death_cause_text(probe->death).text);
    if (hit->kind == HIT_CLOSE_CALL)
        add_fact(&facts, "",
                 match_camera(match, finder->calls->list.items[hit->index].camera, hit->start).label);
    if (add_readings(&facts, finder, probe) == 0 && hit->kind == HIT_EVENT) add_data(&facts, probe->event);

    if (!facts.text[0] && hit->kind == HIT_EVENT) add_states(&facts, finder, probe);
    const char *place = named_place(&finder->conditions.items[0], probe);
    /* A place that was asked for is little news. */
    if (place && (hit->kind == HIT_STRETCH || facts.text[0])) return facts;
    add_fact(&facts, "in ", place || !probe->who.has_pos ? place : area_name_at(match, probe->who.pos));
    return facts;
}

static bool has_words(const Query *query, const Found *moment) {
    for (size_t i = 0; i < query->words.count; i++) {
        const char *word = query->words.items[i];
        if (!spelling_contains(moment->name, word) && !spelling_contains(found_text(moment).text, word))
            return false;
    }
    return true;
}

bool finder_tell(const Finder *finder, const Hit *first, const Hit *last, Found moment, FoundList *found) {
    const Probe probe = finder_probe(finder, first);
    const size_t last_step = finder->query->steps.count - 1;
    Phrase what = name_hit(finder, 0, first, &probe);
    if (finder->query->among && finder->query->steps.items[0].term_count == 1)
        text_copy(what.text, sizeof what.text, finder->query->among->name);
    if (last_step > 0) {
        const Probe at_last = finder_probe(finder, last);
        add_fact(&what, "then ", name_hit(finder, last_step, last, &at_last).text);
    }
    moment.other = other_of(first, &probe);
    moment.is_player = probe.who.life && probe.who.life->description.kind == KIND_PLAYER;
    moment.has_pos = probe.who.has_pos;
    moment.pos = track_tidy_position(probe.who.pos);
    const EntityLabel name = party_label(&probe.who, moment.entity);
    const Phrase facts = list_facts(finder, first, &probe, &moment);
    moment.name = name.text;
    moment.what = what.text;
    moment.details = facts.text;
    return !has_words(finder->query, &moment) || found_list_add(found, moment);
}
