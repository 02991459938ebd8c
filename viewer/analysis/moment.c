#include "viewer/analysis/moment.h"

#include <assert.h>

#include "formats/base/number.h"

Moment moment_of_cut(const Replay *replay, uint32_t index) {
    assert(index < replay->cuts.count);
    const Millis t = replay->cuts.items[index].t;
    return (Moment){t, t, t, MOMENT_CUT, .index = index, .entity = NOBODY};
}

Moment moment_of_event(const Replay *replay, uint32_t index) {
    assert(index < replay->events.count);
    const Event *event = &replay->events.items[index];
    const EntityId who = event->subject.id != NOBODY ? event->subject.id : event->object.id;
    return (Moment){event->t, event->t, event->t, MOMENT_EVENT, .index = index, .entity = who};
}

Moment moment_of_close_call(const Replay *replay, const CloseCalls *calls, uint32_t index) {
    assert(index < calls->list.count);
    const CloseCall *call = &calls->list.items[index];
    return (Moment){call->closest,     call->start,     call->end,
                    MOMENT_CLOSE_CALL, .index = index,  .entity = replay->entities.items[call->entity].id,
                    .has_pos = true,   .pos = call->pos};
}

Moment moment_of_death(const Story *story, uint32_t index) {
    assert(index < story->deaths.count);
    const Death *death = &story->deaths.items[index];
    return (Moment){death->t,
                    death->t,
                    death->t,
                    MOMENT_DEATH,
                    .index = index,
                    .entity = death->victim,
                    .has_pos = death->has_pos,
                    .pos = death->pos};
}

bool moment_place(const Moment *moment, const Match *match, WorldPoint *pos) {
    *pos = moment->pos;
    if (moment->has_pos || moment->kind != MOMENT_EVENT) return moment->has_pos;
    return event_position(&match->replay, &match->replay.events.items[moment->index], pos);
}

static EntityLabel label_of(const Replay *replay, EntityId id, Millis t) {
    const Entity *entity = replay_entity(replay, id), stranger = {.id = id};
    return id == NOBODY ? (EntityLabel){""} : entity_label(entity ? entity : &stranger, t);
}

static MomentWords death_words(const Match *match, const Death *death) {
    const Replay *replay = &match->replay;
    /* A millisecond before, since the victim's id may have a new occupant by then. */
    const EntityLabel victim = label_of(replay, death->victim, death->t - 1), cause = death_cause_text(death);
    const bool has_killer = death->killer != NOBODY && death->killer != death->victim;
    MomentWords words = {"", ""};
    text_copy(words.name, sizeof words.name,
              words_text(match->words, death->is_kill ? WORD_KILL : WORD_DEATH));
    text_format(words.details, sizeof words.details, "%s%s%s%s%s",
                has_killer ? label_of(replay, death->killer, death->t).text : "", has_killer ? " → " : "",
                victim.text, cause.text[0] ? ", " : "", cause.text);
    return words;
}

MomentWords moment_words(const Moment *moment, const Match *match, const CloseCalls *calls,
                         const Story *story) {
    const Replay *replay = &match->replay;
    MomentWords words = {"", ""};
    if (moment->kind == MOMENT_EVENT) {
        const Event *event = &replay->events.items[moment->index];
        const bool has_both = event->subject.id != NOBODY && event->object.id != NOBODY;
        text_copy(words.name, sizeof words.name, event->caption ? event->caption : event_name(replay, event));
        text_format(words.details, sizeof words.details, "%s%s%s",
                    label_of(replay, event->subject.id, event->t).text, has_both ? " → " : "",
                    label_of(replay, event->object.id, event->t).text);
    } else if (moment->kind == MOMENT_CLOSE_CALL) {
        const CloseCall *call = &calls->list.items[moment->index];
        text_copy(words.name, sizeof words.name, close_call_describe(call, match).text);
        text_format(words.details, sizeof words.details, "%s, %s",
                    label_of(replay, moment->entity, call->closest).text,
                    match_camera(match, call->camera, call->closest).label);
    } else if (moment->kind == MOMENT_DEATH) {
        words = death_words(match, &story->deaths.items[moment->index]);
    } else if (moment->kind == MOMENT_SCORE) {
        const Score *score = &story->scores.items[moment->index];
        text_copy(words.name, sizeof words.name,
                  words_fill(match->words, WORD_SCORES, replay_team_style(replay, score->team).label).text);
        text_copy(words.details, sizeof words.details, number_rounded(score->value, 2).text);
    } else if (moment->kind == MOMENT_CUT) {
        const uint32_t camera = replay->cuts.items[moment->index].camera;
        text_copy(words.name, sizeof words.name, words_text(match->words, WORD_CUT));
        text_copy(words.details, sizeof words.details,
                  camera < match->cameras.count ? match_camera(match, camera, moment->t).label
                                                : words_text(match->words, WORD_WHOLE_MAP));
    } else {
        text_copy(words.name, sizeof words.name, moment->text);
        text_copy(words.details, sizeof words.details, moment->kind == MOMENT_NOTE ? "Note" : "");
    }
    return words;
}

Caption moment_caption(const Moment *moment, const Match *match, const CloseCalls *calls,
                       const Story *story) {
    const MomentWords words = moment_words(moment, match, calls, story);
    Caption caption;
    text_format(caption.text, sizeof caption.text, "%s%s%s", words.name, words.details[0] ? "  ·  " : "",
                words.details);
    return caption;
}

bool moments_add(Moments *moments, Moment moment) {
    return arena_keep_text(&moments->texts, &moment.text) && ARRAY_PUSH(*moments, moment);
}

void moments_free(Moments *moments) {
    ARRAY_FREE(*moments);
    arena_free(&moments->texts);
}
