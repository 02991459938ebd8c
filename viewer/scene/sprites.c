#include "viewer/scene/sprites.h"

#include "viewer/scene/looks.h"
#include "viewer/scene/sizes.h"
#include "viewer/scene/trails.h"

/* A flag on a player in a lorry is two. The bound also ends a circle of things that carry each other. */
#define MOST_CARRIERS 8
#define MOST_BADGES 4
#define LAYER_DOWN (-1)
#define LAYER_CARRIED LOOK_LAYERS

double floor_opacity(const Match *match, int32_t shown_floor, WorldPoint pos) {
    const int32_t floor = shown_floor == NO_FLOOR ? NO_FLOOR : match_floor(match, pos);
    return floor == shown_floor || floor == NO_FLOOR ? 1 : OTHER_FLOOR_OPACITY;
}

/* If it is picked up before its next point, that point says where it was taken and not where it was heading,
 * so it lies at its last. */
static Pose pose_until_picked_up(const Entity *entity, Millis t) {
    Pose pose = entity_pose(entity, t);
    if (!pose.placed || !pose.life->goes_on) return pose;
    const size_t next = track_count_until(&entity->track, t);
    for (const Life *part = pose.life; part->goes_on && part->end_point <= next; part++) {
        if (part[1].carried_by == NOBODY) continue;
        pose.pos = track_position(&entity->track, next - 1);
        break;
    }
    return pose;
}

/* Whoever carries it in the end, with their pose in `*pose`. NOBODY if no carrier is on the map. */
static EntityId find_carrier(const Scene *scene, Pose *pose) {
    EntityId carrier = NOBODY;
    Pose last = *pose;
    for (int32_t depth = 0; depth < MOST_CARRIERS; depth++) {
        const EntityId id = last.life->carried_by;
        const Entity *entity = id == NOBODY ? NULL : replay_entity(&scene->match->replay, id);
        const Pose next = entity ? entity_pose(entity, scene->t) : (Pose){0};
        if (!next.life || (!next.placed && next.life->carried_by == NOBODY)) {
            if (!last.placed) return NOBODY;
            *pose = last;
            return carrier;
        }
        carrier = id;
        last = next;
    }
    return NOBODY;
}

static void size_player(Sprite *sprite, const Description *description, const Sizes *sizes, double scale) {
    sprite->radius_px = sizes->player_px;
    sprite->icon = sizes->shows_player_icons ? description->icon : NULL;
    const bool has_ring = sizes->shows_health && !isnan(sprite->health);
    sprite->outer_px =
        has_ring ? sprite->radius_px * 1.27 + 2 * scale : sprite->radius_px * 1.1 + 0.7 * scale;
    if (!has_ring) sprite->health = NAN;
}

static void size_other(Sprite *sprite, const Description *description, const Sizes *sizes, double scale) {
    /* What belongs to a team, such as its flag, is what the match is about. */
    const bool is_prize = sprite->kind == KIND_OBJECT && description->team;
    sprite->radius_px = is_prize ? greater(sizes->player_px * 0.55, 2 * scale)
                                 : kind_look(sprite->kind)->dot_radius * sizes->scale;
    /* Bare dots by the dozen are furniture, and must not outshine the players. */
    if (sprite->kind == KIND_OBJECT && !is_prize && !description->icon && description->color == COLOR_NONE)
        sprite->opacity *= sizes->plain_object_opacity;
    sprite->icon = sizes->icon_px > 0 ? description->icon : NULL;
    if (sprite->icon && sprite->kind == KIND_NPC) sprite->radius_px = sizes->icon_px * 0.45;
    sprite->icon_px = sizes->icon_px * (is_prize ? 1.2 : sprite->kind == KIND_OBJECT ? 1 : 0.75);
    const bool has_ring = sprite->kind == KIND_NPC && sizes->icon_px > 0 && sprite->health < 1;
    sprite->outer_px =
        has_ring ? sprite->radius_px * 1.27 + 2 * scale : sprite->radius_px * 1.1 + 0.7 * scale;
    if (sprite->icon && sprite->kind != KIND_NPC) sprite->outer_px = sprite->icon_px * 0.62;
    if (!has_ring) sprite->health = NAN;
}

static void size_badge(Sprite *sprite, const Description *description, const Sizes *sizes, double scale) {
    sprite->outer_px = sizes->player_px * (sizes->shows_player_icons ? 0.6 : 0.4) + 2.5 * scale;
    sprite->radius_px = sprite->outer_px * 0.6;
    sprite->icon = sizes->shows_player_icons ? description->icon : NULL;
    sprite->icon_px = sprite->outer_px * 1.6;
    sprite->health = sprite->heading_deg = NAN;
}

static int32_t layer_of(const Sprite *sprite) {
    if (sprite->carrier != NOBODY) return LAYER_CARRIED;
    return sprite->is_down ? LAYER_DOWN : kind_look(sprite->kind)->layer;
}

static int compare_sprites(const void *left, const void *right) {
    const Sprite *p = left, *q = right;
    if (layer_of(p) != layer_of(q)) return COMPARE(layer_of(p), layer_of(q));
    return p->carrier != q->carrier ? COMPARE(p->carrier, q->carrier) : COMPARE(p->entity, q->entity);
}

/* Round the carrier's rim, from its upper right. More than there are places for share the last. */
static void spread_badges(Sprites *sprites, const Sizes *sizes) {
    size_t place = 0;
    for (size_t i = 0; i < sprites->count; i++) {
        Sprite *sprite = &sprites->items[i];
        if (sprite->carrier == NOBODY) continue;
        place = i > 0 && sprite[-1].carrier == sprite->carrier ? place + 1 : 0;
        const double angle = radians(45 + 55 * lesser((double)place, MOST_BADGES - 1));
        const double reach = sizes->player_px * 1.2 + sprite->outer_px * 0.75;
        sprite->at = (ScreenPoint){sprite->at.x + cos(angle) * reach, sprite->at.y - sin(angle) * reach};
    }
}

void sprites_gather(Sprites *sprites, const Scene *scene, const Lens *lens) {
    const Match *match = scene->match;
    const int32_t shown_floor = view_floor(scene->view, match, scene->t);
    const Sizes sizes = sizes_of(scene, lens);
    bool is_sorted = true;
    sprites->count = 0;
    PresenceWalk walk = match_present(match, scene->t, scene->t);
    for (const Entity *entity; (entity = presence_walk_next(&walk));) {
        Pose pose = pose_until_picked_up(entity, scene->t);
        const Life *life = pose.life;
        if (!life || hidden_has_life(&scene->view->hidden, &match->replay, entity, life)) continue;
        const EntityId carrier = find_carrier(scene, &pose);
        const Description *description = &life->description;
        const double reach = greater(3 * greater(sizes.player_px, sizes.icon_px),
                                     description->radius * lens->viewport.pixels_per_unit);
        const ScreenPoint at = viewport_to_screen(&lens->viewport, match_plane(match, pose.pos));
        if (!pose.placed || !rect_contains(rect_inset(lens->viewport.area, -reach, -reach), at)) continue;
        const bool can_die = description->kind == KIND_PLAYER || description->kind == KIND_NPC;
        Sprite sprite = {.entity = (uint32_t)(entity - match->replay.entities.items),
                         .life = (uint32_t)(life - entity->lives.items),
                         .kind = description->kind,
                         .carrier = carrier,
                         .at = at,
                         .heading_deg = pose.heading_deg,
                         .opacity = floor_opacity(match, shown_floor, pose.pos),
                         .health = can_die ? story_health(scene->story, entity, scene->t) : NAN,
                         .color = entity_color(&match->replay, entity, life)};
        sprite.is_down = sprite.health == 0;
        if (carrier != NOBODY) {
            size_badge(&sprite, description, &sizes, lens->scale);
        } else if (sprite.kind == KIND_PLAYER) {
            size_player(&sprite, description, &sizes, lens->scale);
        } else {
            size_other(&sprite, description, &sizes, lens->scale);
        }
        is_sorted &= sprites->count == 0 || compare_sprites(&ARRAY_LAST(*sprites), &sprite) < 0;
        if (!ARRAY_PUSH(*sprites, sprite)) break;
    }
    if (!is_sorted) ARRAY_SORT(*sprites, compare_sprites);
    spread_badges(sprites, &sizes);
}

const Sprite *sprites_pick(const Sprites *sprites, ScreenPoint point, double slack_px) {
    const Sprite *nearest = NULL;
    for (size_t i = 0; i < sprites->count; i++) {
        const Sprite *sprite = &sprites->items[i];
        const double gap =
            greater(hypot(sprite->at.x - point.x, sprite->at.y - point.y) - sprite->radius_px, 0);
        if (gap > slack_px) continue;
        slack_px = gap;
        nearest = sprite;
    }
    return nearest;
}
