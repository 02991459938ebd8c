/* Harm and healing. */
#include "skirmish.h"

#define MEDKIT_SECONDS 20
#define HEALING_FRAMES 30

/* A long round brings longer waits, so that someone breaks through. The team that is behind waits less, and
 * so does one that holds the pump. */
static double respawn_seconds(const Skirmish *game, const Team *team) {
    const bool holds_pump = game->pump.team == team && game->pump.progress == 1;
    const double seconds = (holds_pump ? 6 : 7) + (game->now - game->round_began_at) / 8;
    return match_leader(game) == team->enemy ? 0.7 * seconds : seconds;
}

static void hurt(Skirmish *game, Bot *attacker, Bot *victim, double damage) {
    victim->health = fmax(0, victim->health - round(damage));
    trailback_state_number(game->rec, victim->id, "health", victim->health);
    if (victim->health > 0) return;
    attacker->kills++;
    victim->deaths++;
    victim->respawn_at = game->now + respawn_seconds(game, victim->team);
    trailback_kill(game->rec, attacker->id, victim->id, attacker->role->weapon.name);
    trailback_die(game->rec, victim->id);
}

static uint32_t shot_id(const Skirmish *game, const Shot *shot) {
    return FIRST_SHOT_ID + (uint32_t)(shot - game->shots);
}

static void launch(Skirmish *game, Bot *bot) {
    const Weapon *weapon = &bot->role->weapon;
    Shot *shot = game->shots;
    while (shot < game->shots + MOST_SHOTS && shot->owner) shot++;
    if (shot == game->shots + MOST_SHOTS) return;
    const double seconds = vec_distance(bot->at, bot->target->at) / weapon->shot_speed;
    const double lead = seconds * dice_between(&game->dice, 0, 1.5);
    const Vec aim = vec_toward(bot->at, vec_add(bot->target->at, vec_scale(bot->target->velocity, lead)));
    *shot = (Shot){bot, bot->at, vec_scale(aim, weapon->shot_speed), game->now + seconds + 0.3};
    /* The slot's id was another shot's, so nothing of that may carry over. */
    trailback_spawn(game->rec, shot_id(game, shot),
                    &(trailback_entity){.name = weapon->name,
                                        .kind = TRAILBACK_KIND_PROJECTILE,
                                        .color = weapon->shot_color,
                                        .owner = &bot->id,
                                        .fresh = 1});
    trailback_move(game->rec, shot_id(game, shot), shot->at.x, shot->at.y, foundry_height(shot->at));
}

static void fire(Skirmish *game, Bot *bot) {
    const Weapon *weapon = &bot->role->weapon;
    if (!bot->target || bot->target->health == 0 || game->now < bot->reloaded_at) return;
    if (!zones_let_see(game, bot->at, bot->target->at)) return;
    bot->reloaded_at = game->now + weapon->reload_seconds;
    if (weapon->shot_color) {
        launch(game, bot);
    } else if (dice_chance(&game->dice, weapon->accuracy)) {
        const trailback_point beam[] = {point_at(bot->at), point_at(bot->target->at)};
        trailback_shape(
            game->rec, NULL, beam, 2,
            &(trailback_shape_info){.team = bot->team->name, .seconds = weapon->reload_seconds / 4});
        hurt(game, bot, bot->target, weapon->damage * dice_between(&game->dice, 0.8, 1.2));
    }
}

static bool is_exposed(const Bot *bot, const Shot *shot, double reach) {
    return bot->health > 0 && bot->team != shot->owner->team && vec_distance(bot->at, shot->at) < reach &&
           foundry_is_clear(shot->at, bot->at, 0);
}

static void fly(Skirmish *game, Shot *shot) {
    const Vec next = vec_add(shot->at, vec_scale(shot->velocity, FRAME_SECONDS));
    bool bursts = game->now >= shot->bursts_at || !foundry_is_clear(shot->at, next, 0.05);
    if (!bursts) shot->at = next;
    trailback_move(game->rec, shot_id(game, shot), shot->at.x, shot->at.y, foundry_height(shot->at));
    for (int i = 0; i < BOT_COUNT; i++) bursts |= is_exposed(&game->bots[i], shot, 1.5 * BODY_RADIUS);
    if (!bursts) return;
    const Weapon *weapon = &shot->owner->role->weapon;
    for (Bot *bot = game->bots; bot < game->bots + BOT_COUNT; bot++) {
        if (game->break_ends_at > 0 || !is_exposed(bot, shot, weapon->blast)) continue;
        hurt(game, shot->owner, bot,
             weapon->damage * (1 - 0.6 * vec_distance(bot->at, shot->at) / weapon->blast));
    }
    trailback_shape(
        game->rec, NULL, (trailback_point[]){point_at(shot->at)}, 1,
        &(trailback_shape_info){.color = weapon->shot_color, .radius = weapon->blast, .seconds = 0.4});
    trailback_despawn(game->rec, shot_id(game, shot));
    shot->owner = NULL;
}

/* False if there was nothing to heal within reach. */
static bool heal(Bot *bot, Vec source, double reach, double health) {
    if (bot->health == 0 || bot->health == bot->role->full_health || vec_distance(bot->at, source) > reach)
        return false;
    bot->health = fmin(bot->role->full_health, bot->health + health);
    return true;
}

static void update_medkit(Skirmish *game, Medkit *kit, uint32_t id) {
    if (kit->back_at > game->now) return;
    if (kit->back_at > 0) {
        trailback_spawn(game->rec, id,
                        &(trailback_entity){.name = "Medkit",
                                            .kind = TRAILBACK_KIND_OBJECT,
                                            .icon = "local_hospital",
                                            .color = "#3ddc97"});
        trailback_move(game->rec, id, kit->at.x, kit->at.y, foundry_height(kit->at));
        kit->back_at = 0;
    }
    for (Bot *bot = game->bots; bot < game->bots + BOT_COUNT && kit->back_at == 0; bot++) {
        if (!heal(bot, kit->at, 1, 60)) continue;
        kit->back_at = game->now + MEDKIT_SECONDS;
        trailback_despawn(game->rec, id);
    }
}

void combat_update(Skirmish *game) {
    for (int i = 0; i < BOT_COUNT; i++) {
        /* Who shoots first goes round, so that neither team has the edge. */
        Bot *bot = &game->bots[(game->frame + i) % BOT_COUNT];
        if (bot->health == 0 || game->break_ends_at > 0) continue;
        fire(game, bot);
        for (int j = 0; j < BOT_COUNT && bot->role->heals && game->frame % HEALING_FRAMES == 0; j++) {
            if (game->bots[j].team == bot->team) heal(&game->bots[j], bot->at, 6, 4);
        }
    }
    for (int i = 0; i < MOST_SHOTS; i++) {
        if (game->shots[i].owner) fly(game, &game->shots[i]);
    }
    for (int i = 0; i < MEDKIT_COUNT; i++) update_medkit(game, &game->medkits[i], FIRST_MEDKIT_ID + i);
}
