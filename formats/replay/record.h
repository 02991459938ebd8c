/* A replay as it is spelled: a header, then records. Readers and importers produce these; the replay in
 * memory and the writers consume them. Needs libc alone. Texts are UTF-8 and borrowed, NULL when absent. */
#pragma once

#include "formats/base/color.h"
#include "formats/base/geometry.h"
#include "formats/base/millis.h"

typedef uint32_t EntityId;
#define NOBODY UINT32_MAX

typedef struct {
    const char *name, *value;
} Tag;

typedef struct {
    const char *id, *title, *started, *unit;
    const char *map;        /* a path or a built-in name */
    const char *map_object; /* or a whole map, as JSON text */
    double interval_s;      /* 0 when unstated */
    double tail_from_s;     /* of a saved tail: the time in the whole recording that is its time 0 */
    Millis known_duration;  /* by an importer, which has seen every row; else 0. It is never written. */
    Axes axes;
    const Tag *tags;
    size_t tag_count;
    const char *unknown_members; /* as JSON text, `"a":1,"b":[2]`, for `convert` to keep */
} ReplayHeader;

/* A position as spelled: none, two numbers in the file's plane, or three in the world. */
typedef struct {
    double values[3];
    uint8_t count;
} Coordinates;

static inline WorldPoint coordinates_to_world(Coordinates at, Axes file_axes) {
    if (at.count == 2) return axes_to_world(file_axes, (PlanePoint){at.values[0], at.values[1]}, 0);
    return (WorldPoint){at.values[0], at.values[1], at.values[2]};
}

static inline Coordinates coordinates_from_world(WorldPoint point) {
    return (Coordinates){{point.x, point.y, point.z}, 3};
}

typedef enum { KIND_UNSTATED, KIND_PLAYER, KIND_NPC, KIND_PROJECTILE, KIND_OBJECT, KIND_COUNT } EntityKind;

typedef struct {
    const char *name, *team;
    const char *icon; /* a Material Icons name, or the path of an image from the replay's folder */
    EntityKind kind;
    Color color;
    double radius, max_health; /* 0 when absent */
    EntityId owner;            /* NOBODY when absent */
} Description;

#define NO_DESCRIPTION ((Description){.kind = KIND_PLAYER, .owner = NOBODY})

typedef enum {
    DESCRIBED_NAME = 1 << 0,
    DESCRIBED_TEAM = 1 << 1,
    DESCRIBED_ICON = 1 << 2,
    DESCRIBED_KIND = 1 << 3,
    DESCRIBED_COLOR = 1 << 4,
    DESCRIBED_RADIUS = 1 << 5,
    DESCRIBED_MAX_HEALTH = 1 << 6,
    DESCRIBED_OWNER = 1 << 7,
    DESCRIBED_CARRIER = 1 << 8
} DescribedField;

typedef enum { VALUE_NULL, VALUE_TEXT, VALUE_NUMBER, VALUE_BOOLEAN } ValueType;

typedef struct {
    ValueType type;
    union {
        const char *text;
        double number;
        bool boolean;
    };
} Value;

typedef struct {
    const char *name;
    Value value;
} Field;

typedef enum {
    CAMERA_NAME = 1 << 0,
    CAMERA_POS = 1 << 1,
    CAMERA_HEADING = 1 << 2,
    CAMERA_FOV = 1 << 3,
    CAMERA_RANGE = 1 << 4,
    CAMERA_WIDTH = 1 << 5,
    CAMERA_FOLLOW = 1 << 6,
    CAMERA_TEAM = 1 << 7,
    CAMERA_SPECTATOR = 1 << 8
} CameraField;

typedef struct {
    const char *id, *name, *team;
    uint32_t given, cleared; /* CameraField bits: has a value; was set to null */
    Coordinates pos;
    double heading_deg, fov_deg, range, width;
    EntityId follow;
    bool spectator;
} CameraFields;

typedef struct {
    EntityId id;
    bool has_heading; /* a file can spell one only after three coordinates */
    Coordinates pos;
    double heading_deg;
} SampleRow;

/* A row whose numbers are all whole thousandths, as a recorder's are and as a track keeps them. */
typedef struct {
    EntityId id;
    uint32_t count;         /* of these: 2 or 3 coordinates, or those 3 and a heading */
    int32_t thousandths[4]; /* 0 after the last */
} CompactRow;

static inline SampleRow compact_row_spelled_out(const CompactRow *row) {
    const int32_t *each = row->thousandths;
    return (SampleRow){row->id,
                       row->count == 4,
                       {{each[0] / 1000.0, each[1] / 1000.0, each[2] / 1000.0}, row->count == 2 ? 2 : 3},
                       each[3] / 1000.0};
}

typedef struct {
    const SampleRow *rows;
    size_t count;
    const CompactRow *compact_rows; /* in place of `rows`, from a reader and only to a sink that takes them */
} SampleRecord;

typedef struct {
    EntityId id;
    bool has_heading;
    Coordinates pos;
    double heading_deg;
    Description description;
    bool fresh; /* it inherits nothing from the id's last life */
} SpawnRecord;

typedef struct {
    EntityId id;
    Coordinates pos, from;
} TeleportRecord;

typedef struct {
    EntityId id;
    Coordinates pos;
    bool died;
} DespawnRecord;

typedef struct {
    const char *name;
    EntityId subject, object; /* NOBODY when absent */
    bool key;
    Coordinates pos;
    const Field *data;
    size_t data_count;
    const char *icon, *caption;
} EventRecord;

typedef struct {
    EntityId id;
    const char *name;
    Value value;
} StateRecord;

typedef struct {
    const char *result, *winner;
} EndRecord;

/* A team's score, or with no team a figure of the entity. */
typedef struct {
    const char *team;
    EntityId id;
    const char *name;
    double value;
} ScoreRecord;

typedef struct {
    const char *name, *label;
    Color color;
} TeamRecord;

typedef struct {
    EntityId id;
    uint32_t given, cleared; /* DescribedField bits: has a value; was set to null */
    Description description;
    EntityId carried_by;
} DescribeRecord;

/* A shape has an `id`, or `seconds`, or both. It stands from its record's time up to, but not at, the earlier
 * of `seconds` later and the next record with its id. Both spans count in whole milliseconds.
 *
 * A record is the whole shape: it inherits nothing from the last with its id. With no points it removes it.
 *
 * With `over`, its points, radius and progress start as the id's shape stood at that moment, even in
 * mid-move, and go linearly to the record's. A radius or progress that was absent starts from 0. Points move
 * only if there are as many as before. All else changes at once, as everything does if no shape stood.
 * So two records at one time resume a move: the shape as it stands, then its goal with the time that is left.
 */
typedef struct {
    const char *id, *name, *team, *icon;
    const Coordinates *points; /* at most LIMIT_SHAPE_POINTS */
    size_t point_count;
    double seconds, over_s, radius; /* 0 when absent */
    double progress;                /* from 0 to 1 */
    Color color;
    bool has_progress, closed, blocks_sight;
} ShapeRecord;

/* What one `level` record may hold and be sure to stay within LIMIT_RECORD_BYTES, however its numbers are
 * spelled. A writer splits a larger mesh, and each part numbers its own vertices. */
#define LEVEL_MOST_VERTICES 65536
#define LEVEL_MOST_TRIANGLES 65536
#define LEVEL_MOST_POINTS 65536

/* A wall, of two points or more, or an area, of three or more. */
typedef struct {
    const char *name;
    const Coordinates *points; /* two numbers each, as in a map; a height is ignored */
    size_t count;
    bool closed; /* an area always is */
    Color color;
} LevelPath;

typedef struct {
    const LevelPath *items;
    size_t count;
} LevelPaths;

typedef struct {
    const WorldPoint *vertices;
    size_t vertex_count;
    const uint32_t *triangles; /* three indices in `vertices` for each */
    size_t triangle_count;
} LevelMesh;

/* It adds to the map for the whole match, whatever its time. */
typedef struct {
    LevelPaths walls, areas;
    LevelMesh mesh;
} LevelRecord;

typedef enum {
    RECORD_SAMPLE,
    RECORD_SPAWN,
    RECORD_TELEPORT,
    RECORD_DESPAWN,
    RECORD_CAMERA,
    RECORD_CUT,
    RECORD_EVENT,
    RECORD_STATE,
    RECORD_END,
    RECORD_SCORE,
    RECORD_ROUND,
    RECORD_ROUND_END,
    RECORD_TEAM,
    RECORD_DESCRIBE,
    RECORD_SHAPE,
    RECORD_LEVEL,
    RECORD_UNKNOWN
} RecordType;

typedef struct {
    Millis t;
    RecordType type;
    int64_t line;     /* in its file, or 0 */
    const char *json; /* its own text, unterminated, if it was read from a replay */
    size_t json_length;
    bool has_only_our_keys; /* known to, so nothing of `json` is lost in spelling it anew */
    union {
        SampleRecord sample;
        SpawnRecord spawn;
        TeleportRecord teleport;
        DespawnRecord despawn;
        CameraFields camera;
        const char *cut_camera; /* NULL for the whole map */
        EventRecord event;
        StateRecord state;
        EndRecord end;
        ScoreRecord score;
        const char *round_name, *round_winner;
        TeamRecord team;
        DescribeRecord describe;
        LevelRecord level;
        ShapeRecord shape;
    };
} Record;

/* Takes a header, then valid records in order of time. What it is given is borrowed for the call.
 * `begin` may come again, to start over. Either returns false to stop the reading, having reported why. */
typedef struct {
    bool (*begin)(void *context, const ReplayHeader *header);
    bool (*record)(void *context, const Record *record);
    void *context;
    bool takes_compact_rows;
} RecordSink;

/* `player` for an unstated kind. */
const char *entity_kind_name(EntityKind kind);
/* KIND_UNSTATED for an unknown name. */
EntityKind entity_kind_parse(const char *name);

/* Where the record keeps its icon; NULL if its type has none. */
const char **record_icon(Record *record);
/* Whether an icon is the path of an image, rather than a name. It may be NULL. */
bool icon_is_image(const char *icon);

/* Lays what a spawn gives over what carries over. */
void description_apply(Description *description, const Description *change);
/* Lays what `change` gives or clears over a life's description and carrier. */
void describe_apply(Description *description, EntityId *carried_by, const DescribeRecord *change);
/* Lays what `change` gives or clears over `camera`. */
void camera_fields_apply(CameraFields *camera, const CameraFields *change);
