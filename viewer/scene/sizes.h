/* How large entities are drawn. It follows from the room that each has on screen, by the mean number present
 * over the match, so that sizes hold still while entities come and go. */
#pragma once

#include "viewer/scene/scene.h"

typedef struct {
    double player_px;           /* the radius of a player's disc */
    double player_scale, scale; /* pixels to a point, for players' trails and for all of the other kinds */
    double icon_px;             /* the side of an object's icon; 0 if there is no room for icons */
    double object_spacing;      /* points between objects, were they spread evenly */
    double plain_object_opacity;
    bool shows_health, shows_player_icons;
} Sizes;

Sizes sizes_of(const Scene *scene, const Lens *lens);
