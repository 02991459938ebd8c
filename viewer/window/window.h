/* The viewer's window: SDL's events in, the app's canvas out. */
#pragma once

#include "viewer/desk/app.h"

typedef struct {
    int32_t width, height; /* in pixels; 0 for the remembered size */
    double scale;          /* 0 for the display's own */
} WindowOptions;

/* Runs until the window is closed. False, reported, if there is no display or the files cannot be opened. */
bool window_run(const WindowOptions *options, const AppOptions *app_options, const char *const *paths,
                size_t count, Problems *problems);
