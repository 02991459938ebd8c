/* Immediate-mode controls. A pass over the interface both draws it and acts on the pointer. Each press and
 * release gets a pass of its own, which draws nothing, so no click is lost however fast they come. */
#pragma once

#include "viewer/raster/painter.h"

typedef struct {
    ScreenPoint at, pressed_at; /* in points */
    bool inside, down;
    bool pressed, released, moved; /* in this pass */
    bool twice;                    /* the press was the second of a double click */
    bool has_dragged;              /* it has left the place where it was pressed */
    bool shift, control;
    bool is_finger;
    double wheel;    /* notches in this pass; positive is away from the user */
    double sideways; /* the same; positive is toward the left */
} Pointer;

typedef struct {
    const char *name;
    Rect rect;
    bool takes_click; /* a click anywhere on it does the same, so a key can stand in for one */
    const char *tip;  /* may be NULL */
    bool is_on;
} Control;

/* In the order that a keyboard goes through their controls. */
typedef enum { REGION_TOP, REGION_MAP, REGION_SIDE, REGION_BOTTOM } Region;

/* Told of each control in a drawn pass. */
typedef void ControlListener(void *context, const Control *control);

/* A zeroed one is ready. */
typedef struct {
    Painter painter;
    Pointer pointer;
    uint64_t held;        /* the control that the pointer went down on */
    bool blocked;         /* something else lies on top, so controls ignore the pointer */
    Rect covered;         /* the same for one area */
    bool has_command_key; /* as a Mac has, for what is Ctrl elsewhere */
    char tip[512];
    Rect tip_anchor;
    Rect caret;    /* of the field that has the focus, for an input method to put its choices by */
    Region region; /* of the controls that come next */
    ControlListener *listener;
    void *listener_context;
} Gui;

typedef struct {
    bool hovered, pressed, held, clicked;
} Touch;

typedef enum { BUTTON_PLAIN, BUTTON_OUTLINED, BUTTON_BRIGHT, BUTTON_ROUND } ButtonLook;

typedef struct {
    const char *name; /* unique on screen; the label if NULL */
    const char *label, *tip;
    Icon icon;
    ButtonLook look;
    bool is_on;
    double size;       /* of the label or icon; 0 for the usual */
    const char *glyph; /* a Material icon, in place of `icon` */
} Button;

void pointer_move(Pointer *pointer, ScreenPoint to);
void pointer_set_down(Pointer *pointer, bool is_down);

void gui_begin(Gui *gui, Painter painter);
/* Draws the tip, and forgets what happened in this pass. */
void gui_end(Gui *gui);

/* Copies a text of our own that may name keys, as this keyboard names them. */
void gui_name_keys(const Gui *gui, char *out, size_t size, const char *text);

bool gui_hovers(const Gui *gui, Rect rect);
/* Of controls that overlap, the first to ask gets the press. */
Touch gui_touch(Gui *gui, const char *name, Rect rect);
/* The same for one that only takes a click. */
Touch gui_touch_whole(Gui *gui, const char *name, Rect rect);
/* And for one of many such. */
Touch gui_touch_nth(Gui *gui, const char *name, size_t index, Rect rect);
/* The same for a box to tick, which has no text on it to be known by. */
Touch gui_touch_tick(Gui *gui, size_t index, Rect rect, const char *about, bool is_on);
/* Takes the press from whichever control has it. */
void gui_seize(Gui *gui, const char *name);
/* Takes the wheel's movement if the pointer is over `rect`. */
double gui_wheel(Gui *gui, Rect rect);
void gui_tip(Gui *gui, Rect anchor, const char *text);

Touch gui_button(Gui *gui, Rect rect, Button button);
double gui_button_width(const Gui *gui, const char *label);
/* `*share` is from 0 to 1. True while it is being dragged. */
bool gui_slider(Gui *gui, const char *name, Rect rect, double *share, const char *tip);
