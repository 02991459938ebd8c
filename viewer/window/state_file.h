/* With TRAILBACK_STATE_FILE set, the window describes itself there after each frame, as JSON: its state, and
 * where its controls are. It is how the real-window tests see, and no part of the public interface. */
#pragma once

#include "formats/json/json_writer.h"
#include "viewer/desk/app.h"

typedef struct {
    Path path; /* empty when it is not wanted */
    TextBuffer controls;
    int64_t frame_count;
} StateFile;

/* Borrows `state`, to listen to the app's controls. */
void state_file_open(StateFile *state, App *app);
void state_file_write(StateFile *state, const App *app);
void state_file_close(StateFile *state);
