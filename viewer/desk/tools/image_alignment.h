/* Places a bare image in the world by matching two of its points with where they belong. */
#ifndef VIEWER_DESK_TOOLS_IMAGE_ALIGNMENT_H
#define VIEWER_DESK_TOOLS_IMAGE_ALIGNMENT_H

#include "viewer/player/viewing.h"

#define ALIGNMENT_CLICKS 4

/* A zeroed one is not under way. */
typedef struct {
    bool is_active;
    size_t click_count;
    PlanePoint clicks[ALIGNMENT_CLICKS]; /* on the image, in the world, on the image, in the world */
    PlaneBox bounds_before;
    TrailMode trail_before;
} ImageAlignment;

/* False, reported, unless the map is a bare image. */
bool image_alignment_start(ImageAlignment *alignment, Viewing *viewing, Problems *problems);
/* After the last click the image moves. Points that give no placement are reported, and it starts again. */
void image_alignment_click(ImageAlignment *alignment, Viewing *viewing, PlanePoint at, Problems *problems);
/* Writes IMAGE.map.json, once the image has moved. */
void image_alignment_save(ImageAlignment *alignment, Viewing *viewing, Problems *problems);
void image_alignment_cancel(ImageAlignment *alignment, Viewing *viewing);
const char *image_alignment_prompt(const ImageAlignment *alignment);

#endif
