/* What the window remembers between runs, in the platform's settings folder. */
#pragma once

#include "viewer/analysis/find/query.h"
#include "viewer/playback/view.h"

#define MOST_RECENT_FILES 24
#define MOST_RECENT_SEARCHES 12

typedef struct {
    int32_t width, height; /* of the window, in points; 0 if it has never been open */
    double ui_zoom;
    CameraMode camera;
    TrailMode trail_mode;
    Millis trail_ms;
    Path recent[MOST_RECENT_FILES]; /* absolute, newest first */
    size_t recent_count;
    QueryText searches[MOST_RECENT_SEARCHES]; /* newest first */
    size_t search_count;
} Preferences;

/* Whatever is missing or unreadable takes its default. */
void preferences_load(Preferences *preferences);
bool preferences_save(const Preferences *preferences, Problems *problems);
void preferences_add_recent(Preferences *preferences, const char *path);
/* One that only adds to the newest takes its place. */
void preferences_add_search(Preferences *preferences, const char *text);
