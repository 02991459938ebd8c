/* The teams, the rounds and the score. */
#include <stdio.h>

#include "skirmish.h"

#define WINNING_SCORE 3
#define BREAK_SECONDS 3
#define LONGEST_MATCH_SECONDS 900

static const Role ROLES[TEAM_SIZE] = {
    {"my_location", 100, 4.0, 0.15, 0.3, false, {"railgun", NULL, 58, 1.9, 24, .accuracy = 0.5}},
    {"flash_on", 100, 5.2, 0, 0.85, false, {"carbine", NULL, 12, 0.25, 13, .accuracy = 0.5}},
    {"security", 150, 3.8, 0.5, 0.3, false, {"rocket", "#ff5d6c", 52, 1.8, 16, .shot_speed = 15, .blast = 3}},
    {"healing", 100, 4.6, 0, 0.55, true, {"plasma", "#c792ea", 22, 0.9, 13, .shot_speed = 22, .blast = 1.2}},
};
static const char *const NAMES[BOT_COUNT] = {"Vex", "Pike", "Moth", "Juno", "Onyx", "Wren", "Kilo", "Sage"};
static const Vec MEDKITS[MEDKIT_COUNT] = {{10, 10.2}, {-10, -10.2}, {-3, 21}, {3, -21}};

const Team *match_leader(const Skirmish *game) {
    const int lead = game->teams[0].score - game->teams[1].score;
    return lead == 0 ? NULL : &game->teams[lead < 0];
}

static void begin_round(Skirmish *game) {
    char name[24];
    snprintf(name, sizeof name, "Round %d", ++game->round);
    trailback_round(game->rec, name);
    game->round_began_at = game->now;
    game->break_ends_at = 0;
    game->pump = (Pump){0};
    for (int i = 0; i < 2; i++) flag_send_home(game, &game->teams[i].flag);
    for (int i = 0; i < BOT_COUNT; i++) bot_spawn(game, &game->bots[i]);
}

/* `scorer` is NULL when time has run out. */
static void end_round(Skirmish *game, Bot *scorer) {
    if (scorer) {
        scorer->captures++;
        scorer->team->score++;
    }
    trailback_round_end(game->rec, scorer ? scorer->team->name : NULL);
    game->break_ends_at = game->now + BREAK_SECONDS;
}

/* Everything is reported on every frame. The recorder leaves out what has not changed. */
static void record_frame(const Skirmish *game) {
    for (int i = 0; i < 2; i++) trailback_score(game->rec, game->teams[i].name, game->teams[i].score);
    for (const Bot *bot = game->bots; bot < game->bots + BOT_COUNT; bot++) {
        trailback_stat(game->rec, bot->id, "Captures", bot->captures);
        if (bot->health == 0) continue;
        trailback_move(game->rec, bot->id, bot->at.x, bot->at.y, foundry_height(bot->at));
        trailback_face(game->rec, bot->id, bot->heading_deg);
        trailback_state_number(game->rec, bot->id, "health", bot->health);
    }
    trailback_tick(game->rec, game->now);
}

static void raise_flag(Skirmish *game, Team *team, uint32_t id) {
    const Vec home = {34 * team->side, 0};
    team->flag = (Flag){.id = id, .home = home, .at = home};
    char name[24];
    snprintf(name, sizeof name, "%s flag", team->label);
    trailback_spawn(
        game->rec, id,
        &(trailback_entity){.name = name, .team = team->name, .kind = TRAILBACK_KIND_OBJECT, .icon = "flag"});
    trailback_move(game->rec, id, home.x, home.y, foundry_height(home));
}

void match_start(Skirmish *game, trailback_recorder *rec, uint64_t seed) {
    *game = (Skirmish){.rec = rec, .dice = {seed}};
    routes_init(&game->routes);
    foundry_record(rec);
    game->teams[0] = (Team){"amber", "Amber", "#ff9f43", -1, .enemy = &game->teams[1]};
    game->teams[1] = (Team){"azure", "Azure", "#56b4e9", 1, .enemy = &game->teams[0]};
    for (int i = 0; i < 2; i++) {
        Team *team = &game->teams[i];
        trailback_team(rec, team->name, &(trailback_team_info){.label = team->label, .color = team->color});
        raise_flag(game, team, FIRST_FLAG_ID + i);
    }
    for (int i = 0; i < BOT_COUNT; i++)
        game->bots[i] =
            (Bot){FIRST_BOT_ID + i, NAMES[i], &ROLES[i % TEAM_SIZE], .team = &game->teams[i / TEAM_SIZE]};
    for (int i = 0; i < MEDKIT_COUNT; i++) game->medkits[i] = (Medkit){MEDKITS[i], .back_at = FRAME_SECONDS};
    trailback_camera(rec, "broadcast",
                     &(trailback_camera_info){.name = "Broadcast", .width = 40, .spectator = 1});
    trailback_camera_follow(rec, "broadcast", FIRST_BOT_ID);
    begin_round(game);
    zones_update(game);
    record_frame(game);
}

static void end_break(Skirmish *game) {
    const Team *leader = match_leader(game);
    game->is_over = game->now >= LONGEST_MATCH_SECONDS || (leader && leader->score == WINNING_SCORE);
    if (game->is_over) {
        trailback_winner(game->rec, leader ? leader->name : NULL);
    } else {
        begin_round(game);
    }
}

void match_update(Skirmish *game) {
    game->now = (double)++game->frame * FRAME_SECONDS;
    for (int i = 0; i < BOT_COUNT; i++) bot_update(game, &game->bots[i]);
    combat_update(game);
    zones_update(game);
    for (int i = 0; i < 2; i++) {
        Bot *scorer = flag_update(game, &game->teams[i]);
        if (scorer) end_round(game, scorer);
    }
    if (game->break_ends_at == 0 && game->now >= LONGEST_MATCH_SECONDS) end_round(game, NULL);
    if (game->break_ends_at > 0 && game->now >= game->break_ends_at) end_break(game);
    record_frame(game);
}
