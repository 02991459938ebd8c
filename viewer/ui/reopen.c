#include "viewer/ui/reopen.h"

#include <string.h>

#include "formats/number.h"

void shell_write_word(JsonWriter *line, const char *word) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
    const bool is_plain = word[0] && !word[strspn(word, PLAIN)];
    json_write_raw(line, is_plain ? " " : " '");
    for (; *word; word++) json_write_raw(line, *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
    json_write_raw(line, is_plain ? "" : "'");
}

static void write_option(JsonWriter *line, const char *name, const char *value) {
    shell_write_word(line, name);
    shell_write_word(line, value);
}

static void write_time(JsonWriter *line, const char *name, Millis t, const Screening *screening) {
    write_option(line, name, number_exact(millis_to_seconds(t - screening->ghosts.zero)).text);
}

static void write_view(JsonWriter *line, const Screening *screening) {
    const View *view = &screening->view;
    const Playback *playback = &screening->playback;
    const bool follows = view->mode == CAMERA_MODE_FOLLOW;
    char camera[32];
    text_format(camera, sizeof camera, "%s%s%s", camera_mode_name(view->mode), follows ? ":" : "",
                follows ? number_exact(view->followed).text : "");
    write_option(line, "--camera", follows && view->followed == NOBODY ? "overview" : camera);
    write_option(line, "--trail", view_trail_text(view).text);
    if (playback->speed != 1) write_option(line, "--speed", number_rounded(playback->speed, 3).text);
    if (playback->has_in) write_time(line, "--from", playback->in, screening);
    if (playback->has_out) write_time(line, "--to", playback->out, screening);
    if (view->floor >= 0 && (size_t)view->floor < screening->match.map.floors.count) {
        write_option(line, "--floor", screening->match.map.floors.items[view->floor].name);
    }
}

static void write_ghosts(JsonWriter *line, const GhostOptions *ghosts) {
    static const char *const COLORINGS[] = {"team", "match", "tag:"}, *const ALIGNMENTS[] = {"start", "life",
                                                                                             "event:"};
    char value[LIMIT_NAME_BYTES + 8];
    text_format(value, sizeof value, "%s%s", COLORINGS[ghosts->color_by],
                ghosts->color_by == COLOR_BY_TAG ? ghosts->color_tag : "");
    write_option(line, "--color-by", value);
    text_format(value, sizeof value, "%s%s", ALIGNMENTS[ghosts->filter.align],
                ghosts->filter.align == ALIGN_EVENT ? ghosts->filter.align_event : "");
    write_option(line, "--align", value);
}

void reopen_write(JsonWriter *line, const Review *review) {
    const Screening *screening = &review->screening;
    const char *map = review->options.match.map;
    json_write_raw(line, "trailback");
    for (size_t i = 0; i < review->path_count; i++) {
        const char *path = review->texts.list.items[i];
        shell_write_word(
            line, platform_file_facts(path).kind == FILE_MISSING ? path : platform_absolute_path(path).text);
    }
    if (map) write_option(line, "--map", strpbrk(map, "./") ? platform_absolute_path(map).text : map);
    json_write_raw(line, review->flags);
    if (screening->sources.count > 0) write_ghosts(line, &review->options.ghosts);
    write_time(line, "--at", screening->playback.t, screening);
    shell_write_word(line, "--paused");
    write_view(line, screening);
    const WorldPoint pos = review_place_in_mind(review);
    char comment[160];
    text_format(comment, sizeof comment, "  # position %s, %s, %s", number_rounded(pos.x, 6).text,
                number_rounded(pos.y, 6).text, number_rounded(pos.z, 6).text);
    json_write_raw(line, comment);
}
