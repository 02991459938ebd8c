#include "viewer/scene/death_marks.h"

#include "viewer/raster/shapes.h"
#include "viewer/scene/badges.h"
#include "viewer/scene/looks.h"
#include "viewer/scene/sizes.h"
#include "viewer/scene/sprites.h"

/* In lives of an event's mark, which are 2 s at normal speed. */
#define CROSS_LIFE 10.0
#define NAME_LIFE 4.0
#define LINE_LIFE 0.8
#define RIPPLE_LIFE 0.7

#define MOST_DEATHS_SCANNED 4000
#define MOST_NAMES 12
#define MOST_RESERVED 24
#define LINE_PIECES 6

static const Entity *entity_of(const Replay *replay, uint32_t occupant) {
    return &replay->entities.items[replay->occupants.items[occupant].entity];
}

/* The id may have passed to someone else in the very millisecond of the death. */
static const Life *life_at_death(const Replay *replay, uint32_t occupant, Millis t) {
    const Life *life = entity_nearest_life(entity_of(replay, occupant), t - 1);
    return life->occupant == occupant ? life
                                      : occupant_first_life(replay, &replay->occupants.items[occupant]);
}

static bool is_hidden(const Scene *scene, uint32_t occupant, Millis t) {
    const Replay *replay = &scene->match->replay;
    return hidden_has_life(&scene->view->hidden, replay, entity_of(replay, occupant),
                           life_at_death(replay, occupant, t));
}

static Color color_of(const Replay *replay, uint32_t occupant, Millis t) {
    return entity_color(replay, entity_of(replay, occupant), life_at_death(replay, occupant, t));
}

void death_marks_gather(DeathMarks *marks, const Scene *scene, const Lens *lens) {
    const Replay *replay = &scene->match->replay;
    const Round *round = replay_round_at(replay, scene->t);
    const int32_t floor = view_floor(scene->view, scene->match, scene->t);
    const Sizes sizes = sizes_of(scene, lens);
    const size_t passed = COUNT_UNTIL(scene->story->deaths, scene->t);
    marks->count = 0;
    if (hidden_has(&scene->view->hidden, hidden_event_key(KIND_OF_DEATHS))) return;
    for (size_t back = 1; back <= passed && back <= MOST_DEATHS_SCANNED && marks->count < MOST_DEATH_MARKS;
         back++) {
        const Death *death = &scene->story->deaths.items[passed - back];
        const double age = (double)(scene->t - death->t) / (double)scene_mark_life(scene);
        /* A new round clears the floor, once the death that ended the last has been seen. */
        if (age >= CROSS_LIFE || (round && death->t <= round->start && age >= 1)) break;
        if (!death->has_pos || is_hidden(scene, death->victim_occupant, death->t)) continue;
        if (death->event != NO_INDEX &&
            hidden_has(&scene->view->hidden, hidden_event_key(replay->events.items[death->event].kind)))
            continue;
        const bool is_player =
            life_at_death(replay, death->victim_occupant, death->t)->description.kind == KIND_PLAYER;
        const double left = 1 - age / CROSS_LIFE;
        marks->items[marks->count++] = (DeathMark){
            .death = death,
            .at = scene_point(scene, lens, death->pos),
            .age = age,
            .opacity =
                lesser(lerp(0.35, 1, left * left), left * 4) * floor_opacity(scene->match, floor, death->pos),
            .size_px = is_player ? sizes.player_px * 0.95 + 2 * lens->scale : 7 * sizes.scale,
            .color = color_of(replay, death->victim_occupant, death->t),
        };
    }
}

static bool has_line(const DeathMark *mark, const Scene *scene) {
    const Death *death = mark->death;
    return mark->age < LINE_LIFE && death->has_killer_pos && death->killer != death->victim &&
           !is_hidden(scene, death->killer_occupant, death->t);
}

void death_marks_add_lines(const DeathMarks *marks, Strokes *strokes, const Scene *scene, const Lens *lens) {
    for (size_t i = marks->count; i > 0; i--) {
        const DeathMark *mark = &marks->items[i - 1];
        if (!has_line(mark, scene)) continue;
        const ScreenPoint from = scene_point(scene, lens, mark->death->killer_pos);
        const Color color = color_of(&scene->match->replay, mark->death->killer_occupant, mark->death->t);
        const double opacity = lesser(2 * (1 - mark->age / LINE_LIFE), 1) * mark->opacity;
        const double core = greater(mark->size_px * 0.075, 0.6 * lens->scale);
        const struct {
            double radius;
            Color color;
        } passes[] = {{core * 4, color_fade(color, 0.22)}, {core, color_mix(color, THEME_TEXT, 0.6)}};
        for (size_t p = 0; p < COUNT_OF(passes); p++) {
            strokes_begin(strokes, color_fade(passes[p].color, opacity));
            strokes_move(strokes, stroke_point(from, passes[p].radius, 1));
            strokes_line(strokes, stroke_point(mark->at, passes[p].radius, 1));
        }
    }
}

static void draw_ripple(const DeathMark *mark, const Painter *painter) {
    const double left = 1 - mark->age / RIPPLE_LIFE, spread = 1 - left * left;
    if (left <= 0) return;
    const double opacity = left * mark->opacity;
    shape_ring(&painter->canvas, mark->at, mark->size_px * lerp(0.9, 2, spread), 1.6 * painter->scale,
               color_fade(mark->color, 0.8 * opacity));
    shape_ring(&painter->canvas, mark->at, mark->size_px * lerp(1.1, 3.1, spread), 1.4 * painter->scale,
               color_fade(mark->color, 0.4 * opacity));
}

void death_marks_draw(const DeathMarks *marks, const Painter *painter) {
    const double scale = painter->scale;
    for (size_t i = marks->count; i > 0; i--) {
        const DeathMark *mark = &marks->items[i - 1];
        /* Or the cross would be lost in the end of the victim's own trail. */
        shape_disc(&painter->canvas, mark->at, mark->size_px * 0.7,
                   color_fade(THEME_VOID, clamp(1 - mark->age / NAME_LIFE, 0, 0.6) * mark->opacity));
        draw_ripple(mark, painter);
        paint_death_mark(painter, (ScreenPoint){mark->at.x / scale, mark->at.y / scale},
                         mark->size_px / scale, color_fade(mark->color, mark->opacity));
    }
}

void death_marks_reserve(const DeathMarks *marks, Labels *labels, const Scene *scene, const Lens *lens) {
    for (size_t i = 0; i < marks->count && i < MOST_RESERVED; i++) {
        const DeathMark *mark = &marks->items[i];
        labels_avoid(labels, rect_around(mark->at, mark->size_px, mark->size_px));
        if (i >= MOST_RESERVED / LINE_PIECES || !has_line(mark, scene)) continue;
        const ScreenPoint from = scene_point(scene, lens, mark->death->killer_pos);
        const double across = (mark->at.x - from.x) / LINE_PIECES, down = (mark->at.y - from.y) / LINE_PIECES;
        for (int32_t piece = 0; piece < LINE_PIECES; piece++) {
            const ScreenPoint middle = {from.x + across * (piece + 0.5), from.y + down * (piece + 0.5)};
            labels_avoid(labels, rect_around(middle, fabs(across) + 1, fabs(down) + 1));
        }
    }
}

void death_marks_name(const DeathMarks *marks, Labels *labels, const Scene *scene) {
    const Replay *replay = &scene->match->replay;
    for (size_t i = 0; i < marks->count && i < MOST_NAMES && marks->items[i].age < NAME_LIFE; i++) {
        const DeathMark *mark = &marks->items[i];
        const uint32_t victim = mark->death->victim_occupant;
        const Life *life = life_at_death(replay, victim, mark->death->t);
        if (life->description.kind != KIND_PLAYER) continue;
        const EntityLabel name = scene_label(scene, entity_of(replay, victim), life->start);
        const Color color = color_fade(mark->color, mark->opacity * lesser(NAME_LIFE - mark->age, 1));
        if (mark->age < 1) {
            labels_add_name(labels, name.text, mark->at, mark->size_px * 0.7, color);
        } else if (story_is_down(scene->story, entity_of(replay, victim), scene->t)) {
            /* Once the victim is back, the name is theirs alone. */
            labels_add_remark(labels, name.text, mark->at, mark->size_px * 0.7, color);
        }
    }
}
