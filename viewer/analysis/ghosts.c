#include "viewer/analysis/ghosts.h"

#include "formats/convert/icon_reference.h"
#include "viewer/analysis/census.h"
#include "viewer/analysis/deaths.h"
#include "viewer/analysis/map_identity.h"
#include "viewer/analysis/palette.h"
#include "viewer/analysis/team_color.h"

#define NO_TEAM_LABEL "no team"
#define NO_TEAM_COLOR COLOR_OPAQUE(0xc9ced8)

const char *const GHOST_COLORING_KEYWORDS[] = {"team", "match", "tag:KEY", NULL};

/* An event or a stat on the merged clock, waiting to be added in order. */
typedef struct {
    Record record;
    size_t order;
    uint32_t subject_points, object_points;
} Waiting;

typedef struct {
    Ghosts *ghosts;
    const GhostOptions *options;
    Filter filter;
    ReplayBuilder builder;
    Axes axes;
    Millis duration;
    bool labels_by_path;
    ARRAY(Waiting) waiting;
    Names texts;

    /* Of the match in hand. */
    Scope scope;
    FolderChange folders; /* from its own to the merged match's */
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

/* NULL when memory ran out. */
static const char *keep_text(Merger *merger, const char *text) {
    const uint32_t index = names_add(&merger->texts, text);
    return index == NO_INDEX ? NULL : merger->texts.list.items[index];
}

static bool move_icon(Merger *merger, const char **icon) {
    if (!icon_is_image(*icon) || text_equal(merger->folders.from.text, merger->folders.to.text)) return true;
    *icon = keep_text(merger, icon_reference_move(*icon, &merger->folders).text);
    return *icon != NULL;
}

static const char *group_label(const Merger *merger, const Life *life, char *buffer, size_t size) {
    const Match *match = merger->scope.match;
    const char *key = merger->options->color_tag;
    if (merger->options->color_by == COLOR_BY_TEAM)
        return life->description.team ? life->description.team : NO_TEAM_LABEL;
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
    const Life *last = NULL; /* that counted */
    for (size_t i = 0; i < entity->lives.count; i++) {
        const Life *life = &entity->lives.items[i];
        if (!scope_counts_life(&merger->scope, life)) continue;
        if (!last || (merger->filter.align == ALIGN_LIFE && life->birth != last->birth)) {
            GhostGroup *group = group_of(merger, life);
            const Ghost ghost = {source, entity->id, offset_of(merger, &merger->scope, life)};
            if (!group || !ARRAY_PUSH(ghosts->list, ghost)) return false;
            group->count++;
        }
        last = life;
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

/* `life` as its ghost is described. False when memory ran out. */
static bool describe_ghost(Merger *merger, const Entity *entity, const Life *life, Description *description) {
    const GhostGroup *group = group_of(merger, life);
    if (!group) return false;
    *description = life->description;
    description->color = group->color;
    description->owner = ghost_id(merger, haunting_life(merger, life->description.owner, life->start));
    if (!description->name) description->name = keep_text(merger, entity_label(entity, life->start).text);
    return description->name && move_icon(merger, &description->icon);
}

/* Where a life is as one of its parts hands over to the next. */
static Pose pose_between_parts(const Entity *entity, const Life *earlier) {
    if (earlier->end_point == life_first_point(entity, earlier))
        return (Pose){.heading_deg = earlier->first_heading_deg};
    const TrackPoint point = track_between(&entity->track, earlier->end_point - 1, earlier->end);
    return (Pose){earlier, true, point.pos, point.heading_deg};
}

static Coordinates place_of(const Merger *merger, Pose pose) {
    return pose.placed ? placed(merger, pose.pos) : (Coordinates){0};
}

/* A part goes on with the ghost's life, unless the filter left out the part before it. */
static bool begin_part(Merger *merger, const Entity *entity, const Life *life, EntityId id, Millis offset) {
    Description description;
    if (!describe_ghost(merger, entity, life, &description)) return out_of_memory(merger);
    const Millis t = life->start - offset;
    const bool is_birth = life_is_birth(entity, life);
    if (is_birth || ghost_id(merger, life - 1) == NOBODY) {
        const Pose pose =
            is_birth ? (Pose){.heading_deg = life->first_heading_deg} : pose_between_parts(entity, life - 1);
        const SpawnRecord spawn = {
            id,           !isnan(pose.heading_deg), place_of(merger, pose), pose.heading_deg, description,
            .fresh = true};
        if (!add(merger, (Record){.t = t, .type = RECORD_SPAWN, .spawn = spawn})) return false;
    }
    /* Aligned lives each run on a clock of their own, so none can carry another. */
    const EntityId carrier = merger->filter.align == ALIGN_LIFE
                                 ? NOBODY
                                 : ghost_id(merger, haunting_life(merger, life->carried_by, life->start));
    const DescribeRecord change = {id, UINT32_MAX, .description = description, .carried_by = carrier};
    return add(merger, (Record){.t = t, .type = RECORD_DESCRIBE, .describe = change});
}

static bool copy_points(Merger *merger, const Entity *entity, const Life *life, EntityId id, Millis offset) {
    const size_t first = merger->builder.replay->entities.items[id].track.count;
    if (!lookup_set(&merger->first_point_of_life, key_of(life), (uint32_t)first))
        return out_of_memory(merger);
    for (size_t i = life->first_point; i < life->end_point; i++) {
        const TrackPoint point = track_point(&entity->track, i);
        const SampleRow row = {id, !isnan(point.heading_deg), placed(merger, point.pos), point.heading_deg};
        Record record = {.t = point.t - offset, .type = RECORD_SAMPLE, .sample = {&row, 1}};
        if (point.starts_run && i > life_first_point(entity, life)) {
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

/* Those of the ghost's present life, which ends with the part `last`. */
static bool copy_states(Merger *merger, const Entity *entity, const Life *last, EntityId id, Millis offset) {
    const Millis start = ARRAY_LAST(merger->builder.replay->entities.items[id].lives).born + offset;
    for (size_t i = 0; i < entity->states.count; i++) {
        const StateSeries *series = &entity->states.items[i];
        const size_t first = first_change_in_life(series, last->birth),
                     end = first_change_in_life(series, last->birth + 1);
        const size_t earlier = start > last->born ? COUNT_UNTIL(series->changes, start - 1) : 0;
        for (size_t j = earlier > first ? earlier - 1 : first; j < end; j++) {
            const StateChange *change = &series->changes.items[j];
            if (last->goes_on && change->t >= last->end) break;
            const Millis t = millis_max(change->t, start) - offset;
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
    if (!begin_part(merger, entity, life, id, offset) || !copy_points(merger, entity, life, id, offset))
        return false;
    if (life->goes_on && ghost_id(merger, life + 1) != NOBODY) return true;
    if (!copy_states(merger, entity, life, id, offset)) return false;
    /* A ghost leaves when its match ends, but those of the longest stay for the last frame. */
    const Millis end = millis_min(life->end, merger->scope.match->replay.duration) - offset;
    if (life->end == MILLIS_FOREVER && end == merger->duration) return true;
    const Pose pose = life->goes_on ? pose_between_parts(entity, life) : (Pose){0};
    const DespawnRecord despawn = {id, place_of(merger, pose), life->died};
    return add(merger, (Record){.t = end, .type = RECORD_DESPAWN, .despawn = despawn});
}

static uint32_t points_before(const Merger *merger, const Life *life, Participant who) {
    if (!life) return 0;
    const uint32_t passed = who.points_before < life->end_point ? who.points_before : life->end_point;
    const uint32_t in_life = passed > life->first_point ? passed - life->first_point : 0;
    return lookup_get(&merger->first_point_of_life, key_of(life)) + in_life;
}

static bool hold(Merger *merger, Waiting waiting) {
    if (waiting.record.t < 0 || waiting.record.t > merger->duration) return true;
    waiting.order = merger->waiting.count;
    return ARRAY_PUSH(merger->waiting, waiting) || out_of_memory(merger);
}

/* The life that `who` stands for in an event, if that became a ghost. A kill by a projectile that is no ghost
 * stays its owner's. */
static const Life *haunting_participant(const Merger *merger, const Event *event, Participant *who,
                                        bool died) {
    const Replay *replay = &merger->scope.match->replay;
    if (!event_tells_of_death(replay, event)) return haunting_life(merger, who->id, event->t);
    const Life *life = life_leading_to(replay_entity(replay, who->id), event->t);
    if (!died && ghost_id(merger, life) == NOBODY) {
        life = life_to_blame(replay, &who->id, event->t);
        if (life)
            who->points_before =
                (uint32_t)track_count_until(&replay_entity(replay, who->id)->track, event->t);
    }
    return ghost_id(merger, life) != NOBODY ? life : NULL;
}

static bool hold_event(Merger *merger, const Event *event) {
    const Replay *replay = &merger->scope.match->replay;
    const bool befell_subject = event_subject_died(replay, event);
    Participant doer = event->subject, target = event->object;
    const Life *subject = haunting_participant(merger, event, &doer, befell_subject);
    const Life *object = haunting_participant(merger, event, &target, !befell_subject);
    const bool by_life = merger->filter.align == ALIGN_LIFE;
    const bool is_nobodys = event->subject.id == NOBODY && event->object.id == NOBODY;
    if (!subject && !object && (by_life || !is_nobodys)) return true;
    /* Two lives run on two clocks, and the event keeps to that of the one it happened to. */
    if (by_life && subject && object && ghost_id(merger, subject) != ghost_id(merger, object))
        *(befell_subject ? &object : &subject) = NULL;
    EventRecord record = {event_name(replay, event), ghost_id(merger, subject),
                          ghost_id(merger, object),  event->key,
                          .data = event->data,       .data_count = event->data_count,
                          .icon = event->icon,       .caption = event->caption};
    WorldPoint pos;
    if (event_position(replay, event, &pos)) record.pos = placed(merger, pos);
    if (!move_icon(merger, &record.icon)) return out_of_memory(merger);
    const Millis t = event->t - offset_of(merger, &merger->scope, object ? object : subject);
    return hold(merger, (Waiting){{t, RECORD_EVENT, .event = record},
                                  .subject_points = points_before(merger, subject, doer),
                                  .object_points = points_before(merger, object, target)});
}

static bool hold_stat(Merger *merger, const Stat *stat) {
    const Life *life = haunting_life(merger, stat->id, stat->t);
    if (!life) return true;
    const ScoreRecord score = {NULL, ghost_id(merger, life),
                               merger->scope.match->replay.stat_names.list.items[stat->name], stat->value};
    const Millis t = millis_clamp(stat->t - offset_of(merger, &merger->scope, life), 0, merger->duration);
    return hold(merger, (Waiting){.record = {t, RECORD_SCORE, .score = score}});
}

/* Of the teams that have ghosts. Where matches disagree, the last wins. */
static bool copy_team_styles(Merger *merger, const Replay *replay) {
    Replay *merged = merger->builder.replay;
    for (size_t i = 0; i < replay->team_styles.count; i++) {
        const char *name = replay->teams.list.items[i];
        if (replay_team(merged, name) != NO_INDEX &&
            !replay_style_team(merged, name, replay->team_styles.items[i]))
            return out_of_memory(merger);
    }
    return true;
}

static bool copy_match(Merger *merger, const Match *match, uint32_t source) {
    const Replay *replay = &match->replay;
    merger->scope = scope_of(&merger->filter, match);
    if (merger->scope.fit != MATCH_COUNTS) return true;
    merger->folders.from = path_folder(match->path.text);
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
    for (size_t i = 0; going && i < replay->stats.count; i++)
        going = hold_stat(merger, &replay->stats.items[i]);
    going = going && copy_team_styles(merger, replay);
    lookup_free(&merger->ghost_of_life);
    lookup_free(&merger->first_point_of_life);
    return going;
}

static int compare_waiting(const void *left, const void *right) {
    const Waiting *p = left, *q = right;
    return p->record.t != q->record.t ? COMPARE(p->record.t, q->record.t) : COMPARE(p->order, q->order);
}

static bool add_waiting(Merger *merger) {
    ARRAY_SORT(merger->waiting, compare_waiting);
    for (size_t i = 0; i < merger->waiting.count; i++) {
        const Waiting *waiting = &merger->waiting.items[i];
        if (!add(merger, waiting->record)) return false;
        if (waiting->record.type != RECORD_EVENT) continue;
        /* The tracks are whole by now, so the event's place in them has to be put back. */
        Event *added = &ARRAY_LAST(merger->builder.replay->events);
        added->subject.points_before = waiting->subject_points;
        added->object.points_before = waiting->object_points;
    }
    return true;
}

/* A team's colour depends on the other teams, so it can be settled only once all are known. */
static bool dress_teams(Ghosts *ghosts, Replay *merged) {
    for (size_t i = 0; i < ghosts->legend.count; i++) {
        GhostGroup *group = &ghosts->legend.items[i];
        const uint32_t team = replay_team(merged, group->label);
        if (team == NO_INDEX) {
            if (merged->teams.list.count > 0) group->color = NO_TEAM_COLOR;
            continue;
        }
        const uint32_t label = names_add(&ghosts->labels, replay_team_style(merged, team).label);
        if (label == NO_INDEX) return false;
        *group = (GhostGroup){ghosts->labels.list.items[label], team_color(merged, team), group->count};
    }
    for (size_t i = 0; i < merged->entities.count; i++) {
        for (size_t k = 0; k < merged->entities.items[i].lives.count; k++) {
            Description *description = &merged->entities.items[i].lives.items[k].description;
            const uint32_t group =
                names_find(&ghosts->labels, description->team ? description->team : NO_TEAM_LABEL);
            description->color = ghosts->legend.items[group].color;
        }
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
    merger->folders.to = path_folder(first->path.text);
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
    going = going && add_waiting(&merger) &&
            (options->color_by != COLOR_BY_TEAM || dress_teams(ghosts, &merged->replay) ||
             out_of_memory(&merger)) &&
            add(&merger, (Record){.t = merger.duration, .type = RECORD_END}) &&
            (match_prepare(merged, &told_when_first_opened) || out_of_memory(&merger));
    merged->replay.complete = true;
    ARRAY_FREE(merger.waiting);
    names_free(&merger.texts);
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
