/* A list of equal rows, of which only those in view cost anything. A zeroed one is at the top. */
#pragma once

#include "viewer/widgets/gui.h"

typedef struct {
    double first; /* the top row; fractions build up from a touchpad */
    double first_when_pressed;
} Scroll;

typedef struct {
    Rect area; /* less the scroll bar */
    double row_height;
    size_t first, end;
} VisibleRows;

/* Works the wheel, the scroll bar and a finger's drag, and returns which rows to draw. */
VisibleRows scroll_pass(Scroll *scroll, Gui *gui, const char *name, Rect area, size_t count,
                        double row_height);
Rect rows_rect(const VisibleRows *rows, size_t index);
/* Scrolls as little as will show the row. */
void scroll_reveal(Scroll *scroll, size_t index, double rows_in_view);
