#include "window.h"

#include <string.h>

#include "../game.h"

bool window_open(Window *window) {
    *window = (Window){0};
    /* With no display SDL falls back on a driver that shows nothing, and the game would seem to hang. */
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0 ||
        strcmp(SDL_GetCurrentVideoDriver(), "dummy") == 0) {
        SDL_SetError("there is no display to play on; heist --bots records a match without one");
        return false;
    }
    if (TTF_Init() != 0) return false;
    window->handle = SDL_CreateWindow(GAME_TITLE, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, PAGE_WIDTH,
                                      PAGE_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window->handle) return false;
    SDL_SetWindowMinimumSize(window->handle, PAGE_WIDTH / 2, PAGE_HEIGHT / 2);
    SDL_StopTextInput();
    window->renderer = SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_PRESENTVSYNC);
    return window->renderer && window_fit(window);
}

static void drop_pictures(Window *window) {
    if (window->texture) SDL_DestroyTexture(window->texture);
    SDL_FreeSurface(window->lit);
    SDL_FreeSurface(window->unlit);
    paint_close(&window->paint);
}

bool window_fit(Window *window) {
    int width, height;
    if (SDL_GetRendererOutputSize(window->renderer, &width, &height) != 0) return false;
    const SDL_Surface *surface = window->paint.surface;
    if (surface && surface->w == width && surface->h == height) return true;
    drop_pictures(window);
    window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                        width, height);
    window->unlit = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    window->lit = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    window->lit_camera = -1;
    return window->texture && window->unlit && window->lit && paint_open(&window->paint, width, height);
}

void window_close(Window *window) {
    drop_pictures(window);
    if (window->renderer) SDL_DestroyRenderer(window->renderer);
    if (window->handle) SDL_DestroyWindow(window->handle);
    TTF_Quit();
    SDL_Quit();
}

double window_pixels_per_point(const Window *window) {
    int width;
    SDL_GetWindowSize(window->handle, &width, NULL);
    return (double)window->paint.surface->w / width;
}

void window_present(const Window *window) {
    SDL_UpdateTexture(window->texture, NULL, window->paint.surface->pixels, window->paint.surface->pitch);
    SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    SDL_RenderPresent(window->renderer);
}
