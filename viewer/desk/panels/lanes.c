#include "viewer/desk/panels/lanes.h"

#include <string.h>

#include "formats/base/number.h"
#include "viewer/scene/badges.h"
#include "viewer/scene/looks.h"
#include "viewer/scene/marks.h"

#define REACH 7 /* how near the pointer must be to a mark */
#define MOST_DIAMONDS 400
#define ROOM_FOR_CROSS 22 /* points of lane to each death in view; with less they are ticks */

static double x_of(const Lane *lane, Millis t) {
    return clamp(time_axis_x(lane->axis, t), lane->rect.x - 40, rect_right(lane->rect) + 40);
}

static Millis time_at(const Lane *lane, double x) {
    return time_axis_time(lane->axis, x);
}

static Millis first_shown(const Lane *lane) {
    return time_at(lane, lane->rect.x - REACH);
}

static Millis last_shown(const Lane *lane) {
    return time_at(lane, rect_right(lane->rect) + REACH);
}

static Millis duration_of(const Lane *lane) {
    return lane->context->viewing->playback.duration;
}

static void hit_item(const Lane *lane, Moment item) {
    const double gap = fabs(x_of(lane, item.t) - lane->pointer_x);
    if (!(gap <= REACH) || (lane->hit->found && gap >= fabs(x_of(lane, lane->hit->from) - lane->pointer_x)))
        return;
    *lane->hit = (LaneHit){true, false, item.t, item.t, feed_explain(&item, lane->context->viewing)};
}

static void hit_span(const Lane *lane, Millis from, Millis to, const char *name) {
    if (!(lane->pointer_x >= x_of(lane, from) &&
          lane->pointer_x < greater(x_of(lane, to), x_of(lane, from) + 2)))
        return;
    *lane->hit = (LaneHit){.found = true, .is_span = true, .from = from, .to = to};
    text_format(lane->hit->text.text, sizeof lane->hit->text.text, "%s  ·  %s to %s  ·  %s s", name,
                millis_format(from, 3).text, millis_format(to, 3).text,
                number_fixed(millis_to_seconds(to - from), 3).text);
}

/* A number is what tells `Attack2` or `CAM 3 Hall` from its like, so with too little room the rest goes
 * first. */
static Caption fitting_label(const Lane *lane, const char *label, double width, TextStyle style) {
    const size_t number_at = strcspn(label, "0123456789"),
                 number_end = number_at + strspn(label + number_at, "0123456789");
    const size_t tries[][2] = {{0, strlen(label)}, {0, number_end}, {number_at, number_end}};
    Caption shown;
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        text_format(shown.text, sizeof shown.text, "%.*s", (int)(tries[i][1] - tries[i][0]),
                    label + tries[i][0]);
        if (shown.text[0] && paint_text_width(lane->painter, shown.text, style) <= width - (i < 2 ? 8 : 0))
            return shown;
    }
    text_copy(shown.text, sizeof shown.text, width > 44 ? label : "");
    return shown;
}

static Rect span_rect(const Lane *lane, Millis from, Millis to) {
    const double left = greater(x_of(lane, from), lane->rect.x - 4),
                 right = lesser(x_of(lane, to), rect_right(lane->rect) + 4);
    return (Rect){left, lane->rect.y + 3, greater(right - left - 1.5, 1), lane->rect.height - 6};
}

static void draw_span(const Lane *lane, Millis from, Millis to, const char *label, Color fill,
                      TextStyle style) {
    const Rect rect = span_rect(lane, from, to);
    hit_span(lane, from, to, label);
    if (x_of(lane, to) < lane->rect.x || !painter_draws(lane->painter)) return;
    paint_rounded(lane->painter, rect, 4, fill);
    if (rect.width < 6) return;
    const Caption shown = fitting_label(lane, label, rect.width, style);
    const double spare = rect.width - paint_text_width(lane->painter, shown.text, style);
    paint_text(lane->painter, rect_inset(rect, spare < 0 ? 4 : lesser(spare / 2, 8), 0), shown.text, style);
}

/* The next of a sorted list to draw after `index`, passing over those that would fall on the same pixel. */
static size_t next_shown(const Lane *lane, const void *items, size_t count, size_t item_size, size_t index,
                         Millis t) {
    const size_t passed = millis_count_until(items, count, item_size, time_at(lane, x_of(lane, t) + 1));
    return passed > index + 2 ? passed - 1 : index + 1;
}
#define NEXT_SHOWN(lane, array, index)                                                                       \
    next_shown(lane, (array).items, (array).count, sizeof *(array).items, index, (array).items[index].t)

/* A team's colour as the ground of a span, stronger under the playhead. */
static Color team_ground(const Lane *lane, uint32_t team, Millis from, Millis to) {
    const Viewing *viewing = lane->context->viewing;
    const Millis t = viewing->playback.t;
    const bool is_now = t >= from && (t < to || to == duration_of(lane));
    return color_mix(THEME_PANEL,
                     team == NO_INDEX ? THEME_TEXT_FAINT : team_color(&viewing->match.replay, team),
                     is_now ? 0.5 : 0.28);
}

/* Each in its winner's colour. */
void lane_of_rounds(const Lane *lane) {
    const Replay *replay = &lane->context->viewing->match.replay;
    const size_t before = COUNT_UNTIL(replay->rounds, first_shown(lane));
    for (size_t i = before > 0 ? before - 1 : 0; i < replay->rounds.count;
         i = next_shown(lane, replay->rounds.items, replay->rounds.count, sizeof(Round), i,
                        replay->rounds.items[i].start)) {
        const Round *round = &replay->rounds.items[i];
        if (round->start > last_shown(lane)) break;
        const Millis end = millis_min(round->end, duration_of(lane));
        const uint32_t winner = replay_team(replay, round->winner);
        draw_span(lane, round->start, end, round_label(replay, round).text,
                  team_ground(lane, winner, round->start, end), text_plain(THEME_SIZE_TINY, THEME_TEXT));
        if (winner == NO_INDEX) continue;
        Caption won;
        text_format(won.text, sizeof won.text, "%.80s, won by %.80s", round_label(replay, round).text,
                    team_title(&lane->context->viewing->match, winner).text);
        hit_span(lane, round->start, end, won.text);
    }
}

/* A stretch with one score, in the leader's colour. Half a score would mislead, so it shows whole or not. */
static void draw_scoreline(const Lane *lane, Millis from, Millis to) {
    const Viewing *viewing = lane->context->viewing;
    const Scoreline scoreline = scoreline_at(viewing, &lane->context->roster->standings, from);
    const Caption text = scoreline_text(&scoreline);
    const TextStyle style = text_aligned(text_bold(THEME_SIZE_TINY, THEME_TEXT), ALIGN_CENTER);
    const Rect rect = span_rect(lane, from, to);
    paint_rounded(lane->painter, rect, 4, team_ground(lane, scoreline.leader, from, to));
    if (rect.width > 12 && paint_text_width(lane->painter, text.text, style) <= rect.width - 2)
        paint_text(lane->painter, rect, text.text, style);
    hit_span(lane, from, to, scoreline.all.text);
}

void lane_of_score(const Lane *lane) {
    const Story *story = &lane->context->viewing->story;
    const size_t before = COUNT_UNTIL(story->scores, first_shown(lane));
    for (Millis from = before > 0 ? story->scores.items[before - 1].t : 0; from <= last_shown(lane);) {
        /* Scores that fall within a few pixels of one another make one stretch. */
        const size_t next = COUNT_UNTIL(story->scores, millis_max(from, time_at(lane, x_of(lane, from) + 3)));
        draw_scoreline(lane, from,
                       next < story->scores.count ? story->scores.items[next].t : duration_of(lane));
        if (next == story->scores.count) break;
        from = story->scores.items[next].t;
    }
}

static bool is_listed(const Moments *items, const Moment *death) {
    for (size_t i = COUNT_UNTIL(*items, death->t); i > 0 && items->items[i - 1].t == death->t; i--) {
        if (items->items[i - 1].kind == MOMENT_DEATH && items->items[i - 1].index == death->index)
            return true;
    }
    return false;
}

/* In the victim's colour. Like the lane of events, it shows what the list does. */
void lane_of_deaths(const Lane *lane) {
    const Viewing *viewing = lane->context->viewing;
    const Story *story = &viewing->story;
    const size_t first = COUNT_UNTIL(story->deaths, first_shown(lane) - 1),
                 end = COUNT_UNTIL(story->deaths, last_shown(lane));
    const bool has_room = (double)(end - first) * ROOM_FOR_CROSS <= lane->rect.width;
    for (size_t i = first; i < end;) {
        const Moment death = moment_of_death(story, (uint32_t)i);
        if (!is_listed(&lane->context->feed->items, &death)) {
            i++;
            continue;
        }
        const ScreenPoint at = {x_of(lane, death.t), rect_center(lane->rect).y};
        if (has_room) {
            paint_death_mark(lane->painter, at, 7, item_color(&death, viewing));
        } else {
            paint_rect(lane->painter, rect_around(at, 2, 12), item_color(&death, viewing));
        }
        hit_item(lane, death);
        i = NEXT_SHOWN(lane, story->deaths, i);
    }
}

void lane_of_cuts(const Lane *lane) {
    const Viewing *viewing = lane->context->viewing;
    const Replay *replay = &viewing->match.replay;
    const Cut *active = replay_cut_at(replay, viewing->playback.t);
    const size_t before = COUNT_UNTIL(replay->cuts, first_shown(lane));
    for (size_t i = before > 0 ? before - 1 : 0; i < replay->cuts.count;
         i = NEXT_SHOWN(lane, replay->cuts, i)) {
        const Cut *cut = &replay->cuts.items[i];
        if (cut->t > last_shown(lane)) break;
        const char *label = cut->camera < viewing->match.cameras.count
                                ? match_camera(&viewing->match, cut->camera, cut->t).label
                                : "Whole map";
        draw_span(lane, cut->t, i + 1 < replay->cuts.count ? cut[1].t : duration_of(lane), label,
                  cut == active ? color_mix(THEME_PANEL, THEME_CAMERA, 0.9) : THEME_RAISED,
                  cut == active ? text_bold(THEME_SIZE_TINY, THEME_TEXT_ON_BRIGHT)
                                : text_plain(THEME_SIZE_TINY, THEME_TEXT_SOFT));
    }
}

void lane_of_close_calls(const Lane *lane) {
    const CloseCalls *calls = &lane->context->viewing->calls;
    const Millis from = first_shown(lane), to = last_shown(lane);
    const double middle_y = rect_center(lane->rect).y;
    double drawn_until[2] = {-INFINITY, -INFINITY};
    if (calls->is_partial) {
        const Rect rail = {lane->rect.x, rect_bottom(lane->rect) - 2, lane->rect.width, 2};
        paint_rect(lane->painter, rail, THEME_RAISED);
        paint_rect(lane->painter, (Rect){rail.x, rail.y, rail.width * calls->share_searched, rail.height},
                   THEME_ACCENT);
    }
    for (uint32_t i = 0; i < calls->list.count && calls->list.items[i].start <= to; i++) {
        const CloseCall *call = &calls->list.items[i];
        const bool is_sighting = call->kind == CLOSE_CALL_SEEN;
        const double left = x_of(lane, call->closest),
                     right = is_sighting ? greater(x_of(lane, call->end), left + 4) : left;
        if (call->end < from || right < drawn_until[is_sighting] + 2) continue;
        drawn_until[is_sighting] = right;
        if (is_sighting)
            paint_rounded(lane->painter, (Rect){left, middle_y - 7, right - left, 14}, 3,
                          close_call_color(call));
        if (!is_sighting)
            paint_ring(lane->painter, (ScreenPoint){left, middle_y}, 5.5, 1.5, close_call_color(call));
        const Moment moment = moment_of_close_call(&lane->context->viewing->match.replay, calls, i);
        hit_item(lane, moment);
        if (lane->pointer_x > left + REACH && lane->pointer_x <= right) {
            *lane->hit =
                (LaneHit){true, true, call->start, call->end, feed_explain(&moment, lane->context->viewing)};
        }
    }
}

/* It shows what the list does, so a filter there thins the lane too. */
void lane_of_events(const Lane *lane) {
    const Replay *replay = &lane->context->viewing->match.replay;
    const Feed *feed = lane->context->feed;
    const size_t first = COUNT_UNTIL(feed->items, first_shown(lane) - 1),
                 end = COUNT_UNTIL(feed->items, last_shown(lane));
    const Scene scene = viewing_scene(lane->context->viewing);
    const bool is_dense = end - first > MOST_DIAMONDS;
    /* Highlights go on last, over the rest. */
    for (int32_t pass = is_dense; pass < 2; pass++) {
        for (size_t i = first; i < end; i = is_dense ? NEXT_SHOWN(lane, feed->items, i) : i + 1) {
            if (feed->items.items[i].kind != MOMENT_EVENT) continue;
            const Event *event = &replay->events.items[feed->items.items[i].index];
            const ScreenPoint at = {x_of(lane, event->t), rect_center(lane->rect).y};
            const Color color = item_color(&feed->items.items[i], lane->context->viewing);
            if (!is_dense && event_is_highlight(replay, event) != pass) continue;
            if (is_dense) paint_rect(lane->painter, rect_around(at, 1, 12), color_fade(color, 0.6));
            const Color ink = pass ? color : color_mix(THEME_PANEL, color, 0.7);
            if (!is_dense && !paint_match_icon(lane->painter, &scene, event->icon, at, pass ? 16 : 11, ink))
                paint_icon(lane->painter, ICON_DIAMOND, at, pass ? 13 : 8, ink);
            hit_item(lane, feed->items.items[i]);
        }
    }
}

void lane_of_found(const Lane *lane) {
    const FoundList *found = &lane->context->search->found;
    const Millis first = first_shown(lane), last = last_shown(lane);
    double drawn_to = -INFINITY;
    for (size_t i = 0; i < found->count && found->items[i].start <= last; i++) {
        const Found *moment = &found->items[i];
        Rect span = span_rect(lane, moment->start, moment->end);
        span.width = greater(span.width, 2);
        if (moment->end < first || rect_right(span) < drawn_to + 1) continue;
        drawn_to = rect_right(span);
        paint_rounded(lane->painter, span, 2, color_fade(THEME_MARK, 0.85));
        hit_span(lane, moment->start, moment->end, moment->what);
    }
}

void lane_of_notes(const Lane *lane) {
    const Notes *notes = &lane->context->notes->notes;
    for (size_t i = COUNT_UNTIL(notes->list, first_shown(lane) - 1); i < notes->list.count;
         i = NEXT_SHOWN(lane, notes->list, i)) {
        const Millis t = notes->list.items[i].t;
        if (t > last_shown(lane)) break;
        paint_icon(lane->painter, ICON_FLAG, (ScreenPoint){x_of(lane, t), rect_center(lane->rect).y}, 13,
                   THEME_NOTE);
        hit_item(lane, moment_of_note(notes, (uint32_t)i));
    }
}

typedef struct {
    double low, high;
} NumberRange;

static NumberRange range_of(const StateSeries *series) {
    NumberRange range = {0, 0};
    for (size_t i = 0; i < series->changes.count; i++) {
        const Value *value = &series->changes.items[i].value;
        if (value->type == VALUE_NUMBER)
            range = (NumberRange){lesser(range.low, value->number), greater(range.high, value->number)};
    }
    return range;
}

static double y_of(const Lane *lane, NumberRange range, double number) {
    return lerp(rect_bottom(lane->rect) - 4, lane->rect.y + 2,
                clamp((number / 2 - range.low / 2) / greater(range.high / 2 - range.low / 2, 1e-300), 0, 1));
}

static void draw_level(const Lane *lane, double left, double right, double y, double last_y) {
    const double floor_y = rect_bottom(lane->rect) - 2.5;
    if (right - left >= 1)
        paint_rect(lane->painter, (Rect){left, y, right - left, floor_y - y}, color_fade(THEME_GRAPH, 0.1));
    paint_rect(lane->painter, (Rect){left, y, right - left + 1, 1.4}, THEME_GRAPH);
    if (!isnan(last_y))
        paint_rect(lane->painter, (Rect){left, lesser(y, last_y), 1.4, fabs(y - last_y) + 1.4}, THEME_GRAPH);
}

/* A state outlasts the `describe` records that part its life. */
static Millis end_of_whole_life(const Entity *entity, const Life *birth, Millis until) {
    const Life *last = entity_nearest_life(entity, until);
    if (last < birth) return until;
    while (last->birth != birth->birth) last = &entity->lives.items[last->birth - 1];
    return millis_min(until, last->end);
}

void lane_of_state(const Lane *lane, const Entity *entity, const StateSeries *series) {
    const Viewing *viewing = lane->context->viewing;
    const NumberRange range = range_of(series);
    const size_t before = COUNT_UNTIL(series->changes, first_shown(lane));
    double last_y = NAN, last_right = -INFINITY;
    for (size_t i = before > 0 ? before - 1 : 0; i < series->changes.count;
         i = NEXT_SHOWN(lane, series->changes, i)) {
        const StateChange *change = &series->changes.items[i];
        if (change->t > last_shown(lane)) break;
        if (change->life >= entity->lives.count || change->value.type == VALUE_NULL) continue;
        const Life *life = &entity->lives.items[change->life];
        const Millis from = millis_max(change->t, life->start);
        const Millis to =
            end_of_whole_life(entity, life, i + 1 < series->changes.count ? change[1].t : duration_of(lane));
        if (to <= from) continue;
        if (change->value.type == VALUE_NUMBER) {
            const double y = y_of(lane, range, change->value.number), left = x_of(lane, from);
            draw_level(lane, left, x_of(lane, to), y, left - last_right < 2 ? last_y : NAN);
            if (!isnan(lane->pointer_x)) hit_span(lane, from, to, value_text(&change->value).text);
            last_y = y;
            last_right = x_of(lane, to);
            continue;
        }
        /* Brief states are the ones worth finding, so they are the bright ones. */
        const bool is_now = viewing->playback.t >= from && viewing->playback.t < to,
                   is_brief = to - from < 900;
        const Color color = entity_color(&viewing->match.replay, entity, entity_nearest_life(entity, from));
        draw_span(lane, from, to, value_text(&change->value).text,
                  color_mix(THEME_PANEL, color,
                            is_brief ? 0.8
                            : is_now ? 0.36
                                     : 0.2),
                  is_brief ? text_bold(THEME_SIZE_TINY, THEME_TEXT_ON_BRIGHT)
                           : text_plain(THEME_SIZE_TINY, THEME_TEXT));
    }
}
