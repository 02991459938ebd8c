/* Times whole 1920x1080 frames beside Cairo, and prints `name milliseconds` lines. The cases take turns, and
 * each figure is a median. Usage: draw_frames IMAGE_MAP [CASE...]. Each case that is named leaves its last
 * frame in CASE.png. */
#include <cairo.h>

#include "tests/support/random.h"
#include "tests/support/wanderers.h"
#include "viewer/raster/image_file.h"
#include "viewer/scene/map_view.h"

#define WIDTH 1920
#define HEIGHT 1080
#define ROUNDS 9
#define FRAMES_A_ROUND 16
#define MINUTE_MS 60000

typedef enum {
    IN_SEQUENCE,
    ON_ONE_THREAD,
    AT_RANDOM,
    SO_FAR,
    PANNING,
    WHOLE_MATCH,
    WHOLE_MATCH_PANNING,
    WHOLE_MATCH_ZOOMING,
    WHOLE_MATCH_FOLLOWING,
    BY_CAIRO
} Way;

typedef struct {
    const char *name;
    const Wanderers *cast;
    Way way;
    Viewing *viewing; /* NULL if the case is not run */
    MapView map_view;
    Millis t;
    double ms[ROUNDS];
} Case;

static const MapViewLayout LAYOUT = {.area = {0, 0, WIDTH, HEIGHT}};

/* The usual way to fade a line in a vector library: a stroke for each segment. Trails alone, with no map or
 * dots. */
static void stroke_with_cairo(const Painter *painter, const Scene *scene) {
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)painter->canvas.pixels, CAIRO_FORMAT_RGB24, WIDTH, HEIGHT, WIDTH * 4);
    cairo_t *cairo = cairo_create(surface);
    const Viewport viewport = map_view_viewport(painter, scene, &LAYOUT);
    for (size_t e = 0; e < scene->match->replay.entities.count; e++) {
        const Track *track = &scene->match->replay.entities.items[e].track;
        const size_t end = track_count_until(track, scene->t);
        for (size_t i = track_count_until(track, scene->t - TRAIL_DEFAULT_MS); i < end; i++) {
            const double youth = 1 - (double)(scene->t - track_time(track, i)) / TRAIL_DEFAULT_MS;
            const ScreenPoint from =
                viewport_to_screen(&viewport, match_plane(scene->match, track_position(track, i - 1)));
            const ScreenPoint to =
                viewport_to_screen(&viewport, match_plane(scene->match, track_position(track, i)));
            cairo_set_source_rgba(cairo, 1, 0.6, 0.3, youth);
            cairo_set_line_width(cairo, 2 * lerp(0.3, 1, youth));
            cairo_move_to(cairo, from.x, from.y);
            cairo_line_to(cairo, to.x, to.y);
            cairo_stroke(cairo);
        }
    }
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
}

static void draw_frame(Case *test, const Painter *painter, Random *random) {
    const Millis duration = test->viewing->playback.duration;
    test->t = test->way == AT_RANDOM
                  ? TRAIL_DEFAULT_MS + random_below(random, (int32_t)(duration - TRAIL_DEFAULT_MS))
                  : test->t + 17;
    View view = view_default();
    if (test->way >= WHOLE_MATCH && test->way <= WHOLE_MATCH_FOLLOWING) view.trail_mode = TRAIL_WHOLE_MATCH;
    if (test->way == SO_FAR) view.trail_mode = TRAIL_SO_FAR;
    view.is_free = test->way == PANNING || test->way == WHOLE_MATCH_PANNING;
    view.free_center = plane_step((PlanePoint){30, 18}, (double)test->t / 10, 4);
    view.free_span = 40;
    /* In and out between the whole map and a quarter of its width, every two seconds. */
    if (test->way == WHOLE_MATCH_ZOOMING) view.zoom = pow(2, 1 + sin((double)test->t * PI / 1000));
    if (test->way == WHOLE_MATCH_FOLLOWING) view.mode = CAMERA_MODE_FOLLOW;
    view.followed = 0;

    Scene scene = viewing_scene(test->viewing);
    scene.view = &view;
    scene.t = test->t;
    if (test->way == BY_CAIRO) {
        stroke_with_cairo(painter, &scene);
    } else {
        map_view_draw(&test->map_view, painter, &scene, &LAYOUT);
    }
}

static double time_round(Case *test, const Painter *painter, Random *random) {
    const int32_t frames = test->way == BY_CAIRO ? 2 : FRAMES_A_ROUND;
    Workers *workers = painter->renderer->workers;
    if (test->way == ON_ONE_THREAD) painter->renderer->workers = NULL;
    draw_frame(test, painter, random);
    const double started_s = platform_seconds();
    for (int32_t frame = 0; frame < frames; frame++) draw_frame(test, painter, random);
    painter->renderer->workers = workers;
    return (platform_seconds() - started_s) * 1000 / frames;
}

static int by_size(const void *first, const void *second) {
    return COMPARE(*(const double *)first, *(const double *)second);
}

static bool is_named(const char *name, int argc, char **argv) {
    for (int i = 2; i < argc; i++) {
        if (text_equal(argv[i], name)) return true;
    }
    return false;
}

/* Cases with one cast share its match. */
static bool open_case(Case *test, const Case *first) {
    for (const Case *other = first; other < test && !test->viewing; other++) {
        if (other->cast == test->cast) test->viewing = other->viewing;
    }
    if (!test->viewing) {
        test->viewing = malloc(sizeof *test->viewing);
        if (!test->viewing) return false;
        wanderers_open(test->viewing, *test->cast);
    }
    test->t = test->viewing->playback.duration * 9 / 10;
    return !test->cast->map || map_assets_have_art(&test->viewing->assets);
}

static bool run_cases(Case *cases, size_t count, const Painter *painter, bool saves) {
    Random random = {5};
    Problems problems = {0};
    for (size_t round = 0; round < ROUNDS; round++) {
        for (Case *test = cases; test < cases + count; test++) {
            if (!test->viewing) continue;
            test->ms[round] = time_round(test, painter, &random);
            if (round + 1 < ROUNDS) continue;
            qsort(test->ms, ROUNDS, sizeof(double), by_size);
            printf("%s %.3f\n", test->name, test->ms[ROUNDS / 2]);
            Path path;
            text_format(path.text, sizeof path.text, "%s.png", test->name);
            if (saves && !image_save_png(&painter->canvas, path.text, &problems)) return false;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    static const Wanderers hundred = {1, 100, .duration = 3 * MINUTE_MS};
    static const Wanderers combat = {1, 100, .duration = 3 * MINUTE_MS, .in_combat = true};
    static const Wanderers longer = {2, 100, .duration = 30 * MINUTE_MS};
    static const Wanderers thousand = {3, 1000, .duration = MINUTE_MS};
    static const Wanderers hour = {4, 10, .duration = 60 * MINUTE_MS};
    static const Wanderers shots = {6, 10, .duration = 100000, .shots = 500};
    static const Wanderers more_shots = {6, 10, .duration = 1000000, .shots = 500};
    static Wanderers on_image = {1, 100, .duration = 3 * MINUTE_MS};
    static Case cases[] = {
        {"hundred", &hundred, .way = IN_SEQUENCE},
        {"hundred_cairo", &hundred, .way = BY_CAIRO},
        {"hundred_one_thread", &hundred, .way = ON_ONE_THREAD},
        {"combat", &combat, .way = IN_SEQUENCE},
        {"combat_cairo", &combat, .way = BY_CAIRO},
        {"thousand", &thousand, .way = IN_SEQUENCE},
        {"thousand_cairo", &thousand, .way = BY_CAIRO},
        {"thousand_one_thread", &thousand, .way = ON_ONE_THREAD},
        {"random", &longer, .way = AT_RANDOM},
        {"longer", &longer, .way = IN_SEQUENCE},
        {"whole", &hour, .way = WHOLE_MATCH},
        {"so_far", &hour, .way = SO_FAR},
        {"whole_panning", &hour, .way = WHOLE_MATCH_PANNING},
        {"whole_zooming", &hour, .way = WHOLE_MATCH_ZOOMING},
        {"whole_following", &hour, .way = WHOLE_MATCH_FOLLOWING},
        {"shots", &shots, .way = IN_SEQUENCE},
        {"more_shots", &more_shots, .way = IN_SEQUENCE},
        {"panning", &on_image, .way = PANNING},
    };
    Problems problems = {0};
    Renderer renderer;
    Painter painter = {.renderer = &renderer, .scale = 1};
    if (argc < 2 || !renderer_open(&renderer, &problems) || !canvas_create(&painter.canvas, WIDTH, HEIGHT))
        return 1;
    on_image.map = argv[1];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if ((argc == 2 || is_named(cases[i].name, argc, argv)) && !open_case(&cases[i], cases)) return 1;
    }
    return !run_cases(cases, COUNT_OF(cases), &painter, argc > 2);
}
