/* Notes and zones that someone sent back, dropped on the match that they are about. */
#pragma once

#include "viewer/desk/desk.h"

/* Whether it is a notes file, or a map that is named as files of zones are. */
bool file_is_markup(const char *path);
/* Adds those that the desk lacks to its own, which are saved, and says how many they were. */
void desk_take_markup(Desk *desk, const char *path, Problems *problems);
