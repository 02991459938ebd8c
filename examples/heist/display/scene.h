/* The museum and everybody in it, as the player sees them. */
#ifndef HEIST_SCENE_H
#define HEIST_SCENE_H

#include "../game.h"
#include "paint.h"

/* These two are too slow for every frame, so keep their pictures. */
void scene_draw_building(const Paint *paint);
void scene_draw_active_camera(const Paint *paint, int camera);

void scene_draw_action(const Paint *paint, const Game *game);

#endif
