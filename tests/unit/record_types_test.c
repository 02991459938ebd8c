/* Every record type is walked through the writer, the reader, a trim and ghosts. A new one needs a row here.
 */
#include "formats/convert/convert.h"
#include "formats/replay/record_parse.h"
#include "formats/replay/record_types.h"
#include "formats/replay/record_writer.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/testing.h"
#include "viewer/analysis/ghosts.h"

static const Entity *hero(const Match *match) {
    for (size_t i = 0; i < match->replay.entities.count; i++) {
        const Entity *entity = &match->replay.entities.items[i];
        if (entity->lives.count > 0 && text_equal(entity->lives.items[0].description.name, "Hero"))
            return entity;
    }
    fail_msg("the hero is missing");
    return NULL;
}

static bool has_moved(const Match *match, Millis t) {
    return entity_pose(hero(match), t).pos.x == 7;
}

static bool has_changed_sides(const Match *match, Millis t) {
    return text_equal(entity_pose(hero(match), t).life->description.team, "blue");
}

static bool has_left(const Match *match, Millis t) {
    return !entity_pose(hero(match), t).life;
}

static bool has_camera(const Match *match, Millis t) {
    return match->cameras.count > 0 && match_camera(match, 0, t).cone.range == 9;
}

static bool has_cut(const Match *match, Millis t) {
    return match_active_camera(match, t) == 0;
}

static bool has_event(const Match *match, Millis t) {
    return COUNT_UNTIL(match->replay.events, t) == 1;
}

static bool has_state(const Match *match, Millis t) {
    const Entity *entity = hero(match);
    return entity->states.count > 0 && entity_state(entity, &entity->states.items[0], t);
}

static bool has_result(const Match *match, Millis t) {
    (void)t;
    return text_equal(match->replay.result, "Won");
}

static bool has_score(const Match *match, Millis t) {
    return COUNT_UNTIL(match->replay.scores, t) + COUNT_UNTIL(match->replay.stats, t) == 1;
}

static bool has_round(const Match *match, Millis t) {
    const Round *round = replay_round_at(&match->replay, t);
    return round && text_equal(round->name, "Final");
}

static bool has_won_round(const Match *match, Millis t) {
    const Round *round = match->replay.rounds.items;
    return match->replay.rounds.count > 0 && text_equal(round->winner, "red") && round->end <= t;
}

static bool has_team_label(const Match *match, Millis t) {
    (void)t;
    return text_equal(replay_team_style(&match->replay, 0).label, "Amber");
}

static bool has_level(const Match *match, Millis t) {
    (void)t;
    const MapLayer *layer = &match->map.common;
    return layer->walls.count == 1 && layer->areas.count == 1 && layer->relief.firsts[1] > 0;
}

static bool has_shape(const Match *match, Millis t) {
    ShapeWalk walk = shapes_standing(&match->replay.shapes, SHAPES_BLOCKING, t);
    const Shape *shape = shape_walk_next(&walk);
    return shape && text_equal(shape->name, "Pump") && shape_point(shape, 1, t).z == 5;
}

typedef struct {
    const char *members;                         /* all that the type has, as the writer spells them */
    bool (*shows)(const Match *match, Millis t); /* whether the record has had its effect by then */
    bool lasts;                                  /* into a clip that starts after it */
    bool haunts;                                 /* ghosts have it */
} Example;

static const Example EXAMPLES[RECORD_UNKNOWN] = {
    [RECORD_SAMPLE] = {"'at':[[1,7,2,3,90]]", has_moved, true, true},
    [RECORD_SPAWN] = {"'id':1,'name':'Hero','team':'blue','kind':'player','color':'#102030','radius':2,'"
                      "owner':1,'icon':'bolt','max_health':80,'fresh':true,'pos':[1,2],'heading':45",
                      has_changed_sides, true, true},
    [RECORD_TELEPORT] = {"'id':1,'pos':[7,2],'from':[1,1]", has_moved, true, true},
    [RECORD_DESPAWN] = {"'id':1,'pos':[1,2],'died':true", has_left, false, true},
    [RECORD_CAMERA] = {"'id':'c','name':'C','pos':[1,2],'heading':3,'fov':60,'range':9,'width':4,'follow':"
                       "null,'team':'red','spectator':true",
                       has_camera, true, false},
    [RECORD_CUT] = {"'camera':'c'", has_cut, true, false},
    [RECORD_EVENT] = {"'name':'Hit','subject':1,'object':1,'pos':[1,2],'key':true,'icon':'bolt','caption':'A "
                      "hit','data':{'by':2}",
                      has_event, false, true},
    [RECORD_STATE] = {"'id':1,'name':'mood','value':'calm'", has_state, true, true},
    [RECORD_END] = {"'result':'Won','winner':'red'", has_result, false, false},
    [RECORD_SCORE] = {"'id':1,'name':'Captures','value':2", has_score, true, true},
    [RECORD_ROUND] = {"'name':'Final'", has_round, true, false},
    [RECORD_ROUND_END] = {"'winner':'red'", has_won_round, true, false},
    [RECORD_TEAM] = {"'name':'red','label':'Amber','color':'#102030'", has_team_label, true, true},
    [RECORD_SHAPE] =
        {"'id':'zone','seconds':30,'points':[[1,2],[3,4,5],[6,7]],'radius':2,'closed':true,'name':"
         "'Pump','team':'red','color':'#102030','icon':'flag','progress':0,'over':2,'blocks_sight':true",
         has_shape, true, true},
    [RECORD_LEVEL] =
        {"'walls':[{'points':[[0,0],[9,0],[9,9]],'closed':true,'color':'#102030'}],'areas':[{'name':'Hall','"
         "points':[[0,0],[9,0],[9,9]]}],'mesh':{'vertices':[0,0,0,9,0,0,9,9.5,0],'triangles':[0,1,2]}",
         has_level, true, true},
    [RECORD_DESCRIBE] = {"'id':1,'name':'Hero','team':'blue','kind':'player','color':'#102030','radius':2,'"
                         "owner':null,'icon':'bolt','max_health':80,'carried_by':null",
                         has_changed_sides, true, true},
};

typedef struct {
    char text[1024];
} Json;

static Json double_quoted(const char *format, const char *first, const char *second) {
    Json json;
    text_format(json.text, sizeof json.text, "%s%s%s", format, first, second);
    for (char *at = json.text; (at = strchr(at, '\'')) != NULL;) *at = '"';
    return json;
}

static Json example_line(RecordType type) {
    if (!EXAMPLES[type].members) fail_msg("the type `%s` has no example", record_shape(type)->name);
    char start[64];
    text_format(start, sizeof start, "{'t':5,'type':'%s',", record_shape(type)->name);
    return double_quoted(start, EXAMPLES[type].members, "}");
}

static void open_with(Match *match, const char *line) {
    scratch_write("match.json", double_quoted("{'format':'trailback','version':1,'log':[\n{'t':0,'type':'"
                                              "spawn','id':1,'name':'Hero','team':'red','pos':[0,0]},\n",
                                              line,
                                              line[0] ? ",\n{'t':10,'type':'sample','at':[]}]}"
                                                      : "{'t':10,'type':'sample','at':[]}]}")
                                    .text);
    Problems problems = {0};
    assert_true(match_open(match, "match.json", &(MatchOptions){0}, &problems));
    assert_int_equal(problems.counts[SEVERITY_WARNING] + problems.counts[SEVERITY_DEPARTURE], 0);
}

static bool clip_shows(const Match *match, Millis from, const Example *example) {
    Problems problems = {0};
    Match clip;
    Source *source = source_open("match.json", &problems);
    const ConvertOptions options = {.output = "clip.json", .trims = true, .from = from, .to = 9000};
    assert_true(convert_source(source, &match->replay, &options, &problems));
    assert_true(match_open(&clip, "clip.json", &(MatchOptions){0}, &problems));
    const bool shows = example->shows(&clip, 8000 - from);
    match_close(&clip);
    source_close(source);
    return shows;
}

TEST(each_type_is_written_as_it_was_read_with_every_member) {
    for (RecordType type = 0; type < RECORD_UNKNOWN; type++) {
        const Json line = example_line(type);
        JsonOutcome outcome;
        cJSON *tree = json_parse(line.text, strlen(line.text), (JsonOptions){0}, &outcome);
        for (const Member *member = record_shape(type)->members; member->key; member++)
            /* A score is a team's or an entity's, never both. */
            if (type != RECORD_SCORE || !text_equal(member->key, "team"))
                assert_non_null(json_member(tree, member->key));
        Fields fields = {.object = tree, .problems = &(Problems){0}};
        RecordRoom room = {0};
        Record record;
        TextBuffer written = {0};
        record_parse(&fields, &room, &record);
        assert_int_equal(record.type, type);
        record_write(&written, &record, DECIMALS_EXACT);
        assert_string_equal(written.text, line.text);
        buffer_free(&written);
        record_room_free(&room);
        cJSON_Delete(tree);
    }
}

TEST(each_type_has_its_effect_in_a_replay_in_clips_and_in_ghosts) {
    for (RecordType type = 0; type < RECORD_UNKNOWN; type++) {
        const Example *example = &EXAMPLES[type];
        Match match, merged;
        Ghosts ghosts;
        open_with(&match, "");
        assert_false(example->shows(&match, 8000));
        match_close(&match);

        open_with(&match, example_line(type).text);
        assert_true(example->shows(&match, 8000));
        assert_true(clip_shows(&match, 2000, example));
        if (example->lasts) assert_true(clip_shows(&match, 6000, example));
        assert_true(ghosts_merge(&ghosts, &merged, (const Match *[]){&match}, 1, &(GhostOptions){0},
                                 (Progress){0}, &(Problems){0}));
        assert_int_equal(example->shows(&merged, 8000), example->haunts);
        ghosts_free(&ghosts);
        match_close(&merged);
        match_close(&match);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_is_written_as_it_was_read_with_every_member),
        IN_SCRATCH_FOLDER(each_type_has_its_effect_in_a_replay_in_clips_and_in_ghosts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
