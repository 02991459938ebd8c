#include "viewer/scene/markup.h"

#include "formats/base/number.h"
#include "viewer/analysis/run_speed.h"
#include "viewer/raster/shapes.h"

/* In points. */
#define LINE_RADIUS 1.4
#define HEAD_LENGTH 15
#define PICK_REACH 7
#define NOTE_WIDEST 230
#define NOTE_TALLEST 300
#define NOTE_ICON_ROOM 32
#define NOTE_PADDING 9
#define NOTE_LEADER 14

#define CURVE_STEPS 32
#define CIRCLE_STEPS 96
#define MOST_NOTES_SHOWN 300

ScreenPoint board_point(const Board *board, PlanePoint at) {
    const ScreenPoint pixels = viewport_to_screen(&board->viewport, at);
    return (ScreenPoint){pixels.x / board->painter->scale, pixels.y / board->painter->scale};
}

PlanePoint board_place(const Board *board, ScreenPoint at) {
    const double scale = board->painter->scale;
    return viewport_to_plane(&board->viewport, (ScreenPoint){at.x * scale, at.y * scale});
}

Rect board_area(const Board *board) {
    const Rect pixels = board->viewport.area;
    const double scale = board->painter->scale;
    return (Rect){pixels.x / scale, pixels.y / scale, pixels.width / scale, pixels.height / scale};
}

Coordinates board_coordinates(const Board *board, PlanePoint at) {
    const MapFloor *floor = board->floor == NO_FLOOR ? NULL : &board->match->map.floors.items[board->floor];
    const double height = floor ? clamp(0, floor->min_height, floor->max_height - 0.001) : 0;
    const double grain = pow(10, ceil(log10(clamp(board->viewport.pixels_per_unit * 4, 1, 1e6))));
    const PlanePoint tidy = {round(clamp(at.a, -LIMIT_COORDINATE, LIMIT_COORDINATE) * grain) / grain,
                             round(clamp(at.b, -LIMIT_COORDINATE, LIMIT_COORDINATE) * grain) / grain};
    Coordinates place = coordinates_from_world(
        axes_to_world(board->match->axes, tidy, clamp(height, -LIMIT_COORDINATE, LIMIT_COORDINATE)));
    if (!axes_plane_has_z(board->match->axes) && height == 0) place.count = 2;
    return place;
}

bool markup_shows(const Board *board, const Note *note) {
    if (note->kind == NOTE_UNKNOWN || !note_shows_at(note, board->t)) return false;
    const Coordinates at = note->kind == NOTE_WORDS ? note->pos : note->points[0];
    if (at.count == 0 || board->floor == NO_FLOOR) return true;
    const int32_t floor = match_floor(board->match, coordinates_to_world(at, board->match->axes));
    return floor == NO_FLOOR || floor == board->floor;
}

static ScreenPoint nth_point(const Board *board, const Note *note, size_t index) {
    return board_point(board, board_plane(board, note->points[index]));
}

static bool is_bent(const Note *note) {
    return note->kind == NOTE_ARROW && note->point_count == 3;
}

static size_t line_count(const Note *note) {
    return note->kind == NOTE_CIRCLE ? CIRCLE_STEPS + 1 : is_bent(note) ? CURVE_STEPS + 1 : note->point_count;
}

/* A drawing is one line through these, in points. */
static ScreenPoint line_point(const Board *board, const Note *note, size_t index) {
    if (note->kind != NOTE_CIRCLE && !is_bent(note)) return nth_point(board, note, index);
    const ScreenPoint p = nth_point(board, note, 0), q = nth_point(board, note, 1);
    if (note->kind == NOTE_CIRCLE) {
        const double radius = hypot(q.x - p.x, q.y - p.y), angle = 2 * PI * (double)index / CIRCLE_STEPS;
        return (ScreenPoint){p.x + radius * cos(angle), p.y + radius * sin(angle)};
    }
    /* The parabola through all three. */
    const ScreenPoint r = nth_point(board, note, 2);
    const double s = (double)index / CURVE_STEPS, of_p = (1 - s) * (1 - 2 * s), of_q = 4 * s * (1 - s),
                 of_r = s * (2 * s - 1);
    return (ScreenPoint){of_p * p.x + of_q * q.x + of_r * r.x, of_p * p.y + of_q * q.y + of_r * r.y};
}

static ScreenPoint in_pixels(const Board *board, ScreenPoint at) {
    return (ScreenPoint){at.x * board->painter->scale, at.y * board->painter->scale};
}

/* `along` and `across` are from `at`, in the frame of the way to `toward`. In pixels. */
static ScreenPoint offset(const Board *board, ScreenPoint at, ScreenPoint toward, double along,
                          double across) {
    const double angle = atan2(toward.y - at.y, toward.x - at.x);
    return in_pixels(board, (ScreenPoint){at.x + along * cos(angle) - across * sin(angle),
                                          at.y + along * sin(angle) + across * cos(angle)});
}

/* An arrow's line stops inside its head, which points the way from there. */
static size_t shaft_count(const Board *board, const Note *note) {
    size_t count = line_count(note);
    const ScreenPoint tip = line_point(board, note, count - 1);
    while (note->kind == NOTE_ARROW && count > 1) {
        const ScreenPoint at = line_point(board, note, count - 1);
        if (hypot(at.x - tip.x, at.y - tip.y) >= HEAD_LENGTH) break;
        count--;
    }
    return count;
}

static void draw_line(const Board *board, const Note *note, double radius, Color color) {
    Strokes *strokes = &board->painter->renderer->strokes;
    const size_t count = shaft_count(board, note);
    const ScreenPoint first = line_point(board, note, 0), last = line_point(board, note, count - 1),
                      tip = line_point(board, note, line_count(note) - 1);
    radius *= board->painter->scale;
    strokes_begin(strokes, color);
    for (size_t i = 0; i < count; i++)
        (i == 0 ? strokes_move : strokes_line)(
            strokes, stroke_point(in_pixels(board, line_point(board, note, i)), radius, 1));
    if (note->kind == NOTE_ARROW)
        strokes_line(strokes, stroke_point(offset(board, tip, last, HEAD_LENGTH * 0.7, 0), radius, 1));
    for (size_t end = 0; note->kind == NOTE_RULER && end < 2; end++) {
        strokes_move(strokes,
                     stroke_point(offset(board, end ? last : first, end ? first : last, 0, -5), radius, 1));
        strokes_line(strokes,
                     stroke_point(offset(board, end ? last : first, end ? first : last, 0, 5), radius, 1));
    }
}

static void draw_head(const Board *board, const Note *note, Color color) {
    const ScreenPoint tip = line_point(board, note, line_count(note) - 1),
                      back = line_point(board, note, shaft_count(board, note) - 1);
    const ScreenPoint corners[] = {in_pixels(board, tip),
                                   offset(board, tip, back, HEAD_LENGTH, -HEAD_LENGTH * 0.45),
                                   offset(board, tip, back, HEAD_LENGTH, HEAD_LENGTH * 0.45)};
    shape_polygon(&board->painter->canvas, corners, COUNT_OF(corners), color);
}

static void draw_measure(const Board *board, const Note *note, Color color) {
    double length = 0;
    for (size_t i = 1; i < note->point_count; i++)
        length +=
            plane_distance(board_plane(board, note->points[i - 1]), board_plane(board, note->points[i]));
    const char *unit = board->match->unit;
    const double speed = run_speed_of(board->match);
    char text[160];
    text_format(text, sizeof text, "%s%s%.40s",
                number_fixed(length, length >= 100 ? 0
                                     : length >= 1 ? 1
                                                   : 3)
                    .text,
                unit ? " " : "", unit ? unit : "");
    if (speed > 0) text_append(text, sizeof text, "  ·  %s s at a run", number_fixed(length / speed, 1).text);
    const ScreenPoint p = nth_point(board, note, 0), q = nth_point(board, note, note->point_count - 1);
    paint_pill(board->painter, rect_around((ScreenPoint){(p.x + q.x) / 2, (p.y + q.y) / 2 - 17}, 320, 22),
               text, text_aligned(text_plain(THEME_SIZE_SMALL, color), ALIGN_CENTER), COLOR_NONE);
}

/* Above and to the right of its pin, or on whichever side there is room. */
static Rect words_box(const Board *board, const Note *note) {
    const Rect area = rect_inset(board_area(board), 6, 6);
    const TextStyle style = text_plain(THEME_SIZE_BODY, THEME_TEXT);
    const double margins = NOTE_ICON_ROOM + NOTE_PADDING + 3;
    const double width = lesser(ceil(paint_text_width(board->painter, note->text, style)) + 1,
                                clamp(area.width - margins, 40, NOTE_WIDEST));
    const double height = paint_paragraph_height(
        board->painter, (Rect){0, 0, width, lesser(NOTE_TALLEST, area.height)}, note->text, style);
    Rect box = {0, 0, width + margins, height + 2 * NOTE_PADDING};
    if (note->pos.count == 0)
        return (Rect){rect_center(area).x - box.width / 2, area.y + 40, box.width, box.height};
    const ScreenPoint pin = board_point(board, board_plane(board, note->pos));
    box.x = pin.x + NOTE_LEADER + box.width <= rect_right(area) ? pin.x + NOTE_LEADER
                                                                : pin.x - NOTE_LEADER - box.width;
    box.y =
        pin.y - NOTE_LEADER - box.height >= area.y ? pin.y - NOTE_LEADER - box.height : pin.y + NOTE_LEADER;
    /* A note is read even if the view has left its place. */
    box.x = clamp(box.x, area.x, greater(rect_right(area) - box.width, area.x));
    box.y = clamp(box.y, area.y, greater(rect_bottom(area) - box.height, area.y));
    return box;
}

static void draw_words(const Board *board, const Note *note, Color color) {
    const Painter *painter = board->painter;
    const Rect box = words_box(board, note);
    if (note->pos.count > 0) {
        const ScreenPoint pin = board_point(board, board_plane(board, note->pos));
        const ScreenPoint corner = {clamp(pin.x, box.x + 4, rect_right(box) - 4),
                                    clamp(pin.y, box.y + 4, rect_bottom(box) - 4)};
        shape_line(&painter->canvas, in_pixels(board, pin), in_pixels(board, corner), 1.3 * painter->scale,
                   color);
        paint_disc(painter, pin, 3.5, color);
    }
    paint_rounded(painter, box, 8, THEME_NOTE_BOX);
    const ScreenPoint icon = {box.x + NOTE_ICON_ROOM / 2.0 + 2, box.y + NOTE_PADDING + 9};
    if (!paint_glyph(painter, "speaker_notes", icon, 14, color))
        paint_icon(painter, ICON_FLAG, icon, 13, color);
    paint_paragraph(painter,
                    (Rect){box.x + NOTE_ICON_ROOM, box.y + NOTE_PADDING,
                           box.width - NOTE_ICON_ROOM - NOTE_PADDING - 3, box.height - 2 * NOTE_PADDING},
                    note->text, text_plain(THEME_SIZE_BODY, THEME_TEXT));
}

void markup_draw_one(const Board *board, const Note *note, Color color) {
    if (!painter_draws(board->painter)) return;
    if (note->kind == NOTE_WORDS) {
        draw_words(board, note, color);
        return;
    }
    Renderer *renderer = board->painter->renderer;
    const double radius = note->kind == NOTE_RULER ? LINE_RADIUS * 0.6 : LINE_RADIUS;
    strokes_reset(&renderer->strokes, board->viewport.area);
    /* A dark edge, so that it shows on bright art. */
    draw_line(board, note, radius + 1.3, color_fade(THEME_VOID, 0.55));
    draw_line(board, note, radius, color);
    renderer_draw_strokes(renderer, &board->painter->canvas);
    if (note->kind == NOTE_ARROW) draw_head(board, note, color);
    if (note->kind == NOTE_RULER) draw_measure(board, note, color);
}

void markup_draw(const Board *board, const Notes *notes) {
    for (size_t i = 0, shown = 0; notes && i < notes->list.count && shown < MOST_NOTES_SHOWN; i++) {
        if (!markup_shows(board, &notes->list.items[i])) continue;
        markup_draw_one(board, &notes->list.items[i], THEME_NOTE);
        shown++;
    }
}

Rect markup_bounds(const Board *board, const Note *note) {
    if (note->kind == NOTE_WORDS) return words_box(board, note);
    PlaneBox box = PLANE_BOX_EMPTY;
    for (size_t i = 0; i < line_count(note); i++) {
        const ScreenPoint at = line_point(board, note, i);
        box = box_include(box, (PlanePoint){at.x, at.y});
    }
    return (Rect){box.min.a, box.min.b, box_width(box), box_height(box)};
}

static bool is_hit(const Board *board, const Note *note, ScreenPoint at) {
    if (note->kind == NOTE_WORDS) return rect_contains(words_box(board, note), at);
    const PlanePoint point = {at.x, at.y};
    for (size_t i = 1; i < line_count(note); i++) {
        const ScreenPoint p = line_point(board, note, i - 1), q = line_point(board, note, i);
        if (plane_distance(point, plane_nearest_on_segment(point, (PlanePoint){p.x, p.y},
                                                           (PlanePoint){q.x, q.y})) <= PICK_REACH)
            return true;
    }
    return false;
}

uint32_t markup_pick(const Board *board, const Notes *notes, ScreenPoint at) {
    for (size_t i = notes ? notes->list.count : 0; i > 0; i--) {
        if (markup_shows(board, &notes->list.items[i - 1]) && is_hit(board, &notes->list.items[i - 1], at))
            return (uint32_t)i - 1;
    }
    return NO_INDEX;
}
