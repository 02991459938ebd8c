#include "hud.h"

#include <stdio.h>

enum { TOP_HEIGHT = 48, PANEL_LEFT = 1040, LEFT = PANEL_LEFT + 20, RIGHT = PAGE_WIDTH - 20, ROW = 28 };
enum { GOAL_TOP = 76, THIEF_TOP = 232, SECURITY_TOP = 424, MAX_KEYS = 7 };
/* Bars run on past the page, to the edges of a window of another shape. */
enum { BLEED = 4000 };

static const struct {
    const char *key, *does;
} KEYS[][MAX_KEYS] = {
    [KEYS_PLAYING] = {{"Arrows or WASD", "Move"},
                      {"Shift", "Run"},
                      {"Space", "Attack"},
                      {"E", "Smoke"},
                      {"F", "Decoy"},
                      {"R", "Instant replay"},
                      {"Esc", "Quit"}},
    [KEYS_WATCHING] = {{"R", "Instant replay"}, {"Esc", "Quit"}},
    [KEYS_INSTANT_REPLAY] = {{"Left", "Hold to rewind"},
                             {"Right", "Hold to play"},
                             {"Shift", "Half speed"},
                             {"R", "Back to the game"}},
    [KEYS_RECAP] = {{"P", "Pause"}, {"Esc", "Quit"}},
};

static const struct {
    Ink ink;
    const char *text;
} BRIEFING[] = {
    {INK_THIEF, "You are the thief. Steal all three works of art and leave by the lobby."},
    {INK_ART, "Stay inside a green ring for four seconds to steal what is in it."},
    {INK_CAMERA, "The guard watches the lit camera. Keep out of its view."},
    {INK_QUIET, "Walk beside a visitor to blend in."},
    {INK_DANGER, "Step aside at the last moment to dodge the sentry's shots."},
    {INK_SENTRY, "Press Space three times beside the sentry to stun it."},
};

void hud_draw_frame(const Paint *paint) {
    paint_box(paint, (Vec){-BLEED, -BLEED}, (Vec){3 * BLEED, BLEED + TOP_HEIGHT}, 1, INK_PANEL);
    paint_box(paint, (Vec){PANEL_LEFT, 0}, (Vec){BLEED, BLEED}, 1, INK_PANEL);
    paint_line(paint, (Vec){PANEL_LEFT, TOP_HEIGHT}, (Vec){PANEL_LEFT, BLEED}, 1, INK_RAISED);
    paint_text(paint, (Vec){20, 24}, ALIGN_LEFT, FONT_TITLE, INK_TEXT, GAME_TITLE);
    paint_text(paint, (Vec){LEFT, GOAL_TOP}, ALIGN_LEFT, FONT_LABEL, INK_QUIET, "GOAL");
    paint_text(paint, (Vec){LEFT, THIEF_TOP}, ALIGN_LEFT, FONT_LABEL, INK_QUIET, "THIEF");
    paint_text(paint, (Vec){LEFT, SECURITY_TOP}, ALIGN_LEFT, FONT_LABEL, INK_QUIET, "SECURITY");
}

static void draw_row(const Paint *paint, double y, const char *name, const char *value, Ink value_ink) {
    paint_text(paint, (Vec){LEFT, y}, ALIGN_LEFT, FONT_BODY, INK_TEXT, name);
    paint_text(paint, (Vec){RIGHT, y}, ALIGN_RIGHT, FONT_BODY, value_ink, value);
}

static void draw_meter(const Paint *paint, double y, const char *name, const char *value, double part,
                       Ink ink) {
    draw_row(paint, y, name, value, INK_QUIET);
    const Vec from = {LEFT + 2, y + 18}, to = {RIGHT - 2, y + 18};
    paint_line(paint, from, to, 5, INK_RAISED);
    if (part > 0) paint_line(paint, from, vec_mix(from, to, fmin(part, 1)), 5, ink);
}

static void draw_level(const Paint *paint, double y, const char *name, double percent, Ink ink) {
    char value[16];
    snprintf(value, sizeof value, "%d", (int)percent);
    draw_meter(paint, y, name, value, percent / 100, ink);
}

static void draw_ability(const Paint *paint, double y, const char *name, double wait, double cooldown) {
    char value[16] = "ready";
    if (wait > 0) snprintf(value, sizeof value, "%d s", (int)ceil(wait));
    draw_meter(paint, y, name, value, 1 - wait / cooldown, wait > 0 ? INK_WALL : INK_THIEF);
}

static void draw_headline(const Paint *paint, const Game *game) {
    const int left = (int)ceil(game->rules.time_limit - world_seconds(&game->world));
    char clock[32];
    snprintf(clock, sizeof clock, "%d:%02d", left / 60, left % 60);
    paint_text(paint, (Vec){LEFT, 24}, ALIGN_LEFT, FONT_BODY, INK_QUIET, "Doors close in");
    paint_text(paint, (Vec){RIGHT, 24}, ALIGN_RIGHT, FONT_TITLE, left <= 30 ? INK_DANGER : INK_TEXT, clock);

    const Vec at = {PANEL_LEFT / 2.0, 24};
    if (game->guard.sees_thief) {
        paint_text(paint, at, ALIGN_CENTER, FONT_TITLE, INK_CAMERA, "You are on camera");
    } else if (game->sensor.target == THIEF && !sentry_is_stunned(&game->sentry)) {
        paint_text(paint, at, ALIGN_CENTER, FONT_TITLE, INK_DANGER, "The sentry has seen you");
    } else if (game->art.stolen == ART_COUNT) {
        paint_text(paint, at, ALIGN_CENTER, FONT_TITLE, INK_ART, "Get to the exit");
    } else {
        paint_text(paint, at, ALIGN_CENTER, FONT_BODY, INK_QUIET,
                   "Stay in a green ring to steal. Keep out of the light.");
    }
}

void hud_draw_status(const Paint *paint, const Game *game) {
    const double now = world_seconds(&game->world);
    draw_headline(paint, game);
    for (int i = 0; i < ART_COUNT; i++) {
        const bool stolen = !game->world.bodies[FIRST_ART + i].present;
        draw_row(paint, GOAL_TOP + ROW * (i + 1), ARTWORKS[i].name, stolen ? "stolen" : "to steal",
                 stolen ? INK_ART : INK_QUIET);
    }
    draw_row(paint, GOAL_TOP + ROW * 4, "Lobby exit", game->art.stolen == ART_COUNT ? "go now" : "then leave",
             game->art.stolen == ART_COUNT ? INK_ART : INK_QUIET);

    draw_level(paint, THIEF_TOP + ROW, "Health", game->thief.health,
               game->thief.health > 30 ? INK_ART : INK_DANGER);
    draw_ability(paint, THIEF_TOP + ROW + 50, "Smoke", game->smoke.ready_at - now, SMOKE_COOLDOWN_SECONDS);
    draw_ability(paint, THIEF_TOP + ROW + 100, "Decoy", game->decoy.ready_at - now, DECOY_COOLDOWN_SECONDS);

    const char *sentry_action = game->world.bodies[SENTRY].action;
    draw_level(paint, SECURITY_TOP + ROW, "Suspicion", game->guard.suspicion,
               game->guard.suspicion < 70 ? INK_CAMERA : INK_DANGER);
    draw_row(paint, SECURITY_TOP + ROW + 50, "Guard", CAMERAS[game->guard.camera].name, INK_CAMERA);
    draw_row(paint, SECURITY_TOP + 2 * ROW + 50, "Sentry", sentry_action ? sentry_action : "Patrol",
             INK_SENTRY);
}

void hud_draw_keys(const Paint *paint, Keys keys) {
    const double top = PAGE_HEIGHT - HUD_KEYS_HEIGHT, middle = top + HUD_KEYS_HEIGHT / 2.0;
    paint_box(paint, (Vec){-BLEED, top}, (Vec){3 * BLEED, BLEED}, 1, INK_PANEL);
    paint_line(paint, (Vec){-BLEED, top}, (Vec){2 * BLEED, top}, 1, INK_RAISED);
    double x = 20;
    for (int i = 0; i < MAX_KEYS && KEYS[keys][i].key; i++) {
        const double width = paint_text_width(paint, FONT_LABEL, KEYS[keys][i].key) + 18;
        paint_box(paint, (Vec){x, middle - 12}, (Vec){width, 24}, 5, INK_RAISED);
        paint_text(paint, (Vec){x + 9, middle}, ALIGN_LEFT, FONT_LABEL, INK_TEXT, KEYS[keys][i].key);
        x += width + 8;
        x += paint_text(paint, (Vec){x, middle}, ALIGN_LEFT, FONT_BODY, INK_QUIET, KEYS[keys][i].does) + 26;
    }
}

void hud_draw_briefing(const Paint *paint) {
    const Vec corner = {230, 200}, size = {580, 306};
    paint_box(paint, vec_sub(corner, (Vec){1, 1}), vec_add(size, (Vec){2, 2}), 11, INK_RAISED);
    paint_box(paint, corner, size, 10, INK_PANEL);
    paint_text(paint, vec_add(corner, (Vec){30, 38}), ALIGN_LEFT, FONT_TITLE, INK_TEXT, "The job");
    for (size_t i = 0; i < sizeof BRIEFING / sizeof *BRIEFING; i++) {
        const double y = corner.y + 78 + ROW * (double)i;
        paint_disc(paint, (Vec){corner.x + 36, y}, 5, BRIEFING[i].ink);
        paint_text(paint, (Vec){corner.x + 54, y}, ALIGN_LEFT, FONT_BODY, INK_TEXT, BRIEFING[i].text);
    }
    paint_text(paint, vec_add(corner, (Vec){size.x / 2, size.y - 40}), ALIGN_CENTER, FONT_TITLE, INK_THIEF,
               "Move to begin");
}
