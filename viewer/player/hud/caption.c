/* How a highlight looks: its colour, its icon, and the caption of its stop. */
#include "viewer/player/hud/hud.h"
#include "viewer/scene/badges.h"
#include "viewer/scene/looks.h"
#include "viewer/scene/marks.h"

#define FADE_S 0.22
#define LINGERS_S 0.45 /* into a lull */

Color hud_entity_color(const Hud *hud, EntityId id, Millis t) {
    const Replay *replay = &hud->viewing->match.replay;
    const Entity *entity = replay_entity(replay, id);
    const Life *life = entity ? entity_nearest_life(entity, t) : NULL;
    return life ? entity_color(replay, entity, life) : THEME_TEXT;
}

Color hud_highlight_color(const Hud *hud, const Highlight *highlight) {
    const Viewing *viewing = hud->viewing;
    const Moment *moment = &highlight->moment;
    if (highlight->meaning == MEANING_MULTI_KILL) return THEME_CAMERA;
    if (moment->kind == MOMENT_SCORE)
        return team_color(&viewing->match.replay, viewing->story.scores.items[moment->index].team);
    if (moment->kind == MOMENT_CLOSE_CALL || moment->entity == NOBODY)
        return moment_color(moment, &viewing->match, &viewing->recap.calls);
    return hud_entity_color(hud, moment->entity, moment->t - 1);
}

void hud_highlight_icon(const Hud *hud, const Highlight *highlight, ScreenPoint center, double size,
                        Color color) {
    const Telling telling = viewing_telling(hud->viewing);
    if (!paint_match_icon(hud->painter, &hud->scene, highlight_icon(highlight, &telling), center, size,
                          color))
        paint_icon(hud->painter, ICON_DIAMOND, center, size * 0.7, color);
}

/* The stop that is playing, or the one just past; NULL if there is none. */
static const Stretch *captioned_stop(const Recap *recap, double at_s, double *opacity) {
    const Stretch *stop = recap_stretch_at(recap, at_s);
    if (!stop->is_stop && stop == recap->stretches) return NULL;
    stop -= !stop->is_stop;
    const Stretch *next = stop + 1 < recap->stretches + recap->stretch_count ? stop + 1 : NULL;
    const double end_s = next && !next->is_stop ? lesser(stop->to_s + LINGERS_S, next->to_s) : stop->to_s;
    *opacity = clamp(lesser(at_s - stop->from_s, next ? end_s - at_s : FADE_S) / FADE_S, 0, 1);
    return *opacity > 0 ? stop : NULL;
}

Rect caption_draw(const Hud *hud, Rect line) {
    const Painter *painter = hud->painter;
    double opacity = 0;
    const Stretch *stop = hud->viewing->in_recap
                              ? captioned_stop(&hud->viewing->recap, hud->viewing->recap_at_s, &opacity)
                              : NULL;
    if (!stop) return (Rect){0};
    const Telling telling = viewing_telling(hud->viewing);
    const MomentWords words = highlight_words(&stop->highlight, &telling);
    const TextStyle title = text_bold(18, color_fade(THEME_TEXT, opacity)),
                    details = text_plain(THEME_SIZE_BODY, color_fade(THEME_TEXT_SOFT, opacity));
    const double text_width = greater(paint_text_width(painter, words.name, title),
                                      paint_text_width(painter, words.details, details));
    const Rect box = rect_around(rect_center(line), lesser(ceil(text_width) + 74, line.width), line.height);
    paint_rounded(painter, box, 10, color_fade(THEME_PILL, opacity));
    Rect inside = rect_inset(box, 0, 6);
    rect_take_right(&inside, 18);
    hud_highlight_icon(hud, &stop->highlight, rect_center(rect_take_left(&inside, 54)), 26,
                       color_fade(hud_highlight_color(hud, &stop->highlight), opacity));
    if (words.details[0]) paint_text(painter, rect_take_bottom(&inside, 19), words.details, details);
    paint_text(painter, inside, words.name, title);
    return box;
}
