#include "viewer/export/video_export.h"

#include <errno.h>
#include <string.h>

#include "formats/base/number.h"
#include "viewer/export/encoder.h"
#include "viewer/player/player_view.h"
#include "viewer/raster/image_file.h"

typedef struct {
    Viewing *viewing;
    const ExportOptions *options;
    const char *path;
    Painter painter;
    PlayerView player_view;
    int64_t frame_count;
    Progress progress;
    Problems *problems;
} Export;

ExportKind export_kind(const char *path) {
    static const char *const ENDINGS[] = {
        [EXPORT_PNG] = ".png", [EXPORT_MP4] = ".mp4", [EXPORT_WEBM] = ".webm", [EXPORT_GIF] = ".gif"};
    for (ExportKind kind = EXPORT_PNG; kind < EXPORT_STREAM; kind++) {
        if (text_ends_with_folded(path, ENDINGS[kind])) return kind;
    }
    return text_equal(path, "-") ? EXPORT_STREAM : EXPORT_UNKNOWN;
}

bool export_parse_size(const char *text, int32_t *width, int32_t *height) {
    double sides[2];
    if (!number_parse_list(text, 'x', sides, 2)) return false;
    for (size_t i = 0; i < 2; i++) {
        if (sides[i] < 1 || sides[i] > LIMIT_IMAGE_SIDE || sides[i] != floor(sides[i])) return false;
    }
    *width = (int32_t)sides[0];
    *height = (int32_t)sides[1];
    return true;
}

static int64_t count_frames(const Viewing *viewing, double fps) {
    const Playback *playback = &viewing->playback;
    const double seconds =
        viewing->in_recap
            ? viewing->recap.length_s
            : millis_to_seconds(playback_to(playback) - playback_from(playback)) / playback->speed;
    return (int64_t)greater(round(seconds * fps), 1);
}

static void draw_present(Export *export) {
    const Viewing *viewing = export->viewing;
    const Match *match = &viewing->match;
    if (viewing->is_map_alone && export->options->bare && map_assets_have_art(&viewing->assets)) {
        const MapDrawing art = {
            match,
            &viewing->assets,
            viewport_fit(canvas_rect(&export->painter.canvas), match->bounds, match->axes, 0),
            view_floor(&viewing->view, match, 0),
            export->painter.scale,
            .true_colors = true};
        map_draw_ground(export->painter.renderer, &export->painter.canvas, &art);
        return;
    }
    Gui gui = {0};
    gui_begin(&gui, export->painter);
    player_view_pass(&export->player_view, &gui, export->viewing);
}

static void draw_frame(Export *export, int64_t frame) {
    Playback *playback = &export->viewing->playback;
    const double at_s = (double)frame / export->options->fps;
    if (export->viewing->in_recap) {
        /* However few the frames, the last one is the card. */
        const bool is_last = frame + 1 == export->frame_count;
        viewing_seek_recap(export->viewing, is_last ? export->viewing->recap.length_s : at_s);
    } else {
        playback_seek(playback, playback_from(playback) + millis_from_seconds(at_s * playback->speed));
    }
    draw_present(export);
}

static bool goes_on(const Export *export, int64_t frames_done) {
    return progress_report(export->progress, (double)frames_done / (double)export->frame_count) ||
           problems_fail(export->problems, export->path, 0, "interrupted");
}

static bool export_stream(Export *export) {
    for (int64_t frame = 0; frame < export->frame_count; frame++) {
        if (!goes_on(export, frame)) return false;
        draw_frame(export, frame);
        if (!image_write_ppm(&export->painter.canvas, stdout)) {
            return problems_fail(export->problems, "standard output", 0, "cannot write it: %s",
                                 strerror(errno));
        }
    }
    return true;
}

static bool export_video(Export *export, ExportKind kind) {
    Encoder encoder;
    if (!encoder_start(&encoder, kind, export->options, export->path, export->problems)) return false;
    bool is_heard = true;
    for (int64_t sample = 0; kind == EXPORT_GIF && is_heard && sample < ENCODER_PALETTE_FRAMES; sample++) {
        draw_frame(export, (export->frame_count - 1) * sample / (ENCODER_PALETTE_FRAMES - 1));
        is_heard = encoder_write(&encoder, &export->painter.canvas);
    }
    for (int64_t frame = 0; is_heard && frame < export->frame_count; frame++) {
        if (!goes_on(export, frame)) {
            encoder_abandon(&encoder);
            return false;
        }
        draw_frame(export, frame);
        is_heard = encoder_write(&encoder, &export->painter.canvas);
    }
    return encoder_finish(&encoder, export->problems);
}

static bool export_still(Export *export) {
    draw_present(export);
    return image_save_png(&export->painter.canvas, export->path, export->problems);
}

bool video_export(Viewing *viewing, const ExportOptions *options, const char *path, Progress progress,
                  Problems *problems) {
    /* One of its own, since the window goes on drawing meanwhile. */
    Renderer renderer;
    const ExportKind kind = export_kind(path);
    ExportOptions chosen = *options;
    if (kind == EXPORT_GIF) chosen.fps = lesser(chosen.fps, ENCODER_MOST_GIF_FPS);
    Export export = {
        .viewing = viewing,
        .options = &chosen,
        .path = path,
        .painter = {.renderer = &renderer,
                    .scale = options->scale > 0 ? options->scale
                                                : player_view_scale(options->width, options->height)},
        .player_view = {.controls = options->bare ? CONTROLS_BARE : CONTROLS_NONE},
        .frame_count = count_frames(viewing, chosen.fps),
        .progress = progress,
        .problems = problems,
    };
    if (!canvas_create(&export.painter.canvas, options->width, options->height))
        return problems_out_of_memory(problems, path);
    if (!renderer_open(&renderer, problems)) {
        canvas_free(&export.painter.canvas);
        return false;
    }
    const Playback playback = viewing->playback;
    const double recap_at_s = viewing->recap_at_s;
    const bool exported = kind == EXPORT_PNG      ? export_still(&export)
                          : kind == EXPORT_STREAM ? export_stream(&export)
                                                  : export_video(&export, kind);
    viewing->playback = playback;
    viewing->recap_at_s = recap_at_s;
    player_view_free(&export.player_view);
    renderer_close(&renderer);
    canvas_free(&export.painter.canvas);
    return exported;
}
