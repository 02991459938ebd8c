#include "recording.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define SEPARATORS "/\\"
#else
#include <sys/stat.h>
#define SEPARATORS "/"
#endif

/* The bus events that become replay events. `amount` names the number that goes with one. */
static const struct {
    const char *name, *amount, *icon, *caption;
    bool highlight;
} EVENTS[EVENT_TYPE_COUNT] = {
    [EVENT_TARGET_LOCK] = {.name = "TargetLock"},
    [EVENT_TARGET_LOST] = {.name = "TargetLost"},
    [EVENT_TARGET_IN_RANGE] = {.name = "TargetInRange"},
    [EVENT_TARGET_OUT_OF_RANGE] = {.name = "TargetOutOfRange"},
    [EVENT_ATTACK] = {.name = "Attack"},
    [EVENT_HIT] = {.name = "Hit", .amount = "damage", .icon = "gps_fixed"},
    [EVENT_STRIKE] = {.name = "Strike", .amount = "blow", .icon = "flash_on"},
    [EVENT_COMBO] = {.name = "Combo",
                     .amount = "blow",
                     .icon = "flash_on",
                     .caption = "Sentry stunned",
                     .highlight = true},
    [EVENT_SMOKE] = {.name = "Smoke", .highlight = true, .icon = "cloud"},
    [EVENT_DECOY] = {.name = "Decoy", .highlight = true, .icon = "directions_run"},
    [EVENT_STEAL] = {.name = "Steal", .icon = "work", .highlight = true},
    [EVENT_ALERT] = {.name = "Alert", .icon = "warning"},
    [EVENT_ESCAPE] = {.name = "Escape", .icon = "exit_to_app", .highlight = true},
    [EVENT_CAUGHT] = {.name = "Caught", .icon = "lock", .highlight = true},
};

static const uint32_t BY_THIEF = THIEF, BY_SENTRY = SENTRY;

/* A row serves the ids from its own up to the next row's. */
static const struct {
    EntityId first;
    trailback_entity entity;
} CAST[] = {
    {THIEF,
     {.name = "Thief",
      .team = "thieves",
      .color = "#ff9f43",
      .kind = TRAILBACK_KIND_PLAYER,
      .icon = "person",
      .max_health = FULL_HEALTH}},
    {SENTRY,
     {.name = "Sentry",
      .team = "security",
      .color = "#56b4e9",
      .kind = TRAILBACK_KIND_PLAYER,
      .icon = "security"}},
    {DECOY,
     {.name = "Decoy",
      .team = "thieves",
      .color = "#ffd3a1",
      .icon = "directions_run",
      .kind = TRAILBACK_KIND_NPC,
      .owner = &BY_THIEF}},
    {FIRST_ART, {.color = "#3ddc97", .kind = TRAILBACK_KIND_OBJECT}},
    {FIRST_VISITOR, {.name = "Visitor", .kind = TRAILBACK_KIND_NPC}},
    {FIRST_PROJECTILE,
     {.name = "Projectile", .color = "#ff5c6c", .kind = TRAILBACK_KIND_PROJECTILE, .owner = &BY_SENTRY}},
};

static const char *const ART_ICONS[ART_COUNT] = {"pets", "portrait", "star"};

static void record_place(const Recording *recording, EntityId id) {
    const Body *body = &recording->world->bodies[id];
    const bool has_a_front = id < FIRST_ART || id >= FIRST_VISITOR;
    trailback_move(recording->recorder, id, body->place.x, body->place.y, 0);
    if (has_a_front) trailback_face(recording->recorder, id, body->heading_deg);
}

/* The game has it as a body, but in the replay it is a shape, so that it hides what is behind it. */
static void record_smoke(const Recording *recording) {
    const Body *cloud = &recording->world->bodies[SMOKE];
    trailback_shape(recording->recorder, "smoke",
                    &(trailback_point){.x = cloud->place.x, .y = cloud->place.y}, cloud->present ? 1 : 0,
                    &(trailback_shape_info){
                        .color = "#aab4c2", .icon = "cloud", .radius = SMOKE_RADIUS, .blocks_sight = 1});
}

static void record_spawn(const Recording *recording, EntityId id) {
    size_t row = sizeof CAST / sizeof *CAST - 1;
    while (CAST[row].first > id) row--;
    trailback_entity entity = CAST[row].entity;
    if (CAST[row].first == FIRST_ART) {
        entity.name = ARTWORKS[id - FIRST_ART].name;
        entity.icon = ART_ICONS[id - FIRST_ART];
    }
    trailback_spawn(recording->recorder, id, &entity);
}

static uint32_t replay_id(EntityId id) {
    return id == NOBODY ? TRAILBACK_NOBODY : id;
}

static void record_event(trailback_recorder *recorder, const Event *event) {
    const trailback_field amount = {.name = EVENTS[event->type].amount, .number = event->amount};
    const trailback_event_info info = {.key = EVENTS[event->type].highlight,
                                       .data = &amount,
                                       .data_count = amount.name ? 1 : 0,
                                       .icon = EVENTS[event->type].icon,
                                       .caption = EVENTS[event->type].caption};

    trailback_event(recorder, EVENTS[event->type].name, replay_id(event->subject), replay_id(event->object),
                    &info);
}

/* What the end card shows. */
static void keep_figures(Recording *recording, EventType type) {
    recording->loot += type == EVENT_STEAL;
    recording->thief_hits += type == EVENT_STRIKE || type == EVENT_COMBO;
    recording->sentry_hits += type == EVENT_HIT;
    if (type == EVENT_ESCAPE) trailback_winner(recording->recorder, "thieves");
    if (type == EVENT_CAUGHT) trailback_winner(recording->recorder, "security");
}

static void hear(void *context, const Event *event) {
    Recording *recording = context;
    keep_figures(recording, event->type);
    trailback_recorder *recorder = recording->recorder;
    const EntityId id = event->subject;
    if (id == SMOKE) return;
    switch (event->type) {
    case EVENT_SPAWN: record_spawn(recording, id); break;
    case EVENT_DESPAWN:
        record_place(recording, id);
        trailback_despawn(recorder, id);
        break;
    case EVENT_CUT: trailback_cut(recorder, event->text); break;
    case EVENT_ACTION: trailback_state(recorder, id, "action", event->text); break;
    case EVENT_PHASE: trailback_state(recorder, id, "phase", event->text); break;
    case EVENT_HEALTH: trailback_state_number(recorder, id, "health", event->amount); break;
    case EVENT_SUSPICION: trailback_state_number(recorder, id, "suspicion", event->amount); break;
    default: record_event(recorder, event); break;
    }
}

static void make_folder(const char *folder) {
#ifdef _WIN32
    wchar_t wide[PATH_SIZE];
    if (MultiByteToWideChar(CP_UTF8, 0, folder, -1, wide, PATH_SIZE)) CreateDirectoryW(wide, NULL);
#else
    mkdir(folder, 0777);
#endif
}

/* If this fails, the recorder says why. */
static void make_folders(const char *path) {
    char folder[PATH_SIZE];
    for (const char *slash = strpbrk(path, SEPARATORS); slash; slash = strpbrk(slash + 1, SEPARATORS)) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        make_folder(folder);
    }
}

bool recording_open(Recording *recording, Game *game, const char *path) {
    char seed[32], stop_tracking[32];
    snprintf(seed, sizeof seed, "%" PRIu64, game->rules.seed);
    snprintf(stop_tracking, sizeof stop_tracking, "%.15g", game->rules.stop_tracking);
    const trailback_tag tags[] = {{.name = "seed", .value = seed},
                                  {.name = "stop_tracking", .value = stop_tracking}};
    const trailback_options options = {
        .title = GAME_TITLE, .map = "museum", .unit = "m", .tags = tags, .tag_count = 2};

    if (strchr(SEPARATORS, path[strlen(path) - 1])) make_folders(path);
    *recording = (Recording){.recorder = trailback_open(path, &options), .world = &game->world};
    if (!recording->recorder || trailback_error(recording->recorder)) {
        fprintf(stderr, "heist: %s\n",
                recording->recorder ? trailback_error_message(recording->recorder) : "out of memory");
        trailback_close(recording->recorder, NULL);
        return false;
    }
    snprintf(recording->path, sizeof recording->path, "%s", trailback_path(recording->recorder));
    trailback_team(recording->recorder, "thieves",
                   &(trailback_team_info){.label = "Thief", .color = "#ff9f43"});
    trailback_team(recording->recorder, "security",
                   &(trailback_team_info){.label = "Security", .color = "#56b4e9"});
    world_listen(recording->world, ON_EVERYTHING, hear, recording);
    return true;
}

void recording_frame(Recording *recording) {
    for (EntityId id = THIEF; id < ENTITY_LIMIT; id++)
        if (id != SMOKE && recording->world->bodies[id].present) record_place(recording, id);
    record_smoke(recording);
    trailback_stat(recording->recorder, THIEF, "Loot", recording->loot);
    trailback_stat(recording->recorder, THIEF, "Hits", recording->thief_hits);
    trailback_stat(recording->recorder, SENTRY, "Hits", recording->sentry_hits);
    trailback_tick(recording->recorder, world_seconds(recording->world));
}

void recording_pause(Recording *recording) {
    trailback_pause(recording->recorder);
}

void recording_resume(Recording *recording) {
    trailback_resume(recording->recorder);
    /* The first tick after a pause stands for the moment of the pause. This game's clock stood still, so
     * that is the frozen frame and not the next one. */
    trailback_tick(recording->recorder, world_seconds(recording->world));
}

void recording_close(Recording *recording, const char *result) {
    if (!recording->recorder) return;
    bus_unsubscribe(&recording->world->bus, hear, recording);
    const int32_t code = trailback_close(recording->recorder, result);
    recording->recorder = NULL;
    recording->failed = code != TRAILBACK_OK;
    if (recording->failed) fprintf(stderr, "heist: %s: %s\n", recording->path, trailback_strerror(code));
}
