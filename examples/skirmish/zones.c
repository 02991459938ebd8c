/* The pump, the doors and smoke. Each is one shape in the replay. */
#include "skirmish.h"

#define PUMP_RADIUS 3.5
#define PUMP_SECONDS 3
#define DOOR_X 12
#define DOOR_HALF_WIDTH 3.5
#define DOOR_REACH 6
#define SMOKE_RADIUS 2.5
#define SMOKE_SECONDS 6
#define SMOKE_COOLDOWN_SECONDS 15

/* The team with more bots in it first undoes the other's progress, and then makes its own. */
static void update_pump(Skirmish *game, Pump *pump) {
    double lead = 0;
    for (const Bot *bot = game->bots; bot < game->bots + BOT_COUNT; bot++) {
        if (bot->health > 0 && vec_length(bot->at) < PUMP_RADIUS) lead += bot->team->side;
    }
    if (lead != 0) {
        const Team *team = &game->teams[lead > 0];
        if (!pump->team) pump->team = team;
        const double step = FRAME_SECONDS / PUMP_SECONDS;
        pump->progress = clamped(pump->progress + (pump->team == team ? step : -2 * step), 0, 1);
        if (pump->progress == 0) pump->team = NULL;
    }
    const double shown = round(50 * pump->progress) / 50;
    trailback_shape(game->rec, "pump", &(trailback_point){0}, 1,
                    &(trailback_shape_info){.name = "Pump",
                                            .team = pump->team ? pump->team->name : NULL,
                                            .radius = PUMP_RADIUS,
                                            .progress = &shown});
}

/* It opens for whoever comes near, so it hides a ramp and stops nobody. */
static void update_door(Skirmish *game, int side) {
    const Vec middle = {DOOR_X * game->teams[side].side, 0};
    bool is_shut = true;
    for (const Bot *bot = game->bots; bot < game->bots + BOT_COUNT; bot++)
        is_shut &= bot->health == 0 || vec_distance(bot->at, middle) > DOOR_REACH;
    game->is_door_shut[side] = is_shut;
    const trailback_point posts[] = {{.x = middle.x, .y = -DOOR_HALF_WIDTH},
                                     {.x = middle.x, .y = DOOR_HALF_WIDTH}};
    trailback_shape(game->rec, side == 0 ? "west door" : "east door", posts, 2,
                    &(trailback_shape_info){
                        .color = "#f0e442", .icon = is_shut ? "lock" : "lock_open", .blocks_sight = is_shut});
}

/* A bot that is losing a fight throws it between itself and its target. */
static void throw_smoke(Skirmish *game, const Bot *bot) {
    Smoke *smoke = &game->smokes[bot->team - game->teams];
    if (bot->health == 0 || bot->health > bot->role->full_health / 2 || !bot->target) return;
    if (game->now < smoke->clears_at + SMOKE_COOLDOWN_SECONDS || bot->target->health <= bot->health) return;
    const Vec at = vec_mix(bot->at, bot->target->at, 0.5);
    if (!foundry_is_clear(at, at, SMOKE_RADIUS / 2)) return;
    *smoke = (Smoke){at, game->now + SMOKE_SECONDS};
    trailback_shape(
        game->rec, NULL, (trailback_point[]){point_at(at)}, 1,
        &(trailback_shape_info){
            .radius = SMOKE_RADIUS, .seconds = SMOKE_SECONDS, .icon = "cloud", .blocks_sight = 1});
}

void zones_update(Skirmish *game) {
    update_pump(game, &game->pump);
    for (int side = 0; side < 2; side++) update_door(game, side);
    for (int i = 0; i < BOT_COUNT; i++) throw_smoke(game, &game->bots[i]);
}

bool zones_let_see(const Skirmish *game, Vec from, Vec to) {
    for (int side = 0; side < 2; side++) {
        const Smoke *smoke = &game->smokes[side];
        if (game->now < smoke->clears_at &&
            vec_distance(vec_nearest(from, to, smoke->at), smoke->at) < SMOKE_RADIUS)
            return false;
        const double x = DOOR_X * game->teams[side].side;
        if (!game->is_door_shut[side] || (from.x < x) == (to.x < x)) continue;
        if (fabs(vec_mix(from, to, (x - from.x) / (to.x - from.x)).y) <= DOOR_HALF_WIDTH) return false;
    }
    return foundry_is_clear(from, to, 0);
}
