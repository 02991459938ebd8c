#include "viewer/playback/match.h"

#include <string.h>

#include "formats/base/number.h"
#include "formats/replay/round_parts.h"
#include "maps/load/map_load.h"
#include "viewer/playback/match_level.h"
#include "viewer/playback/match_zones.h"

static const PlaneBox *image_bounds(const MatchOptions *options) {
    return options->has_map_bounds ? &options->map_bounds : NULL;
}

static void drop_map(Match *match) {
    if (match->map_loan) {
        map_loan_end(match->map_loan);
        match->map = (Map){.zones = match->map.zones};
    }
    map_free(&match->map);
    match->map_loan = NULL;
    match->has_map = false;
}

static bool has_art(const Map *map) {
    bool has = map->common.art != NULL;
    for (size_t i = 0; i < map->floors.count; i++) has |= map->floors.items[i].layer.art != NULL;
    return has;
}

/* True if nothing had to be said about it. */
static bool read_map(Match *match, Problems *problems) {
    const ReplayHeader *header = &match->replay.header;
    const PlaneBox *bounds = image_bounds(&match->options);
    Softening softening = {problems, "; going on without this map"};
    Problems softened = problems_softened(&softening);
    if (match->options.map) {
        match->has_map = map_load(&match->map, match->options.map, NULL, bounds, &softened);
    } else if (header->map_object) {
        match->has_map = map_load_text(&match->map, header->map_object, match->path.text, &softened);
    } else if (header->map && header->map[0]) {
        match->has_map = map_load(&match->map, header->map, match->path.text, bounds, &softened);
    }
    size_t said = 0;
    for (Severity severity = 0; severity < SEVERITY_COUNT; severity++) said += softened.counts[severity];
    return said == 0;
}

static void load_map(Match *match, Problems *problems) {
    const ReplayHeader *header = &match->replay.header;
    const bool is_embedded = !match->options.map && header->map_object;
    const Path folder = path_folder(match->options.map ? "" : match->path.text);
    const MapOrigin origin = {match->options.map ? match->options.map
                              : is_embedded      ? header->map_object
                                                 : header->map,
                              folder.text};
    /* A level is laid over the match's own map, and so is a mesh. */
    MapShelf *shelf = origin.reference && match->replay.level.count == 0 ? match->options.shelf : NULL;
    assert(!shelf || !match->live);
    drop_map(match);
    if (shelf) match->map_loan = map_shelf_lend(shelf, origin, &match->map);
    match->has_map = match->map_loan != NULL;
    if (match->map_loan) return;
    const bool is_flawless = read_map(match, problems) && match->has_map;
    /* Embedded art goes by the name of the file that it is in. */
    if (shelf && is_flawless && match->map.mesh.indices.count == 0 && !(is_embedded && has_art(&match->map)))
        match->map_loan = map_shelf_put(shelf, origin, &match->map);
}

static PlaneBox fitted_bounds(const Match *match) {
    PlaneBox box = match->has_map ? match->map.bounds : PLANE_BOX_EMPTY;
    if (!box_is_empty(box) && box_width(box) > 0 && box_height(box) > 0) return box;
    box = box_union(box, match->strays.count > 0 ? match->strays.around_the_rest
                                                 : replay_bounds(&match->replay, match->axes));
    for (uint32_t i = 0; i < match->cameras.count; i++) {
        const CameraPose camera = match_camera(match, i, match->replay.duration);
        if (camera.placed && !(camera.follow != NOBODY && match_is_stray(match, camera.cone.apex)))
            box = box_include(box, camera.cone.apex);
    }
    if (box_is_empty(box)) return (PlaneBox){{0, 0}, {16, 10}};
    const double longest = greater(box_width(box), box_height(box));
    return box_grow(box, longest > 1e-6 ? longest * 0.05 : 5);
}

static bool list_cameras(Match *match) {
    const Names *ids = &match->replay.camera_ids;
    match->cameras.count = 0;
    for (size_t i = 0; i < ids->list.count; i++) {
        if (!ARRAY_PUSH(match->cameras, (MatchCamera){ids->list.items[i], NULL})) return false;
    }
    for (size_t i = 0; i < match->map.cameras.count; i++) {
        const CameraFields *on_map = &match->map.cameras.items[i];
        const uint32_t known = names_find(ids, on_map->id);
        if (known != NO_INDEX) {
            match->cameras.items[known].on_map = on_map;
        } else if (!ARRAY_PUSH(match->cameras, (MatchCamera){on_map->id, on_map})) {
            return false;
        }
    }
    return true;
}

static bool derive(Match *match, Problems *problems) {
    const Axes choices[] = {match->options.axes, match->replay.header.axes, match->map.axes, AXES_XY};
    size_t first = 0;
    while (choices[first] == AXES_UNSTATED) first++;
    match->axes = choices[first];
    match->unit = match->replay.header.unit ? match->replay.header.unit : match->map.unit;
    if (!match_level_update(match, problems)) return false;
    const bool listed = presence_build(&match->presence, &match->replay) && list_cameras(match);
    match->strays =
        strays_find(&match->replay, match->axes, match->has_map ? match->map.bounds : PLANE_BOX_EMPTY);
    match->bounds = fitted_bounds(match);
    return listed || problems_out_of_memory(problems, match->path.text);
}

bool match_prepare(Match *match, Problems *problems) {
    load_map(match, problems);
    if (!derive(match, problems)) return false;
    match_zones_load(match, problems);
    return true;
}

/* A replay that states no axes takes the view's, so its two-number positions must lie in the view's plane. */
static bool lies_in_another_plane(const Match *match) {
    return match->replay.header.axes == AXES_UNSTATED &&
           axes_plane_has_z(match->replay.flat_axes) != axes_plane_has_z(match->axes);
}

static void begin(Match *match, const char *path, const MatchOptions *options) {
    *match = (Match){.path = path_from(path), .options = *options};
    match->options.load.fallback_axes = options->axes;
}

static bool end(Match *match, bool succeeded) {
    match->options.load.progress = (Progress){0};
    match->options.shelf = NULL;
    if (!succeeded) match_close(match);
    return succeeded;
}

bool match_mend(Match *match, Mends mends) {
    match->options.mends = mends;
    return mending_apply(&match->mending, &match->replay, mends);
}

static bool mend_as_asked(Match *match, Problems *problems) {
    const MatchOptions *options = &match->options;
    if (!match_mend(match, options->mends)) return problems_out_of_memory(problems, match->path.text);
    /* In a live match, whoever is meant may be still to come. */
    return options->mends_may_miss || match->live ||
           mends_check(options->mends, &match->mending.hits, &match->replay, match->path.text, problems);
}

static bool cut_as_asked(Match *match, Problems *problems) {
    if (!match->options.cuts_rounds || match->replay.rounds.count == 0) return true;
    if (whole_lives_keep(&match->whole_lives, &match->replay) && round_parts_cut(&match->replay)) return true;
    whole_lives_restore(&match->whole_lives, &match->replay);
    return problems_fail(problems, match->path.text, 0,
                         "it has too many rounds and entities to align on its rounds");
}

static bool read_again_in_view_plane(Match *match, Source *source, Problems *problems) {
    Problems already_told = {0};
    match->options.load.fallback_axes = match->axes;
    if (!source_rewind(source)) return false;
    if (load_replay(&match->replay, source, &match->options.load, &already_told)) {
        match->laid_level.is_stale = true;
        return derive(match, problems);
    }
    return problems_fail(problems, NULL, 0, "%s", already_told.first[SEVERITY_ERROR]);
}

bool match_open_source(Match *match, Source *source, const MatchOptions *options, Problems *problems) {
    begin(match, source_name(source), options);
    bool opened =
        load_replay(&match->replay, source, &match->options.load, problems) && match_prepare(match, problems);
    if (opened && match->replay.has_flat_points && lies_in_another_plane(match)) {
        opened = read_again_in_view_plane(match, source, problems);
    }
    return end(match, opened && cut_as_asked(match, problems) && mend_as_asked(match, problems));
}

bool match_change_options(Match *match, const MatchOptions *options, Problems *problems) {
    assert(!match->live && !options->live);
    const Axes fallback_axes = match->options.load.fallback_axes;
    match->options = *options;
    match->options.load.fallback_axes = fallback_axes;
    match->options.load.progress = (Progress){0};
    mending_undo(&match->mending, &match->replay);
    whole_lives_restore(&match->whole_lives, &match->replay);
    return cut_as_asked(match, problems) && mend_as_asked(match, problems);
}

static bool follow_file(Match *match, Problems *problems) {
    live_close(match->live);
    match->live = live_open(match->path.text, &match->options.load);
    return match->live || problems_out_of_memory(problems, match->path.text);
}

bool match_open(Match *match, const char *path, const MatchOptions *options, Problems *problems) {
    if (options->live) {
        begin(match, path, options);
        match->options.load.progress = (Progress){0};
        return end(match, follow_file(match, problems) && match_prepare(match, problems) &&
                              match_poll(match, problems) != LIVE_FAILED);
    }
    *match = (Match){0};
    Source *source = source_open(path, problems);
    const bool opened = source && match_open_source(match, source, options, problems);
    source_close(source);
    return opened;
}

/* With no replay to say which way is up, it is the way in which a mesh is thinner. */
static Axes likely_axes(const Mesh *mesh) {
    PlaneBox y_and_z = PLANE_BOX_EMPTY;
    for (size_t i = 0; i < mesh->vertices.count; i++)
        y_and_z = box_include(y_and_z, (PlanePoint){mesh->vertices.items[i].y, mesh->vertices.items[i].z});
    return box_width(y_and_z) < box_height(y_and_z) ? AXES_X_MINUS_Z : AXES_UNSTATED;
}

bool match_open_map(Match *match, const char *name_or_path, const MatchOptions *options, Problems *problems) {
    begin(match, name_or_path, options);
    match->options.map = name_or_path;
    match->has_map = map_load(&match->map, name_or_path, NULL, image_bounds(options), problems);
    match->replay.header.title = match->map.name;
    if (match->map.axes == AXES_UNSTATED) match->map.axes = likely_axes(&match->map.mesh);
    const bool opened = match->has_map && derive(match, problems);
    if (opened) match_zones_load(match, problems);
    return end(match, opened);
}

static LiveChange read_on(Match *match, Problems *problems) {
    const LiveChange change = live_poll(match->live, &match->replay, problems);
    if (change == LIVE_UNCHANGED) return change;
    if (change == LIVE_RESTARTED) load_map(match, problems);
    if (!derive(match, problems)) return LIVE_FAILED;
    if (change == LIVE_RESTARTED) match_zones_load(match, problems);
    if (change == LIVE_RESTARTED && lies_in_another_plane(match)) {
        match->options.load.fallback_axes = match->axes;
        if (!follow_file(match, problems)) return LIVE_FAILED;
        live_poll(match->live, &match->replay, problems);
        match->laid_level.is_stale = true;
        if (!derive(match, problems)) return LIVE_FAILED;
    }
    return change;
}

LiveChange match_poll(Match *match, Problems *problems) {
    if (!match->live) return LIVE_UNCHANGED;
    mending_undo(&match->mending, &match->replay);
    const LiveChange change = read_on(match, problems);
    return mend_as_asked(match, problems) ? change : LIVE_FAILED;
}

void match_close(Match *match) {
    mending_free(&match->mending);
    whole_lives_free(&match->whole_lives);
    live_close(match->live);
    ARRAY_FREE(match->cameras);
    presence_free(&match->presence);
    drop_map(match);
    replay_free(&match->replay);
    *match = (Match){0};
}

void match_open_markup(Match *match, Notes *notes, Problems *problems) {
    Softening softening = {problems, "; going on without these notes"};
    Problems softened = problems_softened(&softening);
    if (!notes->file) notes_open(notes, match->path.text, match->replay.header.id, &softened);
    match->markup = notes;
}

void match_warn_of_strays(const Match *match, Problems *problems) {
    const Strays *strays = &match->strays;
    if (strays->count == 0) return;
    problems_warn(problems, match->path.text, 0,
                  "%zu stray %s far outside all the others, the first at %s (%s, %s); the view and the "
                  "figures leave %s out",
                  strays->count, strays->count == 1 ? "point lies" : "points lie",
                  millis_format(strays->first_t, 1).text, number_rounded(strays->first_at.a, 1).text,
                  number_rounded(strays->first_at.b, 1).text, strays->count == 1 ? "it" : "them");
}

const char *match_title(const Match *match) {
    const char *title = match->replay.header.title;
    return title && title[0] ? title : path_name(match->path.text);
}

Path match_file_stem(const char *path) {
    Path stem = path_from(path_name(path));
    if (text_ends_with_folded(stem.text, ".gz")) *strrchr(stem.text, '.') = '\0';
    char *dot = strrchr(stem.text, '.');
    if (dot && dot != stem.text) *dot = '\0';
    return stem;
}

uint32_t match_active_camera(const Match *match, Millis t) {
    const Cut *cut = replay_cut_at(&match->replay, t);
    return cut && cut->camera < match->cameras.count ? cut->camera : NO_INDEX;
}

static CameraFields camera_fields_at(const Match *match, uint32_t camera, Millis t) {
    const CameraFields *on_map = match->cameras.items[camera].on_map;
    CameraFields fields = on_map ? *on_map : (CameraFields){0};
    if (camera < match->replay.cameras.count) {
        const ReplayCamera *recorded = &match->replay.cameras.items[camera];
        const size_t passed = COUNT_UNTIL(recorded->changes, t);
        if (passed > 0) camera_fields_apply(&fields, &recorded->changes.items[passed - 1].fields);
    }
    return fields;
}

static void take_pose_of_followed(const Match *match, CameraFields *fields, Millis t) {
    const Entity *followed = replay_entity(&match->replay, fields->follow);
    TrackPoint point;
    if (!followed || !entity_last_seen(followed, t, &point)) return;
    fields->pos = coordinates_from_world(point.pos);
    fields->given |= CAMERA_POS;
    if (isnan(point.heading_deg)) return;
    fields->heading_deg = point.heading_deg;
    fields->given |= CAMERA_HEADING;
}

CameraPose match_camera(const Match *match, uint32_t camera, Millis t) {
    const uint32_t whole_cone = CAMERA_POS | CAMERA_HEADING | CAMERA_FOV | CAMERA_RANGE;
    const char *id = match->cameras.items[camera].id;
    CameraFields fields = camera_fields_at(match, camera, t);
    if (fields.given & CAMERA_FOLLOW) take_pose_of_followed(match, &fields, t);
    const WorldPoint pos = coordinates_to_world(fields.pos, match->axes);
    return (CameraPose){
        .id = id,
        .label = (fields.given & CAMERA_NAME) && fields.name[0] ? fields.name : id,
        .team = fields.given & CAMERA_TEAM ? fields.team : NULL,
        .placed = fields.given & CAMERA_POS,
        .has_cone = (fields.given & whole_cone) == whole_cone && fields.fov_deg > 0 && fields.range > 0,
        .cone = {match_plane(match, pos), heading_normalize(fields.heading_deg), lesser(fields.fov_deg, 360),
                 fields.range},
        .floor = match_floor(match, pos),
        .width = fields.given & CAMERA_WIDTH ? fields.width : 0,
        .follow = fields.given & CAMERA_FOLLOW ? fields.follow : NOBODY,
        .is_spectator = (fields.given & CAMERA_SPECTATOR) && fields.spectator,
    };
}
