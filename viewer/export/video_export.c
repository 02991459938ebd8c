#include "viewer/export/video_export.h"

#include <errno.h>
#include <string.h>

#include "formats/base/number.h"
#include "viewer/export/encoder.h"
#include "viewer/player/reel/reel_view.h"
#include "viewer/raster/image_file.h"

#define EMPTY_REEL_S 1

typedef struct {
    Viewing *viewing; /* the reel's stage, if there is a reel */
    Reel *reel;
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

static bool is_empty_reel(const Export *export) {
    return export->reel && export->reel->style == REEL_OFF;
}

static double length_s(const Export *export) {
    const Playback *playback = &export->viewing->playback;
    if (export->reel) return is_empty_reel(export) ? EMPTY_REEL_S : reel_length_s(export->reel);
    if (export->viewing->in_recap) return export->viewing->recap.length_s;
    return millis_to_seconds(playback_to(playback) - playback_from(playback)) / playback->speed;
}

static void draw_empty_reel(const Export *export, const Query *query) {
    Rect middle = rect_around(rect_center(painter_bounds(&export->painter)),
                              painter_bounds(&export->painter).width - 40, 70);
    canvas_clear(&export->painter.canvas, THEME_VOID);
    paint_text(&export->painter, rect_take_top(&middle, 44), "No moments",
               text_aligned(text_bold(THEME_SIZE_HUGE, THEME_TEXT), ALIGN_CENTER));
    paint_text(&export->painter, middle, query->text,
               text_aligned(text_plain(THEME_SIZE_TITLE, THEME_TEXT_SOFT), ALIGN_CENTER));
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
    if (export->reel && is_empty_reel(export)) {
        draw_empty_reel(export, export->reel->query);
    } else if (export->reel) {
        reel_view_draw(export->reel, &export->player_view, &gui);
    } else {
        player_view_pass(&export->player_view, &gui, export->viewing);
    }
}

/* False, reported, if a reel's match cannot be read again. */
static bool draw_frame(Export *export, int64_t frame) {
    Playback *playback = &export->viewing->playback;
    const double at_s = (double)frame / export->options->fps;
    if (export->reel) {
        if (!is_empty_reel(export) && !reel_seek(export->reel, at_s, export->problems)) return false;
    } else if (export->viewing->in_recap) {
        /* However few the frames, the last one is the card. */
        const bool is_last = frame + 1 == export->frame_count;
        viewing_seek_recap(export->viewing, is_last ? export->viewing->recap.length_s : at_s);
    } else {
        playback_seek(playback, playback_from(playback) + millis_from_seconds(at_s * playback->speed));
    }
    draw_present(export);
    return true;
}

static bool goes_on(const Export *export, int64_t frames_done) {
    return progress_report(export->progress, (double)frames_done / (double)export->frame_count) ||
           problems_fail(export->problems, export->path, 0, "interrupted");
}

static bool export_stream(Export *export) {
    for (int64_t frame = 0; frame < export->frame_count; frame++) {
        if (!goes_on(export, frame) || !draw_frame(export, frame)) return false;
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
    /* The samples for a palette come first. */
    for (int64_t i = kind == EXPORT_GIF ? -ENCODER_PALETTE_FRAMES : 0; is_heard && i < export->frame_count;
         i++) {
        const int64_t frame =
            i >= 0 ? i
                   : (export->frame_count - 1) * (i + ENCODER_PALETTE_FRAMES) / (ENCODER_PALETTE_FRAMES - 1);
        if ((i >= 0 && !goes_on(export, frame)) || !draw_frame(export, frame)) {
            encoder_abandon(&encoder);
            return false;
        }
        is_heard = encoder_write(&encoder, &export->painter.canvas);
    }
    return encoder_finish(&encoder, export->problems);
}

static bool export_still(Export *export) {
    draw_present(export);
    return image_save_png(&export->painter.canvas, export->path, export->problems);
}

static bool run(Viewing *viewing, Reel *reel, const ExportOptions *options, const char *path,
                Progress progress, Problems *problems) {
    /* One of its own, since the window goes on drawing meanwhile. */
    Renderer renderer;
    const ExportKind kind = export_kind(path);
    ExportOptions chosen = *options;
    if (kind == EXPORT_GIF) chosen.fps = lesser(chosen.fps, ENCODER_MOST_GIF_FPS);
    Export export = {
        .viewing = viewing,
        .reel = reel,
        .options = &chosen,
        .path = path,
        .painter = {.renderer = &renderer,
                    .scale = options->scale > 0 ? options->scale
                                                : player_view_scale(options->width, options->height)},
        .player_view = {.controls = options->bare ? CONTROLS_BARE : CONTROLS_NONE},
        .progress = progress,
        .problems = problems,
    };
    export.frame_count = (int64_t)greater(round(length_s(&export) * chosen.fps), 1);
    if (!canvas_create(&export.painter.canvas, options->width, options->height))
        return problems_out_of_memory(problems, path);
    if (!renderer_open(&renderer, problems)) {
        canvas_free(&export.painter.canvas);
        return false;
    }
    viewing->view.hides_markup = options->without_markup;
    const bool exported = kind == EXPORT_PNG      ? export_still(&export)
                          : kind == EXPORT_STREAM ? export_stream(&export)
                                                  : export_video(&export, kind);
    viewing->view.hides_markup = false;
    player_view_free(&export.player_view);
    renderer_close(&renderer);
    canvas_free(&export.painter.canvas);
    return exported;
}

bool video_export(Viewing *viewing, const ExportOptions *options, const char *path, Progress progress,
                  Problems *problems) {
    const Playback playback = viewing->playback;
    const double recap_at_s = viewing->recap_at_s;
    const bool exported = run(viewing, NULL, options, path, progress, problems);
    viewing->playback = playback;
    viewing->recap_at_s = recap_at_s;
    return exported;
}

bool video_export_reel(Reel *reel, const ExportOptions *options, const char *path, Progress progress,
                       Problems *problems) {
    const Playback playback = reel->stage.playback;
    const size_t index = reel->index;
    const bool exported = run(&reel->stage, reel, options, path, progress, problems);
    if (reel->style != REEL_OFF && reel->index != index) reel_go_to(reel, index, problems);
    if (reel->style != REEL_OFF) reel->stage.playback = playback;
    return exported;
}
