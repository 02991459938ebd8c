/* Gives the ghosts their events and stats. */
#include "viewer/analysis/deaths.h"
#include "viewer/analysis/ghost_merger.h"

static uint32_t points_before(const Merger *merger, const Life *life, Participant who) {
    if (!life) return 0;
    const uint32_t passed = who.points_before < life->end_point ? who.points_before : life->end_point;
    const uint32_t in_life = passed > life->first_point ? passed - life->first_point : 0;
    return lookup_get(&merger->first_point_of_life, life_key(life)) + in_life;
}

static bool hold(Merger *merger, Millis t, RecordType type, const void *what, size_t size) {
    if (t < 0 || t > merger->duration) return true;
    /* A time that does not fit is past the limit all the same, and is refused when it is added. */
    const Waiting waiting = {(int32_t)millis_min(t, INT32_MAX), type, arena_copy(&merger->held, what, size)};
    return (waiting.held && ARRAY_PUSH(merger->waiting, waiting)) || merger_out_of_memory(merger);
}

/* The life that `who` stands for in an event, if that became a ghost. A kill by a projectile that is no ghost
 * stays its owner's. */
static const Life *haunting_participant(const Merger *merger, const Event *event, Participant *who,
                                        bool died) {
    const Replay *replay = &merger->scope.match->replay;
    if (!event_tells_of_death(replay, event)) return merger_haunting_life(merger, who->id, event->t);
    const Life *life = life_leading_to(replay_entity(replay, who->id), event->t);
    if (!died && merger_ghost_id(merger, life) == NOBODY) {
        life = life_to_blame(replay, &who->id, event->t);
        if (life)
            who->points_before =
                (uint32_t)track_count_until(&replay_entity(replay, who->id)->track, event->t);
    }
    return merger_ghost_id(merger, life) != NOBODY ? life : NULL;
}

bool ghost_events_hold(Merger *merger, const Event *event, uint32_t source) {
    const Replay *replay = &merger->scope.match->replay;
    const bool befell_subject = event_subject_died(replay, event);
    Participant doer = event->subject, target = event->object;
    const Life *subject = haunting_participant(merger, event, &doer, befell_subject);
    const Life *object = haunting_participant(merger, event, &target, !befell_subject);
    const bool by_life = merger->filter.align == ALIGN_LIFE;
    const bool is_nobodys = event->subject.id == NOBODY && event->object.id == NOBODY;
    if (!subject && !object && (by_life || !is_nobodys)) return true;
    /* Two lives run on two clocks, and the event keeps to that of the one it happened to. */
    if (subject && object &&
        (by_life ? merger_ghost_id(merger, subject) != merger_ghost_id(merger, object)
                 : scope_zero(&merger->scope, subject) != scope_zero(&merger->scope, object)))
        *(befell_subject ? &object : &subject) = NULL;
    HeldEvent held = {event,
                      event->icon,
                      source,
                      merger_ghost_id(merger, subject),
                      merger_ghost_id(merger, object),
                      points_before(merger, subject, doer),
                      points_before(merger, object, target)};
    if (!merger_move_icon(merger, &held.icon)) return merger_out_of_memory(merger);
    const Millis t = event->t - merger_offset(merger, &merger->scope,
                                              object    ? object
                                              : subject ? subject
                                                        : &(Life){.start = event->t});
    return hold(merger, t, RECORD_EVENT, &held, sizeof held);
}

bool ghost_events_hold_stat(Merger *merger, const Stat *stat) {
    const Life *life = merger_haunting_life(merger, stat->id, stat->t);
    if (!life) return true;
    const ScoreRecord score = {NULL, merger_ghost_id(merger, life),
                               merger->scope.match->replay.stat_names.list.items[stat->name], stat->value};
    const Millis t = millis_clamp(stat->t - merger_offset(merger, &merger->scope, life), 0, merger->duration);
    return hold(merger, t, RECORD_SCORE, &score, sizeof score);
}

/* Every match has ids of its own, so among several each id gets its match's number. */
static bool set_id_apart(Merger *merger, const char **id, uint32_t source) {
    if (!*id || merger->ghosts->match_count == 1) return true;
    char numbered[LIMIT_NAME_BYTES + 16];
    text_format(numbered, sizeof numbered, "%u/%s", (unsigned)source + 1, *id);
    *id = merger_keep_text(merger, numbered);
    return *id != NULL;
}

bool ghost_events_hold_shape(Merger *merger, const Shape *shape, uint32_t source) {
    ShapeRecord record = shape_restate(shape, shape->start);
    Coordinates *points = arena_allocate(&merger->held, shape->point_count * sizeof *points);
    if (!points || !set_id_apart(merger, &record.id, source) || !merger_move_icon(merger, &record.icon))
        return merger_out_of_memory(merger);
    for (size_t i = 0; i < shape->point_count; i++) points[i] = merger_place(merger, shape->goal.points[i]);
    record.points = points;
    const Millis offset = merger_offset(merger, &merger->scope, NULL);
    if (!hold(merger, shape->start - offset, RECORD_SHAPE, &record, sizeof record)) return false;
    if (!record.id || shape->goes_on) return true;
    /* It leaves with its match, but those of the longest stay for the last frame. */
    const Millis end = millis_min(shape->end, merger->scope.match->replay.duration + 1) - offset;
    return hold(merger, end, RECORD_SHAPE, &(ShapeRecord){.id = record.id}, sizeof record);
}

static int compare_waiting(const void *left, const void *right) {
    return COMPARE(((const Waiting *)left)->t, ((const Waiting *)right)->t);
}

static bool add_event(Merger *merger, Millis t, const HeldEvent *held) {
    const Match *match = merger->scope.match = merger->sources[held->source];
    const Event *event = held->event;
    EventRecord record = {event_name(&match->replay, event),
                          held->subject,
                          held->object,
                          event->key,
                          .data = event->data,
                          .data_count = event->data_count,
                          .icon = held->icon,
                          .caption = event->caption};
    WorldPoint pos;
    if (event_position(&match->replay, event, &pos)) record.pos = merger_place(merger, pos);
    if (!merger_add(merger, (Record){t, RECORD_EVENT, .event = record})) return false;
    /* The tracks are whole by now, so the event's place in them has to be put back. */
    Event *added = &ARRAY_LAST(merger->builder.replay->events);
    added->subject.points_before = held->subject_points;
    added->object.points_before = held->object_points;
    return true;
}

static bool add_waiting(Merger *merger, const Waiting *waiting) {
    if (waiting->type == RECORD_EVENT) return add_event(merger, waiting->t, waiting->held);
    if (waiting->type == RECORD_SCORE)
        return merger_add(merger,
                          (Record){waiting->t, RECORD_SCORE, .score = *(const ScoreRecord *)waiting->held});
    return merger_add(merger,
                      (Record){waiting->t, RECORD_SHAPE, .shape = *(const ShapeRecord *)waiting->held});
}

bool ghost_events_add(Merger *merger) {
    ARRAY_SORT(merger->waiting, compare_waiting);
    size_t event_count = 0;
    for (size_t i = 0; i < merger->waiting.count; i++)
        event_count += merger->waiting.items[i].type == RECORD_EVENT;
    bool going = event_count == 0 || ARRAY_RESERVE(merger->builder.replay->events, event_count) ||
                 merger_out_of_memory(merger);
    for (size_t i = 0; going && i < merger->waiting.count; i++)
        going = add_waiting(merger, &merger->waiting.items[i]);
    return going;
}
