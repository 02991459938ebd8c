#include "maps/map.h"

#include <stdio.h>
#include <unistd.h>

#include "formats/platform/platform.h"
#include "maps/load/base64.h"
#include "maps/load/map_load.h"
#include "maps/map_art.h"
#include "maps/save/map_embed.h"
#include "maps/save/map_save.h"
#include "tests/support/testing.h"

#define HEAD "{'format':'trailback-map','version':1"
#define TMX_HEAD "<map width='10' height='10' tilewidth='16' tileheight='16'>"
/* Loading never looks past the header, which says 4 by 2. */
#define PNG_HEADER "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\4\0\0\0\2"

typedef struct {
    char folder[32];
    Map map;
    Problems problems;
} Fixture;

#define MAP_TEST(claim)                                                                                      \
    static void claim##_in(Fixture *fixture);                                                                \
    TEST(claim) {                                                                                            \
        claim##_in(*state);                                                                                  \
    }                                                                                                        \
    static void claim##_in(Fixture *fixture)

static int set_up(void **state) {
    Fixture *fixture = *state = calloc(1, sizeof *fixture);
    if (!fixture) return 1;
    text_copy(fixture->folder, sizeof fixture->folder, "/tmp/trailback-map-XXXXXX");
    return !mkdtemp(fixture->folder) || chdir(fixture->folder) != 0;
}

static bool remove_file(void *context, const char *name) {
    (void)context;
    return remove(name) == 0;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    map_free(&fixture->map);
    platform_list_folder(".", remove_file, NULL);
    const bool removed = chdir("/") == 0 && rmdir(fixture->folder) == 0;
    free(fixture);
    return !removed;
}

/* An apostrophe stands for a double quote. */
static void write_text(const char *name, const char *text) {
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    for (; *text; text++) fputc(*text == '\'' ? '"' : *text, file);
    fclose(file);
}

static void write_image(const char *name) {
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    fwrite(PNG_HEADER, 1, sizeof PNG_HEADER, file);
    fclose(file);
}

static bool load(Fixture *fixture, const char *name) {
    map_free(&fixture->map);
    fixture->problems = (Problems){0};
    return map_load(&fixture->map, name, NULL, NULL, &fixture->problems);
}

static const Map *loaded(Fixture *fixture, const char *name, const char *text) {
    if (text) write_text(name, text);
    if (!load(fixture, name)) fail_msg("%s", fixture->problems.first[SEVERITY_ERROR]);
    return &fixture->map;
}

static bool is_recognized(const char *text) {
    Problems problems = {0};
    write_text("file", text);
    Source *source = source_open("file", &problems);
    const bool recognized = map_recognize(source);
    char first = 0;
    assert_int_equal(source_read(source, &first, 1), *text != '\0');
    assert_int_equal(first, *text == '\'' ? '"' : *text);
    source_close(source);
    return recognized;
}

static void assert_box(PlaneBox box, double min_a, double min_b, double max_a, double max_b) {
    assert_near(box.min.a, min_a, 1e-9);
    assert_near(box.min.b, min_b, 1e-9);
    assert_near(box.max.a, max_a, 1e-9);
    assert_near(box.max.b, max_b, 1e-9);
}

MAP_TEST(a_map_file_gives_all_that_it_states) {
    write_image("a.png");
    const Map *map =
        loaded(fixture, "a.json",
               HEAD ",'name':'Depot','axes':'xz','unit':'m','bounds':[0,0,60,36],'image':{'file':'a.png'},"
                    "'areas':[{'name':'Yard','points':[[0,0],[20,0],[20,14]],'color':'#1b222c'}],"
                    "'cameras':[{'id':'gate','pos':[4,3],'fov':60},{'id':'gate','fov':30}]}");
    assert_string_equal(map->name, "Depot");
    assert_string_equal(map->unit, "m");
    assert_int_equal(map->axes, AXES_XZ);
    assert_box(map->common.art->bounds, 0, 0, 60, 36);
    assert_box(map->common.areas.items[0].bounds, 0, 0, 20, 14);
    assert_int_equal(map->common.areas.items[0].color, 0xff1b222c);
    assert_int_equal(map->cameras.count, 1);
    assert_near(map->cameras.items[0].fov_deg, 30, 0);
    assert_near(map->cameras.items[0].pos.values[0], 4, 0);
}

MAP_TEST(unstated_bounds_go_around_everything) {
    assert_true(box_is_empty(loaded(fixture, "a.json", HEAD "}")->bounds));
    const Map *map = loaded(fixture, "a.json",
                            HEAD ",'axes':'xz','cameras':[{'id':'c','pos':[-4,99,3]}],"
                                 "'floors':[{'walls':[{'points':[[1,1],[8,-2]]}]}]}");
    assert_box(map->bounds, -4, -2, 8, 3);
}

MAP_TEST(floors_are_sorted_and_hold_their_min_but_not_their_max) {
    const Map *map = loaded(fixture, "a.json",
                            HEAD ",'floors':[{'name':'Roof','min':3},{'name':'Cellar','min':-4,'max':0}]}");
    assert_int_equal(map_floor_named(map, "ROOF"), 1);
    assert_int_equal(map_floor_named(map, "Attic"), NO_FLOOR);
    assert_int_equal(map_floor_at(map, -4), 0);
    assert_int_equal(map_floor_at(map, 0), NO_FLOOR);
    assert_int_equal(map_floor_at(map, 1e6), 1);
}

MAP_TEST(a_broken_map_is_refused_with_its_line_and_cause) {
    static const char *const cases[][2] = {
        {"", "bad.map: it is empty"},
        {"t,x,y\n", "not a map file"},
        {"// Level '1\n" HEAD "}", "bad.map:1:"},
        {HEAD ",\n'walls':[\n", "bad.map:3:"},
        {"{'format':'trailback-map','version':2}", "version 2"},
        {"{'format':'trailback','version':1,'log':[]}", "`format` must be \"trailback-map\""},
        {HEAD ",\n'walls':{}}", ":2: `walls` must be a list"},
        {HEAD ",\n'walls':[{'points':[[0,0],\n[1]]}]}", ":3: a point must be"},
        {HEAD ",'walls':[{'points':[[0,0],[1e10,0]]}]}", "limit of 1e9"},
        {HEAD ",\n'bounds':[5,0,1,1]}", ":2: `bounds` must be"},
        {HEAD ",'floors':[{'min':1,'max':0}]}", "`max` must be above"},
        {HEAD ",'cameras':[{'fov':3}]}", "`id` must be text"},
        {HEAD ",'image':{'file':'data:image/png;base64,!'}}", "base64"},
        {"<map orientation='isometric'/>", "isometric"},
        {"{'layers':[],'tilewidth':8,\n'orientation':'hexagonal'}", ":2: it is a Tiled map of hexagonal"},
        {"<tileset tilewidth='8'/>", "open a map that uses it"},
        {TMX_HEAD "\n<layer>\n</map>", ":3: its XML is damaged"},
        {TMX_HEAD "\n<layer name='L' width='2' height='1'><data encoding='csv'>0</data></layer></map>",
         ":2: layer \"L\" holds fewer"},
        {TMX_HEAD "<layer width='1' height='1'><data encoding='csv'>0,0</data></layer></map>", "holds more"},
        {TMX_HEAD "<layer width='1' height='1'><data encoding='csv'>x</data></layer></map>", "damaged"},
        {TMX_HEAD
         "<layer width='1' height='1'><data encoding='base64' compression='lz4'>AA</data></layer></map>",
         "\"lz4\""},
        {TMX_HEAD "\n<group opacity='half'/></map>", ":2: `opacity` must be a number"},
        {"{'tilewidth':8,'tileheight':8,'layers':[{'type':'tilelayer','width':2,'height':1,'data':[0,\n0]},"
         "\n{'type':'group','offsetx':[]}]}",
         ":3: `offsetx`"},
        {"{'tilewidth':8,'layers':[{'data':[1 2]}]}", "bad.map:1:"},
        {"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "DOCTYPE"},
        {"'a' { 'pos_x' '1' 'pos_y' '2' }", "`scale` is missing"},
        {"'a' { 'pos_x' '1'\n'pos_y' '2,5' }", ":2: `pos_y` must be a number"},
        {"'a' { 'pos_x' '1' 'pos_y' '2' 'scale' '1'", "ends inside a block"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("bad.map", cases[i][0]);
        assert_false(load(fixture, "bad.map"));
        assert_contains(fixture->problems.first[SEVERITY_ERROR], cases[i][1]);
        assert_null(fixture->map.storage.newest);
    }
    assert_false(load(fixture, "musem"));
    assert_contains(fixture->problems.first[SEVERITY_ERROR], "football, museum");
}

MAP_TEST(a_missing_image_leaves_the_walls_but_cannot_be_embedded) {
    const Map *map =
        loaded(fixture, "a.json", HEAD ",\n'image':{'file':'gone.png'},'walls':[{'points':[[0,0],[1,1]]}]}");
    assert_null(map->common.art);
    assert_int_equal(map->common.walls.count, 1);
    assert_contains(fixture->problems.first[SEVERITY_WARNING], "a.json:2: gone.png");
    assert_null(map_embed("a.json", NULL, NULL, &fixture->problems));
    assert_contains(fixture->problems.first[SEVERITY_ERROR], "gone.png");
}

MAP_TEST(a_path_may_have_backslashes) {
    write_image("a.png");
    assert_non_null(loaded(fixture, "a.json", HEAD ",'image':{'file':'.\\\\a.png'}}")->common.art);
}

MAP_TEST(maps_are_told_from_replays_and_tables) {
    (void)fixture;
    assert_true(is_recognized("{'areas':[{'format':'x'}],\n'\\u0066ormat' : 'trailback-map'}"));
    assert_true(is_recognized("{'height':1,'layers':[],'tilewidth':8}"));
    assert_true(is_recognized("<?xml version='1.0'?>\n<map>"));
    assert_true(is_recognized("// radar\n'a'\n{\n'pos_x' '-1'"));
    assert_false(is_recognized("{'map':{'format':'trailback-map'},'format':'trailback'}"));
    assert_false(is_recognized("{'title':'trailback-map','frames':[{'layers':1,'tilewidth':2}]}"));
    assert_false(is_recognized("'pos_x','pos_y','scale'\n1,2,3\n"));
    assert_false(is_recognized("BMI,time,id,x,y,heading\n"));
    assert_false(is_recognized(""));
}

MAP_TEST(tiled_shapes_become_areas_lines_and_walls) {
    write_text("room.tx", "<template><object name='Room' width='30' height='20'/></template>");
    const Map *map = loaded(
        fixture, "level.tmx",
        TMX_HEAD "<group offsetx='100'><objectgroup offsety='5'>"
                 "<object name='Turned' x='10' y='10' width='4' height='2' rotation='90'/>"
                 "<object name='Pond' width='8' height='4'><ellipse/></object>"
                 "<object template='room.tx' x='1' y='2' height='7'/>"
                 "<object name='Route'><polyline points='0,0 9,9'/></object>"
                 "<object width='5' height='5'/><object name='Spawn'><point/></object>"
                 "<object name='Sign' width='5' height='5'><text>Hi</text></object></objectgroup></group>"
                 "<objectgroup name='Collision' visible='0'><object x='3' y='3'><polygon points='0,0 4,0 "
                 "0,-2'/></object></objectgroup>"
                 "<group name='walls'><objectgroup><object x='1' width='6'/></objectgroup></group></map>");
    const MapLayer *layer = &map->common;
    assert_int_equal(map->axes, AXES_X_MINUS_Y);
    assert_box(map->bounds, 0, 0, 260, 165);
    assert_int_equal(layer->areas.count, 3);
    assert_box(layer->areas.items[0].bounds, 108, 15, 110, 19);
    assert_box(layer->areas.items[1].bounds, 100, 5, 108, 9);
    assert_false(plane_polygon_contains(layer->areas.items[1].points, layer->areas.items[1].count,
                                        (PlanePoint){100.5, 5.5}));
    assert_string_equal(layer->areas.items[2].name, "Room");
    assert_box(layer->areas.items[2].bounds, 101, 7, 131, 14);
    assert_int_equal(layer->lines.count, 1);
    assert_int_equal(layer->walls.count, 2);
    assert_true(layer->walls.items[0].closed);
    assert_box(layer->walls.items[0].bounds, 3, 1, 7, 3);
    assert_box(layer->walls.items[1].bounds, 1, 0, 7, 0);
}

/* Every corner is `radius` from the line between the two centres, and the ends are whole. */
static void assert_capsule(const MapShape *shape, PlaneBox centres, double radius) {
    assert_true(shape->closed);
    assert_int_equal(shape->count, box_width(centres) + box_height(centres) > 0 ? 50 : 48);
    assert_box(shape->bounds, centres.min.a - radius, centres.min.b - radius, centres.max.a + radius,
               centres.max.b + radius);
    for (size_t i = 0; i < shape->count; i++) {
        const PlanePoint at = shape->points[i], next = shape->points[(i + 1) % shape->count];
        const double gap = hypot(at.a - clamp(at.a, centres.min.a, centres.max.a),
                                 at.b - clamp(at.b, centres.min.b, centres.max.b));
        assert_true(fabs(gap - radius) < 1e-9);
        assert_true(hypot(next.a - at.a, next.b - at.b) <
                    greater(box_width(centres) + box_height(centres), radius / 7) + 1e-9);
    }
}

MAP_TEST(tiled_capsules_have_round_ends_in_both_spellings) {
    static const char *const maps[] = {
        TMX_HEAD "<objectgroup><object name='Wide' x='10' y='20' width='30' height='8'><capsule/></object>"
                 "<object name='Round' width='6' height='6'><capsule/></object>"
                 "<object template='pill.tx' x='50'/><object template='pill.tx' x='50' rotation='90'/>"
                 "<object template='kite.tx' width='4' height='20'><capsule/></object></objectgroup>"
                 "<objectgroup name='walls'><object template='pill.tx' opacity='0'/></objectgroup></map>",
        "{'width':10,'height':10,'tilewidth':16,'tileheight':16,'layers':[{'type':'objectgroup','objects':["
        "{'name':'Wide','x':10,'y':20,'width':30,'height':8,'capsule':true},"
        "{'name':'Round','width':6,'height':6,'capsule':true},"
        "{'template':'pill.tj','x':50},{'template':'pill.tj','x':50,'rotation':90},"
        "{'template':'kite.tx','width':4,'height':20,'capsule':true}]},"
        "{'type':'objectgroup','name':'walls','objects':[{'template':'pill.tj','opacity':0}]}]}"};
    write_text("pill.tx", "<template><object name='P' width='4' height='20'><capsule/></object></template>");
    write_text("pill.tj", "{'type':'template','object':{'name':'P','width':4,'height':20,'capsule':true}}");
    write_text("kite.tx", "<template><object name='K'><polygon points='0,0 4,0 0,2'/></object></template>");
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        const MapLayer *layer = &loaded(fixture, "level.map", maps[i])->common;
        assert_int_equal(layer->areas.count, 5);
        assert_capsule(&layer->areas.items[0], (PlaneBox){{14, 24}, {36, 24}}, 4);
        assert_capsule(&layer->areas.items[1], (PlaneBox){{3, 3}, {3, 3}}, 3);
        assert_capsule(&layer->areas.items[2], (PlaneBox){{52, 2}, {52, 18}}, 2);
        assert_capsule(&layer->areas.items[3], (PlaneBox){{32, 2}, {48, 2}}, 2);
        assert_capsule(&layer->areas.items[4], (PlaneBox){{2, 2}, {2, 18}}, 2);
        assert_int_equal(layer->walls.count, 1);
        assert_capsule(&layer->walls.items[0], (PlaneBox){{2, 2}, {2, 18}}, 2);
    }
}

static void write_overview(void) {
    write_image("depot.png");
    write_image("depot_radar_spectate_psd.png");
    write_image("depot_radar_psd.png");
    write_image("Depot_lower_radar.PNG");
    write_text("depot.txt",
               "// Radar\r\n'other_name' {\r\n material overviews/x\r\n 'POS_X' '-100' // left\r\n"
               "pos_y 200 'scale' '0.5' 'rotate' '1' 'inset' { 'scale' '9' } 'verticalsections' {"
               "'default' { 'AltitudeMax' '900' 'AltitudeMin' '-5' } 'lower' { 'AltitudeMax' '-5' "
               "'AltitudeMin' '-900' } } }");
}

MAP_TEST(an_overview_places_an_image_on_each_floor) {
    write_overview();
    const Map *map = loaded(fixture, "depot.txt", NULL);
    assert_box(map->bounds, -100, -312, 412, 200);
    assert_int_equal(map->axes, AXES_XY);
    assert_int_equal(map_floor_at(map, -6), map_floor_named(map, "lower"));
    assert_string_equal(map->floors.items[0].layer.art->file, "Depot_lower_radar.PNG");
    assert_string_equal(map->floors.items[1].layer.art->file, "depot_radar_psd.png");
    assert_box(map->floors.items[0].layer.art->bounds, -100, -312, 412, 200);
}

MAP_TEST(an_embedded_overview_keeps_its_floors_and_embeds_again_unchanged) {
    write_overview();
    char *json = map_embed("depot.txt", NULL, NULL, &fixture->problems);
    assert_non_null(json);
    platform_list_folder(".", remove_file, NULL);
    assert_true(map_load_text(&fixture->map, json, "match.json", &fixture->problems));
    assert_int_equal(map_floor_at(&fixture->map, -6), map_floor_named(&fixture->map, "lower"));
    assert_box(fixture->map.floors.items[1].layer.art->bounds, -100, -312, 412, 200);
    char *again = map_embed_text(json, "match.json", &fixture->problems);
    assert_string_equal(again, json);
    free(again);
    free(json);
}

MAP_TEST(embedding_keeps_unknown_members_and_each_floors_own_image) {
    write_image("a.png");
    write_text("a.json", HEAD ",'later':[1.5],'floors':[{'min':5,'image':{'file':'a.png'}},{'max':5}]}");
    char *json = map_embed("a.json", NULL, NULL, &fixture->problems);
    assert_non_null(json);
    assert_contains(
        json,
        "\"later\":[1.5],\"floors\":[{\"min\":5,\"image\":{\"file\":\"data:image/png;base64,iVBORw0KGgo");
    free(json);
}

MAP_TEST(a_moved_image_is_saved_and_loads_in_the_same_place) {
    write_image("plan.png");
    assert_box(loaded(fixture, "plan.png", NULL)->bounds, 0, 0, 4, 2);
    assert_string_equal(map_bare_image(&fixture->map), "plan.png");
    assert_false(map_move_image(&fixture->map, (PlaneBox){{1, 1}, {1, 2}}));
    assert_true(map_move_image(&fixture->map, (PlaneBox){{-0.1, 2}, {7.9, 6}}));
    assert_false(map_save_image(&fixture->map, AXES_XZ, "no/folder.json", &fixture->problems));
    assert_true(map_save_image(&fixture->map, AXES_XZ, "plan.png.map.json", &fixture->problems));
    const Map *map = loaded(fixture, "plan.png.map.json", NULL);
    assert_box(map->common.art->bounds, -0.1, 2, 7.9, 6);
    assert_string_equal(map->common.art->file, "plan.png");
    assert_int_equal(map->axes, AXES_XZ);
    assert_null(map_bare_image(map));
}

TEST(base64_pads_and_reads_back) {
    static const char *const cases[][2] = {
        {"", ""}, {"M", "TQ=="}, {"Ma", "TWE="}, {"Map?>", "TWFwPz4="}, {"???", "Pz8/"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[16], bytes[16] = "";
        size_t size = 0;
        base64_encode((const uint8_t *)cases[i][0], strlen(cases[i][0]), text);
        assert_string_equal(text, cases[i][1]);
        assert_true(base64_decode(text, (uint8_t *)bytes, &size));
        assert_string_equal(bytes, cases[i][0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_map_file_gives_all_that_it_states, set_up, tear_down),
        cmocka_unit_test_setup_teardown(unstated_bounds_go_around_everything, set_up, tear_down),
        cmocka_unit_test_setup_teardown(floors_are_sorted_and_hold_their_min_but_not_their_max, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_broken_map_is_refused_with_its_line_and_cause, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_missing_image_leaves_the_walls_but_cannot_be_embedded, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_path_may_have_backslashes, set_up, tear_down),
        cmocka_unit_test_setup_teardown(maps_are_told_from_replays_and_tables, set_up, tear_down),
        cmocka_unit_test_setup_teardown(tiled_shapes_become_areas_lines_and_walls, set_up, tear_down),
        cmocka_unit_test_setup_teardown(tiled_capsules_have_round_ends_in_both_spellings, set_up, tear_down),
        cmocka_unit_test_setup_teardown(an_overview_places_an_image_on_each_floor, set_up, tear_down),
        cmocka_unit_test_setup_teardown(an_embedded_overview_keeps_its_floors_and_embeds_again_unchanged,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(embedding_keeps_unknown_members_and_each_floors_own_image, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_moved_image_is_saved_and_loads_in_the_same_place, set_up,
                                        tear_down),
        cmocka_unit_test(base64_pads_and_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
