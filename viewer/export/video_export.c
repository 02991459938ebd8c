#include "viewer/export/video_export.h"

#include <errno.h>
#include <string.h>

#include "formats/base/number.h"
#include "viewer/export/encoder.h"
#include "viewer/player/player_view.h"
#include "viewer/raster/image_file.h"

typedef struct {
    Screening *screening;
    const FilmOptions *options;
    const char *path;
    Painter painter;
    Theater theater;
    int64_t frame_count;
    Progress progress;
    Problems *problems;
} Shoot;

FilmKind film_kind(const char *path) {
    static const char *const ENDINGS[] = {
        [FILM_PNG] = ".png", [FILM_MP4] = ".mp4", [FILM_WEBM] = ".webm", [FILM_GIF] = ".gif"};
    for (FilmKind kind = FILM_PNG; kind < FILM_STREAM; kind++) {
        if (text_ends_with_folded(path, ENDINGS[kind])) return kind;
    }
    return text_equal(path, "-") ? FILM_STREAM : FILM_UNKNOWN;
}

bool film_parse_size(const char *text, int32_t *width, int32_t *height) {
    double sides[2];
    if (!number_parse_list(text, 'x', sides, 2)) return false;
    for (size_t i = 0; i < 2; i++) {
        if (sides[i] < 1 || sides[i] > LIMIT_IMAGE_SIDE || sides[i] != floor(sides[i])) return false;
    }
    *width = (int32_t)sides[0];
    *height = (int32_t)sides[1];
    return true;
}

static int64_t count_frames(const Screening *screening, double fps) {
    const Playback *playback = &screening->playback;
    const double seconds =
        screening->in_recap
            ? screening->recap.length_s
            : millis_to_seconds(playback_to(playback) - playback_from(playback)) / playback->speed;
    return (int64_t)greater(round(seconds * fps), 1);
}

static void draw_present(Shoot *shoot) {
    const Screening *screening = shoot->screening;
    const Match *match = &screening->match;
    if (screening->is_map_alone && shoot->options->bare && map_assets_have_art(&screening->assets)) {
        const MapDrawing art = {
            match,
            &screening->assets,
            viewport_fit(canvas_rect(&shoot->painter.canvas), match->bounds, match->axes, 0),
            view_floor(&screening->view, match, 0),
            shoot->painter.scale,
            .true_colors = true};
        map_draw_ground(shoot->painter.renderer, &shoot->painter.canvas, &art);
        return;
    }
    Gui gui = {0};
    gui_begin(&gui, shoot->painter);
    theater_pass(&shoot->theater, &gui, shoot->screening);
}

static void draw_frame(Shoot *shoot, int64_t frame) {
    Playback *playback = &shoot->screening->playback;
    const double at_s = (double)frame / shoot->options->fps;
    if (shoot->screening->in_recap) {
        /* However few the frames, the last one is the card. */
        const bool is_last = frame + 1 == shoot->frame_count;
        screening_seek_recap(shoot->screening, is_last ? shoot->screening->recap.length_s : at_s);
    } else {
        playback_seek(playback, playback_from(playback) + millis_from_seconds(at_s * playback->speed));
    }
    draw_present(shoot);
}

static bool goes_on(const Shoot *shoot, int64_t frames_done) {
    return progress_report(shoot->progress, (double)frames_done / (double)shoot->frame_count) ||
           problems_fail(shoot->problems, shoot->path, 0, "interrupted");
}

static bool export_stream(Shoot *shoot) {
    for (int64_t frame = 0; frame < shoot->frame_count; frame++) {
        if (!goes_on(shoot, frame)) return false;
        draw_frame(shoot, frame);
        if (!image_write_ppm(&shoot->painter.canvas, stdout)) {
            return problems_fail(shoot->problems, "standard output", 0, "cannot write it: %s",
                                 strerror(errno));
        }
    }
    return true;
}

static bool export_video(Shoot *shoot, FilmKind kind) {
    Encoder encoder;
    if (!encoder_start(&encoder, kind, shoot->options, shoot->path, shoot->problems)) return false;
    bool is_heard = true;
    for (int64_t sample = 0; kind == FILM_GIF && is_heard && sample < ENCODER_PALETTE_FRAMES; sample++) {
        draw_frame(shoot, (shoot->frame_count - 1) * sample / (ENCODER_PALETTE_FRAMES - 1));
        is_heard = encoder_write(&encoder, &shoot->painter.canvas);
    }
    for (int64_t frame = 0; is_heard && frame < shoot->frame_count; frame++) {
        if (!goes_on(shoot, frame)) {
            encoder_abandon(&encoder);
            return false;
        }
        draw_frame(shoot, frame);
        is_heard = encoder_write(&encoder, &shoot->painter.canvas);
    }
    return encoder_finish(&encoder, shoot->problems);
}

static bool export_still(Shoot *shoot) {
    draw_present(shoot);
    return image_save_png(&shoot->painter.canvas, shoot->path, shoot->problems);
}

bool film_export(Renderer *renderer, Screening *screening, const FilmOptions *options, const char *path,
                 Progress progress, Problems *problems) {
    const FilmKind kind = film_kind(path);
    FilmOptions chosen = *options;
    if (kind == FILM_GIF) chosen.fps = lesser(chosen.fps, ENCODER_MOST_GIF_FPS);
    Shoot shoot = {
        .screening = screening,
        .options = &chosen,
        .path = path,
        .painter = {.renderer = renderer,
                    .scale =
                        options->scale > 0 ? options->scale : theater_scale(options->width, options->height)},
        .theater = {.controls = options->bare ? CONTROLS_BARE : CONTROLS_NONE},
        .frame_count = count_frames(screening, chosen.fps),
        .progress = progress,
        .problems = problems,
    };
    if (!canvas_create(&shoot.painter.canvas, options->width, options->height))
        return problems_out_of_memory(problems, path);
    const Playback playback = screening->playback;
    const double recap_at_s = screening->recap_at_s;
    const bool exported = kind == FILM_PNG      ? export_still(&shoot)
                          : kind == FILM_STREAM ? export_stream(&shoot)
                                                : export_video(&shoot, kind);
    screening->playback = playback;
    screening->recap_at_s = recap_at_s;
    theater_free(&shoot.theater);
    canvas_free(&shoot.painter.canvas);
    return exported;
}
