#include "viewer/web/result_text.h"

#include "viewer/player/card/card_parts.h"
#include "viewer/scene/looks.h"

#define ANY_RECAP_S 30
#define MOST_ROWS 200

static void write_cell(TextBuffer *json, const char *text) {
    json_write_comma(json);
    json_write_string(json, text);
}

static void write_row(TextBuffer *json, const Hud *hud, const Scoreboard *board, size_t row) {
    const Match *match = &hud->viewing->match;
    const Contender *player = &board->rows.items[row].player;
    const Occupant *occupant = &match->replay.occupants.items[player->occupant];
    const Entity *entity = &match->replay.entities.items[occupant->entity];
    const Sides *sides = &hud->standings->sides;
    buffer_add(json, ",[");
    write_cell(json, shown_name(match, entity->id, entity->lives.items[occupant->last_life].start).text);
    if (sides->count > 0)
        write_cell(json,
                   player->side < sides->count ? team_title(match, sides->teams[player->side]).text : "");
    for (size_t column = 0; column < board->column_count; column++)
        write_cell(json, card_table_cell(hud, board, row, column).text);
    buffer_add(json, "]");
}

static void write_result(TextBuffer *json, const Hud *hud, const Scoreboard *board) {
    const Headline headline = card_headline(hud, board);
    buffer_add(json, "{");
    json_write_text_member(json, "headline", headline.result);
    json_write_text_member(json, "score", headline.score.text);
    json_write_text_member(json, "about", headline.about);
    buffer_add(json, ",\"table\":[[\"Player\"");
    if (hud->standings->sides.count > 0) write_cell(json, "Team");
    for (size_t column = 0; column < board->column_count; column++)
        write_cell(json, board->columns[column].heading);
    buffer_add(json, "]");
    for (size_t row = 0; row < board->rows.count && row < MOST_ROWS; row++) write_row(json, hud, board, row);
    buffer_add(json, "]}");
}

void result_text_write(TextBuffer *json, const Viewing *viewing) {
    /* The scoreboard counts the close calls that a recap keeps, and the viewing may have no recap yet. */
    Viewing told = *viewing;
    told.recap = (Recap){0};
    recap_plan(&told.recap, &(Telling){&told.match, &told.calls, &told.story}, 0, told.playback.duration,
               ANY_RECAP_S);
    Standings standings = {0};
    Scoreboard board = {0};
    standings_build(&standings, &told.match.replay, &told.story);
    if (told.sources.count > 0) standings.tally = TALLY_NONE;
    json->failed |= !scoreboard_build(&board, &told.match, &told.story, &standings, &told.recap);
    write_result(json, &(Hud){.viewing = &told, .standings = &standings}, &board);
    scoreboard_free(&board);
    standings_free(&standings);
    recap_free(&told.recap);
}
