/* The words and phrases that players read, which a game may replace to translate them. */
#pragma once

#include "formats/replay/replay.h"

typedef enum {
    WORD_RECAP,
    WORD_UNTITLED,
    WORD_SKIP,
    WORD_HOLD_TO_REWIND,
    WORD_HOLD_TO_PLAY,
    WORD_HALF_SPEED,
    WORD_ROUND,
    WORD_KILLS,
    WORD_ALIVE,
    WORD_SOME_ALIVE,
    WORD_DIED,
    WORD_TEAM,
    WORD_PLAYER,
    WORD_SEEN_FOR,
    WORD_NEAR_MISS,
    WORD_SECONDS,
    WORD_KILL,
    WORD_DEATH,
    WORD_DIES,
    WORD_FIRST_KILL,
    WORD_FIRST_DEATH,
    WORD_LAST_KILL,
    WORD_LAST_DEATH,
    WORD_DOUBLE_KILL,
    WORD_TRIPLE_KILL,
    WORD_QUADRUPLE_KILL,
    WORD_KILLS_IN_A_ROW,
    WORD_SCORES,
    WORD_SCORED,
    WORD_DREW_LEVEL,
    WORD_TOOK_THE_LEAD,
    WORD_CAME_BACK,
    WORD_WON_IT,
    WORD_CUT,
    WORD_WHOLE_MAP,
    WORD_WINS,
    WORD_WINS_PLURAL,
    WORD_LEADS,
    WORD_LEADS_PLURAL,
    WORD_DRAW,
    WORD_LEVEL,
    WORD_MOST_KILLS,
    WORD_LEVEL_ON_KILLS,
    WORD_CAME_BACK_FROM,
    WORD_DEATHS,
    WORD_SEEN,
    WORD_CLOSEST_CALL,
    WORD_ALIVE_FOR,
    WORD_DISTANCE,
    WORD_OTHERS,
    WORD_AND_MORE,
    WORD_THOUSANDS,
    WORD_CHART_SCORE,
    WORD_CHART_LEAD,
    WORD_CHART_KILLS,
    WORD_CHART_KILL_LEAD,
    WORD_CHART_ALIVE,
    WORD_BEST_MOMENT,
    WORD_BEST_MOMENTS,
    WORD_WATCH_AGAIN,
    WORD_REVIEW,
    WORD_CLOSE,
    WORD_COUNT
} Word;

/* A zeroed one is English, and so is NULL wherever one is only read. */
typedef struct {
    char *replaced[WORD_COUNT];
} Words;

/* What games know it by. A released key never changes. */
const char *word_key(Word word);
/* WORD_COUNT for an unknown key. */
Word word_find(const char *key);

/* Valid until that word is replaced. */
const char *words_text(const Words *words, Word word);
/* With `first` in place of `{1}` and `second` of `{2}`. Neither is searched for more. */
EntityLabel words_fill_two(const Words *words, Word word, const char *first, const char *second);
EntityLabel words_fill(const Words *words, Word word, const char *first);
EntityLabel words_fill_count(const Words *words, Word word, size_t count);

/* Copies `text`; NULL restores the English. False, with nothing changed, if it is not UTF-8, is longer than a
 * name may be or has a placeholder that the English lacks, or if memory ran out. */
bool words_replace(Words *words, Word word, const char *text);
void words_free(Words *words);
