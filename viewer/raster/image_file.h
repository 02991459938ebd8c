/* Writes a canvas as an image. */
#pragma once

#include <stdio.h>

#include "viewer/raster/canvas.h"

/* Beside `path`, then renamed into place. Gives up, leaving nothing, if the program is interrupted. A port
 * supplies it: in a browser the picture is downloaded under that name. */
bool image_save_png(const Canvas *canvas, const char *path, Problems *problems);
/* One binary PPM frame. False on a write error, with the reason in errno. */
bool image_write_ppm(const Canvas *canvas, FILE *file);
void image_row_to_rgb(const Canvas *canvas, int32_t y, uint8_t *rgb);
