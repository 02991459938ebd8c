/* Drawing a zone as a rectangle or a polygon, and reshaping or moving the chosen one. */
#include <string.h>

#include "viewer/analysis/find/spelling.h"
#include "viewer/desk/tools/toolbox.h"
#include "viewer/scene/zone_layer.h"

/* In points. */
#define HANDLE_SIDE 9
#define HANDLE_REACH 16
#define LEAST_SIDE 6
#define LEAST_EDGE_TO_SPLIT 44

#define MOST_CORNERS 256
#define WHOLE_ZONE SIZE_MAX

static PlanePoint pointed_at(const ToolPass *pass) {
    return board_plane(pass->board,
                       board_coordinates(pass->board, board_place(pass->board, pass->ui->gui.pointer.at)));
}

static bool is_name_taken(const Zones *zones, const char *name) {
    for (size_t i = 0; i < zones->list.count; i++) {
        if (spelling_equal(zones->list.items[i].shape.name, name)) return true;
    }
    return false;
}

/* It is saved under a name of ours, and then the user's is asked for. */
static void add_zone(Toolbox *toolbox, const Match *match, Ui *ui, const PlanePoint *corners, size_t count) {
    char name[32];
    size_t number = match->map.zones.list.count;
    do text_format(name, sizeof name, "Zone %zu", ++number);
    while (is_name_taken(&match->map.zones, name));
    const int32_t floor = toolbox->board.floor;
    const bool is_on_floor =
        floor != NO_FLOOR && (size_t)floor < match->map.floors.count && match->map.floors.count > 1;
    const Zone zone = {{name, corners, .count = count},
                       is_on_floor ? match->map.floors.items[floor].name : NULL};
    edits_change_zone(&toolbox->edits, NULL, &zone);
    toolbox_choose_zone(toolbox, &zone);
    toolbox_take_up(toolbox, TOOL_SELECT);
    text_field_set(&toolbox->zone_name, name);
    toolbox->zone_name.all_selected = true;
    ui->focus = FOCUS_ZONE_NAME;
    ui->keeps_focus = true;
}

void zone_tool_close(Toolbox *toolbox, const Match *match, Ui *ui) {
    if (toolbox->tool == TOOL_ZONE && toolbox->draft.count >= 3)
        add_zone(toolbox, match, ui, toolbox->draft.items, toolbox->draft.count);
}

static void draw_outline(const Board *board, const PlanePoint *corners, size_t count, bool is_closed) {
    const Painter *painter = board->painter;
    if (painter_draws(painter))
        zone_draw(painter->renderer, &painter->canvas, &board->viewport,
                  &(MapShape){.points = corners, count, is_closed}, painter->scale);
}

static void draw_handle(const Board *board, PlanePoint corner) {
    paint_rounded(board->painter, rect_around(board_point(board, corner), HANDLE_SIDE, HANDLE_SIDE), 2,
                  THEME_ZONE);
}

static bool is_near(const Board *board, PlanePoint p, PlanePoint q) {
    const ScreenPoint first = board_point(board, p), second = board_point(board, q);
    return hypot(first.x - second.x, first.y - second.y) <= HANDLE_REACH / 2.0;
}

static void rectangle_pass(const ToolPass *pass, bool is_held) {
    const PlanePoint from = pass->toolbox->grabbed_at, to = pointed_at(pass);
    const PlanePoint corners[] = {from, {to.a, from.b}, to, {from.a, to.b}};
    const ScreenPoint p = board_point(pass->board, from), q = board_point(pass->board, to);
    draw_outline(pass->board, corners, COUNT_OF(corners), true);
    if (!is_held && lesser(fabs(p.x - q.x), fabs(p.y - q.y)) >= LEAST_SIDE)
        add_zone(pass->toolbox, pass->board->match, pass->ui, corners, COUNT_OF(corners));
}

static void draw_pass(const ToolPass *pass) {
    Toolbox *toolbox = pass->toolbox;
    const Board *board = pass->board;
    Gui *gui = &pass->ui->gui;
    const Touch touch = gui_touch(gui, "drawing", board_area(board));
    const PlanePoint at = pointed_at(pass);
    const size_t count = toolbox->draft.count;
    if (touch.pressed) {
        toolbox->grabbed_at = at;
        toolbox->is_dragging = true;
        playback_pause(pass->playback);
    }
    const bool was_dragging = toolbox->is_dragging;
    toolbox->is_dragging &= touch.held;
    if (was_dragging && count == 0 && gui->pointer.has_dragged) {
        rectangle_pass(pass, touch.held);
    } else if (touch.clicked && count > 0 &&
               (is_near(board, at, toolbox->draft.items[0]) ||
                is_near(board, at, ARRAY_LAST(toolbox->draft)))) {
        zone_tool_close(toolbox, board->match, pass->ui);
    } else if (touch.clicked && count < MOST_CORNERS) {
        (void)ARRAY_PUSH(toolbox->draft, at);
    } else if (count > 0 && ARRAY_RESERVE(toolbox->draft, count + 1)) {
        toolbox->draft.items[count] = at;
        draw_outline(board, toolbox->draft.items, count + 1, false);
        for (size_t i = 0; i < count; i++) draw_handle(board, toolbox->draft.items[i]);
    }
    const Rect area = board_area(board);
    paint_pill(board->painter, (Rect){area.x + 8, area.y + 8, area.width - 16, 28},
               count == 0  ? "Drag a rectangle, or click out a polygon"
               : count < 3 ? "Click the next corner"
                           : "Enter, or a click on the first corner, closes it",
               text_aligned(text_bold(THEME_SIZE_BODY, THEME_ZONE), ALIGN_CENTER), COLOR_NONE);
}

static bool is_rectangle(const MapShape *shape) {
    bool is_upright = shape->count == 4;
    for (size_t i = 0; is_upright && i < 4; i++) {
        const PlanePoint p = shape->points[i], q = shape->points[(i + 1) % 4];
        is_upright = (p.a == q.a) != (p.b == q.b);
    }
    return is_upright;
}

/* With `splits`, the corner is a new one, put ahead of that index. */
static void grab(const ToolPass *pass, size_t corner, bool splits) {
    Toolbox *toolbox = pass->toolbox;
    const MapShape *shape = &toolbox->chosen_zone.shape;
    if (!ARRAY_RESERVE(toolbox->draft, shape->count + 1)) return;
    toolbox->draft.count = 0;
    for (size_t i = 0; i <= shape->count; i++) {
        if (splits && i == corner) toolbox->draft.items[toolbox->draft.count++] = pointed_at(pass);
        if (i < shape->count) toolbox->draft.items[toolbox->draft.count++] = shape->points[i];
    }
    toolbox->grabbed_corner = corner;
    toolbox->grabbed_at = pointed_at(pass);
    toolbox->is_dragging = true;
}

static void follow_pointer(const ToolPass *pass) {
    Toolbox *toolbox = pass->toolbox;
    const MapShape *shape = &toolbox->chosen_zone.shape;
    const PlanePoint at = pointed_at(pass);
    const size_t corner = toolbox->grabbed_corner;
    PlanePoint *corners = toolbox->draft.items;
    for (size_t i = 0; corner == WHOLE_ZONE && i < shape->count; i++) {
        const PlanePoint moved = {shape->points[i].a + at.a - toolbox->grabbed_at.a,
                                  shape->points[i].b + at.b - toolbox->grabbed_at.b};
        corners[i] = board_plane(pass->board, board_coordinates(pass->board, moved));
    }
    if (corner == WHOLE_ZONE) return;
    corners[corner] = at;
    /* A rectangle stays one, until an edge is split. */
    for (size_t i = 0; toolbox->draft.count == shape->count && is_rectangle(shape) && i < 4; i++) {
        if (shape->points[i].a == shape->points[corner].a) corners[i].a = at.a;
        if (shape->points[i].b == shape->points[corner].b) corners[i].b = at.b;
    }
}

static void take_draft(Toolbox *toolbox) {
    Zone changed = toolbox->chosen_zone;
    changed.shape.points = toolbox->draft.items;
    changed.shape.count = toolbox->draft.count;
    edits_change_zone(&toolbox->edits, &toolbox->chosen_zone, &changed);
    toolbox_choose_zone(toolbox, &changed);
}

static void drag_pass(const ToolPass *pass) {
    Toolbox *toolbox = pass->toolbox;
    const Pointer *pointer = &pass->ui->gui.pointer;
    const size_t corner = toolbox->grabbed_corner;
    toolbox->is_dragging = pointer->down;
    if (pointer->has_dragged) {
        follow_pointer(pass);
        draw_outline(pass->board, toolbox->draft.items, toolbox->draft.count, true);
        if (!pointer->down) take_draft(toolbox);
    } else if (!pointer->down && pointer->twice && corner != WHOLE_ZONE && toolbox->draft.count > 3) {
        memmove(&toolbox->draft.items[corner], &toolbox->draft.items[corner + 1],
                (--toolbox->draft.count - corner) * sizeof(PlanePoint));
        take_draft(toolbox);
    }
}

static void handles_pass(const ToolPass *pass) {
    const Board *board = pass->board;
    const MapShape *shape = &pass->toolbox->chosen_zone.shape;
    const Rect area = board_area(board);
    Gui *gui = &pass->ui->gui;
    for (size_t i = 0; i < shape->count && shape->count <= MOST_CORNERS; i++) {
        const PlanePoint next = shape->points[(i + 1) % shape->count];
        const ScreenPoint at = board_point(board, shape->points[i]),
                          middle = board_point(board, plane_lerp(shape->points[i], next, 0.5));
        draw_handle(board, shape->points[i]);
        if (rect_contains(area, at) &&
            gui_touch_nth(gui, "corner", i, rect_around(at, HANDLE_REACH, HANDLE_REACH)).pressed)
            grab(pass, i, false);
        if (shape->count == MOST_CORNERS ||
            2 * hypot(middle.x - at.x, middle.y - at.y) < LEAST_EDGE_TO_SPLIT || !rect_contains(area, middle))
            continue;
        const Touch touch = gui_touch_nth(gui, "edge", i, rect_around(middle, HANDLE_REACH, HANDLE_REACH));
        paint_disc(board->painter, middle, touch.hovered ? 4.5 : 2.5, THEME_ZONE);
        if (touch.hovered)
            gui_tip(gui, rect_around(middle, 8, 8),
                    "Drag for a new corner; double-click a corner to remove it");
        if (touch.pressed) grab(pass, i + 1, true);
    }
    const bool is_inside =
        plane_polygon_contains(shape->points, shape->count, board_place(board, gui->pointer.at));
    if (gui_touch(gui, "zone", is_inside ? area : (Rect){0}).pressed) grab(pass, WHOLE_ZONE, false);
}

const Zone *zone_tool_pick(const Board *board, PlanePoint at) {
    const Map *map = &board->match->map;
    const Zone *smallest = NULL;
    for (size_t i = 0; i < map->zones.list.count; i++) {
        const Zone *zone = &map->zones.list.items[i];
        if (!zone_is_on_floor(zone, map, board->floor) ||
            !plane_polygon_contains(zone->shape.points, zone->shape.count, at))
            continue;
        if (!smallest || box_width(zone->shape.bounds) * box_height(zone->shape.bounds) <
                             box_width(smallest->shape.bounds) * box_height(smallest->shape.bounds))
            smallest = zone;
    }
    return smallest;
}

static bool has_zone(const Zones *zones, const Zone *zone) {
    for (size_t i = 0; i < zones->list.count; i++) {
        if (zone_equal(&zones->list.items[i], zone)) return true;
    }
    return false;
}

void zone_tool_pass(const ToolPass *pass) {
    Toolbox *toolbox = pass->toolbox;
    if (toolbox->has_chosen_zone && !toolbox->edits.has_waiting &&
        !has_zone(&pass->board->match->map.zones, &toolbox->chosen_zone))
        toolbox_choose_zone(toolbox, NULL);
    if (toolbox->tool == TOOL_ZONE) {
        draw_pass(pass);
    } else if (toolbox->has_chosen_zone) {
        (toolbox->is_dragging ? drag_pass : handles_pass)(pass);
    }
}
