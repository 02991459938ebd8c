#include "viewer/ui/encoder.h"

#include <errno.h>
#include <string.h>

#include "formats/number.h"

#define MOST_ARGUMENTS 48
#define SPELLED(number) #number
#define SPELL(number) SPELLED(number)

#define BT709                                                                                                \
    "-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-color_primaries", "bt709",              \
        "-color_trc", "iec61966-2-1"
/* Choosing the palette from the film itself would make ffmpeg hold every frame until the last. */
#define GIF_FILTER                                                                                           \
    "split[a][b];[a]trim=end_frame=" SPELL(                                                                  \
        ENCODER_PALETTE_FRAMES) ",palettegen[p];"                                                            \
                                "[b]trim=start_frame=" SPELL(                                                \
                                    ENCODER_PALETTE_FRAMES) ",setpts=PTS-STARTPTS[v];[v][p]paletteuse="      \
                                                            "dither=none:diff_mode=rectangle"

static const char *const CODECS[FILM_STREAM][24] = {
    [FILM_MP4] = {BT709, "-c:v", "libx264", "-preset", "veryfast", "-crf", "18", "-movflags", "+faststart",
                  "-f", "mp4"},
    [FILM_WEBM] = {BT709, "-c:v", "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "6", "-crf", "26",
                   "-b:v", "0", "-f", "webm"},
    [FILM_GIF] = {"-filter_complex", GIF_FILTER, "-f", "gif"},
};

static size_t append(const char **arguments, size_t count, const char *const *more) {
    while (*more) arguments[count++] = *more++;
    return count;
}

bool encoder_start(Encoder *encoder, FilmKind kind, const FilmOptions *options, const char *path,
                   Problems *problems) {
    if (!output_open(&encoder->output, path, problems)) return false;
    const Output *output = &encoder->output;
    const uint32_t one = 1;
    const NumberText rate = number_exact(options->fps);
    char size[32], target[LIMIT_PATH_BYTES + 8];
    text_format(size, sizeof size, "%dx%d", options->width, options->height);
    /* The prefix keeps ffmpeg from reading any file name as an option or a protocol. */
    text_format(target, sizeof target, "file:%s",
                output->temporary.text[0] ? output->temporary.text : output->target.text);
    /* The format that every player takes needs even sides. */
    const char *planes = options->width % 2 == 0 && options->height % 2 == 0 ? "yuv420p" : "yuv444p";

    const char *arguments[MOST_ARGUMENTS] = {0};
    size_t count =
        append(arguments, 0,
               (const char *const[]){"ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pixel_format",
                                     *(const uint8_t *)&one ? "bgr0" : "0rgb", "-video_size", size,
                                     "-framerate", rate.text, "-i", "pipe:0", NULL});
    count = append(arguments, count, CODECS[kind]);
    if (kind != FILM_GIF) count = append(arguments, count, (const char *const[]){"-pix_fmt", planes, NULL});
    arguments[count] = target;
    if (process_start(&encoder->process, arguments)) return true;

    const int error = errno;
    output_discard(&encoder->output);
    if (error != ENOENT) return problems_fail(problems, path, 0, "cannot start ffmpeg: %s", strerror(error));
    return problems_fail(
        problems, path, 0,
        "video needs ffmpeg, which is not on the PATH; install it, or write a .png or PPM frames to -");
}

bool encoder_write(Encoder *encoder, const Canvas *frame) {
    const size_t count = (size_t)frame->width * (size_t)frame->height;
    return fwrite(frame->pixels, sizeof *frame->pixels, count, encoder->process.input) == count;
}

bool encoder_finish(Encoder *encoder, Problems *problems) {
    Output *output = &encoder->output;
    char last_words[400];
    const bool succeeded = process_finish(&encoder->process, last_words, sizeof last_words);
    const bool is_empty = output->temporary.text[0] && platform_file_facts(output->temporary.text).size == 0;
    if (succeeded && !is_empty && !platform_interrupted()) return output_commit(output, problems);
    output_discard(output);
    if (platform_interrupted()) return problems_fail(problems, output->name.text, 0, "interrupted");
    return problems_fail(problems, output->name.text, 0, "ffmpeg failed: %s",
                         last_words[0] ? last_words : "it gave no reason");
}

void encoder_abandon(Encoder *encoder) {
    process_kill(&encoder->process);
    output_discard(&encoder->output);
}
