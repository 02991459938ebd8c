/* What the window remembers between runs, in the platform's settings folder. */
#pragma once

#include "viewer/playback/view.h"

#define MOST_RECENT_FILES 24

typedef struct {
    int32_t width, height; /* of the window, in points; 0 if it has never been open */
    double ui_zoom;
    CameraMode camera;
    TrailMode trail_mode;
    Millis trail_ms;
    Path recent[MOST_RECENT_FILES]; /* absolute, newest first */
    size_t recent_count;
} Preferences;

/* Whatever is missing or unreadable takes its default. */
void preferences_load(Preferences *preferences);
bool preferences_save(const Preferences *preferences, Problems *problems);
void preferences_add_recent(Preferences *preferences, const char *path);
