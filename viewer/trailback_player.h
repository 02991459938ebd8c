/* Trailback's player, for showing a replay inside a game. It draws into pixels that the game owns, opens no
 * window, reads no input device and does not initialise or quit SDL.
 *
 *     trailback_player *player = trailback_player_open("match.json", NULL);
 *     while (watching) {
 *         trailback_player_advance(player, frame_seconds);
 *         trailback_player_draw(player, pixels, width, height, width * 4);
 *     }
 *     trailback_player_close(player);
 *
 * Zero means default in every struct. Calls on a NULL or failed player do nothing and return 0. Use all
 * players from one thread at a time. Text is UTF-8, and times are seconds. */
#ifndef TRAILBACK_PLAYER_H
#define TRAILBACK_PLAYER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define TRAILBACK_PLAYER_API __attribute__((visibility("default")))
#else
#define TRAILBACK_PLAYER_API
#endif

typedef struct trailback_player trailback_player;

/* The order of a pixel's four bytes in memory. Alpha is always 255. */
enum trailback_pixel_order { TRAILBACK_PIXELS_RGBA = 0, TRAILBACK_PIXELS_BGRA = 1 };

enum trailback_camera_mode {
    TRAILBACK_CAMERA_CUTS = 0,     /* the recorded cameras, with the whole map inset */
    TRAILBACK_CAMERA_OVERVIEW = 1, /* in a recap too, which otherwise moves in on its moments */
    TRAILBACK_CAMERA_FOLLOW = 2,
    TRAILBACK_CAMERA_AUTO = 3
};

enum trailback_controls {
    TRAILBACK_CONTROLS_SIMPLE = 0,  /* play, pause and a progress bar */
    TRAILBACK_CONTROLS_SHUTTLE = 1, /* a bar, and rewind and play buttons that work while held */
    TRAILBACK_CONTROLS_NONE = 2,
    TRAILBACK_CONTROLS_BARE = 3 /* the map alone: no captions, inset or scale bar either */
};

/* What trailback_player_status reports, as bits. */
enum trailback_player_flag {
    TRAILBACK_PLAYER_AT_END = 1,
    TRAILBACK_PLAYER_RECORDING = 2,  /* the file is not closed yet */
    TRAILBACK_PLAYER_IN_RECAP = 4,   /* until the viewer chooses to review in full */
    TRAILBACK_PLAYER_WANTS_CLOSE = 8 /* the viewer pressed Close on the recap's end card */
};

typedef struct trailback_player_options {
    const char *map;      /* a built-in name or a path, in place of the replay's own */
    double recap_seconds; /* above 0: play the whole match in this time, and end on the result card */
    int32_t pixel_order;  /* enum trailback_pixel_order */
    int32_t reserved_int;
    uint64_t reserved[7];
    /* For a replay in memory: the folder that its map and icons are found from; the working one by default.
     */
    const char *folder;
} trailback_player_options;

typedef struct trailback_view {
    int32_t camera;       /* enum trailback_camera_mode */
    uint32_t follow;      /* the entity that TRAILBACK_CAMERA_FOLLOW follows */
    double trail_seconds; /* 0 for 10 s, INFINITY for everything so far, negative for none */
    double scale;         /* size of text and controls; 0 to suit the height in pixels */
    const char *badge;    /* shown at the top, such as "INSTANT REPLAY"; copied */
    int32_t controls;     /* enum trailback_controls */
    int32_t reserved_int;
    uint64_t reserved[8];
} trailback_view;

/* Opens a replay, finished or still being recorded, at time 0 and speed 1. `options` may be NULL. Returns
 * NULL only when out of memory; otherwise a player that may have failed, which draws its error. */
TRAILBACK_PLAYER_API trailback_player *trailback_player_open(const char *path,
                                                             const trailback_player_options *options);
/* The same for a replay in memory, such as trailback_save_bytes gives. The bytes are read before it returns.
 */
TRAILBACK_PLAYER_API trailback_player *trailback_player_open_memory(const void *bytes, size_t size,
                                                                    const trailback_player_options *options);
TRAILBACK_PLAYER_API void trailback_player_close(trailback_player *player);
/* Why it failed, as `FILE:LINE: cause`, or NULL. Valid until close. */
TRAILBACK_PLAYER_API const char *trailback_player_error(const trailback_player *player);
/* What it went on without, such as a missing map or a damaged record, in the same form. They are numbered
 * from 0, and NULL follows the last. Following a recording can add more, up to 64. Valid until close. */
TRAILBACK_PLAYER_API const char *trailback_player_warning(const trailback_player *player, uint32_t index);

/* Replaces one of the words or phrases that this player draws, such as "wins" by "{1} gewinnt". The text is
 * copied, and NULL restores the English. `{1}` and `{2}` stand for what they do in the English; all else is
 * plain text. Returns 1; or 0, changing nothing, for an unknown key, or a text that is not UTF-8, is over
 * 1,024 bytes or has a placeholder that the English lacks. */
TRAILBACK_PLAYER_API int32_t trailback_player_set_word(trailback_player *player, const char *key,
                                                       const char *text);
/* The keys, numbered from 0; NULL follows the last. Valid forever. */
TRAILBACK_PLAYER_API const char *trailback_player_word_key(uint32_t index);
/* A key's English, valid forever; NULL for an unknown key. */
TRAILBACK_PLAYER_API const char *trailback_player_word_english(const char *key);

/* Reads what a recording has gained, then moves on by `elapsed_seconds` of real time at the current speed. */
TRAILBACK_PLAYER_API void trailback_player_advance(trailback_player *player, double elapsed_seconds);
TRAILBACK_PLAYER_API double trailback_player_duration(const trailback_player *player);
TRAILBACK_PLAYER_API double trailback_player_time(const trailback_player *player);
/* Clamped to the replay. */
TRAILBACK_PLAYER_API void trailback_player_set_time(trailback_player *player, double seconds);
TRAILBACK_PLAYER_API double trailback_player_speed(const trailback_player *player);
/* 0 pauses and a negative speed plays backward. Otherwise from 0.05 to 256; a recap sets its own pace. */
TRAILBACK_PLAYER_API void trailback_player_set_speed(trailback_player *player, double speed);
/* NULL restores the defaults. */
TRAILBACK_PLAYER_API void trailback_player_set_view(trailback_player *player, const trailback_view *view);
/* Bits of enum trailback_player_flag. */
TRAILBACK_PLAYER_API uint32_t trailback_player_status(const trailback_player *player);

/* The pointer, in pixels of the last picture drawn, and whether its main button is down. Works the controls,
 * and drags the map. Call it on every change or on every frame. */
TRAILBACK_PLAYER_API void trailback_player_pointer(trailback_player *player, double x, double y,
                                                   int32_t is_down);
/* Zooms at the pointer; positive is in. */
TRAILBACK_PLAYER_API void trailback_player_wheel(trailback_player *player, double notches);

/* Draws `height` rows of `width` pixels, top row first, `pitch_bytes` apart (0 if they are packed). `pixels`
 * and the pitch are multiples of 4. Returns 1, or 0 if it drew nothing. */
TRAILBACK_PLAYER_API int32_t trailback_player_draw(trailback_player *player, void *pixels, int32_t width,
                                                   int32_t height, int32_t pitch_bytes);

#ifdef __cplusplus
}
#endif

#endif
