/* The game's window: it shows a Paint, and keeps that the size of the window. */
#ifndef HEIST_WINDOW_H
#define HEIST_WINDOW_H

#include "paint.h"

typedef struct {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    Paint paint;
    /* Pictures kept between frames: what never changes, and that with one camera lit. */
    SDL_Surface *unlit, *lit;
    int lit_camera; /* -1 while both are blank */
} Window;

/* On failure these two leave the reason in SDL_GetError. Close the window either way. */
bool window_open(Window *window);
/* Call before each frame. */
bool window_fit(Window *window);
void window_close(Window *window);

double window_pixels_per_point(const Window *window);
void window_present(const Window *window);

#endif
