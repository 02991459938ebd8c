#include "scene.h"

#define POINTS_PER_METRE 16.0
#define ORIGIN ((Vec){40, 644}) /* where the museum's south-west corner lies on the page */
enum { RAY_COUNT = 720 };

static Vec on_page(Vec place) {
    return (Vec){ORIGIN.x + place.x * POINTS_PER_METRE, ORIGIN.y - place.y * POINTS_PER_METRE};
}

static Vec under_pixel(const Paint *paint, int x_px, int y_px) {
    const Vec point = vec_scale(vec_sub((Vec){x_px + 0.5, y_px + 0.5}, paint->corner), 1 / paint->scale);
    return vec_scale((Vec){point.x - ORIGIN.x, ORIGIN.y - point.y}, 1 / POINTS_PER_METRE);
}

/* How far the camera sees in one direction. */
static double sight_along(const Cone *cone, double heading_deg) {
    double clear = 0, blocked = cone->range;
    while (blocked - clear > 0.02) {
        const double middle = (clear + blocked) / 2;
        const bool sees = museum_is_clear(cone->place, vec_add(cone->place, vec_polar(heading_deg, middle)));
        *(sees ? &clear : &blocked) = middle;
    }
    return blocked;
}

static void draw_view(const Paint *paint, const Cone *cone, Ink ink) {
    double sight[RAY_COUNT];
    for (int ray = 0; ray < RAY_COUNT; ray++)
        sight[ray] = sight_along(cone, cone->heading_deg + cone->fov_deg * ((ray + 0.5) / RAY_COUNT - 0.5));
    const Vec left = vec_polar(cone->heading_deg + cone->fov_deg / 2, 1);
    const Vec right = vec_polar(cone->heading_deg - cone->fov_deg / 2, 1);
    const double pixels_per_metre = POINTS_PER_METRE * paint->scale;
    for (int y = 0; y < paint->surface->h; y++) {
        const Vec row = vec_sub(under_pixel(paint, 0, y), cone->place);
        for (int x = 0; x < paint->surface->w && fabs(row.y) <= cone->range; x++) {
            const Vec offset = {row.x + x / pixels_per_metre, row.y};
            if (vec_cross(offset, left) <= 0 || vec_cross(right, offset) <= 0) continue;
            const double distance = vec_length(offset);
            if (distance > cone->range) continue;
            const double across = turn_deg(cone->heading_deg, vec_heading_deg(offset)) / cone->fov_deg + 0.5;
            const double depth = sight[(int)clamped(across * RAY_COUNT, 0, RAY_COUNT - 1)] - distance;
            const double inside = fmin(depth, fmin(vec_cross(offset, left), vec_cross(right, offset)));
            const double fade = 1 - 0.55 * distance / cone->range;
            paint_pixel(paint, x, y, ink_faded(ink, fade * fmin(1, inside * pixels_per_metre)));
        }
    }
}

static void draw_square(const Paint *paint, Vec place, double half, Ink ink) {
    paint_box(paint, vec_sub(on_page(place), (Vec){half, half}), (Vec){2 * half, 2 * half}, 2, ink);
}

void scene_draw_building(const Paint *paint) {
    const Vec size = {MUSEUM_WIDTH * POINTS_PER_METRE, MUSEUM_DEPTH * POINTS_PER_METRE};
    paint_box(paint, on_page((Vec){0, MUSEUM_DEPTH}), size, 1, INK_FLOOR);
    for (int i = 0; i < CAMERA_COUNT; i++) {
        draw_view(paint, &CAMERAS[i].cone, ink_faded(INK_TEXT, 0.045));
        draw_square(paint, CAMERAS[i].cone.place, 4.5, INK_QUIET);
    }
    for (int i = 0; i < WALL_COUNT; i++)
        paint_line(paint, on_page(WALLS[i].from), on_page(WALLS[i].to), 2.5, INK_WALL);
    for (int i = 0; i < ROOM_COUNT; i++) {
        char name[32];
        SDL_strlcpy(name, ROOMS[i].name, sizeof name);
        paint_text(paint, on_page(vec_add(ROOMS[i].low, (Vec){1.1, 1})), ALIGN_LEFT, FONT_LABEL, INK_WALL,
                   SDL_strupr(name));
    }
}

void scene_draw_active_camera(const Paint *paint, int camera) {
    draw_view(paint, &CAMERAS[camera].cone, ink_faded(INK_CAMERA, 0.34));
    draw_square(paint, CAMERAS[camera].cone.place, 4.5, INK_CAMERA);
}

static void draw_label(const Paint *paint, Vec place, Ink ink, const char *text) {
    paint_text(paint, vec_add(on_page(place), (Vec){0, 22}), ALIGN_CENTER, FONT_LABEL, ink, text);
}

static void draw_person(const Paint *paint, const Body *body, Ink ink, const char *label) {
    const Vec center = on_page(body->place);
    paint_line(paint, center, on_page(vec_add(body->place, vec_polar(body->heading_deg, 0.8))), 3, ink);
    paint_disc(paint, center, 9.5, INK_NIGHT);
    paint_disc(paint, center, 7.5, ink);
    draw_label(paint, body->place, INK_TEXT, label);
}

static void draw_goals(const Paint *paint, const Game *game) {
    const double pulse = 0.5 + 0.25 * sin(4 * world_seconds(&game->world));
    for (int i = 0; i < ART_COUNT; i++) {
        if (!game->world.bodies[FIRST_ART + i].present) continue;
        const Vec place = ARTWORKS[i].place;
        paint_ring(paint, on_page(place), ART_REACH * POINTS_PER_METRE, 1, ink_faded(INK_ART, pulse / 2));
        if (art_within_reach(&game->world) == (EntityId)(FIRST_ART + i))
            paint_ring(paint, on_page(place), ART_REACH * POINTS_PER_METRE,
                       (double)game->art.frames_at_work / STEAL_FRAMES, INK_ART);
        draw_square(paint, place, 6, INK_ART);
        draw_label(paint, vec_add(place, (Vec){0, 3.7}), INK_ART, ARTWORKS[i].name);
    }
    const bool open = game->art.stolen == ART_COUNT;
    if (open)
        paint_line(paint, on_page((Vec){8, 0}), on_page((Vec){12, 0}), 5, ink_faded(INK_ART, 0.25 + pulse));
    draw_label(paint, (Vec){MUSEUM_EXIT.x, 0.1}, open ? INK_ART : INK_WALL, "EXIT");
}

static void draw_sentry(const Paint *paint, const Game *game) {
    const Body *sentry = &game->world.bodies[SENTRY];
    const bool stunned = sentry_is_stunned(&game->sentry);
    if (game->sensor.target != NOBODY && !stunned) {
        const Vec from = on_page(sentry->place), to = on_page(game->world.bodies[game->sensor.target].place);
        const int dots = (int)(vec_distance(from, to) / 8);
        for (int i = 1; i < dots; i++)
            paint_disc(paint, vec_mix(from, to, (double)i / dots), 1.1,
                       game->sensor.in_range ? INK_DANGER : INK_SENTRY);
    }
    draw_person(paint, sentry, stunned ? INK_WALL : INK_SENTRY, stunned ? "Stunned" : "Sentry");
}

static void draw_thief(const Paint *paint, const Game *game) {
    const Body *thief = &game->world.bodies[THIEF];
    const Combo *combo = &game->thief.combo;
    const Vec center = on_page(thief->place);
    if (combo->state != COMBO_IDLE) {
        const double progress = combo_progress(combo);
        paint_ring(paint, center, STRIKE_REACH * POINTS_PER_METRE * sqrt(progress), 1,
                   ink_faded(INK_THIEF, 1.2 - progress));
    }
    if (game->guard.sees_thief) paint_ring(paint, center, 15, 1, INK_CAMERA);
    const char *label = combo->state != COMBO_IDLE ? combo_name(combo->state)
                        : thief->disguised         ? "Blending in"
                                                   : "Thief";
    draw_person(paint, thief, ink_faded(INK_THIEF, thief->disguised ? 0.65 : 1), label);
}

void scene_draw_action(const Paint *paint, const Game *game) {
    const Body *bodies = game->world.bodies;
    draw_goals(paint, game);
    for (EntityId id = FIRST_VISITOR; id < FIRST_PROJECTILE; id++)
        paint_disc(paint, on_page(bodies[id].place), 4.5, INK_QUIET);
    if (bodies[SMOKE].present) {
        const double left = game->smoke.clears_at - world_seconds(&game->world);
        paint_disc(paint, on_page(bodies[SMOKE].place), SMOKE_RADIUS * POINTS_PER_METRE,
                   ink_faded(INK_QUIET, fmin(0.4, left / 2)));
    }
    if (bodies[DECOY].present) draw_person(paint, &bodies[DECOY], ink_faded(INK_THIEF, 0.45), "Decoy");
    draw_sentry(paint, game);
    draw_thief(paint, game);
    for (const Body *shot = bodies + FIRST_PROJECTILE; shot < bodies + ENTITY_LIMIT; shot++) {
        if (!shot->present) continue;
        const Vec tail = vec_sub(shot->place, vec_scale(shot->velocity, 0.14));
        paint_line(paint, on_page(tail), on_page(shot->place), 2, ink_faded(INK_DANGER, 0.45));
        paint_disc(paint, on_page(shot->place), 3, INK_DANGER);
    }
}
