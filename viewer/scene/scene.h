/* One view of the world at one time, into pixels. The picture depends on the Scene and the Lens alone: what a
 * SceneCache keeps from earlier frames only saves time. */
#pragma once

#include "viewer/analysis/close_calls.h"
#include "viewer/analysis/story.h"
#include "viewer/playback/blockers.h"
#include "viewer/playback/director.h"
#include "viewer/playback/view.h"
#include "viewer/scene/ghost_labels.h"
#include "viewer/scene/heat_layer.h"
#include "viewer/scene/map_layer.h"

/* Everything is borrowed. */
typedef struct {
    const Match *match;
    const MapAssets *assets;
    const CloseCalls *calls; /* if they are partial, those in the picture are found as it is drawn */
    const Story *story;
    const HeatLayer *heat;           /* may be NULL */
    const GhostLabels *ghost_labels; /* may be NULL */
    const View *view;
    Millis t;
    double speed;      /* marks last longer in fast play, so that they can be seen */
    uint64_t revision; /* differs whenever the match, its assets or the heat do */
    bool is_directed;  /* `shot` stands in for the one that the view's mode calls for */
    Shot shot;
    bool hides_cast; /* the map and its heat alone */
} Scene;

typedef enum {
    DETAIL_FULL,
    DETAIL_BARE,   /* no captions on events and close calls */
    DETAIL_INSET,  /* no text at all */
    DETAIL_ROUTES, /* the map and the players' whole routes */
    DETAIL_MAP     /* the map alone, with its areas' names */
} Detail;

typedef struct {
    Viewport viewport; /* its area is in whole pixels */
    double scale;
    Detail detail;
    /* The rest may be left out. It is borrowed, and in pixels. */
    const Rect *covered; /* labels and arrows keep off these */
    size_t covered_count;
    const ScreenPoint *pointer; /* whatever it points at is named */
    bool has_arrows;            /* toward the players who are out of view */
    bool without_cones;         /* of the idle cameras */
    bool names_camera;          /* the active one, along the top edge */
} Lens;

/* An entity as it was drawn. */
typedef struct {
    uint32_t entity, life; /* indices */
    EntityKind kind;
    EntityId carrier; /* on whom it is drawn, or NOBODY */
    ScreenPoint at;
    double radius_px, outer_px; /* of its disc, and of that with its rim or ring, or of its icon */
    double heading_deg, health; /* NAN where they are not drawn */
    double opacity;
    const char *icon; /* NULL if it has none, or there is no room */
    double icon_px;   /* of an icon that stands for it, and is not on a disc */
    Color color;
    bool is_down; /* present, with no health left */
} Sprite;

typedef ARRAY(Sprite) Sprites;

/* A shape as it was drawn. */
typedef struct {
    const Shape *shape;
    size_t first_point; /* in its list's `points` */
    Rect bounds;
    double radius_px, opacity;
    double progress; /* NAN if it is not drawn */
    Color color;
    bool is_flash; /* a blast or a beam */
} ShapeMark;

typedef struct {
    ARRAY(ShapeMark) list;
    ARRAY(ScreenPoint) points;
} ShapeMarks;

/* What outlining a cone needs. */
typedef struct {
    Outline outline;
    Blockers blockers;
} ConeRoom;

/* All that the still part of the picture depends on. */
typedef struct {
    Lens lens;
    int32_t floor;
    bool without_zones;
    uint64_t revision, hidden_revision, cones_hash;
    const HeatLayer *heat;
    int32_t slab_count;        /* of old trails */
    Viewport history_viewport; /* zeroed if there are none */
} BackdropKey;

typedef struct HistoryLayer HistoryLayer;

/* The close calls of some time, while the scene's own are partial. */
typedef struct {
    CloseCalls calls;
    Millis from, to;
    uint64_t revision;
} NearbyCalls;

/* One for each view on screen. A zeroed one is empty. */
typedef struct {
    Canvas backdrop;
    BackdropKey key;
    HistoryLayer *history;
    AreaLabels area_labels; /* on the backdrop */
    Sprites sprites;
    ShapeMarks shapes;
    ConeRoom cones;
    NearbyCalls nearby;
} SceneCache;

void scene_draw(Renderer *renderer, SceneCache *cache, const Canvas *canvas, const Scene *scene,
                const Lens *lens);
void scene_cache_free(SceneCache *cache);
/* The entity drawn nearest to `point` in the last frame, within `slack_px` of its edge, as an index; or
 * NO_INDEX. */
uint32_t scene_pick(const SceneCache *cache, ScreenPoint point, double slack_px);

/* What an entity is called on the map at `t`. */
EntityLabel scene_label(const Scene *scene, const Entity *entity, Millis t);

/* How long an event's mark lasts, in the replay's time. */
static inline Millis scene_mark_life(const Scene *scene) {
    return (Millis)(2000 * clamp(scene->speed / 2, 1, 8));
}

static inline ScreenPoint scene_point(const Scene *scene, const Lens *lens, WorldPoint pos) {
    return viewport_to_screen(&lens->viewport, match_plane(scene->match, pos));
}
