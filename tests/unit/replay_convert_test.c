/* Seeded properties of converting: what comes out plays as what went in. */
#include <stdio.h>

#include "formats/convert/convert.h"
#include "formats/convert/started.h"
#include "tests/support/replay_samples.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/testing.h"
#include "viewer/analysis/story.h"
#include "viewer/playback/match.h"

static void convert_text(const char *text, ConvertOptions options, Match *before, Match *after) {
    Problems problems = {0};
    Source *source = source_open_memory("match.json", text, strlen(text), &problems);
    assert_true(match_open_source(before, source, &(MatchOptions){0}, &problems));
    options.from = options.from * before->replay.duration / 100 / 10 * 10;
    options.to = options.to * before->replay.duration / 100 / 5 * 5;
    assert_true(convert_choose_format(&options));
    assert_true(convert_source(source, &before->replay, &options, &problems));
    source_close(source);
    const MatchOptions same_plane = {.axes = before->axes, .load.import.axes = before->axes};
    if (!match_open(after, options.output, &same_plane, &problems) && before->replay.point_count > 0) {
        fail_msg("%s", problems.first[SEVERITY_ERROR]);
    }
    if (problems.counts[SEVERITY_WARNING] + problems.counts[SEVERITY_DEPARTURE] > 0) {
        fail_msg("%s%s", problems.first[SEVERITY_WARNING], problems.first[SEVERITY_DEPARTURE]);
    }
}

TEST(a_converted_replay_reads_back_the_same) {
    Random random = {1};
    for (int32_t round = 0; round < 60; round++) {
        char *text = sample_make_up(&random, round < 2 ? 3000 : 30),
             *respelled = sample_respell(&random, text);
        Match before, after;
        convert_text(respelled, (ConvertOptions){.output = round % 2 ? "out.json" : "out.json.gz"}, &before,
                     &after);
        assert_true(after.replay.complete && sample_replays_equal(&before.replay, &after.replay));
        match_close(&after);
        match_close(&before);
        free(respelled);
        free(text);
    }
}

static bool same_place(WorldPoint a, WorldPoint b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z) < 1e-9;
}

static bool same_heading(double a, double b) {
    return isnan(a) || isnan(b) ? isnan(a) && isnan(b) : fabs(heading_turn(a, b)) < 1e-5;
}

static bool same_pose(Pose a, Pose b) {
    if (!a.life || !b.life) return !a.life && !b.life;
    return a.placed == b.placed && same_place(a.pos, b.pos) && same_heading(a.heading_deg, b.heading_deg);
}

static bool same_occupant(const Life *a, const Life *b) {
    const Description *p = &a->description, *q = &b->description;
    return text_equal(p->name, q->name) && text_equal(p->team, q->team) && p->kind == q->kind;
}

/* A clip may state the maximum that the match only implied. */
static bool same_looks(const Life *whole, const Life *clip) {
    const Description *p = &whole->description, *q = &clip->description;
    return p->color == q->color && text_equal(p->icon, q->icon) && p->owner == q->owner &&
           p->radius == q->radius && (p->max_health == 0 || p->max_health == q->max_health) &&
           whole->carried_by == clip->carried_by;
}

static Pose pose_of(const Match *match, EntityId id, Millis t) {
    const Entity *entity = replay_entity(&match->replay, id);
    return entity ? entity_pose(entity, t) : (Pose){0};
}

static const Value *state_of(const Match *match, EntityId id, const char *name, Millis t) {
    const Entity *entity = replay_entity(&match->replay, id);
    for (size_t i = 0; entity && i < entity->states.count; i++) {
        if (text_equal(entity->states.items[i].name, name))
            return entity_state(entity, &entity->states.items[i], t);
    }
    return NULL;
}

static bool same_value(const Value *a, const Value *b) {
    if (!a || !b) return !a && !b;
    return a->type == b->type && (a->type != VALUE_NUMBER || a->number == b->number);
}

static bool same_view(const Match *whole, const Match *clip, Millis t, Millis from) {
    const uint32_t a = match_active_camera(whole, t), b = match_active_camera(clip, t - from);
    if (a == NO_INDEX || b == NO_INDEX) return a == b;
    const CameraPose p = match_camera(whole, a, t), q = match_camera(clip, b, t - from);
    return text_equal(p.id, q.id) && p.placed == q.placed && p.has_cone == q.has_cone && p.width == q.width &&
           plane_distance(p.cone.apex, q.cone.apex) < 1e-9 &&
           same_heading(p.cone.heading_deg, q.cone.heading_deg);
}

static bool same_shape(const Shape *p, Millis p_t, const Shape *q, Millis q_t) {
    bool same = text_equal(p->id, q->id) && text_equal(p->name, q->name) && text_equal(p->team, q->team) &&
                text_equal(p->icon, q->icon) && p->color == q->color && p->closed == q->closed &&
                p->blocks_sight == q->blocks_sight && p->has_progress == q->has_progress &&
                p->point_count == q->point_count &&
                fabs(shape_radius(p, p_t) - shape_radius(q, q_t)) < 1e-9 &&
                fabs(shape_progress(p, p_t) - shape_progress(q, q_t)) < 1e-9;
    for (size_t i = 0; same && i < p->point_count; i++)
        same = same_place(shape_point(p, i, p_t), shape_point(q, i, q_t));
    return same;
}

static bool same_shapes(const Match *whole, const Match *clip, Millis t, Millis from) {
    ShapeWalk in_whole = shapes_standing(&whole->replay.shapes, SHAPES_ALL, t);
    ShapeWalk in_clip = shapes_standing(&clip->replay.shapes, SHAPES_ALL, t - from);
    for (;;) {
        const Shape *p = shape_walk_next(&in_whole), *q = shape_walk_next(&in_clip);
        if (!p || !q) return p == q;
        if (!same_shape(p, t, q, t - from)) return false;
    }
}

static const char *clip_difference(const Match *whole, const Match *clip, Millis t, Millis from) {
    for (EntityId id = 0; id < 4; id++) {
        const Pose a = pose_of(whole, id, t), b = pose_of(clip, id, t - from);
        if (!same_pose(a, b)) return "a pose";
        if (a.life && b.life && !(same_occupant(a.life, b.life) && same_looks(a.life, b.life)))
            return "a description";
        if (!same_value(state_of(whole, id, "s0", t), state_of(clip, id, "s0", t - from))) return "a state";
    }
    if (!same_shapes(whole, clip, t, from)) return "a shape";
    return same_view(whole, clip, t, from) ? NULL : "the camera";
}

typedef struct {
    const Match *match;
    Story story;
    Millis t;
} Standing;

static double score_of(const Standing *at, const char *team) {
    const uint32_t index = replay_team(&at->match->replay, team);
    return index == NO_INDEX ? 0 : story_score(&at->story, index, at->t);
}

/* -99 if it has none. */
static double stat_of(const Standing *at, EntityId id, const char *name) {
    const Life *life = pose_of(at->match, id, at->t).life;
    const uint32_t index = names_find(&at->match->replay.stat_names, name);
    const double value =
        life && index != NO_INDEX ? story_stat(&at->story, life->occupant, index, at->t) : NAN;
    return isnan(value) ? -99 : value;
}

/* Only a `round_end` tells of a round that no `round` began, and that may come after the clip. */
static const char *round_difference(const Standing *whole, const Standing *clip) {
    const Replay *p = &whole->match->replay, *q = &clip->match->replay;
    const Round *a = replay_round_at(p, whole->t), *b = replay_round_at(q, clip->t);
    const Millis from = whole->t - clip->t;
    if (a && !a->name && a->start >= from && a->end > from + q->duration) return NULL;
    if (!a || !b) return a == b ? NULL : "the round";
    return text_equal(round_label(p, a).text, round_label(q, b).text) &&
                   (whole->t < a->end) == (clip->t < b->end)
               ? NULL
               : "the round";
}

static const char *standing_difference(const Standing *whole, const Standing *clip) {
    const Names *teams = &whole->match->replay.teams;
    for (size_t i = 0; i < teams->list.count; i++) {
        if (score_of(whole, teams->list.items[i]) != score_of(clip, teams->list.items[i])) return "a score";
    }
    for (EntityId id = 0; id < 4; id++) {
        if (stat_of(whole, id, "f0") != stat_of(clip, id, "f0")) return "a stat";
    }
    return round_difference(whole, clip);
}

static void assert_same_events(const Replay *whole, const Replay *clip, Millis from, Millis to) {
    const size_t first = COUNT_UNTIL(whole->events, from - 1);
    assert_int_equal(clip->events.count, COUNT_UNTIL(whole->events, to) - first);
    for (size_t i = 0; i < clip->events.count; i++) {
        const Event *before = &whole->events.items[first + i], *after = &clip->events.items[i];
        WorldPoint pos;
        assert_int_equal(after->t, before->t - from);
        assert_int_equal(after->has_pos, event_position(whole, before, &pos));
        assert_true(!after->has_pos || same_place(after->pos, pos));
    }
}

TEST(a_clip_plays_as_that_stretch_of_the_match) {
    Random random = {2};
    for (int32_t round = 0; round < 600; round++) {
        char *text = sample_make_up(&random, 50);
        ConvertOptions options = {.output = "clip.json", .trims = true, .from = random_below(&random, 90)};
        options.to = millis_min(options.from + random_below(&random, 60), 100);
        Match whole, clip;
        convert_text(text, options, &whole, &clip);
        const Millis from = options.from * whole.replay.duration / 100 / 10 * 10;
        const Millis to = options.to * whole.replay.duration / 100 / 5 * 5;
        assert_int_equal(clip.replay.duration, to - from);
        Standing in_whole = {.match = &whole}, in_clip = {.match = &clip};
        assert_true(story_build(&in_whole.story, &whole.replay) && story_build(&in_clip.story, &clip.replay));
        for (Millis t = from; t <= to; t += 5) {
            in_whole.t = t;
            in_clip.t = t - from;
            const char *difference = clip_difference(&whole, &clip, t, from);
            if (!difference) difference = standing_difference(&in_whole, &in_clip);
            if (difference) {
                fprintf(stderr, "%s%s", text, scratch_read("clip.json"));
                fail_msg("%s differs at %d in the clip from %d", difference, (int)t, (int)from);
            }
        }
        assert_same_events(&whole.replay, &clip.replay, from, to);
        story_free(&in_clip.story);
        story_free(&in_whole.story);
        match_close(&clip);
        match_close(&whole);
        free(text);
    }
}

/* The table tells of a new description only with the entity's next row, and cannot clear a field within a
 * life. */
static bool is_beyond_the_table(const Match *match, EntityId id, Millis t) {
    const Entity *entity = replay_entity(&match->replay, id);
    const Life *life = entity_pose(entity, t).life;
    const bool may_be_cleared =
        !life_is_birth(entity, life) && (!life->description.name || !life->description.team);
    return may_be_cleared || track_count_until(&entity->track, t) <= life->first_point;
}

TEST(a_table_reads_back_with_everyone_in_the_same_place) {
    Random random = {3};
    for (int32_t round = 0; round < 100; round++) {
        char *text = sample_make_up(&random, 40);
        Match before, after;
        convert_text(text, (ConvertOptions){.output = "points.csv"}, &before, &after);
        for (Millis t = 0; t <= before.replay.duration; t += 5) {
            for (EntityId id = 0; id < 4; id++) {
                const Pose a = pose_of(&before, id, t), b = pose_of(&after, id, t);
                if (a.placed ? same_pose(a, b) &&
                                   (is_beyond_the_table(&before, id, t) || same_occupant(a.life, b.life))
                             : !b.placed)
                    continue;
                fprintf(stderr, "%s%s", text, scratch_read("points.csv"));
                fail_msg("entity %u differs at %d", id, (int)t);
            }
        }
        match_close(&after);
        match_close(&before);
        free(text);
    }
}

TEST(the_start_time_shifts_by_the_calendar_and_keeps_its_zone) {
    static const struct {
        const char *started;
        Millis delay;
        const char *shifted;
    } CASES[] = {
        {"2026-03-01T14:05:09Z", 60000, "2026-03-01T14:06:09Z"},
        {"2026-12-31T23:59:59+05:30", 1500, "2027-01-01T00:00:00.500+05:30"},
        {"2024-02-28 23:00", 7200000, "2024-02-29T01:00:00"},
        {"2100-02-28T23:00:00.9Z", 3600100, "2100-03-01T00:00:01.000Z"},
        {"2026-01-20T00:00:00.123456-0800", 20 * 86400000, "2026-02-09T00:00:00.123456-0800"},
        {"yesterday", 1, NULL},
        {"2026-13-01T00:00:00Z", 1, NULL},
        {"2026-03-01", 1, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Started shifted;
        assert_int_equal(started_shift(CASES[i].started, CASES[i].delay, &shifted), CASES[i].shifted != NULL);
        if (CASES[i].shifted) assert_string_equal(shifted.text, CASES[i].shifted);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(a_converted_replay_reads_back_the_same),
        IN_SCRATCH_FOLDER(a_clip_plays_as_that_stretch_of_the_match),
        IN_SCRATCH_FOLDER(a_table_reads_back_with_everyone_in_the_same_place),
        IN_SCRATCH_FOLDER(the_start_time_shifts_by_the_calendar_and_keeps_its_zone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
