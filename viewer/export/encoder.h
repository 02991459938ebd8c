/* Feeds frames to the installed ffmpeg. */
#pragma once

#include "formats/platform/platform.h"
#include "viewer/export/video_export.h"

/* A GIF's palette is chosen from this many frames, which are sent ahead of the video and are not part of it.
 */
#define ENCODER_PALETTE_FRAMES 12
/* A GIF counts delays in hundredths of a second, and browsers show one hundredth as ten. */
#define ENCODER_MOST_GIF_FPS 50

typedef struct {
    ExportKind kind;
    Output output;
    Process process;
} Encoder;

bool encoder_start(Encoder *encoder, ExportKind kind, const ExportOptions *options, const char *path,
                   Problems *problems);
/* False once ffmpeg has stopped listening; encoder_finish then says why. */
bool encoder_write(Encoder *encoder, const Canvas *frame);
/* One of these ends every encoder that started. */
bool encoder_finish(Encoder *encoder, Problems *problems);
void encoder_abandon(Encoder *encoder);
