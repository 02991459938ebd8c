#include "viewer/scene/sizes.h"

#include "viewer/scene/looks.h"

/* All in points. A spacing is the side of the square that each entity would have to itself. */
#define LARGEST_PLAYER 13.0
#define SMALLEST_PLAYER 2.5
#define SMALLEST_OF_FEW_PLAYERS 6.5
#define FEW 16
#define SPACING_FOR_LARGEST_PLAYER 400.0
#define SPACING_FOR_FULL_SIZE 110.0
#define LEAST_SPACING_FOR_ICONS 30.0
#define LEAST_PLAYER_FOR_HEALTH 5.0
#define LEAST_PLAYER_FOR_ICON 6.5
/* How much of a player's room an npc takes. */
#define NPC_WEIGHT 0.15

/* Square points. Zooming in spreads a crowd over more than the view, which leaves each of them more. The
 * lower bound is for a map that is one long corridor. */
static double room_on_screen(const Scene *scene, const Lens *lens) {
    const Rect map = viewport_rect(&lens->viewport, match_shown_bounds(scene->match));
    const Rect area = lens->viewport.area;
    return greater(map.width * map.height, area.width * area.height * 0.25) / (lens->scale * lens->scale);
}

static double player_radius(const Lens *lens, double room, double players) {
    const double spacing = sqrt(room / greater(players, 1));
    const double radius = LARGEST_PLAYER * pow(spacing / SPACING_FOR_LARGEST_PLAYER, 0.55);
    const double short_side = lesser(lens->viewport.area.width, lens->viewport.area.height) / lens->scale;
    const double least = players <= FEW ? SMALLEST_OF_FEW_PLAYERS : SMALLEST_PLAYER;
    const double most = lens->detail >= DETAIL_INSET
                            ? kind_look(KIND_PLAYER)->dot_radius
                            : clamp(short_side / 36, SMALLEST_OF_FEW_PLAYERS, LARGEST_PLAYER);
    return clamp(radius, least, most);
}

Sizes sizes_of(const Scene *scene, const Lens *lens) {
    const double *present = scene->assets->mean_present;
    const double room = room_on_screen(scene, lens);
    double everyone = 0;
    for (size_t kind = 0; kind < KIND_COUNT; kind++) everyone += present[kind];
    const double spacing = sqrt(room / greater(everyone, 1));
    const double radius = player_radius(lens, room, present[KIND_PLAYER] + NPC_WEIGHT * present[KIND_NPC]);
    const double others = everyone <= FEW ? 1 : clamp(spacing / SPACING_FOR_FULL_SIZE, 0.33, 1);
    const bool is_main = lens->detail < DETAIL_INSET;
    const bool has_icons = is_main && spacing >= LEAST_SPACING_FOR_ICONS;
    return (Sizes){
        .player_px = radius * lens->scale,
        .player_scale = lesser(radius / kind_look(KIND_PLAYER)->dot_radius, 1.1) * lens->scale,
        .scale = others * lens->scale,
        .icon_px = has_icons ? clamp(radius * 1.6 * sqrt(others), 10, 20) * lens->scale : 0,
        .object_spacing = sqrt(room / greater(present[KIND_OBJECT], 1)),
        .plain_object_opacity = clamp(sqrt(FEW / 2.0 / greater(present[KIND_OBJECT], 1)), 0.5, 1),
        .shows_health = is_main && radius >= LEAST_PLAYER_FOR_HEALTH,
        .shows_player_icons = is_main && radius >= LEAST_PLAYER_FOR_ICON,
    };
}
