/* Drawing on the map: which tool is in hand, what it is making, and the markup or zone that is chosen. */
#pragma once

#include "viewer/analysis/zone_figures.h"
#include "viewer/desk/tools/edits.h"
#include "viewer/desk/ui.h"
#include "viewer/scene/markup.h"
#include "viewer/widgets/text_field.h"

#define TOOLBAR_WIDTH 50

typedef enum { TOOL_SELECT, TOOL_ZONE, TOOL_ARROW, TOOL_PEN, TOOL_CIRCLE, TOOL_RULER, TOOL_COUNT } Tool;

/* A zeroed one is ready. */
typedef struct {
    Tool tool;
    Edits edits;
    ARRAY(PlanePoint) draft; /* the pointer's way, a zone's corners so far, or those of one being reshaped */
    bool is_dragging;
    PlanePoint grabbed_at;
    size_t grabbed_corner;
    Board board; /* of the last pass, less its painter and its match */

    /* At most one is chosen. Both are copies, in the storage of `edits`. */
    DeskNotes *chosen_notes; /* NULL unless a note is */
    Note chosen_note;
    bool has_chosen_zone;
    Zone chosen_zone;
    TextField zone_name;
    ZoneFigures figures; /* of the chosen zone */
    bool wants_figures;
} Toolbox;

/* One pass of the tools over the map. Everything is borrowed. */
typedef struct {
    Toolbox *toolbox;
    Ui *ui;
    const Board *board;
    DeskNotes *notes;   /* that markup goes to; NULL if the map shows no one match */
    Playback *playback; /* which drawing pauses */
    Millis from, to;    /* the marked range on the board's clock; equal if there is none */
} ToolPass;

void toolbar_pass(Toolbox *toolbox, Ui *ui, Rect strip);
void toolbox_take_up(Toolbox *toolbox, Tool tool);
/* NULL chooses nothing. */
void toolbox_choose_note(Toolbox *toolbox, DeskNotes *notes, const Note *note);
void toolbox_choose_zone(Toolbox *toolbox, const Zone *zone);
void toolbox_delete_chosen(Toolbox *toolbox);
/* Esc. False if there was nothing to put down. */
bool toolbox_back(Toolbox *toolbox);
void toolbox_free(Toolbox *toolbox);

/* Each takes the presses that are its own, ahead of the map's gestures. */
void markup_tool_pass(const ToolPass *pass);
void zone_tool_pass(const ToolPass *pass);
/* Shows it for the marked range, if the board's time is in one. */
void markup_tool_give_stretch(Note *note, Millis from, Millis to);
/* Enter. Closes the polygon that is being clicked out, if there is one. */
void zone_tool_close(Toolbox *toolbox, const Match *match, Ui *ui);
/* The smallest around a place, or NULL. */
const Zone *zone_tool_pick(const Board *board, PlanePoint at);

/* The chosen zone's name and figures. True if it is to be searched. */
bool zone_card_pass(const ToolPass *pass);
/* Gives it the name that was typed. */
void zone_card_rename(Toolbox *toolbox);
