/* Capture the flag, four against four. A capture wins the round, and three rounds win the match. Each rule
 * tells the recorder what it did, where it does it. */
#ifndef SKIRMISH_H
#define SKIRMISH_H

#include <trailback.h>

#include "../common/dice.h"
#include "foundry.h"

#define FRAME_SECONDS (1.0 / 30)
#define TEAM_SIZE 4
#define BOT_COUNT (2 * TEAM_SIZE)
#define MEDKIT_COUNT 4
#define MOST_SHOTS 32

/* Ids in the replay. */
enum { FIRST_BOT_ID = 1, FIRST_FLAG_ID = 11, FIRST_MEDKIT_ID = 21, FIRST_SHOT_ID = 101 };

typedef struct {
    const char *name;
    const char *shot_color; /* of its projectile; NULL if it hits at once */
    double damage, reload_seconds, range;
    double accuracy;          /* if it hits at once */
    double shot_speed, blast; /* otherwise */
} Weapon;

typedef struct {
    const char *icon;
    double full_health, speed;
    double homeliness; /* the chance that it spends a life defending */
    double slyness;    /* the chance that it takes an outer lane */
    bool heals;
    Weapon weapon;
} Role;

/* A way from one base to the other. */
typedef struct {
    double side; /* of the base that it leads to; 0 until one is chosen */
    Vec stops[3];
    int passed;
} Lane;

typedef struct Team Team;

typedef struct Bot {
    uint32_t id;
    const char *name;
    const Role *role;
    Team *team;
    int kills, deaths, captures;

    double health; /* 0 while it waits to respawn */
    double respawn_at, reloaded_at;
    Vec at, velocity;
    double heading_deg;

    double defends_until;
    Vec post; /* where it stands while it defends */
    Lane lane;
    Vec next;    /* where it is heading now */
    double sway; /* to the left, as a share of its speed */
    struct Bot *target;
} Bot;

typedef struct {
    uint32_t id;
    Vec home, at;
    Bot *carrier;
    double returns_at; /* 0 unless it lies where it was dropped */
} Flag;

struct Team {
    const char *name, *label, *color;
    double side; /* -1 in the west, 1 in the east */
    Team *enemy;
    Flag flag;
    int score;
};

typedef struct {
    Bot *owner; /* NULL in a free slot */
    Vec at, velocity;
    double bursts_at;
} Shot;

typedef struct {
    Vec at;
    double back_at; /* 0 while it is there */
} Medkit;

typedef struct {
    const Team *team; /* whose progress it is; NULL at 0 */
    double progress;  /* at 1 the team holds it */
} Pump;

typedef struct {
    Vec at;
    double clears_at;
} Smoke;

typedef struct {
    trailback_recorder *rec;
    Dice dice;
    Routes routes;
    int64_t frame;
    double now;
    int round;
    double round_began_at;
    double break_ends_at; /* 0 during a round */
    bool is_over;
    Team teams[2];
    Bot bots[BOT_COUNT];
    Shot shots[MOST_SHOTS];
    Medkit medkits[MEDKIT_COUNT];
    Pump pump;
    Smoke smokes[2];      /* each team's latest */
    bool is_door_shut[2]; /* west, then east */
} Skirmish;

static inline bool flag_is_home(const Flag *flag) {
    return !flag->carrier && flag->returns_at == 0;
}

/* match.c */
void match_start(Skirmish *game, trailback_recorder *rec, uint64_t seed);
void match_update(Skirmish *game);
/* NULL while the score is level. */
const Team *match_leader(const Skirmish *game);

/* flags.c */
void flag_send_home(Skirmish *game, Flag *flag);
/* Returns the bot that has captured the team's flag in this frame, or NULL. */
Bot *flag_update(Skirmish *game, Team *team);

/* zones.c */
void zones_update(Skirmish *game);
/* Whether no wall, smoke or shut door is in the way. */
bool zones_let_see(const Skirmish *game, Vec from, Vec to);

/* bot.c */
void bot_spawn(Skirmish *game, Bot *bot);
void bot_update(Skirmish *game, Bot *bot);

/* combat.c */
void combat_update(Skirmish *game);

#endif
