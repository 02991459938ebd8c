/* Passes SDL's events on to the app. */
#pragma once

#include <SDL.h>

#include "viewer/desk/app.h"

/* A zeroed one is ready. */
typedef struct {
    double pixels_per_unit; /* of the coordinates in SDL's mouse events */
    bool key_was_command;   /* so the text that the same key press brings is not typed as well */
    Names dropped;
} EventReader;

void event_reader_take(EventReader *reader, App *app, const SDL_Event *event);
/* Once the queue is empty. A key's own text comes with it, so any that comes later is an input method's. */
void event_reader_rest(EventReader *reader);
void event_reader_free(EventReader *reader);
