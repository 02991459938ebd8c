/* The works of art. The thief lifts one by staying beside it. */
#ifndef HEIST_ART_H
#define HEIST_ART_H

#include "world.h"

#define ART_REACH 1.6
enum { STEAL_FRAMES = 4 * FRAMES_PER_SECOND };

typedef struct {
    const char *name;
    Vec place;
} Artwork;

extern const Artwork ARTWORKS[ART_COUNT];

typedef struct {
    int stolen;
    int frames_at_work;
} Art;

void art_init(Art *art, World *world);
void art_update(Art *art, World *world);
/* The work that the thief can touch, or NOBODY. */
EntityId art_within_reach(const World *world);

#endif
