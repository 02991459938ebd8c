/* A game that does what standard input tells it, so that one set of tests serves every platform and build.
 *
 * A line is a command and its words. Words are percent-encoded, a lone `-` is NULL, and the members of a
 * struct are `name=value`. It uses the user's locale, as many engines do, but reads its own numbers without
 * it. */
#include <locale.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <trailback.h>

#include "tests/support/random.h"

#define MOST_WORDS 32

typedef struct {
    trailback_recorder *rec;
    char *words[MOST_WORDS];
    size_t count;
} Game;

/* Numbers arrive as the hexadecimal digits of their bits. */
static double to_number(const char *word) {
    const uint64_t bits = word ? strtoull(word, NULL, 16) : 0;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static const char *text(const Game *game, size_t index) {
    return index < game->count && strcmp(game->words[index], "-") != 0 ? game->words[index] : NULL;
}

static double number(const Game *game, size_t index) {
    return to_number(text(game, index));
}

static uint32_t entity(const Game *game, size_t index) {
    return text(game, index) ? (uint32_t)number(game, index) : TRAILBACK_NOBODY;
}

static const char *member(const Game *game, const char *name) {
    const size_t length = strlen(name);
    for (size_t i = 1; i < game->count; i++) {
        if (strncmp(game->words[i], name, length) == 0 && game->words[i][length] == '=')
            return game->words[i] + length + 1;
    }
    return NULL;
}

static double numeric(const Game *game, const char *name) {
    return to_number(member(game, name));
}

static void do_open(Game *game) {
    const trailback_tag tag = {.name = "build", .value = member(game, "build")};
    const trailback_options options = {
        .title = member(game, "title"),
        .map = member(game, "map"),
        .axes = member(game, "axes"),
        .unit = member(game, "unit"),
        .id = member(game, "id"),
        .started = member(game, "started"),
        .interval = numeric(game, "interval"),
        .decimals = (int32_t)numeric(game, "decimals"),
        .tags = &tag,
        .tag_count = tag.value != NULL,
        .queue_bytes = (uint32_t)numeric(game, "queue_bytes"),
        .keep_seconds = numeric(game, "keep_seconds"),
        .no_thread = member(game, "no_thread") != NULL,
    };
    game->rec = trailback_open(text(game, 1), &options);
}

static void do_close(Game *game) {
    printf("%d\n", (int)trailback_close(game->rec, text(game, 1)));
    game->rec = NULL;
}

static void pass_entity(Game *game, void (*call)(trailback_recorder *, uint32_t, const trailback_entity *)) {
    const uint32_t owner = (uint32_t)numeric(game, "owner"), carrier = (uint32_t)numeric(game, "carried_by");
    const trailback_entity about = {
        .name = member(game, "name"),
        .team = member(game, "team"),
        .color = member(game, "color"),
        .owner = member(game, "owner") ? &owner : NULL,
        .radius = numeric(game, "radius"),
        .kind = (int32_t)numeric(game, "kind"),
        .icon = member(game, "icon"),
        .carried_by = member(game, "carried_by") ? &carrier : NULL,
        .max_health = numeric(game, "max_health"),
        .fresh = member(game, "fresh") != NULL,
    };
    call(game->rec, entity(game, 1), game->count > 2 ? &about : NULL);
}

static void do_team(Game *game) {
    const trailback_team_info info = {.label = member(game, "label"), .color = member(game, "color")};
    trailback_team(game->rec, text(game, 1), game->count > 2 ? &info : NULL);
}

static void do_event(Game *game) {
    const trailback_point pos = {.x = numeric(game, "x"), .y = numeric(game, "y"), .z = numeric(game, "z")};
    const trailback_field data[] = {
        {.name = "weapon", .text = member(game, "weapon")},
        {.name = "damage", .number = numeric(game, "damage")},
        {.name = "critical", .number = numeric(game, "critical"), .is_bool = 1},
    };
    const trailback_event_info info = {.pos = member(game, "x") ? &pos : NULL,
                                       .data = data,
                                       .data_count = data[0].text ? 3 : 0,
                                       .key = member(game, "key") != NULL,
                                       .icon = member(game, "icon"),
                                       .caption = member(game, "caption")};
    trailback_event(game->rec, text(game, 1), entity(game, 2), entity(game, 3),
                    game->count > 4 ? &info : NULL);
}

static void do_camera(Game *game) {
    const trailback_camera_info info = {.name = member(game, "name"),
                                        .team = member(game, "team"),
                                        .fov = numeric(game, "fov"),
                                        .range = numeric(game, "range"),
                                        .width = numeric(game, "width"),
                                        .spectator = (int32_t)numeric(game, "spectator")};
    trailback_camera(game->rec, text(game, 1), &info);
}

#define MOST_NUMBERS 3300

/* A list is numbers with a comma after each. A lone `-` stands for a NULL array that is said to hold 9. */
static uint32_t read_list(const Game *game, size_t index, double numbers[MOST_NUMBERS]) {
    uint32_t count = 0;
    for (const char *at = text(game, index); at && *at && count < MOST_NUMBERS; at = strchr(at, ',') + 1)
        numbers[count++] = to_number(at);
    return text(game, index) ? count : 9;
}

static const trailback_point *read_points(const Game *game, size_t index, uint32_t *count) {
    static double xyz[MOST_NUMBERS];
    static trailback_point points[MOST_NUMBERS / 3];
    *count = read_list(game, index, xyz) / 3;
    for (size_t i = 0; i < *count; i++)
        points[i] = (trailback_point){.x = xyz[3 * i], .y = xyz[3 * i + 1], .z = xyz[3 * i + 2]};
    return text(game, index) ? points : NULL;
}

static void do_shape(Game *game) {
    const double progress = numeric(game, "progress");
    const trailback_shape_info info = {.name = member(game, "name"),
                                       .team = member(game, "team"),
                                       .color = member(game, "color"),
                                       .icon = member(game, "icon"),
                                       .progress = member(game, "progress") ? &progress : NULL,
                                       .radius = numeric(game, "radius"),
                                       .seconds = numeric(game, "seconds"),
                                       .over = numeric(game, "over"),
                                       .closed = member(game, "closed") != NULL,
                                       .blocks_sight = member(game, "blocks_sight") != NULL};
    uint32_t count;
    const trailback_point *points = read_points(game, 2, &count);
    trailback_shape(game->rec, text(game, 1), points, count, game->count > 3 ? &info : NULL);
}

static void do_wall(Game *game) {
    uint32_t count;
    const trailback_point *points = read_points(game, 1, &count);
    trailback_wall(game->rec, points, count);
}

static void do_area(Game *game) {
    uint32_t count;
    const trailback_point *points = read_points(game, 2, &count);
    trailback_area(game->rec, text(game, 1), points, count);
}

static void do_mesh(Game *game) {
    static double numbers[MOST_NUMBERS];
    static float xyz[MOST_NUMBERS];
    static uint32_t indices[MOST_NUMBERS];
    const uint32_t index_count = read_list(game, 2, numbers);
    for (uint32_t i = 0; text(game, 2) && i < index_count; i++) indices[i] = (uint32_t)numbers[i];
    const uint32_t number_count = read_list(game, 1, numbers);
    for (uint32_t i = 0; i < number_count; i++) xyz[i] = (float)numbers[i];
    trailback_mesh(game->rec, text(game, 1) ? xyz : NULL, number_count / 3, text(game, 2) ? indices : NULL,
                   index_count);
}

/* `terrain SIDE`: a mesh of SIDE by SIDE unit squares, row by row, of two triangles each. */
static void do_terrain(Game *game) {
    const uint32_t side = entity(game, 1), row = side + 1;
    if (side == 0 || side > 10000) abort();
    float *xyz = calloc((size_t)row * row, 3 * sizeof *xyz);
    uint32_t *indices = calloc((size_t)row * row, 6 * sizeof *indices);
    if (!xyz || !indices) abort();
    for (uint32_t y = 0; y < row; y++) {
        for (uint32_t x = 0; x < row; x++) {
            const uint32_t at = y * row + x,
                           square[] = {at, at + 1, at + row + 1, at, at + row + 1, at + row};
            memcpy(xyz + 3 * (size_t)at, (float[]){(float)x, (float)y, (float)(x % 7) / 8}, 3 * sizeof *xyz);
            if (x < side && y < side) memcpy(indices + 6 * (size_t)(y * side + x), square, sizeof square);
        }
    }
    trailback_mesh(game->rec, xyz, row * row, indices, 6 * side * side);
    free(xyz);
    free(indices);
}

/* `march SECONDS FPS JITTER`: entity 1 goes along (7t, -3t, 0), on a clock that starts at 1000. */
static void do_march(Game *game) {
    const double seconds = number(game, 1), fps = number(game, 2), jitter = number(game, 3);
    Random random = {1};
    double t = 0;
    for (int64_t frame = 0; t < seconds; frame++) {
        t = ((double)frame + (frame > 0 ? random_between(&random, -jitter, jitter) : 0)) / fps;
        if (t > seconds) t = seconds;
        trailback_move(game->rec, 1, 7 * t, -3 * t, 0);
        trailback_tick(game->rec, 1000 + t);
    }
}

/* `crowd COUNT`: that many entities, each at (id, 0, 0). */
static void do_crowd(Game *game) {
    for (uint32_t id = 0; id < entity(game, 1); id++) trailback_move(game->rec, id, id, 0, 0);
}

/* `volley FIRST COUNT STEP`: that many ids, STEP apart, each of which lives within this frame. */
static void do_volley(Game *game) {
    for (uint32_t i = 0; i < entity(game, 2); i++) {
        const uint32_t id = entity(game, 1) + i * entity(game, 3);
        trailback_spawn(game->rec, id, NULL);
        trailback_despawn(game->rec, id);
    }
}

/* clang-format off */
static void do_tick(Game *g) { trailback_tick(g->rec, number(g, 1)); }
static void do_move(Game *g) { trailback_move(g->rec, entity(g, 1), number(g, 2), number(g, 3), number(g, 4)); }
static void do_face(Game *g) { trailback_face(g->rec, entity(g, 1), number(g, 2)); }
static void do_teleport(Game *g) {
    trailback_teleport(g->rec, entity(g, 1), number(g, 2), number(g, 3), number(g, 4));
}
static void do_despawn(Game *g) { trailback_despawn(g->rec, entity(g, 1)); }
static void do_spawn(Game *g) { pass_entity(g, trailback_spawn); }
static void do_describe(Game *g) { pass_entity(g, trailback_describe); }
static void do_die(Game *g) { trailback_die(g->rec, entity(g, 1)); }
static void do_kill(Game *g) { trailback_kill(g->rec, entity(g, 1), entity(g, 2), text(g, 3)); }
static void do_score(Game *g) { trailback_score(g->rec, text(g, 1), number(g, 2)); }
static void do_stat(Game *g) { trailback_stat(g->rec, entity(g, 1), text(g, 2), number(g, 3)); }
static void do_round(Game *g) { trailback_round(g->rec, text(g, 1)); }
static void do_round_end(Game *g) { trailback_round_end(g->rec, text(g, 1)); }
static void do_winner(Game *g) { trailback_winner(g->rec, text(g, 1)); }
static void do_state(Game *g) { trailback_state(g->rec, entity(g, 1), text(g, 2), text(g, 3)); }
static void do_state_number(Game *g) { trailback_state_number(g->rec, entity(g, 1), text(g, 2), number(g, 3)); }
static void do_state_bool(Game *g) { trailback_state_bool(g->rec, entity(g, 1), text(g, 2), number(g, 3) != 0); }
static void do_camera_place(Game *g) {
    trailback_camera_place(g->rec, text(g, 1), number(g, 2), number(g, 3), number(g, 4), number(g, 5));
}
static void do_camera_follow(Game *g) { trailback_camera_follow(g->rec, text(g, 1), entity(g, 2)); }
static void do_cut(Game *g) { trailback_cut(g->rec, text(g, 1)); }
static void do_pause(Game *g) { trailback_pause(g->rec); }
static void do_resume(Game *g) { trailback_resume(g->rec); }
static void do_save(Game *g) { printf("%d\n", (int)trailback_save(g->rec, text(g, 1))); }
static void do_flush(Game *g) { printf("%d\n", (int)trailback_flush(g->rec)); }
static void do_error(Game *g) { printf("%d\n", (int)trailback_error(g->rec)); }
static void do_message(Game *g) { printf("%s\n", trailback_error_message(g->rec)); }
static void do_path(Game *g) { printf("%s\n", trailback_path(g->rec)); }
static void do_half(Game *g) { (void)g; printf("%.1f\n", 0.5); }
static void do_abort(Game *g) { (void)g; abort(); }
static void do_exit(Game *g) { (void)g; exit(0); }
/* clang-format on */

#define COMMAND(name)                                                                                        \
    { #name, do_##name }
static const struct {
    const char *name;
    void (*run)(Game *game);
} COMMANDS[] = {
    COMMAND(tick),       COMMAND(move),      COMMAND(face),    COMMAND(open),         COMMAND(close),
    COMMAND(spawn),      COMMAND(teleport),  COMMAND(despawn), COMMAND(state),        COMMAND(state_number),
    COMMAND(state_bool), COMMAND(event),     COMMAND(camera),  COMMAND(camera_place), COMMAND(camera_follow),
    COMMAND(cut),        COMMAND(pause),     COMMAND(resume),  COMMAND(flush),        COMMAND(save),
    COMMAND(error),      COMMAND(message),   COMMAND(path),    COMMAND(march),        COMMAND(crowd),
    COMMAND(half),       COMMAND(abort),     COMMAND(exit),    COMMAND(volley),       COMMAND(describe),
    COMMAND(die),        COMMAND(kill),      COMMAND(team),    COMMAND(score),        COMMAND(stat),
    COMMAND(round),      COMMAND(round_end), COMMAND(winner),  COMMAND(shape),        COMMAND(wall),
    COMMAND(area),       COMMAND(mesh),      COMMAND(terrain),
};

static char *decode_word(char *word) {
    char *out = word;
    for (const char *at = word; *at; out++) {
        const bool is_encoded = at[0] == '%' && at[1] && at[2];
        *out = (char)(is_encoded ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        at += is_encoded ? 3 : 1;
    }
    *out = '\0';
    return word;
}

static bool obey(Game *game, char *line) {
    game->count = 0;
    for (char *word = strtok(line, " \r\n"); word && game->count < MOST_WORDS; word = strtok(NULL, " \r\n"))
        game->words[game->count++] = decode_word(word);
    for (size_t i = 0; game->count > 0 && i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
        if (strcmp(game->words[0], COMMANDS[i].name) != 0) continue;
        COMMANDS[i].run(game);
        return fflush(stdout) == 0;
    }
    return false;
}

int main(void) {
    setlocale(LC_ALL, "");
    Game game = {0};
    char line[65536];
    while (fgets(line, sizeof line, stdin)) {
        if (!obey(&game, line)) return 2;
    }
    return 0;
}
