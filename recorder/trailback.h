/* Trailback's recorder: the part that a game links. It needs nothing but the C library.
 *
 *     trailback_recorder *rec = trailback_open("match.json", &(trailback_options){.map = "museum"});
 *     trailback_spawn(rec, 1, &(trailback_entity){.name = "Thief", .team = "thieves"});
 *     while (playing) {
 *         trailback_move(rec, 1, x, y, 0);
 *         trailback_tick(rec, game_seconds);
 *     }
 *     trailback_close(rec, "Thief escaped");
 *
 * Zero means default in every struct, so start from `{0}` (`{}` in C++); a struct's pointer may be NULL. Text
 * is UTF-8, is copied, and is shortened to 1,024 bytes. Positions are the game's own numbers. Headings are
 * degrees, from +x toward the ground's other axis.
 *
 * No call aborts, prints or raises a signal. A value that cannot be recorded is dropped and reported, and the
 * recording goes on; calls on a NULL or stopped recorder do nothing. Use a recorder from one thread at a
 * time. Recorders share nothing. */
#ifndef TRAILBACK_H
#define TRAILBACK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef TRAILBACK_API
#if defined(_WIN32) && defined(TRAILBACK_BUILD_DLL)
#define TRAILBACK_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TRAILBACK_API __attribute__((visibility("default")))
#else
#define TRAILBACK_API
#endif
#endif

/* No entity. Every other uint32_t is an id, 0 included. */
#define TRAILBACK_NOBODY 0xffffffffU
/* For `decimals`, where 0 means the default. */
#define TRAILBACK_WHOLE_NUMBERS (-1)

typedef struct trailback_recorder trailback_recorder;

enum trailback_code {
    TRAILBACK_OK = 0,
    /* These three stop the recording. What was written before stays readable. */
    TRAILBACK_ERROR_MEMORY = 1,
    TRAILBACK_ERROR_OPEN = 2,
    TRAILBACK_ERROR_WRITE = 3,
    /* After these it goes on. */
    TRAILBACK_ERROR_VALUE = 4, /* a NaN, a coordinate beyond 1e9, a missing name, an unknown option */
    TRAILBACK_ERROR_CLOCK = 5, /* a time that is not finite, or is past the 20 days that a replay can hold */
    TRAILBACK_ERROR_LIMIT = 6  /* over a million different ids: the replay opens only in parts */
};

enum trailback_kind {
    TRAILBACK_KIND_DEFAULT = 0, /* as in the id's previous life, else a player */
    TRAILBACK_KIND_PLAYER = 1,
    TRAILBACK_KIND_NPC = 2,
    TRAILBACK_KIND_PROJECTILE = 3,
    TRAILBACK_KIND_OBJECT = 4
};

typedef struct trailback_point {
    double x, y, z;
    uint64_t reserved[1];
} trailback_point;

typedef struct trailback_tag {
    const char *name, *value;
    uint64_t reserved[2];
} trailback_tag;

typedef struct trailback_options {
    const char *title;
    const char *map;  /* a built-in map's name, or a path relative to the replay */
    const char *axes; /* "xy" (default), "x-y", "xz", "x-z", or an engine: "unity", "unreal", "godot2d"... */
    const char *unit; /* of length, such as "m" */
    double interval;  /* seconds between samples, from 0.001; 0.1 by default */
    const trailback_tag *tags;
    uint32_t tag_count;
    int32_t decimals; /* of coordinates: 1 to 9, or TRAILBACK_WHOLE_NUMBERS; 3 by default */

    /* A random id and the time of opening (ISO 8601) by default; "" leaves either out. With both given, the
     * same calls write the same bytes. */
    const char *id, *started;

    /* Takes the bytes in place of a file. `write` stores all of them and returns 0; anything else stops the
     * recording. `flush` is optional, and makes them durable at each flush, pause and close. Both run on the
     * writer thread unless `no_thread` is set, and must not call the recorder. */
    int32_t (*write)(void *context, const char *bytes, size_t size);
    int32_t (*flush)(void *context);
    /* In place of realloc; a size of 0 frees. Runs only inside the game's own calls. */
    void *(*reallocate)(void *context, void *block, size_t size);
    void *context;

    uint32_t queue_bytes; /* how far the disk may fall behind before the game waits; 8 MiB by default */
    int32_t no_thread;    /* nonzero: each tick does its own writing */
    uint64_t reserved[7];
    /* Up to 86400: holds the last so many seconds in memory, for trailback_save. The path may then be NULL,
     * and nothing else is written; a path or a `write` callback still gets the whole match. */
    double keep_seconds;
} trailback_options;

/* What is left out carries over from the id's previous life. In this struct and the others, newer members
 * have taken the last reserved slots, so that an initializer that lists the older ones in order still fits.
 */
typedef struct trailback_entity {
    const char *name, *team;
    const char *color;     /* "#rrggbb", in place of the team's */
    const uint32_t *owner; /* who fired or placed it */
    double radius;
    int32_t kind; /* enum trailback_kind */
    int32_t reserved_int;
    uint64_t reserved[2];
    const char *icon; /* a Material Icons name, such as "flag", or an image's path from the replay */
    const uint32_t *carried_by; /* it is drawn on this entity, until it is put down or its life ends */
    double max_health;          /* the state "health" when it is full */
    int32_t fresh;              /* nonzero: nothing carries over, because the id is now someone else's */
} trailback_entity;

/* NULL leaves a field as it is. */
typedef struct trailback_team_info {
    const char *label; /* shown in place of the team's name */
    const char *color; /* "#rrggbb" */
    uint64_t reserved[6];
} trailback_team_info;

/* Zero and NULL leave a field as it is. A negative number clears it. */
typedef struct trailback_camera_info {
    const char *name, *team;
    double fov;   /* the cone's full angle in degrees, up to 360 */
    double range; /* the cone's length */
    double width; /* for a camera that looks down: how much of the world it shows, across */
    uint64_t reserved[5];
    int32_t spectator; /* positive: it watches for an audience, so it has no close calls */
} trailback_camera_info;

/* Text if `text` is set; else a number; or, with `is_bool`, whether `number` is nonzero. */
typedef struct trailback_field {
    const char *name, *text;
    double number;
    int32_t is_bool;
    int32_t reserved_int;
    uint64_t reserved[2];
} trailback_field;

typedef struct trailback_event_info {
    const trailback_point *pos; /* by default it happened at the object, else at the subject */
    const trailback_field *data;
    uint32_t data_count; /* up to 1,000 */
    int32_t key;         /* nonzero marks a highlight */
    uint64_t reserved[4];
    const char *icon;    /* as an entity's */
    const char *caption; /* words for the audience, such as "Capture, 4 health left" */
} trailback_event_info;

/* All of how a shape is from now on: nothing carries over from the last call. */
typedef struct trailback_shape_info {
    const char *name, *team;
    const char *color;      /* "#rrggbb", in place of the team's */
    const char *icon;       /* as an entity's */
    const double *progress; /* from 0 to 1: how much of its rim is filled */
    double radius;          /* of a circle */
    double seconds;         /* how long it stays */
    double over;            /* seconds in which it moves here from how its id stood */
    int32_t closed;         /* nonzero: the points are a polygon's corners */
    int32_t blocks_sight;   /* nonzero: cameras see through it no more than through a wall */
    uint64_t reserved[6];
} trailback_shape_info;

/* Starts a recording, replacing any file at `path`. A path that ends in `/` makes a new, dated file in that
 * folder. With a `write` callback the path is unused. Returns NULL only when out of memory; otherwise a
 * recorder that may have stopped already (see trailback_error) and must be closed either way. */
TRAILBACK_API trailback_recorder *trailback_open(const char *path, const trailback_options *options);
/* Ends the match, waits for the disk and frees the recorder. `result` may be NULL. Returns 0 if nothing was
 * lost; else the code of what stopped the recording, or of the first error. */
TRAILBACK_API int32_t trailback_close(trailback_recorder *rec, const char *result);

/* The last call of each frame: all that was reported since the previous tick is how the world stands at
 * `now`, in seconds on any clock. The first tick is the replay's time 0. */
TRAILBACK_API void trailback_tick(trailback_recorder *rec, double now);

/* Begins a life, ending the id's current one. It takes its position from the frame's trailback_move. */
TRAILBACK_API void trailback_spawn(trailback_recorder *rec, uint32_t id, const trailback_entity *entity);
/* An entity stays where it is until it is moved. Moving an absent id spawns it, unless this frame despawned
 * it. */
TRAILBACK_API void trailback_move(trailback_recorder *rec, uint32_t id, double x, double y, double z);
TRAILBACK_API void trailback_face(trailback_recorder *rec, uint32_t id, double heading);
/* A move that leaves no trail. */
TRAILBACK_API void trailback_teleport(trailback_recorder *rec, uint32_t id, double x, double y, double z);
TRAILBACK_API void trailback_despawn(trailback_recorder *rec, uint32_t id);
/* A despawn that is a death. */
TRAILBACK_API void trailback_die(trailback_recorder *rec, uint32_t id);
/* Changes a present entity within its life. Zero and NULL leave a field as it is; "", a negative number or a
 * pointer to TRAILBACK_NOBODY clears it. `fresh` is unused. Repeats are left out. */
TRAILBACK_API void trailback_describe(trailback_recorder *rec, uint32_t id, const trailback_entity *change);

/* A named value of a present entity, such as "action" or "health", which holds until it is set again or the
 * life ends. Cheap to call on every frame: repeats are left out. */
TRAILBACK_API void trailback_state(trailback_recorder *rec, uint32_t id, const char *name, const char *text);
TRAILBACK_API void trailback_state_number(trailback_recorder *rec, uint32_t id, const char *name,
                                          double number);
TRAILBACK_API void trailback_state_bool(trailback_recorder *rec, uint32_t id, const char *name,
                                        int32_t is_true);

/* Something happened: `subject` did `name` to `object`. Either may be TRAILBACK_NOBODY. */
TRAILBACK_API void trailback_event(trailback_recorder *rec, const char *name, uint32_t subject,
                                   uint32_t object, const trailback_event_info *info);
/* The event "Kill". The killer may be TRAILBACK_NOBODY, and the cause NULL. The victim stays until it is
 * despawned. */
TRAILBACK_API void trailback_kill(trailback_recorder *rec, uint32_t killer, uint32_t victim,
                                  const char *cause);

/* How a team is shown, for the whole match. Repeats of this and the next two are left out. */
TRAILBACK_API void trailback_team(trailback_recorder *rec, const char *team, const trailback_team_info *info);
/* The team's score from now on. */
TRAILBACK_API void trailback_score(trailback_recorder *rec, const char *team, double value);
/* A figure such as "Captures", which is a column of the end card. Unlike a state it outlasts a life, and the
 * entity need not be present. */
TRAILBACK_API void trailback_stat(trailback_recorder *rec, uint32_t id, const char *name, double value);
/* Begins a round, ending the one before. `name` may be NULL. */
TRAILBACK_API void trailback_round(trailback_recorder *rec, const char *name);
/* `winner` is a team, or NULL. */
TRAILBACK_API void trailback_round_end(trailback_recorder *rec, const char *winner);
/* The team that won the match, which trailback_close writes. With none, the highest score wins. */
TRAILBACK_API void trailback_winner(trailback_recorder *rec, const char *team);

/* A zone, a blast, a beam or a door. One point and a radius make a circle, and more make a line; up to 1,024.
 * It stays for `seconds`, or until its `id` is given again, so it needs one of the two; `id` may be NULL. A
 * `count` of 0 removes it. Repeats of a shape that has no `seconds` are left out. */
TRAILBACK_API void trailback_shape(trailback_recorder *rec, const char *id, const trailback_point *points,
                                   uint32_t count, const trailback_shape_info *info);

/* These three add to the map, for the whole match. They write at once, so call them while the level loads.
 * Repeats are left out. A wall is a line of 2 to 65,536 points, which blocks sight. End on the first point to
 * close it. */
TRAILBACK_API void trailback_wall(trailback_recorder *rec, const trailback_point *points, uint32_t count);
/* A polygon of 3 to 65,536 corners, which labels the map and divides the figures. `name` may be NULL. */
TRAILBACK_API void trailback_area(trailback_recorder *rec, const char *name, const trailback_point *points,
                                  uint32_t count);
/* A collision or navigation mesh of any size, which the viewer makes a floor plan of. `xyz` has three numbers
 * for each vertex, and `indices` three for each triangle. A triangle with an invalid corner is left out. */
TRAILBACK_API void trailback_mesh(trailback_recorder *rec, const float *xyz, uint32_t vertex_count,
                                  const uint32_t *indices, uint32_t index_count);

/* Each of these three defines a camera, or changes one that the game or the map has defined. */
TRAILBACK_API void trailback_camera(trailback_recorder *rec, const char *camera,
                                    const trailback_camera_info *info);
TRAILBACK_API void trailback_camera_place(trailback_recorder *rec, const char *camera, double x, double y,
                                          double z, double heading);
/* The camera takes the entity's position and heading, until it is told to follow TRAILBACK_NOBODY. */
TRAILBACK_API void trailback_camera_follow(trailback_recorder *rec, const char *camera, uint32_t id);
/* Switches to a camera, or with NULL to the whole map. */
TRAILBACK_API void trailback_cut(trailback_recorder *rec, const char *camera);

/* Flushes, so that the file plays right up to the last tick. Until resume, ticks are ignored and other calls
 * wait. The first tick after it continues from the last one, leaving no gap. */
TRAILBACK_API void trailback_pause(trailback_recorder *rec);
TRAILBACK_API void trailback_resume(trailback_recorder *rec);
/* Waits until all that the ticks so far have written is on the disk. Returns trailback_error. */
TRAILBACK_API int32_t trailback_flush(trailback_recorder *rec);

/* Writes a whole replay of the last `keep_seconds` (at most half as much again) up to the last tick, with
 * time 0 at their start. It replaces any file at `path` in one step, or not at all; a path that ends in `/`
 * makes a new, dated file. Returns 0, or a code that trailback_error_message explains. Either way the
 * recording goes on, and trailback_error does not change. */
TRAILBACK_API int32_t trailback_save(trailback_recorder *rec, const char *path);
/* The same replay in memory, as for trailback_player_open_memory; NULL on failure. It is terminated, and
 * valid until the next call of this or close. `size` may be NULL. */
TRAILBACK_API const char *trailback_save_bytes(trailback_recorder *rec, size_t *size);

/* The file being written, else the last one saved; "" if there is none. Valid until close. */
TRAILBACK_API const char *trailback_path(const trailback_recorder *rec);
/* The first error so far, as an enum trailback_code; 0 if there was none. */
TRAILBACK_API int32_t trailback_error(trailback_recorder *rec);
/* That error in full, naming the call or the file and the cause; "" if there was none. Valid until close.
 * After a save that failed, and until the next save or error, it says why that did. */
TRAILBACK_API const char *trailback_error_message(trailback_recorder *rec);
/* What a code means. Never NULL, and valid forever. */
TRAILBACK_API const char *trailback_strerror(int32_t code);

#ifdef __cplusplus
}
#endif

#endif
