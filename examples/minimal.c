/* Records half a minute of a chase. Watch it with `trailback chase.json`. */
#include <math.h>
#include <stdio.h>
#include <trailback.h>

int main(void) {
    trailback_recorder *rec = trailback_open("chase.json", &(trailback_options){.title = "The chase"});
    trailback_spawn(rec, 1, &(trailback_entity){.name = "Thief", .team = "thieves"});
    trailback_spawn(rec, 2, &(trailback_entity){.name = "Guard", .team = "security"});
    trailback_camera(rec, "door", &(trailback_camera_info){.name = "Door", .fov = 70, .range = 25});
    trailback_camera_place(rec, "door", -22, 0, 0, 0);
    for (int frame = 0; frame <= 30 * 60; frame++) {
        const double now = frame / 60.0;
        trailback_move(rec, 1, 20 * sin(now / 4), 10 * sin(now / 2), 0);
        trailback_move(rec, 2, 15 * cos(now / 3), 12 * sin(now / 3), 0);
        if (frame == 15 * 60) trailback_cut(rec, "door");
        if (frame == 18 * 60) trailback_event(rec, "Spotted", 2, 1, NULL);
        trailback_tick(rec, now); /* the last call of each frame */
    }
    const int code = trailback_close(rec, "Thief escaped");
    if (code != 0) fprintf(stderr, "chase.json: %s\n", trailback_strerror(code));
    return code != 0;
}
