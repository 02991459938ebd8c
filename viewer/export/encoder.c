#include "viewer/export/encoder.h"

#include <errno.h>
#include <string.h>

#include "formats/base/number.h"
#include "viewer/export/video_file.h"

#define MOST_ARGUMENTS 48
#define SPELLED(number) #number
#define SPELL(number) SPELLED(number)

/* libopenh264 has no setting for constant quality, and its default rate smears text. */
#define OPENH264_BITS_A_PIXEL 0.2
#define OPENH264_LEAST_BITS_A_SECOND 5e5
#define OPENH264_MOST_BITS_A_SECOND 5e7

/* The tags are set on the frames, since ffmpeg 7.1 drops those given as options of the output. */
#define BT709_FILTER                                                                                         \
    "scale=out_color_matrix=bt709,setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1"
/* Choosing the palette from the video itself would make ffmpeg hold every frame until the last. */
#define GIF_FILTER                                                                                           \
    "split[a][b];[a]trim=end_frame=" SPELL(                                                                  \
        ENCODER_PALETTE_FRAMES) ",palettegen[p];"                                                            \
                                "[b]trim=start_frame=" SPELL(                                                \
                                    ENCODER_PALETTE_FRAMES) ",setpts=PTS-STARTPTS[v];[v][p]paletteuse="      \
                                                            "dither=none:diff_mode=rectangle"

typedef enum { CODEC_X264, CODEC_OPENH264, CODEC_VP9, CODEC_GIF, CODEC_COUNT } Codec;

static const char *const CODECS[CODEC_COUNT][24] = {
    [CODEC_X264] = {"-vf", (BT709_FILTER), "-c:v", "libx264", "-preset", "veryfast", "-crf", "18",
                    "-movflags", "+faststart", "-f", "mp4"},
    [CODEC_OPENH264] = {"-vf", (BT709_FILTER), "-c:v", "libopenh264", "-movflags", "+faststart", "-f", "mp4"},
    [CODEC_VP9] = {"-vf", (BT709_FILTER), "-c:v", "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "6",
                   "-crf", "26", "-b:v", "0", "-f", "webm"},
    [CODEC_GIF] = {"-filter_complex", GIF_FILTER, "-f", "gif"},
};

static size_t append(const char **arguments, size_t count, const char *const *more) {
    while (*more) arguments[count++] = *more++;
    return count;
}

static bool has_even_sides(const ExportOptions *options) {
    return options->width % 2 == 0 && options->height % 2 == 0;
}

/* An ffmpeg that cannot list its encoders is given libx264, so that the export itself shows what is wrong. */
static bool choose_mp4_codec(const ExportOptions *options, const char *path, Codec *codec,
                             Problems *problems) {
    Process listing;
    *codec = CODEC_X264;
    if (!process_start(&listing, (const char *const[]){"ffmpeg", "-v", "error", "-encoders", NULL}))
        return true;
    if (!process_finish(&listing) || !strstr(listing.printed, "Encoders:")) return true;
    if (strstr(listing.printed, " libx264 ")) return true;
    if (!strstr(listing.printed, " libopenh264 ")) {
        return problems_fail(
            problems, path, 0,
            "this ffmpeg has neither libx264 nor libopenh264, so it cannot make an MP4; write a .webm");
    }
    *codec = CODEC_OPENH264;
    if (has_even_sides(options)) return true;
    return problems_fail(problems, path, 0,
                         "this ffmpeg has no libx264, and libopenh264 needs an even width and height; change "
                         "the size, or write a .webm");
}

static NumberText openh264_bit_rate(const ExportOptions *options) {
    const double wanted = OPENH264_BITS_A_PIXEL * options->width * options->height * options->fps;
    return number_exact(
        round(lesser(greater(wanted, OPENH264_LEAST_BITS_A_SECOND), OPENH264_MOST_BITS_A_SECOND)));
}

bool encoder_start(Encoder *encoder, ExportKind kind, const ExportOptions *options, const char *path,
                   Problems *problems) {
    Codec codec = kind == EXPORT_GIF ? CODEC_GIF : CODEC_VP9;
    if (kind == EXPORT_MP4 && !choose_mp4_codec(options, path, &codec, problems)) return false;
    encoder->kind = kind;
    if (!output_open(&encoder->output, path, problems)) return false;
    const Output *output = &encoder->output;
    const uint32_t one = 1;
    const NumberText rate = number_exact(options->fps), bit_rate = openh264_bit_rate(options);
    char size[32], target[LIMIT_PATH_BYTES + 8];
    text_format(size, sizeof size, "%dx%d", options->width, options->height);
    /* The prefix keeps ffmpeg from reading any file name as an option or a protocol. */
    text_format(target, sizeof target, "file:%s",
                output->temporary.text[0] ? output->temporary.text : output->target.text);
    /* The format that every player takes needs even sides. */
    const char *planes = has_even_sides(options) ? "yuv420p" : "yuv444p";

    const char *arguments[MOST_ARGUMENTS] = {0};
    size_t count =
        append(arguments, 0,
               (const char *const[]){"ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pixel_format",
                                     *(const uint8_t *)&one ? "bgr0" : "0rgb", "-video_size", size,
                                     "-framerate", rate.text, "-i", "pipe:0", NULL});
    count = append(arguments, count, CODECS[codec]);
    if (codec == CODEC_OPENH264)
        count = append(arguments, count, (const char *const[]){"-b:v", bit_rate.text, NULL});
    if (kind != EXPORT_GIF) count = append(arguments, count, (const char *const[]){"-pix_fmt", planes, NULL});
    arguments[count] = target;
    if (process_start(&encoder->process, arguments)) return true;

    const int error = errno;
    output_discard(&encoder->output);
    if (error != ENOENT) return problems_fail(problems, path, 0, "cannot start ffmpeg: %s", strerror(error));
    return problems_fail(
        problems, path, 0,
        "video needs ffmpeg, which is not on the PATH%s; install it, or write a .png or PPM frames to -",
        PLATFORM_IS_WINDOWS ? " or beside trailback.exe" : "");
}

bool encoder_write(Encoder *encoder, const Canvas *frame) {
    const size_t count = (size_t)frame->width * (size_t)frame->height;
    return fwrite(frame->pixels, sizeof *frame->pixels, count, encoder->process.input) == count;
}

/* Some versions of ffmpeg exit with 0 when a write fails after the last frame, which for a short video is
 * every write. Not all of them say so, and a pipe or a device cannot be read back, so both signs are needed.
 */
static bool wrote_everything(const Encoder *encoder) {
    const char *printed = encoder->process.printed, *temporary = encoder->output.temporary.text;
    if (strstr(printed, "Error writing trailer") || strstr(printed, "Error closing file")) return false;
    return !temporary[0] || video_file_is_whole(temporary, encoder->kind);
}

static bool explain_failure(const Encoder *encoder, bool exited_well, Problems *problems) {
    static const int WRITE_ERRORS[] = {
#ifdef EDQUOT
        EDQUOT,
#endif
        ENOSPC, EFBIG, EIO};
    const char *name = encoder->output.name.text;
    if (platform_interrupted()) return problems_fail(problems, name, 0, "interrupted");
    /* ffmpeg's own message names the temporary file, which means nothing to the user. */
    for (size_t i = 0; i < COUNT_OF(WRITE_ERRORS); i++) {
        const char *cause = strerror(WRITE_ERRORS[i]);
        if (strstr(encoder->process.printed, cause))
            return problems_fail(problems, name, 0, "cannot write it: %s", cause);
    }
    char last_words[400];
    process_last_words(&encoder->process, last_words, sizeof last_words);
    if (last_words[0]) return problems_fail(problems, name, 0, "ffmpeg failed: %s", last_words);
    if (!exited_well) return problems_fail(problems, name, 0, "ffmpeg failed: it gave no reason");
    return problems_fail(problems, name, 0, "cannot write it: ffmpeg left it unfinished; is the disk full?");
}

bool encoder_finish(Encoder *encoder, Problems *problems) {
    const bool exited_well = process_finish(&encoder->process);
    if (exited_well && wrote_everything(encoder) && !platform_interrupted())
        return output_commit(&encoder->output, problems);
    output_discard(&encoder->output);
    return explain_failure(encoder, exited_well, problems);
}

void encoder_abandon(Encoder *encoder) {
    process_kill(&encoder->process);
    output_discard(&encoder->output);
}
