/* The browser sets the text, with its own shaping and its own fonts for what Inter lacks. */
#include "viewer/raster/typesetter.h"

#include <stdlib.h>

#include "formats/platform/web/browser.h"

int32_t FROM_BROWSER(text_width)(const char *line, int32_t size_px, FontWeight weight);
/* Fills `ink`, with the line starting at `left`. */
void FROM_BROWSER(text_draw)(const char *line, int32_t size_px, FontWeight weight, int32_t left,
                             int32_t baseline, uint8_t *ink, int32_t width, int32_t height);

Typesetter *typesetter_open(void) {
    return malloc(1);
}

void typesetter_close(Typesetter *typesetter) {
    free(typesetter);
}

void typesetter_draw(Typesetter *typesetter, const char *line, int32_t size_px, FontWeight weight,
                     TextImage *image, Arena *arena) {
    (void)typesetter;
    image->width = browser_text_width(line, size_px, weight) + 2 * image->margin;
    uint8_t *ink = arena_allocate(arena, (size_t)image->width * (size_t)image->height);
    if (ink && image->width > 0)
        browser_text_draw(line, size_px, weight, image->margin, image->baseline, ink, image->width,
                          image->height);
    image->ink = ink;
}
