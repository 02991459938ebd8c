#include "viewer/window/window.h"

#include "formats/base/number.h"
#include "viewer/window/state_file.h"
#include "viewer/window/window_events.h"

#define USUAL_WIDTH 1440
#define USUAL_HEIGHT 900

typedef struct {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    double chosen_scale;
    double system_scale; /* where the system leaves scaling to the program, as X11 and Windows do */
    double frame_s;
    char title[300];
    SDL_Rect caret; /* as the input method was last told */
    App *app;
    EventReader events;
    StateFile state;
} Window;

static bool start_video(Problems *problems) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");
    SDL_SetHint("SDL_IME_SHOW_UI", "1"); /* Windows would leave the list of candidates to us */
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    /* With no display SDL falls back on a driver whose windows nobody can see, unless that is what was asked
     * for. */
    const bool is_unseen = (text_equal(driver, "offscreen") || text_equal(driver, "dummy")) &&
                           !text_equal(driver, SDL_getenv("SDL_VIDEODRIVER"));
    if (!driver || is_unseen) {
        return problems_fail(
            problems, NULL, 0,
            "there is no display to open a window on; `trailback render FILE -o picture.png` needs none");
    }
    /* The picture is already in memory, and on X11 sending it directly is quicker than OpenGL without a GPU.
     */
    if (text_equal(driver, "x11")) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    return true;
}

static double system_scale(int32_t display) {
    const char *setting = SDL_getenv("GDK_SCALE");
    double scale = 1;
    float dots_per_inch = 0;
    /* Windows tells the scale that the user chose for each display, where X11 tells the size of its pixels.
     */
    if (PLATFORM_IS_WINDOWS && SDL_GetDisplayDPI(display, NULL, &dots_per_inch, NULL) == 0)
        return clamp(dots_per_inch / 96.0, 1, 5);
    if (!text_equal(SDL_GetCurrentVideoDriver(), "x11")) return 1;
    if (setting && number_parse(setting, &scale)) return clamp(scale, 1, 4);
    if (SDL_GetDisplayDPI(0, NULL, &dots_per_inch, NULL) != 0 || dots_per_inch < 132) return 1;
    return lesser(round(dots_per_inch / 24.0) / 4, 4);
}

static void copy_text(void *context, const char *text) {
    (void)context;
    SDL_SetClipboardText(text);
}

static void set_fullscreen(void *context, bool is_on) {
    SDL_SetWindowFullscreen(((Window *)context)->handle, is_on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

static bool fit_canvas(Window *window) {
    App *app = window->app;
    int width = 0, height = 0, outer_width = 0, outer_height = 0;
    SDL_GetRendererOutputSize(window->renderer, &width, &height);
    SDL_GetWindowSize(window->handle, &outer_width, &outer_height);
    if (width < 1 || height < 1 || outer_width < 1) return window->texture != NULL;
    window->events.pixels_per_unit = (double)width / outer_width;
    if (PLATFORM_IS_WINDOWS) window->system_scale = system_scale(SDL_GetWindowDisplayIndex(window->handle));
    const double scale = window->chosen_scale > 0 ? window->chosen_scale
                                                  : window->events.pixels_per_unit * window->system_scale;
    if (window->texture && width == app->canvas.width && height == app->canvas.height &&
        scale == app->display_scale)
        return true;

    if (!app->is_fullscreen) {
        app->preferences.width = (int32_t)(width / scale);
        app->preferences.height = (int32_t)(height / scale);
    }
    if (window->texture) SDL_DestroyTexture(window->texture);
    window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                        width, height);
    return window->texture && app_resize(app, width, height, scale);
}

static void present(Window *window) {
    const Canvas *canvas = &window->app->canvas;
    SDL_UpdateTexture(window->texture, NULL, canvas->pixels, (int)(canvas->stride * sizeof *canvas->pixels));
    SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    SDL_RenderPresent(window->renderer);
    state_file_write(&window->state, window->app);
}

static void take_events(Window *window) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) event_reader_take(&window->events, window->app, &event);
    event_reader_rest(&window->events);
}

static void update_title(Window *window) {
    const App *app = window->app;
    const bool has_match = app->desk && !app->shows_library;
    char name[256], title[sizeof window->title];
    text_copy_printable(name, sizeof name, has_match ? match_title(&app->desk->viewing.match) : "");
    text_format(title, sizeof title, "%s%sTrailback", name, has_match ? " - " : "");
    if (text_equal(title, window->title)) return;
    text_copy(window->title, sizeof window->title, title);
    SDL_SetWindowTitle(window->handle, title);
}

static void place_input_method(Window *window) {
    const Rect at = window->app->ui.gui.caret;
    const double scale = app_scale(window->app) / window->events.pixels_per_unit;
    SDL_Rect caret = {(int)(at.x * scale), (int)(at.y * scale), 1, (int)(at.height * scale)};
    if (SDL_RectEquals(&caret, &window->caret)) return;
    window->caret = caret;
    SDL_SetTextInputRect(&caret);
}

static bool open_window(Window *window, const WindowOptions *options) {
    const Preferences *preferences = &window->app->preferences;
    const double scale = options->scale > 0 ? options->scale : window->system_scale;
    SDL_Rect screen = {0, 0, LIMIT_IMAGE_SIDE, LIMIT_IMAGE_SIDE};
    SDL_GetDisplayUsableBounds(0, &screen);
    const bool is_remembered = preferences->width >= 320 && preferences->height >= 240;
    const double width = lesser((is_remembered ? preferences->width : USUAL_WIDTH) * scale, screen.w);
    const double height = lesser((is_remembered ? preferences->height : USUAL_HEIGHT) * scale,
                                 screen.h - (is_remembered ? 0 : 40));
    const uint32_t flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                           (window->app->is_fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    window->handle = SDL_CreateWindow("Trailback", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      options->width ? options->width : (int)width,
                                      options->height ? options->height : (int)height, flags);
    window->renderer = window->handle ? SDL_CreateRenderer(window->handle, -1, 0) : NULL;
    SDL_DisplayMode mode = {0};
    SDL_GetDesktopDisplayMode(0, &mode);
    window->frame_s = 1 / clamp(mode.refresh_rate, 60, 144);
    return window->renderer && fit_canvas(window);
}

/* Started from an icon there is no terminal to read an error in, so the window stays to show it. */
static bool stays_after_failure(App *app) {
    if (!platform_was_started_from_icon()) return false;
    app->first_open_failed = false;
    app_show_library(app);
    return true;
}

static bool run_loop(Window *window, Problems *problems) {
    App *app = window->app;
    double ticked_s = platform_seconds();
    for (;;) {
        if (app->first_open_failed && !stays_after_failure(app)) return false;
        if (!app_is_busy(app) && (app->wants_to_quit || platform_interrupted())) return true;
        const double started_s = platform_seconds();
        /* The clock goes first, so that the time before a key was pressed passes as it would have anyway. */
        app_tick(app, started_s - ticked_s);
        ticked_s = started_s;
        if (app->first_open_failed) continue;
        take_events(window);
        if (!fit_canvas(window))
            return problems_fail(problems, NULL, 0, "cannot draw a window of this size: %s", SDL_GetError());
        if (app_frame(app, 0)) {
            update_title(window);
            place_input_method(window);
            present(window);
        }

        const double rest_s = window->frame_s - (platform_seconds() - started_s);
        if (rest_s > 0) SDL_Delay((uint32_t)(rest_s * 1000));
        const double idle_s = app_idle_seconds(app);
        if (idle_s > window->frame_s && !app->wants_to_quit)
            SDL_WaitEventTimeout(NULL, (int)((idle_s - window->frame_s) * 1000));
    }
}

static bool run(Window *window, const WindowOptions *options, const char *const *paths, size_t count,
                Problems *problems) {
    App *app = window->app;
    state_file_open(&window->state, app);
    if (!open_window(window, options))
        return problems_fail(problems, NULL, 0, "cannot open a window: %s", SDL_GetError());
    app->first_open_failed = !app_open_first(app, paths, count);
    return run_loop(window, problems);
}

bool window_run(const WindowOptions *options, const AppOptions *app_options, const char *const *paths,
                size_t count, Problems *problems) {
    Window window = {.chosen_scale = options->scale};
    bool ran = start_video(problems);
    if (ran) {
        platform_catch_interrupts();
        window.system_scale = system_scale(0);
        window.app = app_create(
            app_options, (Host){copy_text, set_fullscreen, share_matches, .context = &window}, problems);
        ran = window.app && run(&window, options, paths, count, problems);
    }
    app_destroy(window.app);
    state_file_close(&window.state);
    event_reader_free(&window.events);
    if (window.texture) SDL_DestroyTexture(window.texture);
    if (window.renderer) SDL_DestroyRenderer(window.renderer);
    if (window.handle) SDL_DestroyWindow(window.handle);
    SDL_Quit();
    return ran;
}
