/* Tells a finished video file from one that was cut short, by its container alone. */
#pragma once

#include "viewer/export/video_export.h"

/* Whether the sizes that the file states add up to its length. `kind` is MP4, WebM or GIF, and an MP4 must
 * have its index ahead of its frames. False if it cannot be read. */
bool video_file_is_whole(const char *path, ExportKind kind);
