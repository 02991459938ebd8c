#include "viewer/trailback_player.h"

#include "viewer/player/player_view.h"

#define MOST_WARNINGS 64

struct trailback_player {
    Problems problems;
    Names warnings;
    Words words;
    bool is_untitled; /* it has no title, nor a file's name to stand in for one */
    bool failed, wants_close, is_bgra;
    Path map; /* a copy of the option, which the match keeps borrowing */
    double chosen_scale;
    Renderer renderer;
    Viewing viewing;
    PlayerView player_view;
    Gui gui;
    Painter last; /* the size and scale of the last picture, with nothing to draw on */
};

static bool works(const trailback_player *player) {
    return player && !player->failed;
}

static void keep_warning(void *context, Severity severity, const char *message) {
    trailback_player *player = context;
    if (severity == SEVERITY_WARNING && player->warnings.list.count < MOST_WARNINGS)
        names_add(&player->warnings, message);
}

static Problems warning_inlet(trailback_player *player) {
    return (Problems){.listener = keep_warning, .context = player};
}

static ViewingOptions viewing_options(const trailback_player *player) {
    return (ViewingOptions){.match.map = player->map.text[0] ? player->map.text : NULL};
}

static bool open_file(trailback_player *player, const char *path) {
    if (!path) return problems_fail(&player->problems, NULL, 0, "no replay was named");
    ViewingOptions options = viewing_options(player);
    Problems first_try = warning_inlet(player);
    /* Only plain text can be followed, so whatever does not open that way is read once, like any other. */
    options.match.live = platform_file_facts(path).kind == FILE_REGULAR;
    if (options.match.live && viewing_open(&player->viewing, &path, 1, &options, &first_try)) return true;
    names_free(&player->warnings);
    options.match.live = false;
    return viewing_open(&player->viewing, &path, 1, &options, &player->problems);
}

static bool open_bytes(trailback_player *player, const void *bytes, size_t size, const char *folder) {
    if (!bytes) return problems_fail(&player->problems, NULL, 0, "no replay was given");
    Path name;
    text_format(name.text, sizeof name.text, "%s%s(memory)", folder ? folder : "",
                folder && folder[0] ? "/" : "");
    const char *path = name.text;
    ViewingOptions options = viewing_options(player);
    options.source = source_open_memory(path, bytes, size, &player->problems);
    const bool opened =
        options.source && viewing_open(&player->viewing, &path, 1, &options, &player->problems);
    source_close(options.source);
    const char *title = player->viewing.match.replay.header.title;
    player->is_untitled = !title || !title[0];
    return opened;
}

static void apply_words(trailback_player *player) {
    Match *match = &player->viewing.match;
    match->words = &player->words;
    if (player->is_untitled) match->replay.header.title = words_text(match->words, WORD_UNTITLED);
    viewing_touch(&player->viewing);
}

static trailback_player *begin_player(const trailback_player_options *options) {
    trailback_player *player = calloc(1, sizeof *player);
    if (!player) return NULL;
    if (options && options->map) player->map = path_from(options->map);
    player->is_bgra = options && options->pixel_order == TRAILBACK_PIXELS_BGRA;
    player->problems = warning_inlet(player);
    player->failed = !renderer_open(&player->renderer, &player->problems);
    return player;
}

static trailback_player *finish_player(trailback_player *player, const trailback_player_options *options) {
    if (!works(player)) return player;
    apply_words(player);
    if (options && options->recap_seconds > 0)
        viewing_start_recap(&player->viewing, lesser(options->recap_seconds, LIMIT_DURATION_MS / 1000.0));
    return player;
}

trailback_player *trailback_player_open(const char *path, const trailback_player_options *options) {
    trailback_player *player = begin_player(options);
    if (works(player)) player->failed = !open_file(player, path);
    return finish_player(player, options);
}

trailback_player *trailback_player_open_memory(const void *bytes, size_t size,
                                               const trailback_player_options *options) {
    trailback_player *player = begin_player(options);
    if (works(player)) player->failed = !open_bytes(player, bytes, size, options ? options->folder : NULL);
    return finish_player(player, options);
}

void trailback_player_close(trailback_player *player) {
    if (!player) return;
    player_view_free(&player->player_view);
    viewing_close(&player->viewing);
    renderer_close(&player->renderer);
    names_free(&player->warnings);
    words_free(&player->words);
    free(player);
}

const char *trailback_player_error(const trailback_player *player) {
    return !player ? "out of memory" : player->failed ? player->problems.first[SEVERITY_ERROR] : NULL;
}

const char *trailback_player_warning(const trailback_player *player, uint32_t index) {
    return player && index < player->warnings.list.count ? player->warnings.list.items[index] : NULL;
}

int32_t trailback_player_set_word(trailback_player *player, const char *key, const char *text) {
    const Word word = word_find(key);
    if (!works(player) || word == WORD_COUNT || !words_replace(&player->words, word, text)) return 0;
    apply_words(player);
    return 1;
}

const char *trailback_player_word_key(uint32_t index) {
    return index < WORD_COUNT ? word_key((Word)index) : NULL;
}

const char *trailback_player_word_english(const char *key) {
    const Word word = word_find(key);
    return word < WORD_COUNT ? words_text(NULL, word) : NULL;
}

void trailback_player_advance(trailback_player *player, double elapsed_seconds) {
    if (!works(player)) return;
    /* What has been read stays on show, so even an error is only a warning now. */
    Softening softening = {&player->problems, ""};
    Problems softened = problems_softened(&softening);
    viewing_poll(&player->viewing, &softened);
    if (isfinite(elapsed_seconds)) viewing_advance(&player->viewing, elapsed_seconds);
}

double trailback_player_duration(const trailback_player *player) {
    return works(player) ? millis_to_seconds(player->viewing.playback.duration) : 0;
}

double trailback_player_time(const trailback_player *player) {
    return works(player) ? millis_to_seconds(player->viewing.playback.t) : 0;
}

void trailback_player_set_time(trailback_player *player, double seconds) {
    if (works(player)) viewing_seek(&player->viewing, millis_from_seconds(seconds));
}

double trailback_player_speed(const trailback_player *player) {
    return works(player) ? playback_rate(&player->viewing.playback) : 0;
}

void trailback_player_set_speed(trailback_player *player, double speed) {
    if (!works(player) || isnan(speed)) return;
    Playback *playback = &player->viewing.playback;
    if (speed == 0) {
        playback_pause(playback);
    } else {
        /* Not playback_play: a game that holds a speed at the end wants the last frame, not a restart. */
        playback_set_speed(playback, fabs(speed));
        playback->playing = true;
        playback->backward = speed < 0;
    }
}

void trailback_player_set_view(trailback_player *player, const trailback_view *view) {
    static const CameraMode MODES[] = {CAMERA_MODE_CUTS, CAMERA_MODE_OVERVIEW, CAMERA_MODE_FOLLOW,
                                       CAMERA_MODE_AUTO};
    static const Controls CONTROLS[] = {CONTROLS_SIMPLE, CONTROLS_SHUTTLE, CONTROLS_NONE, CONTROLS_BARE};
    if (!works(player)) return;
    const trailback_view given = view ? *view : (trailback_view){0};
    player->chosen_scale = given.scale > 0 ? clamp(given.scale, 0.25, 16) : 0;
    player->player_view.controls =
        CONTROLS[(uint32_t)given.controls < COUNT_OF(CONTROLS) ? given.controls : 0];
    text_copy(player->player_view.badge, sizeof player->player_view.badge, given.badge);

    View *shown = &player->viewing.view;
    const bool in_recap = player->viewing.in_recap;
    const CameraMode mode =
        in_recap ? CAMERA_MODE_OVERVIEW : MODES[(uint32_t)given.camera < COUNT_OF(MODES) ? given.camera : 0];
    player->viewing.is_calm = given.camera == TRAILBACK_CAMERA_OVERVIEW;
    if (mode != shown->mode || !view) view_set_mode(shown, mode);
    shown->followed = given.follow;
    shown->trail_mode = given.trail_seconds == INFINITY ? TRAIL_SO_FAR : TRAIL_RECENT;
    if (given.trail_seconds != 0)
        shown->trail_ms = millis_clamp(millis_from_seconds(given.trail_seconds), 0, LIMIT_DURATION_MS);
    if (given.trail_seconds == 0 && !in_recap) shown->trail_ms = TRAIL_DEFAULT_MS;
}

uint32_t trailback_player_status(const trailback_player *player) {
    if (!works(player)) return 0;
    const Viewing *viewing = &player->viewing;
    const bool at_end = viewing->in_recap ? viewing->recap_at_s >= viewing->recap.length_s
                                          : viewing->playback.t == viewing->playback.duration;
    return (at_end ? TRAILBACK_PLAYER_AT_END : 0U) |
           (viewing->playback.growing ? TRAILBACK_PLAYER_RECORDING : 0U) |
           (viewing->in_recap ? TRAILBACK_PLAYER_IN_RECAP : 0U) |
           (player->wants_close ? TRAILBACK_PLAYER_WANTS_CLOSE : 0U);
}

static void run_pass(trailback_player *player, Painter painter) {
    gui_begin(&player->gui, painter);
    player->wants_close |=
        player_view_pass(&player->player_view, &player->gui, &player->viewing) == CARD_CLOSE;
    gui_end(&player->gui);
}

void trailback_player_pointer(trailback_player *player, double x, double y, int32_t is_down) {
    if (!works(player) || !player->last.renderer || !isfinite(x) || !isfinite(y)) return;
    const double scale = player->last.scale;
    pointer_move(&player->gui.pointer,
                 (ScreenPoint){clamp(x, -1e6, 1e6) / scale, clamp(y, -1e6, 1e6) / scale});
    pointer_set_down(&player->gui.pointer, is_down != 0);
    run_pass(player, player->last);
}

void trailback_player_wheel(trailback_player *player, double notches) {
    if (!works(player) || !player->last.renderer || !isfinite(notches)) return;
    player->gui.pointer.wheel = notches;
    run_pass(player, player->last);
}

/* The canvas holds 0xAARRGGBB words, whichever way round the machine stores those. */
static void order_bytes(const void *is_bgra, const Canvas *band, StrokeMask *mask) {
    (void)mask;
    const uint32_t one = 1;
    const bool is_little_endian = *(const uint8_t *)&one, blue_first = *(const bool *)is_bgra;
    for (int32_t y = band->clip.top; y < band->clip.bottom && !(is_little_endian && blue_first); y++) {
        uint32_t *row = canvas_row(band, y);
        for (int32_t x = 0, width = band->width; x < width; x++) {
            const uint32_t swapped = pixel_swap_red_and_blue(row[x]);
            row[x] = is_little_endian ? swapped : (blue_first ? swapped : row[x]) << 8 | 0xffU;
        }
    }
}

int32_t trailback_player_draw(trailback_player *player, void *pixels, int32_t width, int32_t height,
                              int32_t pitch_bytes) {
    const bool has_size = width > 0 && height > 0 && width <= LIMIT_IMAGE_SIDE && height <= LIMIT_IMAGE_SIDE;
    if (!player || !player->renderer.fonts || !pixels || !has_size || (uintptr_t)pixels % 4 != 0) return 0;
    if (pitch_bytes != 0 && (pitch_bytes < width * 4 || pitch_bytes % 4 != 0)) return 0;

    const Canvas canvas = {
        pixels, width, height, (size_t)(pitch_bytes ? pitch_bytes / 4 : width), {0, 0, width, height}};
    const Painter painter = {&player->renderer, canvas,
                             player->chosen_scale > 0 ? player->chosen_scale
                                                      : player_view_scale(width, height)};
    player->last = (Painter){painter.renderer, {.width = width, .height = height}, painter.scale};
    if (player->failed) {
        canvas_clear(&canvas, THEME_VOID);
        paint_paragraph(&painter, rect_inset(painter_bounds(&painter), 32, 32),
                        trailback_player_error(player), text_plain(THEME_SIZE_TITLE, THEME_TEXT));
    } else {
        run_pass(player, painter);
    }
    renderer_in_bands(&player->renderer, &canvas, order_bytes, &player->is_bgra);
    return 1;
}
