/* Seeded clicks, wheels and resizes all over whatever the app shows. */
#pragma once

#include "tests/support/driven_app.h"
#include "tests/support/random.h"

/* `restore` brings back what is being tried, whenever a click has led away from it. */
static inline void rummage(App *app, uint64_t steps, void (*restore)(App *app)) {
    static const int32_t SIZES[][2] = {{1440, 810}, {1440, 810}, {800, 600}, {420, 840}, {200, 120}, {1, 1}};
    Random random = {1};
    for (uint64_t step = 0; step < steps; step++) {
        if (step % 20 == 0) {
            const int32_t *size = SIZES[step / 20 % COUNT_OF(SIZES)];
            assert_true(app_resize(app, size[0], size[1], 1));
        }
        restore(app);
        const double x = random_below(&random, app->canvas.width),
                     y = random_below(&random, app->canvas.height);
        app_pointer_move(app, (ScreenPoint){x, y});
        if (step % 7 == 0) app_wheel(app, random_below(&random, 5) - 2);
        app_pointer_button(app, true, false);
        app_pointer_button(app, false, false);
        app_tick(app, 0);
        settle(app);
    }
}
