/* The names beside sprites, in the order of their claim on the room. */
#pragma once

#include "viewer/raster/labels.h"
#include "viewer/scene/scene.h"

/* Keeps every label off the players, and off objects where it has the choice. */
void sprites_reserve(const Sprites *sprites, Labels *labels);
/* Rings and names the selection, and whatever is pointed at. Then names as many players as find room. */
void sprites_name_players(const Sprites *sprites, Labels *labels, const Scene *scene, const Lens *lens);
/* Only if objects lie well apart. */
void sprites_name_objects(const Sprites *sprites, Labels *labels, const Scene *scene, const Lens *lens);
