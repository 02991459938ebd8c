/* The whole desk on one thread, as a page has it, in a window of 1920x1080. Prints the seconds to a file's
 * first frame; then those that a frame a minute into it takes to draw, and to draw and show. Usage:
 * app_frames FILE */
#include <SDL.h>

#include "viewer/desk/app.h"

#define WIDTH 1920
#define HEIGHT 1080
#define FRAMES 120

static bool has_one_core;

/* The linker puts the second in the place of platform_core_count. */
size_t real_core_count(void) __asm__("__real_platform_core_count");
size_t core_count(void) __asm__("__wrap_platform_core_count");
size_t core_count(void) {
    return has_one_core ? 1 : real_core_count();
}

static void time_frames(App *app, SDL_Renderer *renderer) {
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, WIDTH, HEIGHT);
    double drawing_s = 0, whole_s = 0;
    for (int32_t frame = -FRAMES; frame < FRAMES; frame++) {
        if (frame == 0) drawing_s = whole_s = 0;
        const double started_s = platform_seconds();
        app_frame(app, 1 / 60.0);
        drawing_s += platform_seconds() - started_s;
        SDL_UpdateTexture(texture, NULL, app->canvas.pixels, WIDTH * 4);
        SDL_RenderCopy(renderer, texture, NULL, NULL);
        SDL_RenderPresent(renderer);
        whole_s += platform_seconds() - started_s;
        SDL_Delay(10);
    }
    printf("%f %f\n", drawing_s / FRAMES, whole_s / FRAMES);
}

int main(int argc, char **argv) {
    has_one_core = argc == 2;
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_Window *window = SDL_CreateWindow("", 0, 0, WIDTH, HEIGHT, 0);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE) : NULL;
    Problems problems = {0};
    const AppOptions options = {.opening = {.has_at = true, .at = 60000}, .flags = ""};
    App *app = app_create(&options, (Host){0}, &problems);
    if (argc != 2 || !renderer || !app || !app_resize(app, WIDTH, HEIGHT, 1)) return 1;

    const double started_s = platform_seconds();
    app_open_first(app, (const char *const *)argv + 1, 1);
    while (app_is_busy(app)) app_poll_work(app, 1);
    if (!app->desk) return 1;
    app_draw(app);
    printf("%f\n", platform_seconds() - started_s);
    time_frames(app, renderer);
    return 0;
}
