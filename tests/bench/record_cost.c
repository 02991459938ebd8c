/* What recording 100 entities at 60 frames a second costs the game's thread.
 *
 *     record_cost trailback|cjson MINUTES positions|headings FILE
 *
 * Prints that thread's processor time in microseconds a frame, and the recorder's allocations after the first
 * minute. Both ways write the same samples, to three decimals. */
#include <cJSON.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <trailback.h>

#include "tests/support/random.h"

#define ENTITY_COUNT 100
#define FPS 60
#define FRAMES_A_SAMPLE 6
/* Worked out beforehand and then repeated, so that the game itself costs nothing. */
#define PREPARED_FRAMES 251

typedef struct {
    float x, y, z, heading;
} Stance;

typedef struct {
    Stance frames[PREPARED_FRAMES][ENTITY_COUNT];
    int64_t frame_count, allocations;
    bool with_headings;
    const char *path;
} Game;

static void prepare(Game *game) {
    Random random = {1};
    for (size_t id = 0; id < ENTITY_COUNT; id++) {
        const double x = random_between(&random, -500, 500), y = random_between(&random, -500, 500);
        const double z = random_between(&random, 0, 20), phase = random_between(&random, 0, 6);
        for (int32_t frame = 0; frame < PREPARED_FRAMES; frame++) {
            const double angle = phase + frame / 40.0;
            game->frames[frame][id] = (Stance){(float)(x + 4 * cos(angle)), (float)(y + 4 * sin(angle)),
                                               (float)(z + sin(angle)), (float)fmod(angle * 57.3, 360)};
        }
    }
}

static void *count_allocation(void *context, void *block, size_t size) {
    ((Game *)context)->allocations++;
    if (size > 0) return realloc(block, size);
    free(block);
    return NULL;
}

static bool record_with_trailback(Game *game, int64_t *late_allocations) {
    trailback_recorder *rec =
        trailback_open(game->path, &(trailback_options){.reallocate = count_allocation, .context = game});
    for (int64_t frame = 0; frame < game->frame_count; frame++) {
        const Stance *all = game->frames[frame % PREPARED_FRAMES];
        for (uint32_t id = 0; id < ENTITY_COUNT; id++) {
            trailback_move(rec, id, all[id].x, all[id].y, all[id].z);
            if (game->with_headings) trailback_face(rec, id, all[id].heading);
        }
        /* Off the samples' times, as a real clock is, so that every sample has to be interpolated. */
        trailback_tick(rec, frame > 0 ? (double)frame / FPS + 0.002 : 0);
        if (frame == 60 * FPS) game->allocations = 0;
    }
    *late_allocations = game->allocations;
    return trailback_close(rec, NULL) == 0;
}

static cJSON *build_sample(const Game *game, int64_t frame) {
    cJSON *record = cJSON_CreateObject();
    cJSON_AddNumberToObject(record, "t", (double)frame / FPS);
    cJSON_AddStringToObject(record, "type", "sample");
    cJSON *rows = cJSON_AddArrayToObject(record, "at");
    for (int32_t id = 0; id < ENTITY_COUNT; id++) {
        const Stance at = game->frames[frame % PREPARED_FRAMES][id];
        double row[] = {id, at.x, at.y, at.z, at.heading};
        for (size_t i = 1; i < 5; i++) row[i] = rint(row[i] * 1000) / 1000;
        cJSON_AddItemToArray(rows, cJSON_CreateDoubleArray(row, game->with_headings ? 5 : 4));
    }
    return record;
}

/* Builds and prints, and is not charged for any writing. */
static bool record_with_cjson(const Game *game) {
    for (int64_t frame = 0; frame < game->frame_count; frame += FRAMES_A_SAMPLE) {
        cJSON *record = build_sample(game, frame);
        char *line = cJSON_PrintUnformatted(record);
        cJSON_Delete(record);
        if (!line) return false;
        cJSON_free(line);
    }
    return true;
}

static double thread_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

int main(int argc, char **argv) {
    Game *game = argc == 5 ? calloc(1, sizeof *game) : NULL;
    if (!game) return 2;
    game->frame_count = strtol(argv[2], NULL, 10) * 60 * FPS;
    game->with_headings = strcmp(argv[3], "headings") == 0;
    game->path = argv[4];
    prepare(game);
    int64_t late_allocations = 0;
    const double started = thread_microseconds();
    const bool recorded = strcmp(argv[1], "cjson") == 0 ? record_with_cjson(game)
                                                        : record_with_trailback(game, &late_allocations);
    printf("%f %d\n", (thread_microseconds() - started) / (double)game->frame_count, (int)late_allocations);
    free(game);
    return !recorded;
}
