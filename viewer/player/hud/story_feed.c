/* The feed: the latest deaths, and the events that the game marked or gave words or an icon. */
#include "viewer/player/hud/hud.h"
#include "viewer/scene/badges.h"

#define STAYS_S 7 /* of viewing time */
#define FADE_S 1.0
#define MOST_LOOKED_AT 2000
#define READABLE_SPEED 8 /* a faster lull would turn the rows over too quickly to read */

typedef struct {
    EntityId doer, target; /* or NOBODY */
    Millis t;
    const char *icon;
    EntityLabel what;
} Entry;

static Entry entry_of_death(const Match *match, const Death *death) {
    const bool has_killer = death->killer != NOBODY && death->killer != death->victim;
    Entry entry = {has_killer ? death->killer : death->victim, has_killer ? death->victim : NOBODY, death->t,
                   has_killer ? "gps_fixed" : "close", death_cause_text(death)};
    if (!has_killer && !entry.what.text[0]) entry.what = words_fill(match->words, WORD_DIED, "");
    return entry;
}

static Entry entry_of_event(const Match *match, const Event *event) {
    const Replay *replay = &match->replay;
    Entry entry = {event->subject.id, event->object.id, event->t, event->icon ? event->icon : "star", {""}};
    const char *words = event->caption ? event->caption : event_name(replay, event);
    /* The row starts with the doer's name already. */
    const char *rest =
        entry.doer != NOBODY ? text_after(words, shown_name(match, entry.doer, event->t - 1).text) : NULL;
    text_copy(entry.what.text, sizeof entry.what.text, rest && rest[0] == ' ' ? rest + 1 : words);
    /* A caption says it all, unless it was done to someone. */
    const Entity *target = replay_entity(replay, entry.target);
    const Life *life = target ? entity_nearest_life(target, event->t) : NULL;
    if (event->caption && entry.doer != NOBODY && (!life || life->description.kind > KIND_NPC))
        entry.target = NOBODY;
    return entry;
}

static bool tells_event(const Viewing *viewing, const Event *event) {
    return (event->key || event->caption || event->icon) &&
           !event_tells_of_death(&viewing->match.replay, event) &&
           !hidden_has(&viewing->view.hidden, hidden_event_key(event->kind));
}

static bool is_readable(const Viewing *viewing, Millis t) {
    for (size_t i = 0; viewing->in_recap && i < viewing->recap.stretch_count; i++) {
        const Stretch *stretch = &viewing->recap.stretches[i];
        if (t <= stretch->to) return stretch->is_stop || stretch_speed(stretch) <= READABLE_SPEED;
    }
    return true;
}

static double age_s(const Viewing *viewing, Millis t) {
    return viewing->in_recap
               ? viewing->recap_at_s - recap_place(&viewing->recap, t)
               : millis_to_seconds(viewing->playback.t - t) / greater(viewing->playback.speed, 1);
}

static Rect draw_entry(const Hud *hud, const Entry *entry, Rect row, double opacity, bool is_newest) {
    const Painter *painter = hud->painter;
    /* A millisecond before, since an id may have a new occupant by then. */
    const EntityId ids[2] = {entry->doer, entry->target};
    const TextStyle soft = text_plain(THEME_SIZE_BODY, color_fade(THEME_TEXT_SOFT, opacity));
    EntityLabel names[2] = {{""}, {""}};
    TextStyle styles[2];
    double widths[2];
    for (size_t i = 0; i < 2; i++) {
        if (ids[i] != NOBODY) names[i] = shown_name(&hud->viewing->match, ids[i], entry->t - 1);
        styles[i] =
            text_bold(THEME_SIZE_BODY, color_fade(hud_entity_color(hud, ids[i], entry->t - 1), opacity));
        widths[i] =
            ids[i] == NOBODY
                ? 0
                : lesser(ceil(paint_text_width(painter, names[i].text, styles[i])), row.width * 0.36) + 7;
    }
    const double what_width =
        entry->what.text[0] ? ceil(paint_text_width(painter, entry->what.text, soft)) + 4 : 0;
    const Rect pill = rect_take_right(&row, lesser(widths[0] + widths[1] + what_width + 16 + 24, row.width));
    paint_rounded(painter, pill, THEME_CORNER, color_fade(THEME_PILL, opacity));
    if (is_newest) paint_outline(painter, pill, THEME_CORNER, color_fade(styles[0].color, 0.8));
    Rect inside = rect_inset(pill, 12, 0);
    paint_text(painter, rect_take_left(&inside, widths[0]), names[0].text, styles[0]);
    paint_text(painter, rect_take_right(&inside, widths[1]), names[1].text,
               text_aligned(styles[1], ALIGN_RIGHT));
    const ScreenPoint at = rect_center(rect_take_left(&inside, 16));
    if (!paint_match_icon(painter, &hud->scene, entry->icon, at, 15, soft.color))
        paint_disc(painter, at, 3, soft.color);
    rect_take_left(&inside, 4);
    paint_text(painter, inside, entry->what.text, soft);
    return pill;
}

Rect story_feed_draw(const Hud *hud, Rect column) {
    const Viewing *viewing = hud->viewing;
    const Replay *replay = &viewing->match.replay;
    size_t deaths = COUNT_UNTIL(viewing->story.deaths, hud->scene.t),
           events = COUNT_UNTIL(replay->events, hud->scene.t), rows = 0;
    Rect covered = {rect_right(column), column.y, 0, 0};
    for (size_t looked = 0; looked < MOST_LOOKED_AT && deaths + events > 0 && rows < FEED_MOST_ROWS &&
                            column.height >= FEED_ROW_HEIGHT;
         looked++) {
        const bool is_death = deaths > 0 && (events == 0 || viewing->story.deaths.items[deaths - 1].t >
                                                                replay->events.items[events - 1].t);
        if (!is_death && !tells_event(viewing, &replay->events.items[--events])) continue;
        const Entry entry = is_death ? entry_of_death(&viewing->match, &viewing->story.deaths.items[--deaths])
                                     : entry_of_event(&viewing->match, &replay->events.items[events]);
        if (!is_readable(viewing, entry.t)) continue;
        const double age = age_s(viewing, entry.t);
        if (age >= STAYS_S || entry.t < playback_from(&viewing->playback)) break;
        Rect row = rect_take_top(&column, FEED_ROW_HEIGHT);
        row.height -= 5;
        const Rect pill =
            draw_entry(hud, &entry, row, lesser((STAYS_S - age) / FADE_S, 1 - 0.1 * (double)rows), rows == 0);
        covered.x = lesser(covered.x, pill.x);
        rows++;
    }
    return (Rect){covered.x, covered.y, rect_right(column) - covered.x, (double)rows * FEED_ROW_HEIGHT};
}
