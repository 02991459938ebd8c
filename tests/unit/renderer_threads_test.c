#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "formats/base/hash.h"
#include "viewer/raster/renderer.h"

/* More sizes than there may be open faces, so that faces are closed as well as opened. */
static void *hash_text_of_many_sizes(void *hash_out) {
    uint64_t *hash = hash_out;
    Renderer renderer;
    if (!renderer_open(&renderer, &(Problems){0})) return NULL;
    for (int32_t size_px = 4; size_px < 120; size_px++) {
        const TextImage *image = fonts_render(renderer.fonts, "Zoë مرحبا", size_px, WEIGHT_BOLD, false);
        if (image) *hash = hash_bytes(*hash, image->ink, (size_t)image->width * (size_t)image->height);
    }
    renderer_close(&renderer);
    return NULL;
}

static void renderers_on_several_threads_draw_what_one_does(void **state) {
    (void)state;
    uint64_t alone = 0, hashes[4] = {0};
    pthread_t threads[4];
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, hash_text_of_many_sizes, &hashes[i]), 0);
    for (size_t i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    hash_text_of_many_sizes(&alone);
    assert_int_not_equal(alone, 0);
    for (size_t i = 0; i < 4; i++) assert_int_equal(hashes[i], alone);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(renderers_on_several_threads_draw_what_one_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
