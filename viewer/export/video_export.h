/* Exports a viewing as a still, a video or a stream of frames, with the players' view's pixels. */
#pragma once

#include "viewer/player/reel/reel.h"

typedef enum { EXPORT_UNKNOWN, EXPORT_PNG, EXPORT_MP4, EXPORT_WEBM, EXPORT_GIF, EXPORT_STREAM } ExportKind;

typedef struct {
    int32_t width, height;
    double fps;   /* a GIF gets at most 50, and keeps its length */
    double scale; /* 0 to suit the size */
    bool bare, without_markup;
} ExportOptions;

/* By the ending; `-` is the stream, on standard output. */
ExportKind export_kind(const char *path);
/* Reads `1920x1080`, within the limit on an image. */
bool export_parse_size(const char *text, int32_t *width, int32_t *height);
/* A still of the present moment, or a video of the recap, else of the range at the playback's speed. The
 * viewing is left as it was. A failed or cancelled export leaves no file, and spares one that was there. */
bool video_export(Viewing *viewing, const ExportOptions *options, const char *path, Progress progress,
                  Problems *problems);
/* The same for a reel, which is left at the same moment. One that is off gives a card that says so. */
bool video_export_reel(Reel *reel, const ExportOptions *options, const char *path, Progress progress,
                       Problems *problems);
