/* Drawing arrows, lines, circles and rulers; and choosing, moving and timing any markup. */
#include "viewer/desk/tools/toolbox.h"

/* In points. */
#define LEAST_PEN_STEP 2.5
#define LEAST_LENGTH 8
#define BAR_HEIGHT 32
/* An arrow bends if the pointer strayed this far from its line, as a share of the length. */
#define BEND_SHARE 0.08

static const NoteKind KINDS[TOOL_COUNT] = {
    [TOOL_ARROW] = NOTE_ARROW, [TOOL_PEN] = NOTE_PEN, [TOOL_CIRCLE] = NOTE_CIRCLE, [TOOL_RULER] = NOTE_RULER};

void markup_tool_give_stretch(Note *note, Millis from, Millis to) {
    note->has_stretch = from < to && note->t >= from && note->t <= to;
    note->from = from;
    note->to = to;
}

static double points_apart(const Board *board, PlanePoint p, PlanePoint q) {
    return plane_distance(p, q) * board->viewport.pixels_per_unit / board->painter->scale;
}

/* Halfway along and as far out as the pointer went. False if it went straight. */
static bool find_bend(const PlanePoint *way, size_t count, PlanePoint *bend) {
    const PlanePoint from = way[0], to = way[count - 1];
    double furthest = BEND_SHARE * plane_distance(from, to);
    bool bends = false;
    for (size_t i = 1; i + 1 < count; i++) {
        const PlanePoint foot = plane_nearest_on_segment(way[i], from, to),
                         middle = plane_lerp(from, to, 0.5);
        if (plane_distance(way[i], foot) <= furthest) continue;
        furthest = plane_distance(way[i], foot);
        *bend = (PlanePoint){middle.a + way[i].a - foot.a, middle.b + way[i].b - foot.b};
        bends = true;
    }
    return bends;
}

/* What the pointer's way makes so far. */
static Note drafted(const ToolPass *pass, Coordinates points[NOTE_MOST_POINTS]) {
    const Toolbox *toolbox = pass->toolbox;
    const PlanePoint *way = toolbox->draft.items;
    const size_t count = toolbox->draft.count;
    Note note = {millis_max(pass->board->t, 0), .kind = KINDS[toolbox->tool], .points = points};
    PlanePoint bend;
    points[note.point_count++] = board_coordinates(pass->board, way[0]);
    for (size_t i = 1; note.kind == NOTE_PEN && i + 1 < count; i++)
        points[note.point_count++] = board_coordinates(pass->board, way[i]);
    if (note.kind == NOTE_ARROW && find_bend(way, count, &bend))
        points[note.point_count++] = board_coordinates(pass->board, bend);
    points[note.point_count++] = board_coordinates(pass->board, way[count - 1]);
    markup_tool_give_stretch(&note, pass->from, pass->to);
    return note;
}

static void follow_pointer(Toolbox *toolbox, const Board *board, PlanePoint at) {
    if (toolbox->draft.count > 0 && points_apart(board, ARRAY_LAST(toolbox->draft), at) < LEAST_PEN_STEP)
        return;
    if (toolbox->draft.count == NOTE_MOST_POINTS) toolbox->draft.count--;
    (void)ARRAY_PUSH(toolbox->draft, at);
}

static void draw_pass(const ToolPass *pass) {
    Toolbox *toolbox = pass->toolbox;
    Gui *gui = &pass->ui->gui;
    const Touch touch = gui_touch(gui, "drawing", board_area(pass->board));
    if (touch.pressed) {
        toolbox->draft.count = 0;
        toolbox->is_dragging = true;
        playback_pause(pass->playback);
    }
    if (!toolbox->is_dragging) return;
    follow_pointer(toolbox, pass->board, board_place(pass->board, gui->pointer.at));
    toolbox->is_dragging = touch.held;
    if (toolbox->draft.count < 2) return;
    Coordinates points[NOTE_MOST_POINTS];
    const Note note = drafted(pass, points);
    markup_draw_one(pass->board, &note, THEME_NOTE);
    const Rect bounds = markup_bounds(pass->board, &note);
    if (touch.held || greater(bounds.width, bounds.height) < LEAST_LENGTH) return;
    if (!pass->notes) {
        notices_add(&pass->ui->notices, SEVERITY_WARNING,
                    "Markup is kept beside a replay's file: open one match, or choose a moment, to keep it");
        return;
    }
    edits_change_note(&toolbox->edits, pass->notes, NULL, &note);
    /* A pen makes several strokes; anything else is done, and shows how long it will stay. */
    if (toolbox->tool == TOOL_PEN) return;
    toolbox_take_up(toolbox, TOOL_SELECT);
    toolbox_choose_note(toolbox, pass->notes, &note);
}

static Coordinates shifted(const Board *board, Coordinates at, PlanePoint by) {
    const PlanePoint old = board_plane(board, at);
    return board_coordinates(board, (PlanePoint){old.a + by.a, old.b + by.b});
}

static void change_chosen(Toolbox *toolbox, const Note *changed) {
    edits_change_note(&toolbox->edits, toolbox->chosen_notes, &toolbox->chosen_note, changed);
    toolbox_choose_note(toolbox, toolbox->chosen_notes, changed);
}

static void move_pass(const ToolPass *pass, bool is_held) {
    Toolbox *toolbox = pass->toolbox;
    const Pointer *pointer = &pass->ui->gui.pointer;
    toolbox->is_dragging = is_held;
    if (!pointer->has_dragged) return;
    const PlanePoint at = board_place(pass->board, pointer->at),
                     by = {at.a - toolbox->grabbed_at.a, at.b - toolbox->grabbed_at.b};
    Coordinates points[NOTE_MOST_POINTS];
    Note moved = toolbox->chosen_note;
    for (size_t i = 0; i < moved.point_count; i++) points[i] = shifted(pass->board, moved.points[i], by);
    moved.points = points;
    if (moved.kind == NOTE_WORDS)
        moved.pos =
            moved.pos.count > 0 ? shifted(pass->board, moved.pos, by) : board_coordinates(pass->board, at);
    markup_draw_one(pass->board, &moved, THEME_TEXT);
    if (!is_held) change_chosen(toolbox, &moved);
}

static bool bar_button(Gui *gui, Rect *bar, Button button) {
    const double width = button.glyph ? 28 : gui_button_width(gui, button.label) - 8;
    button.size = button.glyph ? 16 : THEME_SIZE_SMALL;
    return gui_button(gui, rect_take_left(bar, width), button).clicked;
}

/* When it shows, and what can be done with it. */
static void bar_pass(const ToolPass *pass) {
    Toolbox *toolbox = pass->toolbox;
    Gui *gui = &pass->ui->gui;
    Note note = toolbox->chosen_note;
    const Millis t = millis_max(pass->board->t, 0), end = pass->notes->match->replay.duration;
    const Rect bounds = rect_inset(markup_bounds(pass->board, &note), -8, -8),
               area = rect_inset(board_area(pass->board), 6, 6);
    if (!markup_shows(pass->board, &note)) markup_draw_one(pass->board, &note, color_fade(THEME_NOTE, 0.35));
    paint_outline(pass->board->painter, bounds, 8, color_fade(THEME_TEXT, 0.3));

    char stretch[96];
    text_format(stretch, sizeof stretch, "%s to %s", millis_format(millis_max(note_from(&note), 0), 1).text,
                millis_format(millis_min(note_to(&note), end), 1).text);
    const TextStyle style = text_plain(THEME_SIZE_SMALL, THEME_TEXT);
    const double label_width = paint_text_width(&gui->painter, stretch, style) + 20,
                 width = label_width + 250 + 28 * (note.kind == NOTE_WORDS);
    const double y = rect_bottom(bounds) + 6 + BAR_HEIGHT <= rect_bottom(area) ? rect_bottom(bounds) + 6
                                                                               : bounds.y - 6 - BAR_HEIGHT;
    const Rect whole = {
        clamp(rect_center(bounds).x - width / 2, area.x, greater(rect_right(area) - width, area.x)),
        clamp(y, area.y, rect_bottom(area) - BAR_HEIGHT), width, BAR_HEIGHT};
    paint_rounded(&gui->painter, whole, 8, THEME_PANEL);
    paint_outline(&gui->painter, whole, 8, THEME_BORDER);
    Rect bar = rect_inset(whole, 3, 3);
    paint_text(&gui->painter, rect_take_left(&bar, label_width), stretch, text_aligned(style, ALIGN_CENTER));
    const Millis from = millis_max(note_from(&note), 0), to = note_to(&note);
    TimeRange chosen = {from, to};
    if (bar_button(gui, &bar, (Button){.label = "From now", .tip = "Show it from the playhead on"}))
        chosen = (TimeRange){t, to > t ? to : t + NOTE_SHOWS_FOR_MS};
    if (bar_button(gui, &bar, (Button){.label = "Until now", .tip = "Show it up to the playhead"}))
        chosen = (TimeRange){from < t ? from : millis_max(t - NOTE_SHOWS_FOR_MS, 0), t};
    if (bar_button(gui, &bar, (Button){.label = "Always", .tip = "Show it all through the match"}))
        chosen = (TimeRange){0, end};
    if (note.kind == NOTE_WORDS &&
        bar_button(gui, &bar, (Button){"edit note", .tip = "Edit (double-click)", .glyph = "edit"}))
        pass->ui->errand.kind = ERRAND_EDIT_NOTE;
    if (bar_button(gui, &bar, (Button){"delete markup", .tip = "Delete", .glyph = "delete"}))
        ui_post(pass->ui, ACTION_DELETE);
    gui_touch(gui, "markup bar", whole);
    if (chosen.from == from && chosen.to == to) return;
    note.has_stretch = true;
    note.from = chosen.from;
    note.to = millis_min(chosen.to, LIMIT_DURATION_MS);
    note.t = millis_clamp(note.t, note.from, note.to);
    change_chosen(toolbox, &note);
}

static void select_pass(const ToolPass *pass) {
    Toolbox *toolbox = pass->toolbox;
    Gui *gui = &pass->ui->gui;
    const Notes *notes = &pass->notes->notes;
    if (toolbox->chosen_notes && !toolbox->is_dragging) bar_pass(pass);
    const uint32_t under = gui->pointer.pressed ? markup_pick(pass->board, notes, gui->pointer.at) : NO_INDEX;
    const Touch touch = gui_touch(gui, "markup", under != NO_INDEX ? board_area(pass->board) : (Rect){0});
    if (touch.pressed) {
        toolbox_choose_note(toolbox, pass->notes, &notes->list.items[under]);
        toolbox->grabbed_at = board_place(pass->board, gui->pointer.at);
        toolbox->is_dragging = toolbox->chosen_notes != NULL;
        playback_pause(pass->playback);
    }
    if (!toolbox->chosen_notes || !toolbox->is_dragging) return;
    if (!touch.held && gui->pointer.twice && !gui->pointer.has_dragged &&
        toolbox->chosen_note.kind == NOTE_WORDS)
        pass->ui->errand.kind = ERRAND_EDIT_NOTE;
    move_pass(pass, touch.held);
}

void markup_tool_pass(const ToolPass *pass) {
    Toolbox *toolbox = pass->toolbox;
    const bool is_gone = toolbox->chosen_notes && !toolbox->edits.has_waiting &&
                         (toolbox->chosen_notes != pass->notes ||
                          notes_find(&pass->notes->notes, &toolbox->chosen_note) == NO_INDEX);
    if (is_gone) toolbox_choose_note(toolbox, NULL, NULL);
    if (toolbox->tool >= TOOL_ARROW) draw_pass(pass);
    if (toolbox->tool == TOOL_SELECT && pass->notes) select_pass(pass);
}
