#include "viewer/playback/view.h"

#include <assert.h>

#include "formats/base/number.h"

const char *const CAMERA_MODE_KEYWORDS[] = {"cuts", "overview", "follow:NAME", "auto", NULL};

static const Millis USUAL_TRAILS_MS[] = {0, 1000, 2000, 5000, 10000, 20000, 30000, 60000, 120000, 300000};

View view_default(void) {
    return (View){.followed = NOBODY,
                  .selected = NOBODY,
                  .zoom = 1,
                  .trail_ms = TRAIL_DEFAULT_MS,
                  .floor = FLOOR_AUTOMATIC};
}

void view_free(View *view) {
    lookup_free(&view->hidden.flags);
}

void view_set_mode(View *view, CameraMode mode) {
    view->mode = mode;
    view->is_free = false;
    view->zoom = 1;
    view->shift = (PlanePoint){0, 0};
}

static int32_t floor_of(const Match *match, const Entity *entity, Millis t) {
    TrackPoint point;
    if (!entity || entity->track.count == 0) return NO_FLOOR;
    return match_floor(match,
                       entity_last_seen(entity, t, &point) ? point.pos : track_position(&entity->track, 0));
}

int32_t view_floor(const View *view, const Match *match, Millis t) {
    const Replay *replay = &match->replay;
    if (match->map.floors.count == 0) return NO_FLOOR;
    if (view->floor >= 0 && (size_t)view->floor < match->map.floors.count) return view->floor;
    int32_t floor = NO_FLOOR;
    if (view->mode == CAMERA_MODE_FOLLOW) floor = floor_of(match, replay_entity(replay, view->followed), t);
    const uint32_t active = match_active_camera(match, t);
    if (floor == NO_FLOOR && active != NO_INDEX) {
        const CameraPose camera = match_camera(match, active, t);
        if (camera.placed) floor = camera.floor;
    }
    if (floor == NO_FLOOR && replay->entities.count > 0)
        floor = floor_of(match, &replay->entities.items[0], 0);
    if (floor == NO_FLOOR) floor = map_floor_at(&match->map, 0);
    return floor == NO_FLOOR ? 0 : floor;
}

void view_step_trail(View *view, int32_t direction) {
    view->trail_mode = TRAIL_RECENT;
    for (size_t i = 0; i < COUNT_OF(USUAL_TRAILS_MS); i++) {
        const Millis length = USUAL_TRAILS_MS[direction > 0 ? i : COUNT_OF(USUAL_TRAILS_MS) - 1 - i];
        if ((length - view->trail_ms) * direction > 0) {
            view->trail_ms = length;
            return;
        }
    }
}

KeywordText camera_mode_name(CameraMode mode) {
    return keyword_spell(CAMERA_MODE_KEYWORDS[mode], NULL);
}

static EntityId find_by_name(const Replay *replay, const char *name,
                             bool (*equal)(const char *, const char *)) {
    for (size_t e = 0; e < replay->entities.count; e++) {
        const Entity *entity = &replay->entities.items[e];
        for (size_t l = 0; l < entity->lives.count; l++) {
            if (equal(entity->lives.items[l].description.name, name)) return entity->id;
        }
    }
    return NOBODY;
}

/* By exact name, then by id, then by name in any case. */
static EntityId find_entity(const Replay *replay, const char *name) {
    const EntityId named = find_by_name(replay, name, text_equal);
    double id = 0;
    if (named != NOBODY) return named;
    if (number_parse(name, &id) && id >= 0 && id < NOBODY && id == floor(id) &&
        replay_entity(replay, (EntityId)id)) {
        return (EntityId)id;
    }
    return find_by_name(replay, name, text_equal_folded);
}

bool view_parse_camera(View *view, const Match *match, const char *text, Problems *problems) {
    const int32_t mode = keyword_find(CAMERA_MODE_KEYWORDS, text);
    assert(mode != NO_KEYWORD);
    view_set_mode(view, (CameraMode)mode);
    const char *name = keyword_name(text);
    if (!name) return true;
    view->followed = view->selected = find_entity(&match->replay, name);
    if (view->followed != NOBODY) return true;
    view_set_mode(view, CAMERA_MODE_CUTS);
    return problems_fail(problems, match->path.text, 0,
                         "nobody is called \"%s\"; `trailback query` lists the names and ids to follow",
                         name);
}

void view_parse_trail(View *view, const char *text) {
    Millis length = 0;
    view->trail_mode = text_equal(text, "all")     ? TRAIL_SO_FAR
                       : text_equal(text, "match") ? TRAIL_WHOLE_MATCH
                                                   : TRAIL_RECENT;
    if (millis_parse(text, &length)) view->trail_ms = millis_clamp(length, 0, LIMIT_DURATION_MS);
}

TimeText view_trail_text(const View *view) {
    const NumberText seconds = number_exact(millis_to_seconds(view->trail_ms));
    const char *const texts[TRAIL_MODE_COUNT] = {seconds.text, "all", "match"};
    TimeText out;
    text_copy(out.text, sizeof out.text, texts[view->trail_mode]);
    return out;
}

uint64_t hidden_entity_key(EntityId id) {
    return id;
}

uint64_t hidden_event_key(uint32_t event_kind) {
    return (uint64_t)1 << 32 | event_kind;
}

uint64_t hidden_group_key(const Replay *replay, const Description *description) {
    const uint32_t team = description->team ? names_find(&replay->teams, description->team) : NO_INDEX;
    return (uint64_t)(2 + description->kind) << 32 | team;
}

bool hidden_has(const Hidden *hidden, uint64_t key) {
    return lookup_get(&hidden->flags, key) == 1;
}

void hidden_toggle(Hidden *hidden, uint64_t key) {
    lookup_set(&hidden->flags, key, !hidden_has(hidden, key));
    hidden->revision++;
}

bool hidden_has_life(const Hidden *hidden, const Replay *replay, const Entity *entity, const Life *life) {
    return hidden->flags.count > 0 && (hidden_has(hidden, hidden_entity_key(entity->id)) ||
                                       hidden_has(hidden, hidden_group_key(replay, &life->description)));
}
