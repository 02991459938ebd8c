#include "viewer/desk/tools/toolbox.h"

#define BUTTON_SIDE 32.0

static const struct {
    Button button;
    Action action;
} BUTTONS[] = {
    {{"select tool", .tip = "Select and move (S)", .glyph = "near_me"}, ACTION_SELECT_TOOL},
    {{"zone tool", .tip = "Zone: drag a rectangle, or click out a polygon (B)", .glyph = "crop_free"},
     ACTION_ZONE_TOOL},
    {{"arrow tool", .tip = "Arrow (W)", .glyph = "call_made"}, ACTION_ARROW_TOOL},
    {{"pen tool", .tip = "Pen (D)", .glyph = "gesture"}, ACTION_PEN_TOOL},
    {{"circle tool", .tip = "Circle (E)", .glyph = "radio_button_unchecked"}, ACTION_CIRCLE_TOOL},
    {{"measure tool", .tip = "Ruler (M)", .glyph = "straighten"}, ACTION_RULER_TOOL},
    {{"note tool", .tip = "Note (N)", .glyph = "speaker_notes"}, ACTION_NOTE},
    {{"undo", .tip = "Undo (Ctrl+Z)", .glyph = "undo"}, ACTION_UNDO},
    {{"redo", .tip = "Redo (Ctrl+Y)", .glyph = "redo"}, ACTION_REDO},
};

void toolbar_pass(Toolbox *toolbox, Ui *ui, Rect strip) {
    const Painter *painter = &ui->gui.painter;
    const size_t count = COUNT_OF(BUTTONS);
    const double height = floor(clamp((strip.height - 24) / (double)count, 1, BUTTON_SIDE + 2));
    paint_rect(painter, strip, THEME_VOID);
    Rect column = {strip.x + 10, strip.y + 10, BUTTON_SIDE + 6, height * (double)count + 6};
    paint_rounded(painter, column, 9, THEME_PANEL);
    column = rect_inset(column, 3, 3);
    for (size_t i = 0; i < count; i++) {
        Button button = BUTTONS[i].button;
        const Action action = BUTTONS[i].action;
        const Rect rect = rect_take_top(&column, height);
        button.size = lesser(18, height - 4);
        button.is_on = action == ACTION_SELECT_TOOL + toolbox->tool;
        ui_button(ui, rect, button, action);
        const Edits *edits = &toolbox->edits;
        const bool is_idle = (action == ACTION_UNDO && edits->done_count == 0) ||
                             (action == ACTION_REDO && edits->done_count == edits->list.count);
        if (is_idle) paint_rect(painter, rect, color_fade(THEME_PANEL, 0.6));
    }
}

void toolbox_take_up(Toolbox *toolbox, Tool tool) {
    toolbox->tool = tool;
    toolbox->draft.count = 0;
    toolbox->is_dragging = false;
    if (tool != TOOL_SELECT) toolbox_choose_zone(toolbox, NULL);
}

void toolbox_choose_note(Toolbox *toolbox, DeskNotes *notes, const Note *note) {
    toolbox->has_chosen_zone = toolbox->is_dragging = toolbox->wants_figures = false;
    if (note) toolbox->chosen_note = *note;
    toolbox->chosen_notes = note && note_keep(&toolbox->chosen_note, &toolbox->edits.storage) ? notes : NULL;
}

void toolbox_choose_zone(Toolbox *toolbox, const Zone *zone) {
    toolbox->chosen_notes = NULL;
    toolbox->is_dragging = false;
    if (zone) toolbox->chosen_zone = *zone;
    toolbox->has_chosen_zone = zone && zone_keep(&toolbox->chosen_zone, &toolbox->edits.storage);
    toolbox->wants_figures = toolbox->has_chosen_zone;
}

void toolbox_delete_chosen(Toolbox *toolbox) {
    if (toolbox->chosen_notes)
        edits_change_note(&toolbox->edits, toolbox->chosen_notes, &toolbox->chosen_note, NULL);
    if (toolbox->has_chosen_zone) edits_change_zone(&toolbox->edits, &toolbox->chosen_zone, NULL);
    toolbox_choose_zone(toolbox, NULL);
}

bool toolbox_back(Toolbox *toolbox) {
    const bool is_drawing = toolbox->is_dragging || (toolbox->tool == TOOL_ZONE && toolbox->draft.count > 0);
    if (!is_drawing && toolbox->tool == TOOL_SELECT && !toolbox->chosen_notes && !toolbox->has_chosen_zone)
        return false;
    toolbox_take_up(toolbox, is_drawing ? toolbox->tool : TOOL_SELECT);
    toolbox_choose_zone(toolbox, NULL);
    return true;
}

void toolbox_free(Toolbox *toolbox) {
    edits_free(&toolbox->edits);
    ARRAY_FREE(toolbox->draft);
    zone_figures_free(&toolbox->figures);
    *toolbox = (Toolbox){0};
}
