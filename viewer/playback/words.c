#include "viewer/playback/words.h"

#include <assert.h>
#include <string.h>

#include "formats/base/number.h"

#define PLACEHOLDER_BYTES 3

/* docs/embedding.md lists these. */
static const struct {
    const char *key, *english;
} WORDS[WORD_COUNT] = {
    [WORD_RECAP] = {"recap", "RECAP"},
    [WORD_UNTITLED] = {"untitled", "Replay"},
    [WORD_SKIP] = {"skip", "Skip"},
    [WORD_HOLD_TO_REWIND] = {"hold_to_rewind", "Hold to rewind"},
    [WORD_HOLD_TO_PLAY] = {"hold_to_play", "Hold to play"},
    [WORD_HALF_SPEED] = {"half_speed", "Half speed"},
    [WORD_ROUND] = {"round", "Round {1}"},
    [WORD_KILLS] = {"kills", "Kills"},
    [WORD_ALIVE] = {"alive", "Alive"},
    [WORD_SOME_ALIVE] = {"some_alive", "{1} of {2} alive"},
    [WORD_DIED] = {"died", "died"},
    [WORD_TEAM] = {"team", "Team {1}"},
    [WORD_PLAYER] = {"player", "Player {1}"},
    [WORD_SEEN_FOR] = {"seen_for", "Seen {1}"},
    [WORD_NEAR_MISS] = {"near_miss", "Near miss by {1}"},
    [WORD_SECONDS] = {"seconds", "{1} s"},
    [WORD_KILL] = {"kill", "Kill"},
    [WORD_DEATH] = {"death", "Death"},
    [WORD_DIES] = {"dies", "{1} dies"},
    [WORD_FIRST_KILL] = {"first_kill", "First kill"},
    [WORD_FIRST_DEATH] = {"first_death", "First death"},
    [WORD_LAST_KILL] = {"last_kill", "Last kill"},
    [WORD_LAST_DEATH] = {"last_death", "Last death"},
    [WORD_DOUBLE_KILL] = {"double_kill", "Double kill"},
    [WORD_TRIPLE_KILL] = {"triple_kill", "Triple kill"},
    [WORD_QUADRUPLE_KILL] = {"quadruple_kill", "Quadruple kill"},
    [WORD_KILLS_IN_A_ROW] = {"kills_in_a_row", "{1} kills in a row"},
    [WORD_SCORES] = {"scores", "{1} scores"},
    [WORD_SCORED] = {"scored", "{1} scored"},
    [WORD_DREW_LEVEL] = {"drew_level", "{1} drew level"},
    [WORD_TOOK_THE_LEAD] = {"took_the_lead", "{1} took the lead"},
    [WORD_CAME_BACK] = {"came_back", "{1} came back"},
    [WORD_WON_IT] = {"won_it", "{1} won it"},
    [WORD_CUT] = {"cut", "Cut"},
    [WORD_WHOLE_MAP] = {"whole_map", "Whole map"},
    [WORD_WINS] = {"wins", "{1} wins"},
    [WORD_WINS_PLURAL] = {"wins_plural", "{1} win"},
    [WORD_LEADS] = {"leads", "{1} leads"},
    [WORD_LEADS_PLURAL] = {"leads_plural", "{1} lead"},
    [WORD_DRAW] = {"draw", "Draw"},
    [WORD_LEVEL] = {"level", "Level"},
    [WORD_MOST_KILLS] = {"most_kills", "Most kills: {1}"},
    [WORD_LEVEL_ON_KILLS] = {"level_on_kills", "Level on kills"},
    [WORD_CAME_BACK_FROM] = {"came_back_from", "came back from {1}"},
    [WORD_DEATHS] = {"deaths", "Deaths"},
    [WORD_SEEN] = {"seen", "Seen"},
    [WORD_CLOSEST_CALL] = {"closest_call", "Closest call"},
    [WORD_ALIVE_FOR] = {"alive_for", "Alive for"},
    [WORD_DISTANCE] = {"distance", "Distance"},
    [WORD_OTHERS] = {"others", "Others"},
    [WORD_AND_MORE] = {"and_more", "and {1} more"},
    [WORD_THOUSANDS] = {"thousands", ","},
    [WORD_CHART_SCORE] = {"chart_score", "SCORE"},
    [WORD_CHART_LEAD] = {"chart_lead", "LEAD"},
    [WORD_CHART_KILLS] = {"chart_kills", "KILLS"},
    [WORD_CHART_KILL_LEAD] = {"chart_kill_lead", "KILL LEAD"},
    [WORD_CHART_ALIVE] = {"chart_alive", "PLAYERS ALIVE"},
    [WORD_BEST_MOMENT] = {"best_moment", "BEST MOMENT"},
    [WORD_BEST_MOMENTS] = {"best_moments", "BEST MOMENTS"},
    [WORD_WATCH_AGAIN] = {"watch_again", "Watch again"},
    [WORD_REVIEW] = {"review", "Review in full"},
    [WORD_CLOSE] = {"close", "Close"},
};

const char *word_key(Word word) {
    assert(word < WORD_COUNT);
    return WORDS[word].key;
}

Word word_find(const char *key) {
    Word word = 0;
    while (word < WORD_COUNT && !text_equal(WORDS[word].key, key)) word++;
    return word;
}

const char *words_text(const Words *words, Word word) {
    assert(word < WORD_COUNT);
    return words && words->replaced[word] ? words->replaced[word] : WORDS[word].english;
}

static bool is_placeholder(const char *at) {
    return at[0] == '{' && ascii_is_digit(at[1]) && at[2] == '}';
}

EntityLabel words_fill_two(const Words *words, Word word, const char *first, const char *second) {
    EntityLabel filled;
    size_t length = 0;
    for (const char *at = words_text(words, word); *at;) {
        const bool is_filled = is_placeholder(at);
        const char *piece = !is_filled ? at : at[1] == '1' ? first : second;
        const size_t size = is_filled ? strlen(piece) : 1 + strcspn(at + 1, "{");
        const size_t taken = utf8_prefix(piece, size, sizeof filled.text - 1 - length);
        memcpy(filled.text + length, piece, taken);
        length += taken;
        if (taken < size) break;
        at += is_filled ? PLACEHOLDER_BYTES : size;
    }
    filled.text[length] = '\0';
    return filled;
}

EntityLabel words_fill(const Words *words, Word word, const char *first) {
    return words_fill_two(words, word, first, "");
}

EntityLabel words_fill_count(const Words *words, Word word, size_t count) {
    return words_fill(words, word, number_exact((double)count).text);
}

static bool can_stand_for(const char *text, const char *english) {
    const size_t length = strlen(text);
    if (length > LIMIT_NAME_BYTES || !utf8_is_valid(text, length)) return false;
    for (const char *at = text; *at; at++) {
        if (is_placeholder(at) && !strstr(english, (const char[]){'{', at[1], '}', '\0'})) return false;
    }
    return true;
}

bool words_replace(Words *words, Word word, const char *text) {
    assert(word < WORD_COUNT);
    char *copy = text && can_stand_for(text, WORDS[word].english) ? strdup(text) : NULL;
    if (text && !copy) return false;
    free(words->replaced[word]);
    words->replaced[word] = copy;
    return true;
}

void words_free(Words *words) {
    for (Word word = 0; word < WORD_COUNT; word++) free(words->replaced[word]);
    *words = (Words){0};
}
