/* Finds a log's rounds, and who won them and the match. */
#include "formats/import/log/log.h"

/* What the rows of one round, or of the whole log, say of the winner. */
typedef struct {
    const char *name;
    bool is_disputed;
} Winner;

typedef struct {
    const char *label;
    double earliest, latest;
    Winner winner;
} LogRound;

typedef ARRAY(LogRound) LogRounds;

static void hear_winner(Winner *winner, const char *name) {
    if (!name) return;
    winner->is_disputed |= winner->name && !text_equal_folded(winner->name, name);
    winner->name = name;
}

/* Lists the teams as the log spells them. */
static bool list_teams(const Log *log, Names *teams) {
    for (size_t i = 0; i < log->entities.guises.count; i++) {
        const char *team = log->entities.guises.items[i].description.team;
        if (team && names_add(teams, team) == NO_INDEX) return false;
    }
    return true;
}

/* Leaves `*team` NULL unless the winner is one. False when memory ran out. */
static bool keep_team_of(Log *log, const Names *teams, Winner winner, const char **team) {
    if (!winner.name || winner.is_disputed) return true;
    uint32_t index = names_find(teams, winner.name);
    for (uint32_t i = 0; index == NO_INDEX && i < teams->list.count; i++) {
        if (text_equal_folded(teams->list.items[i], winner.name)) index = i;
    }
    if (index < teams->list.count) *team = teams->list.items[index];
    return arena_keep_text(&log->storage, team);
}

static int compare_rounds(const void *a, const void *b) {
    const LogRound *first = a, *second = b;
    return first->earliest != second->earliest ? COMPARE(first->earliest, second->earliest)
                                               : COMPARE(first->latest, second->latest);
}

/* In order of time; none if they overlap. */
static bool list_rounds(const Log *log, LogRounds *rounds) {
    Names labels = {0};
    bool good = true;
    for (size_t i = 0; good && i < log->entities.guises.count; i++) {
        const Guise *guise = &log->entities.guises.items[i];
        if (!guise->round || guise->earliest > guise->latest) continue;
        const uint32_t index = names_add(&labels, guise->round);
        good = index < rounds->count ||
               (index != NO_INDEX && ARRAY_PUSH(*rounds, (LogRound){guise->round, INFINITY, -INFINITY, {0}}));
        if (!good) break;
        LogRound *round = &rounds->items[index];
        round->earliest = lesser(round->earliest, guise->earliest);
        round->latest = greater(round->latest, guise->latest);
        hear_winner(&round->winner, guise->winner);
    }
    names_free(&labels);
    ARRAY_SORT(*rounds, compare_rounds);
    for (size_t i = 1; i < rounds->count; i++) {
        const LogRound *round = &rounds->items[i];
        if (round->earliest < round[-1].latest || round->earliest == round[-1].earliest) rounds->count = 0;
    }
    return good;
}

static bool add_round(Log *log, const LogRound *round, const char *winner) {
    char name[LIMIT_NAME_BYTES + 1];
    const bool is_number = strspn(round->label, "0123456789") == strlen(round->label);
    text_format(name, sizeof name, "%s%s", is_number ? "Round " : "", round->label);
    Record start = {log_millis(log, round->earliest), RECORD_ROUND, .round_name = name};
    const Record end = {log_millis(log, round->latest), RECORD_ROUND_END, .round_winner = winner};
    return arena_keep_text(&log->storage, &start.round_name) && ARRAY_PUSH(log->rounds, start) &&
           (!winner || ARRAY_PUSH(log->rounds, end));
}

bool log_find_rounds(Log *log) {
    const RowSource *rows = log->rows;
    Winner of_rows = {0};
    for (size_t i = 0; i < log->entities.guises.count; i++) {
        const Guise *guise = &log->entities.guises.items[i];
        if (guise->earliest <= guise->latest) hear_winner(&of_rows, guise->winner);
    }
    const bool is_stated =
        *rows->stated_winner.text && !rows->states_several_winners && !rows->choices.of[ROLE_WINNER].text;
    const Winner of_match = is_stated ? (Winner){rows->stated_winner.text, false} : of_rows;
    Names teams = {0};
    LogRounds rounds = {0};
    bool good = list_teams(log, &teams) && keep_team_of(log, &teams, of_match, &log->winner) &&
                list_rounds(log, &rounds);
    for (size_t i = 0; good && i < rounds.count; i++) {
        /* One winner in every row is the match's, and says nothing of each round. */
        const char *winner = NULL;
        good = (!of_rows.is_disputed || keep_team_of(log, &teams, rounds.items[i].winner, &winner)) &&
               add_round(log, &rounds.items[i], winner);
    }
    names_free(&teams);
    ARRAY_FREE(rounds);
    return good || row_source_out_of_memory(log->rows);
}
