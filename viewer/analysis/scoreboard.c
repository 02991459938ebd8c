#include "viewer/analysis/scoreboard.h"

#include "viewer/analysis/figures.h"

#define MOST_STATS 4
#define MOST_EVENT_COLUMNS 2
#define SMALL_CAST 3 /* the recap's captions have told what so few players did */

typedef struct {
    Scoreboard *board;
    const Match *match;
    const Story *story;
    const Recap *recap;
    uint32_t *row_of_occupant; /* from 1; 0 for one that is no player */
} Builder;

static ScoreRow *row_of(const Builder *builder, const Entity *entity, Millis t) {
    const Life *life = entity ? entity_nearest_life(entity, t) : NULL;
    const uint32_t row = life ? builder->row_of_occupant[life->occupant] : 0;
    return row > 0 ? &builder->board->rows.items[row - 1] : NULL;
}

static size_t add_column(Scoreboard *board, ScoreColumnKind kind, const char *heading, uint32_t name) {
    board->columns[board->column_count] = (ScoreColumn){kind, heading, name};
    return board->column_count++;
}

static void add_fates(const Builder *builder) {
    Scoreboard *board = builder->board;
    size_t most_deaths = 0;
    for (size_t i = 0; i < board->rows.count; i++) {
        const size_t deaths =
            story_deaths(builder->story, board->rows.items[i].player.occupant, MILLIS_FOREVER);
        most_deaths = deaths > most_deaths ? deaths : most_deaths;
    }
    const size_t kills =
        builder->story->has_killers
            ? add_column(board, COLUMN_KILLS, words_text(builder->match->words, WORD_KILLS), 0)
            : NO_INDEX;
    const size_t deaths =
        most_deaths > 0 ? add_column(board, COLUMN_DEATHS, words_text(builder->match->words, WORD_DEATHS), 0)
                        : NO_INDEX;
    for (size_t i = 0; i < board->rows.count; i++) {
        ScoreRow *row = &board->rows.items[i];
        if (kills != NO_INDEX)
            row->values[kills] = (double)story_kills(builder->story, row->player.occupant, MILLIS_FOREVER);
        if (deaths != NO_INDEX)
            row->values[deaths] = (double)story_deaths(builder->story, row->player.occupant, MILLIS_FOREVER);
    }
}

static void add_stats(const Builder *builder) {
    Scoreboard *board = builder->board;
    const Names *names = &builder->match->replay.stat_names;
    for (uint32_t name = 0, added = 0; name < names->list.count && added < MOST_STATS; name++) {
        bool is_a_players = false;
        for (size_t i = 0; i < board->rows.count; i++) {
            const double value =
                story_stat(builder->story, board->rows.items[i].player.occupant, name, MILLIS_FOREVER);
            board->rows.items[i].values[board->column_count] = value;
            is_a_players |= !isnan(value);
        }
        if (!is_a_players) continue;
        add_column(board, COLUMN_STAT, names->list.items[name], name);
        added++;
    }
    for (size_t i = 0; i < board->rows.count; i++) board->rows.items[i].values[board->column_count] = 0;
}

static ScoreRow *row_of_key_event(const Builder *builder, const Event *event) {
    const Replay *replay = &builder->match->replay;
    return event->key && !event_tells_of_death(replay, event)
               ? row_of(builder, replay_entity(replay, event->subject.id), event->t)
               : NULL;
}

/* For a game that keeps no figures, the rarest of its own highlights stand in. */
static bool add_key_events(const Builder *builder) {
    const Replay *replay = &builder->match->replay;
    size_t *counts = calloc(replay->event_kinds.list.count + 1, sizeof *counts);
    if (!counts) return false;
    for (size_t i = 0; i < replay->events.count; i++)
        counts[replay->events.items[i].kind] += row_of_key_event(builder, &replay->events.items[i]) != NULL;
    for (size_t added = 0; added < MOST_EVENT_COLUMNS; added++) {
        uint32_t rarest = NO_INDEX;
        for (uint32_t kind = 0; kind < replay->event_kinds.list.count; kind++) {
            if (counts[kind] > 0 && (rarest == NO_INDEX || counts[kind] < counts[rarest])) rarest = kind;
        }
        if (rarest == NO_INDEX) break;
        counts[rarest] = 0;
        const size_t column =
            add_column(builder->board, COLUMN_EVENT, replay->event_kinds.list.items[rarest], rarest);
        for (size_t i = 0; i < replay->events.count; i++) {
            ScoreRow *row = replay->events.items[i].kind == rarest
                                ? row_of_key_event(builder, &replay->events.items[i])
                                : NULL;
            if (row) row->values[column]++;
        }
    }
    free(counts);
    return true;
}

static void add_close_calls(const Builder *builder) {
    Scoreboard *board = builder->board;
    const CloseCalls *calls = &builder->recap->calls;
    const size_t seen = add_column(board, COLUMN_SEEN, words_text(builder->match->words, WORD_SEEN), 0),
                 closest = add_column(board, COLUMN_CLOSEST,
                                      words_text(builder->match->words, WORD_CLOSEST_CALL), 0);
    for (size_t i = 0; i < board->rows.count; i++) board->rows.items[i].values[closest] = NAN;
    for (size_t i = 0; i < calls->list.count; i++) {
        const CloseCall *call = &calls->list.items[i];
        ScoreRow *row = row_of(builder, &builder->match->replay.entities.items[call->entity], call->start);
        if (!row) continue;
        if (call->kind == CLOSE_CALL_SEEN) {
            row->values[seen]++;
        } else if (isnan(row->values[closest]) ||
                   call->closeness < calls->list.items[(size_t)row->values[closest]].closeness) {
            row->values[closest] = (double)i;
        }
    }
}

/* Where nobody is known to have killed, how long each stayed alive says the most. */
static bool add_travels(const Builder *builder, bool with_survival) {
    Scoreboard *board = builder->board;
    Figures figures = {0};
    const bool measured =
        figures_measure(&figures, builder->match, &(Filter){.kind = KIND_PLAYER}, (Progress){0});
    const size_t survived = with_survival ? add_column(board, COLUMN_SURVIVED,
                                                       words_text(builder->match->words, WORD_ALIVE_FOR), 0)
                                          : NO_INDEX;
    const size_t distance =
        add_column(board, COLUMN_DISTANCE, words_text(builder->match->words, WORD_DISTANCE), 0);
    for (size_t i = 0; measured && i < figures.entities.count; i++) {
        const EntityFigures *own = &figures.entities.items[i];
        const uint32_t row = builder->row_of_occupant[own->occupant];
        if (row == 0) continue;
        if (with_survival) board->rows.items[row - 1].values[survived] = (double)own->alive;
        board->rows.items[row - 1].values[distance] = own->distance;
        board->distance += own->distance;
    }
    figures_free(&figures);
    return measured;
}

static int by_rank(const void *left, const void *right) {
    const ScoreRow *p = left, *q = right;
    if (p->side_rank != q->side_rank) return COMPARE(p->side_rank, q->side_rank);
    for (size_t i = 0; i < SCOREBOARD_MOST_COLUMNS; i++) {
        if (p->merits[i] != q->merits[i]) return COMPARE(q->merits[i], p->merits[i]);
    }
    return COMPARE(p->player.occupant, q->player.occupant);
}

static void rank_sides(size_t ranks[MOST_SIDES + 1], const Builder *builder, const Standings *standings) {
    const Sides *sides = &standings->sides;
    double tallies[MOST_SIDES];
    for (size_t side = 0; side < sides->count; side++) {
        tallies[side] = sides->teams[side] == builder->story->winner ? INFINITY
                        : standings->tally == TALLY_NONE
                            ? 0
                            : standings_tally(standings, &builder->match->replay, builder->story,
                                              standings->tally, side, builder->match->replay.duration);
    }
    ranks[sides->count] = sides->count;
    for (size_t side = 0; side < sides->count; side++) {
        ranks[side] = 0;
        for (size_t other = 0; other < sides->count; other++)
            ranks[side] +=
                tallies[other] > tallies[side] || (tallies[other] == tallies[side] && other < side);
    }
}

static void rank(const Builder *builder, const Standings *standings) {
    Scoreboard *board = builder->board;
    size_t side_ranks[MOST_SIDES + 1];
    rank_sides(side_ranks, builder, standings);
    for (size_t i = 0; i < board->rows.count; i++) {
        ScoreRow *row = &board->rows.items[i];
        row->side_rank = side_ranks[row->player.side];
        for (size_t column = 0; column < board->column_count; column++) {
            const ScoreColumnKind kind = board->columns[column].kind;
            const double value =
                isnan(row->values[column]) || kind == COLUMN_CLOSEST ? 0 : row->values[column];
            row->merits[column] = kind == COLUMN_DEATHS || kind == COLUMN_SEEN ? -value : value;
        }
    }
    ARRAY_SORT(board->rows, by_rank);
    double best = 0;
    board->best_row = board->rows.count;
    for (size_t i = 0;
         board->columns[0].kind <= COLUMN_EVENT && board->rows.count > SMALL_CAST && i < board->rows.count;
         i++) {
        const double merit = board->rows.items[i].merits[0];
        if (merit >= best) board->best_row = merit > best ? i : board->rows.count;
        best = greater(best, merit);
    }
}

bool scoreboard_build(Scoreboard *board, const Match *match, const Story *story, const Standings *standings,
                      const Recap *recap) {
    scoreboard_free(board);
    const Builder builder = {board, match, story, recap,
                             calloc(match->replay.occupants.count + 1, sizeof *builder.row_of_occupant)};
    bool built = builder.row_of_occupant && ARRAY_RESERVE(board->rows, standings->players.count + 1);
    for (size_t i = 0; built && i < standings->players.count; i++) {
        board->rows.items[board->rows.count++] = (ScoreRow){.player = standings->players.items[i]};
        builder.row_of_occupant[standings->players.items[i].occupant] = (uint32_t)board->rows.count;
    }
    if (built) {
        add_fates(&builder);
        const size_t fate_count = board->column_count;
        add_stats(&builder);
        built =
            board->column_count > fate_count || board->rows.count <= SMALL_CAST || add_key_events(&builder);
        if (recap->has_watchers) add_close_calls(&builder);
        built = built && add_travels(&builder, fate_count > 0 && !story->has_killers);
    }
    if (built) {
        rank(&builder, standings);
    } else {
        scoreboard_free(board);
    }
    free(builder.row_of_occupant);
    return built;
}

void scoreboard_free(Scoreboard *board) {
    ARRAY_FREE(board->rows);
    board->column_count = board->best_row = 0;
    board->distance = 0;
}
