/* Fails each allocation in turn. Under the sanitizers this also shows that no failure leaks. */
#include <cJSON.h>

#include "maps/load/map_load.h"
#include "maps/save/map_embed.h"
#include "maps/sight.h"
#include "tests/support/testing.h"
#include "viewer/scene/map_picture.h"

/* The linker sends every allocation here, with no room for a context. */
static int64_t allocations_before_failure = -1;

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size),
    *__real_realloc(void *old, size_t size);
void *__wrap_malloc(size_t size), *__wrap_calloc(size_t count, size_t size),
    *__wrap_realloc(void *old, size_t size);

void *__wrap_malloc(size_t size) {
    return allocations_before_failure-- == 0 ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return allocations_before_failure-- == 0 ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *old, size_t size) {
    return allocations_before_failure-- == 0 ? NULL : __real_realloc(old, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static const char *const MAPS[] = {
    "tests/fuzz/seeds/map/everything.json",       "tests/fuzz/seeds/map_overview/depot.txt",
    "tests/fuzz/seeds/map_tiled_json/layers.tmj", "tests/fuzz/seeds/map_tiled_json/parts.tmj",
    "tests/fuzz/seeds/map_tmx/layers.tmx",        "tests/fuzz/seeds/map_tmx/zlib.tmx",
    "tests/fuzz/seeds/map_image_header/a.png",    "museum"};

/* Whether it all worked. Whatever did not must have been reported. */
static bool load_and_use(const char *path) {
    Map map;
    Problems problems = {0};
    if (!map_load(&map, path, NULL, NULL, &problems)) {
        assert_contains(problems.first[SEVERITY_ERROR], "memory");
        return false;
    }
    Outline outline = {0};
    Problems drawing = {0};
    const bool outlined = sight_outline((Obstacles){&map, 0, NULL}, (Cone){{5, 5}, 0, 360, 50}, &outline);
    MapPicture *picture = map.common.art ? map_picture_open(map.common.art, &drawing) : NULL;
    if (map.common.art && !picture) assert_contains(drawing.first[SEVERITY_WARNING], "memory");
    map_picture_close(picture);
    ARRAY_FREE(outline);
    map_free(&map);
    return outlined && drawing.counts[SEVERITY_WARNING] == 0;
}

TEST(loading_and_drawing_survive_any_failed_allocation) {
    for (size_t i = 0; i < COUNT_OF(MAPS); i++) {
        for (int64_t failing = 0;; failing++) {
            allocations_before_failure = failing;
            const bool worked = load_and_use(MAPS[i]);
            if (allocations_before_failure < 0) continue;
            allocations_before_failure = -1;
            assert_true(worked && failing > 0);
            break;
        }
    }
}

TEST(embedding_is_whole_or_reports_a_failed_allocation) {
    const char *path = "tests/fuzz/seeds/map_tmx/layers.tmx";
    char *whole = map_embed(path, NULL, NULL, &(Problems){0});
    assert_non_null(whole);
    for (int64_t failing = 0; failing == 0 || allocations_before_failure < 0; failing++) {
        Problems problems = {0};
        allocations_before_failure = failing;
        char *json = map_embed(path, NULL, NULL, &problems);
        if (json) assert_string_equal(json, whole);
        if (!json) assert_contains(problems.first[SEVERITY_ERROR], "memory");
        free(json);
    }
    allocations_before_failure = -1;
    free(whole);
}

int main(void) {
    cJSON_InitHooks(&(cJSON_Hooks){__wrap_malloc, free});
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_and_drawing_survive_any_failed_allocation),
        cmocka_unit_test(embedding_is_whole_or_reports_a_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
