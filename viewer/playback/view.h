/* How a match is being looked at. With the match and a time, this decides the whole picture. */
#pragma once

#include "formats/base/keyword.h"
#include "viewer/playback/match.h"

#define TRAIL_DEFAULT_MS 10000
#define MOST_ZOOM 4096.0
#define LEAST_ZOOM (1 / 32.0)
#define MOST_PAN 100
/* The floor of whoever is followed, else of the active camera. */
#define FLOOR_AUTOMATIC (-2)

typedef enum {
    CAMERA_MODE_CUTS,
    CAMERA_MODE_OVERVIEW,
    CAMERA_MODE_FOLLOW,
    CAMERA_MODE_AUTO,
    CAMERA_MODE_COUNT
} CameraMode;
extern const char *const CAMERA_MODE_KEYWORDS[];

typedef enum { TRAIL_RECENT, TRAIL_SO_FAR, TRAIL_WHOLE_MATCH, TRAIL_MODE_COUNT } TrailMode;

/* What the user has switched off. A zeroed one hides nothing. */
typedef struct {
    Lookup flags;
    uint64_t revision;
} Hidden;

/* A copy shares `hidden` with its original. */
typedef struct {
    CameraMode mode;
    EntityId followed, selected; /* or NOBODY */
    double zoom;                 /* 1 shows the camera's own frame */
    PlanePoint shift;            /* from the middle of that frame, in widths of it */
    bool is_free; /* dragged away from the camera, to show `free_span` units across at `free_center` */
    PlanePoint free_center;
    double free_span;
    TrailMode trail_mode;
    Millis trail_ms;
    int32_t floor;
    bool hides_markup; /* notes, drawings and zones */
    Hidden hidden;
} View;

View view_default(void);
void view_free(View *view);
/* Also returns from a drag or a zoom. */
void view_set_mode(View *view, CameraMode mode);
/* The floor on show, or NO_FLOOR if the map has none. */
int32_t view_floor(const View *view, const Match *match, Millis t);
/* To the next usual length: longer for a positive `direction`. */
void view_step_trail(View *view, int32_t direction);

/* `cuts`, `overview`, `follow` or `auto`. */
KeywordText camera_mode_name(CameraMode mode);
/* These two take and give what --camera and --trail do. False, reported, if nobody has the name to follow. */
bool view_parse_camera(View *view, const Match *match, const char *text, Problems *problems);
void view_parse_trail(View *view, const char *text);
TimeText view_trail_text(const View *view);

/* Stands beside the kinds of event, for every death however the game told of it. */
#define KIND_OF_DEATHS (NO_INDEX - 1)

/* Keys for what can be hidden. A group is a team's entities of one kind. */
#define HIDDEN_SHAPES_KEY ((uint64_t)(2 + KIND_COUNT) << 32)
uint64_t hidden_entity_key(EntityId id);
uint64_t hidden_group_key(const Replay *replay, const Description *description);
uint64_t hidden_event_key(uint32_t event_kind);
bool hidden_has(const Hidden *hidden, uint64_t key);
void hidden_toggle(Hidden *hidden, uint64_t key);
bool hidden_has_life(const Hidden *hidden, const Replay *replay, const Entity *entity, const Life *life);
