/* Where a bot goes, and whom it aims at. */
#include "skirmish.h"

#define THINKING_FRAMES 6
#define AGILITY 3.5 /* how much of the wanted change of velocity it makes in a second */
#define TURN_DEG_PER_SECOND 400
#define WALL_COMFORT 1.3
#define ELBOW_ROOM 2.2

static Vec place_in_base(Skirmish *game, const Team *team, double least_x, double most_x) {
    const double x = dice_between(&game->dice, least_x, most_x);
    return (Vec){team->side * x, dice_between(&game->dice, -7.5, 7.5)};
}

void bot_spawn(Skirmish *game, Bot *bot) {
    bot->health = bot->role->full_health;
    bot->at = bot->next = bot->post = place_in_base(game, bot->team, 35, 37);
    bot->velocity = (Vec){0, 0};
    bot->heading_deg = bot->team->side < 0 ? 0 : 180;
    bot->target = NULL;
    bot->defends_until = dice_chance(&game->dice, bot->role->homeliness) ? game->now + 25 : 0;
    bot->lane.side = 0;
    trailback_spawn(game->rec, bot->id,
                    &(trailback_entity){.name = bot->name,
                                        .team = bot->team->name,
                                        .icon = bot->role->icon,
                                        .max_health = bot->role->full_health});
}

static Lane choose_lane(Dice *dice, double side, double slyness) {
    if (!dice_chance(dice, slyness))
        return (Lane){side, .stops = {{-18 * side, 0}, {0, dice_between(dice, -10, 10)}, {18 * side, 0}}};
    const double y = dice_chance(dice, 0.5) ? 19 : -19;
    const Vec last = dice_chance(dice, 0.75) ? (Vec){30.5 * side, y} : (Vec){18 * side, 0};
    return (Lane){side, .stops = {{-30.5 * side, y}, {0, y}, last}};
}

/* The next stop on the way to a base. */
static Vec by_lane(Skirmish *game, Bot *bot, const Team *base) {
    Lane *lane = &bot->lane;
    if (lane->side != base->side) *lane = choose_lane(&game->dice, base->side, bot->role->slyness);
    if (vec_distance(bot->at, base->flag.home) < 15) lane->passed = 3;
    for (; lane->passed < 3; lane->passed++) {
        const Vec stop = lane->stops[lane->passed];
        if (vec_distance(bot->at, stop) > 4 && (bot->at.x - stop.x) * lane->side < 5) return stop;
    }
    return base->flag.home;
}

static Vec choose_goal(Skirmish *game, Bot *bot) {
    const Flag *ours = &bot->team->flag, *theirs = &bot->team->enemy->flag;
    if (theirs->carrier == bot) return by_lane(game, bot, bot->team);
    for (const Medkit *kit = game->medkits; kit < game->medkits + MEDKIT_COUNT; kit++) {
        if (kit->back_at == 0 && bot->health < bot->role->full_health / 2 &&
            vec_distance(bot->at, kit->at) < 14)
            return kit->at;
    }
    if (theirs->returns_at > 0 && vec_distance(bot->at, theirs->at) < 20) return theirs->at;
    if (!flag_is_home(ours)) return ours->at;
    if (theirs->carrier) return theirs->at;
    if (game->now >= bot->defends_until) return by_lane(game, bot, bot->team->enemy);
    if (dice_chance(&game->dice, 0.05)) bot->post = place_in_base(game, bot->team, 30.5, 34);
    return bot->post;
}

/* The nearest enemy in sight and in range, but the flag's carrier before all. */
static Bot *choose_target(Skirmish *game, const Bot *bot) {
    Bot *target = NULL;
    double nearest = bot->role->weapon.range;
    for (Bot *other = game->bots; other < game->bots + BOT_COUNT; other++) {
        const double metres = vec_distance(bot->at, other->at);
        if (other->team == bot->team || other->health == 0 || metres > bot->role->weapon.range) continue;
        if (!zones_let_see(game, bot->at, other->at)) continue;
        if (other == bot->team->flag.carrier) return other;
        if (metres > nearest) continue;
        nearest = metres;
        target = other;
    }
    return target;
}

static void think(Skirmish *game, Bot *bot) {
    Bot *target = game->break_ends_at > 0 ? NULL : choose_target(game, bot);
    if (target && !bot->target)
        bot->reloaded_at = fmax(bot->reloaded_at, game->now + dice_between(&game->dice, 0.3, 0.9));
    bot->target = target;
    bot->next =
        game->break_ends_at > 0 ? bot->at : routes_next(&game->routes, bot->at, choose_goal(game, bot));
    if (dice_chance(&game->dice, 0.15)) bot->sway = dice_between(&game->dice, -1, 1);
}

/* As a share of its speed. In a fight it slows and sidesteps, unless it has a flag to run with or after. */
static Vec wanted_velocity(const Skirmish *game, const Bot *bot) {
    const bool carries = bot->team->enemy->flag.carrier == bot;
    const bool fights = bot->target && !carries && flag_is_home(&bot->team->flag);
    const Vec way =
        vec_scale(vec_toward(bot->at, bot->next), fmin(1, vec_distance(bot->at, bot->next) / 1.5));
    const Vec aside = vec_left(fights ? vec_toward(bot->at, bot->target->at) : way);
    const bool holds_off = fights && vec_distance(bot->at, bot->target->at) < 0.6 * bot->role->weapon.range;
    Vec wanted = vec_add(vec_scale(way, holds_off ? 0.1
                                        : fights  ? 0.6
                                                  : 1),
                         vec_scale(aside, bot->sway * (fights ? 0.7 : 0.2)));
    for (int side = 0; side < 4; side++) {
        static const Vec SIDES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
        if (!foundry_is_clear(bot->at, vec_add(bot->at, vec_scale(SIDES[side], WALL_COMFORT)), 0))
            wanted = vec_sub(wanted, vec_scale(SIDES[side], 0.35));
    }
    for (const Bot *other = game->bots; other < game->bots + BOT_COUNT; other++) {
        const double crowding = 1 - vec_distance(bot->at, other->at) / ELBOW_ROOM;
        if (other->health > 0 && crowding > 0)
            wanted = vec_add(wanted, vec_scale(vec_toward(other->at, bot->at), 1.5 * crowding));
    }
    return vec_scale(wanted, (carries ? 0.9 : 1) / fmax(1, vec_length(wanted)));
}

/* One axis at a time, so that it slides along a wall. */
static void walk(Bot *bot) {
    const Vec step = vec_scale(bot->velocity, FRAME_SECONDS);
    if (foundry_is_clear(bot->at, vec_add(bot->at, (Vec){step.x, 0}), BODY_RADIUS)) bot->at.x += step.x;
    if (foundry_is_clear(bot->at, vec_add(bot->at, (Vec){0, step.y}), BODY_RADIUS)) bot->at.y += step.y;
}

void bot_update(Skirmish *game, Bot *bot) {
    if (bot->health == 0) {
        if (game->now >= bot->respawn_at && game->break_ends_at == 0) bot_spawn(game, bot);
        return;
    }
    if ((game->frame + bot->id) % THINKING_FRAMES == 0) think(game, bot);
    const Vec wanted = vec_scale(wanted_velocity(game, bot), bot->role->speed);
    bot->velocity = vec_mix(bot->velocity, wanted, AGILITY * FRAME_SECONDS);
    walk(bot);
    const Vec look = bot->target ? vec_sub(bot->target->at, bot->at) : bot->velocity;
    const double most_turn = vec_length(look) > 0.5 ? TURN_DEG_PER_SECOND * FRAME_SECONDS : 0;
    bot->heading_deg += clamped(turn_deg(bot->heading_deg, vec_heading_deg(look)), -most_turn, most_turn);
}
