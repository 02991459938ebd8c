#include "tests/support/wanderers.h"

#include <string.h>

#include "tests/support/random.h"

/* Four pixels a sample when the museum fills 1920x1080. */
#define STEP 0.143

static void require(bool succeeded) {
    if (!succeeded) abort();
}

static void finish(Viewing *viewing, Problems *problems) {
    require(close_calls_update(&viewing->calls, &viewing->match, (Progress){0}));
    map_assets_open(&viewing->assets, &viewing->match, problems);
    require(story_build(&viewing->story, &viewing->match.replay));
    viewing->playback = playback_start(viewing->match.replay.duration);
    viewing->view = view_default();
    viewing_touch(viewing);
}

static Coordinates anywhere(Random *random) {
    return (Coordinates){{round(random_between(random, 2, 58)), round(random_between(random, 2, 34))}, 3};
}

static void wander(Random *random, SampleRow *row) {
    const PlanePoint at = {row->pos.values[0], row->pos.values[1]};
    const bool is_near_edge = !box_contains((PlaneBox){{1.5, 1.5}, {58.5, 34.5}}, at);
    const double homeward = heading_turn(row->heading_deg, degrees(atan2(18 - at.b, 30 - at.a)));
    row->heading_deg = round(heading_normalize(row->heading_deg + random_between(random, -14, 14) +
                                               (is_near_edge ? homeward / 8 : 0)));
    const PlanePoint next = plane_step(at, row->heading_deg, STEP);
    row->pos = (Coordinates){{round(next.a * 1000) / 1000, round(next.b * 1000) / 1000}, 3};
}

static Record incident(Random *random, Millis t, SampleRow *row, int32_t players) {
    static const char *const CAMERAS[] = {"lobby", "hall", "vault", NULL, "unknown"}, *const WORDS[] = {
                                                                                          "Hit", "Run",
                                                                                          "Attack2"};
    const char *word = WORDS[random_below(random, 3)];
    const Value values[] = {{VALUE_TEXT, .text = word}, {VALUE_NUMBER, .number = random_below(random, 100)}};
    const int32_t choice = random_below(random, 8);
    switch (choice) {
    case 0: return (Record){t, RECORD_CUT, .cut_camera = CAMERAS[random_below(random, 5)]};
    case 1: return (Record){t, RECORD_DESPAWN, .despawn = {.id = row->id}};
    case 2:
        row->pos = anywhere(random);
        return (Record){t, RECORD_TELEPORT, .teleport = {.id = row->id, .pos = row->pos}};
    case 3:
    case 4:
        return (Record){t, RECORD_STATE,
                        .state = {row->id, choice == 3 ? "action" : "health", values[choice - 3]}};
    default:
        return (Record){
            t, RECORD_EVENT,
            .event = {word, row->id, (EntityId)random_below(random, players), .key = choice == 5}};
    }
}

static void set_health(ReplayBuilder *builder, Millis t, EntityId id, double health) {
    const Value value = {VALUE_NUMBER, .number = health};
    require(replay_add(builder, &(Record){t, RECORD_STATE, .state = {id, "health", value}}));
}

static void fight(ReplayBuilder *builder, Random *random, Millis t, int32_t players) {
    for (int32_t i = 0; t == 0 && i < players; i++) set_health(builder, t, (EntityId)i, 100);
    const EntityId victim = (EntityId)random_below(random, players);
    const EventRecord hit = {"Hit", (EntityId)random_below(random, players), victim, .icon = "bolt"};
    require(replay_add(builder, &(Record){t, RECORD_EVENT, .event = hit}));
    set_health(builder, t, victim, 1 + random_below(random, 99));
}

/* All fly on, and a tenth give way to new ones. */
static void shoot(ReplayBuilder *builder, Random *random, Millis t, Wanderers wanderers, SampleRow *shots) {
    const int32_t each_time = wanderers.shots / 10, fired = (int32_t)(t / 100) * each_time;
    for (int32_t i = fired; i < fired + each_time; i++) {
        SampleRow *shot = &shots[i % wanderers.shots];
        if (i >= wanderers.shots)
            require(replay_add(builder, &(Record){t, RECORD_DESPAWN, .despawn = {.id = shot->id}}));
        *shot =
            (SampleRow){(EntityId)(wanderers.players + i), true, anywhere(random), random_below(random, 360)};
        const Description description = {.kind = KIND_PROJECTILE, .owner = NOBODY};
        require(replay_add(
            builder, &(Record){t, RECORD_SPAWN, .spawn = {.id = shot->id, .description = description}}));
    }
    const int32_t flying = fired + each_time < wanderers.shots ? fired + each_time : wanderers.shots;
    for (int32_t i = 0; i < flying; i++) wander(random, &shots[i]);
    require(
        replay_add(builder, &(Record){t, RECORD_SAMPLE, .sample = {.rows = shots, .count = (size_t)flying}}));
}

void wanderers_open(Viewing *viewing, Wanderers wanderers) {
    static const char *const TEAMS[] = {"north", "south"}, *const ICONS[] = {"shield", "bolt", "healing"};
    Problems problems = {0};
    Random random = {wanderers.seed};
    *viewing = (Viewing){0};
    ReplayBuilder builder = {.replay = &viewing->match.replay, .problems = &problems};
    SampleRow *rows = calloc((size_t)wanderers.players + (size_t)wanderers.shots, sizeof *rows);
    require(rows && replay_begin(&builder, &(ReplayHeader){.map = wanderers.map ? wanderers.map : "museum"}));
    for (int32_t i = 0; i < wanderers.players; i++) {
        char name[24];
        text_format(name, sizeof name, "Player %d", i);
        rows[i] = (SampleRow){(EntityId)i, true, anywhere(&random), random_below(&random, 360)};
        const Description description = {
            name, TEAMS[i % 2], .icon = wanderers.in_combat ? ICONS[i % 3] : NULL,
            .kind = wanderers.eventful ? KIND_PLAYER + i / 2 % 4 : KIND_PLAYER, .owner = NOBODY};
        require(replay_add(
            &builder, &(Record){0, RECORD_SPAWN, .spawn = {.id = (EntityId)i, .description = description}}));
    }
    for (Millis t = 0; t <= wanderers.duration; t += 100) {
        for (int32_t i = 0; i < wanderers.players; i++) wander(&random, &rows[i]);
        require(
            replay_add(&builder, &(Record){t, RECORD_SAMPLE,
                                           .sample = {.rows = rows, .count = (size_t)wanderers.players}}));
        if (wanderers.in_combat) fight(&builder, &random, t, wanderers.players);
        if (wanderers.shots > 0) shoot(&builder, &random, t, wanderers, rows + wanderers.players);
        if (!wanderers.eventful || t == wanderers.duration || random_below(&random, 3) > 0) continue;
        const Millis when = t + 1 + random_below(&random, 99);
        const Record record =
            incident(&random, when, &rows[random_below(&random, wanderers.players)], wanderers.players);
        require(replay_add(&builder, &record));
    }
    free(rows);
    require(match_prepare(&viewing->match, &problems));
    finish(viewing, &problems);
}

void viewing_open_text(Viewing *viewing, const char *replay) {
    Problems problems = {0};
    Source *source = source_open_memory("test.json", replay, strlen(replay), &problems);
    *viewing = (Viewing){0};
    require(source && match_open_source(&viewing->match, source, &(MatchOptions){0}, &problems));
    source_close(source);
    finish(viewing, &problems);
}
