/* Who took part in a highlight, and what to call it. */
#include "formats/base/number.h"
#include "viewer/analysis/highlights.h"
#include "viewer/analysis/standings.h"

static void cast_add(HighlightCast *cast, EntityId id) {
    if (id != NOBODY && cast->count < HIGHLIGHT_MOST_CAST) cast->ids[cast->count++] = id;
}

static void cast_deaths(HighlightCast *cast, const Highlight *highlight, const Story *story) {
    const Death *last = &story->deaths.items[highlight->moment.index];
    if (last->killer != last->victim) cast_add(cast, last->killer);
    for (const Death *death = &story->deaths.items[COUNT_UNTIL(story->deaths, highlight->moment.start - 1)];
         highlight->meaning == MEANING_MULTI_KILL && death < last; death++) {
        if (death->is_kill && death->killer_occupant == last->killer_occupant) cast_add(cast, death->victim);
    }
    cast_add(cast, last->victim);
}

HighlightCast highlight_cast(const Highlight *highlight, const Telling *telling) {
    HighlightCast cast = {0};
    if (highlight->moment.kind == MOMENT_DEATH) {
        cast_deaths(&cast, highlight, telling->story);
    } else if (highlight->event != NO_INDEX) {
        const Event *event = &telling->match->replay.events.items[highlight->event];
        cast_add(&cast, event->subject.id);
        cast_add(&cast, event->object.id);
    } else {
        cast_add(&cast, highlight->moment.entity);
    }
    return cast;
}

static MomentWords multi_kill_words(const Highlight *highlight, const Telling *telling) {
    static const Word NAMES[] = {WORD_DOUBLE_KILL, WORD_TRIPLE_KILL, WORD_QUADRUPLE_KILL};
    MomentWords words = {"", ""};
    const Word name =
        highlight->kills - 2 < COUNT_OF(NAMES) ? NAMES[highlight->kills - 2] : WORD_KILLS_IN_A_ROW;
    text_copy(words.name, sizeof words.name,
              words_fill_count(telling->match->words, name, highlight->kills).text);
    const HighlightCast cast = highlight_cast(highlight, telling);
    for (size_t i = 0; i < cast.count; i++) {
        text_append(words.details, sizeof words.details, "%s%s",
                    i == 0   ? ""
                    : i == 1 ? " → "
                             : ", ",
                    shown_name(telling->match, cast.ids[i], highlight->moment.start - 1).text);
    }
    return words;
}

static Word death_name(const Highlight *highlight, const Death *death) {
    if (highlight->meaning == MEANING_FIRST_DEATH) return death->is_kill ? WORD_FIRST_KILL : WORD_FIRST_DEATH;
    if (highlight->meaning == MEANING_LAST_DEATH) return death->is_kill ? WORD_LAST_KILL : WORD_LAST_DEATH;
    return death->is_kill ? WORD_KILL : WORD_DIES;
}

static MomentWords death_words(const Highlight *highlight, const Telling *telling) {
    const Death *death = &telling->story->deaths.items[highlight->moment.index];
    const EntityLabel victim = shown_name(telling->match, death->victim, death->t - 1),
                      cause = death_cause_text(death);
    const Word name = death_name(highlight, death);
    MomentWords words = {"", ""};
    text_copy(words.name, sizeof words.name, words_fill(telling->match->words, name, victim.text).text);
    if (death->killer != NOBODY && death->killer != death->victim) {
        text_format(words.details, sizeof words.details, "%s → %s",
                    shown_name(telling->match, death->killer, death->t).text, victim.text);
    } else if (name != WORD_KILL && name != WORD_DIES) {
        text_copy(words.details, sizeof words.details, victim.text);
    }
    if (cause.text[0])
        text_append(words.details, sizeof words.details, "%s%s", words.details[0] ? "  ·  " : "", cause.text);
    return words;
}

static MomentWords score_words(const Highlight *highlight, const Telling *telling) {
    static const Word NEWS[MEANING_COUNT] = {[MEANING_SCORE] = WORD_SCORED,
                                             [MEANING_LEVELS] = WORD_DREW_LEVEL,
                                             [MEANING_GO_AHEAD] = WORD_TOOK_THE_LEAD,
                                             [MEANING_COMEBACK] = WORD_CAME_BACK,
                                             [MEANING_DECIDES] = WORD_WON_IT};
    const Replay *replay = &telling->match->replay;
    const Score *score = &telling->story->scores.items[highlight->moment.index];
    const Sides sides = sides_of(replay, telling->story);
    const ScoreText standing = sides_score_text(&sides, telling->story, score->team, score->t);
    MomentWords words = {"", ""};
    text_copy(words.name, sizeof words.name,
              words_fill(telling->match->words, NEWS[highlight->meaning],
                         team_title(telling->match, score->team).text)
                  .text);
    if (highlight->event != NO_INDEX) {
        const Event *event = &replay->events.items[highlight->event];
        if (event->subject.id != NOBODY)
            text_format(words.details, sizeof words.details, "%s  ·  ",
                        shown_name(telling->match, event->subject.id, event->t).text);
        text_append(words.details, sizeof words.details, "%s, ", words.name);
        text_copy(words.name, sizeof words.name, event->caption ? event->caption : event_name(replay, event));
    }
    text_append(words.details, sizeof words.details, "%s", standing.text);
    return words;
}

MomentWords highlight_words(const Highlight *highlight, const Telling *telling) {
    return highlight->meaning == MEANING_MULTI_KILL ? multi_kill_words(highlight, telling)
           : highlight->moment.kind == MOMENT_DEATH ? death_words(highlight, telling)
           : highlight->moment.kind == MOMENT_SCORE
               ? score_words(highlight, telling)
               : moment_words(&highlight->moment, telling->match, telling->calls, telling->story);
}

const char *highlight_icon(const Highlight *highlight, const Telling *telling) {
    const Event *event =
        highlight->event != NO_INDEX ? &telling->match->replay.events.items[highlight->event] : NULL;
    if (highlight->meaning == MEANING_MULTI_KILL) return "auto_awesome";
    if (event && event->icon) return event->icon;
    switch (highlight->moment.kind) {
    case MOMENT_DEATH: return "close";
    case MOMENT_SCORE: return "flag";
    case MOMENT_CLOSE_CALL: return "visibility";
    default: return "star";
    }
}
