#include "bot.h"

/* Indexes in ARTWORKS. */
static const int ORDERS[][ART_COUNT] = {{0, 1, 2}, {0, 1, 2}, {2, 1, 0}, {1, 2, 0}, {0, 2, 1}};
enum { ORDER_COUNT = sizeof ORDERS / sizeof *ORDERS };

void bot_init(Bot *bot, uint64_t seed) {
    *bot = (Bot){.dice = {~seed}, .camera = -1};
    bot->patience_seconds = dice_between(&bot->dice, 7, 20);
    bot->reaction_seconds = dice_between(&bot->dice, 0.4, 1.4);
    bot->brawling_range = dice_between(&bot->dice, 4, 9);
    bot->mingles_again_at = dice_between(&bot->dice, 2, 12);
    const int *order = ORDERS[dice_below(&bot->dice, ORDER_COUNT)];
    for (int i = 0; i < ART_COUNT; i++) bot->order[i] = order[i];
}

static Vec next_goal(const Bot *bot, const World *world) {
    for (int i = 0; i < ART_COUNT; i++) {
        const Body *work = &world->bodies[FIRST_ART + bot->order[i]];
        if (work->present) return work->place;
    }
    return MUSEUM_EXIT;
}

/* Takes a moment to notice a cut, as a player would, and then finds a way around the new view. */
static void plan(Bot *bot, const Game *game) {
    const World *world = &game->world;
    const Vec goal = next_goal(bot, world);
    bot->noticed_seconds = bot->camera == game->guard.camera ? 0 : bot->noticed_seconds + FRAME_SECONDS;
    if (bot->camera < 0 || bot->noticed_seconds > bot->reaction_seconds) {
        bot->camera = game->guard.camera;
        bot->waited_seconds = bot->replans_at = 0;
        terrain_survey(&bot->terrain, &CAMERAS[bot->camera].cone);
    }
    if (world_seconds(world) < bot->replans_at && vec_distance(goal, bot->goal) == 0) return;
    bot->goal = goal;
    bot->replans_at = world_seconds(world) + 3;
    route_plan(&bot->route, &bot->terrain, world->bodies[THIEF].place, goal);
}

/* Leaves the route for this frame. It is planned afresh from wherever that ends. */
static Input detour(Bot *bot, const Game *game, Vec way, bool run) {
    bot->replans_at = fmin(bot->replans_at, world_seconds(&game->world) + 0.5);
    return (Input){.move = way, .run = run};
}

/* The direction of the nearest spot out of the camera's view. */
static Vec way_out_of_view(const Cone *view, Vec place) {
    for (int metres = 1; metres < 12; metres++) {
        for (int heading_deg = 0; heading_deg < 360; heading_deg += 20) {
            const Vec spot = vec_add(place, vec_polar(heading_deg, metres));
            if (!museum_in_view(view, spot) && museum_is_clear(place, spot)) return vec_toward(place, spot);
        }
    }
    return (Vec){0, 0};
}

/* A step aside from the projectiles that are flying this way, or 0 if none is. */
static Vec sidestep(const Game *game) {
    const Body *thief = &game->world.bodies[THIEF];
    for (int slot = 0; slot < PROJECTILE_COUNT; slot++) {
        const Body *shot = &game->world.bodies[FIRST_PROJECTILE + slot];
        if (!shot->present || game->projectiles.slots[slot].phase != PHASE_COAST) continue;
        const Vec along = vec_unit(shot->velocity), offset = vec_sub(thief->place, shot->place);
        const double ahead = vec_dot(along, offset), aside = vec_cross(along, offset);
        if (ahead < 0 || ahead > 4 || fabs(aside) > 0.9) continue;
        const double drift = aside + 0.2 * vec_cross(along, thief->velocity);
        return vec_scale(vec_left(along), drift < 0 ? -1 : 1);
    }
    return (Vec){0, 0};
}

static Input fight_or_flee(Bot *bot, const Game *game, Vec way) {
    const World *world = &game->world;
    const Vec place = world->bodies[THIEF].place, sentry = world->bodies[SENTRY].place;
    const double distance = vec_distance(place, sentry), now = world_seconds(world);
    if (distance < bot->brawling_range && museum_is_clear(place, sentry)) {
        Input input =
            detour(bot, game, vec_scale(vec_toward(place, sentry), clamped(distance - 1.2, 0, 1)), true);
        input.attack = distance < STRIKE_REACH && dice_chance(&bot->dice, 0.12);
        return input;
    }
    Input input = {.move = way, .run = true};
    if (bot->hunted_seconds > 2 + 2 * bot->reaction_seconds && !world->bodies[SMOKE].present) {
        input.decoy = now >= game->decoy.ready_at;
        input.smoke = !input.decoy && !world->bodies[DECOY].present;
    }
    return input;
}

/* Now and then it falls in beside a visitor for a while. */
static bool wants_company(Bot *bot, const World *world, EntityId visitor) {
    const double now = world_seconds(world);
    const Vec place = world->bodies[THIEF].place, company = world->bodies[visitor].place;
    if (vec_distance(place, company) > 5 || !museum_is_clear(place, company)) return false;
    if (museum_in_view(&CAMERAS[bot->camera].cone, company)) {
        bot->mingles_until = 0;
    } else if (now >= bot->mingles_again_at) {
        bot->mingles_until = now + dice_between(&bot->dice, 4, 8);
        bot->mingles_again_at = now + dice_between(&bot->dice, 25, 45);
    }
    return now < bot->mingles_until;
}

static bool leads_into_view(const Route *route, const Cone *view) {
    for (int i = route->next; i < route->count && i <= route->next + 1; i++)
        if (museum_in_view(view, route->points[i])) return true;
    return false;
}

static Input sneak(Bot *bot, const Game *game, Vec way) {
    const World *world = &game->world;
    const Vec place = world->bodies[THIEF].place;
    const Cone *view = &CAMERAS[bot->camera].cone;
    const bool patient = bot->waited_seconds < bot->patience_seconds;
    if (smoke_lets_see(world, view, THIEF)) {
        bot->mingles_until = 0;
        const bool at_the_art = vec_distance(place, bot->goal) < 4 && game->art.stolen < ART_COUNT;
        if (at_the_art && world_seconds(world) >= game->smoke.ready_at)
            return (Input){.move = way, .smoke = true};
        if (!patient || !museum_in_view(view, bot->goal)) return (Input){.move = way, .run = true};
        bot->retreat = way_out_of_view(view, place);
        bot->retreats_until = world_seconds(world) + 0.35;
    }
    if (world_seconds(world) < bot->retreats_until) return detour(bot, game, bot->retreat, true);
    if (patient && !museum_in_view(view, place) && leads_into_view(&bot->route, view)) {
        bot->waited_seconds += FRAME_SECONDS;
        return (Input){0};
    }
    const EntityId visitor = crowd_nearest(world, place);
    if (art_within_reach(world) == NOBODY && wants_company(bot, world, visitor)) {
        const Vec company = world->bodies[visitor].place;
        const double pace = clamped(vec_distance(place, company) - 1.2, 0, 1);
        return detour(bot, game, vec_scale(vec_toward(place, company), pace), false);
    }
    const bool hurried =
        game->rules.time_limit - world_seconds(world) < 30 || sentry_is_stunned(&game->sentry);
    const Vec sway = vec_scale(vec_left(way), 0.3 * sin(0.9 * world_seconds(world) + bot->patience_seconds));
    const Vec stroll = vec_add(vec_add(way, sway), vec_scale(crowd_elbow_room(world, THIEF), 0.4));
    return (Input){.move = stroll, .run = hurried};
}

Input bot_decide(Bot *bot, const Game *game) {
    plan(bot, game);
    const Vec way = route_follow(&bot->route, game->world.bodies[THIEF].place);
    const bool hunted = game->sensor.target == THIEF && !sentry_is_stunned(&game->sentry);
    bot->hunted_seconds = hunted ? bot->hunted_seconds + FRAME_SECONDS : 0;
    const Vec dodge = sidestep(game);
    if (vec_length(dodge) > 0 && game->thief.combo.state == COMBO_IDLE) return detour(bot, game, dodge, true);
    return bot->hunted_seconds > bot->reaction_seconds ? fight_or_flee(bot, game, way)
                                                       : sneak(bot, game, way);
}
