/* A card for each player: its badge, what it carries, its health, and its kills and deaths. */
#include "formats/base/number.h"
#include "viewer/analysis/deaths.h"
#include "viewer/player/hud/hud.h"
#include "viewer/scene/badges.h"
#include "viewer/scene/looks.h"

#define TALLEST 51 /* with the gap above it */
#define SHORTEST 28
#define MOST_CARDS 12
#define LOW_HEALTH 0.3

typedef struct {
    const Contender *shown[MOST_CARDS];
    size_t shown_count, count, down_count;
    double pitch;
} Stack;

/* Sides take the two stacks in turn. So do the players, when there are no two sides. */
static size_t stack_of(const Standings *standings, size_t player) {
    const size_t side = standings->players.items[player].side;
    return (standings->sides.count >= 2 && side < standings->sides.count ? side : player) % 2;
}

static const Entity *entity_of(const Replay *replay, const Contender *player) {
    return &replay->entities.items[replay->occupants.items[player->occupant].entity];
}

static Stack gather(const Hud *hud, size_t which, double room) {
    const Replay *replay = &hud->viewing->match.replay;
    Stack stack = {.count = 0};
    for (size_t i = 0; i < hud->standings->players.count; i++) {
        const Contender *player = &hud->standings->players.items[i];
        if (stack_of(hud->standings, i) != which || !occupant_life_at(replay, player->occupant, hud->scene.t))
            continue;
        if (stack.count < MOST_CARDS) stack.shown[stack.count] = player;
        stack.count++;
        stack.down_count += story_is_down(&hud->viewing->story, entity_of(replay, player), hud->scene.t);
    }
    const size_t rows = (size_t)clamp(room / SHORTEST, 0, MOST_CARDS);
    stack.shown_count = stack.count <= rows ? stack.count : rows - (rows > 0);
    stack.pitch = rows == 0 || stack.count == 0
                      ? 0
                      : floor(lesser(room / lesser((double)stack.count, (double)rows), TALLEST));
    return stack;
}

static double height_of(const Stack *stack) {
    return stack->pitch * (double)(stack->shown_count + (stack->shown_count < stack->count));
}

double team_cards_height(const Hud *hud, size_t stack, double room) {
    const Stack gathered = gather(hud, stack, room);
    return height_of(&gathered);
}

static void draw_carried(const Hud *hud, EntityId carrier, Rect room) {
    const Replay *replay = &hud->viewing->match.replay;
    PresenceWalk walk = match_present(&hud->viewing->match, hud->scene.t, hud->scene.t);
    for (const Entity *thing; room.width >= 18 && (thing = presence_walk_next(&walk));) {
        const Life *life = entity_nearest_life(thing, hud->scene.t);
        if (!life || life->carried_by != carrier || hud->scene.t < life->start || hud->scene.t >= life->end)
            continue;
        const ScreenPoint at = rect_center(rect_take_left(&room, 18));
        const Color color = entity_color(replay, thing, life);
        if (!paint_match_icon(hud->painter, &hud->scene, life->description.icon, at, 16, color))
            paint_icon(hud->painter, ICON_DIAMOND, at, 10, color);
    }
}

static void draw_health(const Painter *painter, Rect bar, double health, Color color) {
    paint_rounded(painter, bar, bar.height / 2, THEME_RAISED);
    if (health > 0)
        paint_rounded(painter, (Rect){bar.x, bar.y, greater(bar.width * health, bar.height), bar.height},
                      bar.height / 2, health <= LOW_HEALTH ? THEME_ALERT : color);
}

static void draw_card(const Hud *hud, const Contender *player, Rect card) {
    const Painter *painter = hud->painter;
    const Replay *replay = &hud->viewing->match.replay;
    const Story *story = &hud->viewing->story;
    const Millis t = hud->scene.t;
    const Entity *entity = entity_of(replay, player);
    const Life *life = entity_nearest_life(entity, t);
    const bool is_down = story_is_down(story, entity, t), is_roomy = card.height >= 38;
    const Color color = entity_color(replay, entity, life);
    const double radius = lesser(13, card.height * 0.34);
    paint_rounded(painter, card, 8, color_fade(THEME_PANEL, 0.94));
    card = rect_inset(card, 10, is_roomy ? 6 : 2);
    paint_badge(painter, &hud->scene, is_down ? "close" : life->description.icon,
                rect_center(rect_take_left(&card, 2 * radius)), radius,
                is_down ? color_mix(color, THEME_PANEL, 0.55) : color);
    rect_take_left(&card, 9);
    if (health_of(entity)) {
        const Rect line = rect_take_bottom(&card, is_roomy ? 14 : 5);
        const double health = story_health(story, entity, t);
        draw_health(painter, rect_around(rect_center(line), line.width, is_roomy ? 6 : 3),
                    is_down         ? 0
                    : isnan(health) ? 1
                                    : health,
                    color);
    }
    char figures[64] = "";
    if (story->has_killers)
        text_format(figures, sizeof figures, "%zu / %zu", story_kills(story, player->occupant, t),
                    story_deaths(story, player->occupant, t));
    rect_take_right(&card,
                    4 + paint_text(painter, card, figures,
                                   text_aligned(text_plain(THEME_SIZE_SMALL,
                                                           is_down ? THEME_TEXT_FAINT : THEME_TEXT_SOFT),
                                                ALIGN_RIGHT)));
    rect_take_left(&card, 3 + paint_text(painter, card, shown_name(&hud->viewing->match, entity->id, t).text,
                                         text_bold(is_roomy ? 14 : THEME_SIZE_BODY,
                                                   is_down ? THEME_TEXT_FAINT : THEME_TEXT)));
    if (!is_down) draw_carried(hud, entity->id, card);
}

void team_cards_draw(const Hud *hud, size_t stack, Rect column) {
    const Stack gathered = gather(hud, stack, column.height);
    const double gap = gathered.pitch > 40 ? 5 : 3;
    column = rect_take_bottom(&column, height_of(&gathered));
    for (size_t i = 0; i < gathered.shown_count; i++) {
        rect_take_top(&column, gap);
        draw_card(hud, gathered.shown[i], rect_take_top(&column, gathered.pitch - gap));
    }
    if (column.height < 1) return;
    const EntityLabel rest = words_fill_two(hud->viewing->match.words, WORD_SOME_ALIVE,
                                            number_exact((double)(gathered.count - gathered.down_count)).text,
                                            number_exact((double)gathered.count).text);
    rect_take_top(&column, gap);
    paint_rounded(hud->painter, column, 8, color_fade(THEME_PANEL, 0.94));
    paint_text(hud->painter, column, rest.text,
               text_aligned(text_plain(THEME_SIZE_BODY, THEME_TEXT_SOFT), ALIGN_CENTER));
}
