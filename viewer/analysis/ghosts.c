#include "viewer/analysis/ghosts.h"

#include "viewer/analysis/census.h"
#include "viewer/analysis/map_identity.h"
#include "viewer/analysis/palette.h"

const char *const GHOST_COLORING_KEYWORDS[] = {"team", "match", "tag:KEY", NULL};

/* An event on the merged clock, waiting to be added in order. */
typedef struct {
    Millis t;
    size_t order;
    EventRecord record;
    uint32_t subject_points, object_points;
} WaitingEvent;

typedef struct {
    Ghosts *ghosts;
    const GhostOptions *options;
    Filter filter;
    ReplayBuilder builder;
    Axes axes;
    Millis duration;
    bool labels_by_path;
    ARRAY(WaitingEvent) events;

    /* Of the match in hand. */
    Scope scope;
    Lookup ghost_of_life;
    Lookup first_point_of_life; /* in its ghost's track */
} Merger;

static uint64_t key_of(const Life *life) {
    return (uint64_t)(uintptr_t)life;
}

static Millis offset_of(const Merger *merger, const Scope *scope, const Life *life) {
    return scope_zero(scope, life) - merger->ghosts->zero;
}

static Coordinates placed(const Merger *merger, WorldPoint pos) {
    const Axes own = merger->scope.match->axes;
    return coordinates_from_world(
        axes_to_world(merger->axes, axes_to_plane(own, pos), axes_height(own, pos)));
}

/* Entities are independent of each other, so each is copied whole and the clock is wound back for the next.
 * That spares sorting every point of every match. */
static bool add(Merger *merger, Record record) {
    merger->builder.replay->duration = 0;
    return replay_add(&merger->builder, &record);
}

static bool out_of_memory(const Merger *merger) {
    return problems_out_of_memory(merger->builder.problems, NULL);
}

static const char *group_label(const Merger *merger, const Life *life, char *buffer, size_t size) {
    const Match *match = merger->scope.match;
    const char *key = merger->options->color_tag;
    if (merger->options->color_by == COLOR_BY_TEAM)
        return life->description.team ? life->description.team : "no team";
    if (merger->options->color_by == COLOR_BY_MATCH) {
        return merger->labels_by_path ? match->path.text : path_name(match->path.text);
    }
    const char *value = replay_tag(&match->replay, key);
    text_format(buffer, size, "%s %s", value ? key : "no", value ? value : key);
    return buffer;
}

static GhostGroup *group_of(Merger *merger, const Life *life) {
    Ghosts *ghosts = merger->ghosts;
    char buffer[2 * LIMIT_NAME_BYTES + 2];
    const uint32_t index = names_add(&ghosts->labels, group_label(merger, life, buffer, sizeof buffer));
    if (index == NO_INDEX) return NULL;
    const GhostGroup group = {ghosts->labels.list.items[index], palette_color(index), 0};
    if (index == ghosts->legend.count && !ARRAY_PUSH(ghosts->legend, group)) return NULL;
    return &ghosts->legend.items[index];
}

/* Numbers the match's ghosts before any is copied, because an owner may come after what it owns. */
static bool enlist(Merger *merger, const Entity *entity, uint32_t source) {
    Ghosts *ghosts = merger->ghosts;
    bool has_ghost = false;
    for (size_t i = 0; i < entity->lives.count; i++) {
        const Life *life = &entity->lives.items[i];
        if (!scope_counts_life(&merger->scope, life)) continue;
        if (!has_ghost || merger->filter.align == ALIGN_LIFE) {
            GhostGroup *group = group_of(merger, life);
            const Ghost ghost = {source, entity->id, offset_of(merger, &merger->scope, life)};
            if (!group || !ARRAY_PUSH(ghosts->list, ghost)) return false;
            group->count++;
            has_ghost = true;
        }
        if (!lookup_set(&merger->ghost_of_life, key_of(life), (uint32_t)ghosts->list.count - 1)) return false;
    }
    return true;
}

/* The life that an entity was living at `t`, if that became a ghost. */
static const Life *haunting_life(const Merger *merger, EntityId id, Millis t) {
    const Entity *entity = replay_entity(&merger->scope.match->replay, id);
    const Life *life = entity ? entity_nearest_life(entity, t) : NULL;
    return life && lookup_get(&merger->ghost_of_life, key_of(life)) != NO_INDEX ? life : NULL;
}

static EntityId ghost_id(const Merger *merger, const Life *life) {
    return life ? lookup_get(&merger->ghost_of_life, key_of(life)) : NOBODY;
}

static bool copy_spawn(Merger *merger, const Entity *entity, const Life *life, EntityId id, Millis offset) {
    const GhostGroup *group = group_of(merger, life);
    if (!group) return out_of_memory(merger);
    const EntityLabel label = entity_label(entity, life->start);
    SpawnRecord spawn = {.id = id,
                         .has_heading = !isnan(life->first_heading_deg),
                         .heading_deg = life->first_heading_deg,
                         .description = life->description};
    if (!spawn.description.name) spawn.description.name = label.text;
    spawn.description.color = group->color;
    spawn.description.owner = ghost_id(merger, haunting_life(merger, life->description.owner, life->start));
    return add(merger, (Record){.t = life->start - offset, .type = RECORD_SPAWN, .spawn = spawn});
}

static bool copy_points(Merger *merger, const Entity *entity, const Life *life, EntityId id, Millis offset) {
    const size_t first = merger->builder.replay->entities.items[id].track.count;
    if (!lookup_set(&merger->first_point_of_life, key_of(life), (uint32_t)first))
        return out_of_memory(merger);
    for (size_t i = life->first_point; i < life->end_point; i++) {
        const TrackPoint point = track_point(&entity->track, i);
        const SampleRow row = {id, !isnan(point.heading_deg), placed(merger, point.pos), point.heading_deg};
        Record record = {.t = point.t - offset, .type = RECORD_SAMPLE, .sample = {&row, 1}};
        if (point.starts_run && i > life->first_point) {
            record.type = RECORD_TELEPORT;
            record.teleport = (TeleportRecord){.id = id, .pos = row.pos};
        }
        if (!add(merger, record)) return false;
    }
    return true;
}

static size_t first_change_in_life(const StateSeries *series, size_t life) {
    size_t low = 0, high = series->changes.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (series->changes.items[middle].life < life) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool copy_states(Merger *merger, const Entity *entity, const Life *life, EntityId id, Millis offset) {
    const size_t number = (size_t)(life - entity->lives.items);
    for (size_t i = 0; i < entity->states.count; i++) {
        const StateSeries *series = &entity->states.items[i];
        const size_t end = first_change_in_life(series, number + 1);
        for (size_t j = first_change_in_life(series, number); j < end; j++) {
            const StateChange *change = &series->changes.items[j];
            const Millis t = millis_max(change->t, life->start) - offset;
            if (!add(merger,
                     (Record){.t = t, .type = RECORD_STATE, .state = {id, series->name, change->value}})) {
                return false;
            }
        }
    }
    return true;
}

static bool copy_life(Merger *merger, const Entity *entity, const Life *life) {
    const EntityId id = ghost_id(merger, life);
    if (id == NOBODY) return true;
    const Millis offset = merger->ghosts->list.items[id].offset;
    if (!copy_spawn(merger, entity, life, id, offset) || !copy_points(merger, entity, life, id, offset) ||
        !copy_states(merger, entity, life, id, offset)) {
        return false;
    }
    /* A ghost leaves when its match ends, but those of the longest stay for the last frame. */
    const Millis end = millis_min(life->end, merger->scope.match->replay.duration) - offset;
    if (life->end == MILLIS_FOREVER && end == merger->duration) return true;
    return add(merger, (Record){.t = end, .type = RECORD_DESPAWN, .despawn = {.id = id}});
}

static uint32_t points_before(const Merger *merger, const Life *life, Participant who) {
    if (!life) return 0;
    const uint32_t in_life =
        who.points_before > life->first_point ? who.points_before - life->first_point : 0;
    return lookup_get(&merger->first_point_of_life, key_of(life)) + in_life;
}

static bool hold_event(Merger *merger, const Event *event) {
    const Replay *replay = &merger->scope.match->replay;
    const Life *subject = haunting_life(merger, event->subject.id, event->t);
    const Life *object = haunting_life(merger, event->object.id, event->t);
    const bool by_life = merger->filter.align == ALIGN_LIFE;
    const bool is_nobodys = event->subject.id == NOBODY && event->object.id == NOBODY;
    if (!subject && !object && (by_life || !is_nobodys)) return true;
    /* Two lives run on two clocks, and the event keeps to that of the one it happened to. */
    if (by_life && object && subject != object) subject = NULL;
    WaitingEvent waiting = {
        .t = event->t - offset_of(merger, &merger->scope, object ? object : subject),
        .order = merger->events.count,
        .record = {event_name(replay, event), ghost_id(merger, subject), ghost_id(merger, object), event->key,
                   .data = event->data, .data_count = event->data_count},
        .subject_points = points_before(merger, subject, event->subject),
        .object_points = points_before(merger, object, event->object),
    };
    WorldPoint pos;
    if (event_position(replay, event, &pos)) waiting.record.pos = placed(merger, pos);
    if (waiting.t < 0 || waiting.t > merger->duration) return true;
    return ARRAY_PUSH(merger->events, waiting) || out_of_memory(merger);
}

static bool copy_match(Merger *merger, const Match *match, uint32_t source) {
    const Replay *replay = &match->replay;
    merger->scope = scope_of(&merger->filter, match);
    if (merger->scope.fit != MATCH_COUNTS) return true;
    bool going = true;
    for (size_t i = 0; going && i < replay->entities.count; i++) {
        going = enlist(merger, &replay->entities.items[i], source) || out_of_memory(merger);
    }
    for (size_t i = 0; going && i < replay->entities.count; i++) {
        const Entity *entity = &replay->entities.items[i];
        for (size_t j = 0; going && j < entity->lives.count; j++)
            going = copy_life(merger, entity, &entity->lives.items[j]);
    }
    for (size_t i = 0; going && i < replay->events.count; i++)
        going = hold_event(merger, &replay->events.items[i]);
    lookup_free(&merger->ghost_of_life);
    lookup_free(&merger->first_point_of_life);
    return going;
}

static int compare_events(const void *left, const void *right) {
    const WaitingEvent *p = left, *q = right;
    return p->t != q->t ? COMPARE(p->t, q->t) : COMPARE(p->order, q->order);
}

static bool add_events(Merger *merger) {
    ARRAY_SORT(merger->events, compare_events);
    for (size_t i = 0; i < merger->events.count; i++) {
        const WaitingEvent *waiting = &merger->events.items[i];
        if (!add(merger, (Record){.t = waiting->t, .type = RECORD_EVENT, .event = waiting->record}))
            return false;
        /* The tracks are whole by now, so the event's place in them has to be put back. */
        Event *added = &ARRAY_LAST(merger->builder.replay->events);
        added->subject.points_before = waiting->subject_points;
        added->object.points_before = waiting->object_points;
    }
    return true;
}

/* Finds the first match that counts and the time of alignment. NULL on failure, reported. */
static const Match *survey(Merger *merger, const Match *const *sources, size_t count, Problems *problems) {
    const Match *first = NULL;
    for (size_t i = 0; i < count; i++) {
        const Scope scope = scope_of(&merger->filter, sources[i]);
        if (scope.fit == MATCH_LACKS_EVENT) {
            problems_warn(problems, sources[i]->path.text, 0, "left out: it has no event %s to align on",
                          merger->filter.align_event);
        }
        if (scope.fit != MATCH_COUNTS) continue;
        if (!first) first = sources[i];
        if (!merger->options->mix_maps && !map_identity_require_same(first, sources[i], problems))
            return NULL;
        merger->ghosts->zero = millis_max(merger->ghosts->zero, scope.zero);
        merger->ghosts->match_count++;
    }
    if (!first) problems_fail(problems, NULL, 0, "no match is left to play; check --tag and --align");
    return first;
}

/* Sets the merged duration. False if no life counts. */
static bool measure(Merger *merger, const Match *const *sources, size_t count) {
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        const Scope scope = scope_of(&merger->filter, sources[i]);
        const Replay *replay = &sources[i]->replay;
        for (size_t j = 0; scope.fit == MATCH_COUNTS && j < replay->entities.count; j++) {
            const Entity *entity = &replay->entities.items[j];
            for (size_t k = 0; k < entity->lives.count; k++) {
                const Life *life = &entity->lives.items[k];
                if (!scope_counts_life(&scope, life)) continue;
                const Millis end = millis_min(merger->filter.align == ALIGN_LIFE ? life->end : MILLIS_FOREVER,
                                              replay->duration);
                merger->duration = millis_max(merger->duration, end - offset_of(merger, &scope, life));
                any = true;
            }
        }
    }
    return any;
}

static bool file_names_repeat(const Match *const *sources, size_t count) {
    Names names = {0};
    bool repeat = false;
    for (size_t i = 0; i < count && !repeat; i++)
        repeat = names_add(&names, path_name(sources[i]->path.text)) != i;
    names_free(&names);
    return repeat;
}

static bool begin(Merger *merger, Match *merged, const Match *first, const Match *const *sources,
                  size_t count) {
    const ReplayHeader *own = &first->replay.header;
    if (!measure(merger, sources, count) && merger->filter.kind == KIND_UNSTATED) {
        merger->filter.every_kind = true;
        measure(merger, sources, count);
    }
    Census census = {0};
    for (size_t i = 0; i < count; i++) {
        const Scope scope = scope_of(&merger->filter, sources[i]);
        if (scope.fit != MATCH_COUNTS) continue;
        const Census own_census = census_of(&scope);
        census_merge(&census, &own_census);
    }
    census_explain(&census, &merger->filter, merger->builder.problems);
    merger->axes = first->axes;
    merger->labels_by_path = file_names_repeat(sources, count);
    merger->builder.max_samples = first->options.load.max_samples;
    merged->path = first->path;
    merged->options = first->options;
    merged->options.live = false;
    char title[32];
    text_format(title, sizeof title, "%zu matches", merger->ghosts->match_count);
    const ReplayHeader header = {.title = merger->ghosts->match_count == 1 ? match_title(first) : title,
                                 .unit = own->unit,
                                 .map = own->map,
                                 .map_object = own->map_object,
                                 .interval_s = own->interval_s,
                                 .axes = first->axes};
    return replay_begin(&merger->builder, &header);
}

bool ghosts_merge(Ghosts *ghosts, Match *merged, const Match *const *sources, size_t count,
                  const GhostOptions *options, Progress progress, Problems *problems) {
    *ghosts = (Ghosts){0};
    *merged = (Match){0};
    Merger merger = {ghosts, options, options->filter,
                     .builder = {.replay = &merged->replay, .problems = problems}};
    merger.filter.floor = NULL;
    const Match *first = survey(&merger, sources, count, problems);
    bool going = first && begin(&merger, merged, first, sources, count);
    for (size_t i = 0; going && i < count; i++) {
        going = progress_report(progress, (double)i / (double)count)
                    ? copy_match(&merger, sources[i], (uint32_t)i)
                    : problems_fail(problems, NULL, 0, "cancelled");
    }
    Problems told_when_first_opened = {0};
    going = going && add_events(&merger) &&
            add(&merger, (Record){.t = merger.duration, .type = RECORD_END}) &&
            (match_prepare(merged, &told_when_first_opened) || out_of_memory(&merger));
    merged->replay.complete = true;
    ARRAY_FREE(merger.events);
    if (going) return true;
    ghosts_free(ghosts);
    match_close(merged);
    return false;
}

void ghosts_free(Ghosts *ghosts) {
    ARRAY_FREE(ghosts->list);
    ARRAY_FREE(ghosts->legend);
    names_free(&ghosts->labels);
    *ghosts = (Ghosts){0};
}
