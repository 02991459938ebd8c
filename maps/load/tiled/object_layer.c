#include <string.h>

#include "maps/load/tiled/reader.h"

#define ELLIPSE_CORNERS 48

/* An object's own coordinates start at its position and turn with it. */
typedef struct {
    PlanePoint position, size;
    double cosine, sine;
} ObjectPlacement;

typedef struct {
    ArtStamp stamp;
    double depth;
    size_t order;
} RankedStamp;

typedef struct {
    TiledReader *reader;
    const LayerStyle *style;
    bool by_depth;
    ARRAY(PlanePoint) points; /* of the shape being read */
    ARRAY(RankedStamp) tiles;
} ObjectLayer;

static ObjectPlacement read_pose(TiledReader *reader, const cJSON *object) {
    const double turn_deg = heading_normalize(tiled_number(reader, object, "rotation", 0));
    ObjectPlacement pose = {
        {tiled_number(reader, object, "x", 0), tiled_number(reader, object, "y", 0)},
        {tiled_number(reader, object, "width", 0), tiled_number(reader, object, "height", 0)},
        cos(radians(turn_deg)),
        sin(radians(turn_deg))};
    if (fmod(turn_deg, 90) == 0) {
        pose.cosine = round(pose.cosine);
        pose.sine = round(pose.sine);
    }
    return pose;
}

static PlanePoint turned(const ObjectPlacement *pose, PlanePoint way) {
    return (PlanePoint){way.a * pose->cosine - way.b * pose->sine, way.a * pose->sine + way.b * pose->cosine};
}

static PlanePoint placed(const ObjectPlacement *pose, PlanePoint point) {
    const PlanePoint way = turned(pose, point);
    return (PlanePoint){pose->position.a + way.a, pose->position.b + way.b};
}

static void read_tile(ObjectLayer *layer, const cJSON *object, uint32_t spelled) {
    TiledReader *reader = layer->reader;
    if (!layer->style->visible || !json_member_boolean(object, "visible", true)) return;
    const uint32_t cell = tiled_drawn_cell(reader, spelled, object);
    if (!cell) return;
    const TileRun *run = map_art_run(&reader->art, cell);
    const ObjectPlacement pose = read_pose(reader, object);
    const PlanePoint size = {pose.size.a > 0 ? pose.size.a : run->first.width,
                             pose.size.b > 0 ? pose.size.b : run->first.height};
    ArtStamp stamp =
        tile_run_stamp(run, cell, (PlanePoint){-run->anchor.a * size.a, (1 - run->anchor.b) * size.b}, size);
    stamp.corner = placed(&pose, stamp.corner);
    stamp.across = turned(&pose, stamp.across);
    stamp.down = turned(&pose, stamp.down);
    stamp.opacity = tiled_opacity(reader, object);
    const RankedStamp ranked = {stamp, layer->by_depth ? pose.position.b : 0, layer->tiles.count};
    if (!ARRAY_PUSH(layer->tiles, ranked)) tiled_fail(reader, NULL, "out of memory");
}

static void add_point(ObjectLayer *layer, const ObjectPlacement *pose, double x, double y) {
    const PlanePoint point = placed(pose, (PlanePoint){x, y}), offset = layer->style->offset;
    if (!ARRAY_PUSH(layer->points, (PlanePoint){point.a + offset.a, point.b + offset.b})) {
        tiled_fail(layer->reader, NULL, "out of memory");
    }
}

static void trace_rectangle(ObjectLayer *layer, const ObjectPlacement *pose) {
    add_point(layer, pose, 0, 0);
    add_point(layer, pose, pose->size.a, 0);
    add_point(layer, pose, pose->size.a, pose->size.b);
    add_point(layer, pose, 0, pose->size.b);
}

static void trace_ellipse(ObjectLayer *layer, const ObjectPlacement *pose) {
    for (int i = 0; i < ELLIPSE_CORNERS; i++) {
        const PlanePoint share = plane_step((PlanePoint){0.5, 0.5}, i * 360.0 / ELLIPSE_CORNERS, 0.5);
        add_point(layer, pose, share.a * pose->size.a, share.b * pose->size.b);
    }
}

/* Half a circle at each end of the longer side. */
static void trace_capsule(ObjectLayer *layer, const ObjectPlacement *pose) {
    const double width = fabs(pose->size.a), height = fabs(pose->size.b);
    const PlanePoint middle = {pose->size.a / 2, pose->size.b / 2};
    for (int end = 0; end < 2; end++) {
        const double outward_deg = (width > height ? 0 : 90) + 180 * end;
        const PlanePoint centre = plane_step(middle, outward_deg, fabs(width - height) / 2);
        for (int i = 0; i <= ELLIPSE_CORNERS / 2; i++) {
            const PlanePoint point =
                plane_step(centre, outward_deg - 90 + i * 360.0 / ELLIPSE_CORNERS, lesser(width, height) / 2);
            add_point(layer, pose, point.a, point.b);
        }
    }
}

/* Returns whether the outline is closed. */
static bool trace(ObjectLayer *layer, const cJSON *object) {
    TiledReader *reader = layer->reader;
    const ObjectPlacement pose = read_pose(reader, object);
    const cJSON *polyline = json_member_array(object, "polyline");
    const cJSON *point = NULL, *points = polyline ? polyline : json_member_array(object, "polygon");
    layer->points.count = 0;
    cJSON_ArrayForEach (point, points) {
        add_point(layer, &pose, tiled_number(reader, point, "x", 0), tiled_number(reader, point, "y", 0));
    }
    if (points) return !polyline && layer->points.count > 2;
    if (pose.size.a == 0 && pose.size.b == 0) return false;
    if (pose.size.a == 0 || pose.size.b == 0) {
        add_point(layer, &pose, 0, 0);
        add_point(layer, &pose, pose.size.a, pose.size.b);
        return false;
    }
    const bool is_capsule = json_member_boolean(object, "capsule", false);
    if (is_capsule && fabs(pose.size.a) != fabs(pose.size.b)) {
        trace_capsule(layer, &pose);
    } else if (is_capsule || json_member_boolean(object, "ellipse", false)) {
        trace_ellipse(layer, &pose);
    } else {
        trace_rectangle(layer, &pose);
    }
    return true;
}

static void read_shape(ObjectLayer *layer, const cJSON *object) {
    TiledReader *reader = layer->reader;
    const char *name = json_member_text(object, "name");
    const bool is_wall = layer->style->holds_walls, is_named = name && *name;
    const bool is_shape = !json_member(object, "text") && !json_member_boolean(object, "point", false);
    if (!reader->shapes || !is_shape || !(is_wall || is_named)) return;
    if (is_named && strlen(name) > LIMIT_NAME_BYTES) {
        tiled_fail(reader, object, "`name` is longer than the limit of %d bytes for a name",
                   LIMIT_NAME_BYTES);
    }
    MapShape shape = {.name = is_named ? name : NULL, .closed = trace(layer, object)};
    shape.points = layer->points.items;
    shape.count = layer->points.count;
    if (reader->failed || shape.count < 2) return;
    MapShapes *decoration = shape.closed ? &reader->shapes->areas : &reader->shapes->lines;
    const Place place = {reader->file, json_line(object)};
    if (!loader_add_shape(reader->loader, is_wall ? &reader->shapes->walls : decoration, shape, place)) {
        tiled_stop(reader);
    }
}

static int deepest_first(const void *p, const void *q) {
    const RankedStamp *first = p, *second = q;
    return first->depth != second->depth ? COMPARE(first->depth, second->depth)
                                         : COMPARE(first->order, second->order);
}

static bool add_tiles(ObjectLayer *layer) {
    ArtStamp *stamps = malloc((layer->tiles.count + 1) * sizeof *stamps);
    if (!stamps) return tiled_fail(layer->reader, NULL, "out of memory");
    ARRAY_SORT(layer->tiles, deepest_first);
    for (size_t i = 0; i < layer->tiles.count; i++) stamps[i] = layer->tiles.items[i].stamp;
    const bool added = tiled_add_layer(
        layer->reader, (ArtLayer){.stamps = stamps, .stamp_count = layer->tiles.count}, layer->style);
    free(stamps);
    return added;
}

bool tiled_read_object_layer(TiledReader *reader, const cJSON *layer, const LayerStyle *style) {
    ObjectLayer reading = {.reader = reader,
                           .style = style,
                           .by_depth = !text_equal(json_member_text(layer, "draworder"), "index")};
    const cJSON *objects = json_member_array(layer, "objects");
    for (const cJSON *object = objects ? objects->child : NULL; object && !reader->failed;
         object = object->next) {
        const uint32_t cell = (uint32_t)tiled_integer(reader, object, "gid", 0, 0, UINT32_MAX);
        if (cell != 0) {
            read_tile(&reading, object, cell);
        } else {
            read_shape(&reading, object);
        }
    }
    const bool read = add_tiles(&reading);
    ARRAY_FREE(reading.points);
    ARRAY_FREE(reading.tiles);
    return read;
}
