#include "viewer/analysis/find/vocabulary.h"

#include "formats/base/number.h"
#include "viewer/analysis/areas.h"
#include "viewer/analysis/find/spelling.h"

/* New or old. It lasts until the next is added. NULL when memory ran out. */
static Vocable *vocable_named(Vocabulary *vocabulary, VocableKind kind, const char *name) {
    const uint32_t number = names_add(&vocabulary->names, name);
    if (number == NO_INDEX) return NULL;
    const uint64_t key = (uint64_t)kind << 32 | number;
    const uint32_t known = lookup_get(&vocabulary->by_name, key);
    if (known != NO_INDEX) return &vocabulary->list.items[known];
    const Vocable fresh = {kind, vocabulary->names.list.items[number], .lowest = INFINITY,
                           .highest = -INFINITY};
    const bool added = ARRAY_PUSH(vocabulary->list, fresh) &&
                       lookup_set(&vocabulary->by_name, key, (uint32_t)vocabulary->list.count - 1);
    return added ? &ARRAY_LAST(vocabulary->list) : NULL;
}

static void note_numbers(Vocable *vocable, double lowest, double highest) {
    vocable->lowest = lesser(vocable->lowest, lowest);
    vocable->highest = greater(vocable->highest, highest);
}

/* `vocable` is NULL if memory has run out already. */
static bool note_text(Vocable *vocable, const char *text) {
    double number = 0;
    if (!vocable || !text || !text[0]) return vocable != NULL;
    if (number_parse(text, &number)) note_numbers(vocable, number, number);
    return vocable->values.list.count >= VOCABLE_MOST_VALUES || names_add(&vocable->values, text) != NO_INDEX;
}

static bool note_value(Vocable *vocable, Value value) {
    if (vocable && value.type == VALUE_NUMBER) note_numbers(vocable, value.number, value.number);
    if (value.type == VALUE_BOOLEAN) return note_text(vocable, value.boolean ? "true" : "false");
    return note_text(vocable, value.type == VALUE_TEXT ? value.text : NULL);
}

static bool note_field(Vocabulary *vocabulary, QueryField field, const char *text) {
    return !text || note_text(vocable_named(vocabulary, VOCABLE_FIELD, QUERY_FIELD_KEYWORDS[field]), text);
}

static bool add_events(Vocabulary *vocabulary, const Replay *replay) {
    for (size_t i = 0; i < replay->events.count; i++) {
        const Event *event = &replay->events.items[i];
        Vocable *kind = vocable_named(vocabulary, VOCABLE_EVENT, event_name(replay, event));
        if (!kind) return false;
        kind->count++;
        for (size_t d = 0; d < event->data_count; d++) {
            if (!note_value(vocable_named(vocabulary, VOCABLE_DATA, event->data[d].name),
                            event->data[d].value))
                return false;
        }
    }
    return true;
}

static bool add_places(Vocabulary *vocabulary, const Match *match) {
    Areas areas = {0};
    bool going = areas_gather(&areas, &match->map, NO_FLOOR);
    for (size_t i = 0; going && i < areas.list.count; i++)
        going = vocable_named(vocabulary, VOCABLE_AREA, areas.list.items[i].name) != NULL;
    areas_free(&areas);
    for (size_t i = 0; going && i < match->replay.shapes.list.count; i++) {
        const Shape *shape = &match->replay.shapes.list.items[i];
        const bool has_inside = shape_form(shape) == FORM_CIRCLE || shape_form(shape) == FORM_POLYGON;
        if (has_inside && shape->name && shape->name[0])
            going = vocable_named(vocabulary, VOCABLE_AREA, shape->name) != NULL;
    }
    return going;
}

static bool add_states(Vocabulary *vocabulary, const Entity *entity) {
    for (size_t s = 0; s < entity->states.count; s++) {
        const StateSeries *series = &entity->states.items[s];
        Vocable *state = vocable_named(vocabulary, VOCABLE_STATE, series->name);
        for (size_t i = 0; i < series->changes.count; i++) {
            if (!note_value(state, series->changes.items[i].value)) return false;
        }
    }
    return true;
}

static bool add_cast(Vocabulary *vocabulary, const Replay *replay) {
    bool going = true;
    /* Players first, since a limited list of names should have them. */
    for (EntityKind kind = KIND_PLAYER; kind < KIND_COUNT; kind++) {
        for (size_t i = 0; going && i < replay->occupants.count; i++) {
            const Description *description =
                &occupant_first_life(replay, &replay->occupants.items[i])->description;
            if (description->kind != kind) continue;
            going = note_field(vocabulary, FIELD_NAME, description->name) &&
                    note_field(vocabulary, FIELD_KIND, entity_kind_name(kind));
        }
    }
    for (uint32_t i = 0; going && i < replay->teams.list.count; i++) {
        going = note_field(vocabulary, FIELD_TEAM, replay_team_style(replay, i).label) &&
                note_field(vocabulary, FIELD_TEAM, replay->teams.list.items[i]);
    }
    for (size_t i = 0; going && i < replay->entities.count; i++)
        going = add_states(vocabulary, &replay->entities.items[i]);
    return going;
}

static bool add_story(Vocabulary *vocabulary, const Replay *replay, const Story *story) {
    bool going = note_field(vocabulary, FIELD_RESULT, replay->result) &&
                 note_field(vocabulary, FIELD_WINNER, story->winner_name);
    for (size_t i = 0; going && i < replay->rounds.count; i++)
        going = note_field(vocabulary, FIELD_ROUND, number_exact((double)i + 1).text);
    for (size_t i = 0; going && i < story->deaths.count; i++) {
        const Death *death = &story->deaths.items[i];
        vocabulary->death_count++;
        vocabulary->kill_count += death->is_kill;
        going = !death->cause || note_field(vocabulary, FIELD_CAUSE, death_cause_text(death).text);
    }
    return going;
}

bool vocabulary_add(Vocabulary *vocabulary, const Match *match, const Story *story) {
    const Replay *replay = &match->replay;
    Story own = {0};
    bool going = (story || story_build(&own, replay)) && add_events(vocabulary, replay) &&
                 add_places(vocabulary, match) && add_cast(vocabulary, replay) &&
                 add_story(vocabulary, replay, story ? story : &own);
    story_free(&own);
    for (size_t i = 0; going && i < replay->header.tag_count; i++) {
        const Tag *tag = &replay->header.tags[i];
        going = note_text(vocable_named(vocabulary, VOCABLE_TAG, tag->name), tag->value);
    }
    vocabulary->has_cameras |= match->cameras.count > 0 && replay->cuts.count > 0;
    return going;
}

bool vocabulary_merge(Vocabulary *vocabulary, const Vocabulary *other) {
    vocabulary->death_count += other->death_count;
    vocabulary->kill_count += other->kill_count;
    vocabulary->has_cameras |= other->has_cameras;
    for (size_t i = 0; i < other->list.count; i++) {
        const Vocable *theirs = &other->list.items[i];
        Vocable *ours = vocable_named(vocabulary, theirs->kind, theirs->name);
        if (!ours) return false;
        ours->count += theirs->count;
        note_numbers(ours, theirs->lowest, theirs->highest);
        for (size_t v = 0; v < theirs->values.list.count; v++) {
            if (!note_text(ours, theirs->values.list.items[v])) return false;
        }
    }
    return true;
}

void vocabulary_free(Vocabulary *vocabulary) {
    for (size_t i = 0; i < vocabulary->list.count; i++) names_free(&vocabulary->list.items[i].values);
    ARRAY_FREE(vocabulary->list);
    lookup_free(&vocabulary->by_name);
    names_free(&vocabulary->names);
    *vocabulary = (Vocabulary){0};
}

const Vocable *vocabulary_find(const Vocabulary *vocabulary, VocableKind kind, const char *name) {
    for (size_t i = 0; i < vocabulary->list.count; i++) {
        const Vocable *vocable = &vocabulary->list.items[i];
        if (vocable->kind == kind && spelling_equal(vocable->name, name)) return vocable;
    }
    return NULL;
}

bool vocable_kind_serves(VocableKind kind, QueryField field) {
    const bool takes_any = field == FIELD_ANY || field == FIELD_ROUND || field == FIELD_CAUSE;
    switch (kind) {
    case VOCABLE_DATA: return takes_any || field == FIELD_DATA;
    case VOCABLE_STATE: return takes_any || field == FIELD_STATE;
    case VOCABLE_TAG:
        return takes_any || field == FIELD_TAG || field == FIELD_RESULT || field == FIELD_WINNER;
    case VOCABLE_FIELD: return field < FIELD_DATA;
    default: return false;
    }
}
