/* Taking, dropping, returning and capturing a flag. */
#include <stdio.h>

#include "skirmish.h"

#define FLAG_REACH 1.4
#define DROPPED_SECONDS 15
#define CLOSE_SHAVE_HEALTH 25

/* `bot` may be NULL. */
static void hand_to(Skirmish *game, Flag *flag, Bot *bot) {
    const uint32_t carrier = bot ? bot->id : TRAILBACK_NOBODY;
    flag->carrier = bot;
    flag->returns_at = 0;
    trailback_describe(game->rec, flag->id, &(trailback_entity){.carried_by = &carrier});
    if (bot) trailback_camera_follow(game->rec, "broadcast", carrier);
}

void flag_send_home(Skirmish *game, Flag *flag) {
    if (flag_is_home(flag)) return;
    hand_to(game, flag, NULL);
    flag->at = flag->home;
    trailback_teleport(game->rec, flag->id, flag->at.x, flag->at.y, foundry_height(flag->at));
}

static void announce(Skirmish *game, const char *event, const char *icon, const Bot *bot, const char *verb,
                     const Team *team) {
    char caption[64];
    snprintf(caption, sizeof caption, "%s %s the %s flag", bot ? bot->name : "The clock", verb, team->label);
    trailback_event(game->rec, event, bot ? bot->id : TRAILBACK_NOBODY, team->flag.id,
                    &(trailback_event_info){.icon = icon, .caption = caption});
}

static void announce_capture(Skirmish *game, const Bot *bot, const Flag *flag) {
    char caption[64];
    if (bot->health <= CLOSE_SHAVE_HEALTH) {
        snprintf(caption, sizeof caption, "Capture, %.0f health left", bot->health);
    } else {
        snprintf(caption, sizeof caption, "Capture for %s", bot->team->label);
    }
    trailback_event(game->rec, "Capture", bot->id, flag->id,
                    &(trailback_event_info){.icon = "flag", .caption = caption, .key = 1});
}

static Bot *update_carried(Skirmish *game, Team *team) {
    Flag *flag = &team->flag;
    Bot *bot = flag->carrier;
    flag->at = bot->at;
    trailback_move(game->rec, flag->id, flag->at.x, flag->at.y, foundry_height(flag->at));
    if (bot->health == 0) {
        hand_to(game, flag, NULL);
        flag->returns_at = game->now + DROPPED_SECONDS;
        announce(game, "Flag dropped", "outlined_flag", bot, "dropped", team);
        return NULL;
    }
    /* A team scores only while its own flag is at home. */
    if (game->break_ends_at > 0 || !flag_is_home(&bot->team->flag)) return NULL;
    if (vec_distance(bot->at, bot->team->flag.home) > FLAG_REACH) return NULL;
    announce_capture(game, bot, flag);
    return bot;
}

Bot *flag_update(Skirmish *game, Team *team) {
    Flag *flag = &team->flag;
    if (flag->carrier) return update_carried(game, team);
    if (game->break_ends_at > 0) return NULL;
    Bot *finder = NULL;
    double nearest = FLAG_REACH;
    for (Bot *bot = game->bots; bot < game->bots + BOT_COUNT; bot++) {
        const double metres = vec_distance(bot->at, flag->at);
        if (bot->health == 0 || metres > nearest || (bot->team == team && flag_is_home(flag))) continue;
        nearest = metres;
        finder = bot;
    }
    if (finder && finder->team != team) {
        hand_to(game, flag, finder);
        announce(game, "Flag taken", "flag", finder, "took", team);
    } else if (finder || (flag->returns_at > 0 && game->now >= flag->returns_at)) {
        announce(game, "Flag returned", "undo", finder, "returned", team);
        flag_send_home(game, flag);
    }
    return NULL;
}
