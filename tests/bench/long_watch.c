/* Writes a long match that is full of close calls: two teams of 32 roam among 5,000 walls and fight, and the
 * cuts go round 20 cameras that follow some of them. Usage: long_watch FILE MINUTES */
#include <stdio.h>
#include <stdlib.h>

#include "formats/base/geometry.h"
#include "formats/base/number.h"
#include "tests/support/random.h"

#define PLAYERS 64
#define WALLS 5000
#define CAMERAS 20
#define SIDE 300.0
#define STEP 0.4
#define SAMPLES_A_CUT 80

typedef struct {
    PlanePoint at;
    double heading_deg;
} Walker;

static PlanePoint anywhere(Random *random) {
    return (PlanePoint){random_between(random, 0, SIDE), random_between(random, 0, SIDE)};
}

static void write_header(FILE *file, Random *random) {
    fprintf(file,
            "{\"format\":\"trailback\",\"version\":1,\"unit\":\"m\",\"map\":{\"format\":\"trailback-map\","
            "\"version\":1,\"bounds\":[0,0,%g,%g],\"walls\":[",
            SIDE, SIDE);
    for (int32_t i = 0; i < WALLS; i++) {
        const PlanePoint from = anywhere(random), to = plane_step(from, 90.0 * random_below(random, 4), 3);
        fprintf(file, "%s{\"points\":[[%.2f,%.2f],[%.2f,%.2f]]}", i > 0 ? "," : "", from.a, from.b, to.a,
                to.b);
    }
    fputs("]},\"log\":[\n", file);
}

static void write_health(FILE *file, double t, int32_t id, int32_t health) {
    fprintf(file, "{\"t\":%.1f,\"type\":\"state\",\"id\":%d,\"name\":\"health\",\"value\":%d},\n", t, id,
            health);
}

static void write_cast(FILE *file) {
    for (int32_t i = 0; i < PLAYERS; i++) {
        fprintf(file, "{\"t\":0,\"type\":\"spawn\",\"id\":%d,\"name\":\"Player %d\",\"team\":\"%s\"},\n", i,
                i, i % 2 ? "red" : "blue");
        write_health(file, 0, i, 100);
    }
    for (int32_t i = 0; i < CAMERAS; i++)
        fprintf(file, "{\"t\":0,\"type\":\"camera\",\"id\":\"c%d\",\"follow\":%d,\"fov\":90,\"range\":40},\n",
                i, i);
}

static void write_sample(FILE *file, Random *random, double t, Walker *walkers) {
    fprintf(file, "{\"t\":%.1f,\"type\":\"sample\",\"at\":[", t);
    for (int32_t i = 0; i < PLAYERS; i++) {
        Walker *walker = &walkers[i];
        const bool is_outside = !box_contains((PlaneBox){{5, 5}, {SIDE - 5, SIDE - 5}}, walker->at);
        const double homeward = heading_turn(
            walker->heading_deg, degrees(atan2(SIDE / 2 - walker->at.b, SIDE / 2 - walker->at.a)));
        walker->heading_deg = heading_normalize(walker->heading_deg + random_between(random, -10, 10) +
                                                (is_outside ? homeward / 6 : 0));
        walker->at = plane_step(walker->at, walker->heading_deg, STEP);
        fprintf(file, "%s[%d,%s,%s,0,%s]", i > 0 ? "," : "", i, number_rounded(walker->at.a, 3).text,
                number_rounded(walker->at.b, 3).text, number_rounded(walker->heading_deg, 1).text);
    }
    fputs("]},\n", file);
}

int main(int argc, char **argv) {
    FILE *file = argc == 3 ? fopen(argv[1], "wb") : NULL;
    if (!file) return 1;
    const int32_t samples = (int32_t)strtol(argv[2], NULL, 10) * 600;
    Random random = {1};
    Walker walkers[PLAYERS];
    for (int32_t i = 0; i < PLAYERS; i++)
        walkers[i] = (Walker){anywhere(&random), random_below(&random, 360)};
    write_header(file, &random);
    write_cast(file);
    for (int32_t i = 0; i <= samples; i++) {
        const double t = i / 10.0;
        write_sample(file, &random, t, walkers);
        if (i % SAMPLES_A_CUT == 0)
            fprintf(file, "{\"t\":%.1f,\"type\":\"cut\",\"camera\":\"c%d\"},\n", t,
                    random_below(&random, CAMERAS));
        if (random_below(&random, 5) > 0) continue;
        const int32_t victim = random_below(&random, PLAYERS);
        fprintf(file, "{\"t\":%.1f,\"type\":\"event\",\"name\":\"Hit\",\"subject\":%d,\"object\":%d},\n", t,
                random_below(&random, PLAYERS), victim);
        write_health(file, t, victim, 1 + random_below(&random, 100));
    }
    fprintf(file, "{\"t\":%.1f,\"type\":\"end\"}\n]}\n", samples / 10.0);
    return fclose(file) != 0;
}
