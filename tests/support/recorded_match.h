/* A short match that makes every kind of call, for the tests that make things fail around it. */
#pragma once

#include <string.h>
#include <trailback.h>

/* Fixed, so that every run of the match spells the same bytes. */
#define FIXED_HEADER .id = "fixed", .started = ""

static inline void play_frame(trailback_recorder *rec, uint32_t frame, uint32_t crowd) {
    char long_name[1001];
    memset(long_name, 'n', sizeof long_name - 1);
    long_name[sizeof long_name - 1] = '\0';
    for (uint32_t id = 0; id < crowd; id++) {
        if (frame == 0) trailback_spawn(rec, id, &(trailback_entity){.name = id % 2 ? long_name : "Guard"});
        trailback_move(rec, id, frame % 1000, id, 0);
        trailback_face(rec, id, frame % 360);
    }
    trailback_move(rec, 1000 + frame, 0, 0, 0);
    trailback_despawn(rec, 1000 + frame - frame % 2 * 3);
    trailback_despawn(rec, 1000 + frame - 4);
    trailback_state_number(rec, 0, "health", frame % 100);
    trailback_teleport(rec, 1, frame % 7, 0, 0);
    const trailback_field data[] = {{.name = "weapon", .text = "dart"}};
    trailback_event(rec, "Hit", 0, 1, &(trailback_event_info){.data = data, .data_count = 1});
    trailback_camera(rec, "hall", &(trailback_camera_info){.name = "Hall", .fov = 60});
    trailback_cut(rec, "hall");
    trailback_team(rec, "red", &(trailback_team_info){.label = long_name + frame % 2});
    trailback_describe(rec, 0, &(trailback_entity){.icon = long_name + frame % 2, .carried_by = &crowd});
    trailback_kill(rec, 0, 1, long_name);
    trailback_die(rec, 1000 + frame - 5);
    trailback_score(rec, "red", frame);
    trailback_stat(rec, 0, long_name, frame);
    trailback_round(rec, long_name);
    trailback_round_end(rec, "red");
    trailback_winner(rec, "red");
    const trailback_point corners[] = {{.x = frame % 3}, {.y = 4}, {.x = 4, .y = 4}};
    trailback_shape(rec, "zone", corners, frame % 4, &(trailback_shape_info){.name = "Zone", .radius = 2});
    trailback_shape(rec, NULL, corners, 2, &(trailback_shape_info){.seconds = 0.2});
    trailback_wall(rec, corners, 2);
    trailback_area(rec, long_name, corners, 3);
    trailback_mesh(rec, (const float[]){0, 0, 0, 4, 0, 0, 0, 4, (float)(frame % 3)}, 3,
                   (const uint32_t[]){0, 1, 2}, 3);
    trailback_tick(rec, frame / 20.0);
}

/* Returns what close does. */
static inline int32_t play_match(const char *path, const trailback_options *options) {
    trailback_recorder *rec = trailback_open(path, options);
    for (uint32_t frame = 0; frame < 12; frame++) {
        play_frame(rec, frame, 70);
        if (frame == 4) trailback_flush(rec);
        if (frame == 7) trailback_pause(rec);
        trailback_resume(rec);
    }
    return trailback_close(rec, "Done");
}
