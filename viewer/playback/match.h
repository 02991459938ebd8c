/* A replay together with the map that it plays on: what every view and analysis starts from. */
#pragma once

#include "formats/convert/live.h"
#include "formats/platform/path.h"
#include "formats/replay/notes.h"
#include "formats/replay/whole_lives.h"
#include "maps/sight.h"
#include "viewer/playback/map_shelf.h"
#include "viewer/playback/presence.h"
#include "viewer/playback/strays.h"
#include "viewer/playback/words.h"

typedef struct {
    LoadOptions load;
    const char *map; /* --map, in place of the replay's own */
    bool has_map_bounds;
    PlaneBox map_bounds;  /* --map-bounds */
    const char *zones;    /* --zones */
    bool has_saved_zones; /* without that, those drawn on its map come from the settings folder */
    Axes axes;            /* --axes */
    bool live;            /* keep following the file; see match_poll */
    bool cuts_rounds;     /* for --align round; not live */
    Mends mends;          /* --rename and --team-color */
    bool mends_may_miss;  /* since they are meant for other matches too */
    MapShelf *shelf;      /* of matches that are opened with the same options; may be NULL; not live */
} MatchOptions;

typedef struct {
    const char *id;
    const CameraFields *on_map; /* or NULL */
} MatchCamera;

/* How much of the replay there was when its level was last laid over the map. */
typedef struct {
    size_t record_count, point_count;
    uint32_t revision; /* it changes whenever the walls may have */
    bool is_stale;     /* the replay has been read again since */
} LaidLevel;

/* A zeroed one is empty. It may be moved in memory. */
typedef struct {
    Path path; /* as given */
    Replay replay;
    Map map;
    MapLoan *map_loan; /* NULL if the map is its own */
    bool has_map;      /* a level alone counts */
    LaidLevel laid_level;
    const char *unit; /* may be NULL */
    Axes axes;        /* of the view; never unstated */
    PlaneBox bounds;  /* the map's, or fitted to the points; never empty or flat */
    Strays strays;    /* which `bounds`, routes and heat leave out */
    bool is_trimmed;  /* its image has a wide border, which `trimmed` leaves out */
    PlaneBox trimmed;
    Presence presence;
    /* The replay's cameras under the replay's own numbers, then those that only the map has. */
    ARRAY(MatchCamera) cameras;
    MatchOptions options; /* its texts stay borrowed */
    Mending mending;
    WholeLives whole_lives; /* while they are cut at the rounds */
    LiveFile *live;
    const Words *words;  /* borrowed, for all that is said about it; NULL for English */
    const Notes *markup; /* borrowed, to be drawn over it; may be NULL */
} Match;

/* A camera as it stands at one time. */
typedef struct {
    const char *id, *label, *team; /* `label` is its name, else its id; `team` may be NULL */
    bool placed;                   /* `cone.apex` and `floor` are known */
    bool has_cone;                 /* and so are heading, fov and range */
    Cone cone;
    int32_t floor;
    double width;    /* 0 if it has none */
    EntityId follow; /* or NOBODY */
    bool is_spectator;
} CameraPose;

/* A map that is missing or broken is a warning, and the match plays on a grid. On failure it is empty. */
bool match_open(Match *match, const char *path, const MatchOptions *options, Problems *problems);
/* The same from a source that is already open. Never live. */
bool match_open_source(Match *match, Source *source, const MatchOptions *options, Problems *problems);
/* A map alone, with an empty replay. Here a broken map is an error. */
bool match_open_map(Match *match, const char *name_or_path, const MatchOptions *options, Problems *problems);
/* Loads the map and derives the rest for a match whose `path`, `options` and `replay` were filled in by hand.
 */
bool match_prepare(Match *match, Problems *problems);
/* Reads what a live file has gained. Pointers into the match do not survive a change. */
LiveChange match_poll(Match *match, Problems *problems);
/* Lays these over the replay in place of its options' own. They stay borrowed. False when memory ran out. */
bool match_mend(Match *match, Mends mends);
/* Makes it as if it had been opened with these, which differ from its own at most in their mends and
 * `cuts_rounds`. Their texts stay borrowed. Pointers to lives do not survive. */
bool match_change_options(Match *match, const MatchOptions *options, Problems *problems);
void match_close(Match *match);

/* Opens its notes, unless they are open, to be drawn over it. Notes that cannot be read are a warning. */
void match_open_markup(Match *match, Notes *notes, Problems *problems);
void match_warn_of_strays(const Match *match, Problems *problems);
/* The header's title, else the file's name. */
const char *match_title(const Match *match);
/* The name of a match's file, without its ending. */
Path match_file_stem(const char *path);
/* The index in `cameras` of the one active at `t`, or NO_INDEX. */
uint32_t match_active_camera(const Match *match, Millis t);
CameraPose match_camera(const Match *match, uint32_t camera, Millis t);

static inline PresenceWalk match_present(const Match *match, Millis from, Millis to) {
    return (PresenceWalk){&match->presence, &match->replay, from, to, 0};
}

static inline bool match_is_being_recorded(const Match *match) {
    return match->live && !match->replay.complete && !match->replay.ended;
}

/* What a view of the whole map frames. */
static inline PlaneBox match_shown_bounds(const Match *match) {
    return match->is_trimmed ? match->trimmed : match->bounds;
}

static inline bool match_is_stray(const Match *match, PlanePoint at) {
    return match->strays.count > 0 && !box_contains(match->strays.around_the_rest, at);
}

static inline PlanePoint match_plane(const Match *match, WorldPoint point) {
    return axes_to_plane(match->axes, point);
}

static inline int32_t match_floor(const Match *match, WorldPoint point) {
    return map_floor_at(&match->map, axes_height(match->axes, point));
}
